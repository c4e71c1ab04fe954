// The pieces that views lay out: panels of fields, figures, verdicts and code.
import { copyButton } from "./copy.js";
import { type Child, el, patch } from "./dom.js";
import { whenSeen } from "./sight.js";

/** A titled grid of fields. */
export function panel(title: string, ...fields: Child[]): HTMLElement {
  const grid = el("div", { class: "fields" }, ...fields);
  return el("section", { class: "panel" }, el("h2", {}, title), grid);
}

/** A panel that starts folded. */
export function foldedPanel(title: string, ...fields: Child[]): HTMLDetailsElement {
  const summary = el("summary", {}, el("h2", {}, title));
  return el("details", { class: "panel" }, summary, el("div", { class: "fields" }, ...fields));
}

export type Figure = readonly [name: string, value: string, unit?: string];

/** A row of large numbers with their names. */
export function figures(list: readonly Figure[]): HTMLElement {
  const item = ([name, value, unit]: Figure) => {
    const number = el("dd", {}, value, unit && el("small", {}, ` ${unit}`));
    return el("div", {}, el("dt", {}, name), number);
  };
  return el("dl", { class: "figures" }, ...list.map(item));
}

/** A message with a mark as well as a colour. */
export function callout(tone: "good" | "warn" | "bad" | "info", ...content: Child[]): HTMLElement {
  return el("div", { class: `callout ${tone}` }, el("div", {}, ...content));
}

/** Code with a button that copies it. */
export function codeBlock(title: string): { element: HTMLElement; show(text: string): void } {
  let text = "";
  const code = el("code");
  const copy = copyButton("Copy", () => text);
  const caption = el("figcaption", {}, el("span", {}, title), copy);
  const listing = el("pre", {}, code);
  const write = whenSeen(listing, () => {
    // A command wraps, but never inside a flag. A program scrolls, by keyboard too.
    const pieces = text.split(/(--[a-z-]+)/);
    patch(code, ...pieces.map((piece, index) => (index % 2 ? el("span", {}, piece) : piece)));
    listing.classList.toggle("program", text.includes("\n"));
    if (text.includes("\n")) listing.tabIndex = 0;
  });
  return {
    element: el("figure", { class: "code" }, caption, listing),
    show(wanted) {
      const isNew = wanted !== text;
      text = wanted;
      if (isNew) write();
      copy.disabled = text === "";
    },
  };
}

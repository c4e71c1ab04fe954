// What stands in a view's place while it loads, and if it cannot.
import { button, el, messageOf } from "../ui/dom.js";
import { sentence } from "../ui/format.js";

/** A module that holds nothing but a function type with one SIMD parameter. */
const SIMD_PROBE = new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 1, 123, 0]);

export function loading(title: string): HTMLElement {
  return el(
    "div",
    { class: "loading", role: "status" },
    el("p", {}, `Loading the ${title.toLowerCase()}…`),
    el("p", { class: "overdue" }, "This is taking long. If it goes on, reload the page."),
  );
}

export function failure(title: string, error: unknown): HTMLElement {
  const cause = el("details", {}, el("summary", {}, "Details"), el("code", {}, messageOf(error)));
  return el(
    "div",
    { class: "loading" },
    el("h1", {}, `The ${title.toLowerCase()} could not start`),
    el("p", { role: "alert" }, explain(error)),
    // A browser remembers a script that failed to load until the page is loaded anew.
    button("Try again", () => location.reload(), "primary"),
    cause,
  );
}

function explain(error: unknown): string {
  if (!globalThis.WebAssembly?.validate(SIMD_PROBE)) {
    return "It needs WebAssembly with SIMD, which this browser lacks or has switched off. Try a current Chrome, Edge, Firefox or Safari.";
  }
  if (error instanceof Error && error.name === "Error") return sentence(error.message);
  return "Some of its files did not arrive whole. Check your connection, and try again.";
}

// Builds elements. Strings only ever become text nodes, so users' text stays text.

export type Child = Node | string | false | null | undefined;
export type Attributes = Record<string, string | number | boolean | undefined>;

/** An element. An attribute that is `false` or `undefined` is left out, as is such a child. */
export function el<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  return configure(document.createElement(tag), attributes, children);
}

/** Gives a new element its attributes and children. */
export function configure<Made extends Element>(
  element: Made,
  attributes: Attributes,
  children: Child[],
): Made {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === undefined || value === false) continue;
    element.setAttribute(name, value === true ? "" : String(value));
  }
  if (children.length > 0) element.append(...given(children));
  return element;
}

/** Replaces an element's children. */
export function fill(element: Element, ...children: Child[]): void {
  element.replaceChildren(...given(children));
}

/**
 * Like `fill` with new children, but changes only what differs, which spares the browser most of its
 * layout and painting. Of the children, only buttons may have listeners.
 */
export function patch(element: Element, ...children: Child[]): void {
  let old = element.firstChild;
  for (const child of given(children)) {
    const next = old?.nextSibling ?? null;
    if (!old) element.append(child);
    else if (!becomes(old, child)) old.replaceWith(child);
    old = next;
  }
  while (old?.nextSibling) old.nextSibling.remove();
  old?.remove();
}

/** Makes `old` equal to `wanted`, if it is of the same kind. */
function becomes(old: Node, wanted: Node | string): boolean {
  if (old instanceof Text && !(wanted instanceof Element)) {
    const text = typeof wanted === "string" ? wanted : (wanted.textContent ?? "");
    if (old.data !== text) old.data = text;
    return true;
  }
  if (!(old instanceof Element && wanted instanceof Element)) return false;
  if (old.tagName !== wanted.tagName || old.tagName === "BUTTON") return false;
  if (old instanceof HTMLInputElement) old.checked = wanted.hasAttribute("checked");
  for (const name of old.getAttributeNames()) {
    if (!wanted.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const name of wanted.getAttributeNames()) {
    const value = wanted.getAttribute(name) ?? "";
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  const children = [];
  for (let child = wanted.firstChild; child; child = child.nextSibling) children.push(child);
  patch(old, ...children);
  return true;
}

function given(children: Child[]): (Node | string)[] {
  return children.filter((child): child is Node | string => Boolean(child));
}

/** A button. `kind` holds its classes from controls.css: `primary`, `quiet` or none. */
export function button(label: string, onClick: () => void, kind = ""): HTMLButtonElement {
  const element = el("button", { type: "button", class: `button ${kind}` }, label);
  element.addEventListener("click", onClick);
  return element;
}

/** An element of index.html. */
export function find(selector: string): HTMLElement {
  const element = document.querySelector<HTMLElement>(selector);
  if (!element) throw new Error(`the page has no ${selector}`);
  return element;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

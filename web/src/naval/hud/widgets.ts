// Small parts of the instruments. They touch the document only when what they show has changed.
import { button, el } from "../../ui/dom.js";

export function setText(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

export function setAttribute(
  element: Element,
  name: string,
  value: string | number | boolean,
): void {
  if (element.getAttribute(name) !== String(value)) element.setAttribute(name, String(value));
}

/** Sets `--share`, from 0 to 1, which the style sheet draws as a bar. */
export function setShare(element: HTMLElement, share: number): void {
  element.style.setProperty("--share", share.toFixed(2));
}

export function capitalised(word: string): string {
  return word.charAt(0).toUpperCase() + word.slice(1);
}

/** Marks the control that the prompt asks for. */
export function setPrompted(control: Element, isPrompted: boolean): void {
  control.classList.toggle("prompted", isPrompted);
}

export function kilometres(metres: number): string {
  return `${(metres / 1000).toFixed(1)} km`;
}

export interface KeyedButton {
  element: HTMLButtonElement;
  label: HTMLElement;
}

/** A button that shows its key. */
export function keyed(text: string, key: string, onClick: () => void, kind = ""): KeyedButton {
  const [element, label] = [button("", onClick, kind), el("span", {}, text)];
  element.append(label, el("kbd", { "aria-hidden": "true" }, key));
  element.ariaKeyShortcuts = key;
  return { element, label };
}

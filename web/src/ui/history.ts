// Undo and redo, over whole states.
import { button } from "./dom.js";

const MAX_STEPS = 200;

export class History<State> {
  readonly undoButton = button("Undo", () => this.undo(), "quiet");
  readonly redoButton = button("Redo", () => this.redo(), "quiet");
  #past: State[] = [];
  #future: State[] = [];
  #action: unknown;

  /** `restore` shows an earlier state again, and must not record it. */
  constructor(
    private present: State,
    private restore: (state: State) => void,
  ) {
    this.#describe();
  }

  /** Takes note of a new state. Several in a row with the same `action`, as of one drag, are one step. */
  record(state: State, action: unknown = Symbol()): void {
    if (JSON.stringify(state) === JSON.stringify(this.present)) return;
    if (action !== this.#action) this.#past = [...this.#past.slice(1 - MAX_STEPS), this.present];
    [this.present, this.#action, this.#future] = [state, action, []];
    this.#describe();
  }

  undo(): void {
    this.#step(this.#past, this.#future);
  }

  redo(): void {
    this.#step(this.#future, this.#past);
  }

  /** Takes Ctrl+Z, and Ctrl+Shift+Z or Ctrl+Y, except in a text field, which has its own. */
  listenToKeys(signal: AbortSignal): void {
    const press = (event: KeyboardEvent): void => {
      const key = event.key.toLowerCase();
      const isTyping = event.target instanceof Element && event.target.matches("[type=text]");
      if (!(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key) || isTyping) return;
      event.preventDefault();
      if (key === "y" || event.shiftKey) this.redo();
      else this.undo();
    };
    addEventListener("keydown", press, { signal });
  }

  #step(from: State[], to: State[]): void {
    const state = from.pop();
    if (state === undefined) return;
    to.push(this.present);
    [this.present, this.#action] = [state, undefined];
    this.#describe();
    this.restore(state);
  }

  /** A button that is really disabled would lose the focus at the last step. */
  #describe(): void {
    this.undoButton.ariaDisabled = String(this.#past.length === 0);
    this.redoButton.ariaDisabled = String(this.#future.length === 0);
  }
}

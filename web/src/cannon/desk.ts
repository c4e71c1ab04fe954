// What the calculator's panels share.
import { InputError } from "lobshot";
import type { World } from "lobshot/cannon-tools";
import { type Child, el, fill, messageOf } from "../ui/dom.js";
import { sentence } from "../ui/format.js";
import type { Shelf } from "./shelf.js";
import type { Solved } from "./solve.js";
import type { State } from "./state.js";
import type { Upload } from "./uploads.js";

/** A panel reads the one state here, and changes it only through `commit`. */
export interface Desk {
  readonly state: State;
  /** The answer to `state`, once there is one. */
  readonly solved: Solved | undefined;
  /** The world that `state` names, if it is open. */
  readonly world: World | undefined;
  readonly shelf: Shelf;
  /** Makes `state` the present one, as a step that can be undone. */
  commit(state: State): void;
  open(uploads: readonly Upload[]): void;
}

/** A line that says what came of a panel's last action. */
export class News {
  readonly element = el("p", { class: "field-hint", role: "status" });

  tell(...content: Child[]): void {
    this.element.className = "field-hint";
    fill(this.element, ...content);
  }

  /** Tells what `action` returns, or why it failed, and gives any bad input. */
  async attempt(action: () => Child | Promise<Child>): Promise<InputError | undefined> {
    try {
      this.tell(await action());
      return undefined;
    } catch (error) {
      this.tell(sentence(messageOf(error)));
      this.element.className = "field-error";
      return error instanceof InputError ? error : undefined;
    }
  }
}

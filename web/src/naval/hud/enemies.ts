// The enemies, as buttons that choose a target.
import { button, el } from "../../ui/dom.js";
import type { Actions } from "../actions.js";
import type { Advised, Moment } from "../rules.js";
import { keyed, kilometres, setAttribute, setPrompted, setText } from "./widgets.js";

interface Entry {
  ship: number;
  choice: HTMLButtonElement;
  range: HTMLElement;
}

export class Enemies {
  readonly root = el("div", { class: "naval-enemies", role: "group", "aria-label": "Targets" });
  private readonly next: HTMLButtonElement;
  private entries: Entry[] = [];

  constructor(private readonly actions: Actions) {
    this.next = keyed("Next target", "T", () => actions.target(), "naval-next").element;
  }

  begin({ ships }: Moment): void {
    this.entries = ships.flatMap(({ name, is_friend }, ship) => {
      if (is_friend) return [];
      const [choice, range] = [button(name, () => this.actions.target(ship)), el("small")];
      choice.append(" ", range);
      return [{ ship, choice, range }];
    });
    this.root.replaceChildren(...this.entries.map(({ choice }) => choice), this.next);
    this.next.hidden = this.entries.length < 2;
  }

  update({ ships }: Moment, advised: Advised): void {
    setPrompted(this.next, advised.target !== undefined);
    for (const { ship, choice, range } of this.entries) {
      const { sinking = 1, distance = 0 } = ships[ship] ?? {};
      setAttribute(choice, "aria-pressed", ships[0].target === ship);
      setPrompted(choice, advised.target === ship);
      choice.toggleAttribute("disabled", sinking > 0);
      setText(range, sinking > 0 ? "sunk" : kilometres(distance));
    }
  }
}

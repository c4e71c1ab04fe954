// One indicator a gun, and the buttons that work them.
import { el } from "../../ui/dom.js";
import type { Actions } from "../actions.js";
import type { Advised, Ship, Turret } from "../rules.js";
import { keyed, setAttribute, setPrompted, setShare, setText } from "./widgets.js";

const WORDS: Record<Turret["state"], string> = {
  idle: "Idle",
  out_of_range: "Too far",
  gave_up: "No aim",
  cannot_bear: "Can't bear",
  reloading: "Reloading",
  turning: "Turning",
  ready: "Ready",
  wrecked: "Out",
};

export class Guns {
  readonly root: HTMLElement;
  private readonly list = el("ul", { "aria-label": "Guns" });
  private readonly fire;
  private readonly lob;
  private lamps: { lamp: HTMLElement; words: HTMLElement }[] = [];

  constructor(actions: Actions) {
    this.fire = keyed("Fire", "Space", actions.fire, "primary");
    this.lob = keyed("Lob", "L", actions.toggleLob);
    this.lob.element.title = "The high arc: slow to arrive, but it plunges through decks";
    const buttons = el("div", { class: "naval-row" }, this.lob.element, this.fire.element);
    this.root = el("div", { class: "naval-panel naval-guns" }, this.list, buttons);
  }

  begin({ design }: Ship): void {
    this.lamps = design.turrets.map(({ facing }) => {
      const words = el("b");
      return { lamp: el("li", {}, el("small", {}, facing), words), words };
    });
    this.list.replaceChildren(...this.lamps.map(({ lamp }) => lamp));
  }

  update({ turrets, lobs }: Ship, advised: Advised): void {
    this.lamps.forEach(({ lamp, words }, index) => {
      const { state = "idle", reload = 1 } = turrets[index] ?? {};
      setAttribute(lamp, "data-state", state);
      setShare(lamp, reload);
      setText(words, state === "reloading" ? `${Math.floor(100 * reload)}%` : WORDS[state]);
    });
    const ready = turrets.filter(({ state }) => state === "ready").length;
    setText(this.fire.label, ready > 0 ? `Fire ${ready}` : "Fire");
    setAttribute(this.fire.element, "data-ready", ready > 0);
    setAttribute(this.lob.element, "aria-pressed", lobs);
    setPrompted(this.lob.element, advised.lob !== undefined);
  }
}

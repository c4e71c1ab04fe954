// The menu: help or the result, and the choice of the next battle.
import { button, el } from "../../ui/dom.js";
import type { Actions } from "../actions.js";
import { DIFFICULTIES, type Facts, type Moment, type Setup } from "../rules.js";
import { newSeed } from "../settings.js";
import { capitalised, setText } from "./widgets.js";

const HELP =
  "The guns aim themselves. Keep side-on so that all of them bear, and follow the prompts over the sea.";

function clock(seconds: number): string {
  return `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;
}

export class Menu {
  readonly root: HTMLElement;
  private readonly title = el("h2", { id: "naval-menu-title" });
  private readonly text = el("p");
  private readonly summary = el("p", { class: "muted" });
  private readonly battle: HTMLSelectElement;
  private readonly difficulty: HTMLSelectElement;
  private readonly resume: HTMLButtonElement;
  private endedAt: number | undefined;

  constructor(
    private readonly facts: Facts,
    actions: Actions,
  ) {
    this.battle = el(
      "select",
      {},
      ...facts.battles.map(({ name, title }) => el("option", { value: name }, title)),
    );
    this.difficulty = el(
      "select",
      {},
      ...DIFFICULTIES.map((value) => el("option", { value }, capitalised(value))),
    );
    this.battle.addEventListener("change", () => this.summarise());
    this.resume = button("Resume", actions.toggleMenu, "primary");
    const choice = (): Omit<Setup, "seed"> => ({
      battle: this.battle.value,
      difficulty: DIFFICULTIES[this.difficulty.selectedIndex] ?? "normal",
    });
    const restart = button("Restart", () => actions.restart(choice()));
    const start = button("New battle", () => actions.restart({ ...choice(), seed: newSeed() }));
    restart.title = "Starts the chosen battle with the same luck as before";
    this.root = el(
      "div",
      {
        class: "naval-panel naval-menu",
        role: "dialog",
        "aria-labelledby": this.title.id,
        tabindex: -1,
        hidden: true,
      },
      this.title,
      this.text,
      el("div", { class: "naval-row" }, this.resume, button("Look around", actions.hideMenu)),
      el("hr"),
      el(
        "div",
        { class: "naval-row" },
        el("label", {}, "Battle", this.battle),
        el("label", {}, "Difficulty", this.difficulty),
      ),
      this.summary,
      el("div", { class: "naval-row" }, restart, start),
    );
  }

  begin({ battle, difficulty }: Setup): void {
    [this.battle.value, this.difficulty.value, this.endedAt] = [battle, difficulty, undefined];
    this.summarise();
  }

  update({ outcome, time, fired, hits }: Moment, isOpen: boolean): void {
    if (outcome) this.endedAt ??= time;
    if (isOpen) {
      const result = `${clock(this.endedAt ?? time)} of battle. ${hits} of your ${fired} shells hit.`;
      setText(this.title, outcome ? capitalised(outcome) : "Paused");
      setText(this.text, outcome ? result : HELP);
      this.resume.hidden = outcome !== null;
    }
    if (isOpen !== this.root.hidden) return;
    this.root.hidden = !isOpen;
    // The focus goes to no button, as a player may still be pressing Space.
    if (isOpen) this.root.focus({ preventScroll: true });
  }

  private summarise(): void {
    setText(this.summary, this.facts.battles[this.battle.selectedIndex]?.summary ?? "");
  }
}

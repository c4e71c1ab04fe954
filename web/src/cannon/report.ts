// The answer in words and figures.
import type { CannonAnswer, CannonShot, Instruction, Vector } from "lobshot";
import { callout, type Figure, figures } from "../ui/blocks.js";
import { button, type Child, el, fill } from "../ui/dom.js";
import { fixed, sentence, short } from "../ui/format.js";
import type { Solved } from "./solve.js";
import type { Changes } from "./values.js";

/** A screen reader is told of an answer once it has stood this long. */
const ANNOUNCE_MS = 600;
/** The advice and the angles lie within this much of the answer's top. */
const HEADLINE_PIXELS = 110;

export class Report {
  #body = el("div", { class: "orders" });
  #status = el("p", { class: "visually-hidden", role: "status" });
  readonly element = el(
    "section",
    { class: "card", "aria-label": "Answer", tabindex: -1 },
    this.#body,
    this.#status,
  );
  /** Repeats the advice at the top of the screen, once the answer has scrolled away above it. */
  readonly reminder = el("div", { class: "reminder", "aria-hidden": "true", hidden: true });
  #announcing: number | undefined;

  constructor(
    private change: (changes: Changes) => void,
    signal: AbortSignal,
  ) {
    const follow = () => {
      this.reminder.hidden = this.element.getBoundingClientRect().top > -HEADLINE_PIXELS;
    };
    addEventListener("scroll", follow, { signal, passive: true });
  }

  show({ answer, shot }: Solved): void {
    const advice = shot?.words?.advice ?? answer.advice;
    const warnings = shot?.words?.warnings ?? answer.warnings;
    const isSafe = shot?.hazards.length === 0;
    const tone = answer.shots.length === 0 ? "bad" : isSafe ? "good" : "warn";
    const said = el("p", {}, el("strong", {}, advice));
    fill(
      this.#body,
      callout(tone, said, this.#offer(answer)),
      shot && figures(settings(shot)),
      shot && this.#turning(shot, answer),
      el("ul", { class: "facts" }, ...facts(answer, shot).map((fact) => el("li", {}, fact))),
      ...warnings.map(({ message }) => callout("warn", sentence(message))),
      el("p", { class: "muted assumed" }, `${answer.assumed.summary}.`),
    );
    fill(this.reminder, callout(tone, advice));
    this.#announce(advice);
  }

  /** Takes the answer off show, and says why. */
  clear(why: string): void {
    fill(this.#body, callout("warn", el("p", {}, el("strong", {}, "No answer yet."), ` ${why}`)));
    fill(this.reminder, callout("warn", why));
    this.#announce(why);
  }

  #announce(text: string): void {
    clearTimeout(this.#announcing);
    this.#announcing = window.setTimeout(() => fill(this.#status, text), ANNOUNCE_MS);
  }

  /** The button goes with the answer that it changes, so the focus moves to the new one. */
  #action(label: string, changes: Changes): HTMLElement {
    return button(label, () => {
      this.change(changes);
      this.element.focus({ preventScroll: true });
    });
  }

  #offer({ refused }: CannonAnswer): Child {
    const charges = refused[0]?.charges_that_hit;
    if (charges === undefined) return false;
    const label = `Use ${charges} charge${charges === 1 ? "" : "s"}`;
    return this.#action(label, { charges: String(charges), pick: "" });
  }

  #turning(shot: CannonShot, { correction }: CannonAnswer): Child {
    const { gearshifts, reached, words } = shot;
    if (!reached || !(gearshifts || words?.shaft)) return false;
    const shaft = (axis: "pitch" | "yaw", title: string) => {
      const steps = gearshifts?.[axis].map(instruction) ?? [words?.shaft?.[axis] ?? ""];
      const items = (steps.length > 0 ? steps : ["none"]).map((step) => el("li", {}, step));
      const ticks = gearshifts && el("small", {}, ` ${reached.turning_ticks[axis]} ticks`);
      const list = el("ol", { class: steps.length < 2 && "single", "aria-label": title }, ...items);
      return el("div", {}, el("h2", {}, title, ticks), list);
    };
    const { pitch, yaw } = reached;
    const there = { current: `${short(pitch, 4)}, ${short(yaw, 4)}` };
    const done = this.#action("Mark as turned", there);
    done.title = "Later turns then count from these angles";
    return el(
      "div",
      { class: "shafts" },
      shaft("pitch", "Pitch gearshift"),
      shaft("yaw", "Yaw gearshift"),
      // A correction rests on the angles of the last shot, so they must stay.
      !correction && done,
    );
  }
}

function settings({ charges, pitch, yaw, turn, seconds, words }: CannonShot): Figure[] {
  const list: (Figure | false)[] = [
    ["Pitch", `${fixed(pitch, 2)}°`],
    ["Yaw", `${fixed(yaw, 2)}°`],
    charges !== null && ["Charges", String(charges)],
    ["Turn", `${fixed(Math.abs(turn), 2)}°`, turn < 0 ? "left" : "right"],
    ["Flight", fixed(seconds, 2), "s"],
    !!words?.fuze && ["Fuze", words.fuze],
  ];
  return list.filter((figure) => figure !== false);
}

function instruction({ angle, modifier, rpm }: Instruction): string {
  const way = modifier < 0 ? "reversed" : "forwards";
  return `${angle}° ${way}${Math.abs(modifier) === 2 ? " ×2" : ""} at ${fixed(rpm, 0)}\u00a0rpm`;
}

function place(point: Vector): string {
  return point.map((part) => fixed(part, 1)).join(", ");
}

function facts(answer: CannonAnswer, shot: CannonShot | undefined): string[] {
  const { distance, height, correction, target } = answer;
  const level = `${fixed(Math.abs(height), 1)} ${height < 0 ? "below" : "above"}`;
  const { scatter, words } = shot ?? {};
  const along = scatter?.along ? ` and ±${fixed(scatter.along, 1)} in range` : "";
  const spread = `Shells scatter by ±${fixed(scatter?.across ?? 0, 1)} blocks to the side${along}.`;
  const lost = answer.refused.filter(({ arc, charges }) => arc && charges === shot?.charges);
  const lines = [
    correction?.summary,
    `The aim is at ${place(target)}: ${fixed(distance, 1)} blocks from the pivot, ${level} it.`,
    ...(words?.details ?? []),
    scatter && (scatter.across > 0 ? spread : "Shells do not scatter."),
    ...lost.map(({ arc, message }) => `No ${arc} arc: it ${message}.`),
  ];
  return lines.filter((line) => line !== undefined);
}

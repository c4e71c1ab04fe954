// The answer in words and figures.
import type { CannonAnswer, CannonShot, Instruction, Vector } from "lobshot";
import { callout, type Figure, figures } from "../ui/blocks.js";
import { button, type Child, el, patch } from "../ui/dom.js";
import { fixed, sentence } from "../ui/format.js";
import type { Solved } from "./solve.js";
import { type Changes, given, isReplying, serverFiles, type Values } from "./values.js";

/** A screen reader is told of an answer once it has stood this long. */
const ANNOUNCE_MS = 600;
/** The advice and the angles lie within this much of the answer's top. */
const HEADLINE_PIXELS = 110;

const PHYSICS = ["gravity", "drag", "charge_power"] as const;

interface Actions {
  change(changes: Changes): void;
  /** Logs that the mount was turned for the shot on show, and whether that was fired. */
  mark(isFired: boolean): void;
}

export class Report {
  #body = el("div", { class: "orders" });
  #standing = el("p", { class: "standing" });
  #marks = el(
    "div",
    { class: "row marks" },
    button("Mark as fired", () => this.actions.mark(true), "primary"),
    button("Mark as turned", () => this.actions.mark(false)),
  );
  #status = el("p", { class: "visually-hidden", role: "status" });
  readonly element = el(
    "section",
    { class: "card answer", "aria-label": "Answer", tabindex: -1 },
    this.#body,
    this.#standing,
    this.#marks,
    this.#status,
  );
  /** The warnings, and what the answer rests on. */
  readonly details = el("section", { class: "card orders notes", "aria-label": "Details" });
  /** Repeats the advice at the top of the screen, once the answer has scrolled away above it. */
  readonly reminder = el("div", { class: "reminder", "aria-hidden": "true", hidden: true });
  #announcing: number | undefined;

  constructor(
    private actions: Actions,
    signal: AbortSignal,
  ) {
    const follow = () => {
      this.reminder.hidden = this.element.getBoundingClientRect().top > -HEADLINE_PIXELS;
    };
    addEventListener("scroll", follow, { signal, passive: true });
  }

  /** `standing` says where the mount stands. */
  show(solved: Solved, values: Values, standing: string): void {
    const { answer, shot, order, traced } = solved;
    const isLost = order && !shot && answer.shots.length > 0;
    const chosen = `${order?.charges ?? ""} ${order?.arc}`.trim();
    const lost = `The shot that you chose, ${chosen}, does not hit.`;
    const advice = isLost ? lost : (shot?.words?.advice ?? answer.advice);
    const isSound = shot?.hazards.length === 0 && !shot.will_miss;
    const tone = answer.shots.length === 0 ? "bad" : isSound ? "good" : "warn";
    const offer = isLost ? this.#action("Use the best shot", { pick: "" }) : this.#offer(answer);
    patch(
      this.#body,
      callout(tone, el("p", {}, el("strong", {}, advice)), offer),
      shot && figures(settings(shot)),
      shot && turning(shot),
      this.#ownTarget(values),
    );
    const lines = [...(traced?.summary ?? []), ...overrides(values), ...facts(solved)];
    patch(
      this.details,
      ...warningsOf(solved).map((message) => callout("warn", sentence(message))),
      el("ul", { class: "facts" }, ...lines.map((fact) => el("li", {}, fact))),
      el("p", { class: "muted assumed" }, `${answer.assumed.summary}.`),
    );
    [this.#marks.hidden, this.details.hidden] = [!shot, false];
    this.#repeat(tone, advice, standing);
  }

  /** Takes the answer off show, and says why. */
  clear(why: string, values: Values, standing: string): void {
    const said = el("p", {}, el("strong", {}, "No answer yet."), ` ${why}`);
    patch(this.#body, callout("warn", said), this.#ownTarget(values));
    patch(this.details);
    [this.#marks.hidden, this.details.hidden] = [true, true];
    this.#repeat("warn", why, standing);
  }

  #repeat(tone: "good" | "warn" | "bad", text: string, standing: string): void {
    patch(this.#standing, standing);
    patch(this.reminder, callout(tone, el("p", {}, text), el("small", {}, standing)));
    clearTimeout(this.#announcing);
    const announce = () => patch(this.#status, `${text} ${standing}`);
    this.#announcing = window.setTimeout(announce, ANNOUNCE_MS);
  }

  /** The button goes with the answer that it changes, so the focus moves to the new one. */
  #action(label: string, changes: Changes): HTMLElement {
    return button(label, () => {
      this.actions.change(changes);
      this.element.focus({ preventScroll: true });
    });
  }

  #offer({ refused }: CannonAnswer): Child {
    const charges = refused.find((one) => one.charges_that_hit !== undefined)?.charges_that_hit;
    if (charges === undefined) return false;
    const label = `Use ${charges} charge${charges === 1 ? "" : "s"}`;
    return this.#action(label, { charges: String(charges), pick: "" });
  }

  #ownTarget(values: Values): Child {
    if (!isReplying(values)) return false;
    const back = this.#action("Back to my target", { sightings: "" });
    return callout("info", el("p", {}, "This replies to the sighted shell."), back);
  }
}

function turning({ gearshifts, reached, words }: CannonShot): Child {
  if (!reached || !(gearshifts || words?.shaft)) return false;
  const shaft = (axis: "pitch" | "yaw", title: string) => {
    const steps = gearshifts?.[axis].map(instruction) ?? [words?.shaft?.[axis] ?? ""];
    const items = (steps.length > 0 ? steps : ["none"]).map((step) => el("li", {}, step));
    const ticks = gearshifts && el("small", {}, ` ${reached.turning_ticks[axis]} ticks`);
    const list = el("ol", { class: steps.length < 2 && "single", "aria-label": title }, ...items);
    return el("div", {}, el("h2", {}, title, ticks), list);
  };
  const shafts = [shaft("pitch", "Pitch gearshift"), shaft("yaw", "Yaw gearshift")];
  return el("div", { class: "shafts" }, ...shafts);
}

function warningsOf({ answer, shot, traced }: Solved): string[] {
  const doubts = traced?.reply?.warnings.filter(({ kind }) => kind === "physics") ?? [];
  const all = [...(shot?.words ?? answer).warnings, ...(traced?.warnings ?? []), ...doubts];
  return [...new Set(all.map(({ message }) => message))];
}

function overrides(values: Values): string[] {
  const physics = serverFiles(values).length > 0 ? given(values, PHYSICS) : [];
  return physics.map(([key]) => {
    return `The ${key.replace("_", " ")} that you typed replaces that of the server’s files.`;
  });
}

function settings({ charges, pitch, yaw, turn, seconds, fuze, words }: CannonShot): Figure[] {
  const list: (Figure | false)[] = [
    ["Pitch", `${fixed(pitch, 2)}°`],
    ["Yaw", `${fixed(yaw, 2)}°`],
    charges !== null && ["Charges", String(charges)],
    ["Flight", fixed(seconds, 2), "s"],
    !!words?.fuze && [fuze?.serves ? "Fuze" : "Fuze (misses)", words.fuze],
    ["From built facing", `${fixed(Math.abs(turn), 2)}°`, turn < 0 ? "left" : "right"],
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

function facts({ answer, shot, order }: Solved): string[] {
  const { distance, height, correction, target } = answer;
  const level = `${fixed(Math.abs(height), 1)} ${height < 0 ? "below" : "above"}`;
  const { scatter, words } = shot ?? {};
  const along = scatter?.along ? ` and ±${fixed(scatter.along, 1)} in range` : "";
  const spread = `Shells scatter by ±${fixed(scatter?.across ?? 0, 1)} blocks to the side${along}.`;
  const load = shot ?? order;
  const lost = answer.refused.filter(({ charges }) => load && charges === (load.charges ?? null));
  const lines = [
    correction?.summary,
    `The aim is at ${place(target)}: ${fixed(distance, 1)} blocks from the pivot, ${level} it.`,
    ...(words?.details ?? []),
    scatter && (scatter.across > 0 ? spread : "Shells do not scatter."),
    ...lost.map(({ arc, message }) => (arc ? `No ${arc} arc: it ${message}.` : sentence(message))),
  ];
  return lines.filter((line) => line !== undefined);
}

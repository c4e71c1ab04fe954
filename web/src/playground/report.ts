// The answer in words, figures and code.
import type { AimAnswer, FlyAnswer } from "lobshot";
import { codeBlock, type Figure, figures } from "../ui/blocks.js";
import { button, type Child, el, patch } from "../ui/dom.js";
import { fixed, sentence, significant } from "../ui/format.js";
import { svg } from "../ui/svg.js";
import { inView } from "./requests.js";
import type { Offer, Scene } from "./scene.js";
import type { Changes } from "./values.js";
import { aboutTextbook, angleOf, speedUnit, type Verdict, verdictOn } from "./words.js";

/** A screen reader is told of an answer once it has stood this long. */
const ANNOUNCE_MS = 600;

export class Report {
  #words = el("p");
  #offer: Offer | undefined;
  // These stay in the document from one answer to the next, so that the button keeps the focus.
  #accept = button("", () => this.#offer && this.accept(this.#offer.changes));
  #callout = el("div", {}, el("div", {}, this.#words, this.#accept));
  readonly verdict = el("div", { class: "verdict" }, this.#callout);
  readonly numbers = el("div", { class: "numbers" });
  readonly status = el("p", { class: "visually-hidden", role: "status" });
  #command = codeBlock("Command");
  #rust = codeBlock("Rust");
  readonly code = el("div", { class: "snippets" }, this.#command.element, this.#rust.element);
  #announcing: number | undefined;

  constructor(private accept: (changes: Changes) => void) {
    this.#accept.hidden = true;
  }

  show(scene: Scene, verdict = verdictOn(scene)): void {
    const { answer } = scene;
    const isAim = answer.kind === "aim";
    // A flight's other warnings tell of flags that the page sets for itself.
    const capped = !isAim && answer.flown.capped ? ["the game’s speed cap slows the shot"] : [];
    const warnings = isAim ? (answer.aimed.warnings ?? []) : capped;
    const more = [aboutTextbook(scene), ...warnings.map(sentence)].join(" ").trim();
    this.#say(verdict, more, scene.offer);
    patch(this.numbers, isAim ? arcs(scene, answer.aimed) : flight(scene, answer.flown));
    this.#command.show(scene.command);
    this.#rust.show(scene.rust);
  }

  /** Takes the answer off show, and says why. */
  clear(verdict: Verdict, offer?: Offer): void {
    this.#say(verdict, "", offer);
    patch(this.numbers);
    this.#command.show("");
    this.#rust.show("");
  }

  #say({ tone, text }: Verdict, more: string, offer: Offer | undefined): void {
    this.#callout.className = `callout ${tone}`;
    patch(this.#words, el("strong", {}, text), more && ` ${more}`);
    this.#offer = offer;
    this.#accept.hidden = !offer;
    patch(this.#accept, offer?.label);
    clearTimeout(this.#announcing);
    const announce = () => patch(this.status, this.#words.textContent);
    this.#announcing = window.setTimeout(announce, ANNOUNCE_MS);
  }
}

function arcs({ setup, chosen, lines }: Scene, { shots, game }: AimAnswer): Child {
  if (shots.length === 0) return false;
  const hasOwnPitch = shots.some(({ pitch, elevation }) => Math.abs(pitch - elevation) > 1e-6);
  const hasSpeed = setup.task.kind === "aim" && setup.task.fix !== "speed";
  const head = (name: string, unit?: string) =>
    el("th", { scope: "col" }, name, unit && el("small", {}, ` ${unit}`));
  const rows = shots.map((shot, index) => {
    const line = lines.filter(({ elevation }) => elevation !== undefined)[index];
    const swatch = svg(
      "svg",
      { class: "swatch", "aria-hidden": "true" },
      svg("path", { class: `line ${shot.arc}`, d: "M2 6H26" }),
    );
    const cells = [
      line && angleOf(line, 2),
      hasOwnPitch && `${fixed(shot.pitch, 2)}°`,
      hasSpeed && significant(shot.speed, 4),
      fixed(shot.seconds, 2),
      !setup.planet && significant(inView(game, shot.apex)[1] - setup.from[1]),
    ];
    const name = el("th", { scope: "row" }, swatch, sentence(shot.arc).slice(0, -1));
    const isChosen = line === chosen;
    return el(
      "tr",
      { class: isChosen && "chosen" },
      name,
      ...cells.map((cell) => cell && el("td", {}, cell)),
    );
  });
  const heads = el(
    "tr",
    {},
    head("Arc"),
    head("Angle"),
    hasOwnPitch && head("Game’s pitch"),
    hasSpeed && head("Speed", speedUnit(game)),
    head("Time", "s"),
    !setup.planet && head("Apex", game.units.length),
  );
  return el("table", { class: "table" }, el("thead", {}, heads), el("tbody", {}, ...rows));
}

function flight({ setup, chosen }: Scene, { range, apex, end, game }: FlyAnswer): Child {
  const { planet, from } = setup;
  const length = (name: string, value: number): Figure => [
    name,
    fixed(value, 2),
    game.units.length,
  ];
  const last: Figure[] = [
    ["Time", fixed(end.seconds, 2), "s"],
    ["Final speed", significant(end.speed, 4), speedUnit(game)],
  ];
  if (!planet || !chosen) {
    const rise = inView(game, apex.position)[1] - from[1];
    return figures([length("Range", range), length("Apex", rise), ...last]);
  }
  const [x, y] = planet.centre;
  const altitudes = chosen.points.map((at) => Math.hypot(at[0] - x, at[1] - y) - planet.radius);
  const [lowest, highest] = [Math.min(...altitudes), Math.max(...altitudes)];
  return figures([length("Lowest", lowest), length("Highest", highest), ...last]);
}

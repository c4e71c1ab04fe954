// What the playground says about games and shots.
import type { AimAnswer, DragLaw, FlyAnswer, GameSummary } from "lobshot";
import type { Option } from "../ui/fields.js";
import { fixed, sentence, short, significant } from "../ui/format.js";
import { inView } from "./requests.js";
import type { Line, Scene } from "./scene.js";
import type { Setup } from "./setup.js";
import { solidAt } from "./solids.js";

const TITLES: Record<string, string> = {
  scripted: "Bullet moved by a script",
  rounds: "ROUNDS",
  "rounds-stable": "ROUNDS, with a stable step",
  box2d: "Box2D",
  "godot-2d": "Godot 2D",
  "unity-2d": "Unity 2D",
  pybullet: "pybullet",
  "pybullet-rigid": "pybullet, rigid",
  pymunk: "pymunk",
  "godot-jolt": "Godot with Jolt",
  matter: "matter-js",
  planck: "planck",
  "cannon-es": "cannon-es",
  "minecraft-pearl": "Minecraft ender pearl",
  "minecraft-xp-bottle": "Minecraft XP bottle",
  "minecraft-tnt": "Minecraft TNT",
};

export function titleOf({ name }: GameSummary): string {
  return TITLES[name] ?? name.charAt(0).toUpperCase() + name.slice(1).replaceAll("-", " ");
}

export function gameOption(game: GameSummary): Option {
  const stepped = game.mc_version ? "Minecraft" : "Engines and games";
  return { value: game.name, label: titleOf(game), group: game.dt ? stepped : "Smooth curves" };
}

const EVIDENCE = {
  measured: " Measured in the real engine.",
  read: " Read from its source or manual.",
  defined: "",
};

export function aboutGame({ dt, step, substeps, evidence, units, notes }: GameSummary): string {
  if (!dt) return notes;
  const clock = units.time === "tick" ? "tick" : `1/${short(1 / dt, 0)} s`;
  const parts = substeps > 1 ? `, in ${substeps} parts` : "";
  return `Every ${clock}${parts}: ${step.replaceAll("_", " ")}.${EVIDENCE[evidence]}`;
}

const LAWS: Partial<Record<DragLaw, string>> = {
  keep: "The share of speed kept; 1 is no drag.",
  lose: "The share of speed lost each second.",
  constant: "The speed that each axis loses in a second.",
  quadratic: "Grows with the square of the speed.",
  quadratic_per_axis: "Grows with the square of the speed.",
};

export function aboutDrag({ drag, total_drag, drag_law }: GameSummary): string {
  return total_drag > drag
    ? `The engine adds ${short(total_drag - drag, 4)}.`
    : (LAWS[drag_law] ?? "");
}

export function distance(game: GameSummary, length: number): string {
  return `${significant(length, 2)} ${game.units.length}`;
}

export function speedUnit({ units }: GameSummary): string {
  return `${units.length}/${units.time}`;
}

export interface Verdict {
  tone: "good" | "warn" | "bad" | "info";
  text: string;
}

/** What the scene comes to, before Fire. */
export function verdictOn(scene: Scene): Verdict {
  if (scene.answer.kind === "hand")
    return { tone: "info", text: ending(scene, scene.answer.flown) };
  const { shots, refused } = scene.answer.aimed;
  const [first] = shots;
  const count = ["", "", "Two", "Three", "Four", "Five", "Six"][shots.length];
  const one = refused.length > 0 ? `The ${first?.arc} arc hits.` : "This shot hits.";
  const many = shots.length === 2 && refused.length === 0 ? "Both arcs hit." : `${count} arcs hit.`;
  const hits = first ? [shots.length > 1 ? many : one] : [];
  // Round a planet, most arcs run into it.
  const told = refused.filter((refusal) => !first || solidOf(scene, refusal) !== "planet");
  const said = told.map((refusal) => whyNot(scene, refusal));
  return { tone: first ? "good" : "bad", text: [...new Set([...hits, ...said])].join(" ") };
}

type Refusal = AimAnswer["refused"][number];

function solidOf({ setup }: Scene, { blocked_at }: Refusal) {
  return blocked_at && solidAt(setup, inView(setup.game, blocked_at));
}

/** A speed that is needed, rounded up so that it is enough as it is written. */
export function enoughSpeed(needed: number): string {
  const decimals = needed < 10 ? 4 : 2;
  return short(Math.ceil(needed * 10 ** decimals) / 10 ** decimals, decimals);
}

function whyNot(scene: Scene, refusal: Refusal): string {
  const { setup, lines } = scene;
  const { arc, reason, message, blocked_at, speed_needed } = refusal;
  const speed = speed_needed && `${enoughSpeed(speed_needed)} ${speedUnit(setup.game)}`;
  const advice = speed ? ` A speed of ${speed} ${blocked_at ? "gets past" : "reaches it"}.` : "";
  const miss = lines.find((line) => line.kind === "nearest")?.miss;
  // The library counts the shortfall along the level. Here the miss that is drawn is the one told.
  if (reason === "out_of_range" && miss !== undefined)
    return `Out of range: the nearest shot misses by ${distance(setup.game, miss)}.${advice}`;
  const solid = solidOf(scene, refusal);
  if (!solid) return sentence(arc ? `the ${arc} arc: ${message}` : message);
  const shot = arc ? `the ${arc} arc` : "the shot";
  if (solid === "ground")
    return `The target sinks into the ground before ${shot} meets it.${advice}`;
  return `The ${solid} stops ${shot}.${advice}`;
}

/** What happened, once the shot that was fired has ended. */
export function outcomeOf(scene: Scene, fired: Line): Verdict {
  if (scene.answer.kind === "hand") return verdictOn(scene);
  if (fired.elevation !== undefined)
    return { tone: "good", text: `Hit, after ${fixed(fired.seconds, 2)} s.` };
  return { tone: "bad", text: `Missed. ${verdictOn(scene).text}` };
}

/** A hit's angle above the level. */
export function angleOf({ elevation = 0, isBackward }: Line, decimals: number): string {
  return `${fixed(elevation, decimals)}°${isBackward ? " backward" : ""}`;
}

/** What stands beside a line in the picture, if anything. */
export function labelOf({ game }: Setup, line: Line): string {
  if (line.elevation !== undefined) return `${line.kind} arc, ${angleOf(line, 1)}`;
  return line.miss === undefined ? "" : `${line.kind}, ${distance(game, line.miss)} off`;
}

/** How the textbook formula fares, if that was asked for. */
export function aboutTextbook({ setup, lines, answer, textbookHits }: Scene): string {
  if (!setup.textbook) return "";
  const line = lines.find(({ kind }) => kind === "textbook");
  if (line?.miss === undefined) return textbookHits ? "The textbook formula’s shot hits too." : "";
  const off = distance(setup.game, line.miss);
  const isWalled = solidAt(setup, line.points.at(-1) ?? setup.from) === "wall";
  if (answer.kind === "hand")
    return `The textbook formula puts the landing ${isWalled ? "on the wall, " : ""}${off} away.`;
  return `The textbook formula’s shot ${isWalled ? "hits the wall" : `misses by ${off}`} in this game.`;
}

function ending({ setup }: Scene, { ending, end, range, orbit }: FlyAnswer): string {
  const after = `after ${fixed(end.seconds, 2)} s`;
  if (ending === "lands")
    return `Lands ${significant(range)} ${setup.game.units.length} away, ${after}.`;
  if (ending === "expires") return `The game removes it ${after}.`;
  if (ending === "blocked")
    return `Hits the ${solidAt(setup, inView(setup.game, end.position)) ?? "planet"} ${after}.`;
  const flying = `Still flying after ${short(end.seconds, 1)} s`;
  if (!orbit) return `${flying}.`;
  return {
    closed: `In orbit: one turn takes ${significant(orbit.seconds ?? 0)} s.`,
    falls: `${flying}, but it will fall back onto the planet.`,
    escapes: "It escapes the planet.",
    shrinks: `${flying}, but it is being slowed: its orbit decays.`,
    grows: `${flying}. This game’s step adds energy, so its orbit widens at each turn.`,
  }[orbit.course];
}

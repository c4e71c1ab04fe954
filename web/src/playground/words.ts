// What the playground says about games and shots.
import type { DragLaw, FlyAnswer, GameSummary } from "lobshot";
import type { Option } from "../ui/fields.js";
import { fixed, sentence, short, significant } from "../ui/format.js";
import type { Line, Scene } from "./scene.js";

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
  const blocked = refused.filter(({ reason }) => reason === "blocked");
  const stopped = `${first ? "The others are" : "Every arc is"} blocked.`;
  const reasons = refused.map(({ arc, reason, message }) => {
    if (reason !== "blocked") return sentence(arc ? `the ${arc} arc: ${message}` : message);
    return blocked.length > 1 && blocked.length === refused.length
      ? stopped
      : `The ${arc} arc is blocked.`;
  });
  return { tone: first ? "good" : "bad", text: [...new Set([...hits, ...reasons])].join(" ") };
}

/** What happened, once the shot that was fired has ended. */
export function outcomeOf(scene: Scene, fired: Line): Verdict {
  const { game } = scene.setup;
  if (scene.answer.kind === "hand") return verdictOn(scene);
  if (fired.elevation !== undefined)
    return { tone: "good", text: `Hit, after ${fixed(fired.seconds, 2)} s.` };
  const by = fired.miss === undefined ? "" : ` by ${distance(game, fired.miss)}`;
  return { tone: "bad", text: `Missed${by}. ${verdictOn(scene).text}` };
}

/** How the textbook formula fares, if that was asked for. */
export function aboutTextbook({ setup, lines, answer }: Scene): string {
  if (!setup.textbook) return "";
  const miss = lines.find((line) => line.kind === "textbook")?.miss;
  const off = miss !== undefined && distance(setup.game, miss);
  if (answer.kind === "hand")
    return off ? `The textbook formula puts the landing ${off} away.` : "";
  if (off) return `The textbook formula’s shot misses by ${off} in this game.`;
  const isPlain = answer.aimed.shots.length > 0 && !setup.wind;
  return isPlain ? "The textbook formula’s shot hits too." : "";
}

function ending({ setup, chosen }: Scene, { ending, end, range }: FlyAnswer): string {
  const after = `after ${fixed(end.seconds, 2)} s`;
  if (ending === "lands")
    return `Lands ${significant(range)} ${setup.game.units.length} away, ${after}.`;
  if (ending === "expires") return `The game removes it ${after}.`;
  const obstacles = [setup.wall && "wall", setup.planet && "planet"]
    .filter(Boolean)
    .join(" or the ");
  if (ending === "blocked") return `Hits the ${obstacles} ${after}.`;
  const turns = setup.planet && chosen ? turnsRound(setup.planet.centre, chosen) : 0;
  const flying = `${short(end.seconds, 1)} s`;
  return turns >= 1
    ? `In orbit: ${fixed(turns, 1)} turns in ${flying}.`
    : `Still flying after ${flying}.`;
}

function turnsRound([x, y]: readonly [number, number], { points }: Line): number {
  const turns = points.map((point) => Math.atan2(point[1] - y, point[0] - x) / (2 * Math.PI));
  const steps = turns.slice(1).map((turn, index) => turn - (turns[index] ?? 0));
  return Math.abs(steps.reduce((sum, step) => sum + step - Math.round(step), 0));
}

// Reads the playground's text into numbers.
import type { GameSummary } from "lobshot";
import { ambiguity, parseNumber, sentence } from "../ui/format.js";
import type { Point } from "../ui/svg.js";
import { CHOICES, isInUse, type Key, keysOf, scaleOf, type Values } from "./values.js";

export type Errors = Partial<Record<Key, string>>;

/** A scene, before anything is solved. Points are in the side view. */
export interface Setup {
  game: GameSummary;
  gravity?: number;
  drag?: number;
  wind?: number;
  from: Point;
  task: Aiming | Firing;
  wall?: { x: number; top: number; thickness: number };
  /** With a planet there is no ground. */
  planet?: { centre: Point; radius: number; gravity: number };
  textbook: boolean;
}

export interface Aiming {
  kind: "aim";
  to: Point;
  velocity?: Point;
  fix: (typeof CHOICES.fix)[number];
  /** The speed, the degrees, the seconds or the height that is fixed. */
  amount: number;
  arc: "low" | "high";
}

export interface Firing {
  kind: "hand";
  speed: number;
  /** Degrees anticlockwise from the right. */
  angle: number;
}

/** The largest size of any number here. */
export const MAX_SIZE = 1e6;

const OPTIONAL: readonly Key[] = ["gravity", "drag", "wind"];
const POSITIVE: readonly Key[] = ["speed", "time", "planet_radius", "wall_y"];
const NOT_NEGATIVE: readonly Key[] = ["apex", "gravity", "drag"];

/** What is wrong with a number's text, if anything. */
function fault(key: Key, values: Values): string | undefined {
  const text = values[key].trim();
  const value = parseNumber(text);
  if (text === "") return OPTIONAL.includes(key) ? undefined : "Give a number.";
  if (Number.isNaN(value)) return "This is not a number.";
  const unclear = ambiguity(text);
  if (unclear) return sentence(unclear);
  if (Math.abs(value) > MAX_SIZE) return "The limit here is a million.";
  if (POSITIVE.includes(key) && value <= 0) return "This must be more than 0.";
  if (NOT_NEGATIVE.includes(key) && value < 0) return "This must be 0 or more.";
  const isHeight = key === "from_y" || key === "to_y";
  if (isHeight && value < 0 && !values.planet) return "This is below the ground, which is at 0.";
  const steepest = values.mode === "hand" ? 180 : 90;
  const isTooSteep = key === "angle" && Math.abs(value) > steepest;
  return isTooSteep ? `This must be from −${steepest}° to ${steepest}°.` : undefined;
}

export function findErrors(values: Values): Errors {
  const numbers = keysOf(values).filter((key) => key !== "game" && !(key in CHOICES));
  const used = numbers.filter((key) => isInUse(key, values));
  return Object.fromEntries(used.map((key) => [key, fault(key, values)]).filter(([, why]) => why));
}

/** The scene of values in which `findErrors` finds none. */
export function readSetup(values: Values, game: GameSummary): Setup {
  const number = (key: Key) => parseNumber(values[key]);
  const optional = (key: Key) => (values[key].trim() === "" ? undefined : number(key));
  const point = (x: Key, y: Key): Point => [number(x), number(y)];
  const fix = values.fix as Aiming["fix"];
  const aiming = (): Aiming => ({
    kind: "aim",
    to: point("to_x", "to_y"),
    velocity: values.moving ? point("to_vx", "to_vy") : undefined,
    fix,
    amount: fix === "least" ? 0 : number(fix),
    arc: values.arc as Aiming["arc"],
  });
  const firing = (): Firing => ({ kind: "hand", speed: number("speed"), angle: number("angle") });
  const thickness = Number((2 * scaleOf(game).length).toPrecision(1));
  const planet = () => ({
    centre: point("planet_x", "planet_y"),
    radius: number("planet_radius"),
    gravity: number("planet_gravity"),
  });
  return {
    game,
    gravity: optional("gravity"),
    drag: optional("drag"),
    wind: optional("wind"),
    from: point("from_x", "from_y"),
    task: values.mode === "aim" ? aiming() : firing(),
    wall: values.wall ? { x: number("wall_x"), top: number("wall_y"), thickness } : undefined,
    planet: values.planet ? planet() : undefined,
    textbook: values.textbook !== "" && isInUse("textbook", values),
  };
}

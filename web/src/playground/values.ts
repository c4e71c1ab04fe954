// The playground's state: text, as its fields and its link hold it. Places are in a side view, with
// x to the right and y as height, in the game's own units.
import type { GameSummary } from "lobshot";
import { short } from "../ui/format.js";

export type Values = ReturnType<typeof defaultsFor>;
export type Key = keyof Values;
export type Changes = Partial<Values>;

export const FIRST_GAME = "godot";

/** The values of each key that is not a number, nor the game. */
export const CHOICES = {
  mode: ["aim", "hand"],
  fix: ["speed", "angle", "time", "apex", "least"],
  arc: ["low", "high"],
  moving: ["", "1"],
  wall: ["", "1"],
  planet: ["", "1"],
  textbook: ["", "1"],
} as const;

/** How a scene laid out for metres and 30 m/s is resized to suit a game. */
export interface Scale {
  /** The game's units for each of those metres. */
  length: number;
  /** A launch speed that reaches across it. */
  speed: number;
  /** The game's units of time for each of those seconds. */
  time: number;
  /** The game's seconds for each of them. */
  seconds: number;
}

const LENGTHS: Record<string, number> = { cm: 100, px: 20 };
export const TICKS_PER_SECOND = 20;

/** TNT's own speed is only the hop that it makes when lit, and a player has none. */
const SPEEDS: Record<string, number> = { "minecraft-tnt": 1.5, "minecraft-player": 2 };
/** The share of a scene's size that is left where drag cuts a shot's range short. */
const REACHES: Record<string, number> = { pybullet: 0.35, matter: 0.6, "minecraft-player": 0.5 };

/** Whether the playground offers the game. Scenes are sized by gravity, which a fireball lacks. */
export function hasArcs(game: GameSummary): boolean {
  return game.gravity > 0;
}

export function scaleOf(game: GameSummary): Scale {
  const own = SPEEDS[game.name] ?? game.speed;
  const size = own ? (own * own) / game.gravity / 115 : (LENGTHS[game.units.length] ?? 1);
  const speed = own ?? Number((30 * Math.sqrt((size * game.gravity) / 9.8)).toPrecision(2));
  const length = size * (REACHES[game.name] ?? 1);
  const time = (30 * length) / speed;
  return { length, speed, time, seconds: game.units.time === "s" ? time : time / TICKS_PER_SECOND };
}

export function round(value: number, digits = 2): string {
  return short(Number(value.toPrecision(digits)), 6);
}

export function defaultsFor(game: GameSummary) {
  const { length, speed, time, seconds } = scaleOf(game);
  const metres = (count: number) => round(count * length);
  const fromY = Number(metres(2));
  return {
    game: game.name,
    mode: "aim",
    fix: "speed",
    speed: round(speed, 3),
    angle: "50",
    time: round(3 * seconds),
    apex: metres(20),
    arc: "low",
    from_x: "0",
    from_y: metres(2),
    to_x: metres(56),
    to_y: metres(8),
    moving: "",
    to_vx: round((-5 * length) / time),
    to_vy: "0",
    /** Empty means the game's own, as for `drag`; for `wind`, none. */
    gravity: "",
    drag: "",
    wind: "",
    wall: "",
    wall_x: metres(34),
    wall_y: metres(20),
    planet: "",
    planet_x: "0",
    planet_y: round(fromY - 1.2 * Number(metres(12)), 4),
    planet_radius: metres(12),
    planet_gravity: round(game.gravity, 4),
    textbook: "1",
  };
}

/** Whether the key has any bearing on the scene. Others are hidden, unchecked, and not in links. */
export function isInUse(key: Key, values: Values): boolean {
  const aims = values.mode === "aim";
  if (key === "speed" || key === "angle") return !aims || values.fix === key;
  if (key === "time" || key === "apex") return aims && values.fix === key;
  if (key.startsWith("to_v")) return aims && values.moving !== "";
  if (key.startsWith("to_") || key === "fix" || key === "arc" || key === "moving") return aims;
  if (key === "textbook") return values.planet === "";
  if (key.startsWith("wall_")) return values.wall !== "";
  return !key.startsWith("planet_") || values.planet !== "";
}

export function keysOf(values: Values): Key[] {
  return Object.keys(values) as Key[];
}

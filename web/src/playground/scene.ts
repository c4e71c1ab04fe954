// What the playground shows once the library has answered. Points are in the side view.
import type { AimAnswer, Arc, FlyAnswer } from "lobshot";
import type { Point } from "../ui/svg.js";
import type { Errors, Setup } from "./setup.js";
import type { Changes } from "./values.js";

/** Something that moves. Its points are `interval` seconds apart, but the last comes sooner. */
export interface Track {
  points: Point[];
  interval: number;
  seconds: number;
}

export interface Line extends Track {
  /** Also its class in plot.css. A shot set by hand is `low`. */
  kind: Arc | "refused" | "nearest" | "textbook";
  apex: Point;
  /** The elevation of a shot that hits. */
  elevation?: number;
  /** Whether such a shot leaves away from its target. */
  isBackward?: boolean;
  /** How near it comes to the target, if it is no hit. */
  miss?: number;
}

/** A change that gives a shot, on a button. */
export interface Offer {
  label: string;
  changes: Changes;
}

export interface Scene {
  setup: Setup;
  answer: { kind: "aim"; aimed: AimAnswer } | { kind: "hand"; flown: FlyAnswer };
  lines: Line[];
  /** The one of `lines` that Fire fires. */
  chosen?: Line;
  /** The way of a target that moves. */
  target?: Track;
  /** Loops round where a target can be hit, when the speed is fixed. */
  region: Point[][];
  /** Whether those are the loops of an earlier set-up, since new ones would have held up a drag. */
  isRegionOld: boolean;
  textbookHits: boolean;
  offer?: Offer;
  command: string;
  rust: string;
}

/** A set-up that has no answer, and why: by field where one is at fault. */
export interface Rejection {
  errors: Errors;
  message: string;
  offer?: Offer;
}

/** What the worker is asked. While a handle is dragged, the scene is wanted in a hurry. */
export interface Order {
  setup: Setup;
  isHurried: boolean;
}

export type Solved = Scene | Rejection;

export function positionAt({ points, interval, seconds }: Track, time: number): Point {
  const index = Math.max(0, Math.min(Math.floor(time / interval), points.length - 2));
  const [from = [0, 0], to = from] = points.slice(index, index + 2);
  const start = index * interval;
  const span = index === points.length - 2 ? seconds - start : interval;
  const share = span > 0 ? Math.min((time - start) / span, 1) : 1;
  return [from[0] + (to[0] - from[0]) * share, from[1] + (to[1] - from[1]) * share];
}

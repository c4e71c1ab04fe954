// Generated from the Rust types by `cargo xtask schema`. Do not edit.

/** A point or a vector in an answer. In a 2D game z is 0. */
export type Vector = [x: number, y: number, z: number];

/** A solid box: a trunk, a tree's crown or a piece of wall. */
export interface Block {
  /** The corner with the least coordinates, in blocks. */
  min: Vector;
  /** The opposite corner. */
  max: Vector;
}

/** In blocks from the target's feet, as the shooter sees it. The height is in `distance` alone. */
export interface Burst {
  number: number;
  beyond: number;
  right: number;
  distance: number;
  hit: boolean;
}

export interface Catalogue {
  scenarios: Choice[];
  programs: Choice[];
  laws: Choice[];
  /** Blocks. */
  hit_radius: number;
  ticks_per_second: number;
  most_recording_bytes: number;
}

export interface Choice {
  word: string;
  about: string;
}

/** What stands on the flat ground. */
export type Cover = "open" | "trees" | "wall";

export interface Edit {
  law?: string;
  program?: string;
  /** Takes the name from the first of these scenarios to the second. */
  scenarios?: readonly [string, string];
  top?: boolean;
}

/** How a flight ended. */
export type Ending = "burst" | "impact" | "expired" | "disarmed" | "dropped";

/** Lengths are blocks, and times are ticks. */
export interface Film {
  name: string;
  frames: Frame[];
  /** The ground's height. */
  ground: number;
  blocks: Block[];
  /** What the blocks are. */
  cover: Cover;
  /** Whether the target is an entity, rather than a point. */
  has_body: boolean;
  ending: Ending;
  ending_about: string;
  /** Why it was disarmed or dropped. */
  reason: string | null;
  miss: number | null;
  /** Whether the miss is measured only from where the rocket believed its target to be. */
  target_is_estimate: boolean;
  dive_deg: number;
  hit: boolean;
}

export interface Frame {
  tick: number;
  position: Vector;
  nose: Vector;
  speed: number;
  /** Above the ground. */
  height: number;
  burning: boolean;
  /** Absent on a rocket without one. */
  seeker: string | null;
  target: Vector | null;
  /** To the target. */
  distance: number | null;
}

export interface Request {
  scenario: string;
  name: string;
  late_share: number;
  turn_limit: boolean;
  seed: number;
}

export interface Rocket {
  /** In full words, without the prefix. */
  name: string;
  program: string;
  /** Absent for a program that has no target to steer for. */
  law: string | null;
  top: boolean;
  recipe: string;
}

/** What came of many flights. Every rate is a share of all flights, from 0 to 1. */
export interface Score {
  /** How many were flown. */
  flights: number;
  /** Bursts within `HIT_RADIUS`(crate::HIT_RADIUS) of the target's feet. */
  hit_rate: number;
  /** Hits that arrived at 60° or steeper. */
  steep_hit_rate: number;
  /** Rockets that were disarmed. */
  disarm_rate: number;
  /** Rockets that hung in the air beyond the simulation distance. */
  stall_rate: number;
  /** The median distance of the bursts from the target in blocks, if any burst. */
  median_miss: number | null;
  /** The mean length of a flight, in ticks. */
  mean_ticks: number;
}

export interface Volley {
  score: Score;
  bursts: Burst[];
  /** The numbers of the flights that did not hit, disarmed ones included. */
  misses: number[];
}

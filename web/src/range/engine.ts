// The typed face of bindings/wasm/missile. Lengths are blocks and times are ticks.
import instantiate, * as wasm from "../../generated/missile.js";
import address from "../../generated/missile_bg.wasm";

export type Point = [x: number, y: number, z: number];

export interface Choice {
  word: string;
  about: string;
}

export interface Catalogue {
  scenarios: Choice[];
  programs: Choice[];
  laws: Choice[];
  hit_radius: number;
  ticks_per_second: number;
  most_recording_bytes: number;
}

export interface Rocket {
  name: string;
  program: string;
  /** Null for a program without a target. */
  law: string | null;
  top: boolean;
  recipe: string;
}

export interface Edit {
  program?: string;
  law?: string;
  top?: boolean;
}

export interface Request {
  scenario: string;
  name: string;
  late_share: number;
  turn_limit: boolean;
  seed: number;
}

export interface Frame {
  tick: number;
  position: Point;
  nose: Point;
  speed: number;
  height: number;
  burning: boolean;
  seeker: string | null;
  target: Point | null;
  distance: number | null;
}

export interface Film {
  name: string;
  frames: [Frame, ...Frame[]];
  ground: number;
  blocks: { min: Point; max: Point }[];
  cover: "open" | "trees" | "wall";
  has_body: boolean;
  ending: "burst" | "impact" | "expired" | "disarmed" | "dropped";
  ending_about: string;
  reason: string | null;
  miss: number | null;
  target_is_estimate: boolean;
  dive_deg: number;
  hit: boolean;
}

export interface Burst {
  number: number;
  beyond: number;
  right: number;
  hit: boolean;
}

export interface Volley {
  score: {
    flights: number;
    hit_rate: number;
    steep_hit_rate: number;
    disarm_rate: number;
    median_miss: number | null;
  };
  bursts: Burst[];
  misses: number[];
}

export async function loadEngine(): Promise<Catalogue> {
  await instantiate({ module_or_path: new URL(address, import.meta.url) });
  return JSON.parse(wasm.catalogue());
}

export const usualName: (scenario: string) => string = wasm.usual_name;

export function rocket(name: string, edit: Edit = {}): Rocket {
  return JSON.parse(wasm.rocket(name, JSON.stringify(edit)));
}

export function fly(request: Request, number: number): Film {
  return JSON.parse(wasm.fly(JSON.stringify(request), number));
}

export function volley(request: Request, flights: number): Volley {
  return JSON.parse(wasm.volley(JSON.stringify(request), flights));
}

export function readRecording(bytes: Uint8Array): Film {
  return JSON.parse(wasm.read_recording(bytes));
}

/** The frame at `index`, or at the nearer end of the film. */
export function frameAt({ frames }: Film, index: number): Frame {
  return frames[Math.min(Math.floor(index), frames.length - 1)] ?? frames[0];
}

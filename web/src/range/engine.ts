// The typed face of bindings/wasm/missile. Lengths are blocks and times are ticks.
import instantiate, * as wasm from "../../generated/missile.js";
import address from "../../generated/missile_bg.wasm";
import type {
  Film as AnyFilm,
  Catalogue,
  Edit,
  Frame,
  Request,
  Rocket,
  Volley,
} from "./types.generated.js";

export type * from "./types.generated.js";

/** A film always has a frame. */
export type Film = Omit<AnyFilm, "frames"> & { frames: [Frame, ...Frame[]] };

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

// Create Big Cannons. Each function throws an `InputError` if its request makes no sense.
import * as wasm from "../generated/lobshot.js";
import { call } from "./call.js";
import type {
  CannonAnswer,
  CannonRequest,
  Gun,
  GunOptions,
  GunRequest,
} from "./types.generated.js";

/** A gun that makes sense. Every answer about a cannon holds this too. */
export type CheckedGun = Pick<CannonAnswer, "assumed" | "warnings">;

/** Every load and arc that hits the target, and the one to fire. */
export function cannon(request: CannonRequest): CannonAnswer {
  return call(wasm.cannon_aim, request);
}

/** The names that a gun's fields take, in its version and with its datapacks. */
export function gunOptions(request: Partial<GunRequest> = {}): GunOptions {
  return call(wasm.cannon_options, request);
}

/** The gun `after`, with as much of the log of `before` as still applies, and a note on the rest. */
export function editGun(before: Gun, after: Gun): { gun: Gun; note: string | null } {
  return call(wasm.edit_gun, { before, after });
}

/** What a gun amounts to, and what is doubtful about it. */
export function checkGun(request: GunRequest): CheckedGun {
  return call(wasm.check_gun, request);
}

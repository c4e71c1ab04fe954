import * as wasm from "../generated/lobshot.js";
import { call } from "./call.js";
import { main } from "./load.js";
import type {
  AimAnswer,
  AimRequest,
  FlyAnswer,
  FlyRequest,
  GameSummary,
  Region,
} from "./types.generated.js";

/**
 * Every arc that hits the target in that game, and why any other cannot be fired.
 * @throws {InputError} if the request makes no sense.
 */
export function aim(request: AimRequest): AimAnswer {
  return call(wasm.aim, request);
}

/**
 * Where a launch goes in that game.
 * @throws {InputError} if the request makes no sense.
 */
export function fly(request: FlyRequest): FlyAnswer {
  return call(wasm.fly, request);
}

/**
 * Where a target can stand and be hit, in the upright plane through the gun and `request.to`.
 * Flights are followed until they are `depth` below the gun, but for no longer than `seconds`.
 * @throws {InputError} if the request makes no sense, or its speed is not fixed.
 */
export function region(request: AimRequest, { depth = 0, seconds = 60 } = {}): Region {
  return call((text) => wasm.region(text, depth, seconds), request);
}

/** Every preset, with its defaults. */
export function games(): GameSummary[] {
  return call(wasm.games);
}

/** The version of lobshot, such as `0.1.0`. */
export function version(): string {
  main.require();
  return wasm.version();
}

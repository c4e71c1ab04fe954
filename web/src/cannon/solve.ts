// From the calculator's state to all that it shows.
import {
  type Assumed,
  type CannonAnswer,
  type CannonRequest,
  type CannonShot,
  cannon,
  checkGun,
  type Gun,
  type GunOptions,
  type GunRequest,
  gunOptions,
  InputError,
  type TraceAnswer,
} from "lobshot";
import type { World } from "lobshot/cannon-tools";
import {
  type Fault,
  faultOf,
  fieldsOf,
  gunOf,
  nameOf,
  naming,
  type Order,
  orderOf,
  unlessBad,
} from "./requests.js";
import type { Shelf } from "./shelf.js";
import { asGunLog, firedAs, isSameShot, logOf, present, type State } from "./state.js";
import { SHOT, serverFiles, type Values } from "./values.js";

export interface Solved {
  answer: CannonAnswer;
  /** The ordered shot, else the recommended one. There is none if no load is safe. */
  shot: CannonShot | undefined;
  /** The row that the player picked, or has turned the mount for in place of the recommended one. */
  order: Order | undefined;
  /** The sighted shell that this replies to. */
  traced?: TraceAnswer;
}

export interface Failed {
  fault: Fault;
  /** If the gun makes sense, and only the shot does not. */
  assumed: Assumed | undefined;
}

/** The answer for a typed target, with no world. */
export function solve(state: State, shelf: Shelf): Solved | Failed {
  try {
    return choose(state, cannon(requestOf(state, shelf)));
  } catch (error) {
    return failure(error, state, shelf);
  }
}

/** Asks through the world, if one is open. @throws {InputError} */
export async function ask(request: CannonRequest, world?: World): Promise<CannonAnswer> {
  return world ? world.cannon(request) : cannon(request);
}

export function failure(error: unknown, { values }: State, shelf: Shelf): Failed {
  const gun = () => ({ gun: gunOf(values), datapacks: datapacksOf(values, shelf) });
  return { fault: faultOf(error), assumed: unlessBad(() => checkGun(gun()).assumed) };
}

export function choose(state: State, exact: CannonAnswer): Solved {
  const isDial = exact.assumed.steering === "dial";
  const answer = isDial ? { ...exact, shots: exact.shots.map(asDialled) } : exact;
  const { shots, recommended } = answer;
  const { pick, charges } = state.values;
  const order = orderOf(pick);
  const picked = shots.find((shot) => nameOf(shot) === pick);
  if (order || picked) return { answer, order, shot: picked };
  // A player who named the charges wants that shot, with its warnings.
  const isAsked = charges.trim() !== "" || answer.assumed.weapon !== "big_cannon";
  const best = shots[recommended ?? (isAsked ? 0 : -1)];
  // Turning changes each shot's miss a little, which must not change the load in the barrel.
  const standing = present(logOf(state));
  const ready = standing && shots.find((shot) => isSameShot(firedAs(shot), standing));
  if (ready && ready !== best) return { answer, shot: ready, order: orderOf(nameOf(ready)) };
  return { answer, shot: best, order: undefined };
}

/** A fixed mount takes only whole degrees, so its exact angles are of no use to the player. */
function asDialled(shot: CannonShot): CannonShot {
  const { pitch, yaw } = shot.reached ?? shot;
  const rounding = ((yaw - shot.yaw + 540) % 360) - 180;
  return { ...shot, pitch, yaw, turn: shot.turn + rounding };
}

/** @throws {InputError} */
export function requestOf(state: State, shelf: Shelf): CannonRequest {
  const shot = fieldsOf(state.values, SHOT) as Pick<CannonRequest, "target">;
  return { ...shot, ...gunRequestOf(state, shelf), drawing: true, words: true, naming };
}

/** `gun` in the dimension that a pasted target or a world has named. */
export function inDimensionOf(solved: Solved | undefined, gun: Gun): Gun {
  const named = solved?.answer.assumed.dimension;
  return { ...gun, dimension: gun.dimension ?? (named === "overworld" ? undefined : named) };
}

/** The gun with its log. @throws {InputError} */
export function gunRequestOf(state: State, shelf: Shelf): GunRequest {
  const gun = { ...gunOf(state.values), log: asGunLog(logOf(state)) };
  return { gun, datapacks: datapacksOf(state.values, shelf) };
}

/** @throws {InputError} */
export function datapacksOf(values: Values, shelf: Shelf): GunRequest["datapacks"] {
  return serverFiles(values).map((name) => {
    const pack = shelf.datapack(name);
    if (pack) return pack;
    const kind = name === values.server_config ? "server config" : "datapack";
    const why = `this gun needs the ${kind} “${name}”: add that file, or remove it from the list`;
    throw new InputError(why, "datapacks");
  });
}

/** The menus for this weapon, version and server, or for as much of that as makes sense. */
export function optionsFor(values: Values, shelf: Shelf): GunOptions {
  const weapon = { autocannon: values.autocannon || undefined, drop_mortar: !!values.drop_mortar };
  const gun = { ...weapon, mod_version: values.mod_version.trim() || undefined };
  const whole = unlessBad(() => gunOptions({ gun, datapacks: datapacksOf(values, shelf) }));
  return whole ?? gunOptions({ gun: weapon });
}

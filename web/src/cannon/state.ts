// The calculator's whole state: its fields, and the gun's log. Every action makes a new one.
import { type CannonShot, editGun, type GunLog, InputError, type Landing } from "lobshot";
import { short } from "../ui/format.js";
import { gunOf, placeAsText, unlessBad } from "./requests.js";
import { type Changes, given, keysOf, SHIP, type Values } from "./values.js";

/** As many as a link has room for. */
export const MAX_SHOTS = 150;
/** A millionth of a degree moves no shell by a thousandth of a block. */
const DECIMALS = 6;

/** A shot, and where it fell if that was seen. */
export interface Fired {
  pitch: number;
  yaw: number;
  charges?: number;
  landed?: string;
}

export interface Log {
  /** The pitch and yaw that the mount really reached, unless it is freshly assembled. */
  angles?: readonly [number, number];
  /** The load that it was turned for. */
  charges?: number;
  shots: readonly Fired[];
}

export interface State {
  values: Values;
  /** Read it through `logOf`. */
  log: Log;
  /** The values when the log was last written. Typing them again brings back all of it. */
  loggedWith: Values;
}

export const NO_LOG: Log = { shots: [] };

/** @throws {InputError} */
export function stateOf(values: Values, log = NO_LOG): State {
  if (log.shots.length > MAX_SHOTS) {
    throw new InputError(`the page’s log holds at most ${MAX_SHOTS} shots`, "log");
  }
  return { values, log, loggedWith: values };
}

export function edited(state: State, changes: Changes): State {
  return { ...state, values: { ...state.values, ...changes } };
}

/** As much of the log as applies to the gun as it is now described. */
export function logOf({ values, log, loggedWith }: State): Log {
  if (values === loggedWith || (!log.angles && log.shots.length === 0)) return log;
  // The library keeps or drops all landings alike, so one stands for every shot.
  const sample: GunLog = { landings: [{ pitch: 0, yaw: 0, landed: [0, 0, 0] }] };
  const edit = unlessBad(() => editGun({ ...gunOf(loggedWith), log: sample }, gunOf(values)));
  // A gun that cannot be read gets no answer, so its log may stay on show.
  if (!edit) return log;
  if (!edit.gun.log) return NO_LOG;
  const ship = (of: Values) => given(of, keysOf(SHIP)).join();
  const isAlike = edit.gun.log.landings?.length && ship(values) === ship(loggedWith);
  return isAlike ? log : { angles: log.angles, shots: [] };
}

/** The log as a request or a gun file holds it. */
export function asGunLog({ angles, charges, shots }: Log): GunLog | undefined {
  const landings = shots.filter((shot): shot is Fired & Landing => shot.landed !== undefined);
  return angles || landings.length > 0 ? { angles, charges, landings } : undefined;
}

export function fromGunLog({ angles, charges, landings = [] }: GunLog = {}): Log {
  return { angles, charges, shots: landings.map(fromLanding) };
}

export function fromLanding({ pitch, yaw, charges, landed }: Landing): Fired {
  const place = Array.isArray(landed) ? landed.map(rounded) : landed;
  return { pitch: rounded(pitch), yaw: rounded(yaw), charges, landed: placeAsText(place) };
}

/** What is really fired by a player who follows the advice for `shot`. */
export function firedAs(shot: CannonShot): Fired {
  const { pitch, yaw } = shot.reached ?? shot;
  return { pitch: rounded(pitch), yaw: rounded(yaw), charges: shot.charges ?? undefined };
}

/** The shot that the mount stands ready for. */
export function present({ angles, charges }: Log): Fired | undefined {
  return angles && { pitch: angles[0], yaw: angles[1], charges };
}

export function isSameShot(one: Fired, other: Fired): boolean {
  const apart = Math.abs(one.pitch - other.pitch) + (Math.abs(one.yaw - other.yaw) % 360);
  return apart < 1e-4 && one.charges === other.charges;
}

export function turnedFor(log: Log, { pitch, yaw, charges }: Fired): Log {
  return { ...log, angles: [pitch, yaw], charges };
}

export function withShot(log: Log, shot: Fired): Log {
  return turnedFor({ ...log, shots: [...log.shots, shot] }, shot);
}

/** Gives a logged shot its landing. Any other shot is logged with it, as the newest. */
export function withLanding(log: Log, shot: Fired, landed: string): Log {
  const index = log.shots.indexOf(shot);
  if (index < 0) return withShot(log, { ...shot, landed });
  return { ...log, shots: log.shots.with(index, { ...shot, landed }) };
}

function rounded(value: number): number {
  return Number(short(value, DECIMALS));
}

// The calculator's state as text: its part of a link, and a saved gun.
import { cannon, checkGun, type Gun, InputError } from "lobshot";
import { readState } from "../shell/link.js";
import { parseNumber } from "../ui/format.js";
import { faultOf, gunOf, orderOf, unlessBad, valuesOf } from "./requests.js";
import type { SavedGun, Shelf } from "./shelf.js";
import { gunRequestOf, requestOf, solve } from "./solve.js";
import {
  type Fired,
  fromGunLog,
  fromLanding,
  type Log,
  logOf,
  MAX_SHOTS,
  NO_LOG,
  type State,
  stateOf,
  turnedFor,
  withShot,
} from "./state.js";
import {
  BLANK,
  EXAMPLE,
  GUN,
  given,
  type Key,
  KINDS,
  keysOf,
  MAX_SIGHTINGS_LENGTH,
  SCENE,
  type Values,
} from "./values.js";

/** As long as a field takes. */
const MAX_VALUE_LENGTH = 500;

/**
 * `current` is the mount's `pitch,yaw,charges`. `fired` is the same for each shot, and `landed` each
 * one's place, both with `;` between the shots. Charges and places may be left out.
 */
type LogText = Record<"current" | "fired" | "landed", string>;
const NO_LOG_TEXT: LogText = { current: "", fired: "", landed: "" };

const KEPT = keysOf(KINDS).filter((key) => !(key in GUN) && !SCENE.includes(key));

export interface Opened {
  state: State;
  /** The keys that were given their usual values. */
  damaged: string[];
  /** A landing whose shot could not be worked out, for the player to tell. */
  unplaced?: string;
}

export function fromLink(params: URLSearchParams, shelf: Shelf): Opened {
  if (params.size === 0) return { state: stateOf(EXAMPLE), damaged: [] };
  const read = readState(params, { ...BLANK, ...NO_LOG_TEXT }, accepts);
  const { current, fired, landed, ...values } = read.values;
  const { damaged } = read;
  const hasMended = mend(values, damaged, shelf);
  const ofLog = ["current", "fired", "landed"].filter((key) => params.has(key));
  const withoutLog = { state: stateOf(values), damaged: [...damaged, ...ofLog] };
  const log = unlessBad(() => readLog({ current, fired, landed }));
  // A log holds only for the gun that made it.
  if (!log || hasMended) return withoutLog;
  const state = stateOf(values, log);
  const outcome = solve(state, shelf);
  if ("fault" in outcome && outcome.fault.key === "log") return withoutLog;
  if (fired || !landed) return { state, damaged };
  try {
    return { state: stateOf(values, withShot(log, shotThatFell(state, landed, shelf))), damaged };
  } catch (error) {
    const isWaiting = faultOf(error).key === "datapacks";
    return { state, damaged: isWaiting ? damaged : [...damaged, "landed"], unplaced: landed };
  }
}

function accepts(key: Key | keyof LogText, text: string): boolean {
  if (key === "fired" || key === "landed" || key === "current") return true;
  if (KINDS[key] === "switch") return text === "1";
  return text.length <= (key === "sightings" ? MAX_SIGHTINGS_LENGTH : MAX_VALUE_LENGTH);
}

/** Gives each key that is at fault its usual value, and says whether the gun has changed by that. */
function mend(values: Values, damaged: string[], shelf: Shelf): boolean {
  const { mount, length, target } = EXAMPLE;
  const usual: Values = { ...BLANK, mount: values.pivot ? "" : mount, length, target };
  for (const _ of keysOf(KINDS)) {
    const outcome = solve(stateOf(values), shelf);
    const key = "fault" in outcome ? outcome.fault.key : undefined;
    // What is missing is no damage: the page asks for it, be it a field, a datapack or a world.
    if (key === undefined || key === "log" || key === "datapacks") break;
    if (key === "target" && (values.world || values.sightings)) break;
    if (values[key] === "" || values[key] === usual[key]) break;
    values[key] = usual[key];
    if (key === "pivot") values.mount ||= mount;
    if (!damaged.includes(key)) damaged.push(key);
  }
  return damaged.some((key) => Object.hasOwn(GUN, key));
}

/** A link without `fired` means by `landed` what the command line does. @throws {InputError} */
function shotThatFell(state: State, landed: string, shelf: Shelf): Fired {
  const request = requestOf(state, shelf);
  const { charges = request.gun.charges, arc } = orderOf(state.values.pick) ?? {};
  const { log } = cannon({ ...request, gun: { ...request.gun, charges }, arc, landed });
  const [landing] = log.landings ?? [];
  if (!landing) throw new InputError("no shot fell there", "landed");
  return fromLanding(landing);
}

/** Whether its link would open without the log, as that of a gun that makes no sense does. */
export function losesLog(state: State, shelf: Shelf): boolean {
  const { angles, shots } = logOf(state);
  if (!angles && shots.length === 0) return false;
  return !unlessBad(() => checkGun(gunRequestOf(state, shelf)));
}

export function toLink(state: State): Record<string, string> {
  return { ...Object.fromEntries(given(state.values, keysOf(KINDS))), ...writeLog(logOf(state)) };
}

/** @throws {InputError} */
export function toSaved(state: State, name: string): SavedGun {
  const kept = { ...Object.fromEntries(given(state.values, KEPT)), ...writeLog(logOf(state)) };
  return { ...gunOf(state.values), name, kept };
}

/** `gun` in the scene of `before`, with nothing of the gun that stood there. @throws {InputError} */
export function withGun(before: Values, gun: Gun & Pick<SavedGun, "kept">): State {
  const { kept } = gun;
  const values = { ...BLANK, ...valuesOf(gun) };
  for (const key of SCENE) values[key] = before[key];
  for (const key of KEPT) values[key] = kept?.[key] ?? "";
  return stateOf(values, kept ? readLog({ ...NO_LOG_TEXT, ...kept }) : fromGunLog(gun.log));
}

function writeLog({ angles, charges, shots }: Log): Partial<LogText> {
  const numbers = (...all: (number | undefined)[]) => all.filter((one) => one !== undefined).join();
  const text: LogText = {
    current: angles ? numbers(...angles, charges) : "",
    fired: shots.map((shot) => numbers(shot.pitch, shot.yaw, shot.charges)).join(";"),
    landed: shots.map(({ landed }) => landed ?? "").join(";"),
  };
  return Object.fromEntries(Object.entries(text).filter(([, value]) => /[^;]/.test(value)));
}

function readLog({ current, fired, landed }: LogText): Log {
  const damaged = (): never => {
    throw new InputError("its log is damaged", "log");
  };
  const shot = (text: string): Fired => {
    const numbers = text
      .trim()
      .split(/[\s,;]+/)
      .map(parseNumber);
    const [pitch, yaw, charges] = numbers;
    const isSound = numbers.length <= 3 && numbers.every(Number.isFinite);
    return isSound && pitch !== undefined && yaw !== undefined
      ? { pitch, yaw, charges }
      : damaged();
  };
  const places = landed.split(";");
  const shots = (fired ? fired.split(";") : []).map((text, index) => {
    return { ...shot(text), landed: places[index] || undefined };
  });
  if (shots.length > MAX_SHOTS) damaged();
  const log = { ...NO_LOG, shots };
  return current ? turnedFor(log, shot(current)) : log;
}

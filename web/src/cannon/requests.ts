// Between the calculator's text and the library's requests.
import { type CannonShot, type Gun, InputError } from "lobshot";
import { ambiguity, parseNumber, sentence } from "../ui/format.js";
import {
  BETWEEN_NAMES,
  type Changes,
  GUN,
  given,
  type Key,
  KINDS,
  type Kind,
  keysOf,
  type Values,
} from "./values.js";

/** Beyond every limit of the library, and within its integers. */
const MAX_WHOLE = 1e9;

/** What advice calls the fields of a request that it names. */
export const naming = {
  length: "length",
  barrels: "barrel count",
  rpm: "the gearshifts’ speeds",
  current: "its present angles",
};

/** The value that `text` stands for. @throws {InputError} */
export function read(key: string, kind: Kind, text: string): unknown {
  const wrong = (why: string): never => {
    throw new InputError(why, key);
  };
  const number = (word: string): number => {
    const unclear = ambiguity(word);
    if (unclear) wrong(unclear);
    const value = parseNumber(word);
    return Number.isFinite(value) ? value : wrong(`“${word.slice(0, 24)}” is not a number`);
  };
  const whole = (word: string, least: number): number => {
    const value = number(word);
    if (!Number.isInteger(value) || value < least) wrong("give a whole number, such as 16");
    return Math.abs(value) > MAX_WHOLE ? wrong("this is far too large") : value;
  };
  const words = text.split(/[\s,;]+/).filter((word) => word !== "");
  const exactly = (count: number, example: string): number[] =>
    words.length === count ? words.map(number) : wrong(`give ${count} numbers, such as ${example}`);
  const readers: Record<Kind, () => unknown> = {
    text: () => text,
    number: () => number(text),
    whole: () => whole(text, 0),
    switch: () => true,
    speeds: () => words.map((word) => whole(word, -Infinity)),
    pair: () => exactly(2, "12.5, 90"),
    four: () => exactly(4, "0, 0, 0, 1"),
    names: () => text.split(BETWEEN_NAMES),
    boxes: () => {
      if (words.length % 6 !== 0) wrong("give six numbers for each wall: two opposite corners");
      const corner = (index: number) => words.slice(3 * index, 3 * index + 3).map(number);
      return Array.from({ length: words.length / 6 }, (_, at) => [2 * at, 2 * at + 1].map(corner));
    },
  };
  return readers[kind]();
}

/** The values under the keys of `kinds`, as a request holds them. @throws {InputError} */
export function fieldsOf(values: Values, kinds: Partial<Record<Key, Kind>>): object {
  const said = given(values, keysOf(kinds));
  return Object.fromEntries(said.map(([key, text]) => [key, read(key, KINDS[key], text)]));
}

export function gunOf(values: Values): Gun {
  return fieldsOf(values, GUN);
}

/** A load and an arc that the player asks for. */
export interface Order {
  charges?: number;
  arc: "low" | "high";
}

export function orderOf(pick: string): Order | undefined {
  const [, charges, arc] = /^(\d{0,3})-(low|high)$/.exec(pick) ?? [];
  if (arc !== "low" && arc !== "high") return undefined;
  return { charges: charges ? Number(charges) : undefined, arc };
}

/** What `pick` holds when this shot is picked. */
export function nameOf(shot: CannonShot): string {
  return `${shot.charges ?? ""}-${shot.arc}`;
}

/** A point as text. One in an array is exact, which text shows by its decimal points. */
export function placeAsText(place: unknown): string {
  if (!Array.isArray(place)) return String(place ?? "");
  return place.map((part) => (Number.isInteger(part) ? `${part}.0` : part)).join(",");
}

/** The values that describe `gun`. Those that it leaves out are empty. */
export function valuesOf(gun: Gun): Changes {
  // A browser knows a file by its name alone.
  const lastPart = (path: unknown) => String(path).split(/[/\\]/).findLast(Boolean) ?? "";
  const text = (key: keyof Gun): string => {
    const value: unknown = gun[key];
    if (typeof value === "boolean") return value ? "1" : "";
    if (key === "server_config") return lastPart(value ?? "");
    if (!Array.isArray(value)) return String(value ?? "");
    if (key === "datapacks") return value.map(lastPart).join(BETWEEN_NAMES);
    return key === "rpm" || key === "yaw_limits" ? value.join(",") : placeAsText(value);
  };
  return Object.fromEntries(keysOf(GUN).map((key) => [key, text(key)]));
}

/** Bad input, and the key at fault if a single one is. */
export interface Fault {
  key?: Key | "log";
  message: string;
}

/** Anything but bad input is thrown on. */
export function faultOf(error: unknown): Fault {
  if (!(error instanceof InputError)) throw error;
  const field = error.field?.replace(/^gun\./, "").split(".")[0] ?? "";
  const key = Object.hasOwn(KINDS, field) ? (field as Key) : undefined;
  const isOfLog = ["log", "current", "landings"].includes(field);
  return { key: isOfLog ? "log" : key, message: sentence(error.message) };
}

export function unlessBad<T>(ask: () => T): T | undefined {
  try {
    return ask();
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

// The calculator's state: text, as its fields and its link hold it. Most keys are the command
// line's flags, and empty text leaves a flag out.
import type { Gun } from "lobshot";

/** How a key's text becomes a request's value. Rust reads `text` itself. */
export type Kind = "text" | "number" | "whole" | "switch" | "speeds" | "pair" | "four" | "names";

/** The keys that describe the gun, and are saved with it. */
export const GUN = {
  name: "text",
  mount: "text",
  pivot: "text",
  length: "whole",
  facing: "text",
  mount_type: "text",
  yaw_limits: "pair",
  material: "text",
  breech: "text",
  welded: "switch",
  barrels: "whole",
  autocannon: "text",
  handles: "switch",
  drop_mortar: "switch",
  shell: "text",
  charges: "whole",
  propellant: "text",
  damp: "switch",
  mod_version: "text",
  create_version: "text",
  dimension: "text",
  fluid: "text",
  datapacks: "names",
  gravity: "text",
  drag: "number",
  quadratic_drag: "switch",
  charge_power: "text",
  rpm: "speeds",
  tolerance: "number",
  pitch_gearshift: "text",
  yaw_gearshift: "text",
  fire_side: "text",
} as const satisfies Record<Exclude<keyof Gun, "log" | "server_config">, Kind>;

/** The keys of one shot. */
export const SHOT = {
  target: "text",
  current: "pair",
  fuze: "text",
  burst_height: "number",
  landed: "text",
  target_velocity: "text",
  target_acceleration: "text",
  shooter_velocity: "text",
  ship_yaw: "number",
  ship_rotation: "four",
  delay: "number",
} as const satisfies Record<string, Kind>;

/** The keys of the firing table. */
export const TABLE = { height: "number", step: "number" } as const satisfies Record<string, Kind>;

/** `pick` is the row that the player chose over the recommended one, such as `5-high`. */
export const KINDS = { ...GUN, ...SHOT, ...TABLE, pick: "text" } as const;

export type Key = keyof typeof KINDS;
export type Values = Record<Key, string>;
export type Changes = Partial<Values>;

export function keysOf<Of extends object>(kinds: Of): (keyof Of)[] {
  return Object.keys(kinds) as (keyof Of)[];
}

export const BLANK = Object.fromEntries(keysOf(KINDS).map((key) => [key, ""])) as Values;

/** What a first visit shows. */
export const EXAMPLE: Values = {
  ...BLANK,
  mount: "-664,2,-22",
  target: "-800,10,480",
  charges: "5",
  length: "16",
  facing: "south",
};

export type Weapon = "big_cannon" | "autocannon" | "drop_mortar";

export function weaponOf(values: Values): Weapon {
  if (values.autocannon) return "autocannon";
  return values.drop_mortar ? "drop_mortar" : "big_cannon";
}

/** What makes the gun another kind of weapon. */
export function becoming(weapon: Weapon): Changes {
  return {
    autocannon: weapon === "autocannon" ? "steel" : "",
    drop_mortar: weapon === "drop_mortar" ? "1" : "",
    shell: "",
    barrels: "",
    pick: "",
  };
}

const OF_CHARGES: readonly Key[] = [
  "charges",
  "propellant",
  "damp",
  "charge_power",
  "breech",
  "welded",
];

/** Whether the key bears on this kind of gun. Others are hidden, unchecked, and not in links. */
export function isInUse(key: Key, values: Values): boolean {
  const weapon = weaponOf(values);
  if (OF_CHARGES.includes(key)) return weapon === "big_cannon";
  if (key === "autocannon" || key === "handles") return weapon === "autocannon";
  if (key === "material" || key === "drop_mortar") return weapon !== "autocannon";
  return key !== "barrels" || weapon !== "drop_mortar";
}

/** The keys that say something, with their text. */
export function given<Some extends Key>(values: Values, keys: readonly Some[]): [Some, string][] {
  const used = keys.filter((key) => isInUse(key, values) && values[key].trim() !== "");
  return used.map((key) => [key, values[key].trim()]);
}

/** Between the names of datapacks, since no file's name holds it. */
export const BETWEEN_NAMES = "/";

export function datapackNames(values: Values): string[] {
  return values.datapacks.split(BETWEEN_NAMES).filter((name) => name !== "");
}

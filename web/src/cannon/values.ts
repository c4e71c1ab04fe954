// What the calculator's fields hold: text, as in its link. Most keys are the command line's flags,
// and empty text leaves a flag out.
import type { Gun } from "lobshot";

/** How a key's text becomes a request's value. Rust reads `text` itself. */
export type Kind =
  "text" | "number" | "whole" | "switch" | "speeds" | "pair" | "four" | "names" | "boxes";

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
  server_config: "text",
  gravity: "text",
  drag: "number",
  quadratic_drag: "switch",
  charge_power: "text",
  rpm: "speeds",
  tolerance: "number",
  pitch_gearshift: "text",
  yaw_gearshift: "text",
  fire_side: "text",
} as const satisfies Record<Exclude<keyof Gun, "log">, Kind>;

/** The place and motion of the ship that carries the gun. */
export const SHIP = {
  shooter_velocity: "text",
  ship_yaw: "number",
  ship_rotation: "four",
} as const satisfies Record<string, Kind>;

export const FUZE = { fuze: "text", burst_height: "number" } as const satisfies Record<
  string,
  Kind
>;

/** The keys of a request for a shot, besides the gun. */
export const SHOT = {
  target: "text",
  ...FUZE,
  target_velocity: "text",
  target_acceleration: "text",
  ...SHIP,
  delay: "number",
  walls: "boxes",
} as const satisfies Record<string, Kind>;

/** The keys of a shell to reply to, besides its `sightings`. */
export const TRACE = {
  ground: "number",
  source_height: "number",
  target_shell: "text",
} as const satisfies Record<string, Kind>;

/** About fifty sightings, which leaves a link room for a full log. */
export const MAX_SIGHTINGS_LENGTH = 1500;

/** The keys of the firing table. */
export const TABLE = { height: "number", step: "number" } as const satisfies Record<string, Kind>;

/**
 * `pick` is the row that the player chose over the recommended one, such as `5-high`, and `world`
 * is the name of a world's folder.
 */
export const KINDS = {
  ...GUN,
  ...SHOT,
  ...TRACE,
  ...TABLE,
  sightings: "text",
  world: "text",
  pick: "text",
} as const;

export type Key = keyof typeof KINDS;
export type Values = Record<Key, string>;
export type Changes = Partial<Values>;

export function keysOf<Of extends object>(kinds: Of): (keyof Of)[] {
  return Object.keys(kinds) as (keyof Of)[];
}

export const BLANK = Object.fromEntries(keysOf(KINDS).map((key) => [key, ""])) as Values;

const OF_TARGET: readonly Key[] = ["target", "target_velocity", "target_acceleration"];

/** The keys that stay when another gun is chosen. All others are saved with a gun. */
export const SCENE: readonly Key[] = [
  ...OF_TARGET,
  ...keysOf(TRACE),
  "sightings",
  "walls",
  "world",
];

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

/** Whether a sighted shell takes the place of the target. */
export function isReplying(values: Values): boolean {
  return values.sightings.trim() !== "";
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

/** Whether the key bears on this kind of gun and target. Others are hidden, unchecked, and not in links. */
export function isInUse(key: Key, values: Values): boolean {
  const weapon = weaponOf(values);
  if (OF_TARGET.includes(key)) return !isReplying(values);
  if (key in TRACE) return isReplying(values);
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

/** The datapacks, and then the server's config. */
export function serverFiles(values: Values): string[] {
  return [...datapackNames(values), values.server_config].filter((name) => name !== "");
}

export function datapackNames(values: Values): string[] {
  return values.datapacks.split(BETWEEN_NAMES).filter((name) => name !== "");
}

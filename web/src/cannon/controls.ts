// The calculator's fields.
import { type Assumed, type GunOptions, gunOptions } from "lobshot";
import { foldedPanel } from "../ui/blocks.js";
import type { Child } from "../ui/dom.js";
import type { Option } from "../ui/fields.js";
import type { Form } from "../ui/form.js";
import { isInUse, type Key, KINDS, keysOf } from "./values.js";

const WIDE = { wide: true };
const POINT = { wide: true, placeholder: "X, Y, Z" };
const VELOCITY = { wide: true, unit: "per tick, or end in /s", placeholder: "still" };

/** What is needed for any shot. */
export function basicFields(form: Form<Key>): Child[] {
  return [
    form.text("target", "Target", { ...POINT, unit: "or paste from F3+C" }),
    form.text("mount", "Mount block", { ...POINT, unit: "or paste from F3+I" }),
    form.text("length", "Length", { hint: "Pivot to muzzle, both included" }),
    form.text("charges", "Charges", {
      placeholder: "try every load",
    }),
    form.select("facing", "Built facing", []),
    form.select("material", "Material", []),
    form.select("breech", "Breech", []),
    form.select("autocannon", "Autocannon metal", []),
    form.toggle("welded", "Welded", { wide: false }),
  ];
}

/** The controls that are more than a field, each for its place in a panel. */
type Parts = Record<"weapon" | "datapacks" | "world" | "sightings", Child>;

/** Folded panels for all the rest. */
export function morePanels(form: Form<Key>, parts: Parts): HTMLElement[] {
  return [
    foldedPanel(
      "Gearshifts",
      form.text("rpm", "Speeds", {
        unit: "rpm",
        placeholder: "e.g. 256, 16, 1",
        hint: "Negative if it turns the wrong way",
      }),
      form.text("tolerance", "Tolerance", { unit: "°", placeholder: "0.07" }),
      form.text("yaw_limits", "Yaw limits", { ...WIDE, unit: "first, last", placeholder: "none" }),
    ),
    foldedPanel(
      "Weapon and shell",
      parts.weapon,
      form.select("shell", "Shell", []),
      form.select("mount_type", "Mount type", []),
      form.select("propellant", "Propellant", []),
      form.text("barrels", "Barrels", {
        placeholder: "from the length",
        hint: "Blocks past the shell",
      }),
      form.toggle("damp", "Damp propellant"),
      form.toggle("handles", "With handles"),
    ),
    foldedPanel(
      "Fuze",
      form.select("fuze", "Fuze", []),
      form.text("burst_height", "Burst height", { unit: "blocks", placeholder: "0" }),
    ),
    foldedPanel(
      "Motion and ships",
      form.text("target_velocity", "Target’s velocity", VELOCITY),
      form.text("target_acceleration", "Target’s acceleration", {
        ...WIDE,
        unit: "per tick²",
        placeholder: "none",
      }),
      form.text("shooter_velocity", "Ship’s velocity", VELOCITY),
      form.text("delay", "Delay", { unit: "ticks", placeholder: "to the shot" }),
      form.text("ship_yaw", "Ship’s turn", { unit: "°", placeholder: "clockwise" }),
      form.text("ship_rotation", "Ship’s rotation", { ...WIDE, placeholder: "X, Y, Z, W" }),
      form.text("pivot", "Exact pivot", { ...POINT, unit: "in place of the mount block" }),
    ),
    foldedPanel(
      "Server and datapacks",
      form.text("mod_version", "Mod version"),
      form.select("create_version", "Create version", []),
      form.select("dimension", "Dimension", []),
      form.select("fluid", "Flies through", []),
      form.text("gravity", "Gravity", { unit: "per tick²", placeholder: "the shell’s" }),
      form.text("drag", "Drag", { placeholder: "the shell’s" }),
      form.text("charge_power", "Charge power", { placeholder: "the mod’s" }),
      form.toggle("quadratic_drag", "Quadratic drag"),
      parts.datapacks,
    ),
    foldedPanel(
      "World and walls",
      parts.world,
      form.text("walls", "Walls", {
        ...WIDE,
        unit: "two opposite corners each",
        placeholder: "X, Y, Z, X, Y, Z; …",
      }),
    ),
    foldedPanel(
      "Reply to a shell",
      parts.sightings,
      form.text("ground", "Ground’s height", { placeholder: "the world’s, or 64" }),
      form.text("source_height", "Its muzzle’s height", { placeholder: "the ground’s" }),
      form.select("target_shell", "Sighted shell", [], WIDE),
    ),
  ];
}

const SIDES = ["front", "left", "right", "top", "bottom"];

/** Fills the menus, and hides what this kind of gun lacks. */
export function describeControls(form: Form<Key>, all: GunOptions, assumed?: Assumed): void {
  const { values } = form;
  const usualShell = !values.shell && assumed ? inWords(assumed.shell) : "The usual";
  const bigShells = values.autocannon || values.drop_mortar ? gunOptions().shells : all.shells;
  const but = (ids: string[], usual: string) => ids.filter((id) => id !== usual);
  const menus: [Key, string | undefined, string[]][] = [
    ["facing", values.facing ? undefined : "Not given", all.facings],
    ["material", "Not given", all.materials],
    ["breech", "Not given", all.breeches],
    ["autocannon", undefined, all.autocannon_materials],
    ["shell", usualShell, values.shell ? all.shells : but(all.shells, assumed?.shell ?? "")],
    ["mount_type", "Cannon mount", but(all.mount_types, "mount")],
    ["propellant", "Powder charge", but(all.propellants, "powder_charge")],
    ["fuze", "Timed", ["proximity", "impact"]],
    ["create_version", "Automatic", all.create_versions],
    ["dimension", "Overworld", but(all.dimensions, "overworld")],
    ["fluid", "Air", all.fluids],
    ["fire_side", "Back", SIDES],
    ["target_shell", "The usual", bigShells],
  ];
  for (const [key, empty, ids] of menus) {
    form.describe(key, { options: menu(ids, empty, values[key]) });
  }
  const newest = all.mod_versions[0];
  form.describe("mod_version", {
    placeholder: !values.mod_version && assumed ? assumed.mod_version : newest,
  });
  for (const key of keysOf(KINDS)) form.setVisible(key, isInUse(key, values));
}

/** A gun file may spell an id another way, or name one that no menu has: it stays as it is. */
function menu(ids: string[], empty: string | undefined, chosen: string): Option[] {
  const plain = (id: string) => inWords(id.toLowerCase());
  const options = ids.map((id) => {
    return { value: plain(id) === plain(chosen) ? chosen : id, label: inWords(id) };
  });
  if (chosen && !options.some(({ value }) => value === chosen)) {
    options.push({ value: chosen, label: inWords(chosen) });
  }
  return empty === undefined ? options : [{ value: "", label: empty }, ...options];
}

/** `HE shell` for `he_shell`. */
export function inWords(id: string): string {
  const words = id.replace(/^the_/, "").replace(/[_-]/g, " ");
  return words.replace(/^(he|ap)\b|^./, (start) => start.toUpperCase());
}

// The calculator's state as a line for the terminal.
import { fieldsOf, orderOf, placeAsText } from "./requests.js";
import type { Solved } from "./solve.js";
import { logOf, type State } from "./state.js";
import { datapackNames, GUN, given, type Key, KINDS, keysOf, SHOT, weaponOf } from "./values.js";

/** The name under which the page downloads the log's landings. */
export const LANDINGS_FILE = "landings.csv";

/** `lobshot cannon` has no flag for these, or one of another name. */
const APART: readonly Key[] = [
  "name",
  "datapacks",
  "walls",
  "pitch_gearshift",
  "yaw_gearshift",
  "fire_side",
];

/** Empty for a shot at a sighted shell, which `lobshot cannon` cannot be asked for. */
export function commandFor(state: State, solved?: Solved): string {
  const { values } = state;
  if (solved?.traced && weaponOf(values) === "autocannon") return "";
  const order = solved?.order ?? orderOf(values.pick);
  const { angles, shots } = logOf(state);
  const asked = order ? { ...values, charges: String(order.charges ?? "") } : values;
  const keys = [...keysOf(GUN), ...keysOf(SHOT), "world" as const];
  const flags = given(asked, keys).map(([key, text]) => {
    const flag = `--${key.replaceAll("_", "-")}`;
    return !APART.includes(key) && (KINDS[key] === "switch" ? flag : `${flag} ${quoted(text)}`);
  });
  const walls = (fieldsOf(values, { walls: "boxes" }) as { walls?: number[][][] }).walls ?? [];
  const words = [
    "lobshot cannon",
    ...flags,
    solved?.traced && `--target ${placeAsText(solved.answer.target_place)}`,
    ...walls.map((corners) => `--wall ${corners.join()}`),
    ...datapackNames(values).map((name) => `--datapack ${quoted(name)}`),
    angles && `--current ${angles.join()}`,
    shots.some(({ landed }) => landed) && `--landings ${LANDINGS_FILE}`,
    order && `--arc ${order.arc}`,
  ];
  return words.filter(Boolean).join(" ");
}

/** Double quotes work in every shell, for text in which none of them would expand anything. */
function quoted(text: string): string {
  if (/^[\w.,:/+-]+$/.test(text)) return text;
  return /["$`\\!%]/.test(text) ? `'${text.replaceAll("'", "'\\''")}'` : `"${text}"`;
}

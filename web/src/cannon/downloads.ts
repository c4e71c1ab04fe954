// The files that the calculator makes of what it shows: the gun, its firing table and its program.
// Each function gives what the player should know of its file, or throws an `InputError`.
import { checkGun, type Gun, type GunRequest, InputError, type Warning } from "lobshot";
import type { FiringTable, TableArc } from "lobshot/cannon-tools";
import { download } from "../ui/files.js";
import { sentence, short } from "../ui/format.js";
import type { Desk } from "./desk.js";
import { fieldsOf, naming, type Order, orderOf } from "./requests.js";
import { gunRequestOf, inDimensionOf } from "./solve.js";
import { loadTools } from "./tools.js";
import { FUZE, given, keysOf, SHIP, TABLE } from "./values.js";

export async function gunFile(desk: Desk): Promise<string> {
  const { request, notes } = onShow(desk);
  const { warnings } = checkGun(request);
  if (given(desk.state.values, [...keysOf(FUZE), "pick", "delay"]).length > 0) {
    notes.push("A gun file holds no fuze, delay or chosen row; Save and links do.");
  }
  const file = fileName(request.gun, ".toml");
  download(file, (await loadTools()).writeGun(request.gun), "application/toml");
  return inWords(file, notes, warnings);
}

export async function program(desk: Desk): Promise<string> {
  const { request, order, notes } = onShow(desk);
  const fuze = fieldsOf(desk.state.values, FUZE);
  const asked = { ...loaded(request, order), ...fuze, arc: order?.arc };
  const { program, warnings } = (await loadTools()).luaProgram(asked);
  const file = fileName(request.gun, ".lua");
  download(file, program, "text/x-lua");
  return inWords(file, [...notes, ...blindness(desk)], warnings);
}

export async function firingTable(desk: Desk): Promise<string> {
  const { request, order, notes } = onShow(desk);
  const { values } = desk.state;
  const height = desk.solved?.answer.height ?? 0;
  const asked = { ...loaded(request, order), height, naming, ...fieldsOf(values, TABLE) };
  const table = (await loadTools()).firingTable(asked);
  if (table.rows.length === 0) throw new InputError("no row of this table can be hit", "height");
  const file = fileName(request.gun, "-table.csv");
  download(file, asCsv(table, asked.height, ["", "timed"].includes(values.fuze)), "text/csv");
  if (request.gun.log?.angles) notes.push("Its shaft angles count from a freshly assembled mount.");
  return inWords(file, [...notes, ...blindness(desk)], table.warnings);
}

/** The gun as the answer takes it, with notes on what no file can hold. */
function onShow({ state, shelf, solved }: Desk) {
  const typed = gunRequestOf(state, shelf);
  const gun = inDimensionOf(solved, typed.gun);
  const notes: string[] = [];
  if (given(state.values, keysOf(SHIP)).length > 0) {
    gun.log &&= { ...gun.log, landings: [] };
    notes.push("It leaves out the ship’s turn and motion, and the landings, which rest on those.");
  }
  const order = solved?.order ?? orderOf(state.values.pick);
  return { request: { ...typed, gun }, notes, order };
}

function loaded(request: GunRequest, order: Order | undefined): GunRequest {
  return order ? { ...request, gun: { ...request.gun, charges: order.charges } } : request;
}

function blindness({ state }: Desk): string[] {
  const hasLand = given(state.values, ["world", "walls"]).length > 0;
  return hasLand ? ["It aims through empty air, without the world or the walls."] : [];
}

/** Without what some file system refuses. A computer in the game runs a program by this name. */
function fileName({ name = "" }: Gun, ending: string): string {
  const stem = name.replace(/[^\p{L}\p{N}]+/gu, "-").replace(/^-|-$/g, "");
  return `${stem.slice(0, 64) || "cannon"}${ending}`;
}

function inWords(file: string, notes: string[], warnings: Warning[]): string {
  const doubts = warnings.map(({ message }) => sentence(message));
  return [`Downloaded ${file}.`, ...notes, ...doubts].join(" ");
}

/** The columns of `lobshot table`, and the height. No cell begins with the player's text. */
function asCsv({ rows }: FiringTable, height: number, isTimed: boolean): string {
  const titles = (arc: string) => ["pitch", "shaft", "seconds", "fuze"].map((of) => `${arc} ${of}`);
  const cells = (arc: TableArc | null) =>
    arc
      ? [arc.pitch.toFixed(2), arc.shaft, arc.seconds.toFixed(2), isTimed ? arc.fuze : ""]
      : ["", "", "", ""];
  const lines = rows.map(({ charges, range, low, high, note }) => {
    const best = low?.best ? "low" : high?.best ? "high" : "";
    const remarks = note && `"${note.replaceAll('"', '""')}"`;
    const place = [short(range, 3), short(height, 3)];
    return [charges, ...place, ...cells(low), ...cells(high), best, remarks];
  });
  const header = [
    "charges",
    "range",
    "height",
    ...titles("low"),
    ...titles("high"),
    "best",
    "note",
  ];
  return [header, ...lines].map((line) => `${line.join(",")}\n`).join("");
}

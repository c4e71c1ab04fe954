// The files that the calculator makes: the gun, its firing table and its Lua program.
import { checkGun, type GunRequest, InputError, type Warning } from "lobshot";
import type { FiringTable, TableArc } from "lobshot/cannon-tools";
import { download } from "../ui/files.js";
import { short } from "../ui/format.js";
import { loadTools } from "./tools.js";

/** What was downloaded, and what the player should know of it. */
export interface Made {
  file: string;
  warnings: Warning[];
}

/** Without what some file system refuses. A computer in the game runs a program by this name. */
function fileName({ gun }: GunRequest, ending: string): string {
  const stem = (gun.name ?? "").replace(/[^\p{L}\p{N}]+/gu, "-").replace(/^-|-$/g, "");
  return `${stem.slice(0, 64) || "cannon"}${ending}`;
}

export async function downloadGun(request: GunRequest): Promise<Made> {
  const { warnings } = checkGun(request);
  const file = fileName(request, ".toml");
  download(file, (await loadTools()).writeGun(request.gun), "application/toml");
  return { file, warnings };
}

export async function downloadProgram(request: GunRequest): Promise<Made> {
  const { program, warnings } = (await loadTools()).luaProgram(request);
  const file = fileName(request, ".lua");
  download(file, program, "text/x-lua");
  return { file, warnings };
}

export async function downloadTable(request: GunRequest): Promise<Made> {
  const table = (await loadTools()).firingTable(request);
  if (table.rows.length === 0) throw new InputError("no row of this table can be hit", "height");
  const file = fileName(request, "-table.csv");
  download(file, asCsv(table), "text/csv");
  return { file, warnings: table.warnings };
}

/** The columns of `lobshot table`. No cell begins with the player's text. */
function asCsv({ rows }: FiringTable): string {
  const titles = (arc: string) => ["pitch", "shaft", "seconds", "fuze"].map((of) => `${arc} ${of}`);
  const cells = (arc: TableArc | null) =>
    arc
      ? [arc.pitch.toFixed(2), String(arc.shaft ?? ""), arc.seconds.toFixed(2), arc.fuze ?? ""]
      : ["", "", "", ""];
  const lines = rows.map(({ charges, range, low, high, note }) => {
    const best = low?.best ? "low" : high?.best ? "high" : "";
    const remarks = note && `"${note.replaceAll('"', '""')}"`;
    return [charges ?? "", short(range, 3), ...cells(low), ...cells(high), best, remarks];
  });
  const header = ["charges", "range", ...titles("low"), ...titles("high"), "best", "note"];
  return [header, ...lines].map((line) => `${line.join(",")}\n`).join("");
}

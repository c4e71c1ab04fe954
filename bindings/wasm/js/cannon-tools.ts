// `lobshot/cannon-tools`: the rest of Create Big Cannons, in WebAssembly of its own, so that a page
// can leave it until it is wanted. Each function throws an `InputError` on bad input.
import * as wasm from "../generated/cannon-tools.js";
import { call } from "./call.js";
import { tools } from "./load-tools.js";
import type { Source } from "./loader.js";
import type {
  CannonFlyAnswer,
  CannonFlyRequest,
  Datapack,
  DesignAnswer,
  DesignRequest,
  FiringTable,
  FiringTableRequest,
  Gun,
  GunRequest,
  LandingTable,
  LuaProgram,
  TraceAnswer,
  TraceRequest,
} from "./types.generated.js";
import type { FolderEntry } from "./world.js";

export type * from "./types.generated.js";
export { type FolderEntry, type MapOptions, openWorld, type World } from "./world.js";

/** Loads this part's WebAssembly, as `init` of `lobshot` loads its own. Node has done so on import. */
export function init(source?: Source): Promise<void> {
  return tools.load(source);
}

/** Where a shell goes when it is fired at these angles. */
export function cannonFly(request: CannonFlyRequest): CannonFlyAnswer {
  return call(wasm.cannon_fly, request, tools);
}

/** The cheapest big cannons that safely hit a target at a range. */
export function design(request: DesignRequest): DesignAnswer {
  return call(wasm.cannon_design, request, tools);
}

/** Range against pitch, flight time and fuze. */
export function firingTable(request: FiringTableRequest): FiringTable {
  return call(wasm.cannon_table, request, tools);
}

/** Where a sighted shell came from, and where it will land. */
export function trace(request: TraceRequest): TraceAnswer {
  return call(wasm.cannon_trace, request, tools);
}

/** A CC:Tweaked program that aims, turns and fires the gun. */
export function luaProgram(request: GunRequest): LuaProgram {
  return call(wasm.cannon_lua, request, tools);
}

/** Reads a gun file of the command line, from its text or its bytes. */
export function readGun(file: string | Uint8Array): Gun {
  return call(() => wasm.read_gun(bytesOf(file)), {}, tools);
}

/** Reads a table of `pitch, yaw, charges, x, y, z`, from its text or its bytes. */
export function readLandings(file: string | Uint8Array): LandingTable {
  return call(() => wasm.read_landings(bytesOf(file)), {}, tools);
}

function bytesOf(file: string | Uint8Array): Uint8Array {
  return typeof file === "string" ? new TextEncoder().encode(file) : file;
}

/** The text of a gun file, as the command line reads it. */
export function writeGun(gun: Gun): string {
  return call(wasm.write_gun, gun, tools);
}

/** Reads a datapack's zip, a mod's jar or the server's `.toml` config, whose file name is `name`. */
export function readDatapack(name: string, file: Uint8Array): Datapack {
  return call(() => wasm.read_datapack(name, file), {}, tools);
}

/** Reads a datapack from a folder's entries. Only the files that bear on aiming are opened. */
export async function readDatapackFolder(
  name: string,
  entries: AsyncIterable<FolderEntry> | Iterable<FolderEntry>,
): Promise<Datapack> {
  tools.require();
  const folder = new wasm.Folder();
  try {
    for await (const [path, open] of entries) {
      const most = call<number | null>(() => folder.bytes_wanted(path), {}, tools);
      if (most === null || !open) continue;
      const bytes = new Uint8Array(await (await open()).slice(0, most).arrayBuffer());
      call(() => folder.add(path, bytes), {}, tools);
    }
    return call(() => folder.finish(name), {}, tools);
  } finally {
    folder.free();
  }
}

/** The same pack as the text of only the files that matter, which is small enough to keep. */
export function trimDatapack(datapack: Datapack): Datapack {
  return call(wasm.trim_datapack, datapack, tools);
}

/** Whether the file at `path` in a datapack bears on aiming. Others need not be read. */
export function datapackNeeds(path: string): boolean {
  tools.require();
  return wasm.datapack_needs(path);
}

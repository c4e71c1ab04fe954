// Reads what the player opens or drops: gun files, landings, datapacks, configs and worlds.
import { type Datapack, type Gun, InputError, type LandingTable } from "lobshot";
import type { FolderEntry } from "lobshot/cannon-tools";
import { messageOf } from "../ui/dom.js";
import { loadTools } from "./tools.js";

// The library's own limits, kept here too so that a file beyond one is never read into memory.
const MAX_GUN_BYTES = 64 << 10;
const MAX_TABLE_BYTES = 1 << 20;
const MAX_ZIP_BYTES = 128 << 20;

export type Upload = File | FileSystemDirectoryEntry;

/** What was dropped. A browser lets it be listed only while the drop is being handled. */
export function uploadsOf({ items }: DataTransfer): Upload[] {
  const uploads = [...items].map((item) => {
    const entry = item.webkitGetAsEntry();
    return entry?.isDirectory ? (entry as FileSystemDirectoryEntry) : item.getAsFile();
  });
  return uploads.filter((upload) => upload !== null);
}

export function isGunFile(upload: Upload): boolean {
  const isServerConfig = /createbigcannons-server/i.test(upload.name);
  return upload instanceof File && /\.toml$/i.test(upload.name) && !isServerConfig;
}

export function isTable(upload: Upload): boolean {
  return upload instanceof File && /\.(csv|tsv|txt)$/i.test(upload.name);
}

/** Whether a folder is a save, one of its dimensions or its region files, and not a datapack. */
export async function isWorld(folder: FileSystemDirectoryEntry): Promise<boolean> {
  for await (const { name } of childrenOf(folder)) {
    if (/^(level\.dat|region|r\..*\.mca)$/.test(name)) return true;
  }
  return false;
}

export async function readLandingsFile(file: File): Promise<LandingTable> {
  try {
    const { readLandings } = await loadTools();
    return readLandings(await bytesOf(file, MAX_TABLE_BYTES, "1 MiB"));
  } catch (error) {
    throw new InputError(`${file.name}: ${messageOf(error)}`);
  }
}

export async function readGunFile(file: File): Promise<Gun> {
  try {
    const { readGun } = await loadTools();
    const gun = readGun(await bytesOf(file, MAX_GUN_BYTES, "64 KiB"));
    if (Object.keys(gun).every((key) => key === "name"))
      throw new InputError("it describes no gun");
    return { ...gun, name: gun.name ?? file.name.replace(/\.toml$/i, "") };
  } catch (error) {
    throw new InputError(`${file.name}: ${messageOf(error)}`);
  }
}

export async function readDatapack(upload: Upload): Promise<Datapack> {
  const { name } = upload;
  const named = (error: unknown): never => {
    throw new InputError(`${name}: ${messageOf(error)}`);
  };
  const tools = await loadTools().catch(named);
  if (upload instanceof File) {
    return tools.readDatapack(name, await bytesOf(upload, MAX_ZIP_BYTES, "128 MiB").catch(named));
  }
  return tools.readDatapackFolder(name, entriesOf(upload)).catch(named);
}

async function bytesOf(file: File, most: number, limit: string): Promise<Uint8Array> {
  if (file.size > most) throw new InputError(`larger than the limit of ${limit}`);
  return new Uint8Array(await file.arrayBuffer());
}

export async function* entriesOf(folder: FileSystemDirectoryEntry): AsyncGenerator<FolderEntry> {
  for await (const entry of childrenOf(folder)) {
    const open = () =>
      new Promise<File>((ok, fail) => (entry as FileSystemFileEntry).file(ok, fail));
    yield entry.isFile ? [entry.fullPath, open] : [entry.fullPath];
    if (entry.isDirectory) yield* entriesOf(entry as FileSystemDirectoryEntry);
  }
}

async function* childrenOf(folder: FileSystemDirectoryEntry): AsyncGenerator<FileSystemEntry> {
  const reader = folder.createReader();
  const next = () => new Promise<FileSystemEntry[]>((ok, fail) => reader.readEntries(ok, fail));
  // A reader gives a batch at a time, and then an empty one.
  for (let batch = await next(); batch.length > 0; batch = await next()) yield* batch;
}

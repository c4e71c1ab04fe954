// The guns and datapacks that this browser keeps.
import type { Datapack, Gun } from "lobshot";
import { loadStored, store } from "../shell/storage.js";

/** `kept` has what a gun file has no key for, and the log, as the text of a link. */
export type SavedGun = Gun & { name: string; kept?: Record<string, string> };

function isNamedList<Item extends { name: string }>(value: unknown): value is Item[] {
  return Array.isArray(value) && value.every((item) => typeof item?.name === "string");
}

export function isGunList(value: unknown): value is SavedGun[] {
  const isPlain = (part: unknown) => typeof part !== "object";
  const isGun = ({ kept = {}, ...gun }: SavedGun) =>
    Object.values(gun).flat().every(isPlain) &&
    Object.values(kept).every((text) => typeof text === "string");
  return isNamedList<SavedGun>(value) && value.every(isGun);
}

function isPackList(value: unknown): value is Datapack[] {
  const isFile = (file: unknown) =>
    Array.isArray(file) && file.length === 2 && file.every((part) => typeof part === "string");
  const isPack = ({ files }: Datapack) => Array.isArray(files) && files.every(isFile);
  return isNamedList<Datapack>(value) && value.every(isPack);
}

export function isSame(one: unknown, other: unknown): boolean {
  return JSON.stringify(one) === JSON.stringify(other);
}

/** Each change starts from what is stored now, since another tab may have changed it. */
export class Shelf {
  guns = this.#storedGuns();
  /** Also those that were too large to store, which last until the page is left. */
  #packs = this.#storedPacks();

  /** Takes in what another tab has stored. */
  reload(): void {
    this.guns = this.#storedGuns();
    this.#packs.push(...this.#storedPacks().filter(({ name }) => !this.datapack(name)));
  }

  gun(name: string): SavedGun | undefined {
    return this.guns.find((gun) => gun.name === name);
  }

  /** Puts `gun`, or nothing, under `name`, and says whether the browser kept that. */
  replaceGun(name: string, gun: SavedGun | undefined): boolean {
    const others = this.#storedGuns().filter((other) => other.name !== name);
    const guns = [...others, ...(gun ? [gun] : [])].sort((a, b) => a.name.localeCompare(b.name));
    const isKept = store("guns", guns);
    if (isKept) this.guns = guns;
    return isKept;
  }

  datapack(name: string): Datapack | undefined {
    return this.#packs.find((pack) => pack.name === name);
  }

  /** Guns and links know a pack by its name, so one with other contents gets a name of its own. */
  addDatapack(pack: Datapack): { name: string; isKept: boolean } {
    this.reload();
    const fits = (name: string) => {
      const held = this.datapack(name);
      return !held || isSame([held.files, held.settings], [pack.files, pack.settings]);
    };
    let { name } = pack;
    for (let copy = 2; !fits(name); copy++) name = pack.name.replace(/(\.\w+)?$/, ` (${copy})$1`);
    const named = { ...pack, name };
    if (!this.datapack(name)) this.#packs.push(named);
    const others = this.#storedPacks().filter((other) => other.name !== name);
    return { name, isKept: store("datapacks", [...others, named]) };
  }

  /** The names of the packs that neither a saved gun needs, nor the one on show. */
  spareDatapacks(inUse: readonly string[]): string[] {
    const saved = this.guns.flatMap((gun) => [gun.datapacks, gun.server_config].flat());
    const names = this.#packs.map(({ name }) => name);
    return names.filter((name) => !inUse.includes(name) && !saved.includes(name));
  }

  forgetDatapacks(names: readonly string[]): void {
    const stays = ({ name }: Datapack) => !names.includes(name);
    this.#packs = this.#packs.filter(stays);
    store("datapacks", this.#storedPacks().filter(stays));
  }

  #storedGuns(): SavedGun[] {
    return loadStored("guns", "your saved guns", isGunList) ?? [];
  }

  #storedPacks(): Datapack[] {
    return loadStored("datapacks", "your datapacks", isPackList) ?? [];
  }
}

// Opens a world's folder. Its files are read in the browser, as shots pass over them.
import { InputError, type MapRequest } from "lobshot";
import type { FolderEntry } from "lobshot/cannon-tools";
import { button, el, messageOf, patch } from "../ui/dom.js";
import { type Desk, News } from "./desk.js";
import type { Land } from "./land.js";
import { orderOf } from "./requests.js";
import { inDimensionOf, requestOf } from "./solve.js";
import { edited } from "./state.js";
import { loadTools } from "./tools.js";

export class Worlds {
  /** The last one opened. It outlasts Close, so that an undo finds it. */
  #open: { name: string; land: Land } | undefined;
  #news = new News();
  #error = el("p", { class: "field-error" });
  #close = button("Close the world", () => {
    this.desk.commit(edited(this.desk.state, { world: "" }));
    this.#choose.focus();
  });
  #input = el("input", { type: "file", webkitdirectory: true, hidden: true });
  #choose = button("Open a world’s folder", () => this.#input.click());
  readonly element = el(
    "div",
    { class: "pack-list" },
    el("div", { class: "row" }, this.#choose, this.#close, this.#input),
    this.#error,
    this.#news.element,
    el(
      "p",
      { class: "field-hint" },
      "Or drop the folder onto the page. Whatever the browser asks, no file leaves it.",
    ),
  );

  constructor(
    private desk: Desk,
    signal: AbortSignal,
  ) {
    this.#input.addEventListener("change", () => {
      const files = [...(this.#input.files ?? [])];
      this.#input.value = "";
      const name = files[0]?.webkitRelativePath.split("/")[0] ?? "the folder";
      const entries = files.map((file): FolderEntry => [file.webkitRelativePath, async () => file]);
      this.#news.tell(`Opening ${name}…`);
      void this.#news.attempt(async () => void (await this.open(name, entries)));
    });
    signal.addEventListener("abort", () => this.#open?.land.stop());
  }

  /** The land of the world that the state names, if that is open. */
  get land(): Land | undefined {
    return this.#open?.name === this.desk.state.values.world ? this.#open.land : undefined;
  }

  /** @throws {InputError} */
  async open(name: string, entries: AsyncIterable<FolderEntry> | FolderEntry[]): Promise<void> {
    try {
      const [{ openWorld }, { Land }] = await Promise.all([loadTools(), import("./land.js")]);
      const land = new Land(await openWorld(name, entries));
      this.#open?.land.close();
      this.#open = { name, land };
    } catch (error) {
      throw new InputError(`${name}: ${messageOf(error)}`);
    }
    this.desk.commit(edited(this.desk.state, { world: name }));
  }

  show(error: string): void {
    const { world } = this.desk.state.values;
    if (!this.land) this.#open?.land.stop();
    this.#close.hidden = !world;
    patch(this.#close, `Close “${world}”`);
    this.#error.textContent = error;
    if (error) this.element.closest("details")?.setAttribute("open", "");
  }
}

/** The gun whose dead ground is mapped. Its angles are left out, so that a turn needs no new map. */
export function mapRequestOf({ state, shelf, solved }: Desk): MapRequest {
  const { gun, datapacks, walls } = requestOf(state, shelf);
  const { charges = gun.charges, arc } = orderOf(state.values.pick) ?? {};
  const log = { landings: gun.log?.landings ?? [] };
  return { gun: { ...inDimensionOf(solved, gun), charges, log }, datapacks, walls, arc };
}

// The gun's datapacks and its server's config, and what each of them changes.
import type { DatapackReport } from "lobshot";
import { button, el, fill } from "../ui/dom.js";
import { fileButton } from "../ui/files.js";
import { type Desk, News } from "./desk.js";
import { edited } from "./state.js";
import { readDatapack, type Upload } from "./uploads.js";
import { BETWEEN_NAMES, datapackNames, serverFiles } from "./values.js";

export class DatapackList {
  #list = el("ol", { class: "packs", "aria-label": "Datapacks" });
  #error = el("p", { class: "field-error", "aria-live": "polite" });
  #news = new News();
  #forget = button("Forget unused files", () => this.#forgetSpares(), "quiet");
  #add: HTMLElement;
  readonly element: HTMLElement;

  constructor(private desk: Desk) {
    this.#add = fileButton("Add a datapack", ".zip,.jar", (files) => desk.open(files), true);
    const config = fileButton("Add the server’s config", ".toml", ([file]) => {
      if (file) void this.#news.attempt(() => this.add(file));
    });
    const hint =
      "Or drop a zip, a jar, a folder or createbigcannons-server.toml onto the page. Later ones override.";
    this.element = el(
      "div",
      { class: "pack-list" },
      this.#list,
      this.#error,
      this.#news.element,
      el("div", { class: "row" }, this.#add, config, this.#forget),
      el("p", { class: "field-hint" }, hint),
    );
  }

  show(reports: readonly DatapackReport[], error: string): void {
    const item = (name: string) => {
      const remove = button("Remove", () => this.#remove(name), "quiet");
      remove.ariaLabel = `Remove ${name}`;
      const report = reports.find((report) => report.name === name);
      const lines = (report?.summary ?? []).map((line) => el("li", {}, line));
      return el("li", {}, el("strong", {}, name), remove, el("ul", {}, ...lines));
    };
    fill(this.#list, ...serverFiles(this.desk.state.values).map(item));
    this.#forget.hidden = this.#spares.length === 0;
    if (this.#error.textContent !== error) this.#error.textContent = error;
    if (error) this.#unfold();
  }

  /** Gives the gun a datapack or a config, and returns what the player should know of that. */
  async add(upload: Upload): Promise<string> {
    const pack = await readDatapack(upload);
    const { state, shelf } = this.desk;
    const { name, isKept } = shelf.addDatapack(pack);
    // A newer copy of a file takes the place of the older one, in this gun alone.
    const isCopy = (other: string) => other.replace(/ \(\d+\)(\.\w+)?$/, "$1") === pack.name;
    const names = datapackNames(state.values).map((other) => (isCopy(other) ? name : other));
    const datapacks = [...new Set([...names, name])].join(BETWEEN_NAMES);
    this.desk.commit(edited(state, pack.settings ? { server_config: name } : { datapacks }));
    this.#unfold();
    const notes = [
      name !== pack.name && `This browser has another ${pack.name}, so this one is ${name}.`,
      !isKept && `This browser would not keep ${name}, so add it again next time.`,
    ];
    return notes.filter(Boolean).join(" ");
  }

  get #spares(): string[] {
    return this.desk.shelf.spareDatapacks(serverFiles(this.desk.state.values));
  }

  #unfold(): void {
    this.element.closest("details")?.setAttribute("open", "");
  }

  /** The browser keeps the file, for an undo and for links that name it. */
  #remove(name: string): void {
    const { state } = this.desk;
    const datapacks = datapackNames(state.values).filter((other) => other !== name);
    const server_config = state.values.server_config === name ? "" : state.values.server_config;
    this.desk.commit(edited(state, { datapacks: datapacks.join(BETWEEN_NAMES), server_config }));
    this.#add.querySelector("button")?.focus();
  }

  #forgetSpares(): void {
    this.desk.shelf.reload();
    const names = this.#spares;
    if (!confirm(`No saved gun needs ${names.join(", ")}. Forget them for good?`)) return;
    this.desk.shelf.forgetDatapacks(names);
    this.#forget.hidden = true;
    this.#add.querySelector("button")?.focus();
  }
}

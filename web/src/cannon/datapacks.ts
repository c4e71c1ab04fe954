// The list of the gun's datapacks, and what each of them changes.
import type { DatapackReport } from "lobshot";
import { button, el, fill } from "../ui/dom.js";
import { fileButton } from "../ui/files.js";

export class DatapackList {
  #list = el("ol", { class: "packs", "aria-label": "Datapacks" });
  #error = el("p", { class: "field-error", "aria-live": "polite" });
  #add: HTMLElement;
  readonly element: HTMLElement;

  constructor(
    onFiles: (files: File[]) => void,
    private onRemove: (name: string) => void,
  ) {
    this.#add = fileButton("Add a datapack", ".zip,.jar,.toml", onFiles, true);
    const hint =
      "Or drop a zip, a jar, a folder or the server’s config onto the page. Later ones override.";
    this.element = el(
      "div",
      { class: "pack-list" },
      this.#list,
      this.#error,
      this.#add,
      el("p", { class: "field-hint" }, hint),
    );
  }

  show(names: string[], reports: readonly DatapackReport[], error: string): void {
    const item = (name: string) => {
      const remove = button("Remove", () => this.#remove(name), "quiet");
      remove.ariaLabel = `Remove ${name}`;
      const report = reports.find((report) => report.name === name);
      const lines = (report?.summary ?? []).map((line) => el("li", {}, line));
      return el("li", {}, el("strong", {}, name), remove, el("ul", {}, ...lines));
    };
    fill(this.#list, ...names.map(item));
    if (this.#error.textContent !== error) this.#error.textContent = error;
    if (error) this.unfold();
  }

  unfold(): void {
    this.element.closest("details")?.setAttribute("open", "");
  }

  #remove(name: string): void {
    this.onRemove(name);
    this.#add.querySelector("button")?.focus();
  }
}

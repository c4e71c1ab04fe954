// The panels that keep a gun in the browser, and make files of it.
import { checkGun, InputError } from "lobshot";
import { foldedPanel } from "../ui/blocks.js";
import { button, type Child, el, patch } from "../ui/dom.js";
import { fileButton } from "../ui/files.js";
import { Form } from "../ui/form.js";
import { type Desk, News } from "./desk.js";
import { toSaved, withGun } from "./link.js";
import { faultOf } from "./requests.js";
import { isSame, type SavedGun } from "./shelf.js";
import { gunRequestOf } from "./solve.js";
import { edited } from "./state.js";
import { readGunFile } from "./uploads.js";
import { type Key, serverFiles } from "./values.js";

export class Keeping {
  #choice = new Form({ saved: "" }, () => void this.#attempt(this.#gunNews, () => this.#load()));
  /** Chooses among the saved guns, and is hidden while there are none. */
  readonly chooser = this.#choice.select("saved", "Saved gun", [], { wide: true });
  readonly panels: HTMLElement[];
  #save = button("Save", () => this.#attempt(this.#gunNews, () => this.#saveGun()));
  #delete = button("Delete", () => this.#attempt(this.#gunNews, () => this.#replace(this.#name)));
  #gunNews = new News();
  #fileNews = new News();
  /** A button for each saved gun that was overwritten or deleted, which brings it back. */
  #lost = el("div", { class: "row" });
  /** Each saved gun as this tab last chose or saved it. */
  #seen = new Map<string, SavedGun | undefined>();

  constructor(
    private form: Form<Key>,
    private desk: Desk,
  ) {
    const maker = (label: string, news: News, kind: "gunFile" | "firingTable" | "program") =>
      button(label, () => {
        news.tell("Preparing the file…");
        void this.#attempt(news, async () => (await import("./downloads.js"))[kind](desk));
      });
    const row = (...buttons: HTMLElement[]) => el("div", { class: "row" }, ...buttons);
    this.panels = [
      foldedPanel(
        "Save this gun",
        form.text("name", "Gun’s name", { wide: true, placeholder: "fort" }),
        row(this.#save, this.#delete),
        row(
          fileButton("Open a gun file", ".toml", (files) => desk.open(files)),
          maker("Download gun file", this.#gunNews, "gunFile"),
        ),
        this.#gunNews.element,
        this.#lost,
      ),
      foldedPanel(
        "Firing table and Lua program",
        form.text("height", "Height", { unit: "over the pivot", placeholder: "the target’s" }),
        form.text("step", "Rows every", { unit: "blocks", placeholder: "a round number" }),
        row(maker("Download firing table", this.#fileNews, "firingTable")),
        form.text("pitch_gearshift", "Pitch peripheral", { placeholder: "it asks once" }),
        form.text("yaw_gearshift", "Yaw peripheral", { placeholder: "it asks once" }),
        form.select("fire_side", "The computer’s side that fires", [], { wide: true }),
        row(maker("Download Lua program", this.#fileNews, "program")),
        this.#fileNews.element,
      ),
    ];
  }

  /** Follows the state and the shelf. News of an earlier state goes. */
  refresh(): void {
    const { shelf } = this.desk;
    const isSaved = shelf.gun(this.#name) !== undefined;
    const options = shelf.guns.map(({ name }) => ({ value: name, label: name }));
    this.#choice.describe("saved", { options: [{ value: "", label: "None" }, ...options] });
    this.#choice.set({ saved: isSaved ? this.#name : "" });
    this.#choice.setVisible("saved", options.length > 0);
    patch(this.#save, isSaved ? "Save over it" : "Save");
    this.#delete.disabled = !isSaved;
    for (const news of [this.#gunNews, this.#fileNews]) news.tell();
  }

  /** @throws {InputError} */
  async openFile(file: File): Promise<void> {
    const { desk } = this;
    const gun = await readGunFile(file);
    try {
      desk.commit(withGun(desk.state.values, gun));
    } catch (error) {
      throw new InputError(`${file.name}: ${faultOf(error).message}`);
    }
    const held = serverFiles(desk.state.values).filter((name) => desk.shelf.datapack(name));
    this.#gunNews.tell(
      `Opened ${file.name}. Save it to keep it in this browser.`,
      held.length > 0 && ` It uses this browser’s ${held.join(", ")}; add any that differs anew.`,
    );
    this.#save.closest("details")?.setAttribute("open", "");
  }

  get #name(): string {
    return this.desk.state.values.name.trim();
  }

  #load(): Child {
    const { state, shelf } = this.desk;
    const gun = shelf.gun(this.#choice.values.saved);
    this.desk.commit(gun ? withGun(state.values, gun) : edited(state, { name: "" }));
    if (gun) this.#seen.set(gun.name, gun);
    return false;
  }

  #saveGun(): string {
    const { state, shelf } = this.desk;
    if (this.#name === "") throw new InputError("give the gun a name", "name");
    checkGun(gunRequestOf(state, shelf));
    return this.#replace(this.#name, toSaved(state, this.#name));
  }

  /** Saves `gun` under `name`, or deletes what is there. Whatever that loses can be brought back. */
  #replace(name: string, gun?: SavedGun): string {
    const { shelf } = this.desk;
    shelf.reload();
    const old = shelf.gun(name);
    const loses = old !== undefined && !isSame(old, gun);
    const question = `The saved “${name}” is not one that this tab opened, or has changed since.`;
    if (loses && !isSame(old, this.#seen.get(name))) {
      if (!confirm(`${question} ${gun ? "Replace" : "Delete"} it?`))
        return `“${name}” is as it was.`;
    }
    if (!shelf.replaceGun(name, gun)) {
      throw new InputError("this browser would not keep that; download the gun file instead");
    }
    this.#seen.set(name, gun);
    if (loses) this.#offerBack(old);
    this.#save.focus();
    this.refresh();
    return gun ? `Saved “${name}” in this browser.` : `Deleted “${name}”.`;
  }

  #offerBack(old: SavedGun): void {
    const label = `Bring back the earlier “${old.name}”`;
    const back = button(label, () => {
      void this.#attempt(this.#gunNews, () => {
        const said = this.#replace(old.name, old);
        if (!isSame(this.desk.shelf.gun(old.name), old)) return said;
        back.remove();
        this.desk.commit(withGun(this.desk.state.values, old));
        return `“${old.name}” is back.`;
      });
    });
    [...this.#lost.children].find(({ textContent }) => textContent === label)?.remove();
    this.#lost.append(back);
  }

  async #attempt(news: News, action: () => Child | Promise<Child>): Promise<void> {
    const error = await news.attempt(action);
    if (!error) return;
    news.element.closest("details")?.setAttribute("open", "");
    const { key, message } = faultOf(error);
    if (key && key !== "log") this.form.showErrors({ [key]: message });
  }
}

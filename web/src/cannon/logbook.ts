// The gun's log on show: the shots that were fired, and where each fell.
import { checkGun, InputError } from "lobshot";
import { callout, foldedPanel } from "../ui/blocks.js";
import { button, type Child, el, fill } from "../ui/dom.js";
import { download, fileButton } from "../ui/files.js";
import { Form } from "../ui/form.js";
import { sentence, short } from "../ui/format.js";
import { LANDINGS_FILE } from "./command.js";
import { type Desk, News } from "./desk.js";
import { faultOf, gunOf, read } from "./requests.js";
import { ask, gunRequestOf, requestOf } from "./solve.js";
import {
  asGunLog,
  type Fired,
  firedAs,
  fromLanding,
  isSameShot,
  type Log,
  logOf,
  NO_LOG,
  present,
  type State,
  stateOf,
  turnedFor,
  withLanding,
  withShot,
} from "./state.js";
import { readLandingsFile } from "./uploads.js";

export class Logbook {
  /** What is being typed. It is no part of the state until it is entered. */
  #draft = new Form({ landed: "", angles: "" }, () => this.#withdraw());
  #shots = el("ol", { class: "shots", "aria-label": "Shots fired" });
  #question = el("div", { class: "question", role: "group", "aria-label": "Which shot" });
  #leftOut = el("div");
  #news = new News();
  #reassembled = button("Reassembled", () => this.#write({ shots: this.#log.shots }));
  #clear = button("Clear the log", () => this.#write(NO_LOG));
  #download = button("Download landings", () => download(LANDINGS_FILE, asCsv(this.#log)));
  readonly element: HTMLElement;

  /** `history` has the buttons that undo and redo. */
  constructor(
    private desk: Desk,
    history: Child[],
    unplaced = "",
  ) {
    const entry = (field: HTMLElement, label: string, enter: () => void) => {
      field.addEventListener("keydown", ({ key }) => key === "Enter" && enter());
      return el("div", { class: "entry" }, field, button(label, enter));
    };
    const landed = this.#draft.text("landed", "Shell fell at", { placeholder: "X, Y, Z, or F3+C" });
    const angles = this.#draft.text("angles", "Present angles", { placeholder: "pitch, yaw" });
    this.#draft.set({ landed: unplaced });
    this.#reassembled.title = "The cannon was taken apart, so it stands at its built angles";
    const table = fileButton("Open landings", ".csv,.tsv,.txt", ([file]) => {
      if (file) void this.#news.attempt(() => this.openTable(file));
    });
    this.element = el(
      "section",
      { class: "card logbook", "aria-labelledby": "log-title" },
      el("header", {}, el("h2", { id: "log-title" }, "Log"), ...history),
      entry(landed, "Correct", () => this.#enterLanding()),
      this.#question,
      this.#leftOut,
      this.#shots,
      this.#news.element,
      el("div", { class: "row" }, this.#reassembled, this.#clear),
      foldedPanel(
        "Angles and landings by hand",
        entry(angles, "Set", () => this.#enterAngles()),
        el("div", { class: "row" }, table, this.#download),
        el(
          "p",
          { class: "field-hint" },
          "A table of landings has pitch, yaw, charges, x, y and z.",
        ),
      ),
    );
  }

  /** Follows the state. */
  refresh(): void {
    const [log, whole] = [this.#log, this.desk.state.log];
    const hadFocus = this.element.contains(document.activeElement);
    const count = this.#shots.childElementCount;
    fill(this.#shots, ...log.shots.map((shot, index) => this.#item(shot, index)));
    if (log.shots.length > count) this.#shots.scrollTop = this.#shots.scrollHeight;
    const why = leftOut(whole, log);
    fill(this.#leftOut, why && callout("warn", `${why} Undo brings that back.`));
    this.#reassembled.hidden = !log.angles;
    this.#clear.hidden = !log.angles && log.shots.length === 0;
    this.#download.hidden = !log.shots.some(({ landed }) => landed);
    this.#withdraw();
    this.#news.tell();
    // The button that was pressed may have gone with what it acted on.
    if (hadFocus && !this.element.querySelector(":focus:not([hidden])")) {
      this.element.querySelector("button")?.focus({ preventScroll: true });
    }
  }

  /** Logs that the mount was turned for the shot on show, and whether that was fired. */
  mark(isFired: boolean): void {
    const shot = this.desk.solved?.shot;
    if (shot) this.#write((isFired ? withShot : turnedFor)(this.#log, firedAs(shot)));
  }

  /** Adds the rows of a table that the log lacks, and says so. @throws {InputError} */
  async openTable(file: File): Promise<string> {
    const { landings, notes } = await readLandingsFile(file);
    const { state, shelf } = this.desk;
    const [log, { charges }] = [this.#log, gunOf(state.values)];
    const isNew = (row: Fired) =>
      !log.shots.some((shot) => isSameShot(shot, row) && shot.landed === row.landed);
    const rows = landings.map((row) => fromLanding({ ...row, charges: row.charges ?? charges }));
    const added = rows.filter(isNew);
    try {
      const next = stateOf(state.values, { ...log, shots: [...log.shots, ...added] });
      checkGun(gunRequestOf(next, shelf));
      this.desk.commit(next);
    } catch (error) {
      throw new InputError(`${file.name}: ${faultOf(error).message}`);
    }
    const count = `Added ${added.length} of the ${rows.length} landings in ${file.name}.`;
    return [count, ...notes.map(sentence)].join(" ");
  }

  get #log(): Log {
    return logOf(this.desk.state);
  }

  #write(log: Log): void {
    void this.#news.attempt(() => void this.desk.commit(stateOf(this.desk.state.values, log)));
  }

  #withdraw(): void {
    fill(this.#question);
    this.#draft.showErrors({});
  }

  #item(shot: Fired, index: number): HTMLElement {
    const drop = () => {
      const { state } = this.desk;
      const shots = state.log.shots.toSpliced(index, 1);
      this.desk.commit({ ...state, log: { ...state.log, shots } });
    };
    const remove = button("×", drop, "quiet");
    remove.ariaLabel = `Remove shot ${index + 1}`;
    const fall = shot.landed ? `fell at ${shot.landed.replace(/,\s*/g, ", ")}` : "fall not given";
    return el("li", {}, el("span", {}, inWords(shot), el("small", {}, ` ${fall}`)), remove);
  }

  /** The shots that a landing may belong to, each with a name. The page never guesses among them. */
  #suspects(): [string, Fired][] {
    const { state, solved } = this.desk;
    const log = this.#log;
    const last = log.shots.at(-1);
    const ready = present(log);
    const charges = ready?.charges ?? gunOf(state.values).charges;
    const all: [string, Fired | undefined][] = [
      ["The last one logged", last?.landed ? undefined : last],
      ["The one on show", solved?.shot && firedAs(solved.shot)],
      ["One at the present angles", ready && { ...ready, charges }],
    ];
    const known = all.filter((one): one is [string, Fired] => one[1] !== undefined);
    return known.filter(([, shot], at) => known.findIndex(([, s]) => isSameShot(s, shot)) === at);
  }

  #enterLanding(): void {
    void this.#checked("landed", async (text) => {
      if (text === "") throw new InputError("give the place where the shell fell");
      const suspects = this.#suspects();
      const [first, second] = suspects;
      if (!first) throw new InputError("no shot is logged or on show; set the present angles");
      if (!second) return this.#land(first[1], text);
      const choices = suspects.map(([name, shot]) => {
        const land = () => this.#checked("landed", () => this.#land(shot, text));
        return button(`${name}: ${inWords(shot)}`, () => void land());
      });
      fill(this.#question, el("p", {}, el("strong", {}, "Which shot fell there?")), ...choices);
      choices[0]?.focus();
    });
  }

  /** The library reads the place, and refuses one where this shot cannot have fallen. */
  async #land(shot: Fired, landed: string): Promise<void> {
    const { state, shelf, world } = this.desk;
    const [log, request] = [this.#log, requestOf(state, shelf)];
    const gun = { ...request.gun, log: asGunLog(turnedFor(log, shot)) };
    const target = request.target ?? landed;
    const answer = await ask({ ...request, gun, target, landed }, world);
    const place = answer.log.landings?.map(fromLanding).at(-1)?.landed;
    if (!place || state !== this.desk.state) return;
    this.desk.commit(stateOf(state.values, withLanding(log, shot, place)));
    this.#draft.set({ landed: "" });
  }

  #enterAngles(): void {
    void this.#checked("angles", (text) => {
      const { state, shelf } = this.desk;
      const angles = read("current", "pair", text) as [number, number];
      const next = stateOf(state.values, { angles, shots: this.#log.shots });
      checkGun(gunRequestOf(next, shelf));
      this.desk.commit(next);
      this.#draft.set({ angles: "" });
    });
  }

  async #checked(key: "landed" | "angles", enter: (text: string) => unknown): Promise<void> {
    try {
      await enter(this.#draft.values[key].trim());
    } catch (error) {
      this.#draft.showErrors({ [key]: faultOf(error).message });
    }
  }
}

/** Where the mount stands, and how many shots it has fired. */
export function standing(state: State): string {
  const { angles, shots } = logOf(state);
  const [pitch, yaw] = angles?.map((degrees) => short(degrees, 3)) ?? [];
  const where = angles ? `at pitch ${pitch}°, yaw ${yaw}°` : "as assembled";
  const count = `${shots.length || "No"} shot${shots.length === 1 ? "" : "s"} fired`;
  return `The mount stands ${where}. ${count}.`;
}

function inWords({ pitch, yaw, charges }: Fired): string {
  const load = charges === undefined ? "" : `${charges} charge${charges === 1 ? "" : "s"}, `;
  return `${load}pitch ${short(pitch, 3)}°, yaw ${short(yaw, 3)}°`;
}

function leftOut(whole: Log, log: Log): string | false {
  if (whole.angles && !log.angles) return "The log is left out, since this is another cannon.";
  const isShort = log.shots.length < whole.shots.length;
  return isShort && "The shots are left out, since they were fired from another set-up.";
}

/** What `--landings` reads. */
function asCsv({ shots }: Log): string {
  const seen = shots.filter(({ landed }) => landed);
  const hasCharges = seen.some(({ charges }) => charges !== undefined);
  const line = (...cells: unknown[]) => `${cells.toSpliced(2, hasCharges ? 0 : 1).join()}\n`;
  const rows = seen.map(({ pitch, yaw, charges, landed }) => line(pitch, yaw, charges, landed));
  return [line("pitch", "yaw", "charges", "x,y,z"), ...rows].join("");
}

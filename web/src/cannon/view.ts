// The cannon calculator: holds the one state, and has every part show it.
import { InputError, init, type Vector } from "lobshot";
import type { World } from "lobshot/cannon-tools";
import wasm from "../../generated/calculator_bg.wasm";
import { damageNotice } from "../shell/link.js";
import type { ViewContext } from "../shell/view.js";
import { codeBlock } from "../ui/blocks.js";
import { el, messageOf } from "../ui/dom.js";
import { onDrop } from "../ui/files.js";
import { Form } from "../ui/form.js";
import { History } from "../ui/history.js";
import type { Point } from "../ui/svg.js";
import { Chart } from "./chart.js";
import { showCloseUp } from "./closeup.js";
import { commandFor } from "./command.js";
import { basicFields, describeControls, inWords, morePanels } from "./controls.js";
import { DatapackList } from "./datapacks.js";
import { Designs } from "./designs.js";
import type { Desk } from "./desk.js";
import { Keeping } from "./keeping.js";
import { fromLink, losesLog, toLink } from "./link.js";
import { Loads } from "./loads.js";
import { Logbook, standing } from "./logbook.js";
import { RangeMap } from "./map.js";
import { reply, Sightings } from "./reply.js";
import { Report } from "./report.js";
import { orderOf, unlessBad } from "./requests.js";
import { Shelf } from "./shelf.js";
import { showSide } from "./side.js";
import {
  ask,
  choose,
  type Failed,
  failure,
  optionsFor,
  requestOf,
  type Solved,
  solve,
} from "./solve.js";
import { edited, type State } from "./state.js";
import { entriesOf, isGunFile, isTable, isWorld, type Upload, uploadsOf } from "./uploads.js";
import { becoming, type Changes, isReplying, type Key, type Weapon, weaponOf } from "./values.js";
import { mapRequestOf, Worlds } from "./worlds.js";

const WEAPONS: readonly Weapon[] = ["big_cannon", "autocannon", "drop_mortar"];

export async function mount(root: HTMLElement, context: ViewContext): Promise<void> {
  await init(wasm);
  if (!context.signal.aborted) new Calculator(root, context);
}

class Calculator implements Desk {
  state: State;
  solved: Solved | undefined;
  readonly shelf = new Shelf();
  #history: History<State>;
  #form: Form<Key>;
  #weapon = new Form({ weapon: "" }, () => {
    this.#change(becoming(this.#weapon.values.weapon as Weapon));
  });
  #sightings = new Sightings((sightings) => this.#change({ sightings }, "sightings"));
  #loads = new Loads((pick) => this.#change({ pick }));
  #command = codeBlock("Command");
  #packs = new DatapackList(this);
  #designs = new Designs(this);
  #worlds: Worlds;
  #report: Report;
  #logbook: Logbook;
  #keeping: Keeping;
  #side: Chart;
  #closeUp: Chart;
  #map: RangeMap;
  /** The height, as text, that a target set on the map keeps. */
  #targetY: string | undefined;
  /** What the menus were filled for. Another target changes none of them. */
  #described = "";

  constructor(
    root: HTMLElement,
    private context: ViewContext,
  ) {
    const { signal, params } = context;
    const { state, damaged, unplaced } = fromLink(params, this.shelf);
    if (damaged.length > 0) context.notify(damageNotice(damaged));
    this.state = state;
    this.#history = new History(state, (earlier) => this.#adopt(earlier));
    this.#form = new Form(state.values, (key) => this.#typed(key));
    this.#keeping = new Keeping(this.#form, this);
    this.#worlds = new Worlds(this, signal);
    const { undoButton, redoButton } = this.#history;
    this.#logbook = new Logbook(this, [undoButton, redoButton], unplaced);
    this.#report = new Report(
      { change: (changes) => this.#change(changes), mark: (is) => this.#logbook.mark(is) },
      signal,
    );
    this.#side = new Chart("side", "From the side", signal);
    this.#closeUp = new Chart("close-up", "At the target", signal);
    this.#map = new RangeMap((point) => this.#place(point), signal);
    root.append(this.#layOut(), this.#report.reminder);
    context.whileShown((shown) => {
      const invitation = "Drop a gun, a datapack, landings or a world";
      onDrop(invitation, (what) => this.open(uploadsOf(what)), shown);
      this.#history.listenToKeys(shown);
    });
    addEventListener("storage", () => this.#followOtherTab(), { signal });
    this.#update();
    // A first visit keeps its plain address until something changes.
    if (params.size > 0 && !unplaced) context.saveParams(toLink(state));
  }

  get world(): World | undefined {
    return this.#worlds.land?.world;
  }

  /** Several in a row with the same `action` are undone together. */
  commit(state: State, action?: string): void {
    this.#history.record(state, action);
    this.#adopt(state);
  }

  open(uploads: readonly Upload[]): void {
    // A gun first, since it brings its own datapacks and log. Landings last, since they need both.
    const turn = (upload: Upload) => (isGunFile(upload) ? 0 : isTable(upload) ? 2 : 1);
    void this.#openInTurn(uploads.toSorted((a, b) => turn(a) - turn(b)));
  }

  #layOut(): HTMLElement {
    const title = el("h1", {}, "Cannon calculator ", el("small", {}, "Create Big Cannons"));
    const fields = el(
      "div",
      { class: "fields" },
      this.#keeping.chooser,
      ...basicFields(this.#form),
    );
    const kinds = WEAPONS.map((value) => ({ value, label: inWords(value) }));
    const panels = morePanels(this.#form, {
      weapon: this.#weapon.segments("weapon", "Weapon", kinds),
      datapacks: this.#packs.element,
      world: this.#worlds.element,
      sightings: this.#sightings.element,
    });
    const results = [
      this.#report.element,
      this.#map.chart.element,
      this.#logbook.element,
      this.#report.details,
      ...[this.#loads, this.#side, this.#closeUp, this.#command].map(({ element }) => element),
    ];
    return el(
      "div",
      { class: "workbench" },
      el("div", { class: "card basics" }, title, fields),
      el("div", { class: "results" }, ...results),
      el("div", { class: "card more" }, ...panels, this.#designs.element, ...this.#keeping.panels),
    );
  }

  #typed(key: Key): void {
    const text = this.#form.values[key];
    const changes: Changes = { [key]: text };
    // Another load keeps the arc that the player chose.
    const arc = orderOf(this.state.values.pick)?.arc;
    if (key === "charges" && arc && Number(text) > 0) changes.pick = `${Number(text)}-${arc}`;
    this.#change(changes, key);
  }

  #change(changes: Changes, action?: string): void {
    this.commit(edited(this.state, changes), action);
  }

  #adopt(state: State): void {
    this.state = state;
    if (!losesLog(state, this.shelf)) this.context.saveParams(toLink(state));
    this.#update();
  }

  #followOtherTab(): void {
    this.shelf.reload();
    this.#keeping.refresh();
  }

  #update(): void {
    const { state } = this;
    this.solved = undefined;
    holdingStill(() => {
      this.#form.set(state.values);
      this.#weapon.set({ weapon: weaponOf(state.values) });
      this.#logbook.refresh();
      this.#keeping.refresh();
      if (state.values.world || isReplying(state.values)) void this.#solveLater(state);
      else this.#present(solve(state, this.shelf));
    });
  }

  /** A world reads files, and a trace may have to fetch its WebAssembly. */
  async #solveLater(state: State): Promise<void> {
    const { shelf, world } = this;
    this.#report.element.ariaBusy = "true";
    const work = async () => {
      const name = state.values.world;
      if (name && !world) {
        const why = `this shot goes through the world “${name}”: open its folder, or close it`;
        throw new InputError(why, "world");
      }
      if (isReplying(state.values)) return reply(state, shelf, world);
      return choose(state, await ask(requestOf(state, shelf), world));
    };
    const outcome = await work().catch((error) => {
      const cause = `a file could not be read (${messageOf(error)}); open it again, or reload`;
      return failure(error instanceof InputError ? error : new InputError(cause), state, shelf);
    });
    if (state === this.state) holdingStill(() => this.#present(outcome));
  }

  #present(outcome: Solved | Failed): void {
    const { values } = this.state;
    const fault = "fault" in outcome ? outcome.fault : undefined;
    const assumed = "fault" in outcome ? outcome.assumed : outcome.answer.assumed;
    this.#report.element.ariaBusy = "false";
    this.#map.cover(this.#worlds.land);
    if ("fault" in outcome) this.#refuse(outcome);
    else this.#show(outcome);
    const errorOf = (key: Key) => (fault?.key === key ? fault.message : "");
    this.#form.showErrors(fault?.key ? { [fault.key]: fault.message } : {});
    this.#packs.show(assumed?.datapacks ?? [], errorOf("datapacks"));
    this.#worlds.show(errorOf("world"));
    this.#sightings.show(values.sightings, errorOf("sightings"));
    this.#designs.refresh();
    const gun = JSON.stringify([{ ...values, target: "" }, assumed?.summary]);
    if (gun !== this.#described)
      describeControls(this.#form, optionsFor(values, this.shelf), assumed);
    this.#described = gun;
  }

  #show(solved: Solved): void {
    const { state } = this;
    const { answer } = solved;
    this.solved = solved;
    this.#targetY = heightAsText(answer.target_place[1]);
    this.#report.show(solved, state.values, standing(state));
    this.#loads.show(solved, state.values.pick !== "");
    showSide(this.#side, solved);
    showCloseUp(this.#closeUp, solved);
    if (answer.assumed.pivot) this.#showMap(answer.assumed.pivot);
    this.#showCommand(commandFor(state, solved));
  }

  #refuse({ fault, assumed }: Failed): void {
    this.#report.clear(fault.message, this.state.values, standing(this.state));
    this.#loads.show(undefined, false);
    this.#side.hide();
    this.#closeUp.hide();
    this.#showCommand("");
    // With only the target amiss, the map can still give one.
    if (fault.key === "target" && assumed?.pivot) {
      this.#targetY ??= heightAsText(assumed.pivot[1]);
      this.#showMap(assumed.pivot);
    } else this.#map.chart.hide();
  }

  #showCommand(text: string): void {
    this.#command.element.hidden = text === "";
    this.#command.show(text);
  }

  #showMap(pivot: Vector): void {
    const { land } = this.#worlds;
    const request = land && unlessBad(() => mapRequestOf(this));
    if (request) land.survey(request);
    else land?.stop();
    this.#map.show(pivot, this.solved);
  }

  #place([x, z]: Point): void {
    // A world knows the height of its ground.
    const parts = [Math.floor(x), ...(this.world ? [] : [this.#targetY]), Math.floor(z)];
    this.#change({ target: parts.join(), sightings: "" });
  }

  async #openInTurn(uploads: readonly Upload[]): Promise<void> {
    for (const upload of uploads) {
      const failed = (error: unknown) => `Could not open ${messageOf(error)}`;
      const notice = await this.#openOne(upload).catch(failed);
      if (!notice) continue;
      this.context.notify(notice);
      scrollTo({ top: 0 });
    }
  }

  /** Gives what the player should know, if anything. */
  async #openOne(upload: Upload): Promise<string> {
    if (upload instanceof File) {
      if (isTable(upload)) return this.#logbook.openTable(upload);
      if (!isGunFile(upload)) return this.#packs.add(upload);
      await this.#keeping.openFile(upload);
    } else if (await isWorld(upload)) await this.#worlds.open(upload.name, entriesOf(upload));
    else return this.#packs.add(upload);
    return "";
  }
}

/** The answer grows and shrinks above the control in use, which must stay under the finger. */
function holdingStill(change: () => void): void {
  const inUse = document.activeElement;
  const top = inUse?.getBoundingClientRect().top ?? 0;
  change();
  if (inUse?.getClientRects().length) scrollBy(0, inUse.getBoundingClientRect().top - top);
}

/** A block's centre as its whole number, and any other height exactly. */
function heightAsText(y: number): string {
  const block = Math.floor(y);
  return Math.abs(y - block - 0.5) < 1e-9 ? String(block) : y.toFixed(2);
}

// The cannon calculator: joins the fields, the answer, the pictures and the files.
import { loadLobshot } from "../lobshot.js";
import { damageNotice } from "../shell/link.js";
import type { ViewContext } from "../shell/view.js";
import { codeBlock } from "../ui/blocks.js";
import { el, messageOf } from "../ui/dom.js";
import { onDrop } from "../ui/files.js";
import { Form } from "../ui/form.js";
import { short } from "../ui/format.js";
import type { Point } from "../ui/svg.js";
import { Chart } from "./chart.js";
import { showCloseUp } from "./closeup.js";
import { commandFor } from "./command.js";
import { basicFields, describeControls, inWords, morePanels } from "./controls.js";
import { DatapackList } from "./datapacks.js";
import { FRESH, Keeping } from "./keeping.js";
import { fromLink, toLink } from "./link.js";
import { Loads } from "./loads.js";
import { RangeMap } from "./map.js";
import { Report } from "./report.js";
import { nameOf, valuesOf } from "./requests.js";
import { Shelf } from "./shelf.js";
import { showSide } from "./side.js";
import { type Failed, optionsFor, type Solved, solve } from "./solve.js";
import { isGunFile, readDatapack, readGunFile, type Upload, uploadsOf } from "./uploads.js";
import {
  BETWEEN_NAMES,
  becoming,
  type Changes,
  datapackNames,
  type Key,
  type Weapon,
  weaponOf,
} from "./values.js";

const WEAPONS: readonly Weapon[] = ["big_cannon", "autocannon", "drop_mortar"];

export async function mount(root: HTMLElement, context: ViewContext): Promise<void> {
  await loadLobshot();
  if (!context.signal.aborted) new Calculator(root, context);
}

class Calculator {
  #shelf = new Shelf();
  #form: Form<Key>;
  #weapon = new Form({ weapon: "" }, () => {
    this.#change(becoming(this.#weapon.values.weapon as Weapon));
  });
  #report: Report;
  #loads = new Loads((pick) => this.#change({ ...this.#lastShot, pick }));
  #command = codeBlock("Command");
  #packs = new DatapackList(
    (files) => void this.#open(files),
    (name) => this.#removeDatapack(name),
  );
  #keeping: Keeping;
  #side: Chart;
  #closeUp: Chart;
  #map: RangeMap;
  /** The height, as text, that a target set on the map keeps. */
  #targetY: string | undefined;
  /** How the shot that landed was fired. Another target or arc must not change that. */
  #lastShot: Changes = {};

  constructor(
    root: HTMLElement,
    private context: ViewContext,
  ) {
    const { signal, params } = context;
    const { values, damaged } = fromLink(params, this.#shelf);
    if (damaged.length > 0) context.notify(damageNotice(damaged));
    this.#form = new Form(values, (key) => this.#edited(key));
    this.#keeping = new Keeping(this.#form, this.#shelf, {
      change: (changes) => this.#change(changes),
      open: (files) => void this.#open(files),
    });
    this.#report = new Report((changes) => this.#change(changes), signal);
    this.#side = new Chart("side", "From the side", signal);
    this.#closeUp = new Chart("close-up", "At the target", signal);
    this.#map = new RangeMap((point) => this.#place(point), signal);
    root.append(this.#layOut(), this.#report.reminder);
    context.whileShown((shown) => {
      onDrop("Drop a datapack or a gun file", (what) => void this.#open(uploadsOf(what)), shown);
    });
    // A first visit keeps its plain address until something changes.
    if (this.#update() && params.size > 0) context.saveParams(toLink(this.#form.values));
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
    const weapon = this.#weapon.segments("weapon", "Weapon", kinds);
    const more = [...morePanels(this.#form, weapon, this.#packs.element), ...this.#keeping.panels];
    const pictures = [this.#side, this.#map.chart, this.#closeUp].map(({ element }) => element);
    const results = [this.#report, this.#loads].map(({ element }) => element);
    return el(
      "div",
      { class: "workbench" },
      el("div", { class: "card basics" }, title, fields),
      el("div", { class: "results" }, ...results, ...pictures, this.#command.element),
      el("div", { class: "card more" }, ...more),
    );
  }

  #edited(key: Key): void {
    if (key === "target") this.#change(this.#lastShot);
    else this.#change(key === "charges" ? { pick: "" } : {});
  }

  #change(changes: Changes): void {
    const inUse = document.activeElement;
    const top = inUse?.getBoundingClientRect().top ?? 0;
    this.#form.set(changes);
    if (this.#update()) this.context.saveParams(toLink(this.#form.values));
    // The answer grows and shrinks above the control in use, which must stay under the finger.
    if (inUse?.getClientRects().length) scrollBy(0, inUse.getBoundingClientRect().top - top);
  }

  /** Shows what the values give, and says whether they are fit for a link. */
  #update(): boolean {
    const outcome = solve(this.#form.values, this.#shelf);
    const fault = "fault" in outcome ? outcome.fault : undefined;
    const assumed = "fault" in outcome ? outcome.assumed : outcome.answer.assumed;
    if ("fault" in outcome) this.#refuse(outcome);
    else this.#show(outcome);
    this.#lastShot = "fault" in outcome ? {} : lastShotOf(outcome);
    const { values } = this.#form;
    const ofPacks = fault?.key === "datapacks";
    this.#form.showErrors(fault?.key ? { [fault.key]: fault.message } : {});
    this.#packs.show(datapackNames(values), assumed?.datapacks ?? [], ofPacks ? fault.message : "");
    this.#weapon.set({ weapon: weaponOf(values) });
    describeControls(this.#form, optionsFor(values, this.#shelf), assumed);
    this.#keeping.refresh();
    return !fault || ofPacks;
  }

  #show(solved: Solved): void {
    const { answer, shot } = solved;
    const { pick, landed } = this.#form.values;
    if (!landed && pick !== (shot && nameOf(shot))) this.#form.set({ pick: "" });
    this.#targetY = heightAsText(answer.target_place[1]);
    this.#report.show(solved);
    this.#loads.show(solved);
    showSide(this.#side, solved);
    showCloseUp(this.#closeUp, solved);
    if (answer.assumed.pivot) this.#map.show(answer.assumed.pivot, solved);
    this.#command.element.hidden = false;
    this.#command.show(commandFor(this.#form.values));
  }

  #refuse({ fault, assumed }: Failed): void {
    this.#report.clear(fault.message);
    this.#loads.show(undefined);
    this.#side.hide();
    this.#closeUp.hide();
    this.#command.element.hidden = true;
    this.#command.show("");
    // With only the target amiss, the map can still give one.
    if (fault.key === "target" && assumed?.pivot) {
      this.#targetY ??= heightAsText(assumed.pivot[1]);
      this.#map.show(assumed.pivot, undefined);
    } else this.#map.chart.hide();
  }

  #place([x, z]: Point): void {
    this.#change({
      ...this.#lastShot,
      target: `${Math.floor(x)},${this.#targetY},${Math.floor(z)}`,
    });
  }

  async #open(uploads: readonly Upload[]): Promise<void> {
    // A gun first, since it brings its own list of datapacks.
    const guns = uploads.filter(isGunFile);
    for (const upload of [...guns, ...uploads.filter((upload) => !isGunFile(upload))]) {
      try {
        await (isGunFile(upload) ? this.#openGun(upload) : this.#openDatapack(upload));
      } catch (error) {
        this.context.notify(`Could not open ${messageOf(error)}`);
        scrollTo({ top: 0 });
      }
    }
  }

  async #openGun(file: File): Promise<void> {
    this.#change({ ...valuesOf(await readGunFile(file)), ...FRESH });
    this.#keeping.announce(`Opened ${file.name}. Save it to keep it in this browser.`);
  }

  async #openDatapack(upload: Upload): Promise<void> {
    const pack = await readDatapack(upload);
    if (!this.#shelf.addDatapack(pack)) {
      this.context.notify(`This browser would not keep ${pack.name}, so add it again next time.`);
    }
    const names = new Set([...datapackNames(this.#form.values), pack.name]);
    this.#change({ datapacks: [...names].join(BETWEEN_NAMES) });
    this.#packs.unfold();
  }

  #removeDatapack(name: string): void {
    const names = datapackNames(this.#form.values).filter((other) => other !== name);
    this.#shelf.releaseDatapack(name);
    this.#change({ datapacks: names.join(BETWEEN_NAMES) });
  }
}

function lastShotOf({ answer }: Solved): Changes {
  const angles = answer.correction?.fired_at.map((degrees) => short(degrees, 6));
  const charges = answer.log.landings?.at(-1)?.charges;
  return angles ? { current: angles.join(", "), charges: String(charges ?? "") } : {};
}

/** A block's centre as its whole number, and any other height exactly. */
function heightAsText(y: number): string {
  const block = Math.floor(y);
  return Math.abs(y - block - 0.5) < 1e-9 ? String(block) : y.toFixed(2);
}

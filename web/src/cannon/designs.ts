// What to build for a range, on the gun's own server.
import { type Design, type DesignRequest, InputError } from "lobshot";
import { foldedPanel } from "../ui/blocks.js";
import { button, el, fill } from "../ui/dom.js";
import { Form } from "../ui/form.js";
import { fixed, sentence } from "../ui/format.js";
import { inWords } from "./controls.js";
import { type Desk, News } from "./desk.js";
import { gunOf, read, unlessBad } from "./requests.js";
import { isSame } from "./shelf.js";
import { datapacksOf, inDimensionOf } from "./solve.js";
import { edited } from "./state.js";
import { loadTools } from "./tools.js";
import { becoming, type Changes, type Values, weaponOf } from "./values.js";

/** What a design decides. */
const UNBUILT: Changes = {
  material: "",
  breech: "",
  welded: "",
  length: "",
  barrels: "",
  charges: "",
};

export class Designs {
  #form = new Form({ range: "", height: "", within: "" }, () => this.refresh());
  #list = el("ol", { class: "packs", "aria-label": "Designs" });
  #news = new News();
  /** The question that the list answers. */
  #asked: DesignRequest | undefined;
  readonly element = foldedPanel(
    "What to build",
    this.#form.text("range", "Range", { unit: "blocks", placeholder: "the target’s" }),
    this.#form.text("height", "Rise", { unit: "blocks", placeholder: "the target’s" }),
    this.#form.text("within", "Scatter within", { unit: "blocks", placeholder: "5" }),
    el(
      "div",
      { class: "row" },
      button("Find designs", () => this.#news.attempt(() => this.#find())),
    ),
    this.#news.element,
    this.#list,
  );

  constructor(private desk: Desk) {}

  /** Takes the designs off show once they answer another question. */
  refresh(): void {
    if (
      this.#asked &&
      isSame(
        this.#asked,
        unlessBad(() => this.#request()),
      )
    )
      return;
    this.#asked = undefined;
    fill(this.#list);
    this.#news.tell();
  }

  get #unbuilt(): Values {
    const { values } = this.desk.state;
    const weapon = weaponOf(values) === "big_cannon" ? {} : becoming("big_cannon");
    return { ...values, ...weapon, ...UNBUILT, pick: "" };
  }

  #request(): DesignRequest {
    const { solved, shelf } = this.desk;
    const number = (key: "range" | "height" | "within") => {
      const text = this.#form.values[key].trim();
      return text === "" ? undefined : (read(key, "number", text) as number);
    };
    const range = number("range") ?? solved?.answer.distance;
    if (range === undefined) throw new InputError("give a range, or a target");
    return {
      range,
      height: number("height") ?? solved?.answer.height,
      within: number("within"),
      gun: inDimensionOf(solved, gunOf(this.#unbuilt)),
      datapacks: datapacksOf(this.#unbuilt, shelf),
    };
  }

  async #find(): Promise<string> {
    const tools = await loadTools();
    const request = this.#request();
    const { designs, advice, warnings } = tools.design(request);
    this.#asked = request;
    fill(this.#list, ...designs.map((design) => this.#item(design)));
    return [advice, ...warnings.map(({ message }) => sentence(message))].join(" ");
  }

  #item(design: Design): HTMLElement {
    const { material, breech, length, charges, least_version } = design;
    const name = inWords(breech ? `${material}, ${breech} breech` : material);
    const build = { material, breech: breech ?? "", length: `${length}`, charges: `${charges}` };
    const use = button("Use", () => {
      this.desk.commit(edited(this.desk.state, { ...this.#unbuilt, ...build }));
    });
    use.ariaLabel = `Use ${name}`;
    const lines = [
      `${design.chamber_blocks} chambers and ${design.barrel_blocks} barrels, for ${charges} charges`,
      `Scatters ${fixed(design.miss, 1)} blocks on the ${design.arc} arc`,
      least_version && `Needs version ${least_version} or later`,
    ];
    const facts = el("ul", {}, ...lines.map((line) => line && el("li", {}, line)));
    return el("li", {}, el("strong", {}, name), use, facts);
  }
}

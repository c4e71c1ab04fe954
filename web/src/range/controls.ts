// The column of controls. The rocket's name is the truth: program, law and top attack edit it.
import { panel } from "../ui/blocks.js";
import { button, el } from "../ui/dom.js";
import type { Option } from "../ui/fields.js";
import { Form } from "../ui/form.js";
import { SHOTS } from "./camera.js";
import { type Catalogue, type Choice, type Edit, rocket, usualName } from "./engine.js";
import { MOST_FLIGHT, nameFault, type Plan, plan, type Settings } from "./settings.js";

type Key = keyof Settings | "program" | "law" | "top";

/** Where a choice's own word says too little. */
const LABELS: Record<string, string> = {
  "scenario coord": "Coordinates",
  "scenario coord-top": "Coordinates, top attack",
  "scenario coord-far": "Far coordinates",
  "scenario standing": "Standing player",
  "scenario standing-top": "Standing player, top attack",
  "scenario sprinting": "Sprinting player",
  "scenario elytra": "Player on elytra",
  "scenario dodging": "Dodging player",
  "scenario elytra-weaving": "Weaving on elytra",
  "scenario elytra-dodging": "Dodging on elytra",
  "scenario trees": "Launch under trees",
  "scenario late-lock": "Late lock-on behind a wall",
  "scenario seekerless": "Seekerless shot from a tower",
  "scenario cheap-motor": "Cheap motor",
  "program search": "entity, locked after launch",
  "program hold": "straightWOGravity",
};

function options(kind: string, choices: Choice[]): Option[] {
  return choices.map(({ word }) => ({ value: word, label: LABELS[`${kind} ${word}`] ?? word }));
}

export class Controls {
  readonly panels: HTMLElement[];
  readonly camera: HTMLElement;
  private readonly form: Form<Key>;
  /** The last name that was sound, which the selects edit while the field holds a wrong one. */
  private soundName: string;
  /**
   * The last rocket with a law that the player chose, and its scenario. Its options come back after
   * a scenario or a program that has no use for them.
   */
  private chosen: { name: string; scenario: string };

  constructor(
    settings: Settings,
    private readonly catalogue: Catalogue,
    onChange: (key: Key) => void,
  ) {
    const form = new Form<Key>({ ...settings, program: "", law: "", top: "" }, (key) => {
      this.follow(key);
      onChange(key);
    });
    this.form = form;
    this.soundName = settings.name;
    this.chosen = { name: usualName(settings.scenario), scenario: settings.scenario };
    this.remember();
    const wide = { wide: true };
    const next = button("Next flight", () => {
      form.set({ flight: String(((Number(form.values.flight) || 0) % MOST_FLIGHT) + 1) });
      onChange("flight");
    });
    this.panels = [
      panel(
        "What to fly",
        form.select("scenario", "Scenario", options("scenario", catalogue.scenarios), wide),
        form.select("program", "Program", options("program", catalogue.programs), wide),
        form.select("law", "Steering law", options("law", catalogue.laws), wide),
        form.toggle("top", "Top attack"),
        form.text("name", "Rocket name", wide),
      ),
      panel(
        "The mod",
        form.text("late", "Late replies", { unit: "%", slider: { min: 0, max: 50, step: 1 } }),
        form.toggle("limit", "Limit turns to 10° a tick"),
        form.text("seed", "Seed"),
        form.text("flight", "Flight number"),
        el("div", { class: "row" }, next),
      ),
    ];
    const shots = SHOTS.map((value) => ({
      value,
      label: value.charAt(0).toUpperCase() + value.slice(1),
    }));
    this.camera = form.segments("camera", "Camera", shots);
  }

  get settings(): Settings {
    return this.form.values;
  }

  set(changes: Partial<Settings>): void {
    this.form.set(changes);
    if (changes.name) this.remember();
  }

  /** Marks what is wrong and brings the controls into step. Gives the plan, if all is sound. */
  check(): Plan | undefined {
    const { form, catalogue } = this;
    const checked = plan(form.values);
    form.showErrors(checked.errors);
    if (!checked.errors.name) this.soundName = form.values.name;
    const { program, law, top, recipe } = rocket(this.soundName);
    form.set({ program, law: law ?? "", top: top ? "1" : "" });
    form.setVisible("law", law !== null);
    form.setVisible("top", law !== null);
    form.describe("name", { hint: checked.errors.name ? "" : `Craft it from ${recipe}.` });
    const lists = {
      scenario: catalogue.scenarios,
      program: catalogue.programs,
      law: catalogue.laws,
    };
    for (const key of ["scenario", "program", "law"] as const) {
      const chosen = lists[key].find(({ word }) => word === form.values[key]);
      form.describe(key, { hint: chosen?.about ?? "" });
    }
    return checked.plan;
  }

  private follow(key: Key): void {
    const { scenario, program, law, top } = this.form.values;
    const rename = (name: string, edit: Edit): void => {
      this.form.set({ name: rocket(name, edit).name });
    };
    const scenarios: Edit["scenarios"] = [this.chosen.scenario, scenario];
    if (key === "scenario") rename(this.chosen.name, { scenarios });
    if (key === "program") rename(this.chosen.name, { scenarios, program });
    if (key === "law") rename(this.soundName, { law });
    if (key === "top") rename(this.soundName, { top: top !== "" });
    if (key === "name" || key === "law" || key === "top") this.remember();
  }

  private remember(): void {
    const { name, scenario } = this.form.values;
    if (!nameFault(name) && rocket(name).law !== null) this.chosen = { name, scenario };
  }
}

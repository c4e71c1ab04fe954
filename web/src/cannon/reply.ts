// Aims at a sighted shell, or at the gun that fired it.
import { InputError, type TraceRequest } from "lobshot";
import type { World } from "lobshot/cannon-tools";
import { el } from "../ui/dom.js";
import { fieldsOf, naming } from "./requests.js";
import type { Shelf } from "./shelf.js";
import { ask, choose, gunRequestOf, requestOf, type Solved } from "./solve.js";
import type { State } from "./state.js";
import { loadTools } from "./tools.js";
import { FUZE, given, keysOf, MAX_SIGHTINGS_LENGTH, SHIP, TRACE, weaponOf } from "./values.js";

/** @throws {InputError} */
export async function reply(state: State, shelf: Shelf, world: World | undefined): Promise<Solved> {
  const { values } = state;
  const request: TraceRequest = {
    ...gunRequestOf(state, shelf),
    ...fieldsOf(values, { ...TRACE, delay: "number", walls: "boxes" }),
    table: values.sightings,
    reply: true,
    drawing: true,
    words: true,
    naming,
  };
  const traced = await (world ?? (await loadTools())).trace(request);
  if (!traced.reply) throw new InputError("there is nothing to reply to", "sightings");
  if (weaponOf(values) !== "autocannon") {
    // The source stands still, so it is a target like any other, with a fuze and a ship.
    const target = traced.reply.target_place;
    const answer = await ask({ ...requestOf(state, shelf), target }, world);
    return { ...choose(state, answer), traced };
  }
  const [unheeded] = given(values, [...keysOf(SHIP), ...keysOf(FUZE)]);
  if (unheeded) throw new InputError("a shot at a shell cannot allow for this", unheeded[0]);
  return { ...choose(state, traced.reply), traced };
}

/** The table of sightings, which takes several lines. */
export class Sightings {
  #area = el("textarea", {
    id: "sightings",
    rows: 4,
    maxlength: MAX_SIGHTINGS_LENGTH,
    spellcheck: "false",
    placeholder: "0, -740.7, 141.4, 266.6\n40, -790.1, 161.7, 450.9",
    "aria-describedby": "sightings-error",
  });
  #error = el("p", { class: "field-error", id: "sightings-error" });
  readonly element = el(
    "div",
    { class: "field wide" },
    el(
      "label",
      { class: "field-label", for: "sightings" },
      "Sightings",
      el("span", { class: "field-unit" }, " tick, X, Y, Z on each line"),
    ),
    this.#area,
    this.#error,
    el(
      "p",
      { class: "field-hint" },
      "A big cannon or a mortar then aims at its source, and an autocannon at the shell itself.",
    ),
  );

  constructor(onInput: (text: string) => void) {
    this.#area.addEventListener("input", () => onInput(this.#area.value));
  }

  show(text: string, error: string): void {
    if (this.#area.value !== text) this.#area.value = text;
    this.#error.textContent = error;
    this.#area.ariaInvalid = error ? "true" : null;
    if (error) this.element.closest("details")?.setAttribute("open", "");
  }
}

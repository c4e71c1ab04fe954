// Plays one flight: the picture, the time slider, the present tick's figures and the verdict.
import { prefersReducedMotion } from "../shell/theme.js";
import { callout, figures } from "../ui/blocks.js";
import { button, el, fill } from "../ui/dom.js";
import { fixed, sentence } from "../ui/format.js";
import { type Catalogue, type Film, frameAt } from "./engine.js";
import { SQUARE } from "./props.js";
import { Stage, ZOOM_STEP } from "./stage.js";

export class Player {
  readonly element: HTMLElement;
  readonly stage: Stage;
  private readonly slider = el("input", { type: "range", min: 0, step: 1, "aria-label": "Time" });
  private readonly toggle = button("Play", () => this.playOrPause(), "primary");
  private readonly clock = el("span", { class: "range-clock" });
  private readonly readout = el("div");
  private readonly verdict = el("div", { class: "range-verdict", role: "status" });
  private readonly showing: HTMLElement;
  private readonly excuse = el("div", { class: "range-excuse", role: "status" });
  private film: Film | undefined;
  /** In frames from launch. */
  private time = 0;
  private animation = 0;

  constructor(
    private readonly catalogue: Catalogue,
    cameraChoice: HTMLElement,
    signal: AbortSignal,
  ) {
    this.stage = new Stage(catalogue.hit_radius, signal);
    const zoom = (mark: string, label: string, factor: number): HTMLElement =>
      Object.assign(
        button(mark, () => this.stage.zoom(factor)),
        { ariaLabel: label },
      );
    const tools = el("div", { class: "range-tools" }, cameraChoice);
    tools.append(zoom("−", "Zoom out", 1 / ZOOM_STEP), zoom("+", "Zoom in", ZOOM_STEP));
    const key =
      `Drag to look around. A square is ${SQUARE} blocks, an upright line is a tick, and a ` +
      "burst inside the target's ball is a hit.";
    this.showing = el(
      "div",
      {},
      el("div", { class: "range-screen" }, this.stage.element, tools),
      el(
        "div",
        { class: "range-desk" },
        el("div", { class: "range-transport" }, this.toggle, this.slider, this.clock),
        this.readout,
        this.verdict,
        el("p", { class: "field-hint" }, key),
      ),
    );
    const attributes = { class: "card range-player", "aria-label": "The flight" };
    this.element = el("section", attributes, this.showing, this.excuse);
    this.slider.addEventListener("input", () => {
      this.pause();
      this.seek(Number(this.slider.value));
    });
  }

  /** Plays `film` from its launch. Someone who wants less motion gets its end instead. */
  show(film: Film): void {
    this.pause();
    this.film = film;
    this.showing.hidden = false;
    fill(this.excuse);
    fill(this.verdict, verdictOn(film));
    this.slider.max = String(this.end);
    this.seek(prefersReducedMotion() ? this.end : 0);
    this.stage.load(film);
    if (!prefersReducedMotion()) this.playOrPause();
  }

  /** Shows `why` in place of a flight. */
  refuse(why: string): void {
    this.pause();
    this.film = undefined;
    this.showing.hidden = true;
    this.stage.load(undefined);
    fill(this.excuse, callout("bad", why));
  }

  focus(): void {
    this.toggle.focus();
  }

  pause(): void {
    cancelAnimationFrame(this.animation);
    this.animation = 0;
    this.toggle.textContent = "Play";
  }

  private get end(): number {
    return (this.film?.frames.length ?? 1) - 1;
  }

  private playOrPause(): void {
    if (this.animation) {
      this.pause();
      return;
    }
    const from = this.time < this.end ? this.time : 0;
    let started: number | undefined;
    const advance = (now: number): void => {
      started ??= now;
      const ticks = ((now - started) / 1000) * this.catalogue.ticks_per_second;
      this.seek(Math.min(from + ticks, this.end));
      if (this.time < this.end) this.animation = requestAnimationFrame(advance);
      else this.pause();
    };
    this.toggle.textContent = "Pause";
    this.animation = requestAnimationFrame(advance);
  }

  private seek(time: number): void {
    if (!this.film) return;
    this.time = time;
    this.stage.seek(time);
    const { tick, speed, height, distance, burning, seeker } = frameAt(this.film, time);
    const seconds = fixed(tick / this.catalogue.ticks_per_second, 2);
    this.slider.value = String(Math.floor(time));
    this.slider.ariaValueText = `tick ${tick}, ${seconds} seconds`;
    this.clock.textContent = `tick ${tick} · ${seconds} s`;
    const shown = figures([
      ["Speed", fixed(speed, 1), "blocks/t"],
      ["Height", fixed(height, 1), "blocks"],
      distance === null ? ["To target", "–"] : ["To target", fixed(distance, 1), "blocks"],
      ["Motor", burning ? "burning" : "spent"],
      ["Seeker", seeker ?? "none"],
    ]);
    fill(this.readout, shown);
  }
}

function verdictOn(film: Film): HTMLElement {
  const { hit, miss, reason, ending_about, dive_deg } = film;
  const say = (tone: "good" | "warn" | "bad" | "info", word: string, rest: string): HTMLElement =>
    callout(tone, el("strong", {}, word), ` ${rest}`);
  const at = `at tick ${frameAt(film, Number.POSITIVE_INFINITY).tick}.`;
  const why = reason ? sentence(reason) : ending_about;
  if (film.ending === "disarmed") return say("warn", `Disarmed ${at}`, why);
  if (film.ending === "dropped") return say("warn", `Dropped ${at}`, why);
  if (miss === null) return say("info", `Burst ${at}`, `${ending_about} It had no target.`);
  const slope = `${dive_deg < 0 ? "climbing" : "diving"} at ${fixed(Math.abs(dive_deg), 0)}°`;
  if (film.target_is_estimate) {
    const from = "where the rocket believed its target to be";
    const unknown = "The recording does not show the real target.";
    return say("info", `Burst ${at}`, `${fixed(miss, 1)} blocks from ${from}. ${unknown}`);
  }
  const how = `${fixed(miss, 1)} blocks from the target, ${slope}. ${ending_about}`;
  return hit ? say("good", `Hit ${at}`, how) : say("bad", `Miss ${at}`, how);
}

// The rocket range: watch one flight of mc_missile's rockets, compare the laws, open a recording.
import "./range.css";
import { prefersReducedMotion } from "../shell/theme.js";
import type { ViewContext } from "../shell/view.js";
import { callout, codeBlock, panel } from "../ui/blocks.js";
import { button, el, fill, messageOf } from "../ui/dom.js";
import { fileButton, onDrop } from "../ui/files.js";
import { sentence } from "../ui/format.js";
import type { Shot } from "./camera.js";
import { Comparison, FLIGHTS } from "./comparison.js";
import { Controls } from "./controls.js";
import { type Catalogue, type Film, fly, loadEngine, readRecording } from "./engine.js";
import { Player } from "./player.js";
import { command, fromLink, plan as planOf, toLink } from "./settings.js";

export async function mount(root: HTMLElement, context: ViewContext): Promise<void> {
  const { signal } = context;
  const catalogue = await loadEngine();
  if (signal.aborted) return;

  const controls = new Controls(fromLink(context, catalogue), catalogue, (key) => {
    if (key === "camera") aimCamera();
    else update();
  });
  const player = new Player(catalogue, controls.camera, signal);
  const comparison = new Comparison(catalogue, () => void compareAndReveal(), watch, signal);
  const commandLine = codeBlock("The same volley on the command line");
  const banner = el("div", { class: "range-banner", hidden: true });

  function save(): void {
    context.saveParams(toLink(controls.settings));
  }

  function aimCamera(): void {
    player.stage.choose(controls.settings.camera as Shot);
    save();
  }

  function update(): void {
    const plan = controls.check();
    // The comparison does not depend on which flight is watched.
    const isCompared = comparison.showFor(planOf({ ...controls.settings, flight: "1" }).plan);
    controls.set({ volley: isCompared ? "1" : "" });
    save();
    showBanner();
    commandLine.show(plan ? command(plan.request, FLIGHTS) : "");
    if (!plan) {
      player.refuse("Correct the marked field to see a flight.");
      return;
    }
    player.show(fly(plan.request, plan.flight));
  }

  async function compare(): Promise<boolean> {
    const plan = controls.check();
    if (!plan) {
      root.querySelector<HTMLElement>("[aria-invalid]")?.focus();
      return false;
    }
    controls.set({ volley: "1" });
    save();
    return comparison.fly(plan);
  }

  async function compareAndReveal(): Promise<void> {
    if (await compare()) reveal(comparison.element);
  }

  function watch(name: string, number: number): void {
    controls.set({ name, flight: String(number + 1) });
    update();
    reveal(player.element);
  }

  /** With `text`, says that the player shows a file; what belongs to the range steps aside. */
  function showBanner(text?: string): void {
    const back = button("Back to the range", () => {
      update();
      player.focus();
    });
    fill(banner, text && callout("info", text), text && back);
    banner.hidden = !text;
    for (const part of [comparison.element, commandLine.element, ...controls.panels]) {
      part.hidden = !banner.hidden;
    }
  }

  async function open([file]: File[]): Promise<void> {
    if (!file) return;
    try {
      const film = await read(file, catalogue);
      if (signal.aborted) return;
      player.show(film);
      showBanner(`${file.name}: the recorded flight of “${film.name}”.`);
    } catch (error) {
      player.refuse(sentence(messageOf(error)));
      showBanner(`${file.name} could not be opened.`);
    }
    reveal(banner);
  }

  context.whileShown((shown) => {
    onDrop("Drop a recorded flight", (dropped) => void open([...dropped.files]), shown);
    shown.addEventListener("abort", () => player.pause());
  });
  const recording = panel(
    "A flight from your server",
    fileButton("Open a recording", ".jsonl,.json,.txt", (files) => void open(files)),
    el(
      "p",
      { class: "field-hint" },
      el("code", {}, "lobshot missile serve --record DIR"),
      " keeps each flight as a file. Opening one uploads nothing.",
    ),
  );
  const about = "Guided firework rockets of the Minecraft mod mc_missile, on the mod's own tick.";
  const side = el("div", { class: "card range-controls" }, ...controls.panels, recording);
  root.append(
    el("header", {}, el("h1", {}, "Rocket range"), el("p", { class: "muted" }, about)),
    el(
      "div",
      { class: "workbench" },
      el("div", { class: "stack" }, banner, player.element),
      side,
      el("div", { class: "stack" }, comparison.element, commandLine.element),
    ),
  );

  const compared = controls.settings.volley !== "";
  aimCamera();
  update();
  if (compared) void compare();
}

async function read(file: File, { most_recording_bytes: most }: Catalogue): Promise<Film> {
  if (file.size > most) throw new Error(`a recording takes at most ${most / 2 ** 20} MiB`);
  return readRecording(new Uint8Array(await file.arrayBuffer()));
}

function reveal(element: HTMLElement): void {
  element.scrollIntoView({
    behavior: prefersReducedMotion() ? "auto" : "smooth",
    block: "nearest",
  });
}

// The playground: joins the fields, the stage, the solver and the report.
import type { GameSummary } from "lobshot";
import { damageNotice } from "../shell/link.js";
import type { ViewContext } from "../shell/view.js";
import { button, el } from "../ui/dom.js";
import { Form } from "../ui/form.js";
import { History } from "../ui/history.js";
import { type Change, reset, type State, togglingPlanet, withGame } from "./changes.js";
import { buildArcChoice, buildControls, describeControls } from "./controls.js";
import { DRAG_PIXELS } from "./gestures.js";
import { findGame, fromLink, toLink } from "./link.js";
import { play } from "./playback.js";
import { Report } from "./report.js";
import type { Rejection, Scene, Solved } from "./scene.js";
import { findErrors, readSetup, type Setup } from "./setup.js";
import { Solver } from "./solver.js";
import { type Framing, Stage } from "./stage.js";
import { CHOICES, type Changes, defaultsFor, type Key, scaleOf } from "./values.js";
import { outcomeOf } from "./words.js";

/** An answer that takes longer than this is not waited for: the old one fades, and says so. */
const LATE_MS = 120;
/** A dragged handle waits this long for its answer, so as to be drawn with it, and then moves alone. */
const HANDLE_MS = 12;
/** Once a dragged handle has rested this long, shading that was left behind catches up. */
const REST_MS = 80;

export async function mount(root: HTMLElement, context: ViewContext): Promise<void> {
  const solver = new Solver(context.signal);
  await new Playground(root, context, solver, await solver.games).opened;
}

class Playground {
  /** Settles when the first answer is on show, or is late. */
  readonly opened: Promise<void>;
  #onOpened = () => {};
  #form: Form<Key>;
  #state: State;
  #history: History<State>;
  #stage: Stage;
  #report = new Report((changes) => {
    this.#change(changes, "keep in view");
    this.#fire.focus();
  });
  #fire = button("Fire", () => this.#shoot(), "primary");
  #wall = button("Wall", () => this.#toggleWall(), "addition source");
  #planet = button(
    "Planet",
    () => this.#replace(togglingPlanet(this.#state, this.games)),
    "addition",
  );
  #trigger = el("div", { class: "trigger" }, this.#fire);
  #hint = el("p", { class: "muted", "aria-live": "polite" });
  #bench = el("div", { class: "workbench" });

  #setup: Setup | undefined;
  #scene: Scene | undefined;
  #framing: Framing = "fit";
  #isFromLink = true;
  #firesWhenSolved = false;
  #lateTimer: number | undefined;
  #restTimer: number | undefined;
  #handleTimer: number | undefined;
  #stopShot = () => {};

  constructor(
    root: HTMLElement,
    private context: ViewContext,
    private solver: Solver,
    private games: readonly GameSummary[],
  ) {
    this.opened = new Promise((resolve) => {
      this.#onOpened = resolve;
    });
    const { values, damaged } = fromLink(context.params, games);
    if (damaged.length > 0) context.notify(damageNotice(damaged));
    this.#state = { values };
    this.#history = new History(this.#state, (state) => this.#show(state, this.#framingFor(state)));
    this.#form = new Form(values, (key) => this.#edited(key));
    const host = { setup: () => this.#setup, move: this.#change.bind(this) };
    this.#stage = new Stage(host, context.signal);
    root.append(this.#layOut());
    this.#letWallBeDraggedIn();
    solver.onSolved = (solved, isLatest) => this.#solved(solved, isLatest);
    context.whileShown((shown) => this.#history.listenToKeys(shown));
    context.signal.addEventListener("abort", () => {
      this.#stopShot();
      clearTimeout(this.#restTimer);
    });
    this.#describe();
    this.#update("fit");
  }

  get #game(): GameSummary {
    return findGame(this.games, this.#state.values.game);
  }

  #layOut(): HTMLElement {
    const tools = el(
      "div",
      { class: "row" },
      this.#wall,
      this.#planet,
      this.#history.undoButton,
      this.#history.redoButton,
      button("Reset", () => this.#replace(reset(this.#state, this.games)), "quiet"),
    );
    const head = el("div", { class: "stage-head" }, el("h1", {}, "Playground"), this.#hint, tools);
    const { verdict, numbers, status, code } = this.#report;
    this.#trigger.append(buildArcChoice(this.#form));
    const answer = el(
      "section",
      { class: "report", "aria-label": "Answer" },
      this.#trigger,
      verdict,
      numbers,
      status,
    );
    const theatre = el("div", { class: "card theatre" }, head, this.#stage.element, answer);
    this.#bench.append(theatre, buildControls(this.#form, this.games), code);
    return this.#bench;
  }

  #describe(note = ""): void {
    const { mode, wall, planet } = this.#state.values;
    describeControls(this.#form, this.#game);
    this.#wall.ariaPressed = String(wall !== "");
    this.#planet.ariaPressed = String(planet !== "");
    const usual = mode === "aim" ? "Click to place the target." : "Drag the knob to aim.";
    const hint = note || `${usual} Drag the picture to pan.`;
    if (this.#hint.textContent !== hint) this.#hint.textContent = hint;
    this.#hint.className = note ? "note" : "muted";
  }

  #edited(key: Key): void {
    const { values } = this.#form;
    if (key === "game") {
      this.#replace(withGame(this.#state, this.games, values.game));
      return;
    }
    // Only a shot set by hand can point backward.
    const turns = (key === "mode" || key === "fix") && Math.abs(Number(values.angle)) > 90;
    const angle = turns ? defaultsFor(this.#game).angle : values.angle;
    // What is typed into one field is one step to undo.
    this.#change({ ...values, angle }, "keep in view", key in CHOICES ? undefined : key);
  }

  /** Changes that follow each other with the same `action` are undone together. */
  #change(changes: Changes, framing: Framing, action?: unknown): void {
    const state = { ...this.#state, values: { ...this.#state.values, ...changes } };
    this.#history.record(state, action);
    this.#show(state, framing);
  }

  #replace({ state, note }: Change): void {
    this.#history.record(state);
    this.#show(state, this.#framingFor(state), note);
  }

  /** A scene of another size or kind is framed anew. */
  #framingFor({ values }: State): Framing {
    const isResized =
      scaleOf(findGame(this.games, values.game)).length !== scaleOf(this.#game).length;
    return isResized || values.planet !== this.#state.values.planet ? "fit" : "keep in view";
  }

  #show(state: State, framing: Framing, note = ""): void {
    const isDragged = framing === "hold" && state.values.wall === this.#state.values.wall;
    [this.#state, this.#isFromLink] = [state, false];
    this.#form.set(state.values);
    if (!isDragged) this.#describe(note);
    this.context.saveParams(toLink(state.values));
    this.#update(framing);
  }

  #toggleWall(): void {
    this.#change({ wall: this.#state.values.wall ? "" : "1" }, "keep in view");
  }

  #letWallBeDraggedIn(): void {
    let press: PointerEvent | undefined;

    this.#wall.addEventListener("pointerdown", (event) => {
      press = this.#state.values.wall ? undefined : event;
      this.#wall.setPointerCapture(event.pointerId);
    });
    this.#wall.addEventListener("pointermove", (event) => {
      if (!press || event.buttons === 0) return;
      if (Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) < DRAG_PIXELS)
        return;
      this.#change({ wall: "1" }, "hold", press);
      this.#stage.carry("wall", event, press);
      press = undefined;
    });
  }

  #update(framing: Framing, isHurried = framing === "hold"): void {
    this.#stopShot();
    clearTimeout(this.#restTimer);
    this.#firesWhenSolved = false;
    // A fit that is still owed is made, but never under a handle that is being dragged.
    if (this.#framing !== "fit" || framing === "hold") this.#framing = framing;
    const errors = findErrors(this.#state.values);
    if (Object.keys(errors).length > 0) {
      this.solver.cancel();
      this.#refuse({ errors, message: "" });
      return;
    }
    this.#setup = readSetup(this.#state.values, this.#game);
    const follow = () => this.#setup && this.#stage.show(this.#setup, this.#scene);
    clearTimeout(this.#handleTimer);
    if (isHurried && this.#bench.ariaBusy === "true") follow();
    else if (isHurried) this.#handleTimer = window.setTimeout(follow, HANDLE_MS);
    this.#bench.ariaBusy = "true";
    this.solver.ask({ setup: this.#setup, isHurried });
    if (this.#bench.classList.contains("late")) this.#showWaiting();
    this.#lateTimer ??= window.setTimeout(() => this.#showWaiting(), LATE_MS);
  }

  #showWaiting(): void {
    this.#bench.classList.add("late");
    this.#report.clear({ tone: "info", text: "Solving…" });
    if (this.#framing === "fit") this.#scene = undefined;
    if (this.#setup)
      this.#stage.show(this.#setup, this.#scene, this.#scene ? "hold" : this.#framing);
    this.#onOpened();
  }

  #stopWaiting(): void {
    clearTimeout(this.#lateTimer);
    clearTimeout(this.#handleTimer);
    this.#lateTimer = undefined;
    this.#bench.classList.remove("late");
  }

  #solved(solved: Solved, isLatest: boolean): void {
    if ("errors" in solved) {
      if (isLatest) this.#refuse(solved);
      return;
    }
    this.#scene = solved;
    if (!isLatest && (this.#framing === "fit" || this.#bench.classList.contains("late"))) {
      this.#showWaiting();
      return;
    }
    this.#stopWaiting();
    this.#form.showErrors({});
    this.#fire.ariaDisabled = String(!solved.chosen);
    const hits = solved.lines.filter((line) => line.elevation !== undefined);
    this.#trigger.classList.toggle("no-choice", hits.length < 2);
    const isDragged = this.#framing === "hold";
    this.#stage.show((isDragged && this.#setup) || solved.setup, solved, this.#framing);
    this.#report.show(solved);
    this.#bench.classList.toggle("old-region", solved.isRegionOld);
    if (isLatest) this.#settle(solved);
    else this.#lateTimer = window.setTimeout(() => this.#showWaiting(), LATE_MS);
  }

  /** The answer on show is that of the present values. */
  #settle({ isRegionOld }: Scene): void {
    // A first visit keeps its plain address until something changes.
    if (this.#isFromLink && this.context.params.size > 0)
      this.context.saveParams(toLink(this.#state.values));
    [this.#framing, this.#isFromLink] = ["hold", false];
    this.#bench.ariaBusy = "false";
    this.#onOpened();
    if (this.#firesWhenSolved) this.#shoot();
    else if (isRegionOld)
      this.#restTimer = window.setTimeout(() => this.#update("hold", false), REST_MS);
  }

  #refuse({ errors, message, offer }: Rejection): void {
    const keys = Object.keys(errors) as Key[];
    if (this.#isFromLink && keys.length > 0) {
      this.context.notify(damageNotice(keys));
      const usual = defaultsFor(this.#game);
      this.#change(Object.fromEntries(keys.map((key) => [key, usual[key]])), "fit");
      return;
    }
    this.#stopWaiting();
    this.#isFromLink = false;
    this.#scene = undefined;
    this.#form.showErrors(errors);
    this.#fire.ariaDisabled = "true";
    this.#trigger.classList.add("no-choice");
    this.#bench.classList.remove("old-region");
    const text = keys.length > 0 ? "Correct the marked field to see the shot." : message;
    this.#report.clear({ tone: "warn", text }, offer);
    if (this.#setup)
      this.#stage.show(this.#setup, undefined, this.#framing === "fit" ? "fit" : "hold");
    this.#bench.ariaBusy = "false";
    this.#onOpened();
  }

  #shoot(): void {
    this.#stopShot();
    this.#firesWhenSolved = this.#bench.ariaBusy === "true";
    const scene = this.#scene;
    const fired = scene?.chosen;
    if (this.#firesWhenSolved || !scene || !fired) return;
    if (scene.isRegionOld) {
      this.#update("hold", false);
      this.#firesWhenSolved = true;
      return;
    }
    this.#report.show(scene);
    const ghost = scene.lines.find((line) => line.kind === "textbook");
    let hasEnded = false;
    this.#stopShot = play(Math.max(fired.seconds, ghost?.seconds ?? 0), (seconds) => {
      this.#stage.showMoment(seconds);
      if (hasEnded || seconds < fired.seconds) return;
      hasEnded = true;
      this.#report.show(scene, outcomeOf(scene, fired));
    });
  }
}

// Joins the rules, the picture and the instruments, and turns actions into orders.
import { isDark, onThemeChange } from "../shell/theme.js";
import type { ViewContext } from "../shell/view.js";
import type { Actions } from "./actions.js";
import { Director, VIEWS, ZOOMS_DEG } from "./cameras.js";
import { Hud, PLAYING, type Play } from "./hud/hud.js";
import { listenToKeys, listenToPointer, listenToTaps } from "./input.js";
import { Battle, type Facts, type Moment, type Order } from "./rules.js";
import { Stage } from "./scene/stage.js";
import { readSettings, type Settings, saveSettings } from "./settings.js";

const THROTTLE_NOTCHES = [-0.5, 0, 0.25, 0.5, 0.75, 1];
const FAST_PACE = 4;
/** After a longer gap between frames the battle slows down, and does not leap. */
const LONGEST_FRAME_SECONDS = 0.25;
/** The last ship is watched going down for this long before the result is shown. */
const RESULT_DELAY_SECONDS = 8;

export class Game {
  readonly hud: Hud;
  private readonly director = new Director();
  private readonly stage: Stage;
  private readonly settings: Settings;
  private readonly heldSides = new Set<number>();
  private battle: Battle;
  private play = PLAYING;
  /** The battle's time at which the menu will open with the result. */
  private resultDue: number | undefined;
  /** A paused game draws only for a moment after something has changed. */
  private secondsToDraw = 0;

  constructor(
    canvas: HTMLCanvasElement,
    private readonly facts: Facts,
    private readonly context: ViewContext,
  ) {
    const actions = this.actions();
    this.settings = readSettings(context, facts);
    this.stage = new Stage(canvas, this.director.camera);
    this.hud = new Hud(canvas, facts, actions);
    this.battle = this.begin();
    context.whileShown((shown) => {
      listenToKeys(actions, shown);
      shown.addEventListener("abort", () => this.change({ isPaused: true }));
      this.wake();
    });
    listenToTaps(this.hud.root);
    listenToPointer(canvas, actions);
    onThemeChange(() => this.refresh(), context.signal);
  }

  resize(width: number, height: number): void {
    this.stage.resize(width, height);
    this.hud.resize(width, height);
    this.wake();
  }

  /** Plays and draws the `seconds` since the last frame. */
  frame(seconds: number): void {
    const { isPaused, isFast } = this.play;
    if (isPaused && this.secondsToDraw <= 0) return;
    const real = Math.min(seconds, LONGEST_FRAME_SECONDS);
    this.secondsToDraw -= real;
    const played = isPaused ? 0 : real * (isFast ? FAST_PACE : 1);
    const events = this.battle.advance(played);
    const moment = this.battle.moment();
    this.awaitResult(moment);
    this.director.update(moment, real, isPaused);
    this.stage.draw(moment, events, played);
    this.hud.update(moment, events, this.director.camera, real);
  }

  dispose(): void {
    this.stage.dispose();
    this.battle.free();
  }

  private begin(): Battle {
    const battle = new Battle(this.settings, this.facts.step);
    [this.play, this.resultDue] = [PLAYING, undefined];
    this.heldSides.clear();
    this.director.forget();
    this.director.choose(this.settings.view, this.settings.zoom);
    this.stage.begin(battle.moment());
    this.hud.begin(battle.moment(), this.settings);
    this.refresh();
    return battle;
  }

  private awaitResult({ outcome, time }: Moment): void {
    if (!outcome) return;
    this.resultDue ??= time + RESULT_DELAY_SECONDS;
    if (time < this.resultDue) return;
    this.resultDue = Number.POSITIVE_INFINITY;
    this.change({ isMenuOpen: true });
  }

  private change(play: Partial<Play>): void {
    this.play = { ...this.play, ...play };
    this.refresh();
  }

  private look(choice: Partial<Pick<Settings, "view" | "zoom">>): void {
    const { view, zoom } = Object.assign(this.settings, choice);
    this.director.choose(view, zoom);
    this.refresh();
  }

  private wake(): void {
    this.secondsToDraw = 0.5;
  }

  /** Passes the settings on to all that shows them. */
  private refresh(): void {
    this.stage.light.setDusk(isDark());
    this.hud.showSettings(this.settings, this.play);
    saveSettings(this.context, this.settings);
    this.wake();
  }

  /** Gives the order that `decide` makes of the present, if any. */
  private order(decide: (moment: Moment) => Order | undefined): void {
    const order = decide(this.battle.moment());
    if (order) this.battle.give(order);
    this.wake();
  }

  private actions(): Actions {
    return {
      fire: () => this.order(() => (this.play.isPaused ? undefined : "fire")),
      throttle: (notches) =>
        this.order(({ ships: [own] }) => {
          const throttle = THROTTLE_NOTCHES[THROTTLE_NOTCHES.indexOf(own.throttle) + notches];
          return throttle === undefined ? undefined : { throttle };
        }),
      steer: (side, isHeld) => {
        this.heldSides[isHeld ? "add" : "delete"](side);
        this.order(() => ({ rudder: [...this.heldSides].reduce((sum, held) => sum + held, 0) }));
      },
      target: (target) =>
        this.order(({ ships }) => {
          if (target === undefined) return "next_target";
          return ships[target]?.sinking === 0 && !ships[target].is_friend ? { target } : undefined;
        }),
      toggleLob: () => this.order(({ ships: [own] }) => ({ lob: !own.lobs })),
      look: (view) => this.look({ view }),
      nextView: () => this.look({ view: after(VIEWS, this.settings.view) }),
      zoom: (steps) => {
        const zoom = ZOOMS_DEG[ZOOMS_DEG.indexOf(this.settings.zoom) + steps];
        if (zoom) this.look({ zoom });
      },
      nextZoom: () => this.look({ zoom: after(ZOOMS_DEG, this.settings.zoom) }),
      drag: (share) => {
        this.director.drag(share);
        this.wake();
      },
      endDrag: () => {
        this.director.endDrag();
        this.wake();
      },
      togglePace: () => this.change({ isFast: !this.play.isFast }),
      togglePause: () => this.change({ isPaused: !this.play.isPaused, isMenuOpen: false }),
      toggleMenu: () => {
        const isMenuOpen = !this.play.isMenuOpen;
        this.change({ isMenuOpen, isPaused: isMenuOpen });
      },
      hideMenu: () => this.change({ isMenuOpen: false }),
      restart: (choice) => {
        Object.assign(this.settings, choice);
        this.battle.free();
        this.battle = this.begin();
      },
    };
  }
}

/** The choice after `present`, and after the last the first. */
function after<Choice>(choices: readonly [Choice, ...Choice[]], present: Choice): Choice {
  return choices[choices.indexOf(present) + 1] ?? choices[0];
}

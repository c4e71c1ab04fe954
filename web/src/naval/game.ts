// Joins the rules, the picture and the instruments, and turns actions into orders.
import { isDark, onThemeChange } from "../shell/theme.js";
import type { ViewContext } from "../shell/view.js";
import type { Actions } from "./actions.js";
import { Director, ZOOMS_DEG } from "./cameras.js";
import { Hud } from "./hud/hud.js";
import { listenToKeys, listenToPointer } from "./input.js";
import { Battle, type Facts, type Moment, type Order } from "./rules.js";
import { Stage } from "./scene/stage.js";
import { newSeed, readSettings, type Settings, saveSettings } from "./settings.js";

const THROTTLE_NOTCHES = [-0.5, 0, 0.25, 0.5, 0.75, 1];
const FAST_PACE = 4;
/** After a longer gap between frames the battle slows down, and does not leap. */
const LONGEST_FRAME_SECONDS = 0.25;

export class Game {
  readonly hud: Hud;
  private readonly director = new Director();
  private readonly stage: Stage;
  private readonly settings: Settings;
  private readonly heldSides = new Set<-1 | 1>();
  private battle: Battle;
  private isPaused = false;
  private isFast = false;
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
    this.hud = new Hud(facts, actions);
    this.battle = this.begin();
    context.whileShown((shown) => {
      listenToKeys(actions, shown);
      shown.addEventListener("abort", () => {
        for (const side of this.heldSides) actions.steer(side, false);
        if (!this.isPaused) actions.togglePause();
      });
    });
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
    if (this.isPaused && this.secondsToDraw <= 0) return;
    const real = Math.min(seconds, LONGEST_FRAME_SECONDS);
    this.secondsToDraw -= real;
    const played = this.isPaused ? 0 : real * (this.isFast ? FAST_PACE : 1);
    const events = this.battle.advance(played);
    const moment = this.battle.moment();
    this.director.update(moment, real, this.isPaused);
    this.stage.draw(moment, events, played);
    this.hud.update(moment, events, this.director.camera, real);
  }

  dispose(): void {
    this.stage.dispose();
    this.battle.free();
  }

  private begin(): Battle {
    const battle = new Battle(this.settings, this.facts.step);
    this.isPaused = false;
    this.heldSides.clear();
    this.director.forget();
    this.stage.begin(battle.moment());
    this.hud.begin(battle.moment(), this.settings);
    this.refresh();
    return battle;
  }

  private wake(): void {
    this.secondsToDraw = 0.5;
  }

  /** Passes the settings on to all that shows them. */
  private refresh(): void {
    this.stage.light.setDusk(isDark());
    this.director.choose(this.settings.view, this.settings.zoom);
    this.hud.showSettings(this.settings, this.isPaused, this.isFast);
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
    const change = (apply: () => unknown): void => {
      apply();
      this.refresh();
    };
    return {
      fire: () => this.order(() => (this.isPaused ? undefined : "fire")),
      throttle: (notches) =>
        this.order(({ ships: [own] }) => {
          const throttle = THROTTLE_NOTCHES[THROTTLE_NOTCHES.indexOf(own.throttle) + notches];
          return throttle === undefined ? undefined : { throttle };
        }),
      steer: (side, isHeld) => {
        this.heldSides[isHeld ? "add" : "delete"](side);
        this.order(() => ({
          rudder: [...this.heldSides].reduce<number>((sum, held) => sum + held, 0),
        }));
      },
      target: (target) =>
        this.order(({ ships }) => {
          if (target === undefined) return "next_target";
          return ships[target]?.sinking === 0 ? { target } : undefined;
        }),
      toggleLob: () => this.order(({ ships: [own] }) => ({ lob: !own.lobs })),
      look: (view) => change(() => Object.assign(this.settings, { view })),
      zoom: (steps) => {
        const zoom = ZOOMS_DEG.at(
          (ZOOMS_DEG.indexOf(this.settings.zoom) + steps) % ZOOMS_DEG.length,
        );
        change(() => Object.assign(this.settings, { zoom }));
      },
      drag: (share) => {
        this.director.drag(share);
        this.wake();
      },
      togglePace: () =>
        change(() => {
          this.isFast = !this.isFast;
        }),
      togglePause: () =>
        change(() => {
          this.isPaused = !this.isPaused;
        }),
      restart: (choice) => {
        if (choice) Object.assign(this.settings, choice, { seed: newSeed() });
        this.battle.free();
        this.battle = this.begin();
      },
    };
  }
}

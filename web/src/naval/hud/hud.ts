// The instruments and controls round the picture.
import type { PerspectiveCamera } from "three";
import { prefersReducedMotion } from "../../shell/theme.js";
import { button, el } from "../../ui/dom.js";
import type { Actions } from "../actions.js";
import { VIEWS } from "../cameras.js";
import { type BattleEvent, type Facts, type Moment, PLAYER, type Setup } from "../rules.js";
import type { Settings } from "../settings.js";
import { ShipCard } from "./card.js";
import { Enemies } from "./enemies.js";
import { Guns } from "./guns.js";
import { Helm } from "./helm.js";
import { Menu } from "./menu.js";
import { Minimap } from "./minimap.js";
import { Reports } from "./reports.js";
import { Tags } from "./tags.js";
import { capitalised, type KeyedButton, keyed, setAttribute, setText } from "./widgets.js";

/** Instruments are redrawn this often, and at once after an event. */
const REFRESH_SECONDS = 0.12;

/** How the battle is being played. */
export interface Play {
  readonly isPaused: boolean;
  readonly isFast: boolean;
  readonly isMenuOpen: boolean;
}

export const PLAYING: Play = { isPaused: false, isFast: false, isMenuOpen: false };

export class Hud {
  readonly root: HTMLElement;
  private readonly own = new ShipCard("Your ship", "friendly");
  private readonly target = new ShipCard("Your target", "hostile");
  private readonly reports = new Reports();
  private readonly guns: Guns;
  private readonly helm: Helm;
  private readonly enemies: Enemies;
  private readonly tags: Tags;
  private readonly minimap: Minimap;
  private readonly menu: Menu;
  private readonly views: KeyedButton[];
  /** Stands in for the views' own buttons on a small screen. */
  private readonly nextView: HTMLButtonElement;
  private readonly zoom: KeyedButton;
  private readonly pace: KeyedButton;
  private readonly pause: KeyedButton;
  private readonly menuButton: KeyedButton;
  private play = PLAYING;
  private size: [number, number] = [1, 1];
  private untilRefresh = 0;

  constructor(picture: HTMLElement, facts: Facts, actions: Actions) {
    this.guns = new Guns(actions);
    this.helm = new Helm(actions);
    this.enemies = new Enemies(actions);
    this.tags = new Tags(actions);
    this.minimap = new Minimap(facts.traverse_deg);
    this.menu = new Menu(facts, actions);
    this.views = VIEWS.map((view, index) =>
      keyed(capitalised(view), String(index + 1), () => actions.look(view)),
    );
    this.nextView = button("", actions.nextView, "naval-next-view");
    this.zoom = keyed("", "Z", actions.nextZoom);
    this.pace = keyed("Time ×4", "F", actions.togglePace);
    this.pause = keyed("Pause", "P", actions.togglePause);
    this.menuButton = keyed("Menu", "M", actions.toggleMenu);
    const tools = [this.zoom, this.pace, this.pause, this.menuButton];
    const group = (kind: string, label: string, buttons: KeyedButton[]): HTMLElement =>
      el(
        "div",
        { class: kind, role: "group", "aria-label": label },
        ...buttons.map(({ element }) => element),
      );
    this.root = el(
      "div",
      { class: "naval-hud" },
      el("div", { class: "naval-sea" }, picture, this.tags.root),
      this.own.root,
      this.target.root,
      this.reports.root,
      this.minimap.root,
      this.enemies.root,
      this.helm.root,
      this.guns.root,
      el(
        "div",
        { class: "naval-strip" },
        group("naval-views", "Views", this.views),
        this.nextView,
        group("naval-tools", "Zoom and time", tools),
      ),
      this.menu.root,
    );
  }

  resize(width: number, height: number): void {
    this.size = [width, height];
  }

  begin(moment: Moment, setup: Setup): void {
    this.guns.begin(moment.ships[PLAYER]);
    this.enemies.begin(moment);
    this.tags.begin(moment);
    this.reports.begin();
    this.menu.begin(setup);
  }

  showSettings({ view, zoom }: Settings, play: Play): void {
    this.views.forEach(({ element }, index) => {
      setAttribute(element, "aria-pressed", VIEWS[index] === view);
    });
    setText(this.nextView, `View: ${capitalised(view)}`);
    setText(this.zoom.label, `Zoom ${zoom}°`);
    setAttribute(this.pace.element, "aria-pressed", play.isFast);
    setAttribute(this.pause.element, "aria-pressed", play.isPaused);
    setAttribute(this.menuButton.element, "aria-expanded", play.isMenuOpen);
    this.play = play;
    this.untilRefresh = 0;
  }

  update(moment: Moment, events: BattleEvent[], camera: PerspectiveCamera, seconds: number): void {
    this.tags.place(moment, camera, ...this.size);
    this.untilRefresh -= seconds;
    if (this.untilRefresh > 0 && events.length === 0) return;
    this.untilRefresh = REFRESH_SECONDS;
    const [own] = moment.ships;
    const order = moment.prompt?.order;
    const advised = order instanceof Object ? order : {};
    this.own.update(own);
    this.target.update(moment.ships[own.target ?? -1]);
    this.guns.update(own, advised);
    this.helm.update(own, advised);
    this.enemies.update(moment, advised);
    this.tags.update(moment);
    this.minimap.update(moment, camera);
    this.reports.update(moment, events, this.play.isPaused);
    this.menu.update(moment, this.play.isMenuOpen);
    const isStruck = events.some((event) => event.kind === "hit" && event.ship === PLAYER);
    if (isStruck && !prefersReducedMotion()) {
      this.own.root.animate({ translate: ["-5px", "4px", "-2px", "0px"] }, 300);
    }
  }
}

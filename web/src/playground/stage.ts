// The picture, with its handles and its camera.
import { button, el } from "../ui/dom.js";
import { type Point, roundStep } from "../ui/svg.js";
import { Camera } from "./camera.js";
import { frameFor, isWellFramed } from "./framing.js";
import { Gestures } from "./gestures.js";
import { HANDLE_NAMES, type HandleId, handlesOf } from "./handles.js";
import type { Rectangle } from "./labels.js";
import { Picture } from "./picture.js";
import type { Scene } from "./scene.js";
import type { Setup } from "./setup.js";
import type { Changes } from "./values.js";

const ZOOM = 1.4;
/** About how far an arrow key moves a handle, and how many times farther with Shift. */
const KEY_PIXELS = 6;
const SHIFT_STEPS = 5;
/** How far an arrow key pans. */
const PAN_PIXELS = 40;
const ARROWS: Record<string, Point> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};
/** The corner that the key takes, with both of its lines. */
const KEY_BOX: Rectangle = { x: 0, y: 0, width: 124, height: 46 };

/** What the camera does about a new scene: nothing, move if it must, or move anyway. */
export type Framing = "hold" | "keep in view" | "fit";

export interface StageHost {
  /** The newest valid set-up, which may not be on show yet. */
  setup(): Setup | undefined;
  /** The changes of one drag share their `action`. */
  move(changes: Changes, framing: Framing, action?: unknown): void;
}

export class Stage {
  readonly element = el("div", {
    class: "stage",
    role: "group",
    tabindex: 0,
    "aria-label": "Side view",
    "aria-description": "The arrow keys pan it; plus and minus zoom.",
  });
  #picture = new Picture();
  #grips = new Map<HandleId, HTMLElement>();
  #reachKey = el("p", { class: "key-reach" }, "within reach");
  #windKey = el("p");
  #zoom = this.#zoomButtons();
  #gestures: Gestures;
  #camera: Camera | undefined;
  /** Whether the user has panned or zoomed since the picture was last fitted. */
  #isSteered = false;
  #shown: { setup: Setup; scene: Scene | undefined } | undefined;
  /** How far the shot on show has flown, in seconds. */
  #moment: number | undefined;

  constructor(
    private host: StageHost,
    signal: AbortSignal,
  ) {
    const help = el(
      "p",
      { id: "grip-help", hidden: true },
      "The arrow keys move it; Shift goes faster.",
    );
    const grips = (Object.keys(HANDLE_NAMES) as HandleId[]).reverse().map((id) => this.#grip(id));
    const key = el("div", { class: "stage-key" }, this.#reachKey, this.#windKey);
    this.element.append(...this.#picture.layers, key, help, ...grips, this.#zoom);
    this.element.addEventListener("keydown", (event) => this.#steerByKey(event));
    this.#gestures = new Gestures(this.element, {
      pickUp: (event, pixel) => this.#pickUp(event, pixel),
      tap: (pixel) => this.#mover(this.#subject()?.id)(pixel),
      steer: (from, to, factor) => this.#steer(from, to, factor),
    });
    const resizes = new ResizeObserver(() => {
      const { clientWidth, clientHeight } = this.element;
      if (clientWidth !== this.#camera?.width || clientHeight !== this.#camera.height) this.#fit();
    });
    resizes.observe(this.element);
    signal.addEventListener("abort", () => resizes.disconnect());
  }

  /** Shows `setup`'s fixtures, and `scene`'s answer if there is one. */
  show(setup: Setup, scene: Scene | undefined, framing: Framing = "hold"): void {
    [this.#shown, this.#moment] = [{ setup, scene }, undefined];
    if (!this.#camera || framing === "fit" || (framing === "keep in view" && this.#isLost()))
      this.#fit();
    else this.#paint();
  }

  showMoment(seconds: number): void {
    this.#moment = seconds;
    const scene = this.#shown?.scene;
    if (this.#camera && scene) this.#picture.paintMoment(this.#camera, scene, seconds);
  }

  /** Lets a pointer that is down carry a handle. */
  carry(id: HandleId, event: PointerEvent, action: unknown): void {
    this.#gestures.hold(event, this.#mover(id, [0, 0], action));
  }

  /** A view that the user chose is kept for as long as it shows the target. */
  #isLost(): boolean {
    const [camera, scene, subject] = [this.#camera, this.#shown?.scene, this.#subject()];
    if (!camera || !scene || !subject) return false;
    return this.#isSteered ? !camera.shows(subject.at) : !isWellFramed(scene, camera);
  }

  #fit(): void {
    const { clientWidth: width, clientHeight: height } = this.element;
    if (!this.#shown || width === 0) return;
    const { setup, scene } = this.#shown;
    const box = frameFor(scene ?? { setup, lines: [], region: [] });
    this.#camera = Camera.fitting(width, height, box, !setup.planet);
    this.#isSteered = false;
    const { offsetLeft: x, offsetTop: y, offsetWidth, offsetHeight } = this.#zoom;
    this.#picture.covered = [KEY_BOX, { x, y, width: offsetWidth, height: offsetHeight }];
    this.#paint();
  }

  #steer(from: Point, to: Point, factor: number): void {
    this.#camera = this.#camera?.steered(from, to, factor);
    this.#isSteered = true;
    this.#paint();
  }

  /** Zooms on the target if it is in view, and brings it nearer to the middle. */
  #zoomBy(factor: number): void {
    const [camera, at] = [this.#camera, this.#subject()?.at];
    if (!camera) return;
    const middle: Point = [camera.width / 2, camera.height / 2];
    const [x, y] = at && camera.shows(at) ? camera.toPixel(at) : middle;
    const share = Math.max(1 - 1 / factor, 0) / 2;
    this.#steer([x, y], [x + (middle[0] - x) * share, y + (middle[1] - y) * share], factor);
  }

  #steerByKey(event: KeyboardEvent): void {
    if (event.defaultPrevented || event.ctrlKey || event.altKey || event.metaKey) return;
    const arrow = ARROWS[event.key];
    if (arrow) this.#steer([0, 0], [-arrow[0] * PAN_PIXELS, arrow[1] * PAN_PIXELS], 1);
    else if (["+", "=", "-"].includes(event.key)) this.#zoomBy(event.key === "-" ? 1 / ZOOM : ZOOM);
    else return;
    event.preventDefault();
  }

  #paint(): void {
    const camera = this.#camera;
    if (!camera || !this.#shown) return;
    const { setup, scene } = this.#shown;
    this.#picture.paint(camera, setup, scene);
    if (this.#moment !== undefined) this.showMoment(this.#moment);
    this.#reachKey.hidden = !scene?.region.length;
    const wind = !setup.wind ? "" : setup.wind > 0 ? "wind ⟶" : "⟵ wind";
    if (this.#windKey.textContent !== wind) this.#windKey.textContent = wind;
    const handles = handlesOf(setup);
    for (const [id, grip] of this.#grips) {
      const at = handles.find((handle) => handle.id === id)?.at;
      grip.hidden = !at;
      if (at) grip.style.translate = `${camera.toPixel(at).join("px ")}px`;
    }
  }

  #grip(id: HandleId): HTMLElement {
    const names = { "aria-label": HANDLE_NAMES[id], "aria-describedby": "grip-help" };
    const grip = el("button", {
      type: "button",
      class: "grip",
      "data-handle": id,
      hidden: true,
      ...names,
    });
    grip.addEventListener("keydown", (event) => {
      const [arrow, handle, camera] = [ARROWS[event.key], this.#handle(id), this.#camera];
      if (!arrow || !handle || !camera || event.altKey || event.metaKey) return;
      event.preventDefault();
      const step = roundStep(KEY_PIXELS / camera.scale) * (event.shiftKey ? SHIFT_STEPS : 1);
      const point: Point = [handle.at[0] + arrow[0] * step, handle.at[1] + arrow[1] * step];
      this.host.move(handle.moveTo(point, camera.decimals), "keep in view", id);
    });
    this.#grips.set(id, grip);
    return grip;
  }

  #zoomButtons(): HTMLElement {
    const zoom = (sign: string, name: string, factor: number) => {
      const element = button(sign, () => this.#zoomBy(factor));
      element.ariaLabel = name;
      return element;
    };
    const buttons = [zoom("−", "Zoom out", 1 / ZOOM), zoom("+", "Zoom in", ZOOM)];
    return el(
      "div",
      { class: "stage-zoom" },
      ...buttons,
      button("Fit", () => this.#fit()),
    );
  }

  #handle(id: string | undefined) {
    const setup = this.host.setup();
    return setup && handlesOf(setup).find((handle) => handle.id === id);
  }

  /** What a tap moves: the target, or else the tip of the launch's arrow. */
  #subject() {
    return this.#handle("target") ?? this.#handle("launch");
  }

  #pickUp(event: PointerEvent, pixel: Point) {
    // A finger on a wall or a planet may be about to scroll the page, so it takes only grips.
    const takes = event.pointerType === "touch" ? ".grip" : "[data-handle]";
    const pressed = (event.target as Element).closest<HTMLElement>(takes);
    const handle = this.#handle(pressed?.dataset.handle);
    if (!handle || !this.#camera) return undefined;
    const [x, y] = this.#camera.toPixel(handle.at);
    return this.#mover(handle.id, [x - pixel[0], y - pixel[1]]);
  }

  /** What puts a handle `offset` pixels from a pointer, and never out of view. */
  #mover(id: HandleId | undefined, offset: Point = [0, 0], action: unknown = Symbol()) {
    return ([x, y]: Point): void => {
      const [handle, camera] = [this.#handle(id), this.#camera];
      if (!handle || !camera) return;
      const within = (pixel: number, size: number) => Math.min(Math.max(pixel, 0), size);
      const pixel: Point = [
        within(x + offset[0], camera.width),
        within(y + offset[1], camera.height),
      ];
      this.host.move(handle.moveTo(camera.toPoint(pixel), camera.decimals), "hold", action);
    };
  }
}

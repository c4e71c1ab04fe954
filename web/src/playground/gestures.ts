// Tells what the pointers on the stage mean: a tap, a drag of a handle, a pan or a pinch.
import type { Point } from "../ui/svg.js";

/** A press that travels this many pixels is a drag. */
export const DRAG_PIXELS = 8;
/** Turning the wheel by this many pixels doubles the scale. */
const WHEEL_PIXELS = 200;

/** Places are in the stage's pixels. */
export interface GestureHost {
  /** If the press is on a handle: what moves that handle as the pointer moves. */
  pickUp(event: PointerEvent, pixel: Point): ((pixel: Point) => void) | undefined;
  tap(pixel: Point): void;
  /** Brings what is at `from` to `to`, and enlarges the picture about it. */
  steer(from: Point, to: Point, factor: number): void;
}

interface Press {
  pixel: Point;
  /** Until it has moved or been joined by another, it may be a tap. */
  isStill: boolean;
  carry?: (pixel: Point) => void;
}

export class Gestures {
  #presses = new Map<number, Press>();

  constructor(
    private element: HTMLElement,
    private host: GestureHost,
  ) {
    element.addEventListener("pointerdown", (event) => this.#press(event));
    element.addEventListener("pointermove", (event) => this.#move(event));
    element.addEventListener("pointerup", (event) => this.#release(event));
    // The browser cancels a touch that turns out to scroll the page.
    element.addEventListener("pointercancel", (event) => this.#release(event));
    element.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
  }

  /** Follows a pointer that is down. With `carry` it moves a handle, and otherwise the picture. */
  hold(event: PointerEvent, carry?: Press["carry"]): void {
    for (const press of this.#presses.values()) press.isStill = false;
    const isStill = this.#presses.size === 0 && !carry;
    this.#presses.set(event.pointerId, { pixel: this.#pixel(event), isStill, carry });
    this.element.setPointerCapture(event.pointerId);
    this.element.classList.toggle("dragging", !isStill);
  }

  #pixel(event: MouseEvent): Point {
    const { left, top } = this.element.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  }

  #press(event: PointerEvent): void {
    if (event.button !== 0 || (event.target as Element).closest(".stage-zoom")) return;
    // A first finger means that any earlier ones have gone, even if their end was never told.
    if (event.isPrimary) this.#presses.clear();
    const presses = [...this.#presses.values()];
    if (presses.length === 0) this.hold(event, this.host.pickUp(event, this.#pixel(event)));
    else if (presses.length === 1 && !presses[0]?.carry) this.hold(event);
  }

  #move(event: PointerEvent): void {
    const press = this.#presses.get(event.pointerId);
    if (!press) return;
    const [from, to] = [press.pixel, this.#pixel(event)];
    if (press.isStill && apart(from, to) < DRAG_PIXELS) return;
    [press.pixel, press.isStill] = [to, false];
    this.element.classList.toggle("dragging", true);
    const other = [...this.#presses.values()].find((each) => each !== press)?.pixel;
    if (press.carry) press.carry(to);
    else if (!other) this.host.steer(from, to, 1);
    else {
      const factor = Math.max(apart(to, other), 1) / Math.max(apart(from, other), 1);
      this.host.steer(between(from, other), between(to, other), factor);
    }
  }

  #release(event: PointerEvent): void {
    const press = this.#presses.get(event.pointerId);
    this.#presses.delete(event.pointerId);
    this.element.classList.remove("dragging");
    if (press?.isStill && event.type === "pointerup") this.host.tap(press.pixel);
  }

  /** The wheel alone scrolls the page. A pinch on a touchpad comes as the wheel with Ctrl. */
  #wheel(event: WheelEvent): void {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    const pixel = this.#pixel(event);
    this.host.steer(pixel, pixel, 2 ** (-event.deltaY / WHEEL_PIXELS));
  }
}

function apart(a: Point, b: Point): number {
  return Math.hypot(a[0] - b[0], a[1] - b[1]);
}

function between(a: Point, b: Point): Point {
  return [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2];
}

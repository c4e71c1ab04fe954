// The keyboard, the pointer on the picture itself, and taps by several fingers.
import type { Actions } from "./actions.js";
import { VIEWS } from "./cameras.js";

const WHEEL_REST_MS = 300;
// Steering goes by the keys' places, which suits any layout; the rest goes by their letters.
const RUDDER: Record<string, -1 | 1> = { KeyA: -1, ArrowLeft: -1, KeyD: 1, ArrowRight: 1 };
const THROTTLE: Record<string, -1 | 1> = { KeyS: -1, ArrowDown: -1, KeyW: 1, ArrowUp: 1 };

export function listenToKeys(actions: Actions, signal: AbortSignal): void {
  const letters: Record<string, () => void> = {
    " ": actions.fire,
    t: actions.target,
    l: actions.toggleLob,
    z: actions.nextZoom,
    f: actions.togglePace,
    p: actions.togglePause,
    m: actions.toggleMenu,
    escape: actions.toggleMenu,
  };
  function actionFor({ key, code, target }: KeyboardEvent): (() => void) | undefined {
    const isOn = (kind: string): boolean => target instanceof Element && target.matches(kind);
    // A control that has the focus keeps the keys that work it.
    if ((isOn("select") && key !== "Escape") || (isOn("button") && key === " ")) return undefined;
    const view = code.startsWith("Digit") ? VIEWS[Number(code.slice(-1)) - 1] : undefined;
    const [letter, side, notches] = [letters[key.toLowerCase()], RUDDER[code], THROTTLE[code]];
    if (letter) return letter;
    if (view) return () => actions.look(view);
    if (side) return () => actions.steer(side, true);
    return notches && (() => actions.throttle(notches));
  }
  function press(event: KeyboardEvent): void {
    const action = actionFor(event);
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    if (!event.repeat || event.key === " ") action();
  }
  function release({ code }: KeyboardEvent): void {
    const side = RUDDER[code];
    if (side) actions.steer(side, false);
  }
  function releaseAll(): void {
    actions.steer(-1, false);
    actions.steer(1, false);
  }
  addEventListener("keydown", press, { signal });
  addEventListener("keyup", release, { signal });
  addEventListener("blur", releaseAll, { signal });
  signal.addEventListener("abort", releaseAll);
}

/** A drag looks around, and the wheel zooms. */
export function listenToPointer(canvas: HTMLCanvasElement, actions: Actions): void {
  let [lastX, lastWheel] = [0, -WHEEL_REST_MS];
  // Another finger may be on the rudder, so the one that drags need not be the first.
  let dragging: number | undefined;
  canvas.addEventListener("pointerdown", (event) => {
    canvas.setPointerCapture(event.pointerId);
    [dragging, lastX] = [event.pointerId, event.clientX];
  });
  canvas.addEventListener("lostpointercapture", ({ pointerId }) => {
    if (pointerId !== dragging) return;
    dragging = undefined;
    actions.endDrag();
  });
  canvas.addEventListener("pointermove", (event) => {
    if (event.pointerId !== dragging) return;
    actions.drag((event.clientX - lastX) / canvas.clientWidth);
    lastX = event.clientX;
  });
  function wheel(event: WheelEvent): void {
    if (event.ctrlKey || event.deltaY === 0) return;
    event.preventDefault();
    if (event.timeStamp - lastWheel >= WHEEL_REST_MS) {
      actions.zoom(event.deltaY < 0 ? 1 : -1);
      lastWheel = event.timeStamp;
    }
  }
  canvas.addEventListener("wheel", wheel, { passive: false });
}

/** Browsers make no click of a tap while another finger is down, so this makes one of every tap. */
export function listenToTaps(controls: HTMLElement): void {
  controls.addEventListener("touchend", (event) => {
    // A touch that has scrolled the page cannot be cancelled, and is no tap.
    if (!event.cancelable) return;
    for (const { target, clientX, clientY } of event.changedTouches) {
      const pressed = (target as Element).closest<HTMLElement>("button, .naval-tag");
      if (!pressed?.contains(document.elementFromPoint(clientX, clientY))) continue;
      event.preventDefault();
      pressed.click();
    }
  });
}

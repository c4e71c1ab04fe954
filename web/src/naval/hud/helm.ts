// Throttle and rudder.
import { el } from "../../ui/dom.js";
import type { Actions } from "../actions.js";
import type { Advised, Ship } from "../rules.js";
import { keyed, setAttribute, setPrompted, setText } from "./widgets.js";

const THROTTLE_NAMES = new Map([
  [-0.5, "Astern"],
  [0, "Stop"],
  [0.25, "Slow"],
  [0.5, "Half"],
  [0.75, "Fast"],
  [1, "Full"],
]);

function rudderButton(side: -1 | 1, actions: Actions): HTMLButtonElement {
  const { element } = side < 0 ? keyed("◀", "A", () => {}) : keyed("▶", "D", () => {});
  element.ariaLabel = side < 0 ? "Steer to port" : "Steer to starboard";
  element.addEventListener("pointerdown", ({ pointerId }) => {
    element.setPointerCapture(pointerId);
    actions.steer(side, true);
  });
  element.addEventListener("keydown", ({ key }) => {
    if (key === " " || key === "Enter") actions.steer(side, true);
  });
  for (const end of ["lostpointercapture", "keyup", "blur"]) {
    element.addEventListener(end, (event) => {
      if (!(event instanceof KeyboardEvent) || event.key === " " || event.key === "Enter")
        actions.steer(side, false);
    });
  }
  // A long press must steer, and not open a menu.
  element.addEventListener("contextmenu", (event) => event.preventDefault());
  return element;
}

export class Helm {
  readonly root: HTMLElement;
  private readonly throttle = el("b");
  private readonly speed = el("span");
  private readonly faster: HTMLButtonElement;
  private readonly port: HTMLButtonElement;
  private readonly starboard: HTMLButtonElement;

  constructor(actions: Actions) {
    const faster = keyed("▲", "W", () => actions.throttle(1)).element;
    const slower = keyed("▼", "S", () => actions.throttle(-1)).element;
    this.faster = faster;
    [faster.ariaLabel, slower.ariaLabel] = ["Faster", "Slower"];
    [this.port, this.starboard] = [rudderButton(-1, actions), rudderButton(1, actions)];
    const attributes = { class: "naval-panel naval-helm", role: "group", "aria-label": "Helm" };
    this.root = el(
      "div",
      attributes,
      this.throttle,
      faster,
      this.speed,
      this.port,
      slower,
      this.starboard,
    );
  }

  update({ throttle, speed, rudder }: Ship, advised: Advised): void {
    setPrompted(this.faster, advised.throttle !== undefined);
    setPrompted(this.port, advised.rudder === -1);
    setPrompted(this.starboard, advised.rudder === 1);
    setText(this.throttle, THROTTLE_NAMES.get(throttle) ?? "");
    setText(this.speed, `${Math.round(speed)} m/s`);
    setAttribute(this.port, "aria-pressed", rudder < 0);
    setAttribute(this.starboard, "aria-pressed", rudder > 0);
  }
}

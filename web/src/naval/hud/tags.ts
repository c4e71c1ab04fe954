// A tag over every other ship in the picture. An enemy's chooses it as the target.
import { type PerspectiveCamera, Vector3 } from "three";
import { el } from "../../ui/dom.js";
import type { Actions } from "../actions.js";
import { type Moment, PLAYER } from "../rules.js";
import { setAttribute, setShare } from "./widgets.js";

/** Tags stand this many times the deck's height above the water. */
const TAG_HEIGHT = 4.5;

export class Tags {
  /** The list of targets has the same buttons for the keyboard and for screen readers. */
  readonly root = el("div", { class: "naval-tags", "aria-hidden": "true" });
  private tags: HTMLElement[] = [];

  constructor(private readonly actions: Actions) {}

  begin({ ships }: Moment): void {
    this.tags = ships.map(({ name, is_friend }, ship) => {
      const bar = el("div", { class: "naval-bar" });
      const tag = el(
        "div",
        { class: `naval-tag ${is_friend ? "friendly" : "hostile"}` },
        el("span", {}, name, is_friend && el("small", {}, " ally"), bar),
      );
      if (!is_friend) tag.addEventListener("click", () => this.actions.target(ship));
      return tag;
    });
    this.root.replaceChildren(...this.tags.filter((_, ship) => ship !== PLAYER));
  }

  update({ ships }: Moment): void {
    this.tags.forEach((tag, ship) => {
      setAttribute(tag, "data-target", ships[PLAYER].target === ship);
      setShare(tag, ships[ship]?.hull ?? 0);
    });
  }

  /** Moves the tags to their ships, in a picture of this size in pixels. */
  place({ ships }: Moment, camera: PerspectiveCamera, width: number, height: number): void {
    for (const [index, tag] of this.tags.entries()) {
      const ship = ships[index];
      if (!ship) continue;
      const masthead = new Vector3(...ship.position).addScaledVector(
        camera.up,
        TAG_HEIGHT * ship.design.deck_height,
      );
      const { x, y, z } = masthead.project(camera);
      tag.toggleAttribute(
        "hidden",
        ship.sinking > 0 || Math.max(Math.abs(x), Math.abs(y), Math.abs(z)) > 1,
      );
      tag.style.transform = `translate(${Math.round(((1 + x) * width) / 2)}px, ${Math.round(((1 - y) * height) / 2)}px)`;
    }
  }
}

// A ship's name, strength and damage.
import { el } from "../../ui/dom.js";
import type { Ship } from "../rules.js";
import { Diagram, troubles } from "./diagram.js";
import { kilometres, setShare, setText } from "./widgets.js";

export class ShipCard {
  readonly root: HTMLElement;
  private readonly name = el("b");
  private readonly kind = el("small");
  private readonly percent = el("span");
  private readonly bar = el("div", { class: "naval-bar" });
  private readonly diagram = new Diagram();
  private readonly troubles = el("p", { class: "naval-troubles" });

  constructor(label: string, kind: string) {
    const heading = el("p", { class: "naval-row" }, this.name, " ", this.kind, " ", this.percent);
    const attributes = {
      class: `naval-panel naval-card ${kind}`,
      role: "group",
      "aria-label": label,
    };
    this.root = el("div", attributes, heading, this.bar, this.diagram.root, this.troubles);
  }

  update(ship: Ship | undefined): void {
    // It keeps its room, so that the picture does not jump.
    this.root.style.visibility = ship ? "" : "hidden";
    if (!ship) return;
    setText(this.name, ship.name);
    setText(this.kind, `${ship.is_friend ? "" : kilometres(ship.distance)} ${ship.design.kind}`);
    setText(this.percent, `${Math.ceil(100 * ship.hull)}%`);
    setShare(this.bar, ship.hull);
    setText(this.troubles, troubles(ship).join(" · "));
    this.diagram.update(ship);
  }
}

// What the calculator's pictures share: a frame that follows its size, axes and markers.
import { type Child, el, patch } from "../ui/dom.js";
import { fixed } from "../ui/format.js";
import { whenSeen } from "../ui/sight.js";
import { type Point, roundStep, svg, through, ticks } from "../ui/svg.js";

/** Between a picture's pixels and its two coordinates in the world. */
export interface Frame {
  width: number;
  height: number;
  toPixels(point: Point): Point;
  toWorld(pixels: Point): Point;
}

/** `scale` is the pixels to a block along each axis; a negative one runs up the screen. */
export function frameAround(centre: Point, scale: Point, width: number, height: number): Frame {
  return {
    width,
    height,
    toPixels: ([x, y]) => [
      width / 2 + (x - centre[0]) * scale[0],
      height / 2 + (y - centre[1]) * scale[1],
    ],
    toWorld: ([x, y]) => [
      centre[0] + (x - width / 2) / scale[0],
      centre[1] + (y - height / 2) / scale[1],
    ],
  };
}

type Draw = (width: number, height: number) => Child[];

/** A titled picture, drawn anew whenever its size changes. */
export class Chart {
  readonly picture = svg("svg", { class: "plot", role: "img" });
  readonly box = el("div", { class: "chart-box" }, this.picture);
  readonly element: HTMLElement;
  #note = el("span", { class: "muted" });
  #draw: Draw | undefined;
  /** Kept, since measuring it for each drawing would lay the page out each time. */
  #size: Point = [0, 0];
  #redrawIfSeen = whenSeen(this.box, () => this.redraw());

  constructor(kind: string, title: string, signal: AbortSignal) {
    const caption = el("figcaption", {}, el("h2", {}, title), this.#note);
    this.element = el("figure", { class: `card chart ${kind}` }, caption, this.box);
    const sizes = new ResizeObserver(() => {
      this.#size = [this.box.clientWidth, this.box.clientHeight];
      this.redraw();
    });
    sizes.observe(this.box);
    signal.addEventListener("abort", () => sizes.disconnect());
  }

  /** `description` stands for the picture, for those who cannot see it. */
  show(note: string, description: string, draw: Draw): void {
    this.element.hidden = false;
    patch(this.#note, note);
    this.picture.setAttribute("aria-label", description);
    this.#draw = draw;
    this.#redrawIfSeen();
  }

  hide(): void {
    this.element.hidden = true;
    this.#draw = undefined;
    this.redraw();
  }

  redraw(): void {
    const [width, height] = this.#size;
    patch(this.picture, ...((width > 0 && this.#draw?.(width, height)) || []));
  }
}

/** Grid lines at round numbers, with their values along the bottom and the left edge. */
export function grid(frame: Frame, names: readonly [string, string]): Child[] {
  const { width, height, toPixels, toWorld } = frame;
  const [first, last] = [toWorld([0, 0]), toWorld([width, height])];
  const along = (axis: 0 | 1, pixels: number, gap: number) => {
    const [low, high] = [Math.min(first[axis], last[axis]), Math.max(first[axis], last[axis])];
    const digits = fixed(Math.max(-low, high), 0).length;
    const room = axis === 0 ? Math.max(gap, 9 * digits + 20) : gap;
    return ticks(low, high, Math.max(roundStep(((high - low) * room) / pixels), 1)).map((value) => {
      return { text: fixed(value, 0), at: toPixels([value, value])[axis] };
    });
  };
  const [xs, ys] = [along(0, width, 56), along(1, height, 40)];
  const lines = [
    ...xs.map(({ at }) => `M${Math.round(at) + 0.5} 0V${height}`),
    ...ys.map(({ at }) => `M0 ${Math.round(at) + 0.5}H${width}`),
  ];
  const nameWidth = 7 * names[0].length + 28;
  return [
    svg("path", { class: "grid", d: lines.join("") }),
    ...xs
      .filter(({ at }) => at > 24 && at < width - nameWidth)
      .map(({ text, at }) => svg("text", { x: at, y: height - 5, "text-anchor": "middle" }, text)),
    ...ys
      .filter(({ at }) => at > 32 && at < height - 20)
      .map(({ text, at }) => svg("text", { x: 5, y: at - 3 }, text)),
    svg("text", { class: "axis", x: width - 6, y: height - 5, "text-anchor": "end" }, names[0]),
    svg("text", { class: "axis", x: 5, y: 14 }, names[1]),
  ];
}

export function line(frame: Frame, points: readonly Point[], classes: string): Child {
  return svg("path", { class: classes, d: through(points.map(frame.toPixels)) });
}

/** Text centred on a place in pixels, and kept inside the picture. */
export function label({ width, height }: Frame, [x, y]: Point, text: string, classes = ""): Child {
  const half = 3.6 * text.length + 4;
  const place = {
    x: Math.min(Math.max(x, half), width - half),
    y: Math.min(Math.max(y, 14), height - 18),
  };
  return svg("text", { class: `label ${classes}`, "text-anchor": "middle", ...place }, text);
}

function marker(classes: string, [x, y]: Point, ...shapes: Child[]): Child {
  return svg("g", { class: classes, transform: `translate(${x} ${y})` }, ...shapes);
}

export function targetMarker(pixels: Point): Child {
  return marker("mark-target", pixels, svg("circle", { r: 6.5 }), svg("circle", { r: 2.5 }));
}

export function cannonMarker(pixels: Point): Child {
  const block = svg("rect", { x: -5, y: -5, width: 10, height: 10, rx: 2 });
  return marker("mark-cannon", pixels, block);
}

export function crossMarker(pixels: Point, classes: string): Child {
  return marker(`mark-cross ${classes}`, pixels, svg("path", { d: "M-5 -5L5 5M5 -5L-5 5" }));
}

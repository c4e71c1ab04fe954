// The map from above, with north up: the land, range rings, the scatter, and a click to set the target.
import type { Ring, Vector } from "lobshot";
import { button, type Child, el } from "../ui/dom.js";
import { fixed } from "../ui/format.js";
import { type Point, svg } from "../ui/svg.js";
import {
  Chart,
  cannonMarker,
  type Frame,
  frameAround,
  grid,
  label,
  line,
  targetMarker,
} from "./chart.js";
import type { Land } from "./land.js";
import type { Solved } from "./solve.js";

/** The blocks from the centre to the nearest edge, at the least, at the most and with no target. */
const RADII = { least: 16, most: 4e7, usual: 600 };
const ZOOM_STEP = 1.6;
/** Shift and an arrow key move the target this many blocks. */
const STRIDE = 10;
const ARROWS: Record<string, Point> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export function fromAbove([x, , z]: Vector): Point {
  return [x, z];
}

export class RangeMap {
  readonly chart: Chart;
  #frame: Frame | undefined;
  #radius = RADII.usual;
  #target: Point | undefined;
  /** The blocks of the pivot and the target that the zoom was chosen for. It holds while they do. */
  #fitted = "";
  #pivot: Point = [0, 0];
  /** From the pivot to the middle of the picture. */
  #shift: Point = [0, 0];
  /** Lies under the drawing, and follows its frame. */
  #land: Land | undefined;

  /** `onPlace` gets the x and z of a point in the target's new block. */
  constructor(
    private onPlace: (point: Point) => void,
    signal: AbortSignal,
  ) {
    this.chart = new Chart("map", "From above", signal);
    const { picture, box } = this.chart;
    picture.setAttribute("tabindex", "0");
    picture.addEventListener("click", ({ clientX, clientY }) => {
      const { left, top } = picture.getBoundingClientRect();
      if (this.#frame) this.#place(this.#frame.toWorld([clientX - left, clientY - top]));
    });
    picture.addEventListener("keydown", (event) => {
      const way = ARROWS[event.key];
      if (!way || !this.#target || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      const stride = event.shiftKey ? STRIDE : 1;
      this.#place([this.#target[0] + way[0] * stride, this.#target[1] + way[1] * stride]);
    });
    const zooms = [
      this.#zoom("+", "Zoom in", 1 / ZOOM_STEP),
      this.#zoom("−", "Zoom out", ZOOM_STEP),
    ];
    box.append(el("div", { class: "stage-zoom" }, ...zooms));
  }

  /** Without `solved` there is only the cannon, and the map waits for a target. */
  show(pivot: Vector, solved: Solved | undefined): void {
    const { answer, shot } = solved ?? {};
    const rings = answer?.rings ?? [];
    const own = rings.find(({ charges }) => charges === shot?.charges) ?? rings.at(-1);
    this.#target = answer && fromAbove(answer.target);
    this.#pivot = fromAbove(pivot);
    if (answer && this.#fitted !== this.#blocks(fromAbove(answer.target))) {
      const { distance, target } = answer;
      this.#fitted = this.#blocks(fromAbove(target));
      this.#setRadius(1.15 * Math.max(distance, Math.min(own?.range ?? 0, 3 * distance)));
    }
    const draw = (width: number, height: number): Child[] => {
      const scale = Math.min(width, height) / 2 / this.#radius;
      const middle: Point = [pivot[0] + this.#shift[0], pivot[2] + this.#shift[1]];
      const frame = frameAround(middle, [scale, scale], width, height);
      this.#frame = frame;
      this.#land?.place(frame);
      const centre = frame.toPixels(fromAbove(pivot));
      const target = this.#target && frame.toPixels(this.#target);
      const drawing = shot?.drawing;
      const circle = (range: number, classes: string) =>
        svg("circle", { class: classes, cx: centre[0], cy: centre[1], r: range * scale });
      // Rings are named on the side away from the target.
      const side = target && target[1] < centre[1] ? 1 : -1;
      const name = (ring: Ring, index: number) => {
        const gapTo = (other?: Ring) => Math.abs(ring.range - (other?.range ?? 0)) * scale;
        const hasRoom = ring === own || Math.min(gapTo(rings[index - 1]), gapTo(own)) > 14;
        const at: Point = [centre[0], centre[1] + side * ring.range * scale + 4];
        const isInSight =
          ring.range * scale > 14 &&
          at[0] > 0 &&
          at[0] < width &&
          at[1] > 12 &&
          at[1] < height - 16;
        return isInSight && hasRoom && label(frame, at, ringName(ring, ring === own));
      };
      return [
        own && !this.#land && circle(own.range, "reach"),
        ...grid(frame, ["x", "z (north is up)"]),
        ...rings.map((ring) =>
          circle(
            ring.range,
            `range-ring ${ring === own ? "chosen" : ""} ${ring.safe ? "" : "unsafe"}`,
          ),
        ),
        ...rings.map(name),
        drawing && line(frame, drawing.path.map(fromAbove), `line ${shot.arc}`),
        drawing && line(frame, drawing.ellipse.map(fromAbove), `ellipse ${shot.arc}`),
        solved?.traced?.path && line(frame, solved.traced.path.map(fromAbove), "line textbook"),
        cannonMarker(centre),
        target && targetMarker(target),
      ];
    };
    const reach = own ? `, whose reach is ${fixed(own.range, 0)} blocks` : "";
    const description = `Map around the cannon${reach}. Arrow keys move the target; with Shift, by ten.`;
    const [x, y, z] = answer?.target_place ?? [0, 0, 0];
    const place = [Math.floor(x), Math.floor(z)].map((part) => fixed(part, 0)).join(", ");
    const note = answer && this.#land ? `y = ${fixed(y, 0)} at ${place}` : "Tap to set the target";
    this.chart.show(note, description, draw);
  }

  /** Draws over this land from now on, or over none. */
  cover(land: Land | undefined): void {
    if (land === this.#land) return;
    for (const part of [this.#land?.canvas, this.#land?.legend]) part?.remove();
    this.#land = land;
    if (!land) return;
    this.chart.box.prepend(land.canvas);
    this.chart.element.append(land.legend);
  }

  #blocks(target: Point): string {
    return [...this.#pivot, ...target].map(Math.floor).join();
  }

  #place(point: Point): void {
    // The map holds still under the hand that sets the target on it.
    this.#fitted = this.#blocks(point);
    this.onPlace(point);
  }

  #setRadius(blocks: number): void {
    this.#radius = Math.min(Math.max(blocks, RADII.least), RADII.most);
    // Zooming in leaves the cannon behind rather than the target.
    const [x, z] = this.#target ?? this.#pivot;
    const [east, south] = [x - this.#pivot[0], z - this.#pivot[1]];
    const distance = Math.hypot(east, south);
    const share = distance > this.#radius ? 1 - (0.5 * this.#radius) / distance : 0;
    this.#shift = [east * share, south * share];
  }

  #zoom(sign: string, name: string, factor: number): HTMLElement {
    const zoom = button(sign, () => {
      this.#setRadius(this.#radius * factor);
      this.chart.redraw();
    });
    zoom.ariaLabel = name;
    return zoom;
  }
}

function ringName({ charges, range, safe }: Ring, isChosen: boolean): string {
  const mark = safe ? "" : " (unsafe)";
  if (!isChosen) return `${charges}${mark}`;
  const load = charges === null ? "reach" : `${charges} charge${charges === 1 ? "" : "s"}${mark}:`;
  return `${load} ${fixed(range, 0)}`;
}

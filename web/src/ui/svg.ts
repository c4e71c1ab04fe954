// Builds drawings. The classes of styles/plot.css colour them, so they follow the theme.
import { type Attributes, type Child, configure } from "./dom.js";

export type Point = readonly [x: number, y: number];

/** Like `el`, for SVG. */
export function svg<Tag extends keyof SVGElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): SVGElementTagNameMap[Tag] {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  return configure(element, attributes, children);
}

/** A line may stray this far from a point that it leaves out. */
const STRAY_PIXELS = 0.15;

/** A path's `d` through points in pixels, without those that make no difference to the eye. */
export function through(points: readonly Point[]): string {
  const tenth = (pixels: number) => Math.round(pixels * 10) / 10;
  const kept = points.length > 2 ? thinned(points) : points;
  return kept.map(([x, y], index) => `${index ? "L" : "M"}${tenth(x)} ${tenth(y)}`).join("");
}

/** By the method of Douglas and Peucker. */
function thinned(points: readonly Point[]): Point[] {
  const kept = points.slice(0, 1);
  const ends = [points.length - 1];
  for (let first = 0; ends.length > 0; ) {
    const last = ends.at(-1) as number;
    const [from, to] = [points[first] as Point, points[last] as Point];
    let farthest = 0;
    let most = STRAY_PIXELS ** 2;
    for (let index = first + 1; index < last; index++) {
      const stray = squaredDistance(points[index] as Point, from, to);
      if (stray <= most) continue;
      farthest = index;
      most = stray;
    }
    if (farthest > 0) ends.push(farthest);
    else {
      kept.push(to);
      first = ends.pop() as number;
    }
  }
  return kept;
}

/** From a point to the straight piece between two others. */
function squaredDistance(point: Point, from: Point, to: Point): number {
  const x = point[0] - from[0];
  const y = point[1] - from[1];
  const run = to[0] - from[0];
  const rise = to[1] - from[1];
  const share = Math.min(Math.max((x * run + y * rise) / (run * run + rise * rise || 1), 0), 1);
  return (x - share * run) ** 2 + (y - share * rise) ** 2;
}

/** The smallest of 1, 2 or 5 times a power of ten that is at least `least`. */
export function roundStep(least: number): number {
  const power = 10 ** Math.floor(Math.log10(least));
  return power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
}

/** The multiples of `step` from `low` to `high`, at most 200. */
export function ticks(low: number, high: number, step: number): number[] {
  const first = Math.ceil(low / step);
  const length = Math.min(Math.floor(high / step) - first + 1, 200);
  return Array.from({ length }, (_, index) => (first + index) * step);
}

// Where a volley burst: each burst at its true distance from the target, and in its direction as
// seen from above, with the shooter off the bottom edge.
import { svg } from "../ui/svg.js";
import type { Burst } from "./engine.js";

/** Blocks from the target to the rim. A burst beyond it is drawn on it. */
export const RIM = 8;
const CROSS = 0.22;

function place({ right, beyond, distance }: Burst): { x: number; y: number } {
  const [angle, radius] = [Math.atan2(right, beyond), Math.min(distance, RIM)];
  return { x: radius * Math.sin(angle), y: -radius * Math.cos(angle) };
}

function mark(burst: Burst): SVGElement {
  const { x, y } = place(burst);
  if (burst.hit) return svg("circle", { class: "hit", cx: x, cy: y, r: 0.17 });
  const [side, half] = [2 * CROSS, CROSS];
  const d = `M${x - half} ${y - half}l${side} ${side}m0 ${-side}l${-side} ${side}`;
  return svg("path", { class: "miss", d });
}

export function burstPlot(
  bursts: Burst[],
  hitRadius: number,
  description: string,
  watch: (flight: number) => void,
): SVGElement {
  const edge = RIM + 2 * CROSS;
  const plot = svg("svg", {
    class: "range-bursts",
    role: "img",
    "aria-label": description,
    viewBox: `${-edge} ${-edge} ${2 * edge} ${2 * edge}`,
  });
  plot.append(
    svg("circle", { class: "rim", r: RIM }),
    svg("path", { class: "axes", d: `M${-RIM} 0H${RIM}M0 ${-RIM}V${RIM}` }),
    svg("circle", { class: "ring", r: hitRadius }),
  );
  plot.append(...bursts.map(mark));
  // A mark is only a few pixels wide, so a click anywhere takes the nearest.
  plot.addEventListener("click", ({ clientX, clientY }) => {
    const { left, top, width } = plot.getBoundingClientRect();
    const inBlocks = (pixels: number): number => edge * ((2 * pixels) / width - 1);
    const gap = (burst: Burst): number => {
      const { x, y } = place(burst);
      return Math.hypot(x - inBlocks(clientX - left), y - inBlocks(clientY - top));
    };
    const [nearest] = [...bursts].sort((a, b) => gap(a) - gap(b));
    if (nearest) watch(nearest.number);
  });
  return plot;
}

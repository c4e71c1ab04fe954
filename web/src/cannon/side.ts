// The arcs and the land under them, seen from the side.
import type { CannonShot, Slice, Vector } from "lobshot";
import type { Child } from "../ui/dom.js";
import { fixed } from "../ui/format.js";
import { type Point, svg } from "../ui/svg.js";
import {
  type Chart,
  cannonMarker,
  type Frame,
  frameAround,
  grid,
  label,
  line,
  targetMarker,
} from "./chart.js";
import type { Solved } from "./solve.js";

/** Pixels left free around the arcs, for the axes and labels. */
const MARGIN: Point = [44, 30];
/** Heights are never stretched by more than this against distances. */
const MAX_STRETCH = 2;

export function showSide(chart: Chart, { answer, shot: chosen }: Solved): void {
  const pivot = answer.assumed.pivot ?? answer.target;
  const aside = ([x, y, z]: Vector): Point => [Math.hypot(x - pivot[0], z - pivot[2]), y];
  const pathOf = (shot: CannonShot) => (shot.drawing?.path ?? []).map(aside);
  const own = answer.shots.filter(({ charges }) => chosen && charges === chosen.charges);
  const others = answer.shots.filter((shot) => !own.includes(shot));
  const [start, target] = [aside(pivot), aside(chosen?.meets ?? answer.target)];
  const { profile = [], refused } = answer;
  const stopped = refused.map(({ stopped_path = [] }) => stopped_path.map(aside));
  const reach = answer.shots.length === 0 ? answer.rings?.at(-1)?.range : undefined;

  function draw(width: number, height: number): Child[] {
    const crests = profile.flatMap(({ distance, solid }) =>
      solid.slice(-1).map(([, y]): Point => [Math.min(Math.max(distance[0], 0), target[0]), y]),
    );
    const all = [start, target, ...answer.shots.flatMap(pathOf), ...stopped.flat(), ...crests];
    const far = all.reduce((most, [x]) => Math.max(most, x), 1);
    const top = all.reduce((most, [, y]) => Math.max(most, y), -Infinity);
    const bottom = all.reduce((least, [, y]) => Math.min(least, y), Infinity);
    const across = (width - 2 * MARGIN[0]) / far;
    const up = Math.min((height - 2 * MARGIN[1]) / (top - bottom), MAX_STRETCH * across);
    const middle = bottom + (height / 2 - MARGIN[1]) / up;
    const frame = frameAround([far / 2 - 14 / across, middle], [across, -up], width, height);
    const name = (shot: CannonShot) => {
      const [x, y] = frame.toPixels(aside(shot.drawing?.apex ?? pivot));
      const text = `${shot.arc} ${fixed(shot.pitch, 2)}°`;
      // Near the longest range the two arcs all but meet, so the low one is named from below.
      const high = own.find((other) => other !== shot && other.seconds > shot.seconds);
      const gap = y - frame.toPixels(aside(high?.drawing?.apex ?? [0, Infinity, 0]))[1];
      return label(frame, [x, gap < 26 ? y + 20 : y - 9], text, shot.arc);
    };
    const limit = reach !== undefined && reach < target[0] && frame.toPixels([reach, target[1]]);
    return [
      ...land(frame, profile),
      ...grid(frame, ["distance", "y"]),
      ...stopped.map((path) => path.length > 0 && line(frame, path, "line refused stopped")),
      ...others.map((shot) => line(frame, pathOf(shot), "other")),
      ...own.map((shot) =>
        line(frame, pathOf(shot), `line ${shot.arc} ${shot === chosen ? "chosen" : ""}`),
      ),
      ...own.map((shot) => line(frame, [start, aside(shot.origin)], "line")),
      ...own.map(name),
      limit &&
        line(
          frame,
          [
            [0, target[1]],
            [reach, target[1]],
          ],
          "line refused",
        ),
      limit && label(frame, [limit[0], limit[1] - 12], `reach ${fixed(reach, 0)}`, "refused"),
      cannonMarker(frame.toPixels(start)),
      targetMarker(frame.toPixels(target)),
    ];
  }

  const apex = chosen?.drawing?.apex[1];
  const note = apex === undefined ? "" : `Highest at y = ${fixed(apex, 0)}`;
  const arcs = own.map(({ arc, pitch }) => `the ${arc} arc at ${fixed(pitch, 2)}°`).join(" and ");
  chart.show(note, `Side view of ${arcs || "the cannon and the target"}`, draw);
}

function land({ toPixels, toWorld, height }: Frame, profile: readonly Slice[]): Child[] {
  const whole: Point = [toWorld([0, height])[1], toWorld([0, 0])[1]];
  const layer = (kind: string, runsOf: (slice: Slice) => readonly Point[]) => {
    const boxes = profile.flatMap((slice) =>
      runsOf(slice).map(([bottom, top]) => {
        const [left, low] = toPixels([slice.distance[0], bottom]);
        const [right, high] = toPixels([slice.distance[1], top]);
        return `M${left} ${low}V${high}H${right}V${low}Z`;
      }),
    );
    return boxes.length > 0 && svg("path", { class: `cut ${kind}`, d: boxes.join("") });
  };
  return [
    layer("unknown", ({ unknown }) => (unknown ? [whole] : [])),
    layer("fluid", ({ fluid }) => fluid),
    layer("rock", ({ solid }) => solid),
  ];
}

// Which of a scene's solid things is at a point. The library does the collisions; this names them.
import type { Point } from "../ui/svg.js";
import type { Setup } from "./setup.js";
import { scaleOf } from "./values.js";

export type Solid = "wall" | "planet" | "ground";

/** Nearer to a surface than this share of the scene's metre, a point is on it. */
const TOUCHING = 1e-3;

/** How far outside each solid the point is. Inside one, that is negative. */
function clearances({ wall, planet }: Setup, [x, y]: Point): [Solid, number][] {
  const base: [Solid, number] = planet
    ? ["planet", Math.hypot(x - planet.centre[0], y - planet.centre[1]) - planet.radius]
    : ["ground", y];
  if (!wall) return [base];
  return [["wall", Math.max(Math.abs(x - wall.x) - wall.thickness / 2, y - wall.top, -y)], base];
}

/** What the point is on, or in. */
export function solidAt(setup: Setup, point: Point): Solid | undefined {
  const touching = TOUCHING * scaleOf(setup.game).length;
  return clearances(setup, point).find(([, clearance]) => clearance < touching)?.[0];
}

/** What the point is in, below its surface. */
export function solidRound(setup: Setup, point: Point): Solid | undefined {
  return clearances(setup, point).find(([, clearance]) => clearance < -1e-9)?.[0];
}

/** The place a little above the surface of `solid`, over a point that is inside it. */
export function above({ wall, planet, game }: Setup, solid: Solid, [x, y]: Point): Point {
  const height = 2 * scaleOf(game).length;
  if (solid !== "planet" || !planet) return [x, (wall?.top ?? 0) + height];
  const [[centreX, centreY], radius] = [planet.centre, planet.radius + height];
  const distance = Math.hypot(x - centreX, y - centreY);
  if (distance === 0) return [x, y + radius];
  const stretch = radius / distance;
  return [centreX + (x - centreX) * stretch, centreY + (y - centreY) * stretch];
}

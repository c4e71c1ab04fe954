// A scene as the library's requests, in the game's own axes.
import type { AimRequest, FlyRequest, GameSettings, GameSummary, Vector } from "lobshot";
import type { Point } from "../ui/svg.js";
import type { Aiming, Firing, Setup } from "./setup.js";
import { scaleOf } from "./values.js";

/** A point or vector of the side view in the game's axes, `aside` from the view's plane. */
export function inWorld(game: GameSummary, [x, y]: Point, aside = 0): number[] {
  const axes = game.up === "z" ? [x, aside, y] : [x, game.up === "-y" ? 0 - y : y, aside];
  return game.flat ? axes.slice(0, 2) : axes;
}

export function inView(game: GameSummary, [x, y, z]: Vector): Point {
  return [x, game.up === "z" ? z : game.up === "-y" ? 0 - y : y];
}

/** How long a shot round a planet is followed: about one and a half turns of the first orbit. */
export function orbitSeconds(game: GameSummary): number {
  const { length, time, seconds } = scaleOf(game);
  return Number((20 * Math.sqrt((9.8 * length) / game.gravity) * (seconds / time)).toPrecision(2));
}

function settings({ game, gravity, drag, wind, planet }: Setup): GameSettings {
  return {
    base: game.name,
    gravity,
    drag,
    wind: wind ? inWorld(game, [wind, 0]) : undefined,
    attractors: planet && [{ ...planet, centre: inWorld(game, planet.centre) }],
  };
}

/** The wall's two corners, if there is one. */
export function walls({ game, wall }: Setup): [number[], number[]][] {
  if (!wall) return [];
  const half = wall.thickness / 2;
  const tidy = (value: number) => Number(value.toPrecision(12));
  const [left, right] = [tidy(wall.x - half), tidy(wall.x + half)];
  return [[inWorld(game, [left, 0], -half), inWorld(game, [right, wall.top], half)]];
}

function launcher(setup: Setup) {
  return { game: settings(setup), from: inWorld(setup.game, setup.from), walls: walls(setup) };
}

export function aimRequest(setup: Setup, task: Aiming): AimRequest & { game: GameSettings } {
  return {
    ...launcher(setup),
    ground: setup.planet ? undefined : 0,
    to: inWorld(setup.game, task.to),
    target_velocity: task.velocity && inWorld(setup.game, task.velocity),
    ...(task.fix === "least" ? { least_speed: true } : { [task.fix]: task.amount }),
  };
}

/** `yawToward` gives the game's yaw for the right (1) or the left (−1). */
export function flyRequest(
  setup: Setup,
  { speed, angle }: Firing,
  yawToward: (side: number) => number,
): FlyRequest & { game: GameSettings } {
  const isLeft = Math.abs(angle) > 90;
  return {
    ...launcher(setup),
    speed,
    angle: isLeft ? Number((Math.sign(angle) * 180 - angle).toFixed(9)) : angle,
    yaw: yawToward(isLeft ? -1 : 1),
    ...(setup.planet ? { time: orbitSeconds(setup.game) } : { ground: 0 }),
  };
}

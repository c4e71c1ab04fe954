// Asks the library for everything that a scene shows.
import {
  type AimRequest,
  aim,
  type Drawing,
  fly,
  type GameSummary,
  InputError,
  type Path,
  region,
} from "lobshot";
import { sentence } from "../ui/format.js";
import type { Point } from "../ui/svg.js";
import { commandFor } from "./command.js";
import { aimRequest, flyRequest, inView, inWorld, orbitSeconds } from "./requests.js";
import { rustForAiming, rustForFiring } from "./rust.js";
import type { Line, Scene, Solved, Track } from "./scene.js";
import type { Aiming, Firing, Setup } from "./setup.js";
import type { Key } from "./values.js";

const PICTURE = { drawing: true, skip_reach: true };
/** The answer's table of moments is not shown, so it is asked for without its middle. */
const ENDS_ONLY = { every: 1_000_000 };

const KEY_OF_FIELD: Record<string, Key> = {
  speed: "speed",
  angle: "angle",
  time: "time",
  apex: "apex",
  "game.gravity": "gravity",
  "game.drag": "drag",
  "game.wind": "wind",
  "game.attractors": "planet_radius",
};

export function solve(setup: Setup): Solved {
  try {
    return setup.task.kind === "aim" ? aimed(setup, setup.task) : fired(setup, setup.task);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const [key, message] = [KEY_OF_FIELD[error.field ?? ""], sentence(error.message)];
    return { errors: key ? { [key]: message } : {}, message };
  }
}

function aimed(setup: Setup, task: Aiming): Scene {
  const request = aimRequest(setup, task);
  const { drawing, ...answer } = aim({ ...request, ...PICTURE });
  // Round a planet, blocked arcs are many, and mostly run straight into it.
  const hidden = setup.planet && answer.shots.length > 0 ? ["textbook", "refused"] : ["textbook"];
  const paths = (drawing?.paths ?? []).filter((path) => !hidden.includes(path.kind));
  const hits = [...answer.shots];
  const lines = paths.map((path) => {
    const shot = path.kind === "shot" ? hits.shift() : undefined;
    const kind = shot?.arc ?? (path.kind === "nearest" ? "nearest" : "refused");
    return { ...lineOf(setup.game, path, kind), elevation: shot?.elevation };
  });
  const pick = task.arc === "low" ? 0 : -1;
  const arc = answer.shots.at(pick)?.arc;
  const chosen = lines.filter((line) => line.elevation !== undefined).at(pick) ?? lines.at(pick);
  const target = task.velocity && drawing && trackOfTarget(setup.game, drawing);
  const compared =
    setup.textbook && arc === "high" ? aim({ ...request, ...PICTURE, arc }).drawing : drawing;
  const textbook = compared?.paths.find((path) => path.kind === "textbook");
  return {
    setup,
    answer: { kind: "aim", aimed: answer },
    lines:
      setup.textbook && textbook ? [...lines, lineOf(setup.game, textbook, "textbook")] : lines,
    chosen,
    target,
    region: task.fix === "speed" ? regionOf(setup, request) : [],
    command: commandFor("aim", request),
    rust: rustForAiming(setup, task, arc),
  };
}

function fired(setup: Setup, task: Firing): Scene {
  const { game, textbook } = setup;
  const request = flyRequest(setup, task, (side) => yawToward(game, side));
  const { drawing, ...flown } = fly({ ...request, ...PICTURE, ...ENDS_ONLY, textbook });
  const lines = (drawing?.paths ?? []).map((path) =>
    lineOf(game, path, path.kind === "textbook" ? "textbook" : "low"),
  );
  const { from, walls } = request;
  return {
    setup,
    answer: { kind: "hand", flown },
    lines,
    chosen: lines[0],
    // Round a planet it would take a whole frame, on each move of the knob.
    region: setup.planet
      ? []
      : regionOf(setup, { game: request.game, from, walls, speed: task.speed }),
    command: commandFor("fly", request),
    rust: rustForFiring(setup, task, flown),
  };
}

function lineOf(game: GameSummary, path: Path, kind: Line["kind"]): Line {
  const points = path.points.map((point) => inView(game, point));
  const { interval, seconds, miss } = path;
  return {
    kind,
    points,
    interval,
    seconds,
    apex: inView(game, path.apex),
    miss: miss ?? undefined,
  };
}

/** The drawing follows the target for as long as the longest of the flights. */
function trackOfTarget(game: GameSummary, drawing: Drawing): Track | undefined {
  const flights = drawing.paths.filter((path) => path.kind !== "textbook");
  const seconds = Math.max(0, ...flights.map((path) => path.seconds));
  const points = drawing.target.map((point) => inView(game, point));
  return points.length > 1
    ? { points, seconds, interval: seconds / (points.length - 1) }
    : undefined;
}

function yawToward(game: GameSummary, side: number): number {
  const [from, to] = [inWorld(game, [0, 0]), inWorld(game, [side, 0])];
  return Math.round(aim({ game: game.name, from, to, time: 0.2 }).shots[0]?.yaw ?? 0);
}

let lastRegion = { question: "", loops: [] as Point[][] };

/** It is the costly part of a scene, and stays the same while the target is dragged. */
function regionOf(setup: Setup, launch: Omit<AimRequest, "to">): Point[][] {
  const { game, from, planet } = setup;
  const request = { ...launch, to: inWorld(game, [from[0] + 1, from[1]]) };
  const question = JSON.stringify(request);
  if (question !== lastRegion.question) {
    const extent = planet ? { seconds: 0.7 * orbitSeconds(game) } : { depth: from[1] };
    const { loops } = region(request, extent);
    lastRegion = { question, loops: loops.map((loop) => loop.map((point) => inView(game, point))) };
  }
  return lastRegion.loops;
}

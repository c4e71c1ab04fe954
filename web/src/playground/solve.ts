// Asks the library for everything that a scene shows.
import {
  type AimAnswer,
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
import type { Line, Offer, Rejection, Scene, Solved, Track } from "./scene.js";
import { type Aiming, type Firing, MAX_SIZE, type Setup } from "./setup.js";
import { above, solidRound } from "./solids.js";
import { type Key, round } from "./values.js";
import { enoughSpeed, speedUnit } from "./words.js";

const PICTURE = { drawing: true, skip_reach: true };
/** The answer's table of moments is not shown, so it is asked for without its middle. */
const ENDS_ONLY = { every: 1_000_000 };

/** An orbit is followed to its end if that takes at most this many times the usual time. */
const LONGEST_ORBIT = 5;
/** A region that takes longer than this to work out is not renewed during a drag. */
const QUICK_REGION_MS = 3;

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

export function solve(setup: Setup, isHurried = false): Solved {
  const { task } = setup;
  try {
    const answer = () =>
      task.kind === "aim" ? aimed(setup, task, isHurried) : fired(setup, task, isHurried);
    return buried(setup, "from", setup.from) ?? answer();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const [key, message] = [KEY_OF_FIELD[error.field ?? ""], sentence(error.message)];
    return { errors: key ? { [key]: message } : {}, message };
  }
}

/** The rejection of a launcher or a target that is inside the wall or the planet. */
function buried(setup: Setup, key: "from" | "to", place: Point): Rejection | undefined {
  const solid = solidRound(setup, place);
  if (!solid) return undefined;
  const [x, y] = above(setup, solid, place);
  const changes = { [`${key}_x`]: round(x, 5), [`${key}_y`]: round(y, 5) };
  const message = `The ${key === "to" ? "target" : "launcher"} is inside the ${solid}.`;
  return { errors: {}, message, offer: { label: "Lift it out", changes } };
}

function aimed(setup: Setup, task: Aiming, isHurried: boolean): Solved {
  const inside = task.velocity ? undefined : buried(setup, "to", task.to);
  if (inside) return inside;
  const request = aimRequest(setup, task);
  const { drawing, ...answer } = aim({ ...request, ...PICTURE });
  // Round a planet, blocked arcs are many, and mostly run straight into it.
  const hidden = setup.planet && answer.shots.length > 0 ? ["textbook", "refused"] : ["textbook"];
  const paths = (drawing?.paths ?? []).filter((path) => !hidden.includes(path.kind));
  const hits = [...answer.shots];
  const lines = paths.map((path) => {
    const shot = path.kind === "shot" ? hits.shift() : undefined;
    const kind = shot?.arc ?? (path.kind === "nearest" ? "nearest" : "refused");
    const ahead = shot && Math.sign(inView(setup.game, shot.impact)[0] - setup.from[0]);
    const isBackward = shot && inView(setup.game, shot.velocity)[0] * (ahead || 1) < -1e-9;
    return { ...lineOf(setup.game, path, kind), elevation: shot?.elevation, isBackward };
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
    ...regionOf(setup, task.fix === "speed" ? request : undefined, isHurried),
    textbookHits: compared?.textbook_hits ?? false,
    offer: offerFor(answer),
    command: commandFor("aim", request),
    rust: rustForAiming(setup, task, arc),
  };
}

/** The speed that the library advises. */
function offerFor({ refused, game }: AimAnswer): Offer | undefined {
  const needed = refused.find((each) => each.speed_needed !== undefined)?.speed_needed;
  if (needed === undefined || needed > MAX_SIZE) return undefined;
  const speed = enoughSpeed(needed);
  return { label: `Use ${speed} ${speedUnit(game)}`, changes: { speed } };
}

function fired(setup: Setup, task: Firing, isHurried: boolean): Scene {
  const { game, textbook } = setup;
  let request = flyRequest(setup, task, (side) => yawToward(game, side));
  const follow = () => fly({ ...request, ...PICTURE, ...ENDS_ONLY, textbook });
  let { drawing, ...flown } = follow();
  const [usual, turn] = [orbitSeconds(game), flown.orbit?.seconds ?? 0];
  if (turn > usual && turn < LONGEST_ORBIT * usual) {
    request = { ...request, time: Number(round(1.02 * turn, 3)) };
    ({ drawing, ...flown } = follow());
  }
  const lines = (drawing?.paths ?? []).map((path) =>
    lineOf(game, path, path.kind === "textbook" ? "textbook" : "low"),
  );
  const launch = {
    game: request.game,
    from: request.from,
    walls: request.walls,
    speed: task.speed,
  };
  return {
    setup,
    answer: { kind: "hand", flown },
    lines,
    chosen: lines[0],
    // Round a planet it would hide the orbit, which is what a shot by hand is there to show.
    ...regionOf(setup, setup.planet ? undefined : launch, isHurried),
    textbookHits: false,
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

const yaws = new Map<string, number>();

function yawToward(game: GameSummary, side: number): number {
  const [from, to] = [inWorld(game, [0, 0]), inWorld(game, [side, 0])];
  const ask = () => Math.round(aim({ game: game.name, from, to, time: 0.2 }).shots[0]?.yaw ?? 0);
  const key = `${game.name} ${side}`;
  const yaw = yaws.get(key) ?? ask();
  yaws.set(key, yaw);
  return yaw;
}

let lastRegion = { question: "", loops: [] as Point[][], tookMs: 0 };

/** It is the costly part of a scene, and stays the same while the target is dragged. */
function regionOf(
  { game, from, planet }: Setup,
  launch: Omit<AimRequest, "to"> | undefined,
  isHurried: boolean,
): Pick<Scene, "region" | "isRegionOld"> {
  if (!launch) return { region: [], isRegionOld: false };
  // Its depth stands for the ground.
  const request = { ...launch, ground: undefined, to: inWorld(game, [from[0] + 1, from[1]]) };
  const question = JSON.stringify(request);
  if (question !== lastRegion.question && !(isHurried && lastRegion.tookMs > QUICK_REGION_MS)) {
    const extent = planet ? { seconds: 0.7 * orbitSeconds(game) } : { depth: from[1] };
    const start = performance.now();
    const loops = region(request, extent).loops.map((loop) => loop.map((at) => inView(game, at)));
    lastRegion = { question, loops, tookMs: performance.now() - start };
  }
  return { region: lastRegion.loops, isRegionOld: question !== lastRegion.question };
}

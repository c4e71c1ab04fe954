// A scene as Rust, for the body of a function that returns a `Result`.
import type { Arc, Flown, GameSummary } from "lobshot";
import type { Point } from "../ui/svg.js";
import { inWorld, walls } from "./requests.js";
import type { Aiming, Firing, Setup } from "./setup.js";
import { TICKS_PER_SECOND } from "./values.js";

const TYPES = ["Acceleration", "ArcKind", "Gun", "Moving", "Obstacles", "Request", "Shape"];

/** `arc` is the one on show. */
export function rustForAiming(setup: Setup, task: Aiming, arc: Arc = "low"): string {
  return program(setup, aiming(setup, task, arc));
}

export function rustForFiring(setup: Setup, task: Firing, flown: Flown): string {
  return program(setup, firing(setup, task, flown));
}

function program(setup: Setup, ending: string[]): string {
  const body = [
    `let game = ${gameFor(setup).join("\n    ")};`,
    `let gun = Gun::builder(game).${requestFor(setup)}.build()?;`,
    `let pivot = ${vector(setup.game, setup.from)};`,
    ...ending,
  ].join("\n");
  const types = TYPES.filter((name) => new RegExp(`\\b${name}::`).test(body));
  return `use lobshot::{${[...types, "games"].join(", ")}};\n\n${body}`;
}

function float(value: number): string {
  return Number.isInteger(value) ? value.toFixed(1) : String(value);
}

function vector(game: GameSummary, point: Point): string {
  return `[${inWorld(game, point).map(float).join(", ")}]`;
}

/** The library counts time in the game's own unit. */
function time(game: GameSummary, seconds: number): string {
  const ticks = Number((seconds * TICKS_PER_SECOND).toPrecision(12));
  return float(game.units.time === "s" ? seconds : ticks);
}

function gameFor({ game, gravity, drag, wind, planet }: Setup): string[] {
  const item = game.name
    .match(/^minecraft(-.*)/)?.[1]
    ?.replace(/-(.)/g, (_, first) => first.toUpperCase());
  const preset = item
    ? `games::minecraft(\n    games::MinecraftItem::${item},\n    games::MinecraftVersion::NEWEST,\n)`
    : `games::${game.name.replaceAll("-", "_")}()`;
  const pull = planet && [vector(game, planet.centre), float(planet.radius), float(planet.gravity)];
  return [
    preset,
    gravity !== undefined && `.with_gravity(${float(gravity)})`,
    drag !== undefined && `.with_drag(${float(drag)})`,
    wind && `.with_wind(${vector(game, [wind, 0])})`,
    pull && `.with_acceleration(Acceleration::attractor(${pull.join(", ")}))`,
  ].filter((part) => typeof part === "string");
}

function requestFor({ game, task }: Setup): string {
  if (task.kind === "hand") return `speed(${float(task.speed)})`;
  const amount = float(task.amount);
  return {
    speed: `speed(${amount})`,
    angle: `request(Request::Angle(${amount}))`,
    time: `request(Request::Time(${time(game, task.amount)}))`,
    apex: `request(Request::Apex(${amount}))`,
    least: "request(Request::LeastSpeed)",
  }[task.fix];
}

/** What can stop the shot. Only a sinking target takes a shot that hits as far as the ground. */
function shapes(setup: Setup, { velocity }: Aiming): string[] {
  const { game, planet } = setup;
  const inSpace = (corner: number[]) => `[${[...corner, 0].slice(0, 3).map(float).join(", ")}]`;
  const sinks = !planet && velocity !== undefined && velocity[1] < 0;
  return [
    ...walls(setup).map((corners) => `Shape::cuboid(${corners.map(inSpace).join(", ")})`),
    ...(planet ? [`Shape::sphere(${vector(game, planet.centre)}, ${float(planet.radius)})`] : []),
    ...(sinks ? [`Shape::ground(${vector(game, [0, 1])}, 0.0)`] : []),
  ];
}

function aiming(setup: Setup, task: Aiming, arc: Arc): string[] {
  const [{ game }, { to, velocity }, world] = [setup, task, shapes(setup, task)];
  const place = vector(game, to);
  const pick = arc === "middle" ? "arc(ArcKind::Middle)" : `${arc}()`;
  const around = [
    `let world = [${world.join(", ")}];`,
    `let shot = gun.aim_around(pivot, target, &mut Obstacles::of(0.0, &world)).${pick}?;`,
  ];
  return [
    `let target = ${velocity ? `Moving::new(${place}, ${vector(game, velocity)})` : place};`,
    ...(world.length > 0 ? around : [`let shot = gun.aim(pivot, target).${pick}?;`]),
    'println!("{:?}", shot.velocity());',
  ];
}

function firing({ game, wall, planet }: Setup, { angle }: Firing, flown: Flown): string[] {
  const direction =
    { z: "[cos, 0.0, sin]", "-y": "[cos, -sin, 0.0]" }[game.up] ?? "[cos, sin, 0.0]";
  const end =
    flown.ending === "lands" ? "landing(0.0)" : `state_at(${time(game, flown.end.seconds)})`;
  return [
    `let (sin, cos) = f64::to_radians(${float(angle)}).sin_cos();`,
    `let flight = gun.flight(pivot, gun.fire(pivot, ${direction})?);`,
    ...(wall || planet ? ["// `flight.preview` also asks your game what is in the way."] : []),
    `println!("{:?}", flight.${end}.map(|end| end.position));`,
  ];
}

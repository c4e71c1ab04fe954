// The actions that change a set-up as a whole: another game, the planet, and Reset.
import type { GameSummary } from "lobshot";
import { parseNumber } from "../ui/format.js";
import { findGame } from "./link.js";
import {
  type Changes,
  defaultsFor,
  type Key,
  keysOf,
  round,
  scaleOf,
  type Values,
} from "./values.js";
import { titleOf } from "./words.js";

/** All that Undo brings back. */
export interface State {
  values: Values;
  /** While there is a planet, what there was before it. */
  onTheGround?: Values;
}

/** A new state, and what the user should know about it. */
export interface Change {
  state: State;
  note: string;
}

export function withGame(
  { values, onTheGround }: State,
  games: readonly GameSummary[],
  name: string,
): Change {
  const game = findGame(games, name);
  const move = (given: Values) => inGame(given, findGame(games, given.game), game);
  const state = { values: move(values), onTheGround: onTheGround && move(onTheGround) };
  const isResized = state.values.to_x !== values.to_x || state.values.speed !== values.speed;
  const hadOwnAir = !values.planet && `${values.gravity}${values.drag}`.trim() !== "";
  const notes = [
    isResized && "The scene is resized to suit this game.",
    hadOwnAir && "Gravity and drag are now the game’s own.",
  ];
  return { state, note: notes.filter(Boolean).join(" ") };
}

export function togglingPlanet(
  { values, onTheGround }: State,
  games: readonly GameSummary[],
): Change {
  const game = findGame(games, values.game);
  if (values.planet) {
    const note = "Back on the ground. Undo returns to the planet.";
    return { state: { values: onTheGround ?? defaultsFor(game) }, note };
  }
  // Drag that no setting removes would bring every orbit down.
  const isDamped = game.total_drag > game.drag;
  const standIn = ` ${titleOf(game)} always damps, so a scripted bullet stands in.`;
  return {
    state: {
      values: inSpace(values, isDamped ? findGame(games, "scripted") : game),
      onTheGround: values,
    },
    note: `Press Planet again for your last set-up.${isDamped ? standIn : ""}`,
  };
}

/** The usual scene in the game that the user chose, which is not the planet's stand-in. */
export function reset(
  { values, onTheGround = values }: State,
  games: readonly GameSummary[],
): Change {
  const state = { values: defaultsFor(findGame(games, onTheGround.game)) };
  return { state, note: "This is the usual set-up. Undo brings yours back." };
}

/** The same scene in another game, in that game's units and at the size that its speeds suit. */
function inGame(values: Values, old: GameSummary, game: GameSummary): Values {
  const [from, to] = [scaleOf(old), scaleOf(game)];
  const [length, gravity] = [to.length / from.length, game.gravity / old.gravity];
  // An orbit keeps its shape only at exactly this speed.
  const speed = values.planet ? Math.sqrt(length * gravity) : to.speed / from.speed;
  const factorOf = (key: Key): number => {
    if (/_(x|y|radius)$|^apex/.test(key)) return length;
    if (["speed", "wind", "to_vx", "to_vy"].includes(key)) return speed;
    if (key === "planet_gravity") return values.planet ? gravity : 1;
    return key === "time" ? to.seconds / from.seconds : 1;
  };
  const [before, after] = [defaultsFor(old), defaultsFor(game)];
  const moved = { ...values };
  for (const key of keysOf(values)) {
    const scaled = parseNumber(values[key]) * factorOf(key);
    if (values[key] === before[key] && !values.planet) moved[key] = after[key];
    else if (factorOf(key) !== 1 && Number.isFinite(scaled)) moved[key] = round(scaled, 4);
  }
  // Drag is a different law from game to game, so its number cannot be carried over.
  return {
    ...moved,
    game: game.name,
    ...(values.planet ? noAir(game) : { gravity: "", drag: "" }),
  };
}

/** A planet below the launcher, with nothing else acting, and a level shot that circles it. */
export function inSpace(values: Values, game: GameSummary): Values {
  const usual = defaultsFor(game);
  const radius = Number(usual.planet_radius);
  const { fix, arc, textbook } = values;
  return {
    ...usual,
    ...noAir(game),
    fix,
    arc,
    textbook,
    planet: "1",
    mode: "hand",
    angle: "0",
    // A little above the speed of a circle 1.2 radii from the centre.
    speed: round(1.1 * Math.sqrt((game.gravity * radius) / 1.2), 3),
    to_x: round(1.7 * radius),
    to_y: round(-1.2 * radius),
    to_vx: "0",
  };
}

function noAir(game: GameSummary): Changes {
  return { gravity: "0", drag: game.drag_law === "keep" ? "1" : "0" };
}

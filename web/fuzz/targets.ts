// The page's readers of untrusted text. Each throws if an input breaks one of its promises.
import assert from "node:assert/strict";
import { games } from "lobshot";
import { commandFor } from "../src/cannon/command.js";
import * as cannonLinks from "../src/cannon/link.js";
import { unlessBad } from "../src/cannon/requests.js";
import { isGunList, Shelf } from "../src/cannon/shelf.js";
import { optionsFor, solve as solveCannon } from "../src/cannon/solve.js";
import { type State, stateOf } from "../src/cannon/state.js";
import { EXAMPLE } from "../src/cannon/values.js";
import { Camera } from "../src/playground/camera.js";
import { inSpace } from "../src/playground/changes.js";
import { frameFor } from "../src/playground/framing.js";
import { findGame, fromLink, toLink } from "../src/playground/link.js";
import { positionAt } from "../src/playground/scene.js";
import { findErrors, readSetup } from "../src/playground/setup.js";
import { solve } from "../src/playground/solve.js";
import { type Changes, defaultsFor, hasArcs } from "../src/playground/values.js";
import { aboutTextbook, verdictOn } from "../src/playground/words.js";
import { readLink, writeLink } from "../src/shell/link.js";
import { readStored } from "../src/shell/storage.js";

export interface Target {
  /** Sound inputs, to be damaged. */
  samples: string[];
  check(text: string): void;
  /** More time than usual, for a reader that works beside the page. */
  hangSeconds?: number;
}

const GAMES = games().filter(hasArcs);
const SCENES: Changes[] = [
  { wall: "1", wind: "0.5", drag: "0.5", gravity: "5" },
  { moving: "1", arc: "high" },
  { mode: "hand", wall: "1" },
  ...["angle", "time", "apex", "least"].map((fix) => ({ fix })),
];

/** JSON writes NaN and infinity as null, but words show them as they are. */
export function assertFinite(value: unknown): void {
  JSON.stringify(value, (key, part) => {
    assert.ok(typeof part !== "number" || Number.isFinite(part), `${key} is ${part}`);
    assert.ok(typeof part !== "string" || !/NaN(?! on this)|undefined|Infinity/.test(part), part);
    return part;
  });
}

const playgroundLink: Target = {
  hangSeconds: 10,
  samples: GAMES.flatMap((game) => {
    const usual = defaultsFor(game);
    const scenes = [inSpace(usual, game), ...SCENES.map((changes) => ({ ...usual, ...changes }))];
    return scenes.map((values) => writeLink("playground", toLink(values)));
  }),
  check(text) {
    const { values } = fromLink(readLink(text).params, GAMES);
    assert.deepEqual(findErrors(values), {});
    const setup = readSetup(values, findGame(GAMES, values.game));
    const again = fromLink(readLink(writeLink("playground", toLink(values))).params, GAMES);
    assert.deepEqual([readSetup(again.values, setup.game), again.damaged], [setup, []]);
    const solved = solve(setup);
    if ("errors" in solved) return assertFinite(solved);
    const camera = Camera.fitting(900, 500, frameFor(solved), !setup.planet);
    const tracks = [...solved.lines, ...(solved.target ? [solved.target] : [])];
    const moments = tracks.flatMap((track) =>
      [0, 0.5, 2].map((share) => positionAt(track, share * track.seconds)),
    );
    const points = [
      ...tracks.flatMap((track) => track.points),
      ...moments,
      ...solved.region.flat(),
    ];
    assertFinite([
      camera.box,
      verdictOn(solved),
      aboutTextbook(solved),
      solved.command,
      solved.rust,
    ]);
    assert.ok(points.flatMap(camera.toPixel).every(Number.isFinite), "a pixel is not finite");
  },
};

const storedTheme: Target = {
  samples: ['{"version":1,"value":"dark"}', '{"version":2,"value":{"name":"light"}}'],
  check(text) {
    const stored = readStored(text, (value) => value === "light" || value === "dark");
    if ("value" in stored)
      assert.deepEqual([JSON.parse(text).version, JSON.parse(text).value], [1, stored.value]);
    else assert.match(stored.fault, /damaged|newer/);
  },
};

const SHELF = new Shelf();

/** Values give an answer with a number wherever one is drawn, or else a reason. */
function checkCannon(state: State): void {
  optionsFor(state.values, SHELF);
  cannonLinks.toLink(state);
  const solved = solveCannon(state, SHELF);
  if ("fault" in solved) {
    assert.notEqual(solved.fault.message, "");
    return;
  }
  commandFor(state, solved);
  const { shots, rings = [], target } = solved.answer;
  const ofShots = shots.map(({ pitch, yaw, drawing }) => [
    pitch,
    yaw,
    drawing?.path,
    drawing?.ellipse,
  ]);
  const numbers = [target, rings.map(({ range }) => range), ofShots].flat(4);
  assert.ok(numbers.every(Number.isFinite), "a number is not finite");
}

const cannonLink: Target = {
  samples: [
    { material: "steel", charges: "", rpm: "256,16,1", mod_version: "0.5.3", pick: "5-high" },
    { autocannon: "bronze", target: "-650,30,20", target_velocity: "5,0,0/s", delay: "3" },
    { drop_mortar: "1", target: "-600,2,90", fuze: "proximity", burst_height: "4" },
    { landed: "-795,10,460", current: "12.2,15.2", gravity: "0.06", drag: "0.012" },
    { fired: "12.125,15.125,5;12.75,15.125,5", landed: "-795,10,460;", current: "12.75,15.125,5" },
    { walls: "-900,0,200,-600,90,210", charges: "" },
    { shooter_velocity: "0.2,0,0", ship_rotation: "0,0.6,0,0.8", quadratic_drag: "1" },
  ].map((changes: object) =>
    writeLink("cannon", { ...cannonLinks.toLink(stateOf(EXAMPLE)), ...changes }),
  ),
  check: (text) => checkCannon(cannonLinks.fromLink(readLink(text).params, SHELF).state),
};

const storedGuns: Target = {
  samples: [
    '{"version":1,"value":[{"name":"a","mount":"0,2,0","length":9,"damp":true,"rpm":[16,1]}]}',
    '{"version":1,"value":[{"name":"b","pivot":[1,2.5,3],"length":4,"datapacks":["x/y.zip"]}]}',
    '{"version":1,"value":[{"name":"c","mount":"0,2,0","length":9,"kept":{"fired":"9,0,3","landed":"0,2,200"}}]}',
  ],
  check(text) {
    const stored = readStored(text, isGunList);
    if ("fault" in stored) assert.match(stored.fault, /damaged|newer/);
    for (const gun of "value" in stored ? stored.value : []) {
      const state = unlessBad(() => cannonLinks.withGun(EXAMPLE, gun));
      if (state) checkCannon(state);
    }
  },
};

export const flatTargets = { playgroundLink, storedTheme, cannonLink, storedGuns };

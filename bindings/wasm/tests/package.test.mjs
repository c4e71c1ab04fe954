// The npm package, as Node imports it.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { aim, fly, games, InputError, init, region, Turret, version } from "lobshot";

const PACKAGE = new URL("../", import.meta.url);
const LEVEL = { game: "vacuum", from: [0, 0, 0], to: [20, 0, 0], speed: 20 };

/** @param {string} path */
const read = (path) => readFileSync(new URL(path, PACKAGE), "utf8");

/** @param {string} program */
function run(program) {
  const words = ["--input-type=module", "--eval", program];
  return execFileSync(process.execPath, words, { cwd: PACKAGE, encoding: "utf8" });
}

test("the shared cases get the answers that every binding gives", () => {
  const { tolerance, cases } = JSON.parse(read("../cases.json"));
  assert.ok(cases.length > 0);
  for (const { name, request, answer } of cases) {
    const { shots, refused } = aim(request);
    assert.deepEqual(
      refused.map(({ reason }) => reason),
      answer.reason ? [answer.reason] : [],
      name,
    );
    const found = shots.flatMap(({ pitch, yaw, seconds, velocity }) => [
      pitch,
      yaw,
      seconds,
      ...velocity,
    ]);
    const expected = answer.reason
      ? []
      : [answer.pitch, answer.yaw, answer.seconds, ...answer.velocity];
    assert.equal(found.length, expected.length, name);
    const isNear = found.every((value, index) => Math.abs(value - expected[index]) <= tolerance);
    assert.ok(isNear, `${name}: ${found} is not ${expected}`);
  }
});

test("the bow example's angles hit the walking player in a loop of Minecraft's ticks", () => {
  const printed = run(read("examples/bow.mjs"));
  assert.ok(read("../../docs/javascript.md").includes(printed), printed);
  const [yaw = 0, pitch = 0, lookYaw = 0, lookPitch = 0, ticks = 0] = (
    printed.match(/-?\d+\.\d+/g) ?? []
  ).map(Number);
  const radians = Math.PI / 180;
  const [level, rise] = [3 * Math.cos(pitch * radians), -3 * Math.sin(pitch * radians)];
  let [vx, vy, vz] = [-level * Math.sin(yaw * radians), rise, level * Math.cos(yaw * radians)];
  const looks = [-Math.sin(lookYaw) * level, 3 * Math.sin(lookPitch), -Math.cos(lookYaw) * level];
  assert.ok(Math.hypot(...[vx, vy, vz].map((part, axis) => part - (looks[axis] ?? 0))) < 1e-3);
  // The arrow, as seen from the middle of the walking player.
  let [x, y, z] = [100.5 - 138.5, 64 + 1.52 - 68, -20.5 - 11.5];
  let nearest = { miss: Number.POSITIVE_INFINITY, tick: 0 };
  for (let tick = 0; tick < 40; tick++) {
    const [dx, dy, dz] = [vx + 0.2, vy, vz - 0.1];
    const share = Math.min(
      Math.max(-(x * dx + y * dy + z * dz) / (dx * dx + dy * dy + dz * dz), 0),
      1,
    );
    const miss = Math.hypot(x + dx * share, y + dy * share, z + dz * share);
    if (miss < nearest.miss) nearest = { miss, tick: tick + share };
    [x, y, z] = [x + dx, y + dy, z + dz];
    [vx, vy, vz] = [vx * 0.99, vy * 0.99 - 0.05, vz * 0.99];
  }
  // The angles are printed to 0.01°, which is 0.009 block at this distance.
  assert.ok(nearest.miss < 0.01 && Math.abs(nearest.tick - ticks) < 0.06, JSON.stringify(nearest));
});

test("the examples in the manual print what their comments say", () => {
  for (const page of ["README.md", "../../docs/javascript.md"]) {
    const programs = [...read(page).matchAll(/```js\n(.*?)```/gs)].map(([, code]) => code ?? "");
    assert.ok(programs.length > 0);
    // The engines' recipes need a browser: web/tests/recipes.spec.ts runs those.
    for (const program of programs.filter((code) => !/from "(phaser|matter-js)"/.test(code))) {
      const said = [...program.matchAll(/console\.log.*; \/\/ (.*)/g)].map(
        ([, line]) => `${line}\n`,
      );
      assert.equal(run(program), said.join(""));
    }
  }
});

test("a point may be an array, a typed array, an object or text", () => {
  class Vec3 {
    x = 20;
    y = 0;
    z = 0;
  }
  for (const to of [new Float32Array([20, 0, 0]), new Vec3(), "20 0 0"]) {
    assert.deepEqual(aim({ ...LEVEL, to }), aim(LEVEL));
  }
});

test("a shot that was aimed, flown by its angles, lands on the target", () => {
  const launcher = { game: "unity", from: [0, 1, 0], speed: 25 };
  const { shots } = aim({ ...launcher, to: [30, 0, 9] });
  assert.equal(shots.length, 2);
  for (const { pitch, yaw } of shots) {
    const [x, , z] = fly({ ...launcher, pitch, yaw, ground: 0 }).end.position;
    assert.ok(Math.hypot(x - 30, z - 9) < 1e-6);
  }
});

test("the region of a vacuum reaches v²/g to either side", () => {
  const points = region({ ...LEVEL, game: { base: "vacuum", gravity: 10 } }).loops.flat();
  const reach = Math.max(...points.filter(([, y]) => y >= 0).map(([x]) => -x));
  assert.ok(reach > 39 && reach <= 40, String(reach));
});

test("bad input throws an InputError that names its field", () => {
  const loop = { base: "godot", step: {} };
  loop.step = loop;
  /** @type {[object, string | undefined, RegExp][]} */
  const cases = [
    [{ speed: -1 }, "speed", /not -1/],
    [{ speed: Number.NaN }, "speed", /not a finite number/],
    [{ speed: "fast" }, "speed", /`fast` is not a number/],
    [{ to: [1] }, "to", /x, y, z/],
    [{ to: [1, Number.POSITIVE_INFINITY, 0] }, "to", /not a finite number/],
    [{ game: "gdoot" }, "game", /did you mean `godot`/],
    [{ game: { base: "godot", gravity: -1 } }, "game.gravity", /gravity must be/],
    [{ game: { base: "godot", wind: "north" } }, "game.wind", /north/],
    [{ pitch_limits: [60, 10] }, "pitch_limits", /upper pitch limit/],
    [{ targetVelocity: [1, 0, 0] }, "targetVelocity", /unknown field/],
    [{ walls: Array(257).fill([LEVEL.from, LEVEL.to]) }, "walls", /limit of 256/],
    [{ angle: 30 }, undefined, /only one of/],
  ];
  for (const [change, field, message] of cases) {
    assert.throws(() => aim({ ...LEVEL, ...change }), { name: "InputError", field, message });
  }
  assert.throws(() => aim({ ...LEVEL, .../** @type {object} */ ({ game: loop }) }), InputError);
  assert.equal(aim(LEVEL).shots.length, 2);
});

test("the types name the very fields that answers have", () => {
  /** @type {Record<keyof import("lobshot").AimedShot, 0>} */
  const shot = {
    arc: 0,
    pitch: 0,
    yaw: 0,
    elevation: 0,
    origin: 0,
    velocity: 0,
    seconds: 0,
    ticks: 0,
    speed: 0,
    apex: 0,
    impact: 0,
    impact_velocity: 0,
    scattered: 0,
    hit_chance: 0,
  };
  /** @type {Record<keyof import("lobshot").Moment, 0>} */
  const moment = { seconds: 0, ticks: 0, position: 0, velocity: 0, speed: 0, elevation: 0, yaw: 0 };
  const { to, ...launcher } = LEVEL;
  const [first] = aim({ ...LEVEL, aim_error: 1, target_radius: 1 }).shots;
  assert.deepEqual(Object.keys(first ?? {}), Object.keys(shot));
  assert.deepEqual(Object.keys(fly({ ...launcher, angle: 45 }).end), Object.keys(moment));
});

test("it lists the presets, has the crates' version, and needs no init", async () => {
  await init();
  assert.equal(games().find(({ name }) => name === "minecraft-arrow")?.speed, 3);
  assert.equal(version(), JSON.parse(read("package.json")).version);
});

test("a browser's entry says so if it is used before init", () => {
  const program = `import { games } from "./dist/index.js"; try { games() } catch (e) { console.log(e.message) }`;
  assert.match(run(program), /await init\(\)/);
});

test("a turret lobs over a ridge at a walker", () => {
  const terrain = { corner: [0, -1, 0], spacing: 10, heights: [[0, 0, 15, 0, 0, 0]] };
  const gun = { game: "scripted", speed: 30, terrain, radius: 0.1 };
  const step = { seconds: 0.1, from: [0, 0, 0], to: [40, 0, -2] };
  const turret = new Turret(gun, { reload: 1 });
  const waypoints = [
    [40, 0, 0],
    [49, 0, 0],
  ];
  assert.equal(turret.track({ ...step, waypoints, target_speed: 1 }).state, "ready");
  const launch = turret.fire();
  assert.ok(launch && launch.seconds > 5 && turret.fire() === null);
  assert.ok(Math.abs(launch.velocity[0] * launch.seconds - (38 + launch.seconds)) < 1e-5);
  assert.equal(new Turret(gun, { arc: "low" }).track(step).state, "blocked");
  assert.throws(() => new Turret({ ...gun, radius: -1 }), InputError);
});

test("a grenade rests where its flight ends", () => {
  const bounce = { ground: 0, until_rest: true, restitution: 0.4, friction: 0.3 };
  const hand = { game: "scripted", from: [0, 1, 0], ...bounce };
  const [shot] = aim({ ...hand, to: [20, 0, 0], angle: 40, max_speed: 14 }).shots;
  assert.ok(shot && Math.abs(fly({ ...hand, velocity: shot.velocity }).range - 20) < 3e-3);
});

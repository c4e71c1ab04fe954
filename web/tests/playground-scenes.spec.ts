// What the playground solves and says, without a browser.
import { expect, test } from "@playwright/test";
import { games } from "lobshot";
import { inSpace } from "../src/playground/changes.js";
import { findGame } from "../src/playground/link.js";
import type { Scene } from "../src/playground/scene.js";
import { readSetup, type Setup } from "../src/playground/setup.js";
import { solve } from "../src/playground/solve.js";
import { type Changes, defaultsFor, type Values } from "../src/playground/values.js";
import { labelOf, verdictOn } from "../src/playground/words.js";

const GODOT = defaultsFor(findGame(games(), "godot"));
const SPACE = inSpace(GODOT, findGame(games(), "scripted"));

const solved = (values: Values) => solve(readSetup(values, findGame(games(), values.game)));

function sceneOf(values: Values): Scene {
  const scene = solved(values);
  if ("errors" in scene) throw new Error(`${JSON.stringify(values)}: ${scene.message}`);
  return scene;
}

function isInSolid({ wall, planet }: Setup, [x, y]: readonly [number, number]): boolean {
  if (wall && Math.abs(x - wall.x) < wall.thickness / 2 - 0.01 && y < wall.top - 0.01 && y > 0)
    return true;
  return planet
    ? Math.hypot(x - planet.centre[0], y - planet.centre[1]) < planet.radius - 0.01
    : y < -0.01;
}

test("no line passes through anything, a miss is a miss, and every offer hits", () => {
  let [seed, offers] = [7, 0];
  function within(low: number, high: number): string {
    seed = (seed * 48_271) % 2_147_483_647;
    return (low + ((high - low) * seed) / 2_147_483_647).toFixed(1);
  }
  for (let trial = 0; trial < 100; trial++) {
    const place = { to_x: within(-20, 100), to_y: trial % 4 ? within(0, 40) : "0" };
    const changes: Changes[] = [
      { ...place, wall: "1", wall_x: within(5, 60), wall_y: within(3, 45) },
      { ...place, wall: "1", moving: "1", to_vy: within(-6, 3), wind: within(-9, 9) },
      { ...place, wall: "1", fix: trial % 2 ? "least" : "angle", angle: within(-10, 80) },
      { ...SPACE, mode: "aim", speed: within(4, 13), to_x: within(-30, 30), to_y: within(-40, 15) },
      { wall: "1", mode: "hand", angle: within(10, 80) },
    ];
    const values = { ...GODOT, ...changes[trial % changes.length] };
    const [scene, link] = [solved(values), JSON.stringify(values)];
    if ("errors" in scene) {
      expect(scene.message, link).toContain("is inside");
      expect(solved({ ...values, ...scene.offer?.changes }), link).not.toHaveProperty("errors");
      continue;
    }
    for (const { kind, points, miss } of scene.lines) {
      expect(
        points.filter((point) => isInSolid(scene.setup, point)),
        `${kind}: ${link}`,
      ).toEqual([]);
      if (kind === "nearest" && verdictOn(scene).text.includes("Out of range"))
        expect(miss, link).toBeGreaterThan(1e-3);
    }
    if (!scene.offer) continue;
    offers++;
    expect(verdictOn(sceneOf({ ...values, ...scene.offer.changes })).tone, link).toBe("good");
  }
  expect(offers).toBeGreaterThan(12);
});

test("each refusal and each orbit is called what it is", () => {
  const cases: [Changes, RegExp][] = [
    [{ fix: "angle", angle: "3" }, /too low/],
    [{ fix: "apex", apex: "2" }, /too low/],
    [
      { moving: "1", to_vy: "-3" },
      /^The low arc hits. The target sinks into the ground before the high arc/,
    ],
    [{ to_y: "0" }, /^Both arcs hit/],
    [{ ...SPACE, mode: "aim", to_x: "3.1", to_y: "-25.5" }, /hits?\./],
    // Kepler: 2π √(a³ / gR²), with a = 1 / (2/14.4 − v² / gR²).
    [{ ...SPACE, speed: "12.5" }, /^In orbit: one turn takes 35.[12] s/],
    [{ ...SPACE, speed: "13.8" }, /^In orbit/],
    [{ ...SPACE, speed: "14.2" }, /^It escapes/],
    [{ ...SPACE, speed: "12", drag: "0.003" }, /its orbit decays/],
    [{ ...SPACE, speed: "12.5", angle: "60" }, /^Hits the planet/],
    [{ ...SPACE, speed: "13.8", angle: "60" }, /will fall back/],
  ];
  for (const [changes, words] of cases)
    expect
      .soft(verdictOn(sceneOf({ ...GODOT, ...changes })).text, JSON.stringify(changes))
      .toMatch(words);
});

test("an arc that the wind carries back is marked as fired backward", () => {
  const { setup, lines } = sceneOf({ ...GODOT, wind: "30", to_x: "15", to_y: "2", textbook: "" });
  expect(lines.map(({ points }) => (points[1]?.[0] ?? 0) < 0)).toEqual([false, true]);
  expect(lines.map((line) => labelOf(setup, line).endsWith("backward"))).toEqual([false, true]);
});

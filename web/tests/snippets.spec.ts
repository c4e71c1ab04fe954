// The command and the Rust that the playground offers do give its shot, in every game.
import { expect, test } from "@playwright/test";
import { games } from "lobshot";
import { inSpace } from "../src/playground/changes.js";
import type { Scene } from "../src/playground/scene.js";
import { readSetup } from "../src/playground/setup.js";
import { solve } from "../src/playground/solve.js";
import { type Changes, defaultsFor, hasArcs } from "../src/playground/values.js";
import { runCommand, runRust } from "./native.js";

const OFFERED = games().filter(hasArcs);

const VARIATIONS: Changes[] = [
  { fix: "angle", moving: "1" },
  { mode: "hand", angle: "125" },
  { fix: "time", wind: "-0.3" },
  { arc: "high", wall: "1" },
  { fix: "apex" },
  { fix: "least", wall: "1" },
  { mode: "hand" },
  { fix: "least", moving: "1", to_vy: "-0.001" },
];

/** Each game takes the variations in turn. One for each way of laying the axes takes them all. */
function scenes(): Scene[] {
  return OFFERED.flatMap((game, index) => {
    const usual = defaultsFor(game);
    const takesAll = ["godot-2d", "unreal", "minecraft-xp-bottle"].includes(game.name);
    const changes = VARIATIONS.filter((_, turn) => takesAll || turn === index % VARIATIONS.length);
    const all = [usual, ...changes.map((change) => ({ ...usual, ...change }))];
    return [...all, ...(takesAll ? [inSpace(usual, game)] : [])].map((values) => {
      const solved = solve(readSetup(values, game));
      if ("errors" in solved) throw new Error(`${JSON.stringify(values)}: ${solved.message}`);
      return solved;
    });
  });
}

test("every game opens on a scene with two hits", () => {
  for (const game of OFFERED) {
    const solved = solve(readSetup(defaultsFor(game), game));
    expect(solved, game.name).toMatchObject({ answer: { aimed: { shots: [{}, {}] } } });
  }
});

test("the command prints the page's answer, bit for bit", () => {
  for (const { command, answer } of scenes()) {
    const { shots, refused, end, apex } = runCommand(command);
    if (answer.kind === "aim") expect(answer.aimed, command).toMatchObject({ shots, refused });
    else expect(answer.flown, command).toMatchObject({ end, apex });
  }
});

test("the Rust compiles, and prints the page's shot", () => {
  const hits = scenes().filter(
    ({ answer }) => answer.kind === "hand" || answer.aimed.shots.length > 0,
  );
  const blocks = hits.map(({ rust }) => `{\n${rust}\n}`).join("\n");
  const source = `fn main() -> Result<(), Box<dyn std::error::Error>> {\n${blocks}\nOk(())\n}`;
  const lines = runRust(source, test.info().outputDir).trim().split("\n");
  expect(lines).toHaveLength(hits.length);
  hits.forEach(({ answer, chosen, rust }, index) => {
    const isChosen = (shot: { elevation: number }) => shot.elevation === chosen?.elevation;
    const shown =
      answer.kind === "hand"
        ? answer.flown.end.position
        : answer.aimed.shots.find(isChosen)?.velocity;
    const printed = JSON.parse(lines[index]?.replace(/Some\(|\)/g, "") ?? "");
    expect(printed, rust).toEqual(shown?.map((part) => expect.closeTo(part, 4)));
  });
});

import assert from "node:assert/strict";
import { test } from "node:test";
import { deflateSync } from "node:zlib";

import { InputError } from "lobshot";
import { openWorld } from "lobshot/cannon-tools";

const gun = { mount: "8,64,-40", length: 7, material: "steel", breech: "screw" };

/** @param {string} words */
const text = (words) => [0, words.length, ...Buffer.from(words)];
/** @type {(kind: number, name: string, value: number[]) => number[]} */
const tag = (kind, name, value) => [kind, ...text(name), ...value];
/** @type {(name: string, all: number[][]) => number[]} */
const compounds = (name, all) =>
  tag(9, name, [10, 0, 0, 0, all.length, ...all.flatMap((one) => [...one, 0])]);

/**
 * A region with one line of chunks along z: a plain at y = 64, and a ridge from z = 48 to 64.
 * @param {number} regionZ
 */
function region(regionZ) {
  const file = Buffer.alloc(34 * 4096);
  for (let index = 0; index < 32; index++) {
    const stone = compounds("palette", [tag(8, "Name", text("minecraft:stone"))]);
    /** @param {number} y */
    const section = (y) => [...tag(1, "Y", [y]), ...tag(10, "block_states", [...stone, 0])];
    const sections = (32 * regionZ + index === 3 ? [3, 4, 5] : [3]).map(section);
    const tags = [...tag(8, "Status", text("full")), ...compounds("sections", sections), 0];
    const packed = deflateSync(Buffer.from(tag(10, "", tags)));
    file.writeUInt32BE(((2 + index) << 8) | 1, 128 * index);
    file.writeUInt32BE(packed.length + 1, (2 + index) * 4096);
    file.set([2, ...packed], (2 + index) * 4096 + 4);
  }
  return new Blob([file]);
}

function open() {
  return openWorld("Siege", [
    ["Siege/level.dat", assert.fail],
    ["Siege/region"],
    ["Siege/region/r.0.-1.mca", async () => region(-1)],
    ["Siege/region/r.0.0.mca", async () => region(0)],
    ["Siege/region/r.9.9.mca", assert.fail],
    ["Siege/entities/r.0.0.mca", assert.fail],
  ]);
}

test("a world opens only the files under a shot, and the advice clears its ridge", async () => {
  const world = await open();
  assert.deepEqual(world.dimensions, ["overworld"]);
  const answer = await world.cannon({ gun, target: "8,130", drawing: true });
  assert.deepEqual(answer.target, [8.5, 64, 130.5]);
  const { arc, charges, pitch, yaw } =
    answer.shots[answer.recommended ?? -1] ?? assert.fail("no shot is advised");
  assert.equal(arc, "high");
  const blocked = answer.refused.find((refused) => refused.reason === "blocked");
  assert.equal(blocked?.stopped_path?.at(-1)?.[2].toFixed(3), "48.000");
  assert.ok(answer.profile?.some((slice) => slice.solid[0]?.[1] === 96));

  const { end } = await world.cannonFly({
    gun: { ...gun, charges: charges ?? undefined },
    pitch,
    yaw,
  });
  assert.equal(end.position.map((part) => part.toFixed(2)).join(), "8.50,64.00,130.50");
  world.close();
});

test("a world tells its ground, its profile and its dead ground", async () => {
  const world = await open();
  assert.equal((await world.ground({ at: "8,50" })).height, 96);
  assert.match(String((await world.ground({ at: [40, 50] })).unknown), /chunk 2, 3 .* is missing/);
  const profile = await world.profile({ from: [8, 0], to: [8, 100] });
  assert.deepEqual(profile[1]?.distance.map(Math.round), [48, 64]);

  let rows = 0;
  const map = await world.map({ gun, radius: 120, cells: 15 }, { onProgress: () => rows++ });
  assert.deepEqual([rows, map.rows.length], [map.size[1], map.size[1]]);
  /** @type {(x: number, z: number) => string | undefined} */
  const cover = (x, z) => {
    const [column, row] = [
      (x - map.corner[0]) / map.cell_size,
      (z - map.corner[1]) / map.cell_size,
    ];
    return map.rows[Math.floor(row)]?.[Math.floor(column)]?.cover;
  };
  assert.deepEqual([cover(8, 0), cover(8, 72), cover(80, 0)], ["hit", "dead", "unknown"]);
  await assert.rejects(world.map({ gun }, { signal: AbortSignal.abort() }), { name: "AbortError" });
});

test("a folder without land, and a target on unknown land, are bad input", async () => {
  await assert.rejects(openWorld("saves", [["saves/a.txt", assert.fail]]), InputError);
  await assert.rejects((await open()).cannon({ gun, target: "400,0" }), { field: "target" });
});

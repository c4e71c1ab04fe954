// The package's cannons, as Node imports them.
import assert from "node:assert/strict";
import { test } from "node:test";
import { cannon, checkGun, editGun, gunOptions, InputError } from "lobshot";
import {
  cannonFly,
  design,
  readDatapack,
  readDatapackFolder,
  readGun,
  readLandings,
  trace,
  trimDatapack,
  writeGun,
} from "lobshot/cannon-tools";

const gun = { mount: "-664,2,-22", length: 16, charges: 5 };

test("a shot that is flown lands on its target, and its trace leads back to it", () => {
  const [, high] = cannon({ gun, target: "-800,10,480" }).shots;
  assert.equal(high?.pitch.toFixed(2), "55.68");
  const { end, path } = cannonFly({
    gun,
    pitch: high.pitch,
    yaw: high.yaw,
    ground: 10.5,
    every: 60,
  });
  assert.deepEqual(
    end.position.map((part) => part.toFixed(5)),
    ["-799.50000", "10.50000", "480.50000"],
  );
  const table = path.slice(1, 4).map(({ ticks, position }) => [ticks, ...position].join(" "));
  const { origin } = trace({ table: table.join("\n"), source_height: high.origin[1] });
  assert.equal(origin?.pitch.toFixed(2), "55.68");
  const { reply } = trace({
    table: table.join("\n"),
    source_height: high.origin[1],
    gun: { mount: "-800,10,480", length: 16 },
    reply: true,
  });
  assert.deepEqual(reply?.target, origin.position);
});

test("a gun's file reads back, and a datapack adds to its menus", () => {
  assert.deepEqual(readGun(writeGun(gun)), gun);
  const moon = "data/mymod/dimension_munition_properties/moon.json";
  const bytes = new TextEncoder().encode('{"gravity_multiplier": 0.5}');
  const pack = trimDatapack({
    name: "moon",
    files: [
      [moon, bytes],
      ["pack.png", "x"],
    ],
  });
  assert.deepEqual(pack.files, [[moon, '{"gravity_multiplier": 0.5}']]);
  assert.ok(gunOptions({ datapacks: [pack] }).dimensions.includes("mymod:moon"));
  const { assumed } = checkGun({ gun: { ...gun, dimension: "mymod:moon" }, datapacks: [pack] });
  assert.equal(assumed.gravity, 0.025);
});

test("a gun carries its log from shot to shot, through its file, and over an edit", () => {
  const first = cannon({ gun, target: "-800,10,480" });
  const next = cannon({ gun: { ...gun, log: first.log }, target: "-800,10,480" });
  assert.deepEqual(next.shots[0]?.shaft, { pitch: 0, yaw: 0 });

  const [pitch, yaw] = first.log.angles ?? assert.fail("no angles were logged");
  const { end } = cannonFly({ gun: { ...gun, charge_power: 1.9 }, pitch, yaw, ground: 10.5 });
  const { landings } = readLandings([pitch, yaw, 5, ...end.position].join(","));
  const { correction, log } = cannon({ gun, target: "-800,10,480", landings });
  assert.equal(correction?.charge_power?.toFixed(3), "1.900");

  const logged = readGun(writeGun({ ...gun, log }));
  assert.deepEqual(editGun(logged, { ...gun, charges: 4 }).gun.log, log);
  const longer = editGun(logged, { ...gun, length: 17 });
  assert.deepEqual([longer.gun.log?.angles, longer.gun.log?.landings], [log.angles, undefined]);
  assert.match(String(longer.note), /landings are left out/);
});

test("a folder opens only the files that matter, within the limits", async () => {
  const moon = "pack/data/mymod/dimension_munition_properties/moon.json";
  /** @param {string} text */
  const opener = (text) => async () => new Blob([text]);
  const pack = await readDatapackFolder("pack", [
    ["pack/data"],
    ["pack/pack.png", assert.fail],
    [moon, opener("{}")],
  ]);
  assert.deepEqual(pack.files, [[moon, "{}"]]);
  const huge = readDatapackFolder("pack", [[moon, opener(" ".repeat(1 << 20))]]);
  await assert.rejects(huge, /limit of 256 KiB/);
});

test("a design obeys the server's config", () => {
  const [best] = design({ range: 900, within: 5 }).designs;
  assert.deepEqual([best?.material, best?.breech, best?.charges], ["nethersteel", "screw", 7]);
  const text = new TextEncoder().encode("[cannons]\nmaxCannonLength = 12");
  const datapacks = [readDatapack("createbigcannons-server.toml", text)];
  assert.deepEqual(design({ range: 900, datapacks }).designs, []);
  assert.throws(() => cannon({ gun, datapacks, target: "0,0,0" }), /allows 12 blocks/);
});

test("bad input names its field", () => {
  const target = "0,0,0";
  assert.throws(() => cannon({ gun: { ...gun, shell: "he" }, target }), { field: "gun.shell" });
  assert.throws(() => cannon({ gun: { ...gun, mount: "home" }, target }), { field: "gun.mount" });
  assert.throws(() => readDatapack("a.zip", new Uint8Array(9)), InputError);
});

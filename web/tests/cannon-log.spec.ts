// A player at a cannon, who does only what the page says. The game is the loop in `Cannon.fire`.
import { deflateSync } from "node:zlib";
import type { Page } from "@playwright/test";
import {
  advice,
  answer,
  choose,
  details,
  field,
  GUN,
  map,
  press,
  reload,
  report,
  SHOT,
  shots,
  unfold,
  write,
} from "./cannon.js";
import { drawn, expect, open, routeOf, test } from "./harness.js";

type Point = [x: number, y: number, z: number];

/** A big cannon of the newest release, built facing south, on a server with its own charge power. */
class Cannon {
  pitch = 0;
  yaw = 0;
  charges = 0;

  constructor(
    private power: number,
    private pivot: Point = [-663.5, 4.5, -21.5],
    private length = 16,
  ) {}

  /** Loads the charges on show, and runs each gearshift by the angle on show. */
  async follow(page: Page): Promise<void> {
    await expect(answer(page)).toHaveAttribute("aria-busy", "false");
    const degrees = async (name: string) => {
      const step = await page.getByRole("list", { name }).innerText();
      const shaft = (step.match(/\d+/g) ?? []).reduce((sum, part) => sum + Number(part), 0);
      return (/down|left/.test(step) ? -shaft : shaft) / 8;
    };
    this.pitch += await degrees("Pitch gearshift");
    this.yaw += await degrees("Yaw gearshift");
    this.charges = Number(/(\d+) charge/.exec(await advice(page).innerText())?.[1]);
  }

  /** The shell's place at each tick, down to where it falls through the height `ground`. */
  fire(ground: number): Point[] {
    const [pitch, yaw] = [(this.pitch * Math.PI) / 180, (this.yaw * Math.PI) / 180];
    const way = [
      -Math.sin(yaw) * Math.cos(pitch),
      Math.sin(pitch),
      Math.cos(yaw) * Math.cos(pitch),
    ];
    const plus = (a: number[], b: number[], times: number) =>
      a.map((part, axis) => part + times * (b[axis] ?? 0)) as Point;
    let place = plus(this.pivot, way, this.length - 1);
    let velocity = plus([0, 0, 0], way, this.power * this.charges);
    const path = [place];
    for (let tick = 0; tick < 2000; tick++) {
      const next = plus([0, -0.05, 0], velocity, 0.99);
      const step = plus(plus([0, 0, 0], velocity, 0.5), next, 0.5);
      if (step[1] < 0 && place[1] + step[1] <= ground) {
        return [...path, plus(place, step, (ground - place[1]) / step[1])];
      }
      [place, velocity] = [plus(place, step, 1), next];
      path.push(place);
    }
    throw new Error("the shell never came down");
  }

  /** Where the shell falls, as a player would copy it. */
  fall(ground = 10.5): string {
    return String(
      this.fire(ground)
        .at(-1)
        ?.map((part) => part.toFixed(2)),
    );
  }

  miss([x, y, z]: Point): number {
    const [east = 0, , south = 0] = this.fire(y).at(-1) ?? [];
    return Math.hypot(east - x, south - z);
  }
}

const TARGET: Point = [-799.5, 10.5, 480.5];
/** Half a shaft degree moves these shells by up to 1.6 blocks. */
const HIT = 2;

async function land(page: Page, cannon: Cannon, count: number): Promise<void> {
  await report(page, cannon.fall());
  await expect(shots(page).filter({ hasText: "fell at" })).toHaveCount(count);
}

test("each of several shots counts from the last, and a landing corrects them all", async ({
  page,
}) => {
  const cannon = new Cannon(1.94);
  await open(page, `${SHOT}&charges=5`);
  await cannon.follow(page);
  expect(cannon.miss(TARGET)).toBeGreaterThan(15);
  await press(page, "Mark as fired");
  await land(page, cannon, 1);
  for (const [x, z] of [
    [-800, 480],
    [-500, 500],
    [-1100, 300],
    [-700, 560],
    [-800, 480],
  ] as const) {
    await field(page, /^Target or/).fill(`${x},10,${z}`);
    await cannon.follow(page);
    expect(cannon.miss([x + 0.5, 10.5, z + 0.5])).toBeLessThan(HIT);
    await press(page, "Mark as fired");
    await expect(answer(page)).toContainText(`stands at pitch ${cannon.pitch}°`);
  }
  await land(page, cannon, 2);
  await reload(page);
  await expect(shots(page)).toHaveCount(6);

  // The charge power that the landings showed is not applied a second time.
  const power = /charge power ([\d.]+)/.exec(await details(page).innerText())?.[1] ?? "none";
  await unfold(page, "Server and datapacks");
  await field(page, "Charge power").fill(power);
  await cannon.follow(page);
  expect(cannon.miss(TARGET)).toBeLessThan(HIT);
});

test("a landing stays with its shot when the load changes", async ({ page }) => {
  const cannon = new Cannon(1.94);
  await open(page, SHOT);
  await cannon.follow(page);
  const shown = await advice(page).innerText();
  await press(page, "Mark as turned");
  await expect(advice(page)).toHaveText(shown);
  await land(page, cannon, 1);
  await field(page, "Charges").fill(String(cannon.charges + 1));
  await expect(shots(page)).toContainText(`${cannon.charges} charges`);
  await cannon.follow(page);
  expect(cannon.miss(TARGET)).toBeLessThan(HIT);
});

test("the page asks which shot fell, if it cannot know", async ({ page }) => {
  const cannon = new Cannon(1.94);
  await open(page, `${SHOT}&charges=5`);
  await cannon.follow(page);
  await press(page, "Mark as turned");
  await field(page, /^Target or/).fill("-820,10,560");
  await cannon.follow(page);
  await report(page, cannon.fall());
  await expect(page.getByRole("group", { name: "Which shot" }).getByRole("button")).toHaveCount(2);
  await press(page, /^The one on show/);
  await expect(shots(page)).toHaveCount(1);
  await cannon.follow(page);
  expect(cannon.miss([-819.5, 10.5, 560.5])).toBeLessThan(HIT);

  await press(page, "Mark as fired");
  await report(page, "0,10,-500");
  await expect(field(page, "Shell fell at")).toHaveAccessibleDescription(/off the line of fire/);
  await expect(advice(page)).toContainText("Load 5 charges");
});

test("every step can be undone, and the log belongs to one cannon", async ({ page }) => {
  await open(page, `${SHOT}&charges=5`);
  const steps = [
    () => press(page, "Mark as fired"),
    () => report(page, "-794,10,461"),
    () => press(page, "Reassembled"),
    () => press(page, "Mark as turned"),
    () => field(page, "Mount block").fill("-600,2,0"),
  ];
  const links: string[] = [];
  for (const step of steps) {
    links.push(await routeOf(page));
    await step();
    await expect.poll(() => routeOf(page)).not.toBe(links.at(-1));
  }
  await expect(answer(page)).toContainText("The mount stands as assembled. No shots fired.");
  await expect(page.locator(".logbook")).toContainText("this is another cannon");
  for (const link of links.toReversed()) {
    await press(page, "Undo");
    expect(await routeOf(page)).toBe(link);
  }
  await press(page, "Redo");
  await field(page, /^Target or/).fill("");
  await field(page, "Length").fill("1");
  await field(page, "Length").fill("16");
  await reload(page);
  await expect(field(page, "Mount block")).toHaveValue("-664,2,-22");
  await expect(shots(page)).toHaveCount(1);
  await expect(page.locator("#notices")).toBeEmpty();
});

test("a slip in the gun and then a reload leave the log as it was", async ({ page }) => {
  const cannon = new Cannon(1.94);
  await open(page, `${SHOT}&charges=5`);
  await cannon.follow(page);
  await land(page, cannon, 1);
  for (const slip of ["16x", ""]) {
    await field(page, "Length").fill(slip);
    await expect(answer(page)).toContainText("No answer yet");
    await reload(page);
    await expect(field(page, "Length")).toHaveValue("16");
  }
  await cannon.follow(page);
  expect(cannon.miss(TARGET)).toBeLessThan(HIT);
});

test("the cure for a shot that scatters is named as the page asks for it", async ({ page }) => {
  await open(page, `${SHOT}&charges=6`);
  await expect(advice(page)).toContainText("a length of 20 cures it");
  const loads = page.getByRole("region", { name: "Every shot that hits" });
  await expect(loads.locator(".chosen")).toContainText("probably miss without a length of 20");
  await field(page, "Length").fill("20");
  await expect(loads.locator(".chosen")).toContainText("best");
});

test("a design that is built hits its target", async ({ page }) => {
  await open(page, `cannon?${GUN}&target=-664,10,880&material=bronze`);
  await unfold(page, "What to build");
  await press(page, "Find designs");
  await press(page, "Use Nethersteel, screw breech");
  const length = Number(await field(page, "Length").inputValue());
  const cannon = new Cannon(2, undefined, length);
  await cannon.follow(page);
  await expect(answer(page).locator(".callout.good")).toBeVisible();
  expect(cannon.miss([-663.5, 10.5, 880.5])).toBeLessThan(HIT);
});

test("a reply lands where the sighted shell rose", async ({ page }) => {
  const theirs = Object.assign(new Cannon(2, [-780, 4, 500]), { pitch: 30, yaw: 195, charges: 5 });
  const path = theirs.fire(4);
  const [muzzle = TARGET] = path;
  const seen = [30, 60, 90].map((tick) => [tick, ...(path[tick] ?? []).map((at) => at.toFixed(2))]);
  await open(page, `cannon?${GUN}&target=0,0,0&charges=5`);
  await unfold(page, "Reply to a shell");
  await field(page, "Sightings").fill(seen.join("\n"));
  await field(page, "Its muzzle’s height").fill(muzzle[1].toFixed(2));
  await expect(details(page)).toContainText("pitch 30.0");
  const ours = new Cannon(2);
  await ours.follow(page);
  expect(ours.miss(muzzle)).toBeLessThan(HIT);
  await press(page, "Back to my target");
  await expect(field(page, /^Target or/)).toHaveValue("0,0,0");
});

/** A region of three by twelve chunks: a plain at y = 64, and a ridge up to 96 from z = 96 to 112. */
function region(): Buffer {
  const text = (words: string) => [0, words.length, ...Buffer.from(words)];
  const tag = (kind: number, name: string, value: number[]) => [kind, ...text(name), ...value];
  const list = (name: string, all: number[][]) =>
    tag(9, name, [10, 0, 0, 0, all.length, ...all.flatMap((one) => [...one, 0])]);
  const stone = list("palette", [tag(8, "Name", text("minecraft:stone"))]);
  const section = (y: number) => [...tag(1, "Y", [y]), ...tag(10, "block_states", [...stone, 0])];
  const file = Buffer.alloc(38 * 4096);
  for (let index = 0; index < 36; index++) {
    const [x, z] = [index % 3, Math.floor(index / 3)];
    const sections = list("sections", (z === 6 ? [3, 4, 5] : [3]).map(section));
    const chunk = tag(10, "", [...tag(8, "Status", text("full")), ...sections, 0]);
    const packed = deflateSync(Buffer.from(chunk));
    file.writeUInt32BE(((2 + index) << 8) | 1, 4 * (32 * z + x));
    file.writeUInt32BE(packed.length + 1, (2 + index) * 4096);
    file.set([2, ...packed], (2 + index) * 4096 + 4);
  }
  return file;
}

test("a world gives the height, the dead ground and a shot over its ridge", async ({ page }) => {
  write("Siege/region/r.0.0.mca", region());
  await open(page, "cannon?mount=24,64,8&length=7&material=steel&breech=screw&target=24,178");
  await field(page, /^Target or/).fill("24,178");
  await unfold(page, "World and walls");
  await choose(page, "Open a world’s folder", test.info().outputPath("Siege"));
  await expect(page.locator(".map figcaption")).toContainText("y = 64 at 24, 178");
  await expect(page.locator(".side .cut.rock")).toBeVisible();
  await expect(page.locator(".covers p")).toContainText("dead");
  const cannon = new Cannon(2, [24.5, 66.5, 8.5], 7);
  await cannon.follow(page);
  expect(cannon.miss([24.5, 64, 178.5])).toBeLessThan(HIT);
  const overRidge = cannon.fire(64).filter(([, , z]) => z > 94 && z < 114);
  expect(Math.min(...overRidge.map(([, y]) => y))).toBeGreaterThan(96);

  await drawn(page);
  const [from, to] = await Promise.all(
    [".map .mark-cannon", ".map .mark-target"].map((mark) => page.locator(mark).boundingBox()),
  );
  const box = await map(page).boundingBox();
  if (!from || !to || !box) throw new Error("the map is not on show");
  const [top, bottom] = [from.y + from.height / 2, to.y + to.height / 2];
  const y = top + ((104 - 8.5) / 170) * (bottom - top) - box.y;
  await map(page).click({ position: { x: box.width / 2, y } });
  await expect(page.locator(".map figcaption")).toContainText("y = 96");

  // The browser cannot open the folder again by itself, and an answer without it would be wrong.
  await reload(page);
  await expect(answer(page)).toContainText("the world “Siege”: open its folder");
  await expect(page.locator("#notices")).toBeEmpty();
});

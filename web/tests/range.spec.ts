import type { Locator, Page } from "@playwright/test";
import {
  commandOf,
  expect,
  expectAccessible,
  expectReachable,
  open,
  PHONE,
  test,
  useLargeText,
} from "./harness.js";
import { recordedFlight, scoreOf } from "./missile.js";

// A flight then shows its end at once. One test turns motion back on.
test.use({ reducedMotion: "reduce" });

const verdict = (page: Page): Locator => page.locator(".range-verdict");
const laws = (page: Page): Locator => page.locator(".range-laws > li");
const time = (page: Page): Locator => page.getByRole("slider", { name: "Time" });
const field = (page: Page, label: string): Locator => page.getByLabel(label, { exact: true });

async function picture(page: Page): Promise<string> {
  return (await page.locator("canvas").screenshot()).toString("base64");
}

async function openFile(page: Page, name: string, buffer: Buffer): Promise<void> {
  await page.locator("input[type=file]").setInputFiles({ name, mimeType: "text/plain", buffer });
}

test("the range's WebAssembly and three.js wait until the view is opened", async ({ page }) => {
  const loads: Promise<string>[] = [];
  page.on("response", (answer) => loads.push(answer.text().then((text) => answer.url() + text)));
  const loaded = async (): Promise<boolean[]> => {
    const all = (await Promise.all(loads)).join();
    return [/\/missile_bg-\w+\.wasm/.test(all), all.includes("WebGLRenderer")];
  };
  await open(page, "playground");
  expect(await loaded()).toEqual([false, false]);
  await page.getByRole("link", { name: "Rocket range" }).click();
  await expect(verdict(page)).toContainText("Hit at tick");
  // A body that is still being read when the page closes would fail the test.
  page.removeAllListeners("response");
  expect(await loaded()).toEqual([true, true]);
});

test("a flight plays to its end, and the keyboard moves time and the camera", async ({ page }) => {
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await open(page, "range?v=1&scenario=coord");
  const end = (await time(page).getAttribute("max")) ?? "";
  await expect(time(page)).toHaveValue(end);
  await expect(verdict(page)).toContainText(`Hit at tick ${end}.`);
  const atEnd = await picture(page);

  await time(page).press("Home");
  await expect(page.locator(".figures")).toContainText("Speed0.0 blocks/tHeight1.6");
  await time(page).press("ArrowRight");
  await expect(page.locator(".range-clock")).toHaveText("tick 1 · 0.05 s");
  await expect.poll(() => picture(page)).not.toBe(atEnd);

  const label = page.locator(".range-label", { hasText: "Launch" });
  const before = await label.boundingBox();
  await page.locator("canvas").press("ArrowLeft");
  await expect.poll(() => label.boundingBox()).not.toEqual(before);
});

test("200 flights by each law score as on the command line", async ({ page }) => {
  await open(page, "range?v=1&scenario=sprinting&late=10&seed=7");
  await page.getByRole("button", { name: "Fly 200" }).click();
  await expect(laws(page)).toHaveCount(5);
  await expect(page.locator(".range-bursts").last()).toBeInViewport({ ratio: 1 });
  const command = await commandOf(page);
  for (const card of await laws(page).all()) {
    const score = scoreOf(`${command} --law ${await card.getByRole("heading").textContent()}`);
    await expect(card).toContainText(`${(100 * score.hit_rate).toFixed(1)}% hit`);
    await expect(card).toContainText(`Median miss${score.median_miss.toFixed(1)}`);
    await expect(card.locator(".hit")).toHaveCount(Math.round(200 * score.hit_rate));
  }

  await page.getByRole("button", { name: "Watch a miss of pursuit" }).click();
  await expect(verdict(page)).toContainText(/^(Miss|Disarmed)/);
  await expect(field(page, "Steering law")).toHaveValue("pursuit");
  await expect(laws(page)).toHaveCount(5);
  await field(page, "Flight number").fill("");
  await expect(laws(page)).toHaveCount(5);
  await field(page, "Flight number").fill("3");
  await field(page, "Seed").fill("8");
  await expect(laws(page)).toHaveCount(0);
  await field(page, "Seed").fill("7");
  await expect(laws(page)).toHaveCount(5);
});

test("a plot has its misses outside the ring, and a click near one shows that flight", async ({
  page,
}) => {
  await open(page, "range?v=1&scenario=elytra&late=10&camera=target&volley=1");
  await expect(laws(page)).toHaveCount(5);
  const blocksOut = (kind: string): Promise<number[]> =>
    page.locator(`.range-bursts .${kind}`).evaluateAll((marks: SVGGraphicsElement[]) =>
      marks.map((mark) => {
        const { x, y, width, height } = mark.getBBox();
        return Math.hypot(x + width / 2, y + height / 2);
      }),
    );
  const misses = await blocksOut("miss");
  expect(Math.max(...(await blocksOut("hit")))).toBeLessThan(2.501);
  expect(Math.min(...misses)).toBeGreaterThan(2.499);

  const chosen = misses.findIndex((blocks) => blocks > 4 && blocks < 7);
  await page.locator(".range-bursts .miss").nth(chosen).click({ force: true });
  await expect(verdict(page)).toContainText(/^Miss/);
  await expect(verdict(page)).toContainText(`${misses[chosen]?.toFixed(1)} blocks from the target`);
});

test("a rocket's options outlast other scenarios and programs", async ({ page }) => {
  await open(page, "range?v=1&scenario=coord");
  await field(page, "Rocket name").fill("c?x=5&y=64&z=9&f=3");
  await field(page, "Top attack").check();
  await field(page, "Steering law").selectOption("brake");
  const name = await field(page, "Rocket name").inputValue();
  await field(page, "Program").selectOption("straight");
  await field(page, "Program").selectOption("coord");
  await expect(field(page, "Rocket name")).toHaveValue(name);

  for (const scenario of ["trees", "standing-top", "sprinting"]) {
    await field(page, "Scenario").selectOption(scenario);
    await expect(field(page, "Top attack")).toBeChecked();
  }
  await expect(field(page, "Rocket name")).toHaveValue(
    "entity?ent=player&top=true&law=brake&fuse=3",
  );
});

test("the controls write the rocket's name, and a link restores them", async ({ page }) => {
  await open(page, "range");
  await field(page, "Scenario").selectOption("standing");
  await field(page, "Program").selectOption("coord");
  await field(page, "Top attack").check();
  await expect(field(page, "Rocket name")).toHaveValue("coord?x=0&y=64&z=0&top=true");
  await expect(verdict(page)).toContainText(/diving at [678]\d°/);
  await field(page, "Rocket name").fill("m/07/e?l=n");
  await expect(field(page, "Steering law")).toHaveValue("pn");
  await page.getByRole("button", { name: "Next flight" }).click();
  await expect(page).toHaveURL(/flight=2/);
  const said = (await verdict(page).textContent()) ?? "";

  await open(page, new URL(page.url()).hash.slice(1));
  await expect(verdict(page)).toHaveText(said);
  await expect(field(page, "Program")).toHaveValue("entity");
  await expect(page.locator("#notices")).toBeEmpty();
  await field(page, "Program").selectOption("straight");
  await expect(field(page, "Rocket name")).toHaveValue("straight");
  await expect(field(page, "Steering law")).toBeHidden();
});

test("a wrong field is marked and leaves no answer; a damaged link falls back", async ({
  page,
}) => {
  await open(page, "range?v=1&scenario=moon&seed=-1&name=%3Cb%3E&volley=1");
  await expect(page.locator("#notices")).toContainText("“scenario”, “seed”, “name”");
  await expect(laws(page)).toHaveCount(5);
  for (const [label, wrong, reason, right] of [
    ["Rocket name", "coord?x=1&y=2", /needs z=/, "c?x=29999999&y=2&z=3"],
    ["Rocket name", "g?y=1e-300", /over 200 characters/, "g?y=1"],
    ["Late replies %", "101", /from 0 to 100/, "5%"],
    ["Flight number", "", /whole number/, "3"],
  ] as const) {
    await field(page, label).fill(wrong);
    await expect(field(page, label)).toHaveAccessibleDescription(reason);
    await expect(verdict(page)).toBeHidden();
    await expect(laws(page)).toHaveCount(0);
    await field(page, label).fill(right);
    await expect(verdict(page)).toBeVisible();
  }
});

test("a flight that the real server recorded opens, and other files are refused", async ({
  page,
}) => {
  const { text, ticks, miss } = await recordedFlight("standing-top");
  await open(page, "range");
  const named = text.replace("entity?", "<img src=x>");
  await openFile(page, "<b>.jsonl", Buffer.from(`\ufeff${named}`, "utf16le"));
  await expect(verdict(page)).toContainText(`Hit at tick ${ticks}. ${miss.toFixed(1)} blocks`);
  await expect(page.locator(".range-banner")).toContainText(/<b>\.jsonl.*<img src=x>/);

  await openFile(page, "ground.jsonl", Buffer.from((await recordedFlight("seekerless")).text));
  await expect(verdict(page)).toContainText(/^Burst .* believed its target to be/);

  const [header = "", first = ""] = text.split("\n");
  await openFile(page, "cut.jsonl", Buffer.from(`${header}\n${first}\n{"sta`));
  await expect(verdict(page)).toContainText("Dropped at tick 0. The recording is cut short");
  for (const [content, reason] of [
    ["x,y,z\n", "not a recorded flight"],
    [header, "no tick"],
    [text.replace('"version":1', '"version":2'), "version 2"],
    [text + " ".repeat(4 << 20), "at most 4 MiB"],
  ] as const) {
    await openFile(page, "wrong.jsonl", Buffer.from(content));
    await expect(page.locator(".range-excuse")).toContainText(reason);
    await expect(verdict(page)).toBeHidden();
  }
  await page.getByRole("button", { name: "Back to the range" }).click();
  await expect(verdict(page)).toBeVisible();
});

test("the range fits a phone, and is accessible in both themes", async ({ page }) => {
  await page.setViewportSize(PHONE);
  await open(page, "range?v=1&scenario=trees&volley=1");
  await expect(laws(page)).toHaveCount(5);
  await expectAccessible(page);
  const light = await picture(page);
  await page.getByRole("button", { name: "Switch to the dark theme" }).click();
  await expectAccessible(page);
  expect(await picture(page)).not.toBe(light);
  await page.setViewportSize({ width: 320, height: 320 });
  await expectReachable(page, ".view-range");
  await useLargeText(page);
  await expectReachable(page, ".view-range");
});

test("without WebGL all but the picture works", async ({ page }) => {
  await page.addInitScript(() => {
    HTMLCanvasElement.prototype.getContext = () => null;
  });
  await open(page, "range");
  await expect(page.locator(".range-stage")).toContainText("no WebGL");
  await expect(verdict(page)).toContainText("Hit at tick");
});

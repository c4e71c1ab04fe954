import { test as mayLogErrors, type Page } from "@playwright/test";
import { BUDGET_BYTES, compressedBytes, watchDownloads } from "../tools/downloads.mjs";
import { serve } from "../tools/server.mjs";
import { expect, expectReachable, open, test, useLargeText } from "./harness.js";

const SCREENS = [
  [320, 320],
  [320, 640],
  [568, 320],
  [760, 600],
  [1280, 800],
] as const;

async function visit(page: Page, title: string): Promise<void> {
  await page.getByRole("link", { name: title }).click();
  await expect(page).toHaveTitle(new RegExp(title));
  await expect(page.locator("main")).toHaveAttribute("aria-busy", "false");
}

test("a link to a view that does not exist falls back with a notice", async ({ page }) => {
  await open(page, "nowhere");
  await expect(page.locator("#notices")).toContainText("no page");
  await expect(page).toHaveTitle(/Playground/);
});

test("a link from a newer version is refused with a notice", async ({ page }) => {
  await open(page, "playground?v=2&game=jolt");
  await expect(page.locator("#notices")).toContainText("newer version");
});

test("the theme is remembered, and a damaged one falls back with a notice", async ({ page }) => {
  await open(page, "playground");
  await page.getByRole("button", { name: "dark theme" }).click();
  await open(page, "playground");
  await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
  await page.evaluate(() => localStorage.setItem("lobshot.theme", '{"version":1,"val'));
  await open(page, "playground");
  await expect(page.locator("#notices")).toContainText("your theme");
  await expect(page.locator("html")).toHaveAttribute("data-theme", "light");
});

test("a link beyond the limit of length is refused with a notice", async ({ page }) => {
  await open(page, `playground?game=jolt&${"a".repeat(16_000)}`);
  await expect(page.locator("#notices")).toContainText("is damaged");
  await expect(page.getByRole("combobox", { name: "Game" })).toHaveValue("godot");
});

for (const [view, link, answer] of [
  ["playground", "", "Both arcs hit"],
  ["calculator", "cannon?mount=-664,2,-22&length=16&target=-800,10,480", "Every shot that hits"],
] as const) {
  test(`a first visit to the ${view} loads within its budget`, async ({ page }) => {
    const files = watchDownloads(page);
    await open(page, link);
    await expect(page.locator("main")).toContainText(answer, { useInnerText: true });
    expect([...files].filter((name) => name.endsWith(".wasm"))).toHaveLength(1);
    expect(compressedBytes(files)).toBeLessThan(BUDGET_BYTES);
  });
}

test("a view is as it was left, by its tab, by the logo and by Back", async ({ page }) => {
  await open(page, "playground");
  const speed = page.getByRole("textbox", { name: "Launch speed" });
  await speed.fill("41");
  await page.getByText("Exact positions").click();
  await visit(page, "Cannon calculator");
  await visit(page, "Playground");
  await expect(page.getByRole("textbox", { name: "Target x" })).toBeVisible();
  await speed.fill("4x");
  await visit(page, "Cannon calculator");
  await page.getByRole("link", { name: "lobshot" }).click();
  await expect(speed).toHaveValue("4x");
  await speed.clear();
  await speed.pressSequentially("42");
  await page.evaluate(() => location.assign("#playground?speed=17"));
  await expect(speed).toHaveValue("17");
  // The first answer completes the address, which would call off a Back that is under way.
  await expect(page).toHaveURL(/v=1.*speed=17/);
  await page.goBack();
  await expect(speed).toHaveValue("42");
  await speed.press("End");
  await speed.press("3");
  await page.reload();
  await expect(speed).toHaveValue("423");
});

test("a change of address that the browser refuses is made later", async ({ page }) => {
  await open(page, "playground");
  await page.evaluate(() => {
    history.replaceState = () => {
      Reflect.deleteProperty(history, "replaceState");
      throw new DOMException("too many changes", "SecurityError");
    };
  });
  await page.getByRole("textbox", { name: "Launch speed" }).fill("41");
  await expect(page).toHaveURL(/speed=41/);
});

test("every control can be pressed, on small screens and with large text", async ({ page }) => {
  await open(page, "playground?wall=1&moving=1&to_x=90&unknown=1");
  await page.getByText("Exact positions").click();
  for (const isLarge of [false, true]) {
    if (isLarge) await useLargeText(page);
    for (const [width, height] of SCREENS) {
      await page.setViewportSize({ width, height });
      await page.getByRole("button", { name: "Fit" }).click();
      await test.step(`${width}×${height}, large: ${isLarge}`, () => expectReachable(page));
    }
  }
});

mayLogErrors("a slow load and a failed one are told in plain words", async ({ page }) => {
  const site = await serve(0);
  let release = () => {};
  const held = new Promise<void>((resolve) => {
    release = resolve;
  });
  await page.route("**/*.wasm", (route) => held.then(() => route.abort()));
  await page.goto(`${site.address}#playground?speed=41`);
  await expect(page.getByRole("status")).toContainText("Loading the playground");
  release();
  await expect(page.getByRole("alert")).toContainText("Check your connection");
  await expect(page.locator("main")).not.toContainText("Error", { useInnerText: true });
  await page.route("**/view-*.js", (route) => route.abort());
  await visit(page, "Cannon calculator");
  await expect(page.getByRole("alert")).toContainText("Check your connection");
  await visit(page, "Playground");
  await page.unrouteAll();
  await page.getByRole("button", { name: "Try again" }).click();
  await expect(page.getByRole("textbox", { name: "Launch speed" })).toHaveValue("41");
  site.close();
});

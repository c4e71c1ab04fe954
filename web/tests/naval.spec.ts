import { readFileSync } from "node:fs";
import type { Locator, Page } from "@playwright/test";
import { Battle, initSync } from "../generated/naval.js";
import {
  expect,
  expectAccessible,
  expectNoSidewaysScroll,
  expectReachable,
  open,
  PHONE,
  test,
  useLargeText,
} from "./harness.js";

/** The longest frame that the game plays in full. */
const FRAME_MS = 250;

const read = (path: string): Buffer => readFileSync(new URL(path, import.meta.url));
const button = (page: Page, name: string | RegExp): Locator =>
  page.getByRole("button", { name, exact: true });
const lamps = (page: Page): Locator =>
  page.getByRole("list", { name: "Guns" }).getByRole("listitem");
const enemies = (page: Page): Locator => page.getByRole("group", { name: "Targets" });
const prompt = (page: Page): Locator => page.locator(".naval-advice");

/** Opens the game under a stopped clock: it draws only the frames that `play` asks for. */
async function start(page: Page, query: string): Promise<void> {
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(60_000);
  await open(page, `naval?v=1&${query}`);
  await play(page, 1);
}

async function play(page: Page, frames: number): Promise<void> {
  for (let frame = 0; frame < frames; frame++) await page.clock.fastForward(FRAME_MS);
}

test("WebAssembly replays a battle to the fingerprint that the native tests pin", () => {
  initSync({ module: read("../generated/naval_bg.wasm") as BufferSource });
  const replay = JSON.parse(String(read("../../crates/lobshot-naval/tests/replay.json")));
  const battle = new Battle(replay.battle, replay.difficulty, replay.seed);
  for (const { orders, steps } of replay.turns) {
    for (const order of orders) battle.give(JSON.stringify(order));
    battle.step(steps);
  }
  expect(battle.fingerprint()).toBe(replay.fingerprint);
});

test.describe("on a small window", () => {
  test.use({ viewport: { width: 640, height: 420 }, reducedMotion: "reduce" });

  test("a battle is played to its end by keyboard and mouse, and restarted", async ({ page }) => {
    await start(page, "battle=duel&difficulty=easy&seed=1");
    await page.keyboard.press("f");
    await play(page, 7);
    await expect(lamps(page)).toHaveText([/Ready/, /Ready/, /Ready/, /Ready/]);
    await button(page, "Fire 4").click();
    await play(page, 3);
    await expect(lamps(page)).toHaveText([/2\d%/, /2\d%/, /2\d%/, /2\d%/]);

    const result = page.getByRole("dialog", { name: /Victory|Defeat/ });
    for (let turn = 0; turn < 200 && !(await result.isVisible()); turn++) {
      await page.keyboard.press("Space");
      await play(page, 3);
    }
    await expect(result).toContainText(/\d+ of your \d+ shells hit/);
    const isSunk = (await enemies(page).getByText("sunk").count()) === 1;
    await expect(result.getByRole("heading")).toHaveText(isSunk ? "Victory" : "Defeat");

    await page.getByRole("combobox", { name: "Difficulty" }).selectOption("Hard");
    await button(page, "Restart").click();
    await play(page, 1);
    await expect(page).toHaveURL(/difficulty=hard&seed=1&/);
    await expect(button(page, "Time ×4")).toHaveAttribute("aria-pressed", "false");
    await expect(result).toBeHidden();
    await expect(enemies(page).getByText("sunk")).toHaveCount(0);
    await expect(page.getByRole("group", { name: "Your ship" })).toContainText("100%");
  });

  test("each view and zoom shows a picture of its own, and long lenses the target", async ({
    page,
  }) => {
    await start(page, "battle=duel&seed=1&view=target");
    const pictures = new Set<string>();
    // A few pixels are enough, and are read before the browser clears what was drawn.
    await page.locator(".naval-picture").evaluate((canvas: HTMLCanvasElement) => {
      const request = requestAnimationFrame;
      window.requestAnimationFrame = (draw) =>
        request((now) => {
          draw(now);
          const pen = new OffscreenCanvas(8, 6).getContext("2d");
          pen?.drawImage(canvas, 0, 0, 8, 6);
          canvas.dataset.sample = pen?.getImageData(0, 0, 8, 6).data.join();
        });
    });
    await play(page, 1);
    // Paused, only the camera can make one picture differ from another.
    await page.keyboard.press("p");
    for (const view of ["Behind", "Behind-left", "Bridge", "Top", "Scan", "Target"]) {
      await button(page, /^View: /).click();
      await expect(button(page, `View: ${view}`)).toBeVisible();
      for (const zoom of [45, 20, 5, 2]) {
        await expect(button(page, `Zoom ${zoom}°`)).toBeVisible();
        await play(page, 1);
        pictures.add((await page.locator(".naval-picture").getAttribute("data-sample")) ?? "");
        if (zoom <= 5) expect(await page.locator(".naval-tag").getAttribute("hidden")).toBeNull();
        await page.keyboard.press("z");
      }
    }
    expect(pictures.size).toBe(24);
  });

  test("the pointer looks and zooms and leaves Space to fire, and a visit elsewhere pauses", async ({
    page,
  }) => {
    await start(page, "battle=duel&seed=1");
    await page.keyboard.press("f");
    await play(page, 7);
    await page.keyboard.press("f");
    const tagX = async (): Promise<number> =>
      (await page.locator(".naval-tag").boundingBox())?.x ?? 0;
    const before = await tagX();
    await page.mouse.move(300, 250);
    await page.mouse.down();
    await page.mouse.move(320, 250);
    await play(page, 1);
    expect(await tagX()).toBeLessThan(before - 30);
    await page.mouse.up();
    await page.mouse.move(300, 250);
    await play(page, 1);
    expect(Math.abs((await tagX()) - before)).toBeLessThan(3);

    // The wheel stops at the widest zoom.
    for (const [turn, zoom] of [
      [100, 45],
      [-100, 20],
    ] as const) {
      await page.mouse.wheel(0, turn);
      await expect(button(page, `Zoom ${zoom}°`)).toBeVisible();
      await play(page, 2);
    }
    await button(page, "Zoom 20°").click();
    await page.getByRole("button", { name: "Switch to the dark theme" }).click();
    await page.keyboard.press("Space");
    await play(page, 4);
    await expect(lamps(page)).toHaveText([/%/, /%/, /%/, /%/]);

    await page.keyboard.down("a");
    await page.getByRole("link", { name: "Playground" }).click();
    await expect(page).toHaveTitle(/Playground/);
    await expect(page).toHaveURL(/#playground/);
    await page.keyboard.up("a");
    await page.keyboard.press("z");
    await play(page, 1);
    await page.getByRole("link", { name: "Naval battle" }).click();
    await expect(button(page, "Zoom 5°")).toBeVisible();
    const reloads = await lamps(page).allTextContents();
    await play(page, 3);
    await expect(prompt(page)).toHaveText("Paused");
    await expect(lamps(page)).toHaveText(reloads);
    await expect(lamps(page)).toHaveText([/%/, /%/, /%/, /%/]);
    await expect(button(page, "Steer to port")).toHaveAttribute("aria-pressed", "false");
  });

  test("the menu pauses, can be put aside, and comes back", async ({ page }) => {
    await start(page, "battle=fleet&seed=1&view=top");
    await expect(page.locator(".naval-tag.friendly")).toHaveText(["Egret ally", "Tern ally"]);
    for (const [press, isOpen, isPaused] of [
      ["Menu", true, true],
      ["Look around", false, true],
      ["Menu", true, true],
      ["Resume", false, false],
      ["Pause", false, true],
    ] as const) {
      await button(page, press).click();
      await play(page, 1);
      await expect(page.getByRole("dialog")).toBeVisible({ visible: isOpen });
      await expect(button(page, "Pause")).toHaveAttribute("aria-pressed", String(isPaused));
    }
  });

  test("a damaged link falls back with a notice, and the rest of it holds", async ({ page }) => {
    await start(page, "battle=duel&difficulty=<b>&seed=-1&view=bridge&zoom=5");
    await expect(page.locator("#notices")).toContainText("difficulty, seed");
    await expect(page.getByRole("group", { name: "Your target" })).toContainText("Walrus");
    await expect(button(page, "Zoom 5°")).toBeVisible();
    await play(page, 2);
    await expect(page).toHaveURL(/battle=duel&difficulty=normal&seed=\d+&view=bridge&zoom=5/);
  });
});

test.describe("on a phone", () => {
  test.use({ viewport: PHONE, hasTouch: true });

  test("the controls on screen steer, choose a target, fire and pause", async ({ page }) => {
    await start(page, "battle=patrol&seed=1");
    await expectNoSidewaysScroll(page);
    await button(page, "Time ×4").tap();
    await button(page, "Faster").tap();
    await button(page, /Perch/).tap();
    await play(page, 5);
    await expect(page.getByRole("group", { name: "Helm" })).toContainText("Fast");
    await expect(lamps(page)).toHaveText([/Ready/, /Ready/, /Can't bear/, /Can't bear/]);
    await button(page, "Fire 2").tap();

    await play(page, 1);
    await expect(prompt(page)).toHaveText("Pike is the better target: choose it");
    await expect(page.locator(".prompted:visible")).toHaveText(/^Pike/);

    // Turning away from the target brings the aft guns to bear. A second finger then fires them.
    const session = await page.context().newCDPSession(page);
    const finger = async (name: string, id: number) => {
      const { x = 0, y = 0 } = (await button(page, name).boundingBox()) ?? {};
      return { x: x + 10, y: y + 10, id };
    };
    const touch = (type: "touchStart" | "touchEnd", touchPoints: { x: number; y: number }[]) =>
      session.send("Input.dispatchTouchEvent", { type, touchPoints });
    const steering = await finger("Steer to starboard", 1);
    await touch("touchStart", [steering]);
    await play(page, 8);
    await expect(lamps(page)).toHaveText([/%/, /%/, /Ready/, /Ready/]);
    const firing = await finger("Fire 2", 2);
    await touch("touchStart", [steering, firing]);
    await touch("touchEnd", [firing]);
    await play(page, 1);
    await expect(lamps(page)).toHaveText([/fore/, /fore/, /aft\d+%/, /aft\d+%/]);
    await expect(button(page, "Steer to starboard")).toHaveAttribute("aria-pressed", "true");
    await touch("touchEnd", []);
    await button(page, "Menu").tap();
    await play(page, 1);
    await expect(button(page, "Steer to starboard")).toHaveAttribute("aria-pressed", "false");

    await page.clock.resume();
    await expectAccessible(page);
    await page.getByRole("combobox", { name: "Battle" }).selectOption("Fleet action");
    await button(page, "New battle").tap();
    await expect(button(page, /km/)).toHaveCount(5);
  });

  test("every control is on the screen and off the picture, from 320 px up", async ({ page }) => {
    await start(page, "battle=fleet&seed=1");
    for (const [width, height] of [
      [320, 320],
      [320, 568],
      [568, 320],
      [667, 325],
      [844, 390],
    ] as const) {
      await page.setViewportSize({ width, height });
      await play(page, 1);
      const misplaced = await page.locator(".view-naval").evaluate((view) => {
        view.scrollIntoView({ block: "end" });
        const sea = view.querySelector(".naval-sea")?.getBoundingClientRect() ?? new DOMRect();
        const parts = [...view.querySelectorAll("button, .naval-card")];
        return parts.flatMap((part) => {
          const { left, right, top, bottom } = part.getBoundingClientRect();
          const isOnScreen = left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight;
          const covers =
            left < sea.right && right > sea.left && top < sea.bottom && bottom > sea.top;
          return part.checkVisibility() && (covers || !isOnScreen) ? [part.textContent] : [];
        });
      });
      expect(misplaced, `${width}×${height}`).toEqual([]);
      await expect(page.getByRole("group", { name: "Your target" })).toBeInViewport();
      await expectReachable(page, ".view-naval");
    }
    await page.setViewportSize({ width: 320, height: 320 });
    await useLargeText(page);
    await play(page, 1);
    await expectReachable(page, ".view-naval");
    await page.keyboard.press("m");
    await play(page, 1);
    await expectReachable(page, ".naval-menu");
  });
});

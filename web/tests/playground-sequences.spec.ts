// The playground past its first shot: advice, undo, the camera and the labels.
import type { Page } from "@playwright/test";
import { flyInGodot } from "./godot.mjs";
import { expect, open, PHONE, routeOf, test } from "./harness.js";
import { command, drag, field, numbers, onStage, press, settled, verdict } from "./playground.js";

test.use({ reducedMotion: "reduce" });

const offer = (page: Page) => page.getByRole("button", { name: /^Use / });
const chooseGame = (page: Page, name: string) =>
  page.getByRole("combobox", { name: "Game" }).selectOption(name);

async function shownAngle(page: Page): Promise<number> {
  await settled(page);
  return Number.parseFloat(await page.locator(".numbers .chosen td").first().innerText());
}

test("the speed that is offered gets over the wall, as does the least speed", async ({ page }) => {
  await open(page, "playground?wall=1&to_x=75&to_y=0");
  await page.getByText("Exact positions").click();
  for (const target of [
    [75, 0],
    [40, 2],
  ]) {
    await field(page, "Target x").fill(String(target[0]));
    await field(page, "Target y").fill(String(target[1]));
    await field(page, "Launch speed").fill("30");
    await settled(page);
    await offer(page).click();
    const [angle, [speed = 0]] = [await shownAngle(page), await numbers(page, "Launch speed")];
    expect(flyInGodot(speed, angle, target, true)).toBeLessThan(0.06);
    await page.getByRole("radio", { name: "Least speed" }).click();
    await expect(page.locator(".numbers")).toContainText("Speed");
    const least = Number(await page.locator(".numbers .chosen td").nth(1).innerText());
    expect(Math.abs(least - speed)).toBeLessThan(0.02);
    await page.getByRole("radio", { name: "Speed", exact: true }).click();
  }
});

test("a miss has one distance, which is true, and the focus stays put", async ({ page }) => {
  await open(page, "playground?to_x=30&to_y=39.9&textbook=");
  const misses = Array.from({ length: 400 }, (_, step) =>
    flyInGodot(30, 50 + step / 10, [30, 39.9]),
  );
  const miss = `${Math.min(...misses).toFixed(1)} m`;
  await expect(page.locator(".label.nearest")).toContainText(miss);
  await offer(page).focus();
  await page.getByRole("button", { name: "Fire" }).dispatchEvent("click");
  await expect(verdict(page)).toContainText("Missed");
  expect((await verdict(page).innerText()).match(/[\d.]+ m\b(?!\/)/g)).toEqual([miss]);
  await expect(offer(page)).toBeFocused();
});

test("every action can be undone and redone, and a drag is one step", async ({ page }) => {
  await open(page, "playground?gravity=8");
  const commands = [await command(page)];
  for (const act of [
    async () => drag(page, "Target", await onStage(page, 0.4, 0.6)),
    () => field(page, "Launch speed").pressSequentially(".25"),
    async () => drag(page, "Wall", await onStage(page, 0.25, 0.7)),
    () => chooseGame(page, "unreal"),
    () => press(page, "Planet"),
    () => press(page, "Reset"),
  ]) {
    await act();
    await expect.poll(() => command(page)).not.toBe(commands.at(-1));
    commands.push(await command(page));
  }
  for (const earlier of commands.slice(0, -1).reverse()) {
    await press(page, "Undo");
    await expect.poll(() => command(page)).toBe(earlier);
  }
  await expect(page.getByRole("button", { name: "Undo" })).toBeDisabled();
  for (const later of commands.slice(1)) {
    await page.keyboard.press("Control+Shift+Z");
    await expect.poll(() => command(page)).toBe(later);
  }
});

test("another game keeps the scene, and Reset undoes the planet's stand-in", async ({ page }) => {
  await open(page, "playground?to_x=31&to_y=4&drag=0.3");
  await chooseGame(page, "unreal");
  await expect(page.locator(".stage-head")).toContainText(
    "resized to suit this game. Gravity and drag",
  );
  expect(await command(page)).toContain("--to 3100,0,400");
  await chooseGame(page, "godot");
  await press(page, "Planet");
  await expect(page.locator(".stage-head")).toContainText("Godot always damps");
  await press(page, "Reset");
  await expect(page.getByRole("combobox", { name: "Game" })).toHaveValue("godot");
});

test("a launcher inside the planet is named, and can be lifted out", async ({ page }) => {
  await open(page, "playground");
  await press(page, "Planet");
  await field(page, "Planet radius").fill("20");
  await expect(verdict(page)).toContainText("The launcher is inside the planet");
  await press(page, "Lift it out");
  await field(page, "Launch speed").fill("14");
  await expect(verdict(page)).toContainText("In orbit");
  await expect(page.locator(".figures dd").first()).toHaveText("2.00 m");
});

test("the shading of a drag is that of where it ended", async ({ page }) => {
  const picture = async () => {
    await settled(page);
    await press(page, "Fit");
    const paths = page.locator(".stage :is(.reach, .line)");
    return paths.evaluateAll((all) => all.map((path) => path.getAttribute("d")));
  };
  await open(page, "playground?game=pybullet&wall=1");
  await drag(page, "Top of the wall", await onStage(page, 0.3, 0.7));
  await drag(page, "Launcher", await onStage(page, 0.3, 0.85));
  await expect(verdict(page)).toContainText("inside the wall");
  await drag(page, "Launcher", await onStage(page, 0.1, 0.6));
  const before = await picture();
  await open(page, await routeOf(page));
  expect(await picture()).toEqual(before);
});

test("the picture pans, zoom keeps the target, and neither changes the shot", async ({ page }) => {
  await open(page, "playground");
  const [before, target] = [
    await command(page),
    page.getByRole("button", { name: "Target", exact: true }),
  ];
  const [start, [x, y]] = [await target.boundingBox(), await onStage(page, 0.3, 0.2)];
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + 60, y - 30, { steps: 3 });
  await page.mouse.up();
  const moved = await target.boundingBox();
  expect([moved?.x, moved?.y]).toEqual(
    [(start?.x ?? 0) + 60, (start?.y ?? 0) - 30].map((at) => expect.closeTo(at, 0)),
  );
  for (let times = 0; times < 8; times++) await page.keyboard.press("+");
  await expect(target).toBeInViewport();
  await expect(page.getByRole("button", { name: "Launcher" })).not.toBeInViewport();
  await press(page, "Fit");
  expect(await target.boundingBox()).toEqual(start);
  expect(await command(page)).toBe(before);
});

test("no word in the picture is printed over another", async ({ page }) => {
  await page.setViewportSize(PHONE);
  await open(page, "playground?wind=-9");
  for (let tap = 0; tap < 12; tap++) {
    await page.mouse.click(...(await onStage(page, 0.1 + 0.07 * tap, 0.35 + 0.17 * (tap % 4))));
    await settled(page);
    const overprinted = await page
      .locator(".stage :is(text, .stage-key p, .button)")
      .evaluateAll((all) => {
        const meet = (a: DOMRect, b: DOMRect) =>
          Math.min(a.right, b.right) > Math.max(a.left, b.left) &&
          Math.min(a.bottom, b.bottom) > Math.max(a.top, b.top);
        const isOver = (one: Element, index: number) =>
          all
            .slice(0, index)
            .some((other) => meet(one.getBoundingClientRect(), other.getBoundingClientRect()));
        return all.filter(isOver).map((word) => word.textContent);
      });
    expect(overprinted).toEqual([]);
    expect(await page.locator(".stage .label").count()).toBeGreaterThan(0);
  }
});

import { flyInGodot } from "./godot.mjs";
import { expect, expectAccessible, expectNoSidewaysScroll, open, PHONE, test } from "./harness.js";
import { command, drag, field, numbers, onStage, press, settled, verdict } from "./playground.js";

test("a click places the target, both arcs hit it in Godot's loop, and Fire ends on it", async ({
  page,
}) => {
  await open(page, "playground");
  const click = await onStage(page, 0.55, 0.7);
  await page.mouse.click(...click);
  await settled(page);
  const target = await numbers(page, "Target x", "Target y");
  expect(target).not.toEqual([56, 8]);
  const angles = await page.locator(".numbers tbody td:nth-child(2)").allInnerTexts();
  expect(angles).toHaveLength(2);
  // The angles are shown to 0.01°, which moves the high arc by up to 0.04 m.
  for (const angle of angles)
    expect(flyInGodot(30, Number.parseFloat(angle), target)).toBeLessThan(0.04);
  await press(page, "Fire");
  await expect(verdict(page)).toContainText("Hit, after");
  const shot = await page.locator(".shot.low").boundingBox();
  const centre = shot && [shot.x + shot.width / 2, shot.y + shot.height / 2];
  expect(centre).toEqual(click.map((part) => expect.closeTo(part, -0.6)));
});

test("Fire keeps to the clock, however few frames there are", async ({ page }) => {
  await page.clock.install();
  await open(page, "playground?game=vacuum&fix=time&time=4&to_x=40&to_y=2");
  await page.clock.pauseAt(Date.now() + 600_000);
  await press(page, "Fire");
  const x = async (selector: string) =>
    Number(await page.locator(selector).first().getAttribute("cx"));
  await page.clock.runFor(16);
  const [start, end] = [await x(".shot"), await x(".target circle")];
  await page.clock.runFor(1000);
  expect(((await x(".shot")) - start) / (end - start)).toBeCloseTo(0.25, 1);
  // One frame in two seconds.
  await page.clock.fastForward(2000);
  expect(((await x(".shot")) - start) / (end - start)).toBeCloseTo(0.75, 1);
});

test("with reduced motion Fire shows the end at once", async ({ page }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await open(page, "playground?game=vacuum&fix=time&time=300");
  await press(page, "Fire");
  await expect(verdict(page)).toContainText("Hit, after 300.00 s");
});

test("an unreachable click says why, shows the nearest shot and offers a speed that hits", async ({
  page,
}) => {
  await open(page, "playground");
  await page.mouse.click(...(await onStage(page, 0.9, 0.4)));
  await expect(verdict(page)).toContainText("Out of range");
  await expect(page.locator(".line.nearest")).toHaveCount(1);
  await expect(page.locator(".numbers")).toBeEmpty();
  await page.getByRole("button", { name: /^Use .* m\/s/ }).click();
  await expect(verdict(page)).toContainText(/hits?\./);
  expect((await numbers(page, "Launch speed"))[0]).toBeGreaterThan(30);
});

test("the textbook's miss shows in Godot, and not in a vacuum or when switched off", async ({
  page,
}) => {
  await open(page, "playground");
  await expect(verdict(page)).toContainText("misses by 3.4 m");
  await expect(page.locator(".line.textbook")).toHaveCount(1);
  await page.getByRole("combobox", { name: "Game" }).selectOption("vacuum");
  await expect(verdict(page)).toContainText("hits too");
  await page.getByRole("combobox", { name: "Game" }).selectOption("minecraft-arrow");
  await expect(page.locator(".line.textbook")).toHaveCount(1);
  await page.getByRole("switch", { name: "textbook" }).click();
  await expect(page.locator(".line.textbook")).toHaveCount(0);
});

test("a wall that is dragged in blocks the low arc, and leaves a shadow", async ({ page }) => {
  await open(page, "playground");
  const isShaded = async () => {
    const [x, y] = await onStage(page, 0.53, 0.9);
    return page.locator(".reach").evaluate(
      (path: SVGPathElement, at) => {
        return path.isPointInFill(
          new DOMPoint(...at).matrixTransform(path.getScreenCTM()?.inverse()),
        );
      },
      [x, y],
    );
  };
  expect(await isShaded()).toBe(true);
  await drag(page, "Wall", await onStage(page, 0.5, 0.45));
  await expect(verdict(page)).toContainText("The high arc hits. The wall stops the low arc.");
  expect(await isShaded()).toBe(false);
  await press(page, "Wall");
  await expect(verdict(page)).toContainText("Both arcs hit");
});

test("a shot set by hand has the parabola's range, apex and time", async ({ page }) => {
  await open(page, "playground?game=vacuum&gravity=10&from_y=0");
  await page.getByRole("radio", { name: "By hand" }).click();
  await field(page, "Launch speed").fill("20");
  await field(page, "Launch angle").fill("30");
  await expect(page.locator(".figures dd")).toHaveText([
    "34.64 m",
    "5.00 m",
    "2.00 s",
    "20.00 m/s",
  ]);
  await drag(page, "Launcher", await onStage(page, 0.3, 0.5));
  expect((await numbers(page, "Launcher y"))[0]).toBeGreaterThan(5);
  await drag(page, "Launch velocity", await onStage(page, 0.2, 0.3));
  expect((await numbers(page, "Launch angle"))[0]).toBeGreaterThan(90);
});

test("a planet gives an orbit, stops a slow shot, and can be taken away", async ({ page }) => {
  await open(page, "playground?to_x=31");
  await press(page, "Planet");
  await expect(verdict(page)).toContainText("In orbit");
  await field(page, "Launch speed").fill("6");
  await expect(verdict(page)).toContainText("Hits the planet");
  await page.getByRole("radio", { name: "At the target" }).click();
  await field(page, "Launch speed").fill("11");
  await expect(verdict(page)).toContainText(/arcs? hits?/);
  await press(page, "Planet");
  expect(await command(page)).toBe(
    "lobshot aim --game godot --from 0,2,0 --ground 0 --to 31,8,0 --speed 30",
  );
});

test("a link that was copied opens the same scene", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await open(page, "playground");
  await page.getByRole("combobox", { name: "Game" }).selectOption("minecraft-pearl");
  await page.getByRole("radio", { name: "Apex" }).click();
  await page.getByRole("switch", { name: "Moving target" }).click();
  await page.getByRole("switch", { name: "textbook" }).click();
  await field(page, "Wind").fill("−0,2");
  await page.mouse.click(...(await onStage(page, 0.6, 0.8)));
  const [sent, answer] = [await command(page), await page.locator(".report").innerText()];
  expect(sent).toMatch(/minecraft-pearl.*--target-velocity.*--apex.*--wind -0.2,0,0/);
  await press(page, "Copy link");
  const link = await page.evaluate(() => navigator.clipboard.readText());
  await open(page, link.split("#")[1] ?? "");
  expect(await command(page)).toBe(sent);
  expect(answer).toContain(await verdict(page).innerText());
  await expect(page.locator("#notices")).toBeEmpty();
});

test("a damaged link keeps what is sound, and its text stays text", async ({ page }) => {
  await open(
    page,
    "playground?v=1&game=unity&to_x=33&speed=fast&fix=%3Cb%3E&%3Cimg%20src%3Dx%3E=1",
  );
  await expect(page.locator("#notices")).toContainText("“fix”, “<img src=x>”, “speed”");
  expect(await command(page)).toBe(
    "lobshot aim --game unity --from 0,2,0 --ground 0 --to 33,8,0 --speed 30",
  );
  await open(page, "playground?game=minecraft-arrow&drag=7");
  await expect(page.locator("#notices")).toContainText("“drag”");
  await expect(verdict(page)).toContainText("Both arcs hit");
});

test("a wrong field is marked with the reason, and no answer stays on show", async ({ page }) => {
  await open(page, "playground?game=minecraft-arrow");
  for (const [name, text, reason, good] of [
    ["Launch speed", "-3", /more than 0/, "3"],
    ["Gravity", "2e6", /a million/, ""],
    ["Drag", "7", /the share kept, 0 to 1, not 7/, ""],
  ] as const) {
    await field(page, name).fill(text);
    await expect(field(page, name)).toHaveAttribute("aria-invalid", "true");
    await expect(field(page, name)).toHaveAccessibleDescription(reason);
    await expect(page.locator(".stage .line, .numbers *, .code code *")).toHaveCount(0);
    await expect(page.getByRole("button", { name: "Fire" })).toBeDisabled();
    await field(page, name).fill(good);
    await expect(verdict(page)).toContainText("Both arcs hit");
    await expect(page.locator("[aria-invalid]")).toHaveCount(0);
  }
});

test("the keyboard alone moves the target and fires", async ({ page }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await open(page, "playground");
  async function tabTo(name: string): Promise<void> {
    const wanted = page.getByRole("button", { name, exact: true }).and(page.locator(":focus"));
    for (let tabs = 0; tabs < 20 && (await wanted.count()) === 0; tabs++)
      await page.keyboard.press("Tab");
  }
  await tabTo("Target");
  for (const key of ["Shift+ArrowLeft", "ArrowUp", "ArrowUp"]) await page.keyboard.press(key);
  expect(await command(page)).toContain("--to 51,10,0");
  await tabTo("Fire");
  await page.keyboard.press("Enter");
  await expect(verdict(page)).toContainText("Hit, after");
});

test("it passes an accessibility scan, in light and in dark", async ({ page }) => {
  await open(page, "playground?wall=1&moving=1&unknown=1");
  await page.getByText("Exact positions").click();
  await expectAccessible(page);
  await page.getByRole("button", { name: "dark theme" }).click();
  await expectAccessible(page);
  await field(page, "Gravity").fill("x");
  await expectAccessible(page);
});

test.describe("on a phone", () => {
  test.use({ viewport: PHONE, hasTouch: true });

  test("a touch aims, and everything fits", async ({ page }) => {
    await open(page, "playground?game=minecraft-arrow&fix=least");
    const before = await command(page);
    await page.touchscreen.tap(...(await onStage(page, 0.5, 0.5)));
    await expect.poll(() => command(page)).not.toBe(before);
    await expect(page.getByRole("button", { name: "Fire" })).toBeInViewport();
    await expectNoSidewaysScroll(page);
    await expectAccessible(page);
  });

  test("a finger scrolls the page, pans and pinches, and leaves the target alone", async ({
    page,
  }) => {
    await open(page, "playground");
    const before = await command(page);
    const session = await page.context().newCDPSession(page);
    async function swipe(
      ...fingers: [x: number, y: number, byX: number, byY: number][]
    ): Promise<void> {
      for (let step = 0; step <= 4; step++) {
        const touchPoints = fingers.map(([x, y, byX, byY], id) => {
          return { id, x: x + (byX * step) / 4, y: y + (byY * step) / 4 };
        });
        await session.send("Input.dispatchTouchEvent", {
          type: step ? "touchMove" : "touchStart",
          touchPoints,
        });
      }
      await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    }
    const across = async (name: string) =>
      (await page.getByRole("button", { name, exact: true }).boundingBox())?.x ?? Number.NaN;
    const span = async () => (await across("Target")) - (await across("Launcher"));
    const [[x, y], left, width] = [
      await onStage(page, 0.4, 0.4),
      await across("Launcher"),
      await span(),
    ];
    await swipe([x, y, 40, 0]);
    await expect.poll(() => across("Launcher")).toBeCloseTo(left + 40, 0);
    await swipe([x - 30, y, -30, 0], [x + 30, y, 30, 0]);
    await expect.poll(span).toBeCloseTo(2 * width, 0);
    await swipe([x, y, 0, -100]);
    await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(50);
    expect(await command(page)).toBe(before);
  });
});

import type { Page } from "@playwright/test";
import {
  answer,
  details,
  field,
  GUN,
  map,
  press,
  printedFor,
  report,
  SHOT,
  shots,
  unfold,
} from "./cannon.js";
import {
  commandOf,
  drawn,
  expect,
  expectAccessible,
  expectNoSidewaysScroll,
  expectReachable,
  open,
  PHONE,
  routeOf,
  test,
  useLargeText,
} from "./harness.js";
import { runCommand } from "./native.js";

test("the README's example, typed in, gives the command line's numbers", async ({ page }) => {
  await open(page, "cannon?mount=0,0,0&length=3&target=0,0,50");
  await field(page, "Mount block").fill("-664,2,-22");
  await field(page, /^Target or/).fill("-800,10,480");
  await field(page, "Length").fill("16");
  await field(page, "Charges").fill("5");
  await page.getByRole("combobox", { name: "Built facing" }).selectOption("South");

  await expect(answer(page)).toContainText(
    "Load 5 charges: needs steel or nethersteel, with a screw breech; set pitch 12.18° and yaw 15.16°.",
  );
  const printed = printedFor("--charges 5 --length 16 --facing south");
  await expect(details(page)).toContainText(printed[0] ?? "no first line");
  const rows = printed
    .filter((line) => /^ +5 /.test(line))
    .map((line) => line.trim().split(/ {2,}/));
  expect(rows.map((row) => row[2])).toEqual(["12.18°", "55.68°"]);
  for (const [charges, arc, pitch, yaw, , flight, fuze, up, right, miss, side, range] of rows) {
    const name = `${charges} ${arc}`;
    await page.getByRole("radio", { name }).check();
    const cells = page.getByRole("row", { name }).getByRole("cell");
    expect((await cells.allTextContents()).slice(0, 7)).toEqual([
      pitch,
      yaw,
      flight,
      fuze,
      miss,
      side,
      range,
    ]);
    await expect(answer(page).locator("ol")).toHaveText([String(up), String(right)]);
  }
  await expect(page.locator(".side .line:is(.low, .high)")).toHaveCount(2);
  await expect(page.locator(".code code")).toHaveText(
    "lobshot cannon --mount -664,2,-22 --length 16 --facing south --charges 5 --target -800,10,480 --arc high",
  );
});

test("gearshift steps and the real shot are the command line's", async ({ page }) => {
  await open(page, `${SHOT}&charges=5&pick=5-low&mod_version=0.5.3&rpm=256,16,1`);
  const printed = printedFor("--rpm 256,16,1").map((line) => line.trim());
  for (const shaft of ["Pitch gearshift", "Yaw gearshift"]) {
    const line = printed.find((line) => line.startsWith(shaft)) ?? "";
    const steps = [...line.matchAll(/(\d+°) ×(-?)(\d) at (\d+)/g)].map(
      ([, angle, minus, times, rpm]) => {
        return `${angle} ${minus ? "reversed" : "forwards"}${times === "2" ? " ×2" : ""} at ${rpm} rpm`;
      },
    );
    expect(steps).toHaveLength(4);
    await expect(page.getByRole("list", { name: shaft }).locator("li")).toHaveText(steps);
  }
  const landing = printed.find((line) => line.startsWith("That shot lands")) ?? "no landing";
  await expect(details(page)).toContainText(landing);
  await page.getByRole("button", { name: "Mark as turned" }).click();
  await expect(answer(page).locator("ol")).toHaveText(["none", "none"]);
});

test("the command on show gives the page's shot, on a moving ship too", async ({ page }) => {
  const ship = "shooter_velocity=4,0,2/s&ship_yaw=30&target_velocity=0.1,0,0&delay=20";
  const server =
    "dimension=the_nether&drag=0.001&quadratic_drag=1&propellant=big_cartridge&barrels=10";
  await open(page, `${SHOT}&${ship}&${server}&burst_height=5&rpm=16&current=5,-20`);
  await expect(page.locator("#notices")).toBeEmpty();
  const { advice } = runCommand(await commandOf(page));
  expect(advice).toMatch(/^Load/);
  await expect(answer(page).locator("strong")).toHaveText(String(advice));
});

test("a refusal offers the load that reaches, and no unsafe one is advised", async ({ page }) => {
  await open(page, `${SHOT}&charges=3`);
  await expect(answer(page)).toContainText("out of range by 171 blocks");
  await page.getByRole("button", { name: "Use 4 charges" }).click();
  await expect(answer(page)).toContainText("Load 4 charges");
  await field(page, "Charges").fill("");
  await page.getByRole("combobox", { name: "Material" }).selectOption("Cast iron");
  await expect(answer(page)).toContainText("No safe load hits");
  await expect(page.getByRole("radio", { name: /low|high/, checked: true })).toHaveCount(0);
  await page.getByRole("radio", { name: "6 low" }).check();
  await expect(details(page)).toContainText("6 charges may burst it");
});

test("F3+C is read, and a wrong field is marked with no answer left on show", async ({ page }) => {
  await open(page, `${SHOT}&charges=5`);
  const target = field(page, /^Target or/);
  await target.fill("/execute in minecraft:the_nether run tp @s -799.50 10.50 480.50 12.3 4.5");
  await expect(details(page)).toContainText("the_nether, gravity 0.055");
  await target.fill("-800,10,480");
  for (const [wrong, text, reason] of [
    [target, "1,2", /lacks a coordinate/],
    [field(page, "Mount block"), "<b>1</b>,2,3", /`<b>1<\/b>/],
    [field(page, "Length"), "0", /from 1 to 1000/],
    [field(page, "Length"), "1,000", /could be 1000 or 1;/],
    [field(page, "Charges"), "2.5", /whole number/],
  ] as const) {
    const right = await wrong.inputValue();
    await wrong.fill(text);
    await expect(wrong).toHaveAttribute("aria-invalid", "true");
    await expect(wrong).toHaveAccessibleDescription(reason);
    await expect(page.locator(".results .figures, .loads td, .results .line")).toHaveCount(0);
    await wrong.fill(right);
    await expect(answer(page).locator(".figures")).toContainText("12.18°");
  }
});

test("a click on the map sets the target, and arrow keys move it", async ({ page }) => {
  await open(page, `${SHOT}&charges=5`);
  await expect(page.locator(".map .ellipse")).toHaveCount(1);
  await drawn(page);
  const [box, ring] = [
    await map(page).boundingBox(),
    await page.locator(".range-ring").getAttribute("r"),
  ];
  if (!box) throw new Error("the map is not on show");
  // Due east, and half way to a ring that lies 700 blocks out.
  await map(page).click({ position: { x: box.width / 2 + Number(ring) / 2, y: box.height / 2 } });
  const target = async () => (await field(page, /^Target or/).inputValue()).split(",").map(Number);
  const [x = 0, y, z = 0] = await target();
  expect(Math.hypot(x - (-664 + 350), z + 22)).toBeLessThan(10);
  expect(y).toBe(10);
  await expect(answer(page)).toContainText(/yaw 2(69|70|71)\./);
  await press(page, "Zoom in");
  const zoomed = await page.locator(".range-ring").getAttribute("r");
  await press(page, "Mark as turned");
  await expect(page.locator(".range-ring")).toHaveAttribute("r", String(zoomed));
  await map(page).focus();
  await page.keyboard.press("Shift+ArrowUp");
  await page.keyboard.press("ArrowLeft");
  expect(await target()).toEqual([x - 1, 10, z - 10]);
});

test("a chosen arc stays until the player gives it up", async ({ page }) => {
  await open(page, `${SHOT}&charges=5&pick=5-high`);
  await field(page, /^Target or/).fill("-700,10,100");
  await expect(answer(page)).toContainText("The shot that you chose, 5 high, does not hit.");
  await expect(answer(page).locator(".figures")).toHaveCount(0);
  await field(page, /^Target or/).fill("-800,10,560");
  await field(page, "Charges").fill("6");
  await expect(page.getByRole("radio", { name: "6 high" })).toBeChecked();
  await press(page, "Let the calculator choose");
  await expect(page).not.toHaveURL(/pick=/);
});

test("after several changes, all of the answer is what its link opens with", async ({ page }) => {
  const shown = async () => {
    await expect(page.locator(".side .line.chosen")).toHaveCount(1);
    await drawn(page);
    const parts = page.locator(".answer .orders, .notes, .side svg, .code code, .more .fields");
    const rows = await page.locator(".loads").ariaSnapshot();
    return [rows, ...(await parts.allTextContents())];
  };
  await open(page, SHOT);
  await page.getByRole("radio", { name: "5 low" }).check();
  await page.keyboard.press("ArrowDown");
  await expect(page.getByRole("radio", { name: "5 high" })).toBeFocused();
  await press(page, "Mark as fired");
  await field(page, /^Target or/).fill("-800,10,560");
  await page.getByRole("radio", { name: "6 low" }).check();
  await unfold(page, "Server and datapacks");
  await field(page, "Mod version").fill("0.5.3");
  await press(page, "Undo");
  await press(page, "Undo");
  await expect(page.getByRole("radio", { checked: true, name: "5 high" })).toBeVisible();
  const before = await shown();
  await open(page, await routeOf(page));
  expect(await shown()).toEqual(before);
});

test("a fuze setting that bursts wide says so where it is shown", async ({ page }) => {
  await open(page, `${SHOT}&charges=5`);
  await expect(answer(page)).toContainText("Fuze (misses)3s 15t");
  await field(page, /^Target or/).fill("-802,10,489");
  await expect(answer(page)).toContainText("Fuze3s 15t");
});

test("a fixed mount is given only angles that it can take", async ({ page }) => {
  await open(page, `${SHOT}&charges=5&mount_type=fixed`);
  await expect(answer(page).locator("dd").first()).toHaveText(/^\d+\.00°$/);
  await expect(answer(page).locator("dd").nth(1)).toHaveText("15.00°");
});

test("a link shares the set-up, and a damaged one falls back with a notice", async ({ page }) => {
  await open(page, "cannon");
  await field(page, /^Target or/).fill("-700 40 60");
  await unfold(page, "Weapon and shell");
  await page.getByRole("radio", { name: "Autocannon" }).check();
  await page.getByRole("combobox", { name: "Shell" }).selectOption("Flak autocannon");
  await expect(field(page, "Charges")).toBeHidden();
  const shown = await answer(page).locator(".orders").textContent();
  await open(page, await routeOf(page));
  await expect(answer(page).locator(".orders")).toHaveText(shown ?? "");
  await expect(page.locator("#notices")).toBeEmpty();

  await open(page, `cannon?${GUN}&charges=5&target=NaN,1&shell=banana&rpm=x&toString=1`);
  for (const key of ["target", "shell", "rpm", "toString"]) {
    await expect(page.locator("#notices")).toContainText(key);
  }
  await expect(answer(page)).toContainText("pitch 12.18°");
});

const BUSY = `${SHOT}&material=steel&mod_version=0.5.3&rpm=256,16,1`;

async function unfoldAll(page: Page): Promise<void> {
  await page.locator("details").evaluateAll((all) => {
    for (const panel of all) panel.setAttribute("open", "");
  });
}

test("it passes an accessibility scan", async ({ page }) => {
  await open(page, BUSY);
  await unfoldAll(page);
  await expectAccessible(page);
});

test.describe("on a phone, in the dark", () => {
  test.use({ viewport: PHONE, hasTouch: true, colorScheme: "dark" });

  test("the steps, the next action and the map share a screen", async ({ page }) => {
    await open(page, BUSY);
    await press(page, "Mark as fired");
    await field(page, /^Target or/).fill("-600,10,500");
    await answer(page).evaluate((card) => card.scrollIntoView());
    const fired = page.getByRole("button", { name: "Mark as fired" });
    for (const part of [answer(page).locator(".shafts"), fired, map(page)]) {
      await expect(part).toBeInViewport({ ratio: 0.99 });
    }
  });

  test("every control is in reach at 320 pixels, and with large text", async ({ page }) => {
    await page.setViewportSize({ width: 320, height: 320 });
    await open(page, `${SHOT}&landed=-794,10,461`);
    await report(page, "-798,10,475");
    await expect(shots(page)).toHaveCount(1);
    await unfoldAll(page);
    await expectReachable(page, "main");
    await useLargeText(page);
    await expectReachable(page, "main");
  });

  test("the advice follows edits further down", async ({ page }) => {
    await open(page, BUSY);
    await unfoldAll(page);
    await expectNoSidewaysScroll(page);
    await expectAccessible(page);
    await map(page).tap({ position: { x: 100, y: 160 } });
    await expect(field(page, /^Target or/)).not.toHaveValue("-800,10,480");
    await field(page, "Gravity").fill("x");
    await expect(field(page, "Gravity")).toBeInViewport();
    await field(page, "Gravity").fill("0.04");
    await expect(field(page, "Gravity")).toBeInViewport();
    await expect(page.locator(".reminder")).toBeVisible();
    await expect(page.locator(".reminder p")).toHaveText(
      await answer(page).locator("strong").innerText(),
    );
  });
});

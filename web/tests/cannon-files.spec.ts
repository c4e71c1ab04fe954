import { truncateSync } from "node:fs";
import { relative } from "node:path";
import { gzipSync } from "node:zlib";
import type { Page } from "@playwright/test";
import {
  advice,
  answer,
  choose,
  details,
  downloaded,
  field,
  press,
  printedFor,
  reload,
  report,
  SHOT,
  shots,
  unfold,
  write,
} from "./cannon.js";
import { commandOf, expect, open, routeOf, test } from "./harness.js";
import { runCommand } from "./native.js";

const HE_SHELL = "data/createbigcannons/munition_properties/projectiles/he_shell.json";

/** A zip of one file. A gzip holds the same deflated bytes and checksum. */
function zip(path: string, text: string): Buffer {
  const numbers = (...values: number[]) => Buffer.from(Uint16Array.from(values).buffer);
  const gzip = gzipSync(text);
  const [data, crc, name] = [gzip.subarray(10, -8), gzip.subarray(-8, -4), Buffer.from(path)];
  const about = [
    numbers(20, 0, 8, 0, 33),
    crc,
    numbers(data.length, 0, text.length, 0, name.length, 0),
  ];
  const file = Buffer.concat([numbers(0x4b50, 0x0403), ...about, name, data]);
  const list = Buffer.concat([numbers(0x4b50, 0x0201, 20), ...about, Buffer.alloc(14), name]);
  const end = numbers(0x4b50, 0x0605, 0, 0, 1, 1, list.length, 0, file.length, 0, 0);
  return Buffer.concat([file, list, end]);
}

/** Drops files or folders as the desktop does, which no event made in the page can. */
async function drop(page: Page, ...files: string[]): Promise<void> {
  const browser = await page.context().newCDPSession(page);
  const drag = { x: 600, y: 300, data: { items: [], files, dragOperationsMask: 1 } };
  for (const type of ["dragEnter", "dragOver", "drop"] as const) {
    await browser.send("Input.dispatchDragEvent", { type, ...drag });
  }
}

test("a gun is saved in the browser, and its name stays text", async ({ page }) => {
  const name = `<img src=x> "Fort"`;
  await open(page, `${SHOT}&charges=5`);
  await unfold(page, "Save this gun");
  await page.getByRole("button", { name: "Save", exact: true }).click();
  await expect(field(page, "Gun’s name")).toHaveAccessibleDescription(/Give the gun a name/);
  await field(page, "Gun’s name").fill(name);
  await page.getByRole("button", { name: "Save", exact: true }).click();

  await open(page, "cannon?mount=0,0,0&length=3&target=-800,10,480&shell=mortar_stone");
  const saved = page.getByRole("combobox", { name: "Saved gun" });
  await saved.selectOption({ label: name });
  await expect(advice(page)).toContainText("pitch 12.18°");
  await unfold(page, "Save this gun");
  await page.getByRole("button", { name: "Delete" }).click();
  await expect(page.locator("main")).toContainText(`Deleted “${name}”`);
  await expect(page.locator("main img")).toHaveCount(0);
  await open(page, "cannon");
  await expect(saved).toBeHidden();

  await page.evaluate(() => localStorage.setItem("lobshot.guns", '{"version":1,"value":[null]}'));
  await open(page, "cannon");
  await expect(page.locator("#notices")).toContainText("your saved guns");
  await expect(advice(page)).toContainText("pitch 12.18°");
});

test("the command line's gun files go in and come out", async ({ page }) => {
  const keys = [
    "version = 1",
    "pivot = [-663.5, 4.5, -21.0]",
    "length = 16",
    'material = "cast-iron"',
    'dimension = "nether"',
    'gravity = "20/s"',
    "rpm = [256, -16]",
  ];
  const file = write("Château.TOML", Buffer.from(`\ufeff${keys.join("\r\n")}`, "utf16le"));
  await open(page, SHOT);
  await unfold(page, "Save this gun");
  await choose(page, "Open a gun file", file);
  await expect(page.getByRole("combobox", { name: "Material" }).locator(":checked")).toHaveText(
    "Cast iron",
  );
  await expect(details(page)).toContainText("the_nether, gravity 0.055");
  const { name, text } = await downloaded(page, "Download gun file");
  expect(name).toBe("Château.toml");
  expect(text.split("\n").slice(1, -1).sort()).toEqual([...keys, 'name = "Château"'].sort());
  const saved = relative(".", write("saved.toml", text));
  const native = runCommand(`lobshot cannon --gun ${saved} --target -800,10,480`);
  await expect(advice(page)).toHaveText(String(native.advice));

  await drop(
    page,
    write("bad.toml", "version = 1\nlenght = 3"),
    write("empty.toml", ""),
    write("big.toml", "#".repeat(70_000)),
  );
  await expect(page.locator("#notices")).toContainText(/bad\.toml: line 2.*did you mean `length`/);
  await expect(page.locator("#notices")).toContainText("big.toml: larger than the limit of 64 KiB");
  await expect(page.locator("#notices")).toContainText("empty.toml: it describes no gun");
  await expect(advice(page)).toHaveText(String(native.advice));
});

test("dropped datapacks apply in order, say what they change, and are kept", async ({ page }) => {
  const adviceFor = async (gravity: number) => {
    await open(page, `${SHOT}&charges=5&gravity=${gravity}`);
    return advice(page).innerText();
  };
  const [heavy, light] = [await adviceFor(0.06), await adviceFor(0.04)];
  await open(page, `${SHOT}&charges=5`);
  await drop(page, write("heavy.zip", zip(HE_SHELL, '{"gravity": -0.06, "drag": 0.01}')));
  const packs = page.getByRole("list", { name: "Datapacks" });
  await expect(packs).toContainText("he_shell gravity: -0.05 → -0.06");
  await expect(advice(page)).toHaveText(heavy);
  write(`light/${HE_SHELL}`, '{"gravity": -0.04, "drag": 0.01}');
  await drop(page, test.info().outputPath("light"));
  await expect(advice(page)).toHaveText(light);
  await page.getByRole("button", { name: "Remove light" }).click();
  const link = await routeOf(page);
  expect(link).toContain("datapacks=heavy.zip&");
  await open(page, link);
  await expect(advice(page)).toHaveText(heavy);

  // Whoever is sent the link lacks the pack, and must not get an answer without it.
  await page.evaluate(() => localStorage.clear());
  await open(page, link);
  await expect(answer(page)).toContainText("needs the datapack “heavy.zip”");
  await expect(page.locator(".figures")).toHaveCount(0);
});

test("a broken or huge datapack is named", async ({ page }) => {
  await open(page, SHOT);
  const huge = write("huge.jar", "");
  truncateSync(huge, 129 << 20);
  await drop(
    page,
    write("notes.zip", "hello"),
    huge,
    write("odd.zip", zip(HE_SHELL, '{"drag": "0.1"}')),
  );
  await expect(page.locator("#notices")).toContainText("notes.zip: not a zip");
  await expect(page.locator("#notices")).toContainText(
    "huge.jar: larger than the limit of 128 MiB",
  );
  await expect(page.locator(".pack-list").first()).toContainText(
    "he_shell.json: `drag` must be a number",
  );
  await page.getByRole("button", { name: "Remove odd.zip" }).click();
  await expect(advice(page)).toContainText("Load 4 charges");
});

test("the firing table and the Lua program are downloads", async ({ page }) => {
  await open(page, `${SHOT}&charges=5&name=${encodeURIComponent('my "fort"')}`);
  await unfold(page, "Firing table and Lua program");
  await field(page, "Rows every").fill("100");
  expect((await downloaded(page, "Download firing table")).text).toMatch(/height.*\n5,100,6,/);
  await field(page, "Height over").fill("0");
  const table = await downloaded(page, "Download firing table");
  const printed = printedFor("lobshot table").slice(3);
  const [header, ...rows] = table.text.trim().split("\n");
  const cellsOf = (line = "") => line.split(/,(?! )/).map((cell) => cell.replaceAll('"', ""));
  // The manual's table begins at 400, and spaces pad its empty cells.
  const shown = [header, ...rows.slice(3)].map((line) =>
    cellsOf(line).toSpliced(2, 1).filter(Boolean),
  );
  expect(shown).toEqual(printed.map((line) => line.trim().split(/ {2,}/)));

  await field(page, "Yaw peripheral").fill("left");
  const { name, text } = await downloaded(page, "Download Lua program");
  expect(name).toBe("my-fort.lua");
  expect(text).toMatch(/name = "my \\(034|")fort\\(034|")"/);
  expect(text).toContain('yaw_gearshift = "left"');

  await field(page, "Rows every").fill("0.001");
  await page.getByRole("button", { name: "Download firing table" }).click();
  await expect(field(page, "Rows every")).toHaveAccessibleDescription(/limit of 20000/);
});

test("downloads hold the log, the chosen row and the fuze", async ({ page }) => {
  await open(page, `${SHOT}&name=gun&fuze=proximity&burst_height=6&pick=5-high`);
  await press(page, "Mark as fired");
  await report(page, "-795,10,465");
  await expect(shots(page)).toContainText("fell at");
  await unfold(page, "Save this gun");
  await unfold(page, "Firing table and Lua program");
  await unfold(page, "Angles and landings by hand");
  const gun = relative(".", write("gun.toml", (await downloaded(page, "Download gun file")).text));
  const orders = `--gun ${gun} --charges 5 --arc high --fuze proximity --burst-height 6`;
  const native = runCommand(`lobshot cannon ${orders} --target -800,10,480`);
  expect(native.correction).toMatchObject({ landings: 1 });
  await expect(advice(page)).toHaveText(String(native.advice));
  const { text } = await downloaded(page, "Download Lua program");
  expect(text).toBe(runCommand(`lobshot lua ${orders}`).program);

  const landings = write("landings.csv", (await downloaded(page, "Download landings")).text);
  const command = await commandOf(page);
  const again = runCommand(command.replace("landings.csv", relative(".", landings)));
  expect(again.shots).toEqual(native.shots);
  await press(page, "Clear the log");
  await expect(advice(page)).not.toHaveText(String(native.advice));
  await choose(page, "Open landings", landings);
  await expect(advice(page)).toHaveText(String(native.advice));
});

test("a saved gun keeps everything, and lends nothing to the next", async ({ page }) => {
  const saved = page.getByRole("combobox", { name: "Saved gun" });
  await open(page, `${SHOT}&name=plain`);
  await unfold(page, "Save this gun");
  await press(page, "Save");
  const plain = page.url();
  await open(page, `${SHOT}&name=ship&charges=5&ship_yaw=10&burst_height=4&pick=5-high`);
  await press(page, "Mark as fired");
  await report(page, "-795,10,465");
  await expect(shots(page)).toContainText("fell at");
  await press(page, "Mark as fired");
  await unfold(page, "Save this gun");
  await press(page, "Save");
  const ship = page.url();
  await saved.selectOption("plain");
  await expect(page).toHaveURL(plain);
  await saved.selectOption("ship");
  await expect(page).toHaveURL(ship);

  await field(page, "Length").fill("20");
  await press(page, "Delete");
  await press(page, "Bring back the earlier “ship”");
  await expect(page).toHaveURL(ship);
  await reload(page);
  await saved.selectOption("plain");
  await saved.selectOption("ship");
  await expect(shots(page)).toHaveCount(2);
});

test("a second tab asks before it overwrites a gun", async ({ page, context }) => {
  const other = await context.newPage();
  for (const tab of [page, other]) {
    await open(tab, `${SHOT}&name=fort&charges=${tab === page ? 5 : 6}`);
    await unfold(tab, "Save this gun");
  }
  await press(page, "Save");
  const stored = () => page.evaluate(() => localStorage["lobshot.guns"]);
  other.once("dialog", (question) => question.dismiss());
  await press(other, "Save over it");
  await expect(other.locator("main")).toContainText("“fort” is as it was");
  expect(await stored()).toContain('"charges":5');
  other.once("dialog", (question) => question.accept());
  await press(other, "Save over it");
  await expect.poll(stored).toContain('"charges":6');
});

test("two servers' files of one name stay apart", async ({ page }) => {
  const pack = (server: string, gravity: number) =>
    write(`${server}/datapack.zip`, zip(HE_SHELL, `{"gravity": ${-gravity}, "drag": 0.01}`));
  await open(page, `${SHOT}&charges=5&name=first`);
  await drop(page, pack("one", 0.06));
  await expect(details(page)).toContainText("gravity 0.06");
  await unfold(page, "Save this gun");
  await press(page, "Save");
  await drop(page, pack("two", 0.04));
  await expect(details(page)).toContainText("gravity 0.04");
  await open(page, SHOT);
  await page.getByRole("combobox", { name: "Saved gun" }).selectOption("first");
  await expect(details(page)).toContainText("gravity 0.06");

  await unfold(page, "Server and datapacks");
  await field(page, "Gravity").fill("0.05");
  await expect(details(page)).toContainText("gravity that you typed replaces");
  await choose(
    page,
    "Add the server’s config",
    write("ours.toml", "[cannons]\nmaxCannonLength = 12"),
  );
  await expect(answer(page)).toContainText("allows 12 blocks");
});

// What the cannon calculator's tests share.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import type { Locator, Page } from "@playwright/test";
import { expect, routeOf, test } from "./harness.js";

export const GUN = "mount=-664,2,-22&length=16&facing=south";
export const SHOT = `cannon?${GUN}&target=-800,10,480`;

export function field(page: Page, name: string | RegExp): Locator {
  return page.getByRole("textbox", { name });
}

export function answer(page: Page): Locator {
  return page.getByRole("region", { name: "Answer" });
}

export const advice = (page: Page) => answer(page).locator("strong");
export const details = (page: Page) => page.getByRole("region", { name: "Details" });
export const map = (page: Page) => page.getByRole("img", { name: "Map around the cannon" });
export const shots = (page: Page) => page.getByRole("list", { name: "Shots fired" }).locator("li");

export async function press(page: Page, name: string | RegExp): Promise<void> {
  await page.getByRole("button", { name, exact: true }).click();
}

/** Enters where a shell fell. */
export async function report(page: Page, place: string): Promise<void> {
  await field(page, "Shell fell at").fill(place);
  await press(page, "Correct");
}

export async function reload(page: Page): Promise<void> {
  await routeOf(page);
  await page.reload();
  await expect(page.locator("main")).toHaveAttribute("aria-busy", "false");
}

export function write(name: string, content: string | Uint8Array): string {
  const path = test.info().outputPath(name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
  return path;
}

export async function choose(page: Page, label: string, path: string): Promise<void> {
  const choosing = page.waitForEvent("filechooser");
  await press(page, label);
  await (await choosing).setFiles(path);
}

export async function downloaded(
  page: Page,
  label: string,
): Promise<{ name: string; text: string }> {
  const arrival = page.waitForEvent("download");
  await press(page, label);
  const file = await arrival;
  return { name: file.suggestedFilename(), text: readFileSync(await file.path(), "utf8") };
}

export async function unfold(page: Page, title: string): Promise<void> {
  await page.getByRole("heading", { name: title, exact: true }).click();
}

/**
 * The lines that the manual shows for the command that holds `words`. The command line's own tests
 * check that it prints just these.
 */
export function printedFor(words: string): string[] {
  const manual = readFileSync("../docs/cannons.md", "utf8").split("```console");
  const lines = manual.map((block) => block.split("```")[0]?.trim().split(/\r?\n/) ?? []);
  const example = lines.find(([command]) => command?.startsWith("$") && command.includes(words));
  if (!example) throw new Error(`the manual has no example with ${words}`);
  return example.slice(1);
}

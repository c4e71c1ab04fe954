// How the playground's tests drive it.
import type { Page } from "@playwright/test";
import { commandOf, expect } from "./harness.js";

export const verdict = (page: Page) => page.locator(".verdict");
export const field = (page: Page, name: string) =>
  page.getByRole("textbox", { name, includeHidden: true });
export const press = (page: Page, name: string) =>
  page.getByRole("button", { name, exact: true }).click();

export async function settled(page: Page): Promise<void> {
  await expect(page.locator(".workbench:not(.old-region)")).toHaveAttribute("aria-busy", "false");
}

export async function command(page: Page): Promise<string> {
  await settled(page);
  return commandOf(page);
}

/** The page's pixel at these shares of the stage's width and height. */
export async function onStage(page: Page, across: number, down: number): Promise<[number, number]> {
  const box = await page.locator(".stage").boundingBox();
  if (!box) throw new Error("the stage is not on show");
  return [box.x + box.width * across, box.y + box.height * down];
}

export async function drag(page: Page, name: string, to: [number, number]): Promise<void> {
  await page.getByRole("button", { name, exact: true }).hover();
  await page.mouse.down();
  await page.mouse.move(...to, { steps: 6 });
  await page.mouse.up();
  await settled(page);
}

export async function numbers(page: Page, ...names: string[]): Promise<number[]> {
  return Promise.all(names.map(async (name) => Number(await field(page, name).inputValue())));
}

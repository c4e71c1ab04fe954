// Links and storage that a release wrote still open whole; see proofs/released.
import { readFileSync } from "node:fs";
import { answer, details } from "./cannon.js";
import { expect, open, test } from "./harness.js";

const sample = (name: string) => readFileSync(`../proofs/released/${name}`, "utf8");
const valuesOf = (link: string) => Object.fromEntries(new URLSearchParams(link.split("?")[1]));

test.use({ reducedMotion: "reduce" });

for (const [line, link] of sample("links.txt").trim().split(/\r?\n/).entries()) {
  test(`the released link on line ${line + 1} keeps every value`, async ({ page }) => {
    await open(page, link.slice(1));
    // The view's tab holds the link that the page would now write for its state.
    const tab = page.locator("#views [aria-current=page]");
    const { v: _version, ...values } = valuesOf(link);
    await expect
      .poll(async () => valuesOf((await tab.getAttribute("href")) ?? ""))
      .toMatchObject(values);
    await expect(page.locator("#notices")).toBeEmpty();
  });
}

test("the released storage keeps its theme, its gun and the gun's datapack", async ({ page }) => {
  await open(page, "cannon");
  const stored: Record<string, string> = JSON.parse(sample("storage.json"));
  await page.evaluate((items) => Object.assign(localStorage, items), stored);
  await open(page, "cannon?mount=0,0,0&length=3&target=-800,10,380");
  await page.getByRole("combobox", { name: "Saved gun" }).selectOption({ label: "fort" });
  await expect(details(page)).toContainText("ap_shell, the_nether, gravity 0.066");
  await expect(answer(page)).toContainText("12.30°");
  await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
  await expect(page.locator("#notices")).toBeEmpty();
});

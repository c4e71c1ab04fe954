// The manual's recipes hit their targets in the real Phaser and matter-js.
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expect, test } from "@playwright/test";
import { build } from "esbuild";

const MANUAL = readFileSync(new URL("../../docs/javascript.md", import.meta.url), "utf8");
const PROGRAMS = [...MANUAL.matchAll(/```js\n(.*?)```/gs)].map(([, code]) => code ?? "");

for (const engine of ["phaser", "matter-js"]) {
  test(`the recipe for ${engine} hits`, async ({ page }) => {
    const contents = PROGRAMS.find((code) => code.includes(`from "${engine}"`)) ?? "";
    expect(contents).toContain('console.log("hit")');
    const resolveDir = fileURLToPath(new URL(".", import.meta.url));
    const stdin = { contents, resolveDir };
    const { outputFiles } = await build({ stdin, bundle: true, format: "esm", write: false });
    const printed: string[] = [];
    page.on("console", (message) => printed.push(message.text()));
    page.on("pageerror", (error) => printed.push(error.message));
    await page.addScriptTag({ content: outputFiles[0]?.text ?? "", type: "module" });
    await expect.poll(() => printed).toContain("hit");
  });
}

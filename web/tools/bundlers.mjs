// `npm run bundlers FOLDER` bundles programs with each bundler, and runs them in Node and Chromium.
// `cargo xtask package npm` has installed the package and the bundlers in that folder.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { chromium } from "@playwright/test";
import { launchOptions } from "./chromium.mjs";
import { serve } from "./server.mjs";

process.chdir(process.argv[2] ?? ".");
const installed = createRequire(resolve("package.json"));

const EXPECTED = "pitch 15.000, 16 blocks";
const IMPORTS = `import { aim, init } from "lobshot";
import { init as initTools, readGun } from "lobshot/cannon-tools";
function job() {
  const { shots } = aim({ game: { base: "vacuum", gravity: 10 }, from: [0, 0], to: [20, 0], speed: 20 });
  console.log("pitch " + shots[0].pitch.toFixed(3) + ", " + readGun("length = 16").length + " blocks");
}
`;
writeFileSync("node.mjs", `${IMPORTS}job();`);
writeFileSync("main.js", `${IMPORTS}Promise.all([init(), initTools()]).then(job);`);
writeFileSync(
  "address.js",
  `import address from "lobshot/lobshot.wasm";
  import tools from "lobshot/cannon-tools.wasm";
  ${IMPORTS}Promise.all([init(address), initTools(tools)]).then(job);`,
);
const PAGE = '<!doctype html><script type="module" src="/main.js"></script>';
writeFileSync("index.html", PAGE);

const browser = await chromium.launch(launchOptions());

/** @param {string} address */
async function printedAt(address) {
  const page = await browser.newPage();
  const printed = page.waitForEvent("console", (message) => message.type() === "log");
  const thrown = new Promise((_, reject) => page.on("pageerror", reject));
  const [, line] = await Promise.race([Promise.all([page.goto(address), printed]), thrown]);
  await page.close();
  return line.text();
}

/**
 * The bundle is written far from node_modules, so it has to be complete.
 * @param {string} name
 * @param {"node" | "browser"} platform
 * @param {(folder: string) => Promise<unknown>} bundle
 */
async function check(name, platform, bundle) {
  const folder = mkdtempSync(join(tmpdir(), "lobshot-bundle-"));
  const server = await serve(0, folder);
  try {
    writeFileSync(join(folder, "index.html"), PAGE);
    await bundle(folder);
    const script = join(
      folder,
      readdirSync(folder).find((file) => /^node\.[cm]?js$/.test(file)) ?? "",
    );
    const printed =
      platform === "node"
        ? execFileSync(process.execPath, [script], { encoding: "utf8" })
        : await printedAt(server.address);
    assert.equal(printed.trim(), EXPECTED, `${name} for ${platform}`);
    console.log(`${name} for ${platform}: it runs`);
  } finally {
    server.close();
    rmSync(folder, { recursive: true });
  }
}

/** @param {object} options */
const esbuild = (options) => (/** @type {string} */ outdir) =>
  installed("esbuild").build({ bundle: true, outdir, ...options });
const forNode = { entryPoints: ["node.mjs"], platform: "node" };
await check("esbuild", "node", esbuild(forNode));
await check(
  "esbuild as a module",
  "node",
  esbuild({ ...forNode, format: "esm", outExtension: { ".js": ".mjs" } }),
);
await check("esbuild", "browser", esbuild({ entryPoints: ["main.js"] }));
await check(
  "esbuild with addresses",
  "browser",
  esbuild({
    entryPoints: { main: "address.js" },
    loader: { ".wasm": "file" },
    conditions: ["production"],
  }),
);

/** @param {object} options */
const webpack = (options) => async (/** @type {string} */ path) => {
  const stats = await promisify(installed("webpack"))({ output: { path }, ...options });
  assert.ok(!stats.hasErrors(), String(stats));
};
for (const mode of ["production", "development"]) {
  const name = `webpack in ${mode}`;
  await check(name, "node", webpack({ mode, target: "node", entry: { node: "./node.mjs" } }));
  await check(name, "browser", webpack({ mode, entry: "./main.js" }));
}

for (const name of ["vite7", "vite8"]) {
  const vite = await import(pathToFileURL(installed.resolve(name)).href);
  const quiet = { logLevel: "error", cacheDir: `node_modules/.${name}` };
  // Vite leaves this set, and would take it for the mode of whatever it does next.
  delete process.env.NODE_ENV;
  await check(name, "browser", (outDir) => vite.build({ ...quiet, build: { outDir } }));
  await check(name, "node", (outDir) =>
    vite.build({ ...quiet, ssr: { noExternal: true }, build: { outDir, ssr: "node.mjs" } }),
  );
  delete process.env.NODE_ENV;
  const server = await vite.createServer({ ...quiet, server: { host: "127.0.0.1" } });
  await server.listen();
  assert.equal(await printedAt(server.resolvedUrls.local[0]), EXPECTED, `${name}'s dev server`);
  console.log(`${name}'s dev server: it runs`);
  await server.close();
}
await browser.close();

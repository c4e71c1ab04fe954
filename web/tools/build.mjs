// Bundles src/ into dist/. Everything lands in one folder and is found by a relative address, so
// the site works under any path of any static host.
import { copyFile, readFile, rm, writeFile } from "node:fs/promises";
import { basename, resolve } from "node:path";
import { build } from "esbuild";

/**
 * @param {string} source
 * @param {import("esbuild").BuildOptions} [more]
 * @returns {Promise<{script: string, styles: string}>} The names of its files in dist/.
 */
async function bundle(source, more) {
  const { metafile } = await build({
    entryPoints: [source],
    outdir: "dist",
    entryNames: "[name]-[hash]",
    bundle: true,
    format: "esm",
    target: "es2022",
    minify: true,
    // The page fetches the .wasm files, so the package need not hold them as JavaScript.
    conditions: ["production", "module"],
    loader: { ".wasm": "file" },
    logLevel: "warning",
    ...more,
    metafile: true,
  });
  const entry = Object.entries(metafile.outputs).find(([, out]) => out.entryPoint === source);
  if (!entry) throw new Error(`the bundle has no script for ${source}`);
  return { script: basename(entry[0]), styles: basename(entry[1].cssBundle ?? "") };
}

// The npm package also has its WebAssembly as JavaScript, for the tools that cannot find a .wasm file.
await build({
  entryPoints: ["../bindings/wasm/generated/*.wasm"],
  outdir: "../bindings/wasm/generated",
  format: "esm",
  target: "es2022",
  loader: { ".wasm": "binary" },
});

/**
 * Puts a smaller module, with only what one view asks, behind the npm package's wrappers.
 * @param {string} name
 * @returns {import("esbuild").BuildOptions}
 */
function withModule(name) {
  const path = resolve(`generated/${name}.js`);
  const filter = /generated\/lobshot\.js$/;
  return {
    plugins: [{ name, setup: ({ onResolve }) => onResolve({ filter }, () => ({ path })) }],
    // The wrappers of what that module lacks are never called, and are left out of the bundle.
    logOverride: { "import-is-undefined": "silent" },
  };
}

await rm("dist", { recursive: true, force: true });
const worker = await bundle("src/playground/worker.ts", withModule("playground"));
const define = { PLAYGROUND_WORKER: JSON.stringify(worker.script) };
const main = await bundle("src/main.ts", { splitting: true, define, ...withModule("calculator") });
const page = (await readFile("src/index.html", "utf8"))
  .replace("main.js", main.script)
  .replace("main.css", main.styles);
await writeFile("dist/index.html", page);
await copyFile("src/icon.svg", "dist/icon.svg");

// The entry for tools that leave a .wasm file behind, such as esbuild and Vite's dev server.
import { main } from "./load.js";
import type { Source } from "./loader.js";

export * from "./index.js";

export async function init(source?: Source): Promise<void> {
  return main.load(source ?? (await import("../generated/lobshot_bg.js")).default);
}

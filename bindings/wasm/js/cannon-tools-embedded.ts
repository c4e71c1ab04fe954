// The entry for tools that leave a .wasm file behind, such as esbuild and Vite's dev server.
import { tools } from "./load-tools.js";
import type { Source } from "./loader.js";

export * from "./cannon-tools.js";

export async function init(source?: Source): Promise<void> {
  return tools.load(source ?? (await import("../generated/cannon-tools_bg.js")).default);
}

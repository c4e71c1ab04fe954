// Files, worlds, designs and traces need WebAssembly of their own, which is fetched for the first.
import wasm from "lobshot/cannon-tools.wasm";

export async function loadTools(): Promise<typeof import("lobshot/cannon-tools")> {
  const tools = await import("lobshot/cannon-tools");
  await tools.init(wasm);
  return tools;
}

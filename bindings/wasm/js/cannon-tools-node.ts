// The entry for Node. It holds the WebAssembly as JavaScript, which every bundler takes along.
import { initSync } from "../generated/cannon-tools.js";
import module from "../generated/cannon-tools_bg.js";
import { tools } from "./load-tools.js";

initSync({ module });
tools.markLoaded();

export * from "./cannon-tools.js";

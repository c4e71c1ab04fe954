// The entry for Node. It holds the WebAssembly as JavaScript, which every bundler takes along.
import { initSync } from "../generated/lobshot.js";
import module from "../generated/lobshot_bg.js";
import { main } from "./load.js";

initSync({ module });
main.markLoaded();

export * from "./index.js";

// Solves beside the page, which stays live even when a planet's arcs take a second to find.
// Its first message lists the games; each later one answers an `Order`.
import { games, init } from "lobshot";
import wasm from "../../generated/playground_bg.wasm";
import type { Order } from "./scene.js";
import { solve } from "./solve.js";
import { hasArcs } from "./values.js";

init(wasm).then(() => {
  addEventListener("message", ({ data }: MessageEvent<Order>) => {
    postMessage(solve(data.setup, data.isHurried));
  });
  postMessage(games().filter(hasArcs));
}, reportError);

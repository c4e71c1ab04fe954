// Solves beside the page, which stays live even when a planet's arcs take a second to find.
// Its first message lists the games; each later one answers an `Order`.
import { games, init } from "lobshot";
import wasm from "../../generated/playground_bg.wasm";
import type { Order } from "./scene.js";
import { solve } from "./solve.js";
import { hasArcs } from "./values.js";

let sentRegion: unknown;

function answer({ data }: MessageEvent<Order>): void {
  const solved = solve(data.setup, data.isHurried);
  const region = "region" in solved ? solved.region : sentRegion;
  // The page keeps the last region, whose points are most of a scene.
  postMessage(region === sentRegion && "region" in solved ? { ...solved, region: null } : solved);
  sentRegion = region;
}

init(wasm).then(() => {
  addEventListener("message", answer);
  postMessage(games().filter(hasArcs));
}, reportError);

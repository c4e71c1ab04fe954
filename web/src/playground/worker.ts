// Solves beside the page, which stays live even when a planet's arcs take a second to find.
// Its first message lists the games; each later one answers a `Setup`.
import { games } from "lobshot";
import { loadLobshot } from "../lobshot.js";
import { solve } from "./solve.js";
import { hasArcs } from "./values.js";

loadLobshot().then(() => {
  addEventListener("message", (event) => postMessage(solve(event.data)));
  postMessage(games().filter(hasArcs));
}, reportError);

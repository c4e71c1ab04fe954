// `cargo xtask bench page`: the download, and the time from a pointer's move to its painted answer.
import { chromium } from "@playwright/test";
import { launchOptions } from "./chromium.mjs";
import { BUDGET_BYTES, compressedBytes, watchDownloads } from "./downloads.mjs";
import { serve } from "./server.mjs";

const FRAME_MS = 1000 / 60;
const WARM_UP_MOVES = 1;
const MOVES = 7;

/** Each is a name, its scene as a link or a button, and the handle that is dragged. */
const DRAGS = [
  ["target, in and out of reach", "", "target"],
  ["target, with a wall and moving", "wall=1&moving=1", "target"],
  ["target's velocity", "moving=1", "motion"],
  ["launcher", "", "launcher"],
  ["wall", "wall=1", "wall"],
  ["launch by hand", "mode=hand", "launch"],
  ["launch into orbit", "Planet", "launch"],
  ["planet", "Planet", "planet"],
  ["target, round a planet", "Planet, aiming", "target"],
];

/**
 * Runs in the page, with the pointer down at `centre`. Moves it round a circle that is `rise` pixels
 * higher, and times each move until its answer is solved, drawn, laid out and painted. The wait for a
 * frame is left out.
 * @param {{centre: number[], rise: number, moves: number}} drag
 */
async function timeMoves({ centre: [x = 0, y = 0], rise, moves }) {
  const bench = /** @type {Element} */ (document.querySelector(".workbench"));
  const times = [];
  for (let move = 1; move <= moves; move++) {
    const answered = new Promise((resolve) => {
      const watcher = new MutationObserver(() => {
        if (bench.ariaBusy === "true") return;
        watcher.disconnect();
        resolve(0);
      });
      watcher.observe(bench, { attributeFilter: ["aria-busy"] });
    });
    const turn = (2 * Math.PI * move) / moves;
    const to = { clientX: x + 90 * Math.sin(turn), clientY: y - rise + rise * Math.cos(turn) };
    const start = performance.now();
    document
      .querySelector(".stage")
      ?.dispatchEvent(new PointerEvent("pointermove", { pointerId: 1, ...to }));
    await answered;
    const drawn = performance.now();
    await new Promise(requestAnimationFrame);
    const framed = performance.now();
    // A message posted in a frame's callback arrives after that frame's paint.
    await new Promise((resolve) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = resolve;
      port2.postMessage(0);
    });
    times.push(drawn - start + performance.now() - framed);
  }
  return times;
}

/**
 * @param {import("@playwright/test").Page} page
 * @param {string} handle
 */
async function timeDrag(page, handle) {
  await page.waitForFunction(() => !document.querySelector("[aria-busy=true]"));
  const box = await page.locator(`.grip[data-handle=${handle}]`).boundingBox();
  if (!box) throw new Error(`there is no ${handle} to drag`);
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  await page.mouse.move(x, y);
  await page.mouse.down();
  // A planet that rose would bury the launcher, and leave nothing to solve.
  const drag = {
    centre: [x, y],
    rise: handle === "planet" ? -90 : 90,
    moves: WARM_UP_MOVES + MOVES,
  };
  const times = await page.evaluate(timeMoves, drag);
  await page.mouse.up();
  return times.slice(WARM_UP_MOVES);
}

/**
 * @param {number[]} times
 * @param {number} share
 */
function percentile(times, share) {
  return times.toSorted((a, b) => a - b)[Math.ceil(share * times.length) - 1] ?? Number.NaN;
}

/** Each is a name, and a link's values for the cannon calculator. */
const CALCULATIONS = [
  ["one load", "charges=5"],
  ["every load", ""],
  ["every load, three speeds", "mod_version=0.5.3&rpm=256,16,1"],
  ["every load, quadratic drag", "drag=0.001&quadratic_drag=1"],
];

/**
 * Runs in the page, and gives the milliseconds that each of several targets takes, least first.
 * @param {HTMLInputElement} input
 */
function timeTyping(input) {
  const times = Array.from({ length: 21 }, (_, index) => {
    const start = performance.now();
    input.value = `${10 * index},0,300`;
    input.dispatchEvent(new Event("input"));
    document.body.getBoundingClientRect();
    return performance.now() - start;
  });
  return times.sort((a, b) => a - b);
}

const server = await serve(0);
const options = launchOptions();
// Even so, Chromium may wait for its next 60 Hz frame before it paints an answer.
options.args?.push("--disable-frame-rate-limit", "--disable-gpu-vsync");
const browser = await chromium.launch(options);
const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });

/** @param {string} route */
async function visit(route) {
  await page.goto("about:blank");
  await page.goto(`${server.address}#${route}`);
  await page.waitForFunction(() => !document.querySelector("[aria-busy=true]"));
}

console.log(`A first visit must download under ${BUDGET_BYTES / 1000} kB with gzip`);
for (const view of ["playground", "cannon"]) {
  const files = watchDownloads(page);
  await visit(view);
  const kilobytes = (compressedBytes(files) / 1000).toFixed(0);
  console.log(`${view.padEnd(31)} ${kilobytes} kB`);
}

console.log(
  `\nFrom a pointer's move to its painted answer (target: ${FRAME_MS.toFixed(1)} ms at 95%)`,
);
/** @type {Map<string, number[]>} */
const byGame = new Map();
const ms = (/** @type {number} */ time) => `${time.toFixed(1).padStart(5)} ms`;
for (const [name = "", scene = "", handle = ""] of DRAGS) {
  await visit(`playground?${scene.includes("=") ? scene : ""}`);
  if (scene.startsWith("Planet")) await page.getByRole("button", { name: "Planet" }).click();
  if (scene.endsWith("aiming")) await page.getByRole("radio", { name: "At the target" }).click();
  const chooser = page.getByRole("combobox", { name: "Game" });
  const games = await chooser
    .locator("option")
    .evaluateAll((all) => all.map((each) => each.getAttribute("value") ?? ""));
  const all = [];
  for (const game of games.filter((game) => game.match(process.argv[2] ?? ""))) {
    await chooser.selectOption(game);
    const times = await timeDrag(page, handle);
    all.push(...times);
    if (!scene.startsWith("Planet")) byGame.set(game, [...(byGame.get(game) ?? []), ...times]);
  }
  const [median, slow] = [percentile(all, 0.5), percentile(all, 0.95)];
  console.log(
    `${name.padEnd(31)} median ${ms(median)}, 95% ${ms(slow)}  ${slow <= FRAME_MS ? "met" : "MISSED"}`,
  );
}
const slowest = [...byGame].sort((a, b) => percentile(b[1], 0.95) - percentile(a[1], 0.95));
for (const [game, times] of slowest.slice(0, 3))
  console.log(`${`on the ground in ${game}`.padEnd(48)} 95% ${ms(percentile(times, 0.95))}`);

console.log("\nFrom a new target in the cannon calculator to its laid-out answer");
for (const [name = "", link] of CALCULATIONS) {
  await visit(`cannon?mount=0,0,0&length=16&target=0,0,300&${link}`);
  const times = await page.getByRole("textbox", { name: /^Target or/ }).evaluate(timeTyping);
  console.log(`${name.padEnd(30)} median ${times[times.length >> 1]?.toFixed(1).padStart(6)} ms`);
}
await browser.close();
server.close();

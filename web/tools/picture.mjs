// `npm run picture` takes the docs' pictures of the built page.
import { chromium } from "@playwright/test";
import { launchOptions } from "./chromium.mjs";
import { serve } from "./server.mjs";

const server = await serve(0);
const browser = await chromium.launch(launchOptions());
const page = await browser.newPage({ viewport: { width: 1280, height: 790 } });
await page.goto(`${server.address}#playground?game=minecraft-arrow&to_x=92&to_y=16`);
await page.waitForFunction(() => !document.querySelector("[aria-busy=true]"));
await page.screenshot({ path: "../docs/page.png" });

// Under a stopped clock the salvo is at the same place, however slow the machine is.
await page.setViewportSize({ width: 1200, height: 680 });
await page.clock.install({ time: 0 });
await page.clock.pauseAt(60_000);
await page.goto("about:blank");
await page.goto(`${server.address}#naval?v=1&battle=duel&seed=1`);
await page.getByRole("button", { name: "Target", exact: true }).click();
/** @param {number} frames */
async function play(frames) {
  for (let frame = 0; frame < frames; frame++) await page.clock.fastForward(100);
}
await play(30);
await page.keyboard.press("Space");
await play(8);
await page.screenshot({ path: "../docs/naval.jpg", quality: 85 });
await browser.close();
server.close();

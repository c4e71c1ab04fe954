// `cargo xtask browsers`: does each view's main job in Firefox and in WebKit, through WebDriver.
// Playwright drives only its own builds of those. This drives the ones that the system has.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { Builder, By, until } from "selenium-webdriver";
import { flyInGodot } from "../tests/godot.mjs";
import { serve } from "./server.mjs";

const PATIENCE_MS = 60_000;
const PICTURES = "test-results/browsers";

/** Each is its driver's program, and what is asked of that. */
const BROWSERS = {
  firefox: {
    program: "geckodriver",
    capabilities: {
      browserName: "firefox",
      "moz:firefoxOptions": { prefs: { "webgl.force-enabled": true } },
    },
  },
  webkit: { program: "WebKitWebDriver", capabilities: { browserName: "MiniBrowser" } },
};

/**
 * The few things that the jobs do to a page.
 * @param {import("selenium-webdriver").WebDriver} driver
 */
function hands(driver) {
  const find = (/** @type {By} */ what) => driver.wait(until.elementLocated(what), PATIENCE_MS);
  const css = (/** @type {string} */ selector) => find(By.css(selector));
  const field = (/** @type {string} */ label) =>
    find(By.xpath(`//*[@id=//label[starts-with(normalize-space(), "${label}")]/@for]`));
  return {
    driver,
    css,
    value: async (/** @type {string} */ label) =>
      Number(await (await field(label)).getAttribute("value")),
    async type(/** @type {string} */ label, /** @type {string} */ text) {
      const input = await field(label);
      await driver.executeScript("arguments[0].focus(); arguments[0].select()", input);
      await driver.actions().sendKeys(text).perform();
    },
    press: async (/** @type {string} */ name) =>
      (await find(By.xpath(`//*[self::button or self::a][normalize-space()="${name}"]`))).click(),
    /** Waits until the view says this. */
    read: (/** @type {RegExp} */ words) =>
      driver.wait(
        async () =>
          words.test(await driver.executeScript("return document.querySelector('main').innerText")),
        PATIENCE_MS,
        `the page never said ${words}`,
      ),
  };
}

/** @type {Record<string, (page: ReturnType<typeof hands>) => Promise<unknown>>} */
const JOBS = {
  async playground({ driver, css, value, type, press, read }) {
    await read(/Both arcs hit/);
    const origin = await css(".grip[data-handle=target]");
    const aside = { origin, x: -90, y: -40 };
    await driver.actions().move({ origin }).press().move(aside).release().perform();
    await type("Launch speed", "12");
    await read(/Out of range/);
    await press("Undo");
    await read(/Both arcs hit/);
    const target = [await value("Target x"), await value("Target y")];
    assert.notDeepEqual(target, [56, 8]);
    const angle = Number.parseFloat(await (await css(".numbers .chosen td")).getText());
    assert.ok(flyInGodot(30, angle, target) < 0.04, `${angle}° misses ${target}`);
    await press("Fire");
    await read(/Hit, after/);
  },
  async "cannon?mount=-664,2,-22&length=16&charges=5&target=0,0,0"({ driver, type, press, read }) {
    await type("Target", "-800,10,480");
    await read(/12\.18°/);
    await press("Playground");
    await read(/Both arcs hit/);
    await press("Cannon calculator");
    await press("Mark as fired");
    await type("Shell fell at", "-794.3,10.5,461.2");
    await press("Correct");
    await read(/12\.98°/);
    await driver.wait(until.urlContains("landed="), PATIENCE_MS);
    await driver.navigate().refresh();
    await read(/12\.98°/);
  },
  async range({ press, read }) {
    await press("Fly 200");
    await read(/\d%/);
  },
  async "naval?seed=7"({ driver, css, read }) {
    await css("main[aria-busy=false] canvas");
    await driver.actions().sendKeys("w", " ", "m").perform();
    await read(/Resume/);
  },
};

const site = await serve(0);
mkdirSync(PICTURES, { recursive: true });
for (const [name, { program, capabilities }] of Object.entries(BROWSERS)) {
  if (process.argv.length > 2 && !process.argv.includes(name)) continue;
  // A port that a server has just left is free.
  const probe = await serve(0);
  probe.close();
  const address = probe.address.slice(0, -1);
  const server = spawn(program, [`--port=${new URL(address).port}`], { stdio: "ignore" });
  process.on("exit", () => server.kill());
  const isUp = () => fetch(`${address}/status`).then(Boolean, () => false);
  for (let waited = 0; waited < PATIENCE_MS && !(await isUp()); waited += 100) await sleep(100);
  const driver = await new Builder().usingServer(address).withCapabilities(capabilities).build();
  try {
    await driver.manage().window().setRect({ width: 1280, height: 900 });
    const version = (await driver.getCapabilities()).getBrowserVersion();
    for (const [link, job] of Object.entries(JOBS)) {
      const view = link.split("?")[0];
      await driver.get("about:blank");
      await driver.get(`${site.address}#${link}`);
      const fault = await job(hands(driver)).then(() => "", String);
      writeFileSync(`${PICTURES}/${name}-${view}.png`, await driver.takeScreenshot(), "base64");
      console.log(`${name} ${version}, ${view}: ${fault || "passed"}`);
      if (fault) process.exitCode = 1;
    }
  } finally {
    await driver.quit();
    server.kill();
  }
}
site.close();

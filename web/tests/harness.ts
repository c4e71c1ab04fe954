import { AxeBuilder } from "@axe-core/playwright";
import { test as base, expect, type Page } from "@playwright/test";
import { serve } from "../tools/server.mjs";

export { expect };

/** Serves the built site, and fails any test whose page logs an error or asks another host. */
export const test = base.extend<object, { site: string }>({
  site: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads the pattern for dependencies.
    async ({}, use) => {
      const server = await serve(0);
      await use(server.address);
      server.close();
    },
    { scope: "worker" },
  ],
  baseURL: ({ site }, use) => use(site),
  page: async ({ page, site }, use) => {
    const faults: string[] = [];
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("pageerror", (error) => faults.push(String(error)));
    page.on("request", (request) => {
      const address = request.url();
      if (/^https?:/.test(address) && !address.startsWith(site)) faults.push(`loaded ${address}`);
    });
    await use(page);
    expect(faults).toEqual([]);
  },
});

export const PHONE = { width: 360, height: 740 };

/** Opens `#route` and waits until its view is mounted. */
export async function open(page: Page, route: string): Promise<void> {
  await page.goto("about:blank");
  await page.goto(`/#${route}`);
  await expect(page.locator("main")).toHaveAttribute("aria-busy", "false");
}

/** The route in the page's address, once that has caught up with the view's own tab. */
export async function routeOf(page: Page): Promise<string> {
  const tab = page.locator("#views a[aria-current]");
  await expect(page).toHaveURL(await tab.evaluate((anchor: HTMLAnchorElement) => anchor.href));
  return new URL(page.url()).hash.slice(1);
}

/** Waits for what is off the screen to be drawn too. */
export async function drawn(page: Page): Promise<void> {
  await expect(page.locator(".stale")).toHaveCount(0);
}

/** The command that the view shows. */
export async function commandOf(page: Page): Promise<string> {
  await drawn(page);
  return page.locator(".code code").first().innerText();
}

export async function expectAccessible(page: Page): Promise<void> {
  const { violations } = await new AxeBuilder({ page }).analyze();
  expect(violations.map(({ id, nodes }) => [id, nodes.map(({ html }) => html)])).toEqual([]);
}

export async function expectNoSidewaysScroll(page: Page): Promise<void> {
  // A picture follows a new width a frame later.
  const spill = () => page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
  await expect.poll(spill).toBeLessThanOrEqual(0);
}

/** Doubles the size of text, as the browser's own setting does. */
export async function useLargeText(page: Page): Promise<void> {
  const session = await page.context().newCDPSession(page);
  await session.send("Page.setFontSizes", { fontSizes: { standard: 32, fixed: 26 } });
}

/** Every control inside `within` can be scrolled to a place where a press on its middle reaches it. */
export async function expectReachable(page: Page, within = "body"): Promise<void> {
  await expectNoSidewaysScroll(page);
  const controls = page.locator(within).locator("a, button, input, select, summary");
  const unreachable = await controls.evaluateAll((all) => {
    const isPressed = (control: Element, block: ScrollLogicalPosition) => {
      control.scrollIntoView({ block, inline: "nearest", behavior: "instant" });
      const { x, y, width, height } = control.getBoundingClientRect();
      return control.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    };
    const isReached = (control: Element) =>
      isPressed(control, "end") || isPressed(control, "center");
    return all
      .filter((control) => control.checkVisibility({ visibilityProperty: true }))
      .filter((control) => !isReached(control))
      .map((control) => control.outerHTML.slice(0, 160));
  });
  expect(unreachable).toEqual([]);
}

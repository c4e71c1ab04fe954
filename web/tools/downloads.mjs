// What a visit downloads.
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { DIST } from "./server.mjs";

/** For a first visit to the playground or the calculator. */
export const BUDGET_BYTES = 400_000;

/**
 * The names of the files that the page and its workers ask for from now on.
 * @param {import("@playwright/test").Page} page
 */
export function watchDownloads(page) {
  /** @type {Set<string>} */
  const names = new Set();
  page.on("request", (request) => {
    const { protocol, pathname } = new URL(request.url());
    if (protocol === "http:") names.add(pathname.slice(1) || "index.html");
  });
  return names;
}

/**
 * With gzip at its usual level, which any static host has.
 * @param {Iterable<string>} names
 */
export function compressedBytes(names) {
  return [...names].reduce(
    (sum, name) => sum + gzipSync(readFileSync(new URL(name, DIST))).length,
    0,
  );
}

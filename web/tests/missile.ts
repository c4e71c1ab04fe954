// The real `lobshot missile`, for the range's tests to compare with.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { test } from "./harness.js";
import { BUILT, runCommand } from "./native.js";

interface Score {
  hit_rate: number;
  median_miss: number;
  mean_ticks: number;
}

/** What a `lobshot missile sim` command gives. No quoted word of it may hold a space. */
export function scoreOf(command: string): Score {
  return runCommand(command.replaceAll('"', "")) as unknown as Score;
}

/** One flight of `scenario` as the server records it, and what the range says of that flight. */
export async function recordedFlight(
  scenario: string,
): Promise<{ text: string; ticks: number; miss: number }> {
  const folder = test.info().outputPath(scenario);
  const words = ["missile", "serve", "--port", "0", "--record", folder];
  const server = spawn(join(BUILT, "lobshot"), words);
  try {
    const [greeting] = await once(createInterface(server.stdout), "line");
    const connect = `--connect ${greeting.split(" ").at(-1)} --reply-wait 60000`;
    const score = scoreOf(`lobshot missile sim ${scenario} --flights 1 ${connect}`);
    // The server closes a rocket's stream only once its file is written.
    const text = readFileSync(join(folder, readdirSync(folder)[0] ?? ""), "utf8");
    return { text, ticks: score.mean_ticks, miss: score.median_miss };
  } finally {
    server.kill();
  }
}

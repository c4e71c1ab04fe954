// The harnesses' side of the protocol that docs/engines.md describes.

import { createInterface } from "node:readline";

export const DT = 1 / 60;

/**
 * @typedef {object} Projectile
 * @property {() => number[]} position its x, y and z
 * @property {() => void} step takes one step of the engine
 * @property {() => void} [remove] takes it out of a world that other launches share
 */

/**
 * Launches a body from the origin. Without `damping` it keeps the engine's default.
 * @typedef {(velocity: number[], damping: number | undefined) => Projectile} Launcher
 */

/**
 * Answers each launch on standard input with its track.
 * @param {Launcher} launch
 */
export async function serve(launch) {
  for await (const line of createInterface({ input: process.stdin })) {
    const [steps, x, y, z, damping] = line.split(" ").map(Number);
    const projectile = launch([x, y, z], damping);
    const track = [DT, ...projectile.position()];
    for (let step = 0; step < steps; step++) {
      projectile.step();
      track.push(...projectile.position());
    }
    projectile.remove?.();
    process.stdout.write(`${track.join(" ")}\n`);
  }
}

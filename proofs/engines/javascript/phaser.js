// Flies launches in Phaser's Arcade physics. With --damping, bodies have `useDamping`.

import { createRequire } from "node:module";
import { DT, serve } from "./protocol.js";

// Phaser's bundles need a browser, but these two of its sources do not.
const fromPhaser = createRequire(import.meta.resolve("phaser/package.json"));
const World = fromPhaser("./src/physics/arcade/World.js");
const Body = fromPhaser("./src/physics/arcade/Body.js");

const scene = { sys: { scale: { width: 800, height: 600 } } };

await serve(([x, y], drag) => {
  const world = new World(scene, { gravity: { y: 300 } });
  const body = new Body(world);
  world.add(body);
  body.useDamping = process.argv.includes("--damping");
  body.setDrag(drag ?? body.drag.x);
  body.setVelocity(x, y);
  return {
    position: () => [body.position.x, body.position.y, 0],
    step: () => world.step(DT),
  };
});

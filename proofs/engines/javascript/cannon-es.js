// Flies launches in cannon-es.

import { Body, Sphere, Vec3, World } from "cannon-es";
import { DT, serve } from "./protocol.js";

await serve(([x, y, z], damping) => {
  const world = new World({ gravity: new Vec3(0, -9.81, 0) });
  const ball = new Body({ mass: 1, shape: new Sphere(0.1) });
  ball.linearDamping = damping ?? ball.linearDamping;
  ball.velocity.set(x, y, z);
  world.addBody(ball);
  return { position: () => ball.position.toArray(), step: () => world.step(DT) };
});

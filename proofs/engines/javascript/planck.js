// Flies launches in planck.

import { Circle, World } from "planck";
import { DT, serve } from "./protocol.js";

await serve(([x, y], damping) => {
  const world = new World({ gravity: { x: 0, y: -9.81 } });
  const ball = world.createDynamicBody();
  ball.createFixture(new Circle(0.1), { density: 1 });
  ball.setLinearDamping(damping ?? ball.getLinearDamping());
  ball.setLinearVelocity({ x, y });
  return {
    position: () => [ball.getPosition().x, ball.getPosition().y, 0],
    step: () => world.step(DT),
  };
});

// Flies launches in matter-js, which counts velocity and air friction per step.

import Matter from "matter-js";
import { DT, serve } from "./protocol.js";

await serve(([x, y], damping) => {
  const engine = Matter.Engine.create();
  const ball = Matter.Bodies.circle(0, 0, 5);
  ball.frictionAir = damping === undefined ? ball.frictionAir : damping / 60;
  Matter.Composite.add(engine.world, ball);
  Matter.Body.setVelocity(ball, { x: x / 60, y: y / 60 });
  return {
    position: () => [ball.position.x, ball.position.y, 0],
    step: () => Matter.Engine.update(engine, 1000 * DT),
  };
});

// Flies launches in Havok, through Babylon.js with its default gravity.

import { readFileSync } from "node:fs";
import { NullEngine } from "@babylonjs/core/Engines/nullEngine.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { Logger } from "@babylonjs/core/Misc/logger.js";
import "@babylonjs/core/Physics/joinedPhysicsEngineComponent.js";
import { PhysicsMotionType } from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";
import { HavokPlugin } from "@babylonjs/core/Physics/v2/Plugins/havokPlugin.js";
import { PhysicsBody } from "@babylonjs/core/Physics/v2/physicsBody.js";
import { PhysicsShapeSphere } from "@babylonjs/core/Physics/v2/physicsShape.js";
import { Scene } from "@babylonjs/core/scene.js";
import HavokPhysics from "@babylonjs/havok";
import { DT, serve } from "./protocol.js";

// Babylon greets the console, which is where the tracks go.
Logger.LogLevels = Logger.ErrorLogLevel;
const wasm = new URL(import.meta.resolve("@babylonjs/havok/lib/esm/HavokPhysics.wasm"));
const havok = new HavokPlugin(false, await HavokPhysics({ wasmBinary: readFileSync(wasm) }));
const scene = new Scene(new NullEngine());
scene.enablePhysics(undefined, havok);

await serve(([x, y, z], damping) => {
  const node = new TransformNode("ball", scene);
  const ball = new PhysicsBody(node, PhysicsMotionType.DYNAMIC, false, scene);
  ball.shape = new PhysicsShapeSphere(Vector3.Zero(), 0.1, scene);
  ball.setLinearDamping(damping ?? ball.getLinearDamping());
  ball.setLinearVelocity(new Vector3(x, y, z));
  return {
    position: () => node.position.asArray(),
    step: () => havok.executeStep(DT, [ball]),
    remove: () => node.dispose(),
  };
});

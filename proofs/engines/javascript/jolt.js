// Flies launches in Jolt. docs/engines.md describes the protocol.

import initJolt from "jolt-physics";
import { DT, serve } from "./protocol.js";

const LAYER = 0;

const Jolt = await initJolt();

/** A world with one layer, in which nothing collides. */
function makeWorld() {
  const layers = new Jolt.BroadPhaseLayerInterfaceTable(1, 1);
  layers.MapObjectToBroadPhaseLayer(LAYER, new Jolt.BroadPhaseLayer(0));
  const pairs = new Jolt.ObjectLayerPairFilterTable(1);
  const settings = new Jolt.JoltSettings();
  settings.mBroadPhaseLayerInterface = layers;
  settings.mObjectLayerPairFilter = pairs;
  settings.mObjectVsBroadPhaseLayerFilter = new Jolt.ObjectVsBroadPhaseLayerFilterTable(
    layers,
    1,
    pairs,
    1,
  );
  return new Jolt.JoltInterface(settings);
}

const world = makeWorld();
const bodies = world.GetPhysicsSystem().GetBodyInterface();

/** @type {import("./protocol.js").Launcher} */
function launch([x, y, z], damping) {
  const settings = new Jolt.BodyCreationSettings(
    new Jolt.SphereShape(0.1),
    new Jolt.RVec3(0, 0, 0),
    Jolt.Quat.prototype.sIdentity(),
    Jolt.EMotionType_Dynamic,
    LAYER,
  );
  settings.mLinearDamping = damping ?? settings.mLinearDamping;
  const ball = bodies.CreateBody(settings);
  bodies.AddBody(ball.GetID(), Jolt.EActivation_Activate);
  bodies.SetLinearVelocity(ball.GetID(), new Jolt.Vec3(x, y, z));

  return {
    position: () => {
      const position = ball.GetPosition();
      return [position.GetX(), position.GetY(), position.GetZ()];
    },
    step: () => world.Step(DT, 1),
    remove: () => {
      bodies.RemoveBody(ball.GetID());
      bodies.DestroyBody(ball.GetID());
    },
  };
}

await serve(launch);

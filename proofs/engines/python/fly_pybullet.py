"""Flies launches in pybullet: as default bodies, or with --rigid as plain rigid ones."""

import sys

import pybullet
from protocol import GRAVITY, Launch, Positions, serve


def fly(launch: Launch) -> Positions:
    pybullet.resetSimulation()
    pybullet.setGravity(*GRAVITY)
    body = pybullet.createMultiBody(
        baseMass=1,
        baseCollisionShapeIndex=pybullet.createCollisionShape(pybullet.GEOM_SPHERE, radius=0.1),
        useMaximalCoordinates="--rigid" in sys.argv,
    )
    if launch.damping is not None:
        pybullet.changeDynamics(body, -1, linearDamping=launch.damping)
    pybullet.resetBaseVelocity(body, linearVelocity=launch.velocity)
    while True:
        yield pybullet.getBasePositionAndOrientation(body)[0]
        pybullet.stepSimulation()


if __name__ == "__main__":
    pybullet.connect(pybullet.DIRECT)
    serve(pybullet.getPhysicsEngineParameters()["fixedTimeStep"], fly)

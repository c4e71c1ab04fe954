"""Flies launches in PhysX, as SAPIEN ships it, with Unity's default settings."""

import sapien
from protocol import GRAVITY, Launch, Positions, serve

DT = 0.02


def fly(launch: Launch) -> Positions:
    system = sapien.physx.PhysxCpuSystem()
    system.timestep = DT
    scene = sapien.Scene([system])
    body = sapien.physx.PhysxRigidDynamicComponent()
    material = sapien.physx.get_default_material()
    body.attach(sapien.physx.PhysxCollisionShapeSphere(0.1, material))
    ball = sapien.Entity().add_component(body)
    scene.add_entity(ball)
    if launch.damping is not None:
        body.linear_damping = launch.damping
    body.linear_velocity = launch.velocity
    while True:
        yield ball.pose.p
        scene.step()


if __name__ == "__main__":
    sapien.physx.set_scene_config(gravity=GRAVITY)
    serve(DT, fly)

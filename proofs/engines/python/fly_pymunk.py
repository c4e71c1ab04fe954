"""Flies launches in pymunk."""

import pymunk
from protocol import GRAVITY, Launch, Positions, serve

DT = 1 / 60


def fly(launch: Launch) -> Positions:
    space = pymunk.Space()
    space.gravity = GRAVITY[:2]
    if launch.damping is not None:
        space.damping = launch.damping
    body = pymunk.Body(mass=1, moment=1)
    body.velocity = launch.velocity[:2]
    space.add(body, pymunk.Circle(body, radius=0.1))
    while True:
        yield (*body.position, 0.0)
        space.step(DT)


if __name__ == "__main__":
    serve(DT, fly)

"""Terrain, routes, bounces, turrets and the chance of a hit."""

import math
from collections.abc import Sequence

import lobshot
import numpy as np
import pytest

RIDGE = {"corner": (0, -1, -10), "spacing": 10, "heights": [[0, 0, 15, 0, 0, 0]] * 3}


def fly(origin: Sequence[float], velocity: Sequence[float], seconds: float) -> list[float]:
    """The preset "scripted", the plain way."""
    place, speed = list(origin), list(velocity)
    while seconds > 0:
        speed[1] -= 9.81 / 60
        place = [at + rate * min(seconds, 1 / 60) for at, rate in zip(place, speed, strict=True)]
        seconds -= 1 / 60
    return place


def test_a_turret_lobs_over_a_ridge_at_a_walker() -> None:
    gun = lobshot.Gun("scripted", speed=30, terrain=RIDGE, radius=0.1)
    turret = lobshot.Turret(gun, reload=1)
    road = [(40, 0, 0), (49, 0, 0)]
    view = turret.track(0.1, origin=(0, 0, 0), target=(40, 0, -2), waypoints=road, target_speed=1)
    launch = turret.fire()
    assert view.state == "ready" and launch and turret.fire() is None
    end = fly(launch.origin, launch.velocity, launch.seconds)
    assert launch.seconds > 5 and math.dist(end, (38 + launch.seconds, 0, 0)) < 1e-5

    flat = lobshot.Turret(gun, arc="low")
    assert flat.track(0.1, origin=(0, 0, 0), target=(40, 0, 0)).state == "blocked"
    assert flat.track(0.1).state == "idle"


def test_a_large_array_is_terrain() -> None:
    terrain = {"corner": (0, 0, -64), "spacing": 1, "heights": np.zeros((129, 129))}
    gun = lobshot.Gun("scripted", speed=30, terrain=terrain, radius=0.2, spheres=[((9, 2, 0), 2)])
    answer = gun.aim(origin=(0, 2, 0), target=(40, 0, 0))
    assert [shot.arc for shot in answer.shots] == ["high"] and answer.refused[0].reason == "blocked"
    with pytest.raises(ValueError, match="row 1 has 1"):
        lobshot.Gun("scripted", speed=30, terrain={**terrain, "heights": [[0, 0], [0]]})


def test_a_grenade_rests_where_its_flight_ends() -> None:
    gun = lobshot.Gun(
        "scripted", angle=40, ground=0, until_rest=True, restitution=0.4, friction=0.3
    )
    shot = gun.aim(origin=(0, 1, 0), target=(20, 0, 0)).shots[0]
    flight = lobshot.fly(
        game="scripted",
        origin=(0, 1, 0),
        velocity=shot.velocity,
        ground=0,
        until_rest=True,
        restitution=0.4,
        friction=0.3,
    )
    assert flight.ending == "lands" and flight.end.position == pytest.approx((20, 0, 0), abs=3e-3)
    assert shot.impact == shot.path()[-1] == pytest.approx(flight.end.position, abs=1e-4)


def test_a_ledge_and_a_chance() -> None:
    pearl = lobshot.aim(game="minecraft-pearl", origin=(0, 0, 0), target=(8, 10, 0), onto=True)
    assert pearl.shots[0].impact == pytest.approx((8.5, 11, 0.5))
    assert pearl.shots[0].impact_velocity[1] < 0 and pearl.shots[0].hit_chance is None
    bow = lobshot.Gun("minecraft-arrow", target_size=(0.6, 1.8, 0.6))
    assert bow.aim(origin=(0, 0, 0), target=(50, 0, 0)).shots[0].hit_chance == pytest.approx(
        0.6, abs=0.1
    )

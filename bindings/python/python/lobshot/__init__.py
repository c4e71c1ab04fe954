"""Aims projectiles in video games against the game's own step.

>>> import lobshot
>>> answer = lobshot.aim(game="vacuum", origin=(0, 0, 0), target=(20, 0, 0), speed=20, gravity=10)
>>> [round(shot.pitch, 9) for shot in answer.shots]
[15.0, 75.0]
"""

from . import _native
from ._gun import Batch as Batch, Gun as Gun, aim_batch as aim_batch
from ._native import (
    Answer as Answer,
    Shot as Shot,
    Turret as Turret,
    aim as aim,
    cannon as cannon,
    design as design,
    firing_table as firing_table,
    fly as fly,
    fly_cannon as fly_cannon,
    games as games,
    trace as trace,
)
from ._results import *

__version__: str = _native.VERSION

# help() shows only what is listed. Type checkers cannot follow this, and go by the imports.
globals()["__all__"] = [name for name in dir() if not name.startswith("_")]

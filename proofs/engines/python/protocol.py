"""The harnesses' side of the protocol that docs/engines.md describes."""

import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

GRAVITY = (0.0, -9.81, 0.0)

# A body's position at the launch and after each step, without end.
Positions = Iterator[Sequence[float]]


@dataclass(frozen=True)
class Launch:
    """A body that leaves the origin. Without a damping it keeps the engine's default."""

    velocity: tuple[float, float, float]
    damping: float | None


def serve(dt: float, fly: Callable[[Launch], Positions]) -> None:
    """Answers each launch on standard input with its track, in steps of `dt` seconds."""
    for line in sys.stdin:
        steps, x, y, z, *damping = map(float, line.split())
        positions = fly(Launch((x, y, z), damping[0] if damping else None))
        track = islice(positions, int(steps) + 1)
        print(dt, *(float(part) for position in track for part in position))

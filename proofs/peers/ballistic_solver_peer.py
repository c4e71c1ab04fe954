"""Times ballistic-solver for the `drag` benchmark.

Each input line is a target's position and velocity, with z up. Each output line is the seconds that
its solve took, whether it succeeded, and its pitch and yaw in radians and its flight time.
"""

import sys
import time
from functools import partial
from typing import Any

import ballistic_solver

REPEATS = 3


def best_seconds(call: "partial[Any]") -> float:
    """The quickest of a few calls."""
    times = []
    for _ in range(REPEATS):
        start = time.perf_counter()
        call()
        times.append(time.perf_counter() - start)
    return min(times)


def main() -> None:
    """Takes the arc, the speed and the drag as arguments."""
    arc, speed, drag = sys.argv[1], float(sys.argv[2]), float(sys.argv[3])
    for line in sys.stdin.readlines():
        numbers = [float(word) for word in line.split()]
        solve = partial(ballistic_solver.solve, numbers[:3], numbers[3:])
        # A speed of 0 is refused at once: that call is Python's share, which is not counted.
        overhead = best_seconds(partial(solve, 0.0, drag, arc))
        seconds = best_seconds(partial(solve, speed, drag, arc)) - overhead
        answer = solve(speed, drag, arc)
        print(seconds, int(answer["success"]), answer["theta"], answer["phi"], answer["tStar"])


if __name__ == "__main__":
    main()

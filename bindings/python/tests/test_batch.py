"""NumPy arrays through the batch path."""

import sys
import threading
from typing import Any

import lobshot
import numpy as np
import pytest

ORIGIN = (0, 1, 0)
GUN = lobshot.Gun("godot", speed=30, barrel=1, pitch_limits=(-10, 80))


@pytest.mark.parametrize("arc", ["low", "high"])
@pytest.mark.parametrize("moving", [False, True])
def test_each_row_has_the_answer_of_a_single_call(arc: Any, moving: bool) -> None:
    random = np.random.default_rng(3)
    targets = random.uniform((-70, -5, -70), (70, 10, 70), (600, 3))
    velocities = random.uniform(-2, 2, (600, 3)) if moving else None
    batch = GUN.aim_batch(origin=ORIGIN, targets=targets, target_velocities=velocities, arc=arc)
    assert len(batch) == 600 and 100 < batch.hit.sum() < 590
    for row in range(0, 600, 7):
        velocity = None if velocities is None else velocities[row]
        shots = GUN.aim(origin=ORIGIN, target=targets[row], target_velocity=velocity, arc=arc).shots
        assert batch.hit[row] == bool(shots)
        for field in ("pitch", "yaw", "seconds", "origin", "velocity"):
            found = getattr(batch, field)[row]
            assert np.all(found == getattr(shots[0], field) if shots else np.isnan(found))


def test_any_layout_of_array_reads_alike() -> None:
    plain = np.array([[20.0, 1, 0], [30, 2, 0], [40, 3, 0]])
    layouts: list[Any] = [
        plain.tolist(),
        np.asfortranarray(plain),
        plain.repeat(2, axis=0)[::2],
    ]
    layouts += [plain.astype(kind) for kind in (">f8", "f4", "i2")]
    expected = GUN.aim_batch(origin=ORIGIN, targets=plain).velocity
    for targets in layouts:
        assert np.array_equal(GUN.aim_batch(origin=ORIGIN, targets=targets).velocity, expected)
    assert np.array_equal(GUN.aim_batch(origin=(0, 1), targets=plain[:, :2]).velocity, expected)
    assert GUN.aim_batch(origin=ORIGIN, targets=[]).velocity.shape == (0, 3)


def test_walls_stop_a_batch_too() -> None:
    wall = ((9, -1, -1), (11, 9, 1))
    targets = [(20, 0, 0), (-20, 0, 0)]
    batch = lobshot.aim_batch(game="godot", speed=30, walls=[wall], origin=ORIGIN, targets=targets)
    assert batch.hit.tolist() == [False, True]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"targets": [1, 2, 3]}, r"shape \(N, 3\)"),
        ({"targets": [[1, 2, 3], [1, 2]]}, "targets: "),
        ({"targets": [["a", 2, 3]]}, "targets: "),
        ({"targets": [[1j, 2, 3]]}, "real numbers"),
        ({"targets": np.ma.masked_array([[1, 2, 3]], mask=True)}, "masked"),
        ({"targets": [[1, 2, 3]] * 700 + [[1, np.nan, 3]]}, "target 700: .* NaN"),
        ({"targets": [[1, 2, 1e13]]}, "target 0: .* to 1e12"),
        ({"targets": [[1, 2, 3]], "target_velocities": np.zeros((2, 3))}, r"shape \(1, 3\)"),
        ({"targets": [[1, 2, 3]], "target_acceleration": (1e13, 0, 0)}, "to 1e12"),
        ({"targets": [[1, 2, 3]], "aim_error": 1}, "aim_error"),
    ],
)
def test_bad_arrays_are_value_errors(arguments: dict[str, Any], message: str) -> None:
    with pytest.raises(ValueError, match=message):
        lobshot.aim_batch(game="godot", speed=30, origin=ORIGIN, **arguments)


def test_other_threads_run_during_a_batch() -> None:
    rows = np.full((200_000, 3), 10.0).tobytes()
    started, finished = threading.Event(), threading.Event()

    def work() -> None:
        started.set()
        # Past NumPy, which lets go of the GIL by itself.
        GUN._aim_rows(rows, 3, False, origin=ORIGIN)
        finished.set()

    # Python no longer takes turns: this thread goes on only when the other lets go, or ends.
    interval = sys.getswitchinterval()
    sys.setswitchinterval(100)
    try:
        worker = threading.Thread(target=work)
        worker.start()
        started.wait()
        ran_meanwhile = not finished.is_set()
        worker.join()
    finally:
        sys.setswitchinterval(interval)
    assert ran_meanwhile and finished.is_set()


def test_a_batch_gives_each_targets_reason() -> None:
    wall = [((8, 0, -2), (9, 15, 2))]
    gun = lobshot.Gun("godot", time=2, max_speed=25, pitch_limits=(0, 80), walls=wall)
    targets = [(-20, 1, 0), (20, 1, 0), (-90, 1, 0), (0, 1, 0.5)]
    batch = gun.aim_batch(origin=ORIGIN, targets=targets)
    assert batch.reason.tolist() == ["", "blocked", "above_max_speed", "above_pitch_limit"]
    assert batch.hit.tolist() == [True, False, False, False]
    for target, reason in zip(targets[1:], batch.reason[1:], strict=True):
        assert gun.aim(origin=ORIGIN, target=target).refused[0].reason == reason

"""Prepared guns, and batches of NumPy arrays. NumPy is imported only when a batch is aimed."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from . import _native
from ._options import ShotOptions

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray
    from typing_extensions import Unpack

    from ._options import AimOptions, GameLike


@dataclass(frozen=True, slots=True, eq=False)
class Batch:
    """One arc to each of N targets. Where `hit` is false there is none, and the rest is NaN.

    `origin` and `velocity` have the shape (N, 3), the others (N,). `reason` holds strings: why a
    target has no shot, such as "out_of_range", or "" for a hit.
    """

    hit: NDArray[np.bool_]
    pitch: NDArray[np.float64]
    yaw: NDArray[np.float64]
    seconds: NDArray[np.float64]
    origin: NDArray[np.float64]
    velocity: NDArray[np.float64]
    reason: NDArray[np.object_]

    def __len__(self) -> int:
        return len(self.hit)


class Gun(_native.Gun):
    """A game, a launch and a mount, prepared once. Any number of shooters and threads may share it.

    It takes the keywords of `lobshot.aim` that are about neither the shooter nor the target.
    """

    __slots__ = ()

    def aim_batch(
        self,
        *,
        targets: ArrayLike,
        target_velocities: ArrayLike | None = None,
        **options: Unpack[ShotOptions],
    ) -> Batch:
        """Aims at each row of `targets`, without the GIL. The arc is low unless `arc` says high."""
        import numpy as np

        rows = _vectors("targets", targets)
        axes = rows.shape[1]
        if target_velocities is not None:
            velocities = _vectors("target_velocities", target_velocities)
            if velocities.shape != rows.shape:
                raise ValueError(
                    f"target_velocities: expected the shape {rows.shape}, not {velocities.shape}"
                )
            rows = np.hstack([rows, velocities])
        moving = target_velocities is not None
        packed, names = self._aim_rows(rows.tobytes(), axes, moving, **options)
        answers = np.frombuffer(packed, dtype=np.float64).reshape(-1, 10)
        pitch, yaw, seconds = answers[:, :3].T
        codes = answers[:, 9].astype(np.intp)
        reason = np.array(names, dtype=object)[codes]
        return Batch(codes == 0, pitch, yaw, seconds, answers[:, 3:6], answers[:, 6:9], reason)


def aim_batch(
    *,
    game: GameLike,
    targets: ArrayLike,
    target_velocities: ArrayLike | None = None,
    **options: Unpack[AimOptions],
) -> Batch:
    """Like `lobshot.aim`, for one arc to each row of `targets`. See `Gun.aim_batch`."""
    gun: dict[str, Any] = dict(options)
    shot = {key: gun.pop(key) for key in options.keys() & ShotOptions.__optional_keys__}
    return Gun(game, **gun).aim_batch(targets=targets, target_velocities=target_velocities, **shot)


def _vectors(keyword: str, given: ArrayLike) -> NDArray[np.float64]:
    import numpy as np

    try:
        if np.ma.is_masked(given):
            raise ValueError("some values are masked")
        if np.iscomplexobj(given):
            raise ValueError("expected real numbers")
        rows = np.asarray(given, dtype=np.float64)
    except (TypeError, ValueError, OverflowError) as error:
        raise ValueError(f"{keyword}: {error}") from None
    if rows.shape == (0,):
        return rows.reshape(0, 3)
    if rows.ndim != 2 or rows.shape[1] not in (2, 3):
        raise ValueError(f"{keyword}: expected the shape (N, 3) or (N, 2), not {rows.shape}")
    return rows

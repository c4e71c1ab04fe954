from typing import Any, Literal, final

from typing_extensions import Self, Unpack, disjoint_base

from . import _options as kinds, _results as results
from ._results import Vector

__all__ = [
    "VERSION",
    "Answer",
    "Gun",
    "Shot",
    "Turret",
    "aim",
    "cannon",
    "design",
    "firing_table",
    "fly",
    "fly_cannon",
    "games",
    "trace",
]

VERSION: str

@final
class Shot:
    """A shot that hits. Angles are in degrees, lengths and speeds in the game's own units."""

    @property
    def arc(self) -> Literal["low", "middle", "high"]: ...
    @property
    def pitch(self) -> float: ...
    @property
    def yaw(self) -> float: ...
    @property
    def elevation(self) -> float: ...
    @property
    def origin(self) -> Vector: ...
    @property
    def velocity(self) -> Vector: ...
    @property
    def speed(self) -> float: ...
    @property
    def seconds(self) -> float: ...
    @property
    def ticks(self) -> float: ...
    @property
    def apex(self) -> Vector: ...
    @property
    def impact(self) -> Vector: ...
    @property
    def impact_velocity(self) -> Vector: ...
    @property
    def hit_chance(self) -> float | None: ...
    @property
    def scattered(self) -> results.ScatteredShot | None: ...
    def path(self) -> list[Vector]: ...

@final
class Answer:
    """What can and cannot be fired at one target. It is true if there is a shot."""

    @property
    def shots(self) -> tuple[Shot, ...]: ...
    @property
    def refused(self) -> tuple[results.Refused, ...]: ...
    @property
    def warnings(self) -> tuple[str, ...]: ...
    @property
    def game(self) -> results.Game: ...
    def to_dict(self) -> dict[str, Any]: ...
    def __bool__(self) -> bool: ...

@disjoint_base
class Gun:
    def __new__(cls, game: kinds.GameLike, **options: Unpack[kinds.GunOptions]) -> Self: ...
    @property
    def game(self) -> results.Game: ...
    def aim(self, *, target: kinds.Point, **options: Unpack[kinds.ShotOptions]) -> Answer:
        """Finds the shots from `origin` (or a Minecraft `player`) that hit `target`."""

    def _aim_rows(
        self, rows: bytes, axes: int, moving: bool, /, **options: Any
    ) -> tuple[bytearray, list[str]]: ...

@final
class Turret:
    """A gun that takes time to turn and to reload, and sees the gun's obstacles."""

    def __new__(cls, gun: Gun, **options: Unpack[kinds.TurretOptions]) -> Self: ...
    def track(
        self,
        seconds: float,
        *,
        target: kinds.Point | None = None,
        **options: Unpack[kinds.StepOptions],
    ) -> results.TurretView:
        """Lets `seconds` pass, after which `origin` and `target` are as given."""

    def fire(self) -> results.Launch | None:
        """Fires if it is ready."""

def aim(
    *, game: kinds.GameLike, target: kinds.Point, **options: Unpack[kinds.AimOptions]
) -> Answer:
    """Finds the shots in `game` from `origin` (or a Minecraft `player`) that hit `target`."""

def fly(*, game: kinds.GameLike, **options: Unpack[kinds.FlyOptions]) -> results.Flight:
    """Follows a launch to its end. Give `pitch`, `angle` or `velocity`."""

def games() -> tuple[results.Game, ...]:
    """Every preset, with its rule and defaults."""

def cannon(
    *, target: kinds.Point, save: bool = False, **options: Unpack[kinds.CannonOptions]
) -> results.CannonAnswer:
    """Finds every load and arc with which a Create Big Cannons gun hits `target`.

    `save` writes the answer's `log` into the file of the saved `gun`.
    """

def trace(**options: Unpack[kinds.TraceOptions]) -> results.TraceAnswer:
    """Where a sighted shell came from and will land. With `reply`, also how to answer it."""

def fly_cannon(**options: Unpack[kinds.FlyCannonOptions]) -> results.CannonFlight:
    """Follows the shell that a cannon fires at `pitch` and `yaw`."""

def design(**options: Unpack[kinds.DesignOptions]) -> results.DesignAnswer:
    """The cheapest big cannons that safely hit a target at `range`."""

def firing_table(**options: Unpack[kinds.TableOptions]) -> results.FiringTable:
    """A cannon's pitch, flight time and fuze for each range."""

# Generated from the Rust types by `cargo xtask schema`. Do not edit.
# fmt: off
# ruff: noqa
"""The answers' types. Their fields are those of the command line's JSON."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Literal

Vector = tuple[float, float, float]

__all__ = [
    "Assumed",
    "CannonAnswer",
    "CannonFlight",
    "CannonRefused",
    "CannonShot",
    "CannonShotGearshifts",
    "CannonShotShaft",
    "CannonWarning",
    "Correction",
    "Crossing",
    "DatapackChange",
    "DatapackReport",
    "Design",
    "DesignAnswer",
    "FiringTable",
    "Flight",
    "Fuze",
    "Game",
    "GunLog",
    "Instruction",
    "Landing",
    "Launch",
    "Moment",
    "Need",
    "Orbit",
    "Reached",
    "ReachedTurningTicks",
    "Refused",
    "Scatter",
    "ScatteredShot",
    "ServerPhysics",
    "TableArc",
    "TableRow",
    "TraceAnswer",
    "TurretView",
    "Units",
]


@dataclass(frozen=True, slots=True)
class Assumed:
    """What an answer rests on."""

    summary: str
    """All of it in one line."""
    mod_version: str
    """The mod's version."""
    weapon: str
    """`big_cannon`, `autocannon`, `handle_autocannon` or `drop_mortar`."""
    facing: str
    """The way the cannon was built."""
    spawn_distance: float
    """Blocks from the pivot to where the shell appears."""
    pitch_limits: tuple[float, float]
    """The least and the greatest pitch, in degrees."""
    steering: Literal["gearshifts", "shafts", "dial", "goggles"]
    """How the mount is brought to its angles."""
    gravity: float
    """In blocks per tick², with the dimension counted in."""
    drag: float
    """The fraction of speed lost in a tick, with dimension and fluid counted in."""
    quadratic_drag: bool
    """Whether that fraction grows with speed."""
    create_version: str
    """Create's version."""
    shell: str
    """The shell's id."""
    material: str | None
    """The material's id, if one was given."""
    dimension: str
    """The dimension's id."""
    pivot: Vector | None
    """The point that it turns about, if a place was given."""
    current: tuple[float, float] | None
    """The pitch and yaw that turns count from, unless the cannon is freshly assembled."""
    datapacks: tuple[DatapackReport, ...]
    """What each datapack did."""


@dataclass(frozen=True, slots=True)
class CannonAnswer:
    """How to hit a target."""

    shots: tuple[CannonShot, ...]
    """In order of flight time."""
    refused: tuple[CannonRefused, ...]
    """Weakest load first."""
    recommended: int | None
    """The place in `shots` of the one to fire: the safe shot with the least expected miss, or with the fewest charges if misses are alike."""
    advice: str
    """What to do, or why nothing hits, in one line."""
    warnings: tuple[CannonWarning, ...]
    """About the recommended shot (without one, the shot that comes nearest to it) and the setup."""
    target: Vector
    """The point aimed at."""
    target_place: Vector
    """The target's own place, which lies below that point if a timed burst has a height."""
    distance: float
    """Level blocks from the pivot to the point aimed at."""
    height: float
    """Its blocks above the pivot."""
    log: GunLog
    """The gun's `log` once the recommended shot has been fired. Give it with the next request."""
    assumed: Assumed
    """The version, physics and place that the answer rests on."""
    correction: Correction | None
    """What the gun's landings showed."""

    @property
    def best(self) -> CannonShot | None:
        """The shot at the index `recommended`, which is never an unsafe load."""
        return None if self.recommended is None else self.shots[self.recommended]

    def __bool__(self) -> bool:
        return bool(self.shots)


@dataclass(frozen=True, slots=True)
class CannonFlight:
    """Where a shell goes."""

    ending: Literal["lands", "blocked", "unknown", "expires", "flying"]
    """Why the flight ends."""
    end: Moment
    """The projectile at the end: the landing, or the time that was asked for."""
    range: float
    """The level distance from the pivot to there."""
    apex: Moment
    """The projectile at its highest."""
    path: tuple[Moment, ...]
    """The projectile at the launch, after each step that is kept, and at the end."""
    capped: bool
    """Whether the game's speed cap slows it."""
    assumed: Assumed
    """The version and physics that it rests on."""
    warnings: tuple[str, ...]
    """What the user should know."""


@dataclass(frozen=True, slots=True)
class CannonRefused:
    """A load or an arc that does not hit."""

    arc: Literal["low", "middle", "high"] | None
    """The arc, or nothing when the target has no arc at all."""
    reason: str
    """For programs, such as `out_of_range`."""
    message: str
    """For people. It says what would work, where that is known."""
    charges: int | None
    """The load."""
    angle_needed: float | None
    """The elevation or yaw that the arc needs, in degrees."""
    blocked_at: Vector | None
    """Where an obstacle stops the shot."""
    charges_that_hit: int | None
    """If this load has no shot, one that has."""
    short_by: float | None
    """How much nearer the target must be."""
    speed_needed: float | None
    """The least launch speed that hits; above the top speed, the speed of this arc."""
    unknown_at: Vector | None
    """Where the shot first passes over land that the world's files do not tell."""


@dataclass(frozen=True, slots=True)
class CannonShot:
    """One load and arc that hits."""

    arc: Literal["low", "middle", "high"]
    """`low`, `middle` or `high`, by flight time."""
    pitch: float
    """Degrees, in the game's own convention."""
    yaw: float
    """Degrees, in the game's own convention."""
    elevation: float
    """Degrees of the barrel above level, whatever the game's convention."""
    origin: Vector
    """Where the projectile starts."""
    velocity: Vector
    """The whole launch velocity, inherited part included, in the game's units."""
    seconds: float
    """The flight time."""
    ticks: float
    """The flight time in the game's steps."""
    charges: int | None
    """The charges to load, for a weapon that takes any."""
    turn: float
    """Degrees clockwise from the way the cannon was built, in (−180, 180]."""
    shaft: CannonShotShaft | None
    """Whole shaft degrees from the mount's present angles, up and clockwise, where gearshifts turn by exactly their angle."""
    hazards: tuple[str, ...]
    """What may go wrong with the load: `burst`, `jam`, `shatter`, `misfire` or `overflow`."""
    miss: float
    """The expected blocks from a shell to the target, as a root mean square: scatter, the angles that the mount really reaches, physics that landings have left open, and the land."""
    delay: int | None
    """The ticks from reading the positions to firing, if the lead allows for the turn."""
    fuze: Fuze | None
    """The fuze, if the shell takes one and a setting fits."""
    gearshifts: CannonShotGearshifts | None
    """With `rpm`, what to enter in the gearshifts."""
    meets: Vector | None
    """Where a moving target will be when it is hit."""
    needs: tuple[Need, ...]
    """The builds with which the load is safe, unless all are. Left out in a list of targets."""
    note: str | None
    """Its hazards and needs, and whether it will probably miss, in a few words."""
    reached: Reached | None
    """The shot that is really fired, unless the mount is set by eye. A list has it only with `rpm` or a fixed mount."""
    scatter: Scatter | None
    """How far shells stray. Left out in a list of targets."""
    stopped_share: float | None
    """Roughly the share of shells that scatter into the land, water or a wall well before the target."""
    will_miss: bool | None
    """True if it will probably miss, and otherwise left out."""


@dataclass(frozen=True, slots=True)
class CannonShotGearshifts:
    pitch: tuple[Instruction, ...]
    """For the pitch shaft."""
    yaw: tuple[Instruction, ...]
    """For the yaw shaft."""


@dataclass(frozen=True, slots=True)
class CannonShotShaft:
    pitch: int
    """For the pitch shaft."""
    yaw: int
    """For the yaw shaft."""


@dataclass(frozen=True, slots=True)
class CannonWarning:
    """Something that may spoil a shot."""

    kind: Literal["burst", "jam", "shatter", "misfire", "length", "chunks", "land", "turning", "fuze", "ship", "version", "physics", "datapack", "input"]
    """For programs."""
    message: str
    """One line for the player."""


@dataclass(frozen=True, slots=True)
class Correction:
    """What the gun's landings showed."""

    summary: str
    """All of it in one line."""
    landings: int
    """How many landings there were."""
    fired_at: tuple[float, float]
    """The pitch and yaw of the last shot."""
    within_scatter: bool
    """Whether chance explains their ranges, so that speed, gravity and drag are left as they were."""
    speed_factor: float
    """The muzzle speed, as a multiple of the expected one."""
    charge_power: float | None
    """The `charge_power` that gives this speed, for a big cannon."""
    gravity: float
    """The shell's gravity, as a gun's `gravity` takes it."""
    drag: float
    """The shell's drag, as a gun's `drag` takes it."""
    yaw_offset: float
    """Degrees by which shells fly clockwise of the mount's yaw."""
    untold: tuple[Literal["gravity", "drag"], ...]
    """The forces that the landings leave open even if that speed is right."""
    misfit: int | None
    """If no physics explains them all, the place in the log of the one that fits worst."""


@dataclass(frozen=True, slots=True)
class Crossing:
    """The shell as it passes a height."""

    position: Vector
    """Where."""
    error_radius: float | None
    """The true place is within this many blocks at least nine times in ten. There is none if the sightings also allow a flight that never passes this height."""
    tick: float
    """When, on the sightings' clock."""
    seconds: float
    """Seconds after the last sighting; negative for before it."""
    speed: float
    """In blocks per tick."""
    pitch: float
    """The pitch of its path, positive up."""
    yaw: float
    """The yaw of its path."""


@dataclass(frozen=True, slots=True)
class DatapackChange:
    """One value that a datapack changed."""

    file: str
    """The file's path within the pack."""
    subject: str
    """What the file describes, such as `he_shell`."""
    key: str
    """The key."""
    from_: Any
    """Its value before."""
    to: Any
    """Its value now."""
    defaulted: bool
    """Whether the file leaves the key out, so that the mod's fallback applies."""


@dataclass(frozen=True, slots=True)
class DatapackReport:
    """What one datapack did."""

    name: str
    """Its name."""
    summary: tuple[str, ...]
    """What it did, a line for each thing."""
    changes: tuple[DatapackChange, ...]
    """The values that it changed."""
    added: tuple[str, ...]
    """The ids of new shells, materials, dimensions and fluids."""
    warnings: tuple[str, ...]
    """Its broken files, and signs that it was written for another version."""


@dataclass(frozen=True, slots=True)
class Design:
    """A big cannon to build. Its breech lies just behind the pivot, so that the load starts in the pivot block."""

    material: str
    """The id of its material."""
    breech: Literal["screw", "sliding", "quick_firing"] | None
    """Its breech, unless the material has only a closed end."""
    length: int
    """Blocks from the pivot to the muzzle, both included: the chambers and then the barrels."""
    chamber_blocks: int
    """Chamber blocks, from the pivot on."""
    barrel_blocks: int
    """Barrel blocks. The shell sits in the first."""
    charges: int
    """Powder charges or cartridge levels."""
    arc: str
    """The arc that scatters least: `low` or `high`."""
    pitch: float
    """That arc's pitch."""
    scatter: Scatter
    """How far shells stray on that arc."""
    lands: bool
    """Whether they come down at the target. If not, they are still rising or nearly level, and `miss` holds only for something that stands there."""
    miss: float
    """The root mean square of their distance from the target."""
    least_version: str | None
    """The version of the mod from which it is safe, if the server's may be older."""


@dataclass(frozen=True, slots=True)
class DesignAnswer:
    """The cheapest cannons that do the job."""

    designs: tuple[Design, ...]
    """One for each material and breech that can do it, best first. Empty if nothing can."""
    advice: str
    """What to build, or why nothing will do."""
    assumed: Assumed
    """What the designs rest on. Its figures about the barrel mean nothing here."""
    warnings: tuple[CannonWarning, ...]
    """What is doubtful about the server."""


@dataclass(frozen=True, slots=True)
class FiringTable:
    """A firing table."""

    rows: tuple[TableRow, ...]
    """By charges, then by range. Ranges that a load cannot hit are left out."""
    warnings: tuple[CannonWarning, ...]
    """About the setup and its loads."""
    assumed: Assumed
    """What the table rests on."""
    correction: Correction | None
    """What the gun's landings showed."""


@dataclass(frozen=True, slots=True)
class Flight:
    """The answer to a `FlyRequest`."""

    ending: Literal["lands", "blocked", "unknown", "expires", "flying"]
    """Why the flight ends."""
    end: Moment
    """The projectile at the end: the landing, or the time that was asked for."""
    range: float
    """The level distance from the pivot to there."""
    apex: Moment
    """The projectile at its highest."""
    path: tuple[Moment, ...]
    """The projectile at the launch, after each step that is kept, and at the end."""
    capped: bool
    """Whether the game's speed cap slows it."""
    game: Game
    """What was assumed about the game."""
    orbit: Orbit | None
    """Where a shot that is still flying round a lone planet is heading, if that can be told."""
    warnings: tuple[str, ...]
    """What the user should know."""


@dataclass(frozen=True, slots=True)
class Fuze:
    """How to set the fuze, and where the shell then bursts."""

    burst: Vector
    """Where the shell bursts, unless the ground stops it first."""
    off_by: float
    """Blocks from there to the point aimed at."""
    serves: bool
    """Whether that is near enough to the burst that was asked for."""
    blocks: int | None
    """A proximity fuze's setting."""
    ticks: int | None
    """A timed fuze's setting."""


@dataclass(frozen=True, slots=True)
class Game:
    """A game's rule and numbers, in its own units. `Display` gives them as one line."""

    name: str
    """The name of the preset or game file."""
    mc_version: str | None
    """The Minecraft release whose rules apply."""
    evidence: Literal["measured", "read", "defined"]
    """`measured` in the real engine, `read` from its source or documentation, or `defined`."""
    units: Units
    """How it measures."""
    step: str
    """The step in words, such as `drag, gravity, move`."""
    dt: float | None
    """The length of a step in seconds. A continuous curve has none."""
    substeps: int
    """How many parts a step has."""
    gravity: float
    """The size of gravity."""
    up: str
    """Against gravity."""
    drag: float
    """The number in the game's own drag setting."""
    total_drag: float
    """That number with what the engine adds unasked."""
    drag_law: Literal["exponential", "subtract", "divide", "keep", "lose", "quadratic", "linear_and_quadratic", "quadratic_per_axis", "constant"]
    """What those numbers mean."""
    axis_drag: Vector
    """What the drag is multiplied by on x, y and z."""
    thrust: float
    """The acceleration along the velocity."""
    speed_cap: float | None
    """The engine's speed limit."""
    speed: float | None
    """The launch speed, if the game has one of its own."""
    flat: bool
    """Whether it is 2D."""
    angles: str
    """How the game writes pitch and yaw, in words."""
    notes: str
    """What a user should know."""


@dataclass(frozen=True, slots=True)
class GunLog:
    """What has happened to a cannon since it was assembled."""

    angles: tuple[float, float] | None
    """The pitch and yaw that the mount really reached."""
    charges: int | None
    """The load that was fired at those angles."""
    landings: tuple[Landing, ...]
    """The shots whose fall was seen, oldest first."""


@dataclass(frozen=True, slots=True)
class Instruction:
    """One \"Turn by Angle\" line of a gearshift."""

    angle: int
    """Shaft degrees, 1 to 360."""
    modifier: int
    """1 or 2 for forwards at single or double speed; negative for reversed."""
    rpm: int
    """The speed that goes into the gearshift."""


@dataclass(frozen=True, slots=True)
class Landing:
    """A shot that was fired, and where it fell."""

    pitch: float
    """The mount's pitch."""
    yaw: float
    """The mount's yaw."""
    landed: Any
    """Where it fell. In text, a whole number means that block's centre."""
    charges: int | None
    """The load, for a big cannon."""


@dataclass(frozen=True, slots=True)
class Launch:
    """A projectile for the game to spawn."""

    origin: Vector
    """The muzzle."""
    velocity: Vector
    """The whole velocity, in the game's units."""
    seconds: float
    """The time until it reaches the target."""


@dataclass(frozen=True, slots=True)
class Moment:
    """A projectile at one moment."""

    seconds: float
    """The time since the shot."""
    ticks: float
    """The same time in the game's steps."""
    position: Vector
    """Where it is."""
    velocity: Vector
    """Its velocity, in the game's units."""
    speed: float
    """The size of that velocity."""
    elevation: float
    """The direction of travel, in degrees above level."""
    yaw: float
    """The direction of travel, in the game's yaw."""


@dataclass(frozen=True, slots=True)
class Need:
    """One way for a build to be safe with a load. An empty list allows anything that fits what the player gave."""

    materials: tuple[str, ...]
    """The ids of the materials that do, weakest first."""
    breeches: tuple[Literal["screw", "sliding", "quick_firing"], ...]
    """The breeches that do, strongest first."""
    least_version: str | None
    """The release of the mod from which that is so, if the server's may be older."""


@dataclass(frozen=True, slots=True)
class Orbit:
    """Where a shot round a planet is heading."""

    course: Literal["closed", "falls", "escapes", "shrinks", "grows"]
    """`closed`, `falls` back, `escapes`, `shrinks` through drag, or `grows` by the game's step."""
    seconds: float | None
    """The time of one turn, for `closed` and `falls`."""


@dataclass(frozen=True, slots=True)
class Reached:
    """The shot at the angles that the mount really reaches."""

    pitch: float
    """The pitch that it ends at."""
    yaw: float
    """The yaw that it ends at."""
    within_tolerance: bool
    """Whether both are within the gun's tolerance of the exact angles."""
    turning_ticks: ReachedTurningTicks
    """How long each shaft turns; 0 without `rpm`."""
    turning_seconds: float
    """How long the turn takes, with both shafts running at once."""
    lands: Vector
    """Where the shell comes down through the target's height. For a shell that is rising or nearly level, its nearest point to the target."""
    miss: float
    """Blocks from there to the target."""


@dataclass(frozen=True, slots=True)
class ReachedTurningTicks:
    pitch: int
    """For the pitch shaft."""
    yaw: int
    """For the yaw shaft."""


@dataclass(frozen=True, slots=True)
class Refused:
    """Why an arc, or every arc, cannot be fired. Figures appear with the reasons that have them."""

    arc: Literal["low", "middle", "high"] | None
    """The arc, or nothing when the target has no arc at all."""
    reason: str
    """For programs, such as `out_of_range`."""
    message: str
    """For people. It says what would work, where that is known."""
    angle_needed: float | None
    """The elevation or yaw that the arc needs, in degrees."""
    blocked_at: Vector | None
    """Where an obstacle stops the shot."""
    short_by: float | None
    """How much nearer the target must be."""
    speed_needed: float | None
    """The least launch speed that hits; above the top speed, the speed of this arc."""
    unknown_at: Vector | None
    """Where the shot first passes over land that the world's files do not tell."""


@dataclass(frozen=True, slots=True)
class Scatter:
    """Standard deviations of where shells arrive, in blocks. About 39% land within the ellipse of these half-axes, and 86% within one twice as large."""

    across: float
    """To either side of the line of fire."""
    along: float | None
    """Short or long, on level ground; `None` if the shell arrives level."""
    vertical: float | None
    """High or low, on a wall; `None` if the shell arrives straight down."""


@dataclass(frozen=True, slots=True)
class ScatteredShot:
    """A shot that misses on purpose."""

    arc: Literal["low", "middle", "high"]
    """`low`, `middle` or `high`, by flight time."""
    pitch: float
    """Degrees, in the game's own convention."""
    yaw: float
    """Degrees, in the game's own convention."""
    elevation: float
    """Degrees of the barrel above level, whatever the game's convention."""
    origin: Vector
    """Where the projectile starts."""
    velocity: Vector
    """The whole launch velocity, inherited part included, in the game's units."""
    seconds: float
    """The flight time."""
    ticks: float
    """The flight time in the game's steps."""
    speed: float
    """The launch speed, without what the shooter adds."""
    miss: float
    """How near it comes to the target."""


@dataclass(frozen=True, slots=True)
class ServerPhysics:
    """A server's own gravity and drag, as sightings show them."""

    gravity: float
    """In blocks per tick²."""
    gravity_error: float
    """How far that may be from the truth."""
    drag: float
    """The fraction of speed lost in a tick."""
    drag_error: float
    """How far that may be from the truth."""


@dataclass(frozen=True, slots=True)
class TableArc:
    """One arc of a row."""

    pitch: float
    """Degrees, positive up."""
    shaft: int | None
    """Whole shaft degrees from a freshly assembled mount, where gearshifts turn by exactly that."""
    seconds: float
    """The flight time."""
    ticks: float
    """The same in ticks."""
    fuze_ticks: int | None
    """The timed fuze's setting, if the shell takes one and a setting fits."""
    fuze: str | None
    """The same as the fuze's screen shows it."""
    miss: float
    """The expected blocks from a shell to the target."""
    best: bool
    """Whether it is the shot to fire at this range."""


@dataclass(frozen=True, slots=True)
class TableRow:
    """One load at one range."""

    charges: int | None
    """The load."""
    range: float
    """Level blocks from the pivot."""
    low: TableArc | None
    """The low arc, if the mount allows it."""
    high: TableArc | None
    """The high arc, if there is one and the mount allows it."""
    note: str
    """The load's hazards and what it needs of the build; empty if it has none."""


@dataclass(frozen=True, slots=True)
class TraceAnswer:
    """A shell's flight, recovered."""

    origin: Crossing | None
    """Where it rose through the source's height, if it did."""
    charges: float | None
    """The charges that would give its speed there."""
    landing: Crossing | None
    """Where it falls through the ground's height, if it does."""
    physics: ServerPhysics | None
    """The server's own gravity and drag, if the sightings rule out the assumed ones. The trace then rests on these."""
    residuals: tuple[float, ...]
    """The distance from each sighting to the flight at that tick, in blocks."""
    residual: float
    """The root mean square of `residuals`."""
    summary: tuple[str, ...]
    """The answer in words, a line each."""
    warnings: tuple[CannonWarning, ...]
    """Reasons for doubt."""
    assumed: Assumed
    """The physics that it rests on."""
    path: tuple[Vector, ...]
    """For a picture: its place at each tick from the origin to the landing."""
    reply: CannonAnswer | None
    """How your gun answers it, if the request asks."""


@dataclass(frozen=True, slots=True)
class TurretView:
    """A turret as it is now."""

    state: str
    """`idle`, `out_of_range`, `gave_up`, `cannot_bear`, `blocked`, `reloading`, `turning`, or `ready`, which means that a shot fired now hits."""
    direction: Vector
    """The unit vector along the barrel."""
    reload_progress: float
    """From 0 to 1, which is loaded."""


@dataclass(frozen=True, slots=True)
class Units:
    """How a game measures, for wording its numbers."""

    length: str
    """The name of the unit of length, such as `m` or `blocks`."""
    time: Literal["s", "tick"]
    """The unit of time that speeds are given in."""

# Generated from the Rust types by `cargo xtask schema`. Do not edit.
# fmt: off
# ruff: noqa
"""The keyword arguments, for type checkers."""

from collections.abc import Iterable, Mapping
from os import PathLike
from typing import Literal, SupportsFloat, TypedDict

from ._results import GunLog, Landing

Path = str | PathLike[str]
GameLike = Path | Mapping[str, object]
# Two or three numbers, or text as the command line takes it.
Point = Iterable[SupportsFloat] | str
# A number, or text with a unit, such as "60/s" or "40t".
Amount = float | str


class SavedGun(TypedDict, total=False):
    gun: Path | None
    datapacks: Iterable[Path] | None
    server_config: Path | None


class GameOptions(TypedDict, total=False):
    accelerations: Iterable[Mapping[str, object]] | None
    """Constant accelerations on top of gravity and drag."""
    attractors: Iterable[Mapping[str, object]] | None
    """Planets."""
    drag: float | None
    """The number in the game's own drag or damping setting."""
    dt: Amount | None
    """How long a step lasts."""
    gravity: Amount | None
    """The size of gravity."""
    inherit: float | None
    """The share of the shooter's velocity that a shot inherits."""
    lifetime: Amount | None
    """How long a projectile lasts."""
    mc_version: str | None
    """The Minecraft release whose rules a `minecraft-` preset follows, such as `1.21.4`."""
    speed_cap: Amount | None
    """The engine's speed limit. 0 removes the preset's."""
    substeps: int | None
    """How many equal parts a step has."""
    up: Point | None
    """Against gravity."""
    wind: Point | None
    """The velocity of the air."""


class GunOptions(GameOptions, total=False):
    aim_error: float | None
    """Also gives each shot with a random error of this standard deviation, in degrees."""
    angle: float | None
    """Fixes the elevation, in degrees above level."""
    apex: float | None
    """Fixes the height of the highest point above the pivot."""
    barrel: float | None
    """The distance from the pivot to the muzzle."""
    bounces: int | None
    """How often the shot bounces off obstacles on its way; for one that comes to rest, at most."""
    friction: float | None
    """The share of the speed along a surface that a bounce takes, from 0 to 1."""
    from_above: bool | None
    """Refuses an arc that is not coming down as it arrives."""
    ground: float | None
    """The ground's coordinate on the vertical axis. It stops a shot, as a wall does."""
    inaccuracy: float | None
    """Minecraft's measure of spread, for that chance. A player's shots have 1, which is the default."""
    lateral_speed: Amount | None
    """Fixes the level part of the launch speed."""
    least_speed: bool | None
    """Asks for the slowest launch that hits."""
    max_speed: Amount | None
    """The fastest that a shot may leave the barrel. Advice keeps to it too."""
    onto: bool | None
    """Lands on top of the target from above. In Minecraft that is the middle of the block's top face, and the block's sides are in the way."""
    pitch_limits: tuple[float, float] | None
    """The elevations that the mount allows, positive up."""
    radius: float | None
    """The projectile's radius, for obstacles."""
    restitution: float | None
    """The share of the speed into a surface that comes back out, from 0 to 1."""
    speed: Amount | None
    """The launch speed, in the game's units or with /s or /t; by default the game's own."""
    speed_error: float | None
    """The same for the speed, as a share of it."""
    spheres: Iterable[tuple[Point, float]] | None
    """Balls that stop a shot, each by its centre and radius."""
    target_radius: float | None
    """Asks for the chance of hitting a ball of this radius round the target."""
    target_size: Point | None
    """Asks for the chance of hitting a box of this size round the target."""
    terrain: Mapping[str, object] | None
    """Hills that stop a shot: a `corner`, a `spacing`, and rows of `heights`."""
    time: Amount | None
    """Fixes the flight time. 40t means ticks."""
    until_rest: bool | None
    """It bounces until it comes to rest."""
    walls: Iterable[tuple[Point, Point]] | None
    """Each box that stops a shot, by two opposite corners."""
    yaw_limits: tuple[float, float] | None
    """The yaws that it allows, as the game counts them. `170,-170` spans the half turn."""
    world: Path | None
    """A Minecraft save's folder, or its region folder, whose blocks stop shots."""


class ShotOptions(TypedDict, total=False):
    airborne: bool | None
    """That player is off the ground, and so passes on vertical speed too."""
    arc: Literal["low", "high"] | None
    """Asks for one arc only."""
    delay: Amount | None
    """How long from now the shot leaves. Shooter and target move on meanwhile."""
    origin: Point | None
    """The pivot. Without a barrel, shots start here."""
    player: Point | None
    """A Minecraft player's feet, as F3+C gives them, or the block under them from F3+I."""
    route_end: Literal["stay", "loop", "vanish"] | None
    """What it does at the last one. By default it stays there."""
    seed: int | None
    """Chooses those errors: the same seed gives the same ones."""
    shooter_velocity: Point | None
    """The shooter's velocity, which shots inherit as the game says."""
    target_acceleration: Point | None
    """Its constant acceleration."""
    target_flies: bool | None
    """It is a projectile of the same game, which flies on until an obstacle stops it."""
    target_speed: Amount | None
    """Its speed along them."""
    target_velocity: Point | None
    """The target's velocity."""
    waypoints: Iterable[Point] | None
    """Each point that it walks to next, in straight lines, in place of a velocity."""


class TurretOptions(TypedDict, total=False):
    arc: Literal["low", "high"] | None
    """Keeps it to one arc. By default it takes the low one, or the high one while the low is barred."""
    elevation: float | None
    """How fast it elevates, likewise."""
    facing: float | None
    """The rest direction, as the game's yaw. The gun's yaw limits count from here."""
    reload: Amount | None
    """The time from one shot until the next is loaded."""
    seed: int | None
    """Chooses the gun's aiming errors. Give each turret its own."""
    traverse: float | None
    """How fast it turns, in degrees a second. By default it turns at once."""


class StepOptions(TypedDict, total=False):
    origin: Point | None
    """The pivot."""
    route_end: Literal["stay", "loop", "vanish"] | None
    """What it does at the last one. By default it stays there."""
    shooter_velocity: Point | None
    """Its velocity."""
    target_acceleration: Point | None
    """Its constant acceleration."""
    target_flies: bool | None
    """It is a projectile of the same game, which flies on until an obstacle stops it."""
    target_speed: Amount | None
    """Its speed along them."""
    target_velocity: Point | None
    """The target's velocity."""
    waypoints: Iterable[Point] | None
    """Each point that it walks to next, in straight lines, in place of a velocity."""


class FlyOptions(GameOptions, total=False):
    airborne: bool | None
    """That player is off the ground, and so passes on vertical speed too."""
    angle: float | None
    """The elevation in degrees above level, in place of the pitch."""
    barrel: float | None
    """The distance from the pivot to the muzzle."""
    bounces: int | None
    """How often the shot bounces off obstacles on its way; for one that comes to rest, at most."""
    every: int | None
    """Keeps one step in this many for the path."""
    friction: float | None
    """The share of the speed along a surface that a bounce takes, from 0 to 1."""
    origin: Point | None
    """The pivot. Without a barrel, shots start here."""
    ground: float | None
    """The ground's coordinate on the vertical axis. By default it is the shooter's, and with a time or a world there is none."""
    pitch: float | None
    """The pitch in degrees, in the game's own convention."""
    player: Point | None
    """A Minecraft player's feet, as F3+C gives them, or the block under them from F3+I."""
    radius: float | None
    """The projectile's radius, for obstacles."""
    restitution: float | None
    """The share of the speed into a surface that comes back out, from 0 to 1."""
    shooter_velocity: Point | None
    """The shooter's velocity, which shots inherit as the game says."""
    speed: Amount | None
    """The launch speed, in the game's units or with /s or /t; by default the game's own."""
    spheres: Iterable[tuple[Point, float]] | None
    """Balls that stop a shot, each by its centre and radius."""
    terrain: Mapping[str, object] | None
    """Hills that stop a shot: a `corner`, a `spacing`, and rows of `heights`."""
    time: Amount | None
    """Ends the flight this long after the shot. 40t means ticks."""
    until_rest: bool | None
    """It bounces until it comes to rest."""
    velocity: Point | None
    """The gun's own launch velocity, in place of the angles and the speed."""
    walls: Iterable[tuple[Point, Point]] | None
    """Each box that stops a shot, by two opposite corners."""
    yaw: float | None
    """The yaw in degrees, in the game's own convention. 0 by default."""
    world: Path | None
    """A Minecraft save's folder, or its region folder, whose blocks stop shots."""


class BuildOptions(SavedGun, total=False):
    autocannon: str | None
    """It is an autocannon of cast-iron, bronze or steel."""
    barrels: int | None
    """Blocks ahead of the loaded shell, or of an autocannon's breech; by default from the length."""
    breech: str | None
    """A big cannon's breech: screw, sliding or quick-firing."""
    charge_power: Amount | None
    """Replaces the speed from each charge: per tick, unless it ends in /s."""
    charges: int | None
    """Powder charges or cartridge levels. Without it, every count is tried."""
    create_version: str | None
    """Create's version: 0.5.0, 0.5.1 or 6; by default the one that the mod's version is built on."""
    damp: bool | None
    """The propellant is damp."""
    dimension: str | None
    """Where it stands: overworld (the default), nether, end, or an id such as mymod:moon."""
    drag: float | None
    """Replaces the shell's `drag`: the fraction lost in a tick from 5.5.0, the fraction kept before."""
    drop_mortar: bool | None
    """It is a drop mortar."""
    facing: str | None
    """The way it was built: south (the default), west, north or east."""
    fire_side: str | None
    """The side of the computer whose redstone fires the cannon; back by default."""
    fluid: str | None
    """A fluid that the whole flight passes through, such as water."""
    gravity: Amount | None
    """Replaces the shell's gravity: a positive size, in blocks per tick²."""
    handles: bool | None
    """The autocannon has handles."""
    length: int | None
    """Blocks from the pivot to the muzzle, both included, and none behind the pivot."""
    log: Mapping[str, object] | GunLog | None
    """What has happened to it since it was assembled."""
    material: str | None
    """A big cannon's material: log, wrought-iron, cast-iron, bronze, steel or nethersteel."""
    mod_version: str | None
    """The mod's version, or the name of its jar; by default the newest."""
    mount: Point | None
    """The block of the mount or carriage. A line from F3+I also gives the mount's type."""
    mount_type: str | None
    """What holds it: mount (the default), upside-down, carriage or fixed."""
    name: str | None
    """What the player calls it."""
    pitch_gearshift: str | None
    """The peripheral name of the pitch gearshift. Without it, the program asks once."""
    pivot: Point | None
    """The exact point that the cannon turns about, in place of the mount."""
    propellant: str | None
    """What drives the shell: powder-charge (the default) or big-cartridge."""
    quadratic_drag: bool | None
    """Drag grows with the square of speed."""
    rpm: Iterable[int] | None
    """The speeds that the gearshifts can be fed; negative if the shaft turns the other way."""
    shell: str | None
    """What it fires, by the mod's id; by default he_shell, ap_autocannon or drop_mortar_shell."""
    tolerance: float | None
    """How near the gearshifts must bring each angle, in degrees; 0.07 by default."""
    welded: bool | None
    """Some of its blocks were joined with the welder, which weakens most materials."""
    yaw_gearshift: str | None
    """The peripheral name of the yaw gearshift."""
    yaw_limits: tuple[float, float] | None
    """The yaws that it may swing through, clockwise from the first to the last."""


class CannonOptions(BuildOptions, total=False):
    arc: Literal["low", "high"] | None
    """The arc to take."""
    burst_height: float | None
    """Bursts the shell this far above the target."""
    current: tuple[float, float] | None
    """The mount's present angles; by default those in the gun's log, or freshly assembled."""
    delay: float | None
    """Ticks from reading the positions to firing; by default, as long as the gearshifts turn."""
    fuze: str | None
    """The kind of fuze: timed (the default), proximity or impact."""
    landed: Point | None
    """Where the last shot fell. It was fired at the present angles, if those are known, or else as advised without this."""
    landings: Iterable[Mapping[str, object] | Landing] | Path | None
    """Further shots that were fired, and where each fell."""
    reassembled: bool | None
    """The cannon was taken apart since the last shot, so turns count from its built angles."""
    ship_rotation: Iterable[float] | None
    """The ship's whole rotation as a quaternion, in place of its yaw."""
    ship_yaw: float | None
    """Degrees by which the ship has turned clockwise since it was built."""
    shooter_velocity: Point | None
    """The velocity of the ship that carries the cannon."""
    target_acceleration: Point | None
    """In blocks per tick², unless it ends in /s."""
    target_shell: str | None
    """The target is a shell in flight with this id, such as he_shell."""
    target_velocity: Point | None
    """In blocks per tick, unless it ends in /s."""
    walls: Iterable[tuple[Point, Point]] | None
    """Boxes that stop a shell, each by two opposite corners."""
    world: Path | None
    """A Minecraft save's folder, or its region folder, whose blocks stop shots."""


class FlyCannonOptions(BuildOptions, total=False):
    pitch: float | None
    """Degrees, positive up."""
    every: int | None
    """Keeps one step in this many for the path."""
    ground: float | None
    """The ground's coordinate on the vertical axis. By default it is the shooter's, and with a time or a world there is none."""
    shooter_velocity: Point | None
    """The ship's velocity, if the cannon is on one."""
    time: Amount | None
    """Ends the flight this long after the shot. 40t means ticks."""
    yaw: float | None
    """Degrees, as goggles show them; by default the way the cannon was built."""
    world: Path | None
    """A Minecraft save's folder, or its region folder, whose blocks stop shots."""


class DesignOptions(BuildOptions, total=False):
    range: float | None
    """Level blocks from the pivot to the target."""
    height: float | None
    """The target's blocks above the pivot; 0 by default."""
    within: float | None
    """How near scatter must leave shells to the target, as a root mean square; 5 blocks by default."""


class TableOptions(BuildOptions, total=False):
    start: float | None
    """The first range; by default one step."""
    height: float | None
    """The targets' blocks above the pivot."""
    step: float | None
    """Blocks between rows; by default a round number."""
    stop: float | None
    """The last range; by default the longest."""


class TraceOptions(BuildOptions, total=False):
    current: tuple[float, float] | None
    """For a reply: your mount's present pitch and yaw; by default those in the gun's log."""
    delay: float | None
    """For a reply: ticks from the last sighting to firing; by default, as long as gearshifts turn."""
    ground: float | None
    """The height at which it will land; 64 by default."""
    place_error: float | None
    """How many blocks off a coordinate may be; by default half of its last digit."""
    reply: bool | None
    """Makes the gun your own, and aims it at the source. An autocannon aims at the shell itself."""
    sightings: Iterable[Iterable[float]] | None
    """Each sighting, as its tick on any clock and its x, y and z. Give two or more."""
    source_height: float | None
    """The height of the muzzle that fired it; by default the ground's."""
    table: str | None
    """More sightings, as the text of a table of time, x, y and z."""
    target_shell: str | None
    """For a reply: the id of the sighted shell; by default your big cannon's, or else he_shell."""
    time_error: float | None
    """How many ticks early or late a sighting may be; 2 by default."""
    walls: Iterable[tuple[Point, Point]] | None
    """For a reply: each box that stops your shell, by two opposite corners."""
    world: Path | None
    """A Minecraft save's folder, or its region folder, whose blocks stop shots."""


class AimOptions(GunOptions, ShotOptions):
    pass

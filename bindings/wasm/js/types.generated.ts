// Generated from the Rust types by `cargo xtask schema`. Do not edit.

/** A point or a vector in an answer. In a 2D game z is 0. */
export type Vector = [x: number, y: number, z: number];

/** A constant acceleration on top of gravity and drag. */
export interface AddedAcceleration {
  /** Its size and direction. */
  vector: Coordinates;
  /** How long after the shot it starts. */
  start?: Seconds;
}

/** The answer to an `AimRequest`. */
export interface AimAnswer {
  /** The hits, in order of flight time. */
  shots: AimedShot[];
  /** The arcs that cannot be fired, or why there is none. */
  refused: Refused[];
  /** The point that was aimed at, where it is now. */
  target: Vector;
  /** What was assumed about the game. */
  game: GameSummary;
  /** The picture, if the request asked for one. */
  drawing?: Drawing;
  /** What the user should know about the shots. */
  warnings?: string[];
}

/** A shot to be found. Give at most one of `speed`, `angle`, `time`, `apex`, `lateral_speed` and `least_speed`; with none, the game's own speed is used. */
export interface AimRequest {
  /** The name of a preset, or the settings of a game file. */
  game: string | GameSettings;
  /** Where the target is now. X,Y is enough in 2D. */
  to: Place;
  /** Also gives each shot with a random error of this standard deviation, in degrees. */
  aim_error?: number;
  /** That player is off the ground, and so passes on vertical speed too. */
  airborne?: boolean;
  /** Fixes the elevation, in degrees above level. */
  angle?: number;
  /** Fixes the height of the highest point above the pivot. */
  apex?: number;
  /** Asks for one arc only. */
  arc?: "low" | "high";
  /** The distance from the pivot to the muzzle. */
  barrel?: number;
  /** How often the shot bounces off obstacles on its way; for one that comes to rest, at most. */
  bounces?: number;
  /** How long from now the shot leaves. Shooter and target move on meanwhile. */
  delay?: Seconds;
  /** Asks for what a picture needs. */
  drawing?: boolean;
  /** The share of the speed along a surface that a bounce takes, from 0 to 1. */
  friction?: number;
  /** The pivot. Without a barrel, shots start here. */
  from?: Place;
  /** Refuses an arc that is not coming down as it arrives. */
  from_above?: boolean;
  /** The ground's coordinate on the vertical axis. It stops a shot, as a wall does. */
  ground?: number;
  /** Minecraft's measure of spread, for that chance. A player's shots have 1, which is the default. */
  inaccuracy?: number;
  /** Fixes the level part of the launch speed. */
  lateral_speed?: Rate;
  /** Asks for the slowest launch that hits. */
  least_speed?: boolean;
  /** The fastest that a shot may leave the barrel. Advice keeps to it too. */
  max_speed?: Rate;
  /** Lands on top of the target from above. In Minecraft that is the middle of the block's top face, and the block's sides are in the way. */
  onto?: boolean;
  /** The elevations that the mount allows, positive up. */
  pitch_limits?: Limits;
  /** A Minecraft player's feet, as F3+C gives them, or the block under them from F3+I. */
  player?: Place;
  /** The projectile's radius, for obstacles. */
  radius?: number;
  /** The share of the speed into a surface that comes back out, from 0 to 1. */
  restitution?: number;
  /** What it does at the last one. By default it stays there. */
  route_end?: RouteEnd;
  /** Chooses those errors: the same seed gives the same ones. */
  seed?: number;
  /** The shooter's velocity, which shots inherit as the game says. */
  shooter_velocity?: Coordinates;
  /** Leaves the limit of reach out of the picture, which saves most of its cost. */
  skip_reach?: boolean;
  /** The launch speed, in the game's units or with /s or /t; by default the game's own. */
  speed?: Rate;
  /** The same for the speed, as a share of it. */
  speed_error?: number;
  /** Balls that stop a shot, each by its centre and radius. */
  spheres?: readonly Sphere[];
  /** Its constant acceleration. */
  target_acceleration?: Coordinates;
  /** It is a projectile of the same game, which flies on until an obstacle stops it. */
  target_flies?: boolean;
  /** Asks for the chance of hitting a ball of this radius round the target. */
  target_radius?: number;
  /** Asks for the chance of hitting a box of this size round the target. */
  target_size?: Coordinates;
  /** Its speed along them. */
  target_speed?: Rate;
  /** The target's velocity. */
  target_velocity?: Coordinates;
  /** Hills that stop a shot: a `corner`, a `spacing`, and rows of `heights`. */
  terrain?: Terrain;
  /** Fixes the flight time. 40t means ticks. */
  time?: Seconds;
  /** It bounces until it comes to rest. */
  until_rest?: boolean;
  /** Each box that stops a shot, by two opposite corners. */
  walls?: readonly Wall[];
  /** Each point that it walks to next, in straight lines, in place of a velocity. */
  waypoints?: readonly Coordinates[];
  /** The yaws that it allows, as the game counts them. `170,-170` spans the half turn. */
  yaw_limits?: Limits;
}

/** A hit, with what `aim` adds to it. */
export interface AimedShot {
  /** `low`, `middle` or `high`, by flight time. */
  arc: Arc;
  /** Degrees, in the game's own convention. */
  pitch: number;
  /** Degrees, in the game's own convention. */
  yaw: number;
  /** Degrees of the barrel above level, whatever the game's convention. */
  elevation: number;
  /** Where the projectile starts. */
  origin: Vector;
  /** The whole launch velocity, inherited part included, in the game's units. */
  velocity: Vector;
  /** The flight time. */
  seconds: number;
  /** The flight time in the game's steps. */
  ticks: number;
  /** The launch speed, without what the shooter adds. */
  speed: number;
  /** The highest point on the way. */
  apex: Vector;
  /** Where it meets the target. */
  impact: Vector;
  /** Its velocity there. */
  impact_velocity: Vector;
  /** The share of such shots that hit the target's body under the spread, if its size was given. */
  hit_chance?: number;
  /** The same shot with the aiming error that was asked for. */
  scattered?: Scattered;
}

/** An arc's name, by its flight time. A lone arc is called low. */
export type Arc = "low" | "middle" | "high";

/** What an answer rests on. */
export interface Assumed {
  /** All of it in one line. */
  summary: string;
  /** The mod's version. */
  mod_version: string;
  /** `big_cannon`, `autocannon`, `handle_autocannon` or `drop_mortar`. */
  weapon: string;
  /** The way the cannon was built. */
  facing: string;
  /** Blocks from the pivot to where the shell appears. */
  spawn_distance: number;
  /** The least and the greatest pitch, in degrees. */
  pitch_limits: [number, number];
  /** How the mount is brought to its angles. */
  steering: Steering;
  /** In blocks per tick², with the dimension counted in. */
  gravity: number;
  /** The fraction of speed lost in a tick, with dimension and fluid counted in. */
  drag: number;
  /** Whether that fraction grows with speed. */
  quadratic_drag: boolean;
  /** Create's version. */
  create_version: string;
  /** The shell's id. */
  shell: string;
  /** The material's id, if one was given. */
  material: string | null;
  /** The dimension's id. */
  dimension: string;
  /** The point that it turns about, if a place was given. */
  pivot: Vector | null;
  /** The pitch and yaw that turns count from, unless the cannon is freshly assembled. */
  current: [number, number] | null;
  /** What each datapack did. */
  datapacks: DatapackReport[];
}

/** A planet, whose pull falls with the square of the distance, and whose surface stops shots. As text: `X,Y,Z,RADIUS,GRAVITY`. */
export interface Attractor {
  /** Where it pulls to. */
  centre: Coordinates;
  /** The distance of its surface from the centre. */
  radius: number;
  /** Its pull at the surface. */
  gravity: Rate;
  /** How long after the shot it starts. */
  start?: Seconds;
}

/** What closes the back of a big cannon. */
export type Breech = "screw" | "sliding" | "quick_firing";

/** How to hit a target. */
export interface CannonAnswer {
  /** In order of flight time. */
  shots: CannonShot[];
  /** Weakest load first. */
  refused: CannonRefused[];
  /** The place in `shots` of the one to fire: the safe shot with the least expected miss, or with the fewest charges if misses are alike. */
  recommended: number | null;
  /** What to do, or why nothing hits, in one line. */
  advice: string;
  /** About the recommended shot (without one, the shot that comes nearest to it) and the setup. */
  warnings: Warning[];
  /** The point aimed at. */
  target: Vector;
  /** The target's own place, which lies below that point if a timed burst has a height. */
  target_place: Vector;
  /** Level blocks from the pivot to the point aimed at. */
  distance: number;
  /** Its blocks above the pivot. */
  height: number;
  /** The gun's `log` once the recommended shot has been fired. Give it with the next request. */
  log: GunLog;
  /** The version, physics and place that the answer rests on. */
  assumed: Assumed;
  /** What the gun's landings showed. */
  correction?: Correction;
  /** For a picture: a cut from the pivot toward the target, through any land and then each wall. */
  profile?: Slice[];
  /** For a picture: how far each load reaches at the target's height. */
  rings?: Ring[];
}

/** Where a shell goes. */
export interface CannonFlyAnswer {
  /** Why the flight ends. */
  ending: Ending;
  /** The projectile at the end: the landing, or the time that was asked for. */
  end: Moment;
  /** The level distance from the pivot to there. */
  range: number;
  /** The projectile at its highest. */
  apex: Moment;
  /** The projectile at the launch, after each step that is kept, and at the end. */
  path: Moment[];
  /** Whether the game's speed cap slows it. */
  capped: boolean;
  /** The version and physics that it rests on. */
  assumed: Assumed;
  /** The picture, if the request asked for one. */
  drawing?: Drawing;
  /** What the user should know. */
  warnings?: string[];
}

/** A cannon and the angles that it fires at. A big cannon needs its `charges`. */
export interface CannonFlyRequest {
  /** The cannon. */
  gun: Gun;
  /** Degrees, positive up. */
  pitch: number;
  /** Its server's datapacks, each applied over the one before. */
  datapacks?: readonly Datapack[];
  /** Asks for what a picture needs. */
  drawing?: boolean;
  /** Keeps one step in this many for the path. */
  every?: number;
  /** The ground's coordinate on the vertical axis. By default it is the shooter's, and with a time or a world there is none. */
  ground?: number;
  /** The ship's velocity, if the cannon is on one. */
  shooter_velocity?: Coordinates;
  /** Leaves the limit of reach out of the picture, which saves most of its cost. */
  skip_reach?: boolean;
  /** Adds to the picture where the vacuum formula says that the shot lands, if that differs. */
  textbook?: boolean;
  /** Ends the flight this long after the shot. 40t means ticks. */
  time?: Seconds;
  /** Degrees, as goggles show them; by default the way the cannon was built. */
  yaw?: number;
}

/** A load or an arc that does not hit. */
export interface CannonRefused {
  /** The arc, or nothing when the target has no arc at all. */
  arc: Arc | null;
  /** For programs, such as `out_of_range`. */
  reason: string;
  /** For people. It says what would work, where that is known. */
  message: string;
  /** The load. */
  charges: number | null;
  /** The elevation or yaw that the arc needs, in degrees. */
  angle_needed?: number;
  /** Where an obstacle stops the shot. */
  blocked_at?: Vector;
  /** If this load has no shot, one that has. */
  charges_that_hit?: number;
  /** How much nearer the target must be. */
  short_by?: number;
  /** The least launch speed that hits; above the top speed, the speed of this arc. */
  speed_needed?: number;
  /** For a picture: an arc that the land or a wall stops, up to there. */
  stopped_path?: Vector[];
  /** Where the shot first passes over land that the world's files do not tell. */
  unknown_at?: Vector;
}

/** A cannon and a target. */
export interface CannonRequest {
  /** The cannon. */
  gun: Gun;
  /** What to hit. In text, a whole number means the centre of that block. With a world, X,Z means the ground there. */
  target: Place;
  /** The arc to take. */
  arc?: "low" | "high";
  /** Bursts the shell this far above the target. */
  burst_height?: number;
  /** The mount's present angles; by default those in the gun's log, or freshly assembled. */
  current?: readonly [number, number];
  /** Its server's datapacks, each applied over the one before, and its config file. */
  datapacks?: readonly Datapack[];
  /** Ticks from reading the positions to firing; by default, as long as the gearshifts turn. */
  delay?: number;
  /** Whether the answer should hold paths, scatter ellipses and range rings. */
  drawing?: boolean;
  /** The kind of fuze: timed (the default), proximity or impact. */
  fuze?: string;
  /** Where the last shot fell. It was fired at the present angles, if those are known, or else as advised without this. */
  landed?: Place;
  /** Further shots that were fired, and where each fell. */
  landings?: readonly Landing[];
  /** What advice calls these fields. */
  naming?: Naming;
  /** The cannon was taken apart since the last shot, so turns count from its built angles. */
  reassembled?: boolean;
  /** The ship's whole rotation as a quaternion, in place of its yaw. */
  ship_rotation?: readonly [number, number, number, number];
  /** Degrees by which the ship has turned clockwise since it was built. */
  ship_yaw?: number;
  /** The velocity of the ship that carries the cannon. */
  shooter_velocity?: Coordinates;
  /** In blocks per tick², unless it ends in /s. */
  target_acceleration?: Coordinates;
  /** The target is a shell in flight with this id, such as he_shell. */
  target_shell?: string;
  /** In blocks per tick, unless it ends in /s. */
  target_velocity?: Coordinates;
  /** Boxes that stop a shell, each by two opposite corners. */
  walls?: readonly Wall[];
  /** Whether each shot should hold its own advice and warnings. */
  words?: boolean;
}

/** One load and arc that hits. */
export interface CannonShot {
  /** `low`, `middle` or `high`, by flight time. */
  arc: Arc;
  /** Degrees, in the game's own convention. */
  pitch: number;
  /** Degrees, in the game's own convention. */
  yaw: number;
  /** Degrees of the barrel above level, whatever the game's convention. */
  elevation: number;
  /** Where the projectile starts. */
  origin: Vector;
  /** The whole launch velocity, inherited part included, in the game's units. */
  velocity: Vector;
  /** The flight time. */
  seconds: number;
  /** The flight time in the game's steps. */
  ticks: number;
  /** The charges to load, for a weapon that takes any. */
  charges: number | null;
  /** Degrees clockwise from the way the cannon was built, in (−180, 180]. */
  turn: number;
  /** Whole shaft degrees from the mount's present angles, up and clockwise, where gearshifts turn by exactly their angle. */
  shaft: { pitch: number; yaw: number } | null;
  /** What may go wrong with the load: `burst`, `jam`, `shatter`, `misfire` or `overflow`. */
  hazards: string[];
  /** The expected blocks from a shell to the target, as a root mean square: scatter, the angles that the mount really reaches, physics that landings have left open, and the land. */
  miss: number;
  /** The ticks from reading the positions to firing, if the lead allows for the turn. */
  delay?: number;
  /** What a picture needs, if the request asks for it. */
  drawing?: ShotDrawing;
  /** The fuze, if the shell takes one and a setting fits. */
  fuze?: Fuze;
  /** With `rpm`, what to enter in the gearshifts. */
  gearshifts?: { pitch: Instruction[]; yaw: Instruction[] };
  /** Where a moving target will be when it is hit. */
  meets?: Vector;
  /** The builds with which the load is safe, unless all are. Left out in a list of targets. */
  needs?: Need[];
  /** Its hazards and needs, and whether it will probably miss, in a few words. */
  note?: string;
  /** The shot that is really fired, unless the mount is set by eye. A list has it only with `rpm` or a fixed mount. */
  reached?: Reached;
  /** How far shells stray. Left out in a list of targets. */
  scatter?: Scatter;
  /** Roughly the share of shells that scatter into the land, water or a wall well before the target. */
  stopped_share?: number;
  /** True if it will probably miss, and otherwise left out. */
  will_miss?: boolean;
  /** Its own advice and warnings, if the request asks for them. */
  words?: ShotWords;
}

/** What a file holds: in JSON, a string or an array of bytes. */
export type Contents = string | readonly number[] | Uint8Array;

/** A point or a vector: two or three numbers, or text such as `"-664 2 -22"` or a line from Minecraft's F3+C. */
export type Coordinates = readonly number[] | string | Float32Array | Float64Array | { readonly x: number; readonly y: number; readonly z?: number };

/** What the gun's landings showed. */
export interface Correction {
  /** All of it in one line. */
  summary: string;
  /** How many landings there were. */
  landings: number;
  /** The pitch and yaw of the last shot. */
  fired_at: [number, number];
  /** Whether chance explains their ranges, so that speed, gravity and drag are left as they were. */
  within_scatter: boolean;
  /** The muzzle speed, as a multiple of the expected one. */
  speed_factor: number;
  /** The `charge_power` that gives this speed, for a big cannon. */
  charge_power: number | null;
  /** The shell's gravity, as a gun's `gravity` takes it. */
  gravity: number;
  /** The shell's drag, as a gun's `drag` takes it. */
  drag: number;
  /** Degrees by which shells fly clockwise of the mount's yaw. */
  yaw_offset: number;
  /** The forces that the landings leave open even if that speed is right. */
  untold: Force[];
  /** If no physics explains them all, the place in the log of the one that fits worst. */
  misfit: number | null;
}

/** How far a flight is followed, and in what detail. */
export interface Course {
  /** Asks for what a picture needs. */
  drawing?: boolean;
  /** Keeps one step in this many for the path. */
  every?: number;
  /** The ground's coordinate on the vertical axis. By default it is the shooter's, and with a time or a world there is none. */
  ground?: number;
  /** Leaves the limit of reach out of the picture, which saves most of its cost. */
  skip_reach?: boolean;
  /** Adds to the picture where the vacuum formula says that the shot lands, if that differs. */
  textbook?: boolean;
  /** Ends the flight this long after the shot. 40t means ticks. */
  time?: Seconds;
}

/** What a cannon can do to a piece of ground. */
export type Cover = "hit" | "doubtful" | "unknown" | "dead" | "beyond";

/** The shell as it passes a height. */
export interface Crossing {
  /** Where. */
  position: Vector;
  /** The true place is within this many blocks at least nine times in ten. There is none if the sightings also allow a flight that never passes this height. */
  error_radius: number | null;
  /** When, on the sightings' clock. */
  tick: number;
  /** Seconds after the last sighting; negative for before it. */
  seconds: number;
  /** In blocks per tick. */
  speed: number;
  /** The pitch of its path, positive up. */
  pitch: number;
  /** The yaw of its path. */
  yaw: number;
}

/** A server's datapack, a mod's jar, or the server's config. */
export interface Datapack {
  /** Its file name, for messages. The name of the mod's jar also gives the mod's version. */
  name: string;
  /** The paths and contents of its files. Only `pack.mcmeta` and those that bear on aiming matter. */
  files: readonly (readonly [string, Contents])[];
  /** The tables of `createbigcannons-server.toml`, if that is what this is. */
  settings?: unknown;
}

/** One value that a datapack changed. */
export interface DatapackChange {
  /** The file's path within the pack. */
  file: string;
  /** What the file describes, such as `he_shell`. */
  subject: string;
  /** The key. */
  key: string;
  /** Its value before. */
  from: unknown;
  /** Its value now. */
  to: unknown;
  /** Whether the file leaves the key out, so that the mod's fallback applies. */
  defaulted: boolean;
}

/** What one datapack did. */
export interface DatapackReport {
  /** Its name. */
  name: string;
  /** What it did, a line for each thing. */
  summary: string[];
  /** The values that it changed. */
  changes: DatapackChange[];
  /** The ids of new shells, materials, dimensions and fluids. */
  added: string[];
  /** Its broken files, and signs that it was written for another version. */
  warnings: string[];
}

/** A big cannon to build. Its breech lies just behind the pivot, so that the load starts in the pivot block. */
export interface Design {
  /** The id of its material. */
  material: string;
  /** Its breech, unless the material has only a closed end. */
  breech: Breech | null;
  /** Blocks from the pivot to the muzzle, both included: the chambers and then the barrels. */
  length: number;
  /** Chamber blocks, from the pivot on. */
  chamber_blocks: number;
  /** Barrel blocks. The shell sits in the first. */
  barrel_blocks: number;
  /** Powder charges or cartridge levels. */
  charges: number;
  /** The arc that scatters least: `low` or `high`. */
  arc: string;
  /** That arc's pitch. */
  pitch: number;
  /** How far shells stray on that arc. */
  scatter: Scatter;
  /** Whether they come down at the target. If not, they are still rising or nearly level, and `miss` holds only for something that stands there. */
  lands: boolean;
  /** The root mean square of their distance from the target. */
  miss: number;
  /** The version of the mod from which it is safe, if the server's may be older. */
  least_version: string | null;
}

/** The cheapest cannons that do the job. */
export interface DesignAnswer {
  /** One for each material and breech that can do it, best first. Empty if nothing can. */
  designs: Design[];
  /** What to build, or why nothing will do. */
  advice: string;
  /** What the designs rest on. Its figures about the barrel mean nothing here. */
  assumed: Assumed;
  /** What is doubtful about the server. */
  warnings: Warning[];
}

/** A target, and the server that a cannon is to be built on. */
export interface DesignRequest {
  /** Level blocks from the pivot to the target. */
  range: number;
  /** Its server's datapacks, in order. */
  datapacks?: readonly Datapack[];
  /** Its server and shell. A material, breech or number of charges is kept to, and a length is the most that there is room for. */
  gun?: Gun;
  /** The target's blocks above the pivot; 0 by default. */
  height?: number;
  /** How near scatter must leave shells to the target, as a root mean square; 5 blocks by default. */
  within?: number;
}

export type DragLaw = "exponential" | "subtract" | "divide" | "keep" | "lose" | "quadratic" | "linear_and_quadratic" | "quadratic_per_axis" | "constant";

/** Flights, their target and the limit of reach. */
export interface Drawing {
  /** Where the gun stands. */
  pivot: Vector;
  /** The level unit vector toward the target: the horizontal axis of a side view. */
  forward: Vector;
  /** The unit vector against gravity. */
  up: Vector;
  /** The flights. */
  paths: Path[];
  /** Whether the vacuum formula's shot was tried and hits too, so that it has no path. */
  textbook_hits: boolean;
  /** The target from now until the last hit. One point if it stands still, none if there is none. */
  target: Vector[];
  /** The outline of what the gun reaches toward the target, from the top down. Empty unless its speed is fixed and gravity limits it. */
  reach: Vector[];
  /** The lowest and highest corner of each wall. */
  walls: ([Vector, Vector])[];
  /** With a world, a cut through its land from the pivot along `forward`. */
  profile?: Slice[];
}

/** Why a flight ends. */
export type Ending = "lands" | "blocked" | "unknown" | "expires" | "flying";

/** A firing table. */
export interface FiringTable {
  /** By charges, then by range. Ranges that a load cannot hit are left out. */
  rows: TableRow[];
  /** About the setup and its loads. */
  warnings: Warning[];
  /** What the table rests on. */
  assumed: Assumed;
  /** What the gun's landings showed. */
  correction?: Correction;
}

/** A cannon to make a table for. It needs no `mount`. Without `charges`, every safe load is listed. */
export interface FiringTableRequest {
  /** The cannon. */
  gun: Gun;
  /** Its server's datapacks, each applied over the one before. */
  datapacks?: readonly Datapack[];
  /** The first range; by default one step. */
  from?: number;
  /** The targets' blocks above the pivot. */
  height?: number;
  /** What advice calls these fields. */
  naming?: Naming;
  /** Blocks between rows; by default a round number. */
  step?: number;
  /** The last range; by default the longest. */
  to?: number;
}

/** Where a shot goes. */
export interface Flown {
  /** Why the flight ends. */
  ending: Ending;
  /** The projectile at the end: the landing, or the time that was asked for. */
  end: Moment;
  /** The level distance from the pivot to there. */
  range: number;
  /** The projectile at its highest. */
  apex: Moment;
  /** The projectile at the launch, after each step that is kept, and at the end. */
  path: Moment[];
  /** Whether the game's speed cap slows it. */
  capped: boolean;
  /** The picture, if the request asked for one. */
  drawing?: Drawing;
  /** What the user should know. */
  warnings?: string[];
}

/** The answer to a `FlyRequest`. */
export interface FlyAnswer {
  /** Why the flight ends. */
  ending: Ending;
  /** The projectile at the end: the landing, or the time that was asked for. */
  end: Moment;
  /** The level distance from the pivot to there. */
  range: number;
  /** The projectile at its highest. */
  apex: Moment;
  /** The projectile at the launch, after each step that is kept, and at the end. */
  path: Moment[];
  /** Whether the game's speed cap slows it. */
  capped: boolean;
  /** What was assumed about the game. */
  game: GameSummary;
  /** The picture, if the request asked for one. */
  drawing?: Drawing;
  /** Where a shot that is still flying round a lone planet is heading, if that can be told. */
  orbit?: Orbit;
  /** What the user should know. */
  warnings?: string[];
}

/** A launch to be followed. Give `pitch`, `angle` or `velocity`, or a `player` from F3+C, whose own angles then serve. */
export interface FlyRequest {
  /** The name of a preset, or the settings of a game file. */
  game: string | GameSettings;
  /** That player is off the ground, and so passes on vertical speed too. */
  airborne?: boolean;
  /** The elevation in degrees above level, in place of the pitch. */
  angle?: number;
  /** The distance from the pivot to the muzzle. */
  barrel?: number;
  /** How often the shot bounces off obstacles on its way; for one that comes to rest, at most. */
  bounces?: number;
  /** Asks for what a picture needs. */
  drawing?: boolean;
  /** Keeps one step in this many for the path. */
  every?: number;
  /** The share of the speed along a surface that a bounce takes, from 0 to 1. */
  friction?: number;
  /** The pivot. Without a barrel, shots start here. */
  from?: Place;
  /** The ground's coordinate on the vertical axis. By default it is the shooter's, and with a time or a world there is none. */
  ground?: number;
  /** The pitch in degrees, in the game's own convention. */
  pitch?: number;
  /** A Minecraft player's feet, as F3+C gives them, or the block under them from F3+I. */
  player?: Place;
  /** The projectile's radius, for obstacles. */
  radius?: number;
  /** The share of the speed into a surface that comes back out, from 0 to 1. */
  restitution?: number;
  /** The shooter's velocity, which shots inherit as the game says. */
  shooter_velocity?: Coordinates;
  /** Leaves the limit of reach out of the picture, which saves most of its cost. */
  skip_reach?: boolean;
  /** The launch speed, in the game's units or with /s or /t; by default the game's own. */
  speed?: Rate;
  /** Balls that stop a shot, each by its centre and radius. */
  spheres?: readonly Sphere[];
  /** Hills that stop a shot: a `corner`, a `spacing`, and rows of `heights`. */
  terrain?: Terrain;
  /** Adds to the picture where the vacuum formula says that the shot lands, if that differs. */
  textbook?: boolean;
  /** Ends the flight this long after the shot. 40t means ticks. */
  time?: Seconds;
  /** It bounces until it comes to rest. */
  until_rest?: boolean;
  /** The gun's own launch velocity, in place of the angles and the speed. */
  velocity?: Coordinates;
  /** Each box that stops a shot, by two opposite corners. */
  walls?: readonly Wall[];
  /** The yaw in degrees, in the game's own convention. 0 by default. */
  yaw?: number;
}

/** A part of the physics that takes several unlike landings to measure. */
export type Force = "gravity" | "drag";

/** How to set the fuze, and where the shell then bursts. */
export interface Fuze {
  /** Where the shell bursts, unless the ground stops it first. */
  burst: Vector;
  /** Blocks from there to the point aimed at. */
  off_by: number;
  /** Whether that is near enough to the burst that was asked for. */
  serves: boolean;
  /** A proximity fuze's setting. */
  blocks?: number;
  /** A timed fuze's setting. */
  ticks?: number;
}

/** A game, as changes to the preset `base`. Without a base it needs a `step`, and begins with y up, gravity 9.81 and no drag. Lengths and speeds are in the game's own units. */
export interface GameSettings {
  /** Constant accelerations on top of gravity and drag. */
  accelerations?: readonly AddedAcceleration[];
  /** The preset whose way of writing pitch and yaw the game shares. */
  angles?: string;
  /** Planets. */
  attractors?: readonly Attractor[];
  /** Scales the drag on x, y and z. */
  axis_drag?: readonly number[];
  /** The preset that gives whatever is not set here. */
  base?: string;
  /** Whether that limit is on each axis, rather than on the speed. */
  cap_per_axis?: boolean;
  /** The number in the game's own drag or damping setting. */
  drag?: number;
  /** What that number means. */
  drag_law?: DragLaw;
  /** How long a step lasts. */
  dt?: Seconds;
  /** Whether the engine works out its constants in `f32`. */
  f32_constants?: boolean;
  /** Whether the game is 2D. */
  flat?: boolean;
  /** The size of gravity. */
  gravity?: Rate;
  /** What the engine adds to `drag` unasked. */
  hidden_drag?: number;
  /** The share of the shooter's velocity that a shot inherits. */
  inherit?: number;
  /** What answers call the unit of length. */
  length_unit?: string;
  /** How long a projectile lasts. */
  lifetime?: Seconds;
  /** The Minecraft release whose rules a `minecraft-` preset follows, such as `1.21.4`. */
  mc_version?: string;
  /** What answers call the game. */
  name?: string;
  /** A further acceleration of −k·|v|·v. */
  quadratic_drag?: number;
  /** How far above a player's feet a shot starts. */
  spawn_height?: number;
  /** The launch speed, where a request names none. */
  speed?: Rate;
  /** The engine's speed limit. 0 removes the preset's. */
  speed_cap?: Rate;
  /** How a step is taken. */
  step?: Step;
  /** How many equal parts a step has. */
  substeps?: number;
  /** An acceleration along the velocity, like a fireball's. 0 removes the preset's. */
  thrust?: Rate;
  /** What speeds and accelerations are counted per. */
  time_unit?: TimeUnit;
  /** Against gravity. */
  up?: Coordinates;
  /** The velocity of the air. */
  wind?: Coordinates;
}

/** A game's rule and numbers, in its own units. `Display` gives them as one line. */
export interface GameSummary {
  /** The name of the preset or game file. */
  name: string;
  /** The Minecraft release whose rules apply. */
  mc_version: string | null;
  /** `measured` in the real engine, `read` from its source or documentation, or `defined`. */
  evidence: "measured" | "read" | "defined";
  /** How it measures. */
  units: Units;
  /** The step in words, such as `drag, gravity, move`. */
  step: string;
  /** The length of a step in seconds. A continuous curve has none. */
  dt: number | null;
  /** How many parts a step has. */
  substeps: number;
  /** The size of gravity. */
  gravity: number;
  /** Against gravity. */
  up: string;
  /** The number in the game's own drag setting. */
  drag: number;
  /** That number with what the engine adds unasked. */
  total_drag: number;
  /** What those numbers mean. */
  drag_law: DragLaw;
  /** What the drag is multiplied by on x, y and z. */
  axis_drag: Vector;
  /** The acceleration along the velocity. */
  thrust: number;
  /** The engine's speed limit. */
  speed_cap: number | null;
  /** The launch speed, if the game has one of its own. */
  speed: number | null;
  /** Whether it is 2D. */
  flat: boolean;
  /** How the game writes pitch and yaw, in words. */
  angles: string;
  /** What a user should know. */
  notes: string;
}

/** The ground at one place. */
export interface Ground {
  /** The y of its top face; none over the void, or if the land is unknown. */
  height: number | null;
  /** The y of the surface of any water or lava on it. */
  fluid: number | null;
  /** Why the land is unknown, if it is. */
  unknown: string | null;
}

/** Square cells of ground around a cannon. Each is judged by the block at its middle. */
export interface GroundMap {
  /** The X and Z of its north-west corner. */
  corner: [number, number];
  /** The side of a cell, in blocks. */
  cell_size: number;
  /** The number of cells from west to east, and from north to south. */
  size: [number, number];
  /** Its rows from north to south, each from west to east. */
  rows: MapCell[][];
  /** How much of the ground in reach is hit, in one line. */
  summary: string;
  /** What is doubtful about the gun. */
  warnings: Warning[];
  /** The version, physics and place that it rests on. */
  assumed: Assumed;
}

/** A place whose ground is wanted. */
export interface GroundRequest {
  /** X and Z. In the Nether a Y between them chooses the floor nearest to it. */
  at: Coordinates;
  /** By default the world's only dimension, or else the overworld. */
  dimension?: string;
}

/** A cannon and its server. Aiming needs `mount` (or `pivot`) and `length`; the rest have defaults. */
export interface Gun {
  /** It is an autocannon of cast-iron, bronze or steel. */
  autocannon?: string;
  /** Blocks ahead of the loaded shell, or of an autocannon's breech; by default from the length. */
  barrels?: number;
  /** A big cannon's breech: screw, sliding or quick-firing. */
  breech?: string;
  /** Replaces the speed from each charge: per tick, unless it ends in /s. */
  charge_power?: Rate;
  /** Powder charges or cartridge levels. Without it, every count is tried. */
  charges?: number;
  /** Create's version: 0.5.0, 0.5.1 or 6; by default the one that the mod's version is built on. */
  create_version?: string;
  /** The propellant is damp. */
  damp?: boolean;
  /** The path of each datapack's folder or zip, or of the mod's jar. Later ones win. */
  datapacks?: readonly string[];
  /** Where it stands: overworld (the default), nether, end, or an id such as mymod:moon. */
  dimension?: string;
  /** Replaces the shell's `drag`: the fraction lost in a tick from 5.5.0, the fraction kept before. */
  drag?: number;
  /** It is a drop mortar. */
  drop_mortar?: boolean;
  /** The way it was built: south (the default), west, north or east. */
  facing?: string;
  /** The side of the computer whose redstone fires the cannon; back by default. */
  fire_side?: string;
  /** A fluid that the whole flight passes through, such as water. */
  fluid?: string;
  /** Replaces the shell's gravity: a positive size, in blocks per tick². */
  gravity?: Rate;
  /** The autocannon has handles. */
  handles?: boolean;
  /** Blocks from the pivot to the muzzle, both included, and none behind the pivot. */
  length?: number;
  /** What has happened to it since it was assembled. */
  log?: GunLog;
  /** A big cannon's material: log, wrought-iron, cast-iron, bronze, steel or nethersteel. */
  material?: string;
  /** The mod's version, or the name of its jar; by default the newest. */
  mod_version?: string;
  /** The block of the mount or carriage. A line from F3+I also gives the mount's type. */
  mount?: Place;
  /** What holds it: mount (the default), upside-down, carriage or fixed. */
  mount_type?: string;
  /** What the player calls it. */
  name?: string;
  /** The peripheral name of the pitch gearshift. Without it, the program asks once. */
  pitch_gearshift?: string;
  /** The exact point that the cannon turns about, in place of the mount. */
  pivot?: Place;
  /** What drives the shell: powder-charge (the default) or big-cartridge. */
  propellant?: string;
  /** Drag grows with the square of speed. */
  quadratic_drag?: boolean;
  /** The speeds that the gearshifts can be fed; negative if the shaft turns the other way. */
  rpm?: readonly number[];
  /** The path of the server's createbigcannons-server.toml. */
  server_config?: string;
  /** What it fires, by the mod's id; by default he_shell, ap_autocannon or drop_mortar_shell. */
  shell?: string;
  /** How near the gearshifts must bring each angle, in degrees; 0.07 by default. */
  tolerance?: number;
  /** Some of its blocks were joined with the welder, which weakens most materials. */
  welded?: boolean;
  /** The peripheral name of the yaw gearshift. */
  yaw_gearshift?: string;
  /** The yaws that it may swing through, clockwise from the first to the last. */
  yaw_limits?: readonly [number, number];
}

/** What has happened to a cannon since it was assembled. */
export interface GunLog {
  /** The pitch and yaw that the mount really reached. */
  angles?: readonly [number, number];
  /** The load that was fired at those angles. */
  charges?: number;
  /** The shots whose fall was seen, oldest first. */
  landings?: readonly Landing[];
}

/** Valid values for the fields of a gun. */
export interface GunOptions {
  /** For `mod_version`: one from each span of releases that aim alike, newest first. */
  mod_versions: string[];
  /** For `create_version`. */
  create_versions: string[];
  /** For `facing`. */
  facings: string[];
  /** For `mount_type`. */
  mount_types: string[];
  /** For `shell`: those that fit the gun's kind of weapon. */
  shells: string[];
  /** For `material`, weakest first. */
  materials: string[];
  /** For `breech`. */
  breeches: string[];
  /** For `autocannon`. */
  autocannon_materials: string[];
  /** For `propellant`. */
  propellants: string[];
  /** For `dimension`. */
  dimensions: string[];
  /** For `fluid`. */
  fluids: string[];
}

/** A cannon to write a program for. Without a `mount`, the program asks the mount's peripheral. */
export interface GunRequest {
  /** The cannon. */
  gun: Gun;
  /** The arc to take. */
  arc?: "low" | "high";
  /** Bursts the shell this far above the target. */
  burst_height?: number;
  /** Its server's datapacks, each applied over the one before. */
  datapacks?: readonly Datapack[];
  /** The kind of fuze: timed (the default), proximity or impact. */
  fuze?: string;
  /** Writes only the Lua module, for a program of your own. */
  library?: boolean;
}

/** One "Turn by Angle" line of a gearshift. */
export interface Instruction {
  /** Shaft degrees, 1 to 360. */
  angle: number;
  /** 1 or 2 for forwards at single or double speed; negative for reversed. */
  modifier: number;
  /** The speed that goes into the gearshift. */
  rpm: number;
}

/** A shot that was fired, and where it fell. */
export interface Landing {
  /** The mount's pitch. */
  pitch: number;
  /** The mount's yaw. */
  yaw: number;
  /** Where it fell. In text, a whole number means that block's centre. */
  landed: Coordinates;
  /** The load, for a big cannon. */
  charges?: number;
}

/** What a table of landings holds. */
export interface LandingTable {
  /** For a request's `landings`. */
  landings: Landing[];
  /** What was left out or left unused. Show it to the user. */
  notes: string[];
}

/** A projectile for the game to spawn. */
export interface Launch {
  /** The muzzle. */
  origin: Vector;
  /** The whole velocity, in the game's units. */
  velocity: Vector;
  /** The time until it reaches the target. */
  seconds: number;
}

/** Who shoots, in which game. Give `from` or `player`. */
export interface Launcher {
  /** The name of a preset, or the settings of a game file. */
  game: string | GameSettings;
  /** That player is off the ground, and so passes on vertical speed too. */
  airborne?: boolean;
  /** The distance from the pivot to the muzzle. */
  barrel?: number;
  /** How often the shot bounces off obstacles on its way; for one that comes to rest, at most. */
  bounces?: number;
  /** The share of the speed along a surface that a bounce takes, from 0 to 1. */
  friction?: number;
  /** The pivot. Without a barrel, shots start here. */
  from?: Place;
  /** A Minecraft player's feet, as F3+C gives them, or the block under them from F3+I. */
  player?: Place;
  /** The projectile's radius, for obstacles. */
  radius?: number;
  /** The share of the speed into a surface that comes back out, from 0 to 1. */
  restitution?: number;
  /** The shooter's velocity, which shots inherit as the game says. */
  shooter_velocity?: Coordinates;
  /** The launch speed, in the game's units or with /s or /t; by default the game's own. */
  speed?: Rate;
  /** Balls that stop a shot, each by its centre and radius. */
  spheres?: readonly Sphere[];
  /** Hills that stop a shot: a `corner`, a `spacing`, and rows of `heights`. */
  terrain?: Terrain;
  /** It bounces until it comes to rest. */
  until_rest?: boolean;
  /** Each box that stops a shot, by two opposite corners. */
  walls?: readonly Wall[];
}

/** A range of angles in degrees. As text: `-10,60` or `-10..60`. */
export type Limits = readonly [number, number];

/** A CC:Tweaked program that aims, turns and fires one cannon. */
export interface LuaProgram {
  /** Its whole text. */
  program: string;
  /** What may keep it from working. */
  warnings: Warning[];
  /** What it was written for. */
  assumed: Assumed;
}

/** One cell of a map. */
export interface MapCell {
  /** What the cannon can do to it. */
  cover: Cover;
  /** The y that was aimed at: the top of the ground, or of the water or lava on it. */
  height: number | null;
  /** Whether water or lava covers it. */
  fluid: boolean;
}

/** A cannon whose ground is to be mapped. */
export interface MapRequest {
  /** The cannon. With `charges`, only that load counts. */
  gun: Gun;
  /** Only this arc. */
  arc?: "low" | "high";
  /** The most cells along a side of the map; 128 by default. */
  cells?: number;
  /** Its server's datapacks, each applied over the one before, and its config file. */
  datapacks?: readonly Datapack[];
  /** Blocks from the gun to each edge of the map; by default, as far as its reach or the known land. */
  radius?: number;
  /** Boxes that stop a shell, besides the land. */
  walls?: readonly Wall[];
}

/** A projectile at one moment. */
export interface Moment {
  /** The time since the shot. */
  seconds: number;
  /** The same time in the game's steps. */
  ticks: number;
  /** Where it is. */
  position: Vector;
  /** Its velocity, in the game's units. */
  velocity: Vector;
  /** The size of that velocity. */
  speed: number;
  /** The direction of travel, in degrees above level. */
  elevation: number;
  /** The direction of travel, in the game's yaw. */
  yaw: number;
}

/** What your users know a request's fields by, such as `{"rpm": "the shafts' speeds"}`, for advice that names one. Any other goes by its own name. */
export type Naming = Record<string, string>;

/** One way for a build to be safe with a load. An empty list allows anything that fits what the player gave. */
export interface Need {
  /** The ids of the materials that do, weakest first. */
  materials: string[];
  /** The breeches that do, strongest first. */
  breeches: Breech[];
  /** The release of the mod from which that is so, if the server's may be older. */
  least_version: string | null;
}

/** Where a shot round a planet is heading. */
export interface Orbit {
  /** `closed`, `falls` back, `escapes`, `shrinks` through drag, or `grows` by the game's step. */
  course: "closed" | "falls" | "escapes" | "shrinks" | "grows";
  /** The time of one turn, for `closed` and `falls`. */
  seconds?: number;
}

/** One flight. */
export interface Path {
  /** What it stands for. */
  kind: PathKind;
  /** Words for a legend, such as `low arc, 12.18°`. */
  label: string;
  /** Positions at evenly spaced steps from the launch, and at the end. */
  points: Vector[];
  /** The seconds from one point to the next. The last one comes sooner. */
  interval: number;
  /** The highest point. */
  apex: Vector;
  /** How long it lasts. */
  seconds: number;
  /** How near it comes to the target, if it is no hit. */
  miss: number | null;
}

/** What a path stands for. */
export type PathKind = "shot" | "refused" | "nearest" | "scattered" | "textbook";

/** A place: two or three numbers, or text such as `"base -664 2 -22"`, a line from Minecraft's F3+C, F3+I or chat, or a map mod's waypoint. */
export type Place = readonly number[] | string | Float32Array | Float64Array | { readonly x: number; readonly y: number; readonly z?: number };

/** A line along which the land is cut. */
export interface ProfileRequest {
  /** Where distances count from: X and Z, or a point. */
  from: Coordinates;
  /** The other end. The cut runs on a little past both. */
  to: Coordinates;
  /** By default the world's only dimension, or else the overworld. */
  dimension?: string;
}

/** A speed or an acceleration in the game's own units, or text with a unit, such as `"60/s"` or `"3/t"`. */
export type Rate = number | string;

/** The shot at the angles that the mount really reaches. */
export interface Reached {
  /** The pitch that it ends at. */
  pitch: number;
  /** The yaw that it ends at. */
  yaw: number;
  /** Whether both are within the gun's tolerance of the exact angles. */
  within_tolerance: boolean;
  /** How long each shaft turns; 0 without `rpm`. */
  turning_ticks: { pitch: number; yaw: number };
  /** How long the turn takes, with both shafts running at once. */
  turning_seconds: number;
  /** Where the shell comes down through the target's height. For a shell that is rising or nearly level, its nearest point to the target. */
  lands: Vector;
  /** Blocks from there to the target. */
  miss: number;
}

/** Why an arc, or every arc, cannot be fired. Figures appear with the reasons that have them. */
export interface Refused {
  /** The arc, or nothing when the target has no arc at all. */
  arc: Arc | null;
  /** For programs, such as `out_of_range`. */
  reason: string;
  /** For people. It says what would work, where that is known. */
  message: string;
  /** The elevation or yaw that the arc needs, in degrees. */
  angle_needed?: number;
  /** Where an obstacle stops the shot. */
  blocked_at?: Vector;
  /** How much nearer the target must be. */
  short_by?: number;
  /** The least launch speed that hits; above the top speed, the speed of this arc. */
  speed_needed?: number;
  /** Where the shot first passes over land that the world's files do not tell. */
  unknown_at?: Vector;
}

/** Where a target can stand and be hit. */
export interface Region {
  /** Closed loops, which may cross. Fill them together by the non-zero rule. */
  loops: Vector[][];
}

/** How far from the pivot one load reaches. */
export interface Ring {
  /** The load. */
  charges: number | null;
  /** Whether it has no hazard. */
  safe: boolean;
  /** Its longest range, in blocks. */
  range: number;
}

/** What a target does at its last waypoint. */
export type RouteEnd = "stay" | "loop" | "vanish";

/** Standard deviations of where shells arrive, in blocks. About 39% land within the ellipse of these half-axes, and 86% within one twice as large. */
export interface Scatter {
  /** To either side of the line of fire. */
  across: number;
  /** Short or long, on level ground; `None` if the shell arrives level. */
  along: number | null;
  /** High or low, on a wall; `None` if the shell arrives straight down. */
  vertical: number | null;
}

/** A shot that misses on purpose. */
export interface Scattered {
  /** `low`, `middle` or `high`, by flight time. */
  arc: Arc;
  /** Degrees, in the game's own convention. */
  pitch: number;
  /** Degrees, in the game's own convention. */
  yaw: number;
  /** Degrees of the barrel above level, whatever the game's convention. */
  elevation: number;
  /** Where the projectile starts. */
  origin: Vector;
  /** The whole launch velocity, inherited part included, in the game's units. */
  velocity: Vector;
  /** The flight time. */
  seconds: number;
  /** The flight time in the game's steps. */
  ticks: number;
  /** The launch speed, without what the shooter adds. */
  speed: number;
  /** How near it comes to the target. */
  miss: number;
}

/** A number of seconds, or text such as `"1/60"`, `"500ms"` or, in Minecraft's ticks, `"40t"`. */
export type Seconds = number | string;

/** A server's own gravity and drag, as sightings show them. */
export interface ServerPhysics {
  /** In blocks per tick². */
  gravity: number;
  /** How far that may be from the truth. */
  gravity_error: number;
  /** The fraction of speed lost in a tick. */
  drag: number;
  /** How far that may be from the truth. */
  drag_error: number;
}

/** A shot that hits. */
export interface Shot {
  /** `low`, `middle` or `high`, by flight time. */
  arc: Arc;
  /** Degrees, in the game's own convention. */
  pitch: number;
  /** Degrees, in the game's own convention. */
  yaw: number;
  /** Degrees of the barrel above level, whatever the game's convention. */
  elevation: number;
  /** Where the projectile starts. */
  origin: Vector;
  /** The whole launch velocity, inherited part included, in the game's units. */
  velocity: Vector;
  /** The flight time. */
  seconds: number;
  /** The flight time in the game's steps. */
  ticks: number;
}

/** One shot as lines in the world. */
export interface ShotDrawing {
  /** From the muzzle to the target, for the exact angles. */
  path: Vector[];
  /** The highest point. */
  apex: Vector;
  /** A closed, level outline of two standard deviations around where the real shot lands, which holds 86% of shells. Empty if the shell arrives level. */
  ellipse: Vector[];
}

/** One shot in words. */
export interface ShotWords {
  /** What to load and set, in one line. */
  advice: string;
  /** Its `shaft` as gearshift angles, such as `up 360+85` and `right 121`. */
  shaft: { pitch: string; yaw: string } | null;
  /** The fuze's setting as its screen shows it, such as `3s 15t`. */
  fuze: string | null;
  /** How the mount turns and what comes of it, a line each. */
  details: string[];
  /** About this shot and the setup. */
  warnings: Warning[];
}

/** An upright strip of a cut through the land. */
export interface Slice {
  /** Where it starts and ends, in level blocks from the start of the line. */
  distance: [number, number];
  /** The bottom and top y of each run of solid blocks, lowest first. */
  solid: ([number, number])[];
  /** The same for water and lava. */
  fluid: ([number, number])[];
  /** Whether the land there is unknown. */
  unknown: boolean;
}

/** A ball, by its centre and its radius. */
export type Sphere = readonly [Coordinates, number];

export type Stage = "gravity" | "drag" | "step_drag" | "cap" | "move" | "mean_move";

/** How the player brings the mount to its angles. */
export type Steering = "gearshifts" | "shafts" | "dial" | "goggles";

/** How a step is taken: `"curve"`, `"rk4"`, or a list of stages. */
export type Step = "curve" | "rk4" | readonly Stage[];

/** One arc of a row. */
export interface TableArc {
  /** Degrees, positive up. */
  pitch: number;
  /** Whole shaft degrees from a freshly assembled mount, where gearshifts turn by exactly that. */
  shaft: number | null;
  /** The flight time. */
  seconds: number;
  /** The same in ticks. */
  ticks: number;
  /** The timed fuze's setting, if the shell takes one and a setting fits. */
  fuze_ticks: number | null;
  /** The same as the fuze's screen shows it. */
  fuze: string | null;
  /** The expected blocks from a shell to the target. */
  miss: number;
  /** Whether it is the shot to fire at this range. */
  best: boolean;
}

/** One load at one range. */
export interface TableRow {
  /** The load. */
  charges: number | null;
  /** Level blocks from the pivot. */
  range: number;
  /** The low arc, if the mount allows it. */
  low: TableArc | null;
  /** The high arc, if there is one and the mount allows it. */
  high: TableArc | null;
  /** The load's hazards and what it needs of the build; empty if it has none. */
  note: string;
}

/** Hills: a grid of heights along the game's up. Each cell is two flat triangles. */
export interface Terrain {
  /** Where the first height is measured from. */
  corner: Coordinates;
  /** The distance from each point to the next. */
  spacing: number;
  /** Rows of heights. With y up, a row runs along x and the rows follow along z. A 2D game has one. */
  heights: readonly (readonly number[])[];
}

/** A game's unit of time. */
export type TimeUnit = "seconds" | "ticks";

/** A shell's flight, recovered. */
export interface TraceAnswer {
  /** Where it rose through the source's height, if it did. */
  origin: Crossing | null;
  /** The charges that would give its speed there. */
  charges: number | null;
  /** Where it falls through the ground's height, if it does. */
  landing: Crossing | null;
  /** The server's own gravity and drag, if the sightings rule out the assumed ones. The trace then rests on these. */
  physics: ServerPhysics | null;
  /** The distance from each sighting to the flight at that tick, in blocks. */
  residuals: number[];
  /** The root mean square of `residuals`. */
  residual: number;
  /** The answer in words, a line each. */
  summary: string[];
  /** Reasons for doubt. */
  warnings: Warning[];
  /** The physics that it rests on. */
  assumed: Assumed;
  /** For a picture: its place at each tick from the origin to the landing. */
  path?: Vector[];
  /** For a picture with a world: a cut through the land under the path, from its start. */
  profile?: Slice[];
  /** How your gun answers it, if the request asks. */
  reply?: CannonAnswer;
}

/** Sightings of one shell. Of `gun`, only the version, shell, physics and load matter. */
export interface TraceRequest {
  /** For a reply: your mount's present pitch and yaw; by default those in the gun's log. */
  current?: readonly [number, number];
  /** The server's datapacks, each applied over the one before. */
  datapacks?: readonly Datapack[];
  /** For a reply: ticks from the last sighting to firing; by default, as long as gearshifts turn. */
  delay?: number;
  /** Whether the answer should hold the path. */
  drawing?: boolean;
  /** The height at which it will land; 64 by default. */
  ground?: number;
  /** What is thought to have fired it. */
  gun?: Gun;
  /** What advice calls these fields. */
  naming?: Naming;
  /** How many blocks off a coordinate may be; by default half of its last digit. */
  place_error?: number;
  /** Makes the gun your own, and aims it at the source. An autocannon aims at the shell itself. */
  reply?: boolean;
  /** Each sighting, as its tick on any clock and its x, y and z. Give two or more. */
  sightings?: readonly (readonly [number, number, number, number])[];
  /** The height of the muzzle that fired it; by default the ground's. */
  source_height?: number;
  /** More sightings, as the text of a table of time, x, y and z. */
  table?: string;
  /** For a reply: the id of the sighted shell; by default your big cannon's, or else he_shell. */
  target_shell?: string;
  /** How many ticks early or late a sighting may be; 2 by default. */
  time_error?: number;
  /** For a reply: each box that stops your shell, by two opposite corners. */
  walls?: readonly Wall[];
  /** Whether each shot of a reply should hold its own advice and warnings. */
  words?: boolean;
}

/** A turret's settings, beside those of its gun. */
export interface TurretSettings {
  /** Keeps it to one arc. By default it takes the low one, or the high one while the low is barred. */
  arc?: "low" | "high";
  /** How fast it elevates, likewise. */
  elevation?: number;
  /** The rest direction, as the game's yaw. The gun's yaw limits count from here. */
  facing?: number;
  /** The time from one shot until the next is loaded. */
  reload?: Seconds;
  /** Chooses the gun's aiming errors. Give each turret its own. */
  seed?: number;
  /** How fast it turns, in degrees a second. By default it turns at once. */
  traverse?: number;
}

/** One step of a turret: where it and its target are at the end of that step. */
export interface TurretStep {
  /** The pivot. */
  from?: Place;
  /** What it does at the last one. By default it stays there. */
  route_end?: RouteEnd;
  /** The time that has passed. */
  seconds?: number;
  /** Its velocity. */
  shooter_velocity?: Coordinates;
  /** Its constant acceleration. */
  target_acceleration?: Coordinates;
  /** It is a projectile of the same game, which flies on until an obstacle stops it. */
  target_flies?: boolean;
  /** Its speed along them. */
  target_speed?: Rate;
  /** The target's velocity. */
  target_velocity?: Coordinates;
  /** The target. Without one the turret turns back to rest. */
  to?: Place;
  /** Each point that it walks to next, in straight lines, in place of a velocity. */
  waypoints?: readonly Coordinates[];
}

/** A turret as it is now. */
export interface TurretView {
  /** `idle`, `out_of_range`, `gave_up`, `cannot_bear`, `blocked`, `reloading`, `turning`, or `ready`, which means that a shot fired now hits. */
  state: string;
  /** The unit vector along the barrel. */
  direction: Vector;
  /** From 0 to 1, which is loaded. */
  reload_progress: number;
}

/** How a game measures, for wording its numbers. */
export interface Units {
  /** The name of the unit of length, such as `m` or `blocks`. */
  length: string;
  /** The unit of time that speeds are given in. */
  time: "s" | "tick";
}

/** A box along the axes, by two opposite corners, which are exact. As text: `X,Y,Z,X,Y,Z`. */
export type Wall = readonly [Coordinates, Coordinates];

/** Something that may spoil a shot. */
export interface Warning {
  /** For programs. */
  kind: "burst" | "jam" | "shatter" | "misfire" | "length" | "chunks" | "land" | "turning" | "fuze" | "ship" | "version" | "physics" | "datapack" | "input";
  /** One line for the player. */
  message: string;
}

//! Every tuning number of the shooting method, with its unit and the reason for its size.
//!
//! Two units recur. An *e-folding* is the time in which drag undoes all but 1/e of a small change of
//! velocity. The *natural time* is how long a free fall takes over the distance to the target, which
//! is about the flight time of the slowest shot.

// Trial flights

/// A rough flight's stride, in e-foldings. Its end is then off by about 1e-5 of the way flown.
pub const ROUGH_STRIDE: f64 = 0.4;
/// A fine flight's stride, in e-foldings. Its end is then off by about 1e-9 of the way flown, so
/// that the first flight in the game's own steps usually hits.
pub const FINE_STRIDE: f64 = 0.02;
/// Fine strides are taken in runs of this many of one length.
pub const FINE_RUN: f64 = 8.0;
/// A medium flight's stride, in e-foldings. One comes first where the bound on a rough flight's error
/// is above the second number, in tolerances: one correction would leave too much of that.
pub const MEDIUM_STRIDE: f64 = 0.1;
pub const FAR_FROM_FINE: f64 = 3e5;
/// A generous bound on a rough flight's error, as a share of the way flown. A sign that an error of
/// this size could change is decided in the game's own steps.
pub const ROUGH_ERROR: f64 = 1e-3;
/// A stride of fewer of the game's steps than this costs more than the steps themselves.
pub const MIN_STEPS_IN_STRIDE: f64 = 4.0;
/// A stride near a planet, as a share of one in e-foldings, where an e-folding is the time in which the
/// pull changes by its own size: across the surface, and clear of it.
pub const PLANET_STRIDE: [f64; 2] = [0.3, 0.6];
/// A shot that flies beside one on the speed cap counts as on it within this share of its square.
pub const ON_CAP: f64 = 1e-4;
/// A flight whose velocity changes by less than this share in a stride has settled, and goes on in
/// a straight line.
pub const SETTLED: f64 = 1e-11;
/// The steps, substeps counted, that the trial flights of one search may take: a tenth of a second
/// or so, and enough for a few flights of the greatest length.
pub const STEP_BUDGET: f64 = 8e6;

// The fastest launch that is tried where the speed is free. Each is the share of the launch speed
// that quadratic drag would take in one step at its starting strength.

/// In a step of stages, a launch that loses over half is left slower than a gentler one.
pub const MAX_STAGE_LOSS: f64 = 0.45;
/// One RK4 step turns back in the same way at about 1.2.
pub const MAX_RK4_LOSS: f64 = 1.0;
/// A curve never turns back, but following it takes a hundred RK4 steps for each factor of e.
pub const MAX_CURVE_LOSS: f64 = 100.0;
/// A custom step is tried at speeds that rise by this factor, at most so many times, for as long as
/// the speed after the step rises by the second factor.
pub const CUSTOM_SPEED_LADDER: (f64, u32, f64) = (1.25, 48, 1.04);

// Newton's method

/// The change of the launch that measures a derivative, as a share of the launch: near the square
/// root of a long flight's rounding error.
pub const NUDGE: f64 = 1e-6;
/// The least such change on flights in the game's own steps, in tolerances. It spans the stairs of
/// a step in `f32`.
pub const NOISY_NUDGE: f64 = 30.0;
/// Added to the diagonal of a Jacobian whose entries are near 1, so that a launch that stops dead
/// on one axis does not make it singular.
pub const REGULARISATION: f64 = 1e-10;
/// The longest step, as a share of the launch and of the flight time.
pub const TRUST: f64 = 0.6;
/// The last step at a fixed time, as a share of the launch. The error left is about its square.
/// The first is for marching, and the second for closing in on a root or a minimum.
pub const MARCHING_STEP: f64 = 3e-2;
pub const CLOSING_STEP: f64 = 1e-3;
/// A step with a jump in it, such as gravity that changes at the apex, leaves some points unreached.
/// A miss within this share of the launch then stands for a point of the curve.
pub const JUMP: f64 = 0.05;
/// The most steps at a fixed time, and toward a whole request. Two or three are usual; the rest are
/// for kinks and for the noise of `f32`.
pub const MAX_CORRECTIONS: u32 = 20;
pub const MAX_NEWTON_STEPS: u32 = 32;
/// Far from a hit, so many steps in a row that do not halve the error mean that none is near.
pub const PATIENCE: u32 = 4;
/// The miss that is accepted, in tolerances. The rest is for the game's own rounding.
pub const ACCEPTED_MISS: f64 = 0.5;
/// The same for a step in `f32`, whose trial flights round just as the game does.
pub const ACCEPTED_F32_MISS: f64 = 0.999;
/// The error in an apex that is accepted, in tolerances.
pub const ACCEPTED_APEX_ERROR: f64 = 2.0;

// The scan over the flight time

/// Where a scan with a free speed starts, in natural times.
pub const FIRST_TIME: f64 = 1e-7;
/// The first stride of a scan for a root with a free speed, and the longest of the early strides,
/// in natural times. In between, each is this many times the time so far.
pub const EARLY_STRIDES: [f64; 2] = [1.0 / 64.0, 0.25];
pub const EARLY_GROWTH: f64 = 4.0;
/// How far the launch may turn between two points, in radians. A cubic then follows the curve well
/// enough to show every dip between them.
pub const MAX_TURN: f64 = 0.4;
/// The shortest stride, as a share of the time so far.
pub const MIN_STRIDE: f64 = 0.02;
/// The longest stride along a free path, as a share of the time so far: under a linear rule, and
/// where every point costs flights.
pub const PATH_STRIDE: [f64; 2] = [0.02, 0.08];
/// The most points of one scan. A free path over the longest flight takes about a thousand.
pub const MAX_POINTS: u32 = 4096;
/// How often in a row a stride is cut to a third before the curve counts as lost.
pub const MAX_RETREATS: u32 = 4;
/// How often an interval that may hide two turning points is split: for roots, and for minima.
pub const MAX_SPLITS: [u32; 2] = [10, 4];
/// The parts in which an interval is searched for them along the cubic through its launches.
pub const SAMPLED_PARTS: u32 = 8;
/// A slope below this many times one step's gain of speed may change its sign at a step's corner.
pub const GENTLE_SLOPE: f64 = 1.0;
/// Two hits on one branch whose times differ by less than this share are one.
pub const SAME_TIME: f64 = 1e-8;
/// How many lists of arcs are searched for one that is allowed, where they do not fit in one.
pub const MAX_LISTS: u32 = 32;
/// The most points spent on one root or one minimum. Halving alone reaches the last bit in as many.
pub const MAX_REFINEMENTS: u32 = 64;
/// After this many times the slowest shot's flight time, one point shows that a target has left.
/// Before, it takes two in a row.
pub const LATE: f64 = 4.0;
/// With a free speed, some huge one catches a target however far it has fled. The search ends at
/// this many times the first hit's flight time, or the natural time if that is longer.
pub const LATEST_HIT: f64 = 16.0;
/// It also ends where the target draws away for good, at this many times the first hit's speed.
pub const FASTEST_HIT: f64 = 16.0;
/// Under forces of the user's, a target that is out of reach and receding after this many natural
/// times is taken not to come back. Half of a low orbit takes about as long.
pub const LATEST_RETURN: f64 = 2.5;
/// A speed cap can let a sinking target overtake a shot. That is looked for under a linear rule if
/// the cap is below this many times the speed of a shot at the target's depth.
pub const NEAR_CAP: f64 = 4.0;
/// The fastest launch under a cap on each axis, in caps: the cap's corner is at √3.
pub const PAST_CORNER: f64 = 1.9;
/// The launch speeds that are tried above a cap, in caps. By the last the barrel lies along the
/// velocity, whatever is inherited.
pub const ABOVE_CAP: [f64; 6] = [1.001, 1.1, 1.3, PAST_CORNER, 4.0, 32.0];
/// How closely the least speed is found among such launches, as a share of it.
pub const ABOVE_CAP_WIDTH: f64 = 1e-7;

/// The slowest launch under thrust, as a share of what the thrust adds in one step.
pub const TRACE: f64 = 1e-9;

// Constant drag

/// The miss that is left on each axis, in tolerances.
pub const AXIS_MISS: f64 = 0.02;
/// How often a launch is found again from the muzzle that the last one gives. Three are usual.
pub const MAX_MUZZLE_ROUNDS: u32 = 40;
/// The points of the curve of hits in each wave of its ripple, and how often a stride is halved for them.
pub const POINTS_IN_STAIR: f64 = 4.0;
pub const MAX_RIPPLE_SPLITS: u32 = 10;
/// The airspeeds that Newton's method starts from on an axis that may be stopped at once, as shares
/// of what one step changes.
pub const STOPPED_STARTS: [f64; 4] = [-0.7, 0.7, -0.2, 0.2];

// Planets

/// The first flight time at which a branch round a planet can be joined, in times that a circular
/// orbit takes to turn by a radian, the factor to the next, and their count. The last is three orbits.
pub const START_TIMES: (f64, f64, u32) = (1.0 / 30.0, 1.4, 20);
/// The parts between two such times in which Kepler's orbit is tried, for a target that passes by.
pub const START_PARTS: u32 = 4;
/// A branch is joined where Kepler's orbit clears the ground by this factor. Just below, it folds back.
pub const SHALLOW: f64 = 1.005;
/// From there it is traced back to the ground: the longest and the shortest stride, as shares of the
/// flight time, and the most strides.
pub const BACKWARD_STRIDES: [f64; 2] = [0.1, 0.01];
pub const MAX_BACKWARD_STRIDES: u32 = 16;
/// A root that lies up to this share of the time before its first point is found by the slope there.
pub const GRAZING: f64 = 0.05;
/// Nearer to the centre than this, in radii, Kepler's orbit no longer stands for the flight.
pub const DEEP: f64 = 0.9;
/// A planet is alone if the whole pull at the pivot and at the target is its own to this share. The
/// rest is for drag in the step that measures the pull.
pub const OTHER_PULLS: f64 = 0.05;
/// The most flights that correct that orbit, before Newton's method takes over. Two are usual.
pub const MAX_ORBIT_ROUNDS: u32 = 8;
/// From these flight times on, in the unit of the starts, an exact flight takes its derivatives from
/// medium flights, and from fine ones.
pub const LONG_ORBIT: f64 = 4.0;
pub const LONGEST_ORBIT: f64 = 16.0;
/// How many starts may fail before the search leaves the rest untried.
pub const MAX_FAILED_STARTS: u32 = 4;
/// The fastest orbit, in about escape speeds, and the halvings that find one to 1e-6 of such a speed.
pub const FASTEST_ORBIT: f64 = 40.0;
pub const ORBIT_HALVINGS: u32 = 25;
/// The radius that is assumed for a planet inside a function of the user's, as a share of the
/// distance from its centre to the pivot or the target, whichever is nearer.
pub const HIDDEN_RADIUS: f64 = 0.5;

// The fan of launches that is the last resort

/// Its directions, in one plane.
pub const FAN_DIRECTIONS: u32 = 36;
/// Its speeds where the request leaves them free, in distances per natural time.
pub const FAN_SPEEDS: [f64; 3] = [0.7, 1.2, 2.0];
/// How long each launch is followed, in natural times: a low orbit takes about four and a half.
pub const FAN_TIME: f64 = 6.0;
/// How many of the nearest launches Newton's method starts from.
pub const FAN_STARTS: usize = 4;

// The least speed

/// From a refused shot, the walk to an allowed one starts with steps of this share of the flight
/// time, which grow by the second number. A gap in a wall that is narrower can go unseen.
pub const WALK_STRIDE: (f64, f64) = (0.01, 1.07);
/// The walk ends at steps of this size, about fifty to each side and a factor of 50 in the flight time.
pub const LAST_WALK_STRIDE: f64 = 0.29;
/// Round a planet its first step is this many times as long.
pub const PLANET_HASTE: f64 = 8.0;
/// At a minimum's own time there may be no hit: a step in `f32` or with a jump lands on stairs, and
/// a shot that is merely dropped has no speed to lose. So many flight times are tried, to both sides,
/// at square multiples of this share of it.
pub const NEIGHBOURS: (u32, f64) = (25, 1e-4);
/// How closely the edge of an obstacle is found, as a share of the flight time: usually, and round a
/// planet.
pub const EDGE_WIDTH: [f64; 2] = [1e-6, 1e-4];
/// What is added to a speed that is advised, as shares of it: each if the last fails its check. The
/// large ones cross a stair.
pub const ADVICE_MARGINS: [f64; 5] = [1e-11, 1e-4, 2e-3, 8e-3, 2e-2];

// The longest and the nearest shot

/// The first flight time that is tried on a linear rule's spheres, in steps. Each further one is the
/// second number times the last.
pub const FIRST_SPHERE: f64 = 0.01;
pub const SPHERE_TIME_GROWTH: f64 = 1.5;
/// The slope that is left at a minimum, as a share of its change across the bracket. The value is
/// then right to the square of this.
pub const LEVEL_SLOPE: f64 = 1e-8;
/// The most steps to each side of a minimum that are searched for a lower corner. One is usual.
pub const MAX_STEPS_ASIDE: u32 = 64;
/// A target and a shooter whose speeds add up to less than this share of the shot's give no third
/// arc. In a vacuum, Descartes' rule of signs shows that up to about a third.
pub const SLOW: f64 = 0.25;
/// The parts of the range of pitches that is tried: in open air, and among obstacles.
pub const PITCH_PARTS: [u32; 2] = [8, 45];
/// What is added to the best pitch of rough flights until an exact flight clears the same obstacles.
pub const PITCHES_ASIDE_DEG: [f64; 5] = [0.0, 0.2, -0.2, 1.0, -1.0];
/// How often the yaw is corrected for a cross wind or a target's motion.
pub const MAX_YAW_ROUNDS: u32 = 5;
/// The error of yaw that is left, in degrees: where it only adds its square to a figure, and for a
/// shot that must land on a line.
pub const YAW_ERROR_DEG: [f64; 2] = [2e-2, 1e-7];
/// The steps of a trial flight that is sure to land, and of one that nothing brings to an end.
pub const MAX_LANDING_STEPS: f64 = 65_536.0;
pub const MAX_OPEN_STEPS: f64 = 8192.0;

// The SIMD kernel for quadratic drag

/// The stride of its rough flights, in e-foldings at launch. Lanes cannot vary it along a flight.
pub const KERNEL_ROUGH_STRIDE: f64 = 0.25;
/// The most rough strides in a flight, rough rounds, and confirming flights. Past one of them the
/// general solver takes the target.
pub const KERNEL_MAX_STRIDES: f64 = 256.0;
pub const KERNEL_MAX_ROUNDS: u32 = 14;
pub const KERNEL_MAX_FLIGHTS: u32 = 8;
/// The rough stage ends after a correction from a miss below this share of the distance.
pub const KERNEL_ROUGH_MISS: f64 = 1e-4;
/// The stride of the flight that checks a fine one, as a share of that one's. RK4's error is then a
/// fifth as large, and so a quarter of the difference between the two.
pub const CHECKING_STRIDE: f64 = 2.0 / 3.0;
/// That estimate holds where the path is smooth: its level airspeed must be at least what gravity
/// adds in this many strides, or the turn at the apex is too sharp.
pub const SMOOTH_TURN: f64 = 3.0;

// Routes

/// The most legs that are solved one by one, under a linear rule and under another. A route with more
/// within one flight is sampled like a free path.
pub const MAX_LEGS: [usize; 2] = [16_384, 256];
/// Under quadratic drag or a cap, a shot that also moves sideways falls more slowly than one that was
/// fired straight up. It is taken to be down within this many times as long.
pub const SLOWEST_FALL: f64 = 1.5;

// Shots that bounce

/// The steps, substeps counted, that one search may fly: a few tenths of a second.
pub const BOUNCE_STEP_BUDGET: f64 = 6e6;
/// The fan's pitches lie within this angle of level, in degrees.
pub const BOUNCE_STEEPEST_DEG: f64 = 87.0;
/// The parts of that range: where the pitch alone is sought, and where the speed is too.
pub const BOUNCE_PITCH_PARTS: [u32; 2] = [58, 12];
/// The fan's yaws, where it turns all the way round.
pub const BOUNCE_YAWS: u32 = 24;
/// Its speeds where they are free: the first, in distances per natural time, a factor, and a count.
/// They lie closer where the speed alone is sought.
pub const BOUNCE_SPEEDS: [(f64, f64, u32); 2] = [(0.1, 1.07, 66), (0.1, 1.3, 18)];
/// How many of its launches are corrected.
pub const BOUNCE_STARTS: usize = 12;
/// The change of the launch that measures a derivative, as a share of it: the least and the most.
pub const BOUNCE_NUDGE: [f64; 2] = [1e-8, 1e-2];
/// Added to the normal equations' diagonal, as a share of their trace.
pub const BOUNCE_DAMPING: f64 = 1e-9;
/// How often a step that does not help is halved.
pub const BOUNCE_HALVINGS: i32 = 5;
/// Two hits whose launches differ by less than this share are one.
pub const BOUNCE_SAME_SHOT: f64 = 1e-3;

//! From the exact angles of a shot to those that the mount can really be turned to.

use std::ops::RangeInclusive;

use lobshot::Heading;
use serde::Serialize;

use crate::cannon::Cannon;
use crate::gearshift::{Drive, GEAR_RATIO, Rounding};
use crate::mount::{MountKind, WeaponKind, goggle_yaw_deg, turn_deg};
use crate::planner::{Plan, Planner};

/// The game's float32 steps add a few millionths of a degree to a plan.
const SLACK_DEG: f64 = 1e-4;

/// Something for each of a mount's two shafts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(inline))]
pub struct PitchAndYaw<T> {
    /// For the pitch shaft.
    pub pitch: T,
    /// For the yaw shaft.
    pub yaw: T,
}

impl<T> PitchAndYaw<T> {
    /// What `change` makes of each.
    pub fn map<U>(&self, change: impl Fn(&T) -> U) -> PitchAndYaw<U> {
        PitchAndYaw {
            pitch: change(&self.pitch),
            yaw: change(&self.yaw),
        }
    }
}

/// The gearshifts that drive a mount.
#[derive(Clone, Debug, PartialEq)]
pub struct Gearing {
    /// What they make of an angle.
    pub rounding: Rounding,
    /// The speeds that they can be fed; empty if these are not known.
    pub rpm: Vec<i32>,
    /// How near they must bring each angle.
    pub tolerance_deg: f64,
}

impl Gearing {
    /// Half of a gearshift's finest step, and a little more.
    pub const USUAL_TOLERANCE_DEG: f64 = 0.07;
}

/// How the player brings the mount to its angles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Steering {
    /// By planned instructions, at known speeds.
    Gearshifts,
    /// By whole degrees of the shafts, at any speed.
    Shafts,
    /// By a fixed mount's dial, in whole degrees.
    Dial,
    /// By eye, to the exact angles: nothing drives the mount, or its gearshifts overshoot by an
    /// unknown amount.
    Goggles,
}

impl Steering {
    /// How `cannon` is steered with this gearing.
    pub fn of(cannon: &Cannon, gearing: &Gearing) -> Self {
        if cannon.mount == MountKind::Fixed {
            Self::Dial
        } else if !cannon.has_shafts() {
            Self::Goggles
        } else if !gearing.rpm.is_empty() {
            Self::Gearshifts
        } else if gearing.rounding == Rounding::Exact {
            Self::Shafts
        } else {
            Self::Goggles
        }
    }

    /// Whether the mount may end far from the exact angles.
    pub fn is_coarse(self) -> bool {
        matches!(self, Self::Gearshifts | Self::Dial)
    }
}

impl Cannon {
    /// Whether shafts turn it. They do not while a player holds its handles.
    pub fn has_shafts(&self) -> bool {
        self.mount.has_shafts() && self.weapon.kind() != WeaponKind::HandledAutocannon
    }

    /// Its angles when freshly assembled. Assembly sets the pitch to 0, and a mortar's mount lifts
    /// it to its limit at once.
    pub fn rest(&self) -> Heading {
        Heading {
            pitch_deg: 0f64.clamp(self.pitch_range.lowest_deg, self.pitch_range.highest_deg),
            yaw_deg: self.facing.yaw_deg(),
        }
    }
}

/// One turn of the mount.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Turn {
    /// The angles at which it ends.
    pub reached: Heading,
    /// Whole degrees of the shafts, up and clockwise, where gearshifts turn by exactly their angle.
    pub shaft: Option<PitchAndYaw<i32>>,
    /// What to enter in the gearshifts, if their speeds are known.
    pub plans: Option<PitchAndYaw<Plan>>,
    /// Whether both angles end within the gearing's tolerance of the exact ones.
    pub within_tolerance: bool,
    /// Whether the yaw has farther to go than one gearshift's instructions turn it.
    pub is_cut_short: bool,
}

impl Turn {
    /// How long it takes, with both shafts running at once; 0 if that is not known.
    pub fn ticks(&self) -> u32 {
        let longer = |plans: &PitchAndYaw<Plan>| plans.pitch.ticks.max(plans.yaw.ticks);
        self.plans.as_ref().map_or(0, longer)
    }
}

/// A mount at its present angles.
#[derive(Clone, Debug)]
pub(crate) struct Turning {
    pub steering: Steering,
    pub gearing: Gearing,
    pub current: Heading,
    /// The degrees by which each angle may change.
    room: PitchAndYaw<RangeInclusive<f64>>,
    /// The middle of the yaw limits, whose far side the cannon must not swing through.
    middle_yaw_deg: Option<f64>,
    planners: Option<PitchAndYaw<Planner>>,
}

impl Turning {
    pub fn new(cannon: &Cannon, gearing: Gearing, current: Heading) -> Self {
        let (pitches, steering) = (cannon.pitch_range, Steering::of(cannon, &gearing));
        let middle_yaw_deg = cannon.yaw_limits.map(|[first, last]| first.midpoint(last));
        let room = PitchAndYaw {
            pitch: pitches.lowest_deg - current.pitch_deg..=pitches.highest_deg - current.pitch_deg,
            yaw: cannon
                .yaw_limits
                .map_or(f64::MIN..=f64::MAX, |[first, last]| {
                    let half = (last - first) / 2.0;
                    let offset = turn_deg(first + half, current.yaw_deg);
                    // A cannon that stands outside its limits may still turn in from there.
                    (-half - offset).min(0.0)..=(half - offset).max(0.0)
                }),
        };
        let planners = (steering == Steering::Gearshifts).then(|| {
            let planner =
                |drive, room: &RangeInclusive<f64>| Planner::new(drive, &gearing.rpm, room.clone());
            PitchAndYaw {
                pitch: planner(Drive::pitch(gearing.rounding, cannon.facing), &room.pitch),
                yaw: planner(Drive::yaw(gearing.rounding, cannon.version()), &room.yaw),
            }
        });
        Self {
            steering,
            gearing,
            current,
            room,
            middle_yaw_deg,
            planners,
        }
    }

    /// The turn that comes nearest to `exact`.
    pub fn toward(&self, exact: Heading) -> Turn {
        let (current, tolerance_deg) = (self.current, self.gearing.tolerance_deg);
        let pitch = exact.pitch_deg - current.pitch_deg;
        let yaw = match self.middle_yaw_deg {
            Some(middle) => turn_deg(middle, exact.yaw_deg) - turn_deg(middle, current.yaw_deg),
            None => turn_deg(current.yaw_deg, exact.yaw_deg),
        };
        let plans = self.planners.as_ref().map(|planners| {
            let both_ways = [yaw, yaw - 360f64.copysign(yaw)];
            let ways = &both_ways[..if self.middle_yaw_deg.is_some() { 1 } else { 2 }];
            PitchAndYaw {
                pitch: planners.pitch.plan(&[pitch], tolerance_deg),
                yaw: planners.yaw.plan(ways, tolerance_deg),
            }
        });
        let change = match (&plans, self.steering) {
            (Some(plans), _) => plans.map(|plan| plan.turn_deg),
            (None, Steering::Shafts) => PitchAndYaw {
                pitch: in_shaft_degrees(pitch, &self.room.pitch),
                yaw: in_shaft_degrees(yaw, &self.room.yaw),
            },
            (None, Steering::Dial) => PitchAndYaw {
                pitch: exact.pitch_deg.round() - current.pitch_deg,
                yaw: exact.yaw_deg.round() - current.yaw_deg,
            },
            (None, _) => PitchAndYaw { pitch, yaw },
        };
        let error = (change.pitch - pitch)
            .abs()
            .max(turn_deg(change.yaw, yaw).abs());
        let is_exact = self.gearing.rounding == Rounding::Exact
            && matches!(self.steering, Steering::Shafts | Steering::Gearshifts);
        Turn {
            reached: Heading {
                pitch_deg: current.pitch_deg + change.pitch,
                yaw_deg: goggle_yaw_deg(current.yaw_deg + change.yaw),
            },
            shaft: is_exact.then(|| change.map(|degrees| (degrees * GEAR_RATIO).round() as i32)),
            is_cut_short: plans.is_some()
                && yaw.abs() > 180.0
                && yaw.abs() > change.yaw.abs() + 1.0,
            plans,
            within_tolerance: error <= tolerance_deg + SLACK_DEG,
        }
    }
}

/// The turn nearest to `degrees` that whole degrees of the shaft make within `room`.
fn in_shaft_degrees(degrees: f64, room: &RangeInclusive<f64>) -> f64 {
    let shaft = degrees * GEAR_RATIO;
    let nearest = shaft.round() / GEAR_RATIO;
    if (room.start() - SLACK_DEG..=room.end() + SLACK_DEG).contains(&nearest) {
        nearest
    } else {
        shaft.trunc() / GEAR_RATIO
    }
}

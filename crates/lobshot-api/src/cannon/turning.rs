//! From exact angles to what the mount can really be turned to, and where that shot goes.

use glam::DVec3;
use lobshot::{Flight, Heading, Moving, Target};
use lobshot_cannons::{
    Drive, GEAR_RATIO, Instruction, MAX_ANGLE, MountKind, PitchRange, Plan, Planner, TICK_SECONDS,
    goggle_yaw_deg, turn_deg,
};
use serde::Serialize;

use super::checks::{Blame, named_within};
use super::setup::Setup;
use super::warnings::count;
use super::{CannonShot, PitchAndYaw};
use crate::Result;
use crate::numbers::{fixed, short, short_vector};

/// The shot that the mount really fires, when gearshifts or a fixed mount's whole degrees keep it
/// from the exact angles.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Reached {
    /// The pitch that it ends at.
    pub pitch: f64,
    /// The yaw that it ends at.
    pub yaw: f64,
    /// Whether both are within the gun's tolerance of the exact angles.
    pub within_tolerance: bool,
    /// How long each shaft turns.
    pub turning_ticks: PitchAndYaw<u32>,
    /// How long the turn takes, with both shafts running at once.
    pub turning_seconds: f64,
    /// Where the shell comes down through the target's height. For a hit on the way up, or a
    /// shell that never gets so high, its nearest point to the target.
    pub lands: [f64; 3],
    /// Blocks from there to the target.
    pub miss: f64,
}

pub(super) struct Turning {
    /// The mount's present angles.
    pub current: Heading,
    planners: Option<PitchAndYaw<Planner>>,
    whole_degrees: bool,
    tolerance_deg: f64,
}

/// Where a turn ends, and how it gets there.
pub(super) struct Turn {
    pub heading: Heading,
    pub plans: Option<PitchAndYaw<Plan>>,
    within_tolerance: bool,
}

impl Turning {
    pub fn new(setup: &Setup, current: Option<[f64; 2]>) -> Result<Self> {
        let cannon = &setup.cannon;
        let PitchRange {
            lowest_deg,
            highest_deg,
        } = cannon.pitch_range;
        let current = match current {
            // Assembly sets the pitch to 0, and a mortar's mount lifts it to its limit at once.
            None => Heading {
                pitch_deg: 0f64.clamp(lowest_deg, highest_deg),
                yaw_deg: cannon.facing.yaw_deg(),
            },
            Some([pitch, yaw]) => Heading {
                pitch_deg: named_within("the current pitch", pitch, lowest_deg..=highest_deg)
                    .blame("current")?,
                yaw_deg: named_within("the current yaw", yaw, -360.0..=360.0).blame("current")?,
            },
        };
        let planners = (!setup.rpm.is_empty()).then(|| {
            let room = lowest_deg - current.pitch_deg..=highest_deg - current.pitch_deg;
            PitchAndYaw {
                pitch: Planner::new(
                    Drive::pitch(setup.rounding, cannon.facing),
                    &setup.rpm,
                    room,
                ),
                yaw: Planner::new(
                    Drive::yaw(setup.rounding, cannon.version()),
                    &setup.rpm,
                    f64::MIN..=f64::MAX,
                ),
            }
        });
        Ok(Self {
            current,
            planners,
            whole_degrees: cannon.mount == MountKind::Fixed,
            tolerance_deg: setup.tolerance_deg,
        })
    }

    /// Whether the mount cannot be set to just any angle.
    pub fn is_coarse(&self) -> bool {
        self.planners.is_some() || self.whole_degrees
    }

    /// The mount's degrees from its present angles to `heading`: up, and clockwise.
    fn change(&self, heading: Heading) -> PitchAndYaw<f64> {
        PitchAndYaw {
            pitch: heading.pitch_deg - self.current.pitch_deg,
            yaw: turn_deg(self.current.yaw_deg, heading.yaw_deg),
        }
    }

    /// The same in the degrees of the shafts.
    pub fn shaft(&self, heading: Heading) -> PitchAndYaw<f64> {
        self.change(heading).map(|degrees| degrees * GEAR_RATIO)
    }

    pub fn toward(&self, exact: Heading) -> Option<Turn> {
        let change = self.change(exact);
        let plans = self.planners.as_ref().map(|planners| PitchAndYaw {
            pitch: planners.pitch.plan(&[change.pitch], self.tolerance_deg),
            yaw: planners.yaw.plan(
                &[change.yaw, change.yaw - 360f64.copysign(change.yaw)],
                self.tolerance_deg,
            ),
        });
        let (pitch_deg, yaw_deg) = match &plans {
            Some(plans) => (
                self.current.pitch_deg + plans.pitch.turn_deg,
                self.current.yaw_deg + plans.yaw.turn_deg,
            ),
            None if self.whole_degrees => (exact.pitch_deg.round() + 0.0, exact.yaw_deg.round()),
            None => return None,
        };
        let error = (pitch_deg - exact.pitch_deg)
            .abs()
            .max(turn_deg(yaw_deg, exact.yaw_deg).abs());
        Some(Turn {
            heading: Heading {
                pitch_deg,
                yaw_deg: goggle_yaw_deg(yaw_deg),
            },
            plans,
            // The game's float32 steps add a few millionths of a degree to a plan.
            within_tolerance: error <= self.tolerance_deg + 1e-4,
        })
    }
}

impl Turn {
    /// Follows `flight`, fired at the end of this turn, to a mark that the exact shot meets while
    /// `falling`. Also gives the ticks to the point where it lands.
    pub fn reached(
        &self,
        flight: &Flight<'_>,
        mark: Moving,
        exact_ticks: f64,
        falling: bool,
    ) -> (Reached, f64) {
        let landing = falling
            .then(|| flight.landing(mark.position_at(exact_ticks)[1]))
            .flatten();
        let end = landing.unwrap_or_else(|| flight.closest_approach(mark).state);
        let turning_ticks = self
            .plans
            .as_ref()
            .map_or_else(PitchAndYaw::default, |plans| {
                plans.as_ref().map(|plan| plan.ticks)
            });
        let reached = Reached {
            pitch: self.heading.pitch_deg,
            yaw: self.heading.yaw_deg,
            within_tolerance: self.within_tolerance,
            turning_ticks,
            turning_seconds: f64::from(turning_ticks.pitch.max(turning_ticks.yaw)) * TICK_SECONDS,
            lands: end.position,
            miss: DVec3::from(end.position).distance(mark.position_at(end.time).into()),
        };
        (reached, end.time)
    }
}

impl PitchAndYaw<f64> {
    /// Shaft degrees as whole gearshift angles, such as `up 360+85` and `right 121`.
    pub fn shaft_words(self) -> PitchAndYaw<String> {
        let words = |degrees: f64, [positive, negative]: [&str; 2]| {
            let whole = degrees.abs().round() as u32;
            let angles = (0..whole)
                .step_by(MAX_ANGLE as usize)
                .map(|done| (whole - done).min(MAX_ANGLE).to_string());
            match whole {
                0 => "none".to_owned(),
                _ => format!(
                    "{} {}",
                    if degrees > 0.0 { positive } else { negative },
                    angles.collect::<Vec<_>>().join("+")
                ),
            }
        };
        PitchAndYaw {
            pitch: words(self.pitch, ["up", "down"]),
            yaw: words(self.yaw, ["right", "left"]),
        }
    }
}

impl CannonShot {
    /// How to turn the mount and what comes of it, a line each; nothing if it can be set exactly.
    pub fn turning_lines(&self) -> Vec<String> {
        let Some(reached) = &self.reached else {
            return Vec::new();
        };
        let mut lines = Vec::new();
        let mut how = "Whole degrees give".to_owned();
        if let Some(PitchAndYaw { pitch, yaw }) = &self.gearshifts {
            let ticks = reached.turning_ticks;
            lines.push(format!(
                "Pitch gearshift: {} ({})",
                entries(pitch),
                count(ticks.pitch, "tick")
            ));
            lines.push(format!(
                "Yaw gearshift: {} ({})",
                entries(yaw),
                count(ticks.yaw, "tick")
            ));
            how = format!(
                "In {} s the mount reaches",
                short(reached.turning_seconds, 2)
            );
        }
        lines.push(format!(
            "{how} pitch {}° and yaw {}°.",
            fixed(reached.pitch, 3),
            fixed(reached.yaw, 3)
        ));
        let (lands, miss) = (short_vector(&reached.lands, 1), fixed(reached.miss, 2));
        lines.push(format!(
            "That shot lands at {lands}: {miss} blocks from the target."
        ));
        lines
    }
}

/// Instructions as a player enters them, such as `97° ×-2 at 16 rpm, then 3° ×1 at 1 rpm`.
pub fn entries(instructions: &[Instruction]) -> String {
    let entry =
        |line: &Instruction| format!("{}° ×{} at {} rpm", line.angle, line.modifier, line.rpm);
    match instructions {
        [] => "no turn".to_owned(),
        _ => instructions
            .iter()
            .map(entry)
            .collect::<Vec<_>>()
            .join(", then "),
    }
}

//! Where the laws without a plan are sent: by way of a top attack's turning point, to the target.

use glam::DVec3;

use crate::physics::horizontal;
use crate::{Law, Name, State};

/// Where a top attack's dive starts: blocks above the target, and short of it.
const DIVE_HEIGHT: f64 = 50.0;
const DIVE_STANDOFF: f64 = 20.0;
/// Ticks that the turn into the dive takes.
const TIP_OVER_TICKS: f64 = 4.0;
/// Blocks above the feet to aim, and how many more for each block to go, to stay off the ground.
const AIM_HEIGHT: f64 = 0.5;
const LOFT: f64 = 0.15;
/// Pursuit never sheds the climb that it has gained, so it takes less.
const PURSUIT_LOFT: f64 = 0.03;
/// Blocks to the side of a body at which to pass it; the mod bursts early on a path through it.
const BESIDE: f64 = 1.2;

pub(super) struct Course {
    diving: bool,
    has_body: bool,
    loft: f64,
}

impl Course {
    pub fn new(name: &Name, has_body: bool) -> Self {
        Self {
            diving: !name.top,
            loft: if name.law == Law::Pursuit {
                PURSUIT_LOFT
            } else {
                LOFT
            },
            has_body,
        }
    }

    /// The vector to fly along now, for a target at `feet`.
    pub fn line(&mut self, state: &State, feet: DVec3, launch_point: DVec3) -> DVec3 {
        let line = feet - state.position;
        let (distance, height) = (horizontal(line).length(), -line.y);
        let tipping_distance = DIVE_STANDOFF + TIP_OVER_TICKS * horizontal(state.velocity).length();
        self.diving |=
            height > DIVE_HEIGHT || (distance < tipping_distance && height > DIVE_HEIGHT / 2.0);
        if !self.diving {
            return line + DVec3::Y * DIVE_HEIGHT
                - horizontal(line).clamp_length_max(DIVE_STANDOFF);
        }
        let side = (feet - launch_point).cross(DVec3::Y).normalize_or(DVec3::X);
        let beside = if self.has_body {
            side * BESIDE
        } else {
            DVec3::ZERO
        };
        line + beside + DVec3::Y * (AIM_HEIGHT + self.loft * distance)
    }
}

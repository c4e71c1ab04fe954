//! A finished flight, from the range or from a recording.

use glam::DVec3;
use serde::{Deserialize, Serialize};

use crate::Attitude;

/// Blocks from the target's feet within which a burst counts as a hit.
pub const HIT_RADIUS: f64 = 2.5;

/// How a flight ended.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::VariantArray,
    strum::IntoStaticStr,
    strum::EnumMessage,
    strum::Display,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub enum Ending {
    /// It burst on command.
    Burst,
    /// The mod burst it, with a block or an entity just ahead.
    Impact,
    /// The mod burst it at the end of its life.
    Expired,
    /// It was removed harmlessly.
    Disarmed,
    /// Its stream ended or fell silent in mid-flight, so nobody knows what became of it.
    Dropped,
}

impl Ending {
    /// Whether the rocket burst, for whatever reason.
    pub fn is_burst(self) -> bool {
        matches!(self, Self::Burst | Self::Impact | Self::Expired)
    }
}

/// Where a rocket went, and what came of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Flight {
    /// The rocket's position at each tick from launch, in blocks.
    pub path: Vec<DVec3>,
    /// The target's feet at the same ticks; empty if there never was a target.
    pub target_path: Vec<DVec3>,
    /// Whether the path's end is only where the rocket believed its target to be. `miss` and `hit`
    /// are then measured from that belief, and not from the real target.
    pub target_is_estimate: bool,
    /// How it ended.
    pub ending: Ending,
    /// Blocks from the burst to the target's feet, if there were both.
    pub miss: Option<f64>,
    /// Degrees below the horizontal of its last tick's travel.
    pub dive_deg: f64,
    /// Whether it burst within [`HIT_RADIUS`].
    pub hit: bool,
}

impl Flight {
    pub(crate) fn new(path: Vec<DVec3>, target_path: Vec<DVec3>, ending: Ending) -> Self {
        let ends = path.last().zip(target_path.last());
        let miss = ends
            .filter(|_| ending.is_burst())
            .map(|(rocket, target)| rocket.distance(*target));
        let dive_deg = match path[..] {
            [.., before, last] => Attitude::along(before - last).pitch,
            _ => 0.0,
        };
        Self {
            path,
            target_path,
            target_is_estimate: false,
            ending,
            miss,
            dive_deg,
            hit: miss.is_some_and(|miss| miss <= HIT_RADIUS),
        }
    }

    /// Says how far from its target it burst, and whether that is the real target.
    pub fn miss_in_words(&self) -> Option<String> {
        let target = if self.target_is_estimate {
            "where it believed its target to be"
        } else {
            "its target"
        };
        self.miss
            .map(|miss| format!("{miss:.1} blocks from {target}"))
    }

    /// How many ticks it flew.
    pub fn ticks(&self) -> usize {
        self.path.len().saturating_sub(1)
    }
}

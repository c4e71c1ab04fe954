//! How a Sequenced Gearshift turns a mount.

use serde::{Deserialize, Serialize};

use crate::mount::Facing;
use crate::version::{CreateVersion, ModVersion};

/// Shaft degrees for each degree of the mount.
pub const GEAR_RATIO: f64 = 8.0;
/// The greatest angle of one instruction, in shaft degrees.
pub const MAX_ANGLE: u32 = 360;
/// The instructions that one gearshift holds.
pub const MAX_INSTRUCTIONS: usize = 5;
/// The speed above which shafts break, in rpm.
pub const MAX_RPM: u32 = 256;

/// One "Turn by Angle" line of a gearshift.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Instruction {
    /// Shaft degrees, 1 to 360.
    pub angle: u32,
    /// 1 or 2 for forwards at single or double speed; negative for reversed.
    pub modifier: i32,
    /// The speed that goes into the gearshift.
    pub rpm: i32,
}

/// What a gearshift makes of an angle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Rounding {
    /// Runs the nearest whole number of ticks.
    Nearest,
    /// Rounds the ticks up and runs two more.
    Overshoots,
    /// Runs as long as `Overshoots`, but the mount stops at the angle.
    Exact,
}

impl Rounding {
    /// How these two mods behave together.
    pub fn of(version: ModVersion, create: CreateVersion) -> Self {
        match create {
            CreateVersion::V0_5_0 => Self::Nearest,
            _ if version < ModVersion::V0_5_4 => Self::Overshoots,
            _ => Self::Exact,
        }
    }

    /// Its name in answers.
    pub fn name(self) -> &'static str {
        match self {
            Self::Nearest => "nearest",
            Self::Overshoots => "overshoots",
            Self::Exact => "exact",
        }
    }
}

/// A gearshift and the shaft of the mount that it drives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Drive {
    /// What the gearshift makes of an angle.
    pub rounding: Rounding,
    /// Whether positive rpm makes the mount's angle grow.
    pub positive_increases: bool,
}

impl Drive {
    /// The pitch shaft of a cannon that was built facing `facing`.
    pub fn pitch(rounding: Rounding, facing: Facing) -> Self {
        Self {
            rounding,
            positive_increases: matches!(facing, Facing::East | Facing::North),
        }
    }

    /// The yaw shaft.
    pub fn yaw(rounding: Rounding, version: ModVersion) -> Self {
        Self {
            rounding,
            positive_increases: version < ModVersion::V0_5_4,
        }
    }

    /// How many ticks `instruction` runs.
    pub fn ticks(self, instruction: Instruction) -> u32 {
        let ticks = f64::from(instruction.angle) / shaft_deg_per_tick(instruction);
        match self.rounding {
            Rounding::Nearest => (ticks + 0.5) as u32,
            Rounding::Overshoots | Rounding::Exact => (ticks.ceil() as u32).saturating_add(2),
        }
    }

    /// The degrees by which `instruction` changes the mount's angle.
    pub fn turn_deg(self, instruction: Instruction) -> f64 {
        let shaft_deg = match self.rounding {
            Rounding::Exact => f64::from(instruction.angle),
            _ => f64::from(self.ticks(instruction)) * shaft_deg_per_tick(instruction),
        };
        let positive = (instruction.rpm > 0) == (instruction.modifier > 0);
        let sign = if positive == self.positive_increases {
            1.0
        } else {
            -1.0
        };
        sign * shaft_deg / GEAR_RATIO
    }
}

/// In the game's own float32 steps, since they decide on which side of a whole tick an angle falls.
pub(crate) fn shaft_deg_per_tick(instruction: Instruction) -> f64 {
    let rpm = (instruction.rpm as f32 * instruction.modifier as f32).abs();
    f64::from(rpm * 3.0 / 10.0)
}

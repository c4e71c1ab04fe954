//! The figures of a cannon that its answers rest on.

use serde::Serialize;

use crate::cannon::Cannon;
use crate::turning::{Gearing, Steering};

/// What a cannon amounts to, in its version and on its server.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Particulars {
    /// The mod's version.
    pub mod_version: String,
    /// `big_cannon`, `autocannon`, `handle_autocannon` or `drop_mortar`.
    pub weapon: &'static str,
    /// The way the cannon was built.
    pub facing: &'static str,
    /// Blocks from the pivot to where the shell appears.
    pub spawn_distance: f64,
    /// The least and the greatest pitch, in degrees.
    pub pitch_limits: [f64; 2],
    /// How the mount is brought to its angles.
    pub steering: Steering,
    /// In blocks per tick², with the dimension counted in.
    pub gravity: f64,
    /// The fraction of speed lost in a tick, with dimension and fluid counted in.
    pub drag: f64,
    /// Whether that fraction grows with speed.
    pub quadratic_drag: bool,
}

impl Cannon {
    /// Its figures, when this gearing turns it.
    pub fn particulars(&self, gearing: &Gearing) -> Particulars {
        let air = self.air();
        Particulars {
            mod_version: self.version().to_string(),
            weapon: self.weapon.kind().name(),
            facing: self.facing.name(),
            spawn_distance: self.spawn_distance(),
            pitch_limits: [self.pitch_range.lowest_deg, self.pitch_range.highest_deg],
            steering: Steering::of(self, gearing),
            gravity: air.gravity,
            drag: air.loss,
            quadratic_drag: air.quadratic,
        }
    }
}

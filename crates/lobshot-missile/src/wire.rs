//! What the mod and a guidance server tell each other each tick.

use glam::DVec3;
use serde::{Deserialize, Serialize};

use crate::physics::in_world;
use crate::{Attitude, Hardware};

/// What the mod reports of a rocket after a tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct State {
    /// Ticks since launch.
    pub tick: u32,
    /// Where the rocket is, in blocks.
    pub position: DVec3,
    /// Its velocity, in blocks a tick.
    pub velocity: DVec3,
    /// Where the nose points.
    #[serde(flatten)]
    pub attitude: Attitude,
    /// What the seeker sees.
    pub sighting: Sighting,
}

/// What the seeker sees.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Sighting {
    /// It has not locked, or there is no seeker.
    #[default]
    NoLock,
    /// It has locked, but something is in the way.
    Hidden,
    /// It has locked, and sees its target.
    Visible {
        /// The target's feet, in blocks.
        position: DVec3,
        /// Blocks a tick. Minecraft may not know this of a walking player.
        velocity: DVec3,
    },
}

impl State {
    /// Whether every number is one that a Minecraft world can hold; NaN is not.
    pub fn is_sound(&self) -> bool {
        let angles = DVec3::new(self.attitude.pitch, self.attitude.yaw, 0.0);
        let seen = match self.sighting {
            Sighting::Visible { position, velocity } => in_world(position) && in_world(velocity),
            Sighting::NoLock | Sighting::Hidden => true,
        };
        seen && [self.position, self.velocity, angles]
            .into_iter()
            .all(in_world)
    }
}

/// What a guidance server answers. The mod applies it at the start of the next tick.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Reply {
    /// Degrees to add to the pitch.
    pub pitch_turn: f64,
    /// Degrees to add to the yaw.
    pub yaw_turn: f64,
    /// Burst where the rocket stands.
    pub explode: bool,
    /// Remove the rocket harmlessly.
    pub disarm: bool,
    /// What to install. The mod reads it at tick 1 only.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hardware: Option<Hardware>,
}

impl Reply {
    /// The reply that removes a rocket harmlessly.
    pub fn disarming() -> Self {
        Self {
            disarm: true,
            ..Self::default()
        }
    }
}

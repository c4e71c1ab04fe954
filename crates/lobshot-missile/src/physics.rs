//! The mod's constants and its step.

use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

/// The ticks that Minecraft takes in a second.
pub const TICKS_PER_SECOND: u32 = 20;
/// The tick at which a rocket bursts, whatever it is told.
pub const LIFETIME_TICKS: u32 = 200;

/// The mod's gravity, in blocks a tick each tick.
pub(crate) const GRAVITY: DVec3 = DVec3::new(0.0, -0.2, 0.0);
/// The share of its velocity that a rocket keeps each tick.
pub(crate) const DRAG_FACTOR: f64 = 0.95;
/// The longest turn of one tick that the mod means to allow, in degrees.
pub const TURN_LIMIT_DEG: f64 = 10.0;
/// Blocks from a standing player's feet to their eyes.
pub const EYE_HEIGHT: f64 = 1.62;
/// Blocks from the origin that no coordinate of a Minecraft world exceeds.
pub(crate) const WORLD_EDGE: f64 = 30_000_000.0;

/// The width of a chunk, in blocks.
pub const CHUNK_BLOCKS: u32 = 16;
/// The chunks around each player within which a Minecraft server ticks entities, unless its
/// `simulation-distance` is changed. The mod loads no chunks, so a rocket hangs in the air beyond.
pub const USUAL_SIMULATION_DISTANCE: u32 = 10;

/// The least simulation distance, in chunks, at which a player at `player` keeps `rocket` ticking.
pub fn chunks_apart(player: DVec3, rocket: DVec3) -> u32 {
    let chunk = |point: DVec3| (horizontal(point) / f64::from(CHUNK_BLOCKS)).floor();
    (chunk(rocket) - chunk(player)).abs().max_element() as u32
}

/// Whether every coordinate is a number that a Minecraft world can hold.
pub(crate) fn in_world(point: DVec3) -> bool {
    point.abs().cmple(DVec3::splat(WORLD_EDGE)).all()
}

/// The velocity one tick later. The rocket then moves by the whole of it.
pub(crate) fn accelerate(velocity: DVec3, thrust: DVec3) -> DVec3 {
    (velocity + (thrust + GRAVITY)) * DRAG_FACTOR
}

/// A turn (pitch, yaw) as a mod that enforces its limit applies it.
pub(crate) fn limit_turn(turn_deg: DVec2) -> DVec2 {
    turn_deg.clamp_length_max(TURN_LIMIT_DEG)
}

/// `vector` without its vertical part.
pub(crate) fn horizontal(vector: DVec3) -> DVec3 {
    vector.with_y(0.0)
}

/// Where a nose points, in the mod's angles: the negation of the F3 screen's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Attitude {
    /// Degrees; +90 is up.
    pub pitch: f64,
    /// Degrees; 0 is south (+z) and +90 is east (+x).
    pub yaw: f64,
}

impl Attitude {
    /// The attitude that points along `direction`, which may have any length.
    pub fn along(direction: DVec3) -> Self {
        Self {
            pitch: libm::atan2(direction.y, horizontal(direction).length()).to_degrees(),
            yaw: libm::atan2(direction.x, direction.z).to_degrees(),
        }
    }

    /// The unit vector along the nose.
    pub fn nose(self) -> DVec3 {
        let (rise, run) = libm::sincos(self.pitch.to_radians());
        let (east, south) = libm::sincos(self.yaw.to_radians());
        DVec3::new(east * run, rise, south * run)
    }

    /// The turn (pitch, yaw) in degrees that points the nose along `direction`.
    ///
    /// It never tips the nose over the vertical, even where that is shorter: Minecraft clamps an
    /// entity's pitch to ±90°.
    pub(crate) fn turn_to(self, direction: DVec3) -> DVec2 {
        let wanted = Self::along(direction);
        DVec2::new(wanted.pitch - self.pitch, wanted.yaw - self.yaw)
            .map(|deg| libm::remainder(deg, 360.0))
    }
}

/// How a rocket's motor, airframe and sensors behave. Each noise is a standard deviation.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Parts {
    /// Blocks a tick that the motor adds each tick.
    pub thrust: f64,
    /// The first tick without thrust.
    pub burn_ticks: u32,
    /// Noise of the thrust, as a share of it.
    pub thrust_noise: f64,
    /// Degrees by which pitch and yaw each wander in a tick.
    pub nose_noise_deg: f64,
    /// Blocks by which each coordinate of the reported position is off.
    pub position_noise: f64,
    /// Blocks a tick by which each coordinate of the reported velocity is off.
    pub velocity_noise: f64,
    /// Blocks by which each coordinate of the seeker's report is off.
    pub seeker_noise: f64,
}

impl Parts {
    /// The only parts that the mod has today.
    pub const SHIPPED: Self = Self {
        thrust: 0.4,
        burn_ticks: 60,
        thrust_noise: 0.01,
        nose_noise_deg: 8.0,
        position_noise: 0.0,
        velocity_noise: 0.0,
        seeker_noise: 0.0,
    };

    /// The greatest horizontal distance, in blocks, at which any steering could bring a rocket to
    /// a point `rise` blocks above its launch, or `None` if it cannot climb so high. The rocket
    /// starts at `launch_speed` blocks a tick toward the point.
    ///
    /// The step is linear, so the points that it can reach at a tick fill a sphere about the
    /// point to which it would drift.
    pub fn reach(&self, rise: f64, launch_speed: f64) -> Option<f64> {
        let (mut centre, mut drift) = (DVec3::ZERO, DVec3::X * launch_speed);
        let (mut radius, mut growth) = (0.0, 0.0);
        let cut_at = |tick| {
            drift = accelerate(drift, DVec3::ZERO);
            centre += drift;
            growth = (growth
                + if tick < self.burn_ticks {
                    self.thrust
                } else {
                    0.0
                })
                * DRAG_FACTOR;
            radius += growth;
            let squared = radius * radius - (rise - centre.y) * (rise - centre.y);
            (squared >= 0.0).then(|| centre.x + libm::sqrt(squared))
        };
        (1..=LIFETIME_TICKS).filter_map(cut_at).reduce(f64::max)
    }
}

impl Default for Parts {
    fn default() -> Self {
        Self::SHIPPED
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn angles_follow_the_mod() {
        let nose = |pitch, yaw| Attitude { pitch, yaw }.nose();
        assert!(nose(0.0, 0.0).abs_diff_eq(DVec3::Z, 1e-15));
        assert!(nose(0.0, 90.0).abs_diff_eq(DVec3::X, 1e-15));
        assert!(nose(90.0, 33.0).abs_diff_eq(DVec3::Y, 1e-15));
    }

    #[test]
    fn a_turn_takes_the_short_way_but_not_over_the_vertical() {
        let attitude = |pitch, yaw| Attitude { pitch, yaw };
        let turn = attitude(370.0, 895.0).turn_to(attitude(15.0, -175.0).nose());
        assert!(turn.abs_diff_eq(DVec2::new(5.0, 10.0), 1e-9));
        let turn = attitude(-85.0, 0.0).turn_to(attitude(-85.0, 170.0).nose());
        assert!(turn.abs_diff_eq(DVec2::new(0.0, 170.0), 1e-9));
    }
}

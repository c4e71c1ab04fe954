//! The steering laws that look only at the present tick.

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::track::Track;
use crate::State;
use crate::physics::{DRAG_FACTOR, GRAVITY};

/// How a rocket steers for its target.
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
pub enum Law {
    /// Plans the whole flight with the mod's own step, to arrive on a whole tick.
    Predict,
    /// Pushes toward the target, and ignores the velocity that it has.
    Pursuit,
    /// Puts the next velocity on the line to the target, as fast as it can.
    Sphere,
    /// Like sphere, but slows down before the target.
    Brake,
    /// Proportional navigation: turns against the drift of the line to the target.
    #[serde(rename = "pn")]
    #[strum(serialize = "pn")]
    Proportional,
}

/// The nose direction, a unit vector, at which `thrust` (blocks a tick each tick) and gravity
/// together push along `direction`.
///
/// For a direction α above the horizontal that is the pitch α + asin((g / thrust)·cos α). A motor
/// too weak for that comes as near as it can.
pub fn against_gravity(direction: DVec3, thrust: f64) -> DVec3 {
    onto_line(GRAVITY, direction, thrust, f64::INFINITY)
}

/// The nose direction that puts `drift` plus the thrust on the line along `direction`.
///
/// The sphere of all thrusts cuts that line twice. This takes the root nearer to `speed`, or the
/// nearest point if there is none.
fn onto_line(drift: DVec3, direction: DVec3, thrust: f64, speed: f64) -> DVec3 {
    let line = direction.normalize_or(DVec3::Y);
    let aside = drift.reject_from_normalized(line);
    let spare = libm::sqrt((thrust * thrust - aside.length_squared()).max(0.0));
    (line * spare.copysign(speed - drift.dot(line)) - aside).normalize_or(line)
}

pub(super) fn sphere(state: &State, direction: DVec3, thrust: f64) -> DVec3 {
    onto_line(state.velocity + GRAVITY, direction, thrust, f64::INFINITY)
}

pub(super) fn brake(state: &State, line: DVec3, thrust: f64) -> DVec3 {
    /// Blocks a tick at which some tick is sure to fall within the hit radius.
    const ARRIVAL_SPEED: f64 = 2.0;
    /// The share of the thrust that braking counts on; drag helps, and steering takes the rest.
    const BRAKING_SHARE: f64 = 0.8;
    let speed =
        libm::sqrt(ARRIVAL_SPEED * ARRIVAL_SPEED + 2.0 * BRAKING_SHARE * thrust * line.length());
    onto_line(state.velocity + GRAVITY, line, thrust, speed)
}

pub(super) fn proportional(
    state: &State,
    line: DVec3,
    target_velocity: DVec3,
    thrust: f64,
) -> DVec3 {
    const NAVIGATION_GAIN: f64 = 4.0;
    /// Blocks a tick. A rocket starts at rest, and would not steer at all by its true closing speed.
    const MIN_CLOSING_SPEED: f64 = 2.0;
    let along = line.normalize_or(DVec3::Y);
    let relative = target_velocity - state.velocity;
    let line_drift = relative.reject_from_normalized(along) / line.length().max(1.0);
    let closing_speed = MIN_CLOSING_SPEED.max(-relative.dot(along));
    let wanted = line_drift * (NAVIGATION_GAIN * closing_speed);
    let drag = state.velocity * (DRAG_FACTOR - 1.0);
    onto_line(GRAVITY + drag - wanted, along, thrust, f64::INFINITY)
}

/// Where to meet the target, if the rocket keeps about its speed.
pub(super) fn lead(state: &State, track: &Track) -> DVec3 {
    /// Blocks a tick, about the mean of a short flight.
    const MIN_SPEED: f64 = 4.0;
    let speed = state.velocity.length().max(MIN_SPEED);
    track.after(track.position().distance(state.position) / speed)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Attitude;

    #[test]
    fn gravity_compensation_matches_its_closed_form() {
        for pitch in (-85..=85).step_by(5).map(f64::from) {
            let nose = against_gravity(Attitude { pitch, yaw: 40.0 }.nose(), 0.4);
            let expected = pitch + (0.5 * pitch.to_radians().cos()).asin().to_degrees();
            assert!((Attitude::along(nose).pitch - expected).abs() < 1e-9);
        }
    }

    #[test]
    fn both_roots_put_the_velocity_on_the_line() {
        let drift = DVec3::new(5.0, -0.24, 0.0);
        for (speed, expected) in [(f64::INFINITY, 5.32), (2.0, 4.68)] {
            let next = drift + onto_line(drift, DVec3::X, 0.4, speed) * 0.4;
            assert!(next.abs_diff_eq(DVec3::X * expected, 1e-12));
        }
    }

    #[test]
    fn a_line_out_of_reach_draws_all_the_thrust() {
        let nose = onto_line(DVec3::new(5.0, 0.0, 3.0), DVec3::X, 0.4, f64::INFINITY);
        assert!(nose.abs_diff_eq(DVec3::NEG_Z, 1e-12));
    }
}

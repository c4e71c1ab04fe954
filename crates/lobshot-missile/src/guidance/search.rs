//! Lock-on after launch: gain height on the way to a place, then sweep the seeker over it.

use glam::DVec3;

use super::airframe::Airframe;
use super::laws::against_gravity;
use crate::physics::horizontal;
use crate::{Disarm, State};

/// Blocks above the place from which the seeker sees over most cover.
const LOOKOUT_HEIGHT: f64 = 22.0;
/// Blocks from the place at which the sweep may start.
const LOOKOUT_DISTANCE: f64 = 90.0;
/// Blocks above the place below which a rocket that has found nothing gives up.
const MIN_HEIGHT: f64 = 4.0;
const SWEEP_TICKS: u32 = 25;
/// The sweep widens by this angle each tick, in radians.
const SWEEP_GROWTH: f64 = 0.02;
/// The golden angle, in radians, which spreads the looks evenly.
const SWEEP_STEP: f64 = 2.4;

pub(super) struct Search {
    place: DVec3,
    swept_ticks: u32,
}

impl Search {
    pub fn new(place: DVec3) -> Self {
        Self {
            place,
            swept_ticks: 0,
        }
    }

    /// Where to point the nose, until it is time to give up.
    pub fn steer(&mut self, state: &State, airframe: &Airframe) -> Result<DVec3, Disarm> {
        let line = self.place - state.position;
        let distance = horizontal(line).length();
        // The rocket rises on for a while after its nose comes down, the longer the slower it turns.
        let rising_ticks = if airframe.turns_are_limited() {
            14.0
        } else {
            4.0
        };
        let height_in = |ticks: f64| ticks * state.velocity.y - line.y;
        let arrived = distance < LOOKOUT_DISTANCE && height_in(rising_ticks) > LOOKOUT_HEIGHT;
        if self.swept_ticks == 0 && !arrived && airframe.burn_left(state) > 0 {
            let run = (distance - LOOKOUT_DISTANCE).max(LOOKOUT_HEIGHT);
            let rise = line.y + LOOKOUT_HEIGHT * 1.5;
            let direction = horizontal(line).normalize_or_zero() * run + DVec3::Y * rise;
            return Ok(against_gravity(direction, airframe.thrust()));
        }
        self.swept_ticks += 1;
        if self.swept_ticks > SWEEP_TICKS || height_in(4.0) < MIN_HEIGHT {
            return Err(Disarm::NoLock);
        }
        let ticks = f64::from(self.swept_ticks);
        let centre = line.normalize_or(DVec3::NEG_Y);
        let (across, up) = centre.any_orthonormal_pair();
        let (sin, cos) = libm::sincos(ticks * SWEEP_STEP);
        Ok(centre + (across * cos + up * sin) * (ticks * SWEEP_GROWTH))
    }
}

//! Learns in flight what the mod does not report: the motor's thrust, and whether turns are limited.

use glam::{DVec2, DVec3};

use crate::physics::{DRAG_FACTOR, accelerate, limit_turn};
use crate::{Parts, State};

/// The logarithm of the odds against a reply being late, which are taken to be 9 to 1.
const LATE_LOG_ODDS: f64 = 2.2;
/// The logarithm of the odds at which turns count as limited. One late reply does not reach it.
const LIMIT_LOG_ODDS: f64 = 3.0;

pub(super) struct Airframe {
    burn_ticks: u32,
    /// The mean of `thrust_samples` measurements, in blocks a tick each tick.
    thrust: f64,
    thrust_samples: f64,
    /// The logarithm of the odds that the mod limits turns.
    limit_log_odds: f64,
    previous: Option<State>,
    /// The last two turns that were asked for, newest first, in degrees.
    turns: [DVec2; 2],
}

impl Airframe {
    pub fn new(burn_ticks: u32) -> Self {
        Self {
            burn_ticks,
            thrust: Parts::SHIPPED.thrust,
            thrust_samples: 0.0,
            limit_log_odds: 0.0,
            previous: None,
            turns: [DVec2::ZERO; 2],
        }
    }

    /// Blocks a tick that the motor adds each tick while it burns.
    pub fn thrust(&self) -> f64 {
        self.thrust
    }

    /// How many of the ticks after `state` have thrust.
    pub fn burn_left(&self, state: &State) -> usize {
        (self.burn_ticks - 1).saturating_sub(state.tick) as usize
    }

    pub fn turns_are_limited(&self) -> bool {
        self.limit_log_odds > LIMIT_LOG_ODDS
    }

    /// In the first ticks a nose is not yet known to be either limited or free.
    pub fn turns_are_free(&self) -> bool {
        self.limit_log_odds < -LIMIT_LOG_ODDS
    }

    /// Notes that the nose was told to point along `direction` in reply to `state`.
    pub fn asked(&mut self, state: &State, direction: DVec3) {
        self.turns = [state.attitude.turn_to(direction), self.turns[0]];
    }

    pub fn observe(&mut self, state: &State) {
        let previous = self.previous.replace(*state);
        if let Some(previous) =
            previous.filter(|previous| state.tick.checked_sub(previous.tick) == Some(1))
        {
            self.measure_thrust(&previous, state);
            self.weigh_turn(&previous, state);
        }
    }

    fn measure_thrust(&mut self, previous: &State, state: &State) {
        if self.burn_left(previous) > 0 {
            let push = (state.velocity - accelerate(previous.velocity, DVec3::ZERO)) / DRAG_FACTOR;
            // One wild reading, from a bump or a noisy sensor, must not wreck the mean.
            let measured = push
                .dot(state.attitude.nose())
                .clamp(self.thrust / 2.0, self.thrust * 2.0);
            self.thrust_samples += 1.0;
            self.thrust += (measured - self.thrust) / self.thrust_samples;
        }
    }

    /// Compares the turn that the nose made with what a free and a limited nose would have made.
    fn weigh_turn(&mut self, previous: &State, state: &State) {
        let (before, after) = (previous.attitude, state.attitude);
        let turned = DVec2::new(after.pitch - before.pitch, after.yaw - before.yaw);
        // The first tick has no noise.
        let noise_deg = if state.tick == 1 {
            1.0
        } else {
            Parts::SHIPPED.nose_noise_deg
        };
        let neg_log_likelihood = |turns: [DVec2; 2]| {
            let [on_time, late] =
                turns.map(|turn| ((turned - turn) / noise_deg).length_squared() / 2.0);
            on_time.min(late + LATE_LOG_ODDS)
        };
        self.limit_log_odds +=
            neg_log_likelihood(self.turns) - neg_log_likelihood(self.turns.map(limit_turn));
    }
}

//! Follows a target from its positions alone, since the mod may report a runner as standing.
//!
//! Two models compete: a least-squares [`Line`], which calms a noisy seeker, and a [`Turn`], which
//! trusts every sighting. The turn is used while it foretells the next sighting clearly better.

use glam::DVec3;

use super::turn::Turn;

/// Sightings that the line remembers: enough to calm a noisy seeker, few enough to follow a bend.
const MEMORY: f64 = 8.0;
/// The share of a model's past squared errors that still counts one tick later.
const ERROR_MEMORY: f64 = 0.9;
/// The turn is used while its squared error is below this share of the line's.
const TURN_ADVANTAGE: f64 = 0.5;
/// The squared error, in square blocks, below which the line is as good as exact.
const NEGLIGIBLE_ERROR: f64 = 1e-3;

#[derive(Clone, Debug)]
pub(super) struct Track {
    line: Line,
    turn: Turn,
    /// The fading sums of the two models' squared errors, in square blocks.
    line_error: f64,
    turn_error: f64,
    /// The target's feet at each tick from now. It is empty while the line is used.
    forecast: Vec<DVec3>,
    tick: u32,
    seen_tick: u32,
}

#[derive(Clone, Copy, Debug)]
struct Line {
    position: DVec3,
    velocity: DVec3,
    sightings: f64,
}

impl Line {
    /// Takes in a sighting that came `gap` ticks after the one before.
    fn correct(&mut self, seen: DVec3, gap: u32) {
        // After a spell out of sight the old line says little, so the fit starts afresh.
        self.sightings = if gap > 1 {
            2.0
        } else {
            MEMORY.min(self.sightings + 1.0)
        };
        // These gains make the estimate the least-squares line through the sightings.
        let (count, error) = (self.sightings, seen - self.position);
        let scale = count * (count + 1.0);
        self.position += error * ((4.0 * count - 2.0) / scale);
        self.velocity += error * (6.0 / scale / f64::from(gap));
    }
}

impl Track {
    pub fn new(position: DVec3, tick: u32) -> Self {
        Self {
            line: Line {
                position,
                velocity: DVec3::ZERO,
                sightings: 1.0,
            },
            turn: Turn::new(position, DVec3::ZERO),
            line_error: 0.0,
            turn_error: 0.0,
            forecast: Vec::new(),
            tick,
            seen_tick: tick,
        }
    }

    /// The target's feet, in blocks.
    pub fn position(&self) -> DVec3 {
        self.after(0.0)
    }

    /// The target's velocity, in blocks a tick.
    pub fn velocity(&self) -> DVec3 {
        if self.is_turning() {
            self.turn.step
        } else {
            self.line.velocity
        }
    }

    /// Whether the target has been turning lately, so that its forecast is uncertain.
    pub fn is_turning(&self) -> bool {
        !self.forecast.is_empty()
    }

    /// Where the target is expected in `ticks`.
    pub fn after(&self, ticks: f64) -> DVec3 {
        if !self.is_turning() {
            return self.line.position + self.line.velocity * ticks;
        }
        let index = (ticks as usize).min(self.forecast.len() - 2);
        self.forecast[index].lerp(self.forecast[index + 1], ticks - index as f64)
    }

    pub fn hidden_ticks(&self) -> u32 {
        self.tick.saturating_sub(self.seen_tick)
    }

    /// Moves the estimate on to `tick`, and corrects it if the target is `seen` somewhere.
    pub fn update(&mut self, tick: u32, seen: Option<DVec3>) {
        self.line.position += self.line.velocity * f64::from(tick.saturating_sub(self.tick));
        self.tick = tick;
        self.forecast.clear();
        let Some(seen) = seen else { return };
        let gap = self.hidden_ticks().max(1);
        // A turn shows only in three sightings in a row, so the fourth is the first test of it.
        if gap == 1 && self.line.sightings >= 3.0 {
            self.line_error =
                self.line_error * ERROR_MEMORY + seen.distance_squared(self.line.position);
            self.turn_error =
                self.turn_error * ERROR_MEMORY + seen.distance_squared(self.turn.next());
        }
        self.line.correct(seen, gap);
        self.seen_tick = tick;
        if gap > 1 {
            self.turn = Turn::new(seen, self.line.velocity);
        } else {
            self.turn.update(seen);
        }
        if self.turn_error + NEGLIGIBLE_ERROR < TURN_ADVANTAGE * self.line_error {
            self.forecast.extend(self.turn.forecast());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_sightings_give_the_velocity_and_it_carries_on_out_of_sight() {
        let at = |tick: u32| DVec3::new(5.0, 64.0, 0.28 * f64::from(tick));
        let mut track = Track::new(at(1), 1);
        track.update(2, Some(at(2)));
        track.update(12, None);
        assert!(track.position().abs_diff_eq(at(12), 1e-12));
        assert_eq!(track.hidden_ticks(), 10);
    }

    #[test]
    fn it_follows_a_target_that_turns_back() {
        let at = |tick: u32| DVec3::X * (20.0 - f64::from(tick)).abs();
        let mut track = Track::new(at(0), 0);
        (1..=35).for_each(|tick| track.update(tick, Some(at(tick))));
        assert!(track.velocity().abs_diff_eq(DVec3::X, 0.1), "{track:?}");
    }

    #[test]
    fn a_circling_target_is_forecast_round_its_bend() {
        let at = |tick: u32| (DVec3::X * 12.5).rotate_y(0.12 * f64::from(tick));
        let mut track = Track::new(at(0), 0);
        (1..=10).for_each(|tick| track.update(tick, Some(at(tick))));
        let tangent = at(10) + (at(10) - at(9)) * 5.0;
        assert!(tangent.distance(at(15)) > 2.5);
        assert!(track.after(5.0).distance(at(15)) < 0.7);
    }

    #[test]
    fn a_noisy_seeker_is_not_taken_for_a_turning_target() {
        let mut random = lobshot::Random::new(1);
        let mut track = Track::new(DVec3::ZERO, 0);
        for tick in 1..200 {
            let noise = DVec3::from_array([(); 3].map(|()| 0.1 * random.normal()));
            track.update(tick, Some(DVec3::X * 1.5 * f64::from(tick) + noise));
            assert!(tick < 10 || !track.is_turning(), "at tick {tick}");
        }
    }
}

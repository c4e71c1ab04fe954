//! Fits one rule to a track, by flying it.

use alloc::vec::Vec;

use libm::{floor, round, sqrt};

use super::least_squares::{Unknown, least_squares, squares};
use super::length;
use super::track::{EXACT, Sighting, Track};
use crate::vector::Vector;
use crate::{Game, State};

/// The origin, the launch velocity, gravity and drag.
pub type Unknowns = [f64; 8];
pub const GRAVITY: usize = 6;
pub const DRAG: usize = 7;

/// Which moment of the flight a row shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sampling {
    /// The step nearest to its time, which may have been rounded.
    NearestStep,
    /// Its own time, between two steps if need be.
    Between,
    /// The last step before it.
    LastStep,
    /// One step for each change of position.
    CountedSteps,
}

impl Sampling {
    fn steps(self, seen: &Sighting, first: &Sighting, dt: f64) -> f64 {
        match self {
            Self::NearestStep => round(seen.time / dt),
            Self::Between => seen.time / dt,
            Self::LastStep => floor(seen.time / dt + 1e-6),
            Self::CountedSteps => Self::LastStep.steps(first, first, dt) + f64::from(seen.moves),
        }
    }
}

/// A rule with the launch that suits it best.
#[derive(Clone)]
pub struct Fit {
    pub game: Game,
    pub sampling: Sampling,
    pub unknowns: Unknowns,
    /// Three for each sighting, then those of what is known about the launch.
    errors: Vec<f64>,
    sightings: usize,
    /// How far each unknown moves for each unit of noise.
    pub sensitivities: Unknowns,
}

impl Fit {
    /// Improves the `free` unknowns by Gauss-Newton steps. Fails if the rule cannot fly from `start`.
    pub fn new(
        track: &Track,
        game: &Game,
        sampling: Sampling,
        start: Unknowns,
        free: [bool; 8],
    ) -> Option<Self> {
        let mut fit = Self {
            game: game.clone(),
            sampling,
            unknowns: start,
            errors: Vec::new(),
            sightings: track.sightings.len(),
            sensitivities: [0.0; 8],
        };
        let (speed, time) = (track.extent / track.duration(), track.duration());
        let unknown = |&index: &usize| match index {
            0..3 => Unknown::new(start[index], track.extent),
            GRAVITY => Unknown::new(start[index], speed / time).at_least(0.0),
            DRAG => Unknown::new(start[index], start[DRAG].max(1e-2 / time.max(track.extent)))
                .at_least(0.0),
            _ => Unknown::new(start[index], speed),
        };
        let indices: Vec<usize> = (0..8).filter(|&index| free[index]).collect();
        let with = |values: &[f64]| {
            let mut all = start;
            indices
                .iter()
                .zip(values)
                .for_each(|(&index, value)| all[index] = *value);
            all
        };
        let unknowns: Vec<Unknown> = indices.iter().map(unknown).collect();
        let best = least_squares(&unknowns, |values| fit.errors_at(track, &with(values)))?;
        for (place, &index) in indices.iter().enumerate() {
            fit.sensitivities[index] = best.standard_error(place);
        }
        (fit.unknowns, fit.errors) = (with(&best.values), best.errors);
        (fit.game.gravity, fit.game.drag) = (fit.unknowns[GRAVITY], fit.unknowns[DRAG]);
        Some(fit)
    }

    fn errors_at(&self, track: &Track, unknowns: &Unknowns) -> Option<Vec<f64>> {
        let [x, y, z, vx, vy, vz, gravity, drag] = *unknowns;
        let rule = self
            .game
            .clone()
            .with_gravity(gravity)
            .with_drag(drag)
            .rule()
            .ok()?;
        let (mut state, mut taken) = (State::launch([x, y, z], [vx, vy, vz]), 0.0);
        let mut errors = Vec::with_capacity(3 * self.sightings + 4);
        for seen in &track.sightings {
            let steps = self.sampling.steps(seen, &track.sightings[0], self.game.dt);
            while taken + 1.0 <= steps {
                (state, taken) = (rule.step(state)?, taken + 1.0);
            }
            let mut position = state.position;
            if steps > taken {
                let rest = rule.fly(state.position, state.velocity).ok()?;
                position = rest.state_at((steps - taken) * self.game.dt)?.position;
            }
            errors.extend((0..3).map(|axis| position[axis] - seen.position[axis]));
        }
        let (launch, lever) = ([vx, vy, vz], track.duration());
        if let Some((known, weight)) = track.known_velocity {
            errors.extend((0..3).map(|axis| weight * lever * (launch[axis] - known[axis])));
        }
        errors.extend(
            track
                .known_speed
                .map(|known| EXACT * lever * (length(launch) - known)),
        );
        Some(errors)
    }

    pub fn origin(&self) -> [f64; 3] {
        core::array::from_fn(|axis| self.unknowns[axis])
    }

    pub fn velocity(&self) -> [f64; 3] {
        core::array::from_fn(|axis| self.unknowns[3 + axis])
    }

    /// The sum that the fit makes least.
    pub fn squares(&self) -> f64 {
        squares(&self.errors)
    }

    fn misses(&self) -> &[f64] {
        &self.errors[..3 * self.sightings]
    }

    pub fn residual(&self) -> f64 {
        sqrt(squares(self.misses()) / self.sightings as f64)
    }

    pub fn worst(&self) -> f64 {
        sqrt(self.misses().chunks(3).map(squares).fold(0.0, f64::max))
    }

    /// How much each miss resembles the one before, from 0 for noise to 1 for a smooth drift.
    fn drift(&self) -> f64 {
        let misses = self.misses();
        let products: f64 = misses.iter().zip(&misses[3..]).map(|(a, b)| a * b).sum();
        (products / squares(misses)).max(0.0)
    }

    /// The noise of one coordinate. Misses that drift together, as an `f32` engine's do, are fewer
    /// independent facts than they seem, and count as more noise.
    pub fn noise(&self, track: &Track) -> f64 {
        let spare = (2 * self.sightings - 6) as f64;
        let together =
            ((1.0 + self.drift()) / (1.0 - self.drift())).clamp(1.0, self.sightings as f64);
        sqrt(self.squares() / spare * together).max(1e-11 * track.extent)
    }

    pub fn looks_like_noise(&self, track: &Track) -> bool {
        let share = self.residual() / track.extent;
        share < 1e-4 || (self.drift() < 0.7 && share < 0.03)
    }

    /// How far from this fit's flight the same launch ends under `other`.
    pub fn parts_from(&self, other: &Game, track: &Track) -> f64 {
        let end = |game: &Game| {
            let rule = game.rule().ok()?;
            Some(
                rule.fly(self.origin(), self.velocity())
                    .ok()?
                    .state_at(track.duration())?
                    .position,
            )
        };
        end(&self.game)
            .zip(end(other))
            .map_or(track.extent, |(ours, theirs)| {
                (Vector::from(ours) - theirs.into()).length()
            })
    }
}

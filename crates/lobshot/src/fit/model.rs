//! Fits one rule to a track, by flying it.

use alloc::vec::Vec;

use libm::{floor, round, sqrt};

use super::least_squares::{Unknown, least_squares, squares};
use super::track::{Launch, Track};
use crate::vector::Vector;
use crate::{DragLaw, Game, Integrator, State};

/// The launch velocity, gravity, and the drag setting for x, y and z. A negative gravity turns the
/// model's up over.
pub type Numbers = [f64; 7];
pub const GRAVITY: usize = 3;
pub const DRAG: usize = 4;

/// A stated speed weighs as much as a sighting that is this many times as precise as the others.
const STATED_WEIGHT: f64 = 1e3;
/// No noise is taken as less than this share of the flight: what `f32` arithmetic leaves.
const LEAST_NOISE: f64 = 3e-7;

/// Which moment of the flight a row shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sampling {
    /// The step nearest to its time, which may have been rounded.
    NearestStep,
    /// Its own time, between two steps if need be.
    Between,
    /// The last step before it.
    LastStep,
}

/// Which of a rule's numbers are fitted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Freedom {
    /// None, as in a preset.
    Fixed,
    /// Gravity, and one drag.
    EvenDrag,
    /// Gravity, and a drag for each axis.
    DragByAxis,
}

#[derive(Clone)]
pub struct Model {
    pub game: Game,
    pub sampling: Sampling,
    pub freedom: Freedom,
}

impl Model {
    pub fn game(&self, numbers: &Numbers) -> Game {
        let mut game = self.game.clone();
        if self.freedom == Freedom::Fixed {
            return game;
        }
        if numbers[GRAVITY] < 0.0 {
            let down = game.angles.up.map(|part| 0.0 - part);
            game = game.with_up(down);
        }
        (game.gravity, game.drag) = (numbers[GRAVITY].abs(), numbers[DRAG]);
        let strength = |axis: usize| (numbers[DRAG + axis] - game.drag_law.no_drag()).abs();
        // The drag setting is that of the upright axis, or if that has none, of the first that has.
        let mut axes = [self.upright_axis(), 0, 1, 2].into_iter();
        if let Some(main) = axes.find(|axis| strength(*axis) > 0.0) {
            game.axis_drag =
                [0, 1, 2].map(|axis| round(1e12 * strength(axis) / strength(main)) / 1e12);
            game.drag = numbers[DRAG + main];
        }
        game
    }

    fn upright_axis(&self) -> usize {
        let up = self.game.angles.up;
        up.iter().position(|part| part.abs() > 0.7).unwrap_or(1)
    }

    /// For each of the numbers, the one whose value it takes, or `None` if it is not fitted.
    fn leaders(&self, track: &Track) -> [Option<usize>; 7] {
        let upright = self.upright_axis();
        core::array::from_fn(|index| match (index, self.freedom) {
            (..GRAVITY, _) if matches!(track.launch, Launch::Velocity(_)) => None,
            (..GRAVITY, _) => Some(index),
            (_, Freedom::Fixed) => None,
            (GRAVITY, _) => Some(index),
            (_, Freedom::EvenDrag) => Some(DRAG),
            // An axis that the flight does not use is taken to be like the other level one.
            (_, Freedom::DragByAxis) => {
                let level = (0..3).filter(|axis| *axis != upright);
                let mut axes = [index - DRAG].into_iter().chain(level).chain([upright]);
                axes.find(|axis| track.moves[*axis]).map(|axis| DRAG + axis)
            }
        })
    }

    /// The misses, three for each sighting, then those of what is known about the launch. The
    /// origin that goes with them is the one that makes their mean zero.
    fn errors(&self, track: &Track, numbers: &Numbers) -> Option<(Vec<f64>, Vector)> {
        let (game, dt) = (self.game(numbers), self.game.dt);
        let times = track.sightings.iter().map(|seen| match self.sampling {
            Sampling::NearestStep => round(seen.time / dt) * dt,
            Sampling::Between => seen.time,
            Sampling::LastStep => floor(seen.time / dt + 1e-6) * dt,
        });
        let velocity = Vector::new(numbers[0], numbers[1], numbers[2]);
        let mut misses = fly(track, game, velocity, times)?;
        let mut sum = Vector::ZERO;
        for (miss, seen) in misses.iter_mut().zip(&track.sightings) {
            *miss = *miss - seen.position;
            sum = sum + *miss;
        }
        let origin = sum * (-1.0 / misses.len() as f64);
        let mut errors = Vec::with_capacity(3 * misses.len() + 3);
        for miss in misses {
            errors.extend_from_slice(&(miss + origin).xyz());
        }
        match track.launch {
            Launch::Logged(logged) => errors.extend(((velocity - logged) * track.duration()).xyz()),
            Launch::Speed(speed) => {
                errors.push(STATED_WEIGHT * track.duration() * (velocity.length() - speed))
            }
            Launch::Free | Launch::Velocity(_) => {}
        }
        Some((errors, origin))
    }

    /// Improves the free numbers. Fails if the rule cannot fly from `start`.
    pub fn fit(self, track: &Track, mut start: Numbers) -> Option<Fit> {
        if let Launch::Velocity(velocity) = track.launch {
            start[..GRAVITY].copy_from_slice(&velocity.xyz());
        }
        let leaders = self.leaders(track);
        let free: Vec<usize> = (0..7)
            .filter(|index| leaders[*index] == Some(*index))
            .collect();
        let filled = |values: &[f64], others: &Numbers| -> Numbers {
            let place = |index: usize| free.iter().position(|free| Some(*free) == leaders[index]);
            core::array::from_fn(|index| place(index).map_or(others[index], |place| values[place]))
        };
        let (time, speed) = (track.duration(), track.extent / track.duration());
        let drag_scale = match self.game.drag_law {
            DragLaw::Subtract => 1.0 / time,
            DragLaw::Constant => speed / time,
            _ => 1.0 / track.extent.max(time),
        };
        let unknown = |&index: &usize| match index {
            ..GRAVITY => Unknown::new(start[index], speed),
            GRAVITY if track.known.up.is_none() => Unknown::new(start[index], speed / time),
            GRAVITY => Unknown::new(start[index], speed / time).at_least(0.0),
            _ => Unknown::new(start[index], drag_scale).at_least(0.0),
        };
        let unknowns: Vec<Unknown> = free.iter().map(unknown).collect();
        let errors = |values: &[f64]| self.errors(track, &filled(values, &start));
        let best = least_squares(&unknowns, |values| Some(errors(values)?.0))?;
        Some(Fit {
            origin: errors(&best.values)?.1,
            numbers: filled(&best.values, &start),
            deviations: best
                .deviations()
                .map(|change| filled(&change, &[0.0; 7]))
                .collect(),
            squares: best.squares(),
            misses: best.errors[..3 * track.sightings.len()].to_vec(),
            model: self,
        })
    }
}

/// Where a launch from the origin is at each of `times`, which rise.
pub fn fly(
    track: &Track,
    game: Game,
    velocity: Vector,
    times: impl Iterator<Item = f64>,
) -> Option<Vec<Vector>> {
    let (dt, substeps) = (game.dt, f64::from(game.substeps));
    let cost = if matches!(game.integrator, Integrator::Stages(_)) {
        substeps
    } else {
        4.0
    };
    let rule = crate::Rule::new(game).ok()?;
    let launch = State::launch([0.0; 3], velocity.xyz()).checked().ok()?;
    let (mut state, mut taken, mut positions) =
        (launch, 0.0, Vec::with_capacity(times.size_hint().0));
    for time in times {
        track.work.spend(1.0)?;
        if let Some(linear) = &rule.linear {
            positions.push(linear.body_at(launch.body(), time).position);
            continue;
        }
        let steps = time / dt;
        while taken + 1.0 <= steps + 1e-9 {
            let parts = match rule.is_curve() {
                true => rule.forces.extra_curve_parts(state.velocity.into(), dt),
                false => 0.0,
            };
            track.work.spend(cost * (1.0 + parts))?;
            taken += 1.0;
            state = rule.advance(state, taken)?;
        }
        let mut there = state;
        if steps > taken + 1e-9 {
            track.work.spend(cost)?;
            there = rule.between(state, rule.advance(state, taken + 1.0)?, steps - taken);
        }
        positions.push(there.position.into());
    }
    Some(positions)
}

/// A rule with the numbers and the launch that suit it best.
#[derive(Clone)]
pub struct Fit {
    pub model: Model,
    pub numbers: Numbers,
    pub origin: Vector,
    /// Independent changes of the numbers, each of one standard deviation for a unit of noise.
    pub deviations: Vec<Numbers>,
    /// The sum that the fit makes least.
    pub squares: f64,
    /// Three for each sighting.
    misses: Vec<f64>,
}

impl Fit {
    pub fn game(&self) -> Game {
        self.model.game(&self.numbers)
    }

    pub fn velocity(&self) -> Vector {
        Vector::new(self.numbers[0], self.numbers[1], self.numbers[2])
    }

    /// The standard error of one of the numbers, for a unit of noise.
    pub fn standard_error(&self, index: usize) -> f64 {
        sqrt(
            self.deviations
                .iter()
                .map(|change| change[index] * change[index])
                .sum(),
        )
    }

    pub fn residual(&self) -> f64 {
        sqrt(3.0 * squares(&self.misses) / self.misses.len() as f64)
    }

    /// The sighting that lies farthest from the flight, and how far.
    pub fn worst(&self) -> (usize, f64) {
        let distances = self
            .misses
            .chunks(3)
            .map(|miss| sqrt(squares(miss)))
            .enumerate();
        distances
            .max_by(|a, b| a.1.total_cmp(&b.1))
            .unwrap_or_default()
    }

    /// How much each miss resembles the one before, from 0 for noise to 1 for a smooth drift.
    fn drift(&self) -> f64 {
        let products: f64 = self
            .misses
            .iter()
            .zip(&self.misses[3..])
            .map(|(a, b)| a * b)
            .sum();
        (products / squares(&self.misses)).max(0.0)
    }

    /// The noise of one coordinate, on the safe side. Misses that drift together, as an `f32`
    /// engine's do, are fewer independent facts than they seem, and count as more noise.
    pub fn noise(&self, track: &Track) -> f64 {
        let (count, axes) = (
            track.sightings.len() as f64,
            track.moves.iter().filter(|moves| **moves).count(),
        );
        let spare = (axes as f64 * (count - 2.0) - 2.0).max(1.0);
        let together = ((1.0 + self.drift()) / (1.0 - self.drift())).clamp(1.0, count);
        // Few spare numbers may understate the noise by chance.
        (sqrt(self.squares / spare * together) * (1.0 + 4.0 / spare))
            .max(LEAST_NOISE * track.extent)
    }

    pub fn looks_like_noise(&self, track: &Track) -> bool {
        let share = self.residual() / track.extent;
        share < 1e-4 || (self.drift() < 0.7 && share < 0.03)
    }

    /// How much worse `other` fits, in variances of this fit's noise: a difference of χ².
    pub fn lead_over(&self, other: &Self, track: &Track) -> f64 {
        let noise = self.noise(track);
        (other.squares - self.squares) / (noise * noise)
    }
}

pub fn best<'a>(fits: impl IntoIterator<Item = &'a Fit>) -> Option<&'a Fit> {
    fits.into_iter()
        .min_by(|a, b| a.squares.total_cmp(&b.squares))
}

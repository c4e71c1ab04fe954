//! Chooses among rules that fit equally well. People set gravity to 9.8 and drag to 0.1, not to
//! 9.8164 and 0.100167, so a rule whose numbers come out round is likelier.

use alloc::vec;
use alloc::vec::Vec;

use libm::{exp, exp10, log, log10, round};

use super::candidates::{ORDERS, order, steps_alike};
use super::model::{DRAG, Fit, GRAVITY};
use super::track::Track;
use super::{FitError, length};
use crate::{DragLaw, Game, Integrator, State, games};

/// A number is known to within this many standard errors.
const CERTAINTY: f64 = 3.0;

/// An engine that works in `f32` moves its constants by about this share.
const F32_SLACK: f64 = 3e-5;

/// One spelling of a fit's drag.
#[derive(Clone)]
pub struct Contender {
    /// Its drag is in a law that is 0 without drag, which `law` need not be.
    pub fit: Fit,
    law: DragLaw,
    drag: f64,
    /// The noise of the best fit, and the most squares that still tie with it.
    noise: f64,
    tie: f64,
}

/// The rules that fit as well as the best, the likeliest first. There is at least one.
pub fn rank(track: &Track, fits: Vec<Fit>) -> Result<Vec<Contender>, FitError> {
    let Some(best) = fits
        .iter()
        .min_by(|a, b| a.squares().total_cmp(&b.squares()))
    else {
        return Err(FitError::Unflyable);
    };
    let noise = best.noise(track);
    let tie = best.squares()
        + (16.0 * noise * noise)
            .max(0.1 * best.squares())
            .max(1e-20 * track.extent * track.extent);
    let presets = games::all();
    let mut ranked = Vec::new();
    for fit in fits.iter().filter(|fit| fit.squares() <= tie) {
        for (law, drag) in spellings(&fit.game) {
            let contender = Contender {
                fit: fit.clone(),
                law,
                drag,
                noise,
                tie,
            };
            ranked.push((
                contender.roundness(track) + contender.usualness(track, &presets),
                contender,
            ));
        }
    }
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    Ok(ranked.into_iter().map(|(_, contender)| contender).collect())
}

/// The laws that can write the game's drag, each with its number.
fn spellings(game: &Game) -> Vec<(DragLaw, f64)> {
    if game.drag_law != DragLaw::Exponential || matches!(game.integrator, Integrator::Curve) {
        return vec![(game.drag_law, game.drag)];
    }
    let laws = [
        DragLaw::Subtract,
        DragLaw::Divide,
        DragLaw::Keep,
        DragLaw::Exponential,
    ];
    laws.into_iter()
        .filter_map(|law| Some((law, translate(game, law)?)))
        .collect()
}

/// The drag setting with which `law` slows a shot as `game` does, found by the secant method so
/// that the laws themselves stay in the library.
fn translate(game: &Game, law: DragLaw) -> Option<f64> {
    if law == game.drag_law {
        return Some(game.drag);
    }
    let kept = |game: Game| {
        let rule = game.with_gravity(0.0).rule().ok()?;
        Some(log(rule
            .step(State::launch([0.0; 3], [1.0, 0.0, 0.0]))?
            .velocity[0]))
    };
    let wanted = kept(game.clone())?;
    // `Keep` is searched by its logarithm, in which it is as nearly straight as the others.
    let setting = |strength: f64| {
        if law == DragLaw::Keep {
            exp(-strength)
        } else {
            strength
        }
    };
    let (mut before, mut strength) = ((0.0, -wanted), 0.5 * game.drag);
    for _ in 0..12 {
        let error = kept(game.clone().with_drag_law(law).with_drag(setting(strength)))? - wanted;
        if error.abs() < 1e-16 || error == before.1 {
            break;
        }
        let next = strength - error * (strength - before.0) / (error - before.1);
        (before, strength) = ((strength, error), next);
    }
    Some(setting(strength))
}

/// The number within `slack` of `value` that has the fewest decimals, and the size of its last
/// digit.
fn roundest(value: f64, slack: f64) -> (f64, f64) {
    for decimals in -3..=15 {
        let scale = exp10(i32::abs(decimals).into());
        let round = if decimals < 0 {
            round(value / scale) * scale
        } else {
            round(value * scale) / scale
        };
        if (round - value).abs() <= slack {
            return (round + 0.0, exp10((-decimals).into()));
        }
    }
    (value, 0.0)
}

/// How unlikely it is that `value` is so round by chance, in powers of ten, beyond the first.
fn surprise(value: f64, slack: f64) -> f64 {
    let slack = slack.max(F32_SLACK * value.abs()).max(1e-9);
    let (_, digit) = roundest(value, slack);
    (log10(digit.min(1.0) / (2.0 * slack)) - 1.0).max(0.0)
}

impl Contender {
    fn slack(&self, index: usize) -> f64 {
        let scale = if index == DRAG && self.law == DragLaw::Keep {
            self.drag
        } else {
            1.0
        };
        CERTAINTY * self.noise * self.fit.sensitivities[index] * scale
    }

    fn has_drag(&self) -> bool {
        self.fit.game.drag > 0.0
    }

    fn roundness(&self, track: &Track) -> f64 {
        let mut score = surprise(self.fit.game.gravity, self.slack(GRAVITY));
        if self.has_drag() {
            score += surprise((self.drag - self.law.no_drag()).abs(), self.slack(DRAG));
        }
        if track.known_velocity.is_none() {
            let velocity = self.fit.velocity();
            let speed = length(velocity);
            let slack = (3..6)
                .map(|index| self.slack(index))
                .fold(F32_SLACK * speed, f64::max);
            let by_axis: f64 = velocity
                .iter()
                .filter(|part| part.abs() > slack)
                .map(|part| surprise(*part, slack))
                .sum();
            score += by_axis.max(surprise(speed, slack));
        }
        score
    }

    /// How common such a rule is among games, in powers of ten.
    fn usualness(&self, track: &Track, presets: &[Game]) -> f64 {
        let game = &self.fit.game;
        let stages = order(game);
        let place = ORDERS
            .iter()
            .position(|order| Some(&order[..]) == stages.as_deref());
        let is_preset = |preset: &Game| {
            steps_alike(preset, game) && (preset.drag_law == self.law || !self.has_drag())
        };
        let weights = [
            (!self.has_drag(), 8.0),
            (game.drag_law == DragLaw::Exponential, 1.0),
            ((game.dt / track.spacing - 1.0).abs() < 0.01, 1.5),
            (game.substeps == 1, 0.3),
            (presets.iter().any(is_preset), 0.5),
        ];
        let met: f64 = weights
            .iter()
            .filter(|(holds, _)| *holds)
            .map(|(_, weight)| weight)
            .sum();
        met - 0.02 * place.unwrap_or(ORDERS.len()) as f64
    }

    /// The same rule with the roundest gravity and drag that still tie with the best fit.
    pub fn rounded(&self, track: &Track) -> Self {
        let game = self.fit.game.clone().with_drag_law(self.law);
        let free = core::array::from_fn(|index| index < GRAVITY);
        let round = |index, value: f64, size: f64, (errors, share): (f64, f64)| {
            roundest(value, (errors * self.slack(index)).max(share * size)).0
        };
        let strength = (self.drag - self.law.no_drag()).abs();
        for room in [
            (1.0, F32_SLACK),
            (1.0, 0.0),
            (0.2, 0.0),
            (0.02, 0.0),
            (0.0, 0.0),
        ] {
            let mut start = self.fit.unknowns;
            start[GRAVITY] = round(GRAVITY, start[GRAVITY], start[GRAVITY], room);
            start[DRAG] = round(DRAG, self.drag, strength, room);
            let refit = Fit::new(track, &game, self.fit.sampling, start, free);
            // Rounding may cost what `f32` arithmetic costs anyway, if the recording shows any.
            let allowed = |fit: &Fit| {
                fit.squares() <= self.tie
                    || (self.fit.residual() > 1e-9 * track.extent
                        && fit.residual() < 1e-6 * track.extent)
            };
            if let Some(fit) = refit.filter(allowed) {
                return Self {
                    drag: fit.game.drag,
                    fit,
                    ..*self
                };
            }
        }
        self.clone()
    }

    pub fn game(&self) -> Game {
        let game = self.fit.game.clone();
        game.with_drag_law(self.law).with_drag(self.drag)
    }
}

//! Ranks the rules that fit about equally well. People set gravity to 9.8 and drag to 0.1, not to
//! 9.8164 and 0.100167, so a rule whose numbers come out round is likelier. All odds here are in
//! powers of ten.

use alloc::vec;
use alloc::vec::Vec;

use libm::{exp, exp10, log, log10, round};

use super::candidates::{DRAGS, ORDERS, SIGNIFICANT, clock_odds, presets};
use super::model::{DRAG, Fit, Freedom, GRAVITY, Model, Numbers, Sampling, best};
use super::track::{Launch, Track};
use crate::{DragLaw, Game, Integrator, Stage};

/// A number is known to within this many standard errors.
pub const CERTAINTY: f64 = 3.0;
/// An engine that works in `f32` moves its constants by about this share.
const F32_SLACK: f64 = 1e-5;
/// How much likelier a preset is than the same numbers in a step of the user's own.
const PRESET_ODDS: f64 = 1.5;
/// How much likelier a preset is if the shot left at about its own launch speed.
const LAUNCH_SPEED_ODDS: f64 = 2.5;
/// How much less likely it is that the rows were logged between steps, or that there are no steps.
const OFF_GRID_ODDS: f64 = -2.1;

/// A fit, with one of the laws that can write its drag.
#[derive(Clone)]
pub struct Contender {
    pub fit: Fit,
    law: DragLaw,
    /// The noise of the best fit.
    pub noise: f64,
    pub odds: f64,
}

/// The rules that fit about as well as the best, the likeliest first; `None` if there are none.
pub fn rank(track: &Track, fits: Vec<Fit>) -> Option<Vec<Contender>> {
    let leader = best(&fits)?.clone();
    let (noise, presets) = (leader.noise(track), presets(track));
    let mut ranked = Vec::new();
    for fit in fits
        .into_iter()
        .filter(|fit| leader.lead_over(fit, track) <= SIGNIFICANT)
    {
        for law in spellings(&fit) {
            let mut contender = Contender {
                fit: fit.clone(),
                law,
                noise,
                odds: 0.0,
            };
            contender.odds = contender.rule_odds(track, &presets);
            ranked.push(contender);
        }
    }
    // A preset's numbers are as round as the roundest that the rows allow.
    let fitted = ranked.iter().filter(|each| !each.is_preset());
    let roundest = fitted.map(|each| each.odds).reduce(f64::max).unwrap_or(0.0);
    for each in &mut ranked {
        let model = &each.fit.model;
        let is_on_grid = model.sampling == Sampling::NearestStep
            && !matches!(model.game.integrator, Integrator::Curve);
        if each.is_preset() {
            each.odds = roundest + PRESET_ODDS + if is_on_grid { 0.0 } else { OFF_GRID_ODDS };
        }
        // The likelihood is e^(−χ²/2).
        let misfit = leader.lead_over(&each.fit, track) * core::f64::consts::LOG10_E / 2.0;
        each.odds += each.launch_odds(track) - misfit;
    }
    ranked.sort_by(|a, b| b.odds.total_cmp(&a.odds));
    Some(ranked)
}

fn stages(game: &Game) -> Option<&[Stage]> {
    match &game.integrator {
        Integrator::Stages(stages) => Some(stages),
        _ => None,
    }
}

/// The laws that can write a fit's drag.
fn spellings(fit: &Fit) -> Vec<DragLaw> {
    use DragLaw::{Divide, Exponential, Keep, Subtract};
    let game = &fit.model.game;
    match (fit.model.freedom, game.drag_law) {
        (Freedom::EvenDrag, Subtract) if stages(game).is_none() => vec![Exponential],
        (Freedom::EvenDrag, Subtract) => vec![Subtract, Divide, Keep, Exponential],
        (Freedom::DragByAxis, Subtract) if stages(game).is_some() && drag_span(game) == 1.0 => {
            vec![Keep]
        }
        (_, law) => vec![law],
    }
}

/// The time that one drag stage stands for.
fn drag_span(game: &Game) -> f64 {
    match stages(game).is_some_and(|stages| stages.contains(&Stage::StepDrag)) {
        true => game.dt,
        false => game.dt / f64::from(game.substeps),
    }
}

/// The number within `slack` of `value` that has the fewest decimals, and the size of its last
/// digit.
fn roundest(value: f64, slack: f64) -> (f64, f64) {
    for decimals in -3..=15 {
        let scale = exp10(i32::abs(decimals).into());
        let rounded = if decimals < 0 {
            round(value / scale) * scale
        } else {
            round(value * scale) / scale
        };
        if (rounded - value).abs() <= slack {
            return (rounded + 0.0, exp10((-decimals).into()));
        }
    }
    (value, 0.0)
}

/// How unlikely it is that `value` is so round by chance, beyond the first power of ten.
fn surprise(value: f64, slack: f64) -> f64 {
    let (_, digit) = roundest(value, slack);
    (log10(digit.min(1.0) / (2.0 * slack)) - 1.0).max(0.0)
}

impl Contender {
    pub fn is_preset(&self) -> bool {
        self.fit.model.freedom == Freedom::Fixed
    }

    /// The fit's numbers, with drag in this contender's law.
    fn numbers(&self) -> Numbers {
        let (game, mut numbers) = (&self.fit.model.game, self.fit.numbers);
        let span = drag_span(game);
        for drag in numbers[DRAG..]
            .iter_mut()
            .filter(|_| self.law != game.drag_law && stages(game).is_some())
        {
            let kept = (1.0 - *drag * span).max(1e-9);
            *drag = match self.law {
                DragLaw::Divide => *drag / kept,
                DragLaw::Keep => exp(log(kept) / span),
                _ => 0.0 - log(kept) / span,
            };
        }
        numbers
    }

    fn game_with(&self, numbers: &Numbers) -> Game {
        let mut model = self.fit.model.clone();
        model.game.drag_law = self.law;
        model.game(numbers)
    }

    pub fn game(&self) -> Game {
        self.game_with(&self.numbers())
    }

    /// How far one of the numbers may be from the truth.
    fn slack(&self, index: usize) -> f64 {
        let rounding = match index {
            0..=2 => F32_SLACK * self.fit.velocity().length(),
            // The share that linear drag keeps is rounded to `f32` as a number near 1.
            DRAG.. if self.fit.model.game.drag_law == DragLaw::Subtract => {
                6e-8 / drag_span(&self.fit.model.game)
            }
            _ => F32_SLACK * self.fit.numbers[index].abs(),
        };
        (CERTAINTY * self.noise * self.fit.standard_error(index))
            .max(rounding)
            .max(1e-12)
    }

    /// How usual such a rule is among games, and how round its numbers are.
    fn rule_odds(&self, track: &Track, presets: &[Game]) -> f64 {
        let (model, numbers) = (&self.fit.model, self.numbers());
        let game = &model.game;
        let shape = DRAGS
            .iter()
            .find(|(law, freedom, _)| (*law, *freedom) == (game.drag_law, model.freedom));
        let place = ORDERS
            .iter()
            .position(|order| Some(&order[..]) == stages(game));
        let steps_alike = |preset: &Game| {
            (stages(preset), preset.substeps, preset.drag_law)
                == (stages(game), game.substeps, self.law)
                && (preset.dt / game.dt - 1.0).abs() < 1e-6
        };
        let weights = [
            (presets.iter().any(steps_alike), 0.5),
            (game.substeps > 1, -0.3),
            (model.sampling != Sampling::NearestStep, -1.0),
            // The share kept in a second is a rare setting, and near 0 it is round by accident.
            (self.law == DragLaw::Keep && numbers[DRAG] < 0.05, -9.0),
        ];
        let usual: f64 = weights
            .iter()
            .filter(|(holds, _)| *holds)
            .map(|(_, weight)| weight)
            .sum();
        let round = |index: usize| surprise(numbers[index], self.slack(index));
        usual + shape.map_or(0.0, |shape| shape.2) + clock_odds(track, game.dt)
            - 0.02 * place.unwrap_or(ORDERS.len()) as f64
            + round(GRAVITY)
            + (DRAG..7).map(round).sum::<f64>() / 3.0
    }

    /// How round the launch velocity is, or its size, and whether it is the preset's own.
    fn launch_odds(&self, track: &Track) -> f64 {
        let velocity = self.fit.velocity();
        let is_own = |own: f64| (velocity.length() / own - 1.0).abs() < 0.05;
        let own = if self.fit.model.game.launch_speed.is_some_and(is_own) {
            LAUNCH_SPEED_ODDS
        } else {
            0.0
        };
        if track.launch != Launch::Free {
            return own;
        }
        // One slack for all contenders, so that a preset gains nothing by having fewer unknowns.
        let slack = (10.0 * CERTAINTY * self.noise / track.duration())
            .max(F32_SLACK * velocity.length())
            .max(1e-12);
        let by_axis: f64 = velocity
            .xyz()
            .iter()
            .map(|part| surprise(*part, slack))
            .sum();
        let zeros = velocity
            .xyz()
            .iter()
            .filter(|part| part.abs() <= slack)
            .count();
        own + by_axis.max(surprise(velocity.length(), slack) + zeros as f64 * surprise(0.0, slack))
    }

    /// The same rule with the roundest gravity and drag that fit as well, or that are `harmless`.
    pub fn rounded(&self, track: &Track, harmless: impl Fn(&Game) -> bool) -> Option<Fit> {
        if self.is_preset() {
            return Some(self.fit.clone());
        }
        [1.0, 0.2, 0.02, 0.0].into_iter().find_map(|room| {
            let mut numbers = self.numbers();
            for (index, number) in numbers.iter_mut().enumerate().skip(GRAVITY) {
                *number = roundest(*number, room * self.slack(index)).0;
            }
            let game = self.game_with(&numbers);
            let is_safe = room == 0.0 || harmless(&game);
            let refit = Model {
                game,
                freedom: Freedom::Fixed,
                ..self.fit.model
            }
            .fit(track, numbers)?;
            (is_safe || self.fit.lead_over(&refit, track) < 16.0).then_some(refit)
        })
    }
}

//! The rules that are tried.

use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;

use libm::round;

use super::model::{DRAG, Fit, Sampling};
use super::track::{MAX_STEPS, Track};
use super::{FitError, Known};
use crate::Stage::{Drag, Gravity, MeanMove, Move, StepDrag};
use crate::{DragLaw, Game, Integrator, Stage, games};

/// Every order of a step, the commonest first.
pub const ORDERS: [[Stage; 3]; 9] = [
    [Gravity, Drag, Move],
    [Drag, Gravity, Move],
    [Move, Drag, Gravity],
    [Gravity, Move, Drag],
    [Drag, Gravity, MeanMove],
    [Gravity, Drag, MeanMove],
    [Move, Gravity, Drag],
    [Drag, Move, Gravity],
    [Gravity, Move, StepDrag],
];

/// Steps a second that games use.
const USUAL_RATES: [f64; 10] = [
    60.0, 50.0, 64.0, 30.0, 20.0, 70.0, 100.0, 120.0, 128.0, 240.0,
];

/// Shapes of drag. Every linear law flies like the exponential one, and is told apart later.
const DRAGS: [Option<DragLaw>; 5] = [
    None,
    Some(DragLaw::Exponential),
    Some(DragLaw::Quadratic),
    Some(DragLaw::LinearAndQuadratic),
    Some(DragLaw::QuadraticPerAxis),
];

/// Fits every rule that has a chance.
pub fn fit_all(track: &Track, known: &Known) -> Result<Vec<Fit>, FitError> {
    let mut scouts = Vec::new();
    for dt in step_lengths(track, known)? {
        let game = Game {
            flat: track.flat,
            seconds_per_time_unit: track.seconds_per_time_unit,
            ..Game::stepped(dt, &ORDERS[0])
        }
        .with_up(track.up)
        .with_substeps(known.substeps.unwrap_or(1));
        game.rule().map_err(FitError::Input)?;
        for sampling in samplings(track, dt) {
            scouts.extend(
                DRAGS
                    .iter()
                    .filter_map(|law| scout(track, &game, sampling, *law)),
            );
        }
    }
    // With the launch left free the order hardly shows, so one order can rule out a clock or a
    // shape of drag for all. The margin allows for what an order does change.
    let best = scouts
        .iter()
        .map(Fit::residual)
        .fold(f64::INFINITY, f64::min);
    scouts.retain(|scout| scout.residual() <= 3.0 * best + 2e-5 * track.extent);
    let mut fits = Vec::new();
    for scout in &scouts {
        let free = core::array::from_fn(|index| index != DRAG || scout.game.drag > 0.0);
        for (integrator, substeps) in steps(known) {
            let mut game = scout.game.clone().with_substeps(substeps);
            game.integrator = integrator;
            fits.extend(Fit::new(track, &game, scout.sampling, scout.unknowns, free));
        }
    }
    Ok(fits)
}

fn scout(track: &Track, game: &Game, sampling: Sampling, law: Option<DragLaw>) -> Option<Fit> {
    let [vx, vy, vz] = track.guess.velocity;
    let speed = track.extent / track.duration();
    let drag = match law {
        None => 0.0,
        Some(DragLaw::Exponential) => track.guess.drag,
        Some(_) => track.guess.drag / (1.0 + 2.0 * speed),
    };
    let game = game
        .clone()
        .with_drag_law(law.unwrap_or(DragLaw::Exponential));
    let free = core::array::from_fn(|index| index != DRAG || law.is_some());
    let start = [0.0, 0.0, 0.0, vx, vy, vz, track.guess.gravity, drag];
    let fit = Fit::new(&track.with_free_launch(), &game, sampling, start, free)?;
    (law.is_none() || fit.game.drag > 0.0).then_some(fit)
}

/// Every order in whole steps, the presets that have substeps, and the curve.
fn steps(known: &Known) -> Vec<(Integrator, u32)> {
    let substeps = known.substeps.unwrap_or(1);
    let whole = ORDERS
        .iter()
        .filter(|order| substeps > 1 || !order.contains(&StepDrag));
    let mut steps: Vec<_> = whole
        .map(|order| (Integrator::Stages(order.to_vec()), substeps))
        .collect();
    if known.substeps.is_none() {
        let split = games::all().into_iter().filter(|game| game.substeps > 1);
        steps.extend(
            split.filter_map(|game| Some((Integrator::Stages(order(&game)?), game.substeps))),
        );
    }
    steps.push((Integrator::Curve, 1));
    steps
}

/// A game's stages without its speed cap.
pub fn order(game: &Game) -> Option<Vec<Stage>> {
    let Integrator::Stages(stages) = &game.integrator else {
        return None;
    };
    Some(
        stages
            .iter()
            .copied()
            .filter(|stage| *stage != Stage::Cap)
            .collect(),
    )
}

fn step_lengths(track: &Track, known: &Known) -> Result<Vec<f64>, FitError> {
    let mut lengths = match known.dt {
        Some(dt) => vec![dt],
        None if track.seconds_per_time_unit != 1.0 => vec![1.0],
        None => {
            let round = round(track.spacing.recip()).recip();
            let own = if (round / track.spacing - 1.0).abs() < 0.01 {
                round
            } else {
                track.spacing
            };
            let others = USUAL_RATES
                .into_iter()
                .map(f64::recip)
                .filter(|dt| *dt != own);
            [own]
                .into_iter()
                .chain(others)
                .filter(|dt| *dt >= 1e-6)
                .collect()
        }
    };
    lengths.retain(|dt| *dt <= 0.0 || track.duration() / dt <= MAX_STEPS);
    if lengths.is_empty() {
        return Err(FitError::TooLong);
    }
    Ok(lengths)
}

/// The ways in which rows could have been taken from steps of `dt`.
fn samplings(track: &Track, dt: f64) -> Vec<Sampling> {
    let off_step = |time: f64| (time / dt - round(time / dt)).abs();
    let furthest = track
        .sightings
        .iter()
        .map(|seen| off_step(seen.time))
        .fold(0.0, f64::max);
    if furthest < 1e-9 {
        return vec![Sampling::NearestStep];
    }
    let mut samplings = vec![Sampling::Between, Sampling::LastStep];
    samplings.extend((furthest < 0.35).then_some(Sampling::NearestStep));
    let moves = track
        .sightings
        .last()
        .map_or(0.0, |seen| f64::from(seen.moves));
    let one_a_step = ((track.duration() - track.sightings[0].time) / dt - moves).abs() < 1.5;
    samplings.extend((track.repeats && one_a_step).then_some(Sampling::CountedSteps));
    samplings
}

/// Whether a preset steps like `game`, whatever its gravity and drag.
pub fn steps_alike(preset: &Game, game: &Game) -> bool {
    order(preset) == order(game)
        && preset.substeps == game.substeps
        && (preset.dt / game.dt - 1.0).abs() < 1e-6
}

/// The presets that fly the fitted launch as the fit does, with their default settings.
pub fn presets_like(track: &Track, fit: &Fit) -> Vec<String> {
    let unnoticed = (2.0 * fit.residual()).max(1e-5 * track.extent);
    let alike = |preset: &Game| {
        steps_alike(preset, &fit.game)
            && preset.seconds_per_time_unit == track.seconds_per_time_unit
            && (track.flat || !preset.flat)
            && fit.parts_from(preset, track) <= unnoticed
    };
    games::all()
        .into_iter()
        .filter(alike)
        .map(|preset| preset.name.into_owned())
        .collect()
}

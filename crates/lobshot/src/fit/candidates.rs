//! The rules that are tried.
//!
//! With the launch left free, the order of a step hardly shows in the positions. So scouts of one
//! order first narrow down the forces and then the clock, and only what is left is fitted in every
//! order.

use alloc::vec;
use alloc::vec::Vec;

use libm::round;

use super::model::{DRAG, Fit, Freedom, GRAVITY, Model, Sampling, best};
use super::track::Track;
use super::{FitError, MAX_STEPS, MIN_SIGHTINGS};
use crate::Stage::{Drag, Gravity, MeanMove, Move, StepDrag};
use crate::games::{self, MinecraftItem, MinecraftVersion};
use crate::vector::Vector;
use crate::{DragLaw, Game, Integrator, Stage};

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

/// Steps a second that games use, the commonest first.
pub const USUAL_RATES: [f64; 10] = [
    60.0, 50.0, 64.0, 30.0, 20.0, 70.0, 100.0, 120.0, 128.0, 240.0,
];

/// The shapes of drag, each with how usual it is, in powers of ten. Every linear law flies like
/// `Subtract`, and is told apart later.
pub const DRAGS: [(DragLaw, Freedom, f64); 6] = [
    (DragLaw::Subtract, Freedom::EvenDrag, 0.0),
    (DragLaw::Quadratic, Freedom::EvenDrag, -1.0),
    (DragLaw::LinearAndQuadratic, Freedom::EvenDrag, -1.5),
    (DragLaw::QuadraticPerAxis, Freedom::EvenDrag, -2.0),
    (DragLaw::Subtract, Freedom::DragByAxis, -2.0),
    (DragLaw::Constant, Freedom::DragByAxis, -1.5),
];

/// A difference of χ² that chance does not explain: five standard deviations.
pub const SIGNIFICANT: f64 = 25.0;

/// The forces and clocks that have a chance, each fitted in one order with the launch left free.
pub fn scout(track: &Track) -> Result<Vec<Fit>, FitError> {
    let (free, clocks) = (track.with_free_launch(), clocks(track)?);
    let on_grid = clocks.iter().find(|clock| clock.1 == Sampling::NearestStep);
    let forces = scout_forces(&free, *on_grid.unwrap_or(&clocks[0]))?;
    let mut scouts = Vec::new();
    for fit in &forces {
        for &(dt, sampling) in &clocks {
            let game = fit.model.game.clone().with_dt(dt);
            scouts.extend(
                Model {
                    game,
                    sampling,
                    ..fit.model
                }
                .fit(&free, fit.numbers),
            );
        }
    }
    track.work.check()?;
    let leader = best(&scouts).ok_or(FitError::Unflyable)?.clone();
    if !leader.looks_like_noise(track) && leader.residual() > 3e-3 * track.extent {
        return Ok(vec![leader]);
    }
    // Rows are nearly always logged at steps, so another sampling has to fit clearly better.
    let is_on_grid = |fit: &Fit| fit.model.sampling == Sampling::NearestStep;
    let on_grid = best(scouts.iter().filter(|fit| is_on_grid(fit)));
    let grid_fits = on_grid.is_some_and(|fit| {
        !leader.looks_like_noise(track) || leader.lead_over(fit, track) < SIGNIFICANT
    });
    let near_grid = on_grid.is_some_and(|fit| keeps_up(fit, &leader, track));
    scouts.retain(|fit| match is_on_grid(fit) {
        true => near_grid,
        false => !(grid_fits && near_grid) && keeps_up(fit, &leader, track),
    });
    Ok(scouts)
}

/// Whether `fit` is within what another order or clock could make up.
fn keeps_up(fit: &Fit, leader: &Fit, track: &Track) -> bool {
    let slack = if fit.model.game.drag_law == DragLaw::Subtract {
        2e-6
    } else {
        1e-4
    };
    fit.residual() <= 3.0 * leader.residual() + slack * track.extent
}

/// Each direction of up and shape of drag that has a chance, on one clock.
fn scout_forces(track: &Track, (dt, sampling): (f64, Sampling)) -> Result<Vec<Fit>, FitError> {
    let known = track.known;
    // y comes first, so that it stays up where there is no gravity.
    let axes = [1, 2, 0]
        .into_iter()
        .filter(|axis| *axis == 1 || track.moves[*axis]);
    let ups: Vec<[f64; 3]> = match known.up {
        Some(up) => vec![up],
        None => axes.map(|axis| Vector::AXES[axis].xyz()).collect(),
    };
    // The search starts from the parabola through three sightings. Without any gravity, the drag on
    // an upright shot would look just like it.
    let last = track.sightings.len() - 1;
    let [a, b, c] = [0, last / 2, last].map(|index| track.sightings[index]);
    let [early, late] = [(a, b), (b, c)]
        .map(|(from, to)| (to.position - from.position) * (to.time - from.time).recip());
    let bend = (late - early) * (2.0 / (c.time - a.time));
    let [vx, vy, vz] = (early - bend * ((a.time + b.time) / 2.0)).xyz();
    let mut linear = Vec::new();
    for up in ups {
        let mut game = Game::stepped(dt, &ORDERS[0])
            .with_drag_law(DragLaw::Subtract)
            .with_up(up);
        (game.flat, game.seconds_per_time_unit) = (known.flat, known.second().recip());
        game.substeps = known.substeps.unwrap_or(1);
        game.rule().map_err(FitError::Input)?;
        let model = Model {
            game,
            sampling,
            freedom: Freedom::EvenDrag,
        };
        let gravity = -bend.dot(up.into());
        linear.extend(model.fit(track, [vx, vy, vz, gravity, 0.0, 0.0, 0.0]));
    }
    let plain = best(&linear).ok_or(FitError::Unflyable)?.clone();
    if plain.residual() < 1e-6 * track.extent
        || (plain.looks_like_noise(track) && plain.residual() > 1e-4 * track.extent)
    {
        linear.retain(|fit| plain.lead_over(fit, track) < SIGNIFICANT);
    }
    let mut fits = Vec::new();
    for scout in &linear {
        for (law, freedom, _) in &DRAGS[1..] {
            let game = scout.model.game.clone().with_drag_law(*law);
            let mut start = scout.numbers;
            if *law != DragLaw::Subtract {
                let speed = track.extent / track.duration();
                let scale = if *law == DragLaw::Constant {
                    0.0
                } else {
                    1.0 / (1.0 + 2.0 * speed)
                };
                start[DRAG..].iter_mut().for_each(|drag| *drag *= scale);
            }
            let fit = Model {
                game,
                sampling,
                freedom: *freedom,
            }
            .fit(track, start);
            fits.extend(fit.filter(|fit| match law {
                // Drag by axis includes even drag, so it has to do better.
                DragLaw::Subtract => fit.lead_over(&plain, track) > SIGNIFICANT,
                _ => (DRAG..7).any(|index| {
                    fit.numbers[index] > 3.0 * fit.noise(track) * fit.standard_error(index)
                }),
            }));
        }
    }
    linear.append(&mut fits);
    let leader = best(&linear).unwrap_or(&plain).clone();
    let is_close = |fit: &Fit| match leader.residual() < 1e-6 * track.extent {
        true => leader.lead_over(fit, track) < 4.0 * SIGNIFICANT,
        false => keeps_up(fit, &leader, track),
    };
    linear.retain(is_close);
    Ok(linear)
}

/// The row without which the best scout fits far better, if there is one.
pub fn outlier(track: &Track, scouts: &[Fit]) -> Option<usize> {
    let scout = best(scouts).filter(|_| track.sightings.len() > MIN_SIGHTINGS + 2)?;
    // The fit bends toward a bad row at either end, so that its neighbour may look worse.
    let suspects = [scout.worst().0, track.sightings.len() - 1, 0];
    // Under non-linear drag, a scout's wrong order shows most in the first row.
    let is_linear = scout.model.game.drag_law == DragLaw::Subtract;
    let gain = |index: usize| {
        let mut others = track.with_free_launch();
        let row = others.sightings.remove(index).row;
        let refit = scout.model.clone().fit(&others, scout.numbers)?;
        Some((row, refit.lead_over(scout, &others)))
    };
    let gains = suspects
        .into_iter()
        .filter(|index| *index > 0 || is_linear)
        .filter_map(gain);
    let (row, gain) = gains.max_by(|a, b| a.1.total_cmp(&b.1))?;
    (gain > 2.0 * SIGNIFICANT).then_some(row)
}

/// Fits what the scouts found in every order, and every preset.
pub fn fit_all(track: &Track, scouts: &[Fit]) -> Vec<Fit> {
    let (known, presets) = (track.known, presets(track));
    let mut fits = Vec::new();
    for scout in scouts {
        let base = &scout.model.game;
        let orders = ORDERS
            .iter()
            .filter(|order| base.substeps > 1 || !order.contains(&StepDrag));
        let mut steps: Vec<_> = orders
            .map(|order| (Integrator::Stages(order.to_vec()), base.substeps))
            .collect();
        let is_split = |preset: &&Game| {
            known.substeps.is_none() && preset.substeps > 1 && (0.012..0.035).contains(&base.dt)
        };
        steps.extend(
            presets
                .iter()
                .filter(is_split)
                .map(|preset| (preset.integrator.clone(), preset.substeps)),
        );
        steps.push((Integrator::Curve, 1));
        for (integrator, substeps) in steps {
            let mut model = scout.model.clone();
            (model.game.integrator, model.game.substeps) = (integrator, substeps);
            fits.extend(model.fit(track, scout.numbers));
        }
    }
    let start = best(scouts).map_or([0.0; 7], |scout| scout.numbers);
    for game in presets {
        // Fitting a preset whose gravity is far from the scout's is wasted work.
        let gravity = start[GRAVITY].abs();
        if game.gravity > 0.0 && !(0.5 * gravity..2.0 * gravity).contains(&game.gravity) {
            continue;
        }
        for sampling in samplings(track, game.dt) {
            let model = Model {
                game: game.clone(),
                sampling,
                freedom: Freedom::Fixed,
            };
            fits.extend(model.fit(track, start));
        }
    }
    fits
}

/// The presets that agree with what is known, cut down to what a flight can show and a game file
/// can say.
pub fn presets(track: &Track) -> Vec<Game> {
    let known = track.known;
    let older = [
        MinecraftItem::Pearl,
        MinecraftItem::Snowball,
        MinecraftItem::Potion,
        MinecraftItem::XpBottle,
        MinecraftItem::Fireball,
    ];
    let older = older.map(|item| {
        let mut game = games::minecraft(item, MinecraftVersion(1, 21, 1));
        game.name.to_mut().push_str(" up to 1.21.1");
        game
    });
    let agrees = |game: &Game| {
        game.seconds_per_time_unit == known.second().recip()
            && (!track.moves[2] || !game.flat)
            && known.dt.is_none_or(|dt| (dt / game.dt - 1.0).abs() < 1e-3)
            && known
                .substeps
                .is_none_or(|substeps| substeps == game.substeps)
            && known.up.is_none_or(|up| up == game.angles.up)
            && track.duration() / game.dt <= MAX_STEPS
    };
    let plain = |mut game: Game| {
        (game.drag, game.hidden_drag) = (game.total_drag(), 0.0);
        (game.flat, game.speed_cap) = (known.flat, None);
        match &mut game.integrator {
            Integrator::Stages(stages) => stages.retain(|stage| *stage != Stage::Cap),
            Integrator::Curve => {}
            other => *other = Integrator::Rk4,
        }
        game
    };
    games::all()
        .into_iter()
        .chain(older)
        .filter(agrees)
        .map(plain)
        .collect()
}

/// How usual a step of `dt` is for these rows, in powers of ten.
pub fn clock_odds(track: &Track, dt: f64) -> f64 {
    let rate = track.known.second() / dt;
    let weights = [
        ((dt / track.spacing - 1.0).abs() < 0.01, 1.0),
        (
            USUAL_RATES.iter().all(|usual| (rate - usual).abs() > 1e-6),
            -0.8,
        ),
        (rate < 15.0, -1.5),
    ];
    weights
        .iter()
        .filter(|(holds, _)| *holds)
        .map(|(_, weight)| weight)
        .sum()
}

/// The lengths of a step, each with a way in which the rows could have been taken from it. The
/// likeliest comes first, and there is at least one.
fn clocks(track: &Track) -> Result<Vec<(f64, Sampling)>, FitError> {
    let mut lengths = match track.known.dt {
        Some(dt) => vec![dt],
        None if track.known.in_ticks => vec![1.0],
        None => {
            let whole_rate = |steps: f64| {
                let rate = steps / track.spacing;
                ((round(rate) / rate - 1.0).abs() < 0.01).then(|| round(rate).recip())
            };
            let mut lengths = USUAL_RATES.map(f64::recip).to_vec();
            let parts = (2..=12).filter_map(|steps| whole_rate(steps.into()));
            let parts = parts
                .filter(|dt| *dt > 1.0 / 240.0 && samplings(track, *dt) == [Sampling::NearestStep]);
            for dt in parts.chain([whole_rate(1.0).unwrap_or(track.spacing)]) {
                if dt >= 1e-6 && !lengths.contains(&dt) {
                    lengths.push(dt);
                }
            }
            lengths
        }
    };
    // A step that is not positive stays, for the rule's own check to name.
    lengths.retain(|dt| *dt <= 0.0 || track.duration() / dt <= MAX_STEPS);
    lengths.sort_by(|a, b| clock_odds(track, *b).total_cmp(&clock_odds(track, *a)));
    let with_samplings = |dt: f64| {
        samplings(track, dt)
            .into_iter()
            .map(move |sampling| (dt, sampling))
    };
    let clocks: Vec<_> = lengths.into_iter().flat_map(with_samplings).collect();
    if clocks.is_empty() {
        Err(FitError::TooLong)
    } else {
        Ok(clocks)
    }
}

/// The ways in which rows could have been taken from steps of `dt`.
fn samplings(track: &Track, dt: f64) -> Vec<Sampling> {
    let steps = track.sightings.iter().map(|seen| seen.time / dt);
    match steps
        .map(|steps| (steps - round(steps)).abs())
        .fold(0.0, f64::max)
    {
        ..0.05 => vec![Sampling::NearestStep],
        0.05..0.35 => vec![Sampling::Between, Sampling::LastStep, Sampling::NearestStep],
        _ => vec![Sampling::Between, Sampling::LastStep],
    }
}

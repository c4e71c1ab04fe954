//! Decides whether the likeliest rule can be vouched for, by flying trial shots under it and under
//! everything else that the rows allow.

use alloc::string::String;
use alloc::vec::Vec;

use libm::sqrt;

use super::choose::{CERTAINTY, Contender};
use super::model::{DRAG, Fit, Numbers, fly};
use super::track::Track;
use super::{Doubt, Rival, TOLERANCE};
use crate::Game;
use crate::vector::Vector;

/// A trial shot lasts this many seconds, as a 40 m lob does under the Earth's gravity.
const TRIAL_SECONDS: f64 = 3.0;
/// The shares of that time at which flights are compared. They fall between steps.
const CHECKS: [f64; 3] = [0.371, 0.713, 0.997];
/// A rule that is this many powers of ten less likely than the likeliest casts no doubt on it.
const DISMISSED: f64 = 2.0;
/// A preset that fits is believed if the rows pin gravity and drag to this many tolerances.
const PRESET_ALLOWANCE: f64 = 3.0;
/// The most contenders that are flown.
const MAX_COMPARED: usize = 200;

pub struct Verdict {
    pub chosen: Fit,
    pub doubt: Option<Doubt>,
    pub presets: Vec<String>,
    pub rivals: Vec<Rival>,
}

/// The recorded launch and a lob, with where one rule carries them.
struct Trials<'a> {
    track: &'a Track<'a>,
    shots: Vec<(Vector, Vec<Vector>)>,
}

impl<'a> Trials<'a> {
    fn new(track: &'a Track, game: &Game, recorded: Vector) -> Option<Self> {
        let up = Vector::from(game.angles.up);
        let level = Vector::new(1.0, 0.9, if game.flat { 0.0 } else { 0.8 }).across(up);
        let lob_speed = game.gravity * TRIAL_SECONDS * track.known.second() / sqrt(2.0);
        let lob = (level.direction()? + up).normalized() * lob_speed.max(recorded.length());
        let shot = |velocity| Some((velocity, Self::fly(track, game, velocity)?));
        let shots = [recorded, lob]
            .into_iter()
            .map(shot)
            .collect::<Option<_>>()?;
        Some(Self { track, shots })
    }

    fn fly(track: &Track, game: &Game, velocity: Vector) -> Option<Vec<Vector>> {
        let times = CHECKS.map(|share| share * TRIAL_SECONDS * track.known.second());
        fly(track, game.clone(), velocity, times.into_iter())
    }

    /// The most by which `other` carries a shot elsewhere, as a share of that shot's range.
    fn miss(&self, other: &Game) -> f64 {
        let miss = |(velocity, ours): &(Vector, Vec<Vector>)| {
            let theirs = Self::fly(self.track, other, *velocity)?;
            let gaps = ours
                .iter()
                .zip(theirs)
                .map(|(ours, theirs)| (*ours - theirs).length());
            let range = ours.iter().map(|place| place.length()).fold(0.0, f64::max);
            Some(gaps.fold(0.0, f64::max) / range).filter(|share| share.is_finite())
        };
        self.shots
            .iter()
            .map(|shot| miss(shot).unwrap_or(1.0))
            .fold(0.0, f64::max)
    }
}

/// Judges the first of `ranked`. `None` if it cannot even fly the trial shots.
pub fn judge(track: &Track, ranked: &[Contender]) -> Option<Verdict> {
    let tolerance = track.known.tolerance.unwrap_or(TOLERANCE);
    let likeliest = ranked.first()?;
    let exact = Trials::new(track, &likeliest.game(), likeliest.fit.velocity())?;
    let chosen = likeliest.rounded(track, |game| exact.miss(game) < TOLERANCE / 20.0)?;
    let game = chosen.game();
    let trials = Trials::new(track, &game, chosen.velocity())?;
    let fitted = ranked.iter().find(|each| !each.is_preset());
    let margin = match fitted {
        Some(each) => margin_of_error(track, each).unwrap_or(1.0),
        // Only a preset fits, as with thrust. A slightly wrong force may hide in the noise, and its
        // share of the way grows with the square of the time.
        None => {
            let beyond = (TRIAL_SECONDS * track.known.second() / track.duration()).max(1.0);
            CERTAINTY * likeliest.noise / track.extent * beyond * beyond
        }
    };

    let (mut presets, mut rivals, mut spread) = (Vec::new(), Vec::new(), 0.0_f64);
    let end = |game: &Game| {
        fly(
            track,
            game.clone(),
            chosen.velocity(),
            [track.duration()].into_iter(),
        )
    };
    for other in ranked.iter().take(MAX_COMPARED) {
        let other_game = other.game();
        let miss = trials.miss(&other_game);
        let is_likely = other.odds > likeliest.odds - DISMISSED;
        // Where the rows cannot tell, a preset is preferred to any rule but another preset.
        if is_likely && (other.is_preset() || !likeliest.is_preset()) {
            spread = spread.max(miss);
        }
        if miss > tolerance.min(TOLERANCE) {
            let differs_by = end(&game)
                .zip(end(&other_game))
                .map_or(track.extent, |(a, b)| (a[0] - b[0]).length());
            rivals.push(Rival {
                game: other_game,
                differs_by,
            });
        } else if other.is_preset() && (other_game.dt / game.dt - 1.0).abs() < 1e-6 {
            presets.push(other_game.name.into_owned());
        }
    }
    presets.dedup();

    let up = Vector::from(game.angles.up);
    let level_reach = track
        .sightings
        .iter()
        .map(|seen| seen.position.across(up).length());
    let is_vertical = game.gravity > 0.0 && level_reach.fold(0.0, f64::max) < 0.01 * track.extent;
    let allowance = if likeliest.is_preset() {
        PRESET_ALLOWANCE
    } else {
        1.0
    };
    let doubt = if !chosen.looks_like_noise(track) {
        presets.clear();
        Some(Doubt::NoMatch)
    } else if margin > allowance * tolerance {
        presets.clear();
        Some(Doubt::Imprecise(margin.max(spread)))
    } else if spread > tolerance {
        Some(Doubt::Ambiguous(spread))
    } else {
        (is_vertical && !likeliest.is_preset()).then_some(Doubt::Vertical)
    };
    Some(Verdict {
        chosen,
        doubt,
        presets,
        rivals,
    })
}

/// How far the noise in a fit's gravity and drag could carry a shot, as a share of its range.
fn margin_of_error(track: &Track, contender: &Contender) -> Option<f64> {
    let fit = &contender.fit;
    let trials = Trials::new(track, &fit.game(), fit.velocity())?;
    let miss = |change: &Numbers, sign: f64| {
        let mut numbers: Numbers = core::array::from_fn(|index| {
            fit.numbers[index] + sign * contender.noise * change[index]
        });
        numbers[DRAG..]
            .iter_mut()
            .for_each(|drag| *drag = drag.max(0.0));
        trials.miss(&fit.model.game(&numbers))
    };
    // Drag cannot be negative, so one of the two directions may be cut short.
    let misses = fit
        .deviations
        .iter()
        .map(|change| miss(change, 1.0).max(miss(change, -1.0)));
    Some(CERTAINTY * sqrt(misses.map(|miss| miss * miss).sum()))
}

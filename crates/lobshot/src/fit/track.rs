//! A recording made ready for fitting: timed from the launch, thinned, and with a first guess.

use alloc::vec::Vec;

use super::least_squares::{Unknown, least_squares};
use super::{FitError, Known, Row, length};

/// The fewest sightings that leave something over to judge a rule by.
pub const MIN_SIGHTINGS: usize = 6;

/// The most steps that a fitted flight may last. Each of several hundred rules flies them all.
pub const MAX_STEPS: f64 = 20_000.0;

/// More sightings than this add time but hardly any certainty.
const MAX_SIGHTINGS: usize = 240;

#[derive(Clone, Copy)]
pub struct Sighting {
    /// Since the launch, in the game's unit of time.
    pub time: f64,
    /// From the first sighting, which keeps far-off coordinates from costing digits.
    pub position: [f64; 3],
    /// How often the position has changed since the first row.
    pub moves: u32,
}

#[derive(Clone)]
pub struct Track {
    pub sightings: Vec<Sighting>,
    pub offset: [f64; 3],
    pub launch_time: f64,
    pub seconds_per_time_unit: f64,
    pub flat: bool,
    /// The mean time between rows, before thinning.
    pub spacing: f64,
    /// Whether a position is repeated: frames then come faster than steps, and show the last one.
    pub repeats: bool,
    /// The farthest that the flight gets from its first sighting.
    pub extent: f64,
    pub up: [f64; 3],
    pub guess: Guess,
    /// The launch velocity, and how many sightings' worth it weighs.
    pub known_velocity: Option<([f64; 3], f64)>,
    pub known_speed: Option<f64>,
}

/// The continuous curve with linear drag that fits best.
#[derive(Clone, Copy)]
pub struct Guess {
    pub velocity: [f64; 3],
    pub gravity: f64,
    pub drag: f64,
}

/// What the user states is taken as exact.
pub const EXACT: f64 = 1e3;

impl Track {
    pub fn new(rows: &[Row], known: &Known) -> Result<Self, FitError> {
        check(rows)?;
        let (first, last) = (&rows[0], &rows[rows.len() - 1]);
        let spacing = (last.time - first.time) / (rows.len() - 1) as f64;
        // A row with a velocity is as good as a launch.
        let row_velocity = first
            .velocity
            .filter(|_| known.velocity.is_none() && known.speed.is_none());
        let from_zero = row_velocity.is_none() && (0.0..3.5 * spacing).contains(&first.time);
        let launch_time = known
            .launch_time
            .unwrap_or(if from_zero { 0.0 } else { first.time });
        if !(launch_time.is_finite() && launch_time <= first.time) {
            return Err(FitError::LateLaunch);
        }
        let all = sightings(rows, launch_time);
        let repeats = all.windows(2).any(|pair| pair[0].moves == pair[1].moves);
        let kept = all.len().min(MAX_SIGHTINGS);
        let sightings: Vec<Sighting> = (0..kept)
            .map(|index| all[index * (all.len() - 1) / (kept - 1)])
            .collect();
        let extent = sightings
            .iter()
            .map(|seen| length(seen.position))
            .fold(0.0, f64::max);
        if extent == 0.0 {
            return Err(FitError::NoMotion);
        }
        let row_velocity = row_velocity.filter(|_| launch_time == first.time);
        let (up, guess) = first_guess(&sightings, extent, known.up).ok_or(FitError::Unflyable)?;
        Ok(Self {
            known_velocity: known
                .velocity
                .map(|velocity| (velocity, EXACT))
                .or(row_velocity.map(|velocity| (velocity, 1.0))),
            known_speed: known.speed,
            offset: first.position,
            flat: known.flat,
            spacing,
            sightings,
            launch_time,
            seconds_per_time_unit: if known.in_ticks { 0.05 } else { 1.0 },
            repeats,
            extent,
            up,
            guess,
        })
    }

    pub fn with_free_launch(&self) -> Self {
        Self {
            known_velocity: None,
            known_speed: None,
            ..self.clone()
        }
    }

    /// The time from the launch to the last sighting.
    pub fn duration(&self) -> f64 {
        self.sightings.last().map_or(0.0, |seen| seen.time)
    }
}

fn check(rows: &[Row]) -> Result<(), FitError> {
    if rows.len() < MIN_SIGHTINGS {
        return Err(FitError::TooFewRows);
    }
    let is_too_large = |row: &Row| {
        let mut numbers = row.position.iter().chain([&row.time]);
        !numbers.all(|value| value.abs() <= 1e3 * crate::MAX_MAGNITUDE)
    };
    if let Some(index) = rows.iter().position(is_too_large) {
        return Err(FitError::TooLarge(index));
    }
    let clashes = |[a, b]: &[Row; 2]| a.time == b.time && a.position != b.position;
    let clash = rows.array_windows().position(clashes);
    clash.map_or(Ok(()), |index| Err(FitError::SameTime(index)))
}

fn sightings(rows: &[Row], launch_time: f64) -> Vec<Sighting> {
    let start = rows[0].position;
    let (mut before, mut moves) = (start, 0);
    let sighting = |row: &Row| {
        moves += u32::from(core::mem::replace(&mut before, row.position) != row.position);
        Sighting {
            time: row.time - launch_time,
            position: core::array::from_fn(|axis| row.position[axis] - start[axis]),
            moves,
        }
    };
    rows.iter().map(sighting).collect()
}

/// With linear drag, p(t) = a + b·t + ½·g·t² − drag·∫p dt, which is linear in its ten unknowns.
fn first_guess(
    sightings: &[Sighting],
    extent: f64,
    up: Option<[f64; 3]>,
) -> Option<([f64; 3], Guess)> {
    let errors = |values: &[f64]| {
        let (mut errors, mut area, mut before) = (Vec::new(), [0.0; 3], sightings[0]);
        for seen in sightings {
            let time = seen.time - sightings[0].time;
            for axis in 0..3 {
                area[axis] +=
                    (seen.time - before.time) * seen.position[axis].midpoint(before.position[axis]);
                let parabola =
                    values[axis] + time * (values[3 + axis] + time * values[6 + axis] / 2.0);
                errors.push(parabola - values[9] * area[axis] - seen.position[axis]);
            }
            before = *seen;
        }
        Some(errors)
    };
    // The errors are linear, so a wide difference is exact.
    let best = least_squares(&[Unknown::new(0.0, 1e7); 10], errors)?;
    let [_, _, _, vx, vy, vz, gx, gy, gz, drag] = best.values.try_into().ok()?;
    let pull = |up: [f64; 3]| -(gx * up[0] + gy * up[1] + gz * up[2]);
    let duration = sightings.last()?.time;
    let bends = |up: &[f64; 3]| pull(*up) * duration * duration > 1e-4 * extent;
    let axes = crate::vector::Vector::AXES
        .into_iter()
        .flat_map(|axis| [axis.xyz(), (-axis).xyz().map(|part| part + 0.0)]);
    let strongest = axes
        .filter(bends)
        .max_by(|a, b| pull(*a).total_cmp(&pull(*b)));
    let up = up.or(strongest).unwrap_or([0.0, 1.0, 0.0]);
    let guess = Guess {
        velocity: [vx, vy, vz],
        gravity: pull(up).max(0.0),
        drag: drag.max(0.0),
    };
    Some((up, guess))
}

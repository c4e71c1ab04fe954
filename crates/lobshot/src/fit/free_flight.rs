//! Picks the rows of one free flight out of a log, before any rule is known.
//!
//! In free flight the acceleration changes smoothly, or now and then steps to a new value. A glitch,
//! a bounce or a landing makes a spike in it, which a median filter over the rows' second
//! differences finds (a Hampel filter).

use alloc::vec;
use alloc::vec::Vec;
use core::ops::{Range, RangeInclusive};

use libm::round;

use super::candidates::USUAL_RATES;
use super::{FitError, Known, MIN_SIGHTINGS, Omission, Row};
use crate::vector::Vector;

/// Only this many seconds of a flight are fitted, unless they hold fewer than `ENOUGH_ROWS`.
const ENOUGH_SECONDS: f64 = 10.0;
const ENOUGH_ROWS: usize = 24;
/// A projectile that keeps its place for this many seconds has stopped.
const REST_SECONDS: f64 = 0.25;
/// More rows than this are thinned before they are searched for spikes.
const MAX_SEARCHED_ROWS: usize = 2400;
/// A spike is this many times the usual change of acceleration from one row to the next.
const SPIKE: f64 = 10.0;
/// The search ends after this many spikes.
const MAX_SPIKES: usize = 24;

/// A row, with its place in the recording.
#[derive(Clone, Copy)]
pub struct Sighting {
    pub row: usize,
    pub time: f64,
    pub position: Vector,
}

pub struct FreeFlight<'a> {
    pub rows: &'a [Row],
    pub sightings: Vec<Sighting>,
    pub launch_time: f64,
    /// False once the row that showed the launch has been left out.
    pub is_timed: bool,
    /// The mean time between rows, before any were left out or thinned.
    pub spacing: f64,
    is_launch_given: bool,
    omissions: Vec<Option<Omission>>,
}

impl<'a> FreeFlight<'a> {
    pub fn find(rows: &'a [Row], known: &Known) -> Result<Self, FitError> {
        check(rows, known)?;
        let sighting = |(row, given): (usize, &Row)| Sighting {
            row,
            time: given.time,
            position: given.position.into(),
        };
        let mut flight = Self {
            rows,
            sightings: rows.iter().enumerate().map(sighting).collect(),
            launch_time: 0.0,
            is_timed: true,
            spacing: 0.0,
            is_launch_given: known.launch_time.is_some(),
            omissions: vec![None; rows.len()],
        };
        flight.drop_repeats(|a, b| a.time == b.time);
        let waited = flight.trim_ends(known);
        let is_retimed = flight.count_held_steps(known);
        let [first, .., last] = flight.sightings[..] else {
            return Err(FitError::TooFewRows(flight.sightings.len()));
        };
        flight.spacing = (last.time - first.time) / (flight.sightings.len() - 1) as f64;
        let starts_near_zero = (0.0..3.5 * flight.spacing).contains(&first.time);
        flight.launch_time = match known.launch_time {
            Some(time) if !is_retimed => time,
            None if starts_near_zero && !waited && !is_retimed => 0.0,
            _ => first.time,
        };
        let stride = flight.sightings.len().div_ceil(MAX_SEARCHED_ROWS);
        flight.sightings = flight.sightings.into_iter().step_by(stride).collect();
        flight.cut_at_spikes();
        Ok(flight)
    }

    /// Leaves out the sighting of a row that lies off the flight.
    pub fn leave_out(&mut self, row: usize) {
        let index = self.sightings.partition_point(|seen| seen.row < row);
        self.omit_spoiled(index..index + 1);
    }

    pub fn left_out(&self) -> Vec<(RangeInclusive<usize>, Omission)> {
        let (mut ranges, mut start) = (Vec::new(), 0);
        for run in self.omissions.chunk_by(|a, b| a == b) {
            ranges.extend(run[0].map(|why| (start..=start + run.len() - 1, why)));
            start += run.len();
        }
        ranges
    }

    /// Leaves out these sightings, and any rows that were thinned from between them.
    fn omit(&mut self, range: Range<usize>, why: Omission) {
        if let Some(last) = self.sightings[range.clone()].last() {
            for omission in &mut self.omissions[self.sightings[range.start].row..=last.row] {
                omission.get_or_insert(why);
            }
        }
        self.sightings.drain(range);
    }

    fn omit_spoiled(&mut self, range: Range<usize>) {
        let why = match range {
            _ if range.is_empty() => return,
            Range { start: 0, .. } => Omission::BeforeFlight,
            Range { end, .. } if end == self.sightings.len() => Omission::AfterFlight,
            _ => Omission::Glitch,
        };
        self.is_timed &= self.is_launch_given || why != Omission::BeforeFlight;
        self.omit(range, why);
    }

    fn drop_repeats(&mut self, repeats: fn(&Sighting, &Sighting) -> bool) {
        self.sightings.dedup_by(|later, earlier| {
            let is_repeat = repeats(later, earlier);
            if is_repeat {
                self.omissions[later.row] = Some(Omission::Repeat);
            }
            is_repeat
        });
    }

    /// Leaves out the rows at rest, and those beyond what a fit needs. Says whether the projectile
    /// waited before it flew.
    fn trim_ends(&mut self, known: &Known) -> bool {
        let start = self.sightings[0].position;
        let resting = self
            .sightings
            .iter()
            .take_while(|seen| seen.position == start);
        let (early, why) = match known.launch_time {
            Some(time) => (
                self.sightings.partition_point(|seen| seen.time < time),
                Omission::BeforeFlight,
            ),
            // A dropped body may stay put for its first step, which is part of its flight.
            None if known.velocity == Some([0.0; 3]) => (0, Omission::RestBefore),
            None => (resting.count() - 1, Omission::RestBefore),
        };
        self.omit(0..early, why);

        let (count, mut index) = (self.sightings.len(), 0);
        for run in self
            .sightings
            .clone()
            .chunk_by(|a, b| a.position == b.position)
        {
            let is_long = run[run.len() - 1].time - run[0].time > REST_SECONDS * known.second();
            if index > 0 && (is_long || index + run.len() == count) {
                self.omit(index + run.len()..count, Omission::AfterFlight);
                self.omit(index + 1..index + run.len(), Omission::RestAfter);
                break;
            }
            index += run.len();
        }

        let end = self.sightings[0].time + ENOUGH_SECONDS * known.second();
        let enough = self.sightings.partition_point(|seen| seen.time <= end);
        let count = self.sightings.len();
        self.omit(enough.max(ENOUGH_ROWS).min(count)..count, Omission::Surplus);
        early > 0
    }

    /// Where frames come faster than steps and show the last one, each new position is a step.
    /// Gives those rows their steps' times, and says whether it did.
    fn count_held_steps(&mut self, known: &Known) -> bool {
        let runs = self.sightings.chunk_by(|a, b| a.position == b.position);
        let changes: Vec<f64> = runs.skip(1).map(|run| run[0].time).collect();
        let repeats = self.sightings.len() - changes.len() - 1;
        if changes.len() < MIN_SIGHTINGS || repeats < 2.max(changes.len() / 30) {
            return false;
        }
        // The straight line through the times of the changes.
        let count = changes.len() as f64;
        let (middle, mean) = ((count - 1.0) / 2.0, changes.iter().sum::<f64>() / count);
        let centred = || {
            (0..)
                .zip(&changes)
                .map(|(step, time)| (f64::from(step) - middle, time - mean))
        };
        let moment: f64 = centred().map(|(steps, time)| steps * time).sum();
        let slope = 12.0 * moment / (count * (count * count - 1.0));
        if centred().any(|(steps, time)| (time - steps * slope).abs() > 0.6 * slope) {
            return false;
        }
        let rate = known.second() / slope;
        let usual = USUAL_RATES
            .into_iter()
            .find(|usual| (rate / usual - 1.0).abs() < 0.015);
        let dt = known.second() / usual.unwrap_or(round(rate).max(1.0));
        self.sightings.dedup_by(|a, b| a.position == b.position);
        let start = self.sightings[0].time;
        for (step, seen) in (0..).zip(&mut self.sightings) {
            seen.time = start + f64::from(step) * dt;
        }
        true
    }

    /// Leaves out glitches, and keeps the first stretch between spikes that is a real flight. If
    /// there is none, the spikes are the log's own nature, and every row stays.
    fn cut_at_spikes(&mut self) {
        let coordinates = || self.sightings.iter().flat_map(|seen| seen.position.xyz());
        let f32_step = 1e-7 * coordinates().map(f64::abs).fold(0.0, f64::max);
        let least = 2.0 * resolution(coordinates()).max(4.0 * f32_step);
        let (mut kept, mut stretches) = (self.sightings.clone(), Vec::new());
        let (mut start, mut middle, mut spikes) = (0, 1, 0);
        while middle + 1 < kept.len() && spikes < MAX_SPIKES {
            if is_spike(&kept[start..], middle - start, least) {
                spikes += 1;
                if let Some(glitch) = glitch(&kept[start..], middle - start, least) {
                    kept.drain(start + glitch.start..start + glitch.end);
                    continue;
                }
                stretches.push(start..middle + 1);
                start = middle;
            }
            middle += 1;
        }
        stretches.push(start..kept.len().min(middle + 1));
        let reach = |stretch: &Range<usize>| extent(&kept[stretch.clone()]);
        let farthest = stretches.iter().map(reach).fold(0.0, f64::max);
        // A body that trembles or is carried before it flies makes a stretch too, but a small one.
        let is_flight = |stretch: &Range<usize>| {
            stretch.len() >= MIN_SIGHTINGS && reach(stretch) >= 0.2 * farthest
        };
        let Some(flight) = stretches.iter().find(|stretch| is_flight(stretch)).cloned() else {
            return;
        };
        let mut end = self.sightings.len();
        for good in kept[flight].iter().rev() {
            let index = self.sightings.partition_point(|seen| seen.row < good.row);
            self.omit_spoiled(index + 1..end);
            end = index;
        }
        self.omit_spoiled(0..end);
    }
}

fn check(rows: &[Row], known: &Known) -> Result<(), FitError> {
    let is_too_large = |row: &Row| {
        let mut numbers = row.position.iter().chain([&row.time]);
        !numbers.all(|value| value.abs() <= 1e3 * crate::MAX_MAGNITUDE)
    };
    let clashes =
        |[a, b]: &[Row; 2]| a.time > b.time || (a.time == b.time && a.position != b.position);
    if rows.len() < MIN_SIGHTINGS {
        Err(FitError::TooFewRows(rows.len()))
    } else if let Some(row) = rows.iter().position(is_too_large) {
        Err(FitError::TooLarge(row))
    } else if let Some(row) = rows.array_windows().position(clashes) {
        Err(FitError::SameTime(row))
    } else if rows.iter().all(|row| row.position == rows[0].position) {
        Err(FitError::NoMotion)
    } else if !known
        .launch_time
        .is_none_or(|time| time < rows[rows.len() - 1].time)
    {
        Err(FitError::LateLaunch)
    } else {
        Ok(())
    }
}

/// Whether the acceleration at the sighting `middle` stands out from its neighbours', and puts that
/// sighting more than `least` off its course.
fn is_spike(seen: &[Sighting], middle: usize, least: f64) -> bool {
    let acceleration = |index: usize| {
        let [a, b, c] = [seen[index - 1], seen[index], seen[index + 1]];
        let velocity = |from: Sighting, to: Sighting| {
            (to.position - from.position) * (to.time - from.time).recip()
        };
        (velocity(b, c) - velocity(a, b)) * (2.0 / (c.time - a.time))
    };
    let around = |reach: usize| {
        middle.saturating_sub(reach).max(1)..(middle + reach + 1).min(seen.len() - 1)
    };
    let usual =
        [0, 1, 2].map(|axis| median(around(3).map(|index| acceleration(index).xyz()[axis])));
    let excess = (acceleration(middle) - usual.into()).length();
    let gap = |index: usize| seen[index + 1].time - seen[index].time;
    let change = |index: usize| (acceleration(index) - acceleration(index - 1)).length();
    excess * gap(middle - 1) * gap(middle) / 2.0 > least
        && excess > SPIKE * median(around(8).skip(1).map(change))
}

/// The few sightings without which there would be no spike at `middle`.
fn glitch(seen: &[Sighting], middle: usize, least: f64) -> Option<Range<usize>> {
    let next = middle + 1;
    let suspects = [
        next..next + 1,
        middle..next,
        middle - 1..middle,
        next..next + 2,
        next..next + 3,
    ];
    let mut suspects = suspects.into_iter().filter(|range| range.end <= seen.len());
    suspects.find(|range| {
        let others = [&seen[..range.start], &seen[range.end..]].concat();
        let mut near = (middle - 1).max(1)..(middle + 3).min(others.len() - 1);
        others.len() >= MIN_SIGHTINGS && !near.any(|index| is_spike(&others, index, least))
    })
}

fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.collect();
    values.sort_unstable_by(f64::total_cmp);
    values
        .get(values.len().saturating_sub(1) / 2)
        .copied()
        .unwrap_or(0.0)
}

/// The farthest that the sightings get from the first.
pub fn extent(seen: &[Sighting]) -> f64 {
    let distances = seen
        .iter()
        .map(|each| (each.position - seen[0].position).length());
    distances.fold(0.0, f64::max)
}

/// The size of the last digit to which these numbers were written: a power of ten from 1 down to
/// 10⁻⁷, which stands for anything finer.
pub fn resolution(numbers: impl Iterator<Item = f64>) -> f64 {
    let mut scale = 1.0;
    for number in numbers {
        while scale < 1e7 && (number * scale - round(number * scale)).abs() > 1e-4 {
            scale *= 10.0;
        }
    }
    1.0 / scale
}

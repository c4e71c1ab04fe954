//! Firing tables: the advice for a row of ranges.

use glam::DVec3;

use crate::advice::Scope;
use crate::gunner::{Gunner, Loaded};
use crate::shot::Shot;

/// The most rows in a firing table.
pub const MAX_TABLE_ROWS: usize = 20_000;

/// Without a step, a table has at most about this many rows for each load.
const USUAL_ROWS: f64 = 30.0;

/// The targets of a table, in blocks from the pivot.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Span {
    /// Their height.
    pub height: f64,
    /// The blocks between rows; by default a round number.
    pub step: Option<f64>,
    /// The first range; by default one step.
    pub from: Option<f64>,
    /// The last range; by default the longest.
    pub to: Option<f64>,
}

/// A step so small that the table would have more than [`MAX_TABLE_ROWS`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TooFine(pub f64);

/// One arc of one load at one range.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entry<'a> {
    /// Level blocks from the pivot.
    pub range: f64,
    /// The shot.
    pub shot: Shot<'a>,
    /// Whether it is the one to fire at this range.
    pub is_best: bool,
}

impl Gunner {
    /// The loads that a table or a program offers: the safe ones, if the orders allow any.
    pub fn usual_loads(&self) -> Vec<&Loaded> {
        let is_safe = |loaded: &&Loaded| loaded.load.hazards.is_empty();
        let any_safe = self.wanted().any(|loaded| is_safe(&loaded));
        self.wanted()
            .filter(|loaded| !any_safe || is_safe(loaded))
            .collect()
    }

    /// The shots of the usual loads at targets straight ahead: by load, range and flight time.
    ///
    /// # Errors
    /// If there would be too many rows.
    pub fn table(&self, span: Span) -> Result<Vec<Entry<'_>>, TooFine> {
        let (pivot, ahead) = (
            DVec3::from(self.shooter.pivot),
            DVec3::from(self.cannon.facing.step()),
        );
        let target = |range: f64| (pivot + ahead * range + DVec3::Y * span.height).to_array();
        let loads = self.usual_loads();
        let end = |loaded: &&Loaded| {
            let longest = self.longest_range(loaded, target(1.0)).unwrap_or(0.0);
            span.to.map_or(longest, |to| to.min(longest))
        };
        let ends: Vec<f64> = loads.iter().map(end).collect();
        let length = ends.iter().copied().fold(0.0, f64::max) - span.from.unwrap_or(0.0);
        let step = span.step.unwrap_or(round_step(length / USUAL_ROWS));
        let from = span.from.unwrap_or(step);
        let counts = ends
            .iter()
            .map(|end| ((end - from) / step + 1.0 + 1e-9) as usize);
        if counts.clone().sum::<usize>() > MAX_TABLE_ROWS {
            return Err(TooFine(step));
        }
        let mut by_load: Vec<Vec<Entry>> = loads.iter().map(|_| Vec::new()).collect();
        for range in (0..counts.max().unwrap_or(0)).map(|row| from + row as f64 * step) {
            let advice = self.advise(&target(range).into(), Scope::Shots);
            let best = advice.recommended;
            for (index, shot) in advice.shots.into_iter().enumerate() {
                if let Some(place) = loads
                    .iter()
                    .position(|loaded| loaded.index == shot.loaded.index)
                {
                    by_load[place].push(Entry {
                        range,
                        shot,
                        is_best: best == Some(index),
                    });
                }
            }
        }
        Ok(by_load.into_iter().flatten().collect())
    }
}

/// The least of 1, 2, 5, 10, 20, 50 and so on that is not below `blocks`.
fn round_step(blocks: f64) -> f64 {
    let mut steps =
        (0..8).flat_map(|power| [1, 2, 5].map(|digit| f64::from(digit * 10u32.pow(power))));
    steps.find(|step| *step >= blocks).unwrap_or(blocks)
}

//! Firing tables: the advice for a row of ranges.

use glam::DVec3;
use lobshot::ArcKind;
use serde::Serialize;

use crate::advice::Scope;
use crate::cannon::TICK_SECONDS;
use crate::fuze::on_the_dial;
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

/// One load at one range.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct TableRow {
    /// The load.
    pub charges: Option<u32>,
    /// Level blocks from the pivot.
    pub range: f64,
    /// The low arc, if the mount allows it.
    pub low: Option<TableArc>,
    /// The high arc, if there is one and the mount allows it.
    pub high: Option<TableArc>,
    /// The load's hazards and what it needs of the build; empty if it has none.
    pub note: String,
}

/// One arc of a row.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct TableArc {
    /// Degrees, positive up.
    pub pitch: f64,
    /// Whole shaft degrees from a freshly assembled mount, where gearshifts turn by exactly that.
    pub shaft: Option<i32>,
    /// The flight time.
    pub seconds: f64,
    /// The same in ticks.
    pub ticks: f64,
    /// The timed fuze's setting, if the shell takes one and a setting fits.
    pub fuze_ticks: Option<u32>,
    /// The same as the fuze's screen shows it.
    pub fuze: Option<String>,
    /// The expected blocks from a shell to the target.
    pub miss: f64,
    /// Whether it is the shot to fire at this range.
    pub best: bool,
}

impl TableArc {
    fn of(shot: &Shot, best: bool) -> Self {
        let fuze_ticks = shot.fuze.and_then(|fuze| fuze.ticks);
        Self {
            pitch: shot.heading.pitch_deg,
            shaft: shot.turn.shaft.map(|shaft| shaft.pitch),
            seconds: shot.flight.duration() * TICK_SECONDS,
            ticks: shot.flight.duration(),
            fuze_ticks,
            fuze: fuze_ticks.map(on_the_dial),
            miss: shot.miss.expected,
            best,
        }
    }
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

    /// The shots of the usual loads at targets straight ahead, by load and then by range. A row has
    /// the caller's `note` on its more precise arc.
    ///
    /// # Errors
    /// If there would be too many rows.
    pub fn table(
        &self,
        span: Span,
        note: impl Fn(&Shot) -> String,
    ) -> Result<Vec<TableRow>, TooFine> {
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
        let mut by_load = vec![Vec::new(); loads.len()];
        for range in (0..counts.max().unwrap_or(0)).map(|row| from + row as f64 * step) {
            let advice = self.advise(&target(range).into(), Scope::Shots);
            for (rows, loaded) in by_load.iter_mut().zip(&loads) {
                let shots = (advice.shots.iter().enumerate())
                    .filter(|(_, shot)| shot.loaded.index == loaded.index);
                let arc = |kind| {
                    let (index, shot) = shots.clone().find(|(_, shot)| shot.arc == kind)?;
                    Some(TableArc::of(shot, advice.recommended == Some(index)))
                };
                let better =
                    (shots.clone()).min_by(|a, b| a.1.miss.expected.total_cmp(&b.1.miss.expected));
                rows.extend(better.map(|(_, shot)| TableRow {
                    charges: loaded.load.charges,
                    range,
                    low: arc(ArcKind::Low),
                    high: arc(ArcKind::High),
                    note: note(shot),
                }));
            }
        }
        Ok(by_load.concat())
    }
}

/// The least of 1, 2, 5, 10, 20, 50 and so on that is not below `blocks`.
fn round_step(blocks: f64) -> f64 {
    let mut steps =
        (0..8).flat_map(|power| [1, 2, 5].map(|digit| f64::from(digit * 10u32.pow(power))));
    steps.find(|step| *step >= blocks).unwrap_or(blocks)
}

//! Firing tables: range against pitch, time and fuze.

use lobshot::{Refusal, Shot};
use lobshot_cannons::{ANGLES, FuzeWell, GEAR_RATIO, TICK_SECONDS, fuze};
use serde::{Deserialize, Serialize};

use super::battery::Loaded;
use super::checks::{MAX_COORDINATE, within, wrong};
use super::fuze::on_the_dial;
use super::setup::Setup;
use super::{Assumed, Datapack, GunSpec, Warning};
use crate::Result;

/// The most rows in a firing table.
pub const MAX_TABLE_ROWS: usize = 20_000;

/// Without a step, a table has at most about this many rows for each load.
const USUAL_ROWS: f64 = 30.0;

/// A cannon to make a table for. It needs no `mount`. Without `charges`, every safe load is listed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schema", schemars(rename = "FiringTableRequest", extend("required" = ["gun"])))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct TableRequest {
    /// The cannon.
    pub gun: GunSpec,
    /// Its server's datapacks, each applied over the one before.
    pub datapacks: Vec<Datapack>,
    /// The targets' blocks above the pivot.
    pub height: f64,
    /// Blocks between rows; by default a round number.
    pub step: Option<f64>,
    /// The first range; by default one step.
    pub from: Option<f64>,
    /// The last range; by default the longest.
    pub to: Option<f64>,
}

/// A firing table.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schema", schemars(rename = "FiringTable"))]
#[non_exhaustive]
pub struct TableAnswer {
    /// By charges, then by range. Ranges that a load cannot hit are left out.
    pub rows: Vec<TableRow>,
    /// About the setup and its loads.
    pub warnings: Vec<Warning>,
    /// What the table rests on.
    pub assumed: Assumed,
}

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
}

/// One arc of a row.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct TableArc {
    /// Degrees, positive up.
    pub pitch: f64,
    /// Shaft degrees from level.
    pub shaft: f64,
    /// The flight time.
    pub seconds: f64,
    /// The same in ticks.
    pub ticks: f64,
    /// The timed fuze's setting, if the shell takes one and a setting fits.
    pub fuze_ticks: Option<u32>,
    /// The same as the fuze's screen shows it.
    pub fuze: Option<String>,
}

/// Makes the table.
pub fn table(request: &TableRequest) -> Result<TableAnswer> {
    let setup = Setup::new(&request.gun, &request.datapacks)?;
    let height = within("height", request.height, -MAX_COORDINATE..=MAX_COORDINATE)?;
    let blocks = |name, value: Option<f64>, least| {
        value
            .map(|value| within(name, value, least..=MAX_COORDINATE))
            .transpose()
    };
    let (step, from) = (
        blocks("step", request.step, 0.001)?,
        blocks("from", request.from, 0.0)?,
    );
    let to = blocks("to", request.to, from.unwrap_or(0.0))?;
    let mut loads = Loaded::all(&setup)?;
    loads.retain(|loaded| loaded.wanted);
    if loads.iter().any(Loaded::is_safe) {
        loads.retain(Loaded::is_safe);
    }
    let ahead = setup.cannon.facing.step();
    let longest = |loaded: &Loaded| {
        loaded
            .gun
            .longest_range([0.0; 3], ahead, height)
            .map_or(0.0, |reach| reach.range)
    };
    let ends: Vec<f64> = loads
        .iter()
        .map(|loaded| to.unwrap_or(MAX_COORDINATE).min(longest(loaded)))
        .collect();
    let step = step.unwrap_or_else(|| {
        round_step((ends.iter().copied().fold(0.0, f64::max) - from.unwrap_or(0.0)) / USUAL_ROWS)
    });
    let from = from.unwrap_or(step);
    let counts = ends
        .iter()
        .map(|end| ((end - from) / step + 1.0 + 1e-9) as usize);
    if counts.clone().sum::<usize>() > MAX_TABLE_ROWS {
        return wrong(
            "step",
            format!("a step of {step} gives more rows than the limit of {MAX_TABLE_ROWS}"),
        );
    }
    let mut rows = Vec::new();
    for (loaded, count) in loads.iter().zip(counts) {
        for range in (0..count).map(|row| from + row as f64 * step) {
            let aim = loaded
                .gun
                .aim([0.0; 3], [ahead[0] * range, height, ahead[2] * range]);
            let (low, high) = (
                arc(&setup, aim.low()),
                arc(&setup, aim.high()).filter(|_| aim.arcs().count() > 1),
            );
            if low.is_some() || high.is_some() {
                rows.push(TableRow {
                    charges: loaded.load.charges,
                    range,
                    low,
                    high,
                });
            }
        }
    }
    let mut warnings = setup.warnings.clone();
    warnings.extend(
        loads
            .iter()
            .flat_map(|loaded| setup.hazard_warnings(&loaded.load)),
    );
    Ok(TableAnswer {
        rows,
        warnings,
        assumed: setup.assumed,
    })
}

fn arc(setup: &Setup, shot: Result<Shot, Refusal>) -> Option<TableArc> {
    let (shot, cannon) = (shot.ok()?, &setup.cannon);
    let pitch = ANGLES.elevation_deg(shot.velocity());
    let fuze_ticks = fuze::timer(cannon.version(), shot.time())
        .filter(|_| cannon.shell.fuze_well != FuzeWell::None);
    Some(TableArc {
        pitch,
        shaft: pitch * GEAR_RATIO,
        seconds: shot.time() * TICK_SECONDS,
        ticks: shot.time(),
        fuze_ticks,
        fuze: fuze_ticks.map(on_the_dial),
    })
}

/// The least of 1, 2, 5, 10, 20, 50 and so on that is not below `blocks`.
fn round_step(blocks: f64) -> f64 {
    let mut steps =
        (0..8).flat_map(|power| [1, 2, 5].map(|digit| f64::from(digit * 10u32.pow(power))));
    steps.find(|step| *step >= blocks).unwrap_or(blocks)
}

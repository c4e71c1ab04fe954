//! Firing tables: range against pitch, time and fuze.

use lobshot_cannons::{Entry, MAX_TABLE_ROWS, Span, TICK_SECONDS, TooFine};
use serde::{Deserialize, Serialize};

use super::answer::Correction;
use super::checks::{MAX_COORDINATE, within, wrong};
use super::datapacks::Datapack;
use super::notes::Notes;
use super::setup::{Assumed, Setup};
use super::spec::GunSpec;
use super::warning::Warning;
use super::words;
use crate::Result;
#[cfg(feature = "clap")]
use crate::numbers::number;

/// A cannon to make a table for. It needs no `mount`. Without `charges`, every safe load is listed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schema", schemars(rename = "FiringTableRequest", extend("required" = ["gun"])))]
#[cfg_attr(feature = "clap", derive(clap::Args), command(about = None))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct TableRequest {
    /// The cannon.
    #[cfg_attr(feature = "clap", arg(skip))]
    pub gun: GunSpec,
    /// Its server's datapacks, each applied over the one before.
    #[cfg_attr(feature = "clap", arg(skip))]
    pub datapacks: Vec<Datapack>,
    /// The targets' blocks above the pivot.
    #[cfg_attr(feature = "clap", arg(long, value_name = "BLOCKS", value_parser = number, default_value = "0"))]
    pub height: f64,
    /// Blocks between rows; by default a round number.
    #[cfg_attr(feature = "clap", arg(long, value_name = "BLOCKS", value_parser = number))]
    pub step: Option<f64>,
    /// The first range; by default one step.
    #[cfg_attr(feature = "clap", arg(long, value_name = "BLOCKS", value_parser = number))]
    pub from: Option<f64>,
    /// The last range; by default the longest.
    #[cfg_attr(feature = "clap", arg(long, value_name = "BLOCKS", value_parser = number))]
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
    /// What the gun's landings showed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub correction: Option<Correction>,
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

/// Makes the table.
pub fn table(request: &TableRequest) -> Result<TableAnswer> {
    // A table has no yaw, and its shaft angles hold at any speed.
    let gun = GunSpec {
        rpm: None,
        yaw_limits: None,
        ..request.gun.clone()
    };
    let setup = Setup::new(&gun, &request.datapacks)?;
    let blocks = |name, value: Option<f64>, least| {
        value
            .map(|value| within(name, value, least..=MAX_COORDINATE))
            .transpose()
    };
    let span = Span {
        height: within("height", request.height, -MAX_COORDINATE..=MAX_COORDINATE)?,
        step: blocks("step", request.step, 0.001)?,
        from: blocks("from", request.from, 0.0)?,
        to: blocks("to", request.to, request.from.unwrap_or(0.0))?,
    };
    let gunner = setup.standing_gunner(None, setup.orders())?;
    let entries = gunner.table(span).or_else(|TooFine(step)| {
        wrong(
            "step",
            format!("a step of {step} gives more rows than the limit of {MAX_TABLE_ROWS}"),
        )
    })?;
    let notes = Notes::new(&gunner, None);
    let row = |arcs: &[Entry]| {
        let arc = |kind| {
            arcs.iter()
                .find(|entry| entry.shot.arc == kind)
                .map(TableArc::of)
        };
        let better = arcs
            .iter()
            .map(|entry| &entry.shot)
            .min_by(|a, b| a.miss.expected.total_cmp(&b.miss.expected));
        TableRow {
            charges: arcs[0].shot.loaded.load.charges,
            range: arcs[0].range,
            low: arc(lobshot::ArcKind::Low),
            high: arc(lobshot::ArcKind::High),
            note: better.map(|shot| notes.of(shot)).unwrap_or_default(),
        }
    };
    let same_row =
        |a: &Entry, b: &Entry| (a.shot.loaded.index, a.range) == (b.shot.loaded.index, b.range);
    let mut warnings = setup.warnings.clone();
    warnings.extend(
        gunner
            .usual_loads()
            .iter()
            .flat_map(|loaded| setup.hazards(&loaded.load)),
    );
    Ok(TableAnswer {
        rows: entries.chunk_by(same_row).map(row).collect(),
        warnings,
        correction: Correction::of(&gunner),
        assumed: setup.assumed,
    })
}

impl TableArc {
    fn of(Entry { shot, is_best, .. }: &Entry) -> Self {
        Self {
            pitch: shot.heading.pitch_deg,
            shaft: shot.turn.shaft.map(|shaft| shaft.pitch),
            seconds: shot.flight.duration() * TICK_SECONDS,
            ticks: shot.flight.duration(),
            fuze_ticks: shot.fuze.and_then(|fuze| fuze.ticks),
            fuze: shot.fuze.as_ref().map(words::setting),
            miss: shot.miss.expected,
            best: *is_best,
        }
    }
}

//! Firing tables: range against pitch, time and fuze.

use lobshot_cannons::{MAX_TABLE_ROWS, Span, TableRow, TooFine};
use serde::{Deserialize, Serialize};

use super::answer::Correction;
use super::checks::{MAX_COORDINATE, given_within, within, wrong};
use super::datapacks::Datapack;
use super::notes::Notes;
use super::setup::{Assumed, Setup};
use super::spec::GunSpec;
use super::warning::Warning;
use crate::Result;
use crate::names::Naming;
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
    /// What advice calls these fields.
    #[cfg_attr(feature = "clap", arg(skip = Naming::flags()))]
    pub naming: Naming,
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

/// Makes the table.
pub fn table(request: &TableRequest) -> Result<TableAnswer> {
    // A table has no yaw, and its shaft angles hold at any speed.
    let gun = GunSpec {
        rpm: None,
        yaw_limits: None,
        ..request.gun.clone()
    };
    let setup = Setup::new(&gun, &request.datapacks)?;
    let blocks = |name, value, least| given_within(name, value, least..=MAX_COORDINATE);
    let span = Span {
        height: within("height", request.height, -MAX_COORDINATE..=MAX_COORDINATE)?,
        step: blocks("step", request.step, 0.001)?,
        from: blocks("from", request.from, 0.0)?,
        to: blocks("to", request.to, request.from.unwrap_or(0.0))?,
    };
    let gunner = setup.standing_gunner(None, setup.orders())?;
    let notes = Notes::new(&gunner, &request.naming, None);
    let rows = gunner
        .table(span, |shot| notes.of(shot))
        .or_else(|TooFine(step)| {
            wrong(
                "step",
                format!("a step of {step} gives more rows than the limit of {MAX_TABLE_ROWS}"),
            )
        })?;
    let mut warnings = setup.warnings.clone();
    for loaded in gunner.usual_loads() {
        warnings.extend(setup.hazards(&loaded.load));
    }
    Ok(TableAnswer {
        rows,
        warnings,
        correction: Correction::of(&gunner),
        assumed: setup.assumed,
    })
}

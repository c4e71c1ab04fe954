//! A table of shots that were fired, and where each fell.

use std::io::Read;

use serde::Serialize;

use super::spec::Landing;
use crate::rows::{Row, read_table};
use crate::{Result, bail};

/// What a table of landings holds.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct LandingTable {
    /// For a request's `landings`.
    pub landings: Vec<Landing>,
    /// What was left out or left unused. Show it to the user.
    pub notes: Vec<String>,
}

/// Reads `pitch, yaw, charges, x, y, z` as people save it. A header may reorder the columns, and
/// leave out the charges.
pub fn read_landings(source: impl Read) -> Result<LandingTable> {
    let table = read_table(source, &["pitch", "yaw", "charges"])?;
    let landing = |row: &Row| {
        let [Some(pitch), Some(yaw), charges] = row.extra[..] else {
            bail!(
                "line {}: a landing needs its shot's pitch and yaw",
                row.line
            );
        };
        if charges.is_some_and(|charges| charges < 0.0 || charges.fract() != 0.0) {
            bail!("line {}: the charges must be a whole number", row.line);
        }
        Ok(Landing {
            pitch,
            yaw,
            charges: charges.map(|charges| charges as u32),
            landed: row.position,
        })
    };
    Ok(LandingTable {
        landings: table.rows.iter().map(landing).collect::<Result<_>>()?,
        notes: table.notes,
    })
}

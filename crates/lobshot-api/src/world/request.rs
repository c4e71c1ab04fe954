//! Questions about the land itself, for a front end that draws it.

use serde::Deserialize;

use super::{Ground, Save, Slice};
use crate::{Coordinates, Error, Result};

/// Minecraft's sea level, which stands for the height of a place that has none.
const USUAL_HEIGHT: f64 = 64.0;

/// A place whose ground is wanted.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(extend("required" = ["at"])))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct GroundRequest {
    /// X and Z. In the Nether a Y between them chooses the floor nearest to it.
    pub at: Coordinates,
    /// By default the world's only dimension, or else the overworld.
    pub dimension: Option<String>,
}

/// A line along which the land is cut.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(extend("required" = ["from", "to"])))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ProfileRequest {
    /// Where distances count from: X and Z, or a point.
    pub from: Coordinates,
    /// The other end. The cut runs on a little past both.
    pub to: Coordinates,
    /// By default the world's only dimension, or else the overworld.
    pub dimension: Option<String>,
}

impl Save {
    /// The ground at a place, as a target there would take it.
    pub fn ground(&self, request: &GroundRequest) -> Result<Ground> {
        let [x, y, z] = point("at", request.at)?;
        Ok(self.site(request.dimension.as_deref(), y)?.ground(x, z))
    }

    /// A cut through the land along a line.
    pub fn profile(&self, request: &ProfileRequest) -> Result<Vec<Slice>> {
        let (from, to) = (point("from", request.from)?, point("to", request.to)?);
        Ok(self
            .site(request.dimension.as_deref(), from[1])?
            .profile(from, to))
    }
}

fn point(field: &str, mut given: Coordinates) -> Result<[f64; 3]> {
    if let Some(column) = given.column() {
        given = column;
        (given.values[1], given.no_height) = (USUAL_HEIGHT, false);
    }
    let point = given
        .block_centre()
        .map_err(|error| error.within_field(field))?;
    if point.iter().any(|part| part.abs() > lobshot::MAX_MAGNITUDE) {
        return Err(Error::new("this is beyond the world's border").within_field(field));
    }
    Ok(point)
}

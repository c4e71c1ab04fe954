//! The map from above: which ground a cannon can hit, and which is dead.

use lobshot_cannons::{Cover, Grid, Gunner, MAX_MAP_RADIUS, MapCell};
use serde::{Deserialize, Serialize};

use super::checks::{given_within, within, wrong};
use super::datapacks::Datapack;
use super::request::CannonRequest;
use super::setup::Assumed;
use super::spec::GunSpec;
use super::warning::Warning;
use super::words;
use crate::numbers::short;
use crate::shot::Arc;
use crate::world::{Save, Site};
use crate::{Result, Wall};

/// The cells along a map's longer side, unless the request says.
const USUAL_CELLS: u32 = 128;
const MAX_CELLS: u32 = 1024;

/// How much of the land a map shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), command(next_help_heading = "Land", about = None, long_about = None))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default)]
#[non_exhaustive]
pub struct MapExtent {
    /// Blocks from the gun to each edge of the map; by default, as far as its reach or the known land.
    #[cfg_attr(feature = "clap", arg(long = "map-radius", value_name = "BLOCKS", requires = "map", value_parser = crate::numbers::number))]
    pub radius: Option<f64>,
    /// The most cells along a side of the map; 128 by default.
    #[cfg_attr(
        feature = "clap",
        arg(long = "map-cells", value_name = "N", requires = "map")
    )]
    pub cells: Option<u32>,
}

/// A cannon whose ground is to be mapped.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(extend("required" = ["gun"])))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct MapRequest {
    /// The cannon. With `charges`, only that load counts.
    pub gun: GunSpec,
    /// Its server's datapacks, each applied over the one before, and its config file.
    pub datapacks: Vec<Datapack>,
    /// Only this arc.
    pub arc: Option<Arc>,
    /// Boxes that stop a shell, besides the land.
    pub walls: Vec<Wall>,
    /// The map's size. In JSON its fields stand beside the others.
    #[serde(flatten)]
    pub extent: MapExtent,
}

impl MapRequest {
    /// Lays out its map of `world`.
    pub fn survey(&self, world: &Save) -> Result<Survey> {
        let mut request = CannonRequest {
            gun: self.gun.clone(),
            datapacks: self.datapacks.clone(),
            walls: self.walls.clone(),
            world: Some(world.clone()),
            ..CannonRequest::default()
        };
        request.choices.arc = self.arc;
        Survey::new(&request, self.extent)
    }
}

/// Square cells of ground around a cannon. Each is judged by the block at its middle.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct GroundMap {
    /// Where the cells lie. In JSON its fields stand beside the others.
    #[serde(flatten)]
    pub grid: Grid,
    /// Its rows from north to south, each from west to east.
    pub rows: Vec<Vec<MapCell>>,
    /// How much of the ground in reach is hit, in one line.
    pub summary: String,
    /// What is doubtful about the gun.
    pub warnings: Vec<Warning>,
    /// The version, physics and place that it rests on.
    pub assumed: Assumed,
}

/// A map in the making. Its rows can be worked out one by one, or on several threads.
pub struct Survey {
    gunner: Gunner,
    site: Site,
    blank: GroundMap,
}

impl Survey {
    /// Prepares the cannon of `request`, whose target is left aside, and lays out the cells.
    pub fn new(request: &CannonRequest, extent: MapExtent) -> Result<Self> {
        let (setup, gunner, _) = request.prepare()?;
        let Some(site) = setup.site.clone() else {
            return wrong("world", "a map needs a world");
        };
        let cells = within("cells", extent.cells.unwrap_or(USUAL_CELLS), 1..=MAX_CELLS)?;
        let radius = given_within("radius", extent.radius, 1.0..=MAX_MAP_RADIUS)?;
        let mut warnings = setup.warnings(&gunner, None);
        warnings.extend(words::map_condition(&gunner));
        warnings.extend(words::calibrated(&gunner));
        let blank = GroundMap {
            grid: gunner.grid(radius, cells),
            rows: Vec::new(),
            summary: String::new(),
            warnings,
            assumed: setup.assumed_for(&gunner),
        };
        Ok(Self {
            gunner,
            site,
            blank,
        })
    }

    /// How many rows the map has.
    pub fn row_count(&self) -> u32 {
        self.blank.grid.size[1]
    }

    /// The cells of one row.
    pub fn row(&self, row: u32) -> Vec<MapCell> {
        let surface = |x, z| self.site.surface(x, z);
        self.gunner.map_row(&self.blank.grid, row, surface)
    }

    /// The map that has these rows.
    pub fn finish(&self, rows: Vec<Vec<MapCell>>) -> GroundMap {
        let cells = || rows.iter().flatten();
        let count = |cover| cells().filter(|cell| cell.cover == cover).count();
        let counts = [Cover::Hit, Cover::Doubtful, Cover::Dead].map(count);
        let summary = match counts.iter().sum::<usize>() {
            0 => "No known ground is in reach of a safe load.".to_owned(),
            all => {
                let [hit, doubtful, dead] =
                    counts.map(|cells| short(100.0 * cells as f64 / all as f64, 1));
                format!(
                    "Of the known ground in reach, {hit}% is hit, {doubtful}% is doubtful and {dead}% is dead."
                )
            }
        };
        GroundMap {
            rows,
            summary,
            ..self.blank.clone()
        }
    }
}

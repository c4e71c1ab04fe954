//! The map from above: which ground a cannon can hit, and which is dead.

use std::f64::consts::TAU;

use glam::DVec3;
use lobshot_cannons::{Cover, Fluids, Gunner, Matter};
use serde::{Deserialize, Serialize};

use super::checks::{within, wrong};
use super::{Assumed, CannonRequest, Datapack, GunSpec, Warning, words};
use crate::numbers::short;
use crate::shot::Arc;
use crate::world::{Save, Site};
use crate::{Result, Wall};

/// The cells along a map's longer side, unless the request says.
const USUAL_CELLS: u32 = 128;
const MAX_CELLS: u32 = 1024;
/// The farthest that a map reaches from its gun, in blocks.
const MAX_RADIUS: f64 = 4096.0;
/// The lines along which the edge of the known land is sought.
const BEARINGS: u32 = 64;
/// Above every block of every world.
const SKY: f64 = 4096.0;

/// How much of the land a map shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), command(about = None, long_about = None))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default)]
#[non_exhaustive]
pub struct MapExtent {
    /// Blocks from the gun to each edge of the map; by default, as far as its reach or the known land.
    #[cfg_attr(feature = "clap", arg(long = "map-radius", value_name = "BLOCKS", requires = "map", value_parser = crate::numbers::number, help_heading = "Land"))]
    pub radius: Option<f64>,
    /// The most cells along a side of the map; 128 by default.
    #[cfg_attr(
        feature = "clap",
        arg(
            long = "map-cells",
            value_name = "N",
            requires = "map",
            help_heading = "Land"
        )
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
        let request = CannonRequest {
            gun: self.gun.clone(),
            datapacks: self.datapacks.clone(),
            arc: self.arc,
            walls: self.walls.clone(),
            world: Some(world.clone()),
            ..CannonRequest::default()
        };
        Survey::new(&request, self.extent)
    }
}

/// Square cells of ground around a cannon. Each is judged by the block at its middle.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct GroundMap {
    /// The X and Z of its north-west corner.
    pub corner: [f64; 2],
    /// The side of a cell, in blocks.
    pub cell_size: u32,
    /// The number of cells from west to east, and from north to south.
    pub size: [u32; 2],
    /// Its rows from north to south, each from west to east.
    pub rows: Vec<Vec<MapCell>>,
    /// How much of the ground in reach is hit, in one line.
    pub summary: String,
    /// What is doubtful about the gun.
    pub warnings: Vec<Warning>,
    /// The version, physics and place that it rests on.
    pub assumed: Assumed,
}

/// One cell of a map.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct MapCell {
    /// What the cannon can do to it.
    pub cover: Cover,
    /// The y that was aimed at: the top of the ground, or of the water or lava on it.
    pub height: Option<f64>,
    /// Whether water or lava covers it.
    pub fluid: bool,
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
        let pivot = DVec3::from(gunner.shooter().pivot);
        let [low, high] = match extent.radius {
            Some(radius) => {
                let radius = within("radius", radius, 1.0..=MAX_RADIUS)?;
                [pivot - radius, pivot + radius]
            }
            None => known_reach(&gunner, &site),
        };
        let (low, span) = (low.floor(), high.ceil() - low.floor());
        let cell_size = (span.x.max(span.z) / f64::from(cells)).ceil().max(1.0);
        let mut warnings = setup.warnings(&gunner, None);
        warnings.extend(words::map_condition(&gunner));
        let blank = GroundMap {
            corner: [low.x, low.z],
            cell_size: cell_size as u32,
            size: [span.x, span.z].map(|blocks| (blocks / cell_size).ceil().max(1.0) as u32),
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
        self.blank.size[1]
    }

    /// The cells of one row.
    pub fn row(&self, row: u32) -> Vec<MapCell> {
        let GroundMap {
            corner,
            cell_size,
            size,
            ..
        } = self.blank;
        let middle = |axis: usize, index: u32| {
            corner[axis] + f64::from(index) * f64::from(cell_size) + f64::from(cell_size / 2) + 0.5
        };
        let cell = |column| {
            let (x, z) = (middle(0, column), middle(1, row));
            let surface = self.site.surface(x, z);
            let height = surface.ok().and_then(|top| top.fluid.or(top.ground));
            MapCell {
                cover: match (surface, height) {
                    (Err(_), _) => Cover::Unknown,
                    (_, None) => Cover::Beyond,
                    (_, Some(y)) => self.gunner.cover([x, y, z]),
                },
                height,
                fluid: surface.is_ok_and(|top| top.fluid.is_some()),
            }
        };
        (0..size[0]).map(cell).collect()
    }

    /// The map that has these rows.
    pub fn finish(&self, rows: Vec<Vec<MapCell>>) -> GroundMap {
        let count = |cover| {
            rows.iter()
                .flatten()
                .filter(|cell| cell.cover == cover)
                .count()
        };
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

/// Two corners of the box around what lies within the gun's reach, and short of unknown land.
fn known_reach(gunner: &Gunner, site: &Site) -> [DVec3; 2] {
    let pivot = DVec3::from(gunner.shooter().pivot);
    // Shells carry farther down to the sea, or into a valley.
    let low = (pivot + DVec3::Z).with_y(pivot.y.min(64.0) - 16.0).into();
    let safe = gunner
        .wanted()
        .filter(|loaded| gunner.is_safe(&loaded.load));
    let ranges = safe.filter_map(|loaded| gunner.longest_range(loaded, low));
    let (reach, above) = (
        ranges.fold(16.0, f64::max).min(MAX_RADIUS),
        pivot.with_y(SKY),
    );
    let edge = |bearing: u32| {
        let (sin, cos) = libm::sincos(TAU * f64::from(bearing) / f64::from(BEARINGS));
        let way = DVec3::new(sin, 0.0, cos);
        let line = &mut [above, above + way * reach].into_iter();
        let stop = site.land.first_stop(line, Fluids::Pass);
        let stop = stop.filter(|stop| matches!(stop.matter, Matter::Unknown(_)));
        // A rim of the unknown land shows why the map ends there.
        above + way * stop.map_or(reach, |stop| stop.steps * reach + 4.0)
    };
    let edges = (0..BEARINGS).map(edge);
    edges.fold([above; 2], |[low, high], edge| {
        [low.min(edge), high.max(edge)]
    })
}

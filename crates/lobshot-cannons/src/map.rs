//! The map from above: square cells of ground, each judged by the block at its middle.

use std::f64::consts::TAU;

use glam::DVec3;
use serde::{Deserialize, Serialize};

use crate::clearance::Cover;
use crate::gunner::Gunner;
use crate::land::{Fluids, Gap, Matter, Surface};

/// The farthest that a map reaches from its gun, in blocks.
pub const MAX_MAP_RADIUS: f64 = 4096.0;
/// The lines along which the edge of the known land is sought.
const BEARINGS: u32 = 64;
/// Above every block of every world.
const SKY: f64 = 4096.0;

/// Where a map's cells lie.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Grid {
    /// The X and Z of its north-west corner.
    pub corner: [f64; 2],
    /// The side of a cell, in blocks.
    pub cell_size: u32,
    /// The number of cells from west to east, and from north to south.
    pub size: [u32; 2],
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

impl Gunner {
    /// At most `cells` a side, out to `radius` blocks or else as far as its reach and the known land.
    pub fn grid(&self, radius: Option<f64>, cells: u32) -> Grid {
        let pivot = DVec3::from(self.shooter.pivot);
        let around = |radius: f64| [pivot - radius, pivot + radius];
        let [low, high] = radius.map_or_else(|| self.known_reach(), around);
        let (low, span) = (low.floor(), high.ceil() - low.floor());
        let cell_size = (span.x.max(span.z) / f64::from(cells)).ceil().max(1.0);
        Grid {
            corner: [low.x, low.z],
            cell_size: cell_size as u32,
            size: [span.x, span.z].map(|blocks| (blocks / cell_size).ceil().max(1.0) as u32),
        }
    }

    /// One row of cells, from west to east. `surface` gives the ground at an X and a Z.
    pub fn map_row(
        &self,
        grid: &Grid,
        row: u32,
        surface: impl Fn(f64, f64) -> Result<Surface, Gap>,
    ) -> Vec<MapCell> {
        let middle = |axis: usize, index: u32| {
            grid.corner[axis]
                + f64::from(index) * f64::from(grid.cell_size)
                + f64::from(grid.cell_size / 2)
                + 0.5
        };
        let cell = |column| {
            let (x, z) = (middle(0, column), middle(1, row));
            let surface = surface(x, z);
            let height = surface.ok().and_then(|top| top.fluid.or(top.ground));
            MapCell {
                cover: match (surface, height) {
                    (Err(_), _) => Cover::Unknown,
                    (_, None) => Cover::Beyond,
                    (_, Some(y)) => self.cover([x, y, z]),
                },
                height,
                fluid: surface.is_ok_and(|top| top.fluid.is_some()),
            }
        };
        (0..grid.size[0]).map(cell).collect()
    }

    /// Two corners of the box around what lies within its reach, and short of unknown land.
    fn known_reach(&self) -> [DVec3; 2] {
        let pivot = DVec3::from(self.shooter.pivot);
        // Shells carry farther down to the sea, or into a valley.
        let low = (pivot + DVec3::Z).with_y(pivot.y.min(64.0) - 16.0).into();
        let ranges = self
            .safe_loads()
            .filter_map(|loaded| self.longest_range(loaded, low));
        let reach = ranges.fold(16.0, f64::max).min(MAX_MAP_RADIUS);
        let (above, land) = (pivot.with_y(SKY), self.surroundings.land.as_ref());
        let edge = |bearing: u32| {
            let (sin, cos) = libm::sincos(TAU * f64::from(bearing) / f64::from(BEARINGS));
            let way = DVec3::new(sin, 0.0, cos);
            let line = &mut [above, above + way * reach].into_iter();
            let stop = land.and_then(|land| land.first_stop(line, Fluids::Pass));
            let stop = stop.filter(|stop| matches!(stop.matter, Matter::Unknown(_)));
            // A rim of the unknown land shows why the map ends there.
            above + way * stop.map_or(reach, |stop| stop.steps * reach + 4.0)
        };
        let edges = (0..BEARINGS).map(edge);
        edges.fold([above; 2], |[low, high], edge| {
            [low.min(edge), high.max(edge)]
        })
    }
}

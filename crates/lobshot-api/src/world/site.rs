//! One dimension's land as a shooter sees it: the ground at a place, and its profile along a line.

use std::sync::Arc;

use glam::DVec3;
use lobshot::{Flight, Shape};
use lobshot_cannons::{Fluids, Gap, GapCause, Land, Layer, Matter, Surface};
use serde::Serialize;

use super::MAX_CHUNK_BYTES;
use crate::numbers::short_vector;
use crate::text::quoted;
use crate::{Coordinates, Result, bail};

/// A profile samples every block of its line, but no more places than this.
const MAX_SLICES: f64 = 1200.0;
/// How far a profile runs on past both ends of its line: in blocks, and as a share of its length.
const MARGIN_BLOCKS: f64 = 16.0;
const MARGIN_SHARE: f64 = 0.1;

/// The land of one dimension.
#[derive(Clone, Debug)]
pub(crate) struct Site {
    pub(crate) land: Arc<dyn Land>,
    /// The shooter's height, in a dimension that has a roof.
    pub(super) under_roof: Option<f64>,
}

/// The ground at one place.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Ground {
    /// The y of its top face; none over the void, or if the land is unknown.
    pub height: Option<f64>,
    /// The y of the surface of any water or lava on it.
    pub fluid: Option<f64>,
    /// Why the land is unknown, if it is.
    pub unknown: Option<String>,
}

/// An upright strip of a cut through the land.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Slice {
    /// Where it starts and ends, in level blocks from the start of the line.
    pub distance: [f64; 2],
    /// The bottom and top y of each run of solid blocks, lowest first.
    pub solid: Vec<[f64; 2]>,
    /// The same for water and lava.
    pub fluid: Vec<[f64; 2]>,
    /// Whether the land there is unknown.
    pub unknown: bool,
}

/// A cut along the line from `from` to `to`: through any land, and then through each wall.
pub(crate) fn profile(
    site: Option<&Site>,
    walls: &[Shape],
    from: [f64; 3],
    to: [f64; 3],
) -> Vec<Slice> {
    let way = (DVec3::from(to) - DVec3::from(from)).with_y(0.0);
    let (ahead, far) = (
        way.normalize_or(DVec3::Z),
        2.0 * way.length() + MARGIN_BLOCKS,
    );
    let cut = |wall: &Shape| {
        let Shape::Cuboid { min, max } = *wall else {
            return None;
        };
        let middle = DVec3::from(from).with_y(min[1].midpoint(max[1]));
        let face = |start: f64| {
            let [from, to] = [start, -start].map(|along| (middle + ahead * along).to_array());
            Some(start * (1.0 - 2.0 * wall.sweep(from, to, 0.0)?.fraction))
        };
        Some(Slice {
            distance: [face(-far)?, face(far)?],
            solid: vec![[min[1], max[1]]],
            fluid: Vec::new(),
            unknown: false,
        })
    };
    let land = site.into_iter().flat_map(|site| site.profile(from, to));
    land.chain(walls.iter().filter_map(cut)).collect()
}

impl Site {
    /// The top of the column at `x` and `z`. Under the Nether's roof, it is the floor that is
    /// nearest to the shooter's height.
    pub(crate) fn surface(&self, x: f64, z: f64) -> Result<Surface, Gap> {
        let top = self.land.surface(x, z)?;
        let is_below = |height: &f64| top.ground.is_some_and(|roof| *height < roof);
        let Some(height) = self.under_roof.filter(is_below) else {
            return Ok(top);
        };
        let layers = self.land.column(x, z)?;
        let floor = |(index, layer): (usize, &Layer)| {
            let (ground, next) = (layer.span[1], layers.get(index + 1));
            let fluid = next.filter(|next| next.is_fluid && next.span[0] == ground);
            // The pockets in the bedrock have no room to stand in, and y = 128 is the roof itself.
            let has_room = next.map_or(ground < 128.0, |next| next.span[0] >= ground + 2.0);
            (!layer.is_fluid && (has_room || fluid.is_some())).then_some(Surface {
                ground: Some(ground),
                fluid: fluid.map(|fluid| fluid.span[1]),
            })
        };
        let away = |floor: &Surface| floor.ground.map_or(0.0, |ground| (ground - height).abs());
        let floors = layers.iter().enumerate().filter_map(floor);
        let nearest = floors.min_by(|a, b| away(a).total_cmp(&away(b)));
        Ok(nearest.unwrap_or_default())
    }

    /// The ground at `x` and `z`, as a target there would take it.
    pub fn ground(&self, x: f64, z: f64) -> Ground {
        let surface = self.surface(x, z);
        Ground {
            height: surface.ok().and_then(|surface| surface.ground),
            fluid: surface.ok().and_then(|surface| surface.fluid),
            unknown: surface.err().map(Self::why_unknown),
        }
    }

    /// `point` itself, unless it has only X and Z. Then it is put on the top face of the ground.
    pub fn grounded(&self, point: Coordinates) -> Result<Coordinates> {
        let Some(mut column) = point.column() else {
            return Ok(point);
        };
        let [x, _, z] = column.values;
        let place = || quoted(&point.to_string());
        column.values[1] = match self.surface(x, z).map(|surface| surface.ground) {
            Ok(Some(height)) => height,
            Ok(None) => bail!("there is no ground at {}", place()),
            Err(gap) => bail!(
                "the land at {} is unknown: {}",
                place(),
                Self::why_unknown(gap)
            ),
        };
        (column.no_height, column.whole[1]) = (false, false);
        Ok(column)
    }

    /// A cut through the land along the line from `from` to `to`, and a little beyond both.
    pub fn profile(&self, from: [f64; 3], to: [f64; 3]) -> Vec<Slice> {
        let way = (DVec3::from(to) - DVec3::from(from)).with_y(0.0);
        let margin = MARGIN_BLOCKS + MARGIN_SHARE * way.length();
        let length = way.length() + 2.0 * margin;
        let (count, mut slices) = (length.ceil().min(MAX_SLICES), Vec::<Slice>::new());
        for index in 0..count as u32 {
            let [start, middle, end] =
                [0.0, 0.5, 1.0].map(|part| (f64::from(index) + part) / count * length - margin);
            let place = DVec3::from(from) + way.normalize_or(DVec3::Z) * middle;
            let layers = self.land.column(place.x, place.z);
            let [solid, fluid] = [false, true].map(|is_fluid| {
                let alike = layers
                    .iter()
                    .flatten()
                    .filter(|one| one.is_fluid == is_fluid);
                alike.map(|layer| layer.span).collect::<Vec<_>>()
            });
            let unknown = layers.is_err();
            match slices.last_mut() {
                Some(last)
                    if (&last.solid, &last.fluid, last.unknown) == (&solid, &fluid, unknown) =>
                {
                    last.distance[1] = end;
                }
                _ => slices.push(Slice {
                    distance: [start, end],
                    solid,
                    fluid,
                    unknown,
                }),
            }
        }
        slices
    }

    /// Whether `point` is inside a solid block. One on a top face is not.
    pub(crate) fn is_solid_at(&self, point: [f64; 3]) -> bool {
        let stop = self
            .land
            .first_stop(&mut [point.into(); 2].into_iter(), Fluids::Pass);
        stop.is_some_and(|stop| stop.matter == Matter::Solid)
    }

    /// What to say of a flight that passes through water or lava before its end.
    pub(crate) fn fluid_warning(&self, flight: &Flight) -> Option<String> {
        let mut path = flight.points().map(|state| state.position.into());
        let stop = self.land.first_stop(&mut path, Fluids::Stop)?;
        let left = DVec3::from(flight.impact().position).distance(stop.point.into());
        (stop.matter == Matter::Fluid && left > lobshot_cannons::ARRIVAL_BLOCKS).then(|| {
            let place = short_vector(&stop.point, 1);
            format!("enters water or lava at {place}, whose drag the answer leaves out")
        })
    }

    /// The unknown chunk on whose edge `point` lies, if there is one.
    pub(crate) fn gap_at(&self, [x, _, z]: [f64; 3]) -> Option<Gap> {
        let mut around = [[-1e-6, -1e-6], [-1e-6, 1e-6], [1e-6, -1e-6], [1e-6, 1e-6]].into_iter();
        around.find_map(|[dx, dz]| self.land.column(x + dx, z + dz).err())
    }

    /// Such as `chunk 12, -3 of r.0.-1.mca is damaged`.
    pub(crate) fn why_unknown(
        Gap {
            chunk: [x, z],
            cause,
        }: Gap,
    ) -> String {
        let what = match cause {
            GapCause::Missing => "is missing".to_owned(),
            GapCause::Unfinished => "is not fully generated".to_owned(),
            GapCause::TooOld => "was saved before Minecraft 1.18".to_owned(),
            GapCause::Damaged => "is damaged".to_owned(),
            GapCause::TooLarge => {
                format!("is larger than the limit of {} MiB", MAX_CHUNK_BYTES >> 20)
            }
            GapCause::Unreadable => "cannot be read".to_owned(),
        };
        format!("chunk {x}, {z} of r.{}.{}.mca {what}", x >> 5, z >> 5)
    }
}

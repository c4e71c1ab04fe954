//! What stands in a shell's way: a world's blocks, and walls that a player describes.

use std::fmt::Debug;
use std::sync::Arc;

use glam::DVec3;
use lobshot::Shape;

/// The blocks of one dimension. Coordinates are the game's.
pub trait Land: Debug + Send + Sync {
    /// Where the straight segments between the points of `path` first enter a solid block or
    /// unknown land, or a fluid if `fluids` stop them.
    fn first_stop(&self, path: &mut dyn Iterator<Item = DVec3>, fluids: Fluids) -> Option<Stop>;

    /// The top of the column at `x` and `z`.
    ///
    /// # Errors
    /// If the land there is unknown.
    fn surface(&self, x: f64, z: f64) -> Result<Surface, Gap>;

    /// The runs of solid blocks and of fluid in that column, lowest first.
    ///
    /// # Errors
    /// If the land there is unknown.
    fn column(&self, x: f64, z: f64) -> Result<Vec<Layer>, Gap>;
}

/// What water and lava do to a path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fluids {
    /// It goes through them.
    Pass,
    /// It ends where it enters one.
    Stop,
}

/// What a path can run into.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Matter {
    /// A block or a wall.
    Solid,
    /// Water or lava.
    Fluid,
    /// Land that may hold anything.
    Unknown(Gap),
}

/// A chunk whose blocks are not known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gap {
    /// Its X and Z, in chunks of 16 blocks.
    pub chunk: [i32; 2],
    /// Why not.
    pub cause: GapCause,
}

/// Why a chunk's blocks are not known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GapCause {
    /// The world's files do not hold it.
    Missing,
    /// The game has not finished generating it.
    Unfinished,
    /// It was last saved before Minecraft 1.18.
    TooOld,
    /// Its bytes are not a chunk's.
    Damaged,
    /// It inflates beyond the reader's limit.
    TooLarge,
    /// Its file could not be read.
    Unreadable,
}

/// Where a path ends early.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stop {
    /// How many of its segments come before, with the share of the last. A flight has one a tick.
    pub steps: f64,
    /// The place.
    pub point: [f64; 3],
    /// The outward normal of the face that it meets, or zero if it starts inside.
    pub normal: [f64; 3],
    /// What is there.
    pub matter: Matter,
}

/// The heights at which things stand and float in one column.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Surface {
    /// The top face of the ground; `None` over the void.
    pub ground: Option<f64>,
    /// The top of any water or lava that covers it.
    pub fluid: Option<f64>,
}

/// A run of like blocks in a column.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Layer {
    /// The heights of its bottom and top faces.
    pub span: [f64; 2],
    /// Whether it is water or lava, and not solid.
    pub is_fluid: bool,
}

/// Everything that can stop a shot. By default there is nothing.
#[derive(Clone, Debug, Default)]
pub struct Surroundings {
    /// Boxes, or any other shapes.
    pub walls: Vec<Shape>,
    /// The world's own blocks.
    pub land: Option<Arc<dyn Land>>,
}

impl Surroundings {
    /// Whether shots fly through empty air.
    pub fn is_empty(&self) -> bool {
        self.walls.is_empty() && self.land.is_none()
    }

    /// As [`Land::first_stop`], with the walls as well.
    pub fn first_stop(
        &self,
        path: &mut dyn Iterator<Item = DVec3>,
        fluids: Fluids,
    ) -> Option<Stop> {
        let (mut wall, mut last) = (None, None::<DVec3>);
        let mut open = path.enumerate().map_while(|(index, to)| {
            if wall.is_some() {
                return None;
            }
            wall = last.replace(to).and_then(|from| {
                let sweep = |wall: &Shape| wall.sweep(from.into(), to.into(), 0.0);
                let contacts = self.walls.iter().filter_map(sweep);
                let first = contacts.min_by(|a, b| a.fraction.total_cmp(&b.fraction))?;
                Some(Stop {
                    steps: (index - 1) as f64 + first.fraction,
                    point: from.lerp(to, first.fraction).into(),
                    normal: first.normal,
                    matter: Matter::Solid,
                })
            });
            Some(to)
        });
        let block = match &self.land {
            Some(land) => land.first_stop(&mut open, fluids),
            None => open.last().and(None),
        };
        let stops = [wall, block].into_iter().flatten();
        stops.min_by(|a, b| a.steps.total_cmp(&b.steps))
    }

    /// Whether `point` lies in a block or a wall.
    pub fn is_solid_at(&self, point: DVec3) -> bool {
        let stop = self.first_stop(&mut [point; 2].into_iter(), Fluids::Pass);
        stop.is_some_and(|stop| stop.matter == Matter::Solid)
    }
}

//! What stands in a shot's way, as a request gives it.

use std::str::FromStr;

use lobshot::{Bounce, Contact, HeightField, Obstacles, Shape};
use lobshot_cannons::{ARRIVAL_BLOCKS, Fluids};
use serde::{Deserialize, Serialize};

use crate::games::Resolved;
use crate::numbers::number;
use crate::text::quoted;
use crate::world::Site;
use crate::{Coordinates, Error, Launcher, Result, bail};

/// The most walls in one request, and the most spheres. Every step of a flight is tested against each.
pub const MAX_WALLS: usize = 256;
/// The most heights of a terrain: 1025 by 1025.
pub const MAX_HEIGHTS: usize = 1025 * 1025;
/// The bounces within which a shot must come to rest, unless the request gives a number.
const BOUNCES_TO_REST: u16 = 200;

/// A box along the axes, by two opposite corners, which are exact. As text: `X,Y,Z,X,Y,Z`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Wall(pub Coordinates, pub Coordinates);

impl Wall {
    /// The boxes of a request's `walls`, whose corners `point` reads.
    pub(crate) fn shapes(
        walls: &[Self],
        point: impl Fn(Coordinates) -> Result<[f64; 3]>,
    ) -> Result<Vec<Shape>> {
        check_count("walls", walls.len())?;
        let corners = |Self(a, b): &Self| checked(Shape::cuboid(point(*a)?, point(*b)?));
        let boxes: Result<Vec<_>> = walls.iter().map(corners).collect();
        boxes.map_err(|error| error.within("wall").in_field("walls"))
    }
}

fn check_count(field: &'static str, count: usize) -> Result<()> {
    let message = || format!("{count} {field} are more than the limit of {MAX_WALLS}");
    if count > MAX_WALLS {
        Err(Error::new(message()).in_field(field))
    } else {
        Ok(())
    }
}

fn checked(shape: Shape) -> Result<Shape> {
    shape.check().map(|()| shape).map_err(Error::new)
}

impl FromStr for Wall {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let words = text.split([',', ' ', ':']).filter(|word| !word.is_empty());
        match words.map(number).collect::<Result<Vec<f64>>>()?[..] {
            [x, y, z, to_x, to_y, to_z] => Ok(Self([x, y, z].into(), [to_x, to_y, to_z].into())),
            [x, y, to_x, to_y] => Ok(Self([x, y].into(), [to_x, to_y].into())),
            _ => bail!("{} is not two corners, X,Y,Z,X,Y,Z", quoted(text)),
        }
    }
}

/// A ball, by its centre and its radius.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Sphere(pub Coordinates, pub f64);

/// Hills: a grid of heights along the game's up. Each cell is two flat triangles.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Terrain {
    /// Where the first height is measured from.
    pub corner: Coordinates,
    /// The distance from each point to the next.
    pub spacing: f64,
    /// Rows of heights. With y up, a row runs along x and the rows follow along z. A 2D game has one.
    pub heights: Vec<Vec<f64>>,
}

impl Terrain {
    fn shape(&self, resolved: &Resolved) -> Result<Shape> {
        let columns = self.heights.first().map_or(0, Vec::len);
        if let Some(row) = self.heights.iter().position(|row| row.len() != columns) {
            let count = self.heights[row].len();
            bail!("the terrain's row {row} has {count} heights, but its first has {columns}");
        } else if columns * self.heights.len() > MAX_HEIGHTS {
            bail!("the terrain has more heights than the limit of {MAX_HEIGHTS}");
        }
        let (corner, heights) = (resolved.point(self.corner)?, self.heights.concat());
        let field = HeightField::new(corner, [self.spacing; 2], columns, &heights)?;
        Ok(Shape::Terrain(field.with_up(resolved.game.angles.up)?))
    }
}

/// A request's obstacles, checked, and how its projectile meets them.
#[derive(Clone, Debug, Default)]
pub(crate) struct Scenery {
    pub shapes: Vec<Shape>,
    pub radius: f64,
    pub bounce: Option<Bounce>,
    /// A Minecraft world's land.
    pub site: Option<Site>,
    /// Whether the target is inside one of its blocks, which then must not stop the shot.
    pub is_buried: bool,
}

impl Scenery {
    pub fn obstacles(&self) -> Obstacles<impl FnMut([f64; 3], [f64; 3], f64) -> Option<Contact>> {
        // Unknown land stops a shot too, and is told from a block when the refusal is worded.
        let blocks = |from: [f64; 3], to: [f64; 3], _| {
            let line = &mut [from.into(), to.into()].into_iter();
            let stop = self.site.as_ref()?.land.first_stop(line, Fluids::Pass)?;
            Some(Contact::new(stop.steps, stop.normal))
        };
        let obstacles = Obstacles::new(self.radius, blocks)
            .revision(0)
            .and(&self.shapes);
        match self.is_buried {
            true => obstacles.arriving_within(ARRIVAL_BLOCKS),
            false => obstacles,
        }
    }
}

impl Launcher {
    /// What stops a shot: walls, spheres, planets and terrain.
    pub(crate) fn scenery(&self, resolved: &Resolved) -> Result<Scenery> {
        let mut shapes = Wall::shapes(&self.walls, |corner| resolved.point(corner))?;
        check_count("spheres", self.spheres.len())?;
        for Sphere(centre, radius) in &self.spheres {
            let ball = resolved
                .point(*centre)
                .and_then(|centre| checked(Shape::sphere(centre, *radius)));
            shapes.push(ball.map_err(|error| error.within_field("spheres"))?);
        }
        for planet in &self.game.attractors {
            shapes.push(Shape::sphere(resolved.point(planet.centre)?, planet.radius));
        }
        if let Some(terrain) = &self.terrain {
            shapes.push(
                terrain
                    .shape(resolved)
                    .map_err(|error| error.in_field("terrain"))?,
            );
        }
        let radius = self.radius.unwrap_or(0.0);
        if !(0.0..=lobshot::MAX_MAGNITUDE).contains(&radius) {
            let message = format!("the projectile's radius must be from 0 to 1e12, not {radius}");
            return Err(Error::new(message).in_field("radius"));
        }
        Ok(Scenery {
            shapes,
            radius,
            bounce: self.bounce()?,
            ..Scenery::default()
        })
    }

    fn bounce(&self) -> Result<Option<Bounce>> {
        let count = self.bounces.or(self.until_rest.then_some(BOUNCES_TO_REST));
        match (count, self.restitution, self.friction) {
            (None, None, None) => Ok(None),
            (Some(max_bounces), Some(restitution), Some(friction)) => {
                let bounce = Bounce {
                    restitution,
                    friction,
                    max_bounces,
                };
                bounce.check()?;
                Ok(Some(bounce))
            }
            (None, ..) => bail!("`restitution` and `friction` need `bounces` or `until_rest`"),
            _ => bail!("a shot that bounces needs both `restitution` and `friction`"),
        }
    }
}

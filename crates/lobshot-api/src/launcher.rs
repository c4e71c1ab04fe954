//! The game, the shooter and the walls, which `aim` and `fly` share.

use std::str::FromStr;

use lobshot::{Shape, Shooter};
use serde::{Deserialize, Serialize};

use crate::games::{GameSettings, Resolved, name_or_settings};
use crate::numbers::number;
use crate::text::quoted;
use crate::world::{Save, Site};
use crate::{Coordinates, Detail, Error, Pasted, Place, Rate, Result, bail};

/// The most walls in one request. Every step of a flight is tested against each.
pub const MAX_WALLS: usize = 256;

/// Who shoots, in which game. Give `from` or `player`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schema", schemars(extend("required" = ["game"])))]
#[serde(default)]
#[non_exhaustive]
pub struct Launcher {
    /// The name of a preset, or the settings of a game file.
    #[serde(deserialize_with = "name_or_settings")]
    #[cfg_attr(feature = "schema", schemars(with = "crate::schema::Game"))]
    pub game: GameSettings,
    /// The pivot. Without a barrel, shots start here.
    pub from: Option<Place>,
    /// A Minecraft player's feet, or the block under them as F3+I gives it.
    pub player: Option<Place>,
    /// Whether that player is off the ground, and so passes on vertical speed too.
    pub airborne: bool,
    /// The launch speed, where the game's own is not wanted.
    pub speed: Option<Rate>,
    /// The distance from the pivot to the muzzle.
    pub barrel: Option<f64>,
    /// The shooter's velocity, which shots inherit as the game says.
    pub shooter_velocity: Option<Coordinates>,
    /// Boxes that stop a shot.
    pub walls: Vec<Wall>,
    /// A Minecraft world whose blocks stop a shot.
    #[serde(skip)]
    pub world: Option<Save>,
}

impl Launcher {
    pub(crate) fn shooter(&self, resolved: &Resolved) -> Result<Shooter> {
        let mut shooter = match (&self.from, &self.player) {
            (Some(from), None) => Shooter::at(
                resolved
                    .place(from.point)
                    .map_err(|error| error.within_field("from"))?,
            ),
            (None, Some(feet)) => self
                .player_at(feet.point, resolved)
                .map_err(|error| error.within_field("player"))?,
            _ => bail!("give either `from` or `player`"),
        };
        if let Some(velocity) = self.shooter_velocity {
            shooter.velocity = resolved
                .velocity(velocity)
                .map_err(|error| error.within_field("shooter_velocity"))?;
        }
        Ok(shooter)
    }

    /// What the pasted lines of the shooter and the target hold, and the answer does not use.
    pub(crate) fn unused(&self, used: &[Detail], target: Option<&Place>) -> Vec<String> {
        let shooter = self.from.as_ref().or(self.player.as_ref());
        let places = [(shooter, "the shooter"), (target, "the target")];
        let mut used = used.to_vec();
        let mut said = Vec::new();
        if let [Some(here), Some(there)] = places.map(|(place, _)| place?.dimension.as_deref()) {
            used.push(Detail::Dimension);
            if here != there {
                let [here, there] = [here, there].map(quoted);
                said.push(format!(
                    "the shooter is in {here}, but the target is in {there}"
                ));
            }
        }
        said.extend(
            places
                .iter()
                .filter_map(|(place, role)| (*place)?.unused(role, &used)),
        );
        said
    }

    fn player_at(&self, feet: Coordinates, resolved: &Resolved) -> Result<Shooter> {
        let game = &resolved.game;
        let Some(height) = game.spawn_height else {
            bail!("{} is not thrown by a player; give `from`", game.name);
        };
        let mut point = resolved.place(feet)?;
        if feet.pasted == Some(Pasted::Block) {
            point[1] += 0.5;
        }
        let hand: [f64; 3] =
            std::array::from_fn(|axis| point[axis] + height * game.angles.up[axis]);
        Ok(if self.airborne {
            Shooter::at(hand)
        } else {
            Shooter::at(hand).grounded()
        })
    }

    pub(crate) fn speed(&self, resolved: &Resolved) -> Option<f64> {
        let given = self
            .speed
            .map(|speed| speed.speed(resolved.game.seconds_per_time_unit));
        given.or(resolved.game.launch_speed)
    }

    /// The world's land, in the dimension that the shooter's or the target's line names.
    pub(crate) fn site(
        &self,
        resolved: &Resolved,
        shooter: Shooter,
        target: Option<&Place>,
    ) -> Result<Option<Site>> {
        let (Some(world), game) = (&self.world, &resolved.game) else {
            return Ok(None);
        };
        if resolved.units.length != "blocks" || game.flat || game.angles.up != [0.0, 1.0, 0.0] {
            let message = format!(
                "a world is Minecraft's, but {} is not in blocks with y up",
                game.name
            );
            return Err(Error::new(message).in_field("world"));
        }
        let places = [self.from.as_ref(), self.player.as_ref(), target];
        let dimension = places
            .iter()
            .find_map(|place| place.as_ref()?.dimension.as_deref());
        world.site(dimension, shooter.pivot[1]).map(Some)
    }

    /// What stops a shot: walls and planets.
    pub(crate) fn shapes(&self, resolved: &Resolved) -> Result<Vec<Shape>> {
        let mut shapes = Wall::shapes(&self.walls, |corner| resolved.point(corner))?;
        for planet in &self.game.attractors {
            shapes.push(Shape::sphere(resolved.point(planet.centre)?, planet.radius));
        }
        Ok(shapes)
    }
}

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
        if walls.len() > MAX_WALLS {
            let count = walls.len();
            let message = format!("{count} walls are more than the limit of {MAX_WALLS}");
            return Err(Error::new(message).in_field("walls"));
        }
        let corners = |Self(a, b): &Self| Ok(Shape::cuboid(point(*a)?, point(*b)?));
        let boxes: Result<Vec<_>> = walls.iter().map(corners).collect();
        boxes.map_err(|error| error.within("wall").in_field("walls"))
    }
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

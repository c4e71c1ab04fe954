//! The game, the shooter and the obstacles, which `aim` and `fly` share.

use lobshot::Shooter;
use serde::{Deserialize, Serialize};

use crate::games::{GameSettings, Resolved, name_or_settings};
#[cfg(feature = "clap")]
use crate::numbers::number;
use crate::text::quoted;
use crate::world::{Save, Site};
use crate::{Coordinates, Detail, Error, Pasted, Place, Rate, Result, Sphere, Terrain, Wall, bail};

/// Headings in the command line's help.
#[cfg(feature = "clap")]
pub(crate) const SHOOTER: &str = "Shooter";
#[cfg(feature = "clap")]
pub(crate) const ARRIVAL: &str = "How to arrive";

/// Who shoots, in which game. Give `from` or `player`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), command(next_help_heading = SHOOTER, about = None, long_about = None))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schema", schemars(extend("required" = ["game"])))]
#[serde(default)]
#[non_exhaustive]
pub struct Launcher {
    /// The name of a preset, or the settings of a game file.
    #[serde(deserialize_with = "name_or_settings")]
    #[cfg_attr(feature = "schema", schemars(with = "crate::schema::Game"))]
    #[cfg_attr(feature = "clap", arg(skip))]
    pub game: GameSettings,
    /// The pivot. Without a barrel, shots start here.
    #[cfg_attr(feature = "clap", arg(long, value_name = "X,Y,Z"))]
    pub from: Option<Place>,
    /// A Minecraft player's feet, as F3+C gives them, or the block under them from F3+I.
    #[cfg_attr(
        feature = "clap",
        arg(long, value_name = "X,Y,Z", conflicts_with = "from")
    )]
    pub player: Option<Place>,
    /// That player is off the ground, and so passes on vertical speed too.
    #[cfg_attr(
        feature = "clap",
        arg(long, requires = "player", conflicts_with = "from")
    )]
    pub airborne: bool,
    /// The launch speed, in the game's units or with /s or /t; by default the game's own.
    #[cfg_attr(feature = "clap", arg(long, value_name = "S"))]
    pub speed: Option<Rate>,
    /// The distance from the pivot to the muzzle.
    #[cfg_attr(feature = "clap", arg(long, value_name = "L", value_parser = number))]
    pub barrel: Option<f64>,
    /// The shooter's velocity, which shots inherit as the game says.
    #[cfg_attr(feature = "clap", arg(skip))]
    pub shooter_velocity: Option<Coordinates>,
    /// Each box that stops a shot, by two opposite corners.
    #[cfg_attr(feature = "clap", arg(long = "wall", value_name = "X,Y,Z,X,Y,Z"))]
    pub walls: Vec<Wall>,
    /// Balls that stop a shot, each by its centre and radius.
    #[cfg_attr(feature = "clap", arg(skip))]
    pub spheres: Vec<Sphere>,
    /// Hills that stop a shot: a `corner`, a `spacing`, and rows of `heights`.
    #[cfg_attr(feature = "clap", arg(skip))]
    pub terrain: Option<Terrain>,
    /// The projectile's radius, for obstacles.
    #[cfg_attr(feature = "clap", arg(long, value_name = "R", value_parser = number, help_heading = ARRIVAL))]
    pub radius: Option<f64>,
    /// How often the shot bounces off obstacles on its way; for one that comes to rest, at most.
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", requires_all = ["restitution", "friction"], help_heading = ARRIVAL))]
    pub bounces: Option<u16>,
    /// It bounces until it comes to rest.
    #[cfg_attr(feature = "clap", arg(long, requires_all = ["restitution", "friction"], help_heading = ARRIVAL))]
    pub until_rest: bool,
    /// The share of the speed into a surface that comes back out, from 0 to 1.
    #[cfg_attr(feature = "clap", arg(long, value_name = "SHARE", value_parser = number, help_heading = ARRIVAL))]
    pub restitution: Option<f64>,
    /// The share of the speed along a surface that a bounce takes, from 0 to 1.
    #[cfg_attr(feature = "clap", arg(long, value_name = "SHARE", value_parser = number, help_heading = ARRIVAL))]
    pub friction: Option<f64>,
    /// A Minecraft world whose blocks stop a shot.
    #[serde(skip)]
    #[cfg_attr(feature = "clap", arg(skip))]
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
        let is_swept = self.radius.is_some_and(|radius| radius > 0.0);
        if is_swept || self.terrain.is_some() || self.bounces.is_some() || self.until_rest {
            bail!("a `world` takes no `radius`, `terrain` or bounces");
        }
        for (field, place) in [("from", &self.from), ("player", &self.player)] {
            let point = place.as_ref().map(|place| place.point.point()).transpose();
            point.map_err(|error| error.within_field(field))?;
        }
        let places = [self.from.as_ref(), self.player.as_ref(), target];
        let dimension = places
            .iter()
            .find_map(|place| place.as_ref()?.dimension.as_deref());
        world.site(dimension, shooter.pivot[1]).map(Some)
    }
}

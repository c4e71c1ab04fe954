//! The kinds of target that a request can describe.

use lobshot::{Flight, Moving, Route, Shape, Spread, Target};
use serde::{Deserialize, Serialize};

use super::Aimer;
use crate::games::Resolved;
use crate::{Coordinates, Error, Pasted, Rate, Result, bail};

/// How a target goes on from where it is now. By default it stands still.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), command(about = None, long_about = None))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default)]
#[non_exhaustive]
pub struct TargetMotion {
    /// The target's velocity.
    #[cfg_attr(feature = "clap", arg(long, value_name = "X,Y,Z"))]
    pub target_velocity: Option<Coordinates>,
    /// Its constant acceleration.
    #[cfg_attr(feature = "clap", arg(long, value_name = "X,Y,Z"))]
    pub target_acceleration: Option<Coordinates>,
    /// Each point that it walks to next, in straight lines, in place of a velocity.
    #[cfg_attr(
        feature = "clap",
        arg(long = "waypoint", value_name = "X,Y,Z", requires = "target_speed")
    )]
    pub waypoints: Vec<Coordinates>,
    /// Its speed along them.
    #[cfg_attr(feature = "clap", arg(long, value_name = "S", requires = "waypoints"))]
    pub target_speed: Option<Rate>,
    /// What it does at the last one. By default it stays there.
    #[cfg_attr(
        feature = "clap",
        arg(long, value_name = "stay|loop|vanish", requires = "waypoints")
    )]
    pub route_end: Option<RouteEnd>,
    /// It is a projectile of the same game, which flies on until an obstacle stops it.
    #[cfg_attr(feature = "clap", arg(long))]
    pub target_flies: bool,
}

/// What a target does at its last waypoint.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum RouteEnd {
    /// It stays there.
    #[default]
    Stay,
    /// It goes back to where it is now, and round again.
    Loop,
    /// It is gone.
    Vanish,
}

impl std::str::FromStr for RouteEnd {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = serde::de::value::StrDeserializer::<serde::de::value::Error>::new(text);
        Self::deserialize(text).map_err(Error::new)
    }
}

#[derive(Clone)]
pub(super) enum Mark<'a> {
    Steady(Moving),
    Walking(Route),
    Flying(Flight<'a>),
    /// Another mark, this much later.
    Later(&'a Mark<'a>, f64),
}

impl Target for Mark<'_> {
    fn position_at(&self, time: f64) -> [f64; 3] {
        match self {
            Self::Steady(motion) => motion.position_at(time),
            Self::Walking(route) => route.position_at(time),
            Self::Flying(flight) => flight.position_at(time),
            Self::Later(mark, delay) => mark.position_at(delay + time),
        }
    }

    fn motion(&self) -> Option<Moving> {
        match self {
            Self::Steady(motion) => Some(*motion),
            Self::Later(mark, delay) => Some(mark.motion()?.after(*delay)),
            _ => None,
        }
    }

    fn gone_after(&self) -> Option<f64> {
        match self {
            Self::Steady(_) => None,
            Self::Walking(route) => route.gone_after(),
            Self::Flying(flight) => flight.gone_after(),
            Self::Later(mark, delay) => Some(mark.gone_after()? - delay),
        }
    }

    fn route(&self) -> Option<&Route> {
        match self {
            Self::Walking(route) => Some(route),
            _ => None,
        }
    }
}

/// The middle of the top of the block at `given`, and that block. Feet mean the block under them. In
/// a game without blocks it is the point itself.
pub(super) fn ledge(resolved: &Resolved, given: Coordinates) -> Result<([f64; 3], Option<Shape>)> {
    let [x, y, z] = resolved.point(given)?;
    if resolved.game.length_unit != "blocks" || resolved.game.angles.up != [0.0, 1.0, 0.0] {
        return Ok(([x, y, z], None));
    }
    let top = if given.pasted == Some(Pasted::Feet) {
        y
    } else {
        y.floor() + 1.0
    };
    let [x, z] = [x, z].map(f64::floor);
    let block = Shape::cuboid([x, top.ceil() - 1.0, z], [x + 1.0, top, z + 1.0]);
    Ok(([x + 0.5, top, z + 0.5], Some(block)))
}

impl Aimer {
    /// The target that is in this state now, and goes on as the request says.
    pub(super) fn mark(&self, now: Moving) -> Result<Mark<'_>> {
        let (motion, game) = (&self.request.motion, &self.resolved.game);
        if motion.waypoints.is_empty() {
            if motion.target_speed.is_some() || motion.route_end.is_some() {
                bail!("`target_speed` and `route_end` need `waypoints`");
            } else if !motion.target_flies {
                return Ok(Mark::Steady(now));
            } else if motion.target_acceleration.is_some() {
                bail!("a target that flies takes no `target_acceleration`");
            }
            let flight = self.gun.rule().fly(now.position, now.velocity);
            let flight = flight.map_err(|error| Error::new(error).within("the target"))?;
            let mut obstacles = self.scenery.obstacles();
            let open = flight.until(super::FLYING_SECONDS / game.seconds_per_time_unit);
            let end = open
                .preview(&mut obstacles, lobshot::Bounce::default())
                .last();
            return Ok(Mark::Flying(
                open.until(end.map_or(0.0, |end| end.state.time)),
            ));
        }
        if motion.target_flies || now != Moving::new(now.position, [0.0; 3]) {
            bail!("a target with `waypoints` has a `target_speed`, and no other motion");
        }
        let no_speed =
            || Error::new("give the speed along the waypoints").within_field("target_speed");
        let speed = motion.target_speed.ok_or_else(no_speed)?;
        let later = motion
            .waypoints
            .iter()
            .map(|point| self.resolved.place(*point));
        let points: Result<Vec<_>> = [Ok(now.position)].into_iter().chain(later).collect();
        let points = points.map_err(|error| error.within_field("waypoints"))?;
        let route = Route::new(&points, speed.speed(game.seconds_per_time_unit))?;
        Ok(Mark::Walking(match motion.route_end.unwrap_or_default() {
            RouteEnd::Stay => route,
            RouteEnd::Loop => route.looping(),
            RouteEnd::Vanish => route.vanishing(),
        }))
    }

    /// The target's body and the shots' spread, if the request asks for the chance of a hit.
    pub(super) fn odds(&self) -> Result<Option<(Shape, Spread)>> {
        let request = &self.request;
        let body = match (request.target_size, request.target_radius) {
            (None, None) if request.inaccuracy.is_none() => return Ok(None),
            (None, Some(radius)) => Shape::sphere([0.0; 3], radius),
            (Some(size), None) => {
                let size = self.resolved.point(size);
                let half = size
                    .map_err(|error| error.within_field("target_size"))?
                    .map(|side| 0.5 * side);
                Shape::cuboid(half.map(|side| -side), half)
            }
            _ => bail!("the chance of a hit needs either `target_size` or `target_radius`"),
        };
        body.check()
            .map_err(|error| Error::new(error).within("the target's body"))?;
        let name = &self.resolved.game.name;
        let is_thrown = lobshot::games::MinecraftItem::ALL
            .iter()
            .any(|item| item.game_name() == name)
            && self.resolved.game.spawn_height.is_some();
        let spread = match (self.error, request.inaccuracy) {
            (Some(error), None) => Spread::Normal(error),
            (None, Some(inaccuracy)) => Spread::minecraft(inaccuracy),
            (None, None) if is_thrown => Spread::minecraft(1.0),
            (None, None) => {
                bail!("{name} has no spread of its own; give `aim_error` or `speed_error`")
            }
            _ => bail!("give `inaccuracy` or an error of aim or speed, not both"),
        };
        Ok(Some((body, spread)))
    }
}

//! Every way of asking for a shot.

use std::str::FromStr;

use lobshot::{Gun, Request};
use serde::{Deserialize, Serialize};

use super::TargetMotion;
use crate::games::Resolved;
#[cfg(feature = "clap")]
use crate::launcher::{ARRIVAL, SHOOTER};
use crate::numbers::number;
use crate::shot::Arc;
use crate::text::quoted;
use crate::{Coordinates, Error, Launcher, Rate, Result, Seconds, bail};

#[cfg(feature = "clap")]
const FIXED: &str = "What to fix, in place of --speed";

/// A shot to be found. Give at most one of `speed`, `angle`, `time`, `apex`, `lateral_speed` and
/// `least_speed`; with none, the game's own speed is used.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), command(about = None, long_about = None))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schema", schemars(extend("required" = ["game", "to"])))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct AimRequest {
    /// The game, the shooter and the walls. In JSON its fields stand beside the others.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", arg(skip))]
    pub launcher: Launcher,
    /// Where the target is now. X,Y is enough in 2D.
    #[cfg_attr(feature = "clap", arg(long, value_name = "X,Y,Z"))]
    pub to: Option<crate::Place>,
    /// How it moves. In JSON its fields stand beside the others.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub motion: TargetMotion,
    /// Asks for the chance of hitting a box of this size round the target.
    #[cfg_attr(feature = "clap", arg(long, value_name = "X,Y,Z"))]
    pub target_size: Option<Coordinates>,
    /// Asks for the chance of hitting a ball of this radius round the target.
    #[cfg_attr(feature = "clap", arg(long, value_name = "R", value_parser = number, conflicts_with = "target_size"))]
    pub target_radius: Option<f64>,
    /// Minecraft's measure of spread, for that chance. A player's shots have 1, which is the default.
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", value_parser = number))]
    pub inaccuracy: Option<f64>,
    /// Refuses an arc that is not coming down as it arrives.
    #[cfg_attr(feature = "clap", arg(long, help_heading = ARRIVAL))]
    pub from_above: bool,
    /// Lands on top of the target from above. In Minecraft that is the middle of the block's top face,
    /// and the block's sides are in the way.
    #[cfg_attr(feature = "clap", arg(skip))]
    pub onto: bool,
    /// Fixes the elevation, in degrees above level.
    #[cfg_attr(feature = "clap", arg(long, value_name = "DEG", value_parser = number, help_heading = FIXED))]
    pub angle: Option<f64>,
    /// Fixes the flight time. 40t means ticks.
    #[cfg_attr(feature = "clap", arg(long, value_name = "SECONDS", help_heading = FIXED))]
    pub time: Option<Seconds>,
    /// Fixes the height of the highest point above the pivot.
    #[cfg_attr(feature = "clap", arg(long, value_name = "H", value_parser = number, help_heading = FIXED))]
    pub apex: Option<f64>,
    /// Fixes the level part of the launch speed.
    #[cfg_attr(feature = "clap", arg(long, value_name = "S", help_heading = FIXED))]
    pub lateral_speed: Option<Rate>,
    /// Asks for the slowest launch that hits.
    #[cfg_attr(feature = "clap", arg(long, help_heading = FIXED))]
    pub least_speed: bool,
    /// The fastest that a shot may leave the barrel. Advice keeps to it too.
    #[cfg_attr(feature = "clap", arg(long, value_name = "S"))]
    pub max_speed: Option<Rate>,
    /// The ground's coordinate on the vertical axis. It stops a shot, as a wall does.
    #[cfg_attr(feature = "clap", arg(long, value_name = "H", value_parser = number))]
    pub ground: Option<f64>,
    /// How long from now the shot leaves. Shooter and target move on meanwhile.
    #[cfg_attr(feature = "clap", arg(long, value_name = "SECONDS", help_heading = SHOOTER))]
    pub delay: Option<Seconds>,
    /// The elevations that the mount allows, positive up.
    #[cfg_attr(feature = "clap", arg(long, value_name = "MIN,MAX", help_heading = SHOOTER))]
    pub pitch_limits: Option<Limits>,
    /// The yaws that it allows, as the game counts them. `170,-170` spans the half turn.
    #[cfg_attr(feature = "clap", arg(long, value_name = "FIRST,LAST", help_heading = SHOOTER))]
    pub yaw_limits: Option<Limits>,
    /// Asks for one arc only.
    #[cfg_attr(feature = "clap", arg(long, value_name = "low|high"))]
    pub arc: Option<Arc>,
    /// Also gives each shot with a random error of this standard deviation, in degrees.
    #[cfg_attr(feature = "clap", arg(long, value_name = "DEG", value_parser = number, help_heading = SHOOTER))]
    pub aim_error: Option<f64>,
    /// The same for the speed, as a share of it.
    #[cfg_attr(feature = "clap", arg(long, value_name = "SHARE", value_parser = number, help_heading = SHOOTER))]
    pub speed_error: Option<f64>,
    /// Chooses those errors: the same seed gives the same ones.
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", default_value_t, help_heading = SHOOTER))]
    pub seed: u64,
    /// Asks for what a picture needs.
    #[cfg_attr(feature = "clap", arg(skip))]
    pub drawing: bool,
    /// Leaves the limit of reach out of the picture, which saves most of its cost.
    #[cfg_attr(feature = "clap", arg(skip))]
    pub skip_reach: bool,
}

/// A range of angles in degrees. As text: `-10,60` or `-10..60`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Limits(pub f64, pub f64);

impl FromStr for Limits {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text
            .split_once("..")
            .or_else(|| text.split_once([',', ' ']))
        {
            Some((first, last)) => Ok(Self(number(first)?, number(last)?)),
            None => bail!("{} is not two angles, such as -10,60", quoted(text)),
        }
    }
}

impl AimRequest {
    fn fixed(&self, resolved: &Resolved) -> Result<Request> {
        let speed = |rate: Rate| rate.speed(resolved.game.seconds_per_time_unit);
        let given = [
            self.launcher.speed.map(speed).map(Request::Speed),
            self.angle.map(Request::Angle),
            self.time.map(|time| Request::Time(resolved.time(time))),
            self.apex.map(Request::Apex),
            self.lateral_speed.map(speed).map(Request::LateralSpeed),
            self.least_speed.then_some(Request::LeastSpeed),
        ];
        let choices = "a speed, an angle, a time, an apex, a lateral speed or the least speed";
        let mut given = given.into_iter().flatten();
        match (given.next(), given.next(), resolved.game.launch_speed) {
            (Some(request), None, _) => Ok(request),
            (None, _, Some(speed)) => Ok(Request::Speed(speed)),
            (None, ..) => bail!(
                "{} has no speed of its own; ask for {choices}",
                resolved.game.name
            ),
            _ => bail!("ask for only one of {choices}"),
        }
    }

    pub(super) fn gun(&self, resolved: &Resolved) -> Result<Gun> {
        let mut gun = Gun::builder(resolved.game.clone())
            .request(self.fixed(resolved)?)
            .barrel(self.launcher.barrel.unwrap_or(0.0));
        if let Some(Limits(lowest, highest)) = self.pitch_limits {
            gun = gun.pitch_limits_deg(lowest..=highest);
        }
        if let Some(Limits(first, last)) = self.yaw_limits {
            gun = gun.yaw_limits_deg(first..=if last < first { last + 360.0 } else { last });
        }
        Ok(gun.build()?)
    }
}

//! The question of how to hit a target.

use serde::{Deserialize, Serialize};

use super::{Datapack, GunSpec};
use crate::Coordinates;
use crate::shot::Arc;

/// A cannon and a target.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schema", schemars(extend("required" = ["gun", "target"])))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct CannonRequest {
    /// The cannon.
    pub gun: GunSpec,
    /// Its server's datapacks, each applied over the one before.
    pub datapacks: Vec<Datapack>,
    /// Where the target is. In text, a whole number means that block's centre.
    pub target: Option<crate::Place>,
    /// In blocks per tick, unless it ends in `/s`.
    pub target_velocity: Option<Coordinates>,
    /// The ship's velocity, if the cannon is on one.
    pub shooter_velocity: Option<Coordinates>,
    /// Degrees by which the ship has turned clockwise since it was built.
    pub ship_yaw: Option<f64>,
    /// The ship's whole rotation as a quaternion `[x, y, z, w]`, in place of `ship_yaw`.
    pub ship_rotation: Option<[f64; 4]>,
    /// Ticks from when the positions were read until the shot. Turning counts in it.
    pub delay: Option<f64>,
    /// `low` or `high`, to leave out the other.
    pub arc: Option<Arc>,
    /// The mount's present pitch and yaw. By default it is freshly assembled.
    pub current: Option<[f64; 2]>,
    /// Where the last shot fell. It was fired at `current`, or else as this request would advise
    /// without `landed`.
    pub landed: Option<Coordinates>,
    /// Blocks above the target at which the shell should burst.
    pub burst_height: Option<f64>,
    /// `timed` (the default) or `proximity`.
    pub fuze: Option<String>,
    /// Whether the answer should hold paths, scatter ellipses and range rings.
    pub drawing: bool,
    /// Whether each shot should hold its own advice and warnings.
    pub words: bool,
}

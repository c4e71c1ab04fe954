//! What happens in a step, for a screen to show.

use glam::DVec3;
use serde::Serialize;

use crate::damage::Blow;

/// Something that has happened. Ships are counted from the player's, which is 0, through the other
/// friends to the enemies; parts as their [`Design`](crate::Design) has them.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schema", schemars(rename = "BattleEvent"))]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Event {
    /// A gun has fired.
    Fired {
        /// Whose.
        ship: usize,
        /// Which.
        turret: usize,
        /// The muzzle.
        #[cfg_attr(feature = "schema", schemars(with = "[f64; 3]"))]
        position: DVec3,
        /// The shell's, in metres a second.
        #[cfg_attr(feature = "schema", schemars(with = "[f64; 3]"))]
        velocity: DVec3,
    },
    /// A shell has fallen into the sea.
    Splash {
        /// The ship that fired it.
        by: usize,
        /// Where.
        #[cfg_attr(feature = "schema", schemars(with = "[f64; 3]"))]
        position: DVec3,
    },
    /// A shell has struck a ship.
    Hit {
        /// The ship that fired it.
        by: usize,
        /// The ship that it struck.
        ship: usize,
        /// The part that it struck.
        part: usize,
        /// Where.
        #[cfg_attr(feature = "schema", schemars(with = "[f64; 3]"))]
        position: DVec3,
        /// How well.
        blow: Blow,
        /// What it took from the ship's strength.
        damage: f64,
        /// Whether it wrecked the part.
        wrecks: bool,
        /// Whether it started a fire.
        ignites: bool,
        /// Whether it opened a leak.
        floods: bool,
    },
    /// A ship has begun to sink, and is out of the fight.
    Sinking {
        /// Which.
        ship: usize,
    },
}

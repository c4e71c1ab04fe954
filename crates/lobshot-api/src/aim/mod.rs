//! Aims in any game.
//!
//! ```
//! use lobshot_api::aim::{AimRequest, aim};
//!
//! let request = r#"{"game": "godot", "from": [0, 0, 0], "to": "40,0,0", "speed": 19.8}"#;
//! let answer = aim(&serde_json::from_str::<AimRequest>(request)?)?;
//! assert_eq!(answer.arcs.refused[0].message, "out of range by 6.6 m; 21.86 m/s reaches it");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod aimer;
mod draw;
mod list;
mod mark;
mod region;
mod request;
mod situation;
mod turret;

use serde::Serialize;

pub use self::aimer::Aimer;
pub use self::mark::{RouteEnd, TargetMotion};
pub use self::region::{Region, region};
pub use self::request::{AimRequest, Limits};
pub use self::situation::Situation;
pub use self::turret::{Launch, Turret, TurretSettings, TurretStep, TurretView};
use crate::Result;
use crate::drawing::Drawing;
use crate::games::GameSummary;
use crate::shot::{Refused, Shot};

/// How long a target that flies is followed, in seconds.
const FLYING_SECONDS: f64 = 60.0;

/// The answer to an [`AimRequest`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct AimAnswer {
    /// The shots and refusals. In JSON its fields stand at the top.
    #[serde(flatten)]
    pub arcs: Arcs,
    /// The point that was aimed at, where it is now.
    pub target: [f64; 3],
    /// What was assumed about the game.
    pub game: GameSummary,
    /// The picture, if the request asked for one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub drawing: Option<Drawing>,
}

/// What can and cannot be fired at one target.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Arcs {
    /// The hits, in order of flight time.
    pub shots: Vec<AimedShot>,
    /// The arcs that cannot be fired, or why there is none.
    pub refused: Vec<Refused>,
    /// What the user should know about the shots.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
}

/// A hit, with what `aim` adds to it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct AimedShot {
    /// The fields that every shot has. In JSON they stand beside the others.
    #[serde(flatten)]
    pub shot: Shot,
    /// The launch speed, without what the shooter adds.
    pub speed: f64,
    /// Where it meets the target, and how. Lists leave it out.
    #[serde(flatten)]
    #[cfg_attr(feature = "schema", schemars(with = "Arrival"))]
    pub arrival: Option<Arrival>,
    /// The same shot with the aiming error that was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scattered: Option<Scattered>,
    /// The share of such shots that hit the target's body under the spread, if its size was given.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hit_chance: Option<f64>,
    #[serde(skip)]
    launch: lobshot::Shot,
}

/// The top and the end of a flight.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Arrival {
    /// The highest point on the way.
    pub apex: [f64; 3],
    /// Where it meets the target.
    pub impact: [f64; 3],
    /// Its velocity there.
    pub impact_velocity: [f64; 3],
}

impl From<&lobshot::Flight<'_>> for Arrival {
    fn from(flight: &lobshot::Flight) -> Self {
        let impact = flight.impact();
        Self {
            apex: flight.apex().position,
            impact: impact.position,
            impact_velocity: impact.velocity,
        }
    }
}

/// A shot that misses on purpose.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Scattered {
    /// The launch, with the time of its closest approach.
    #[serde(flatten)]
    pub shot: Shot,
    /// The launch speed, without what the shooter adds.
    pub speed: f64,
    /// How near it comes to the target.
    pub miss: f64,
}

/// Aims at the request's `to`.
pub fn aim(request: &AimRequest) -> Result<AimAnswer> {
    Aimer::new(request)?.aim()
}

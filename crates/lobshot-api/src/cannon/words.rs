//! A shot in words, for a front end that lets the player pick any of them.

use serde::Serialize;

use super::answer::advice;
use super::battery::Battery;
use super::{CannonShot, PitchAndYaw, Warning};

/// What the command line would print about one shot, were it the recommended one.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct ShotWords {
    /// What to load and set, in one line.
    pub advice: String,
    /// Its `shaft` as whole gearshift angles, such as `up 360+85` and `right 121`.
    pub shaft: PitchAndYaw<String>,
    /// The fuze's setting as its screen shows it, such as `3s 15t`.
    pub fuze: Option<String>,
    /// Such as `may burst or jam`; empty for a safe load.
    pub hazards: String,
    /// About this shot and the setup.
    pub warnings: Vec<Warning>,
}

impl Battery {
    /// `standing` are the warnings that hold for every shot, at a target `distance` blocks away.
    pub fn words(&self, shot: &CannonShot, standing: &[Warning], distance: f64) -> ShotWords {
        ShotWords {
            advice: advice(shot, false),
            shaft: shot.shaft.shaft_words(),
            fuze: shot.fuze.map(|fuze| fuze.to_string()),
            hazards: shot.hazard_words(),
            warnings: [standing, &self.shot_warnings(shot, distance)].concat(),
        }
    }
}

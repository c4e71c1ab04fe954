//! What will keep a rocket from its target, as far as that can be told before the launch.

use std::fmt;

use super::world::SEEKER_RANGE;
use super::{Setup, Target};
use crate::entities::without_namespace;
use crate::physics::horizontal;
use crate::{CHUNK_BLOCKS, Goal, Name, SAFE_RADIUS, Shortfall, USUAL_SIMULATION_DISTANCE};

/// Something that a player should know before firing. Lengths are blocks.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Caution {
    /// The budget does not pay for the hardware.
    Budget(Shortfall),
    /// No steering takes the rocket as far as the target.
    BeyondMotor {
        /// The horizontal distance to the farthest target.
        distance: f64,
        /// How far the motor carries at the target's height, if it climbs that high.
        reach: Option<f64>,
    },
    /// The target is so near the launch that the rocket is disarmed.
    TooNear,
    /// The seeker has to lock at launch, and does not see that far.
    BeyondSeeker,
    /// With Minecraft's default settings the rocket may stop on its way.
    BeyondSimulation,
    /// The seeker looks for another kind of entity than the target.
    WrongKind {
        /// What the seeker looks for.
        sought: String,
        /// What the target is.
        target: String,
    },
}

impl fmt::Display for Caution {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Budget(shortfall) => shortfall.fmt(formatter),
            Self::BeyondMotor {
                distance,
                reach: Some(reach),
            } => write!(
                formatter,
                "a target {distance:.0} blocks away is beyond the motor's reach, which is at most {reach:.0} blocks at that height"
            ),
            Self::BeyondMotor { reach: None, .. } => write!(
                formatter,
                "the target is beyond the motor's reach: the rocket cannot climb that high"
            ),
            Self::TooNear => write!(
                formatter,
                "a rocket is disarmed when its target is within {SAFE_RADIUS} blocks of the launch"
            ),
            Self::BeyondSeeker => write!(
                formatter,
                "the seeker locks only within {SEEKER_RANGE} blocks; give a farther target's place with x=, y= and z="
            ),
            Self::BeyondSimulation => write!(
                formatter,
                "by default a rocket hangs in the air about {} blocks from the nearest player; \
                 raise simulation-distance in server.properties",
                USUAL_SIMULATION_DISTANCE * CHUNK_BLOCKS
            ),
            Self::WrongKind { sought, target } => write!(
                formatter,
                "a seeker that looks for the kind {sought} never locks on a {target}"
            ),
        }
    }
}

impl Setup {
    /// What stands between this rocket and its target. A name that lobshot does not know gives none.
    pub fn cautions(&self) -> Vec<Caution> {
        let Ok(name) = self.name.parse::<Name>() else {
            return Vec::new();
        };
        let shortfall = name.hardware().shortfall(self.budget);
        let mut cautions: Vec<_> = shortfall.map(Caution::Budget).into_iter().collect();
        if !name.goal.has_target() {
            return cautions;
        }
        let (distance, rise) = match self.from {
            Some(from) => (
                horizontal(self.place - from).length(),
                self.place.y - from.y,
            ),
            None => (self.distance[1], -self.launch_height),
        };
        let rise = rise + self.target.altitudes()[0];
        let is_distance_known = self.from.is_some() || distance > 0.0;
        if is_distance_known && distance * distance + rise * rise < SAFE_RADIUS * SAFE_RADIUS {
            cautions.push(Caution::TooNear);
        }
        let reach = self.parts.reach(rise, self.launcher.speed());
        if reach.is_none_or(|reach| distance > reach) {
            cautions.push(Caution::BeyondMotor { distance, reach });
        }
        let target = without_namespace(&self.target_kind);
        if let Goal::Entity { kind, near } = &name.goal {
            if near.is_none() && distance > SEEKER_RANGE {
                cautions.push(Caution::BeyondSeeker);
            }
            if !kind.is_empty() && without_namespace(kind) != target {
                let (sought, target) = (kind.clone(), target.into());
                cautions.push(Caution::WrongKind { sought, target });
            }
        }
        // A target who is a player keeps the far half of the way ticking.
        let players = if self.target != Target::Point && target == "player" {
            2
        } else {
            1
        };
        let ticked = f64::from(players * USUAL_SIMULATION_DISTANCE * CHUNK_BLOCKS);
        if self.simulation_distance.is_none() && distance > ticked {
            cautions.push(Caution::BeyondSimulation);
        }
        cautions
    }
}

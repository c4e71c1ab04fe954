//! The named scenarios, which tests, benchmarks, the manual and the page all share.

use serde::{Deserialize, Serialize};

use super::setup::{SEARCH_SCATTER, USUAL_PLACE};
use super::{Cover, Setup, Target};
use crate::{Goal, Law, Name};

const CHEAP_BURN_TICKS: u32 = 30;

/// A ready-made [`Setup`]. The ground is flat, and unless it says otherwise the rocket starts at
/// eye height, 40 to 150 blocks from its target.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::VariantArray,
    strum::IntoStaticStr,
    strum::EnumMessage,
    strum::Display,
    strum::EnumString,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Scenario {
    /// Coordinates, 40 to 150 blocks away.
    Coord,
    /// Coordinates, by a top attack.
    CoordTop,
    /// Coordinates, 200 to 320 blocks away.
    CoordFar,
    /// A player who stands.
    Standing,
    /// A player who stands, by a top attack.
    StandingTop,
    /// A player who sprints.
    Sprinting,
    /// A player on elytra, 25 to 60 blocks up.
    Elytra,
    /// A player who sprints and turns left or right by 0.3 radians a tick.
    Dodging,
    /// A player on elytra who turns left or right by 0.05 radians a tick.
    ElytraWeaving,
    /// A player on elytra who turns left or right by 0.12 radians a tick.
    ElytraDodging,
    /// Coordinates, from a clearing in a wood, with a climb of 12 blocks first.
    Trees,
    /// A player behind a wall, within 10 blocks of a known place, locked after launch.
    LateLock,
    /// No seeker and no coordinates: the crosshair, from a tower 30 blocks high.
    Seekerless,
    /// Coordinates, 40 to 100 blocks away, on a motor of thrust 0.35 that stops at tick 30.
    CheapMotor,
}

impl Scenario {
    /// Its setup on the mod as shipped, for a rocket that steers by `law`.
    pub fn setup(self, law: Law) -> Setup {
        self.setup_for(&Name { law, ..self.name() })
    }

    /// The rocket that it is meant for.
    pub fn name(self) -> Name {
        let mut name = Name::new(self.goal());
        match self {
            Self::CoordTop | Self::StandingTop => name.top = true,
            Self::Trees => name.climb = 12.0,
            Self::CheapMotor => name.burn_ticks = CHEAP_BURN_TICKS,
            _ => {}
        }
        name
    }

    /// Its setup for any rocket. The target starts where the name expects it.
    pub fn setup_for(self, name: &Name) -> Setup {
        let mut setup = Setup::for_name(name);
        match self {
            Self::Coord | Self::CoordTop => {}
            Self::CoordFar => setup.distance = [200.0, 320.0],
            Self::Standing | Self::StandingTop => setup.set_target(Target::Standing),
            Self::Sprinting => setup.set_target(Target::Sprinting),
            Self::Elytra => setup.set_target(Target::Elytra),
            Self::Dodging => {
                setup.set_target(Target::Sprinting);
                setup.turn_rate = 0.3;
            }
            Self::ElytraWeaving => {
                setup.set_target(Target::Elytra);
                setup.turn_rate = 0.05;
            }
            Self::ElytraDodging => {
                setup.set_target(Target::Elytra);
                setup.turn_rate = 0.12;
            }
            Self::Trees => setup.cover = Cover::Trees,
            Self::LateLock => {
                setup.set_target(Target::Standing);
                (setup.scatter, setup.cover) = (SEARCH_SCATTER, Cover::Wall);
            }
            Self::Seekerless => setup.aim_carefully(),
            Self::CheapMotor => {
                setup.distance = [40.0, 100.0];
                (setup.parts.thrust, setup.parts.burn_ticks) = (0.35, CHEAP_BURN_TICKS);
            }
        }
        setup
    }

    fn goal(self) -> Goal {
        let player = |near| Goal::Entity {
            kind: "player".into(),
            near,
        };
        match self {
            Self::Standing
            | Self::StandingTop
            | Self::Sprinting
            | Self::Elytra
            | Self::Dodging
            | Self::ElytraWeaving
            | Self::ElytraDodging => player(None),
            Self::LateLock => player(Some(USUAL_PLACE)),
            Self::Seekerless => Goal::Ground(USUAL_PLACE.y),
            _ => Goal::Coord(USUAL_PLACE),
        }
    }
}

//! Everything that can be set on the range.

use std::ops::RangeInclusive;

use glam::DVec3;
use serde::{Deserialize, Serialize};

use crate::physics::{EYE_HEIGHT, in_world};
use crate::{Goal, LIFETIME_TICKS, Name, NameError, Parts, USUAL_SIMULATION_DISTANCE};

/// Where the target stands unless a name puts it elsewhere.
pub(super) const USUAL_PLACE: DVec3 = DVec3::new(0.0, 64.0, 0.0);
/// Blocks from its supposed place within which a target that is searched for stands.
pub(super) const SEARCH_SCATTER: f64 = 10.0;
/// The speeds of a player who sprints and of one on elytra, in blocks a tick.
const SPRINT_SPEED: f64 = 0.28;
const ELYTRA_SPEED: f64 = 1.5;
/// Blocks between launcher and target that the range allows.
const DISTANCES: RangeInclusive<f64> = 1.0..=1000.0;

/// What is shot at. Whatever moves sets off on a random heading.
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
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Target {
    /// A point, with nobody there.
    Point,
    /// A player who stands.
    Standing,
    /// A player who sprints at 0.28 blocks a tick.
    Sprinting,
    /// A player on elytra at 1.5 blocks a tick, 25 to 60 blocks up.
    Elytra,
}

impl Target {
    /// Its speed, in blocks a tick.
    pub(super) fn speed(self) -> f64 {
        match self {
            Self::Point | Self::Standing => 0.0,
            Self::Sprinting => SPRINT_SPEED,
            Self::Elytra => ELYTRA_SPEED,
        }
    }

    /// Its least and greatest height above the ground, in blocks.
    pub(super) fn altitudes(self) -> [f64; 2] {
        if self == Self::Elytra {
            [25.0, 60.0]
        } else {
            [0.0; 2]
        }
    }
}

/// What shoots. Whatever moves has a random heading.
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
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Launcher {
    /// A dispenser, or a player who stands.
    Dispenser,
    /// A player who sprints at 0.28 blocks a tick.
    Sprinting,
    /// A player on elytra at 1.5 blocks a tick.
    Elytra,
}

impl Launcher {
    /// Its speed, in blocks a tick.
    pub(super) fn speed(self) -> f64 {
        match self {
            Self::Dispenser => 0.0,
            Self::Sprinting => SPRINT_SPEED,
            Self::Elytra => ELYTRA_SPEED,
        }
    }
}

/// What stands on the flat ground.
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
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub enum Cover {
    /// Nothing.
    Open,
    /// A wood of trees 6 to 9 blocks high, from 6 to 28 blocks around the launcher.
    Trees,
    /// A wall 10 blocks high and 60 wide, halfway to the target.
    Wall,
}

/// A rocket, its target, the world and the mod's behaviour. Each flight draws its own distance,
/// bearing and aiming error.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Setup {
    /// The rocket's name, without the prefix `m/NN/`.
    pub name: String,
    /// What the rocket can pay for hardware.
    pub budget: u32,
    /// What is shot at.
    pub target: Target,
    /// Radians a tick by which a moving target turns. It chooses left or right anew every 6 to 14
    /// ticks.
    pub turn_rate: f64,
    /// The target's entity id.
    pub target_kind: String,
    /// The point on the ground where the target starts, or above which it does, in blocks.
    pub place: DVec3,
    /// Blocks from `place` within which the target really is.
    pub scatter: f64,
    /// The least and the greatest horizontal distance from launcher to `place`, in blocks.
    pub distance: [f64; 2],
    /// Blocks from the ground up to the launch point.
    pub launch_height: f64,
    /// A fixed launch point in blocks, in place of `distance` and `launch_height`.
    pub from: Option<DVec3>,
    /// What shoots.
    pub launcher: Launcher,
    /// The least and the greatest angle by which a launch is above the line to the target, in degrees.
    pub aim_above_deg: [f64; 2],
    /// The standard deviation of a launch's error in yaw, in degrees.
    pub aim_aside_deg: f64,
    /// What stands on the ground.
    pub cover: Cover,
    /// The share of ticks, from tick 2, in which the previous reply is applied again.
    pub late_share: f64,
    /// Whether the mod enforces its turn limit of 10° a tick.
    pub turn_limit: bool,
    /// Whether pitch stops at ±90°. The mod sets no such bound, but Minecraft does from 1.21.2.
    pub clamp_pitch: bool,
    /// The Minecraft server's simulation distance in chunks, or `None` to tick a rocket anywhere.
    /// The launcher counts as a player who stays put, and a target may be a second player.
    pub simulation_distance: Option<u32>,
    /// The motor, airframe and sensors.
    pub parts: Parts,
}

/// Why a range cannot open.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum SetupError {
    /// The rocket's name is wrong.
    #[error(transparent)]
    Name(#[from] NameError),
    /// A number is out of bounds.
    #[error("{what} must be from {} to {}, not {value}", allowed.start(), allowed.end())]
    OutOfBounds {
        /// The name of the setting.
        what: &'static str,
        /// Its value.
        value: f64,
        /// Its bounds.
        allowed: RangeInclusive<f64>,
    },
    /// A point is NaN or beyond any world.
    #[error("the target and the launch point must be inside a Minecraft world")]
    OutsideWorld,
}

impl Default for Setup {
    fn default() -> Self {
        Self {
            name: Name::new(Goal::Coord(USUAL_PLACE)).to_string(),
            // One star with a trail, which pays for everything.
            budget: 3057,
            target: Target::Point,
            turn_rate: 0.0,
            target_kind: "player".into(),
            place: USUAL_PLACE,
            scatter: 0.0,
            distance: [40.0, 150.0],
            launch_height: EYE_HEIGHT,
            from: None,
            launcher: Launcher::Dispenser,
            aim_above_deg: [2.0, 12.0],
            aim_aside_deg: 2.0,
            cover: Cover::Open,
            late_share: 0.0,
            turn_limit: false,
            clamp_pitch: false,
            simulation_distance: None,
            parts: Parts::SHIPPED,
        }
    }
}

impl Setup {
    /// The setting that a rocket of this name is meant for: the target is where and what it says.
    pub fn for_name(name: &Name) -> Self {
        let mut setup = Self {
            name: name.to_string(),
            ..Self::default()
        };
        setup.parts.burn_ticks = name.burn_ticks;
        match &name.goal {
            Goal::Coord(place) => setup.place = *place,
            Goal::Entity { kind, near } => {
                setup.target = Target::Standing;
                if !kind.is_empty() {
                    setup.target_kind.clone_from(kind);
                }
                if let Some(place) = near {
                    (setup.place, setup.scatter) = (*place, SEARCH_SCATTER);
                }
            }
            Goal::Ground(height) => {
                setup.place.y = *height;
                setup.aim_carefully();
            }
            Goal::Hold | Goal::Straight => setup.aim_carefully(),
        }
        setup
    }

    /// Makes the target a point or a player, whatever kind of entity the rocket's name asks for.
    pub fn set_target(&mut self, target: Target) {
        (self.target, self.target_kind) = (target, "player".into());
    }

    /// Shoots from a tower with a steady aim, which rockets that know only the crosshair need.
    pub(super) fn aim_carefully(&mut self) {
        self.launch_height = 30.0;
        (self.aim_above_deg, self.aim_aside_deg) = ([-0.25, 0.25], 0.25);
    }

    pub(super) fn check(&self) -> Result<(), SetupError> {
        if !in_world(self.place) || !self.from.is_none_or(in_world) {
            return Err(SetupError::OutsideWorld);
        }
        let parts = &self.parts;
        let [nearest, farthest] = match self.from {
            Some(from) => [from.distance(self.place); 2],
            None => self.distance,
        };
        let [lowest_aim, highest_aim] = self.aim_above_deg;
        let bounds = [
            ("the distance", nearest, DISTANCES),
            (
                "the greatest distance",
                farthest,
                nearest..=*DISTANCES.end(),
            ),
            ("the turn rate", self.turn_rate, 0.0..=1.0),
            (
                "the simulation distance",
                self.simulation_distance
                    .unwrap_or(USUAL_SIMULATION_DISTANCE)
                    .into(),
                2.0..=32.0,
            ),
            ("the scatter", self.scatter, 0.0..=100.0),
            ("the launch height", self.launch_height, 0.0..=400.0),
            ("the lowest aim", lowest_aim, -90.0..=90.0),
            ("the highest aim", highest_aim, lowest_aim..=90.0),
            ("the aim's error in yaw", self.aim_aside_deg, 0.0..=180.0),
            ("the share of late replies", self.late_share, 0.0..=1.0),
            ("the thrust", parts.thrust, 0.0..=4.0),
            (
                "the burn time",
                parts.burn_ticks.into(),
                0.0..=LIFETIME_TICKS.into(),
            ),
            ("the thrust noise", parts.thrust_noise, 0.0..=1.0),
            ("the nose noise", parts.nose_noise_deg, 0.0..=180.0),
            ("the position noise", parts.position_noise, 0.0..=100.0),
            ("the velocity noise", parts.velocity_noise, 0.0..=100.0),
            ("the seeker noise", parts.seeker_noise, 0.0..=100.0),
        ];
        match bounds
            .into_iter()
            .find(|(_, value, allowed)| !allowed.contains(value))
        {
            Some((what, value, allowed)) => Err(SetupError::OutOfBounds {
                what,
                value,
                allowed,
            }),
            None => Ok(()),
        }
    }
}

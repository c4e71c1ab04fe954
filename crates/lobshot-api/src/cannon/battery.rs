//! A cannon that is ready to aim: a solver for each load, its ship, and its gearshift plans.

use glam::{DQuat, DVec3};
use lobshot::{Aim, ArcKind, Gun, Heading, Moving, Refusal, Shooter, Shot};
use lobshot_cannons::{ANGLES, Hazard, Load, TICK_SECONDS};

use super::CannonRequest;
use super::checks::{Blame, named_within, place, within, wrong};
use super::fuze::FuzeChoice;
use super::setup::Setup;
use super::turning::Turning;
use crate::shot::Arc;
use crate::{Coordinates, Error, Result};

/// No ship or target is faster, in blocks per tick.
const MAX_SPEED: f64 = 1000.0;

pub(super) struct Loaded {
    pub load: Load,
    pub gun: Gun,
    /// Whether the player asked for this load, or left the choice open.
    pub wanted: bool,
}

impl Loaded {
    pub fn all(setup: &Setup) -> Result<Vec<Self>> {
        let loaded = |load: Load| {
            let gun = setup.cannon.gun(load.speed).map_err(Error::new)?;
            Ok(Self {
                wanted: setup.is_wanted(&load),
                load,
                gun,
            })
        };
        setup.loads().into_iter().map(loaded).collect()
    }

    pub fn is_safe(&self) -> bool {
        self.load.hazards.is_empty()
    }

    /// Sorts safe loads first, then those that may only jam.
    pub fn danger(&self) -> u8 {
        let weight = |hazard: &Hazard| {
            if matches!(hazard, Hazard::Jam { .. }) {
                1
            } else {
                2
            }
        };
        self.load.hazards.iter().map(weight).max().unwrap_or(0)
    }
}

pub(super) struct Battery {
    pub setup: Setup,
    /// Weakest first.
    pub loads: Vec<Loaded>,
    pub shooter: Shooter,
    pub arc: Option<ArcKind>,
    pub fuze: FuzeChoice,
    pub turning: Turning,
    target_velocity: [f64; 3],
}

impl Battery {
    pub fn new(request: &CannonRequest) -> Result<Self> {
        let setup = Setup::new(&request.gun, &request.datapacks)?;
        let delay = within("delay", request.delay.unwrap_or(0.0), 0.0..=1e6)?;
        let mut shooter = Shooter::at(setup.pivot()?)
            .moving(velocity("shooter_velocity", request.shooter_velocity)?)
            .delayed(delay + setup.cannon.firing_delay());
        shooter.rotation = ship_rotation(request)?.map(|rotation| rotation.to_array());
        Ok(Self {
            loads: Loaded::all(&setup)?,
            arc: request.arc.map(|arc| {
                if arc == Arc::Low {
                    ArcKind::Low
                } else {
                    ArcKind::High
                }
            }),
            fuze: FuzeChoice::new(request, &setup)?,
            turning: Turning::new(&setup, request.current)?,
            target_velocity: velocity("target_velocity", request.target_velocity)?,
            shooter,
            setup,
        })
    }

    /// The load, unless the player left the choice open.
    pub fn only_load(&self) -> Option<&Loaded> {
        let mut wanted = self.loads.iter().filter(|loaded| loaded.wanted);
        wanted.next().filter(|_| wanted.next().is_none())
    }

    /// The point to aim at, for a target with its own velocity or else the request's.
    pub fn mark(&self, target: Coordinates, own_velocity: Option<Coordinates>) -> Result<Moving> {
        let [x, y, z] = place("target", target)?;
        let velocity = match own_velocity {
            Some(_) => velocity("target_velocity", own_velocity)?,
            None => self.target_velocity,
        };
        Ok(Moving::new([x, y + self.fuze.aim_above(), z], velocity))
    }

    /// The arcs of `aim` that the player asked for. A lone arc is both low and high.
    pub fn wanted_arcs(
        &self,
        aim: &Aim,
    ) -> impl Iterator<Item = (ArcKind, Result<Shot, Refusal>)> + use<> {
        let wanted = self.arc.filter(|_| aim.arcs().count() > 1);
        aim.arcs()
            .filter(move |(kind, _)| wanted.is_none_or(|wanted| wanted == *kind))
    }

    pub fn hits(&self, gun: &Gun, mark: Moving) -> bool {
        self.wanted_arcs(&gun.aim(self.shooter, mark))
            .any(|(_, arc)| arc.is_ok())
    }

    pub fn has_wanted(&self, arcs: &lobshot::Arcs) -> bool {
        match self.arc {
            Some(ArcKind::Low) => arcs.low().is_some(),
            Some(_) => arcs.high().is_some(),
            None => arcs.low().or(arcs.high()).is_some(),
        }
    }

    pub fn rotation(&self) -> DQuat {
        self.shooter
            .rotation
            .map_or(DQuat::IDENTITY, DQuat::from_array)
    }

    /// What goggles show when the barrel points along `direction` in the world.
    pub fn heading(&self, direction: [f64; 3]) -> Heading {
        match self.shooter.rotation {
            None => ANGLES.heading(direction),
            Some(_) => {
                ANGLES.heading((self.rotation().inverse() * DVec3::from(direction)).to_array())
            }
        }
    }

    /// The reverse of [`Battery::heading`].
    pub fn direction(&self, heading: Heading) -> [f64; 3] {
        (self.rotation() * DVec3::from(ANGLES.direction(heading))).to_array()
    }
}

/// The rotation that adds `degrees` to every yaw.
pub(super) fn clockwise(degrees: f64) -> DQuat {
    DQuat::from_rotation_y(-degrees.to_radians())
}

fn velocity(field: &str, given: Option<Coordinates>) -> Result<[f64; 3]> {
    let velocity = given
        .unwrap_or_default()
        .velocity(TICK_SECONDS)
        .map_err(|error| error.within_field(field))?;
    for part in velocity {
        within(field, part, -MAX_SPEED..=MAX_SPEED)?;
    }
    Ok(velocity)
}

fn ship_rotation(request: &CannonRequest) -> Result<Option<DQuat>> {
    match (
        request.ship_yaw,
        request.ship_rotation.map(DQuat::from_array),
    ) {
        (Some(_), Some(_)) => wrong(
            "ship_rotation",
            "give the ship's yaw or its rotation, not both",
        ),
        (Some(yaw), None) => Ok(Some(clockwise(within("ship_yaw", yaw, -720.0..=720.0)?))),
        (None, Some(rotation)) => {
            named_within(
                "the length of the ship's quaternion",
                rotation.length(),
                0.99..=1.01,
            )
            .blame("ship_rotation")?;
            Ok(Some(rotation.normalize()))
        }
        (None, None) => Ok(None),
    }
}

//! A turret's settings.

use alloc::sync::Arc;

use super::arcs::{ArcChoice, ArcKeeper};
use super::lookout::{Lookout, MEMORY_SECONDS};
use super::mount::Mount;
use super::platform::unit_rotation;
use super::{Turret, TurretState};
use crate::angles::{Angles, Heading};
use crate::gun::Gun;
use crate::input::{self, InputError, MAX_MAGNITUDE};
use crate::random::Random;
use crate::scatter::AimError;
use crate::vector::Coordinates;

const USUAL_PATIENCE_SECONDS: f64 = 2.0;

/// A turret's settings; see [`Turret::builder`].
#[derive(Clone, Debug)]
#[must_use]
pub struct TurretBuilder {
    gun: Arc<Gun>,
    place: [f64; 3],
    facing_deg: f64,
    tilt: [f64; 4],
    rates_deg: [f64; 2],
    reload: [f64; 2],
    arcs: ArcChoice,
    patience: f64,
    error: AimError,
    seed: u64,
}

impl TurretBuilder {
    pub(super) fn new(gun: Arc<Gun>) -> Self {
        Self {
            patience: USUAL_PATIENCE_SECONDS / gun.spec.rule.game().seconds_per_time_unit,
            gun,
            place: [0.0; 3],
            facing_deg: 0.0,
            tilt: [0.0, 0.0, 0.0, 1.0],
            rates_deg: [MAX_MAGNITUDE; 2],
            reload: [0.0; 2],
            arcs: ArcChoice::default(),
            error: AimError::default(),
            seed: 0,
        }
    }

    /// Where the pivot is, in the platform's own axes. The default is the platform's position.
    pub fn at(mut self, place: impl Coordinates) -> Self {
        self.place = place.xyz();
        self
    }

    /// The rest direction, as the game's yaw on an unrotated platform: 180° faces backward. The
    /// gun's yaw limits count from here.
    pub fn facing_deg(mut self, yaw_deg: f64) -> Self {
        self.facing_deg = yaw_deg;
        self
    }

    /// Turns the turret's base on the platform by a quaternion `[x, y, z, w]`, as for one on a wall
    /// or under a belly.
    pub fn tilted(mut self, rotation: impl Into<[f64; 4]>) -> Self {
        self.tilt = rotation.into();
        self
    }

    /// How fast it traverses and elevates, in degrees per time. By default it turns at once.
    pub fn rates_deg(mut self, traverse: f64, elevation: f64) -> Self {
        self.rates_deg = [traverse, elevation];
        self
    }

    /// The time from one shot until the next is loaded. By default each step can fire.
    pub fn reload(mut self, time: f64) -> Self {
        self.reload[0] = time;
        self
    }

    /// Makes each reload longer by a random time of up to `time`.
    pub fn reload_jitter(mut self, time: f64) -> Self {
        self.reload[1] = time;
        self
    }

    /// The arcs that it uses. The default is [`ArcChoice::PreferLow`].
    pub fn arcs(mut self, choice: ArcChoice) -> Self {
        self.arcs = choice;
        self
    }

    /// How long the other arc must stay the better one before the turret changes to it: two seconds
    /// by default, and never less than the swing from one to the other takes.
    pub fn patience(mut self, time: f64) -> Self {
        self.patience = time;
        self
    }

    /// The scatter of its shots. The default is none.
    pub fn error(mut self, error: AimError) -> Self {
        self.error = error;
        self
    }

    /// Seeds its scatter and its reloads. Give each turret a seed of its own.
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// Checks the settings, and gives a loaded turret at rest.
    pub fn build(self) -> Result<Turret, InputError> {
        self.error.check()?;
        let facing_deg = input::number("the turret's facing", self.facing_deg)?;
        let level = self.gun.spec.rule.game().angles.axes();
        let toward = |yaw_deg| {
            let pitch_deg = 0.0;
            level.direction(Heading { pitch_deg, yaw_deg })
        };
        let axes = Angles::new(level.up, toward(facing_deg), toward(facing_deg + 90.0));
        let mount = Mount {
            place: input::vector("the turret's place", self.place)?,
            axes: axes.rotated(unit_rotation(self.tilt)?),
            traverse_rate_deg: input::positive("the traverse rate", self.rates_deg[0])?,
            elevation_rate_deg: input::positive("the elevation rate", self.rates_deg[1])?,
            gun: self.gun,
        };
        Ok(Turret {
            heading: mount.rest_heading(),
            lookout: Lookout::new(MEMORY_SECONDS / mount.gun.rule().game().seconds_per_time_unit),
            mount,
            arcs: ArcKeeper::new(
                self.arcs,
                input::not_negative("the patience", self.patience)?,
            ),
            reload: input::not_negative("the reload time", self.reload[0])?,
            reload_jitter: input::not_negative("the reload's jitter", self.reload[1])?,
            error: self.error,
            random: Random::new(self.seed),
            state: TurretState::Idle,
            reload_left: 0.0,
            reload_whole: 0.0,
            turning_time: 0.0,
            solution: None,
            reason: None,
            landing_stride: 0.0,
            order: None,
        })
    }
}

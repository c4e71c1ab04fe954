//! A gun at the moment of firing: where it stands, and what its shots inherit.

use super::GunSpec;
use crate::aim::Shot;
use crate::angles::{Angles, Heading};
use crate::flight::Flight;
use crate::input::{self, InputError};
use crate::rule::State;
use crate::shooter::Shooter;
use crate::target::Moving;
use crate::vector::Vector;

/// A gun at the moment of firing.
#[derive(Clone, Copy)]
pub(crate) struct Stance<'a> {
    pub gun: &'a GunSpec,
    pub pivot: Vector,
    pub inherited: Vector,
    pub(super) rotation: Option<[f64; 4]>,
    pub(super) delay: f64,
    /// The flight time after which the target is gone, or must not be asked where it is.
    pub(super) horizon: f64,
    /// The flight time up to which the hits are known already, where there are too many for one list.
    pub(super) listed_until: f64,
}

impl<'a> Stance<'a> {
    #[inline(always)]
    pub fn new(gun: &'a GunSpec, shooter: &Shooter) -> Result<Self, InputError> {
        input::vector("the shooter's position", shooter.pivot)?;
        input::vector("the shooter's velocity", shooter.velocity)?;
        input::not_negative("the firing delay", shooter.delay)?;
        if let Some(rotation) = shooter.rotation {
            let (name, square) = ("the rotation's squared length", square(rotation));
            input::within(name, square, 1e-12..=1e12, "about 1, as a quaternion's is")?;
        }
        Ok(Self::unchecked(gun, shooter))
    }

    #[inline(always)]
    pub fn unchecked(gun: &'a GunSpec, shooter: &Shooter) -> Self {
        let velocity = Vector::from(shooter.velocity);
        let passed_on = match shooter.grounded {
            true => velocity.across(gun.rule.up()),
            false => velocity,
        };
        // Where a shooter is known to stand still, this leaves nothing to compute.
        let (pivot, inherited) = match velocity == Vector::ZERO {
            true => (shooter.pivot.into(), Vector::ZERO),
            false => (
                Vector::from(shooter.pivot) + velocity * shooter.delay,
                passed_on * gun.rule.game().inherit,
            ),
        };
        Self {
            gun,
            pivot,
            inherited,
            rotation: shooter.rotation,
            delay: shooter.delay,
            horizon: f64::INFINITY,
            listed_until: f64::NEG_INFINITY,
        }
    }

    /// The mount's axes.
    #[inline]
    pub fn mount(&self) -> Angles {
        let angles = &self.gun.rule.game().angles;
        self.rotation.map_or(self.gun.axes, |rotation| {
            let length = libm::sqrt(square(rotation));
            angles.rotated(rotation.map(|part| part / length))
        })
    }

    #[inline]
    pub fn at_firing(&self, motion: Moving) -> Moving {
        if self.delay == 0.0 || motion.is_still() {
            motion
        } else {
            motion.after(self.delay)
        }
    }

    /// The shot that leaves the barrel with the velocity `launch`.
    #[inline]
    pub fn shot(&self, launch: Vector, time: f64) -> Shot {
        Shot {
            velocity: launch + self.inherited,
            time,
        }
    }

    #[cfg_attr(target_arch = "wasm32", inline(never))]
    pub fn flight(&self, shot: Shot) -> Flight<'a> {
        let direction = self.direction_of(shot.velocity - self.inherited);
        let origin = self.pivot + direction * self.gun.barrel;
        let launch = State::launch(origin.xyz(), shot.velocity.xyz());
        // Only a shooter that aiming would have refused gives a launch that is not finite.
        let launch = launch.finite().unwrap_or_default();
        Flight::new(&self.gun.rule, launch, direction, self.inherited, shot.time)
    }

    /// Where any direction will do, one that the mount allows.
    #[cfg_attr(not(target_arch = "wasm32"), inline)]
    pub(super) fn direction_of(&self, vector: Vector) -> Vector {
        vector.direction().unwrap_or_else(|| self.any_direction())
    }

    #[cold]
    fn any_direction(&self) -> Vector {
        let heading = self.gun.limits.clamp(Heading::default());
        self.mount().direction(heading).into()
    }

    pub(super) fn may_be_capped(&self, shot: Shot) -> bool {
        self.gun.rule.forces.speed_cap.is_some() && self.flight(shot).may_be_capped(shot.time)
    }
}

fn square(quaternion: [f64; 4]) -> f64 {
    quaternion.iter().map(|part| part * part).sum()
}

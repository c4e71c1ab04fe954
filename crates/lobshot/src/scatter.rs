//! Seeded aiming error.

use crate::aim::Shot;
use crate::gun::Gun;
use crate::input::{self, InputError};
use crate::random::Random;
use crate::shooter::Shooter;
use crate::solve::Stance;
use crate::vector::Vector;

/// How badly an opponent aims. Both errors are normal, and given as standard deviations.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct AimError {
    /// Of the direction, up and down and from side to side alike, in degrees.
    pub angle_deg: f64,
    /// Of the launch speed, as a share of it.
    pub speed_share: f64,
}

impl AimError {
    /// Checks that the errors are in range.
    pub fn check(&self) -> Result<(), InputError> {
        input::within("the aiming error", self.angle_deg, 0.0..=45.0, "0° to 45°")?;
        input::within("the speed error", self.speed_share, 0.0..=1.0, "0 to 1").map(drop)
    }

    /// `launch` with the error. It draws three normal numbers, whatever the error.
    pub(crate) fn spoil(&self, launch: Vector, up: Vector, random: &mut Random) -> Vector {
        self.spoil_by(launch, up, [(); 3].map(|()| random.normal()))
    }

    /// `launch` with errors of so many standard deviations.
    pub(crate) fn spoil_by(
        &self,
        launch: Vector,
        up: Vector,
        [aside, upward, faster]: [f64; 3],
    ) -> Vector {
        let Some(ahead) = launch.direction().filter(|_| *self != Self::default()) else {
            return launch;
        };
        let [side, over] = across(ahead, up);
        let error = (side * aside + over * upward) * self.angle_deg.to_radians();
        let speed = launch.length() * (1.0 + faster * self.speed_share).max(0.01);
        (ahead + error).normalized() * speed
    }
}

/// The unit vectors to the side of the unit vector `ahead`, and over it.
pub(crate) fn across(ahead: Vector, up: Vector) -> [Vector; 2] {
    let spare = Vector::AXES[if ahead.x.abs() > 0.9 { 1 } else { 0 }];
    let side = ahead.cross(up).direction();
    let side = side.unwrap_or_else(|| ahead.cross(spare).normalized());
    [side, side.cross(ahead)]
}

/// A launch of the same speed, in the plane of a 2D game.
pub(crate) fn in_plane(launch: Vector) -> Vector {
    let level = Vector { z: 0.0, ..launch };
    let turned = level.direction().filter(|_| launch.z != 0.0);
    turned.map_or(level, |unit| unit * launch.length())
}

impl Gun {
    /// `shot` with a random error, the same for the same seed on every platform. In a 2D game it
    /// stays in the plane. It keeps the flight time, so its flight ends beside the target.
    pub fn scatter(
        &self,
        shooter: impl Into<Shooter>,
        shot: Shot,
        error: AimError,
        random: &mut Random,
    ) -> Result<Shot, InputError> {
        error.check()?;
        let stance = Stance::new(&self.spec, &shooter.into())?;
        let mut launch = error.spoil(
            shot.velocity - stance.inherited,
            self.spec.rule.up(),
            random,
        );
        if self.spec.rule.game().flat {
            launch = in_plane(launch);
        }
        Ok(stance.shot(launch, shot.time))
    }
}

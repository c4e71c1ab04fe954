//! What a designer fixes about a shot.

use crate::input::{self, InputError};

/// What a designer fixes about a shot. Gravity is never changed to meet it.
///
/// Speeds and angles are the barrel's, without what the shot inherits from the shooter. Where the
/// speed is free, arcs that take over 16 times the time or the speed of both the first and the slowest
/// may be left out.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Request {
    /// The launch speed, in units per time.
    Speed(f64),
    /// The elevation, in degrees above level.
    Angle(f64),
    /// The flight time.
    Time(f64),
    /// The height above the pivot of the highest point on the way to the target.
    Apex(f64),
    /// The level part of the launch speed, in units per time.
    LateralSpeed(f64),
    /// The slowest launch that hits within the gun's limits and lifetime, and meets the question's
    /// other conditions.
    LeastSpeed,
}

impl Request {
    pub(crate) fn fixed_speed(self) -> Result<f64, InputError> {
        match self {
            Self::Speed(speed) => Ok(speed),
            _ => Err(InputError::new("the speed", 0.0, "fixed for this query")),
        }
    }

    pub(crate) fn check(self) -> Result<(), InputError> {
        match self {
            Self::Speed(speed) => input::positive("the speed", speed),
            Self::Angle(angle) => input::within("the angle", angle, -90.0..=90.0, "-90° to 90°"),
            Self::Time(time) => input::positive("the flight time", time),
            Self::Apex(height) => input::not_negative("the apex", height),
            Self::LateralSpeed(speed) => input::positive("the lateral speed", speed),
            Self::LeastSpeed => Ok(0.0),
        }
        .map(drop)
    }
}

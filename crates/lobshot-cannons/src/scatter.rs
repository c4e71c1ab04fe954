//! Where a cannon's spread, or any other small error of the launch, puts its shells.

use glam::{DMat3, DVec3};
use lobshot::{Rule, State};
use serde::Serialize;

/// A change of launch velocity small enough to act linearly, in blocks per tick.
pub(crate) const NUDGE: f64 = 1e-4;
/// A flight flatter than this at the target, about 1°, meets what stands there and not the ground.
pub(crate) const LEAST_SLOPE: f64 = 0.02;

/// Standard deviations of where shells arrive, in blocks. About 39% land within the ellipse of
/// these half-axes, and 86% within one twice as large.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Scatter {
    /// To either side of the line of fire.
    pub across: f64,
    /// Short or long, on level ground; `None` if the shell arrives level.
    pub along: Option<f64>,
    /// High or low, on a wall; `None` if the shell arrives straight down.
    pub vertical: Option<f64>,
}

impl Scatter {
    /// The scatter `ticks` after `launch`, to first order, when each component of the launch
    /// velocity has the standard deviation `velocity_error` in blocks per tick.
    pub fn of(rule: &Rule, launch: State, ticks: f64, velocity_error: f64) -> Option<Self> {
        Some(Arrival::of(rule, launch, ticks, DVec3::ZERO)?.scatter(velocity_error))
    }
}

/// A shell as it reaches its target, and how it answers to a change of its launch.
pub(crate) struct Arrival {
    pub position: DVec3,
    /// Its velocity relative to the target.
    pub closing: DVec3,
    /// Unit vectors across its path: level, and in the upright plane.
    pub side: DVec3,
    pub over: DVec3,
    /// The Jacobian of `position` with respect to the launch velocity.
    pub per_velocity: DMat3,
}

impl Arrival {
    pub fn of(rule: &Rule, launch: State, ticks: f64, target_velocity: DVec3) -> Option<Self> {
        let velocity = DVec3::from(launch.velocity);
        let fly = |velocity: DVec3| {
            rule.fly([0.0; 3], velocity.to_array())
                .ok()?
                .state_at(ticks)
        };
        let mean = fly(velocity)?;
        let (moved, level) = (DVec3::from(mean.position), velocity.with_y(0.0));
        let per_velocity = if rule.is_linear() && level.length_squared() > NUDGE {
            // Under a linear rule every axis answers alike, and the level ones have no gravity.
            DMat3::IDENTITY * (moved.dot(level) / level.length_squared())
        } else {
            let slope =
                |axis| Some((DVec3::from(fly(velocity + axis * NUDGE)?.position) - moved) / NUDGE);
            DMat3::from_cols(slope(DVec3::X)?, slope(DVec3::Y)?, slope(DVec3::Z)?)
        };
        let closing = DVec3::from(mean.velocity) - target_velocity;
        let heading = closing.normalize_or(DVec3::NEG_Y);
        let side = heading.cross(DVec3::Y).normalize_or(DVec3::X);
        Some(Self {
            position: DVec3::from(launch.position) + moved,
            closing,
            side,
            over: side.cross(heading),
            per_velocity,
        })
    }

    /// The sine of the angle between its path and level ground.
    pub fn slope(&self) -> f64 {
        self.over.cross(self.side).y.abs()
    }

    /// Whether it comes down steeply enough to be said to land.
    pub fn is_falling(&self) -> bool {
        self.closing.y < 0.0 && self.slope() > LEAST_SLOPE
    }

    /// The standard deviation of its place along the unit vector `axis`.
    pub fn deviation(&self, axis: DVec3, velocity_error: f64) -> f64 {
        (self.per_velocity.transpose() * axis).length() * velocity_error
    }

    pub fn scatter(&self, velocity_error: f64) -> Scatter {
        // An error along the path only changes when the shell arrives, not where.
        let over = self.deviation(self.over, velocity_error);
        let stretched = |slope: f64| (slope > LEAST_SLOPE).then(|| over / slope);
        Scatter {
            across: self.deviation(self.side, velocity_error),
            along: stretched(self.slope()),
            vertical: stretched(self.over.y.abs()),
        }
    }
}

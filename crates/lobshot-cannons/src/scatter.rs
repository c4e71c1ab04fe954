//! Where a cannon's spread puts its shells.

use glam::DVec3;
use lobshot::{Rule, State};
use serde::Serialize;

/// A change of launch velocity small enough to act linearly, in blocks per tick.
const NUDGE: f64 = 1e-4;
/// A flight flatter than this at the target draws no ellipse on the ground.
const LEAST_SLOPE: f64 = 1e-3;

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
        let arrival = |nudge: DVec3| {
            let velocity = DVec3::from(launch.velocity) + nudge * NUDGE;
            rule.fly([0.0; 3], velocity.to_array())
                .ok()?
                .state_at(ticks)
        };
        let mean = arrival(DVec3::ZERO)?;
        let heading = DVec3::from(mean.velocity)
            .try_normalize()
            .unwrap_or(DVec3::NEG_Y);
        let side = heading.cross(DVec3::Y).try_normalize().unwrap_or(DVec3::X);
        let over = side.cross(heading);
        let (mut across_squared, mut over_squared) = (0.0, 0.0);
        for axis in DVec3::AXES {
            let moved = DVec3::from(arrival(axis)?.position) - DVec3::from(mean.position);
            let moved = moved * (velocity_error / NUDGE);
            across_squared += moved.dot(side) * moved.dot(side);
            over_squared += moved.dot(over) * moved.dot(over);
        }
        // An error along the path only changes when the shell arrives, not where.
        let stretched = |slope: f64| (slope > LEAST_SLOPE).then(|| over_squared.sqrt() / slope);
        Some(Self {
            across: across_squared.sqrt(),
            along: stretched(heading.y.abs()),
            vertical: stretched(heading.with_y(0.0).length()),
        })
    }
}

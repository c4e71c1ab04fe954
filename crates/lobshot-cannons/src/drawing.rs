//! What a picture of a shot needs.

use std::f64::consts::TAU;

use glam::DVec3;
use lobshot::Flight;
use serde::Serialize;

use crate::advice::Refused;
use crate::shot::{Reason, Shot};

/// A path has a point for each tick, but no more than this many.
const MAX_PATH_POINTS: f64 = 600.0;
const ELLIPSE_POINTS: u32 = 48;

/// One shot as lines in the world.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(
    feature = "schema",
    derive(schemars::JsonSchema),
    schemars(rename = "ShotDrawing")
)]
#[non_exhaustive]
pub struct Drawing {
    /// From the muzzle to the target, for the exact angles.
    pub path: Vec<[f64; 3]>,
    /// The highest point.
    pub apex: [f64; 3],
    /// A closed, level outline of two standard deviations around where the real shot lands, which
    /// holds 86% of shells. Empty if the shell arrives level.
    pub ellipse: Vec<[f64; 3]>,
}

impl Shot<'_> {
    /// Its path and its scatter.
    pub fn drawing(&self) -> Drawing {
        let ahead = DVec3::from(self.flight.impact().velocity)
            .with_y(0.0)
            .normalize_or(DVec3::Z);
        let outline = |along: f64| {
            (0..=ELLIPSE_POINTS).map(move |point| {
                let (sin, cos) = libm::sincos(TAU * f64::from(point) / f64::from(ELLIPSE_POINTS));
                let offset =
                    ahead * along * cos + ahead.cross(DVec3::Y) * self.scatter.across * sin;
                (DVec3::from(self.lands) + 2.0 * offset).to_array()
            })
        };
        Drawing {
            path: path(&self.flight),
            apex: self.flight.apex().position,
            ellipse: self.scatter.along.into_iter().flat_map(outline).collect(),
        }
    }
}

impl Refused<'_> {
    /// The arc from the muzzle to where something stops it, if that is why it is refused.
    pub fn stopped_path(&self) -> Option<Vec<[f64; 3]>> {
        let Reason::Stopped {
            ticks,
            launch: [origin, velocity],
            ..
        } = self.reason
        else {
            return None;
        };
        let flight = self.loaded.gun.rule().fly(origin, velocity).ok()?;
        Some(path(&flight.until(ticks)))
    }
}

fn path(flight: &Flight) -> Vec<[f64; 3]> {
    let stride = (flight.duration() / MAX_PATH_POINTS).ceil().max(1.0) as usize;
    let (points, impact) = (flight.points().step_by(stride), flight.impact());
    let before = points.filter(|state| state.time < impact.time);
    before.chain([impact]).map(|state| state.position).collect()
}

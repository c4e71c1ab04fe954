//! What a picture of an answer needs.

use std::f64::consts::TAU;

use glam::DVec3;
use lobshot::Flight;
use serde::Serialize;

use super::battery::{Battery, Loaded};
use super::{CannonAnswer, CannonRequest, CannonShot};
use crate::Result;

/// A path has a point for each tick, but no more than this many.
const MAX_PATH_POINTS: u32 = 600;
const ELLIPSE_POINTS: u32 = 48;

/// One shot as lines in the world.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schema", schemars(rename = "ShotDrawing"))]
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

/// How far from the pivot one load reaches.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Ring {
    /// The load.
    pub charges: Option<u32>,
    /// Whether it has no hazard.
    pub safe: bool,
    /// Its longest range, in blocks.
    pub range: f64,
}

/// The farthest that a cannon reaches at each height, toward the target of `answer`: with the
/// recommended load, or else with the strongest that was asked for.
pub fn limit_of_reach(request: &CannonRequest, answer: &CannonAnswer) -> Result<Vec<[f64; 3]>> {
    let (battery, _) = Battery::corrected(request)?;
    let best = answer
        .recommended
        .and_then(|index| battery.loaded(answer.shots.get(index)?.charges));
    let Some(Loaded { gun, .. }) = best.or(battery.loads.iter().rfind(|loaded| loaded.wanted))
    else {
        return Ok(Vec::new());
    };
    let mut side =
        crate::drawing::Drawing::new(gun.rule().game(), battery.shooter.pivot, answer.target);
    side.target.push(answer.target);
    side.add_reach(gun, battery.shooter);
    Ok(side.reach)
}

/// Points of `flight` from its launch to `ticks`.
pub(super) fn path(flight: &Flight<'_>, ticks: f64) -> Vec<[f64; 3]> {
    let stride = (ticks / f64::from(MAX_PATH_POINTS)).ceil().max(1.0) as usize;
    let whole = (0..ticks.ceil() as u32).step_by(stride).map(f64::from);
    whole
        .chain([ticks])
        .filter_map(|time| Some(flight.state_at(time)?.position))
        .collect()
}

impl Battery {
    pub fn drawing(&self, shot: &CannonShot) -> Option<Drawing> {
        let flight = self
            .loaded(shot.charges)?
            .gun
            .rule()
            .fly(shot.exact.origin, shot.exact.velocity)
            .ok()?;
        let (path, impact) = (
            path(&flight, shot.exact.ticks),
            flight.state_at(shot.exact.ticks)?,
        );
        let centre = DVec3::from(
            shot.reached
                .as_ref()
                .map_or(impact.position, |reached| reached.lands),
        );
        let ahead = DVec3::from(impact.velocity)
            .with_y(0.0)
            .normalize_or(DVec3::Z);
        let axes = shot.scatter.and_then(|scatter| {
            Some((
                ahead * scatter.along?,
                ahead.cross(DVec3::Y) * scatter.across,
            ))
        });
        let outline = |(along, across): (DVec3, DVec3)| {
            (0..=ELLIPSE_POINTS).map(move |point| {
                let (sin, cos) = libm::sincos(TAU * f64::from(point) / f64::from(ELLIPSE_POINTS));
                (centre + 2.0 * (along * cos + across * sin)).to_array()
            })
        };
        Some(Drawing {
            apex: *path.iter().max_by(|a, b| a[1].total_cmp(&b[1]))?,
            ellipse: axes.into_iter().flat_map(outline).collect(),
            path,
        })
    }

    /// The longest range of `loaded` toward `target`, at the world's height `y`.
    pub fn longest_range(&self, loaded: &Loaded, target: [f64; 3], y: f64) -> Option<f64> {
        let pivot = DVec3::from(self.shooter.pivot);
        let toward = (DVec3::from(target) - pivot)
            .with_y(0.0)
            .normalize_or(DVec3::Z);
        Some(
            loaded
                .gun
                .longest_range(self.shooter, toward.to_array(), y - pivot.y)
                .ok()?
                .range,
        )
    }

    pub fn rings(&self, target: [f64; 3]) -> Vec<Ring> {
        let ring = |loaded: &Loaded| {
            Some(Ring {
                charges: loaded.load.charges,
                safe: loaded.is_safe(),
                range: self.longest_range(loaded, target, target[1])?,
            })
        };
        self.loads
            .iter()
            .filter(|loaded| loaded.wanted)
            .filter_map(ring)
            .collect()
    }
}

//! How far each load reaches.

use std::sync::OnceLock;

use glam::DVec3;
use serde::Serialize;

use crate::advice::Danger;
use crate::calibration::rotation;
use crate::gunner::{Gunner, Loaded};
use crate::mark::Mark;

/// Longest ranges are kept for whole heights up to this far from the pivot, in blocks.
const KEPT_HEIGHT: f64 = 512.0;
/// The kept ranges are not trusted for a target this near to them, in blocks.
const MARGIN: f64 = 1.0;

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

impl Gunner {
    /// The loads that the orders allow and that may be recommended, weakest first.
    pub fn safe_loads(&self) -> impl DoubleEndedIterator<Item = &Loaded> {
        self.wanted().filter(|loaded| self.is_safe(&loaded.load))
    }

    /// The strongest of the least dangerous loads that the orders allow.
    pub fn strongest(&self) -> Option<&Loaded> {
        (self.wanted().rev()).min_by_key(|loaded| Danger::of(&loaded.load))
    }

    /// The longest range of `loaded` toward `target`, at the target's height.
    pub fn longest_range(&self, loaded: &Loaded, target: [f64; 3]) -> Option<f64> {
        let way = DVec3::from(target) - DVec3::from(self.shooter.pivot);
        self.longest(loaded, way)
    }

    /// That range for each load that the orders allow.
    pub fn rings(&self, target: [f64; 3]) -> Vec<Ring> {
        let ring = |loaded: &Loaded| {
            Some(Ring {
                charges: loaded.load.charges,
                safe: loaded.load.hazards.is_empty(),
                range: self.longest_range(loaded, target)?,
            })
        };
        self.wanted().filter_map(ring).collect()
    }

    fn longest(&self, loaded: &Loaded, way: DVec3) -> Option<f64> {
        let toward = way.with_y(0.0).normalize_or(DVec3::Z).to_array();
        Some(
            loaded
                .gun
                .longest_range(self.shooter, toward, way.y)
                .ok()?
                .range,
        )
    }

    /// By how much `mark` is out of range, to a tenth of a block, from the ranges that are kept for
    /// the heights around it. The solver's own figure takes as long as hundreds of hits, and a list
    /// can have a million such rows.
    pub(crate) fn short_by(&self, loaded: &Loaded, mark: &Mark) -> Option<f64> {
        let way = DVec3::from(mark.position()) - DVec3::from(self.shooter.pivot);
        let is_upright = (rotation(&self.shooter) * DVec3::Y).y > 1.0 - 1e-12;
        let is_still = mark.is_still() && self.shooter.velocity == [0.0; 3];
        if !(is_upright && is_still && way.y.abs() < KEPT_HEIGHT) {
            return None;
        }
        let heights = 0..=2 * KEPT_HEIGHT as usize;
        let ranges = loaded
            .ranges
            .get_or_init(|| heights.map(|_| OnceLock::new()).collect());
        let at = |height: f64| {
            let longest = || self.longest(loaded, DVec3::new(0.0, height, 1.0));
            *ranges[(height + KEPT_HEIGHT) as usize].get_or_init(longest)
        };
        let floor = way.y.floor();
        let (below, above) = (at(floor)?, at(floor + 1.0)?);
        let short_by = way.with_y(0.0).length() - (below + (above - below) * (way.y - floor));
        // Near the top of its climb the range changes too quickly to interpolate.
        ((above - below).abs() < 5.0 && short_by > MARGIN).then_some(short_by)
    }
}

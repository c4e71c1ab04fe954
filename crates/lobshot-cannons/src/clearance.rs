//! Whether a shot clears its surroundings, and how many of its scattered shells do.
//!
//! At each tick the shells of one shot lie in a round normal distribution across its path. Two
//! rings of stray paths sample that distribution, and each is followed through the surroundings.

use std::f64::consts::TAU;

use glam::DVec3;
use lobshot::Flight;
use serde::{Deserialize, Serialize};

use crate::advice::{Advice, Scope};
use crate::gunner::{Gunner, Loaded};
use crate::land::{Fluids, Matter, Stop};
use crate::mark::Mark;
use crate::scatter::NUDGE;
use crate::shot::Reason;

/// A shell that stops this near to its target has arrived, in blocks. That is farther than any
/// corner of a block is from its centre, and nearer than the outside of a wall next to it.
pub const ARRIVAL_BLOCKS: f64 = 1.0;
/// The same for a target inside a block, which a slanting shell meets the neighbours of.
const BURIED_ARRIVAL_BLOCKS: f64 = 3.0;
/// A stray shell counts as stopped if that puts it this much farther from the target than its
/// scatter alone would: in blocks, and as a share.
const STOPPED_BLOCKS: f64 = 3.0;
const STOPPED_SHARE: f64 = 0.25;

/// Stray paths keep to this standard deviation sideways, in blocks. A shot that scatters more will
/// probably miss anyway, and its whole fan would read ten times the chunks.
const MAX_SIDE_BLOCKS: f64 = 8.0;

/// Stray paths, evenly spaced round the mean one.
struct Ring {
    /// In standard deviations. The mod's errors end at 2.45 along each axis.
    radius: f64,
    paths: u32,
    /// The share of all shells that the ring stands for.
    share: f64,
}

/// The outer ring first. It stands for the shells beyond 1.5 standard deviations.
const RINGS: [Ring; 2] = [
    Ring {
        radius: 2.2,
        paths: 8,
        share: 0.325,
    },
    Ring {
        radius: 0.9,
        paths: 8,
        share: 0.675,
    },
];

/// Shells that stray into something which the exact path clears.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Graze {
    /// Roughly what share of all shells do.
    pub share: f64,
    /// The first place where one does.
    pub stop: Stop,
}

/// What a cannon can do to a piece of ground.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Cover {
    /// A safe load hits it, and its scattered shells clear the land too.
    Hit,
    /// A safe load reaches it, but will probably miss or lose some shells to the land.
    Doubtful,
    /// It, or the only way to it, is unknown land.
    Unknown,
    /// The land blocks every arc that reaches it.
    Dead,
    /// No safe load reaches it within the mount's limits, or there is no ground.
    Beyond,
}

/// A shell's mean place at one tick, and one standard deviation each way across its path.
struct Section {
    centre: DVec3,
    side: DVec3,
    over: DVec3,
}

impl Gunner {
    /// Refuses an exact `flight` that something stops short of `target`.
    pub(crate) fn check_path(&self, flight: &Flight, target: DVec3) -> Result<(), Reason> {
        let mut path = flight.points().map(|state| state.position.into());
        let Some(stop) = self.surroundings.first_stop(&mut path, Fluids::Pass) else {
            return Ok(());
        };
        let short_by = target.distance(stop.point.into());
        // A target on a top face is not inside it.
        let is_buried = || self.surroundings.is_solid_at(target + DVec3::Y * 1e-6);
        let arrives = stop.matter == Matter::Solid
            && (short_by <= ARRIVAL_BLOCKS || (short_by <= BURIED_ARRIVAL_BLOCKS && is_buried()));
        if arrives {
            return Ok(());
        }
        Err(Reason::Stopped {
            by: stop.matter,
            ticks: stop.steps,
            point: stop.point,
            short_by,
            launch: [flight.origin(), flight.velocity()],
        })
    }

    /// What the surroundings add to the mean square miss of `fired`, as its root in blocks, and
    /// the shells that they stop. `falls` says that a shell ends at the target's height.
    pub(crate) fn strays(
        &self,
        loaded: &Loaded,
        fired: &Flight,
        target: DVec3,
        falls: bool,
    ) -> Option<(f64, Option<Graze>)> {
        let sections = self.sections(loaded, fired)?;
        // Fluids slow a shell to a halt within a few blocks, unless its aim allows for them.
        let fluids = match self.cannon.version().drag_is_loss() && self.cannon.fluid_drag == 0.0 {
            true => Fluids::Stop,
            false => Fluids::Pass,
        };
        let (mut square, mut graze, mut path) = (0.0, None::<Graze>, Vec::new());
        for ring in RINGS {
            let share = ring.share / f64::from(ring.paths);
            for index in 0..ring.paths {
                let (sin, cos) = libm::sincos(TAU * f64::from(index) / f64::from(ring.paths));
                let stray =
                    |at: &Section| at.centre + (at.side * sin + at.over * cos) * ring.radius;
                path.clear();
                path.extend(sections.iter().map(stray));
                if falls {
                    end_at_height(&mut path, target.y);
                }
                let points = &mut path.iter().copied();
                let Some(stop) = self.surroundings.first_stop(points, fluids) else {
                    continue;
                };
                let [stopped, open] =
                    [stop.point.into(), *path.last()?].map(|end| target.distance(end));
                square += share * (stopped * stopped - open * open).max(0.0);
                if stopped > open + STOPPED_BLOCKS.max(STOPPED_SHARE * open) {
                    let all = graze.get_or_insert(Graze { share: 0.0, stop });
                    all.share += share;
                    if stop.steps < all.stop.steps {
                        all.stop = stop;
                    }
                }
            }
            // What lies inside a ring that is clear is taken to be clear too.
            if square < 1e-6 {
                break;
            }
        }
        Some((square.sqrt(), graze))
    }

    fn sections(&self, loaded: &Loaded, fired: &Flight) -> Option<Vec<Section>> {
        let velocity = DVec3::from(fired.velocity());
        let side = velocity.cross(DVec3::Y).normalize_or(DVec3::X);
        let nudged = (velocity + side * NUDGE).to_array();
        let nudged = loaded.gun.rule().fly(fired.origin(), nudged).ok()?;
        let error = loaded.load.speed * self.cannon.launch_error(&loaded.load);
        let pairs = fired.points().zip(nudged.until(fired.duration()).points());
        let sections = pairs.map(|(mean, nudged)| {
            let centre = DVec3::from(mean.position);
            let deviation = centre.distance(nudged.position.into()) / NUDGE * error;
            Section {
                centre,
                side: side * deviation.min(MAX_SIDE_BLOCKS),
                over: side.cross(DVec3::from(mean.velocity).normalize_or_zero()) * deviation,
            }
        });
        Some(sections.collect())
    }

    /// Where the barrel meets a block or a wall when it points along `flight`. Shells start at the
    /// muzzle, so nothing else tells of it.
    pub(crate) fn barrel_stop(&self, flight: &Flight, barrel: f64) -> Option<[f64; 3]> {
        let muzzle = DVec3::from(flight.origin());
        let pivot = muzzle - DVec3::from(flight.direction()) * barrel;
        let line = &mut [pivot, muzzle].into_iter();
        let stop = self.surroundings.first_stop(line, Fluids::Pass)?;
        (stop.matter == Matter::Solid).then_some(stop.point)
    }

    /// The most that any safe load which the orders allow does to `point`.
    pub fn cover(&self, point: [f64; 3]) -> Cover {
        let (mark, mut cover) = (Mark::from(point), Cover::Beyond);
        for loaded in self.safe_loads() {
            let mut trial = Advice::default();
            self.try_load(loaded, &mark, Scope::Shots, &mut trial);
            for shot in &trial.shots {
                if shot.graze.is_none() && shot.probable_miss().is_none() {
                    return Cover::Hit;
                }
                cover = Cover::Doubtful;
            }
            for refused in &trial.refused {
                if let Reason::Stopped { by, .. } = refused.reason {
                    cover = cover.min(match by {
                        Matter::Unknown(_) => Cover::Unknown,
                        _ => Cover::Dead,
                    });
                }
            }
        }
        cover
    }
}

/// Cuts `path` where it first comes down through `height`.
fn end_at_height(path: &mut Vec<DVec3>, height: f64) {
    let crosses = |pair: &[DVec3]| pair[0].y > height && pair[1].y <= height;
    if let Some(index) = path.windows(2).position(crosses) {
        let (from, to) = (path[index], path[index + 1]);
        path.truncate(index + 1);
        path.push(from.lerp(to, (from.y - height) / (from.y - to.y)));
    }
}

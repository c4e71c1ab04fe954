//! What a gun reaches, for drawing: the limit of its range, and the region that its shots sweep.

mod outline;

use alloc::vec;
use alloc::vec::Vec;
use core::f64::consts::TAU;

use crate::flight::Segment;
use crate::gun::Gun;
use crate::input::{self, InputError};
use crate::obstacles::{Contact, Obstacles, World};
use crate::rule::State;
use crate::shooter::Shooter;
use crate::target::{Moving, Target};
use crate::vector::{Coordinates, Vector};
use outline::{Mesh, outline};

/// The most steps for which [`Gun::region`] follows a flight.
pub const MAX_REGION_STEPS: u32 = 20_000;

/// Flights 3° apart fall short of the longest range by at most 0.14%.
const RAYS: u32 = 120;
/// The points on each flight, after the first.
const SAMPLES: usize = 64;
/// Neighbours that end more samples apart than this have a shadow's edge between them.
const EDGE_SAMPLES: usize = 3;
/// How often the gap at such an edge is halved.
const EDGE_HALVINGS: u32 = 5;
/// The points of an envelope after the first, and the bisections that find its top.
const ENVELOPE_POINTS: u32 = 40;
const TOP_HALVINGS: u32 = 12;

impl Gun {
    /// The farthest points that the gun reaches in the level direction `toward`, from the highest
    /// one to some way below the height `lowest` above the pivot. It is empty unless the speed is
    /// fixed and there is gravity.
    pub fn envelope(
        &self,
        shooter: impl Into<Shooter>,
        toward: impl Coordinates,
        lowest: f64,
    ) -> Vec<[f64; 3]> {
        let (shooter, up) = (shooter.into(), self.rule().up());
        let upright = self.fire(shooter, up.xyz()).ok();
        let Some(upright) = upright.filter(|_| self.rule().game().gravity > 0.0) else {
            return Vec::new();
        };
        let pivot = pivot_at_firing(&shooter);
        let forward = Vector::from(toward.xyz()).across(up).normalized();
        let point_at = |height: f64| {
            let reach = self.longest_range(shooter, toward, height).ok()?;
            Some((pivot + up * height + forward * reach.range).xyz())
        };
        let apex = Vector::from(self.flight(shooter, upright).apex().position);
        let mut unreached = (apex - pivot).dot(up);
        let bottom = lowest - 0.25 * (unreached - lowest);
        // A pitch limit keeps the gun from the height of an upright shot.
        let mut top = bottom;
        for _ in 0..TOP_HALVINGS {
            let middle = top.midpoint(unreached);
            match point_at(middle) {
                Some(_) => top = middle,
                None => unreached = middle,
            }
        }
        // The envelope is flat at the top, so heights are taken closer together there.
        let shares = (0..=ENVELOPE_POINTS).map(|at| f64::from(at) / f64::from(ENVELOPE_POINTS));
        let heights = shares.map(|share| top - (top - bottom) * (share * share));
        heights.filter_map(point_at).collect()
    }

    /// Where a target that moves like `target` can stand now and be hit, in the upright plane
    /// through the pivot and `target`. Unlike [`Gun::envelope`], this shows the shadows of obstacles
    /// and both sides of a wind. It needs a fixed speed, and ignores the mount's limits.
    ///
    /// Flights are followed until they are `depth` below the pivot, but for no longer than `time` or
    /// [`MAX_REGION_STEPS`]. The closed loops may cross: fill them together by the non-zero rule.
    pub fn region(
        &self,
        shooter: impl Into<Shooter>,
        target: Moving,
        obstacles: &mut Obstacles<impl FnMut([f64; 3], [f64; 3], f64) -> Option<Contact>>,
        depth: f64,
        time: f64,
    ) -> Result<Vec<Vec<[f64; 3]>>, InputError> {
        let (shooter, game, up) = (shooter.into(), self.rule().game(), self.rule().up());
        target.check()?;
        input::not_negative("the region's depth", depth)?;
        input::positive("the region's duration", time)?;
        let pivot = Vector::from(shooter.pivot);
        let forward = (Vector::from(target.position) - pivot)
            .across(up)
            .direction();
        let forward = forward.unwrap_or(game.angles.yaw_zero.into());

        // No flight stays up longer than the upright one, unless a planet holds it.
        let upright = self.flight(shooter, self.fire(shooter, up.xyz())?);
        let upright = upright.until(time.min(game.dt * f64::from(MAX_REGION_STEPS)));
        let landing = upright.landing(pivot.dot(up) - depth);
        let landing = landing.filter(|_| game.accelerations.is_empty());
        let duration = landing.map_or(upright.duration(), |state| state.time);

        // Below that height a flight that is falling never rises again, and need not be followed.
        let floor = landing.map_or(f64::NEG_INFINITY, |_| pivot.dot(up) - depth);
        let clearance = |state: State| up.dot(state.position.into()) - floor;

        // A moving target must start short of where it is hit, by as much as it travels.
        let start_of_target = |state: State| {
            let then = Vector::from(target.position_at(shooter.delay + state.time));
            let offset = Vector::from(state.position) - (then - target.position.into()) - pivot;
            [offset.dot(forward), offset.dot(up)]
        };
        let mesh = fan(&mut |radians| {
            let (sin, cos) = libm::sincos(radians);
            let shot = self.fire(shooter, (forward * cos + up * sin).xyz())?;
            let mut samples = evenly(
                self.flight(shooter, shot).until(duration).points(),
                duration,
            );
            let mut from = samples.next().unwrap_or_default();
            let mut points = vec![start_of_target(from)];
            for mut to in samples {
                let has_landed = clearance(to) < 0.0 && clearance(to) < clearance(from);
                if has_landed {
                    let share = clearance(from).max(0.0) / (clearance(from) - clearance(to));
                    let time = from.time + (to.time - from.time) * share;
                    to = State::of(from.body().toward(to.body(), share), time);
                }
                let contact = obstacles.touch(Segment { from, to }, obstacles.radius());
                from = contact.map_or(to, |(state, _)| state);
                points.push(start_of_target(from));
                if contact.is_some() {
                    break;
                }
                // The floor casts no shadow, so the ray keeps its full count of points.
                if has_landed {
                    points.resize(SAMPLES + 1, start_of_target(from));
                    break;
                }
            }
            Ok(Ray { radians, points })
        })?;
        let in_world = |[ahead, above]: [f64; 2]| (pivot + forward * ahead + up * above).xyz();
        let in_world = |points: Vec<_>| points.into_iter().map(in_world).collect();
        Ok(outline(&mesh).into_iter().map(in_world).collect())
    }
}

fn pivot_at_firing(shooter: &Shooter) -> Vector {
    Vector::from(shooter.pivot) + Vector::from(shooter.velocity) * shooter.delay
}

/// The first of `steps`, and [`SAMPLES`] more at even times up to `duration`.
fn evenly(mut steps: impl Iterator<Item = State>, duration: f64) -> impl Iterator<Item = State> {
    let launch = steps.next().unwrap_or_default();
    let (mut before, mut after) = (launch, launch);
    let later = (1..=SAMPLES).map(move |sample| {
        let time = duration * sample as f64 / SAMPLES as f64;
        while after.time < time
            && let Some(next) = steps.next()
        {
            (before, after) = (after, next);
        }
        let share = ((time - before.time) / (after.time - before.time)).min(1.0);
        let body = before.body().toward(after.body(), share);
        State::of(body, time.min(after.time))
    });
    core::iter::once(launch).chain(later)
}

/// One flight, in the plane, at evenly spaced times until something stops it.
struct Ray {
    radians: f64,
    points: Vec<[f64; 2]>,
}

type Caster<'a> = dyn FnMut(f64) -> Result<Ray, InputError> + 'a;

/// The mesh between flights in every direction.
fn fan(cast: &mut Caster<'_>) -> Result<Mesh, InputError> {
    let mut rays = Vec::new();
    for index in 0..=RAYS {
        let next = cast(TAU * f64::from(index) / f64::from(RAYS))?;
        extend(&mut rays, next, cast, EDGE_HALVINGS)?;
    }
    let cells = |pair: &[Ray]| {
        let (a, b) = (pair[0].points.len(), pair[1].points.len());
        match has_edge(&pair[0], &pair[1]) {
            true => a.min(b) - 1,
            false => a.max(b) - 1,
        }
    };
    Ok(Mesh {
        cells: rays.windows(2).map(cells).collect(),
        lines: rays.into_iter().map(|ray| ray.points).collect(),
    })
}

/// Adds `next`, after more rays that close in on any shadow's edge before it.
fn extend(
    rays: &mut Vec<Ray>,
    next: Ray,
    cast: &mut Caster<'_>,
    halvings: u32,
) -> Result<(), InputError> {
    match rays.last() {
        Some(last) if halvings > 0 && has_edge(last, &next) => {
            let between = cast(last.radians.midpoint(next.radians))?;
            extend(rays, between, cast, halvings - 1)?;
            extend(rays, next, cast, halvings - 1)
        }
        _ => {
            rays.push(next);
            Ok(())
        }
    }
}

fn has_edge(a: &Ray, b: &Ray) -> bool {
    a.points.len().abs_diff(b.points.len()) > EDGE_SAMPLES
}

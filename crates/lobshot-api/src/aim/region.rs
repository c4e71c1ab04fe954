//! Where a target can stand and be hit: all that a fan of flights sweeps over.
//!
//! Unlike the outline in a [`Drawing`], this has the shadows of walls and planets, both sides of a
//! wind, and the shift that a moving target brings.

use std::f64::consts::TAU;

use lobshot::{Request, State, Target};
use serde::Serialize;

use super::outline::{Mesh, outline};
use super::{AimRequest, Aimer};
use crate::drawing::Drawing;
use crate::vector::{difference, dot, moved};
use crate::{Error, Result, bail};

/// The most steps for which a flight of the fan is followed.
pub const MAX_REGION_STEPS: u32 = 20_000;

/// Flights 3° apart fall short of the longest range by at most 0.14%.
const RAYS: u32 = 120;
/// The points on each, after the first.
const SAMPLES: usize = 64;
/// Neighbours that end more samples apart than this have a shadow's edge between them.
const EDGE_SAMPLES: usize = 3;
/// How often the gap at such an edge is halved.
const EDGE_HALVINGS: u32 = 5;

/// Where a target can stand and be hit.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Region {
    /// Closed loops, which may cross. Fill them together by the non-zero rule.
    pub loops: Vec<Vec<[f64; 3]>>,
}

/// The region in the upright plane through the gun and the request's `to`, for a fixed speed and
/// a mount without limits. Flights are followed until they are `depth` below the gun, but for no
/// longer than `seconds` or [`MAX_REGION_STEPS`].
pub fn region(request: &AimRequest, depth: f64, seconds: f64) -> Result<Region> {
    let aimer = Aimer::new(request)?;
    let limited = request.pitch_limits.or(request.yaw_limits).is_some();
    if limited || !matches!(aimer.gun.request(), Request::Speed(_)) {
        bail!("a region needs a fixed speed, and a mount without limits");
    }
    if !(depth >= 0.0 && seconds > 0.0) {
        bail!("a region needs a depth of 0 or more and some time, not {depth} and {seconds} s");
    }
    let to = request.to.ok_or_else(|| Error::new("give a point in `to`"));
    let toward = to.and_then(|to| aimer.target(to, None));
    let toward = toward.map_err(|error| error.within_field("to"))?;
    let (game, shooter) = (&aimer.resolved.game, aimer.shooter);
    let plane = Drawing::new(game, shooter.pivot, toward.position);

    // No flight stays up longer than the upright one, unless a planet holds it.
    let longest = (seconds / game.seconds_per_time_unit).min(game.dt * f64::from(MAX_REGION_STEPS));
    let upright = aimer
        .gun
        .flight(shooter, aimer.gun.fire(shooter, plane.up)?);
    let upright = upright.until(longest);
    let landing = upright.landing(dot(shooter.pivot, plane.up) - depth);
    let landing = landing.filter(|_| game.accelerations.is_empty());
    let fan = Fan {
        aimer: &aimer,
        plane: &plane,
        duration: landing.map_or(upright.duration(), |state| state.time),
    };
    let in_world =
        |[ahead, above]: [f64; 2]| moved(moved(plane.pivot, plane.forward, ahead), plane.up, above);
    let loops = outline(&fan.mesh()?).into_iter();
    let loops = loops.map(|points| points.into_iter().map(in_world).collect());
    Ok(Region {
        loops: loops.collect(),
    })
}

struct Fan<'a> {
    aimer: &'a Aimer,
    plane: &'a Drawing,
    /// In the game's unit of time.
    duration: f64,
}

/// One flight, in the plane, at evenly spaced times until something stops it.
struct Ray {
    radians: f64,
    points: Vec<[f64; 2]>,
}

impl Fan<'_> {
    fn mesh(&self) -> Result<Mesh> {
        let mut rays = vec![self.ray(0.0)?];
        for index in 1..=RAYS {
            let next = self.ray(TAU * f64::from(index) / f64::from(RAYS))?;
            self.extend(&mut rays, next, EDGE_HALVINGS)?;
        }
        let cells = |pair: &[Ray]| {
            let (a, b) = (pair[0].points.len(), pair[1].points.len());
            (if has_edge(&pair[0], &pair[1]) {
                a.min(b)
            } else {
                a.max(b)
            }) - 1
        };
        Ok(Mesh {
            cells: rays.windows(2).map(cells).collect(),
            lines: rays.into_iter().map(|ray| ray.points).collect(),
        })
    }

    /// Adds `next`, after more rays that close in on any shadow's edge before it.
    fn extend(&self, rays: &mut Vec<Ray>, next: Ray, halvings: u32) -> Result<()> {
        let last = rays
            .last()
            .filter(|last| halvings > 0 && has_edge(last, &next));
        let Some(between) = last.map(|last| last.radians.midpoint(next.radians)) else {
            rays.push(next);
            return Ok(());
        };
        self.extend(rays, self.ray(between)?, halvings - 1)?;
        self.extend(rays, next, halvings - 1)
    }

    fn ray(&self, radians: f64) -> Result<Ray> {
        let Aimer {
            gun,
            shooter,
            walls,
            motion,
            ..
        } = self.aimer;
        let ahead = self.plane.forward.map(|part| part * radians.cos());
        let shot = gun.fire(*shooter, moved(ahead, self.plane.up, radians.sin()))?;
        let flight = gun.flight(*shooter, shot).until(self.duration);
        // A moving target must start that far short of where it is hit.
        let start_of_target = |state: State| {
            let travel = motion.position_at(shooter.delay + state.time);
            self.plane.side_view(difference(state.position, travel))
        };
        let mut steps = flight.points();
        let launch = steps.next().unwrap_or_default();
        let (mut sampled, mut before, mut after) = (launch, launch, launch);
        let mut points = vec![start_of_target(launch)];
        for sample in 1..=SAMPLES {
            let time = self.duration * sample as f64 / SAMPLES as f64;
            while after.time < time {
                let Some(next) = steps.next() else { break };
                (before, after) = (after, next);
            }
            let share = (time - before.time) / (after.time - before.time);
            let next = between(before, after, share.min(1.0));
            let contact = walls.sweep(sampled.position, next.position);
            sampled = contact.map_or(next, |contact| between(sampled, next, contact.fraction));
            points.push(start_of_target(sampled));
            if contact.is_some() {
                break;
            }
        }
        Ok(Ray { radians, points })
    }
}

fn has_edge(a: &Ray, b: &Ray) -> bool {
    a.points.len().abs_diff(b.points.len()) > EDGE_SAMPLES
}

fn between(from: State, to: State, share: f64) -> State {
    State {
        position: moved(from.position, difference(to.position, from.position), share),
        time: from.time + (to.time - from.time) * share,
        ..from
    }
}

//! Round a planet the curve of hits has two branches, one each way round, and they join only deep
//! inside it. A scan from the shot follows one at most.
//!
//! Kepler's orbit through the pivot and the target gives a start on either, at any flight time: this
//! is Lambert's problem, in Lancaster and Blanchard's variables. It is only a first guess, so drag,
//! the game's step and other pulls may all act too.

use core::f64::consts::TAU;

use super::chart::Launch;
use super::curve::Point;
use super::newton::Shooting;
use super::trial::{Fidelity, Strides};
use crate::aim::Shot;
use crate::angles::Heading;
use crate::lanes::Real;
use crate::question::Question;
use crate::search;
use crate::solve::{Problem, tuning};
use crate::vector::Vector;

/// The planet that pulls hardest at the pivot.
#[derive(Clone, Copy)]
pub(super) struct Planet<'a> {
    problem: &'a Problem<'a>,
    /// From its centre to the pivot.
    start: Vector,
    radius: f64,
    /// Its pull times the square of the distance.
    mass: f64,
    /// The time in which a circular orbit turns by a radian, halfway up from pivot to target.
    pub radian_time: f64,
    /// Whether it is among the obstacles, so that no arc through it is of use.
    pub is_solid: bool,
}

impl<'a> Planet<'a> {
    pub fn of(problem: &'a Problem<'a>) -> Option<Self> {
        let (pivot, rule) = (problem.stance.pivot, &problem.stance.gun.rule);
        let mut strongest = (0.0, None);
        for (centre, radius, gravity) in rule.planets() {
            let (start, mass) = (pivot - centre, gravity * radius * radius);
            if mass / start.dot(start) > strongest.0 {
                strongest = (mass / start.dot(start), Some((start, radius, mass)));
            }
        }
        let (start, radius, mass) = strongest.1.or_else(|| hidden_planet(problem))?;
        let height = 0.5 * (start.length() + (start + problem.offset_at(0.0)).length());
        let radian_time = height * Real::sqrt(height / mass);
        // A planet so large that an orbit takes too long to fly is as good as flat.
        let steps = match rule.is_smooth() {
            true => tuning::MAX_LANDING_STEPS,
            false => tuning::MAX_OPEN_STEPS,
        };
        (TAU * radian_time < steps * rule.game().dt).then_some(Self {
            problem,
            start,
            radius,
            mass,
            radian_time,
            is_solid: false,
        })
    }

    /// The flight time of a start, by its number.
    #[inline(never)]
    pub fn start_time(&self, number: u32) -> f64 {
        let (first, growth, _) = tuning::START_TIMES;
        (0..number).fold(first * self.radian_time, |time, _| time * growth)
    }

    /// The first start. A walk from the shot covers the time before it.
    pub fn earliest(&self) -> f64 {
        self.start_time(0)
    }

    /// The last start, which ends the search.
    pub fn latest(&self) -> f64 {
        self.start_time(tuning::START_TIMES.2 - 1)
    }

    /// Whether the target draws no nearer to the planet from `time` on.
    pub fn is_left_at(&self, time: f64) -> bool {
        let (problem, place) = (self.problem, self.start + self.problem.offset_at(time));
        problem.motion.is_some_and(|motion| {
            motion.acceleration == [0.0; 3] && place.dot(motion.velocity.into()) >= 0.0
        })
    }

    /// The time in which the target moves by its distance from the centre, or by its distance from
    /// the line through the centre and the pivot, if the plane of the orbits swings round that.
    pub fn passing_time(&self, time: f64) -> f64 {
        let (offset, velocity) = (self.problem.offset_at(time), self.problem.velocity_at(time));
        let normal = self.start.normalized().cross(offset);
        let swing = match normal.dot(velocity) == 0.0 {
            true => f64::INFINITY,
            false => normal.length() / velocity.length(),
        };
        swing.min((self.start + offset).length() / velocity.length())
    }

    /// Whether nothing else pulls. Otherwise the curve may have further branches.
    pub fn is_alone(&self) -> bool {
        let is_its_pull = |offset: &Vector| {
            let place = self.start + *offset;
            let own = place.normalized() * (self.mass / place.dot(place));
            (self.problem.pull_at(*offset) + own).length() < tuning::OTHER_PULLS * own.length()
        };
        self.problem.stance.gun.rule.planets().nth(1).is_none()
            && [Vector::ZERO, self.problem.offset_at(0.0)]
                .iter()
                .all(is_its_pull)
    }

    /// The level direction at the pivot in which the way to an `offset` from it is short. Straight through
    /// the centre every direction is, and one that the mount can turn to stands for all.
    fn ahead(&self, offset: Vector) -> Vector {
        let (up, [x, _, z]) = (self.start.normalized(), Vector::AXES);
        let level = |toward: Vector| up.cross(toward).cross(up).direction();
        let within_limits = || {
            let stance = &self.problem.stance;
            let [first, last] = stance.gun.limits.yaw_deg?;
            let middle = Heading {
                pitch_deg: 0.0,
                yaw_deg: first.midpoint(last),
            };
            level(stance.mount().direction(middle).into())
        };
        let ahead = level(offset).or_else(within_limits);
        (ahead.or_else(|| up.cross(z).direction())).unwrap_or(x)
    }

    pub fn is_long_way(&self, shot: Shot) -> bool {
        shot.velocity
            .dot(self.ahead(self.problem.offset_at(shot.time)))
            < 0.0
    }

    /// The height of the surface, or of an end of the way to `offset` that lies a little below it.
    fn ground(&self, offset: Vector) -> f64 {
        let lower_end = self.start.length().min((self.start + offset).length());
        lower_end.clamp(tuning::DEEP * self.radius, self.radius)
    }

    /// The lowest dip on a shot's way, as a share of the ground's height; infinite without one.
    fn dip(&self, shot: Shot) -> f64 {
        let stance = &self.problem.stance;
        let (mut heights, mut lowest) = ([0.0, self.start.length()], f64::INFINITY);
        let mut visit = |offset: Vector| {
            let height = (self.start + offset).length();
            if heights[1] < heights[0].min(height) || heights[1] < tuning::DEEP * self.radius {
                lowest = lowest.min(heights[1]);
            }
            heights = [heights[1], height];
        };
        match Strides::of(stance) {
            Some(strides) => {
                (stance.rough_path(strides, shot)).for_each(|[_, to]| visit(to.1.position))
            }
            None => (stance.flight(shot).segments())
                .for_each(|step| visit(step.to.body().position - stance.pivot)),
        }
        lowest / self.ground(self.problem.offset_at(shot.time))
    }

    /// When one way round comes up above the ground between two times, or with `is_late` any time
    /// at which it is well above.
    pub fn surfacing(
        &self,
        [mut after, until]: [f64; 2],
        is_long_way: bool,
        is_late: bool,
    ) -> Option<f64> {
        let is_up = |time: f64| self.orbit(time, is_long_way).1 > tuning::SHALLOW;
        let mut time =
            search::spaced(until, after, tuning::START_PARTS).find(|time| is_up(*time))?;
        while !is_late && time - after > tuning::CLOSING_STEP * time {
            let middle = 0.5 * (after + time);
            *(if is_up(middle) { &mut time } else { &mut after }) = middle;
        }
        Some(time)
    }

    /// The velocity of the orbit that is at the target after `time`, and its least distance from the
    /// centre on the way, as a share of the ground's.
    #[inline(never)]
    pub fn orbit(&self, time: f64, is_long_way: bool) -> (Vector, f64) {
        self.orbit_to(self.problem.offset_at(time), time, is_long_way)
    }

    /// The same, to any `offset` from the pivot.
    fn orbit_to(&self, offset: Vector, time: f64, is_long_way: bool) -> (Vector, f64) {
        let (from, to) = (self.start.length(), (self.start + offset).length());
        let (chord, side) = (offset.length(), if is_long_way { -1.0 } else { 1.0 });
        let half = 0.5 * (from + to + chord);
        let lambda = side * Real::sqrt((1.0 - chord / half).max(0.0));
        let gamma = Real::sqrt(0.5 * self.mass * half);
        // The flight time falls as x rises: from an endless ellipse at -1, past a parabola at 1.
        let (mut ends, mut x, mut y) = ([-1.0, tuning::FASTEST_ORBIT], 0.0, 0.0);
        for _ in 0..tuning::ORBIT_HALVINGS {
            x = 0.5 * (ends[0] + ends[1]);
            let bound = 1.0 - x * x;
            y = Real::sqrt(1.0 - lambda * lambda * bound);
            let root = Real::sqrt(bound.abs());
            let (sine, cosine) = ((y - x * lambda) * root, x * y + lambda * bound);
            let angle = match bound > 0.0 {
                true => libm::atan2(sine, cosine),
                false => libm::log1p(sine + cosine - 1.0),
            };
            let taken = (angle / root - x + lambda * y) / bound * half * half / (2.0 * gamma);
            ends[usize::from(taken < time)] = x;
        }
        let slant = (from - to) / chord;
        let (even, odd) = (lambda * y - x, slant * (lambda * y + x));
        let (rise, last_rise) = (gamma * (even - odd) / from, -(even + odd));
        let momentum = gamma * Real::sqrt((1.0 - slant * slant).max(0.0)) * (y + lambda * x);
        let latus = momentum * momentum / self.mass;
        let eccentricity = Vector::new(latus / from - 1.0, momentum * rise / self.mass, 0.0);
        let dips = match is_long_way {
            true => rise < 0.0 || last_rise > 0.0,
            false => rise < 0.0 && last_rise > 0.0,
        };
        let lowest = match dips {
            _ if from.min(to) < tuning::DEEP * self.radius => 0.0,
            true => latus / (1.0 + eccentricity.length()),
            false => f64::INFINITY,
        };
        let velocity = (self.start * rise + self.ahead(offset) * (side * momentum)) * (1.0 / from);
        (velocity, lowest / self.ground(offset))
    }
}

/// A planet inside a function of the user's, from how its pull turns a little to one side: the way
/// from its centre to the pivot, its radius and its mass.
fn hidden_planet(problem: &Problem<'_>) -> Option<(Vector, f64, f64)> {
    if problem.stance.gun.rule.is_smooth() {
        return None;
    }
    let (pull, offset) = (problem.pull(), problem.offset_at(0.0));
    let down = pull.direction()?;
    let aside = down
        .cross(Vector::AXES[2])
        .direction()
        .unwrap_or(Vector::AXES[0]);
    let step = tuning::CLOSING_STEP * offset.length();
    let distance = step * pull.length() / (pull - problem.pull_at(aside * step)).dot(aside);
    let start = down * -distance;
    let radius = tuning::HIDDEN_RADIUS * distance.min((start + offset).length());
    (distance > 0.0 && distance * tuning::NUDGE < step)
        .then(|| (start, radius, pull.length() * distance * distance))
}

impl Shooting<'_> {
    /// Learns whether the planet is among a question's obstacles.
    pub fn among(mut self, question: &mut Question<'_>) -> Self {
        if let (Some(planet), Some(world)) = (&mut self.planet, &mut question.world) {
            let pivot = self.problem.stance.pivot;
            let centre = pivot - planet.start;
            planet.is_solid = world.sweep(pivot.xyz(), centre.xyz(), 0.0).is_some();
        }
        self
    }

    /// A guess at the centre of the curve's point at `time`: Kepler's orbit, as far off as it is at a
    /// `known` point of the same branch. `None` where no orbit stands for the flight.
    pub fn centre_by_orbit(&self, known: &Point, time: f64) -> Option<Vector> {
        let planet = (self.planet).filter(|planet| known.time >= planet.earliest())?;
        let shot = self.shot_at(known);
        let was_long_way = planet.is_long_way(shot);
        let (before, _) = Some(planet.orbit(known.time, was_long_way))
            .filter(|(_, lowest)| *lowest > tuning::DEEP)?;
        // A target that passes behind the planet turns the short way into the long one.
        let is_behind = planet
            .start
            .dot(planet.start + self.problem.offset_at(time))
            < 0.0;
        let is_long_way = match is_behind {
            true => planet.is_long_way(Shot { time, ..shot }),
            false => was_long_way,
        };
        let (stance, moment) = (&self.problem.stance, tuning::MIN_STRIDE / 2.0 * known.time);
        let next =
            (self.atlas.at(known.time + moment)).launch(known.reach + known.reach_rate * moment);
        let next = next.start(stance).velocity - planet.orbit(known.time + moment, was_long_way).0;
        let off = shot.velocity - before;
        // Near a fold the tangent is no guide. Drag's share grows about as the time does.
        let drift = (next - off) * (1.0 / moment);
        let drift = drift * (off.length() / (known.time * drift.length())).min(1.0);
        let velocity = planet.orbit(time, is_long_way).0 + off + drift * (time - known.time);
        Some(self.problem.offset_at(time) - self.reach_of(velocity, time))
    }

    /// The reach of a launch with this whole `velocity`.
    #[inline(never)]
    fn reach_of(&self, velocity: Vector, time: f64) -> Vector {
        let launch = Launch::of(velocity - self.problem.stance.inherited);
        launch.map_or(Vector::ZERO, |launch| self.atlas.at(time).reach(launch))
    }

    /// A point of the branch that goes one way round, or else whether that way ends in the ground.
    pub fn join(
        &mut self,
        planet: &Planet<'_>,
        time: f64,
        is_long_way: bool,
    ) -> Result<Point, bool> {
        let (stance, (wanted, _)) = (&self.problem.stance, planet.orbit(time, is_long_way));
        // Newton's method needs a near start. The orbit to where a flight ends shows how far off
        // orbits are, however far round that is.
        let mut velocity = wanted * Real::sqrt(time / self.atlas.at(time).travel);
        for _ in 0..tuning::MAX_ORBIT_ROUNDS {
            let start = Launch::of(velocity - stance.inherited)
                .ok_or(false)?
                .start(stance);
            let end = self
                .trials
                .fly(start, time, Fidelity::Rough)
                .ok_or(false)?
                .position;
            let went_long_way = velocity.dot(planet.ahead(end)) < 0.0;
            let step = wanted - planet.orbit_to(end, time, went_long_way).0;
            velocity = velocity + step * (0.25 * wanted.length() / step.length()).min(1.0);
            if step.length() < tuning::CLOSING_STEP * wanted.length() {
                break;
            }
        }
        let centre = self.problem.offset_at(time) - self.reach_of(velocity, time);
        let point = self.sure_point(time, centre, tuning::CLOSING_STEP);
        let point = point.filter(|point| self.is_long_way(point) == is_long_way);
        point.ok_or_else(|| planet.dip(Shot { velocity, time }) < tuning::SHALLOW)
    }

    /// A point a little earlier on the same branch, unless the `later` one grazes the ground.
    pub fn earlier(&mut self, later: &Point) -> Option<Point> {
        let (planet, [longest, shortest]) = (self.planet?, tuning::BACKWARD_STRIDES);
        let mut stride = longest.min(planet.dip(self.shot_at(later)) - 1.0);
        while stride >= shortest && later.time > planet.earliest() {
            let time = (later.time / (1.0 + stride)).max(planet.earliest());
            let centre = self.centre_near(later, time);
            if let Some(earlier) = self.sure_point(time, centre, tuning::CLOSING_STEP) {
                return Some(earlier);
            }
            stride *= 0.3;
        }
        None
    }

    /// A guess at the centre of the curve's point at `time`, from a `known` one nearby.
    pub fn centre_near(&self, known: &Point, time: f64) -> Vector {
        (self.centre_by_orbit(known, time))
            .unwrap_or(known.centre + known.centre_rate * (time - known.time))
    }

    pub fn shot_at(&self, point: &Point) -> Shot {
        let launch = point.launch.direction * point.launch.speed;
        self.problem.stance.shot(launch, point.time)
    }

    #[inline(never)]
    pub fn is_long_way(&self, point: &Point) -> bool {
        (self.planet).is_some_and(|planet| planet.is_long_way(self.shot_at(point)))
    }

    /// Whether a point's flight comes down to the ground on its way, or all but does.
    #[inline(never)]
    pub fn is_buried(&self, point: &Point) -> bool {
        (self.planet).is_some_and(|planet| planet.dip(self.shot_at(point)) < tuning::SHALLOW)
    }

    /// Whether a shot goes the long way, and through the planet. Nobody means such an arc.
    pub fn is_void(&self, shot: Shot) -> bool {
        (self.planet).is_some_and(|planet| {
            planet.is_long_way(shot) && planet.dip(shot) < 1.0 - tuning::ROUGH_ERROR
        })
    }
}

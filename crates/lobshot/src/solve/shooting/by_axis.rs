//! Constant drag, which stops an axis dead.
//!
//! Each axis flies alone, at a constant acceleration until its speed through the air passes zero. A
//! flight is therefore a few leaps, with single steps at those kinks.
//!
//! A step that lands near zero is stopped there, so launches that differ a little come down alike.
//! That puts *stairs* into the ends of flights, which Newton's method cannot climb, and a ripple into
//! the curve of hits, each wave of which can be an arc. But an axis ends no nearer for a faster start,
//! so its launch can be bracketed, and the ripple is sampled wave by wave where it may reach zero.

use super::bracket::Bracket;
use super::chart::{Chart, Launch};
use super::curve::Point;
use super::newton::Shooting;
use super::trial::Fidelity;
use crate::aim::Shot;
use crate::game::SpeedCap;
use crate::lanes::Real;
use crate::request::Request;
use crate::rule::Rule;
use crate::rule::forces::Body;
use crate::solve::tuning;
use crate::vector::Vector;

/// The most that a step changes each axis's speed by, if the rule's axes fly alone.
pub(super) fn stair(rule: &Rule) -> Option<Vector> {
    let (forces, game) = (&rule.forces, rule.game());
    let is_alone = game.accelerations.is_empty() && forces.quadratic_drag == 0.0;
    let drag = forces.deceleration.filter(|_| is_alone)?;
    Some((drag + forces.gravity.xyz().map(f64::abs).into()) * game.dt)
}

/// Repeats the step from `from` to `to` up to `most` times, while no kink is near: no zero of an
/// axis's airspeed or of the rise, and no cap. Gives the body then, and the count.
pub(super) fn leap(rule: &Rule, stair: Vector, [from, to]: [Body; 2], most: f64) -> (Body, f64) {
    let (forces, change) = (&rule.forces, to.velocity - from.velocity);
    let mut count = most;
    // A speed that is `room` from a kink, and nears it by `pace` in a step.
    let mut keep_off = |room: f64, pace: f64| {
        if room <= 0.0 {
            count = 0.0;
        } else if (count + 1.0) * pace > room {
            count = Real::max(Real::floor(room / pace) - 1.0, 0.0);
        }
    };
    let air = from.velocity - forces.wind;
    let [air, speeds, changes, stairs] = [air, from.velocity, change, stair].map(Vector::xyz);
    for axis in (0..3).filter(|axis| changes[*axis] != 0.0) {
        let (air, speed, change) = (air[axis], speeds[axis], changes[axis]);
        keep_off(air.abs() - stairs[axis], -change * air.signum());
        if let Some(SpeedCap::PerAxis(cap)) = forces.speed_cap {
            keep_off(cap - speed.abs() - stairs[axis], change.abs());
        }
    }
    if let Some(SpeedCap::Length(cap)) = forces.speed_cap {
        let room = cap - from.velocity.length() - stair.length();
        keep_off(room, change.length());
    }
    let rise = from.velocity.dot(rule.up());
    if rise > 0.0 {
        keep_off(rise, -change.dot(rule.up()));
    }
    let gain = change * (0.5 * (count + 1.0) * forces.substep * f64::from(forces.substeps));
    let body = Body {
        position: to.position + (to.position - from.position + gain) * count,
        velocity: to.velocity + change * count,
    };
    (body, count)
}

/// The search for one axis's launch: by secants until it is bracketed, then by the Illinois method.
#[derive(Clone, Copy)]
struct Axis {
    /// Launches, each with its miss: the last, and one on the other side.
    last: Option<[f64; 2]>,
    other: Option<[f64; 2]>,
    /// The miss's slope, as far as it is known.
    slope: f64,
}

impl Axis {
    fn with_slope(slope: f64) -> Self {
        Self {
            last: None,
            other: None,
            slope,
        }
    }

    fn next(&mut self, launch: f64, miss: f64) -> f64 {
        match (self.last.replace([launch, miss]), &mut self.other) {
            (Some(last), _) if (last[1] > 0.0) != (miss > 0.0) => self.other = Some(last),
            (_, Some(other)) => other[1] *= 0.5,
            (Some([before, missed]), None) => {
                self.slope = ((miss - missed) / (launch - before)).max(0.25 * self.slope);
            }
            (None, None) => {}
        }
        if let Some([other, missed]) = self.other {
            self.slope = (miss - missed) / (launch - other);
        }
        launch - miss / self.slope
    }
}

impl Shooting<'_> {
    /// The reach that ends on the target at `time`, from a guess, if the axes fly alone.
    pub fn reach_by_axis(&mut self, chart: &Chart<'_>, time: f64, guess: Vector) -> Option<Vector> {
        let (gun, start) = (self.problem.stance.gun, chart.launch(guess));
        stair(&gun.rule).filter(|_| start.gap == 0.0 && chart.cut(start)[0] == Vector::ZERO)?;
        // The muzzle ties the axes together, but only through the speed.
        let (mut velocity, mut speed) = (start.direction * start.speed, start.speed);
        let mut by_logarithm = Axis::with_slope(1.0);
        for _ in 0..tuning::MAX_MUZZLE_ROUNDS {
            velocity = self.launch_by_axis(time, gun.barrel / speed, velocity)?;
            let excess = libm::log(speed / velocity.length());
            if gun.barrel == 0.0 || gun.barrel * excess.abs() <= tuning::AXIS_MISS * gun.tolerance {
                break;
            }
            let next = libm::exp(by_logarithm.next(libm::log(speed), excess));
            speed = next.max(0.1 * speed).min(10.0 * speed);
            // No speed is slow enough for a target that the muzzle is past.
            if speed * time < tuning::AXIS_MISS * gun.tolerance {
                return None;
            }
        }
        Some(chart.reach(Launch::of(velocity)?))
    }

    /// The launch that ends on the target at `time`, from a muzzle at `lever` times that launch.
    fn launch_by_axis(&mut self, time: f64, lever: f64, mut launch: Vector) -> Option<Vector> {
        let (stance, target) = (&self.problem.stance, self.problem.offset_at(time));
        let near = tuning::AXIS_MISS * stance.gun.tolerance;
        let mut axes = [Axis::with_slope(time + lever); 3];
        for _ in 0..tuning::MAX_REFINEMENTS {
            let (position, velocity) = (launch * lever, launch + stance.inherited);
            let end = (self.trials).fly(Body { position, velocity }, time, Fidelity::Rough)?;
            let (misses, mut next) = ((end.position - target).xyz(), launch.xyz());
            for axis in (0..3).filter(|axis| misses[*axis].abs() > near) {
                next[axis] = axes[axis].next(next[axis], misses[axis]);
            }
            // Only a cap keeps an axis from the target.
            if next == launch.xyz() || !Vector::from(next).is_finite() {
                return Some(launch);
            } else if stance.gun.rule.forces.cap_speed(next.into()).xyz() != next {
                return None;
            }
            launch = next.into();
        }
        Some(launch)
    }

    /// A hit by a launch that the first step stops on one axis. All such launches end alike on that
    /// axis, so the curve of hits jumps across them, at the moment when the target is there.
    pub fn hit_stopped_at_once(&mut self, bracket: &Bracket) -> Option<Shot> {
        let (stance, [first, last]) = (&self.problem.stance, &bracket.0);
        let (stairs, axis) = (stair(&stance.gun.rule)?.xyz(), self.turned_axis(bracket)?);
        let [early, late] = [first, last].map(|end| end.launch.direction * end.launch.speed);
        let swing = (stairs[axis] + (late - early).length()) * last.time;
        if !self.goal.has_root() || first.value.abs().min(last.value.abs()) > swing {
            return None;
        }
        let still = (stance.gun.rule.forces.wind - stance.inherited).xyz()[axis];
        tuning::STOPPED_STARTS.into_iter().find_map(|share| {
            let mut velocity = early.toward(late, 0.5).xyz();
            velocity[axis] = still + share * stairs[axis];
            let launch = Launch::of(velocity.into())?;
            let shot = self.solve(launch, bracket.at(0.5), Fidelity::Exact)?;
            bracket.contains(shot.time).then_some(shot)
        })
    }

    /// An axis along which two points' launches go opposite ways through the air, before or after
    /// the first step's gravity.
    fn turned_axis(&self, bracket: &Bracket) -> Option<usize> {
        let [early, late] = bracket.0.map(|point| self.airspeed(&point).xyz());
        let rule = &self.problem.stance.gun.rule;
        let kick = (rule.forces.gravity * rule.game().dt).xyz();
        let turns = |axis: usize, gain: f64| (early[axis] + gain) * (late[axis] + gain) < 0.0;
        (0..3).find(|axis| turns(*axis, 0.0) || turns(*axis, kick[*axis]))
    }

    fn airspeed(&self, point: &Point) -> Vector {
        let stance = &self.problem.stance;
        point.launch.start(stance).velocity - stance.gun.rule.forces.wind
    }

    /// Whether a ripple may take the residual down to `floor` between two points, given that the
    /// smooth curve beneath it is within `bulge` of their chord.
    pub fn may_ripple(&self, bracket: &Bracket, floor: f64, bulge: f64) -> bool {
        let (stance, [first, last]) = (&self.problem.stance, &bracket.0);
        let (rule, dt) = (&stance.gun.rule, stance.gun.rule.game().dt);
        let Some(stair) = stair(rule).filter(|_| first.is_real() || last.is_real()) else {
            return false;
        };
        let stair = stair.xyz().into_iter().fold(0.0, f64::max);
        let [early, late] = [first, last].map(|point| self.airspeed(point).dot(rule.up()));
        // Only an axis that gravity takes through zero has stairs. The others have steps' corners.
        let has_stairs = early.max(late) > -stair
            && early.min(late) < stair * (last.time / dt + 1.0)
            && !matches!(self.goal.request, Request::LateralSpeed(_));
        let jumps = has_stairs || self.turned_axis(bracket).is_some();
        let ripple = stair * if jumps { last.time } else { dt };
        let is_wide = last.time - first.time > 0.5 * dt
            || (has_stairs && (late - early).abs() * tuning::POINTS_IN_STAIR > stair);
        let [before, after] = [first, last].map(|point| (point.value - floor).abs());
        // A shot that has stopped meets some requests for a whole stretch of time.
        let is_met = before.max(after) <= stance.gun.tolerance;
        is_wide && !is_met && (bracket.changes_sign() || before.min(after) < ripple + bulge)
    }
}

//! Closes in on a root or a minimum between two points of the curve of hits.
//!
//! Each new point is where the cubic Hermite interpolant of the two ends says, with a safer step in
//! between whenever that is slow: a halving for a root, and the crossing of the two tangents for a
//! minimum, which is exact at the corner that a game's step or a cap makes.

use core::cmp::Ordering;

use super::by_axis;
use super::curve::Point;
use super::newton::Shooting;
use super::trial::{End, Fidelity};
use crate::aim::Shot;
use crate::lanes::Real;
use crate::refusal::Refusal;
use crate::request::Request;
use crate::solve::tuning;
use crate::vector::Vector;

/// Two points, in order of time.
#[derive(Clone, Copy)]
pub(super) struct Bracket(pub [Point; 2]);

impl Bracket {
    pub fn width(&self) -> f64 {
        self.0[1].time - self.0[0].time
    }

    pub fn changes_sign(&self) -> bool {
        (self.0[0].value > 0.0) != (self.0[1].value > 0.0)
    }

    /// Whether the slopes at the ends are steep enough to take the residual to zero in between.
    pub fn may_reach_zero(&self) -> bool {
        let [first, last] = &self.0;
        let swing = (first.slope.abs() + last.slope.abs()) * self.width();
        self.changes_sign() || first.value.abs().min(last.value.abs()) < 0.5 * swing
    }

    /// The cubic's coefficients, lowest first, in the share of the way from end to end.
    fn cubic(&self) -> [f64; 4] {
        let [first, last] = &self.0;
        let (early, late) = (first.slope * self.width(), last.slope * self.width());
        let rise = last.value - first.value;
        [
            first.value,
            early,
            3.0 * rise - 2.0 * early - late,
            early + late - 2.0 * rise,
        ]
    }

    /// Where the cubic is flattest, if it nearly turns twice between ends that slope the same way.
    pub fn wiggle(&self) -> Option<f64> {
        let ([first, last], [_, linear, square, cube]) = (&self.0, self.cubic());
        let share = -square / (3.0 * cube);
        let flattest = (linear + square * share) * linear.signum();
        let gentlest = first.slope.abs().min(last.slope.abs()) * self.width();
        let wiggles = first.slope * last.slope > 0.0 && flattest < 0.5 * gentlest;
        (wiggles && (0.0..1.0).contains(&share)).then(|| self.at(share.clamp(0.2, 0.8)))
    }

    /// Halfway, if only one end can be fired and a root may be near. Toward a speed cap, or no speed
    /// under thrust, the launch swings quickly and then has a corner, which the cubic cannot show.
    pub fn edge(&self) -> Option<f64> {
        let [first, last] = &self.0;
        let swing = (last.reach - first.reach).length() + last.shift + first.shift;
        let matters = self.may_reach_zero() || first.value.abs().min(last.value.abs()) < swing;
        (matters && first.is_real() != last.is_real()).then(|| self.at(0.5))
    }

    /// Beside an end that lies flat along zero, if the other is far from it.
    fn shallows(&self) -> Option<f64> {
        let rise = (self.0[1].value - self.0[0].value).abs();
        let is_flat =
            |end: &Point| 16.0 * end.value.abs() + 4.0 * end.slope.abs() * self.width() < rise;
        let end = self.0.iter().position(is_flat)?;
        Some(self.at([0.25, 0.75][end]))
    }

    pub fn at(&self, share: f64) -> f64 {
        self.0[0].time + share * self.width()
    }

    /// Halfway in the logarithm of the time, but never much nearer to the start than to the end.
    fn middle(&self) -> f64 {
        let [first, last] = self.0.map(|point| point.time);
        Real::sqrt(first * last).max(self.at(0.125))
    }

    pub fn contains(&self, time: f64) -> bool {
        self.0[0].time < time && time < self.0[1].time
    }

    /// The cubic's root, by Newton's method kept inside the bracket.
    fn zero(&self) -> f64 {
        let [constant, linear, square, cube] = self.cubic();
        let (mut ends, mut share) = ([0.0, 1.0], constant / (constant - self.0[1].value));
        for _ in 0..6 {
            let value = constant + (linear + (square + cube * share) * share) * share;
            ends[usize::from((value > 0.0) != (constant > 0.0))] = share;
            share -= value / (linear + (2.0 * square + 3.0 * cube * share) * share);
            if !(ends[0]..=ends[1]).contains(&share) {
                share = 0.5 * (ends[0] + ends[1]);
            }
        }
        self.at(share)
    }

    /// Where the cubic turns, between ends that slope in opposite ways.
    fn turn(&self) -> f64 {
        let [_, linear, square, cube] = self.cubic();
        let root = Real::sqrt((square * square - 3.0 * linear * cube).max(0.0));
        self.at(-linear / (square - root.copysign(linear)))
    }

    /// Where the tangents at the two ends cross, and their value there.
    fn corner(&self) -> (f64, f64) {
        let [first, last] = &self.0;
        let ahead =
            (last.value - first.value - last.slope * self.width()) / (first.slope - last.slope);
        (first.time + ahead, first.value + first.slope * ahead)
    }
}

impl Shooting<'_> {
    /// A point inside `bracket`; if `is_sure`, with a sign that can be trusted.
    pub fn point_within(&mut self, bracket: &Bracket, time: f64, is_sure: bool) -> Option<Point> {
        let nearer = &bracket.0[usize::from(time > bracket.at(0.5))];
        let centre = (self.centre_by_orbit(nearer, time))
            .unwrap_or_else(|| bracket.0[0].centre_toward(&bracket.0[1], time));
        match is_sure {
            true => self.sure_point(time, centre, tuning::CLOSING_STEP),
            false => self.point(time, centre, tuning::CLOSING_STEP, Fidelity::Rough),
        }
    }

    /// The point halfway, where the slopes at the ends are no guide.
    pub fn point_on_chord(&mut self, bracket: &Bracket) -> Option<Point> {
        let centre = bracket.0[0].centre.toward(bracket.0[1].centre, 0.5);
        self.sure_point(bracket.at(0.5), centre, tuning::CLOSING_STEP)
    }

    /// A time inside `bracket` at which the residual may turn near zero, unseen from the ends.
    pub fn hidden_turn(&self, bracket: &Bracket) -> Option<f64> {
        let ([first, last], rule) = (&bracket.0, &self.problem.stance.gun.rule);
        let (width, nearest) = (bracket.width(), first.value.abs().min(last.value.abs()));
        // Along a stretch that meets the request, every turn is rounding.
        if first.value.abs().max(last.value.abs()) <= self.problem.stance.gun.tolerance {
            return None;
        }
        // At the corners of a path of steps the slope jumps, so a gentle one says nothing.
        let (dt, jump) = (rule.game().dt, rule.game().gravity * rule.game().dt);
        let is_gentle = first.slope.abs().min(last.slope.abs()) < tuning::GENTLE_SLOPE * jump;
        let has_corners =
            !rule.is_curve() && !matches!(self.goal.request, Request::LateralSpeed(_));
        if has_corners
            && is_gentle
            && width > dt
            && (nearest < jump * dt || bracket.may_reach_zero())
        {
            return Some(bracket.at(0.5));
        }
        let lateral_speed = match self.goal.request {
            Request::Angle(_) => 0.0,
            Request::LateralSpeed(speed) => speed,
            _ => return None,
        };
        if let Some(time) = bracket
            .shallows()
            .filter(|_| first.is_real() && last.is_real())
        {
            return Some(time);
        }
        let way = (first.reach_rate.length() + last.reach_rate.length() + lateral_speed) * width;
        if first.value.abs() + last.value.abs() > way {
            return None;
        }
        // Under a linear rule a steady target's launch swings smoothly, unless it comes near upright.
        let level = |vector: Vector| vector.across(rule.up()).length();
        let swing = (level(first.reach_rate) + level(last.reach_rate)) * width;
        let is_steady = (self.problem.motion).is_some_and(|motion| motion.acceleration == [0.0; 3]);
        if is_steady
            && rule.linear.is_some()
            && rule.forces.speed_cap.is_none()
            && swing < level(first.reach).min(level(last.reach))
        {
            return None;
        }
        // These two are kinked where a launch is upright, and the launch itself is not. So the
        // residual is sampled along the cubic through the launches, which takes no flight.
        let value_at = |time: f64| {
            let (chart, position) = (self.atlas.at(time), self.problem.offset_at(time));
            let launch = chart.launch(position - first.centre_toward(last, time));
            self.goal.residual(&chart, launch, &End::at(position))
        };
        let (mut before, mut falls) = ((first.time, first.value), first.slope < 0.0);
        let (mut turns, mut nearest) = (0, (f64::INFINITY, None));
        for part in 1..=tuning::SAMPLED_PARTS + 1 {
            let time = bracket.at(f64::from(part) / f64::from(tuning::SAMPLED_PARTS));
            let value = match part.cmp(&tuning::SAMPLED_PARTS) {
                Ordering::Less => value_at(time),
                Ordering::Equal => last.value,
                Ordering::Greater => last.value + last.slope * width,
            };
            if (value < before.1) != falls {
                (turns, falls) = (turns + 1, !falls);
                if before.1.abs() < nearest.0 {
                    nearest = (before.1.abs(), Some(before.0));
                }
            }
            before = (time, value);
        }
        let is_near = nearest.0 < first.value.abs().max(last.value.abs());
        let time = nearest.1.filter(|_| turns > 1 && is_near)?;
        Some(time.clamp(bracket.at(0.1), bracket.at(0.9)))
    }

    /// The hit where the residual changes sign, or `None` if no launch can be fired there.
    pub fn root(&mut self, bracket: Bracket) -> Result<Option<Shot>, Refusal> {
        self.rounded_miss = None;
        // The quick way trusts rough flights, and leaves the rest to Newton's method.
        if let Some((point, later)) = self.close_in(bracket, false) {
            if point.shift > tuning::JUMP * point.reach.length() {
                return Ok(None);
            }
            let shot = self.confirm(&point, later);
            if let Some(shot) = shot.filter(|shot| bracket.contains(shot.time)) {
                return Ok(Some(shot));
            }
        }
        let Some((point, later)) = self.close_in(bracket, true) else {
            let is_real = bracket.0.iter().any(Point::is_real);
            return if is_real {
                Err(self.failure())
            } else {
                Ok(None)
            };
        };
        let is_near = |shot: &Shot| (shot.time - point.time).abs() <= tuning::JUMP * point.time;
        match self.confirm(&point, later).filter(is_near) {
            None if point.is_real() && !self.met_unreal => Err(self.failure()),
            shot => Ok(shot),
        }
    }

    /// A point near the root, and how much later the root is by its slope.
    fn close_in(&mut self, mut bracket: Bracket, is_sure: bool) -> Option<(Point, f64)> {
        let (tolerance, whole) = (self.problem.stance.gun.tolerance, bracket.width());
        let mut widths = [f64::INFINITY; 2];
        for _ in 0..tuning::MAX_REFINEMENTS {
            let (zero, is_slow) = (bracket.zero(), bracket.width() > 0.5 * widths[0]);
            let time = if is_slow || !bracket.contains(zero) {
                bracket.middle()
            } else {
                zero
            };
            widths = [widths[1], bracket.width()];
            let point = (self.point_within(&bracket, time, is_sure))
                .or_else(|| self.point_within(&bracket, bracket.middle(), is_sure));
            let Some(point) = point else {
                // The curve is lost in between, but the root may lie just inside an end.
                let mut ends = bracket
                    .0
                    .into_iter()
                    .map(|end| (end, -end.value / end.slope));
                return ends
                    .find(|(end, later)| end.is_real() && bracket.contains(end.time + later));
            };
            bracket.0[usize::from((point.value > 0.0) != (bracket.0[0].value > 0.0))] = point;
            let later = -point.value / point.slope;
            let is_inside = bracket.contains(point.time + later);
            let is_close = match is_sure {
                true => point.value.abs() <= 0.1 * tolerance,
                false => {
                    let left = if is_inside {
                        later.abs()
                    } else {
                        bracket.width()
                    };
                    left <= tuning::CLOSING_STEP * whole.min(point.time)
                }
            };
            let least_width = if self.trials.are_rough() { 1e-13 } else { 1e-6 } * point.time;
            if is_close || point.value == 0.0 || bracket.width() <= least_width {
                return Some((point, if is_inside { later } else { 0.0 }));
            }
        }
        None
    }

    /// Newton's method, from where the curve is a little `later` than `point`.
    pub fn confirm(&mut self, point: &Point, later: f64) -> Option<Shot> {
        let time = point.time + later;
        let launch = self
            .atlas
            .at(time)
            .launch(point.reach + point.reach_rate * later);
        let fidelity = match point.error / self.problem.stance.gun.tolerance {
            0.0 => Fidelity::Exact,
            ..tuning::FAR_FROM_FINE => Fidelity::Fine,
            _ => Fidelity::Medium,
        };
        self.solve(launch, time, fidelity)
    }

    /// The hit at the bottom of a dip that only touches zero, if it does.
    pub fn graze(&mut self, bottom: &Point, bracket: &Bracket) -> Option<Shot> {
        if bottom.value.abs() > self.problem.stance.gun.tolerance {
            return None;
        }
        self.confirm(bottom, 0.0)
            .filter(|shot| bracket.contains(shot.time))
    }

    /// The point where `side` times the residual is least, between ends that slope down to it. In a
    /// search for roots it stops as soon as the sign changes, or clearly never will.
    pub fn bottom(&mut self, mut bracket: Bracket, side: f64) -> Point {
        let (has_root, tolerance) = (self.goal.has_root(), self.problem.stance.gun.tolerance);
        let lower = |a: Point, b: Point| {
            if a.value * side < b.value * side {
                a
            } else {
                b
            }
        };
        let mut best = lower(bracket.0[0], bracket.0[1]);
        let (mut widths, latest) = ([f64::INFINITY; 2], bracket.0[1].time);
        for _ in 0..tuning::MAX_REFINEMENTS {
            // A convex residual lies above both tangents.
            let ((corner, bound), least) = (bracket.corner(), best.value * side);
            // The corners of a path of steps add ripples, about as deep as one step's fall.
            let game = self.problem.stance.gun.rule.game();
            let is_rippled = has_root
                && least < game.gravity * game.dt * game.dt
                && bracket.width() > 0.25 * game.dt;
            let (is_convex, slack) = (
                bracket.contains(corner) && !is_rippled,
                least - bound * side,
            );
            let enough = match has_root {
                true => (0.25 * least).max(0.01 * tolerance),
                false => (1e-4 * best.error).max(1e-3 * tolerance),
            };
            // The residual need not be convex, so a root is ruled out only once it is out of reach.
            let is_settled = least <= enough || !(has_root && bracket.may_reach_zero());
            if (has_root && least < 0.0) || (is_convex && slack <= enough && is_settled) {
                break;
            }
            let is_slow = bracket.width() > 0.5 * widths[0];
            let time = match (is_slow, is_convex) {
                (false, _) if bracket.contains(bracket.turn()) => bracket.turn(),
                (_, true) => corner,
                _ => bracket.middle(),
            };
            widths = [widths[1], bracket.width()];
            let Some(point) = self.point_within(&bracket, time, true) else {
                break;
            };
            let has_jumped = by_axis::stair(&self.problem.stance.gun.rule).is_some()
                && point.value * side > bracket.0[0].value * side;
            bracket.0[usize::from(point.slope * side >= 0.0 || has_jumped)] = point;
            best = lower(point, best);
            let least_width = if best.error > 0.0 { 1e-5 } else { 1e-11 } * latest;
            if bracket.width() <= least_width {
                break;
            }
        }
        best
    }
}

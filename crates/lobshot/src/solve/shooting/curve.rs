//! The curve of hits: for each flight time, the one launch that ends on the target then.
//!
//! A point of it is found by Newton's method with the time held, from a guess that its neighbours
//! give: predictor-corrector continuation. The same derivatives give the request's residual there
//! and its slope along the curve. Under a linear rule the point is a subtraction.
//!
//! The launch is unique as long as drag only ever brings two shots' velocities closer. A planet or
//! a custom step can fold the curve, and the corrector then fails.
//!
//! With a fixed speed, the shots at one time form a closed surface round the place of a shot that
//! was merely dropped. The point is then the launch whose end lies on the ray from there to the
//! target, and the residual is how far the target lies beyond that end.

use super::chart::{Chart, Launch};
use super::newton::{Equations, Progress, Shooting};
use super::trial::{End, Fidelity};
use crate::request::Request;
use crate::rule::forces::Body;
use crate::solve::tuning;
use crate::vector::{Inverse, Vector};

#[derive(Clone, Copy, Debug)]
pub(super) struct Point {
    pub time: f64,
    pub launch: Launch,
    /// How far the launch's true end is from the target, where no launch at this time gets there.
    pub shift: f64,
    /// The request's residual, its derivative along the curve, and how far off it may be.
    pub value: f64,
    pub slope: f64,
    pub error: f64,
    pub reach: Vector,
    pub reach_rate: Vector,
    /// The target's offset less the reach, which is smooth however the target darts about.
    pub centre: Vector,
    pub centre_rate: Vector,
    /// Outward from the ends of all launches of this speed, and how fast this one's end moves.
    pub normal: Vector,
    pub end_rate: Vector,
}

impl Point {
    pub fn is_real(&self) -> bool {
        self.shift == 0.0
    }

    /// The centre at a time between this point and `next`, by the cubic through both.
    pub fn centre_toward(&self, next: &Self, time: f64) -> Vector {
        let width = next.time - self.time;
        let (done, chord) = ((time - self.time) / width, next.centre - self.centre);
        let [early, late] = [self, next].map(|point| point.centre_rate * width - chord);
        let bulge = early * (1.0 - done) - late * done;
        self.centre + (chord + bulge * (1.0 - done)) * done
    }
}

impl Shooting<'_> {
    /// The point at a time so early that the shot has flown straight.
    pub fn first_point(&self, time: f64) -> Option<Point> {
        let stance = &self.problem.stance;
        if stance.gun.rule.linear.is_some() {
            return self.closed_point(time).map(|(point, _)| point);
        }
        let dropped = End {
            position: stance.inherited * time,
            rate: stance.inherited,
            peak: f64::NEG_INFINITY,
        };
        self.point_on_sphere(time, &self.atlas.with_travel(time, 1.0), &dropped)
    }

    /// The point of a linear rule without its cap, and whether the cap leaves it as it is.
    pub fn closed_point(&self, time: f64) -> Option<(Point, bool)> {
        let stance = &self.problem.stance;
        let linear = stance.gun.rule.linear.as_ref()?;
        let ([position, rate], [travel, travel_rate]) = linear.sphere(stance.inherited, time);
        let dropped = End {
            position,
            rate,
            peak: f64::NEG_INFINITY,
        };
        let chart = self.atlas.with_travel(travel, travel_rate);
        let point = self.point_on_sphere(time, &chart, &dropped)?;
        let holds = self.trials.closed_form(point.launch.start(stance), time);
        Some((point, holds.is_some()))
    }

    /// The point, if every flight ends at `dropped` plus its reach.
    fn point_on_sphere(&self, time: f64, chart: &Chart<'_>, dropped: &End) -> Option<Point> {
        let (problem, stance) = (self.problem, &self.problem.stance);
        let (offset, velocity) = (problem.offset_at(time), problem.velocity_at(time));
        let (reach, reach_rate) = (offset - dropped.position, velocity - dropped.rate);
        let launch = chart.launch(reach);
        let residual = |chart: &Chart<'_>, launch: Launch, moment: f64| {
            let peak = self.trials.closed_peak(launch.start(stance), time + moment);
            let position = offset + velocity * moment;
            (self.goal).residual(
                chart,
                launch,
                &End {
                    position,
                    peak,
                    ..*dropped
                },
            )
        };
        let (value, slope, shift) = if let Some(speed) = self.atlas.fixed_speed {
            let value = reach.length() - stance.gun.barrel - speed * chart.travel;
            let receding = match reach == Vector::ZERO {
                true => reach_rate.length(),
                false => reach_rate.dot(launch.direction),
            };
            (value, receding - speed * chart.travel_rate, 0.0)
        } else {
            // At the very start a share of the time would be lost in the rounding.
            let moment = (1e-8 * time.max(self.natural_time)).min(1e-2 * time);
            let (value, later) = (residual(chart, launch, 0.0), chart.after(moment));
            let next = residual(&later, later.launch(reach + reach_rate * moment), moment);
            let shift = launch.gap.abs() + chart.cut(launch)[1].length();
            (value, (next - value) / moment, shift)
        };
        (value + slope).is_finite().then(|| Point {
            time,
            launch,
            shift,
            value,
            slope,
            error: 0.0,
            reach,
            reach_rate,
            centre: dropped.position,
            centre_rate: dropped.rate,
            normal: launch.direction,
            end_rate: dropped.rate + launch.direction * (launch.speed * chart.travel_rate),
        })
    }

    /// The point at `time`, with a residual whose sign can be trusted. `centre` is a guess.
    pub fn sure_point(&mut self, time: f64, centre: Vector, last_step: f64) -> Option<Point> {
        let point = self.point(time, centre, last_step, Fidelity::Rough)?;
        match point.value.abs() < point.error && self.goal.has_root() {
            true => self.point(time, point.centre, tuning::CLOSING_STEP, Fidelity::Exact),
            false => Some(point),
        }
    }

    /// The point at `time`, from a guess at its centre. Newton's method ends with a step shorter
    /// than `last_step`, as a share of the reach.
    pub fn point(
        &mut self,
        time: f64,
        centre: Vector,
        mut last_step: f64,
        fidelity: Fidelity,
    ) -> Option<Point> {
        if let Some((point, true)) = self.closed_point(time) {
            return Some(point);
        }
        let (stance, chart) = (&self.problem.stance, self.atlas.at(time));
        let is_rough = fidelity == Fidelity::Rough && self.trials.are_rough();
        let mut dropped = None;
        if self.atlas.fixed_speed.is_some() {
            let (position, velocity) = (Vector::ZERO, stance.inherited);
            // Any centre inside the surface will do, so a rough one serves exact points too.
            dropped =
                Some((self.trials).fly(Body { position, velocity }, time, Fidelity::Rough)?);
        }
        let (offset, tolerance) = (self.problem.offset_at(time), stance.gun.tolerance);
        let mut reach = offset - centre;
        if let Some(dropped) = dropped {
            reach =
                stance.direction_of(reach) * (offset - dropped.position).length().max(tolerance);
        }
        reach = self.reach_by_axis(&chart, time, reach).unwrap_or(reach);
        // The best launch so far: its error, its reach, Newton's step from it, and the point there.
        let (mut base, mut share) = (None::<(f64, Vector, Vector, Point)>, 1.0);
        let (mut progress, may_fold) = (Progress::START, self.planet.is_some());
        let guess = reach;
        if may_fold {
            last_step = tuning::CLOSING_STEP;
        }
        for _ in 0..tuning::MAX_CORRECTIONS {
            let least_size = if dropped.is_some() {
                0.0
            } else {
                1e-3 * centre.length()
            };
            let size = reach.length().max(least_size).max(tolerance);
            let known = match is_rough || !self.trials.are_rough() {
                true => None,
                false => {
                    Some((self.trials).fly(chart.launch(reach).start(stance), time, fidelity)?)
                }
            };
            let equations = self.linearise((&chart, time), (reach, size), known, dropped.as_ref());
            let miss = equations
                .as_ref()
                .map_or(f64::INFINITY, |at| at.miss.length());
            let corrected =
                equations.and_then(|at| self.corrected((&chart, time), reach, &at, is_rough));
            // An orbit's end moves far more with its speed than with its direction, so a good step
            // can widen the miss. The next step's length is the fairer measure.
            let error = match corrected {
                Some((_, step, _)) if may_fold => step.length(),
                _ => miss,
            };
            let corrected = corrected.filter(|_| base.is_none_or(|(least, ..)| error <= least));
            let was_cut = chart.cut(chart.launch(reach))[0] != Vector::ZERO;
            if let Some((point, step, change)) = corrected {
                // What a step leaves wrong is far less than the step, unless it crosses a kink.
                let is_short =
                    self.trials.are_rough() && step.length() <= tuning::CLOSING_STEP * size;
                let doubt = if is_short { 0.1 * change } else { change };
                // A root is found by the residual's sign, and a minimum by that of its slope.
                let margin = match self.goal.request {
                    Request::LeastSpeed if is_short => f64::INFINITY,
                    Request::LeastSpeed => 0.25 * point.slope.abs() * time,
                    _ => point.value.abs(),
                };
                let crosses_cap = was_cut != (chart.cut(point.launch)[0] != Vector::ZERO);
                let is_sure = doubt <= margin.max(0.01 * point.error) && (is_short || !crosses_cap);
                if (step.length() <= last_step * size && is_sure) || miss <= 0.25 * tolerance {
                    // Far from the guess lies another branch.
                    let is_near = (point.reach - guess).length() <= tuning::TRUST * size;
                    return (is_near || !may_fold).then_some(point);
                }
                let step = step * (tuning::TRUST * size / step.length()).min(1.0);
                (base, share) = (Some((error, reach, step, point)), 1.0);
            } else {
                share *= 0.4;
                let (least, _, _, point) = base?;
                if least < tuning::NOISY_NUDGE * tolerance {
                    return Some(point);
                } else if share < 0.02 {
                    break;
                }
            }
            if may_fold && progress.has_stalled(error) {
                break;
            }
            let (_, from, step, _) = base?;
            reach = from + step * share;
        }
        let (least, reach, _, point) = base?;
        let allowed = match stance.gun.rule.is_plain() || may_fold {
            true => tuning::ROUGH_ERROR,
            false => tuning::JUMP,
        };
        // Where no launch moves the end, Newton's step leads anywhere.
        let is_near = (point.reach - reach).length() <= 10.0 * reach.length();
        (least <= allowed * reach.length() && is_near).then_some(point)
    }

    /// The point one Newton step from `reach`, that step, and how far it can move the residual.
    fn corrected(
        &self,
        (chart, time): (&Chart<'_>, f64),
        reach: Vector,
        at: &Equations,
        is_rough: bool,
    ) -> Option<(Point, Vector, f64)> {
        let (inverse, _) = Inverse::of(at.columns);
        let (step, tangent) = (-inverse.apply(at.miss), -inverse.apply(at.miss_rate));
        let by_target = |gradient: Vector| {
            let [x, y, z] = inverse.rows;
            x * gradient.x + y * gradient.y + z * gradient.z
        };
        let (reach, sensitivity) = (reach + step, by_target(at.gradient));
        let launch = chart.launch(reach);
        let (reach_rate, normal, shift) = match self.atlas.fixed_speed {
            Some(_) => (tangent, sensitivity, 0.0),
            None => {
                let creep = launch.direction
                    * (launch.speed * chart.creep(launch.speed) + chart.muzzle_rate);
                let shift = launch.gap.abs() + chart.cut(launch)[1].length();
                (tangent + creep, by_target(launch.direction), shift)
            }
        };
        let centre = self.problem.offset_at(time) - reach;
        let way = reach.length() + centre.length() + at.residual.abs();
        let point = Point {
            time,
            launch,
            shift,
            // The gradient does not see past the kink that these two have at an upright launch.
            value: match self.goal.request {
                Request::Angle(_) | Request::LateralSpeed(_) => {
                    self.goal.residual(chart, launch, &End::at(centre + reach))
                }
                _ => at.residual + at.gradient.dot(step),
            },
            slope: at.residual_rate + at.gradient.dot(tangent),
            error: if is_rough {
                tuning::ROUGH_ERROR * way * sensitivity.length()
            } else {
                0.0
            },
            reach,
            reach_rate,
            centre,
            centre_rate: self.problem.velocity_at(time) - reach_rate,
            normal: normal.direction().unwrap_or(launch.direction),
            end_rate: at.end_rate,
        };
        let change = at.gradient.length() * step.length();
        (point.value + point.slope + change)
            .is_finite()
            .then_some((point, step, change))
    }
}

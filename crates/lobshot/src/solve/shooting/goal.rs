//! A request as one equation: a *residual* that is zero where a launch meets it.
//!
//! Each is a length that stays bounded where a speed grows without bound, and is about convex round
//! its dips. A cubic through two of its values and slopes then follows it well.

use super::chart::{Chart, Launch};
use super::curve::Point;
use super::trial::End;
use crate::request::Request;
use crate::solve::{Problem, tuning};
use crate::vector::Vector;

#[derive(Clone, Copy)]
pub(super) struct Goal {
    pub request: Request,
    /// What an angle, an apex and a lateral speed are measured from.
    up: Vector,
    /// The sine and cosine of the angle that is asked for.
    angle: (f64, f64),
    /// The way that an upright launch is tilted, unless the angle is upright too.
    ahead: Option<Vector>,
    barrel: f64,
    /// The upward speed that a shot inherits.
    carried: f64,
    /// The size of the scene: a length, and a speed that crosses it in the natural time.
    pub length: f64,
    pub speed: f64,
    tolerance: f64,
}

impl Goal {
    pub fn new(problem: &Problem<'_>, mut request: Request, up: Vector, natural_time: f64) -> Self {
        let (gun, offset) = (problem.stance.gun, problem.offset_at(0.0));
        let mut angle = (0.0, 1.0);
        match &mut request {
            Request::Angle(degrees) => angle = libm::sincos(degrees.to_radians()),
            // Every fast shot is highest at one of its ends. Asking for a hair more than that end's
            // height picks the one shot that peaks there.
            Request::Apex(height) => {
                let hair = 2.0 * tuning::ACCEPTED_APEX_ERROR * gun.tolerance;
                if (*height - offset.dot(up).max(0.0)).abs() < hair {
                    *height = offset.dot(up).max(0.0) + hair;
                }
            }
            _ => {}
        }
        let game = gun.rule.game();
        let length = offset.length() + gun.barrel + game.gravity * game.dt * game.dt;
        let length = length + gun.tolerance;
        Self {
            request,
            up,
            angle,
            ahead: Vector::from(game.angles.yaw_zero)
                .across(up)
                .direction()
                .filter(|_| angle.0.abs() < 1.0),
            barrel: gun.barrel,
            carried: problem.stance.inherited.dot(up),
            length,
            speed: length / natural_time,
            tolerance: gun.tolerance,
        }
    }

    /// Whether the request is a root of the residual.
    pub fn has_root(&self) -> bool {
        !matches!(self.request, Request::Time(_) | Request::LeastSpeed)
    }

    /// The residual of a launch, whose flight has come to `end`. For the least speed it is not to be
    /// brought to zero, but made least.
    pub fn residual(&self, chart: &Chart<'_>, launch: Launch, end: &End) -> f64 {
        let rise = launch.direction.dot(self.up);
        let level = || launch.direction.across(self.up).length();
        // The speed, carried on past the fastest launch and below zero.
        let speed = || launch.speed + launch.gap / chart.travel;
        match self.request {
            Request::Angle(_) => {
                (rise * self.angle.1 - level() * self.angle.0) * chart.length(launch).abs()
            }
            Request::LateralSpeed(asked) => {
                let travel = chart.travel_at(launch.speed);
                (launch.speed * travel + launch.gap) * level() - asked * travel
            }
            Request::Apex(height) => {
                // No shot that sets off downward peaks above its muzzle. Counting it as lower the
                // more it dips gives the residual a slope to follow.
                let climb = (launch.speed * rise + self.carried) * chart.travel_at(launch.speed);
                let muzzle = rise * self.barrel + (climb + rise * launch.gap.max(0.0)).min(0.0);
                let ends = muzzle.max(end.position.dot(self.up));
                ends.max(end.peak) - height
            }
            Request::LeastSpeed => {
                // A shot keeps its direction only in its velocity, so a drop has a trace of speed.
                let excess = (speed() - 1e-6 * self.speed).abs();
                excess / (excess + self.speed) * self.length
            }
            Request::Speed(asked) if !chart.fixes_speed() => (speed() - asked) * chart.travel,
            // The first has a chart of its own, and the second no search.
            Request::Speed(_) | Request::Time(_) => 0.0,
        }
    }

    /// The size of a point's residual: in radians for an angle, and otherwise as a length.
    pub fn relative(&self, point: &Point) -> f64 {
        match self.request {
            Request::Angle(_) => point.value.abs() / point.reach.length().max(self.tolerance),
            _ => point.value.abs(),
        }
    }

    /// The nearest launch that meets the request exactly, for those that a launch alone decides.
    pub fn project(&self, launch: Launch, time: f64) -> Launch {
        let rise = launch.direction.dot(self.up);
        let ahead = launch.direction.across(self.up).direction().or(self.ahead);
        let (direction, speed) = match (self.request, ahead) {
            (Request::Angle(_), Some(ahead)) => {
                (ahead * self.angle.1 + self.up * self.angle.0, launch.speed)
            }
            (Request::LateralSpeed(asked), Some(ahead)) => {
                let velocity = ahead * asked + self.up * (rise * launch.speed);
                (velocity.normalized(), velocity.length())
            }
            (Request::Speed(asked), _) => (launch.direction, asked),
            _ => {
                let trace = 0.1 * self.tolerance / time.max(1e-3);
                (launch.direction, launch.speed.max(trace))
            }
        };
        Launch {
            direction,
            speed,
            ..launch
        }
    }

    /// Whether a projected launch with this residual meets the request.
    pub fn is_met(&self, residual: f64) -> bool {
        let allowed = tuning::ACCEPTED_APEX_ERROR * self.tolerance + 1e-13 * self.length;
        residual.abs() <= allowed
    }
}

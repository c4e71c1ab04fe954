//! Coordinates for launches, in which a flight's end moves about as far as the coordinates do.
//!
//! A launch is one vector, its *reach*: along the barrel, and as long as the barrel plus the way
//! that the launch speed carries a shot by the given time. For a linear rule the end is then exactly
//! a fixed centre plus the reach, and for other rules nearly so, which suits Newton's method.
//!
//! Thrust carries the slowest launch a long way, which counts as part of the barrel.
//!
//! A reach that is too long for the fastest launch, or shorter than the barrel, stands for that
//! launch and a *gap* by which its end is moved. This is Robinson's normal map: every point has
//! exactly one reach, whether or not a shot can get there, so a search never runs out of answers.

use super::trial::speed_cap;
use crate::game::{Integrator, SpeedCap};
use crate::input::MAX_MAGNITUDE;
use crate::rule::State;
use crate::rule::forces::Body;
use crate::rule::linear::Terms;
use crate::solve::{Problem, Stance, tuning};
use crate::vector::Vector;

#[derive(Clone, Copy, Debug)]
pub(super) struct Launch {
    pub direction: Vector,
    /// Without the inherited part.
    pub speed: f64,
    /// Positive beyond the fastest launch, and negative inside the barrel.
    pub gap: f64,
}

impl Launch {
    pub fn of(velocity: Vector) -> Option<Self> {
        Some(Self {
            direction: velocity.direction()?,
            speed: velocity.length(),
            gap: 0.0,
        })
    }

    /// The projectile at the muzzle, from the pivot.
    #[cfg_attr(target_arch = "wasm32", inline(never))]
    pub fn start(&self, stance: &Stance<'_>) -> Body {
        Body {
            position: self.direction * stance.gun.barrel,
            velocity: self.direction * self.speed + stance.inherited,
        }
    }
}

/// What the charts of one search share.
#[derive(Clone, Copy)]
pub(super) struct Atlas<'a> {
    stance: &'a Stance<'a>,
    pub fixed_speed: Option<f64>,
    pub top_speed: f64,
    /// Quadratic drag, per unit of length.
    drag: f64,
    /// How fast a falling shot forgets its launch, per time.
    fading: f64,
    /// The thrust, if it acts along the barrel.
    thrust: f64,
}

impl<'a> Atlas<'a> {
    pub fn new(problem: &'a Problem<'a>, fixed_speed: Option<f64>, natural_time: f64) -> Self {
        let (stance, forces) = (&problem.stance, &problem.stance.gun.rule.forces);
        let drag = 0.5 * (forces.stiffness(1.0) - forces.stiffness(0.0));
        let is_straight =
            stance.gun.rule.under_thrust().is_some() && stance.inherited == Vector::ZERO;
        Self {
            thrust: match is_straight {
                true => stance.gun.rule.game().thrust(),
                false => 0.0,
            },
            stance,
            fixed_speed,
            top_speed: fixed_speed.unwrap_or_else(|| top_speed(problem, drag, natural_time)),
            drag,
            fading: forces.drag_rate + forces.quadratic_drag * forces.terminal_speed_or_zero(),
        }
    }

    /// The chart for flights of this length.
    pub fn at(&self, time: f64) -> Chart<'a> {
        if let Some(linear) = &self.stance.gun.rule.linear {
            let [travel, rate, _] = linear.terms(time).travel;
            return self.with_travel(travel, rate);
        }
        if let Some(linear) = self.stance.gun.rule.under_thrust() {
            let Terms { travel, fall, .. } = linear.terms(time);
            let mut chart = self.with_travel(travel[0], travel[1]);
            chart.muzzle += self.thrust * fall[0];
            chart.muzzle_rate = self.thrust * fall[1];
            return chart;
        }
        let share = 1.0 / (1.0 + self.fading * time);
        self.with_travel(time * share, share * share)
    }

    #[cfg_attr(target_arch = "wasm32", inline(never))]
    pub fn with_travel(&self, travel: f64, travel_rate: f64) -> Chart<'a> {
        let mut chart = Chart {
            atlas: *self,
            travel: travel.max(1e-200),
            travel_rate,
            muzzle: self.stance.gun.barrel,
            muzzle_rate: 0.0,
            longest_way: 0.0,
        };
        chart.longest_way = chart.way(self.top_speed);
        chart
    }
}

/// The fastest launch worth trying: past it, the game's step leaves a faster launch slower, or a cap
/// on each axis leaves nothing new.
fn top_speed(problem: &Problem<'_>, drag: f64, natural_time: f64) -> f64 {
    let (stance, rule) = (&problem.stance, &problem.stance.gun.rule);
    let (dt, substep) = (rule.game().dt, rule.forces.substep);
    let airspeed = match rule.game().integrator {
        Integrator::Custom(_) => return top_speed_of_custom_step(problem, natural_time),
        Integrator::Stages(_) => tuning::MAX_STAGE_LOSS / (drag * dt),
        Integrator::Rk4 | Integrator::Rounds => tuning::MAX_RK4_LOSS / (drag * substep),
        Integrator::Curve | Integrator::RoundsStable => tuning::MAX_CURVE_LOSS / (drag * dt),
    };
    let carried = (stance.inherited - rule.forces.wind).length();
    let corner = match speed_cap(rule) {
        Some(SpeedCap::PerAxis(cap)) => tuning::PAST_CORNER * cap + stance.inherited.length(),
        _ => MAX_MAGNITUDE,
    };
    (airspeed - carried)
        .max(0.5 * airspeed)
        .min(corner)
        .min(MAX_MAGNITUDE)
}

/// A custom step may hide quadratic drag or a cap, so it is tried at ever higher speeds.
fn top_speed_of_custom_step(problem: &Problem<'_>, natural_time: f64) -> f64 {
    let (stance, offset) = (&problem.stance, problem.offset_at(0.0));
    let (growth, rungs, least_gain) = tuning::CUSTOM_SPEED_LADDER;
    let ahead = stance.direction_of(offset.across(stance.gun.rule.up()));
    let after_step = |speed: f64| {
        let launch = State::launch(stance.pivot.xyz(), (ahead * speed).xyz());
        let next = stance.gun.rule.step(launch);
        next.map_or(f64::NAN, |next| ahead.dot(next.velocity.into()))
    };
    let at_rest = after_step(0.0);
    let mut speed = 0.25 * (offset.length() + stance.gun.tolerance) / natural_time;
    for _ in 0..rungs {
        let [slower, faster] = [speed, speed * growth].map(|speed| after_step(speed) - at_rest);
        if slower > 0.0 && faster < least_gain * slower {
            break;
        }
        speed *= growth;
    }
    speed
}

/// The coordinates at one flight time.
#[derive(Clone, Copy)]
pub(super) struct Chart<'a> {
    atlas: Atlas<'a>,
    /// How far one unit of a small launch speed carries a shot, and how fast that grows.
    pub travel: f64,
    pub travel_rate: f64,
    /// How far the slowest launch gets, and how fast that grows.
    muzzle: f64,
    pub muzzle_rate: f64,
    longest_way: f64,
}

impl Chart<'_> {
    pub fn fixes_speed(&self) -> bool {
        self.atlas.fixed_speed.is_some()
    }

    pub fn launch(&self, reach: Vector) -> Launch {
        let direction = self.atlas.stance.direction_of(reach);
        if let Some(speed) = self.atlas.fixed_speed {
            let gap = 0.0;
            return Launch {
                direction,
                speed,
                gap,
            };
        }
        let (drag, wanted) = (self.atlas.drag, reach.length() - self.muzzle);
        let way = wanted.min(self.longest_way).max(0.0);
        let unslowed = if drag > 0.0 {
            libm::expm1(drag * way) / drag
        } else {
            way
        };
        Launch {
            direction,
            // Thrust needs a trace of speed to show it the way.
            speed: (unslowed / self.travel)
                .max(tuning::TRACE * self.atlas.thrust * self.atlas.stance.gun.rule.game().dt),
            gap: wanted - way,
        }
    }

    pub fn reach(&self, launch: Launch) -> Vector {
        launch.direction * self.length(launch)
    }

    /// How far the reach goes along the barrel.
    pub fn length(&self, launch: Launch) -> f64 {
        self.muzzle + self.way(launch.speed) + launch.gap
    }

    /// How far this launch speed carries a shot, taken as flying straight.
    #[cfg_attr(target_arch = "wasm32", inline(never))]
    fn way(&self, speed: f64) -> f64 {
        let (drag, unslowed) = (self.atlas.drag, speed * self.travel);
        if drag > 0.0 {
            libm::log1p(drag * unslowed) / drag
        } else {
            unslowed
        }
    }

    /// The way of this launch speed, for each unit of the speed.
    pub fn travel_at(&self, speed: f64) -> f64 {
        match speed > 0.0 {
            true => self.way(speed) / speed,
            false => self.travel,
        }
    }

    /// How fast the way of this launch speed grows with time, for each unit of the speed.
    pub fn creep(&self, speed: f64) -> f64 {
        self.travel_rate / (1.0 + self.atlas.drag * speed * self.travel)
    }

    /// What a speed cap takes off a launch at once, and how far that would have carried the shot.
    /// Launches above the cap fly nearly alike; adding this keeps their ends apart, as a gap does.
    pub fn cut(&self, launch: Launch) -> [Vector; 2] {
        let stance = self.atlas.stance;
        if speed_cap(&stance.gun.rule).is_none() || launch.speed == 0.0 {
            return [Vector::ZERO; 2];
        }
        let cut = stance
            .gun
            .rule
            .forces
            .cut_by_cap(launch.start(stance).velocity);
        match cut == Vector::ZERO {
            true => [cut; 2],
            false => [cut, cut * (self.way(launch.speed) / launch.speed)],
        }
    }

    /// The same chart a moment later.
    pub fn after(&self, moment: f64) -> Self {
        Self {
            muzzle: self.muzzle + self.muzzle_rate * moment,
            muzzle_rate: self.muzzle_rate,
            ..(self.atlas).with_travel(self.travel + self.travel_rate * moment, self.travel_rate)
        }
    }
}

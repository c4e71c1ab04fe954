//! A projectile's path, worked out on request by the same rule that aimed it.

use crate::lanes::Real;
use crate::rule::linear::Linear;
use crate::rule::{Rule, State};
use crate::search::{self, Effort, Sample};
use crate::target::Target;
use crate::vector::Vector;

/// The RK4 parts that a flight along a curve may take, beyond one a step.
const SUBSTEP_BUDGET: f64 = 8e6;

/// The path of one projectile, from its launch until [`Flight::duration`].
///
/// Between whole steps the position is on the straight segment that games test for hits, and the
/// velocity is interpolated. A path ends early if the game's step stops giving finite numbers, or
/// if drag is so strong that following a curve takes over eight million further RK4 steps.
#[derive(Clone, Copy, Debug)]
pub struct Flight<'a> {
    pub(crate) rule: &'a Rule,
    pub(crate) launch: State,
    direction: Vector,
    /// The part of the launch velocity that comes from the shooter.
    pub(crate) inherited: Vector,
    duration: f64,
    /// Whether the caller chose that end.
    pub(crate) is_cut: bool,
    pub(crate) substep_budget: f64,
}

/// Where a flight comes nearest to a target.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Approach {
    /// The projectile at that moment.
    pub state: State,
    /// Its distance from the target.
    pub miss: f64,
}

/// The whole or the first part of one step.
#[derive(Clone, Copy)]
pub(crate) struct Segment {
    pub from: State,
    pub to: State,
}

impl<'a> Flight<'a> {
    pub(crate) fn new(
        rule: &'a Rule,
        launch: State,
        direction: Vector,
        inherited: Vector,
        duration: f64,
    ) -> Self {
        Self {
            rule,
            launch,
            direction,
            inherited,
            duration,
            is_cut: false,
            substep_budget: SUBSTEP_BUDGET,
        }
    }

    /// Where the projectile starts: the muzzle.
    pub fn origin(&self) -> [f64; 3] {
        self.launch.position
    }

    /// The unit vector along the barrel. With a moving shooter it differs from the velocity's.
    pub fn direction(&self) -> [f64; 3] {
        self.direction.xyz()
    }

    /// The whole launch velocity.
    pub fn velocity(&self) -> [f64; 3] {
        self.launch.velocity
    }

    /// The speed along the barrel, without what the shot inherits from the shooter.
    pub fn muzzle_speed(&self) -> f64 {
        (Vector::from(self.launch.velocity) - self.inherited).length()
    }

    /// The time from the launch to the end: the hit, or else the projectile's lifetime.
    pub fn duration(&self) -> f64 {
        self.duration
    }

    /// The same flight with another end, kept between the launch and the projectile's lifetime.
    #[must_use]
    pub fn until(self, time: f64) -> Self {
        let duration = time.min(self.rule.lifetime()).max(0.0);
        Self {
            duration,
            is_cut: true,
            ..self
        }
    }

    /// The projectile `time` after the launch, also past the flight's end. `None` before the
    /// launch, past [`MAX_FLIGHT_STEPS`](crate::MAX_FLIGHT_STEPS), or if the step has blown up.
    pub fn state_at(&self, time: f64) -> Option<State> {
        if !(0.0..=self.rule.longest_flight()).contains(&time) {
            return None;
        }
        match &self.rule.linear {
            Some(linear) if !self.may_be_capped(time) => {
                State::of(linear.body_at(self.launch.body(), time), time).finite()
            }
            _ => self
                .rule
                .step_until(self.launch, time, &mut { self.substep_budget }),
        }
    }

    /// The projectile at the flight's end.
    pub fn impact(&self) -> State {
        let end = self.state_at(self.duration);
        end.or_else(|| self.points().last()).unwrap_or(self.launch)
    }

    /// The projectile at the highest point between the launch and the end.
    pub fn apex(&self) -> State {
        if let Some(linear) = &self.rule.linear
            && !self.may_be_capped(self.duration)
        {
            return self.linear_apex(linear);
        }
        let mut apex = self.launch;
        for segment in self.segments() {
            let (rose, rises) = (self.rise(segment.from) > 0.0, self.rise(segment.to) > 0.0);
            apex = self.higher(apex, segment.to);
            if rose && !rises && self.rule.is_curve() {
                apex = self.higher(apex, self.crossing(segment, |state| self.rise(state)));
            }
            if self.is_falling_for_good(segment) {
                break;
            }
        }
        apex
    }

    pub(crate) fn linear_apex(&self, linear: &Linear) -> State {
        let at = |time: f64| State::of(linear.body_at(self.launch.body(), time), time);
        let turn = linear.apex_time(self.launch.velocity.into(), self.rule.up());
        // An updraught can lift a shot that began by falling.
        self.higher(at(turn.min(self.duration)), at(self.duration))
    }

    fn higher(&self, first: State, second: State) -> State {
        let gain = Vector::from(second.position) - first.position.into();
        if gain.dot(self.rule.up()) > 0.0 {
            second
        } else {
            first
        }
    }

    /// The projectile at the launch, after each whole step, and at the end. These are the very bits
    /// that a [`Stepper`](crate::Stepper) gives.
    pub fn points(&self) -> impl Iterator<Item = State> + use<'a> {
        core::iter::once(self.launch).chain(self.segments().map(|segment| segment.to))
    }

    /// The projectile when it first comes down through `height`, measured along up from the
    /// world's origin, if it does so before the end.
    pub fn landing(&self, height: f64) -> Option<State> {
        let above = |state: State| self.rule.up().dot(state.position.into()) - height;
        for mut segment in self.segments() {
            let peaks = self.rise(segment.from) > 0.0 && self.rise(segment.to) <= 0.0;
            if peaks && self.rule.is_curve() {
                // A curve can rise above the height and be back below it within one step.
                segment.from = self.crossing(segment, |state| self.rise(state));
            }
            if above(segment.to) < 0.0 {
                if above(segment.from) >= 0.0 {
                    return Some(self.crossing(segment, above));
                }
                if self.is_falling_for_good(segment) {
                    break;
                }
            }
        }
        None
    }

    /// Where the flight comes nearest to `target`, whose time counts from the launch.
    pub fn closest_approach(&self, target: impl Target) -> Approach {
        self.approach(&target)
    }

    fn approach(&self, target: &dyn Target) -> Approach {
        let up = self.rule.up();
        let offset =
            |state: State| Vector::from(target.position_at(state.time)) - state.position.into();
        let never_sinks = target.motion().is_some_and(|motion| {
            up.dot(motion.velocity.into()) >= 0.0 && up.dot(motion.acceleration.into()) >= 0.0
        });
        let (mut least, mut nearest) = (f64::INFINITY, None);
        for segment in self.segments() {
            let (start, end) = (offset(segment.from), offset(segment.to));
            let change = end - start;
            let fraction = -start.dot(change) / change.dot(change).max(f64::MIN_POSITIVE);
            let miss = start.toward(end, fraction.clamp(0.0, 1.0)).length();
            if miss < least {
                (least, nearest) = (miss, Some(segment));
            }
            if never_sinks && end.dot(up) > least && self.is_falling_for_good(segment) {
                break;
            }
        }
        let sample = |x: f64, found: State| Sample {
            x,
            value: offset(found).length().min(f64::MAX),
            found,
        };
        let best = nearest.map_or(sample(0.0, self.launch), |segment| {
            let within = &mut |x| Some(sample(x, self.within(segment, x)));
            let best = search::least(within, [0.0, 1.0].into_iter(), 2, Effort::Fine);
            best.unwrap_or(sample(0.0, segment.from))
        });
        Approach {
            state: best.found,
            miss: best.value,
        }
    }

    /// Whether the game's speed cap acts before the end.
    pub fn is_capped(&self) -> bool {
        let forces = &self.rule.forces;
        // Drag can follow the cap, and leave a capped speed just under it: try one step's gravity.
        let kick = forces.gravity * forces.substep;
        let is_cut = |velocity: Vector| forces.cap_speed(velocity) != velocity;
        self.may_be_capped(self.duration)
            && self.points().any(|state| {
                let velocity = Vector::from(state.velocity);
                is_cut(velocity) || is_cut(velocity + kick)
            })
    }

    /// False only if the cap certainly does not act by `time`. A linear rule's velocity moves along
    /// a straight line, so it is largest at an end.
    pub(crate) fn may_be_capped(&self, time: f64) -> bool {
        let Some(cap) = self.rule.forces.speed_cap else {
            return false;
        };
        self.rule.linear.as_ref().is_none_or(|linear| {
            let launch = self.launch.body();
            let last = linear.body_at(launch, time + linear.dt).velocity;
            let within_step = linear.gravity.length() * linear.dt;
            launch.velocity.length().max(last.length()) + within_step >= cap.speed()
        })
    }

    pub(crate) fn segments(&self) -> impl Iterator<Item = Segment> + use<'a> {
        let (rule, duration, mut from) = (self.rule, self.duration, self.launch);
        let (steps, mut substep_budget) = (duration / rule.game().dt, self.substep_budget);
        // An end within rounding of a whole step is that step.
        let count = Real::ceil(steps * (1.0 - 1e-14));
        (1..=count as u32).map_while(move |step| {
            let step = f64::from(step);
            if !rule.pay(from, &mut substep_budget) {
                return None;
            }
            let mut to = rule.advance(from, step)?;
            if step > steps * (1.0 + 1e-14) {
                to = rule.between(from, to, steps - (step - 1.0)).finite()?;
                to.time = duration;
            }
            let from = core::mem::replace(&mut from, to);
            Some(Segment { from, to })
        })
    }

    pub(crate) fn within(&self, segment: Segment, fraction: f64) -> State {
        self.rule.between(segment.from, segment.to, fraction)
    }

    fn rise(&self, state: State) -> f64 {
        self.rule.up().dot(state.velocity.into())
    }

    fn is_falling_for_good(&self, segment: Segment) -> bool {
        self.rule.ends_falling() && self.rise(segment.from) < 0.0
    }

    /// Where `value`, whose sign differs at the segment's ends, is zero.
    fn crossing(&self, segment: Segment, value: impl Fn(State) -> f64) -> State {
        let sample = |x: f64, found: State| Sample {
            x,
            value: value(found),
            found,
        };
        let ends = [sample(0.0, segment.from), sample(1.0, segment.to)];
        search::root(&mut |x| Some(sample(x, self.within(segment, x))), ends, 0.0).found
    }
}

/// A projectile that is launched now, for another to intercept. It is gone at the flight's end. For
/// one that is on its way, [fly](Rule::fly) it from its position and velocity after a whole step.
impl Target for Flight<'_> {
    fn position_at(&self, time: f64) -> [f64; 3] {
        let state = self.state_at(time.min(self.duration).max(0.0));
        state.map_or([f64::NAN; 3], |state| state.position)
    }

    fn gone_after(&self) -> Option<f64> {
        Some(self.duration)
    }
}

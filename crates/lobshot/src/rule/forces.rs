//! Gravity, drag and caps, and the steps made of them: once, for one number or for SIMD lanes.

use alloc::vec::Vec;

use crate::game::{DragLaw, Game, Integrator, SpeedCap, Stage};
use crate::lanes::{Flags, Real};
use crate::vector::Vector;

/// A curve is followed in RK4 parts of at most this many e-foldings of drag, which keeps the error
/// near 1e-9 of the distance flown.
pub(crate) const CURVE_PART: f64 = 0.02;
const MAX_CURVE_PARTS: u32 = 1024;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Body<T = f64> {
    pub position: Vector<T>,
    pub velocity: Vector<T>,
}

impl<T: Real> Body<T> {
    #[inline(always)]
    pub fn select(flags: T::Flags, yes: Self, no: Self) -> Self {
        Self {
            position: Vector::select(flags, yes.position, no.position),
            velocity: Vector::select(flags, yes.velocity, no.velocity),
        }
    }

    #[inline(always)]
    pub fn toward(self, other: Self, fraction: T) -> Self {
        Self {
            position: self.position.toward(other.position, fraction),
            velocity: self.velocity.toward(other.velocity, fraction),
        }
    }
}

/// Added accelerations.
pub(crate) trait Push<T> {
    /// Their sum `elapsed` into the step, of those that have started `lead` later than that.
    fn at(&self, elapsed: T, lead: T, body: Body<T>) -> Option<Vector<T>>;
}

pub(crate) struct Unpushed;

impl<T> Push<T> for Unpushed {
    #[inline(always)]
    fn at(&self, _: T, _: T, _: Body<T>) -> Option<Vector<T>> {
        None
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Forces {
    pub gravity: Vector,
    pub wind: Vector,
    /// Linear drag as a continuous rate, per time.
    pub drag_rate: f64,
    /// Per unit of length.
    pub quadratic_drag: f64,
    pub drags_each_axis: bool,
    pub axis_drag: Option<Vector>,
    /// What constant drag takes from each axis, in units per time².
    pub deceleration: Option<Vector>,
    pub speed_cap: Option<SpeedCap>,
    /// Empty for RK4.
    stages: Vec<Stage>,
    pub substeps: u32,
    /// A substep's length, rounded as the engine does.
    pub substep: f64,
    /// The velocity that gravity adds in a substep.
    kick: Vector,
    /// The share of velocity that linear drag leaves in a drag stage, and the time it stands for.
    keep: f64,
    drag_span: f64,
}

impl Forces {
    pub fn new(game: &Game) -> Self {
        let round = |value: f64| match game.f32_constants {
            true => f64::from(value as f32),
            false => value,
        };
        let stages = stages_with_cap(game);
        let substep = round(round(game.dt) / f64::from(game.substeps));
        let once_a_step = stages.contains(&Stage::StepDrag);
        let drag_span = if once_a_step { round(game.dt) } else { substep };
        let drag = round(round(game.drag) + round(game.hidden_drag));
        let loss = round(drag * drag_span);
        let (keep, drag_rate, quadratic_drag) = match game.drag_law {
            DragLaw::Exponential => (libm::exp(-loss), drag, 0.0),
            DragLaw::Subtract => (1.0 - loss, drag, 0.0),
            DragLaw::Divide => (1.0 / round(1.0 + loss), drag, 0.0),
            DragLaw::Keep => (libm::pow(drag, drag_span), 0.0 - libm::log(drag), 0.0),
            DragLaw::Lose => (libm::pow(1.0 - drag, drag_span), -libm::log1p(-drag), 0.0),
            DragLaw::LinearAndQuadratic => (1.0 - loss, drag, drag),
            DragLaw::Quadratic | DragLaw::QuadraticPerAxis => (1.0, 0.0, drag),
            DragLaw::Constant => (1.0, 0.0, 0.0),
        };
        let drag_scale = match game.integrator {
            Integrator::Rounds | Integrator::RoundsStable => super::rounds::drag_scale(drag),
            _ => quadratic_drag,
        };
        let down = -Vector::from(game.angles.up);
        Self {
            gravity: down * round(game.gravity),
            wind: game.wind.into(),
            drag_rate,
            quadratic_drag: drag_scale + game.quadratic_drag,
            drags_each_axis: game.drag_law == DragLaw::QuadraticPerAxis,
            axis_drag: (game.axis_drag != [1.0; 3]).then(|| game.axis_drag.into()),
            deceleration: (game.drag_law == DragLaw::Constant && drag > 0.0)
                .then(|| Vector::from(game.axis_drag) * drag),
            speed_cap: game.speed_cap,
            stages,
            substeps: game.substeps,
            substep,
            kick: down * round(round(game.gravity) * substep),
            keep: round(keep.max(0.0)),
            drag_span,
        }
    }

    /// Whether a step is linear in position, velocity, gravity and wind, apart from the cap.
    pub fn is_linear(&self) -> bool {
        self.quadratic_drag == 0.0 && self.axis_drag.is_none() && self.deceleration.is_none()
    }

    /// Whether drag is the same in every direction.
    pub fn is_even(&self) -> bool {
        self.axis_drag.is_none() && !self.drags_each_axis
    }

    /// These forces in still air, without a cap, and with gravity of this size along x.
    pub fn probe(&self, gravity: f64) -> Self {
        let size = self.gravity.length();
        // The engine's rounding of gravity times the substep belongs to the rule.
        let kick = match size > 1e-30 {
            true => self.kick.length() / size,
            false => self.substep,
        };
        Self {
            gravity: Vector::AXES[0] * gravity,
            kick: Vector::AXES[0] * (gravity * kick),
            wind: Vector::ZERO,
            speed_cap: None,
            ..self.clone()
        }
    }

    /// How fast drag undoes a change of velocity at this airspeed, per time.
    #[inline(always)]
    pub fn stiffness<T: Real>(&self, airspeed: T) -> T {
        let scale = self.axis_drag.map_or(1.0, |by| by.x.max(by.y).max(by.z));
        let rate = airspeed.times(2.0 * self.quadratic_drag);
        rate.plus(self.drag_rate).times(scale)
    }

    /// The speed at which drag balances gravity; 0 without either.
    pub fn terminal_speed_or_zero(&self) -> f64 {
        let (gravity, rate) = (self.gravity.length(), self.drag_rate);
        let sum = rate + Real::sqrt(rate * rate + 4.0 * self.quadratic_drag * gravity);
        if sum > 0.0 { 2.0 * gravity / sum } else { 0.0 }
    }

    /// One whole step of a rule of stages or of RK4.
    #[inline(always)]
    pub fn step<T: Real>(&self, mut body: Body<T>, push: &impl Push<T>) -> Body<T> {
        let h = body.position.x.splat(self.substep);
        for substep in 0..self.substeps {
            let elapsed = h.times(f64::from(substep));
            body = if self.stages.is_empty() {
                self.rk4(body, elapsed, h, push)
            } else {
                self.run_stages(body, elapsed, substep + 1 == self.substeps, push)
            };
        }
        body
    }

    #[inline(always)]
    fn run_stages<T: Real>(
        &self,
        mut body: Body<T>,
        elapsed: T,
        is_last: bool,
        push: &impl Push<T>,
    ) -> Body<T> {
        let (start, h) = (body, elapsed.splat(self.substep));
        for stage in &self.stages {
            let Body { position, velocity } = body;
            match stage {
                Stage::Gravity => {
                    body.velocity = velocity + self.kick.splat(h);
                    // Games gather forces before they integrate, so from the substep's start.
                    if let Some(added) = push.at(elapsed, h.times(0.5), start) {
                        body.velocity = body.velocity + added * h;
                    }
                }
                Stage::StepDrag if !is_last => {}
                Stage::Drag | Stage::StepDrag => body.velocity = self.damped(velocity),
                Stage::Cap => body.velocity = self.cap_speed(velocity),
                Stage::Move => body.position = position + velocity * h,
                Stage::MeanMove => {
                    body.position = position + (start.velocity + velocity) * h.times(0.5);
                }
            }
        }
        body
    }

    #[inline(always)]
    fn damped<T: Real>(&self, velocity: Vector<T>) -> Vector<T> {
        let (wind, keep) = (self.wind.splat(velocity.x), velocity.x.splat(self.keep));
        let air = velocity - wind;
        if self.is_linear() {
            return wind + air * keep;
        }
        let (zero, one) = (keep.splat(0.0), keep.splat(1.0));
        let loss = self.losses(air, one - keep, self.quadratic_drag * self.drag_span);
        let kept = Vector::new(
            (one - loss.x).max(zero),
            (one - loss.y).max(zero),
            (one - loss.z).max(zero),
        );
        let air = air.times_each(kept);
        let Some(deceleration) = self.deceleration else {
            return wind + air;
        };
        let most = (deceleration * self.drag_span).splat(keep);
        let slowed = |speed: T, most: T| speed - speed.min(most).max(-most);
        wind + Vector::new(
            slowed(air.x, most.x),
            slowed(air.y, most.y),
            slowed(air.z, most.z),
        )
    }

    /// `linear + quadratic × airspeed` for each axis.
    #[inline(always)]
    fn losses<T: Real>(&self, air: Vector<T>, linear: T, quadratic: f64) -> Vector<T> {
        let losses = if self.drags_each_axis {
            Vector::new(
                air.x.abs().times(quadratic) + linear,
                air.y.abs().times(quadratic) + linear,
                air.z.abs().times(quadratic) + linear,
            )
        } else {
            let loss = air.length().times(quadratic) + linear;
            Vector::new(loss, loss, loss)
        };
        match self.axis_drag {
            Some(scale) => losses.times_each(scale.splat(linear)),
            None => losses,
        }
    }

    #[inline(always)]
    pub fn cap_speed<T: Real>(&self, velocity: Vector<T>) -> Vector<T> {
        match self.speed_cap {
            None => velocity,
            Some(SpeedCap::Length(cap)) => {
                let cap = velocity.x.splat(cap);
                let too_fast = (cap * cap).below(velocity.dot(velocity));
                if !too_fast.any() {
                    return velocity;
                }
                Vector::select(too_fast, velocity * (cap / velocity.length()), velocity)
            }
            Some(SpeedCap::PerAxis(cap)) => {
                let cap = velocity.x.splat(cap);
                Vector::new(
                    velocity.x.min(cap).max(-cap),
                    velocity.y.min(cap).max(-cap),
                    velocity.z.min(cap).max(-cap),
                )
            }
        }
    }

    /// What the speed cap takes off a launch in its first substep.
    pub fn cut_by_cap(&self, mut velocity: Vector) -> Vector {
        if self.stages.is_empty() {
            return velocity - self.cap_speed(velocity);
        }
        let mut cut = Vector::ZERO;
        for stage in &self.stages {
            match stage {
                Stage::Gravity => velocity = velocity + self.kick,
                Stage::Drag => velocity = self.damped(velocity),
                Stage::Cap => {
                    let capped = self.cap_speed(velocity);
                    (cut, velocity) = (cut + (velocity - capped), capped);
                }
                _ => {}
            }
        }
        cut
    }

    /// Gravity and drag.
    #[inline(always)]
    pub fn acceleration<T: Real>(&self, velocity: Vector<T>) -> Vector<T> {
        let like = velocity.x;
        let air = velocity - self.wind.splat(like);
        let losses = self.losses(air, like.splat(self.drag_rate), self.quadratic_drag);
        self.gravity.splat(like) - air.times_each(losses)
    }

    #[inline(always)]
    pub fn rk4<T: Real>(&self, body: Body<T>, elapsed: T, h: T, push: &impl Push<T>) -> Body<T> {
        h.shared(
            #[inline(always)]
            || {
                let velocity = self.cap_speed(body.velocity);
                let next = runge_kutta(
                    Body { velocity, ..body },
                    h,
                    #[inline(always)]
                    |into_step, body| {
                        let own = self.acceleration(body.velocity);
                        match push.at(elapsed + into_step, h.splat(0.0), body) {
                            Some(added) => own + added,
                            None => own,
                        }
                    },
                );
                let velocity = self.cap_speed(next.velocity);
                Body { velocity, ..next }
            },
        )
    }

    /// Follows the continuous curve for a time of `span`, in as many parts as its drag needs.
    #[inline(always)]
    pub fn curve<T: Real>(&self, mut body: Body<T>, span: T, push: &impl Push<T>) -> Body<T> {
        let (zero, mut left) = (span.splat(0.0), span);
        for parts_left in (0..MAX_CURVE_PARTS).rev() {
            let stiffness = self.stiffness((body.velocity - self.wind.splat(span)).length());
            let splits = span.splat(CURVE_PART).below(stiffness * left);
            let unfinished = zero.below(left);
            if parts_left == 0 || !splits.any() {
                return Body::select(unfinished, self.rk4(body, span - left, left, push), body);
            }
            let part = T::select(splits, span.splat(CURVE_PART) / stiffness, left);
            body = Body::select(unfinished, self.rk4(body, span - left, part, push), body);
            left = left - part;
        }
        body
    }

    /// About how many further parts [`Forces::curve`] cuts `span` into, from this velocity.
    #[inline]
    pub fn extra_curve_parts(&self, velocity: Vector, span: f64) -> f64 {
        let stiffness = self.stiffness((velocity - self.wind).length());
        (stiffness * span / CURVE_PART).min(MAX_CURVE_PARTS.into())
    }
}

fn stages_with_cap(game: &Game) -> Vec<Stage> {
    let Integrator::Stages(stages) = &game.integrator else {
        return Vec::new();
    };
    let mut stages = stages.clone();
    if game.speed_cap.is_none() {
        stages.retain(|stage| *stage != Stage::Cap);
    } else if !stages.contains(&Stage::Cap) {
        let is_move = |stage: &Stage| matches!(stage, Stage::Move | Stage::MeanMove);
        stages.insert(stages.iter().position(is_move).unwrap_or(0), Stage::Cap);
    }
    stages
}

/// One classic RK4 step of length `h`. The order of operations is the ROUNDS patch's too.
#[inline(always)]
pub(super) fn runge_kutta<T: Real>(
    body: Body<T>,
    h: T,
    acceleration: impl Fn(T, Body<T>) -> Vector<T>,
) -> Body<T> {
    let (half, two, sixth) = (h.times(0.5), h.splat(2.0), h / h.splat(6.0));
    let a1 = acceleration(h.splat(0.0), body);
    let second = drifted(body, body.velocity, a1, half);
    let a2 = acceleration(half, second);
    let third = drifted(body, second.velocity, a2, half);
    let a3 = acceleration(half, third);
    let fourth = drifted(body, third.velocity, a3, h);
    let a4 = acceleration(h, fourth);
    let velocities = body.velocity + second.velocity * two + third.velocity * two + fourth.velocity;
    drifted(body, velocities, a1 + a2 * two + a3 * two + a4, sixth)
}

#[inline(always)]
fn drifted<T: Real>(body: Body<T>, velocity: Vector<T>, gain: Vector<T>, span: T) -> Body<T> {
    Body {
        position: body.position + velocity * span,
        velocity: body.velocity + gain * span,
    }
}

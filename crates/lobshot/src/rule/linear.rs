//! The closed form of a linear rule.
//!
//! Relative to the wind, one step is x ← x + a·v + b·g and v ← q·v + γ·g, and the four numbers are
//! found by taking the rule's own step. After n steps x = x₀ + A(n)·v₀ + B(n)·g, with
//! A = a·S₁ and B = b·n + a·γ·S₂, where S₁ = Σ qᵏ and S₂ = Σ S₁(k) over k < n. The sums are written
//! with φ₂(x) = (e⁻ˣ − 1 + x)/x², because their plain forms cancel as drag nears zero.
//! The continuous curve is the same with integrals for sums.

use super::forces::{Body, Forces, Unpushed};
use crate::game::{Game, Integrator};
use crate::lanes::Real;
use crate::vector::Vector;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Linear {
    /// The length of a step; 0 for the curve.
    pub dt: f64,
    steps_per_time: f64,
    /// a, b and γ.
    pub travel_per_velocity: f64,
    pub travel_per_gravity: f64,
    pub gain_per_gravity: f64,
    /// 1 − q.
    pub loss: f64,
    /// −ln q.
    pub decay: f64,
    /// `decay / loss`, and φ₂(`decay`): all that sets a sum apart from its integral.
    sum_scale: f64,
    sum_lag: f64,
    pub smooth: Smooth,
    pub gravity: Vector,
    pub wind: Vector,
    /// The wind as it carries a shot, which differs by the engine's rounding of the step.
    pub drift: Vector,
}

/// How the smooth curve through the whole steps begins, in steps. C is the sum of the earlier A.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Smooth {
    /// A′(0), −C′(0) and C″(0).
    pub travel: f64,
    pub lag: f64,
    pub bend: f64,
}

/// A and B at one time, with their first and second derivatives within the present step.
#[derive(Clone, Copy)]
pub(crate) struct Terms {
    pub travel: [f64; 3],
    pub fall: [f64; 3],
    /// The time until the step ends.
    pub left_in_step: f64,
    /// The velocity is `kept`·v₀ + `gained`·g.
    kept: f64,
    gained: f64,
}

impl Linear {
    /// Added accelerations and the speed cap are left out.
    pub fn new(game: &Game, forces: &Forces) -> Option<Self> {
        if !forces.is_linear() {
            return None;
        }
        let curve = Self {
            dt: 0.0,
            steps_per_time: 1.0,
            travel_per_velocity: 1.0,
            travel_per_gravity: 0.0,
            gain_per_gravity: 1.0,
            loss: forces.drag_rate,
            decay: forces.drag_rate,
            sum_scale: 1.0,
            sum_lag: 0.0,
            smooth: Smooth::default(),
            gravity: forces.gravity,
            wind: forces.wind,
            drift: forces.wind,
        };
        match game.integrator {
            Integrator::Curve => Some(curve),
            Integrator::Stages(_) | Integrator::Rk4 => Some(curve.in_steps(game.dt, forces)),
            _ => None,
        }
    }

    fn in_steps(self, dt: f64, forces: &Forces) -> Self {
        let step = |speed: f64, gravity: f64| {
            let body = Body {
                position: Vector::ZERO,
                velocity: Vector::AXES[0] * speed,
            };
            let next = forces.probe(gravity).step(body, &Unpushed);
            (next.position.x, next.velocity.x)
        };
        let (travel_per_velocity, keep) = step(1.0, 0.0);
        let (travel_per_gravity, gain_per_gravity) = step(0.0, 1.0);
        let (loss, decay) = (1.0 - keep, 0.0 - libm::log(keep.max(1e-20)));
        let (sum_scale, sum_lag) = (if loss > 0.0 { decay / loss } else { 1.0 }, phi(decay).1);
        let bend = travel_per_velocity * sum_scale * sum_scale;
        Self {
            dt,
            steps_per_time: 1.0 / dt,
            travel_per_velocity,
            travel_per_gravity,
            gain_per_gravity,
            loss,
            decay,
            sum_scale,
            sum_lag,
            smooth: Smooth {
                travel: travel_per_velocity * sum_scale,
                lag: bend * sum_lag,
                bend,
            },
            drift: forces.wind * (forces.substep * f64::from(forces.substeps) / dt),
            ..self
        }
    }

    #[inline]
    pub fn terms(&self, time: f64) -> Terms {
        let rate = self.steps_per_time;
        let steps = time * rate;
        let whole = if self.dt > 0.0 {
            Real::floor(steps)
        } else {
            steps
        };
        let fraction = steps - whole;
        let (phi1, phi2) = phi(self.decay * whole);
        let sum = self.sum_scale * whole * phi1;
        let sum_of_sums = self.sum_scale * self.sum_scale * whole * (whole * phi2 - self.sum_lag);
        let kept = (1.0 - self.loss * sum).max(0.0);
        let (a, b, gain) = (
            self.travel_per_velocity,
            self.travel_per_gravity,
            self.gain_per_gravity,
        );
        let (travel_step, fall_step) = (a * kept, a * gain * sum + b);
        let bend = travel_step * rate * rate;
        Terms {
            travel: [
                a * sum + travel_step * fraction,
                travel_step * rate,
                -self.loss * bend,
            ],
            fall: [
                b * whole + a * gain * sum_of_sums + fall_step * fraction,
                fall_step * rate,
                gain * bend,
            ],
            left_in_step: (1.0 - fraction) * self.dt,
            kept: kept * (1.0 - self.loss * fraction),
            gained: gain * (sum + kept * fraction),
        }
    }

    /// The centre of the sphere of shots at `time`, from the pivot, and A(`time`), each with its rate.
    #[inline]
    pub fn sphere(&self, inherited: Vector, time: f64) -> ([Vector; 2], [f64; 2]) {
        let (Terms { travel, fall, .. }, air) = (self.terms(time), inherited - self.wind);
        let moved = |order: usize| air * travel[order] + self.gravity * fall[order];
        let centre = [self.drift * time + moved(0), self.drift + moved(1)];
        (centre, [travel[0], travel[1]])
    }

    fn moved(&self, velocity: Vector, time: f64, terms: &Terms) -> Vector {
        self.drift * time + (velocity - self.wind) * terms.travel[0] + self.gravity * terms.fall[0]
    }

    pub fn body_at(&self, launch: Body, time: f64) -> Body {
        let (terms, air) = (self.terms(time), launch.velocity - self.wind);
        Body {
            position: launch.position + self.moved(launch.velocity, time, &terms),
            velocity: self.wind + air * terms.kept + self.gravity * terms.gained,
        }
    }

    /// When a shot launched with `velocity` stops rising along `up`; infinite if it never does.
    pub fn apex_time(&self, velocity: Vector, up: Vector) -> f64 {
        let (air, gravity) = ((velocity - self.wind).dot(up), -self.gravity.dot(up));
        let a = self.travel_per_velocity;
        // A step's rise is linear in S₁.
        let first_rise =
            self.drift.dot(up) / self.steps_per_time + a * air - self.travel_per_gravity * gravity;
        let slowing = a * (air * self.loss + gravity * self.gain_per_gravity);
        if first_rise <= 0.0 {
            return 0.0;
        }
        let sum = first_rise / slowing;
        if slowing <= 0.0 || self.loss * sum >= 1.0 {
            return f64::INFINITY;
        }
        let steps = match self.loss > 0.0 {
            true => -libm::log1p(-self.loss * sum) / self.decay,
            false => sum,
        };
        if self.dt > 0.0 {
            libm::ceil(steps) * self.dt
        } else {
            steps
        }
    }
}

/// φ₁(x) = (1 − e⁻ˣ)/x and φ₂(x) = (1 − φ₁(x))/x, for x ≥ 0.
#[inline]
pub(crate) fn phi(x: f64) -> (f64, f64) {
    if x >= 0.25 {
        let inverse = 1.0 / x;
        let phi1 = (1.0 - libm::exp(-x)) * inverse;
        return (phi1, (1.0 - phi1) * inverse);
    }
    // φ₂ = Σ (−x)ᵏ/(k + 2)!; twelve terms reach the last bit. Paired, they form a shorter chain.
    let square = x * x;
    let pairs = INVERSE_FACTORIALS.as_chunks::<2>().0.iter().rev();
    let phi2 = pairs.fold(0.0, |sum, [even, odd]| sum * square + (even - odd * x));
    (1.0 - x * phi2, phi2)
}

/// 1/2!, 1/3!, …
const INVERSE_FACTORIALS: [f64; 12] = {
    let mut terms = [0.5; 12];
    let mut index = 1;
    while index < terms.len() {
        terms[index] = terms[index - 1] / (index + 2) as f64;
        index += 1;
    }
    terms
};

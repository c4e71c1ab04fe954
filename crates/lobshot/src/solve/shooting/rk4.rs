//! RK4 through even drag, arranged for speed.
//!
//! A step is a chain of four square roots, each waiting for the last. This is the step of
//! [`Forces::rk4`] with every product that does not need the root moved off that chain, so it
//! differs from it by rounding alone. It ignores speed caps.

use crate::game::Integrator;
use crate::lanes::{Flags, Real};
use crate::rule::Rule;
use crate::rule::forces::{Body, Forces};
use crate::vector::Vector;

pub(super) struct Rk4<'a, T> {
    forces: &'a Forces,
    /// The length of a step.
    h: T,
}

impl Rk4<'_, f64> {
    /// Whether a rule's forces are of the kind that this follows, and its steps are RK4 themselves.
    pub fn suits(rule: &Rule) -> bool {
        matches!(rule.game().integrator, Integrator::Curve | Integrator::Rk4)
            && rule.is_plain()
            && rule.forces.is_even()
            && rule.forces.speed_cap.is_none()
    }
}

impl<'a, T: Real> Rk4<'a, T> {
    #[inline(always)]
    pub fn new(forces: &'a Forces, h: T) -> Self {
        Self { forces, h }
    }

    /// Takes a whole number of `steps`, which the caller bounds, in each lane. The bodies take
    /// turns, so that one's square roots overlap with the others' work.
    #[inline(always)]
    pub fn fly(&self, bodies: &mut [Body<T>], steps: T) {
        steps.shared(
            #[inline(always)]
            || {
                let (wind, zero) = (self.forces.wind.splat(steps), steps.splat(0.0));
                for body in bodies.iter_mut() {
                    body.velocity = body.velocity - wind;
                }
                let mut left = steps;
                while zero.below(left).any() {
                    // A lane that has arrived takes steps of no length, which change none of its bits.
                    let h = T::select(zero.below(left), self.h, zero);
                    for body in bodies.iter_mut() {
                        *body = self.step(*body, h);
                    }
                    left = left.plus(-1.0);
                }
                for body in bodies {
                    body.position = body.position + wind * (self.h * steps);
                    body.velocity = body.velocity + wind;
                }
            },
        );
    }

    /// `body` has its velocity relative to the air.
    #[inline(always)]
    fn step(&self, body: Body<T>, h: T) -> Body<T> {
        let (first, half, sixth) = (body.velocity, h.times(0.5), h.times(1.0 / 6.0));
        let second = self.pushed(first, first, half);
        let third = self.pushed(first, second, half);
        let fourth = self.pushed(first, third, h);
        // The stages' velocities already hold the first three accelerations.
        let (early, late) = (second - first, third - first);
        let gain = (early + late + late + (fourth - first)) * h.splat(1.0 / 3.0);
        let middle = second + third;
        Body {
            position: body.position + (first + fourth + middle + middle) * sixth,
            velocity: self.pushed(first + gain, fourth, sixth),
        }
    }

    /// `start`, after the acceleration at the velocity `air` has acted for `span`.
    #[inline(always)]
    fn pushed(&self, start: Vector<T>, air: Vector<T>, span: T) -> Vector<T> {
        let forces = self.forces;
        let mut steady = start + forces.gravity.splat(span) * span;
        if forces.drag_rate != 0.0 {
            steady = steady - air * span.times(forces.drag_rate);
        }
        steady - air * span.times(forces.quadratic_drag) * air.length()
    }
}

//! ROUNDS with TurretsPhysicsPatch 0.2.0, which does everything in `f32`, and a stable variant.

use super::State;
use super::forces::{Body, Forces, runge_kutta};
use crate::acceleration::{self, Acceleration};
use crate::vector::Vector;

/// Below this coefficient the patch takes the exact parabola's step.
const LEAST_DRAG: f32 = 1e-6;

/// The coefficient of −|v|·v that a bullet's drag setting stands for.
pub(super) fn drag_scale(setting: f64) -> f64 {
    f64::from(setting as f32 * 0.0075)
}

/// With z = c·|v|·h a step should keep 1/(1 + z) of the speed. RK4 is 3% off at z = 1, a quarter
/// off at 1.5, and gains speed from about 2.4.
pub(super) fn is_stable(forces: &Forces, velocity: Vector) -> bool {
    let air = (velocity - forces.wind).xyz().map(f64::abs);
    let fastest = air
        .into_iter()
        .fold(forces.terminal_speed_or_zero(), f64::max);
    forces.quadratic_drag * fastest * forces.substep <= 1.0
}

pub(super) fn patch_step(forces: &Forces, added: &[Acceleration], state: State) -> State {
    let (h, time) = (forces.substep as f32, state.time as f32);
    let (body, drag) = (narrow(state.body()), forces.quadratic_drag as f32);
    let (gravity, wind) = (forces.gravity.splat(h), forces.wind.splat(h));
    let end_time = f64::from(time + h);
    // The patch leaves the parabola as soon as an acceleration is known, which rounds differently
    // on machines that learn of it at different times. Here it is left when one starts.
    let is_pushed = added.iter().any(|each| each.start_time() < end_time);
    let next = if drag < LEAST_DRAG && !is_pushed {
        Body {
            position: body.position + body.velocity * h + gravity * (h * h) * 0.5,
            velocity: body.velocity + gravity * h,
        }
    } else {
        runge_kutta(body, h, |into_step, body| {
            let air = body.velocity - wind;
            let slowing = Vector::new(air.x.abs(), air.y.abs(), air.z.abs()) * -drag;
            let own = slowing.times_each(air) + gravity;
            let now = f64::from(time + into_step);
            let push = acceleration::total(added, now, State::of(widen(body), now));
            push.map_or(own, |push| own + push.splat(h))
        })
    };
    State::of(widen(next), end_time)
}

/// Half of the other accelerations, drag's exact solution on each axis, then the other half.
pub(super) fn stable_step(forces: &Forces, added: &[Acceleration], state: State) -> Body {
    let h = forces.substep;
    let kicked = |body: Body, time: f64| {
        let push = acceleration::total(added, state.time + h / 2.0, State::of(body, time));
        body.velocity + (forces.gravity + push.unwrap_or(Vector::ZERO)) * (h / 2.0)
    };
    let start = widen(narrow(state.body()));
    let air = kicked(start, state.time) - forces.wind;
    let z = air
        .xyz()
        .map(|speed| forces.quadratic_drag * speed.abs() * h);
    let kept = z.map(|z| 1.0 / (1.0 + z));
    let travelled = z.map(|z| if z > 0.0 { libm::log1p(z) / z } else { 1.0 });
    let mut body = Body {
        position: start.position + (forces.wind + air.times_each(travelled.into())) * h,
        velocity: forces.wind + air.times_each(kept.into()),
    };
    body.velocity = kicked(body, state.time + h);
    widen(narrow(body))
}

fn narrow(body: Body) -> Body<f32> {
    Body {
        position: body.position.splat(0.0),
        velocity: body.velocity.splat(0.0),
    }
}

fn widen(body: Body<f32>) -> Body {
    let widen =
        |vector: Vector<f32>| Vector::new(vector.x.into(), vector.y.into(), vector.z.into());
    Body {
        position: widen(body.position),
        velocity: widen(body.velocity),
    }
}

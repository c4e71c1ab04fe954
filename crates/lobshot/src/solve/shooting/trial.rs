//! Trial flights: exact ones in the game's own steps, and rough ones that take many steps at once.
//!
//! A rough stride is one step of a fourth-order multirevolution Runge-Kutta method: four of the
//! game's steps stand for N of them. It follows the game's stepping and not the curve beneath it,
//! and as N grows it becomes classic RK4, which serves the rules that are RK4 or a curve themselves.
//! It needs a step that is smooth and does not depend on the time, so it takes single steps onto a
//! speed cap, and under a function of the user's every flight is exact.

use super::by_axis;
use super::rk4::Rk4;
use crate::aim::Shot;
use crate::game::{Integrator, SpeedCap};
use crate::lanes::Real;
use crate::rule::forces::{Body, CURVE_PART, Push, Unpushed};
use crate::rule::linear::Linear;
use crate::rule::{Rule, State};
use crate::solve::{Stance, tuning};
use crate::vector::Vector;

/// The most launches that fly together: one, and its neighbour along each axis.
const MAX_TOGETHER: usize = 4;

/// How closely a flight follows the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fidelity {
    Rough,
    Medium,
    Fine,
    Exact,
}

/// Where a flight has come to, from the pivot.
#[derive(Clone, Copy, Debug)]
pub(super) struct End {
    pub position: Vector,
    /// How fast the position changes, which between two steps is along their segment.
    pub rate: Vector,
    /// The height at which it stopped rising; minus infinity if it has not, or if nobody asked.
    pub peak: f64,
}

impl End {
    /// A shot that is at rest there, and has not peaked.
    pub fn at(position: Vector) -> Self {
        Self {
            position,
            rate: Vector::ZERO,
            peak: f64::NEG_INFINITY,
        }
    }
}

/// A rule's long strides.
#[derive(Clone, Copy)]
pub(in crate::solve) struct Strides<'a> {
    rule: &'a Rule,
    /// The pivot, from which bodies' positions count.
    origin: Vector,
    terminal_speed: f64,
    /// Whether [`Rk4`] can take them.
    is_rk4: bool,
    /// The length of one, in e-foldings.
    e_foldings: f64,
}

impl<'a> Strides<'a> {
    /// `None` if the rule is not known to be smooth, or its drag is too strong for long strides.
    pub fn of(stance: &Stance<'a>) -> Option<Self> {
        let rule = &stance.gun.rule;
        let terminal_speed = rule.forces.terminal_speed_or_zero();
        let shortest = tuning::MIN_STEPS_IN_STRIDE * rule.game().dt;
        let is_gentle = rule.forces.stiffness(terminal_speed) * shortest <= tuning::ROUGH_STRIDE;
        let ignores_cap = rule.forces.speed_cap != speed_cap(rule);
        (rule.is_smooth() && is_gentle && !ignores_cap).then_some(Self {
            rule,
            origin: stance.pivot,
            terminal_speed,
            is_rk4: Rk4::suits(rule),
            e_foldings: tuning::ROUGH_STRIDE,
        })
    }

    fn fine(self) -> Self {
        let e_foldings = tuning::FINE_STRIDE;
        Self { e_foldings, ..self }
    }

    /// Strides that are as good as the rule's own steps: a curve has none, and is followed so closely.
    pub fn exact(self) -> Option<Self> {
        (self.is_rk4 && self.rule.is_curve() && self.rule.linear.is_none()).then(|| self.fine())
    }

    pub fn are_rough(&self) -> bool {
        self.e_foldings == tuning::ROUGH_STRIDE
    }

    /// The time that a stride takes from `body`.
    pub fn span(&self, body: Body) -> f64 {
        let (forces, game) = (&self.rule.forces, self.rule.game());
        let airspeed = (body.velocity - forces.wind).length();
        let stiffness = forces.stiffness(airspeed.max(self.terminal_speed));
        let mut span = self.e_foldings / stiffness;
        for added in &game.accelerations {
            let scales = added.time_scales(self.origin + body.position, body.velocity.length());
            if let Some([turning, to_surface]) = scales {
                let [across, clear] =
                    tuning::PLANET_STRIDE.map(|it| it * self.e_foldings * turning);
                span = Real::min(span, Real::min(Real::max(to_surface, across), clear));
            }
        }
        if let Some(cap) = forces.speed_cap {
            span = span.min(self.span_by_cap(cap, body, stiffness).max(forces.substep));
        }
        match game.integrator {
            Integrator::Stages(_) if span < tuning::MIN_STEPS_IN_STRIDE * game.dt => game.dt,
            Integrator::Stages(_) => Real::floor(span / game.dt) * game.dt,
            Integrator::Rk4 | Integrator::Rounds if span < 2.0 * forces.substep => forces.substep,
            _ => span,
        }
    }

    /// The longest stride that neither meets the cap nor turns far along it.
    fn span_by_cap(&self, cap: SpeedCap, body: Body, stiffness: f64) -> f64 {
        let (forces, game, velocity) = (&self.rule.forces, self.rule.game(), body.velocity);
        let Vector { x, y, z } = velocity;
        let speed = match cap {
            SpeedCap::Length(_) => velocity.length(),
            SpeedCap::PerAxis(_) => x.abs().max(y.abs()).max(z.abs()),
        };
        if self.rule.linear.is_none() || matches!(cap, SpeedCap::PerAxis(_)) {
            let added = self.rule.fields().at(0.0, 0.0, self.placed(body));
            let pull = game.gravity + added.map_or(0.0, |added| 2.0 * added.length());
            return (cap.speed() - speed) / (pull + stiffness * forces.wind.length());
        }
        // A linear rule's velocity moves along a straight line, ever more slowly.
        let push = forces.acceleration(velocity);
        let (size, outward) = (push.length(), velocity.dot(push));
        if (speed / cap.speed() - 1.0).abs() < tuning::NUDGE && self.ridden_cap(velocity).is_some()
        {
            return 0.5 * self.e_foldings * speed / size;
        }
        let inner = cap.speed() - game.gravity * game.dt;
        let room = (inner - speed) * (inner + speed) * size * size;
        match speed < inner {
            true => (Real::sqrt(outward * outward + room) - outward) / (size * size).max(1e-200),
            false => 0.0,
        }
    }

    /// The cap, if a linear rule presses this velocity against it. It then stays there, and only turns.
    fn ridden_cap(&self, velocity: Vector) -> Option<f64> {
        let (forces, is_staged) = (
            &self.rule.forces,
            matches!(self.rule.game().integrator, Integrator::Stages(_)),
        );
        let Some(SpeedCap::Length(cap)) = forces.speed_cap else {
            return None;
        };
        let is_on = (velocity.dot(velocity) / (cap * cap) - 1.0).abs() < tuning::ON_CAP;
        let is_pressed = || forces.acceleration(velocity).dot(velocity) > 0.0;
        (is_on && is_staged && self.rule.linear.is_some() && is_pressed()).then_some(cap)
    }

    /// A body with its position from the world's origin.
    pub fn placed(&self, body: Body) -> Body {
        let position = self.origin + body.position;
        Body { position, ..body }
    }

    /// Moves each body on by a time of `span`, which [`Rk4`] takes in so many `parts`.
    fn advance_all(&self, bodies: &mut [Body], span: f64, parts: f64) {
        match self.is_rk4 {
            true => Rk4::new(&self.rule.forces, span / parts).fly(bodies, parts),
            false => bodies
                .iter_mut()
                .for_each(|body| *body = self.advance(*body, span)),
        }
    }

    /// The body after so many of the game's own `steps`, if each is one that [`Rk4`] takes faster.
    fn hurry(&self, body: Body, steps: f64) -> Option<Body> {
        let (forces, mut bodies) = (&self.rule.forces, [body]);
        let fastest = (body.velocity - forces.wind)
            .length()
            .max(self.terminal_speed);
        let (step, count) = match self.rule.is_curve() {
            true => (self.rule.game().dt, steps),
            false => (forces.substep, steps * f64::from(forces.substeps)),
        };
        (self.is_rk4 && forces.stiffness(fastest) * step < CURVE_PART).then(|| {
            Rk4::new(forces, step).fly(&mut bodies, count);
            bodies[0]
        })
    }

    /// The body a time of `span` later.
    pub fn advance(&self, body: Body, span: f64) -> Body {
        let (forces, game) = (&self.rule.forces, self.rule.game());
        if self.is_rk4 {
            let mut bodies = [body];
            self.advance_all(&mut bodies, span, 1.0);
            return bodies[0];
        }
        if !matches!(game.integrator, Integrator::Stages(_)) {
            if game.accelerations.is_empty() {
                return forces.rk4(body, 0.0, span, &Unpushed);
            }
            let mut next = forces.rk4(self.placed(body), 0.0, span, &self.rule.fields());
            next.position = next.position - self.origin;
            return next;
        }
        let steps = span / game.dt;
        let first = self.change(body);
        if steps < 1.5 {
            return shifted(body, first, steps);
        }
        // The method's stages leave the cap a little, where one step would throw them back at once.
        let cap = self.ridden_cap(body.velocity);
        let held = |body: Body| Body {
            velocity: cap.map_or(body.velocity, |cap| body.velocity.normalized() * cap),
            ..body
        };
        let (body, first) = match cap {
            Some(_) => (held(body), self.change(held(body))),
            None => (body, first),
        };
        // With ε = 1/N these weights meet the eight conditions of order four against N Euler steps.
        let epsilon = (1.0 / steps).min(0.5);
        let (last_node, scale) = (1.0 - epsilon, 1.0 - 2.0 * epsilon);
        let [late, early] = [1.0 - 3.0 * epsilon, 1.0 + epsilon];
        let second = self.change(held(shifted(body, first, 0.5 * last_node * steps)));
        let third = self.change(held(shifted(body, second, 0.5 * last_node * steps)));
        let inner = scale * steps / early;
        let ahead = shifted(body, first, epsilon * steps);
        let ahead = shifted(ahead, second, 4.0 * epsilon * inner);
        let fourth = self.change(held(shifted(ahead, third, late * inner)));
        let outer = early * steps / (6.0 * last_node);
        let middle = scale * steps / (3.0 * last_node * last_node);
        let body = shifted(shifted(body, first, outer), fourth, outer);
        held(shifted(
            shifted(body, second, early * middle),
            third,
            late * middle,
        ))
    }

    /// The greatest height in a stride of `span` from `from`, in which the rise changes sign.
    fn peak(&self, from: Body, span: f64, [before, after]: [f64; 2]) -> f64 {
        let (up, game) = (self.rule.up(), self.rule.game());
        let turn = span * before / (before - after);
        if !matches!(game.integrator, Integrator::Stages(_)) {
            // The rise is not quite even, so the top lies a little to one side.
            let top = self.advance(from, turn);
            let rise = top.velocity.dot(up);
            return top.position.dot(up) + rise * rise * span / (2.0 * (before - after));
        }
        // A path of steps peaks at one of its corners. Drag brings the turn forward.
        let first = Real::floor((1.0 - tuning::ROUGH_STRIDE) * turn / game.dt);
        let (mut body, mut peak) = (self.advance(from, first * game.dt), f64::NEG_INFINITY);
        let mut steps_left = span / game.dt - first;
        while body.position.dot(up) > peak && steps_left > -0.5 {
            peak = body.position.dot(up);
            // Far from the top, half of the way there is one stride.
            let to_top = body.velocity.dot(up) / (before - after) * span / game.dt;
            let steps = Real::floor(0.5 * to_top.min(steps_left)).max(1.0);
            (body, steps_left) = (self.advance(body, steps * game.dt), steps_left - steps);
        }
        peak
    }

    /// The body after one of the game's steps, which in the stable ROUNDS rule can take many strides.
    fn step(&self, mut body: Body) -> Body {
        let game = self.rule.game();
        if !matches!(game.integrator, Integrator::RoundsStable) {
            return self.advance(body, game.dt);
        }
        let mut left = game.dt;
        while left > 0.0 {
            let span = self.span(body).max(1e-3 * game.dt).min(left);
            (body, left) = (self.advance(body, span), left - span);
        }
        body
    }

    /// What one of the game's steps adds to a body.
    #[inline(never)]
    fn change(&self, body: Body) -> Body {
        let (forces, velocity) = (&self.rule.forces, body.velocity);
        if self.rule.game().accelerations.is_empty() {
            let position = Vector::ZERO;
            let mut next = forces.step(Body { position, velocity }, &Unpushed);
            next.velocity = next.velocity - velocity;
            return next;
        }
        let start = self.placed(body);
        shifted(forces.step(start, &self.rule.fields()), start, -1.0)
    }
}

fn shifted(body: Body, change: Body, times: f64) -> Body {
    Body {
        position: body.position + change.position * times,
        velocity: body.velocity + change.velocity * times,
    }
}

/// The speed cap, if the rule's step heeds it.
pub(super) fn speed_cap(rule: &Rule) -> Option<SpeedCap> {
    let is_own_step = rule.is_f32() || matches!(rule.game().integrator, Integrator::Custom(_));
    rule.forces.speed_cap.filter(|_| !is_own_step)
}

/// The flights of one search, and what they have cost.
pub(super) struct Trials<'a> {
    stance: &'a Stance<'a>,
    strides: Option<Strides<'a>>,
    finds_peaks: bool,
    steps_left: f64,
    /// Whether a flight gave numbers that are not finite.
    pub has_blown_up: bool,
}

impl<'a> Trials<'a> {
    pub fn new(stance: &'a Stance<'a>, finds_peaks: bool) -> Self {
        Self {
            stance,
            strides: Strides::of(stance),
            finds_peaks,
            steps_left: tuning::STEP_BUDGET,
            has_blown_up: false,
        }
    }

    pub fn is_spent(&self) -> bool {
        self.steps_left < 0.0
    }

    /// Whether a rough flight differs from an exact one.
    pub fn are_rough(&self) -> bool {
        self.strides.is_some()
    }

    /// Whether a fine flight from `start` is much cheaper than an exact one.
    pub fn has_fine(&self, mut start: Body) -> bool {
        // Drag soon slows a fast launch, and the strides then lengthen.
        start.velocity = start.velocity * 0.25;
        let shortest = 0.5 * tuning::MIN_STEPS_IN_STRIDE * self.stance.gun.rule.game().dt;
        (self.strides).is_some_and(|strides| strides.fine().span(start) > shortest)
    }

    /// The rule's closed form, if it holds for this flight.
    pub fn closed_form(&self, start: Body, time: f64) -> Option<&'a Linear> {
        let rule = &self.stance.gun.rule;
        let linear = rule.linear.as_ref()?;
        let is_free = rule.forces.speed_cap.is_none()
            || !self.stance.may_be_capped(Shot {
                velocity: start.velocity,
                time,
            });
        is_free.then_some(linear)
    }

    pub fn fly(&mut self, start: Body, time: f64, fidelity: Fidelity) -> Option<End> {
        self.fly_together([start], time, fidelity).map(|[end]| end)
    }

    /// Flies launches that are nearly the same. They take the same strides, so that the differences
    /// between their ends are smooth.
    #[inline]
    pub fn fly_together<const N: usize>(
        &mut self,
        mut bodies: [Body; N],
        time: f64,
        fidelity: Fidelity,
    ) -> Option<[End; N]> {
        let mut ends = [End::at(Vector::ZERO); N];
        self.fly_all(&mut bodies, &mut ends, time, fidelity)?;
        Some(ends)
    }

    #[inline(never)]
    fn fly_all(
        &mut self,
        bodies: &mut [Body],
        ends: &mut [End],
        time: f64,
        fidelity: Fidelity,
    ) -> Option<()> {
        self.steps_left -= 8.0;
        if self.is_spent() || time > self.stance.gun.rule.longest_flight() {
            return None;
        }
        match (self.closed_form(bodies[0], time), self.strides, fidelity) {
            (Some(linear), ..) => {
                for (body, end) in bodies.iter().zip(&mut *ends) {
                    *end = self.closed_end(linear, *body, time);
                }
            }
            (_, Some(strides), Fidelity::Rough) => {
                self.stride(strides, bodies, ends, time)?;
            }
            (_, Some(strides), Fidelity::Medium) => {
                let e_foldings = tuning::MEDIUM_STRIDE;
                self.stride(
                    Strides {
                        e_foldings,
                        ..strides
                    },
                    bodies,
                    ends,
                    time,
                )?;
            }
            (_, Some(strides), Fidelity::Fine) => {
                self.stride(strides.fine(), bodies, ends, time)?;
            }
            _ => {
                for (body, end) in bodies.iter().zip(&mut *ends) {
                    let stepped = self.step(*body, time, fidelity);
                    self.has_blown_up |= stepped.is_none() && !self.is_spent();
                    *end = stepped?;
                }
            }
        }
        let is_finite = |end: &End| end.position.is_finite() && end.rate.is_finite();
        if ends.iter().all(is_finite) {
            return Some(());
        }
        self.has_blown_up = true;
        None
    }

    fn closed_end(&self, linear: &Linear, start: Body, time: f64) -> End {
        let ([moved, rate], _) = linear.sphere(start.velocity, time);
        End {
            position: start.position + moved,
            rate,
            peak: self.closed_peak(start, time),
        }
    }

    /// [`End::peak`] by the closed form, if there is one.
    pub fn closed_peak(&self, start: Body, time: f64) -> f64 {
        let rule = &self.stance.gun.rule;
        let Some(linear) = rule.linear.as_ref().filter(|_| self.finds_peaks) else {
            return f64::NEG_INFINITY;
        };
        match linear.apex_time(start.velocity, rule.up()) {
            turn if turn < time => linear.body_at(start, turn).position.dot(rule.up()),
            _ => f64::NEG_INFINITY,
        }
    }

    /// Strides to the last whole step before `time`, and then along that step's segment.
    fn stride(
        &mut self,
        strides: Strides<'_>,
        bodies: &mut [Body],
        ends: &mut [End],
        time: f64,
    ) -> Option<()> {
        let rule = strides.rule;
        let (dt, up) = (rule.game().dt, rule.up());
        let whole = match rule.is_curve() {
            true => time,
            false => Real::floor(time / dt) * dt,
        };
        let (mut left, mut is_settled) = (whole, false);
        // Short strides hardly differ, so a run of them need not wait for each one's length.
        let is_run =
            strides.is_rk4 && strides.e_foldings == tuning::FINE_STRIDE && !self.finds_peaks;
        let run = if is_run { tuning::FINE_RUN } else { 1.0 };
        while left > 1e-12 * whole && !is_settled {
            self.steps_left -= 4.0 * f64::from(rule.forces.substeps) * bodies.len() as f64 * run;
            if self.is_spent() {
                return None;
            }
            let (leader, span) = (bodies[0], (run * strides.span(bodies[0])).min(left));
            let mut starts = [leader; MAX_TOGETHER];
            starts[..bodies.len()].copy_from_slice(bodies);
            strides.advance_all(bodies, span, run);
            for ((body, end), from) in bodies.iter().zip(&mut *ends).zip(starts) {
                let [before, after] = [from, *body].map(|body| body.velocity.dot(up));
                if self.finds_peaks && before > 0.0 && after <= 0.0 {
                    end.peak = end.peak.max(strides.peak(from, span, [before, after]));
                }
                end.rate = (body.position - from.position) * (1.0 / span);
            }
            left -= span;
            let change = bodies[0].velocity - leader.velocity;
            let least = tuning::SETTLED * tuning::SETTLED * leader.velocity.dot(leader.velocity);
            is_settled = change.dot(change) < least && span >= dt;
            if !change.is_finite() {
                break;
            }
        }
        for (body, end) in bodies.iter().zip(ends) {
            end.position = body.position + end.rate * left;
            end.rate = body.velocity;
            if !rule.is_curve() {
                end.rate = (strides.step(*body).position - body.position) * (1.0 / dt);
                end.position = end.position + end.rate * (time - whole);
            }
        }
        Some(())
    }

    /// Takes the game's own steps, or leaps that differ from them only by rounding.
    fn step(&mut self, mut start: Body, time: f64, fidelity: Fidelity) -> Option<End> {
        let rule = &self.stance.gun.rule;
        let stair = by_axis::stair(rule).filter(|_| fidelity != Fidelity::Exact);
        let (dt, up) = (rule.game().dt, rule.up());
        // Where the place matters neither to the forces nor to the rounding of `f32`, leaving it out
        // keeps a far corner of the world as precise as its middle.
        let origin = match (rule.is_plain() && !rule.is_f32()) || by_axis::stair(rule).is_some() {
            true => Vector::ZERO,
            false => self.stance.pivot,
        };
        start.position = start.position + origin;
        let (steps, mut peak) = (time / dt, f64::NEG_INFINITY);
        let whole = Real::floor(steps);
        let substeps = f64::from(rule.forces.substeps);
        self.steps_left -= substeps * if stair.is_some() { 0.0 } else { steps };
        let mut state = State::of(start, 0.0);
        let mut step = 0.0;
        while step <= whole {
            if !rule.pay(state, &mut self.steps_left) {
                return None;
            }
            let has_peaked =
                rule.ends_falling() && up.dot(state.velocity.into()) < 0.0 && step > 0.0;
            if let Some(strides) = self.strides.filter(|_| has_peaked || !self.finds_peaks)
                && let Some(body) = strides.hurry(state.body(), whole - step)
            {
                if self.finds_peaks {
                    peak = peak.max(up.dot(state.body().position - origin));
                }
                (state, step) = (State::of(body, whole * dt), whole);
            }
            step += 1.0;
            let next = rule.advance(state, step)?;
            let is_last = step > whole;
            let end = match is_last {
                true => rule.between(state, next, steps - whole).body(),
                false => next.body(),
            };
            if self.finds_peaks {
                let (from, span) = (state.body(), if is_last { steps - whole } else { 1.0 } * dt);
                let [before, after] = [from, end].map(|body| body.velocity.dot(up));
                let turns = rule.is_curve() && before > 0.0 && after <= 0.0;
                let rest = if turns {
                    before * before * span / (2.0 * (before - after))
                } else {
                    0.0
                };
                peak = peak.max((from.position - origin).dot(up) + rest);
            }
            if is_last {
                let rate = match rule.is_curve() {
                    true => end.velocity,
                    false => (next.body().position - state.body().position) * (1.0 / dt),
                };
                let position = end.position - origin;
                return Some(End {
                    position,
                    rate,
                    peak,
                });
            }
            state = match stair {
                Some(stair) => {
                    let ends = [state.body(), next.body()];
                    let (body, count) = by_axis::leap(rule, stair, ends, whole - step);
                    (step, self.steps_left) = (step + count, self.steps_left - 2.0 * substeps);
                    State::of(body, step * dt)
                }
                None => next,
            };
        }
        None
    }
}

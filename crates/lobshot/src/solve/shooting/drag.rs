//! The SIMD fast path for quadratic drag: Newton's method on the direction and the flight time.
//!
//! It needs a fixed speed, even drag, and a target so slow and steady that there are at most two
//! arcs. It starts outside both (along the line of sight, or straight up) and works inward on rough
//! flights of a few long RK4 steps. A flight in the game's own steps confirms the hit.
//!
//! Where the game's steps are themselves RK4, and shorter than the tolerance needs, a fine flight
//! and a still finer one confirm it instead. By Richardson's estimate, their difference bounds what
//! any shorter step could change.
//!
//! Each lane keeps its own step and iteration counts, and is frozen when done, so its bits don't
//! depend on its neighbours.

use super::rk4::Rk4;
use crate::lanes::{Flags, Real};
use crate::rule::forces::{Body, Unpushed};
use crate::rule::{MAX_FLIGHT_STEPS, Rule};
use crate::solve::kernel::Lanes;
use crate::solve::{Stance, Wanted, tuning};
use crate::vector::{Inverse, Vector};

#[derive(Clone, Debug)]
pub(crate) struct DragKernel {
    speed: f64,
    barrel: f64,
    tolerance: f64,
    /// How fast drag undoes a change of velocity, at the greater of launch and terminal speed.
    stiffness: f64,
    terminal_speed: f64,
    /// The speed that in a vacuum would stay up about as long.
    lob_speed: f64,
    /// Whether the game's step is so near the true curve that a finer flight predicts it.
    is_smooth: bool,
    /// Whether the game's step is one RK4 step without a cap, which [`Rk4`] takes faster.
    is_plain_rk4: bool,
}

/// One target in each lane, relative to the pivot.
struct Task<'a, T> {
    kernel: &'a DragKernel,
    rule: &'a Rule,
    inherited: Vector<T>,
    offset: Vector<T>,
    target_velocity: Vector<T>,
}

#[derive(Clone, Copy)]
struct Guess<T> {
    direction: Vector<T>,
    time: T,
}

/// How a miss turns into a correction: two turns, along `turns`, and a change of time.
#[derive(Clone, Copy)]
struct InverseJacobian<T> {
    turns: [Vector<T>; 2],
    inverse: Inverse<T>,
    /// Positive where the shots overtake the target (the low arc), negative where they fall away.
    determinant: T,
}

impl DragKernel {
    pub fn new(rule: &Rule, speed: f64, barrel: f64, tolerance: f64) -> Option<Self> {
        let (forces, game) = (&rule.forces, rule.game());
        if !(forces.is_even() && rule.ends_falling()) || rule.is_f32() {
            return None;
        }
        let terminal_speed = forces.terminal_speed_or_zero();
        let stiffness = forces.stiffness(speed.max(terminal_speed));
        let drag_in_gravities =
            (forces.drag_rate + forces.quadratic_drag * speed) * speed / game.gravity;
        Some(Self {
            speed,
            barrel,
            tolerance,
            stiffness,
            terminal_speed,
            lob_speed: speed / (1.0 + drag_in_gravities).sqrt().sqrt(),
            is_smooth: Rk4::suits(rule) && 2.0 * stiffness * game.dt < tuning::FINE_STRIDE,
            is_plain_rk4: Rk4::suits(rule) && !rule.is_curve() && forces.substeps == 1,
        })
    }

    #[inline(never)]
    pub(in crate::solve) fn solve_one(
        &self,
        stance: &Stance<'_>,
        offset: Vector,
        target_velocity: Vector,
        wanted: Wanted,
    ) -> [Lanes<f64>; 2] {
        self.solve(stance, offset, target_velocity, wanted)
    }

    #[inline(always)]
    pub(in crate::solve) fn solve<T: Real>(
        &self,
        stance: &Stance<'_>,
        offset: Vector<T>,
        target_velocity: Vector<T>,
        wanted: Wanted,
    ) -> [Lanes<T>; 2] {
        let task = Task {
            kernel: self,
            rule: &stance.gun.rule,
            inherited: stance.inherited.splat(offset.x),
            offset,
            target_velocity,
        };
        let mut arcs = [Lanes {
            launch: offset,
            time: offset.x,
            is_solved: task.is_simple(),
        }; 2];
        let (first, last) = (wanted == Wanted::High, wanted != Wanted::Low);
        let (first, last) = (usize::from(first), usize::from(last));
        for index in first..last + 1 {
            arcs[index] = task.arc(index == 1, arcs[first].is_solved);
        }
        [arcs[first], arcs[last]]
    }
}

impl<T: Real> Task<'_, T> {
    /// Whether there are at most two arcs: the target is beyond the muzzle, nothing moves fast
    /// beside the shot, and the target does not sink so fast that falling shots meet it again.
    #[inline(always)]
    fn is_simple(&self) -> T::Flags {
        let (like, kernel) = (self.offset.x, self.kernel);
        let wind = self.rule.forces.wind.splat(like);
        let (target, shooter) = (self.target_velocity - wind, self.inherited - wind);
        let sinking = -target.dot(self.rule.up().splat(like));
        (target.length() + shooter.length()).below(like.splat(kernel.speed / 3.0))
            & sinking.below(like.splat(kernel.terminal_speed / 2.0))
            & like
                .splat(1.001 * kernel.barrel)
                .below(self.offset.length())
    }

    #[inline(always)]
    fn arc(&self, is_high: bool, is_wanted: T::Flags) -> Lanes<T> {
        let zero = self.offset.x.splat(0.0);
        let (mut guess, jacobian, mut is_open) = self.rough(self.first_guess(is_high), is_wanted);
        let side = if is_high { -1.0 } else { 1.0 };
        is_open = is_open & zero.below(jacobian.determinant.times(side));
        let mut is_solved = is_open.none();
        if self.kernel.is_smooth && is_open.any() {
            guess = self.finer(guess, &jacobian, is_open);
            is_solved = self.is_checked_hit(guess, is_open);
            is_open = is_open & !is_solved;
        }
        for _ in 0..tuning::KERNEL_MAX_FLIGHTS {
            let steps = guess.time / zero.splat(self.rule.game().dt);
            is_open = is_open & steps.below(zero.splat(MAX_FLIGHT_STEPS.into()));
            if !is_open.any() {
                break;
            }
            let end = self.fly_truly(
                self.launch(guess.direction),
                T::select(is_open, steps, zero),
            );
            let miss = self.miss(end, guess.time);
            let is_hit = miss
                .length()
                .at_most(zero.splat(0.9 * self.kernel.tolerance));
            (is_solved, is_open) = (is_solved | (is_open & is_hit), is_open & !is_hit);
            guess = jacobian.corrected(guess, miss, is_open);
        }
        Lanes {
            launch: guess.direction * zero.splat(self.kernel.speed),
            time: guess.time,
            is_solved,
        }
    }

    #[inline(always)]
    fn first_guess(&self, is_high: bool) -> Guess<T> {
        let (like, kernel, forces) = (self.offset.x, self.kernel, &self.rule.forces);
        let (up, gravity) = (self.rule.up().splat(like), self.rule.game().gravity);
        let time = if is_high {
            let lob = like.splat(kernel.lob_speed);
            let landing_squared = lob * lob - self.offset.dot(up).times(2.0 * gravity);
            (lob + landing_squared.max(lob * lob.times(0.04)).sqrt()).times(1.0 / gravity)
        } else {
            // The start of the series for (eˣ − 1)/x, the slowing of a straight flight.
            let distance = self.offset.length().plus(-kernel.barrel);
            let x = distance.times(forces.quadratic_drag + forces.drag_rate / kernel.speed);
            distance.times(1.0 / kernel.speed) * (x.times(1.0 / 6.0).plus(0.5) * x).plus(1.0)
        };
        let lead = self.offset + (self.target_velocity - self.inherited) * time;
        let direction = if is_high {
            lead.across(up) + up * time.times(0.8 * kernel.lob_speed)
        } else {
            lead + up * (time * time).times(0.5 * gravity)
        };
        Guess {
            direction: direction.normalized(),
            time,
        }
    }

    /// Newton's method on rough flights. Also gives the last jacobian, and the lanes that converged.
    #[inline(always)]
    fn rough(
        &self,
        mut guess: Guess<T>,
        mut is_open: T::Flags,
    ) -> (Guess<T>, InverseJacobian<T>, T::Flags) {
        self.offset.x.shared(
            #[inline(always)]
            || {
                let like = guess.time;
                let sideways = self.rule.up().splat(like).cross(self.offset);
                let near_enough = self.offset.length().times(tuning::KERNEL_ROUGH_MISS);
                let mut is_done = is_open.none();
                let mut jacobian = InverseJacobian {
                    turns: [sideways; 2],
                    inverse: Inverse {
                        rows: [sideways; 3],
                    },
                    determinant: like,
                };
                for _ in 0..tuning::KERNEL_MAX_ROUNDS {
                    let steps = self.steps(guess.time, tuning::KERNEL_ROUGH_STRIDE);
                    is_open = is_open & steps.at_most(like.splat(tuning::KERNEL_MAX_STRIDES));
                    if !is_open.any() {
                        break;
                    }
                    let aside = sideways.across(guess.direction).normalized();
                    let turns = [aside, guess.direction.cross(aside)];
                    let mut bodies = [
                        self.launch(guess.direction),
                        self.launch(guess.direction + turns[0] * like.splat(tuning::NUDGE)),
                        self.launch(guess.direction + turns[1] * like.splat(tuning::NUDGE)),
                    ];
                    self.fly_roughly(&mut bodies, guess.time, steps, is_open);
                    let [end, first, second] = bodies;
                    let (inverse, determinant) = Inverse::of([
                        (first.position - end.position) * like.splat(1.0 / tuning::NUDGE),
                        (second.position - end.position) * like.splat(1.0 / tuning::NUDGE),
                        end.velocity - self.target_velocity,
                    ]);
                    let fresh = InverseJacobian {
                        turns,
                        inverse,
                        determinant,
                    };
                    jacobian = InverseJacobian::select(is_open, fresh, jacobian);
                    let miss = self.miss(end, guess.time);
                    guess = jacobian.corrected(guess, miss, is_open);
                    let is_near = miss.length().below(near_enough);
                    (is_done, is_open) = (is_done | (is_open & is_near), is_open & !is_near);
                }
                (guess, jacobian, is_done)
            },
        )
    }

    #[inline(always)]
    fn finer(&self, guess: Guess<T>, jacobian: &InverseJacobian<T>, is_open: T::Flags) -> Guess<T> {
        let mut bodies = [self.launch(guess.direction)];
        self.fly_roughly(
            &mut bodies,
            guess.time,
            self.steps(guess.time, tuning::FINE_STRIDE),
            is_open,
        );
        let ([end], dt) = (bodies, self.rule.game().dt);
        let miss = self.miss(end, guess.time);
        let on_curve = jacobian.corrected(guess, miss, is_open);
        if self.rule.is_curve() {
            return on_curve;
        }
        // Between two steps the game's straight segment cuts the curve's corner.
        let steps = on_curve.time.times(1.0 / dt);
        let fraction = steps - steps.floor();
        let sag = (fraction - fraction * fraction).times(0.5 * dt * dt);
        jacobian.corrected(
            on_curve,
            self.rule.forces.acceleration(end.velocity) * sag,
            is_open,
        )
    }

    /// Whether a still finer flight hits too, on a path so smooth that the game's own then does.
    #[inline(always)]
    fn is_checked_hit(&self, guess: Guess<T>, is_open: T::Flags) -> T::Flags {
        let (like, game) = (guess.time, self.rule.game());
        let fraction = match self.rule.is_curve() {
            true => like.splat(0.0),
            false => guess.time / like.splat(game.dt) - (guess.time / like.splat(game.dt)).floor(),
        };
        let strides = self.steps(guess.time, tuning::FINE_STRIDE);
        let strides = strides.times(1.0 / tuning::CHECKING_STRIDE).ceil();
        let mut bodies = [self.launch(guess.direction)];
        self.fly_roughly(
            &mut bodies,
            guess.time - fraction.times(game.dt),
            strides,
            is_open,
        );
        let end = self.fly_by_rule(bodies[0], T::select(is_open, fraction, like.splat(0.0)));

        let up = self.rule.up().splat(like);
        let air = end.velocity - self.rule.forces.wind.splat(like);
        let sharpest = (guess.time / strides).times(tuning::SMOOTH_TURN * game.gravity);
        let accepted = like.splat(tuning::ACCEPTED_MISS * self.kernel.tolerance);
        is_open
            & sharpest.below(air.across(up).length())
            & self.miss(end, guess.time).length().at_most(accepted)
    }

    #[inline(always)]
    fn launch(&self, direction: Vector<T>) -> Body<T> {
        Body {
            position: direction * direction.x.splat(self.kernel.barrel),
            velocity: direction * direction.x.splat(self.kernel.speed) + self.inherited,
        }
    }

    #[inline(always)]
    fn miss(&self, end: Body<T>, time: T) -> Vector<T> {
        end.position - self.offset - self.target_velocity * time
    }

    #[inline(always)]
    fn steps(&self, time: T, e_foldings: f64) -> T {
        time.times(self.kernel.stiffness / e_foldings)
            .floor()
            .plus(1.0)
    }

    #[inline(always)]
    fn fly_roughly(&self, bodies: &mut [Body<T>], time: T, steps: T, is_open: T::Flags) {
        let rk4 = Rk4::new(&self.rule.forces, time / steps);
        rk4.fly(bodies, T::select(is_open, steps, time.splat(0.0)));
    }

    /// The body after `steps` of the game's own, a fraction included.
    #[inline(always)]
    fn fly_truly(&self, body: Body<T>, steps: T) -> Body<T> {
        let (forces, mut bodies) = (&self.rule.forces, [body]);
        if self.kernel.is_plain_rk4 {
            let whole = steps.floor();
            Rk4::new(forces, steps.splat(forces.substep)).fly(&mut bodies, whole);
            return self.fly_by_rule(bodies[0], steps - whole);
        }
        self.fly_by_rule(body, steps)
    }

    #[inline(always)]
    fn fly_by_rule(&self, mut body: Body<T>, steps: T) -> Body<T> {
        steps.shared(
            #[inline(always)]
            || {
                let (forces, dt, is_curve) =
                    (&self.rule.forces, self.rule.game().dt, self.rule.is_curve());
                let (zero, one) = (steps.splat(0.0), steps.splat(1.0));
                let (mut end, mut left) = (body, steps);
                while zero.below(left).any() {
                    let next = match is_curve {
                        true => forces.curve(body, left.min(one).times(dt), &Unpushed),
                        false => forces.step(body, &Unpushed),
                    };
                    let is_last = zero.below(left) & left.at_most(one);
                    if is_last.any() {
                        end = Body::select(
                            is_last,
                            if is_curve {
                                next
                            } else {
                                body.toward(next, left)
                            },
                            end,
                        );
                    }
                    (body, left) = (next, left - one);
                }
                end
            },
        )
    }
}

impl<T: Real> InverseJacobian<T> {
    /// Newton's step, cut to a turn of 0.4 radians and to half the flight time.
    #[inline(always)]
    fn corrected(&self, guess: Guess<T>, miss: Vector<T>, is_open: T::Flags) -> Guess<T> {
        guess.time.shared(
            #[inline(always)]
            || {
                let (change, one) = (self.inverse.apply(miss), guess.time.splat(1.0));
                let turn = (change.x.abs() + change.y.abs()).times(2.5);
                let scale = one / turn.max(change.z.abs().times(2.0) / guess.time).max(one);
                let turned =
                    guess.direction - (self.turns[0] * change.x + self.turns[1] * change.y) * scale;
                Guess {
                    direction: Vector::select(is_open, turned.normalized(), guess.direction),
                    time: T::select(is_open, guess.time - change.z * scale, guess.time),
                }
            },
        )
    }

    #[inline(always)]
    fn select(flags: T::Flags, yes: Self, mut no: Self) -> Self {
        for (old, new) in no.turns.iter_mut().zip(yes.turns) {
            *old = Vector::select(flags, new, *old);
        }
        for (old, new) in no.inverse.rows.iter_mut().zip(yes.inverse.rows) {
            *old = Vector::select(flags, new, *old);
        }
        no.determinant = T::select(flags, yes.determinant, no.determinant);
        no
    }
}

//! The launch that meets the target at a given time, which every request is a search over.
//!
//! A launch is written as one vector, the *reach*: from the centre of the sphere of shots to the
//! target. Its direction is the barrel's. With a free speed its length sets the speed; with a fixed
//! one, whatever exceeds the sphere's radius is the gap by which the shot falls short. For a linear
//! rule the reach is a subtraction. For others it is found by shooting with the game's own step,
//! where the nearest linear rule gives the first guess and makes the problem well scaled.

use crate::rule::State;
use crate::rule::linear::{Linear, phi};
use crate::solve::Problem;
use crate::vector::{Inverse, Vector};

/// The steps, substeps counted, that the trial flights of one search may take in all.
const STEP_BUDGET: f64 = 4e6;
const MAX_CORRECTIONS: u32 = 32;

#[derive(Clone, Copy, Debug)]
pub(in crate::solve) struct Launch {
    pub direction: Vector,
    /// Negative if a free speed would have to carry the shot back into the barrel.
    pub speed: f64,
    /// How far the target is beyond a shot of fixed speed.
    pub gap: f64,
    /// The length of the reach.
    pub distance: f64,
}

pub(in crate::solve) struct Launcher<'a> {
    problem: &'a Problem<'a>,
    linear: Option<&'a Linear>,
    fixed_speed: Option<f64>,
    /// What the last solve added to its first guess, per unit of time, and its slopes.
    last: Option<(Vector, Inverse)>,
    steps_left: f64,
    /// Whether a trial flight gave numbers that are not finite.
    pub has_blown_up: bool,
}

impl<'a> Launcher<'a> {
    pub fn new(problem: &'a Problem<'a>, linear: Option<&'a Linear>, speed: Option<f64>) -> Self {
        Self {
            problem,
            linear,
            fixed_speed: speed,
            last: None,
            steps_left: STEP_BUDGET,
            has_blown_up: false,
        }
    }

    pub fn is_spent(&self) -> bool {
        self.steps_left < 0.0
    }

    pub fn at(&mut self, time: f64) -> Option<Launch> {
        let (offset, inherited) = (self.problem.offset_at(time), self.problem.stance.inherited);
        if !offset.is_finite() {
            self.has_blown_up = true;
            return None;
        }
        let launch = if let Some(linear) = self.linear {
            let (centre, travel) = linear.sphere(inherited, time);
            self.launch(offset - centre, travel)
        } else if time == 0.0 {
            self.launch(offset, 0.0)
        } else {
            self.shoot(offset, time)?
        };
        (launch.speed.abs() < 1e100 && launch.gap.is_finite()).then_some(launch)
    }

    /// `travel` is how far one unit of launch speed carries a shot by this time.
    fn launch(&self, reach: Vector, travel: f64) -> Launch {
        let distance = reach.length();
        let beyond_muzzle = distance - self.problem.stance.gun.barrel;
        Launch {
            direction: self.problem.stance.direction_of(reach),
            speed: self.fixed_speed.unwrap_or(beyond_muzzle / travel),
            gap: self
                .fixed_speed
                .map_or(0.0, |speed| beyond_muzzle - speed * travel),
            distance,
        }
    }

    /// The centre and the travel of the nearest linear rule.
    fn estimate(&self, time: f64) -> (Vector, f64) {
        let (stance, rule) = (&self.problem.stance, &self.problem.stance.gun.rule);
        let (forces, most) = (&rule.forces, 1.0 / rule.game().dt);
        let falling_rate =
            forces.drag_rate + forces.quadratic_drag * forces.terminal_speed_or_zero();
        let (carried, fallen) = phi(falling_rate.min(most) * time);
        let centre = forces.wind * time
            + (stance.inherited - forces.wind) * (carried * time)
            + forces.gravity * (fallen * time * time);
        let mut travel = time * phi(forces.drag_rate.min(most) * time).0;
        if let Some(speed) = self.fixed_speed {
            travel *= forces
                .speed_cap
                .map_or(1.0, |cap| (cap.speed() / speed).min(1.0));
            let slowing = forces.quadratic_drag * speed * travel;
            if slowing > 0.0 {
                travel *= libm::log1p(slowing) / slowing;
            }
        }
        (centre, travel)
    }

    fn shoot(&mut self, offset: Vector, time: f64) -> Option<Launch> {
        let (centre, travel) = self.estimate(time);
        let trial = Trial {
            offset,
            time,
            travel,
        };
        let (guess, cold) = (
            offset - centre,
            (Vector::ZERO, Inverse { rows: Vector::AXES }),
        );
        let starts = [self.last.take(), Some(cold)].into_iter().flatten();
        let (reach, slopes) = starts
            .filter_map(|(bias, slopes)| self.converge(&trial, guess + bias * time, slopes))
            .next()?;
        self.last = Some(((reach - guess) * (1.0 / time), slopes));
        Some(self.launch(reach, travel))
    }

    /// Broyden's method. When a step fails the slopes are measured afresh, then the step is cut.
    fn converge(
        &mut self,
        trial: &Trial,
        mut reach: Vector,
        mut slopes: Inverse,
    ) -> Option<(Vector, Inverse)> {
        let mut miss = self.miss(trial, reach)?;
        let mut share_of_fresh_step = None;
        for _ in 0..MAX_CORRECTIONS {
            // Far from a hit, a rough gap will do.
            let rough = 1e-3 * self.launch(reach, trial.travel).gap.abs();
            if miss.length() <= rough.max(0.25 * self.problem.stance.gun.tolerance) {
                return Some((reach, slopes));
            }
            let step = -slopes.apply(miss) * share_of_fresh_step.unwrap_or(1.0);
            match (self.miss(trial, reach + step), share_of_fresh_step) {
                (Some(next), share)
                    if next.length() < miss.length() * share.map_or(0.7, |_| 1.0) =>
                {
                    slopes = updated(slopes, step, next - miss);
                    (reach, miss, share_of_fresh_step) = (reach + step, next, None);
                }
                (_, None) => {
                    (slopes, share_of_fresh_step) = (self.slopes(trial, reach, miss)?, Some(1.0))
                }
                (_, Some(share)) if share > 0.02 => share_of_fresh_step = Some(share * 0.3),
                _ => break,
            }
        }
        None
    }

    fn slopes(&mut self, trial: &Trial, reach: Vector, miss: Vector) -> Option<Inverse> {
        let gun = self.problem.stance.gun;
        let share = if gun.rule.is_f32() { 1e-3 } else { 1e-6 };
        let nudge = (share * reach.length()).max(10.0 * gun.tolerance);
        let [x, y, z] = Vector::AXES
            .map(|axis| Some((self.miss(trial, reach + axis * nudge)? - miss) * (1.0 / nudge)));
        let (inverse, determinant) = Inverse::of([x?, y?, z?]);
        (determinant.abs() > 1e-30).then_some(inverse)
    }

    fn miss(&mut self, trial: &Trial, reach: Vector) -> Option<Vector> {
        let (stance, rule) = (&self.problem.stance, &self.problem.stance.gun.rule);
        let launch = self.launch(reach, trial.travel);
        self.steps_left -= f64::from(rule.forces.substeps) * trial.time / rule.game().dt + 8.0;
        if self.is_spent() || trial.time > rule.longest_flight() || !reach.is_finite() {
            return None;
        }
        let origin = stance.pivot + launch.direction * stance.gun.barrel;
        let velocity = launch.direction * launch.speed + stance.inherited;
        let start = State::launch(origin.xyz(), velocity.xyz());
        let end = rule.step_until(start, trial.time, &mut self.steps_left);
        self.has_blown_up |= end.is_none() && !self.is_spent();
        let reached = Vector::from(end?.position) - stance.pivot;
        Some(reached + launch.direction * launch.gap - trial.offset)
    }
}

struct Trial {
    offset: Vector,
    time: f64,
    travel: f64,
}

/// Broyden's update of the inverse slopes, after `step` changed the miss by `change`.
fn updated(slopes: Inverse, step: Vector, change: Vector) -> Inverse {
    let (expected, [a, b, c]) = (slopes.apply(change), slopes.rows);
    let weights = (a * step.x + b * step.y + c * step.z) * (1.0 / step.dot(expected));
    if !weights.is_finite() {
        return slopes;
    }
    let error = step - expected;
    Inverse {
        rows: [
            a + weights * error.x,
            b + weights * error.y,
            c + weights * error.z,
        ],
    }
}

//! Newton's method for any request, with forward differences and a backtracking step.
//!
//! The unknowns are the launch's reach and the flight time. Three equations say that the shot ends
//! on the target, and the fourth is the request. Derivatives come from rough flights, and the last
//! word from an exact one. It needs a start near a hit, which the scan or the fan provides.

use super::by_axis;
use super::chart::{Atlas, Chart, Launch};
use super::goal::Goal;
use super::planet::Planet;
use super::trial::{End, Fidelity, Trials};
use crate::aim::Shot;
use crate::refusal::Refusal;
use crate::request::Request;
use crate::solve::{Problem, tuning};
use crate::vector::Vector;

/// A problem and a request, with the means to try launches at them.
pub(super) struct Shooting<'a> {
    pub problem: &'a Problem<'a>,
    pub goal: Goal,
    pub atlas: Atlas<'a>,
    pub trials: Trials<'a>,
    pub natural_time: f64,
    pub planet: Option<Planet<'a>>,
    /// Whether the chart keeps launches above a speed cap apart; see [`Chart::cut`].
    pub adds_cut: bool,
    /// The least miss of a launch that meets the request, where the rounding of `f32` explains it.
    pub rounded_miss: Option<f64>,
    /// Whether the last solve met its equations by a launch that stands for one which does not exist.
    pub met_unreal: bool,
}

/// The four equations at one launch and time, and their derivatives.
pub(super) struct Equations {
    pub launch: Launch,
    /// How fast the end moves.
    pub end_rate: Vector,
    pub miss: Vector,
    pub residual: f64,
    /// The derivatives of the miss and of the residual by the reach.
    pub columns: [Vector; 3],
    pub gradient: Vector,
    /// Their derivatives by the time, for an unchanged launch.
    pub miss_rate: Vector,
    pub residual_rate: f64,
}

/// Watches an error that should keep halving.
pub(super) struct Progress {
    goal: f64,
    tries: u32,
}

impl Progress {
    pub const START: Self = Self {
        goal: f64::INFINITY,
        tries: 0,
    };

    pub fn has_stalled(&mut self, error: f64) -> bool {
        if error < self.goal {
            (self.goal, self.tries) = (0.5 * error, 0);
        }
        self.tries += 1;
        self.tries > tuning::PATIENCE
    }
}

impl<'a> Shooting<'a> {
    /// Angles count from the level of `up`.
    pub fn new(problem: &'a Problem<'a>, request: Request, up: Vector) -> Self {
        let natural_time = problem.natural_time();
        let planet = Planet::of(problem);
        // Axes that fly alone give the launch for a time, and a planet folds the surface on which
        // the shots of one speed lie. There the speed is one more residual.
        let is_residual = by_axis::stair(&problem.stance.gun.rule).is_some() || planet.is_some();
        let fixed_speed = request.fixed_speed().ok().filter(|_| !is_residual);
        Self {
            problem,
            goal: Goal::new(problem, request, up, natural_time),
            atlas: Atlas::new(problem, fixed_speed, natural_time),
            trials: Trials::new(&problem.stance, matches!(request, Request::Apex(_))),
            natural_time,
            planet,
            adds_cut: true,
            rounded_miss: None,
            met_unreal: false,
        }
    }

    /// Why a search that lost its way has no answer.
    pub fn failure(&self) -> Refusal {
        match self.rounded_miss {
            _ if self.trials.is_spent() => Refusal::GaveUp,
            Some(miss) => Refusal::TooCoarse { miss },
            None if self.trials.has_blown_up => Refusal::Unstable,
            None => Refusal::GaveUp,
        }
    }

    /// A flight's end, moved as the chart says.
    pub fn shifted(&self, chart: &Chart<'_>, launch: Launch, mut end: End) -> End {
        end.position = end.position + launch.direction * launch.gap;
        if self.adds_cut && self.atlas.fixed_speed.is_none() {
            let [cut, shift] = chart.cut(launch);
            end.position = end.position + shift;
            end.rate = end.rate + cut * chart.creep(launch.speed);
        }
        end
    }

    /// The equations at `reach`, whose size is about `size`. `known` is that launch's own flight,
    /// if a better one than a rough one has been made.
    ///
    /// With a fixed speed and a `centre`, the end counts as moved along the ray from the centre
    /// until it is as far away as the reach is long, and the residual is that move.
    pub fn linearise(
        &mut self,
        (chart, time): (&Chart<'_>, f64),
        (reach, size): (Vector, f64),
        known: Option<End>,
        centre: Option<&End>,
    ) -> Option<Equations> {
        let (problem, stance) = (self.problem, &self.problem.stance);
        let mut nudge = tuning::NUDGE * size;
        if !self.trials.are_rough() {
            nudge = nudge.max((tuning::NOISY_NUDGE * stance.gun.tolerance).min(0.02 * size));
        }
        let [x, y, z] = Vector::AXES.map(|axis| reach + axis * nudge);
        let reaches = [reach, x, y, z];
        let launches = reaches.map(|reach| chart.launch(reach));
        let starts = launches.map(|launch| launch.start(stance));
        // A long orbit's rough end lies too far along it for its derivatives to suit an exact one.
        let planet = self.planet.filter(|_| known.is_some());
        let fidelity = match planet.map_or(0.0, |planet| time / planet.radian_time) {
            ..tuning::LONG_ORBIT => Fidelity::Rough,
            ..tuning::LONGEST_ORBIT => Fidelity::Medium,
            _ => Fidelity::Fine,
        };
        let ends = match known {
            Some(end) if !self.trials.are_rough() => {
                let [_, nudged @ ..] = starts;
                let [x, y, z] = self.trials.fly_together(nudged, time, Fidelity::Rough)?;
                [end, x, y, z]
            }
            _ => self.trials.fly_together(starts, time, fidelity)?,
        };
        let outcome = |index: usize, end: End| match centre {
            Some(centre) => {
                let (ray, length) = (end.position - centre.position, reaches[index].length());
                let position = centre.position + ray * (length / ray.length());
                (End { position, ..end }, length - ray.length())
            }
            None => {
                let end = self.shifted(chart, launches[index], end);
                (end, self.goal.residual(chart, launches[index], &end))
            }
        };
        let [rough, x, y, z] = core::array::from_fn(|index| outcome(index, ends[index]));
        let (flown, launch) = (known.unwrap_or(ends[0]), launches[0]);
        let (end, residual) = known.map_or(rough, |end| outcome(0, end));
        let (rate, residual_rate) = match centre {
            Some(centre) => {
                let (ray, ray_rate) = (flown.position - centre.position, flown.rate - centre.rate);
                let (along, stretch) = (ray.normalized(), reach.length() / ray.length());
                let turning = ray_rate.across(along) * stretch;
                (centre.rate + turning, -ray_rate.dot(along))
            }
            None => {
                let (moment, position) = (tuning::NUDGE * time, end.position);
                let later = End {
                    position: position + end.rate * moment,
                    ..end
                };
                let change = self.goal.residual(&chart.after(moment), launch, &later) - residual;
                (end.rate, change / moment)
            }
        };
        let mut columns =
            [x, y, z].map(|(end, _)| (end.position - rough.0.position) * (1.0 / nudge));
        for (column, axis) in columns.iter_mut().zip(Vector::AXES) {
            *column = *column + axis * tuning::REGULARISATION;
        }
        let miss = end.position - problem.offset_at(time);
        self.trials.has_blown_up |= !problem.offset_at(time).is_finite();
        (miss.is_finite() && residual.is_finite()).then(|| Equations {
            launch,
            end_rate: flown.rate,
            miss,
            residual,
            columns,
            gradient: [x, y, z].map(|(_, value)| (value - rough.1) / nudge).into(),
            miss_rate: rate - problem.velocity_at(time),
            residual_rate,
        })
    }

    /// A confirmed hit that meets the request, starting from `launch` with flights of `fidelity`.
    /// A request for a time or for the least speed keeps `time` as it is.
    pub fn solve(&mut self, mut launch: Launch, mut time: f64, fidelity: Fidelity) -> Option<Shot> {
        let (problem, stance) = (self.problem, &self.problem.stance);
        let tolerance = stance.gun.tolerance;
        let accepted = match stance.gun.rule.is_f32() {
            true => tuning::ACCEPTED_F32_MISS * tolerance,
            false => tuning::ACCEPTED_MISS * tolerance,
        };
        let mut fidelity = if self.trials.are_rough() {
            fidelity
        } else {
            Fidelity::Exact
        };
        // The best point so far: its error, chart, reach and time, and Newton's step from it.
        let (mut base, mut share) = (None::<(f64, Chart<'_>, Vector, f64, [f64; 4])>, 1.0);
        let mut progress = Progress::START;
        for _ in 0..tuning::MAX_NEWTON_STEPS {
            launch = self.goal.project(launch, time);
            let (chart, start) = (self.atlas.at(time), launch.start(stance));
            let is_closed = self.trials.closed_form(start, time).is_some();
            let is_finer = matches!(fidelity, Fidelity::Medium | Fidelity::Fine);
            if is_closed || (is_finer && !self.trials.has_fine(start)) {
                fidelity = Fidelity::Exact;
            }
            let end = self.trials.fly(start, time, fidelity);
            let error = end.map_or(f64::INFINITY, |end| {
                let moved = self.shifted(&chart, launch, end);
                let residual = self.unmet(&chart, launch, &moved);
                (moved.position - problem.offset_at(time)).length() + residual.abs()
            });
            if let (Some(end), Fidelity::Exact) = (end, fidelity) {
                let miss = (end.position - problem.offset_at(time)).length();
                let way = end.position.length() + start.velocity.length() * time;
                let rounding = if is_closed { 1e-14 * way } else { 0.0 };
                let residual = self.unmet(&chart, launch, &end);
                if miss <= accepted + rounding && launch.speed > 0.0 && self.goal.is_met(residual) {
                    self.rounded_miss = None;
                    return Some(stance.shot(launch.direction * launch.speed, time));
                }
                // Each step rounds the same way for a while, so the errors add up.
                let steps = time / stance.gun.rule.game().dt;
                let grid = f64::from(f32::EPSILON) * steps * (stance.pivot.length() + way);
                if stance.gun.rule.is_f32() && error <= grid {
                    let miss = miss.max(residual.abs());
                    self.rounded_miss = Some(self.rounded_miss.map_or(miss, |old| old.min(miss)));
                }
            }
            self.met_unreal =
                fidelity == Fidelity::Exact && error < tuning::ROUGH_ERROR * tolerance;
            if self.met_unreal || (fidelity == Fidelity::Rough && progress.has_stalled(error)) {
                return None;
            }
            // Near a hit an error that grows is noise, and after two halvings it is a kink or a
            // jump: both are better left by a fresh step.
            let is_noise = error < tuning::NOISY_NUDGE * tolerance;
            let is_worse = base.is_some_and(|(least, ..)| error >= least && !is_noise);
            if end.is_none() || (is_worse && share > 0.3) {
                share *= 0.5;
            } else {
                let reach = chart.reach(launch);
                let step = self.newton_step((&chart, time), reach, end?)?;
                (base, share) = (Some((error, chart, reach, time, step)), 1.0);
                let is_near = error < tuning::ROUGH_ERROR * reach.length();
                if fidelity != Fidelity::Exact && (is_finer || is_near) {
                    fidelity = match fidelity {
                        Fidelity::Fine => Fidelity::Exact,
                        _ => Fidelity::Fine,
                    };
                    base = Some((f64::INFINITY, chart, reach, time, step));
                }
            }
            let (_, chart, reach, from_time, [x, y, z, later]) = base?;
            launch = chart.launch(reach + Vector::new(x, y, z) * share);
            time = from_time + later * share;
        }
        None
    }

    fn unmet(&self, chart: &Chart<'_>, launch: Launch, end: &End) -> f64 {
        match self.goal.request {
            Request::LeastSpeed => 0.0,
            _ => self.goal.residual(chart, launch, end),
        }
    }

    /// The change of the reach and of the time, cut to the trusted length.
    fn newton_step(&mut self, at: (&Chart<'_>, f64), reach: Vector, end: End) -> Option<[f64; 4]> {
        let size = reach.length().max(1e-3 * self.goal.length);
        let at_start = self.linearise(at, (reach, size), Some(end), None)?;
        let (gradient, residual_rate, residual) = match self.goal.request {
            Request::Time(_) | Request::LeastSpeed => (Vector::ZERO, 1.0, 0.0),
            // Only the direction counts, so the reach keeps its length.
            Request::Speed(_) if at.0.fixes_speed() => (at_start.launch.direction, 0.0, 0.0),
            _ => (at_start.gradient, at_start.residual_rate, at_start.residual),
        };
        let [a, b, c] = at_start.columns.map(Vector::xyz);
        let (rate, miss) = (at_start.miss_rate.xyz(), at_start.miss.xyz());
        let [x, y, z] = [0, 1, 2].map(|row| [a[row], b[row], c[row], rate[row], -miss[row]]);
        let request = [gradient.x, gradient.y, gradient.z, residual_rate, -residual];
        let mut step = eliminate([x, y, z, request]);
        // A shot in the plane of a 2D game stays in it to the bit.
        if reach.z == 0.0 && miss[2] == 0.0 && self.problem.stance.gun.rule.game().flat {
            step[2] = 0.0;
        }
        let length = Vector::new(step[0], step[1], step[2]).length();
        let excess = (length / size).max(step[3].abs() / at.1) / tuning::TRUST;
        (length + step[3])
            .is_finite()
            .then(|| step.map(|part| part / excess.max(1.0)))
    }
}

/// Gaussian elimination with partial pivoting. Each row ends with its right-hand side.
fn eliminate(mut rows: [[f64; 5]; 4]) -> [f64; 4] {
    for column in 0..4 {
        let size = |row: &usize| rows[*row][column].abs();
        let best = (column..4).max_by(|a, b| size(a).total_cmp(&size(b)));
        rows.swap(column, best.unwrap_or(column));
        let pivot = rows[column];
        for row in (0..4).filter(|row| *row != column) {
            let factor = rows[row][column] / pivot[column];
            rows[row] = core::array::from_fn(|index| rows[row][index] - factor * pivot[index]);
        }
    }
    core::array::from_fn(|row| rows[row][4] / rows[row][row])
}

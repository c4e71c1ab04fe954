//! Shots that arrive after bounces, or come to rest at the target.
//!
//! Where a bouncing shot ends is only piecewise smooth in its launch, so nothing brackets a hit. A fan
//! of launches finds the promising ones, and the Gauss–Newton method corrects each. The fan lies in
//! the upright plane through the target, and turns all the way round only if that gives no shot.
//! Every hit has been flown. Finding no allowed hit proves nothing, and adds [`Refusal::GaveUp`].

use super::{Hits, Problem, tuning};
use crate::aim::{Aim, Shot};
use crate::bounce::{Bounce, Bouncing};
use crate::obstacles::World;
use crate::question::{Bounces, Question};
use crate::refusal::Refusal;
use crate::request::Request;
use crate::rule::State;
use crate::scatter::across;
use crate::search::{self, Effort, Sample};
use crate::target::Target;
use crate::vector::{Inverse, Vector};

/// A launch, without what it inherits, and how it did.
#[derive(Clone, Copy)]
struct Trial {
    launch: Vector,
    miss: Vector,
    /// By how far it fails an apex or a time, as a length.
    residual: f64,
    time: f64,
    /// The projectile as it leaves its last bounce, unless it comes to rest.
    last_bounce: Option<State>,
}

impl Trial {
    fn error(&self) -> f64 {
        libm::hypot(self.miss.length(), self.residual)
    }
}

struct Search<'a> {
    problem: &'a Problem<'a>,
    world: &'a mut dyn World,
    /// What is left of the question for a hit to meet.
    conditions: Question<'static>,
    descent_deg: Option<f64>,
    bounce: Bounce,
    rests: bool,
    /// Level toward the target, up, and to the side.
    axes: [Vector; 3],
    /// The speed that crosses the distance in the natural time.
    usual_speed: f64,
    steps_left: f64,
}

impl Problem<'_> {
    pub(crate) fn aim_bouncing(&self, bounces: Bounces, question: Question<'_>) -> Aim {
        let (request, rule) = (question.request, &self.stance.gun.rule);
        let conditions = Question {
            world: None,
            bounces: None,
            descent_deg: None,
            ..question
        };
        let Some(world) = question.world else {
            return Aim::refused(Refusal::NoSuchShot);
        };
        let (offset, up) = (self.offset_at(0.0), rule.up());
        let ahead = offset.across(up).direction();
        let ahead = ahead.unwrap_or(rule.game().angles.yaw_zero.into());
        let distance = offset.length() + self.stance.gun.tolerance;
        let mut search = Search {
            problem: self,
            world,
            conditions,
            descent_deg: question.descent_deg,
            bounce: bounces.bounce,
            rests: bounces.rests,
            axes: [ahead, up, ahead.cross(up)],
            usual_speed: distance / self.natural_time(),
            steps_left: tuning::BOUNCE_STEP_BUDGET,
        };
        let mut found = Found::NONE;
        for all_round in [false, true] {
            match request {
                Request::LeastSpeed => search.slowest(all_round, &mut found),
                _ => search.find(request, all_round, &mut found),
            }
            if found.shots().any(|shot| search.allows(shot, None)) {
                break;
            }
        }
        let mut hits = Hits::of(found.shots());
        // A launch that the fan passed over may be allowed where these are not.
        if !found.shots().any(|shot| search.allows(shot, None)) {
            hits = Hits::of(found.shots().take(Aim::CAPACITY - 1));
            hits.doubt = Some(Refusal::GaveUp);
        }
        self.judged(&hits, &mut search.conditions)
    }
}

/// The best few of something, by a key that is least for the best.
#[derive(Clone, Copy)]
struct Best<T, const N: usize>([Option<(f64, T)>; N]);

/// Hits, by their time.
type Found = Best<Shot, { Aim::CAPACITY }>;

impl<T: Copy, const N: usize> Best<T, N> {
    const NONE: Self = Self([None; N]);

    fn offer(&mut self, key: f64, item: T) {
        let is_worse = |kept: &Option<(f64, T)>| kept.is_none_or(|(kept, _)| key < kept);
        if let Some(place) = self.0.iter().position(is_worse) {
            self.0[place..].rotate_right(1);
            self.0[place] = Some((key, item));
        }
    }
}

impl Found {
    fn shots(self) -> impl Iterator<Item = Shot> {
        self.0.into_iter().flatten().map(|(_, shot)| shot)
    }
}

impl Search<'_> {
    /// Whether a hit meets the limits, and `max_speed` or else the question's own.
    fn allows(&mut self, shot: Shot, max_speed: Option<f64>) -> bool {
        let most = max_speed.unwrap_or(self.problem.stance.max_speed(&self.conditions));
        let verdict = self.problem.verdict_up_to(most, shot, &mut self.conditions);
        verdict.is_ok()
    }

    /// The lowest and highest pitch of the fan: the mount's limits, where they count from level.
    fn pitches_deg(&self) -> [f64; 2] {
        let (stance, steepest) = (&self.problem.stance, tuning::BOUNCE_STEEPEST_DEG);
        match self.conditions.heeds_limits && stance.rotation.is_none() {
            true => stance
                .gun
                .limits
                .pitch_deg
                .map(|limit| limit.clamp(-steepest, steepest)),
            false => [-steepest, steepest],
        }
    }

    /// Leaves in `best` the slowest of its own shot and of those at each angle.
    fn slowest(&mut self, all_round: bool, best: &mut Found) {
        let (stance, [lowest, highest]) = (self.problem.stance, self.pitches_deg());
        let at_angle = &mut |x| {
            let mut found = Found::NONE;
            self.find(Request::Angle(x), all_round, &mut found);
            let allowed = found
                .shots()
                .filter(|shot| self.allows(*shot, Some(f64::INFINITY)));
            let samples = allowed.map(|found| Sample {
                x,
                value: stance.speed_of(found),
                found,
            });
            samples.min_by(|a, b| a.value.total_cmp(&b.value))
        };
        let angles = search::spaced(lowest, highest, tuning::BOUNCE_PITCH_PARTS[1]);
        let least = search::least(at_angle, angles, u32::MAX, Effort::Coarse);
        let shots = best.shots().chain(least.map(|least| least.found));
        if let Some(shot) = shots.min_by(|a, b| stance.speed_of(*a).total_cmp(&stance.speed_of(*b)))
        {
            *best = Found::NONE;
            best.offer(shot.time, shot);
        }
    }

    /// Adds the hits that the fan leads to.
    fn find(&mut self, request: Request, all_round: bool, found: &mut Found) {
        let stance = self.problem.stance;
        for (_, start) in self.fan(request, all_round).0.into_iter().flatten() {
            let Some(hit) = self.correct(request, start).filter(|hit| self.arrives(hit)) else {
                continue;
            };
            let shot = stance.shot(hit.launch, hit.time);
            let near = tuning::BOUNCE_SAME_SHOT * hit.launch.length();
            if !found
                .shots()
                .any(|old| (old.velocity - shot.velocity).length() < near)
            {
                found.offer(shot.time, shot);
            }
        }
    }

    /// The launches that do better than their neighbours in a row of pitches or speeds, and those
    /// neighbours, between which two hits may lie.
    fn fan(&mut self, request: Request, all_round: bool) -> Best<Trial, { tuning::BOUNCE_STARTS }> {
        let is_flat = self.problem.stance.gun.rule.game().flat;
        let turns = if is_flat { 2 } else { tuning::BOUNCE_YAWS };
        let [fine, coarse] = tuning::BOUNCE_PITCH_PARTS;
        let is_lone_row = matches!(request, Request::Angle(_)) && !all_round;
        let (slowest, growth, speeds) = tuning::BOUNCE_SPEEDS[usize::from(!is_lone_row)];
        let (rows, row_length) = match request {
            Request::Speed(_) | Request::LateralSpeed(_) if all_round => (1, 2 * coarse + 1),
            Request::Speed(_) | Request::LateralSpeed(_) => (1, fine + 1),
            Request::Angle(_) => (1, speeds),
            _ => (coarse + 1, speeds),
        };
        let [lowest, highest] = self.pitches_deg();
        let pitch = |index: u32, count: u32| {
            let share = f64::from(index) / f64::from((count - 1).max(1));
            libm::sincos((lowest + (highest - lowest) * share).to_radians())
        };
        let ([ahead, up, side], mut starts) = (self.axes, Best::NONE);
        let turns_tried = if all_round { 1..turns } else { 0..1 };
        for (turn, row) in turns_tried.flat_map(|turn| (0..rows).map(move |row| (turn, row))) {
            let yaw = core::f64::consts::TAU * f64::from(turn) / f64::from(turns);
            let level = ahead * libm::cos(yaw) + side * libm::sin(yaw);
            let (mut before, mut last) = (None::<Trial>, None::<Trial>);
            for index in 0..=row_length {
                let (rise, run) = match request {
                    Request::Speed(_) | Request::LateralSpeed(_) => pitch(index, row_length),
                    _ => pitch(row, rows),
                };
                let speed = self.usual_speed * slowest * libm::pow(growth, f64::from(index));
                let launch = (level * run + up * rise) * speed;
                let next = (index < row_length)
                    .then(|| self.fly(request, launch))
                    .flatten();
                let three = [before, last, next];
                let errors = three.map(|it| it.map_or(f64::INFINITY, |it| it.error()));
                if errors[1] <= errors[0] && errors[1] < errors[2] {
                    for trial in three.into_iter().flatten() {
                        starts.offer(trial.error(), trial);
                    }
                }
                // Misses to opposite sides have a hit between them, however the errors run.
                if let Some((a, b)) = last.zip(next).filter(|(a, b)| a.miss.dot(b.miss) < 0.0) {
                    let share = errors[1] / (errors[1] + errors[2]);
                    let between = self.fly(request, a.launch.toward(b.launch, share));
                    between.inspect(|trial| starts.offer(trial.error(), *trial));
                }
                (before, last) = (last, next);
            }
        }
        starts
    }

    /// The Gauss–Newton method, with each step halved until it helps. Every bounce puts fine ripples
    /// into the miss, so derivatives are measured over the length of the last step.
    fn correct(&mut self, request: Request, mut trial: Trial) -> Option<Trial> {
        let gun = self.problem.stance.gun;
        let [least_nudge, most_nudge] = tuning::BOUNCE_NUDGE;
        let mut nudge = most_nudge;
        for _ in 0..tuning::MAX_NEWTON_STEPS {
            if trial.error() <= tuning::ACCEPTED_MISS * gun.tolerance {
                return Some(trial);
            }
            let (step, speed) = (self.step(request, &trial, nudge), trial.launch.length());
            let mut shares = (0..tuning::BOUNCE_HALVINGS).map(|count| libm::ldexp(1.0, -count));
            let better = shares.find_map(|share| {
                let next = self.fly(request, trial.launch + step? * share)?;
                (next.error() < trial.error()).then_some(next)
            });
            let moved = better.map(|next| (next.launch - trial.launch).length() / speed);
            if better.is_none() && nudge == least_nudge {
                break;
            }
            nudge = moved.unwrap_or(0.01 * nudge).clamp(least_nudge, most_nudge);
            trial = better.unwrap_or(trial);
        }
        // The place of rest jumps where one more hop fits in.
        let game = gun.rule.game();
        (self.rests && trial.error() <= game.gravity * game.dt * game.dt).then_some(trial)
    }

    /// The change of the launch that would leave the least error, if that were linear in it.
    fn step(&mut self, request: Request, trial: &Trial, nudge: f64) -> Option<Vector> {
        let (ahead, speed) = (trial.launch.direction()?, trial.launch.length());
        let [side, over] = across(ahead, self.axes[1]);
        let mut columns = [(Vector::ZERO, 0.0); 3];
        let is_free = [
            !matches!(request, Request::Speed(_) | Request::LateralSpeed(_)),
            !self.problem.stance.gun.rule.game().flat,
            !matches!(request, Request::Angle(_)),
        ];
        let axes = columns.iter_mut().zip([ahead, side, over]).zip(is_free);
        for ((column, axis), _) in axes.filter(|(_, is_free)| *is_free) {
            let near = self.fly(request, trial.launch + axis * (nudge * speed))?;
            *column = (near.miss - trial.miss, near.residual - trial.residual);
        }
        let product = |a: (Vector, f64), b: (Vector, f64)| a.0.dot(b.0) + a.1 * b.1;
        let with_each = |other| Vector::from(columns.map(|column| product(column, other)));
        let trace: f64 = columns.iter().map(|column| product(*column, *column)).sum();
        // Damping leaves the launch alone along an axis that is not free.
        let damping = tuning::BOUNCE_DAMPING * trace;
        let normal = [0, 1, 2].map(|at| with_each(columns[at]) + Vector::AXES[at] * damping);
        let parts = Inverse::of(normal)
            .0
            .apply(with_each((trial.miss, trial.residual)));
        let step = (ahead * parts.x + side * parts.y + over * parts.z) * -(nudge * speed);
        Some(step * (0.5 * tuning::TRUST * speed / step.length()).min(1.0))
    }

    /// The nearest launch that meets the request, for those that a launch alone decides.
    fn project(&self, request: Request, mut launch: Vector) -> Option<Vector> {
        if self.problem.stance.gun.rule.game().flat {
            launch.z = 0.0;
        }
        let up = self.axes[1];
        let level = || launch.across(up);
        Some(match request {
            Request::Speed(speed) => launch.direction()? * speed,
            Request::Angle(angle) => {
                let (rise, run) = libm::sincos(angle.to_radians());
                (level().direction()? * run + up * rise) * launch.length()
            }
            Request::LateralSpeed(speed) => launch * (speed / level().length()),
            _ => launch,
        })
        .filter(|launch| launch.is_finite())
    }

    /// `None` if the launch does not bounce as often as was asked, or never comes to rest.
    fn fly(&mut self, request: Request, launch: Vector) -> Option<Trial> {
        let (problem, stance) = (self.problem, &self.problem.stance);
        let (rule, up) = (&stance.gun.rule, self.axes[1]);
        let launch = self.project(request, launch)?;
        let start = stance.flight(stance.shot(launch, 0.0)).launch;
        let speed = Vector::from(start.velocity).length() + self.usual_speed;
        let lob = 2.0 * speed / problem.pull().length();
        let natural = problem.natural_time();
        let longest_hop = 2.0 * natural + if lob.is_finite() { lob } else { 8.0 * natural };
        let lifetime = stance.lifetime(&self.conditions);
        let mut projectile = Bouncing::new(rule, start, self.bounce);
        let mut apex = up.dot(start.position.into());
        let mut trial = loop {
            let end_time = lifetime.min(projectile.last_contact + longest_hop);
            self.pay()?;
            let point = projectile.step(self.world, end_time)?;
            apex = apex.max(up.dot(point.state.position.into()));
            if let Some(normal) = point.contact_normal.filter(|_| projectile.is_at_rest) {
                break self
                    .rests
                    .then(|| self.at_rest(launch, point.state, normal.into()))?;
            } else if !self.rests && projectile.bounces == self.bounce.max_bounces {
                let from = projectile.present?;
                let end_time = lifetime.min(from.time + longest_hop);
                break self.last_hop(launch, (from, end_time), &mut apex)?;
            }
        };
        trial.residual = match request {
            Request::Apex(height) => apex - up.dot(stance.pivot) - height,
            Request::Time(time) => (trial.time - time) * self.usual_speed,
            _ => 0.0,
        };
        trial.error().is_finite().then_some(trial)
    }

    fn pay(&mut self) -> Option<()> {
        self.steps_left -= f64::from(self.problem.stance.gun.rule.forces.substeps);
        (self.steps_left >= 0.0).then_some(())
    }

    /// The target may be the place of the projectile's centre, or the ground under it.
    fn at_rest(&self, launch: Vector, state: State, normal: Vector) -> Trial {
        let (problem, normal) = (self.problem, normal.normalized());
        let gap = Vector::from(state.position) - problem.position_at(state.time).into();
        let reach = self.world.radius().max(self.world.arrival_distance());
        let reach = reach + problem.stance.arrival_slack();
        Trial {
            launch,
            miss: gap - normal * gap.dot(normal).min(reach).max(-reach),
            residual: 0.0,
            time: state.time,
            last_bounce: None,
        }
    }

    /// The flight from the last bounce, through any obstacle, to where it is nearest to the target.
    fn last_hop(
        &mut self,
        launch: Vector,
        (start, end_time): (State, f64),
        apex: &mut f64,
    ) -> Option<Trial> {
        let (problem, rule, up) = (self.problem, &self.problem.stance.gun.rule, self.axes[1]);
        let gap = |at: State| Vector::from(at.position) - problem.position_at(at.time).into();
        let (mut from, mut nearest, mut highest) = (start, None, *apex);
        let mut least = f64::INFINITY;
        while let Some(segment) = rule.segment_from(from, end_time) {
            self.pay()?;
            let (before, after) = (gap(from), gap(segment.to));
            let change = after - before;
            let share = -before.dot(change) / change.dot(change).max(f64::MIN_POSITIVE);
            let share = share.clamp(0.0, 1.0);
            let distance = before.toward(after, share).length();
            if distance < least {
                (least, nearest, *apex) = (distance, Some((segment, share)), highest);
            }
            highest = highest.max(up.dot(segment.to.position.into()));
            if rule.ends_falling() && change.dot(up) < 0.0 && after.dot(up) < -least {
                break;
            }
            from = segment.to;
        }
        let (segment, share) = nearest?;
        // A curve or an accelerating target bows away from the chord.
        let at = |share: f64| rule.between(segment.from, segment.to, share.clamp(0.0, 1.0));
        let along = gap(segment.to) - gap(segment.from);
        let state = at(share - gap(at(share)).dot(along) / along.dot(along).max(f64::MIN_POSITIVE));
        *apex = apex.max(up.dot(state.position.into()));
        Some(Trial {
            launch,
            miss: gap(state),
            residual: 0.0,
            time: state.time,
            last_bounce: Some(start),
        })
    }

    /// Whether the last hop of a hit is clear, and as steep as was asked.
    fn arrives(&mut self, hit: &Trial) -> bool {
        let (problem, rule) = (self.problem, &self.problem.stance.gun.rule);
        let Some(start) = hit.last_bounce else {
            return true;
        };
        let hop = || {
            let first = rule.segment_from(start, hit.time);
            core::iter::successors(first, |last| rule.segment_from(last.to, hit.time))
        };
        let is_steep = self.descent_deg.is_none_or(|least| {
            let descends = |last| problem.check_descent(last, least).is_ok();
            hop().last().is_some_and(descends)
        });
        let slack = problem.stance.arrival_slack();
        is_steep && self.world.obstruction(&mut hop(), problem, slack).is_none()
    }
}

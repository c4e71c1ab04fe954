//! Walks along the curve of hits, and finds every root of the request's residual, or every minimum.
//!
//! Strides are short enough that a cubic through the values and slopes at their ends shows what lies
//! between: a change of sign, a dip toward zero, or a wiggle, which is split. The walk starts at the
//! shot, and ends when the target is leaving the shots' reach faster than any of them can follow.
//! That bound needs gravity and drag alone, and a target of constant acceleration; for anything
//! else the walk ends by the times in [`tuning`].

use super::bracket::Bracket;
use super::curve::Point;
use super::newton::Shooting;
use super::trial::speed_cap;
use crate::aim::{Aim, Shot};
use crate::lanes::Real;
use crate::request::Request;
use crate::solve::{Hits, Wanted, tuning};
use crate::vector::Vector;

pub(super) struct Scan<'a> {
    pub shooting: Shooting<'a>,
    wanted: Wanted,
    pub hits: Hits,
    /// For the least speed: the lowest local minima, the scan's two ends included.
    pub minima: [Option<Point>; Aim::CAPACITY],
    /// The slowest point that can be fired, and the last point.
    pub slowest: Option<Point>,
    pub last: Option<Point>,
    /// The last point that meets the request as it is. Where a whole stretch of the curve does, as
    /// when the first step is straight and the angle is that of the line of sight, no sign changes.
    touch: Option<Point>,
    /// How near the request came to being met; see [`Goal::relative`](super::goal::Goal::relative).
    pub least_value: f64,
    /// Whether the curve could not be followed as far as a hit may lie.
    pub is_lost: bool,
    /// For the short and the long way round a planet: a bit for each start that has been passed.
    pub passed: [u32; 2],
}

impl<'a> Scan<'a> {
    /// Scans flight times up to `horizon`.
    pub fn run(shooting: Shooting<'a>, wanted: Wanted, horizon: f64) -> Self {
        let mut scan = Self {
            hits: Hits::after(shooting.problem.stance.listed_until),
            shooting,
            wanted,
            minima: [None; _],
            slowest: None,
            last: None,
            touch: None,
            least_value: f64::INFINITY,
            is_lost: true,
            passed: [0; 2],
        };
        let Some(first) = scan.start(horizon) else {
            scan.shooting.trials.has_blown_up = true;
            return scan;
        };
        match scan.shooting.planet {
            Some(planet) => scan.go_round(&planet, first, horizon),
            None => scan.is_lost = !scan.follow(first, [horizon; 2]).1,
        }
        scan
    }

    /// Walks the branch of the curve that has this `first` point. Gives the time at which it starts,
    /// and whether it came to the end. Past `until` another walk takes over, unless that is the
    /// `horizon`.
    pub fn follow(&mut self, first: Point, [until, horizon]: [f64; 2]) -> (f64, bool) {
        // Only round a planet is there more than one branch.
        let none = Hits::after(self.shooting.problem.stance.listed_until);
        let has_planet = self.shooting.planet.is_some();
        let others = has_planet.then(|| core::mem::replace(&mut self.hits, none));
        let since = self.rewind(&first, tuning::MAX_BACKWARD_STRIDES);
        self.last = Some(first);
        let has_ended = first.time >= until || self.march(first, until);
        let last = self.last.unwrap_or(first);
        if has_ended {
            self.pass(&last, f64::INFINITY);
        }
        // Each branch has a shot of its own for a time.
        if has_planet && self.shooting.goal.request == Request::Time(last.time) {
            self.touch = Some(last);
        }
        if let Some(touch) = self.touch.take().filter(|_| self.hits.count == 0)
            && let Some(shot) = self.shooting.confirm(&touch, 0.0)
        {
            self.hits.doubt = None;
            self.keep_hit(shot);
        }
        if last.slope < 0.0 && until == horizon {
            self.keep_minimum(last);
        }
        if let Some(others) = others {
            self.hits.merge(&others);
        }
        (since, has_ended)
    }

    /// Whether it came to the end.
    fn march(&mut self, mut last: Point, horizon: f64) -> bool {
        let problem = self.shooting.problem;
        let (mut bend, mut share, mut retreats) = (problem.pull(), 1.0, 0);
        let planet = self.shooting.planet;
        let is_joined = planet.is_some_and(|planet| last.time >= planet.earliest());
        let mut was_leaving = false;
        for _ in 0..tuning::MAX_POINTS {
            let stride = share * self.stride(&last, bend);
            let latest = planet
                .map(|it| it.latest())
                .filter(|latest| last.time < *latest);
            let time = (last.time + stride).min(horizon.min(latest.unwrap_or(horizon)));
            let ahead = time - last.time;
            let centre = (self.shooting.centre_by_orbit(&last, time))
                .unwrap_or(last.centre + (last.centre_rate + bend * (0.5 * ahead)) * ahead);
            let Some(next) = self
                .shooting
                .sure_point(time, centre, tuning::MARCHING_STEP)
            else {
                (share, retreats) = (share / 3.0, retreats + 1);
                if retreats > tuning::MAX_RETREATS || self.shooting.trials.is_spent() {
                    return was_leaving || self.is_far_too_fast(&last);
                }
                continue;
            };
            self.note(next);
            self.last = Some(next);
            self.pass(&last, time);
            self.comb(
                Bracket([last, next]),
                f64::INFINITY,
                tuning::MAX_RIPPLE_SPLITS,
            );
            // A branch that sinks into the planet is joined anew where it comes out.
            if is_joined && self.shooting.is_buried(&next) {
                return false;
            }
            bend = (next.centre_rate - last.centre_rate) * (1.0 / ahead);
            (last, share) = (next, (2.0 * share).min(1.0));
            if share == 1.0 {
                retreats = 0;
            }
            let is_leaving = self.is_leaving(&last);
            // Early on, one point can seem to leave for a moment. Late points are the dearest.
            let is_late = self.slowest.is_some_and(|slowest| {
                time > tuning::LATE * slowest.time.max(self.shooting.natural_time)
            });
            let has_left = (was_leaving || is_late) && is_leaving && self.cannot_return(&last);
            if has_left || time >= horizon || self.has_all(&last) {
                return true;
            }
            was_leaving = is_leaving;
        }
        false
    }

    fn start(&mut self, horizon: f64) -> Option<Point> {
        let problem = self.shooting.problem;
        let time = match self.shooting.atlas.fixed_speed {
            Some(_) => 0.0,
            None => tuning::FIRST_TIME * self.soonest().min(horizon),
        };
        let mut first = self.shooting.first_point(time)?;
        let accepted = tuning::ACCEPTED_MISS * problem.stance.gun.tolerance;
        if time == 0.0 && first.value.abs() <= accepted {
            let launch = first.launch.direction * first.launch.speed;
            self.hits.push(problem.stance.shot(launch, 0.0));
            first.value = accepted.copysign(first.slope);
        }
        Some(first)
    }

    /// The time scale of the earliest hit that is to be expected.
    fn soonest(&self) -> f64 {
        let Shooting {
            goal, natural_time, ..
        } = self.shooting;
        match goal.request {
            Request::Speed(speed) | Request::LateralSpeed(speed) => {
                natural_time.min(goal.length / speed)
            }
            _ => natural_time,
        }
    }

    fn stride(&self, last: &Point, bend: Vector) -> f64 {
        let (problem, natural) = (self.shooting.problem, self.shooting.natural_time);
        let length = match self.shooting.atlas.fixed_speed {
            Some(_) => last.reach.length().max(last.value.abs()),
            None => last.reach.length(),
        };
        // A reach that only grows does not turn.
        let outward = last.reach_rate.dot(last.launch.direction).max(0.0);
        let turning = (last.reach_rate - last.launch.direction * outward).length();
        let acceleration = problem
            .motion
            .map_or(Vector::ZERO, |motion| motion.acceleration.into());
        let by_bending =
            Real::sqrt(2.0 * tuning::MAX_TURN * length / (acceleration - bend).length());
        let longest = match problem.motion {
            Some(_) => last.time.max(self.early_stride(last)),
            None => {
                let is_dear = problem.stance.gun.rule.linear.is_none();
                tuning::PATH_STRIDE[usize::from(is_dear)] * last.time.max(0.5 * self.soonest())
            }
        };
        let by_planet =
            (self.shooting.planet).map_or(f64::INFINITY, |it| it.passing_time(last.time));
        let stride = (tuning::MAX_TURN * (length / turning).min(by_planet)).min(by_bending);
        (stride.max(tuning::MIN_STRIDE * last.time.max(natural / 16.0))).min(longest)
    }

    /// The longest stride near the start. With a free speed, residuals are flat at time 0, and only
    /// a point soon after shows which way they go.
    fn early_stride(&self, last: &Point) -> f64 {
        let Shooting {
            goal,
            atlas,
            natural_time,
            problem,
            ..
        } = self.shooting;
        let (rule, [first, last_share]) = (&problem.stance.gun.rule, tuning::EARLY_STRIDES);
        if !goal.has_root() || atlas.fixed_speed.is_some() {
            return last_share * natural_time;
        }
        // Uneven drag bends even the fastest shot.
        let fastest = match rule.is_plain() && rule.forces.is_even() {
            true => natural_time,
            false => goal.length / atlas.top_speed,
        };
        let first = fastest.clamp(first * first * natural_time, first * natural_time);
        (tuning::EARLY_GROWTH * last.time).clamp(first, last_share * natural_time)
    }

    #[cfg_attr(target_arch = "wasm32", inline(never))]
    pub fn note(&mut self, point: Point) {
        let (goal, tolerance) = (
            self.shooting.goal,
            self.shooting.problem.stance.gun.tolerance,
        );
        if point.is_real() && goal.has_root() && point.value.abs() <= tolerance {
            self.touch = Some(point);
        }
        self.least_value = self.least_value.min(goal.relative(&point));
        let is_slower = |slowest: Point| point.launch.speed < slowest.launch.speed;
        if point.is_real() && self.slowest.is_none_or(is_slower) {
            self.slowest = Some(point);
        }
    }

    #[inline(never)]
    pub fn keep_minimum(&mut self, point: Point) {
        if self.shooting.goal.request != Request::LeastSpeed {
            return;
        }
        let is_higher = |kept: &Option<Point>| kept.is_none_or(|kept| point.value < kept.value);
        if let Some(place) = self.minima.iter().position(is_higher) {
            self.minima[place..].rotate_right(1);
            self.minima[place] = Some(point);
        }
    }

    /// Halves a stride down to the waves of constant drag's ripple, wherever one may hold a root or
    /// the least speed. The curve is within `bulge` of the stride's chord.
    fn comb(&mut self, bracket: Bracket, bulge: f64, splits_left: u32) {
        let [first, last] = bracket.0;
        let floor = match self.shooting.goal.request {
            Request::LeastSpeed => self.slowest.map(|slowest| slowest.value),
            Request::Time(_) => None,
            _ => Some(0.0).filter(|_| self.wanted != Wanted::Low || self.hits.count == 0),
        };
        if splits_left > 0
            && floor.is_some_and(|floor| self.shooting.may_ripple(&bracket, floor, bulge))
            && let Some(middle) = self.shooting.point_on_chord(&bracket)
        {
            self.note(middle);
            let off_chord = (middle.value - 0.5 * (first.value + last.value)).abs();
            let bulge = off_chord.max(0.25 * bulge.min(4.0 * middle.value.abs()));
            self.comb(Bracket([first, middle]), bulge, splits_left - 1);
            return self.comb(Bracket([middle, last]), bulge, splits_left - 1);
        }
        let is_combed = splits_left < tuning::MAX_RIPPLE_SPLITS;
        let splits = match self.shooting.goal.has_root() {
            _ if is_combed => 1,
            true => tuning::MAX_SPLITS[0],
            false => tuning::MAX_SPLITS[1],
        };
        self.examine(bracket, splits);
        if let Some(shot) = self.shooting.hit_stopped_at_once(&bracket) {
            self.hits.push(shot);
        }
    }

    /// Finds what lies between two points.
    pub fn examine(&mut self, bracket: Bracket, splits_left: u32) {
        let ([first, last], goal) = (bracket.0, self.shooting.goal);
        let seeks_minima = goal.request == Request::LeastSpeed;
        if !(goal.has_root() || seeks_minima) {
            return;
        }
        let rule = &self.shooting.problem.stance.gun.rule;
        let has_edge = speed_cap(rule).is_some() || rule.under_thrust().is_some();
        let wiggle = bracket
            .wiggle()
            .filter(|_| seeks_minima || bracket.may_reach_zero());
        if splits_left > 0
            && let Some(time) = wiggle
                .or_else(|| bracket.edge().filter(|_| has_edge))
                .or_else(|| {
                    self.shooting
                        .hidden_turn(&bracket)
                        .filter(|_| !seeks_minima)
                })
            && let Some(middle) = self.shooting.point_within(&bracket, time, true)
        {
            self.examine(Bracket([first, middle]), splits_left - 1);
            return self.examine(Bracket([middle, last]), splits_left - 1);
        }
        let side = if first.value > 0.0 || seeks_minima {
            1.0
        } else {
            -1.0
        };
        let [early, late] = [first, last].map(|point| point.slope * side);
        let dips = early <= 0.0 && late >= 0.0 && early < late;
        if seeks_minima {
            // A tooth of constant drag's ripple falls to its tip, and then jumps up.
            let tip = first.value + early * bracket.width();
            let is_tooth = last.value > first.value
                && early < 0.0
                && self.slowest.is_some_and(|slowest| tip < slowest.value);
            if dips || is_tooth {
                let bottom = self.shooting.bottom(bracket, side);
                self.keep_minimum(bottom);
            }
        } else if bracket.changes_sign() {
            self.least_value = 0.0;
            self.keep_root(bracket);
        } else if dips {
            let bottom = self.shooting.bottom(bracket, side);
            self.least_value = self.least_value.min(goal.relative(&bottom));
            if Bracket([first, bottom]).changes_sign() {
                self.examine(Bracket([first, bottom]), splits_left);
                self.examine(Bracket([bottom, last]), splits_left);
            } else if let Some(shot) = self.shooting.graze(&bottom, &bracket) {
                self.keep_hit(shot);
            }
        }
    }

    pub fn keep_hit(&mut self, shot: Shot) {
        // Beside a jump in the step, several brackets can lead to one hit.
        let is_known = |last: &Shot| shot.time - last.time < tuning::SAME_TIME * shot.time;
        if !(self.hits.all().last().is_some_and(is_known) || self.shooting.is_void(shot)) {
            self.hits.push(shot);
        }
    }

    fn keep_root(&mut self, bracket: Bracket) {
        let is_listed = bracket.0[1].time <= self.shooting.problem.stance.listed_until;
        if is_listed || (self.wanted == Wanted::Low && self.hits.count > 0) {
            return;
        }
        match self.shooting.root(bracket) {
            Ok(Some(shot)) => self.keep_hit(shot),
            Ok(None) => {}
            Err(_) if bracket.0.iter().all(|end| self.is_past_first_hit(end)) => {}
            Err(_) if self.is_long_after_first_hit(bracket.0[0].time) => {}
            Err(_) if bracket.0.iter().any(|end| self.shooting.is_buried(end)) => {}
            Err(failure) => self.hits.doubt = Some(failure),
        }
    }

    /// Whether the target is beyond every launch that is still of interest, and drawing away.
    fn is_leaving(&self, point: &Point) -> bool {
        let is_beyond = match self.shooting.goal.request {
            Request::Speed(_) => point.value > 0.0,
            Request::Time(_) => false,
            Request::LeastSpeed if self.minima[0].is_some_and(|least| least.is_real()) => true,
            _ => (!point.is_real() && point.launch.gap >= 0.0) || self.is_past_first_hit(point),
        };
        let velocity = self.shooting.problem.velocity_at(point.time);
        is_beyond && point.normal.dot(velocity - point.end_rate) >= 0.0
    }

    /// Whether a point's launch is so much faster than the first hit's that it is of no use.
    fn is_past_first_hit(&self, point: &Point) -> bool {
        self.hits.all().first().is_some_and(|first| {
            let speed = self.shooting.problem.stance.speed_of(*first);
            point.launch.speed > tuning::FASTEST_HIT * speed.max(self.shooting.goal.speed)
        })
    }

    /// Whether a time is so much later than the first hit's that a free speed's search ends there.
    fn is_long_after_first_hit(&self, time: f64) -> bool {
        let Shooting {
            goal, natural_time, ..
        } = self.shooting;
        let is_long_after = |first: &Shot| time > tuning::LATEST_HIT * first.time.max(natural_time);
        !matches!(goal.request, Request::Speed(_))
            && self.hits.all().first().is_some_and(is_long_after)
    }

    /// Whether a target that is leaving goes on doing so. The shots lie behind a plane with the
    /// point's normal, and their velocities only tend toward the terminal one.
    fn cannot_return(&self, point: &Point) -> bool {
        let (problem, rule) = (
            self.shooting.problem,
            &self.shooting.problem.stance.gun.rule,
        );
        let Some(motion) = problem.motion.filter(|_| rule.is_plain()) else {
            let is_cheap = rule.linear.is_some();
            let latest = match self.shooting.planet {
                Some(planet) if !planet.is_left_at(point.time) => planet.latest(),
                _ => tuning::LATEST_RETURN * self.shooting.natural_time + rule.last_start(),
            };
            return !is_cheap && point.time > latest && !self.is_overtaken(point);
        };
        let (forces, acceleration) = (&rule.forces, Vector::from(motion.acceleration));
        let mut terminal_speed = speed_cap(rule).map_or(f64::INFINITY, |cap| cap.speed());
        if forces.stiffness(1.0) > 0.0 {
            terminal_speed = terminal_speed.min(forces.terminal_speed_or_zero());
        } else if terminal_speed == f64::INFINITY || rule.game().gravity == 0.0 {
            return point.normal.dot(acceleration - forces.gravity) >= 0.0;
        }
        let terminal = forces.wind - rule.up() * terminal_speed;
        let gain = problem.velocity_at(point.time) - terminal;
        point.normal.dot(acceleration) >= 0.0 && point.normal.dot(gain) >= 0.0
    }

    /// Whether the target accelerates back toward the shots faster than they are pulled away.
    fn is_overtaken(&self, point: &Point) -> bool {
        let problem = self.shooting.problem;
        let Some(motion) = problem.motion else {
            return false;
        };
        point.normal.dot(motion.acceleration.into()) < point.normal.dot(problem.pull()).min(0.0)
    }

    /// Whether nothing that is wanted can come after this point.
    fn has_all(&self, point: &Point) -> bool {
        let (problem, request) = (self.shooting.problem, self.shooting.goal.request);
        let (rule, count) = (&problem.stance.gun.rule, self.hits.count);
        let natural = self.shooting.natural_time;
        // In still air, with nothing moving, the speed falls and then rises along the curve, and
        // the angle and the apex only rise. The level speed can rise again, as a fast lob loses more
        // of it to quadratic drag. Without gravity, a shot that has passed is gone.
        let is_adrift = !rule.is_plain()
            && rule.game().gravity == 0.0
            && rule.under_thrust().is_none()
            && self.shooting.planet.is_none();
        let is_complete = match request {
            Request::Time(_) => return false,
            _ if self.is_overrun(point) => true,
            Request::Speed(_) => count >= 2 && (problem.is_simple() || is_adrift),
            Request::LeastSpeed => self.minima[0].is_some() && problem.is_simple(),
            Request::LateralSpeed(_) => false,
            _ => count >= 1 && problem.is_simple(),
        };
        let latest = match request {
            Request::Speed(speed) => {
                let lob = 2.0 * speed / problem.pull().length();
                let crossing = self.shooting.goal.length / (speed + rule.game().thrust() * natural);
                natural.max(if lob.is_finite() { lob } else { crossing })
            }
            _ if self.is_long_after_first_hit(point.time) => return true,
            _ => natural,
        };
        // Where no bound ends the walk, it goes on only while a root is in sight.
        let is_bounded = rule.linear.is_some() || (rule.is_plain() && problem.motion.is_some());
        let is_in_sight =
            (0.0..tuning::LATEST_HIT).contains(&(-point.value / point.slope / point.time));
        let (latest, may_go_on) = match self.shooting.planet {
            // Only a plain lob is followed further: an orbit so long cannot be confirmed.
            Some(planet) => {
                let is_still = problem.motion.is_some_and(|motion| motion.is_still());
                let is_lob =
                    matches!(request, Request::Speed(_)) && !self.shooting.is_long_way(point);
                (planet.latest(), is_still && is_lob)
            }
            None => (
                tuning::LATEST_HIT * latest + rule.last_start(),
                self.shooting.goal.has_root(),
            ),
        };
        let is_stale = point.time >= latest && !(is_in_sight && may_go_on);
        is_complete || (self.wanted == Wanted::Low && count > 0) || (is_stale && !is_bounded)
    }

    /// Whether thrust has carried even the slowest launch past a steady target, for good.
    fn is_overrun(&self, point: &Point) -> bool {
        let (problem, atlas) = (self.shooting.problem, &self.shooting.atlas);
        let rule = &problem.stance.gun.rule;
        let is_past = point.launch.gap < 0.0 || (atlas.fixed_speed.is_some() && point.value < 0.0);
        is_past
            && rule.under_thrust().is_some()
            && problem.motion.is_some_and(|motion| {
                let pace = Vector::from(motion.velocity).length() + rule.forces.wind.length();
                motion.acceleration == [0.0; 3] && pace < atlas.at(point.time).muzzle_rate
            })
    }

    /// Whether the curve was lost only at speeds far beyond any use, where a custom step breaks.
    fn is_far_too_fast(&self, last: &Point) -> bool {
        let slowest = self.slowest.filter(|_| !self.shooting.trials.is_spent());
        slowest.is_some_and(|slowest| {
            let usual = slowest.launch.speed.max(self.shooting.goal.speed);
            slowest.time < last.time && last.launch.speed > tuning::LATEST_HIT * usual
        })
    }
}

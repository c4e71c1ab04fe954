//! Any request, on any rule and target: a search over the flight time.

use super::timed::{Launch, Launcher};
use crate::aim::Shot;
use crate::lanes::Real;
use crate::refusal::Refusal;
use crate::request::Request;
use crate::rule::State;
use crate::rule::linear::Linear;
use crate::search::{self, Effort, RootFinder, Sample};
use crate::solve::{Hits, Problem, Wanted};
use crate::vector::Vector;

/// Each sampled flight time is this many times the last: for a linear rule and a free path, for a
/// linear rule and a simple motion, and for a rule whose every sample costs several flights.
const PATH_GROWTH: f64 = 1.02;
const LINEAR_GROWTH: f64 = 1.12;
const SHOOTING_GROWTH: f64 = 1.25;
/// With a free speed, some huge one catches a target however far it has fled. The search for further
/// hits ends at this many times the first one's flight time.
const LATEST_HIT: f64 = 16.0;
/// In natural flight times; a low orbit takes about four and a half.
const LAST_ORBIT: f64 = 6.0;
/// Shooting ends after this many failures in a row, once past the natural flight time.
const MAX_FAILURES: u32 = 5;

struct Search<'a> {
    problem: &'a Problem<'a>,
    linear: Option<&'a Linear>,
}

pub(in crate::solve) fn hits(
    problem: &Problem<'_>,
    linear: Option<&Linear>,
    request: Request,
    wanted: Wanted,
) -> Hits {
    let search = Search { problem, linear };
    match request {
        Request::Time(time) => search.at_time(time),
        Request::LeastSpeed => search.least_speed(false),
        _ => search.roots(request, wanted),
    }
}

impl Problem<'_> {
    /// The least speed that hits, even if only at the very end of the longest flight.
    pub(in crate::solve) fn speed_needed(&self) -> Option<f64> {
        let (stance, problem) = (&self.stance, self);
        let slowest = |linear| {
            Search { problem, linear }
                .least_speed(true)
                .all()
                .first()
                .copied()
        };
        let shot = match &stance.gun.rule.linear {
            Some(linear) => {
                Some(slowest(Some(linear))?).filter(|shot| !stance.may_be_capped(*shot))
            }
            None => None,
        };
        let shot = stance
            .judge(&stance.mount(), shot.or_else(|| slowest(None))?)
            .ok()?;
        let speed = (shot.velocity - stance.inherited).length();
        // Just enough more that rounding cannot leave it short.
        Some(speed * (1.0 + 1e-11) + 4.0 * stance.gun.tolerance / shot.time.max(1e-3))
    }

    /// About how long the slowest shot takes: the scale of every search over time.
    pub(in crate::solve) fn natural_time(&self) -> f64 {
        let (rule, dt) = (&self.stance.gun.rule, self.stance.gun.rule.game().dt);
        let pull = match rule.is_plain() {
            true => rule.game().gravity,
            false => rule
                .step(State::launch(self.stance.pivot.xyz(), [0.0; 3]))
                .map_or(0.0, |next| Vector::from(next.velocity).length() / dt),
        };
        let distance = self.offset_at(0.0).length().max(self.stance.gun.barrel);
        let time = if pull > 0.0 {
            Real::sqrt(2.0 * distance / pull)
        } else {
            60.0 * dt
        };
        time.clamp(dt, rule.longest_flight())
    }
}

impl Search<'_> {
    fn shot(&self, launch: Launch, time: f64) -> Shot {
        self.problem
            .stance
            .shot(launch.direction * launch.speed, time)
    }

    fn growth(&self) -> f64 {
        match (self.linear, self.problem.motion) {
            (Some(_), None) => PATH_GROWTH,
            (Some(_), Some(_)) => LINEAR_GROWTH,
            (None, _) => SHOOTING_GROWTH,
        }
    }

    fn effort(&self) -> Effort {
        if self.linear.is_some() {
            Effort::Fine
        } else {
            Effort::Coarse
        }
    }

    fn at_time(&self, time: f64) -> Hits {
        let (mut hits, lifetime) = (Hits::NONE, self.problem.stance.gun.lifetime);
        if time > lifetime {
            let flight_time = time;
            return Hits::refused(Refusal::Expires {
                flight_time,
                lifetime,
            });
        }
        let mut launcher = Launcher::new(self.problem, self.linear, None);
        // A cold start can fail on a long flight; shorter ones then lead up to it.
        let launch = launcher.at(time).or_else(|| {
            let times = search::growing(time / 16.0, SHOOTING_GROWTH, time);
            times.map(|time| launcher.at(time)).last()?
        });
        match launch {
            Some(launch) if launch.speed >= 0.0 => self.push_moving(&mut hits, launch, time),
            Some(_) => hits.doubt = Some(Refusal::TooClose),
            None if !launcher.is_spent() && self.is_beyond_cap(time) => {}
            None => hits.doubt = Some(failure(&launcher)),
        }
        hits
    }

    /// Whether, even if the speed cap never slowed it, a shot would have to start faster than that.
    fn is_beyond_cap(&self, time: f64) -> bool {
        let rule = &self.problem.stance.gun.rule;
        let (Some(cap), Some(linear)) = (rule.forces.speed_cap, &rule.linear) else {
            return false;
        };
        let launch = Launcher::new(self.problem, Some(linear), None).at(time);
        launch.is_some_and(|launch| self.shot(launch, time).velocity.length() > cap.speed())
    }

    /// A shot keeps its direction only in its velocity, so a mere drop gets a trace of speed.
    fn push_moving(&self, hits: &mut Hits, launch: Launch, time: f64) {
        let speed = launch
            .speed
            .max(0.1 * self.problem.stance.gun.tolerance / time);
        hits.push(self.shot(Launch { speed, ..launch }, time));
    }

    fn least_speed(&self, may_take_longest: bool) -> Hits {
        let (problem, gun) = (self.problem, self.problem.stance.gun);
        let natural = problem.natural_time().min(gun.lifetime);
        let mut launcher = Launcher::new(problem, self.linear, None);
        // Below zero the muzzle is past the target; the least speed is then a drop from it.
        let trace = 1e-6 * (problem.offset_at(0.0).length() + gun.barrel) / natural;
        let speed_at = &mut |x| {
            let found = launcher.at(x)?;
            let value = (found.speed - trace).abs();
            Some(Sample { x, value, found })
        };
        let (first, patience) = match self.linear {
            Some(_) => (natural / 1024.0, u32::MAX),
            None => (natural / 8.0, 3),
        };
        let times = search::growing(first, self.growth(), gun.lifetime);
        let best = search::least(speed_at, times, patience, self.effort());
        let mut hits = Hits::NONE;
        let Some(best) = best.filter(|_| may_take_longest || !launcher.is_spent()) else {
            hits.doubt = Some(failure(&launcher));
            return hits;
        };
        // Without gravity a slower shot always does it too.
        let is_endless = best.x > 0.99 * gun.rule.longest_flight();
        if best.found.speed >= 0.0 && (may_take_longest || !is_endless) {
            self.push_moving(&mut hits, best.found, best.x);
        }
        self.kept_within_pitch(hits)
    }

    /// If the slowest shot is too steep or too flat, the slowest that is allowed lies on the limit.
    fn kept_within_pitch(&self, hits: Hits) -> Hits {
        let stance = &self.problem.stance;
        let (mount, mut kept) = (stance.mount(), Hits::NONE);
        let limit_deg = match hits.all().first().map(|shot| stance.judge(&mount, *shot)) {
            Some(Err(Refusal::AbovePitchLimit { limit_deg, .. })) => limit_deg,
            Some(Err(Refusal::BelowPitchLimit { limit_deg, .. })) => limit_deg,
            _ => return hits,
        };
        let on_limit = self.roots_of(Request::Angle(limit_deg), Wanted::Low, mount.up.into());
        let Some(shot) = on_limit.all().first() else {
            return hits;
        };
        // Shooting leaves the angle a hair off, which must not be the wrong side of the limit.
        let launch = shot.velocity - stance.inherited;
        let heading = stance.gun.limits.clamp(mount.heading(launch.xyz()));
        let direction = Vector::from(mount.direction(heading));
        let nudged = stance.shot(direction * launch.length(), shot.time);
        let reached = Vector::from(stance.flight(nudged).impact().position) - stance.pivot;
        let miss = (reached - self.problem.offset_at(shot.time)).length();
        kept.push(if miss <= stance.gun.tolerance {
            nudged
        } else {
            *shot
        });
        kept
    }

    fn roots(&self, request: Request, wanted: Wanted) -> Hits {
        let (stance, up) = (&self.problem.stance, self.problem.stance.gun.rule.up());
        // Straight up or down, and in a straight line, every speed has the same angle.
        if let Request::Angle(angle) = request
            && (angle.abs() == 90.0 || stance.gun.rule.game().gravity == 0.0)
        {
            let slowest = self.at_angle_with_any_speed(angle);
            if slowest.count > 0 {
                return slowest;
            }
        }
        self.roots_of(request, wanted, up)
    }

    fn at_angle_with_any_speed(&self, angle_deg: f64) -> Hits {
        let (stance, game) = (&self.problem.stance, self.problem.stance.gun.rule.game());
        let hits = match game.gravity > 0.0 {
            true => self.least_speed(false),
            false => self.at_time(self.problem.natural_time().min(stance.gun.lifetime)),
        };
        let fits = hits.all().first().is_some_and(|shot| {
            let elevation = game
                .angles
                .elevation_deg((shot.velocity - stance.inherited).xyz());
            (elevation - angle_deg).abs() < 1e-6
        });
        if fits { hits } else { Hits::NONE }
    }

    /// The times at which the launch meets `request`, whose angle is measured from `up`'s level.
    fn roots_of(&self, request: Request, wanted: Wanted, up: Vector) -> Hits {
        let (problem, rule) = (self.problem, &self.problem.stance.gun.rule);
        let fixed_speed = if let Request::Speed(speed) = request {
            Some(speed)
        } else {
            None
        };
        let mut launcher = Launcher::new(problem, self.linear, fixed_speed);
        let tolerance = 0.4 * problem.stance.gun.tolerance;
        let goal = tolerance * if self.linear.is_some() { 1e-5 } else { 0.5 };
        // Other requests hit in any case; the tolerance is only on what was asked for.
        let accepted = tolerance * if fixed_speed.is_some() { 1.0 } else { 100.0 };
        let mut finder = RootFinder::new(accepted, goal, self.effort());
        let natural = problem.natural_time();
        let times = search::growing(
            self.first_time(request),
            self.growth(),
            rule.longest_flight(),
        );
        let (mut hits, mut progress) = (Hits::NONE, Progress::new(natural));
        for time in fixed_speed.map(|_| 0.0).into_iter().chain(times) {
            let sample_at = &mut |x| {
                let found = launcher.at(x)?;
                let value = self.excess(request, up, found, x);
                value.is_finite().then_some(Sample { x, value, found })
            };
            let sample = sample_at(time);
            if let Some(sample) = sample {
                let roots = finder.feed(sample_at, sample);
                for root in roots.filter(|root| self.is_true(request, root, accepted)) {
                    hits.push(self.shot(root.found, root.x));
                }
            }
            // Scaled to a length, an angle or a speed can seem to stray while it comes nearer.
            let unscaled = sample.map(|sample| match request {
                Request::Angle(_) => sample.value / sample.found.distance,
                Request::LateralSpeed(_) => sample.value / time,
                _ => sample.value,
            });
            progress.note(time, unscaled, tolerance);
            // Under gravity, a target within the sphere of shots must come out of it again.
            let is_inside = fixed_speed.is_some() && rule.ends_falling() && progress.is_negative();
            if (wanted == Wanted::Low && hits.count > 0) || self.has_all(request, &hits, is_inside)
            {
                return hits;
            }
            if launcher.is_spent() || progress.is_lost() {
                let is_unfinished = hits.count == 0 || is_inside;
                hits.doubt = is_unfinished.then(|| failure(&launcher));
                // Without a speed to stop at, the search runs on until no speed does it any more.
                if fixed_speed.is_none() && progress.has_sampled() && !launcher.is_spent() {
                    hits.doubt = None;
                }
                break;
            }
            // Among planets there is no last arc, so the search ends after about one orbit.
            let is_adrift =
                !rule.is_plain() && rule.game().gravity == 0.0 && !progress.is_negative();
            if is_adrift && (hits.count >= 2 || time > LAST_ORBIT * natural) {
                break;
            }
            let earliest = hits.all().first().filter(|_| fixed_speed.is_none());
            let is_far_fetched =
                earliest.is_some_and(|hit| time > LATEST_HIT * hit.time.max(natural));
            if is_far_fetched
                || (self.linear.is_none()
                    && !is_inside
                    && progress.has_stalled(time, rule.game().gravity > 0.0))
            {
                break;
            }
        }
        // A search over speeds may end in ones that blow up a plain rule; that is no fault of it.
        let is_at_fault = fixed_speed.is_some() || !rule.is_plain();
        if hits.count == 0 && is_at_fault && launcher.has_blown_up {
            hits.doubt = Some(failure(&launcher));
        }
        hits
    }

    /// In still air, with nothing moving, there are two arcs at one speed and one of any other kind.
    fn has_all(&self, request: Request, hits: &Hits, is_inside: bool) -> bool {
        let (stance, rule) = (&self.problem.stance, &self.problem.stance.gun.rule);
        let is_still = self.problem.motion.is_some_and(|motion| motion.is_still())
            && (stance.inherited, rule.forces.wind) == (Vector::ZERO, Vector::ZERO);
        let expected = if matches!(request, Request::Speed(_)) {
            2
        } else {
            1
        };
        is_still && rule.is_plain() && !is_inside && hits.count >= expected
    }

    fn first_time(&self, request: Request) -> f64 {
        let (problem, gun) = (self.problem, self.problem.stance.gun);
        let (natural, offset) = (problem.natural_time(), problem.offset_at(0.0));
        let beyond_muzzle = (offset.length() - gun.barrel).abs();
        let soonest = match request {
            Request::Speed(speed) => beyond_muzzle / (speed + problem.stance.inherited.length()),
            Request::LateralSpeed(speed) => (beyond_muzzle / speed).min(natural) / 8.0,
            _ => natural / 8.0,
        };
        let share = if self.linear.is_some() {
            1.0 / 64.0
        } else {
            1.0 / 8.0
        };
        (soonest * share).max(natural * 1e-7)
    }

    /// By how much a launch exceeds what was asked for, as a length.
    fn excess(&self, request: Request, up: Vector, launch: Launch, time: f64) -> f64 {
        let (rise, level) = (
            launch.direction.dot(up),
            launch.direction.across(up).length(),
        );
        match request {
            Request::Angle(angle) => {
                (libm::atan2(rise, level) - angle.to_radians()) * launch.distance
            }
            Request::LateralSpeed(speed) => (launch.speed * level - speed) * time,
            Request::Apex(height) => {
                // A highest point at either end is no apex. Counting it lower keeps a target at
                // exactly the asked height from matching every fast shot.
                let (reached, apex) = self.apex(launch, time);
                let is_at_an_end = apex.time <= 0.0 || apex.time >= time;
                let climb = if is_at_an_end {
                    up.dot(apex.velocity.into()).abs()
                } else {
                    0.0
                };
                reached - height - climb * time
            }
            _ => launch.gap,
        }
    }

    /// The height above the pivot of the highest point, and the projectile there.
    fn apex(&self, launch: Launch, time: f64) -> (f64, State) {
        let stance = &self.problem.stance;
        let flight = stance.flight(self.shot(launch, time));
        let apex = match self.linear {
            Some(linear) => flight.linear_apex(linear),
            None => flight.apex(),
        };
        let height = (Vector::from(apex.position) - stance.pivot).dot(stance.gun.rule.up());
        (height, apex)
    }

    fn is_true(&self, request: Request, root: &Sample<Launch>, accepted: f64) -> bool {
        match request {
            _ if root.found.speed <= 0.0 => false,
            Request::Apex(height) => (self.apex(root.found, root.x).0 - height).abs() <= accepted,
            _ => true,
        }
    }
}

fn failure(launcher: &Launcher<'_>) -> Refusal {
    match launcher.has_blown_up && !launcher.is_spent() {
        true => Refusal::Unstable,
        false => Refusal::GaveUp,
    }
}

/// Whether a search is still getting anywhere.
struct Progress {
    natural_time: f64,
    last_value: Option<f64>,
    /// When a value last came nearer to zero, or crossed it.
    last_gain_time: f64,
    failures: u32,
}

impl Progress {
    fn new(natural_time: f64) -> Self {
        Self {
            natural_time,
            last_value: None,
            last_gain_time: natural_time,
            failures: 0,
        }
    }

    fn note(&mut self, time: f64, value: Option<f64>, noise: f64) {
        let Some(value) = value else {
            self.failures += u32::from(time > self.natural_time);
            return;
        };
        let is_gain = |last: f64| value.abs() < last.abs() - noise || value * last < 0.0;
        if self.last_value.is_some_and(is_gain) {
            self.last_gain_time = self.last_gain_time.max(time);
        }
        (self.last_value, self.failures) = (Some(value), 0);
    }

    fn has_sampled(&self) -> bool {
        self.last_value.is_some()
    }

    fn is_negative(&self) -> bool {
        self.last_value.is_some_and(|value| value < 0.0)
    }

    fn is_lost(&self) -> bool {
        self.failures >= MAX_FAILURES
    }

    fn has_stalled(&self, time: f64, has_gravity: bool) -> bool {
        // Under gravity, a target within reach will most likely leave it again, however slowly.
        let patience = if has_gravity && self.is_negative() {
            12.0
        } else {
            2.5
        };
        time > patience * self.last_gain_time
    }
}

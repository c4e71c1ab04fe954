//! The slowest shot that a question allows: a constrained minimum along the curve of hits.
//!
//! It is a local minimum of the speed, or else lies on the edge of what is allowed. The edge of a
//! pitch limit is a request for that angle, and that of the lifetime is the end of the scan. Any
//! other edge, such as an obstacle's, is found by walking away from the minimum and then halving.

use super::chart::Launch;
use super::curve::Point;
use super::newton::Shooting;
use super::scan::Scan;
use super::trial::Fidelity;
use crate::aim::{ArcKind, Shot};
use crate::obstacles::GLANCING;
use crate::question::Question;
use crate::refusal::Refusal;
use crate::request::Request;
use crate::solve::{Problem, Wanted, tuning};

/// Under constant drag the speed is halved this often, which finds it to this share.
const STAIRS_HALVINGS: u32 = 14;
const STAIRS_WIDTH: f64 = 1.0 / (1 << STAIRS_HALVINGS) as f64;
/// The speeds that are tried there while no allowed shot is known, as multiples of the lowest.
const STAIRS_STARTS: [f64; 4] = [1.02, 1.3, 2.0, 4.0];

/// The speed that stands for none under thrust, as a share of what the thrust adds in one step.
const POINTING_SPEED: f64 = 0.01;

/// The outcome of a search that found the target within reach.
#[derive(Clone, Copy)]
pub(in crate::solve) struct Slowest {
    /// The slowest shot that is allowed or, if none is, the slowest of all.
    pub shot: Shot,
    pub is_allowed: bool,
    /// Whether it is the slowest of all.
    pub is_free: bool,
    /// Whether a slower shot always hits too, given the time: there is no gravity.
    pub is_endless: bool,
}

struct Search<'a, 'q, 'w> {
    shooting: Shooting<'a>,
    question: &'q mut Question<'w>,
    /// The flight times of the arc that is asked for.
    times: [f64; 2],
    best: Option<Shot>,
}

/// The slowest shot on `arc` that meets the question's conditions, its top speed aside. `None` if
/// the target is out of range at any speed.
pub(in crate::solve) fn slowest(
    problem: &Problem<'_>,
    question: &mut Question<'_>,
    arc: Option<ArcKind>,
) -> Result<Option<Slowest>, Refusal> {
    let (rule, lifetime) = (&problem.stance.gun.rule, problem.stance.lifetime(question));
    // Where two arcs meet, the shot belongs to both.
    let quick = match problem.slowest_on_sphere(lifetime) {
        _ if arc == Some(ArcKind::Middle) => None,
        Some(shot) => problem.verdict_up_to(f64::INFINITY, shot, question).ok(),
        None => by_thrust_alone(problem, question).filter(|_| arc.is_none()),
    };
    if let Some(shot) = quick {
        return Ok(Some(Slowest {
            shot,
            is_allowed: true,
            is_free: true,
            is_endless: false,
        }));
    }
    let shooting = Shooting::new(problem, Request::LeastSpeed, rule.up()).among(question);
    let scan = Scan::run(shooting, Wanted::All, lifetime);
    let Some(lowest) = scan.minima[0] else {
        return if scan.is_lost {
            Err(scan.shooting.failure())
        } else {
            Ok(None)
        };
    };
    let is_at_end = lowest.slope < 0.0
        && scan.shooting.planet.is_none()
        && scan.last.is_some_and(|last| last.time == lowest.time);
    if is_at_end && scan.is_lost && rule.game().gravity > 0.0 {
        return Err(scan.shooting.failure());
    }
    let mut search = Search {
        shooting: scan.shooting,
        question,
        times: [0.0, lifetime],
        best: None,
    };
    let free = search.hit_at(&lowest);
    let meeting = free.map_or(lowest.time, |shot| shot.time);
    search.times = match arc {
        None => [0.0, lifetime],
        Some(ArcKind::Low) => [0.0, meeting],
        Some(ArcKind::High) => [meeting, lifetime],
        Some(ArcKind::Middle) => [0.0; 2],
    };
    let is_free = free.is_some_and(|shot| search.offer(shot).is_ok());
    if !is_free && (lowest.is_real() || scan.slowest.is_some()) {
        for minimum in scan.minima.iter().flatten() {
            search.around(minimum);
        }
    }
    if !is_free && rule.forces.deceleration.is_some() && lowest.is_real() {
        search.across_stairs(lowest.launch.speed);
    }
    let free = match lowest.is_real() {
        true => free,
        false => search.above_cap(),
    };
    // The slowest shot's refusal stands for all only if every way round a planet was followed.
    let free = free.filter(|_| !(scan.is_lost && search.has_planet()));
    let Some(shot) = search.best.or(free) else {
        return if lowest.is_real() || scan.is_lost {
            Err(search.shooting.failure())
        } else {
            Ok(None)
        };
    };
    Ok(Some(Slowest {
        shot,
        is_allowed: search.best.is_some(),
        is_free,
        is_endless: is_free
            && is_at_end
            && !scan.is_lost
            && lowest.time < rule.lifetime().min(lifetime)
            || shot.time >= rule.longest_flight(),
    }))
}

/// An allowed shot whose launch only points the way for its thrust. The curve of hits ends there, at
/// no speed, so it has no minimum to find.
fn by_thrust_alone(problem: &Problem<'_>, question: &mut Question<'_>) -> Option<Shot> {
    let game = problem.stance.gun.rule.game();
    let speed = POINTING_SPEED * game.thrust() * game.dt;
    if speed <= 0.0 {
        return None;
    }
    let arcs = super::roots(problem, &mut Request::Speed(speed).into());
    let mut shots = arcs.all().iter();
    shots.find_map(|shot| problem.verdict_up_to(f64::INFINITY, *shot, question).ok())
}

impl Search<'_, '_, '_> {
    fn hit_at(&mut self, point: &Point) -> Option<Shot> {
        let (mut tries, stride) = tuning::NEIGHBOURS;
        if self.has_planet() && !self.shooting.problem.stance.gun.rule.is_f32() {
            tries = 1;
        }
        let mut shares = (1..=tries).map(|count| {
            f64::from(count / 2 * (count / 2)) * [stride, -stride][count as usize % 2]
        });
        let hit = |share: f64| self.shooting.confirm(point, share * point.time);
        point.is_real().then(|| shares.find_map(hit))?
    }

    /// Round a planet every point takes several flights, and many lie on folds that have no hit.
    fn has_planet(&self) -> bool {
        self.shooting.planet.is_some()
    }

    fn least_speed(&self) -> f64 {
        let stance = &self.shooting.problem.stance;
        self.best
            .map_or(f64::INFINITY, |best| stance.speed_of(best))
    }

    /// Keeps a hit if it is allowed, and the slowest so far.
    fn offer(&mut self, shot: Shot) -> Result<(), Refusal> {
        let problem = self.shooting.problem;
        if !(self.times[0]..=self.times[1]).contains(&shot.time)
            || (!self.shooting.planet.is_some_and(|planet| planet.is_solid)
                && self.shooting.is_void(shot))
        {
            return Err(Refusal::NoSuchShot);
        }
        problem.verdict_up_to(f64::INFINITY, shot, self.question)?;
        if problem.stance.speed_of(shot) < self.least_speed() {
            self.best = Some(shot);
        }
        Ok(())
    }

    /// Whether the hit at a point is allowed. The limits are asked first, as they cost no flight.
    fn allows(&mut self, point: &Point) -> bool {
        let stance = &self.shooting.problem.stance;
        let bears = stance
            .gun
            .limits
            .allow(&stance.mount(), point.launch.direction);
        (bears || !self.question.heeds_limits)
            && self
                .hit_at(point)
                .is_some_and(|shot| self.offer(shot).is_ok())
    }

    /// False if a rough launch is stopped well before the target, which saves making it a hit.
    fn seems_clear(&mut self, point: &Point) -> bool {
        let (
            stance,
            Launch {
                direction, speed, ..
            },
        ) = (&self.shooting.problem.stance, point.launch);
        let flight = stance.flight(stance.shot(direction * speed, point.time));
        let world = self
            .question
            .world
            .as_deref_mut()
            .filter(|_| point.error > 0.0);
        world.is_none_or(|world| {
            let near = world.arrival_distance() + GLANCING * world.radius();
            world.first_touch(&flight).is_none_or(|touch| {
                let gap = self.shooting.problem.offset_at(touch.time) + stance.pivot
                    - touch.position.into();
                gap.length() <= near + tuning::ROUGH_ERROR * point.reach.length()
            })
        })
    }

    /// Looks for the slowest allowed shot on both sides of a local minimum.
    fn around(&mut self, minimum: &Point) {
        if minimum.launch.speed >= self.least_speed() || self.allows(minimum) {
            return;
        }
        let (problem, stance) = (self.shooting.problem, &self.shooting.problem.stance);
        let (limits, mount) = (&stance.gun.limits, stance.mount());
        let pitch_deg = mount.heading(minimum.launch.direction.xyz()).pitch_deg;
        let [lowest, highest] = limits.pitch_deg;
        for (limit, is_broken) in [(lowest, pitch_deg < lowest), (highest, pitch_deg > highest)] {
            // With anything moving, the pitch can swing back across either limit.
            let matters = limit.abs() < 90.0 && (is_broken || !problem.is_simple());
            if matters && self.question.heeds_limits {
                let on_limit = Shooting::new(problem, Request::Angle(limit), mount.up.into());
                for shot in Scan::run(on_limit, Wanted::All, self.times[1]).hits.all() {
                    _ = self.offer(*shot);
                }
            }
        }
        let may_swing = limits.yaw_deg.is_some() && !problem.is_simple();
        if self.question.has_edges() || may_swing || self.has_planet() || !minimum.is_real() {
            self.walk(minimum, true);
            self.walk(minimum, false);
        }
    }

    /// Bisects the speed, where the curve's minimum lies above a cap: a launch can still hit there,
    /// as the cap cuts it together with what it inherits. Gives any hit, allowed or not.
    fn above_cap(&mut self) -> Option<Shot> {
        let mut fast = self
            .shooting
            .speeds_above_cap()
            .last()?
            .min(self.least_speed());
        let any = self
            .shooting
            .arcs_at(fast, self.times[1])
            .all()
            .first()
            .copied();
        let mut hits_at = |speed: f64| {
            let arcs = self.shooting.arcs_at(speed, self.times[1]);
            arcs.all().iter().any(|shot| self.offer(*shot).is_ok())
        };
        let mut slow = 0.0;
        if any.is_some() && hits_at(fast) {
            while fast - slow > tuning::ABOVE_CAP_WIDTH * fast && fast > tuning::ABOVE_CAP_WIDTH {
                let middle = 0.5 * (slow + fast);
                *(if hits_at(middle) {
                    &mut fast
                } else {
                    &mut slow
                }) = middle;
            }
        }
        any
    }

    /// Bisects the speed under constant drag, whose stairs can hide allowed shots from a walk along
    /// the curve. `lowest` is the speed at the curve's minimum.
    fn across_stairs(&mut self, lowest: f64) {
        let starts = match self.best {
            Some(_) => [
                Some(self.least_speed() * (1.0 - STAIRS_WIDTH)),
                None,
                None,
                None,
            ],
            None => STAIRS_STARTS.map(|factor| Some(factor * lowest)),
        };
        let mut hits_at = |speed: f64| {
            let arcs = super::roots(self.shooting.problem, &mut Request::Speed(speed).into());
            arcs.all().iter().any(|shot| self.offer(*shot).is_ok())
        };
        let Some(mut fast) = starts.into_iter().flatten().find(|speed| hits_at(*speed)) else {
            return;
        };
        let mut slow = 0.0;
        for _ in 0..STAIRS_HALVINGS {
            let middle = 0.5 * (slow + fast);
            match hits_at(middle) {
                true => fast = middle,
                false => slow = middle,
            }
        }
    }

    /// Walks to later or earlier times until a shot is allowed, and then halves back to the edge.
    fn walk(&mut self, minimum: &Point, goes_later: bool) {
        let (mut refused, (mut stride, growth)) = (*minimum, tuning::WALK_STRIDE);
        if self.has_planet() {
            stride *= tuning::PLANET_HASTE;
        }
        let mut surely_refused = refused;
        while stride < tuning::LAST_WALK_STRIDE {
            let factor = if goes_later {
                1.0 + stride
            } else {
                1.0 / (1.0 + stride)
            };
            let mut time = (refused.time * factor)
                .min(self.times[1])
                .max(self.times[0]);
            // A shot on a pitch limit is known to be allowed, and the edge may lie just before it.
            let known = self.best.map(|best| best.time);
            let known = known.filter(|known| (known - refused.time) * (known - time) < 0.0);
            time = known.unwrap_or(time);
            let Some(point) = self.near(&refused, time).filter(|_| time != refused.time) else {
                return;
            };
            if known.is_some() || (self.seems_clear(&point) && self.allows(&point)) {
                // A rough launch can be blocked just past the edge, but not a whole step past it.
                return self.halve(
                    if refused.error > 0.0 {
                        surely_refused
                    } else {
                        refused
                    },
                    time,
                );
            }
            let is_useless = point.launch.gap > 0.0 || point.launch.speed > self.least_speed();
            if is_useless && point.value > refused.value {
                return;
            }
            (surely_refused, refused, stride) = (refused, point, stride * growth);
        }
    }

    fn halve(&mut self, mut refused: Point, mut allowed_time: f64) {
        while (allowed_time - refused.time).abs()
            > tuning::EDGE_WIDTH[usize::from(self.has_planet())] * allowed_time
        {
            let Some(point) = self.near(&refused, 0.5 * (refused.time + allowed_time)) else {
                return;
            };
            match self.allows(&point) {
                true => allowed_time = point.time,
                false => refused = point,
            }
        }
    }

    fn near(&mut self, known: &Point, time: f64) -> Option<Point> {
        let centre = self.shooting.centre_near(known, time);
        (self.shooting).point(time, centre, tuning::CLOSING_STEP, Fidelity::Rough)
    }
}

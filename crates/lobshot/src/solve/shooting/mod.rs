//! The shooting method: trial flights, corrected until one hits. It takes any rule and request.
//!
//! For each flight time one launch ends on the target, and together they form the *curve of hits*.
//! A request is an equation along that curve. [`scan`] walks it on rough flights and brackets each
//! root, and [`newton`] turns a bracket into a hit that the game's own steps confirm. [`fan`] is the
//! last resort, and [`drag`] is the SIMD fast path for the commonest case.

mod bracket;
mod branches;
mod by_axis;
mod chart;
mod curve;
pub(super) mod drag;
mod fan;
mod goal;
mod newton;
mod planet;
mod rk4;
mod scan;
mod slowest;
mod trial;

pub(super) use slowest::slowest;
pub(super) use trial::Strides;

use super::{Hits, Problem, Wanted};
use crate::question::Question;
use crate::refusal::Refusal;
use crate::request::Request;
use newton::Shooting;
use scan::Scan;

/// The hits that meet the question's request. Only the least speed heeds its conditions here. For a
/// fixed speed, no hit and no doubt means that the target is out of range.
pub(super) fn hits(problem: &Problem<'_>, question: &mut Question<'_>) -> Hits {
    let mut hits = search(problem, question);
    if hits.count > 1
        && let Some(planet) = planet::Planet::of(problem)
    {
        let mut from_last = hits.all().iter().rev();
        let short_way = from_last.position(|shot| !planet.is_long_way(*shot));
        hits.after_high = short_way.unwrap_or(0) as u8;
    }
    hits
}

fn search(problem: &Problem<'_>, question: &mut Question<'_>) -> Hits {
    let (stance, rule) = (&problem.stance, &problem.stance.gun.rule);
    match question.request {
        Request::LeastSpeed => match slowest(problem, question, None) {
            Ok(Some(slowest)) if slowest.is_endless => Hits::refused(Refusal::NoSuchShot),
            Ok(Some(slowest)) => Hits::of([slowest.shot]),
            Ok(None) => Hits::refused(Refusal::OUT_OF_RANGE),
            Err(refusal) => Hits::refused(refusal),
        },
        Request::Time(flight_time) if flight_time > stance.lifetime(question) => {
            let lifetime = stance.lifetime(question);
            Hits::refused(Refusal::Expires {
                flight_time,
                lifetime,
            })
        }
        Request::Time(time) => at_time(problem, time, question),
        // Straight up or down, and in a straight line, every speed has the same angle.
        Request::Angle(angle) if angle.abs() == 90.0 || rule.game().gravity == 0.0 => {
            let any_speed = match rule.game().gravity > 0.0 {
                true => Request::LeastSpeed,
                false if rule.under_thrust().is_some() => {
                    let game = rule.game();
                    Request::Speed(game.launch_speed.unwrap_or(game.thrust() * game.dt))
                }
                false => Request::Time(problem.natural_time().min(stance.gun.lifetime)),
            };
            let hits = hits(problem, &mut any_speed.into());
            let fits = hits.all().first().is_some_and(|shot| {
                let launch = shot.velocity - stance.inherited;
                (rule.game().angles.elevation_deg(launch.xyz()) - angle).abs() < 1e-6
            });
            if fits { hits } else { roots(problem, question) }
        }
        _ => roots(problem, question),
    }
}

/// The speed past which nothing is gained, for the figures of a target that no speed reaches.
pub(super) fn top_speed(problem: &Problem<'_>) -> f64 {
    let shooting = Shooting::new(problem, Request::LeastSpeed, problem.stance.gun.rule.up());
    let above_cap = shooting.speeds_above_cap().last();
    shooting
        .atlas
        .top_speed
        .min(above_cap.unwrap_or(f64::INFINITY))
}

fn at_time(problem: &Problem<'_>, time: f64, question: &mut Question<'_>) -> Hits {
    let rule = &problem.stance.gun.rule;
    let mut shooting = Shooting::new(problem, Request::Time(time), rule.up()).among(question);
    let point = match shooting.closed_point(time) {
        Some((point, true)) => Some(point),
        // Shorter flights lead up to this one, which a cold start can miss.
        _ => {
            let mut scan = Scan::run(shooting, Wanted::All, time);
            if let Some(planet) = scan.shooting.planet.filter(|_| scan.hits.count < 2) {
                scan.join_at(&planet, time);
            }
            if scan.is_lost && scan.shooting.planet.is_some() {
                return scan.hits_of_lost_branch(question, time);
            } else if scan.hits.count > 0 {
                return scan.hits;
            }
            shooting = scan.shooting;
            scan.last.filter(|last| last.time == time)
        }
    };
    let is_near = |point: &curve::Point| point.shift <= super::tuning::JUMP * point.reach.length();
    if let Some(shot) = point.filter(is_near).and_then(|point| {
        shooting
            .confirm(&point, 0.0)
            .or_else(|| shooting.hit_in_shell(&point))
    }) {
        return Hits::of([shot]);
    }
    let (others, refusal) = match point {
        Some(point) if point.launch.gap < 0.0 => {
            match point.reach.length() < problem.stance.gun.barrel {
                true => (Hits::NONE, Refusal::TooClose),
                // Thrust has carried the slowest launch past the target by then.
                false => (Hits::NONE, Refusal::NoSuchShot),
            }
        }
        Some(point) if !is_near(&point) => (Hits::NONE, Refusal::NoSuchShot),
        Some(point) if !point.is_real() => (
            shooting.hits_above_cap(rule.longest_flight()),
            Refusal::NoSuchShot,
        ),
        _ if rule.is_plain() => (
            shooting.hits_above_cap(rule.longest_flight()),
            shooting.failure(),
        ),
        _ => (shooting.hits_of_fan(time), shooting.failure()),
    };
    if others.count > 0 {
        others
    } else {
        Hits::refused(refusal)
    }
}

fn roots(problem: &Problem<'_>, question: &mut Question<'_>) -> Hits {
    let (rule, request) = (&problem.stance.gun.rule, question.request);
    // Arcs past the lifetime are found too, so that they are refused for that. A free path may mean
    // nothing by then.
    let horizon = match problem.motion {
        Some(_) => rule.longest_flight(),
        None => problem.stance.lifetime(question),
    };
    let shooting = Shooting::new(problem, request, rule.up()).among(question);
    let mut scan = Scan::run(shooting, question.arc.into(), horizon);
    let is_speed_fixed = matches!(request, Request::Speed(_));
    if scan.is_lost && scan.shooting.planet.is_some() {
        return scan.hits_of_lost_branch(question, horizon);
    } else if scan.hits.count > 0 {
        // Under gravity a target within reach must leave it again, by an arc that was not found.
        let is_inside = is_speed_fixed && scan.last.is_some_and(|last| last.value < 0.0);
        if scan.is_lost && is_inside && rule.game().gravity > 0.0 {
            scan.hits.doubt = Some(scan.shooting.failure());
        }
        return scan.hits;
    }
    let is_in_doubt = scan.is_lost || scan.hits.doubt.is_some();
    let failure = scan.hits.doubt.unwrap_or(scan.shooting.failure());
    let mut others = Hits::NONE;
    let may_fold = !rule.game().accelerations.is_empty()
        && rule.under_thrust().is_none()
        && !scan.shooting.planet.is_some_and(|planet| planet.is_solid);
    if !rule.is_plain() && (is_in_doubt || may_fold) {
        others = scan.shooting.hits_of_fan(horizon);
    }
    if is_speed_fixed || others.count > 0 {
        others.doubt = (is_in_doubt && others.count == 0).then_some(failure);
        return others;
    }
    // The window in which a launch can be fired may be narrower than a stride.
    if scan.slowest.is_none() && !is_in_doubt {
        let unlimited = &mut Request::LeastSpeed.ignoring_limits();
        if let Ok(None) = slowest(problem, unlimited, None) {
            return Hits::refused(Refusal::OUT_OF_RANGE);
        }
    }
    if scan.slowest.is_none() || scan.shooting.cap_may_hide_hits(scan.least_value) {
        let above_cap = scan.shooting.hits_above_cap(horizon);
        if above_cap.count > 0 {
            return above_cap;
        }
    }
    // Where shots never come down, none peaks above a still target, so each has its height as apex.
    let is_at_target = matches!(request, Request::Apex(_)) && scan.shooting.goal.request != request;
    if is_at_target
        && !is_in_doubt
        && problem.motion.is_some_and(|motion| motion.is_still())
        && scan.slowest.is_some_and(|slowest| slowest.value <= 0.0)
    {
        let mut any_speed = question.by_ref();
        any_speed.request = Request::LeastSpeed;
        let hits = hits(problem, &mut any_speed);
        if hits.count > 0 {
            return hits;
        }
    }
    Hits::refused(match (request, scan.slowest) {
        _ if is_in_doubt => failure,
        (Request::Angle(_) | Request::Apex(_), Some(slowest)) => match slowest.value > 0.0 {
            true => Refusal::TooLow(request),
            false => Refusal::TooHigh(request),
        },
        _ => Refusal::NoSuchShot,
    })
}

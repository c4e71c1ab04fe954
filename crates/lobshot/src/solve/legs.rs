//! The hits on a route at a fixed speed. Each leg is a steady target, whose hits count if they fall
//! within that leg's time.

use super::{Hits, Problem, Wanted, tuning};
use crate::aim::ArcKind;
use crate::question::Question;
use crate::refusal::Refusal;
use crate::request::Request;
use crate::route::Route;
use crate::vector::Vector;

impl Problem<'_> {
    /// `None` where nothing bounds the legs that a shot may meet, or there are too many.
    pub(super) fn hits_on_route(&self, route: &Route, speed: f64, wanted: Wanted) -> Option<Hits> {
        let (stance, rule) = (&self.stance, &self.stance.gun.rule);
        if !(rule.ends_falling() || (rule.is_linear() && route.time_left().is_finite())) {
            return None;
        }
        // Legs overlap by this time, so that rounding loses no hit on a corner.
        let slack = 0.25 * stance.gun.tolerance / route.top_speed().max(speed * 1e-3);
        let most_legs = tuning::MAX_LEGS[usize::from(!rule.is_linear())];
        let mut hits = Hits::after(stance.listed_until);
        for (count, leg) in route.legs(stance.delay).enumerate() {
            let [start, end] = leg.times;
            if start > stance.horizon || (count > 0 && self.has_fallen_past(route, speed, start)) {
                break;
            } else if count == most_legs {
                return None;
            }
            let times = [(start - slack).max(0.0), (end + slack).min(stance.horizon)];
            let found = self
                .with_motion(leg.motion)
                .hits_on_leg(speed, wanted, times);
            for shot in found.all() {
                let is_new = |last: &crate::Shot| shot.time > last.time + 4.0 * slack;
                if (times[0]..=times[1]).contains(&shot.time)
                    && hits.all().last().is_none_or(is_new)
                {
                    hits.push(*shot);
                }
            }
            if wanted == Wanted::Low && hits.count > 0 {
                break;
            }
            // Later hits would pass for earlier ones than they are.
            if let Some(doubt @ (Refusal::GaveUp | Refusal::Unstable)) = found.doubt {
                hits.doubt = Some(doubt);
                break;
            }
        }
        Some(hits)
    }

    /// The hits of a steady target between two times, and perhaps others.
    fn hits_on_leg(&self, speed: f64, wanted: Wanted, times: [f64; 2]) -> Hits {
        let ask = |arc: Option<ArcKind>| {
            let (request, wanted) = (Request::Speed(speed), Wanted::from(arc));
            let quick = self.kernel_hits(request, wanted).map(Hits::of);
            let closed = quick.or_else(|| self.closed_form_hits(speed, wanted, times));
            closed.unwrap_or_else(|| {
                self.general_hits(&mut Question {
                    arc,
                    ..request.into()
                })
            })
        };
        let first = (wanted == Wanted::Low).then(|| ask(Some(ArcKind::Low)));
        let is_early = |hits: &Hits| hits.all().first().is_some_and(|low| low.time < times[0]);
        first
            .filter(|hits| !is_early(hits))
            .unwrap_or_else(|| ask(None))
    }

    /// Whether every shot is below the whole route at `time`, for good. The one that is fired
    /// straight up is the highest.
    fn has_fallen_past(&self, route: &Route, speed: f64, time: f64) -> bool {
        let (stance, rule) = (&self.stance, &self.stance.gun.rule);
        let (up, highest) = (rule.up(), stance.shot(rule.up() * speed, time));
        let is_exact = rule.is_linear() && !stance.may_be_capped(highest);
        let time = if is_exact {
            time
        } else {
            time / tuning::SLOWEST_FALL
        };
        let state = stance.flight(highest).state_at(time);
        state.is_none_or(|state| {
            let [height, rise] = [state.position, state.velocity].map(|v| Vector::from(v).dot(up));
            rule.ends_falling() && rise < 0.0 && height < route.floor(up)
        })
    }
}

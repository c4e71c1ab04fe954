//! The figures of a refusal, each an answer to the question that was refused.

use super::{Problem, shooting, tuning};
use crate::question::Question;
use crate::refusal::Refusal;
use crate::request::Request;

impl Problem<'_> {
    /// Why no direction hits at this speed, without figures.
    pub(super) fn why_no_hit(&self, speed: f64) -> Refusal {
        let (stance, offset) = (&self.stance, self.offset_at(0.0));
        let level = stance.direction_of(offset.across(stance.gun.rule.up()));
        if !stance.gun.rule.is_stable_at((level * speed).xyz()) {
            Refusal::Unstable
        } else if offset.length() < stance.gun.barrel {
            Refusal::TooClose
        } else {
            Refusal::OUT_OF_RANGE
        }
    }

    /// By how much the target is out of range, and the speed that reaches it.
    pub fn out_of_range(&self, question: &mut Question<'_>) -> Refusal {
        let (stance, rule) = (&self.stance, &self.stance.gun.rule);
        let (speed, speed_needed) = match question.request {
            Request::Speed(speed) => (speed, self.speed_needed(question)),
            _ => (shooting::top_speed(self), None),
        };
        // The two searches disagree, so one of them has missed something.
        if speed_needed.is_some_and(|needed| needed < 0.999 * speed) && rule.linear.is_none() {
            return Refusal::GaveUp;
        }
        let (offset, up) = (self.offset_at(0.0), rule.up());
        let level = offset.across(up);
        let toward = level
            .direction()
            .unwrap_or(rule.game().angles.yaw_zero.into());
        let is_still = self.motion.is_some_and(|motion| motion.is_still());
        // Round a planet there is no level line to fall short along.
        let reach = (is_still && !rule.has_planet())
            .then(|| stance.longest_range(speed, toward, offset.dot(up)));
        let shortfall = reach.flatten().map(|reach| level.length() - reach.range);
        let short_by = shortfall.filter(|shortfall| *shortfall > 0.0);
        match short_by.or_else(|| Some(self.nearest(speed, question)?.miss)) {
            Some(short_by) => Refusal::OutOfRange {
                short_by,
                too_high: reach == Some(None) && offset.dot(up) > 0.0,
                speed_needed,
            },
            None => Refusal::Unstable,
        }
    }

    /// The least speed at which the same question has a shot.
    fn speed_needed(&self, question: &mut Question<'_>) -> Option<f64> {
        let (stance, arc) = (&self.stance, question.arc);
        let slowest = shooting::slowest(self, question, arc).ok()??;
        if !slowest.is_allowed {
            return None;
        }
        let (least, max_speed) = (stance.speed_of(slowest.shot), stance.max_speed(question));
        let rounding = 4.0 * stance.gun.tolerance / slowest.shot.time.max(1e-3);
        // The slowest shot has been flown, and where nothing is near to stop them, both arcs of a
        // hair more speed lie beside it. On an edge or a stair only asking again can tell.
        let is_open = slowest.is_free && arc.is_none() && !question.has_edges();
        let is_checked = is_open && stance.gun.rule.is_plain();
        let speeds = tuning::ADVICE_MARGINS.map(|margin| least * (1.0 + margin) + rounding);
        // Round a planet, arcs that all but meet are dear to tell apart.
        let mut speeds = speeds
            .into_iter()
            .skip(usize::from(stance.gun.rule.has_planet()));
        speeds.find(|speed| {
            let mut again = question.by_ref().without_figures();
            again.request = Request::Speed(*speed);
            *speed <= max_speed && (is_checked || self.aim_generally(again).first().is_ok())
        })
    }
}

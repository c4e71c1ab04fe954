//! Linear rules, under which the shots of one speed lie on a sphere at every moment.

mod chase;
mod extremes;
mod sphere;
pub(super) mod table;

use super::{Hits, Problem, Wanted, tuning};

impl Problem<'_> {
    /// The hits at a fixed speed between two times, if the rule is linear and its speed cap changes none of them.
    pub(super) fn closed_form_hits(
        &self,
        speed: f64,
        wanted: Wanted,
        times: [f64; 2],
    ) -> Option<Hits> {
        let (stance, rule) = (&self.stance, &self.stance.gun.rule);
        let (linear, motion) = (rule.linear.as_ref()?, self.motion?);
        if let Some(cap) = rule.forces.speed_cap {
            // No shot is faster by the time that it has fallen to the target.
            let depth = (stance.gun.barrel - rule.up().dot(self.offset_at(times[0]))).max(0.0);
            let launch = speed + stance.inherited.length();
            let fastest = libm::sqrt(launch * launch + 2.0 * rule.game().gravity * depth);
            let sinks =
                [motion.velocity, motion.acceleration].map(|v| rule.up().dot(v.into()) < 0.0);
            let may_overtake = sinks != [false; 2] && cap.speed() < tuning::NEAR_CAP * fastest;
            if may_overtake || cap.speed() < fastest {
                return None;
            }
        }
        let hits = sphere::hits(stance, linear, speed, &motion, wanted, times);
        let is_capped = hits.all().iter().any(|shot| stance.may_be_capped(*shot));
        (!is_capped).then_some(hits)
    }
}

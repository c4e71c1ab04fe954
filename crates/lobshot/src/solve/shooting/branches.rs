//! Finds and follows the branches of the curve of hits round a [planet](super::planet).
//!
//! Each way round is joined at the first of some *start* times at which it clears the ground. It is
//! traced back from there to where it grazes, and then followed like any curve. Where a walk ends
//! early, the next start that no walk has passed takes over.

use super::bracket::Bracket;
use super::curve::Point;
use super::planet::Planet;
use super::scan::Scan;
use crate::question::Question;
use crate::solve::{Hits, tuning};

impl Scan<'_> {
    /// Follows both ways round, and the curve from its `first` point until the short way is joined.
    pub fn go_round(&mut self, planet: &Planet<'_>, first: Point, horizon: f64) {
        let (mut handover, mut is_lost) = (horizon, !planet.is_alone());
        let (mut failures, mut doubts) = ([0; 2], [false; 2]);
        let mut span = [planet.earliest().min(horizon); 2];
        for index in 0..tuning::START_TIMES.2 {
            let time = planet.start_time(index);
            span = [span[1], time.min(horizon)];
            for (way, is_long_way) in [(0, false), (1, true)] {
                if self.passed[way] >> index & 1 == 1 || failures[way] == tuning::MAX_FAILED_STARTS
                {
                    continue;
                }
                let Some(time) = planet.surfacing(span, is_long_way, failures[way] > 0) else {
                    continue;
                };
                match self.shooting.join(planet, time, is_long_way) {
                    Ok(point) => {
                        (failures[way], doubts[way]) = (0, false);
                        let (since, has_ended) = self.follow(point, [horizon; 2]);
                        if !is_long_way && (planet.is_solid || since == planet.earliest()) {
                            handover = handover.min(since);
                        }
                        let last = self.last.unwrap_or(point);
                        is_lost |= !has_ended && !self.shooting.is_buried(&last);
                    }
                    Err(is_buried) => {
                        failures[way] += 1;
                        doubts[way] |= !is_buried;
                    }
                }
            }
            if time >= horizon {
                break;
            }
        }
        let was_joined = self.passed[0] != 0;
        let (_, has_ended) = self.follow(first, [handover, horizon]);
        self.is_lost = is_lost || doubts != [false; 2] || !(has_ended || was_joined);
    }

    /// Adds the hits at one flight time, each way round, where no walk has come so far.
    pub fn join_at(&mut self, planet: &Planet<'_>, time: f64) {
        for is_long_way in [false, true] {
            let point = self.shooting.join(planet, time, is_long_way).ok();
            let shot = point.and_then(|point| self.shooting.confirm(&point, 0.0));
            let shot = shot.filter(|shot| !self.shooting.is_void(*shot));
            self.hits.merge(&Hits::of(shot));
        }
    }

    /// The hits of a search that may have missed a branch, which matters only if none can be fired.
    pub fn hits_of_lost_branch(mut self, question: &mut Question<'_>, horizon: f64) -> Hits {
        let problem = self.shooting.problem;
        if problem.judged(&self.hits, question).first().is_err() {
            self.hits.merge(&self.shooting.hits_of_fan(horizon));
            self.hits.doubt = Some(self.shooting.failure());
        }
        self.hits
    }

    /// Notes the starts that a walk passes on its way from `from` to a time of `until`.
    pub fn pass(&mut self, from: &Point, until: f64) {
        if let Some(planet) = &self.shooting.planet {
            let way = usize::from(self.shooting.is_long_way(from));
            for index in 0..tuning::START_TIMES.2 {
                let time = planet.start_time(index);
                self.passed[way] |= u32::from((from.time..until).contains(&time)) << index;
            }
        }
    }

    /// Examines a branch from its beginning up to a `later` point, in at most so many strides. Gives
    /// the time at which it begins.
    pub fn rewind(&mut self, later: &Point, strides_left: u32) -> f64 {
        self.note(*later);
        if strides_left > 0
            && let Some(earlier) = self.shooting.earlier(later)
        {
            let since = self.rewind(&earlier, strides_left - 1);
            self.examine(Bracket([earlier, *later]), 1);
            return since;
        }
        if later.slope > 0.0 && later.is_real() {
            self.keep_minimum(*later);
        }
        let to_root = -later.value / later.slope;
        if self.shooting.planet.is_some()
            && self.shooting.goal.has_root()
            && (-tuning::GRAZING * later.time..0.0).contains(&to_root)
            && let Some(shot) = self.shooting.confirm(later, to_root)
            && shot.time < later.time
        {
            self.keep_hit(shot);
        }
        later.time
    }
}

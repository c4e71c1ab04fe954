//! The last resort: Newton's method from many starts, for hits that are not on the curve of hits.
//!
//! There are two kinds. Launches above a speed cap fly nearly alike, so the curve stands for them
//! all by one. And forces of the user's can fold the curve, or give it branches that it never meets.
//! Every hit from here is confirmed, but finding none proves nothing.

use super::chart::Launch;
use super::newton::Shooting;
use super::scan::Scan;
use super::trial::{Fidelity, speed_cap};
use crate::aim::Shot;
use crate::game::SpeedCap;
use crate::request::Request;
use crate::search;
use crate::solve::{Hits, Stance, Wanted, tuning};
use crate::vector::Vector;

impl Stance<'_> {
    /// Launch speeds that the game's cap cuts, the last of them in every direction.
    pub(super) fn speeds_above_cap(&self) -> impl Iterator<Item = f64> + use<> {
        let (cap, carried) = (speed_cap(&self.gun.rule), self.inherited.length());
        let count = cap.map_or(0, |cap| {
            1 + usize::from(matches!(cap, SpeedCap::PerAxis(_)))
        });
        let speed = move |caps: f64| caps * cap.map_or(0.0, SpeedCap::speed) + carried;
        tuning::ABOVE_CAP.into_iter().take(count).map(speed)
    }
}

impl Shooting<'_> {
    /// Starts from the arcs of a launch above the cap, and moves on among such launches.
    pub fn hits_above_cap(&mut self, horizon: f64) -> Hits {
        let (problem, up) = (self.problem, self.problem.stance.gun.rule.up());
        self.adds_cut = false;
        for speed in problem.stance.speeds_above_cap() {
            let at_speed = Shooting::new(problem, Request::Speed(speed), up);
            let arcs = Scan::run(at_speed, Wanted::All, horizon).hits;
            let hits = self.hits_from(arcs.all());
            if hits.count > 0 {
                return hits;
            }
        }
        Hits::NONE
    }

    /// Starts from the nearest of a fan of launches, in the plane of the target and the pull.
    pub fn hits_of_fan(&mut self, horizon: f64) -> Hits {
        let (problem, stance) = (self.problem, &self.problem.stance);
        let (rule, ahead) = (
            &stance.gun.rule,
            stance.direction_of(problem.offset_at(0.0)),
        );
        let mut sides = [problem.pull(), rule.up(), Vector::AXES[0]].into_iter();
        let aside = sides.find_map(|side| side.across(ahead).direction());
        let duration = (tuning::FAN_TIME * self.natural_time).min(horizon);
        let duration =
            duration.min(tuning::MAX_OPEN_STEPS * rule.game().dt / f64::from(rule.forces.substeps));
        let speeds = tuning::FAN_SPEEDS
            .map(|share| self.atlas.fixed_speed.unwrap_or(share * self.goal.speed));
        let speeds = &speeds[..if self.atlas.fixed_speed.is_some() {
            1
        } else {
            speeds.len()
        }];

        let mut nearest = [(f64::INFINITY, Shot::NONE); tuning::FAN_STARTS];
        let turns = search::spaced(0.0, core::f64::consts::TAU, tuning::FAN_DIRECTIONS);
        for (sine, cosine) in turns.skip(1).map(libm::sincos) {
            let direction = ahead * cosine + aside.unwrap_or(Vector::ZERO) * sine;
            for speed in speeds {
                let launch = direction * *speed;
                let flight = stance.trial(stance.shot(launch, duration));
                let approach = flight.closest_approach(problem);
                if let Some(place) = nearest.iter().position(|kept| approach.miss < kept.0)
                    && approach.state.time > 0.0
                {
                    nearest[place..].rotate_right(1);
                    nearest[place] = (approach.miss, stance.shot(launch, approach.state.time));
                }
            }
        }
        self.hits_from(&nearest.map(|(_, shot)| shot))
    }

    /// The different hits that Newton's method comes to from these shots, in order of time.
    fn hits_from(&mut self, starts: &[Shot]) -> Hits {
        let stance = &self.problem.stance;
        let mut found = [Shot::NONE; crate::aim::Aim::CAPACITY];
        for (found, start) in found
            .iter_mut()
            .zip(starts.iter().filter(|start| start.time > 0.0))
        {
            let launch = Launch {
                direction: stance.direction_of(start.velocity - stance.inherited),
                speed: self.atlas.fixed_speed.unwrap_or(stance.speed_of(*start)),
                gap: 0.0,
            };
            let time = if let Request::Time(time) = self.goal.request {
                time
            } else {
                start.time
            };
            *found = self
                .solve(launch, time, Fidelity::Rough)
                .unwrap_or(Shot::NONE);
        }
        found.sort_unstable_by(|a, b| a.time.total_cmp(&b.time));
        let mut latest = 0.0;
        Hits::of(found.into_iter().filter(|shot| {
            shot.time
                > (1.0 + tuning::CLOSING_STEP) * core::mem::replace(&mut latest, shot.time.max(0.0))
        }))
    }
}

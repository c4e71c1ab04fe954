//! The last resort: Newton's method from many starts, for hits that are not on the curve of hits.
//!
//! There are two kinds. Launches above a speed cap fly nearly alike, so the curve stands for them
//! all by one. And forces of the user's can fold the curve, or give it branches that it never meets.
//! Every hit from here is confirmed, but finding none proves nothing.

use super::chart::Launch;
use super::curve::Point;
use super::newton::Shooting;
use super::scan::Scan;
use super::trial::{Fidelity, Strides, Trials, speed_cap};
use crate::aim::Shot;
use crate::game::SpeedCap;
use crate::request::Request;
use crate::search::{self, Sample};
use crate::solve::{Hits, Wanted, tuning};
use crate::vector::Vector;

impl Shooting<'_> {
    /// Launch speeds that the game's cap cuts, in rising order.
    pub fn speeds_above_cap(&self) -> impl Iterator<Item = f64> + use<> {
        let stance = &self.problem.stance;
        let (carried, top_speed) = (stance.inherited.length(), self.atlas.top_speed);
        let speeds = speed_cap(&stance.gun.rule)
            .map(|cap| tuning::ABOVE_CAP.map(|caps| caps * cap.speed() + carried));
        let speeds = speeds.into_iter().flatten();
        speeds.filter(move |speed| *speed <= top_speed)
    }

    /// Whether a launch above the cap may meet a request that the curve of hits missed by
    /// `least_value`. It flies like one on the curve, but for where the barrel points.
    pub fn cap_may_hide_hits(&self, least_value: f64) -> bool {
        let (stance, rule) = (&self.problem.stance, &self.problem.stance.gun.rule);
        let Some(SpeedCap::Length(cap)) = speed_cap(rule) else {
            return speed_cap(rule).is_some();
        };
        let added = stance.inherited.length() + rule.game().gravity * rule.game().dt;
        let turn = 2.0 * added / cap;
        match self.goal.request {
            Request::Angle(_) => least_value <= turn + tuning::ROUGH_ERROR,
            Request::Apex(height) => {
                least_value <= turn * (stance.gun.barrel + height + self.goal.length)
            }
            _ => true,
        }
    }

    /// The arcs at a fixed speed.
    pub fn arcs_at(&self, speed: f64, horizon: f64) -> Hits {
        let up = self.problem.stance.gun.rule.up();
        let at_speed = Shooting::new(self.problem, Request::Speed(speed), up);
        Scan::run(at_speed, Wanted::All, horizon).hits
    }

    /// The hit at a point's own time by a launch above the cap. The ends of those launches fill a
    /// thin shell, in which Newton's method is blind, so the speed is bracketed instead.
    pub fn hit_in_shell(&mut self, point: &Point) -> Option<Shot> {
        let (problem, up) = (self.problem, self.problem.stance.gun.rule.up());
        // The speeds share one budget.
        let mut trials = Some(Trials::new(&problem.stance, false));
        let beyond = &mut |x: f64| {
            let mut at_speed = Shooting::new(problem, Request::Speed(1.0 / x), up);
            at_speed.trials = trials.take()?;
            let end = at_speed.point(point.time, point.centre, tuning::NUDGE, Fidelity::Exact);
            trials = Some(at_speed.trials);
            let end = end?;
            Some(Sample {
                x,
                value: end.value,
                found: end.launch,
            })
        };
        let mut speeds = self.speeds_above_cap();
        let (goal, mut slower) = (0.1 * problem.stance.gun.tolerance, None);
        self.adds_cut = false;
        speeds.find_map(|speed| {
            let faster = beyond(1.0 / speed)?;
            let slower = slower
                .replace(faster)
                .or_else(|| beyond(1.0 / point.launch.speed))?;
            let root = match slower.value * faster.value < 0.0 {
                true => search::root(beyond, [slower, faster], goal),
                false => faster,
            };
            let is_near = root.value.abs() <= problem.stance.gun.tolerance;
            is_near.then(|| self.solve(root.found, point.time, Fidelity::Exact))?
        })
    }

    /// Starts from the arcs of a launch above the cap, and moves on among such launches.
    pub fn hits_above_cap(&mut self, horizon: f64) -> Hits {
        self.adds_cut = false;
        let found = self.speeds_above_cap().find_map(|speed| {
            let hits = self.hits_from(self.arcs_at(speed, horizon).all());
            (hits.count > 0).then_some(hits)
        });
        found.unwrap_or(Hits::NONE)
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
        let fixed_speed = self.goal.request.fixed_speed().ok();
        let speeds = tuning::FAN_SPEEDS.map(|share| fixed_speed.unwrap_or(share * self.goal.speed));
        let speeds = &speeds[..if fixed_speed.is_some() {
            1
        } else {
            speeds.len()
        }];

        let mut nearest = [(f64::INFINITY, Shot::NONE); tuning::FAN_STARTS];
        let strides = Strides::of(stance).filter(|_| rule.has_planet());
        for speed in speeds {
            let turns = search::spaced(0.0, core::f64::consts::TAU, tuning::FAN_DIRECTIONS);
            let mut launches = turns.skip(1).map(libm::sincos).map(|(sine, cosine)| {
                let launch = (ahead * cosine + aside.unwrap_or(Vector::ZERO) * sine) * *speed;
                let shot = stance.shot(launch, duration);
                let (time, went) = match strides {
                    Some(strides) => problem.rough_approach(strides, shot, None),
                    None => {
                        let state = stance.trial(shot).closest_approach(problem).state;
                        (state.time, Vector::from(state.position) - stance.pivot)
                    }
                };
                let miss = (problem.offset_at(time) - went).length();
                (miss, stance.shot(launch, time))
            });
            let fan: [_; tuning::FAN_DIRECTIONS as usize] =
                core::array::from_fn(|_| launches.next().unwrap_or((f64::NAN, Shot::NONE)));
            for (index, (miss, shot)) in fan.into_iter().enumerate() {
                // A hit between two launches leaves one of them nearer than the miss changes by.
                let beside = [1, fan.len() - 1].map(|step| fan[(index + step) % fan.len()].0);
                let is_near = fixed_speed.is_none() || 1.5 * miss < beside[0].max(beside[1]);
                if let Some(place) = nearest.iter().position(|kept| miss < kept.0)
                    && is_near
                    && shot.time > 0.0
                {
                    nearest[place..].rotate_right(1);
                    nearest[place] = (miss, shot);
                }
            }
        }
        self.hits_from(&nearest.map(|(_, shot)| shot))
    }

    /// The different hits that Newton's method comes to from these shots, in order of time.
    fn hits_from(&mut self, starts: &[Shot]) -> Hits {
        let stance = &self.problem.stance;
        let mut found = Hits::NONE;
        for start in starts.iter().filter(|start| start.time > 0.0) {
            let launch = Launch {
                direction: stance.direction_of(start.velocity - stance.inherited),
                speed: stance.speed_of(*start),
                gap: 0.0,
            };
            let time = if let Request::Time(time) = self.goal.request {
                time
            } else {
                start.time
            };
            let shot = self.solve(launch, time, Fidelity::Rough);
            found.merge(&Hits::of(shot.filter(|shot| !self.is_void(*shot))));
        }
        found
    }
}

//! The default law: choose the tick at which to arrive, and fly the [`Arc`] that arrives then.
//!
//! A rocket bursts only on whole ticks, which lie up to six blocks apart, so *when* matters as
//! much as *where*. Each tick the arcs for the planned arrival and for its two neighbours are
//! flown ahead without noise, and the best is kept.
//!
//! A late reply would lose the command to burst. So the rocket comes in descending, just short of
//! the target, where the mod's own look-ahead bursts it at the right tick unasked.
//!
//! A nose whose turns are limited cannot follow an arc, and is left to the [`policy`].

use glam::DVec3;

use super::airframe::Airframe;
use super::approach::{Approach, Descent};
use super::arc::{Arc, Arrival, Rocket};
use super::policy::{self, Policy};
use super::track::Track;
use crate::physics::{EYE_HEIGHT, horizontal};
use crate::{LIFETIME_TICKS, State};

/// The cost, in blocks of miss, above which a plan is made afresh every few ticks.
const POOR_PLAN: f64 = 8.0;
const REPLAN_TICKS: u32 = 4;
/// The share of the thrust that a wandering nose leaves.
const EFFICIENCY: f64 = 0.975;

pub(super) struct Predictor {
    top: bool,
    has_body: bool,
    plan: Option<Plan>,
    policy: Policy,
}

#[derive(Clone, Copy)]
struct Plan {
    arrival_tick: u32,
    /// When all arrivals were last compared.
    made_tick: u32,
    cost: f64,
}

/// Everything that the rocket is steered by.
pub(super) struct Situation<'a> {
    pub rocket: Rocket,
    pub track: &'a Track,
    pub top: bool,
    pub has_body: bool,
    launch_point: DVec3,
    approach: Approach,
    /// Ticks until the mod bursts the rocket, at least 1.
    life_left: usize,
}

impl Predictor {
    pub fn new(top: bool, has_body: bool, policy: Policy) -> Self {
        Self {
            top,
            has_body,
            plan: None,
            policy,
        }
    }

    pub fn steer(
        &mut self,
        state: &State,
        track: &Track,
        airframe: &Airframe,
        launch_point: DVec3,
    ) -> DVec3 {
        let rocket = Rocket {
            position: state.position,
            velocity: state.velocity,
            nose: state.attitude.nose(),
            burn_left: airframe.burn_left(state),
            thrust: airframe.thrust() * EFFICIENCY,
        };
        let life_left = LIFETIME_TICKS.saturating_sub(state.tick) as usize;
        if rocket.burn_left == 0 || life_left == 0 {
            return rocket.nose;
        }
        let situation = Situation {
            rocket,
            track,
            launch_point,
            approach: Approach::choose(track, self.top),
            top: self.top,
            has_body: self.has_body,
            life_left,
        };
        if airframe.turns_are_limited() {
            self.plan = None;
            return policy::steer(&mut self.policy, &situation, state.attitude);
        }
        let arc = situation.arc(self.choose_ticks(&situation, state.tick));
        arc.steer(&rocket).normalize_or(rocket.nose)
    }

    /// Ticks from `tick` to the arrival that is best now.
    fn choose_ticks(&mut self, situation: &Situation, tick: u32) -> usize {
        // Thrust and the target's velocity are known only by tick 2.
        let kept = self.plan.filter(|plan| {
            let trusted = plan.cost < POOR_PLAN || tick < plan.made_tick + REPLAN_TICKS;
            tick > 2 && plan.arrival_tick > tick && trusted
        });
        let (cost, ticks) = match kept {
            Some(plan) => situation.best_around((plan.arrival_tick - tick) as usize),
            None => situation.best_of_all(),
        };
        self.plan = Some(Plan {
            arrival_tick: tick + ticks as u32,
            made_tick: kept.map_or(tick, |plan| plan.made_tick),
            cost,
        });
        ticks
    }
}

/// The (cost, ticks) of least cost.
fn cheapest(choices: impl Iterator<Item = (f64, usize)>) -> (f64, usize) {
    choices
        .min_by(|a, b| a.0.total_cmp(&b.0))
        .unwrap_or((f64::INFINITY, 1))
}

impl Situation<'_> {
    /// The height at which the ground is taken to be, for a target at `feet`. The mod says nothing
    /// of it, but shooter and target both stand on or above it.
    pub fn floor(&self, feet: DVec3) -> f64 {
        feet.y.min(self.launch_point.y - EYE_HEIGHT)
    }

    fn best_around(&self, planned: usize) -> (f64, usize) {
        /// Keeps noise from flipping the plan between two ticks.
        const HYSTERESIS: f64 = 0.1;
        let [sooner, (cost, _), later] = self.costs([
            (planned - 1).max(1),
            planned,
            (planned + 1).min(self.life_left),
        ]);
        cheapest([sooner, (cost - HYSTERESIS, planned), later].into_iter())
    }

    fn best_of_all(&self) -> (f64, usize) {
        /// The square of a share of the thrust that a steady push may need and still be worth trying.
        const FEASIBLE: f64 = 1.05;
        let need = |ticks: usize| self.rocket.need(self.track.after(ticks as f64), ticks);
        let needs = (1..=self.life_left).map(|ticks| (need(ticks).length_squared(), ticks));
        let feasible = needs.clone().find(|(need, _)| *need < FEASIBLE);
        let (_, earliest) = feasible.unwrap_or_else(|| cheapest(needs));
        let latest = (earliest + self.approach.patience).min(self.life_left);
        // Every other tick will do: the next tick's plan looks at the neighbours.
        let triples = (earliest..=latest).step_by(6).map(|first| {
            [0, 2, 4].map(|later| {
                if first + later <= latest {
                    first + later
                } else {
                    first
                }
            })
        });
        cheapest(triples.flat_map(|ticks| self.costs(ticks)))
    }

    fn arc(&self, ticks: usize) -> Arc {
        let feet = self.track.after(ticks as f64);
        let forward = horizontal(feet - self.launch_point).normalize_or(DVec3::Z);
        let axis = forward.cross(DVec3::Y);
        let velocity = feet - self.track.after(ticks as f64 - 1.0);
        let approach = &self.approach;
        // The look-ahead meets the body where it was a tick ago, so the aim keeps clear of its wake.
        let wake = if approach.beside == 0.0 {
            velocity.dot(forward).max(0.0)
        } else {
            0.0
        };
        let offset = if self.has_body {
            DVec3::Y * approach.height - forward * (approach.short + wake)
                + axis * approach.beside.copysign(velocity.dot(axis))
        } else {
            DVec3::Y * approach.point_height
        };
        Arc {
            aim: feet + offset,
            aim_velocity: velocity,
            ticks,
            axis,
            floor: self.floor(feet),
            manner: self.approach.manner,
        }
    }

    /// The (cost, ticks) of three arrivals.
    fn costs(&self, ticks: [usize; 3]) -> [(f64, usize); 3] {
        let arcs = ticks.map(|ticks| self.arc(ticks));
        let arrivals = Arc::fly(arcs, self.rocket);
        std::array::from_fn(|i| (self.cost(&arcs[i], &arrivals[i]), ticks[i]))
    }

    fn cost(&self, arc: &Arc, arrival: &Arrival) -> f64 {
        /// The cost of each block by which the rocket comes too low on the way.
        const SCRAPE_COST: f64 = 2.0;
        /// The cost of a plan that lacks the whole thrust as its margin.
        const MARGIN_COST: f64 = 2.0;
        let (ticks, approach) = (arc.ticks, &self.approach);
        let spare = 1.0 - self.rocket.need(arc.aim, ticks).length().min(1.0);
        arrival.rocket.position.distance(arc.aim)
            + approach.speed_cost * arrival.rocket.velocity.distance(arc.aim_velocity)
            + MARGIN_COST * (approach.margin - spare).max(0.0)
            + self.descent_cost(arrival.rocket.velocity)
            + SCRAPE_COST * arrival.scrape
            + approach.tick_cost * ticks as f64
            + approach.coast_cost * ticks.saturating_sub(self.rocket.burn_left) as f64
            + approach.turning_cost * arrival.turning
    }

    fn descent_cost(&self, velocity: DVec3) -> f64 {
        /// Blocks a tick downward.
        const BRISK: f64 = 1.8;
        /// The sine of 68°, which leaves room for noise above 60°.
        const STEEP: f64 = 0.93;
        match self.approach.descent {
            Descent::Brisk => 0.5 * (BRISK + velocity.y).max(0.0),
            Descent::Steep => 20.0 * (STEEP + velocity.normalize_or_zero().y).max(0.0),
            Descent::Any => 0.0,
        }
    }
}

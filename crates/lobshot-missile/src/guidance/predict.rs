//! The default law: choose the tick at which to arrive, and fly the [`Arc`] that arrives then.
//!
//! A rocket bursts only on whole ticks, which lie up to six blocks apart, so *when* matters as
//! much as *where*. Each tick the arcs for the planned arrival and for its two neighbours are
//! flown ahead without noise, and the best is kept.
//!
//! A late reply would lose the command to burst. So the rocket comes in descending, just short of
//! the target, where the mod's own look-ahead bursts it at the right tick unasked.

use glam::DVec3;

use super::airframe::Airframe;
use super::approach::{Approach, Descent};
use super::arc::{Arc, Arrival, Rocket};
use super::laws::against_gravity;
use super::track::Track;
use crate::physics::{EYE_HEIGHT, horizontal};
use crate::{Attitude, LIFETIME_TICKS, State};

/// The cost, in blocks of miss, above which a plan is made afresh every few ticks.
const POOR_PLAN: f64 = 8.0;
const REPLAN_TICKS: u32 = 4;

pub(super) struct Predictor {
    top: bool,
    has_body: bool,
    plan: Option<Plan>,
}

#[derive(Clone, Copy)]
struct Plan {
    arrival_tick: u32,
    /// When all arrivals were last compared.
    made_tick: u32,
    limited: bool,
    cost: f64,
}

/// Everything that an arc is judged by.
struct Situation<'a> {
    rocket: Rocket,
    track: &'a Track,
    launch_point: DVec3,
    approach: Approach,
    has_body: bool,
    /// Ticks until the mod bursts the rocket, at least 1.
    life_left: usize,
}

impl Predictor {
    pub fn new(top: bool, has_body: bool) -> Self {
        Self {
            top,
            has_body,
            plan: None,
        }
    }

    pub fn steer(
        &mut self,
        state: &State,
        track: &Track,
        airframe: &Airframe,
        launch_point: DVec3,
    ) -> DVec3 {
        let limited = airframe.turns_are_limited();
        let approach = Approach::choose(track, self.top, limited);
        let rocket = Rocket {
            position: state.position,
            velocity: state.velocity,
            nose: state.attitude.nose(),
            burn_left: airframe.burn_left(state),
            thrust: airframe.thrust() * approach.efficiency,
            limited,
        };
        let life_left = LIFETIME_TICKS.saturating_sub(state.tick) as usize;
        if rocket.burn_left == 0 || life_left == 0 {
            return rocket.nose;
        }
        let situation = Situation {
            rocket,
            track,
            launch_point,
            approach,
            has_body: self.has_body,
            life_left,
        };
        let arc = situation.arc(self.choose_ticks(&situation, state.tick));
        let direction = arc.steer(&rocket).normalize_or(rocket.nose);
        if limited {
            let straight_there = against_gravity(arc.aim - state.position, rocket.thrust);
            favour_pitch(
                state.attitude,
                direction,
                Attitude::along(straight_there).pitch,
            )
        } else {
            direction
        }
    }

    /// Ticks from `tick` to the arrival that is best now.
    fn choose_ticks(&mut self, situation: &Situation, tick: u32) -> usize {
        let limited = situation.rocket.limited;
        // Thrust, the turn limit and the target's velocity are all known only by tick 2.
        let kept = self.plan.filter(|plan| {
            let trusted = plan.cost < POOR_PLAN || tick < plan.made_tick + REPLAN_TICKS;
            tick > 2 && plan.arrival_tick > tick && plan.limited == limited && trusted
        });
        let (cost, ticks) = match kept {
            Some(plan) => situation.best_around((plan.arrival_tick - tick) as usize),
            None => situation.best_of_all(),
        };
        self.plan = Some(Plan {
            arrival_tick: tick + ticks as u32,
            made_tick: kept.map_or(tick, |plan| plan.made_tick),
            limited,
            cost,
        });
        ticks
    }
}

/// The limit shortens a turn's pitch and yaw alike, but only pitch keeps the rocket off the ground.
/// So a limited nose asks for no great swing of yaw, and stays away from the vertical, where any
/// correction would need one, unless the target itself is that steeply above.
fn favour_pitch(attitude: Attitude, direction: DVec3, needed_pitch_deg: f64) -> DVec3 {
    const MAX_PITCH_DEG: f64 = 70.0;
    const MAX_YAW_TURN_DEG: f64 = 28.0;
    let [pitch_turn, yaw_turn] = attitude.turn_to(direction).to_array();
    Attitude {
        pitch: (attitude.pitch + pitch_turn).min(MAX_PITCH_DEG.max(needed_pitch_deg)),
        yaw: attitude.yaw + yaw_turn.clamp(-MAX_YAW_TURN_DEG, MAX_YAW_TURN_DEG),
    }
    .nose()
}

/// The (cost, ticks) of least cost.
fn cheapest(choices: impl Iterator<Item = (f64, usize)>) -> (f64, usize) {
    choices
        .min_by(|a, b| a.0.total_cmp(&b.0))
        .unwrap_or((f64::INFINITY, 1))
}

impl Situation<'_> {
    fn best_around(&self, planned: usize) -> (f64, usize) {
        /// Keeps noise from flipping the plan between two ticks.
        const HYSTERESIS: f64 = 0.1;
        let neighbours = (planned - 1).max(1)..=(planned + 1).min(self.life_left);
        let bonus = |ticks| if ticks == planned { HYSTERESIS } else { 0.0 };
        cheapest(neighbours.map(|ticks| (self.cost(ticks) - bonus(ticks), ticks)))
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
        cheapest(
            (earliest..=latest)
                .step_by(2)
                .map(|ticks| (self.cost(ticks), ticks)),
        )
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
            // The mod says nothing of the ground; shooter and target both stand on or above it.
            floor: feet.y.min(self.launch_point.y - EYE_HEIGHT),
            manner: self.approach.manner,
        }
    }

    fn cost(&self, ticks: usize) -> f64 {
        /// The cost of each block by which the rocket comes too low on the way.
        const SCRAPE_COST: f64 = 2.0;
        /// The cost of a plan that lacks the whole thrust as its margin.
        const MARGIN_COST: f64 = 2.0;
        let (arc, approach) = (self.arc(ticks), &self.approach);
        let arrival = arc.fly(self.rocket);
        let spare = 1.0 - self.rocket.need(arc.aim, ticks).length().min(1.0);
        arrival.position.distance(arc.aim)
            + approach.speed_cost * arrival.velocity.distance(arc.aim_velocity)
            + MARGIN_COST * (approach.margin - spare).max(0.0)
            + self.descent_cost(&arrival)
            + SCRAPE_COST * arrival.scrape
            + approach.tick_cost * ticks as f64
            + approach.coast_cost * ticks.saturating_sub(self.rocket.burn_left) as f64
            + approach.turning_cost * arrival.turning
    }

    fn descent_cost(&self, arrival: &Arrival) -> f64 {
        /// Blocks a tick downward.
        const BRISK: f64 = 1.8;
        /// The sine of 68°, which leaves room for noise above 60°.
        const STEEP: f64 = 0.93;
        match self.approach.descent {
            Descent::Brisk => 0.5 * (BRISK + arrival.velocity.y).max(0.0),
            Descent::Steep => 20.0 * (STEEP + arrival.velocity.normalize_or_zero().y).max(0.0),
            Descent::Any => 0.0,
        }
    }
}

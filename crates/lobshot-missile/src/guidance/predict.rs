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
use super::arc::{Arc, Arrival, Manner, Rocket};
use super::track::Track;
use crate::physics::{EYE_HEIGHT, horizontal};
use crate::{LIFETIME_TICKS, State};

/// Blocks a tick from which a target outruns the trick of stopping just short of it.
const FAST_TARGET: f64 = 0.5;
/// The cost, in blocks of miss, above which a plan is made afresh every few ticks.
const POOR_PLAN: f64 = 8.0;
const REPLAN_TICKS: u32 = 4;

/// A way to come in. The numbers come from sweeps on the range; costs are in blocks of miss.
#[derive(Clone, Copy)]
struct Approach {
    manner: Manner,
    /// The share of the thrust that a wandering nose leaves.
    efficiency: f64,
    /// Blocks above the target's feet to aim.
    height: f64,
    /// Blocks short of a body to aim, or `None` to pass beside it. The mod bursts a rocket up to a
    /// whole tick early if its path goes through the body.
    standoff: Option<f64>,
    descent: Descent,
    /// How many ticks later than the earliest a fresh plan may arrive.
    patience: usize,
    tick_cost: f64,
    /// Added for each tick after burn-out, in which nothing can be corrected.
    coast_cost: f64,
    turning_cost: f64,
}

#[derive(Clone, Copy)]
enum Descent {
    Any,
    /// Fast enough for the look-ahead to meet the ground.
    Brisk,
    /// A top attack.
    Steep,
}

const DIRECT: Approach = Approach {
    manner: Manner {
        spending: Some(2.0),
        loft: 0.0,
        clearance: 2.0,
        floor_ticks: 5,
    },
    efficiency: 0.975,
    height: 0.9,
    standoff: Some(1.5),
    descent: Descent::Brisk,
    patience: 10,
    tick_cost: 0.03,
    coast_cost: 0.1,
    turning_cost: 0.3,
};

const TOP: Approach = Approach {
    manner: Manner {
        spending: Some(1.5),
        ..DIRECT.manner
    },
    height: 0.8,
    standoff: Some(1.65),
    descent: Descent::Steep,
    patience: 40,
    coast_cost: 0.3,
    ..DIRECT
};

/// Under the turn limit the nose can barely undo its own noise, so the path stays nearly straight.
const LIMITED: Approach = Approach {
    manner: Manner {
        spending: None,
        loft: 0.0,
        clearance: 6.0,
        floor_ticks: 10,
    },
    efficiency: 0.98,
    height: 0.6,
    standoff: None,
    descent: Descent::Any,
    patience: 10,
    tick_cost: 0.15,
    coast_cost: 0.15,
    turning_cost: 1.0,
};

/// As much of a top attack as the turn limit allows: a high arc.
const LIMITED_TOP: Approach = Approach {
    manner: Manner {
        loft: 2.0,
        ..LIMITED.manner
    },
    ..LIMITED
};

pub(super) struct Predictor {
    top: bool,
    has_body: bool,
    plan: Option<Plan>,
    /// Where the nose has been wanted lately, under the turn limit.
    trend: Option<DVec3>,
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
            trend: None,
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
        let approach = match (limited, self.top) {
            (false, false) => DIRECT,
            (false, true) => TOP,
            (true, false) => LIMITED,
            (true, true) => LIMITED_TOP,
        };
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
        let direction = if limited {
            self.lead_the_nose(&arc, rocket)
        } else {
            arc.steer(&rocket)
        };
        direction.normalize_or(rocket.nose)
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

    /// A limited nose follows late. So this counts the push that it will yet give in the wrong
    /// direction, and overstates every correction.
    fn lead_the_nose(&mut self, arc: &Arc, mut rocket: Rocket) -> DVec3 {
        const TREND_GAIN: f64 = 0.1;
        const LAG_TICKS: f64 = 1.5;
        const OVERSTATEMENT: f64 = 0.8;
        let wanted = arc.steer(&rocket);
        let trend = self
            .trend
            .unwrap_or(wanted)
            .lerp(wanted, TREND_GAIN)
            .normalize_or(wanted);
        self.trend = Some(trend);
        rocket.velocity += (rocket.nose - trend) * (rocket.thrust * LAG_TICKS);
        let wanted = arc.steer(&rocket);
        wanted + (wanted - trend) * OVERSTATEMENT
    }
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
        /// Blocks to the side of a body at which to pass it.
        const BESIDE: f64 = 1.2;
        /// Blocks higher still for coordinates, which may name the block that is stood on.
        const POINT_LIFT: f64 = 0.4;
        let feet = self.track.after(ticks as f64);
        let forward = horizontal(feet - self.launch_point).normalize_or(DVec3::Z);
        let axis = forward.cross(DVec3::Y);
        let velocity = self.track.velocity;
        // The look-ahead meets the body where it was a tick ago, so both keep clear of its wake.
        let offset = match self.approach.standoff {
            _ if !self.has_body => DVec3::Y * POINT_LIFT,
            Some(standoff) if !self.is_fast() => {
                -forward * (standoff + velocity.dot(forward).max(0.0))
            }
            _ => axis * BESIDE.copysign(velocity.dot(axis)),
        };
        Arc {
            aim: feet + offset + DVec3::Y * self.approach.height,
            ticks,
            axis,
            // The mod says nothing of the ground; shooter and target both stand on or above it.
            floor: feet.y.min(self.launch_point.y - EYE_HEIGHT),
            manner: self.approach.manner,
        }
    }

    fn is_fast(&self) -> bool {
        self.track.velocity.length_squared() > FAST_TARGET * FAST_TARGET
    }

    fn cost(&self, ticks: usize) -> f64 {
        const SCRAPE_COST: f64 = 2.0;
        let (arc, approach) = (self.arc(ticks), &self.approach);
        let arrival = arc.fly(self.rocket);
        arrival.position.distance(arc.aim)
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
            Descent::Brisk if !self.is_fast() => 0.5 * (BRISK + arrival.velocity.y).max(0.0),
            Descent::Steep => 20.0 * (STEEP + arrival.velocity.normalize_or_zero().y).max(0.0),
            Descent::Brisk | Descent::Any => 0.0,
        }
    }
}

//! Follows a shell forward and backward in the game's own ticks.

use std::iter::successors;

use glam::DVec3;
use lobshot::{Rule, State};

use super::{Crossing, MAX_TICKS, Sighting};
use crate::land::{Fluids, Land, Matter, Stop};
use crate::{ANGLES, TICK_SECONDS};

/// Drag run backward grows without bound. No cannon fires faster than this, in blocks per tick.
const MAX_SPEED: f64 = 200.0;

/// The height at which a flight meets the land, and whether it is rising there. Or else where it
/// meets unknown land, if it does.
pub type Meeting = Result<(f64, bool), Option<Stop>>;

/// A shell in flight.
pub struct Shell {
    pub rule: Rule,
    /// At the last whole tick up to the first sighting, with its time on the sightings' clock.
    pub start: State,
}

impl Shell {
    fn later(&self) -> impl Iterator<Item = State> {
        successors(Some(self.start), |state| self.rule.step(*state)).take(2 * MAX_TICKS as usize)
    }

    /// The shell at `start` and at each tick before it, until it would be impossibly fast.
    fn earlier(&self) -> impl Iterator<Item = State> {
        successors(Some(self.start), |state| self.step_back(*state)).take(MAX_TICKS as usize)
    }

    /// Undoes a tick, by correcting a guess until the game's own step leads from it to `after`.
    fn step_back(&self, after: State) -> Option<State> {
        let wanted = DVec3::from(after.velocity);
        let mut velocity = wanted;
        for _ in 0..200 {
            let next = self
                .rule
                .step(State::launch([0.0; 3], velocity.to_array()))?;
            let error = wanted - DVec3::from(next.velocity);
            if error.length() < 1e-12 {
                let before = State {
                    position: (DVec3::from(after.position) - DVec3::from(next.position)).to_array(),
                    velocity: velocity.to_array(),
                    time: after.time - 1.0,
                };
                return (velocity.length() <= MAX_SPEED).then_some(before);
            }
            velocity += error;
        }
        None
    }

    /// Where it is at each sighting's tick, and how far it moves in that tick.
    pub fn passes(&self, sightings: &[Sighting]) -> Option<Vec<(DVec3, DVec3)>> {
        let ticks = |seen: &Sighting| seen.tick - self.start.time;
        let count = sightings.iter().map(ticks).fold(0.0, f64::max) as usize + 2;
        let path: Vec<DVec3> = self
            .later()
            .take(count)
            .map(|state| state.position.into())
            .collect();
        let pass = |seen: &Sighting| {
            let [from, to] = *path.get(ticks(seen) as usize..)?.first_chunk()?;
            Some((from.lerp(to, ticks(seen).fract()), to - from))
        };
        sightings.iter().map(pass).collect()
    }

    /// Its places at the whole ticks from `first_tick` to `last_tick`.
    pub fn path(&self, first_tick: f64, last_tick: f64) -> impl Iterator<Item = [f64; 3]> {
        let earlier = self
            .earlier()
            .skip(1)
            .take_while(|state| state.time >= first_tick);
        let earlier: Vec<State> = earlier.collect();
        let states = earlier.into_iter().rev().chain(self.later());
        let states = states.take_while(move |state| state.time <= last_tick);
        states
            .filter(move |state| state.time >= first_tick)
            .map(|state| state.position)
    }

    /// Where it meets `land` when it is followed back from the first sighting.
    pub fn source_on(&self, land: &dyn Land) -> Meeting {
        // That sighting lies within the tick after `start`, and may be in the first of the flight.
        let after = self.rule.step(self.start);
        meeting(land, after.into_iter().chain(self.earlier()))
    }

    /// Where it meets `land` when it is followed on from the last sighting.
    pub fn landing_on(&self, land: &dyn Land, last_tick: f64) -> Meeting {
        meeting(
            land,
            self.later()
                .skip_while(|state| state.time + 1.0 < last_tick),
        )
    }

    /// Where it passes `height`, on its way up or down.
    pub fn crossing(&self, height: f64, is_rising: bool, last_tick: f64) -> Option<Crossing> {
        let past = |state: State| (state.position[1] - height) * if is_rising { 1.0 } else { -1.0 };
        let crosses = |&(from, to): &(State, State)| past(from) <= 0.0 && past(to) > 0.0;
        let mut before = self.start;
        let mut pair = |state| (std::mem::replace(&mut before, state), state);
        let (is_below, rises) = (
            self.start.position[1] <= height,
            self.start.velocity[1] > 0.0,
        );
        let is_ahead = if is_rising {
            is_below && rises
        } else {
            !is_below || rises
        };
        let (from, to) = if is_ahead {
            // A shell that falls below the height never comes back to it.
            let can_cross =
                |(from, _): &(State, State)| from.velocity[1] > 0.0 || from.position[1] >= height;
            self.later().map(pair).take_while(can_cross).find(crosses)?
        } else {
            self.earlier()
                .map(&mut pair)
                .map(|(to, from)| (from, to))
                .find(crosses)?
        };
        let fraction = past(from) / (past(from) - past(to));
        let between = |from: [f64; 3], to: [f64; 3]| DVec3::from(from).lerp(to.into(), fraction);
        let velocity = between(from.velocity, to.velocity);
        let (heading, tick) = (ANGLES.heading(velocity.to_array()), from.time + fraction);
        Some(Crossing {
            position: between(from.position, to.position)
                .with_y(height)
                .to_array(),
            error_radius: None,
            tick,
            seconds: (tick - last_tick) * TICK_SECONDS,
            speed: velocity.length(),
            pitch: heading.pitch_deg,
            yaw: heading.yaw_deg,
        })
    }
}

fn meeting(land: &dyn Land, states: impl Iterator<Item = State>) -> Meeting {
    let (mut last, mut is_rising) = (None::<State>, false);
    let mut path = states.map(|state| {
        if let Some(before) = last.replace(state) {
            is_rising = (state.position[1] > before.position[1]) == (state.time > before.time);
        }
        state.position.into()
    });
    match land.first_stop(&mut path, Fluids::Pass) {
        Some(stop) if stop.matter == Matter::Solid => Ok((stop.point[1], is_rising)),
        other => Err(other),
    }
}

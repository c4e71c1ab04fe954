//! Recovers a shell's flight from sightings of it.

use glam::DVec3;
use lobshot::fit::{Unknown, least_squares};
use lobshot::{Rule, State};
use serde::Serialize;

use crate::{ANGLES, Cannon, TICK_SECONDS, Weapon};

/// The longest span of sightings, and the farthest that a flight is followed back, in ticks.
pub const MAX_TICKS: u32 = 6000;

/// Sightings read off by eye are within about a block; a worse fit is the wrong physics.
const POOR_FIT_BLOCKS: f64 = 1.5;
/// Drag run backward grows without bound. No cannon fires faster than this, in blocks per tick.
const MAX_SPEED: f64 = 200.0;

/// Where a shell was seen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sighting {
    /// On any clock that counts ticks.
    pub tick: f64,
    /// In blocks.
    pub position: [f64; 3],
}

/// The shell as it passes a height.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Crossing {
    /// Where.
    pub position: [f64; 3],
    /// When, on the sightings' clock.
    pub tick: f64,
    /// Seconds after the last sighting; negative for before it.
    pub seconds: f64,
    /// In blocks per tick.
    pub speed: f64,
    /// The pitch of its path, positive up.
    pub pitch: f64,
    /// The yaw of its path.
    pub yaw: f64,
}

/// What is known besides the sightings.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Clues {
    /// The height of the muzzle that fired the shell.
    pub source_height: f64,
    /// The height at which it will land.
    pub ground: f64,
}

/// A reason not to trust a trace.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Doubt {
    /// Two sightings fit any physics.
    Unchecked,
    /// The sightings lie far from the flight.
    PoorFit,
}

/// The flight that passes nearest to the sightings.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Trace {
    /// Where it rose through the source's height, if it did.
    pub origin: Option<Crossing>,
    /// The charges that would give its speed there.
    pub charges: Option<f64>,
    /// Where it falls through the ground's height, if it does.
    pub landing: Option<Crossing>,
    /// The distance from each sighting to the flight at that tick, in blocks.
    pub residuals: Vec<f64>,
    /// Their root mean square.
    pub residual: f64,
    /// Its place at each tick from the origin to the landing.
    pub path: Vec<[f64; 3]>,
    /// Why it may be wrong.
    pub doubts: Vec<Doubt>,
}

/// Fits the flight of `cannon`'s shell to the sightings, and follows it both ways. `None` unless
/// the sightings span some time, at most [`MAX_TICKS`].
pub fn trace(cannon: &Cannon, sightings: &[Sighting], clues: Clues) -> Option<Trace> {
    let rule = cannon.game().rule().ok()?;
    let by_tick = |a: &&Sighting, b: &&Sighting| a.tick.total_cmp(&b.tick);
    let (first, last) = (
        sightings.iter().min_by(by_tick)?,
        sightings.iter().max_by(by_tick)?,
    );
    let (start, residuals) = fit(&rule, sightings, first, last)?;
    let states = whole_flight(&rule, start);
    let origin = crossing(&states, clues.source_height, 1.0, last.tick);
    let landing = crossing(&states, clues.ground, -1.0, last.tick);
    let squares: f64 = residuals.iter().map(|blocks| blocks * blocks).sum();
    let residual = (squares / sightings.len() as f64).sqrt();
    let charges = match (cannon.weapon, origin) {
        (Weapon::BigCannon { propellant, .. }, Some(origin)) if propellant.power > 0.0 => {
            Some((origin.speed - cannon.shell.added_power) / propellant.power)
        }
        _ => None,
    };
    let flown =
        origin.map_or(start.time, |end| end.tick)..=landing.map_or(last.tick, |end| end.tick);
    let mut path = Vec::from_iter(origin.map(|end| end.position));
    let between = states.iter().filter(|state| flown.contains(&state.time));
    path.extend(between.map(|state| state.position));
    path.extend(landing.map(|end| end.position));
    let doubt = match sightings.len() {
        2 => Some(Doubt::Unchecked),
        _ => (residual > POOR_FIT_BLOCKS).then_some(Doubt::PoorFit),
    };
    Some(Trace {
        origin,
        charges,
        landing,
        residuals,
        residual,
        path,
        doubts: Vec::from_iter(doubt),
    })
}

/// The shell at the last whole tick up to the first sighting, and each sighting's residual.
fn fit(
    rule: &Rule,
    sightings: &[Sighting],
    first: &Sighting,
    last: &Sighting,
) -> Option<(State, Vec<f64>)> {
    let (epoch, span) = (first.tick.floor(), last.tick - first.tick);
    if !(1e-6..=f64::from(MAX_TICKS)).contains(&span) {
        return None;
    }
    let errors = |values: &[f64]| {
        let path = path(rule, DVec3::from_slice(&values[3..]), span as usize + 3)?;
        let error = |seen: &Sighting| {
            let ticks = seen.tick - epoch;
            let flown = path[ticks as usize].lerp(path[ticks as usize + 1], ticks.fract());
            let moved = DVec3::from(seen.position) - DVec3::from(first.position);
            (DVec3::from_slice(values) + flown - moved).to_array()
        };
        Some(sightings.iter().flat_map(error).collect())
    };
    let velocity = (DVec3::from(last.position) - DVec3::from(first.position)) / span;
    let guess = [[0.0; 3], velocity.to_array()].concat();
    let unknowns: Vec<Unknown> = guess
        .iter()
        .map(|value| Unknown::new(*value, 100.0))
        .collect();
    let best = least_squares(&unknowns, errors)?;
    let start = State {
        position: (DVec3::from(first.position) + DVec3::from_slice(&best.values)).to_array(),
        velocity: DVec3::from_slice(&best.values[3..]).to_array(),
        time: epoch,
    };
    let residuals = best
        .errors
        .chunks(3)
        .map(|error| DVec3::from_slice(error).length());
    Some((start, residuals.collect()))
}

/// The shell at each tick, from long before `start` to long after it.
fn whole_flight(rule: &Rule, start: State) -> Vec<State> {
    let mut states: Vec<State> = earlier(rule, start).collect();
    states.reverse();
    let later = std::iter::successors(rule.step(start), |state| rule.step(*state));
    states.extend(later.take(2 * MAX_TICKS as usize));
    states
}

/// Where the flight passes `height`, going up for a `way` of 1 and down for −1.
fn crossing(states: &[State], height: f64, way: f64, last_tick: f64) -> Option<Crossing> {
    let past = |state: &State| way * (state.position[1] - height);
    let [from, to] = *states
        .array_windows()
        .find(|[from, to]| past(from) <= 0.0 && past(to) > 0.0)?;
    let fraction = past(&from) / (past(&from) - past(&to));
    let between = |from: [f64; 3], to: [f64; 3]| DVec3::from(from).lerp(to.into(), fraction);
    let velocity = between(from.velocity, to.velocity);
    let (heading, tick) = (ANGLES.heading(velocity.to_array()), from.time + fraction);
    Some(Crossing {
        position: between(from.position, to.position)
            .with_y(height)
            .to_array(),
        tick,
        seconds: (tick - last_tick) * TICK_SECONDS,
        speed: velocity.length(),
        pitch: heading.pitch_deg,
        yaw: heading.yaw_deg,
    })
}

/// The first `count` positions of a flight from the origin.
fn path(rule: &Rule, velocity: DVec3, count: usize) -> Option<Vec<DVec3>> {
    let launch = State::launch([0.0; 3], velocity.to_array());
    let states = std::iter::successors(Some(launch), |state| rule.step(*state));
    let path: Vec<DVec3> = states
        .take(count)
        .map(|state| state.position.into())
        .collect();
    (path.len() == count).then_some(path)
}

/// The shell at `from` and at each tick before it, until it would be impossibly fast.
fn earlier(rule: &Rule, from: State) -> impl Iterator<Item = State> {
    std::iter::successors(Some(from), |state| step_back(rule, *state)).take(MAX_TICKS as usize)
}

/// Undoes a tick, by correcting a guess until the game's own step leads from it to `after`.
fn step_back(rule: &Rule, after: State) -> Option<State> {
    let wanted = DVec3::from(after.velocity);
    let mut velocity = wanted;
    for _ in 0..200 {
        let next = rule.step(State::launch([0.0; 3], velocity.to_array()))?;
        let error = wanted - DVec3::from(next.velocity);
        if error.length() < 1e-12 {
            let position = (DVec3::from(after.position) - DVec3::from(next.position)).to_array();
            let before = State {
                position,
                velocity: velocity.to_array(),
                time: after.time - 1.0,
            };
            return (velocity.length() <= MAX_SPEED).then_some(before);
        }
        velocity += error;
    }
    None
}

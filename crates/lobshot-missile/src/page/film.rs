//! One flight, with all that the page shows of each tick.

use crate::range::{Block, Cover, Range, Target};
use crate::recording::Recording;
use crate::{Choice, DVec3, EYE_HEIGHT, Ending, Flight, Name, Parts, Pilot, Sighting, State};
use serde::Serialize;

/// Lengths are blocks, and times are ticks.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Film {
    name: String,
    frames: Vec<Frame>,
    /// The ground's height.
    ground: f64,
    blocks: Vec<Block>,
    /// What the blocks are.
    cover: Cover,
    /// Whether the target is an entity, rather than a point.
    has_body: bool,
    ending: Ending,
    ending_about: &'static str,
    /// Why it was disarmed or dropped.
    reason: Option<String>,
    miss: Option<f64>,
    /// Whether the miss is measured only from where the rocket believed its target to be.
    target_is_estimate: bool,
    dive_deg: f64,
    hit: bool,
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
struct Frame {
    tick: u32,
    #[cfg_attr(feature = "schema", schemars(with = "[f64; 3]"))]
    position: DVec3,
    #[cfg_attr(feature = "schema", schemars(with = "[f64; 3]"))]
    nose: DVec3,
    speed: f64,
    /// Above the ground.
    height: f64,
    burning: bool,
    /// Absent on a rocket without one.
    seeker: Option<&'static str>,
    #[cfg_attr(feature = "schema", schemars(with = "Option<[f64; 3]>"))]
    target: Option<DVec3>,
    /// To the target.
    distance: Option<f64>,
}

impl Film {
    pub fn of_trial(name: &Name, range: &Range, seed: u64, number: u64) -> Self {
        let (setup, trial) = (range.setup(), range.launch(seed, number));
        let (ground, blocks) = (trial.ground(), trial.blocks().to_vec());
        let mut pilot = Pilot::new(name.program(), setup.budget);
        let mut states = Vec::new();
        let flight = trial.fly(|state| {
            states.push(*state);
            pilot.reply(state)
        });
        let has_seeker = pilot.hardware().seeker.is_some();
        Self {
            name: name.to_string(),
            blocks,
            cover: setup.cover,
            has_body: setup.target != Target::Point,
            reason: pilot.disarmed().map(|why| why.to_string()),
            ..Self::new(&flight, &states, ground, setup.parts.burn_ticks, has_seeker)
        }
    }

    /// The mod reports neither the ground nor the burn time. The ground is put under everything
    /// that was seen, and the burn time is the one that the name gives.
    pub fn of_recording(recording: &Recording) -> Self {
        let (flight, name) = (recording.flight(), &recording.header.name);
        let states: Vec<_> = recording.steps.iter().map(|step| step.state).collect();
        let shooter_feet = flight.path.first().map(|eye| eye.y - EYE_HEIGHT);
        let heights = flight.path.iter().chain(&flight.target_path).map(|at| at.y);
        let ground = heights.chain(shooter_feet).fold(f64::INFINITY, f64::min);
        let usual = Parts::SHIPPED.burn_ticks;
        let burn_ticks = name.parse().map_or(usual, |name: Name| name.burn_ticks);
        let hardware = recording
            .steps
            .first()
            .and_then(|step| step.reply.hardware.as_ref());
        let has_seeker = hardware.is_some_and(|hardware| hardware.seeker.is_some());
        Self {
            name: name.clone(),
            reason: recording.end.reason.clone(),
            ..Self::new(&flight, &states, ground, burn_ticks, has_seeker)
        }
    }

    fn new(
        flight: &Flight,
        states: &[State],
        ground: f64,
        burn_ticks: u32,
        has_seeker: bool,
    ) -> Self {
        let frame = |(index, state): (usize, &State)| {
            let target = flight.target_path.get(index).copied();
            Frame {
                tick: state.tick,
                position: state.position,
                nose: state.attitude.nose(),
                speed: state.velocity.length(),
                height: state.position.y - ground,
                burning: state.tick < burn_ticks,
                seeker: has_seeker.then_some(match state.sighting {
                    Sighting::NoLock => "no lock",
                    Sighting::Hidden => "target hidden",
                    Sighting::Visible { .. } => "locked",
                }),
                target,
                distance: target.map(|target| target.distance(state.position)),
            }
        };
        Self {
            name: String::new(),
            frames: states.iter().enumerate().map(frame).collect(),
            ground,
            blocks: Vec::new(),
            cover: Cover::Open,
            has_body: states.iter().any(|at| at.sighting != Sighting::NoLock),
            ending: flight.ending,
            ending_about: flight.ending.about(),
            reason: None,
            miss: flight.miss,
            target_is_estimate: flight.target_is_estimate,
            dive_deg: flight.dive_deg,
            hit: flight.hit,
        }
    }
}

//! Trains the policy that steers under the turn limit, and writes its weights.
//!
//! ```sh
//! RUSTFLAGS=-Ctarget-cpu=native cargo run --release -p lobshot-missile --example train_policy \
//!     crates/lobshot-missile/src/guidance/policy.weights [ROUNDS]
//! ```
//!
//! The method is advantage actor-critic with generalised advantage estimation. It needs no
//! exploration of its own, because the mod adds normal noise to every turn: the policy is moved
//! toward the noise that turned out well.

mod learner;

use std::error::Error;
use std::sync::{Arc, mpsc};

use glam::{DVec2, DVec3};
use lobshot::Random;
use lobshot_missile::range::{Cover, Launcher, Range, Scenario, SetupError, Target};
use lobshot_missile::training::{
    INPUTS, Network, OUTPUTS, TURN_LIMIT_DEG, WIDTH, program, turn_deg,
};
use lobshot_missile::{Choice, Flight, HIT_RADIUS, Name, Parts, Pilot};

use learner::{Learner, Matrix};

const ROUNDS: u32 = 30_000;
/// A round takes one step. Its flights are learned from in batches that fit the processor's cache.
const BATCHES_A_ROUND: usize = 16;
const FLIGHTS_A_BATCH: usize = 8;
const LEARNING_RATE: f32 = 5e-3;
/// The λ of each learner's advantage: how far it trusts what happened over what the critic expects.
const ACTOR_TRACE_DECAY: f32 = 0.5;
const CRITIC_TRACE_DECAY: f32 = 0.8;

/// The scenarios that are flown, and how often.
const CURRICULUM: [(Scenario, usize); 14] = [
    (Scenario::Coord, 4),
    (Scenario::CoordTop, 1),
    (Scenario::CoordFar, 2),
    (Scenario::Standing, 6),
    (Scenario::StandingTop, 1),
    (Scenario::Sprinting, 8),
    (Scenario::Elytra, 2),
    (Scenario::Dodging, 1),
    (Scenario::ElytraWeaving, 1),
    (Scenario::ElytraDodging, 1),
    (Scenario::Trees, 1),
    (Scenario::LateLock, 1),
    (Scenario::Seekerless, 1),
    (Scenario::CheapMotor, 1),
];

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let path = arguments.next().ok_or("name the file to write")?;
    let rounds = arguments.next().map_or(Ok(ROUNDS), |text| text.parse())?;
    let mut random = Random::new(1);
    let mut actor = Learner::new(&[INPUTS, WIDTH, WIDTH, WIDTH, OUTPUTS], &mut random);
    let mut critic = Learner::new(&[INPUTS, 96, 96, 64, 1], &mut random);
    let (mut hits, mut flights) = (0_u32, 0_u32);
    for round in 1..=rounds {
        let progress = round as f32 / rounds as f32;
        // Left to itself, a new policy learns to fly straight in, and never finds the slower ways.
        let coaxing = (1.25 - 5.0 * progress).clamp(0.01, 1.0);
        let network = Arc::new(Network::from_bytes(actor.to_bytes()[..].try_into()?));
        for _ in 0..BATCHES_A_ROUND {
            let mut ticks = Vec::new();
            for _ in 0..FLIGHTS_A_BATCH {
                let (name, range) = draw_range(&mut random)?;
                let (flight, mut steered) = fly(&name, &range, network.clone(), random.bits());
                let reward =
                    (1.0 - coaxing) * accuracy(&flight) + coaxing * slowness(&flight, &name);
                if let Some(last) = steered.last_mut() {
                    last.reward = Some(reward * loftiness(&flight, &name));
                }
                ticks.append(&mut steered);
                (hits, flights) = (hits + u32::from(flight.hit), flights + 1);
            }
            learn(&ticks, &mut actor, &mut critic);
        }
        let rate = LEARNING_RATE * (1.0 - progress).min(round as f32 / 100.0);
        actor.step(rate);
        critic.step(rate);
        if round % 1000 == 0 || round == rounds {
            let percent = f64::from(100 * hits) / f64::from(flights);
            println!("round {round}: {percent:.1}% hit");
            (hits, flights) = (0, 0);
            std::fs::write(&path, actor.to_bytes())?;
        }
    }
    Ok(())
}

/// One of the scenarios, and now and then a variation, so that the policy does not depend on them.
fn draw_range(random: &mut Random) -> Result<(Name, Range), SetupError> {
    let scenarios = CURRICULUM
        .iter()
        .flat_map(|&(scenario, count)| std::iter::repeat_n(scenario, count));
    let scenario = choose(&scenarios.collect::<Vec<_>>(), random);
    let mut name = scenario.name();
    let mut setup = scenario.setup_for(&name);
    setup.turn_limit = true;
    if setup.cover == Cover::Trees {
        // A limited nose gets out of a wood only if it is shot upward.
        setup.aim_above_deg = [40.0, 80.0];
    }
    match random.bits() % 24 {
        0 => setup.launcher = choose(Launcher::ALL, random),
        1 => setup.distance = [15.0, 50.0],
        2 => setup.distance = [130.0, 190.0],
        3 => {
            let away = DVec3::new(
                random.between(0.0, 120.0),
                random.between(-70.0, 130.0),
                15.0,
            );
            setup.from = Some(setup.place + away);
        }
        4 => {
            setup.parts.thrust = random.between(0.3, 0.5);
            name.burn_ticks = 40 + (random.bits() % 50) as u32;
            setup.parts.burn_ticks = name.burn_ticks;
        }
        5 if setup.target == Target::Point && scenario != Scenario::Seekerless => {
            setup.aim_above_deg = [0.0, 70.0];
            setup.aim_aside_deg = 40.0;
        }
        6 if setup.target == Target::Elytra => name.top = true,
        _ => {}
    }
    Ok((name, Range::for_any_name(setup)?))
}

fn choose<T: Copy>(choices: &[T], random: &mut Random) -> T {
    choices[(random.bits() % choices.len() as u64) as usize]
}

/// Mostly whether it hit. The rest tells a near miss from a far one, which a new policy needs.
fn accuracy(flight: &Flight) -> f32 {
    let Some(miss) = flight.miss else { return 0.0 };
    let squared = (miss / HIT_RADIUS) * (miss / HIT_RADIUS);
    let sharp = (0..16).fold(1.0, |power, _| power * squared);
    (0.85 / (1.0 + sharp) + 0.09 / (1.0 + squared / 6.0) + 0.06 / (1.0 + miss / 40.0)) as f32
}

/// How slowly it came near its target while its motor burned, from 0 to 1.
fn slowness(flight: &Flight, name: &Name) -> f32 {
    let (Some(miss), [.., before, last]) = (flight.miss, &flight.path[..]) else {
        return 0.0;
    };
    let slow = (6.5 - before.distance(*last)) / 4.5;
    let powered = 1.0 - (flight.ticks() as f64 - f64::from(name.burn_ticks)) / 12.0;
    (slow.clamp(0.05, 1.0) * powered.clamp(0.2, 1.0) / (1.0 + miss * miss / 200.0)) as f32
}

/// The share of its reward that a flight keeps. A limited nose cannot dive, so a top attack is
/// asked for a high arc.
fn loftiness(flight: &Flight, name: &Name) -> f32 {
    /// Blocks above the higher end of the flight.
    const ARC_HEIGHT: f64 = 12.0;
    if !name.top {
        return 1.0;
    }
    let ends = flight.path[0].y.max(flight.path[flight.ticks()].y);
    let top = flight.path.iter().fold(ends, |top, point| top.max(point.y));
    (0.4 + 0.6 * ((top - ends) / ARC_HEIGHT).min(1.0)) as f32
}

/// A tick in which the policy steered.
struct Tick {
    inputs: [f32; INPUTS],
    /// What the mod added to the turn, in standard deviations.
    noise: DVec2,
    /// What its flight earned, if this is the last such tick.
    reward: Option<f32>,
}

fn fly(name: &Name, range: &Range, network: Arc<Network>, seed: u64) -> (Flight, Vec<Tick>) {
    let (note, notes) = mpsc::channel();
    let policy = Box::new(move |inputs: &[f32; INPUTS]| {
        let _ = note.send(*inputs);
        network.run(inputs)
    });
    let mut pilot = Pilot::new(program(name, policy), range.setup().budget);
    let mut trial = range.launch(seed, 0);
    let mut ticks = Vec::with_capacity(64);
    loop {
        let before = trial.state().attitude;
        let reply = pilot.reply(trial.state());
        let turn = DVec2::new(reply.pitch_turn, reply.yaw_turn).clamp_length_max(TURN_LIMIT_DEG);
        if let Some(flight) = trial.tick(Some(reply)) {
            return (flight, ticks);
        }
        if let Ok(inputs) = notes.try_recv() {
            let after = trial.state().attitude;
            let turned = DVec2::new(after.pitch - before.pitch, after.yaw - before.yaw);
            ticks.push(Tick {
                inputs,
                noise: (turned - turn) / Parts::SHIPPED.nose_noise_deg,
                reward: None,
            });
        }
    }
}

/// Adds the gradients of some flights to both learners. The critic says what reward it expects.
fn learn(ticks: &[Tick], actor: &mut Learner, critic: &mut Learner) {
    /// Keeps the outputs from growing to where the turn no longer answers to them.
    const OUTPUT_DECAY: f32 = 3e-6;
    let inputs = Matrix::from_fn(INPUTS, ticks.len(), |input, tick| ticks[tick].inputs[input]);
    let mut advantages = Matrix::zeros(1, 0);
    critic.learn(inputs.clone(), |expected| {
        advantages = advantages_of(ticks, &expected, ACTOR_TRACE_DECAY);
        advantages_of(ticks, &expected, CRITIC_TRACE_DECAY)
    });
    actor.learn(inputs, |mut outputs| {
        for ((mut outputs, tick), advantage) in
            outputs.column_iter_mut().zip(ticks).zip(&advantages)
        {
            // The noise, carried back through the slope of `turn_deg`.
            let turn = turn_deg([outputs[0], outputs[1]]) / TURN_LIMIT_DEG;
            let flattening = libm::sqrt((1.0 - turn.length_squared()).max(0.0));
            let toward = (tick.noise - turn * turn.dot(tick.noise)) * flattening;
            for (output, toward) in outputs.iter_mut().zip(toward.to_array()) {
                *output = advantage * toward as f32 - OUTPUT_DECAY * *output;
            }
        }
        outputs
    });
}

/// By how much more each tick led to than the critic `expected`.
fn advantages_of(ticks: &[Tick], expected: &Matrix, trace_decay: f32) -> Matrix {
    let mut advantages = expected.clone();
    for (at, tick) in ticks.iter().enumerate().rev() {
        let later = || expected[at + 1] + trace_decay * advantages[at + 1];
        advantages[at] = tick.reward.unwrap_or_else(later) - expected[at];
    }
    advantages
}

//! Trains the policy that steers under the turn limit, and writes its weights.
//!
//! ```sh
//! cargo run --release -p lobshot-missile --example train_policy \
//!     crates/lobshot-missile/src/guidance/policy.weights [ROUNDS]
//! ```
//!
//! The method is advantage actor-critic with generalised advantage estimation and Adam. It needs no
//! exploration of its own, because the mod adds normal noise to every turn: the policy is moved
//! toward the noise that turned out well.

use std::error::Error;
use std::sync::{Arc, RwLock, mpsc};

use glam::{DVec2, DVec3};
use lobshot::Random;
use lobshot_missile::range::{Cover, Launcher, Range, Scenario, SetupError, Target};
use lobshot_missile::training::{
    INPUTS, Layers, Network, OUTPUTS, ROWS, Row, WIDTH, program, turn_deg, weighted_sum,
};
use lobshot_missile::{Choice, Flight, HIT_RADIUS, Name, Parts, Pilot};

const ROUNDS: u32 = 50_000;
const FLIGHTS_A_ROUND: usize = 64;
/// The longest turn that the mod allows, in degrees.
const TURN_LIMIT_DEG: f64 = 10.0;
const LEARNING_RATE: f32 = 2e-3;
/// The λ of the advantage: how far it trusts what happened over what the critic expects.
const TRACE_DECAY: f32 = 0.7;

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
    let (mut actor, mut critic) = (Learner::new(&mut random), Learner::new(&mut random));
    let (mut hits, mut flights) = (0_u32, 0_u32);
    for round in 1..=rounds {
        let progress = round as f32 / rounds as f32;
        // Left to itself, a new policy learns to fly straight in, and never finds the slower ways.
        let coaxing = (1.25 - 2.5 * progress).clamp(0.03, 1.0);
        for _ in 0..FLIGHTS_A_ROUND {
            let (name, range) = draw_range(&mut random)?;
            let (flight, ticks) = fly(&name, &range, &actor, random.bits());
            let reward = (1.0 - coaxing) * accuracy(&flight) + coaxing * slowness(&flight, &name);
            learn(
                &ticks,
                reward * loftiness(&flight, &name),
                &mut actor,
                &mut critic,
            );
            (hits, flights) = (hits + u32::from(flight.hit), flights + 1);
        }
        let rate = LEARNING_RATE * (1.0 - progress).min(round as f32 / 200.0);
        actor.step(rate);
        critic.step(rate);
        if round % 1000 == 0 || round == rounds {
            println!(
                "round {round}: {:.1}% hit",
                f64::from(100 * hits) / f64::from(flights)
            );
            (hits, flights) = (0, 0);
            std::fs::write(&path, actor.network.read().unwrap().to_bytes())?;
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
    let sharp = (0..8).fold(1.0, |power, _| power * squared);
    (0.75 / (1.0 + sharp) + 0.15 / (1.0 + squared / 6.0) + 0.1 / (1.0 + miss / 40.0)) as f32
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
    layers: Layers,
    /// What the mod added to the turn, in standard deviations.
    noise: DVec2,
}

fn fly(name: &Name, range: &Range, actor: &Learner, seed: u64) -> (Flight, Vec<Tick>) {
    let (network, (note, notes)) = (actor.network.clone(), mpsc::channel());
    let policy = Box::new(move |inputs: &[f32; INPUTS]| {
        let layers = network.read().unwrap().run(inputs);
        let outputs = layers.outputs;
        let _ = note.send((*inputs, layers));
        outputs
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
        if let Ok((inputs, layers)) = notes.try_recv() {
            let after = trial.state().attitude;
            let turned = DVec2::new(after.pitch - before.pitch, after.yaw - before.yaw);
            let noise = (turned - turn) / Parts::SHIPPED.nose_noise_deg;
            ticks.push(Tick {
                inputs,
                layers,
                noise,
            });
        }
    }
}

/// Adds one flight's gradients to both learners. The critic's first output is the reward that it
/// expects.
fn learn(ticks: &[Tick], reward: f32, actor: &mut Learner, critic: &mut Learner) {
    /// Keeps the outputs from growing to where the turn no longer answers to them.
    const OUTPUT_DECAY: f32 = 3e-5;
    let expected: Vec<_> = {
        let network = critic.network.read().unwrap();
        ticks.iter().map(|tick| network.run(&tick.inputs)).collect()
    };
    let (mut advantage, mut next) = (0.0, reward);
    let (mut for_actor, mut for_critic) = (Vec::new(), Vec::new());
    for (tick, expected) in ticks.iter().zip(&expected).rev() {
        let value = expected.outputs[0];
        (advantage, next) = (next - value + TRACE_DECAY * advantage, value);
        for_critic.push(Lesson {
            inputs: &tick.inputs,
            layers: expected,
            slopes: [advantage, 0.0],
        });
        // The noise, carried back through the slope of `turn_deg`.
        let outputs = tick.layers.outputs;
        let turn = turn_deg(outputs) / TURN_LIMIT_DEG;
        let flattening = libm::sqrt((1.0 - turn.length_squared()).max(0.0));
        let toward = (tick.noise - turn * turn.dot(tick.noise)) * flattening;
        let slopes =
            [0, 1].map(|axis| advantage * toward[axis] as f32 - OUTPUT_DECAY * outputs[axis]);
        for_actor.push(Lesson {
            inputs: &tick.inputs,
            layers: &tick.layers,
            slopes,
        });
    }
    actor.back_propagate(&for_actor);
    critic.back_propagate(&for_critic);
}

/// One pass through a network, and how much is gained by raising each of its outputs.
struct Lesson<'a> {
    inputs: &'a [f32; INPUTS],
    layers: &'a Layers,
    slopes: [f32; OUTPUTS],
}

/// A network, with what Adam keeps for each weight.
struct Learner {
    network: Arc<RwLock<Network>>,
    /// The weights between the hidden layers, with a row for each unit of the second.
    transposed: [Row; WIDTH],
    gradient: [Row; ROWS],
    mean: [Row; ROWS],
    mean_square: [Row; ROWS],
}

impl Learner {
    fn new(random: &mut Random) -> Self {
        let weights = std::array::from_fn(|row| {
            let deviation = if row < INPUTS + WIDTH { 0.13 } else { 0.01 };
            std::array::from_fn(|_| (deviation * random.normal()) as f32)
        });
        Self {
            network: Arc::new(RwLock::new(Network(weights))),
            transposed: transpose(&weights),
            gradient: [[0.0; WIDTH]; ROWS],
            mean: [[0.0; WIDTH]; ROWS],
            mean_square: [[0.0; WIDTH]; ROWS],
        }
    }

    fn back_propagate(&mut self, lessons: &[Lesson]) {
        let network = self.network.read().unwrap();
        let where_active = |slopes: Row, units: &Row| -> Row {
            std::array::from_fn(|unit| if units[unit] > 0.0 { slopes[unit] } else { 0.0 })
        };
        let (mut firsts, mut seconds) = (
            Vec::with_capacity(lessons.len()),
            Vec::with_capacity(lessons.len()),
        );
        for Lesson { layers, slopes, .. } in lessons {
            let second = weighted_sum(slopes.iter().copied().zip(&network.0[INPUTS + WIDTH..]));
            let second = where_active(second, &layers.second);
            let first = weighted_sum(second.iter().copied().zip(&self.transposed));
            firsts.push(where_active(first, &layers.first));
            seconds.push(second);
        }
        for (row, gradient) in self.gradient.iter_mut().enumerate() {
            let lessons = lessons.iter();
            let sum = if row < INPUTS {
                weighted_sum(lessons.map(|lesson| lesson.inputs[row]).zip(&firsts))
            } else if row < INPUTS + WIDTH {
                weighted_sum(
                    lessons
                        .map(|lesson| lesson.layers.first[row - INPUTS])
                        .zip(&seconds),
                )
            } else {
                weighted_sum(
                    lessons
                        .map(|lesson| (lesson.slopes[row - INPUTS - WIDTH], &lesson.layers.second)),
                )
            };
            gradient
                .iter_mut()
                .zip(sum)
                .for_each(|(total, part)| *total += part);
        }
    }

    /// Moves the weights up the gradient that has been gathered.
    fn step(&mut self, rate: f32) {
        /// The share of a weight that is shed for each unit of `rate`.
        const WEIGHT_DECAY: f32 = 0.01;
        /// Keeps the means of a unit that is never active from becoming subnormal, which is slow.
        const TINY: f32 = 1e-12;
        let mut network = self.network.write().unwrap();
        let weights = network.0.as_flattened_mut().iter_mut();
        let means = self
            .mean
            .as_flattened_mut()
            .iter_mut()
            .zip(self.mean_square.as_flattened_mut());
        for ((weight, gradient), (mean, mean_square)) in
            weights.zip(self.gradient.as_flattened_mut()).zip(means)
        {
            let gradient = std::mem::take(gradient) + TINY;
            *mean += 0.1 * (gradient - *mean);
            *mean_square += 0.005 * (gradient * gradient - *mean_square);
            *weight += rate * (*mean / (mean_square.sqrt() + 1e-6) - WEIGHT_DECAY * *weight);
        }
        self.transposed = transpose(&network.0);
    }
}

fn transpose(weights: &[Row; ROWS]) -> [Row; WIDTH] {
    std::array::from_fn(|second| std::array::from_fn(|first| weights[INPUTS + first][second]))
}

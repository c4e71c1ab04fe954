//! Our shots and the textbook's at a target 40 m away, for one engine and one damping.

use std::process::Command;

use lobshot::{Game, Gun, Moving, Request, Shot, games};

use crate::{Engine, Launch, Outcome, protocol};

const ORIGIN: [f64; 3] = [0.0; 3];
/// In metres.
const RANGE: f64 = 40.0;
/// In seconds.
const LONGEST_FLIGHT: f64 = 5.99;
/// How many launch speeds are tried, from just enough to that of the longest flight.
const SPEEDS: u32 = 9;

/// The worst misses on the low arc and the high one, in the engine's unit of length.
pub type Misses = [f64; 2];

/// What came of firing.
#[derive(Clone, Copy, Debug)]
pub struct Trial {
    /// At the time for which the hit was promised, over every speed, the target still or moving.
    pub ours: Misses,
    /// At the nearest point of the whole flight, for the middle speed and the still target.
    pub textbook: Misses,
    /// The middle speed, in the engine's units.
    pub speed: f64,
}

impl Trial {
    /// Aims with the engine's preset and with the parabola, and fires both through `harness`.
    pub fn run(engine: &Engine, damping: Option<f64>, harness: &mut Command) -> Outcome<Self> {
        let game = engine.game(damping);
        let still = Moving::new(engine.vector(RANGE, 0.0), [0.0; 3]);
        let moving = Moving::new(
            still.position,
            [-1.5, 0.5, 0.0].map(|part| part * engine.vector(0.0, 1.0)[1].abs()),
        );
        let mut pairs = Vec::new();
        for target in [still, moving] {
            for speed in speeds(&game, target)? {
                pairs.push((both_arcs(game.clone(), speed, target)?, target));
            }
        }
        let speed = speeds(&game, still)?[SPEEDS as usize / 2];
        let textbook = both_arcs(
            games::vacuum()
                .with_gravity(game.gravity)
                .with_up(game.angles.up),
            speed,
            still,
        )?;

        let launch = |shot: Shot, time: f64| Launch {
            steps: (time / game.dt) as usize + 2,
            velocity: shot.velocity(),
            damping,
        };
        // A slowed shot comes nearest later than the textbook says.
        let mut launches = textbook
            .map(|shot| launch(shot, 2.0 * LONGEST_FLIGHT))
            .to_vec();
        let shots = pairs.iter().flat_map(|(shots, _)| *shots);
        launches.extend(shots.map(|shot| launch(shot, shot.time())));
        let tracks = protocol::ask(harness, &launches)?;

        let mut ours: Misses = [0.0; 2];
        for ((shots, target), tracks) in pairs.iter().zip(tracks[2..].chunks(2)) {
            for (worst, (shot, track)) in ours.iter_mut().zip(shots.iter().zip(tracks)) {
                *worst = worst.max(track.miss_at(shot.time(), target));
            }
        }
        let textbook = [0, 1].map(|arc| tracks[arc].nearest_to(still.position));
        Ok(Self {
            ours,
            textbook,
            speed,
        })
    }
}

fn speeds(game: &Game, target: Moving) -> Outcome<Vec<f64>> {
    let speed_for = |request| -> Outcome<f64> {
        let gun = Gun::builder(game.clone()).request(request).build()?;
        let [x, y, z] = gun.aim(ORIGIN, target).low()?.velocity();
        Ok((x * x + y * y + z * z).sqrt())
    };
    let least = 1.01 * speed_for(Request::LeastSpeed)?;
    // Where the cap allows no flight that long, as in pybullet, the fastest launch is above it.
    let above_cap = game.speed_cap.map(|cap| 1.2 * cap.speed());
    let most = speed_for(Request::Time(LONGEST_FLIGHT)).or_else(|why| above_cap.ok_or(why))?;
    let spacing = (most - least) / f64::from(SPEEDS - 1);
    Ok((0..SPEEDS)
        .map(|index| least + spacing * f64::from(index))
        .collect())
}

fn both_arcs(game: Game, speed: f64, target: Moving) -> Outcome<[Shot; 2]> {
    let aim = Gun::builder(game).speed(speed).build()?.aim(ORIGIN, target);
    match [aim.low()?, aim.high()?] {
        [low, high] if low == high => Err(format!("only one arc at {speed} m/s").into()),
        arcs => Ok(arcs),
    }
}

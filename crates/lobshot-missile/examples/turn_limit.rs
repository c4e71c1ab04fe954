//! Measures what the turn limit costs a rocket at its two ends, however well it flies in between.
//!
//! `cargo run --release -p lobshot-missile --example turn_limit`

use glam::DVec2;
use lobshot::Random;
use lobshot_missile::range::{Range, Scenario, SetupError};
use lobshot_missile::{Attitude, DVec3, Ending, HIT_RADIUS, Law, Reply, State};

const GRAVITY: DVec3 = DVec3::new(0.0, -0.2, 0.0);
const LAUNCHES: u64 = 10_000;
const ARRIVALS: usize = 1000;
/// The ticks before arrival at which a rocket is put exactly on course.
const LAST_TICKS: usize = 15;

fn main() -> Result<(), SetupError> {
    for scenario in [Scenario::Coord, Scenario::Standing, Scenario::Sprinting] {
        print_losses(scenario)?;
    }
    // A seeker sees 20° around the nose, and is shot up to 12° high, so its first turn is shorter.
    for (target, first_turn_deg, has_body) in
        [("coordinates", 10.0, false), ("a player", 7.0, true)]
    {
        let launch = launch_survival(first_turn_deg)?;
        let (arrival, way) = best_arrival(has_body);
        println!(
            "{target}: {:.1}% survive the launch, {:.1}% of perfect arrivals hit ({way}), {:.1}% together",
            100.0 * launch,
            100.0 * arrival,
            100.0 * launch * arrival
        );
    }
    Ok(())
}

/// Where the default law loses its rockets.
fn print_losses(scenario: Scenario) -> Result<(), SetupError> {
    let mut setup = scenario.setup(Law::Predict);
    setup.turn_limit = true;
    let range = Range::new(setup)?;
    let (mut hits, mut at_launch, mut on_arrival, mut others) = (0, 0, 0, 0);
    for flight in (0..1000).map(|number| range.fly(2027, number)) {
        match flight.miss {
            _ if flight.hit => hits += 1,
            Some(miss) if miss < 8.0 => on_arrival += 1,
            _ if flight.ticks() <= 20 => at_launch += 1,
            _ => others += 1,
        }
    }
    println!(
        "{scenario}, of 1,000 flights: {hits} hit, {at_launch} are lost in the first second, \
         {on_arrival} miss by under 8 blocks, and {others} are lost in between"
    );
    Ok(())
}

/// The share of rockets that stay off the ground when every turn goes into pulling up.
fn launch_survival(first_turn_deg: f64) -> Result<f64, SetupError> {
    let mut setup = Scenario::Coord.setup(Law::Predict);
    setup.turn_limit = true;
    let range = Range::new(setup)?;
    let pull_up = |state: &State| Reply {
        pitch_turn: if state.tick == 0 {
            first_turn_deg
        } else {
            90.0 - state.attitude.pitch
        },
        disarm: state.tick > 20,
        ..Reply::default()
    };
    let survives = |number: &u64| range.launch(1, *number).fly(pull_up).ending == Ending::Disarmed;
    Ok((0..LAUNCHES).filter(survives).count() as f64 / LAUNCHES as f64)
}

/// The best share of hits over a grid of speeds, dives, attitudes and aim points.
fn best_arrival(has_body: bool) -> (f64, String) {
    let mut random = Random::new(1);
    let mut best = (0.0, String::new());
    for (speed, dive) in pairs([2.0, 3.5, 5.0], [10.0, 30.0]) {
        for (pitch, yaw) in pairs([0.0, 30.0, 50.0, 70.0], [0.0, 90.0, 140.0]) {
            let velocity = Attitude {
                pitch: -dive,
                yaw: 0.0,
            }
            .nose()
                * speed;
            let paths: Vec<_> = (0..ARRIVALS)
                .map(|_| arrive(velocity, Attitude { pitch, yaw }, &mut random))
                .collect();
            for ((beside, short), height) in pairs([0.0, 0.8, 1.3], [0.0, 0.7, 1.4])
                .flat_map(|level| pairs([level], [0.4, 0.8, 1.2]))
            {
                let aim = DVec3::new(beside, height, -short);
                // Each path comes from another bearing, since a body's box does not turn.
                let hits = (0..)
                    .zip(&paths)
                    .filter(|(bearing, path)| hits(path, aim, f64::from(*bearing), has_body));
                let share = hits.count() as f64 / ARRIVALS as f64;
                if share > best.0 {
                    best = (
                        share,
                        format!(
                            "{speed} blocks a tick, diving {dive}°, pitch {pitch}°, yaw {yaw}°"
                        ),
                    );
                }
            }
        }
    }
    best
}

fn pairs<A: Copy, B: Copy, const M: usize, const N: usize>(
    first: [A; M],
    second: [B; N],
) -> impl Iterator<Item = (A, B)> {
    first.into_iter().flat_map(move |a| second.map(|b| (a, b)))
}

/// The last positions of a rocket that would reach the origin with `velocity` by holding `planned`.
/// Each tick it turns as far as it may toward the steady push that would cancel its miss.
fn arrive(mut velocity: DVec3, planned: Attitude, random: &mut Random) -> Vec<DVec3> {
    /// The thrust, less what the wandering nose wastes.
    const MEAN_THRUST: f64 = 0.385;
    let mut position = DVec3::ZERO;
    for _ in 0..LAST_TICKS {
        position -= velocity;
        velocity = velocity / 0.95 - GRAVITY - planned.nose() * MEAN_THRUST;
    }
    let mut noise = || DVec2::new(random.normal(), random.normal()) * 8.0;
    let mut angles = DVec2::new(planned.pitch, planned.yaw) + noise();
    let step = |tick: usize| {
        let (mut drifted, mut drift) = (position, velocity);
        for _ in tick..LAST_TICKS {
            drift = (drift + GRAVITY) * 0.95;
            drifted += drift;
        }
        if tick < LAST_TICKS {
            let wanted = Attitude::along(-drifted);
            let turn = DVec2::new(wanted.pitch, wanted.yaw) - angles;
            angles += turn
                .map(|deg| libm::remainder(deg, 360.0))
                .clamp_length_max(10.0);
        }
        angles += noise();
        let nose = Attitude {
            pitch: angles.x,
            yaw: angles.y,
        }
        .nose();
        velocity = (velocity + GRAVITY + nose * 0.4) * 0.95;
        position += velocity;
        position
    };
    (0..LAST_TICKS + 3)
        .map(step)
        .collect::<Vec<_>>()
        .split_off(LAST_TICKS - 6)
}

/// Whether some tick is near enough to feet at the origin, before the look-ahead bursts the rocket.
fn hits(path: &[DVec3], aim: DVec3, bearing: f64, has_body: bool) -> bool {
    for pair in path.windows(2) {
        let (position, velocity) = (pair[1] + aim, pair[1] - pair[0]);
        if position.length() <= HIT_RADIUS {
            return true;
        }
        let meets_body = || {
            let (start, step) = (
                position.rotate_y(bearing),
                velocity.rotate_y(bearing) / 16.0,
            );
            let mut points = (0..=16).map(|part| start + step * f64::from(part));
            points.any(|point| point.x.abs().max(point.z.abs()) < 0.6 && point.y < 2.1)
        };
        if position.y + velocity.y < 0.0 || (has_body && position.length() < 8.0 && meets_body()) {
            return false;
        }
    }
    false
}

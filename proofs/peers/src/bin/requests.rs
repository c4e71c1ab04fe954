//! What each kind of question costs, for a game's frame budget. No peer answers most of them.

use std::hint::black_box;

use lobshot::{Game, Gun, InputError, Moving, Random, Request, games};
use lobshot_peers::{best_seconds, median_and_worst};

const TARGETS: usize = 100;
const SPEED: f64 = 50.0;

/// A question: its name, the request, the targets' distance, and their greatest speed on each axis.
const QUESTIONS: [(&str, Request, f64, f64); 7] = [
    (
        "fixed speed, still target",
        Request::Speed(SPEED),
        60.0,
        0.0,
    ),
    (
        "fixed speed, moving target",
        Request::Speed(SPEED),
        60.0,
        5.0,
    ),
    ("fixed time", Request::Time(3.0), 60.0, 5.0),
    ("fixed angle", Request::Angle(40.0), 60.0, 5.0),
    ("least speed", Request::LeastSpeed, 60.0, 5.0),
    (
        "out of range, still target",
        Request::Speed(SPEED),
        400.0,
        0.0,
    ),
    (
        "out of range, moving target",
        Request::Speed(SPEED),
        400.0,
        5.0,
    ),
];

fn main() -> Result<(), InputError> {
    for game in [games::godot(), games::rapier(), games::quadratic_drag()] {
        println!("Every arc in {}: median and worst of {TARGETS}", game.name);
        for (name, request, distance, pace) in QUESTIONS {
            let [median, worst] = time(&game, request, distance, pace)?.map(|time| time * 1e6);
            println!("  {name:<28} {median:9.1} µs {worst:9.1} µs");
        }
    }
    Ok(())
}

fn time(game: &Game, request: Request, distance: f64, pace: f64) -> Result<[f64; 2], InputError> {
    let gun = Gun::builder(game.clone()).request(request).build()?;
    let mut random = Random::new(3);
    let one = |_| {
        let [x, y, vx, vz] = [(); 4].map(|()| random.between(-1.0, 1.0));
        let target = Moving::new(
            [distance + 20.0 * x, 10.0 * y, 0.0],
            [pace * vx, 0.0, pace * vz],
        );
        best_seconds(|| _ = black_box(gun.aim([0.0; 3], black_box(target))))
    };
    Ok(median_and_worst(
        &mut (0..TARGETS).map(one).collect::<Vec<_>>(),
    ))
}

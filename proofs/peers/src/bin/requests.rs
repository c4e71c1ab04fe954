//! What each kind of question costs, for a game's frame budget. No peer answers most of them.

use std::hint::black_box;

use lobshot::{
    Acceleration, Game, Gun, InputError, Moving, Obstacles, Random, Refusal, Request, Shape, games,
};
use lobshot_peers::{best_seconds, median_and_worst, verdict};

const TARGETS: usize = 100;
const SPEED: Request = Request::Speed(50.0);
/// How many plain solves the dearest question may cost under quadratic drag.
const GOAL: f64 = 8.0;

/// Where targets are: their distance, and their greatest speed and acceleration on each level axis.
#[derive(Clone, Copy)]
struct Targets {
    distance: f64,
    pace: f64,
    swerve: f64,
}

const STILL: Targets = Targets {
    distance: 60.0,
    pace: 0.0,
    swerve: 0.0,
};
const MOVING: Targets = Targets { pace: 5.0, ..STILL };
const FAST: Targets = Targets {
    pace: 30.0,
    ..STILL
};
const ACCELERATING: Targets = Targets {
    swerve: 2.0,
    ..MOVING
};
const FAR: Targets = Targets {
    distance: 400.0,
    ..STILL
};
const FAR_MOVING: Targets = Targets { pace: 5.0, ..FAR };

/// The first is the plain solve.
const QUESTIONS: [(&str, Request, Targets); 12] = [
    ("fixed speed, still target", SPEED, STILL),
    ("fixed speed, moving target", SPEED, MOVING),
    ("fast target", SPEED, FAST),
    ("accelerating target", SPEED, ACCELERATING),
    ("fixed time", Request::Time(3.0), MOVING),
    ("fixed angle", Request::Angle(40.0), MOVING),
    ("fixed apex", Request::Apex(20.0), MOVING),
    ("fixed lateral speed", Request::LateralSpeed(25.0), MOVING),
    ("least speed", Request::LeastSpeed, MOVING),
    ("angle too low", Request::Angle(-30.0), MOVING),
    ("out of range, still target", SPEED, FAR),
    ("out of range, moving target", SPEED, FAR_MOVING),
];

fn main() -> Result<(), InputError> {
    for game in [games::godot(), games::rapier(), games::quadratic_drag()] {
        println!("Every arc in {}: median and worst of {TARGETS}", game.name);
        let mut times = Vec::new();
        for (name, request, targets) in QUESTIONS {
            let [median, worst] = time(&game, request, targets)?.map(|time| time * 1e6);
            println!("  {name:<28} {median:9.1} µs {worst:9.1} µs");
            times.push([median, worst]);
        }
        if !game.rule()?.is_linear() {
            let dearest = |column: usize| times.iter().map(|row| row[column]).fold(0.0, f64::max);
            let [median, worst] = [0, 1].map(|column| dearest(column) / times[0][0]);
            let met = verdict(median <= GOAL);
            println!(
                "  the dearest costs {median:.1} plain solves (at most {GOAL}: {met}), and {worst:.1} at worst"
            );
        }
    }
    for game in [
        games::godot(),
        games::vacuum(),
        games::linear_drag(),
        games::quadratic_drag(),
    ] {
        let ground = Shape::ground([0.0, 1.0], -2.0);
        let wall = Shape::cuboid([29.0, -2.0, -1.0], [31.0, 14.0, 1.0]);
        println!("Over the ground and a wall in {}", game.name);
        time_drag(game, 27.0, &[ground, wall], [60.0, 20.0], [40.0, 18.0])?;
    }
    for game in [games::scripted(), games::vacuum()] {
        let (centre, radius) = ([0.0, -14.4], 12.0);
        let pull = Acceleration::attractor(centre, radius, game.gravity);
        let game = game.with_gravity(0.0).with_acceleration(pull);
        println!("Round a planet in {}", game.name);
        time_drag(
            game,
            10.9,
            &[Shape::sphere(centre, radius)],
            centre,
            [30.0, 22.0],
        )?;
    }
    Ok(())
}

/// What an editor asks while its target is dragged round an ellipse: every arc among `shapes`, and
/// for a target that is out of range its figures and the nearest shot.
fn time_drag(
    game: Game,
    speed: f64,
    shapes: &[Shape],
    centre: [f64; 2],
    radii: [f64; 2],
) -> Result<(), InputError> {
    let gun = Gun::builder(game).speed(speed).build()?;
    let mut shapes = Obstacles::of(0.0, shapes);
    for (name, request) in [
        ("fixed speed", gun.request()),
        ("least speed", Request::LeastSpeed),
    ] {
        let mut times = [Vec::new(), Vec::new()];
        for turn in 0..TARGETS {
            let (sin, cos) = (turn as f64 / TARGETS as f64 * std::f64::consts::TAU).sin_cos();
            let target = [centre[0] + radii[0] * cos, centre[1] + radii[1] * sin];
            let mut is_too_far = false;
            let seconds = best_seconds(|| {
                let refusal = gun
                    .aim_with(request.around(&mut shapes), [0.0; 2], target)
                    .refusal();
                is_too_far = matches!(refusal, Some(Refusal::OutOfRange { .. }));
                if is_too_far {
                    _ = black_box(gun.nearest_with(request.around(&mut shapes), [0.0; 2], target));
                }
            });
            times[usize::from(is_too_far)].push(seconds * 1e6);
        }
        for (name, times) in [name, "  out of range, nearest shot"]
            .iter()
            .zip(&mut times)
        {
            if !times.is_empty() {
                let [median, worst] = median_and_worst(times);
                println!("  {name:<28} {median:9.1} µs {worst:9.1} µs");
            }
        }
    }
    Ok(())
}

fn time(game: &Game, request: Request, targets: Targets) -> Result<[f64; 2], InputError> {
    let gun = Gun::builder(game.clone()).request(request).build()?;
    let mut random = Random::new(3);
    let one = |_| {
        let [x, y, vx, vz, ax, az] = [(); 6].map(|()| random.between(-1.0, 1.0));
        let Targets {
            distance,
            pace,
            swerve,
        } = targets;
        let target = Moving::new(
            [distance + 20.0 * x, 10.0 * y, 0.0],
            [pace * vx, 0.0, pace * vz],
        );
        let target = target.accelerating([swerve * ax, 0.0, swerve * az]);
        assert_ne!(gun.aim([0.0; 3], target).refusal(), Some(Refusal::GaveUp));
        best_seconds(|| _ = black_box(gun.aim([0.0; 3], black_box(target))))
    };
    Ok(median_and_worst(
        &mut (0..TARGETS).map(one).collect::<Vec<_>>(),
    ))
}

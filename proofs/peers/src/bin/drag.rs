//! Quadratic drag and moving targets, beside the C++ `ballistic-solver` on the same targets.
//! The argument is a Python that has it installed.

use std::error::Error;
use std::hint::black_box;
use std::io::Write;
use std::process::{Command, Stdio};

use lobshot::{ArcKind, DragLaw, Game, Gun, Moving, Random, Target};
use lobshot_peers::{BestOf, REPEATS, best_seconds, median_and_worst, verdict};

const TARGETS: usize = 2000;
const SPEED: f64 = 90.0;
const DRAG: f64 = 0.002;
const GRAVITY: f64 = 9.80665;
const DT: f64 = 0.01;
const ORIGIN: [f64; 3] = [0.0; 3];

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

/// One solve: how long it took, and the launch velocity and flight time that it found.
struct Solve {
    seconds: f64,
    shot: Option<([f64; 3], f64)>,
}

fn main() -> Outcome {
    let python = std::env::args().nth(1).ok_or("usage: drag PYTHON")?;
    let game = Game::rk4(DT)
        .with_drag_law(DragLaw::Quadratic)
        .with_drag(DRAG);
    let game = game.with_gravity(GRAVITY).with_up([0.0, 0.0, 1.0]);
    let gun = Gun::builder(game).speed(SPEED).build()?;
    let mut random = Random::new(2);
    let target = |_| {
        let ends = [(30.0, 200.0), (-60.0, 60.0), (-10.0, 20.0)];
        let position = ends.map(|(least, most)| random.between(least, most));
        Moving::new(position, [(); 2].map(|()| random.between(-10.0, 10.0)))
    };
    let targets: Vec<Moving> = (0..TARGETS).map(target).collect();

    for (arc, goal, batch_goal) in [(ArcKind::Low, 8.0, 25.0), (ArcKind::High, 12.0, 50.0)] {
        println!("Quadratic drag, {arc} arc, {TARGETS} moving targets");
        let theirs = peer_solves(&python, arc, &targets)?;
        let [peer_median, peer_mean] = report("ballistic-solver", &theirs, &targets);
        let ours: Vec<Solve> = targets
            .iter()
            .map(|target| solve(&gun, arc, target))
            .collect();
        let [median, mean] = report("lobshot", &ours, &targets);
        let (by_median, by_mean) = (peer_median / median, peer_mean / mean);
        let met = verdict(by_median.min(by_mean) >= goal);
        println!(
            "  one solve is {by_median:.1}× as fast by the median, {by_mean:.1}× by the mean (at least {goal}: {met})"
        );

        let mut shots = vec![None; TARGETS];
        let mut batch = BestOf::default();
        for _ in 0..REPEATS {
            batch.round(64, &targets, &mut shots, |targets, shots| {
                assert!(gun.aim_arc_batch(ORIGIN, targets, arc, shots).is_ok());
            });
        }
        let each = batch.seconds() / TARGETS as f64;
        let batched = shots
            .iter()
            .map(|shot| shot.map(|shot| (shot.velocity(), shot.time())));
        if !batched.eq(ours.iter().map(|solve| solve.shot)) {
            return Err("the batch and the single calls disagree".into());
        }
        let (micros, ratio) = (each * 1e6, peer_mean / each);
        let met = verdict(ratio >= batch_goal);
        println!(
            "  the batch takes {micros:.2} µs a target, {ratio:.1}× the peer's throughput (at least {batch_goal}: {met})"
        );
    }
    Ok(())
}

fn solve(gun: &Gun, arc: ArcKind, target: &Moving) -> Solve {
    let mut shot = None;
    let seconds =
        best_seconds(|| shot = black_box(gun.aim_arc(ORIGIN, black_box(target), arc)).ok());
    let shot = shot.map(|shot| (shot.velocity(), shot.time()));
    Solve { seconds, shot }
}

fn peer_solves(python: &str, arc: ArcKind, targets: &[Moving]) -> Outcome<Vec<Solve>> {
    let mut peer = Command::new(python)
        .arg(concat!(
            env!("CARGO_MANIFEST_DIR"),
            "/ballistic_solver_peer.py"
        ))
        .args([arc.to_string(), SPEED.to_string(), DRAG.to_string()])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()?;
    let mut input = peer.stdin.take().ok_or("the peer has no input")?;
    for target in targets {
        let ([x, y, z], [vx, vy, vz]) = (target.position, target.velocity);
        writeln!(input, "{x} {y} {z} {vx} {vy} {vz}")?;
    }
    drop(input);
    let mut solves = Vec::new();
    for line in String::from_utf8(peer.wait_with_output()?.stdout)?.lines() {
        let numbers = line
            .split(' ')
            .map(str::parse)
            .collect::<Result<Vec<f64>, _>>()?;
        let [seconds, success, pitch, yaw, time] = numbers[..] else {
            return Err(format!("the peer printed `{line}`").into());
        };
        let direction = [
            pitch.cos() * yaw.cos(),
            pitch.cos() * yaw.sin(),
            pitch.sin(),
        ];
        let shot = (success == 1.0).then(|| (direction.map(|part| part * SPEED), time));
        solves.push(Solve { seconds, shot });
    }
    match solves.len() == targets.len() {
        true => Ok(solves),
        false => Err("the peer stopped early".into()),
    }
}

/// Prints one solver's line, and gives its median and mean seconds.
fn report(name: &str, solves: &[Solve], targets: &[Moving]) -> [f64; 2] {
    let mut times: Vec<f64> = solves.iter().map(|solve| solve.seconds).collect();
    let mut misses: Vec<f64> = (solves.iter().zip(targets))
        .filter_map(|(solve, target)| Some(miss(solve.shot?, target)))
        .collect();
    let mean = times.iter().sum::<f64>() / times.len() as f64;
    let ([median, worst], [median_miss, worst_miss]) =
        (median_and_worst(&mut times), median_and_worst(&mut misses));
    println!(
        "  {name:<17} median {:.1} µs, mean {:.1}, worst {:.1}; miss: median {median_miss:.0e} m, worst {worst_miss:.0e}; {} refused",
        median * 1e6,
        mean * 1e6,
        worst * 1e6,
        solves.len() - misses.len(),
    );
    [median, mean]
}

/// Flies a shot through a step loop of this file's own, and gives its distance from the target.
fn miss((velocity, time): ([f64; 3], f64), target: &Moving) -> f64 {
    let slope = |[.., vx, vy, vz]: [f64; 6]| {
        let loss = DRAG * (vx * vx + vy * vy + vz * vz).sqrt();
        [vx, vy, vz, -loss * vx, -loss * vy, -loss * vz - GRAVITY]
    };
    let along = |from: [f64; 6], rate: [f64; 6], span: f64| -> [f64; 6] {
        std::array::from_fn(|index| from[index] + rate[index] * span)
    };
    let mut next = [0.0, 0.0, 0.0, velocity[0], velocity[1], velocity[2]];
    let mut last = next;
    for _ in 0..=(time / DT) as u32 {
        last = next;
        let mut rate = slope(last);
        for (weight, span) in [(1.0, 0.5), (2.0, 0.5), (2.0, 1.0), (1.0, 0.0)] {
            next = along(next, rate, weight * DT / 6.0);
            rate = slope(along(last, rate, span * DT));
        }
    }
    let (there, fraction) = (target.position_at(time), (time / DT).fract());
    let gap = |axis: usize| last[axis] + (next[axis] - last[axis]) * fraction - there[axis];
    gap(0).hypot(gap(1)).hypot(gap(2))
}

//! A Godot shot at still and moving targets, beside `bevy_ballistic`'s vacuum formulas.

use std::error::Error;
use std::hint::black_box;

use bevy_ballistic::{launch_velocity, launch_velocity_moving_target};
use bevy_math::Vec3;
use lobshot::{Arcs, Gun, Moving, Random, Target, games};
use lobshot_peers::{BestOf, median_and_worst, verdict};

const TARGETS: usize = 10_240;
/// The contenders take turns at all the targets, and each slice of them counts at its best.
const ROUNDS: usize = 100;
const SLICE: usize = 256;
/// For its own time, each target is solved this often in a row, in each of [`LONE_ROUNDS`].
const IN_A_ROW: usize = 8;
const LONE_ROUNDS: usize = 5;
const SPEED: f64 = 55.0;
const BARREL: f64 = 1.2;
const GRAVITY: f32 = 9.8;
const PIVOT: [f64; 3] = [0.0; 3];

/// 15 to 80 ahead, within 40 to a side and −8 to 12 up, at up to 6 on each level axis.
fn targets() -> Vec<Moving> {
    let mut random = Random::new(1);
    let target = |_| {
        let bounds = [(15.0, 80.0), (-8.0, 12.0), (-40.0, 40.0)];
        let position = bounds.map(|(least, most)| random.between(least, most));
        let [x, z] = [(); 2].map(|()| random.between(-6.0, 6.0));
        Moving::new(position, [x, 0.0, z])
    };
    (0..TARGETS).map(target).collect()
}

fn narrow(vector: [f64; 3]) -> Vec3 {
    Vec3::from(vector.map(|part| part as f32))
}

fn main() -> Result<(), Box<dyn Error>> {
    let gun = Gun::builder(games::godot()).speed(SPEED).barrel(BARREL);
    let (gun, moving) = (gun.build()?, targets());
    let still: Vec<[f64; 3]> = moving.iter().map(|target| target.position).collect();
    let for_peer = |target: &Moving| [target.position, target.velocity].map(narrow);
    let for_peer: Vec<[Vec3; 2]> = moving.iter().map(for_peer).collect();
    let (start, speed, gravity) = black_box((narrow(PIVOT), SPEED as f32, GRAVITY));

    println!("A still target, both arcs: nanoseconds a target, the median and the worst");
    compare(&gun, &still, &for_peer, [1.5, 6.0], |[position, _]| {
        launch_velocity(start, *position, speed, gravity)
    })?;
    println!("A moving target");
    compare(
        &gun,
        &moving,
        &for_peer,
        [1.0, 3.0],
        |[position, velocity]| {
            launch_velocity_moving_target(start, speed, *position, *velocity, gravity)
        },
    )
}

fn compare<T: Target + Copy>(
    gun: &Gun,
    targets: &[T],
    for_peer: &[[Vec3; 2]],
    [single_goal, batch_goal]: [f64; 2],
    peer: impl Fn(&[Vec3; 2]) -> Option<(Vec3, Vec3)>,
) -> Result<(), Box<dyn Error>> {
    let (gun, pivot) = black_box((gun, PIVOT));
    let peer = |targets: &[_], arcs: &mut [_]| {
        for (target, arcs) in targets.iter().zip(arcs) {
            *arcs = peer(target);
        }
    };
    let single = |targets: &[T], arcs: &mut [_]| {
        for (target, arcs) in targets.iter().zip(arcs) {
            let aim = gun.aim(pivot, target);
            *arcs = aim.low().ok().zip(aim.high().ok());
        }
    };
    let (mut peer_arcs, mut singles) = (vec![None; TARGETS], vec![None; TARGETS]);
    let mut arcs = vec![Arcs::default(); TARGETS];
    let mut times: [BestOf; 3] = Default::default();
    for _ in 0..ROUNDS {
        times[0].round(SLICE, for_peer, &mut peer_arcs, peer);
        times[1].round(SLICE, targets, &mut singles, single);
        times[2].round(SLICE, targets, &mut arcs, |targets, arcs| {
            assert!(gun.aim_batch(pivot, targets, arcs).is_ok());
        });
    }
    let batched = arcs.iter().map(|arcs| arcs.low().zip(arcs.high()));
    if singles.contains(&None) || !batched.eq(singles.iter().copied()) {
        return Err("a target is unanswered, or the batch and the single calls disagree".into());
    }

    let [
        [peer_median, _],
        [single_median, _],
        [batch_median, batch_worst],
    ] = times.map(|mut time| median_and_worst(time.slices()).map(|time| time * 1e9 / SLICE as f64));
    let (peer_worst, single_worst) = (worst(for_peer, None, peer), worst(targets, None, single));
    println!("  bevy_ballistic  {peer_median:6.1} {peer_worst:7.1}");
    for (name, median, worst, goal) in [
        ("one solve", single_median, single_worst, single_goal),
        ("batch, one core", batch_median, batch_worst, batch_goal),
    ] {
        let ratio = peer_median / median;
        let met = verdict(ratio >= goal);
        println!(
            "  {name:<15} {median:6.1} {worst:7.1}  {ratio:.2}× as fast (at least {goal}: {met})"
        );
    }
    Ok(())
}

/// The nanoseconds of the target that takes longest.
fn worst<I: Copy, O: Clone>(targets: &[I], empty: O, work: impl Fn(&[I], &mut [O])) -> f64 {
    let repeated: Vec<I> = targets
        .iter()
        .flat_map(|target| [*target; IN_A_ROW])
        .collect();
    let (mut answers, mut time) = (vec![empty; repeated.len()], BestOf::default());
    for _ in 0..LONE_ROUNDS {
        time.round(IN_A_ROW, &repeated, &mut answers, &work);
    }
    median_and_worst(time.slices())[1] * 1e9 / IN_A_ROW as f64
}

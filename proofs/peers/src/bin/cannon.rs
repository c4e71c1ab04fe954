//! A Create Big Cannons shell, beside `bevy_ballistic`'s vacuum formula on the same targets.

use std::error::Error;
use std::hint::black_box;

use bevy_ballistic::launch_velocity;
use bevy_math::Vec3;
use lobshot::{Arcs, DragLaw, Game, Gun, Random, Stage};
use lobshot_peers::{BestOf, verdict};

const TARGETS: usize = 1_000_000;
/// The contenders take turns at the whole million.
const ROUNDS: usize = 10;
const SLICE: usize = 10_000;
/// Five charges and a 16-block cannon, in blocks and ticks.
const SPEED: f64 = 10.0;
const BARREL: f64 = 15.0;
const GRAVITY: f64 = 0.05;
const DRAG: f64 = 0.01;
const PIVOT: [f64; 3] = [0.5, 66.5, 0.5];

/// All round the gun, 50 to 600 blocks away and up to 40 above or below it.
fn targets() -> Vec<[f64; 3]> {
    let mut random = Random::new(1);
    let target = |_| {
        let (sine, cosine) = random.between(0.0, std::f64::consts::TAU).sin_cos();
        let (range, height) = (random.between(50.0, 600.0), random.between(-40.0, 40.0));
        let [x, y, z] = PIVOT;
        [x + range * sine, y + height, z + range * cosine]
    };
    (0..TARGETS).map(target).collect()
}

fn main() -> Result<(), Box<dyn Error>> {
    let game = Game::stepped(1.0, &[Stage::Drag, Stage::Gravity, Stage::MeanMove])
        .with_drag_law(DragLaw::Subtract)
        .with_drag(DRAG)
        .with_gravity(GRAVITY);
    let gun = Gun::builder(game).speed(SPEED).barrel(BARREL).build()?;
    let targets = targets();
    let narrow = |point: &[f64; 3]| Vec3::from(point.map(|part| part as f32));
    let peer_targets: Vec<Vec3> = targets.iter().map(narrow).collect();
    let (start, speed, gravity) = black_box((narrow(&PIVOT), SPEED as f32, GRAVITY as f32));
    let (gun, pivot) = black_box((&gun, PIVOT));

    let (mut peer_arcs, mut singles) = (vec![None; TARGETS], vec![None; TARGETS]);
    let mut arcs = vec![Arcs::default(); TARGETS];
    let mut times: [BestOf; 4] = Default::default();
    let [peer, single, batch, threaded] = &mut times;
    for _ in 0..ROUNDS {
        peer.round(SLICE, &peer_targets, &mut peer_arcs, |targets, arcs| {
            for (target, arcs) in targets.iter().zip(arcs) {
                *arcs = launch_velocity(start, *target, speed, gravity);
            }
        });
        single.round(SLICE, &targets, &mut singles, |targets, arcs| {
            for (target, arcs) in targets.iter().zip(arcs) {
                let aim = gun.aim(pivot, target);
                *arcs = aim.low().ok().zip(aim.high().ok());
            }
        });
        batch.round(SLICE, &targets, &mut arcs, |targets, arcs| {
            assert!(gun.aim_batch(pivot, targets, arcs).is_ok());
        });
        threaded.round(TARGETS, &targets, &mut arcs, |targets, arcs| {
            assert!(gun.par_aim_batch(pivot, targets, arcs).is_ok());
        });
    }
    let batched = arcs.iter().map(|arcs| arcs.low().zip(arcs.high()));
    if !batched.eq(singles.iter().copied()) {
        return Err("the batch and the single calls disagree".into());
    }

    let answered = [
        peer_arcs.iter().flatten().count(),
        singles.iter().flatten().count(),
    ];
    println!(
        "A cannon shell, both arcs; of {TARGETS} targets the peer answers {} and lobshot {}",
        answered[0], answered[1]
    );
    report(times.map(|time| time.seconds() * 1e9 / TARGETS as f64));
    Ok(())
}

fn report([peer, single, batch, threaded]: [f64; 4]) {
    println!("  bevy_ballistic    {peer:6.1} ns a target");
    let ratio = single / peer;
    let met = verdict(ratio <= 1.25);
    println!(
        "  one solve         {single:6.1} ns  {ratio:.2}× the peer's time (at most 1.25: {met})"
    );
    let ratio = peer / batch;
    let met = verdict(ratio >= 3.0);
    println!("  batch, one core   {batch:6.1} ns  {ratio:.2}× its throughput (at least 3: {met})");
    let ratio = batch / threaded;
    let met = verdict(ratio >= 1.7);
    println!(
        "  batch, all cores  {threaded:6.1} ns  {ratio:.2}× one core (at least 1.7 on two: {met})"
    );
}

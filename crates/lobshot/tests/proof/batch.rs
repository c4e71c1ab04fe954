//! Batches give the bits of single calls, and nothing allocates.

use lobshot::{ArcKind, Arcs, Gun, Moving, Random, Request, Shooter, Shot, games};

use crate::naive::{self, Naive, add};
use crate::scene::{ORIGIN, hash, in_box};

fn bits(shot: Option<Shot>) -> [u64; 4] {
    let ([x, y, z], time) = shot.map_or((ORIGIN, -1.0), |shot| (shot.velocity(), shot.time()));
    [x, y, z, time].map(f64::to_bits)
}

/// A gun with limits, and targets of which some move, some are out of range and one is NaN. Their
/// number fills no whole block.
fn scene(rule: &Naive, count: usize) -> (Gun, Shooter, Vec<Moving>) {
    let (mut random, range) = (Random::new(40), rule.speed * rule.speed / rule.gravity());
    let gun = Gun::builder(rule.game.clone())
        .speed(rule.speed)
        .barrel(0.01 * range);
    let gun = gun
        .pitch_limits_deg(-30.0..=80.0)
        .yaw_limits_deg(-140.0..=140.0);
    let gun = gun
        .lifetime(1.5 * rule.speed / rule.gravity())
        .build()
        .unwrap();
    let (pivot, spread) = (
        [3.0, 70.0, -9.0],
        if rule.quadratic >= 0.04 { 0.12 } else { 0.25 },
    );
    let mut targets: Vec<Moving> = (0..count)
        .map(|index| {
            let velocity = in_box(
                &mut random,
                if index % 5 == 0 {
                    0.1 * rule.speed
                } else {
                    0.0
                },
            );
            Moving::new(add(pivot, in_box(&mut random, spread * range)), velocity)
        })
        .collect();
    targets[7].position[0] = f64::NAN;
    (
        gun,
        Shooter::at(pivot).rotated([0.05, 0.3, 0.0, 1.0]),
        targets,
    )
}

fn batch(gun: &Gun, shooter: Shooter, targets: &[Moving]) -> Vec<Arcs> {
    let mut arcs = vec![Arcs::default(); targets.len()];
    gun.aim_batch(shooter, targets, &mut arcs).unwrap();
    arcs
}

#[test]
fn a_batch_has_the_bits_of_single_calls() {
    let linear = naive::linear_rules().into_iter().map(|rule| (rule, 301));
    for (rule, count) in linear.chain(naive::non_linear_rules().into_iter().map(|rule| (rule, 37)))
    {
        let (gun, still, targets) = scene(&rule, count);
        for shooter in [
            still,
            still.moving([0.05 * rule.speed, 0.0, 0.0]).delayed(0.1),
        ] {
            let arcs = batch(&gun, shooter, &targets);
            assert!(arcs.iter().filter(|arcs| arcs.low().is_some()).count() > count / 8);
            for (target, arcs) in targets.iter().zip(arcs) {
                let aim = gun.aim(shooter, target);
                assert_eq!(
                    [arcs.low(), arcs.high()].map(bits),
                    [aim.low().ok(), aim.high().ok()].map(bits)
                );
            }
        }
    }
}

#[test]
fn a_batch_of_one_arc_has_the_bits_of_single_calls() {
    for rule in [naive::cannon(), naive::rk4_with_drag()] {
        let (gun, shooter, targets) = scene(&rule, 43);
        for kind in [ArcKind::Low, ArcKind::Middle, ArcKind::High] {
            let mut shots = vec![None; targets.len()];
            gun.aim_arc_batch(shooter, &targets, kind, &mut shots)
                .unwrap();
            for (target, shot) in targets.iter().zip(shots) {
                assert_eq!(bits(shot), bits(gun.aim_arc(shooter, target, kind).ok()));
            }
        }
    }
}

/// Replays and lockstep games depend on these bits, on every platform and with every feature.
#[test]
fn the_bits_are_pinned() {
    let hashes = [
        (naive::cannon(), 2001),
        (naive::rapier(), 501),
        (naive::rk4_with_drag(), 61),
    ]
    .map(|(rule, count)| {
        let (gun, shooter, targets) = scene(&rule, count);
        let shots = batch(&gun, shooter, &targets)
            .into_iter()
            .flat_map(|arcs| [arcs.low(), arcs.high()]);
        hash(shots.flat_map(bits).map(f64::from_bits))
    });
    assert_eq!(
        hashes,
        [
            16738049819914513727,
            5678784422472344012,
            14818924878339262869
        ]
    );
}

#[cfg(feature = "threads")]
#[test]
fn threads_give_the_same_bits() {
    let (gun, shooter, targets) = scene(&naive::cannon(), 5001);
    let mut arcs = vec![Arcs::default(); targets.len()];
    gun.par_aim_batch(shooter, &targets, &mut arcs).unwrap();
    assert_eq!(arcs, batch(&gun, shooter, &targets));
}

#[test]
fn slices_of_different_lengths_are_refused() {
    let gun = crate::scene::gun(games::godot(), 20.0);
    assert!(
        gun.aim_batch(ORIGIN, &[ORIGIN; 2], &mut [Arcs::default(); 3])
            .is_err()
    );
}

#[test]
fn aiming_allocates_nothing() {
    for rule in [naive::cannon(), naive::rapier(), naive::rk4_with_drag()] {
        let (gun, shooter, targets) = scene(&rule, 20);
        let mut arcs = [Arcs::default(); 20];
        let allocations = allocation_counter::measure(|| {
            gun.aim_batch(shooter, &targets, &mut arcs).unwrap();
            for request in [
                gun.request(),
                Request::Speed(1.0),
                Request::Apex(50.0),
                Request::LeastSpeed,
            ] {
                for shot in gun.aim_with(request, shooter, targets[0]).shots() {
                    std::hint::black_box(gun.flight(shooter, shot).points().last());
                }
            }
        });
        assert_eq!(allocations.count_total, 0);
    }
}

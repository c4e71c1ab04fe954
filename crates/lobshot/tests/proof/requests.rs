//! Every kind of request, on every rule, with everything moving.

use lobshot::{ArcKind, Path, Random, Refusal, Request, Shot};

use crate::naive::{self, Naive, add, dot, length, scale, sub};
use crate::scene::{Scene, TOLERANCE, assert_at, assert_near};

/// Runs `check` on seeded scenes of every rule. It says whether there was a shot, and at least half
/// of each rule's scenes must have one, so that refusing cannot pass for hitting.
fn for_every_rule(seed: u64, mut check: impl FnMut(&Scene, &mut Random) -> bool) {
    let mut random = Random::new(seed);
    let linear = naive::linear_rules().into_iter().map(|rule| (rule, 24));
    for (rule, count) in linear.chain(naive::non_linear_rules().into_iter().map(|rule| (rule, 16)))
    {
        let spread = if rule.quadratic >= 0.04 { 0.08 } else { 0.15 };
        let mut has_shot = || check(&Scene::new(&rule, spread, &mut random), &mut random);
        let with_shots = (0..count).filter(|_| has_shot()).count();
        assert!(
            2 * with_shots >= count,
            "{}: {with_shots} of {count}",
            rule.game.name
        );
    }
}

fn shots(scene: &Scene, request: Request) -> Vec<Shot> {
    let aim = scene
        .gun_for(request)
        .build()
        .unwrap()
        .aim(scene.shooter, scene.target);
    assert_ne!(aim.low(), Err(Refusal::GaveUp), "{request:?} in {scene}");
    aim.shots()
        .inspect(|shot| scene.assert_hit(*shot))
        .collect()
}

fn level_speed(scene: &Scene, shot: Shot) -> f64 {
    let (launch, up) = (scene.launch(shot), scene.rule.up());
    length(sub(launch, scale(up, dot(launch, up))))
}

fn elevation_deg(scene: &Scene, shot: Shot) -> f64 {
    dot(scene.launch(shot), scene.rule.up())
        .atan2(level_speed(scene, shot))
        .to_degrees()
}

/// The last arc at the rule's usual speed: a shot that certainly exists.
fn known_shot(scene: &Scene) -> Option<Shot> {
    let shots = shots(scene, Request::Speed(scene.rule.speed));
    shots.get(1).or(shots.first()).copied()
}

#[test]
fn fixed_speed_hits_in_order_of_time() {
    for_every_rule(1, |scene, _| {
        let shots = shots(scene, Request::Speed(scene.rule.speed));
        assert!(shots.is_sorted_by(|a, b| a.time() < b.time()));
        for shot in &shots {
            assert_near(length(scene.launch(*shot)) / scene.rule.speed, 1.0, 1e-12);
        }
        !shots.is_empty()
    });
}

#[test]
fn one_arc_alone_is_that_arc_of_all() {
    for_every_rule(2, |scene, _| {
        let gun = scene.gun().build().unwrap();
        let aim = gun.aim(scene.shooter, scene.target);
        for kind in [ArcKind::Low, ArcKind::High] {
            match (
                gun.aim_arc(scene.shooter, scene.target, kind),
                aim.arc(kind),
            ) {
                (Ok(alone), Ok(of_all)) => {
                    scene.assert_hit(alone);
                    assert_near(alone.time() / of_all.time(), 1.0, 1e-4);
                }
                (alone, of_all) => assert_eq!(alone, of_all, "{scene}"),
            }
        }
        aim.low().is_ok()
    });
}

#[test]
fn a_flight_tells_what_the_naive_loop_does() {
    for_every_rule(3, |scene, _| {
        let (gun, Some(shot)) = (scene.gun().build().unwrap(), known_shot(scene)) else {
            return false;
        };
        let (flight, launch) = (gun.flight(scene.shooter, shot), scene.launch(shot));
        assert_at(flight.origin(), scene.muzzle(launch), 1e-9);
        assert_at(
            flight.direction(),
            scale(launch, 1.0 / length(launch)),
            1e-12,
        );
        assert_at(flight.impact().position, scene.position(shot), TOLERANCE);
        let last = flight.points().last().unwrap();
        assert_at(last.position, scene.position(shot), TOLERANCE);
        assert_at(last.velocity, flight.impact().velocity, TOLERANCE);
        assert_near(
            dot(flight.apex().position, scene.rule.up()),
            highest(scene, shot),
            1e-4,
        );
        true
    });
}

/// The greatest height of the naive path.
fn highest(scene: &Scene, shot: Shot) -> f64 {
    let path = scene
        .rule
        .path(scene.muzzle(scene.launch(shot)), shot.velocity());
    let points = path
        .take((shot.time() / scene.rule.dt) as usize + 1)
        .chain([scene.position(shot)]);
    points
        .map(|point| dot(point, scene.rule.up()))
        .fold(f64::MIN, f64::max)
}

#[test]
fn fixed_time_hits_at_that_time() {
    for_every_rule(4, |scene, random| {
        let time = random.between(0.6, 1.5) * scene.rule.speed / scene.rule.gravity();
        let shots = shots(scene, Request::Time(time));
        assert!(shots.iter().all(|shot| shot.time() == time));
        shots.len() == 1
    });
}

/// Asks for what a known shot has, and expects a shot that has it.
fn finds_again(
    seed: u64,
    request: fn(f64) -> Request,
    measure: fn(&Scene, Shot) -> f64,
    tolerance: f64,
) {
    for_every_rule(seed, |scene, _| {
        let Some(wanted) = known_shot(scene).map(|shot| measure(scene, shot)) else {
            return false;
        };
        let shots = shots(scene, request(wanted));
        for shot in &shots {
            assert_near(
                measure(scene, *shot),
                wanted,
                tolerance * wanted.abs().max(1.0),
            );
        }
        // Above a speed cap many launches fly alike, and the one with the least speed is found.
        assert!(
            !shots.is_empty() || scene.rule.cap < scene.rule.speed,
            "{wanted} in {scene}"
        );
        !shots.is_empty() || scene.rule.cap < scene.rule.speed
    });
}

#[test]
fn fixed_angle_hits_at_that_angle() {
    finds_again(5, Request::Angle, elevation_deg, 1e-5);
}

#[test]
fn fixed_lateral_speed_hits_with_that_speed() {
    finds_again(6, Request::LateralSpeed, level_speed, 1e-5);
}

#[test]
fn fixed_apex_hits_from_that_height() {
    for_every_rule(7, |scene, random| {
        let (up, rule) = (scene.rule.up(), &scene.rule);
        let floor = dot(scene.pivot_at_firing(), up);
        let clearance = random.between(0.03, 0.1) * rule.speed * rule.speed / rule.gravity();
        let height = (dot(scene.target_at(0.0), up) - floor).max(0.0) + clearance;
        let shots = shots(scene, Request::Apex(height));
        for shot in &shots {
            assert_near(highest(scene, *shot) - floor, height, 1e-4);
        }
        !shots.is_empty()
    });
}

#[test]
fn least_speed_hits_and_a_little_less_does_not() {
    for_every_rule(8, |scene, _| {
        let Some(&shot) = shots(scene, Request::LeastSpeed).first() else {
            return false;
        };
        let least = length(scene.launch(shot));
        assert!(
            shots(scene, Request::Speed(least * 0.999)).is_empty(),
            "{scene}"
        );
        assert!(
            !shots(scene, Request::Speed(least * 1.001)).is_empty(),
            "{scene}"
        );
        true
    });
}

#[test]
fn a_refusals_speed_reaches() {
    for_every_rule(9, |scene, _| {
        let slow = scene.gun().speed(0.15 * scene.rule.speed).build().unwrap();
        let Err(Refusal::OutOfRange {
            short_by,
            speed_needed: Some(speed),
            ..
        }) = slow.aim(scene.shooter, scene.target).low()
        else {
            return false;
        };
        assert!(
            short_by > 0.0 && !shots(scene, Request::Speed(speed)).is_empty(),
            "{scene}"
        );
        true
    });
}

#[test]
fn a_target_on_any_path_is_hit() {
    for_every_rule(10, |scene, _| {
        let Naive { speed, .. } = scene.rule;
        let turn_rate = scene.rule.gravity() / speed;
        let path = |time: f64| {
            let (sin, cos) = (time * turn_rate).sin_cos();
            add(
                scene.target.position,
                scale([sin, 0.2 * sin, cos], 0.05 * speed / turn_rate),
            )
        };
        let aim = scene.gun().build().unwrap().aim(scene.shooter, Path(path));
        for shot in aim.shots() {
            assert_at(
                scene.position(shot),
                path(scene.shooter.delay + shot.time()),
                TOLERANCE,
            );
        }
        aim.low().is_ok()
    });
}

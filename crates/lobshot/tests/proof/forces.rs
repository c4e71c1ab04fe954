//! Added accelerations, caps, per-axis drag, and the ROUNDS patch.

use lobshot::{
    Acceleration, ArcKind, Axis, DragLaw, Game, Gun, Moving, Obstacles, Random, Refusal, Request,
    Shape, Shot, SpeedCap, Stage, State, games,
};

use crate::naive::{self, V, add, length, scale, sub};
use crate::scene::{ORIGIN, assert_at, assert_near, gun};

/// A bullet moved by hand, 60 times a second, whose velocity `change` sets at each step.
fn by_hand(mut position: V, mut velocity: V, time: f64, change: impl Fn(u32, V, V) -> V) -> V {
    let steps = time * 60.0;
    for step in 0..steps.ceil() as u32 {
        velocity = change(step, position, velocity);
        position = add(
            position,
            scale(velocity, (steps - f64::from(step)).min(1.0) / 60.0),
        );
    }
    position
}

#[track_caller]
fn assert_both_arcs_hit(game: Game, speed: f64, target: V, change: impl Fn(u32, V, V) -> V) {
    let aim = gun(game, speed).aim(ORIGIN, target);
    assert_eq!(aim.shots().count(), 2, "{aim:?}");
    for shot in aim.shots() {
        assert_at(
            by_hand(ORIGIN, shot.velocity(), shot.time(), &change),
            target,
            1e-6,
        );
    }
}

const FALL: V = [0.0, -9.81 / 60.0, 0.0];

#[test]
fn accelerations_act_from_their_start_and_on_their_axis() {
    let swirl = Acceleration::function(
        |State {
             position,
             velocity,
             time,
         }| [9.0, 9.0, time + 0.01 * position[0] - 0.1 * velocity[2]],
    );
    let game = games::scripted()
        .with_acceleration(Acceleration::constant([2.0, 1.0, 0.0]).starting_at(0.5))
        .with_acceleration(swirl.on_axis(Axis::Z));
    assert_both_arcs_hit(game, 30.0, [50.0, 4.0, 3.0], |step, position, velocity| {
        let boost = if step >= 30 { [2.0, 1.0, 0.0] } else { ORIGIN };
        let swirl = [
            0.0,
            0.0,
            f64::from(step) / 60.0 + 0.01 * position[0] - 0.1 * velocity[2],
        ];
        add(add(velocity, FALL), scale(add(boost, swirl), 1.0 / 60.0))
    });
}

#[test]
fn drag_can_differ_by_axis() {
    let mut game = games::scripted().with_drag(0.3);
    game.axis_drag = [1.0, 0.2, 2.0];
    assert_both_arcs_hit(game, 30.0, [30.0, 4.0, 10.0], |_, _, velocity| {
        let [x, y, z] = add(velocity, FALL);
        [x * 0.995, y * 0.999, z * 0.99]
    });
}

#[test]
fn a_cap_on_each_axis_is_solved_through_and_reported() {
    let game = games::scripted().with_speed_cap(SpeedCap::PerAxis(26.0));
    assert_both_arcs_hit(game.clone(), 30.0, [50.0, 0.0, 0.0], |_, _, velocity| {
        add(velocity, FALL).map(|part| part.clamp(-26.0, 26.0))
    });
    for (speed, is_capped) in [(30.0, true), (24.0, false)] {
        let gun = gun(game.clone(), speed);
        assert_eq!(
            gun.flight(ORIGIN, gun.aim(ORIGIN, [50.0, 0.0]).low().unwrap())
                .is_capped(),
            is_capped
        );
    }
}

#[test]
fn a_launch_above_rapiers_cap_still_hits() {
    let (rule, target) = (naive::rapier(), [300.0, 10.0, 20.0]);
    let gun = gun(rule.game.clone(), 500.0);
    for (_, shot) in gun.aim(ORIGIN, target).arcs() {
        let shot = shot.unwrap();
        assert_at(
            rule.position_at(ORIGIN, shot.velocity(), shot.time()),
            target,
            1e-6,
        );
        assert!(gun.flight(ORIGIN, shot).is_capped());
    }
    assert_eq!(gun.aim(ORIGIN, target).arcs().count(), 2);
}

#[test]
fn a_planet_bends_shots_and_holds_an_orbit() {
    let centre = [0.0, -100.0, 0.0];
    let planet = Acceleration::attractor(centre, 90.0, 10.0);
    let game = games::scripted()
        .with_gravity(0.0)
        .with_acceleration(planet.clone());
    assert_both_arcs_hit(game, 24.0, [50.0, -10.0, 5.0], |_, position, velocity| {
        let inward = sub(centre, position);
        add(
            velocity,
            scale(
                inward,
                10.0 * 8100.0 / length(inward).max(90.0).powi(3) / 60.0,
            ),
        )
    });

    let rule = games::vacuum()
        .with_gravity(0.0)
        .with_acceleration(planet)
        .rule()
        .unwrap();
    let speed = 810_f64.sqrt();
    let year = std::f64::consts::TAU * 100.0 / speed;
    assert_at(
        rule.fly(ORIGIN, [speed, 0.0])
            .unwrap()
            .state_at(year)
            .unwrap()
            .position,
        ORIGIN,
        1e-6,
    );
}

#[test]
fn advice_round_a_planet_is_the_least_speed_that_clears_it() {
    let rule = naive::planet_rules()[0].remove(0);
    let (gun, (centre, radius, _)) = (gun(rule.game.clone(), 2.0), rule.planets[0]);
    let ball = [Shape::sphere(centre, radius)];
    let ask = |request: Request, from: V, to: V| {
        gun.aim_with(request.around(&mut Obstacles::of(0.0, &ball)), from, to)
    };
    for (start, end) in [(14.4, 14.0), (14.4, 22.0), (12.001, 12.0), (20.0, 12.0)] {
        for angle_deg in [100.0_f64, 150.0, 179.0, 180.0, 230.0] {
            let (sin, cos) = angle_deg.to_radians().sin_cos();
            let (from, to) = (
                add(centre, [0.0, start, 0.0]),
                add(centre, [end * sin, end * cos, 0.0]),
            );
            let scene = format!("{from:?} to {to:?}");
            let least = ask(Request::LeastSpeed, from, to).first().expect(&scene);
            let speed = match ask(gun.request(), from, to).first() {
                Err(Refusal::OutOfRange { speed_needed, .. }) => speed_needed.expect(&scene),
                // Even a slow shot would fall through to the opposite side.
                Err(Refusal::Blocked { .. }) if (179.0..=180.0).contains(&angle_deg) => {
                    1.001 * length(least.velocity())
                }
                other => panic!("{other:?}, {scene}"),
            };
            assert_near(length(least.velocity()) / speed, 1.0, 3e-3);
            assert!(
                ask(Request::Speed(0.99 * speed), from, to).first().is_err(),
                "{scene}"
            );
            for shot in [
                least,
                ask(Request::Speed(speed), from, to).first().expect(&scene),
            ] {
                assert_at(
                    rule.position_at(from, shot.velocity(), shot.time()),
                    to,
                    1e-6,
                );
                let mut path = rule
                    .path(from, shot.velocity())
                    .take((60.0 * shot.time()) as usize);
                assert!(
                    path.all(|point| length(sub(point, centre)) >= radius),
                    "{scene}"
                );
            }
            if angle_deg == 180.0 {
                let aim = ask(Request::Speed(1.1 * speed), from, to);
                let ways =
                    [-1.0, 1.0].map(|way| aim.shots().any(|shot| way * shot.velocity()[0] > 0.0));
                assert_eq!(ways, [true; 2], "{aim:?}, {scene}");
            }
        }
    }
}

/// A planet of radius 50 at the origin, and no other pull.
fn small_world(drag: f64) -> Game {
    let game = Game::stepped(1.0 / 60.0, &[Stage::Gravity, Stage::Drag, Stage::Move]);
    (game
        .with_gravity(0.0)
        .with_drag_law(DragLaw::Subtract)
        .with_drag(drag))
    .with_acceleration(Acceleration::attractor(ORIGIN, 50.0, 10.0))
}

#[track_caller]
fn assert_hits_on_small_world(drag: f64, shot: Shot, from: V, to: V) {
    let end = by_hand(from, shot.velocity(), shot.time(), |_, at, velocity| {
        let pull = scale(at, -10.0 * 50.0 * 50.0 / length(at).powi(3));
        assert!(length(at) > 50.0, "{shot:?} goes through the planet");
        scale(add(velocity, scale(pull, 1.0 / 60.0)), 1.0 - drag / 60.0)
    });
    assert_at(end, to, 1e-6);
}

#[test]
fn the_high_arc_round_a_planet_is_the_lob_and_not_the_long_way() {
    let (gun, from) = (gun(small_world(0.0), 23.0), [0.0, 52.0, 0.0]);
    for to in [[52.0, 0.0, 0.0], [20.0, 48.0, 0.0]] {
        let aim = gun.aim(from, to);
        let (lob, back) = (aim.high().unwrap(), aim.arc(ArcKind::Middle).unwrap());
        assert!(
            lob.velocity()[0] > 0.0 && lob.velocity()[1] > 17.0,
            "{aim:?}"
        );
        assert!(back.velocity()[0] < 0.0, "{aim:?}");
        assert_hits_on_small_world(0.0, lob, from, to);
        assert_hits_on_small_world(0.0, back, from, to);
        for (kind, shot) in [(ArcKind::High, lob), (ArcKind::Middle, back)] {
            assert_eq!(gun.aim_arc(from, to, kind), Ok(shot));
            assert!(aim.arcs().any(|arc| arc == (kind, Ok(shot))), "{aim:?}");
        }
    }
}

#[test]
fn the_opposite_pole_is_reached_at_a_yaw_that_the_mount_has() {
    let (from, to) = ([0.0, 52.0, 0.0], [0.0, -52.0, 0.0]);
    let gun = Gun::builder(small_world(0.0)).speed(23.0);
    let gun = gun.yaw_limits_deg(60.0..=120.0).build().unwrap();
    let ball = [Shape::sphere(ORIGIN, 50.0)];
    for request in [
        gun.request(),
        Request::LeastSpeed,
        Request::Angle(10.0),
        Request::Time(12.0),
    ] {
        let aim = gun.aim_with(request.around(&mut Obstacles::of(0.0, &ball)), from, to);
        let shot = aim
            .first()
            .unwrap_or_else(|_| panic!("{request:?}: {aim:?}"));
        assert!(length(shot.velocity()) < 23.001, "{request:?}: {aim:?}");
        assert_hits_on_small_world(0.0, shot, from, to);
    }
}

#[test]
fn a_flight_time_is_met_by_an_orbit_that_drag_keeps_just_above_the_ground() {
    let (from, to) = ([0.0, 51.0, 0.0], [8.0, -53.0, 0.0]);
    let (gun, ball) = (gun(small_world(0.02), 23.0), [Shape::sphere(ORIGIN, 50.0)]);
    let mut planet = Obstacles::of(0.0, &ball);
    let aim = gun.aim_with(Request::Time(8.7).around(&mut planet), from, to);
    assert_hits_on_small_world(0.02, aim.first().unwrap(), from, to);
}

#[test]
fn a_planet_that_is_no_obstacle_can_be_shot_through() {
    let rule = naive::planet_rules()[0].remove(0);
    for target in [[0.0, -28.0, 0.0], [3.0, -27.0, 0.0], [9.0, -24.0, 0.0]] {
        let shot = gun(rule.game.clone(), 8.0)
            .aim(ORIGIN, target)
            .first()
            .unwrap();
        assert_at(
            rule.position_at(ORIGIN, shot.velocity(), shot.time()),
            target,
            1e-6,
        );
    }
}

#[test]
fn advice_under_a_step_with_a_jump_gives_a_hit() {
    let (rule, mut random) = (naive::jumping_rule(), Random::new(4));
    let gun = Gun::builder(rule.game.clone()).speed(10.0).build().unwrap();
    for _ in 0..12 {
        let target = [random.between(20.0, 60.0), random.between(-1.0, 8.0), 0.0];
        for arc in [None, Some(ArcKind::Low)] {
            let ask = |request: Request| match arc {
                Some(arc) => gun.aim_with(request.arc(arc), ORIGIN, target),
                None => gun.aim_with(request, ORIGIN, target),
            };
            let refusal = ask(gun.request()).first();
            let Err(Refusal::OutOfRange {
                speed_needed: Some(speed),
                ..
            }) = refusal
            else {
                panic!("{refusal:?} for {target:?}, {arc:?}");
            };
            let aim = ask(Request::Speed(speed));
            let shot = aim.first().unwrap();
            assert_at(
                rule.position_at(ORIGIN, shot.velocity(), shot.time()),
                target,
                1e-6,
            );
            let mut pairs = aim.shots().zip(aim.shots().skip(1));
            assert!(
                pairs.all(|(early, late)| late.time() - early.time() > 1e-8),
                "{aim:?}"
            );
        }
    }
}

#[test]
fn a_force_that_gives_nan_is_refused() {
    let broken = [
        games::scripted().with_acceleration(Acceleration::function(|_| [f64::NAN; 3])),
        games::scripted()
            .with_acceleration(Acceleration::function(|_| [f64::NAN; 3]).starting_at(0.5)),
        Game::custom(0.01, |state, _| State {
            position: [f64::INFINITY; 3],
            ..state
        }),
    ];
    for gun in broken.map(|game| gun(game, 30.0)) {
        for request in [
            Request::Speed(30.0),
            Request::Time(2.0),
            Request::Angle(40.0),
        ] {
            assert_eq!(
                gun.aim_with(request, ORIGIN, [50.0, 0.0]).low(),
                Err(Refusal::Unstable),
                "{request:?}"
            );
        }
        let flight = gun.rule().fly(ORIGIN, [30.0, 0.0]).unwrap();
        assert!(flight.points().count() < 40 && flight.impact().position[0].is_finite());
    }
}

/// One step of the ROUNDS patch along one axis.
fn patch_axis(
    (x, v): (f32, f32),
    time: f32,
    drag: f32,
    other: impl Fn(f32) -> f32,
    push: impl Fn(f32) -> f32,
) -> (f32, f32) {
    let (h, c) = (1.0_f32 / 70.0, drag * 0.0075);
    if c < 1e-6 {
        return (x + h * v + h * h * other(time) / 2.0, v + h * other(time));
    }
    let a = |t: f32, v: f32| -c * v.abs() * v + other(t) + push(t);
    let a1 = a(time, v);
    let v2 = v + h / 2.0 * a1;
    let a2 = a(time + h / 2.0, v2);
    let v3 = v + h / 2.0 * a2;
    let a3 = a(time + h / 2.0, v3);
    let v4 = v + h * a3;
    let a4 = a(time + h, v4);
    (
        x + h / 6.0 * (v + 2.0 * v2 + 2.0 * v3 + v4),
        v + h / 6.0 * (a1 + 2.0 * a2 + 2.0 * a3 + a4),
    )
}

/// The patch's positions, with a push along x after `push_time`.
fn patch(velocity: V, drag: f32, push_time: f32) -> impl Iterator<Item = V> {
    let start = (
        (0.0, velocity[0] as f32),
        (0.0, velocity[1] as f32),
        0.0_f32,
    );
    let steps = std::iter::successors(Some(start), move |&(x, y, time)| {
        let push = |t| if t > push_time { 30.0 } else { 0.0 };
        Some((
            patch_axis(x, time, drag, |_| 0.0, push),
            patch_axis(y, time, drag, |_| -100.0, |_| 0.0),
            time + 1.0 / 70.0,
        ))
    });
    steps.map(|(x, y, _)| [x.0.into(), y.0.into(), 0.0])
}

#[test]
fn the_rounds_rule_has_the_patchs_bits() {
    for (drag, push_time) in [(0.0, 99.0), (1.5, 99.0), (7.0, 0.5)] {
        let push = Acceleration::constant([30.0, 0.0]).starting_at(push_time.into());
        let rule = games::rounds()
            .with_drag(drag.into())
            .with_acceleration(push)
            .rule()
            .unwrap();
        let ours = rule
            .fly(ORIGIN, [61.3, 40.7])
            .unwrap()
            .points()
            .map(|state| state.position);
        assert!(
            ours.take(200)
                .eq(patch([61.3, 40.7, 0.0], drag, push_time).take(200)),
            "drag {drag}"
        );
    }
}

#[test]
fn shots_in_rounds_hit_in_the_patch() {
    let mut random = Random::new(50);
    for round in 0..60 {
        let drag = [0.0, 0.5, 3.0][round % 3];
        let gun = gun(games::rounds().with_drag(drag.into()), 80.0);
        let target = Moving::new(
            [random.between(5.0, 20.0), random.between(-8.0, 6.0)],
            [random.between(-3.0, 3.0), 0.0],
        );
        let requests = [
            Request::Speed(80.0),
            Request::Angle(60.0),
            Request::Time(0.7),
            Request::Apex(9.0),
            Request::LateralSpeed(30.0),
            Request::LeastSpeed,
        ];
        let aim = gun.aim_with(requests[round / 10], ORIGIN, target);
        assert!(aim.low().is_ok() && aim.high().is_ok(), "{round}: {aim:?}");
        for shot in aim.shots() {
            let steps = shot.time() * 70.0;
            let ends: Vec<V> = patch(shot.velocity(), drag, 99.0)
                .skip(steps as usize)
                .take(2)
                .collect();
            let reached = add(ends[0], scale(sub(ends[1], ends[0]), steps.fract()));
            assert_at(
                reached,
                add(target.position, scale(target.velocity, shot.time())),
                1e-3,
            );
            assert_eq!(shot.velocity()[2], 0.0);
        }
    }
}

#[test]
fn the_patch_blows_up_and_the_stable_variant_does_not() {
    let kept = |game: Game, z: f64| {
        let rule = game
            .with_gravity(0.0)
            .with_drag(z * 70.0 / 0.0075 / 100.0)
            .rule()
            .unwrap();
        rule.step(State::launch(ORIGIN, [100.0, 0.0]))
            .unwrap()
            .velocity[0]
            / 100.0
    };
    for (z, patch_keeps) in [(1.0, 0.486), (1.5, 0.297), (2.5, 1.18), (3.0, 9.8)] {
        assert_near(kept(games::rounds(), z) / patch_keeps, 1.0, 0.005);
    }
    for z in [0.01, 1.0, 2.5, 3.0, 1e4] {
        assert_near(kept(games::rounds_stable(), z) * (1.0 + z), 1.0, 1e-6);
    }
    let aim = |game: Game| {
        Gun::builder(game.with_drag(100.0))
            .speed(280.0)
            .build()
            .unwrap()
            .aim(ORIGIN, [3.0, 0.0])
    };
    assert_eq!(aim(games::rounds()).low(), Err(Refusal::Unstable));
    assert_eq!(aim(games::rounds()).shots().count(), 0);
    assert!(aim(games::rounds_stable()).low().is_ok());
}

#[test]
fn a_custom_step_finds_the_late_arc_to_a_sinking_target() {
    let rule = naive::non_linear_rules().pop().unwrap();
    let target = Moving::new([1.7, -2.3], [13.6, -12.8]);
    let aim = gun(rule.game.clone(), 30.0).aim(ORIGIN, target);
    assert_eq!(aim.shots().count(), 2, "{aim:?}");
    let shot = aim.high().unwrap();
    let there = add(target.position, scale(target.velocity, shot.time()));
    assert_at(
        rule.position_at(ORIGIN, shot.velocity(), shot.time()),
        there,
        1e-6,
    );
}

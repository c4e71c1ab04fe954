//! Degenerate, extreme and senseless inputs.

use lobshot::{
    Acceleration, Arcs, Game, Gun, MAX_FLIGHT_STEPS, Moving, Random, Refusal, Request, Shooter,
    SpeedCap, Stage, games,
};

use crate::naive::{self, distance, length};
use crate::scene::{ORIGIN, assert_at, assert_near, gun, pitch_deg};

#[test]
fn a_target_at_the_pivot_is_hit_at_once_or_by_a_lob() {
    for game in [games::vacuum(), games::godot(), games::quadratic_drag()] {
        let aim = gun(game.clone(), 20.0).aim(ORIGIN, ORIGIN);
        assert_eq!(aim.low().unwrap().time(), 0.0, "{}", game.name);
        assert_near(length(aim.low().unwrap().velocity()), 20.0, 1e-12);
        assert_near(pitch_deg(aim.high().unwrap()), 90.0, 1e-6);
    }
}

#[test]
fn a_target_nearer_than_the_muzzle_takes_a_lob() {
    for rule in [naive::cannon(), naive::rk4_with_drag()] {
        let builder = |game| {
            Gun::builder(game)
                .speed(rule.speed)
                .barrel(10.0)
                .build()
                .unwrap()
        };
        let aim = builder(rule.game.clone()).aim(ORIGIN, [4.0, 0.0]);
        let shot = aim.low().unwrap();
        assert!(aim.arcs().count() == 1 && pitch_deg(shot) > 89.0);
        let muzzle = naive::scale(shot.velocity(), 10.0 / rule.speed);
        assert_at(
            rule.position_at(muzzle, shot.velocity(), shot.time()),
            [4.0, 0.0, 0.0],
            1e-6,
        );
    }
    let weightless = Gun::builder(games::vacuum().with_gravity(0.0))
        .speed(5.0)
        .barrel(10.0);
    assert_eq!(
        weightless.build().unwrap().aim(ORIGIN, [4.0, 0.0]).low(),
        Err(Refusal::TooClose)
    );
}

#[test]
fn the_very_edge_of_range_has_one_shot() {
    let gun = gun(games::vacuum().with_gravity(10.0), 20.0);
    let aim = gun.aim(ORIGIN, [40.0, 0.0]);
    assert_eq!(aim.arcs().count(), 1);
    assert_near(pitch_deg(aim.low().unwrap()), 45.0, 1e-3);
    assert!(gun.aim(ORIGIN, [40.0 + 1e-8, 0.0]).low().is_err());
    assert_eq!(gun.aim(ORIGIN, [40.0 - 1e-8, 0.0]).shots().count(), 2);
}

#[test]
fn a_target_as_fast_as_the_shot() {
    for game in [games::vacuum(), games::scripted()] {
        let gun = gun(game.with_gravity(0.0), 20.0);
        let aim = |velocity: [f64; 2]| gun.aim(ORIGIN, Moving::new([20.0, 0.0], velocity));
        assert_near(aim([-20.0, 0.0]).low().unwrap().time(), 0.5, 1e-12);
        assert_eq!(aim([-12.0, 16.0]).arcs().count(), 1);
        assert_at(
            aim([-12.0, 16.0]).low().unwrap().velocity(),
            [12.0, 16.0, 0.0],
            1e-9,
        );
        for fleeing in [[20.0, 0.0], [0.0, 20.0]] {
            assert!(
                matches!(aim(fleeing).refusal(), Some(Refusal::OutOfRange { .. })),
                "{:?}",
                aim(fleeing)
            );
        }
    }
}

#[test]
fn drag_fades_smoothly_into_none() {
    for game in [games::linear_drag(), games::scripted()] {
        let aim = |drag| {
            gun(game.clone().with_drag(drag), 30.0)
                .aim(ORIGIN, Moving::new([50.0, 3.0], [1.0, 0.0]))
        };
        for drag in [1e-300, 1e-16, 1e-13, 1e-10, 1e-7] {
            let change = distance(
                aim(drag).high().unwrap().velocity(),
                aim(0.0).high().unwrap().velocity(),
            );
            assert!(change < 1e-11 + 200.0 * drag, "{drag}: {change}");
        }
    }
}

#[test]
fn requests_that_cannot_be_met_are_refused() {
    for game in [games::godot(), games::quadratic_drag()] {
        let gun = gun(game, 20.0);
        for request in [Request::Angle(10.0), Request::Apex(9.0)] {
            assert_eq!(
                gun.aim_with(request, ORIGIN, [20.0, 10.0]).low(),
                Err(Refusal::TooLow(request)),
                "{request:?}"
            );
        }
        let level_with_the_apex = gun
            .aim_with(Request::Apex(10.0), ORIGIN, [20.0, 10.0])
            .low()
            .unwrap();
        assert_near(
            gun.flight(ORIGIN, level_with_the_apex).impact().velocity[1],
            0.0,
            0.2,
        );
        assert_near(
            pitch_deg(
                gun.aim_with(Request::Angle(90.0), ORIGIN, [0.0, 10.0])
                    .low()
                    .unwrap(),
            ),
            90.0,
            1e-6,
        );
        let drop = gun
            .aim_with(Request::LeastSpeed, ORIGIN, [0.0, -10.0])
            .low()
            .unwrap();
        assert!(length(drop.velocity()) < 1e-4);
    }
}

#[test]
fn a_flight_past_the_step_limit_is_refused() {
    let longest = f64::from(MAX_FLIGHT_STEPS) / 60.0;
    for game in [games::scripted(), games::quadratic_drag()] {
        let aim = gun(game, 20.0).aim_with(Request::Time(longest * 1.01), ORIGIN, [9.0, 0.0]);
        assert!(matches!(aim.low(), Err(Refusal::Expires { .. })));
    }
    let slow = gun(games::scripted().with_gravity(0.0), 1.0);
    assert!(matches!(
        slow.aim(ORIGIN, [longest * 1.01, 0.0]).low(),
        Err(Refusal::Expires { .. })
    ));
    assert!(slow.aim(ORIGIN, [longest * 0.99, 0.0]).low().is_ok());
}

#[test]
fn bad_settings_are_named() {
    let named = |game: Game| game.rule().unwrap_err().name;
    assert_eq!(named(games::godot().with_gravity(-9.8)), "gravity");
    assert_eq!(named(games::godot().with_dt(0.0)), "dt");
    assert_eq!(named(games::godot().with_substeps(257)), "substeps");
    assert_eq!(named(games::godot().with_drag(f64::NAN)), "drag");
    assert_eq!(named(games::pymunk().with_drag(1.5)), "drag");
    assert_eq!(named(games::godot().with_up(ORIGIN)), "up");
    assert_eq!(named(Game::rk4(0.1).with_drag(50.0)), "drag");
    assert_eq!(
        named(Game::stepped(0.1, &[Stage::Gravity])),
        "the number of moves in a step"
    );
    let crowded = (0..17).fold(games::godot(), |game, _| {
        game.with_acceleration(Acceleration::constant(ORIGIN))
    });
    assert_eq!(named(crowded), "the number of accelerations");
    assert!(Gun::builder(games::godot()).build().is_err());
    let refusal = gun(games::godot(), 20.0)
        .aim(ORIGIN, [1e13, 0.0])
        .low()
        .unwrap_err();
    let expected = "the target's position must be a number from -1e12 to 1e12, not 10000000000000";
    assert_eq!(refusal.to_string(), expected);
}

fn nasty(random: &mut Random) -> f64 {
    const NUMBERS: [f64; 12] = [
        0.0,
        0.0,
        0.0,
        1.0,
        -1.0,
        1e-300,
        1e-12,
        1e-6,
        1e6,
        1e12,
        -1e12,
        f64::NAN,
    ];
    match random.bits() % 40 {
        index @ 0..12 => NUMBERS[index as usize],
        12..24 => 0.0,
        _ => random.between(0.0, 50.0),
    }
}

#[test]
fn no_input_panics_hangs_or_gives_nan() {
    let (mut random, presets, mut shots) = (Random::new(30), games::all(), 0);
    for round in 0..700 {
        let mut game = presets[round % presets.len()].clone();
        let [gravity, drag, size, barrel, cap] = [(); 5].map(|()| nasty(&mut random).abs());
        let [wind, pivot, carried, place, fleeing, swerving] =
            [(); 6].map(|()| [(); 3].map(|()| nasty(&mut random)));
        match random.bits() % 5 {
            0 => game.gravity = gravity,
            1 => game.drag = drag,
            2 => game.wind = wind,
            3 if round % 8 == 0 => game.speed_cap = Some(SpeedCap::Length(cap)),
            _ => {}
        }
        let requests = [
            Request::Speed,
            Request::Speed,
            Request::Angle,
            Request::Time,
            Request::Apex,
            Request::LateralSpeed,
            |_| Request::LeastSpeed,
        ];
        let request = requests[(random.bits() % 7) as usize](size);
        let Ok(gun) = Gun::builder(game).request(request).barrel(barrel).build() else {
            continue;
        };
        let (shooter, target) = (
            Shooter::at(pivot).moving(carried),
            Moving::new(place, fleeing).accelerating(swerving),
        );
        let aim = gun.aim(shooter, target);
        let is_invalid = matches!(aim.low(), Err(Refusal::Invalid(_)));
        let text = format!("{aim:?}");
        assert!(
            is_invalid || !(text.contains("NaN") || text.contains("inf")),
            "{round}: {text}"
        );
        for shot in aim.shots() {
            let flight = gun.flight(shooter, shot);
            let there = lobshot::Target::position_at(&target, shot.time());
            let sizes = [
                there,
                place,
                naive::scale(gun.rule().game().wind, shot.time()),
                pivot,
                flight.origin(),
                naive::scale(shot.velocity(), shot.time()),
            ];
            let allowed = gun.tolerance() + 1e-12 * sizes.map(length).iter().sum::<f64>();
            let miss = distance(flight.impact().position, there);
            assert!(
                miss <= allowed,
                "{round}: {miss} {request:?} {shot:?} {shooter:?} {target:?} {barrel} {:?}",
                gun.rule().game()
            );
            shots += 1;
        }
        if aim.low().is_ok() {
            let mut arcs = [Arcs::default()];
            let low = gun
                .aim_batch(shooter, &[target], &mut arcs)
                .ok()
                .and_then(|()| arcs[0].low());
            assert_eq!(low, aim.low().ok());
        }
    }
    assert!(shots > 100, "{shots}");
}

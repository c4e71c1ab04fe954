//! Shots that a search once lost or got wrong, each with its right answer.

use lobshot::{
    ArcKind, Arcs, Game, Gun, Moving, Obstacles, Reason, Refusal, Request, Shape, Shot, SpeedCap,
    Turret, TurretState, games,
};

use crate::naive::{V, length};
use crate::scene::{ORIGIN, assert_at, assert_near, gun, pitch_deg};

#[track_caller]
fn shot(game: Game, request: Request, target: V) -> Shot {
    let gun = Gun::builder(game).request(request).build().unwrap();
    let shot = gun.aim(ORIGIN, target).first().unwrap();
    assert_at(
        gun.flight(ORIGIN, shot).impact().position,
        target,
        gun.tolerance(),
    );
    shot
}

#[test]
fn each_request_finds_its_speed() {
    let capped = games::unity().with_speed_cap(SpeedCap::Length(30.0));
    for (game, request, target, speed, within) in [
        (
            games::rounds(),
            Request::Angle(45.0),
            [220.0, 0.0],
            148.32,
            0.01,
        ),
        (
            games::rounds(),
            Request::LeastSpeed,
            [300.0, 0.0],
            173.2,
            0.02,
        ),
        (
            games::rounds(),
            Request::Time(2.0),
            [240.0, -50.0],
            141.51,
            0.01,
        ),
        (
            games::pybullet(),
            Request::Angle(75.2519),
            [19.0, -11.0],
            60.0,
            0.2,
        ),
        (
            games::pybullet(),
            Request::Apex(31.5798),
            [19.0, -11.0],
            60.0,
            0.2,
        ),
        (capped, Request::Angle(-9.7389), [42.0, -19.0], 28.0, 0.01),
        (
            games::quadratic_drag(),
            Request::Angle(0.0114),
            [10.0, 0.0],
            500.0,
            1.0,
        ),
    ] {
        let found = shot(game, request, [target[0], target[1], 0.0]);
        assert_near(length(found.velocity()), speed, within);
    }
}

#[test]
fn the_steep_arc_in_rounds_is_found() {
    let aim = gun(games::rounds(), 200.0).aim(ORIGIN, [100.0, 50.0]);
    assert_eq!(aim.shots().count(), 2);
    assert_near(pitch_deg(aim.high().unwrap()), 82.2, 0.05);
}

#[test]
fn a_lateral_speed_is_met_within_steep_limits() {
    let gun = Gun::builder(games::pybullet()).request(Request::LateralSpeed(7.9923));
    let gun = gun.pitch_limits_deg(60.0..=89.0).build().unwrap();
    assert_near(
        pitch_deg(gun.aim(ORIGIN, [14.595, -29.895]).first().unwrap()),
        75.04,
        0.1,
    );
}

#[test]
fn a_target_beyond_a_capped_game_is_out_of_range_at_any_speed() {
    let gun = gun(games::pybullet(), 10.0);
    for request in [
        Request::LeastSpeed,
        Request::Angle(30.0),
        Request::Speed(90.0),
    ] {
        let refusal = gun.aim_with(request, ORIGIN, [100.0, 0.0]).refusal();
        assert!(
            matches!(refusal, Some(Refusal::OutOfRange { speed_needed: None, short_by, .. }) if short_by > 30.0),
            "{request:?}: {refusal:?}"
        );
    }
}

#[test]
fn a_jump_whose_gravity_changes_at_the_apex_is_found_at_every_distance() {
    let jump = Game::custom(1.0 / 60.0, |mut state, dt| {
        state.velocity[1] -= if state.velocity[1] > 0.0 { 25.0 } else { 50.0 } * dt;
        for axis in 0..3 {
            state.position[axis] += state.velocity[axis] * dt;
        }
        state
    });
    let [x, y, _] = shot(jump.clone(), Request::Apex(5.0), [4.0, 0.0, 0.0]).velocity();
    for tenths in 5..80 {
        let away = f64::from(tenths) / 10.0;
        let found = shot(jump.clone(), Request::Apex(5.0), [away, 0.0, 0.0]);
        assert_at(found.velocity(), [x * away / 4.0, y, 0.0], 1e-4);
    }
}

#[test]
fn a_batch_has_the_first_and_last_of_four_arcs() {
    let gun = gun(games::vacuum(), 30.0);
    let target = Moving::new([60.0, 0.0], [-8.0, 0.0]).accelerating([0.0, -0.5]);
    let falling = Moving::new([5.0, 100.0], [0.0, -80.0]);
    let mut counts = Vec::new();
    for (index, target) in [target, falling].into_iter().enumerate() {
        let alone = gun.aim(ORIGIN, target);
        let mut arcs = [Arcs::default()];
        gun.aim_batch(ORIGIN, &[target], &mut arcs).unwrap();
        assert_eq!(
            (arcs[0].low(), arcs[0].high()),
            (alone.low().ok(), alone.high().ok()),
            "{index}"
        );
        counts.push(alone.shots().count());
    }
    assert_eq!(counts, [2, 4]);
}

#[test]
fn a_turret_whose_search_gives_up_says_so() {
    // No launch lands within the tolerance: the step puts every shot on whole metres.
    let snapping = Game::custom(0.1, |mut state, dt| {
        state.velocity[1] -= 9.81 * dt;
        for axis in 0..3 {
            state.position[axis] = (state.position[axis] + state.velocity[axis] * dt).round();
        }
        state
    });
    let track = |game: Game, target: V| {
        let mut turret = Turret::builder(gun(game, 30.0)).build().unwrap();
        (turret.track(0.1, ORIGIN, target).unwrap(), turret.reason())
    };
    assert_eq!(
        track(snapping, [40.3, 0.17, 7.77]),
        (TurretState::GaveUp, Some(Reason::GaveUp))
    );
    let far = track(games::quadratic_drag(), [400.0, 0.0, 0.0]);
    assert_eq!(far, (TurretState::OutOfRange, Some(Reason::OutOfRange)));
}

#[test]
fn advice_clears_the_wall_and_keeps_to_the_arc() {
    let wall = [Shape::cuboid([18.0, 0.0, -2.0], [20.0, 15.0, 2.0])];
    let (mut wall, target) = (Obstacles::of(0.0, &wall), [40.0, 0.0]);
    let free = gun(games::godot(), 15.0);
    let Some(Refusal::OutOfRange {
        speed_needed: Some(speed),
        ..
    }) = free.aim_around(ORIGIN, target, &mut wall).refusal()
    else {
        panic!("15 m/s is too slow");
    };
    assert!((22.0..30.0).contains(&speed), "{speed}");
    assert!(
        free.aim_with(Request::Speed(speed).around(&mut wall), ORIGIN, target)
            .first()
            .is_ok()
    );
    let least = free
        .aim_with(Request::LeastSpeed.around(&mut wall), ORIGIN, target)
        .first();
    assert_near(length(least.unwrap().velocity()), speed, 1e-2);

    let flat = Gun::builder(games::godot())
        .speed(15.0)
        .pitch_limits_deg(-5.0..=20.0)
        .build()
        .unwrap();
    let advice = |arc| match flat.aim_arc(ORIGIN, target, arc) {
        Err(Refusal::OutOfRange { speed_needed, .. }) => speed_needed,
        other => panic!("{other:?}"),
    };
    assert_near(advice(ArcKind::Low).unwrap(), 26.33, 0.01);
    assert_eq!(advice(ArcKind::High), None);
}

#[test]
fn a_speed_beside_another_request_is_a_top_speed() {
    let gun = Gun::builder(games::godot())
        .speed(12.0)
        .request(Request::Apex(3.0))
        .build()
        .unwrap();
    assert!(length(gun.aim(ORIGIN, [8.0, 0.0]).first().unwrap().velocity()) < 12.0);
    let refusal = gun.aim(ORIGIN, [80.0, 0.0]).first().unwrap_err();
    assert!(
        matches!(refusal, Refusal::AboveMaxSpeed { speed, max_speed: 12.0, .. } if speed > 50.0)
    );
}

#[test]
fn a_refusal_without_figures_has_the_same_code() {
    for game in [games::godot(), games::quadratic_drag()] {
        let gun = Gun::builder(game).speed(20.0).barrel(3.0).build().unwrap();
        let sinking_inside = Moving::new([1.0, 0.0], [0.0, 0.0]);
        for target in [Moving::new([400.0, 0.0], [1.0, 0.0]), sinking_inside] {
            let code = |aim: lobshot::Aim| aim.first().map_err(|refusal| refusal.code());
            let bare = gun.aim_with(gun.request().without_figures(), ORIGIN, target);
            assert_eq!(code(bare), code(gun.aim(ORIGIN, target)));
        }
    }
}

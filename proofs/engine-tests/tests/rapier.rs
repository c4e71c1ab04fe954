//! Our answers, fired in the real Rapier.

use lobshot::{Game, Gun, Moving, Random, Request, Shooter, Shot, SpeedCap, Target, games};
use lobshot_engine_tests::{MAX_MISS, Track};
use rapier3d::prelude::*;

const ORIGIN: [f64; 3] = [0.0; 3];
const TARGET: [f64; 3] = [32.0, 0.0, 24.0];

fn gun(game: Game, speed: f64) -> Gun {
    Gun::builder(game).speed(speed).build().unwrap()
}

fn narrow(vector: [f64; 3]) -> Vector {
    Vector::from_array(vector.map(|part| part as f32))
}

fn fly(mut world: PhysicsWorld, body: RigidBodyBuilder, shot: Shot) -> Track {
    let body = body.linvel(narrow(shot.velocity()));
    let (ball, _) = world.insert(body, ColliderBuilder::ball(0.1));
    let place = |world: &PhysicsWorld| world.bodies[ball].translation().to_array().map(f64::from);
    let dt = f64::from(world.integration_parameters.dt);
    let mut positions = vec![place(&world)];
    for _ in 0..(shot.time() / dt).ceil() as usize {
        world.step();
        positions.push(place(&world));
    }
    Track { dt, positions }
}

fn damped(damping: f64) -> RigidBodyBuilder {
    RigidBodyBuilder::dynamic().linear_damping(damping as f32)
}

fn miss(damping: f64, shot: Shot, target: impl Target) -> f64 {
    fly(PhysicsWorld::new(), damped(damping), shot).miss_at(shot.time(), target)
}

#[track_caller]
fn assert_hit(miss: f64) {
    assert!(miss <= MAX_MISS, "missed by {miss} m");
}

#[test]
fn both_arcs_hit_with_and_without_damping() {
    for (damping, speed) in [(0.0, 25.0), (0.1, 25.0), (0.5, 36.0)] {
        let aim = gun(games::rapier().with_drag(damping), speed).aim(ORIGIN, TARGET);
        let (low, high) = (aim.low().unwrap(), aim.high().unwrap());
        assert!(low.time() + 1.0 < high.time() && high.time() < 6.0);
        assert_hit(miss(damping, low, TARGET));
        assert_hit(miss(damping, high, TARGET));
    }
}

#[test]
fn the_textbook_answer_misses() {
    let shot = gun(games::vacuum(), 25.0).aim(ORIGIN, TARGET).high();
    assert!(miss(0.0, shot.unwrap(), TARGET) > 0.05);
    assert!(miss(0.5, shot.unwrap(), TARGET) > 10.0);
}

#[test]
fn moving_targets_are_hit_on_every_arc() {
    let mut random = Random::new(1);
    for (damping, speed) in [(0.0, 27.0), (0.2, 32.0)].repeat(5) {
        let mut within = |size: f64| [(); 3].map(|()| random.between(-size, size));
        let target = Moving::new(TARGET, within(2.0)).accelerating(within(0.2));
        let aim = gun(games::rapier().with_drag(damping), speed).aim(ORIGIN, target);
        assert!(aim.shots().count() >= 2, "{aim:?}");
        for shot in [aim.low().unwrap(), aim.shots().nth(1).unwrap()] {
            assert_hit(miss(damping, shot, target));
        }
    }
}

#[test]
fn a_moving_shooter_with_a_barrel_hits() {
    let builder = Gun::builder(games::rapier().with_drag(0.2));
    let gun = builder.speed(30.0).barrel(3.0).build().unwrap();
    let me = Shooter::at([0.0, 1.0, 0.0]).moving([4.0, 0.0, -3.0]);
    let foe = Moving::new([40.0, 10.0, 0.0], [-2.0, 0.0, 1.0]);
    let aim = gun.aim(me, foe);
    for shot in [aim.low().unwrap(), aim.high().unwrap()] {
        let body = damped(0.2).translation(narrow(gun.flight(me, shot).origin()));
        assert_hit(fly(PhysicsWorld::new(), body, shot).miss_at(shot.time(), foe));
    }
}

#[test]
fn every_kind_of_request_hits() {
    let gun = gun(games::rapier().with_drag(0.3), 30.0);
    let target = Moving::new(TARGET, [-1.0, 0.5, 2.0]);
    for request in [
        Request::Angle(50.0),
        Request::Time(2.0),
        Request::Apex(12.0),
        Request::LateralSpeed(25.0),
        Request::LeastSpeed,
    ] {
        let shot = gun.aim_with(request, ORIGIN, target).low().unwrap();
        assert_hit(miss(0.3, shot, target));
    }
}

#[test]
fn changed_settings_hit() {
    let game = games::rapier().with_dt(1.0 / 30.0).with_substeps(7);
    let aim = gun(game.with_gravity(20.0).with_drag(0.4), 45.0).aim(ORIGIN, TARGET);
    for shot in [aim.low().unwrap(), aim.high().unwrap()] {
        let mut world = PhysicsWorld::new();
        world.gravity = Vector::NEG_Y * 20.0;
        world.integration_parameters.dt = 1.0 / 30.0;
        world.integration_parameters.num_solver_iterations = 7;
        assert_hit(fly(world, damped(0.4), shot).miss_at(shot.time(), TARGET));
    }
}

#[test]
fn a_launch_above_the_cap_is_led_at_the_speed_that_rapier_leaves() {
    let target = Moving::new(TARGET, [-12.0, 0.0, 16.0]);
    for damping in [0.0, 0.5] {
        let mut game = games::rapier().with_drag(damping);
        let shot = gun(game.clone(), 600.0).aim(ORIGIN, target).low().unwrap();
        assert_hit(miss(damping, shot, target));

        game.speed_cap = None;
        let unaware = gun(game, 600.0).aim(ORIGIN, target).low().unwrap();
        assert!(miss(damping, unaware, target) > 10.0);
    }
}

#[test]
fn a_shot_that_falls_into_the_cap_hits() {
    let target = [25.0, -30.0, 0.0];
    let game = games::rapier().with_speed_cap(SpeedCap::Length(20.0));
    let gun = gun(game, 15.0);
    let aim = gun.aim(ORIGIN, target);
    for shot in [aim.low().unwrap(), aim.high().unwrap()] {
        assert!(gun.flight(ORIGIN, shot).is_capped());
        let mut world = PhysicsWorld::new();
        world.integration_parameters.normalized_max_linear_velocity = 20.0;
        assert_hit(fly(world, damped(0.0), shot).miss_at(shot.time(), target));
    }
}

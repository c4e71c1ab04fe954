//! The presets whose steps have a shape of their own: Phaser's drag, a fireball and a player.

use lobshot::games::{self, MinecraftItem, MinecraftVersion};
use lobshot::{Game, Gun, Moving, Random, Refusal, Request};

use crate::naive::{V, add, length, scale, sub};
use crate::scene::{ORIGIN, assert_at, assert_near, gun};

/// Where a body is after `steps`, which need not be whole, of a `step` of position and velocity.
fn after(steps: f64, velocity: V, step: impl Fn(V, V) -> (V, V)) -> V {
    let (mut position, mut velocity) = (ORIGIN, velocity);
    for _ in 0..steps as u32 {
        (position, velocity) = step(position, velocity);
    }
    let last = sub(step(position, velocity).0, position);
    add(position, scale(last, steps.fract()))
}

fn phaser(drag: [f64; 2]) -> (Game, impl Fn(V, V) -> (V, V)) {
    let mut game = games::phaser().with_gravity(600.0).with_drag(1.0);
    game.axis_drag = [drag[0], drag[1], 0.0];
    let step = move |position, [x, y, _]: V| {
        let slowed = |speed: f64, drag: f64| speed.signum() * (speed.abs() - drag / 60.0).max(0.0);
        let velocity = [slowed(x, drag[0]), slowed(y + 10.0, drag[1]), 0.0];
        (add(position, scale(velocity, 1.0 / 60.0)), velocity)
    };
    (game, step)
}

fn fireball(position: V, velocity: V) -> (V, V) {
    let pushed = scale(velocity, 1.0 + 0.1 / length(velocity));
    let velocity = scale(pushed, 0.95_f32.into());
    (add(position, velocity), velocity)
}

fn player(position: V, velocity: V) -> (V, V) {
    let ([x, y, z], level) = (velocity, f64::from(0.91_f32));
    let slowed = [x * level, (y - 0.08) * f64::from(0.98_f32), z * level];
    (add(position, velocity), slowed)
}

fn newest(item: MinecraftItem) -> Game {
    games::minecraft(item, MinecraftVersion::NEWEST)
}

/// Fires a launch through `step`, and asks for the place that it reached at its speed. That very
/// launch must be among the answers, and every answer must hit.
#[track_caller]
fn assert_launch_is_found(game: &Game, launch: V, steps: f64, step: impl Fn(V, V) -> (V, V)) {
    let (target, speed) = (after(steps, launch, &step), length(launch));
    // Constant drag can give more arcs than a list holds, and these limits refuse the others.
    let pitch = game.angles.elevation_deg(launch);
    let limited = Gun::builder(game.clone()).pitch_limits_deg(pitch - 1e-3..=pitch + 1e-3);
    let aim = limited.speed(speed).build().unwrap().aim(ORIGIN, target);
    let is_ours = |time: f64| (time / game.dt - steps).abs() < 1e-3 * steps;
    assert!(
        aim.shots().any(|shot| is_ours(shot.time())),
        "{launch:?} for {steps} steps, drag {:?}: {aim:?}",
        game.axis_drag
    );
    let timed = Gun::builder(game.clone()).request(Request::Time(steps * game.dt));
    let timed = timed.build().unwrap().aim(ORIGIN, target);
    assert!(
        timed.low().is_ok(),
        "{launch:?} in {steps} steps: {timed:?}"
    );
    for shot in aim.shots().chain(timed.shots()) {
        let end = after(shot.time() / game.dt, shot.velocity(), &step);
        assert_at(end, target, 1e-6 * length(target).max(1.0));
    }
}

#[test]
fn phasers_drag_takes_the_same_speed_from_an_axis_in_every_step() {
    let rule = phaser([100.0, 0.0]).0.rule().unwrap();
    let flight = rule.fly(ORIGIN, [300.0, -400.0]).unwrap();
    let place = |time| flight.state_at(time).unwrap().position;
    assert_at(place(1.5), [336.25, 82.5, 0.0], 1e-9);
    assert_near(place(5.0)[0], place(3.0)[0], 1e-9);
}

#[test]
fn no_shot_is_lost_under_phasers_drag() {
    let mut random = Random::new(41);
    for turn in 0..150 {
        let level = random.between(10.0, 400.0);
        let (game, step) = phaser([level, [0.0, level, 50.0][turn % 3]]);
        let (rise, ahead) = random.between(-0.5, 3.6).sin_cos();
        let launch = scale([ahead, -rise, 0.0], random.between(200.0, 900.0));
        assert_launch_is_found(&game, launch, random.between(10.0, 150.0), step);
    }
}

#[test]
fn no_shot_is_lost_for_a_player_or_a_fireball() {
    let mut random = Random::new(42);
    for _ in 0..100 {
        let heading = [random.normal(), random.normal(), random.normal()];
        let at = |speed: f64| scale(heading, speed / length(heading));
        let (game, speed) = (newest(MinecraftItem::Player), random.between(0.5, 3.9));
        assert_launch_is_found(&game, at(speed), random.between(2.0, 50.0), player);
        let game = newest(MinecraftItem::Fireball);
        assert_launch_is_found(&game, at(0.1), random.between(2.0, 120.0), fireball);
    }
}

#[test]
fn a_fireball_leads_a_walking_target() {
    let target = Moving::new([30.0, 0.0, 0.0], [0.0, 0.0, 0.2]);
    let game = newest(MinecraftItem::Fireball);
    let shot = gun(game.clone(), 0.1).aim(ORIGIN, target).low().unwrap();
    assert_near(game.angles.heading(shot.velocity()).yaw_deg, -78.58, 0.005);
    assert_near(shot.time(), 30.3, 0.05);
    let end = after(shot.time(), shot.velocity(), fireball);
    assert_at(end, [30.0, 0.0, 0.2 * shot.time()], 1e-6);
}

#[test]
fn what_a_fireball_cannot_do_is_refused_with_a_reason() {
    let gun = gun(newest(MinecraftItem::Fireball), 0.1);
    let (near, fleeing) = ([20.0, 0.0, 0.0], Moving::new([20.0, 0.0], [2.5, 0.0]));
    let refusal = |request| gun.aim_with(request, ORIGIN, near).refusal().unwrap();
    // Thrust alone takes it 20 blocks in 23 ticks, and it flies straight.
    assert_eq!(refusal(Request::Time(60.0)), Refusal::NoSuchShot);
    for request in [Request::Angle(30.0), Request::Apex(5.0)] {
        assert_eq!(refusal(request), Refusal::TooHigh(request));
    }
    let too_fast = gun.aim(ORIGIN, fleeing).refusal();
    assert!(
        matches!(too_fast, Some(Refusal::OutOfRange { .. })),
        "{too_fast:?}"
    );
    // Along the line of sight every speed hits, so it gets the game's own.
    let level = gun.aim_with(Request::Angle(0.0), ORIGIN, near).low();
    assert_near(length(level.unwrap().velocity()), 0.1, 1e-12);
}

#[test]
fn an_older_fireball_moves_before_it_speeds_up() {
    let older = games::minecraft(MinecraftItem::Fireball, MinecraftVersion(1, 21, 1));
    let rule = older.rule().unwrap();
    let flight = rule.fly(ORIGIN, [0.0, 0.0, 0.1]).unwrap();
    assert_near(flight.state_at(2.0).unwrap().position[2], 0.1 + 0.19, 1e-7);
}

#[test]
fn a_players_jump_is_as_high_as_in_the_game() {
    let rule = newest(MinecraftItem::Player).rule().unwrap();
    let flight = rule.fly(ORIGIN, [0.0, 0.42, 0.0]).unwrap();
    assert_near(flight.state_at(6.0).unwrap().position[1], 1.2522, 1e-4);
}

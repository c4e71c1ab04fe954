//! A recipe: aim an Avian body with lobshot in headless Bevy, and check that it hits.
//!
//! It needs `avian3d`, `bevy` and `lobshot` alone. In a game, keep `make_gun` and `fire`.

use std::time::Duration;

use avian3d::prelude::*;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use lobshot::{Gun, Moving, games};

const MUZZLE: Vec3 = Vec3::new(0.0, 1.0, 0.0);
const SHELL_SPEED: f64 = 32.0;
const SHELL_DAMPING: f32 = 0.3;
const GIVE_UP_AFTER: Duration = Duration::from_secs(6);

#[derive(Resource)]
struct Cannon(Gun);

#[derive(Component)]
struct Foe;

fn main() -> AppExit {
    let step = Time::<Fixed>::default().timestep();
    App::new()
        .add_plugins((MinimalPlugins, TransformPlugin, PhysicsPlugins::default()))
        // Without a window there is no need to wait for the clock.
        .insert_resource(TimeUpdateStrategy::ManualDuration(step))
        .add_systems(Startup, (make_gun, spawn_foe))
        // Fire on the fixed clock, so that the foe does not move between the aim and the launch.
        .add_systems(FixedUpdate, (fire.run_if(run_once), give_up))
        .run()
}

/// Reads the app's own settings, so that the gun follows any change to them.
fn make_gun(
    mut commands: Commands,
    clock: Res<Time<Fixed>>,
    substeps: Res<SubstepCount>,
    gravity: Res<Gravity>,
) -> Result {
    let game = games::avian()
        .with_dt(clock.timestep().as_secs_f64())
        .with_substeps(substeps.0)
        .with_gravity(gravity.0.length().into())
        .with_drag(SHELL_DAMPING.into());
    commands.insert_resource(Cannon(Gun::builder(game).speed(SHELL_SPEED).build()?));
    Ok(())
}

fn spawn_foe(mut commands: Commands) {
    commands.spawn((
        Foe,
        RigidBody::Kinematic,
        Collider::sphere(0.25),
        Transform::from_xyz(32.0, 2.0, -24.0),
        LinearVelocity(Vec3::new(-3.0, 0.0, -2.0)),
    ));
}

fn fire(
    mut commands: Commands,
    cannon: Res<Cannon>,
    foe: Single<(&Transform, &LinearVelocity), With<Foe>>,
) -> Result {
    let (place, velocity) = *foe;
    let target = Moving::new(place.translation.to_array(), velocity.to_array());
    let shot = cannon.0.aim(MUZZLE.to_array(), target).high()?;
    println!("Fired; due at the foe's centre in {:.2} s.", shot.time());
    commands
        .spawn((
            RigidBody::Dynamic,
            Collider::sphere(0.05),
            CollisionEventsEnabled,
            LinearDamping(SHELL_DAMPING),
            Transform::from_translation(MUZZLE),
            LinearVelocity(Vec3::from_array(shot.velocity().map(|part| part as f32))),
        ))
        .observe(finish);
    Ok(())
}

fn finish(_: On<CollisionStart>, clock: Res<Time<Fixed>>, mut exit: MessageWriter<AppExit>) {
    println!("Hit after {:.2} s.", clock.elapsed_secs());
    exit.write(AppExit::Success);
}

fn give_up(clock: Res<Time<Fixed>>, mut exit: MessageWriter<AppExit>) {
    if clock.elapsed() > GIVE_UP_AFTER {
        println!("Missed.");
        exit.write(AppExit::error());
    }
}

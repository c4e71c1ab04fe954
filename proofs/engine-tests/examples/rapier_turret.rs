//! A turret on a turning hull shoots at a drone, in a game loop with Rapier.
//!
//! `cargo run -p lobshot-engine-tests --example rapier_turret`

use lobshot::{Gun, InputError, Moving, Platform, Turret, games};
use rapier3d::prelude::*;

const DAMPING: f32 = 0.1;

fn wide(vector: Vector) -> [f64; 3] {
    vector.to_array().map(f64::from)
}

fn narrow(vector: [f64; 3]) -> Vector {
    Vector::from_array(vector.map(|part| part as f32))
}

fn main() -> Result<(), InputError> {
    let mut world = PhysicsWorld::new();
    let steady = RigidBodyBuilder::kinematic_velocity_based;
    let hull = steady().linvel(Vector::X * 4.0).angvel(Vector::Y * 0.1);
    let (hull, _) = world.insert(hull, ColliderBuilder::cuboid(6.0, 0.5, 2.0));
    let drone = steady().translation(Vector::new(20.0, 15.0, 70.0));
    let (drone, skin) = world.insert(drone.linvel(Vector::X * 7.0), ColliderBuilder::ball(0.5));

    let gun = Gun::builder(games::rapier().with_drag(DAMPING.into()));
    let gun = gun.speed(50.0).barrel(2.0).pitch_limits_deg(-5.0..=85.0);
    let turret = Turret::builder(gun.build()?).at([4.0, 1.5, 0.0]);
    let mut turret = turret.rates_deg(45.0, 30.0).reload(3.0).build()?;

    let dt = f64::from(world.integration_parameters.dt);
    let (mut shells, mut fired, mut hits) = (Vec::new(), 0, 0);
    for step in 1..=810 {
        world.step();
        let time = f64::from(step) * dt;
        let (hull, drone) = (&world.bodies[hull], &world.bodies[drone]);
        let platform = Platform::at(wide(hull.translation()))
            .rotated(hull.rotation().to_array().map(f64::from))
            .moving(wide(hull.linvel()))
            .spinning(wide(hull.angvel()));
        let target = Moving::new(wide(drone.translation()), wide(drone.linvel()));
        turret.track(dt, platform, target)?;

        // It fires only when it is loaded and lined up.
        if let Some(launch) = turret.fire() {
            let shell = RigidBodyBuilder::dynamic().linear_damping(DAMPING);
            let shell = shell.translation(narrow(launch.origin));
            let shell = shell.linvel(narrow(launch.velocity));
            let (_, collider) = world.insert(shell, ColliderBuilder::ball(0.1).sensor(true));
            shells.push(collider);
            fired += 1;
            println!("{time:5.2} s  fire, due in {:.2} s", launch.flight_time);
        }
        shells.retain(|&shell| {
            let has_hit = world.narrow_phase.intersection_pair(shell, skin) == Some(true);
            if has_hit {
                hits += 1;
                println!("{time:5.2} s  hit");
            }
            !has_hit
        });
    }
    assert_eq!((fired, hits), (4, 4));
    Ok(())
}

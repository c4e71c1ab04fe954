//! Flies launches in Rapier, for `cargo xtask engines`.

use lobshot_engine_tests::{Launch, Outcome, Track, protocol};
use rapier3d::prelude::*;

fn main() -> Outcome {
    protocol::serve(|launches| Ok(launches.iter().map(fly).collect()))
}

fn fly(launch: &Launch) -> Track {
    let velocity = Vector::from_array(launch.velocity.map(|part| part as f32));
    let mut body = RigidBodyBuilder::dynamic().linvel(velocity);
    if let Some(damping) = launch.damping {
        body = body.linear_damping(damping as f32);
    }
    let mut world = PhysicsWorld::new();
    let (ball, _) = world.insert(body, ColliderBuilder::ball(0.1));
    let mut positions = Vec::new();
    for _ in 0..=launch.steps {
        positions.push(world.bodies[ball].translation().to_array().map(f64::from));
        world.step();
    }
    let dt = world.integration_parameters.dt.into();
    Track { dt, positions }
}

//! Flies launches in Avian, all in one app, as a step of Bevy costs far more than a body does.

use avian3d::prelude::*;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use lobshot_engine_tests::{Launch, Outcome, Track, protocol};

fn main() -> Outcome {
    protocol::serve(fly)
}

fn fly(launches: &[Launch]) -> Outcome<Vec<Track>> {
    let step = Time::<Fixed>::default().timestep();
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, TransformPlugin, PhysicsPlugins::default()));
    app.insert_resource(TimeUpdateStrategy::ManualDuration(step));
    app.finish();
    // The first update only starts the clock.
    app.update();

    let mut flights: Vec<_> = launches
        .iter()
        .map(|launch| (launch, spawn(&mut app, launch), Vec::new()))
        .collect();
    let longest = launches.iter().map(|launch| launch.steps).max();
    for step in 0..=longest.unwrap_or(0) {
        for (_, ball, positions) in flights
            .iter_mut()
            .filter(|(launch, ..)| step <= launch.steps)
        {
            let place = app
                .world()
                .get::<Transform>(*ball)
                .ok_or("a body is gone")?;
            positions.push(place.translation.as_dvec3().to_array());
        }
        app.update();
    }
    let dt = step.as_secs_f64();
    Ok(flights
        .into_iter()
        .map(|(.., positions)| Track { dt, positions })
        .collect())
}

/// A ball with a mass but no collider, so that it passes through the others.
fn spawn(app: &mut App, launch: &Launch) -> Entity {
    let mut ball = app.world_mut().spawn((
        RigidBody::Dynamic,
        Transform::default(),
        MassPropertiesBundle::from_shape(&Sphere::new(0.1), 1.0),
        LinearVelocity(Vec3::from_array(launch.velocity.map(|part| part as f32))),
    ));
    if let Some(damping) = launch.damping {
        ball.insert(LinearDamping(damping as f32));
    }
    ball.id()
}

//! Flies launches in Box2D v3, with the step and substeps that its manual advises.

use boxdd::{BodyBuilder, BodyType, Foundation, ShapeDef, Vec2, shapes};
use lobshot_engine_tests::{Launch, Outcome, Track, protocol};

const DT: f32 = 1.0 / 60.0;
const SUBSTEPS: i32 = 4;

fn main() -> Outcome {
    protocol::serve(|launches| launches.iter().map(fly).collect())
}

fn fly(launch: &Launch) -> Outcome<Track> {
    let foundation = Foundation::initialize_default()?;
    let mut world = foundation.create_world(foundation.world_def())?;
    let [x, y, _] = launch.velocity.map(|part| part as f32);
    let mut body = BodyBuilder::from(foundation.body_def())
        .body_type(BodyType::Dynamic)
        .linear_velocity(Vec2::new(x, y));
    if let Some(damping) = launch.damping {
        body = body.linear_damping(damping as f32);
    }
    let ball = world.create_body(body.build()?)?;
    let circle = shapes::circle(Vec2::new(0.0, 0.0), 0.1)?;
    world
        .body(ball)?
        .create_circle(&ShapeDef::builder().build()?, &circle)?;

    let mut positions = Vec::new();
    for _ in 0..=launch.steps {
        let position = world.body(ball)?.position()?;
        positions.push([position.x.into(), position.y.into(), 0.0]);
        drop(world.step(DT, SUBSTEPS)?);
    }
    Ok(Track {
        dt: DT.into(),
        positions,
    })
}

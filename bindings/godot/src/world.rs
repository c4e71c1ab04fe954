//! Godot's physics space, through the queries of `space.gd`.

use godot::prelude::*;
use lobshot::{Contact, Obstacles};

use crate::fields::Fields;
use crate::{Outcome, vector, xyz};

type Point = [f64; 3];

/// A surface that the ball touches, with the two materials combined.
pub struct Touch {
    pub body: Rid,
    pub point: Vector3,
    pub normal: Vector3,
    pub restitution: f32,
    pub friction: f32,
}

/// An instance of the script.
pub struct Space(Variant);

impl Space {
    pub fn new(world: &VarDictionary) -> Outcome<Self> {
        Ok(Self(world.field("space")?))
    }

    /// The first touch of the ball on its way, or of a ray if `radius` is 0.
    pub fn sweep(&self, from: Vector3, to: Vector3, radius: f64) -> Option<Contact> {
        let found = self.0.call("sweep", vslice![from, to, radius]);
        let Vector4 { x, y, z, w } = found.try_to().ok()?;
        Some(Contact::new(f64::from(w), xyz(Vector3::new(x, y, z))))
    }

    /// What the ball touches when its centre is here.
    pub fn touches(&self, centre: Vector3) -> Outcome<Vec<Touch>> {
        let found: Array<VarDictionary> = self.0.call("touches", vslice![centre]).try_to()?;
        let touch = |found: VarDictionary| {
            Ok(Touch {
                body: found.field("body")?,
                point: found.field("point")?,
                normal: found.field("normal")?,
                restitution: found.field("restitution")?,
                friction: found.field("friction")?,
            })
        };
        found.iter_shared().map(touch).collect()
    }
}

pub fn obstacles(
    world: &VarDictionary,
) -> Outcome<Obstacles<impl FnMut(Point, Point, f64) -> Option<Contact> + use<>>> {
    let space = Space::new(world)?;
    let sweep = move |from, to, radius| space.sweep(vector(from), vector(to), radius);
    let obstacles = Obstacles::new(world.field("radius")?, sweep);
    Ok(match world.field("arrival_distance")? {
        0.0 => obstacles,
        distance => obstacles.arriving_within(distance),
    })
}

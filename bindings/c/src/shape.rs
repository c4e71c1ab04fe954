//! Ready-made obstacles.

use lobshot::{Coordinates, MAX_MAGNITUDE, Shape};

use crate::status::{Failure, Outcome};
use crate::values::LobshotVec3;

/// What an obstacle is.
#[derive(Clone, Copy, Debug)]
#[repr(i32)]
pub enum LobshotShapeKind {
    /// A box along the axes.
    Box = 0,
    /// A ball, which stops only shots from outside.
    Sphere = 1,
    /// An endless plane, which stops shots that come down on it.
    Ground = 2,
}

/// Something that stops a shot. Make one with a `lobshot_shape_` function.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct LobshotShape {
    /// A `LobshotShapeKind`.
    pub kind: i32,
    /// A box's corner, a ball's centre, or the direction out of the ground.
    pub vector: LobshotVec3,
    /// A box's opposite corner.
    pub opposite: LobshotVec3,
    /// A ball's radius, or the ground's height.
    pub size: f64,
}

/// The box between two opposite corners.
#[unsafe(no_mangle)]
pub extern "C" fn lobshot_shape_box(corner: LobshotVec3, opposite: LobshotVec3) -> LobshotShape {
    LobshotShape {
        kind: LobshotShapeKind::Box as i32,
        vector: corner,
        opposite,
        size: 0.0,
    }
}

/// A ball.
#[unsafe(no_mangle)]
pub extern "C" fn lobshot_shape_sphere(centre: LobshotVec3, radius: f64) -> LobshotShape {
    LobshotShape {
        kind: LobshotShapeKind::Sphere as i32,
        size: radius,
        ..lobshot_shape_box(centre, LobshotVec3::default())
    }
}

/// The plane that faces `up`, at `height` along it.
#[unsafe(no_mangle)]
pub extern "C" fn lobshot_shape_ground(up: LobshotVec3, height: f64) -> LobshotShape {
    LobshotShape {
        kind: LobshotShapeKind::Ground as i32,
        ..lobshot_shape_sphere(up, height)
    }
}

impl LobshotShape {
    pub(crate) fn shape(&self) -> Option<Shape> {
        match self.kind {
            0 => Some(Shape::cuboid(self.vector, self.opposite)),
            1 => Some(Shape::sphere(self.vector, self.size)),
            2 => Some(Shape::ground(self.vector, self.size)),
            _ => None,
        }
    }

    /// A shape with NaN in it would let every shot through.
    pub(crate) fn check(&self) -> Outcome {
        let numbers = [self.vector.xyz(), self.opposite.xyz(), [self.size; 3]];
        for number in numbers.as_flattened() {
            check_size("the size of each number of a shape", number.abs())?;
        }
        match self.shape() {
            None => Err(Failure::invalid(format_args!(
                "{} is not a LobshotShapeKind",
                self.kind
            ))),
            Some(Shape::Sphere { radius, .. }) => check_size("a ball's radius", radius),
            Some(Shape::Ground { up, .. }) if !up.iter().all(|part| part.is_finite()) => Err(
                Failure::invalid(format_args!("the ground's up has no length")),
            ),
            Some(_) => Ok(()),
        }
    }
}

pub(crate) fn check_size(name: &str, size: f64) -> Outcome {
    match (0.0..=MAX_MAGNITUDE).contains(&size) {
        true => Ok(()),
        false => Err(Failure::invalid(format_args!(
            "{name} must be from 0 to {MAX_MAGNITUDE:e}, not {size}"
        ))),
    }
}

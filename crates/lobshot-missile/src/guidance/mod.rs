//! The programs that names ask for.

mod airframe;
mod approach;
mod arc;
mod course;
mod homing;
mod laws;
mod predict;
mod search;
mod straight;
mod track;
mod turn;

pub use laws::{Law, against_gravity};

use crate::{Goal, Name, Program};

pub(crate) fn program(name: &Name) -> Box<dyn Program> {
    match name.goal {
        Goal::Hold | Goal::Straight => Box::new(straight::Straight::new(name)),
        _ => Box::new(homing::Homing::new(name)),
    }
}

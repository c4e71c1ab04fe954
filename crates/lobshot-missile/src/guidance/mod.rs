//! The programs that names ask for.

mod airframe;
mod approach;
mod arc;
mod course;
mod homing;
mod laws;
mod network;
mod policy;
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
        _ => Box::new(homing::Homing::new(name, policy::trained())),
    }
}

/// What `examples/train_policy` needs.
pub mod training {
    pub use super::network::*;
    pub use super::policy::{Policy, turn_deg};
    pub use crate::physics::TURN_LIMIT_DEG;
    use crate::{Name, Program};

    /// The homing program for `name`, with another policy than the trained one.
    pub fn program(name: &Name, policy: Policy) -> Box<dyn Program> {
        Box::new(super::homing::Homing::new(name, policy))
    }
}

//! Linear rules, under which the shots of one speed lie on a sphere at every moment.

pub(super) mod sphere;
pub(super) mod table;

//! The shooting method: trial flights, corrected until one hits.

pub(super) mod drag;
mod rk4;
pub(super) mod sampled;
pub(super) mod timed;

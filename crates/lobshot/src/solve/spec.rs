//! What the solver needs to know of a gun.

use super::Kernel;
use crate::angles::Angles;
use crate::limits::Limits;
use crate::request::Request;
use crate::rule::Rule;

/// A gun's checked settings, and the tables that were prepared from them.
#[derive(Clone, Debug)]
pub(crate) struct GunSpec {
    pub rule: Rule,
    pub request: Request,
    /// The top speed of a gun whose request leaves the speed free.
    pub max_speed: Option<f64>,
    pub barrel: f64,
    pub limits: Limits,
    /// The axes of the mount before any rotation.
    pub axes: Angles,
    pub lifetime: f64,
    pub tolerance: f64,
    pub kernel: Option<Kernel>,
}

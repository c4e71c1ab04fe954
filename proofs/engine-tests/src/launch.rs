//! What an engine is asked to fly.

/// A body that leaves the origin.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Launch {
    /// How many steps it flies.
    pub steps: usize,
    /// In the engine's unit of length, per second.
    pub velocity: [f64; 3],
    /// The number in the engine's damping setting; `None` leaves the engine's default.
    pub damping: Option<f64>,
}

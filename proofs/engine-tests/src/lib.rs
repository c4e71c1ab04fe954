//! Fires lobshot's answers in real physics engines, and measures how far they miss.
//! docs/engines.md describes the parts.

mod engine;
mod launch;
pub mod protocol;
mod recording;
mod track;
mod trial;

pub use engine::{ENGINES, Engine};
pub use launch::Launch;
pub use recording::Recording;
pub use track::Track;
pub use trial::{Misses, Trial};

/// The largest miss that passes, in metres: at 40 m, from the origin, for flights under 6 s.
pub const MAX_MISS: f64 = 0.002;
/// The same for an engine that counts in pixels, at 600 px.
pub const MAX_MISS_PIXELS: f64 = 0.01;

/// A result whose error is shown to the user as it is.
pub type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

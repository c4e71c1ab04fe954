//! Names a game: a preset, a preset with changes, or a rule of the user's own.

#[cfg(feature = "toml")]
mod file;
mod resolve;
mod settings;
mod summary;

pub use resolve::Resolved;
pub use settings::{
    AddedAcceleration, Attractor, DragLaw, GameSettings, Stage, Step, TimeUnit, Up,
};
pub use summary::{GameSummary, list};

pub(crate) use settings::name_or_settings;

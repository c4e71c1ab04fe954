//! What lobshot's front ends share: requests and answers as plain serde data, their wording, and
//! the readers of what people type and save.
//!
//! The crate builds for WebAssembly, and opens files only with the `files` feature. A front end turns
//! its input into a request, calls one function, and shows the answer.

#![forbid(unsafe_code)]

pub mod aim;
pub mod cannon;
mod coordinates;
pub mod drawing;
mod error;
#[cfg(feature = "files")]
pub mod files;
pub mod fit;
pub mod fly;
pub mod games;
mod launcher;
pub mod names;
pub mod numbers;
pub mod orbit;
mod place;
pub mod rows;
mod scenery;
#[cfg(feature = "schema")]
mod schema;
pub mod shot;
pub mod text;
#[cfg(feature = "toml")]
pub mod toml_file;
pub mod world;

pub use coordinates::{Coordinates, Pasted};
pub use error::{Error, Result};
pub use launcher::Launcher;
pub use numbers::{Rate, Seconds};
pub use place::{Angles, Block, Detail, Place};
pub use scenery::{MAX_HEIGHTS, MAX_WALLS, Sphere, Terrain, Wall};

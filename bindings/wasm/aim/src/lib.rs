//! The WebAssembly module of the `lobshot` npm package.
//!
//! Requests and answers cross as JSON text, in the shapes of `lobshot-api`. js/ gives them types.

mod cannon;
mod json;
mod shots;
mod turret;

use wasm_bindgen::prelude::wasm_bindgen;

/// The version of lobshot that this module was built from.
#[wasm_bindgen]
pub fn version() -> String {
    env!("CARGO_PKG_VERSION").to_owned()
}

//! The WebAssembly module that the page opens with: the npm package's, without its cannons, so
//! that a first visit downloads less. web/tools/build.mjs puts it behind the package's own wrappers.

#[path = "../../aim/src/json.rs"]
mod json;
#[path = "../../aim/src/shots.rs"]
mod shots;

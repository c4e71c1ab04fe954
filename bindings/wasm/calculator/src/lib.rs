//! The WebAssembly module that the page's calculator opens with: the cannons of the npm package's,
//! and nothing else. web/tools/build.mjs puts it behind the package's own wrappers.

#[path = "../../aim/src/cannon.rs"]
mod cannon;
#[path = "../../aim/src/json.rs"]
mod json;

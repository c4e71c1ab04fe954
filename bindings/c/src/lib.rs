//! lobshot as a C library. include/lobshot.h is generated from these sources, comments included.
//!
//! Pointers arrive as `Option`s of references, so that a null cannot be overlooked. Enumerations
//! and flags arrive as integers, as C can put any value in them.

#![allow(unsafe_code)]
#![deny(clippy::undocumented_unsafe_blocks)]

#[cfg(panic = "abort")]
compile_error!("the C library must unwind, to turn a panic into a status");

pub mod acceleration;
pub mod aim;
mod arguments;
pub mod game;
pub mod gun;
pub mod question;
pub mod route;
pub mod status;
pub mod stepper;
pub mod turret;
pub mod values;
pub mod world;

use std::ffi::c_char;

/// The version of this header's structs and functions. It changes only if one of them does;
/// additions leave it as it is.
pub const LOBSHOT_ABI_VERSION: u32 = 1;

/// The `LOBSHOT_ABI_VERSION` that the library was built with. Compare the two after loading it.
#[unsafe(no_mangle)]
pub extern "C" fn lobshot_abi_version() -> u32 {
    LOBSHOT_ABI_VERSION
}

/// The library's release, such as "0.1.0". The text is never freed.
#[unsafe(no_mangle)]
pub extern "C" fn lobshot_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

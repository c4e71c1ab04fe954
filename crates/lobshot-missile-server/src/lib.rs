//! Serves `lobshot-missile`'s programs to the Minecraft mod mc_missile, over gRPC.
//!
//! A [`Server`] answers the mod. [`fly_remotely`] plays the mod, against any guidance server.
//!
//! The protocol has no authentication: whoever reaches the port can open streams.
//!
//! ```no_run
//! use lobshot_missile_server::{DEFAULT_PORT, Server};
//!
//! Server::bind(([127, 0, 0, 1], DEFAULT_PORT).into())?.run()?;
//! # Ok::<(), std::io::Error>(())
//! ```

mod client;
mod connections;
mod convert;
mod greeting;
mod grpc;
mod log;
mod recorder;
mod server;
mod session;
mod stream;

pub use client::{ConnectionError, Pace, RemoteFlight, fly_remotely};
pub use server::{DEFAULT_PORT, Limits, Server};

/// The mod's messages, generated from `proto/guidance.proto`.
#[allow(missing_docs)]
pub mod proto {
    include!(concat!(env!("OUT_DIR"), "/mcmissile.guidance.rs"));
}

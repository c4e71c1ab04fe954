//! Steers the firework rockets of the Minecraft mod mc_missile.
//!
//! The mod's physics is a toy: no aerodynamics, no roll, and a nose that turns by decree. This
//! crate knows that toy and nothing else. Lengths are blocks, times are ticks (20 a second), and
//! angles are degrees.
//!
//! - A [`Name`] says what a rocket is to do, and gives the [`Program`] that does it.
//! - A [`Pilot`] runs a program: it turns each [`State`] from the mod into a [`Reply`].
//! - The [`range`] plays the mod, so that programs can be scored without Minecraft.
//! - A [`recording`] keeps a flight as text.
//!
//! There is no network, thread, file or clock here; `lobshot-missile-server` adds those.
//!
//! ```
//! use lobshot_missile::Law;
//! use lobshot_missile::range::{Range, Scenario};
//!
//! let range = Range::new(Scenario::Elytra.setup(Law::Predict))?;
//! let flight = range.fly(7, 0);
//! println!("{} after {} ticks", flight.ending, flight.ticks());
//! assert!(range.score(7, 200).hit_rate > 0.85);
//! # Ok::<(), lobshot_missile::range::SetupError>(())
//! ```

mod choice;
mod entities;
mod flight;
mod guidance;
mod hardware;
mod name;
#[doc(hidden)]
pub mod page;
mod physics;
mod pilot;
mod program;
pub mod range;
pub mod recording;
mod wire;

pub use choice::Choice;
pub use flight::{Ending, Flight, HIT_RADIUS};
pub use glam::DVec3;
#[doc(hidden)]
pub use guidance::training;
pub use guidance::{Law, against_gravity};
pub use hardware::{Hardware, Recipe, Shortfall, Warhead};
pub use name::{ANVIL_CHARACTERS, Goal, Name, NameError};
pub use physics::{
    Attitude, CHUNK_BLOCKS, EYE_HEIGHT, LIFETIME_TICKS, Parts, TICKS_PER_SECOND,
    USUAL_SIMULATION_DISTANCE, chunks_apart,
};
pub use pilot::{Pilot, SAFE_RADIUS};
pub use program::{Disarm, Order, Program};
pub use wire::{Reply, Sighting, State};

//! Aims projectiles in video games against the game's own step.
//!
//! A game moves a shot in steps, by a rule of its own, so the textbook parabola misses. Describe
//! the game (or pick it from [`games`]), build a [`Gun`], and aim:
//!
//! ```
//! use lobshot::{Gun, games};
//!
//! let gun = Gun::builder(games::godot())
//!     .speed(40.0)
//!     .barrel(1.5)
//!     .pitch_limits_deg(-10.0..=60.0)
//!     .build()?;
//! let (pivot, target) = ([0.0, 1.0, 0.0], [40.0, 0.0, 9.0]);
//! let shot = gun.aim(pivot, target).low()?;
//!
//! // Spawn the body at `flight.origin()` with `shot.velocity()`, and it arrives here:
//! let flight = gun.flight(pivot, shot);
//! assert!((flight.impact().position[0] - 40.0).abs() < 1e-6);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Every answer is a hit or a [`Refusal`] that says why there is none:
//!
//! ```
//! use lobshot::{Gun, Moving, Refusal, Shooter, games};
//!
//! let gun = Gun::builder(games::unity()).speed(15.0).build()?;
//! let me = Shooter::at([0.0, 1.0, 0.0]).moving([2.0, 0.0, 0.0]);
//! let foe = Moving::new([80.0, 0.0, 0.0], [0.0, 0.0, 3.0]);
//! let Err(Refusal::OutOfRange { speed_needed, .. }) = gun.aim(me, foe).low() else {
//!     panic!("80 m is too far for 15 m/s");
//! };
//! assert!(speed_needed > Some(15.0));
//! # Ok::<(), lobshot::InputError>(())
//! ```
//!
//! # Hits, units and bits
//!
//! A hit lies on the polyline through the positions at whole steps, or on the curve of a continuous
//! rule, within the gun's [tolerance](GunBuilder::tolerance). Lengths and times are in the game's
//! own units: ticks in Minecraft, seconds elsewhere. Angles are in degrees.
//!
//! Building a gun may allocate; aiming never does, and every loop is bounded. The same inputs give
//! the same bits on every platform, with or without SIMD.

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod acceleration;
mod aim;
mod angles;
mod arcs;
mod batch;
mod bounce;
mod chance;
#[cfg(feature = "fit")]
pub mod fit;
mod flight;
mod game;
pub mod games;
mod gun;
mod input;
mod lanes;
mod limits;
mod obstacles;
mod orbit;
mod question;
mod random;
mod refusal;
mod region;
mod request;
mod route;
mod rule;
mod scatter;
mod search;
mod shapes;
mod shooter;
mod solve;
mod stepper;
mod target;
mod terrain;
mod textbook;
mod tracker;
mod turret;
mod vector;

pub use acceleration::{Acceleration, Axis, MAX_ACCELERATIONS};
pub use aim::{Aim, ArcKind, Shot};
pub use angles::{Angles, Heading};
pub use arcs::Arcs;
pub use bounce::{Bounce, PreviewPoint};
pub use chance::Spread;
pub use flight::{Approach, Flight};
pub use game::{CustomStep, DragLaw, Evidence, Game, Integrator, SpeedCap, Stage};
pub use gun::{Gun, GunBuilder};
pub use input::{InputError, MAX_MAGNITUDE};
pub use obstacles::{Contact, Obstacles};
pub use orbit::Orbit;
pub use question::Question;
pub use random::Random;
pub use refusal::{Reason, Refusal};
pub use region::MAX_REGION_STEPS;
pub use request::Request;
pub use route::Route;
pub use rule::{MAX_FLIGHT_STEPS, MAX_SUBSTEPS, Rule, State};
pub use scatter::AimError;
pub use shapes::Shape;
pub use shooter::Shooter;
pub use solve::{Nearest, Reach};
pub use stepper::Stepper;
pub use target::{Moving, Path, Target};
pub use terrain::HeightField;
pub use tracker::Tracker;
pub use turret::{ArcChoice, Launch, Platform, Salvo, Turret, TurretBuilder, TurretState};
pub use vector::Coordinates;

/// Runs the manual's examples with the doc tests.
#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
#[doc = include_str!("../../../docs/library.md")]
#[doc = include_str!("../../../docs/turrets.md")]
#[doc = include_str!("../../../docs/world.md")]
struct Manual;

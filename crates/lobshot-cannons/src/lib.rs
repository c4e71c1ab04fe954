//! Create Big Cannons, the Minecraft mod, for the [`lobshot`] solver: every version's flight, its
//! munitions and mounts, gearshifts, fuzes, scatter, datapacks, and a program for in-game computers.
//!
//! Lengths are in blocks and times in ticks. Pitch is positive upward; yaw is 0° to the south and
//! 90° to the west.
//!
//! ```
//! use lobshot_cannons::{Cannon, MountKind, Weapon, World};
//!
//! let world = World::new("5.6.0".parse().unwrap());
//! let weapon = Weapon::BigCannon {
//!     propellant: world.propellants["powder_charge"],
//! };
//! let cannon = Cannon::new(&world, weapon, world.shells["he_shell"], MountKind::Mount, 16);
//! let gun = cannon.gun(cannon.load(5).speed)?;
//! let shot = gun.aim([-663.5, 4.5, -21.5], [-799.5, 10.5, 480.5]).low()?;
//! let heading = lobshot_cannons::ANGLES.heading(shot.velocity());
//! assert_eq!(format!("{:.2} {:.2}", heading.pitch_deg, heading.yaw_deg), "12.18 15.16");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![forbid(unsafe_code)]

mod advice;
mod calibration;
mod cannon;
mod catalogue;
mod caution;
mod clearance;
mod config;
pub mod datapack;
mod design;
mod drawing;
pub mod fuze;
mod gearshift;
mod gunner;
mod land;
mod load;
mod log;
pub mod lua;
mod map;
mod mark;
mod mount;
mod mount_block;
mod options;
mod particulars;
mod planner;
mod reach;
mod safety;
mod scatter;
mod shipped;
mod shot;
mod sort;
mod table;
pub mod trace;
mod turning;
mod version;
mod world;

pub use advice::{Advice, Refused, Scope};
pub use calibration::{BadLanding, Calibration, Force, TRUSTED_LANDINGS};
pub use cannon::{ANGLES, Air, Cannon, TICK_SECONDS, Weapon};
pub use catalogue::Catalogue;
pub use caution::{Caution, Cure, HIT_BLOCKS, MissCause};
pub use clearance::{ARRIVAL_BLOCKS, Cover, Graze};
pub use config::{Proximity, ServerConfig};
pub use design::{Design, Goal, NoDesign};
pub use drawing::Drawing;
pub use gearshift::{
    Drive, GEAR_RATIO, Instruction, MAX_ANGLE, MAX_INSTRUCTIONS, MAX_RPM, Rounding,
};
pub use gunner::{Gunner, Loaded, NotReady, Orders};
pub use land::{Fluids, Gap, GapCause, Land, Layer, Matter, Stop, Surface, Surroundings};
pub use load::{Load, MAX_CHARGES};
pub use log::{Landing, Log};
pub use map::{Grid, MAX_MAP_RADIUS, MapCell};
pub use mark::Mark;
pub use mount::{Facing, MountKind, PitchRange, WeaponKind, turn_deg};
pub use mount_block::{BadMount, MountBlock};
pub use options::Options;
pub use particulars::Particulars;
pub use planner::{Plan, Planner};
pub use reach::Ring;
pub use safety::{Breech, Build, Flaw, Hazard, Need};
pub use scatter::Scatter;
pub use shot::{Miss, Reached, Reason, Shot};
pub use table::{MAX_TABLE_ROWS, Span, TableArc, TableRow, TooFine};
pub use turning::{Gearing, PitchAndYaw, Steering, Turn};
pub use version::{CreateVersion, ModVersion, Release, TickRule, UnknownVersion};
pub use world::{
    AutocannonMaterial, Dimension, FuzeWell, Material, Propellant, Shell, Strength, World,
};

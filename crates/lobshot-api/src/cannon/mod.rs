//! Create Big Cannons: aiming, firing tables, tracing a shell, in-game programs and saved guns.
//!
//! Lengths are in blocks, speeds in blocks per tick and angles in degrees, as goggles show them.
//! Each request is a [`GunSpec`], its server's [`Datapack`]s and a question.
//!
//! ```
//! use lobshot_api::cannon::{self, CannonRequest};
//!
//! let request: CannonRequest = serde_json::from_str(
//!     r#"{"gun": {"mount": "-664,2,-22", "length": 16, "charges": 5}, "target": "-800,10,480"}"#,
//! )?;
//! let answer = cannon::aim(&request)?;
//! assert_eq!(answer.advice, "Load 5 charges; set pitch 12.18° and yaw 15.16°.");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod answer;
mod battery;
mod checks;
mod correction;
mod datapacks;
mod drawing;
mod fly;
mod fuze;
mod list;
mod lua;
mod options;
mod parts;
mod refusals;
mod request;
mod setup;
mod spec;
mod table;
mod trace;
mod turning;
mod warnings;
mod words;
#[cfg(feature = "zip")]
mod zip;

pub use answer::{CannonAnswer, CannonRefused, CannonShot, CannonShots, PitchAndYaw, aim};
pub use checks::MAX_COORDINATE;
pub use correction::Correction;
pub use datapacks::{Contents, Datapack, DatapackReport};
pub use drawing::{Drawing, Ring, limit_of_reach};
pub use fly::{CannonFlyAnswer, CannonFlyRequest, fly};
pub use fuze::Fuze;
pub use list::TargetList;
pub use lobshot_cannons::{Instruction, Scatter};
pub use lua::{LuaAnswer, LuaRequest, lua};
pub use options::{Options, options};
pub use request::CannonRequest;
pub use setup::{Assumed, MAX_CHARGES, MAX_LENGTH, MAX_SPEEDS, check};
pub use spec::GunSpec;
pub use table::{MAX_TABLE_ROWS, TableAnswer, TableArc, TableRequest, TableRow, table};
pub use trace::{TraceAnswer, TraceRequest, trace};
pub use turning::{Reached, entries};
pub use warnings::Warning;
pub use words::ShotWords;

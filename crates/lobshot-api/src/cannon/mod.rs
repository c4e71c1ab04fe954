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
//! assert!(answer.advice.ends_with("set pitch 12.18° and yaw 15.16°."));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod answer;
mod checks;
mod choices;
mod datapacks;
mod design;
#[cfg(feature = "clap")]
mod flags;
mod fly;
mod landings;
mod list;
mod lua;
mod map;
mod notes;
mod parts;
mod reply;
mod request;
mod setup;
mod spec;
mod table;
mod trace;
mod warning;
mod words;
#[cfg(feature = "zip")]
mod zip;

pub use answer::{
    CannonAnswer, CannonRefused, CannonShot, Correction, ShotWords, aim, limit_of_reach,
};
pub use choices::Choices;
pub use datapacks::{Contents, Datapack, DatapackReader, DatapackReport, options};
pub use design::{DesignAnswer, DesignRequest, design};
pub use fly::{CannonFlyAnswer, CannonFlyRequest, fly};
pub use landings::{LandingTable, read_landings};
pub use list::{CannonShots, TargetList};
pub use lua::{LuaAnswer, LuaRequest, lua};
pub use map::{GroundMap, MapExtent, MapRequest, Survey};
pub use request::CannonRequest;
pub use setup::{Assumed, check};
pub use spec::{GunLog, GunSpec, Landing};
pub use table::{TableAnswer, TableRequest, table};
pub use trace::{TraceAnswer, TraceRequest, trace};
pub use warning::{Topic, Warning};
pub use words::entries;

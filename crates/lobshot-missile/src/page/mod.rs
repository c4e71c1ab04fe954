//! What the page's rocket range asks and is told. Only the page uses it.

mod film;
mod rocket;
mod volley;

use serde::{Deserialize, Serialize};

use crate::range::Scenario;
use crate::recording::MOST_BYTES;
use crate::{Choice as _, HIT_RADIUS, Law, TICKS_PER_SECOND};

pub use film::Film;
use rocket::PROGRAMS;
pub use rocket::{Edit, Rocket};
pub use volley::Volley;

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Choice {
    word: &'static str,
    about: &'static str,
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Catalogue {
    scenarios: Vec<Choice>,
    programs: Vec<Choice>,
    laws: Vec<Choice>,
    /// Blocks.
    hit_radius: f64,
    ticks_per_second: u32,
    most_recording_bytes: usize,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Request {
    #[cfg_attr(feature = "schema", schemars(with = "String"))]
    pub scenario: Scenario,
    pub name: String,
    pub late_share: f64,
    pub turn_limit: bool,
    pub seed: u64,
}

pub fn catalogue() -> Catalogue {
    let choice = |(word, about)| Choice { word, about };
    let scenarios = Scenario::ALL.iter().map(|one| (one.word(), one.about()));
    let laws = Law::ALL.iter().map(|law| (law.word(), law.about()));
    Catalogue {
        scenarios: scenarios.map(choice).collect(),
        programs: PROGRAMS.into_iter().map(choice).collect(),
        laws: laws.map(choice).collect(),
        hit_radius: HIT_RADIUS,
        ticks_per_second: TICKS_PER_SECOND,
        most_recording_bytes: MOST_BYTES,
    }
}

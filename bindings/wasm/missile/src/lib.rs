//! The WebAssembly module behind the page's rocket range. It is private to the page.
//!
//! Requests and answers are JSON text, typed in web/src/range/engine.ts. An error is thrown with a
//! message for the player.

mod film;
mod rocket;
mod volley;

use lobshot_missile::range::{Range, Scenario};
use lobshot_missile::recording::{MOST_BYTES, Recording};
use lobshot_missile::{Choice as _, HIT_RADIUS, Law, Name, TICKS_PER_SECOND};
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

use film::Film;
use rocket::{Edit, PROGRAMS, Rocket};
use volley::Volley;

type Answer = Result<String, JsError>;

#[derive(Serialize)]
struct Choice {
    word: &'static str,
    about: &'static str,
}

#[derive(Serialize)]
struct Catalogue {
    scenarios: Vec<Choice>,
    programs: Vec<Choice>,
    laws: Vec<Choice>,
    /// Blocks.
    hit_radius: f64,
    ticks_per_second: u32,
    most_recording_bytes: usize,
}

#[derive(Deserialize)]
struct Request {
    scenario: Scenario,
    name: String,
    late_share: f64,
    turn_limit: bool,
    seed: u64,
}

impl Request {
    fn range(&self) -> Result<Range, JsError> {
        let mut setup = self.scenario.setup_for(&self.name.parse()?);
        (setup.late_share, setup.turn_limit) = (self.late_share, self.turn_limit);
        Ok(Range::new(setup)?)
    }
}

/// What there is to choose from, and the range's constants.
#[wasm_bindgen]
pub fn catalogue() -> Answer {
    let choice = |(word, about)| Choice { word, about };
    let scenarios = Scenario::ALL.iter().map(|one| (one.word(), one.about()));
    let laws = Law::ALL.iter().map(|law| (law.word(), law.about()));
    json(&Catalogue {
        scenarios: scenarios.map(choice).collect(),
        programs: PROGRAMS.into_iter().map(choice).collect(),
        laws: laws.map(choice).collect(),
        hit_radius: HIT_RADIUS,
        ticks_per_second: TICKS_PER_SECOND,
        most_recording_bytes: MOST_BYTES,
    })
}

/// The name of the rocket that a scenario is meant for.
#[wasm_bindgen]
pub fn usual_name(scenario: &str) -> Result<String, JsError> {
    Ok(scenario
        .parse::<Scenario>()
        .map_err(|_| JsError::new("there is no such scenario"))?
        .name()
        .to_string())
}

/// What a name means once `edit` is made to it.
#[wasm_bindgen]
pub fn rocket(name: &str, edit: &str) -> Answer {
    let edit: Edit = serde_json::from_str(edit)?;
    json(&Rocket::new(&edit.apply(name.parse::<Name>()?)?))
}

/// Flight `number` of a request, tick by tick.
#[wasm_bindgen]
pub fn fly(request: &str, number: u32) -> Answer {
    let request: Request = serde_json::from_str(request)?;
    let (name, range) = (request.name.parse()?, request.range()?);
    json(&Film::of_trial(&name, &range, request.seed, number.into()))
}

/// The score and the bursts of a request's first `flights` flights.
#[wasm_bindgen]
pub fn volley(request: &str, flights: u16) -> Answer {
    let request: Request = serde_json::from_str(request)?;
    let range = request.range()?;
    json(&Volley::fly(&range, request.seed, flights.into()))
}

/// The flight in a file that `lobshot missile serve --record` wrote, tick by tick.
#[wasm_bindgen]
pub fn read_recording(bytes: &[u8]) -> Answer {
    let recording: Recording = lobshot_api::text::decode(bytes)?.parse()?;
    if recording.steps.is_empty() {
        return Err(JsError::new("the recording holds no tick of flight"));
    }
    json(&Film::of_recording(&recording))
}

fn json(answer: &impl Serialize) -> Answer {
    Ok(serde_json::to_string(answer)?)
}

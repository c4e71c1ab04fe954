//! The WebAssembly module behind the page's rocket range. It is private to the page.
//!
//! Requests and answers are JSON text, in the shapes of `lobshot_missile::page`. An error is thrown with a
//! message for the player.

use lobshot_missile::page::{self, Edit, Film, Request, Rocket, Volley};
use lobshot_missile::range::{Range, Scenario};
use lobshot_missile::recording::Recording;
use serde::Serialize;
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

type Answer = Result<String, JsError>;

fn range(request: &Request) -> Result<Range, JsError> {
    let mut setup = request.scenario.setup_for(&request.name.parse()?);
    (setup.late_share, setup.turn_limit) = (request.late_share, request.turn_limit);
    Ok(Range::new(setup)?)
}

/// What there is to choose from, and the range's constants.
#[wasm_bindgen]
pub fn catalogue() -> Answer {
    json(&page::catalogue())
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
    let name = edit
        .apply(name.parse()?)
        .ok_or_else(|| JsError::new("there is no such program"))?;
    json(&Rocket::new(&name))
}

/// Flight `number` of a request, tick by tick.
#[wasm_bindgen]
pub fn fly(request: &str, number: u32) -> Answer {
    let request: Request = serde_json::from_str(request)?;
    let (name, range) = (request.name.parse()?, range(&request)?);
    json(&Film::of_trial(&name, &range, request.seed, number.into()))
}

/// The score and the bursts of a request's first `flights` flights.
#[wasm_bindgen]
pub fn volley(request: &str, flights: u16) -> Answer {
    let request: Request = serde_json::from_str(request)?;
    let range = range(&request)?;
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

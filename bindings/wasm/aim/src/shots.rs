//! Aiming and flying in any game.

use wasm_bindgen::prelude::wasm_bindgen;

use crate::json::{Reply, reply, respond};

/// Answers an `AimRequest`.
#[wasm_bindgen]
pub fn aim(request: &str) -> Reply {
    respond(request, lobshot_api::aim::aim)
}

/// Answers a `FlyRequest`.
#[wasm_bindgen]
pub fn fly(request: &str) -> Reply {
    respond(request, lobshot_api::fly::fly)
}

/// Gives the `Region` of an `AimRequest`.
#[wasm_bindgen]
pub fn region(request: &str, depth: f64, seconds: f64) -> Reply {
    respond(request, |request| {
        lobshot_api::aim::region(request, depth, seconds)
    })
}

/// Lists the presets.
#[wasm_bindgen]
pub fn games() -> Reply {
    reply(lobshot_api::games::list())
}

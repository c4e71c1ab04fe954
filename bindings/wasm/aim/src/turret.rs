//! A turret, which keeps its state between calls.

use lobshot_api::aim::{self, AimRequest, Aimer, TurretSettings, TurretStep};
use serde::Deserialize;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::json::{Reply, reply, respond};

#[derive(Default, Deserialize)]
#[serde(default)]
struct Parts {
    gun: AimRequest,
    settings: TurretSettings,
}

/// It is made empty, so that building it can fail as any other call does.
#[wasm_bindgen]
#[derive(Default)]
pub struct Turret(Option<aim::Turret>);

#[wasm_bindgen]
impl Turret {
    /// One that is not built yet.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes a `gun` and `settings`.
    pub fn build(&mut self, request: &str) -> Reply {
        respond(request, |parts: &Parts| {
            self.0 = Some(Aimer::unplaced(parts.gun.clone())?.turret(&parts.settings)?);
            Ok(())
        })
    }

    /// Takes a `TurretStep`, and gives a `TurretView`.
    pub fn track(&mut self, request: &str) -> Reply {
        respond(request, |step: &TurretStep| {
            self.0
                .as_mut()
                .map(|turret| turret.track(step.clone()))
                .transpose()
        })
    }

    /// Gives a `Launch`, or null.
    pub fn fire(&mut self) -> Reply {
        reply(Ok(self.0.as_mut().and_then(aim::Turret::fire)))
    }
}

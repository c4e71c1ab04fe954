//! Aiming in Create Big Cannons. The rest of it is a module of its own, `lobshot-wasm-cannon-tools`.

use lobshot_api::cannon::{self, Assumed, GunSpec, LuaRequest, Warning};
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::json::{Reply, respond};

/// A request that is only a gun and its datapacks.
type GunRequest = LuaRequest;

/// Answers a `CannonRequest`.
#[wasm_bindgen]
pub fn cannon_aim(request: &str) -> Reply {
    respond(request, cannon::aim)
}

/// Lists the names that a gun's fields take.
#[wasm_bindgen]
pub fn cannon_options(request: &str) -> Reply {
    respond(request, |asked: &GunRequest| {
        cannon::options(&asked.gun, &asked.datapacks)
    })
}

/// Carries a gun's log over an edit, as far as it still applies.
#[wasm_bindgen]
pub fn edit_gun(request: &str) -> Reply {
    #[derive(Deserialize)]
    struct Edit {
        before: GunSpec,
        after: GunSpec,
    }
    #[derive(Serialize)]
    struct Edited {
        gun: GunSpec,
        note: Option<&'static str>,
    }
    respond(request, |Edit { before, after }: &Edit| {
        let mut gun = after.clone();
        let note = gun.take_log_of(before);
        Ok(Edited { gun, note })
    })
}

/// Checks a gun, and says what it amounts to.
#[wasm_bindgen]
pub fn check_gun(request: &str) -> Reply {
    #[derive(Serialize)]
    struct Checked {
        assumed: Assumed,
        warnings: Vec<Warning>,
    }
    respond(request, |asked: &GunRequest| {
        let (assumed, warnings) = cannon::check(&asked.gun, &asked.datapacks)?;
        Ok(Checked { assumed, warnings })
    })
}

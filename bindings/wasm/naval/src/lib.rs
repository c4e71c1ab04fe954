//! `lobshot-naval` for the page. Values cross as JSON; web/src/naval/rules.ts has their types.

use lobshot_naval::{Catalogue, STEP, TRAVERSE_DEG};
use serde_json::{from_str, from_value, json, to_string};
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

/// The battles on offer, the step in seconds and the turrets' traverse in degrees.
#[wasm_bindgen]
pub fn facts() -> Result<String, JsError> {
    let battles = Catalogue::built_in()?.battles;
    Ok(json!({ "battles": battles, "step": STEP, "traverse_deg": TRAVERSE_DEG }).to_string())
}

/// A battle under way.
#[wasm_bindgen]
pub struct Battle(lobshot_naval::Battle);

#[wasm_bindgen]
impl Battle {
    /// Starts a built-in battle.
    #[wasm_bindgen(constructor)]
    pub fn new(name: &str, difficulty: &str, seed: u32) -> Result<Battle, JsError> {
        let (catalogue, difficulty) = (Catalogue::built_in()?, from_value(difficulty.into())?);
        let battle = lobshot_naval::Battle::new(&catalogue, name, difficulty, seed.into())?;
        Ok(Self(battle))
    }

    /// Each ship's design.
    pub fn designs(&self) -> Result<String, JsError> {
        Ok(to_string(&self.0.designs().collect::<Vec<_>>())?)
    }

    /// Gives the player's ship an order.
    pub fn give(&mut self, order: &str) -> Result<(), JsError> {
        Ok(self.0.give(from_str(order)?)?)
    }

    /// Takes `count` steps, and gives their events.
    pub fn step(&mut self, count: u16) -> Result<String, JsError> {
        let mut events = Vec::new();
        (0..count).for_each(|_| events.extend_from_slice(self.0.step()));
        Ok(to_string(&events)?)
    }

    /// The battle a `fraction` of a step after its last.
    pub fn view(&self, fraction: f64) -> Result<String, JsError> {
        Ok(to_string(&self.0.view(fraction))?)
    }

    /// The hash of its state, as 16 hexadecimal digits.
    pub fn fingerprint(&self) -> String {
        format!("{:016x}", self.0.fingerprint())
    }
}

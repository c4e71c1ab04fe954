//! The program for an in-game computer.

use lobshot_cannons::lua::{OfferedLoad, Program};
use lobshot_cannons::{Load, Rounding};
use serde::{Deserialize, Serialize};

use super::battery::Loaded;
use super::checks::{Blame, wrong};
use super::setup::Setup;
use super::{Assumed, Datapack, GunSpec, Warning};
use crate::{Result, names};

const SIDES: [&str; 6] = ["back", "front", "left", "right", "top", "bottom"];

/// A cannon to write a program for. Without a `mount`, the program asks the mount's peripheral.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schema", schemars(rename = "GunRequest", extend("required" = ["gun"])))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct LuaRequest {
    /// The cannon.
    pub gun: GunSpec,
    /// Its server's datapacks, each applied over the one before.
    pub datapacks: Vec<Datapack>,
}

/// A CC:Tweaked program that aims, turns and fires one cannon.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schema", schemars(rename = "LuaProgram"))]
#[non_exhaustive]
pub struct LuaAnswer {
    /// Its whole text.
    pub program: String,
    /// What may keep it from working.
    pub warnings: Vec<Warning>,
    /// What it was written for.
    pub assumed: Assumed,
}

/// Writes the program.
pub fn lua(request: &LuaRequest) -> Result<LuaAnswer> {
    let setup = Setup::new(&request.gun, &request.datapacks)?;
    let spec = &setup.spec;
    if !setup.cannon.mount.has_shafts() {
        return wrong(
            "gun.mount_type",
            format!(
                "a computer cannot turn a mount of type `{}`",
                setup.cannon.mount.name()
            ),
        );
    }
    let only_one = spec.charges.is_some() || setup.cannon.load(0).charges.is_none();
    let offer = |Loaded { load, wanted, .. }: Loaded| OfferedLoad {
        usual: wanted && (only_one || load.hazards.is_empty()),
        warning: first_hazard(&setup, &load),
        load,
    };
    let program = Program {
        name: spec.name.as_deref().unwrap_or("cannon"),
        cannon: &setup.cannon,
        pivot: setup.assumed.pivot,
        loads: Loaded::all(&setup)?.into_iter().map(offer).collect(),
        rounding: setup.rounding,
        rpm: &setup.rpm,
        tolerance_deg: setup.tolerance_deg,
        pitch_gearshift: spec.pitch_gearshift.as_deref(),
        yaw_gearshift: spec.yaw_gearshift.as_deref(),
        fire_side: names::choose(
            "side",
            spec.fire_side.as_deref().unwrap_or(SIDES[0]),
            SIDES.map(|side| (side, side)),
        )
        .blame("gun.fire_side")?,
    };
    let mut warnings = setup.warnings.clone();
    if setup.rounding == Rounding::Nearest {
        warnings.push(Warning::new(
            "version",
            "computers can drive gearshifts only from Create 0.5.1",
        ));
    } else if setup.rounding == Rounding::Overshoots && setup.rpm.is_empty() {
        warnings.push(Warning::new("turning", "on this version a turn depends on the rpm; give it, or connect a Rotation Speed Controller"));
    }
    Ok(LuaAnswer {
        program: program.source(),
        warnings,
        assumed: setup.assumed.clone(),
    })
}

fn first_hazard(setup: &Setup, load: &Load) -> Option<String> {
    setup
        .hazard_warnings(load)
        .into_iter()
        .next()
        .map(|warning| warning.message)
}

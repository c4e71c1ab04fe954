//! The program for an in-game computer.

use std::convert::identity;

use lobshot_cannons::lua::{LoadWords, Program};
use lobshot_cannons::{Loaded, Rounding};
use serde::{Deserialize, Serialize};

use super::checks::{one_of, wrong};
use super::choices::Choices;
use super::datapacks::Datapack;
use super::setup::{Assumed, Setup};
use super::spec::GunSpec;
use super::warning::{Topic, Warning};
use super::words;
use crate::Result;

const SIDES: [&str; 6] = ["back", "front", "left", "right", "top", "bottom"];

/// A cannon to write a program for. Without a `mount`, the program asks the mount's peripheral.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), command(about = None))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schema", schemars(rename = "GunRequest", extend("required" = ["gun"])))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct LuaRequest {
    /// The cannon.
    #[cfg_attr(feature = "clap", arg(skip))]
    pub gun: GunSpec,
    /// Its server's datapacks, each applied over the one before.
    #[cfg_attr(feature = "clap", arg(skip))]
    pub datapacks: Vec<Datapack>,
    /// Writes only the Lua module, for a program of your own.
    #[cfg_attr(feature = "clap", arg(long))]
    pub library: bool,
    /// What the program chooses unless it is told otherwise. In JSON its fields stand beside the others.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub choices: Choices,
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
    let (spec, mount) = (&setup.spec, setup.cannon.mount);
    if !mount.has_shafts() {
        return wrong(
            "gun.mount_type",
            format!("a computer cannot turn a mount of type `{}`", mount.name()),
        );
    }
    let angles = spec.log.as_ref().and_then(|log| log.angles);
    let gunner = setup.standing_gunner(angles, request.choices.orders(&setup)?)?;
    let words = |Loaded { load, .. }: &Loaded| LoadWords {
        needs: words::condition(&gunner, load),
        warning: (setup.hazards(load).into_iter().next()).map(|warning| warning.message),
    };
    let fire_side = one_of("gun.fire_side", spec.fire_side.as_deref(), SIDES, identity)?;
    let program = Program {
        name: spec.name.as_deref(),
        gunner: &gunner,
        knows_pivot: setup.assumed.pivot.is_some(),
        dimension: &setup.assumed.dimension,
        words: gunner.loads().iter().map(words).collect(),
        pitch_gearshift: spec.pitch_gearshift.as_deref(),
        yaw_gearshift: spec.yaw_gearshift.as_deref(),
        fire_side: fire_side.unwrap_or(SIDES[0]),
    };
    let mut warnings = setup.warnings.clone();
    warnings.extend(words::calibrated(&gunner));
    let mut warn = |kind, message| warnings.push(Warning::new(kind, message));
    match setup.gearing.rounding {
        Rounding::Nearest => warn(
            Topic::Version,
            "computers can drive gearshifts only from Create 0.5.1",
        ),
        Rounding::Overshoots if setup.gearing.rpm.is_empty() => {
            warn(
                Topic::Turning,
                "on this version a turn depends on the rpm; give it, or connect a Rotation Speed Controller",
            );
        }
        _ => {}
    }
    Ok(LuaAnswer {
        program: if request.library {
            program.module()
        } else {
            program.source()
        },
        warnings,
        assumed: setup.assumed.clone(),
    })
}

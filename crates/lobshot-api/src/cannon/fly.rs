//! The reverse of aiming a cannon: its angles in, and out come the path and the landing.

use serde::{Deserialize, Serialize};

use super::checks::wrong;
use super::datapacks::Datapack;
use super::request::CannonRequest;
use super::setup::Assumed;
use super::spec::GunSpec;
use super::warning::Topic;
use super::words;
use crate::fly::{Course, Firing, Flown, heading};
use crate::shot::Units;
use crate::world::Save;
use crate::{Coordinates, Error, Result};

/// A cannon and the angles that it fires at. A big cannon needs its `charges`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schema", schemars(extend("required" = ["gun", "pitch"])))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct CannonFlyRequest {
    /// The cannon.
    pub gun: GunSpec,
    /// Its server's datapacks, each applied over the one before.
    pub datapacks: Vec<Datapack>,
    /// Degrees, positive up.
    pub pitch: Option<f64>,
    /// Degrees, as goggles show them; by default the way the cannon was built.
    pub yaw: Option<f64>,
    /// The ship's velocity, if the cannon is on one.
    pub shooter_velocity: Option<Coordinates>,
    /// A Minecraft world whose blocks stop the shell.
    #[serde(skip)]
    pub world: Option<Save>,
    /// How far to follow the shell; by default, down to the pivot's height. In JSON its fields
    /// stand beside the others.
    #[serde(flatten)]
    pub course: Course,
}

/// Where a shell goes.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct CannonFlyAnswer {
    /// Its flight. In JSON its fields stand at the top.
    #[serde(flatten)]
    pub flown: Flown,
    /// The version and physics that it rests on.
    pub assumed: Assumed,
}

/// Follows the shell.
pub fn fly(request: &CannonFlyRequest) -> Result<CannonFlyAnswer> {
    let (setup, gunner, _) = CannonRequest {
        gun: GunSpec {
            rpm: None,
            ..request.gun.clone()
        },
        datapacks: request.datapacks.clone(),
        shooter_velocity: request.shooter_velocity,
        world: request.world.clone(),
        ..CannonRequest::default()
    }
    .prepare()?;
    let Some(loaded) = gunner.only_load() else {
        return wrong("gun.charges", "the charges are missing");
    };
    let pitch = request
        .pitch
        .ok_or_else(|| Error::new("the pitch is missing").in_field("pitch"))?;
    let heading = heading(pitch, request.yaw.unwrap_or(setup.cannon.facing.yaw_deg()))?;
    let firing = Firing {
        gun: &loaded.gun,
        shooter: gunner.shooter(),
        direction: gunner.direction(heading),
        ground: gunner.shooter().pivot[1],
        walls: Vec::new(),
        site: setup.site.clone(),
        units: &Units::MINECRAFT,
    };
    let mut flown = firing.follow(&request.course)?;
    let mut warnings = [setup.warnings(&gunner, None), setup.hazards(&loaded.load)].concat();
    warnings.retain(|warning| warning.kind != Topic::Turning);
    let warnings = warnings.into_iter().chain(words::calibrated(&gunner));
    let needs = words::condition(&gunner, &loaded.load).map(|needs| format!("this load {needs}"));
    (flown.warnings).extend(warnings.map(|warning| warning.message).chain(needs));
    let [lowest, highest] = setup.assumed.cannon.pitch_limits;
    if !(lowest..=highest).contains(&pitch) {
        flown.warnings.push(format!(
            "the mount pitches only from {lowest}° to {highest}°"
        ));
    }
    Ok(CannonFlyAnswer {
        flown,
        assumed: setup.assumed,
    })
}

//! What to build for a range.

use lobshot_cannons::{Design, Goal, NoDesign};
use serde::{Deserialize, Serialize};

use super::checks::{within, wrong};
use super::datapacks::Datapack;
use super::setup::{Assumed, MAX_LENGTH, Setup};
use super::spec::GunSpec;
use super::warning::Warning;
use super::words::{self, count};
use crate::Result;
use crate::numbers::short;

/// A target, and the server that a cannon is to be built on.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), command(about = None, long_about = None))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(extend("required" = ["range"])))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct DesignRequest {
    /// Its server and shell. A material, breech or number of charges is kept to, and a length is the
    /// most that there is room for.
    #[cfg_attr(feature = "clap", arg(skip))]
    pub gun: GunSpec,
    /// Its server's datapacks, in order.
    #[cfg_attr(feature = "clap", arg(skip))]
    pub datapacks: Vec<Datapack>,
    /// Level blocks from the pivot to the target.
    #[cfg_attr(feature = "clap", arg(long, value_name = "BLOCKS", value_parser = crate::numbers::number))]
    pub range: f64,
    /// The target's blocks above the pivot; 0 by default.
    #[cfg_attr(feature = "clap", arg(long, value_name = "BLOCKS", value_parser = crate::numbers::number))]
    pub height: Option<f64>,
    /// How near scatter must leave shells to the target, as a root mean square; 5 blocks by default.
    #[cfg_attr(feature = "clap", arg(long, value_name = "BLOCKS", value_parser = crate::numbers::number))]
    pub within: Option<f64>,
}

/// The cheapest cannons that do the job.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct DesignAnswer {
    /// One for each material and breech that can do it, best first. Empty if nothing can.
    pub designs: Vec<Design>,
    /// What to build, or why nothing will do.
    pub advice: String,
    /// What the designs rest on. Its figures about the barrel mean nothing here.
    pub assumed: Assumed,
    /// What is doubtful about the server.
    pub warnings: Vec<Warning>,
}

fn in_words(design: &Design) -> String {
    let end = design.breech.map_or("closed end".to_owned(), |breech| {
        format!("{} breech", breech.name().replace('_', "-"))
    });
    let chambers = count(design.chamber_blocks, "chamber");
    let barrels = count(design.barrel_blocks, "barrel");
    let version = (design.least_version).map_or(String::new(), |least| {
        format!(", on version {least} or later")
    });
    let material = design.material.replace('_', " ");
    let charges = count(design.charges, "charge");
    format!("{material}, with a {end}, {chambers} and {barrels}, for {charges}{version}")
}

/// Finds the cheapest big cannons that safely hit a target.
pub fn design(request: &DesignRequest) -> Result<DesignAnswer> {
    let goal = Goal {
        range: within("range", request.range, 3.0..=1e6)?,
        height: within("height", request.height.unwrap_or(0.0), -1e6..=1e6)?,
        within: within("within", request.within.unwrap_or(5.0), 0.0..=1e6)?,
    };
    let spec = &request.gun;
    if spec.autocannon.is_some() || spec.drop_mortar == Some(true) {
        return wrong(
            "gun",
            "only big cannons are designed, not autocannons or drop mortars",
        );
    }
    let mut setup = Setup::of_any_length(spec, &request.datapacks)?;
    let mut cannon = setup.cannon.clone();
    if (spec.log.as_ref()).is_some_and(|log| !log.landings.is_empty()) {
        let gunner = setup.standing_gunner(None, setup.orders())?;
        setup.warnings.extend(words::calibrated(&gunner));
        cannon = gunner.cannon().clone();
    }
    (cannon.length, cannon.yaw_limits) = (spec.length.unwrap_or(MAX_LENGTH), None);
    let most = cannon.config.length_limit().min(cannon.length + 1);
    let none = format!("No cannon of up to {} does it", count(most, "block"));
    let found = cannon.designs(goal, spec.charges);
    let advice = match &found {
        Ok(designs) => format!(
            "Build it of {}. Mount it by the block ahead of its back end.",
            in_words(&designs[0])
        ),
        Err(NoDesign::Unsafe) => format!("{none}: no load is safe."),
        Err(NoDesign::OutOfReach) => format!("{none}: no safe load reaches that target."),
        Err(NoDesign::Scatters(nearest)) => {
            let miss = short((nearest.miss * 100.0).ceil() / 100.0, 2);
            let nearest = in_words(nearest);
            format!("{none}. The most precise comes within {miss} blocks: {nearest}.")
        }
    };
    Ok(DesignAnswer {
        designs: found.unwrap_or_default(),
        advice: crate::text::printable(&advice).into_owned(),
        assumed: setup.assumed,
        warnings: setup.warnings,
    })
}

//! What to build for a range.

use lobshot_cannons::{Breech, Goal, NoDesign, Scatter};
use serde::{Deserialize, Serialize};

use super::checks::{within, wrong};
use super::setup::{MAX_LENGTH, Setup};
use super::warning::Topic;
use super::words::count;
use super::{Assumed, Datapack, GunSpec, Warning};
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

/// A big cannon to build, with its breech just behind the pivot.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Design {
    /// The id of its material.
    pub material: String,
    /// Its breech, unless the material has only a closed end.
    pub breech: Option<Breech>,
    /// Blocks from the pivot to the muzzle, both included: the chambers and then the barrels.
    pub length: u32,
    /// Chamber blocks, from the pivot on.
    pub chamber_blocks: u32,
    /// Barrel blocks. The shell sits in the first.
    pub barrel_blocks: u32,
    /// Powder charges or cartridge levels.
    pub charges: u32,
    /// The arc that scatters least: `low` or `high`.
    pub arc: &'static str,
    /// That arc's pitch.
    pub pitch: f64,
    /// How far shells stray on that arc.
    pub scatter: Scatter,
    /// Whether they come down at the target. If not, they are still rising or nearly level, and
    /// `miss` holds only for something that stands there.
    pub lands: bool,
    /// The root mean square of their distance from the target.
    pub miss: f64,
    /// The version of the mod from which it is safe, if the server's may be older.
    pub least_version: Option<String>,
}

impl From<lobshot_cannons::Design> for Design {
    fn from(design: lobshot_cannons::Design) -> Self {
        Self {
            least_version: design.least_version().map(|version| version.to_string()),
            material: design.build.material.unwrap_or_default(),
            breech: design.build.breech,
            length: design.length,
            chamber_blocks: design.load.chambers,
            barrel_blocks: design.length - design.load.chambers,
            charges: design.load.charges.unwrap_or(0),
            arc: design.arc.name(),
            pitch: design.pitch_deg,
            scatter: design.scatter,
            lands: design.lands,
            miss: design.miss,
        }
    }
}

impl Design {
    fn words(&self) -> String {
        let end = self.breech.map_or("closed end".to_owned(), |breech| {
            format!("{} breech", breech.name().replace('_', "-"))
        });
        let (chambers, barrels) = (
            count(self.chamber_blocks, "chamber"),
            count(self.barrel_blocks, "barrel"),
        );
        let version = self.least_version.as_ref().map_or(String::new(), |least| {
            format!(", on version {least} or later")
        });
        let (material, charges) = (
            self.material.replace('_', " "),
            count(self.charges, "charge"),
        );
        format!("{material}, with a {end}, {chambers} and {barrels}, for {charges}{version}")
    }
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
    if (spec.log.as_ref()).is_some_and(|log| !log.landings.is_empty()) {
        let gunner = setup.standing_gunner(None, setup.orders())?;
        setup.cannon = gunner.cannon().clone();
        setup.warnings.push(Warning::new(
            Topic::Physics,
            "these designs use the speed, gravity and drag that the gun's landings showed",
        ));
    }
    let Setup {
        mut cannon,
        assumed,
        warnings,
        ..
    } = setup;
    (cannon.length, cannon.yaw_limits) = (spec.length.unwrap_or(MAX_LENGTH), None);
    let most = cannon.config.length_limit().min(cannon.length + 1);
    let none = format!("No cannon of up to {} does it", count(most, "block"));
    let found = cannon.designs(goal, spec.charges);
    let designs: Vec<Design> = found.iter().flatten().cloned().map(Design::from).collect();
    let advice = match found {
        Ok(_) => format!(
            "Build it of {}. Mount it by the block ahead of its back end.",
            designs[0].words()
        ),
        Err(NoDesign::Unsafe) => format!("{none}: no load is safe."),
        Err(NoDesign::OutOfReach) => format!("{none}: no safe load reaches that target."),
        Err(NoDesign::Scatters(nearest)) => {
            let miss = short((nearest.miss * 100.0).ceil() / 100.0, 2);
            format!(
                "{none}. The most precise comes within {miss} blocks: {}.",
                Design::from(*nearest).words()
            )
        }
    };
    let advice = crate::text::printable(&advice).into_owned();
    Ok(DesignAnswer {
        designs,
        advice,
        assumed,
        warnings,
    })
}

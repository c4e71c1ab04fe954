//! Checks a description of a cannon, and turns it into the cannon.

use lobshot_cannons::datapack::{Ids, short_id};
use lobshot_cannons::{Cannon, CreateVersion, Facing, Hazard, Load, Rounding, World};
use serde::Serialize;

use super::battery::Loaded;
use super::checks::{Blame, within, wrong};
use super::datapacks::{check_files, world};
use super::parts::{dimension, look_up, mount, pivot, rpm, shell, weapon};
use super::{Datapack, DatapackReport, GunSpec, Warning};
use crate::numbers::short;
use crate::{Error, Result, names};

/// The most charges in one load.
pub const MAX_CHARGES: u32 = 100;
/// The longest cannon, in blocks.
pub const MAX_LENGTH: u32 = 1000;
/// The most speeds that gearshifts may choose from.
pub const MAX_SPEEDS: usize = 8;

/// Half of a gearshift's finest step, and a little more, in degrees.
const DEFAULT_TOLERANCE_DEG: f64 = 0.07;

/// What an answer rests on.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Assumed {
    /// All of it in one line.
    pub summary: String,
    /// The mod's version.
    pub mod_version: String,
    /// Create's version.
    pub create_version: &'static str,
    /// `big_cannon`, `autocannon`, `handle_autocannon` or `drop_mortar`.
    pub weapon: &'static str,
    /// The shell's id.
    pub shell: String,
    /// The material's id, if one was given.
    pub material: Option<String>,
    /// The dimension's id.
    pub dimension: String,
    /// The way the cannon was built.
    pub facing: &'static str,
    /// The point that it turns about, if a place was given.
    pub pivot: Option<[f64; 3]>,
    /// Blocks from the pivot to where the shell appears.
    pub spawn_distance: f64,
    /// The least and the greatest pitch, in degrees.
    pub pitch_limits: [f64; 2],
    /// In blocks per tick², with the dimension counted in.
    pub gravity: f64,
    /// The fraction of speed lost in a tick, with dimension and fluid counted in.
    pub drag: f64,
    /// Whether that fraction grows with speed.
    pub quadratic_drag: bool,
    /// What each datapack did.
    pub datapacks: Vec<DatapackReport>,
}

impl Assumed {
    /// The summary, and then what the datapacks did, a line each.
    pub fn lines(&self) -> Vec<String> {
        let datapacks = self.datapacks.iter().flat_map(DatapackReport::lines);
        std::iter::once(self.summary.clone())
            .chain(datapacks)
            .collect()
    }
}

/// Checks a gun, and says what it amounts to and what is doubtful about it.
pub fn check(gun: &GunSpec, datapacks: &[Datapack]) -> Result<(Assumed, Vec<Warning>)> {
    let setup = Setup::new(gun, datapacks)?;
    Loaded::all(&setup)?;
    Ok((setup.assumed, setup.warnings))
}

/// A checked cannon.
pub(super) struct Setup {
    pub spec: GunSpec,
    pub world: World,
    pub cannon: Cannon,
    pub rounding: Rounding,
    pub rpm: Vec<i32>,
    pub tolerance_deg: f64,
    pub assumed: Assumed,
    pub warnings: Vec<Warning>,
}

impl Setup {
    pub fn new(spec: &GunSpec, datapacks: &[Datapack]) -> Result<Self> {
        let (world, reports) = world(spec, datapacks)?;
        let release = world.release;
        let create = match &spec.create_version {
            None => release.version.usual_create(),
            Some(text) => CreateVersion::parse(text).ok_or_else(|| {
                names::unknown(
                    "Create version",
                    text,
                    CreateVersion::ALL.map(CreateVersion::name),
                )
                .in_field("gun.create_version")
            })?,
        };
        let (weapon, material) = weapon(spec, &world)?;
        let (shell_id, shell) = shell(spec, &world, weapon.kind())?;
        let (dimension_id, dimension) = dimension(spec, &world)?;
        let Some(length) = spec.length else {
            return wrong(
                "gun.length",
                "the length is missing: count the blocks from the pivot to the muzzle, both included",
            );
        };
        within("gun.length", length, 1..=MAX_LENGTH)?;
        spec.barrels
            .map(|barrels| within("gun.barrels", barrels, 0..=MAX_LENGTH))
            .transpose()?;
        let mut cannon = Cannon::new(&world, weapon, shell, mount(spec, release.version)?, length);
        cannon.barrels = spec.barrels;
        if spec.autocannon.is_none() {
            cannon.build.material.clone_from(&material);
        }
        cannon.dimension = dimension;
        if let Some(facing) = &spec.facing {
            cannon.facing =
                names::choose("facing", facing, Facing::ALL.map(|way| (way.name(), way)))
                    .blame("gun.facing")?;
        }
        if let Some(fluid) = &spec.fluid {
            if world.fluids.is_empty() {
                return wrong(
                    "gun.fluid",
                    format!(
                        "fluids slow shells only from 5.5.0, not in {}",
                        release.version
                    ),
                );
            }
            cannon.fluid_drag = look_up("fluid", fluid, &world.fluids).blame("gun.fluid")?.1;
        }
        let air = cannon.air();
        let mut assumed = Assumed {
            summary: String::new(),
            mod_version: release.version.to_string(),
            create_version: create.name(),
            weapon: weapon.kind().name(),
            shell: shell_id,
            material,
            dimension: dimension_id,
            facing: cannon.facing.name(),
            pivot: pivot(spec, cannon.mount)?,
            spawn_distance: cannon.spawn_distance(),
            pitch_limits: [
                cannon.pitch_range.lowest_deg,
                cannon.pitch_range.highest_deg,
            ],
            gravity: air.gravity,
            drag: air.loss,
            quadratic_drag: air.quadratic,
            datapacks: reports,
        };
        assumed.summary = summary(spec, &assumed);
        let tolerance = spec.tolerance.unwrap_or(DEFAULT_TOLERANCE_DEG);
        let ids = Ids {
            shell: &assumed.shell,
            propellant: short_id(spec.propellant.as_deref().unwrap_or("powder_charge")),
            autocannon_material: spec.autocannon.as_deref().map_or("", short_id),
            dimension: &assumed.dimension,
            fluid: spec.fluid.as_deref().map_or("", short_id),
        };
        let mut warnings = super::warnings::of_setup(spec, &world, &cannon, &assumed);
        let of_files = check_files(&world, &assumed.datapacks, &cannon, ids)?;
        warnings.extend(of_files.iter().map(|line| Warning::new("datapack", line)));
        Ok(Self {
            warnings,
            rounding: Rounding::of(release.version, create),
            rpm: rpm(spec, cannon.mount)?,
            tolerance_deg: within("gun.tolerance", tolerance, 0.0..=10.0)?,
            spec: spec.clone(),
            world,
            cannon,
            assumed,
        })
    }

    /// The same for a question that depends on no particular cannon.
    pub fn of_any_length(spec: &GunSpec, datapacks: &[Datapack]) -> Result<Self> {
        Self::new(
            &GunSpec {
                length: spec.length.or(Some(1)),
                ..spec.clone()
            },
            datapacks,
        )
    }

    pub fn pivot(&self) -> Result<[f64; 3]> {
        self.assumed.pivot.ok_or_else(|| {
            Error::new("the mount is missing: give its block as X,Y,Z").in_field("gun.mount")
        })
    }

    /// Every load up to the most that any material stands, or that was asked for.
    pub fn loads(&self) -> Vec<Load> {
        let mut loads = self.cannon.loads(self.spec.charges);
        for load in loads.iter_mut().filter(|_| self.assumed.material.is_none()) {
            load.hazards.retain(|hazard| {
                !matches!(
                    hazard,
                    Hazard::Jam {
                        safe_barrels: Some(_)
                    }
                )
            });
        }
        loads
    }

    /// Whether the player asked for this load, or left the choice open.
    pub fn is_wanted(&self, load: &Load) -> bool {
        self.spec.charges.is_none() || self.spec.charges == load.charges
    }
}

fn summary(spec: &GunSpec, assumed: &Assumed) -> String {
    let Assumed {
        mod_version,
        shell,
        dimension,
        facing,
        ..
    } = assumed;
    let guessed = if spec.mod_version.is_none() {
        " (assumed)"
    } else {
        ""
    };
    let law = if assumed.quadratic_drag {
        "quadratic drag"
    } else {
        "drag"
    };
    let (gravity, drag) = (short(assumed.gravity, 5), short(assumed.drag, 5));
    let built = if spec.facing.is_none() {
        " (assumed)"
    } else {
        ""
    };
    let line = format!(
        "Create Big Cannons {mod_version}{guessed}: {shell}, {dimension}, gravity {gravity}, {law} {drag}, facing {facing}{built}"
    );
    crate::text::printable(&line).into_owned()
}

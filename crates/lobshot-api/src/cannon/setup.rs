//! Checks a description of a cannon, and turns it into the cannon.

use lobshot::{Shape, Shooter};
use lobshot_cannons::datapack::Ids;
use lobshot_cannons::fuze::Burst;
use lobshot_cannons::{
    BadLanding, Cannon, CreateVersion, Flaw, Gearing, Gunner, Log, MAX_CHARGES, ModVersion,
    NotReady, Orders, Particulars, Rounding, Surroundings, Weapon, World,
};
use serde::Serialize;

use super::checks::{Blame, given_within, named_within, place, within, wrong};
use super::datapacks::{self, Datapack, DatapackReport};
use super::parts;
use super::spec::{GunLog, GunSpec, Landing};
use super::warning::{Topic, Warning};
use crate::names::Naming;
use crate::numbers::{fixed, short};
use crate::place::Detail;
use crate::world::{Save, Site};
use crate::{Coordinates, Error, Place, Result, names};

/// The longest cannon, in blocks.
pub(super) const MAX_LENGTH: u32 = 1000;
/// The most landings that are fitted together.
const MAX_LANDINGS: usize = 5000;

/// What an answer rests on.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Assumed {
    /// All of it in one line.
    pub summary: String,
    /// The cannon's figures. In JSON they stand beside the others.
    #[serde(flatten)]
    pub cannon: Particulars,
    /// Create's version.
    pub create_version: &'static str,
    /// The shell's id.
    pub shell: String,
    /// The material's id, if one was given.
    pub material: Option<String>,
    /// The dimension's id.
    pub dimension: String,
    /// The point that it turns about, if a place was given.
    pub pivot: Option<[f64; 3]>,
    /// The pitch and yaw that turns count from, unless the cannon is freshly assembled.
    pub current: Option<[f64; 2]>,
    /// What each datapack did.
    pub datapacks: Vec<DatapackReport>,
}

impl Assumed {
    /// The summary, what the datapacks did, and the mount's angles, a line each.
    pub fn lines(&self) -> Vec<String> {
        let mut lines = vec![self.summary.clone()];
        lines.extend(self.datapacks.iter().flat_map(DatapackReport::lines));
        if let Some([pitch, yaw]) = self.current.map(|both| both.map(|angle| short(angle, 3))) {
            lines.push(format!("The mount stands at pitch {pitch}°, yaw {yaw}°."));
        }
        lines
    }
}

/// Checks a gun, and says what it amounts to and what is doubtful about it.
pub fn check(gun: &GunSpec, datapacks: &[Datapack]) -> Result<(Assumed, Vec<Warning>)> {
    let setup = Setup::new(gun, datapacks)?;
    setup.standing_gunner(gun.log.as_ref().and_then(|log| log.angles), setup.orders())?;
    Ok((setup.assumed, setup.warnings))
}

impl GunSpec {
    /// The same gun, in the dimension of `world` if that holds only one and the gun names none.
    pub(super) fn in_world(&self, world: Option<&Save>) -> Self {
        let only = world
            .and_then(Save::only_dimension)
            .filter(|id| *id != "overworld");
        Self {
            dimension: self.dimension.clone().or(only.map(str::to_owned)),
            ..self.clone()
        }
    }
}

/// A checked cannon.
pub(super) struct Setup {
    pub spec: GunSpec,
    pub world: World,
    pub cannon: Cannon,
    pub gearing: Gearing,
    pub assumed: Assumed,
    pub warnings: Vec<Warning>,
    pub walls: Vec<Shape>,
    pub site: Option<Site>,
    pub naming: Naming,
}

impl Setup {
    pub fn new(spec: &GunSpec, datapacks: &[Datapack]) -> Result<Self> {
        Self::among(spec, datapacks, &[], None)
    }

    /// The same for a question that depends on no particular cannon.
    pub fn of_any_length(spec: &GunSpec, datapacks: &[Datapack]) -> Result<Self> {
        let mut spec = spec.clone();
        spec.length.get_or_insert(1);
        Self::new(&spec, datapacks)
    }

    /// The same on the land of `save`, and in the dimension of further `places` if they name one.
    /// Each comes with its field.
    pub fn among(
        spec: &GunSpec,
        datapacks: &[Datapack],
        places: &[(&str, &Option<Place>)],
        save: Option<&Save>,
    ) -> Result<Self> {
        let spec = &spec.in_world(save);
        let own = [("gun.mount", &spec.mount), ("gun.pivot", &spec.pivot)];
        let places = [&own, places].concat();
        let (world, reports) = datapacks::world(spec, datapacks)?;
        let version = world.release.version;
        let create = match &spec.create_version {
            Some(text) => CreateVersion::parse(text).ok_or_else(|| {
                let known = CreateVersion::ALL.map(CreateVersion::name);
                names::unknown("Create version", text, known).in_field("gun.create_version")
            })?,
            None => version.usual_create(),
        };
        let (weapon, weapon_id) = parts::weapon(spec, &world)?;
        let (shell_id, shell) = parts::shell(spec, &world, weapon.kind())?;
        let (dimension_id, dimension) = parts::dimension(spec, &world, &places)?;
        let (mount, facing, pivot) = parts::mount(spec, version)?;
        let Some(length) = spec.length else {
            return wrong(
                "gun.length",
                "the length is missing: count the blocks from the pivot to the muzzle, both included",
            );
        };
        let length = within("gun.length", length, 1..=MAX_LENGTH)?;
        let mut cannon = Cannon::new(&world, weapon, shell, mount, length);
        cannon.barrels = given_within("gun.barrels", spec.barrels, 0..=MAX_LENGTH)?;
        (cannon.dimension, cannon.facing) = (dimension, facing);
        (cannon.build, cannon.yaw_limits) =
            (parts::build(spec, &world)?, parts::yaw_limits(spec, mount)?);
        let mut fluid = String::new();
        if let Some(name) = &spec.fluid {
            if world.fluids.is_empty() {
                return wrong(
                    "gun.fluid",
                    format!("fluids slow shells only from 5.5.0, not in {version}"),
                );
            }
            (fluid, cannon.fluid_drag) =
                parts::look_up("fluid", name, &world.fluids).blame("gun.fluid")?;
        }
        match cannon.flaw() {
            Some(flaw @ Flaw::TooLong { .. }) => return wrong("gun.length", flaw),
            Some(flaw @ Flaw::NoSuchBreech { .. }) => return wrong("gun.breech", flaw),
            None => {}
        }
        let tolerance = spec.tolerance.unwrap_or(Gearing::USUAL_TOLERANCE_DEG);
        let gearing = Gearing {
            rounding: Rounding::of(version, create),
            rpm: parts::rpm(spec, mount.has_shafts())?,
            tolerance_deg: within("gun.tolerance", tolerance, 0.0..=10.0)?,
        };
        let mut warnings = doubts(spec, &cannon, &shell_id);
        let ids = Ids {
            shell: &shell_id,
            propellant: &weapon_id,
            autocannon_material: &weapon_id,
            dimension: &dimension_id,
            fluid: &fluid,
        };
        warnings.extend(datapacks::check_files(&world, &reports, &cannon, ids)?);
        for (field, place) in places {
            let unused = place.as_ref().filter(|place| place.motion.is_some());
            let unused =
                unused.and_then(|place| place.unused(field, &[Detail::Dimension, Detail::Angles]));
            warnings.extend(unused.map(|message| Warning::new(Topic::Input, message)));
        }
        let air = cannon.air();
        let guessed = |is_guessed| if is_guessed { " (assumed)" } else { "" };
        let summary = format!(
            "Create Big Cannons {version}{}: {shell_id}, {dimension_id}, gravity {}, {}drag {}, facing {}{}",
            guessed(world.release.assumed),
            short(air.gravity, 5),
            if air.quadratic { "quadratic " } else { "" },
            short(air.loss, 5),
            facing.name(),
            guessed(spec.facing.is_none()),
        );
        let site = |save: &Save| save.site(Some(&dimension_id), pivot.map_or(64.0, |at| at[1]));
        let site = save.map(site).transpose()?;
        let assumed = Assumed {
            summary: crate::text::printable(&summary).into_owned(),
            cannon: cannon.particulars(&gearing),
            create_version: create.name(),
            shell: shell_id,
            material: if weapon.kind().is_autocannon() {
                Some(weapon_id)
            } else {
                cannon.build.material.clone()
            },
            dimension: dimension_id,
            pivot,
            current: None,
            datapacks: reports,
        };
        Ok(Self {
            spec: spec.clone(),
            world,
            cannon,
            gearing,
            assumed,
            warnings,
            walls: Vec::new(),
            site,
            naming: Naming::default(),
        })
    }

    /// `point` of `field`, on the world's ground if it has only X and Z.
    pub fn grounded(&self, field: &str, point: Coordinates) -> Result<Coordinates> {
        let grounded = (self.site.as_ref()).map_or(Ok(point), |site| site.grounded(point));
        grounded.map_err(|error| error.within_field(field))
    }

    pub fn pivot(&self) -> Result<[f64; 3]> {
        let missing =
            || Error::new("the mount is missing: give its block as X,Y,Z").in_field("gun.mount");
        self.assumed.pivot.ok_or_else(missing)
    }

    /// What the answers of `gunner` rest on.
    pub fn assumed_for(&self, gunner: &Gunner) -> Assumed {
        let angles = Some(gunner.angles()).filter(|angles| *angles != self.cannon.rest());
        Assumed {
            current: angles.map(|angles| [angles.pitch_deg, angles.yaw_deg]),
            ..self.assumed.clone()
        }
    }

    /// The gun's own charges, and a timed burst at the target if its shell takes a fuze.
    pub fn orders(&self) -> Orders {
        Orders {
            charges: self.spec.charges,
            burst: Burst::USUAL.fitted(self.cannon.shell.fuze_well).ok(),
            ..Orders::default()
        }
    }

    /// The gunner of a still cannon at these angles. Without a place, it stands at the origin.
    pub fn standing_gunner(&self, angles: Option<[f64; 2]>, orders: Orders) -> Result<Gunner> {
        let log = GunLog {
            angles,
            ..self.spec.log.clone().unwrap_or_default()
        };
        let pivot = if log.landings.is_empty() {
            self.assumed.pivot.unwrap_or_default()
        } else {
            self.pivot()?
        };
        self.gunner(Shooter::at(pivot), &log, orders)
    }

    pub fn gunner(&self, shooter: Shooter, log: &GunLog, orders: Orders) -> Result<Gunner> {
        let count = log.landings.len();
        named_within("the number of landings", count, 0..=MAX_LANDINGS).blame("landings")?;
        let angles = log.angles.map(|angles| self.angles("the current", angles));
        let landings = log.landings.iter().map(|landing| self.landing(landing));
        let checked = Log {
            angles: angles.transpose().blame("current")?,
            charges: log.charges,
            landings: landings.collect::<Result<_>>().blame("landings")?,
        };
        let (cannon, gearing) = (self.cannon.clone(), self.gearing.clone());
        let why = match Gunner::new(cannon, shooter, gearing, &checked, orders) {
            Ok(gunner) => {
                return Ok(gunner.among(Surroundings {
                    walls: self.walls.clone(),
                    land: self.site.as_ref().map(|site| site.land.clone()),
                }));
            }
            Err(NotReady::Physics(cause)) => return Err(Error::new(cause)),
            Err(NotReady::Landing(BadLanding::Unreachable(index))) => {
                let Landing { pitch, landed, .. } = log.landings[index];
                format!("no shot at pitch {}° can fall at {landed}", fixed(pitch, 2))
            }
            Err(NotReady::Landing(BadLanding::OffLine(index, degrees))) => {
                let (landed, degrees) = (log.landings[index].landed, short(degrees, 0));
                format!("{landed} is {degrees}° off the line of fire; check the mount and the yaw")
            }
        };
        wrong("landings", why)
    }

    fn landing(&self, landing: &Landing) -> Result<lobshot_cannons::Landing> {
        let allowed = self.cannon.shell.least_charges()..=MAX_CHARGES;
        let charges = given_within("charges", landing.charges.or(self.spec.charges), allowed)?;
        if charges.is_none() && matches!(self.cannon.weapon, Weapon::BigCannon { .. }) {
            return wrong("landings", "give the charges that the shot was fired with");
        }
        let [pitch, yaw] = self.angles("a shot's", [landing.pitch, landing.yaw])?;
        let landed = place("the place", landing.landed)?;
        Ok(lobshot_cannons::Landing {
            pitch,
            yaw,
            charges,
            landed,
        })
    }

    fn angles(&self, whose: &str, [pitch, yaw]: [f64; 2]) -> Result<[f64; 2]> {
        let [lowest, highest] = self.assumed.cannon.pitch_limits;
        let pitch = self.cannon.pitch_range.settled(pitch);
        Ok([
            named_within(&format!("{whose} pitch"), pitch, lowest..=highest)?,
            named_within(&format!("{whose} yaw"), yaw, -360.0..=360.0)?,
        ])
    }
}

/// What is doubtful about a description that makes sense.
fn doubts(spec: &GunSpec, cannon: &Cannon, shell: &str) -> Vec<Warning> {
    let (version, newest) = (cannon.version(), ModVersion::NEWEST);
    let mut warnings = Vec::new();
    if version > newest {
        let doubt =
            format!("{version} is newer than this lobshot, which takes it to fly like {newest}");
        warnings.push(Warning::new(Topic::Version, doubt));
    }
    if spec.dimension.is_some() && !version.has_dimensions() {
        let doubt = "before 0.5.2 shells fly alike in every dimension";
        warnings.push(Warning::new(Topic::Version, doubt));
    }
    if spec.drag.is_some_and(|drag| drag >= 0.9) && version.drag_is_loss() {
        let meant = short(1.0 - cannon.shell.drag, 6);
        let doubt =
            format!("from 5.5.0 drag is the fraction lost in a tick, so {meant} is likely meant");
        warnings.push(Warning::new(Topic::Physics, doubt));
    }
    if shell == World::GRAPESHOT {
        let doubt = "grapeshot is aimed roughly, at the middle of its pellets, which spread wider than the scatter shown";
        warnings.push(Warning::new(Topic::Physics, doubt));
    }
    warnings
}

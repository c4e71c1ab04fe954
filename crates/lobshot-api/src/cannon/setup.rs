//! Checks a description of a cannon, and turns it into the cannon.

use lobshot::{Heading, Shape, Shooter};
use lobshot_cannons::datapack::Ids;
use lobshot_cannons::fuze::{Burst, FuzeKind};
use lobshot_cannons::{
    BadLanding, Cannon, CreateVersion, Gearing, Gunner, Log, MAX_CHARGES, ModVersion, NotReady,
    Orders, Rounding, Steering, Surroundings, Weapon, World,
};
use serde::Serialize;

use super::checks::{Blame, named_within, place, within, wrong};
use super::datapacks::{self, Datapack, DatapackReport};
use super::parts;
use super::spec::{GunLog, GunSpec, Landing};
use super::warning::{Topic, Warning};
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
    /// How the mount is brought to its angles.
    pub steering: Steering,
    /// The pitch and yaw that turns count from, unless the cannon is freshly assembled.
    pub current: Option<[f64; 2]>,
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
    /// The summary, what the datapacks did, and the mount's angles, a line each.
    pub fn lines(&self) -> Vec<String> {
        let mut lines = vec![self.summary.clone()];
        lines.extend(self.datapacks.iter().flat_map(DatapackReport::lines));
        let stands = |[pitch, yaw]: [f64; 2]| {
            format!(
                "The mount stands at pitch {}°, yaw {}°.",
                short(pitch, 3),
                short(yaw, 3)
            )
        };
        lines.extend(self.current.map(stands));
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
}

impl Setup {
    pub fn new(spec: &GunSpec, datapacks: &[Datapack]) -> Result<Self> {
        Self::among(spec, datapacks, &[])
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

    /// The same on the land of `world`.
    pub fn in_world(
        spec: &GunSpec,
        datapacks: &[Datapack],
        places: &[(&str, &Option<Place>)],
        world: Option<&Save>,
    ) -> Result<Self> {
        let mut setup = Self::among(&spec.in_world(world), datapacks, places)?;
        let Assumed {
            dimension, pivot, ..
        } = &setup.assumed;
        let site = |world: &Save| world.site(Some(dimension), pivot.map_or(64.0, |pivot| pivot[1]));
        setup.site = world.map(site).transpose()?;
        Ok(setup)
    }

    /// The same in the dimension of further `places`, each with its field, if they name one.
    pub fn among(
        spec: &GunSpec,
        datapacks: &[Datapack],
        places: &[(&str, &Option<Place>)],
    ) -> Result<Self> {
        let places = [
            &[("gun.mount", &spec.mount), ("gun.pivot", &spec.pivot)],
            places,
        ]
        .concat();
        let (world, reports) = datapacks::world(spec, datapacks)?;
        let version = world.release.version;
        let create = spec
            .create_version
            .as_ref()
            .map_or(Ok(version.usual_create()), |text| {
                let known = CreateVersion::ALL.map(CreateVersion::name);
                CreateVersion::parse(text).ok_or_else(|| {
                    names::unknown("Create version", text, known).in_field("gun.create_version")
                })
            })?;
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
        let mut cannon = Cannon::new(
            &world,
            weapon,
            shell,
            mount,
            within("gun.length", length, 1..=MAX_LENGTH)?,
        );
        cannon.barrels = spec
            .barrels
            .map(|barrels| within("gun.barrels", barrels, 0..=MAX_LENGTH))
            .transpose()?;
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
        if let Some(flaw) = cannon.flaw() {
            let is_length = matches!(flaw, lobshot_cannons::Flaw::TooLong { .. });
            return wrong(
                if is_length {
                    "gun.length"
                } else {
                    "gun.breech"
                },
                flaw,
            );
        }
        let gearing = Gearing {
            rounding: Rounding::of(version, create),
            rpm: parts::rpm(spec, mount.has_shafts())?,
            tolerance_deg: within(
                "gun.tolerance",
                spec.tolerance.unwrap_or(Gearing::USUAL_TOLERANCE_DEG),
                0.0..=10.0,
            )?,
        };
        let mut warnings = doubts(spec, &cannon, &shell_id);
        let ids = Ids {
            shell: &shell_id,
            propellant: &weapon_id,
            autocannon_material: &weapon_id,
            dimension: &dimension_id,
            fluid: &fluid,
        };
        let of_files = datapacks::check_files(&world, &reports, &cannon, ids)?;
        warnings.extend(
            of_files
                .iter()
                .map(|line| Warning::new(Topic::Datapack, line)),
        );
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
        let assumed = Assumed {
            summary: crate::text::printable(&summary).into_owned(),
            mod_version: version.to_string(),
            create_version: create.name(),
            weapon: weapon.kind().name(),
            shell: shell_id,
            material: if weapon.kind().is_autocannon() {
                Some(weapon_id)
            } else {
                cannon.build.material.clone()
            },
            dimension: dimension_id,
            facing: facing.name(),
            pivot,
            spawn_distance: cannon.spawn_distance(),
            pitch_limits: [
                cannon.pitch_range.lowest_deg,
                cannon.pitch_range.highest_deg,
            ],
            steering: Steering::of(&cannon, &gearing),
            current: None,
            gravity: air.gravity,
            drag: air.loss,
            quadratic_drag: air.quadratic,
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
            site: None,
        })
    }

    /// `point` of `field`, on the world's ground if it has only X and Z.
    pub fn grounded(&self, field: &str, point: Coordinates) -> Result<Coordinates> {
        let grounded = self
            .site
            .as_ref()
            .map_or(Ok(point), |site| site.grounded(point));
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
        let burst = Burst {
            kind: FuzeKind::Timed,
            height: 0.0,
        };
        Orders {
            charges: self.spec.charges,
            burst: burst
                .kind
                .fits(self.cannon.shell.fuze_well)
                .then_some(burst),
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
        named_within(
            "the number of landings",
            log.landings.len(),
            0..=MAX_LANDINGS,
        )
        .blame("landings")?;
        let landings = log.landings.iter().map(|landing| self.landing(landing));
        let checked = Log {
            angles: log
                .angles
                .map(|angles| self.heading("the current", angles))
                .transpose()
                .blame("current")?,
            landings: landings.collect::<Result<_>>().blame("landings")?,
        };
        let gunner = Gunner::new(
            self.cannon.clone(),
            shooter,
            self.gearing.clone(),
            &checked,
            orders,
        );
        let surroundings = Surroundings {
            walls: self.walls.clone(),
            land: self.site.as_ref().map(|site| site.land.clone()),
        };
        let gunner = gunner.map(|gunner| gunner.among(surroundings));
        gunner.or_else(|fault| match fault {
            NotReady::Physics(cause) => Err(Error::new(cause)),
            NotReady::Landing(BadLanding::Unreachable(index)) => {
                let Landing { pitch, landed, .. } = log.landings[index];
                wrong(
                    "landings",
                    format!("no shot at pitch {}° can fall at {landed}", fixed(pitch, 2)),
                )
            }
            NotReady::Landing(BadLanding::OffLine(index, degrees)) => {
                let (landed, degrees) = (log.landings[index].landed, short(degrees, 0));
                wrong(
                    "landings",
                    format!(
                        "{landed} is {degrees}° off the line of fire; check the mount and the yaw"
                    ),
                )
            }
        })
    }

    fn landing(&self, landing: &Landing) -> Result<lobshot_cannons::Landing> {
        let charges = match (landing.charges.or(self.spec.charges), self.cannon.weapon) {
            (Some(charges), _) => within(
                "charges",
                charges,
                self.cannon.shell.least_charges()..=MAX_CHARGES,
            )?,
            (None, Weapon::BigCannon { .. }) => {
                return wrong("landings", "give the charges that the shot was fired with");
            }
            (None, _) => 0,
        };
        Ok(lobshot_cannons::Landing {
            heading: self.heading("a shot's", [landing.pitch, landing.yaw])?,
            charges,
            point: place("the place", landing.landed)?,
        })
    }

    fn heading(&self, whose: &str, [pitch, yaw]: [f64; 2]) -> Result<Heading> {
        let [lowest, highest] = self.assumed.pitch_limits;
        // The game's float32 steps can leave a mount a hair beyond its limit.
        let nearest = pitch.clamp(lowest, highest);
        let pitch = if (pitch - nearest).abs() < 1e-3 {
            nearest
        } else {
            pitch
        };
        Ok(Heading {
            pitch_deg: named_within(&format!("{whose} pitch"), pitch, lowest..=highest)?,
            yaw_deg: named_within(&format!("{whose} yaw"), yaw, -360.0..=360.0)?,
        })
    }
}

/// What is doubtful about a description that makes sense.
fn doubts(spec: &GunSpec, cannon: &Cannon, shell: &str) -> Vec<Warning> {
    let (version, newest) = (cannon.version(), ModVersion::NEWEST);
    let mut warnings = Vec::new();
    let mut warn = |kind, message: &str| warnings.push(Warning::new(kind, message));
    if version > newest {
        warn(
            Topic::Version,
            &format!("{version} is newer than this lobshot, which takes it to fly like {newest}"),
        );
    }
    if spec.dimension.is_some() && !version.has_dimensions() {
        warn(
            Topic::Version,
            "before 0.5.2 shells fly alike in every dimension",
        );
    }
    if spec.drag.is_some_and(|drag| drag >= 0.9) && version.drag_is_loss() {
        let meant = short(1.0 - cannon.shell.drag, 6);
        warn(
            Topic::Physics,
            &format!("from 5.5.0 drag is the fraction lost in a tick, so {meant} is likely meant"),
        );
    }
    if shell == World::GRAPESHOT {
        warn(
            Topic::Physics,
            "grapeshot is aimed roughly, at the middle of its pellets, which spread wider than the scatter shown",
        );
    }
    warnings
}

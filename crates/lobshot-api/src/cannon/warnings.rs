//! What a player should know before firing.

use lobshot_cannons::{Cannon, Hazard, Load, ModVersion, Rounding, Weapon, World};
use serde::Serialize;

use super::battery::Battery;
use super::setup::Setup;
use super::{Assumed, CannonShot, GunSpec};
use crate::Place;
use crate::numbers::{fixed, short};
use crate::text::printable;

/// Beyond this many blocks a shell may leave the chunks that its gunner keeps loaded.
const LOADED_BLOCKS: f64 = 96.0;

/// Something that may spoil a shot.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Warning {
    /// A name for programs: `burst`, `jam`, `shatter`, `material`, `scatter`, `chunks`, `turning`,
    /// `fuze`, `ship`, `version`, `physics` or `datapack`.
    pub kind: &'static str,
    /// One line for the player.
    pub message: String,
}

impl Warning {
    pub(super) fn new(kind: &'static str, message: impl AsRef<str>) -> Self {
        Self {
            kind,
            message: printable(message.as_ref()).into_owned(),
        }
    }
}

/// "1 charge", "5 charges".
pub(super) fn count(number: u32, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

pub(super) fn hazard_name(hazard: &Hazard) -> &'static str {
    hazard.name()
}

pub(super) fn of_setup(
    spec: &GunSpec,
    world: &World,
    cannon: &Cannon,
    assumed: &Assumed,
) -> Vec<Warning> {
    let mut warnings = Vec::new();
    let version = world.release.version;
    if version > ModVersion::NEWEST {
        let newest = ModVersion::NEWEST;
        warnings.push(Warning::new(
            "version",
            format!("{version} is newer than this lobshot, which takes it to fly like {newest}"),
        ));
    }
    if spec.dimension.is_some() && !version.has_dimensions() {
        warnings.push(Warning::new(
            "version",
            "before 0.5.2 shells fly alike in every dimension",
        ));
    }
    if spec.drag.is_some_and(|drag| drag >= 0.9) && version.drag_is_loss() {
        warnings.push(Warning::new(
            "physics",
            format!(
                "from 5.5.0 drag is the fraction lost in a tick, so {} is likely meant",
                short(1.0 - cannon.shell.drag, 6)
            ),
        ));
    }
    if assumed.shell == World::GRAPESHOT {
        warnings.push(Warning::new("physics", "grapeshot is aimed roughly, at the middle of its cloud of pellets, which spreads wider than the scatter shown"));
    }
    warnings
}

impl Setup {
    pub fn hazard_warnings(&self, load: &Load) -> Vec<Warning> {
        let charges = load.charges.map_or_else(
            || "this load".to_owned(),
            |charges| count(charges, "charge"),
        );
        let material = self
            .assumed
            .material
            .as_deref()
            .unwrap_or("the strongest material");
        let guessed = if self.spec.barrels.is_none() {
            " (guessed from the length)"
        } else {
            ""
        };
        let barrels = count(load.barrels, "block");
        let message = |hazard: &Hazard| match *hazard {
            Hazard::Burst { safe_charges } => {
                format!("{charges} may burst the cannon: {material} stands {safe_charges}")
            }
            Hazard::Jam {
                safe_barrels: Some(most),
            } => {
                format!(
                    "the shell may jam in {barrels} of barrel{guessed}: with {charges}, {material} is safe up to {most}"
                )
            }
            Hazard::Jam { safe_barrels: None } => {
                format!("with {charges} the shell may jam in a barrel of any length")
            }
            Hazard::Surplus { most_charges } => {
                format!("{charges} would wreck the cannon: one load takes {most_charges} at most")
            }
            Hazard::Damp => "a damp first charge does not ignite".to_owned(),
            Hazard::TooLong { blocks, limit } => {
                format!("{charges} would need {blocks} blocks, and a cannon may have {limit}")
            }
            Hazard::Shatter { safe_speed } => {
                format!(
                    "with {charges} `{}` shatters: it stands a speed of {}",
                    self.assumed.shell,
                    short(safe_speed, 2)
                )
            }
        };
        load.hazards
            .iter()
            .map(|hazard| Warning::new(hazard_name(hazard), message(hazard)))
            .collect()
    }

    /// With no material given: which ones stand `load`, weakest first.
    fn material_warning(&self, load: &Load) -> Option<Warning> {
        let (Weapon::BigCannon { propellant, .. }, None) =
            (self.cannon.weapon, &self.assumed.material)
        else {
            return None;
        };
        let charges = load.charges?;
        let stress = f64::from(charges) * propellant.stress;
        let mut strong = self.world.materials_by_strength();
        strong.retain(|(_, material)| material.strength.charges >= stress);
        let names: Vec<&str> = strong.iter().map(|(name, _)| *name).collect();
        let list = match names.split_last().filter(|_| charges > 1)? {
            (last, []) => (*last).to_owned(),
            (last, others) => format!("{} or {last}", others.join(", ")),
        };
        let message = format!("only {list} can stand {charges} charges");
        Some(Warning::new("material", message))
    }

    /// F3+C tells the dimension, and aiming by another one's gravity and drag misses far.
    pub fn dimension_warning(&self, target: &Place) -> Option<Warning> {
        let (copied_in, assumed) = (target.dimension.as_ref()?, &self.assumed.dimension);
        let message = format!(
            "the target was copied in {copied_in}, but the aim is for {assumed}; set the dimension"
        );
        (copied_in != assumed && self.cannon.version().has_dimensions())
            .then(|| Warning::new("physics", message))
    }
}

impl Battery {
    /// The warnings that hold for every target.
    pub fn standing_warnings(&self) -> Vec<Warning> {
        let mut warnings = self.setup.warnings.clone();
        if self.shooter.velocity != [0.0; 3]
            && !self.setup.cannon.version().inherits_ship_velocity()
        {
            warnings.push(Warning::new(
                "ship",
                "before 5.11.4 shells do not take on the ship's velocity, so the aim leaves it out",
            ));
        }
        warnings
    }

    /// The warnings for firing `shot` at a target `distance` blocks away.
    pub fn shot_warnings(&self, shot: &CannonShot, distance: f64) -> Vec<Warning> {
        let (setup, cannon) = (&self.setup, &self.setup.cannon);
        let Some(loaded) = self.loaded(shot.charges) else {
            return Vec::new();
        };
        let load = &loaded.load;
        let mut warnings = setup.hazard_warnings(load);
        warnings.extend(setup.material_warning(load));
        if let (Some(barrels), Some(scatter)) = (load.tightest_barrels, shot.scatter) {
            let mut longer = cannon.clone();
            longer.barrels = Some(barrels);
            let longer = longer.load(load.charges.unwrap_or(0));
            let jams = setup.assumed.material.is_some()
                && longer
                    .hazards
                    .iter()
                    .any(|hazard| matches!(hazard, Hazard::Jam { .. }));
            warnings.push(Warning::new("scatter", format!(
                "a barrel of {} scatters shells by ±{} blocks to the side; {barrels} would tighten that to ±{}{}",
                count(load.barrels, "block"),
                fixed(scatter.across, 1),
                fixed(scatter.across * longer.spread / load.spread, 1),
                if jams { ", but may jam" } else { "" },
            )));
        }
        if shot.gearshifts.is_some()
            && shot
                .reached
                .as_ref()
                .is_some_and(|reached| !reached.within_tolerance)
        {
            let remedy = match setup.rounding {
                Rounding::Exact => "a gearshift turns the mount in steps of 0.125°",
                _ => "add a slower speed",
            };
            warnings.push(Warning::new(
                "turning",
                format!(
                    "no five instructions come within {}° of the aim; {remedy}",
                    setup.tolerance_deg
                ),
            ));
        }
        if shot.fuze.is_none() {
            warnings.extend(
                self.fuze
                    .limits(cannon.version())
                    .map(|limits| Warning::new("fuze", limits)),
            );
        }
        if distance > LOADED_BLOCKS {
            warnings.push(Warning::new(
                "chunks",
                "shells stall in unloaded chunks, so keep the whole path loaded",
            ));
        }
        warnings
    }
}

impl CannonShot {
    /// Its hazards for a table, such as `may burst or jam`; nothing for a safe load.
    pub fn hazard_words(&self) -> String {
        if self.hazards.is_empty() {
            String::new()
        } else {
            format!("may {}", self.hazards.join(" or "))
        }
    }
}

//! The mod's data: shells, propellants, materials, dimensions and mount limits.

use std::collections::BTreeMap;

use crate::catalogue::Catalogue;
use crate::config::ServerConfig;
use crate::datapack::Notes;
use crate::mount::{MountKind, PitchRange, WeaponKind};
use crate::safety::Breech;
use crate::shipped;
use crate::version::{ModVersion, Release};

/// The physics of one server: what a release ships, and then what datapacks make of it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct World {
    /// The release that the server runs.
    pub release: Release,
    /// The server's settings.
    pub config: ServerConfig,
    /// Everything that can be fired.
    pub shells: Catalogue<Shell>,
    /// What drives a big cannon's shell.
    pub propellants: Catalogue<Propellant>,
    /// What big cannons are made of.
    pub materials: Catalogue<Material>,
    /// What autocannons are made of.
    pub autocannon_materials: Catalogue<AutocannonMaterial>,
    /// Dimensions.
    pub dimensions: Catalogue<Dimension>,
    /// What each fluid adds to the dimension's drag multiplier.
    pub fluids: Catalogue<f64>,
    /// The strength of each breech, by its material's id.
    pub(crate) breeches: BTreeMap<(String, Breech), Strength>,
    /// What is wrong with the datapacks' files, for the guns that they bear on.
    pub(crate) notes: Notes,
    /// Pitch limits that datapacks set. The last for a mount and a weapon holds.
    pub(crate) pitch_ranges: Vec<((MountKind, WeaponKind), PitchRange)>,
}

/// Anything that is fired.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Shell {
    /// The size of its gravity, in blocks per tick².
    pub gravity: f64,
    /// The mod's `drag`: see [`ModVersion::drag_is_loss`].
    pub drag: f64,
    /// Whether drag grows with the square of speed.
    pub quadratic_drag: bool,
    /// Speed that it adds to a big cannon's charges, in blocks per tick.
    pub added_power: f64,
    /// Below this speed, in blocks per tick, it stays in a big cannon.
    pub least_power: f64,
    /// Whether a barrel that is too long can jam it.
    pub can_jam: bool,
    /// Above this speed, in blocks per tick, it shatters.
    pub shatters_above: Option<f64>,
    /// Its speed from a drop mortar, in blocks per tick.
    pub mortar_power: f64,
    /// Its spread from a drop mortar.
    pub mortar_spread: f64,
    /// Ticks after which it vanishes, whatever fired it.
    pub lifetime: Option<f64>,
    /// What fires it; `None` for an add-on's shell, which may fit anything.
    pub fired_by: Option<WeaponKind>,
    /// Where it takes a fuze.
    pub fuze_well: FuzeWell,
}

/// Where a shell takes a fuze.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FuzeWell {
    /// Solid shot takes none.
    None,
    /// Every fuze works.
    Nose,
    /// Only a timer works.
    Base,
}

/// A powder charge, or one level of a cartridge.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Propellant {
    /// Speed from each, in blocks per tick.
    pub power: f64,
    /// Spread from each.
    pub spread: f64,
    /// Stress on the cannon from each, in powder charges.
    pub stress: f64,
    /// How many fit in one block of the bore.
    pub per_block: u32,
    /// The most blocks of it in one load, if there is a limit.
    pub most_blocks: Option<u32>,
    /// Whether it ignites as the first charge.
    pub ignites: bool,
    /// What is left of power, spread and stress when it is damp.
    pub(crate) damp_factor: f64,
    /// Whether it still ignites as the first charge when it is damp.
    pub(crate) ignites_damp: bool,
}

impl Propellant {
    /// The most charges, or cartridge levels, that the mod allows in one load.
    pub fn most_charges(&self) -> u32 {
        (self.most_blocks).map_or(u32::MAX, |blocks| blocks.saturating_mul(self.per_block))
    }
}

/// The stress that a material or a breech stands, in powder charges.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Strength {
    /// On the server's release.
    pub charges: f64,
    /// On a release before 5.11, which made steel and nethersteel stronger.
    pub before_5_11: f64,
}

impl Strength {
    /// A strength that is the same on every release.
    pub(crate) fn of(charges: f64) -> Self {
        Self {
            charges,
            before_5_11: charges,
        }
    }

    pub(crate) fn min(self, other: Self) -> Self {
        Self {
            charges: self.charges.min(other.charges),
            before_5_11: self.before_5_11.min(other.before_5_11),
        }
    }

    pub(crate) fn less(self, penalty: f64) -> Self {
        Self {
            charges: (self.charges - penalty).max(0.0),
            before_5_11: (self.before_5_11 - penalty).max(0.0),
        }
    }
}

/// What a big cannon is made of.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Material {
    /// Spread taken off by each block that the shell passes.
    pub spread_reduction: f64,
    /// The spread that no barrel removes.
    pub least_spread: f64,
    /// The stress that it stands.
    pub strength: Strength,
    /// Strength lost by a cannon that is welded, in powder charges.
    pub weld_penalty: f64,
    /// Blocks per tick needed for each block of bore, lest the shell jam. Infinite for logs.
    pub least_speed_per_block: f64,
}

impl Material {
    /// Whether a shell at `speed`, in blocks per tick, is sure to get through `barrels`.
    pub(crate) fn clears(&self, speed: f64, barrels: u32) -> bool {
        // The mod divides in single precision, which decides a barrel right at the limit.
        barrels == 0 || f64::from(speed as f32 / barrels as f32) >= self.least_speed_per_block
    }

    /// The most barrels that a shell at `speed` is sure to get through, if any are safe.
    pub(crate) fn safe_barrels(&self, speed: f64) -> Option<u32> {
        let about = (speed / self.least_speed_per_block).round() as u32;
        let most = about - u32::from(!self.clears(speed, about));
        self.least_speed_per_block.is_finite().then_some(most)
    }
}

/// What an autocannon is made of. "Barrels" are its blocks ahead of the breech.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct AutocannonMaterial {
    /// Blocks per tick, before any barrel.
    pub base_speed: f64,
    /// Blocks per tick gained in each barrel.
    pub speed_per_barrel: f64,
    /// How many barrels add speed.
    pub speeding_barrels: f64,
    /// The most barrels that a round gets through.
    pub most_barrels: f64,
    /// Ticks that a round lives.
    pub lifetime: f64,
    /// Spread before any barrel.
    pub base_spread: f64,
    /// Spread taken off by each barrel.
    pub spread_reduction: f64,
}

/// How a dimension scales flight.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Dimension {
    /// Multiplies gravity.
    pub gravity_multiplier: f64,
    /// Multiplies the speed lost in a tick.
    pub drag_multiplier: f64,
}

impl Dimension {
    /// The overworld, and any dimension that no file mentions.
    pub const PLAIN: Self = Self {
        gravity_multiplier: 1.0,
        drag_multiplier: 1.0,
    };
}

impl World {
    /// The shell that bursts into pellets as it leaves the muzzle. Its entry describes the pellets.
    pub const GRAPESHOT: &str = "bag_of_grapeshot";

    /// What `release` ships.
    pub fn new(release: Release) -> Self {
        let version = release.version;
        Self {
            release,
            config: ServerConfig::new(version),
            shells: shipped::shells(version),
            propellants: shipped::propellants(version),
            materials: shipped::materials(release),
            autocannon_materials: shipped::autocannon_materials(version),
            dimensions: shipped::dimensions(version),
            fluids: shipped::fluids(version),
            breeches: shipped::breeches(release),
            notes: Notes::default(),
            pitch_ranges: Vec::new(),
        }
    }

    /// What `propellant` becomes on this server when every charge of it is damp.
    pub fn damp(&self, propellant: Propellant) -> Propellant {
        let factor = if self.config.damp_weakens {
            propellant.damp_factor
        } else {
            1.0
        };
        Propellant {
            power: propellant.power * factor,
            spread: propellant.spread * factor,
            stress: propellant.stress * factor,
            ignites: propellant.ignites_damp || !self.config.damp_blocks_ignition,
            ..propellant
        }
    }

    /// The big cannon materials, weakest first.
    pub fn materials_by_strength(&self) -> Vec<(&str, &Material)> {
        let mut materials = Vec::<(&str, &Material)>::new();
        for (name, material) in self.materials.iter() {
            let place = materials
                .partition_point(|(_, other)| other.strength.charges <= material.strength.charges);
            materials.insert(place, (name, material));
        }
        materials
    }

    /// How far `mount` lets `weapon` pitch.
    pub fn pitch_range(&self, mount: MountKind, weapon: WeaponKind) -> PitchRange {
        let set = (self.pitch_ranges.iter()).rfind(|(of, _)| *of == (mount, weapon));
        set.map_or_else(|| mount.shipped_pitch_range(weapon), |(_, range)| *range)
    }
}

impl Shell {
    /// The fewest charges that a big cannon fires it with: none, if it brings its own power.
    pub fn least_charges(&self) -> u32 {
        u32::from(self.added_power <= 0.0)
    }

    /// Whether `weapon` can fire it.
    pub fn fits(&self, weapon: WeaponKind) -> bool {
        match self.fired_by {
            None => true,
            Some(WeaponKind::DropMortar) => !weapon.is_autocannon(),
            Some(own) => own == weapon || own.is_autocannon() && weapon.is_autocannon(),
        }
    }

    /// An ordinary shell of `version`, of no particular weapon.
    pub(crate) fn ordinary(version: ModVersion) -> Self {
        let modern = version >= ModVersion::V5_5_0;
        Self {
            gravity: 0.05,
            drag: if modern { 0.01 } else { 0.99 },
            quadratic_drag: false,
            added_power: 0.0,
            least_power: 1.0,
            can_jam: true,
            shatters_above: None,
            mortar_power: 3.0,
            mortar_spread: 0.1,
            lifetime: None,
            fired_by: None,
            fuze_well: FuzeWell::Nose,
        }
    }
}

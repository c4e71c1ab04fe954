//! What each way of loading a cannon does: its speed, its spread and its dangers.

use crate::cannon::{Cannon, Weapon};
use crate::safety::{Hazard, Need};
use crate::version::ModVersion;
use crate::world::{AutocannonMaterial, Material, Propellant};

/// The most charges in one load.
pub const MAX_CHARGES: u32 = 100;

/// The most charges that the mod's own strongest cannon stands.
const USUAL_MOST_CHARGES: u32 = 10;

/// What one way of loading the cannon does.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Load {
    /// Powder charges or cartridge levels; `None` for a weapon that takes neither.
    pub charges: Option<u32>,
    /// Muzzle speed, in blocks per tick.
    pub speed: f64,
    /// Blocks that the shell travels in the bore.
    pub barrels: u32,
    /// Blocks that hold propellant. Each must be a chamber, since a charge may burst a barrel.
    pub chambers: u32,
    /// Blocks of bore that must lie behind the pivot to hold it. The breech comes after them.
    pub blocks_behind_pivot: u32,
    /// The mod's spread at the muzzle: of the materials that the needs allow, the widest.
    pub spread: f64,
    /// What may go wrong, however the cannon is built.
    pub hazards: Vec<Hazard>,
    /// What the build must be for nothing else to go wrong. Any one of them is enough, and there
    /// are none if every build that fits the description will do.
    pub needs: Vec<Need>,
}

impl Cannon {
    /// What `charges` do. Weapons that take none ignore the number.
    pub fn load(&self, charges: u32) -> Load {
        let mut load = match self.weapon {
            Weapon::BigCannon { propellant } => self.big_load(propellant, charges),
            Weapon::Autocannon { material, .. } => self.autocannon_load(material),
            Weapon::DropMortar => Load {
                speed: self.shell.mortar_power,
                spread: self.shell.mortar_spread,
                ..Load::default()
            },
        };
        load.speed *= self.speed_factor;
        load
    }

    /// Every load up to the most that a cannon of any material stands, or that was `asked` for,
    /// weakest first.
    pub fn loads(&self, asked: Option<u32>) -> Vec<Load> {
        let Weapon::BigCannon { propellant } = self.weapon else {
            return vec![self.load(0)];
        };
        let by_strength = self.greatest_strength() / propellant.stress;
        // Where nothing can burst, the bore is what limits a load.
        let stood = if by_strength.is_finite() {
            by_strength as u32
        } else {
            self.length.saturating_sub(1).max(USUAL_MOST_CHARGES)
        };
        let most = stood.min(propellant.most_charges()).clamp(1, MAX_CHARGES);
        // A shell that brings its own power flies without charges, but only on request.
        let least = asked.map_or(1, |asked| asked.min(1));
        (least..=most.max(asked.unwrap_or(0)))
            .map(|charges| self.load(charges))
            .collect()
    }

    fn big_load(&self, propellant: Propellant, charges: u32) -> Load {
        let powder = (0..charges).fold(0.0, |sum, _| sum + propellant.power as f32);
        let speed = f64::from(powder + self.shell.added_power as f32);
        let chambers = charges.div_ceil(propellant.per_block.max(1));
        let loaded_blocks = chambers.saturating_add(1);
        let barrels = self
            .barrels
            .unwrap_or(self.length.saturating_sub(loaded_blocks));
        let bore = loaded_blocks.saturating_add(barrels);
        let blocks_behind_pivot = bore.saturating_sub(self.length);

        let verdict = self.judge(charges, propellant.stress, speed, barrels);
        let mut hazards = verdict.hazards;
        let most_charges = propellant.most_charges();
        if charges > most_charges {
            hazards.insert(0, Hazard::Surplus { most_charges });
        }
        if charges > 0 && !propellant.ignites {
            hazards.insert(0, Hazard::Damp);
        }
        if let Some(safe_speed) = self.shell.shatters_above.filter(|&most| speed > most) {
            hazards.push(Hazard::Shatter { safe_speed });
        }
        let (blocks, limit) = (bore.saturating_add(1), self.config.length_limit());
        // A cannon that is already past the usual limit stands on a server that has raised it.
        if blocks_behind_pivot > 0 && self.length <= limit && blocks > limit {
            hazards.push(Hazard::TooLong { blocks, limit });
        }

        let own_block = u32::from(self.version() >= ModVersion::V0_5_4);
        let passed = f64::from(barrels) + f64::from(own_block);
        let start = f64::from(charges) * propellant.spread;
        let spread = |material: &Material| {
            (start - passed * material.spread_reduction).max(material.least_spread)
        };
        let spreads = verdict.sound.iter().map(|make| spread(&make.material));
        Load {
            charges: Some(charges),
            speed,
            barrels,
            chambers,
            blocks_behind_pivot,
            spread: spreads.reduce(f64::max).unwrap_or(start),
            hazards,
            needs: verdict.needs,
        }
    }

    fn autocannon_load(&self, material: AutocannonMaterial) -> Load {
        let barrels = self.barrels.unwrap_or(self.length.saturating_sub(1));
        let count = f64::from(barrels);
        let speed =
            material.base_speed + material.speed_per_barrel * count.min(material.speeding_barrels);
        let mut hazards = Vec::new();
        if count > material.most_barrels && self.shell.can_jam && !self.config.failure_disabled {
            hazards.push(Hazard::Jam {
                safe_barrels: Some(material.most_barrels as u32),
            });
        }
        Load {
            speed: f64::from(speed as f32),
            barrels,
            spread: (material.base_spread - count * material.spread_reduction).max(0.0),
            hazards,
            ..Load::default()
        }
    }

    /// The standard deviation of each component of the launch velocity, as a fraction of the speed.
    pub fn launch_error(&self, load: &Load) -> f64 {
        // Minecraft 1.19 swapped a Gaussian for the difference of two uniform draws.
        let per_spread = if self.release.minecraft.is_some_and(|minor| minor <= 18) {
            0.0075
        } else {
            0.017_227_5 / 6f64.sqrt()
        };
        per_spread * load.spread
    }
}

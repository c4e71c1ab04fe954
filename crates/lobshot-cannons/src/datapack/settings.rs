//! Applies the keys of `createbigcannons-server.toml`.

use serde_json::{Map, Value};

use super::keys::Keys;
use super::topics::Applied;
use super::{DatapackError, Report};
use crate::safety::Breech;
use crate::version::ModVersion;
use crate::world::{Strength, World};

/// A server config's tables and keys, as TOML or JSON holds them.
pub type Settings = Map<String, Value>;

/// The tables of the server's config. The client's has none of them.
const TABLES: [&str; 4] = ["failure", "cannons", "munitions", "compat"];

impl World {
    /// Applies the server config called `file`. A key that it leaves out keeps its value.
    ///
    /// # Errors
    /// If a value has the wrong type, or the file is some other config. The world is then as it was.
    pub fn configure(&mut self, file: &str, settings: &Settings) -> Result<Report, DatapackError> {
        let mut leaves = Map::new();
        for table in TABLES
            .iter()
            .filter_map(|name| settings.get(*name)?.as_object())
        {
            flatten(table, &mut leaves);
        }
        if leaves.is_empty() {
            let problem = "is not the mod's server config, createbigcannons-server.toml: it has no [failure], [cannons] or [munitions] table";
            return Err(DatapackError::of_file(file, problem));
        }
        let mut keys = Keys::new(file, "server", "", leaves);
        let mut world = self.clone();
        current_keys(&mut world, &mut keys)?;
        if world.release.version < ModVersion::V0_5_3_A {
            early_keys(&mut world, &mut keys)?;
        }
        *self = world;
        Ok(keys.report)
    }
}

/// Keys have moved between tables over the years, but those that matter have kept unique names.
fn flatten(table: &Settings, leaves: &mut Settings) {
    for (key, value) in table {
        match value {
            Value::Object(inner) => flatten(inner, leaves),
            _ => drop(leaves.insert(key.clone(), value.clone())),
        }
    }
}

/// Sets `slot` from a key that the game keeps in single precision, and writes with its error.
fn size(keys: &mut Keys<'_>, key: &str, slot: &mut f64) -> Applied {
    match keys.number(key)? {
        Some(value) if value as f32 != *slot as f32 => keys.size(key, slot, value),
        _ => Ok(()),
    }
}

fn current_keys(world: &mut World, keys: &mut Keys<'_>) -> Applied {
    let (version, config) = (world.release.version, &mut world.config);
    let mut max_length = config.length_limit();
    for (key, slot, least) in [
        ("maxCannonLength", &mut max_length, 3),
        ("dropMortarDelay", &mut config.drop_mortar_delay, 0),
        (
            "proximityFuzeArmingTime",
            &mut config.proximity.arming_ticks,
            0,
        ),
        ("proximityFuzeScale", &mut config.proximity.radius, 1),
    ] {
        keys.count(key, slot, *slot, least)?;
    }
    config.max_length = Some(max_length);
    for (key, slot) in [
        ("overloadBurstChance", &mut config.burst_chance),
        ("squibChance", &mut config.jam_chance),
        ("impactFuzeDetonationChance", &mut config.impact_chance),
        ("proximityFuzeSpacing", &mut config.proximity.spacing),
    ] {
        size(keys, key, slot)?;
    }
    for (key, slot) in [
        ("disableAllCannonFailure", &mut config.failure_disabled),
        ("projectilesCanChunkload", &mut config.chunkloading),
        (
            "dampPropellantBlocksStartingIgnition",
            &mut config.damp_blocks_ignition,
        ),
        ("dampPropellantWeakensPropellant", &mut config.damp_weakens),
    ] {
        keys.flag(key, slot, *slot)?;
    }
    if version.inherits_ship_velocity() {
        let slot = &mut config.inherits_ship_velocity;
        keys.flag("sableProjectilesInheritPhysicsObjectVelocity", slot, *slot)?;
    }
    // The game holds these to the ranges that the file's comments give.
    config.impact_chance = config.impact_chance.min(1.0);
    config.proximity.radius = config.proximity.radius.min(10);
    config.proximity.spacing = config.proximity.spacing.clamp(0.5, 2.0);
    Ok(())
}

/// Up to 0.5.3 the config held what later moved into datapacks.
fn early_keys(world: &mut World, keys: &mut Keys<'_>) -> Applied {
    for (id, name) in [
        ("powder_charge", "powderCharge"),
        ("big_cartridge", "bigCartridge"),
    ] {
        let Some(propellant) = world.propellants.get_mut(id) else {
            continue;
        };
        size(keys, &format!("{name}Strength"), &mut propellant.power)?;
        size(keys, &format!("{name}Stress"), &mut propellant.stress)?;
        size(keys, &format!("{name}Spread"), &mut propellant.spread)?;
        if propellant.most_blocks.is_some() {
            let levels = &mut propellant.per_block;
            keys.count("maxBigCartridgePower", levels, *levels, 1)?;
        }
    }
    if let Some(stone) = world.shells.get_mut("mortar_stone") {
        keys.limit(
            "maximumMortarStonePowderCharges",
            &mut stone.shatters_above,
            2.0,
        )?;
    }
    if world.release.version < ModVersion::V0_5_2_A {
        let mut most = Some(4.0);
        keys.limit("slidingBreechStrength", &mut most, 4.0)?;
        for ((_, breech), strength) in &mut world.breeches {
            if *breech != Breech::Screw {
                *strength = Strength::of(most.unwrap_or(f64::INFINITY));
            }
        }
    }
    Ok(())
}

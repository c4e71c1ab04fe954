//! What each kind of file sets. The numbers are the mod's values for missing keys.

use serde_json::Value;

use super::keys::Keys;
use super::{DatapackError, PackWarning, Topic, mounts, short_id};
use crate::catalogue::Catalogue;
use crate::mount::MountKind;
use crate::safety::Breech;
use crate::version::ModVersion;
use crate::world::{AutocannonMaterial, Dimension, Material, Propellant, Shell, Strength, World};

pub(super) type Applied = Result<(), DatapackError>;

/// Every load is judged against every material, so their number is bounded.
const MAX_MATERIALS: usize = 32;

/// The id of what a file called `id` describes, unless that is nothing that a gun can use.
pub(super) fn subject(topic: Topic, id: &str) -> Option<&str> {
    match (topic, id) {
        // The bag lasts one tick; it is the pellets that fly.
        (Topic::Shell, World::GRAPESHOT) => None,
        (Topic::Shell, "grapeshot" | "grapeshot_burst") => Some(World::GRAPESHOT),
        // These are the fragments of a shell that has burst.
        (Topic::Shell, _) if id.ends_with("_burst") => None,
        (Topic::Shell, "shrapnel" | "fluid_blob") => None,
        // The mod's jar holds sample files that describe nothing real.
        _ if id.starts_with("example_createbigcannons:") => None,
        _ => Some(id),
    }
}

/// Applies one file. If it is broken, the world is left as it was.
pub(super) fn apply(topic: Topic, world: &mut World, keys: &mut Keys<'_>) -> Applied {
    let version = world.release.version;
    match topic {
        Topic::Shell => edit(
            &mut world.shells,
            keys,
            Shell::ordinary(version),
            |entry, keys| shell(version, entry, keys),
        ),
        // Add-ons keep rocket parts in this folder too.
        Topic::Propellant if keys.subject.contains(':') && !keys.has("strength") => Ok(()),
        Topic::Propellant => {
            let blank = world.propellants["powder_charge"];
            let blank = Propellant {
                most_blocks: None,
                ..blank
            };
            edit(&mut world.propellants, keys, blank, |entry, keys| {
                propellant(version, entry, keys)
            })
        }
        Topic::Compatibility => match world.propellants.get_mut(&keys.subject) {
            Some(entry) => compatibility(version, entry, keys),
            None => Ok(()),
        },
        Topic::Dimension => edit(&mut world.dimensions, keys, Dimension::PLAIN, dimension),
        Topic::Fluid | Topic::FluidTag => edit(&mut world.fluids, keys, 0.0, |drag, keys| {
            keys.size("fluid_drag", drag, 0.0)
        }),
        Topic::AutocannonMaterial => {
            let blank = world.autocannon_materials["steel"];
            edit(
                &mut world.autocannon_materials,
                keys,
                blank,
                autocannon_material,
            )
        }
        Topic::Material => {
            if world.materials.len() >= MAX_MATERIALS
                && !world.materials.contains_key(&keys.subject)
            {
                let problem = format!("is past the limit of {MAX_MATERIALS} materials");
                return Err(DatapackError::of_file(keys.file, problem));
            }
            let blank = world.materials["steel"];
            edit(&mut world.materials, keys, blank, |entry, keys| {
                material(version, entry, keys)
            })
        }
        Topic::Breech => breech(world, keys),
        Topic::Mount => mounts::apply(world, keys, &[MountKind::Mount, MountKind::UpsideDown]),
        Topic::FixedMount => mounts::apply(world, keys, &[MountKind::Fixed]),
        Topic::Carriage => mounts::apply(world, keys, &[MountKind::Carriage]),
    }
}

/// Lists a new `id` whose file is broken, so that a gun which names it is told of the file and not
/// of an unknown name.
pub(super) fn reserve(topic: Topic, world: &mut World, id: &str) {
    fn reserve<T>(catalogue: &mut Catalogue<T>, id: &str, blank: T) {
        catalogue.get_or_insert(id, blank);
    }
    match topic {
        Topic::Shell => reserve(
            &mut world.shells,
            id,
            Shell::ordinary(world.release.version),
        ),
        Topic::Propellant => {
            let blank = world.propellants["powder_charge"];
            reserve(&mut world.propellants, id, blank);
        }
        Topic::Dimension => reserve(&mut world.dimensions, id, Dimension::PLAIN),
        Topic::Fluid | Topic::FluidTag => reserve(&mut world.fluids, id, 0.0),
        Topic::AutocannonMaterial => {
            let blank = world.autocannon_materials["steel"];
            reserve(&mut world.autocannon_materials, id, blank);
        }
        Topic::Material if world.materials.len() < MAX_MATERIALS => {
            // Without strength it is never offered as a way to stand a load.
            let strength = Strength::of(0.0);
            let blank = Material {
                strength,
                ..world.materials["steel"]
            };
            reserve(&mut world.materials, id, blank);
        }
        _ => {}
    }
}

/// Lets `change` rewrite the entry that the file describes; a new one starts as `blank`.
fn edit<T: Copy>(
    catalogue: &mut Catalogue<T>,
    keys: &mut Keys<'_>,
    blank: T,
    change: impl FnOnce(&mut T, &mut Keys<'_>) -> Applied,
) -> Applied {
    let known = catalogue.get(&keys.subject).copied();
    let mut entry = known.unwrap_or_else(|| keys.added(blank));
    change(&mut entry, keys)?;
    catalogue.insert(keys.subject.clone(), entry);
    Ok(())
}

fn shell(version: ModVersion, shell: &mut Shell, keys: &mut Keys<'_>) -> Applied {
    let file = keys.file.to_owned();
    let gravity = keys.number("gravity")?.unwrap_or(-0.05);
    if gravity > 0.0 {
        let file = file.clone();
        keys.report
            .warnings
            .push(PackWarning::UpwardGravity { file });
    }
    keys.set("gravity", &mut (0.0 - shell.gravity), gravity.min(0.0));
    shell.gravity = gravity.min(0.0).abs();
    drag(version, shell, keys)?;

    let is_add_on = shell.fired_by.is_none();
    let lifetime = keys.number("lifetime")?;
    if keys.subject == World::GRAPESHOT && version >= ModVersion::V5_5_0 {
        // The pellets' ticks follow the one in the bag.
        let mut ticks = shell.lifetime.map_or(20.0, |ticks| ticks - 1.0);
        keys.whole("lifetime", &mut ticks, Some(1.0))?;
        shell.lifetime = Some(ticks.max(1.0) + 1.0);
    } else if is_add_on {
        let ticks = lifetime.map(f64::trunc).filter(|&ticks| ticks > 0.0);
        keys.set("lifetime", &mut shell.lifetime, ticks);
    } else if lifetime.is_some() {
        keys.caveat = Some(PackWarning::UnreadLifetime { file: file.clone() });
    }
    // These are the marks of CBC More Shells and CBC Modern Warfare.
    if is_add_on && (keys.has("initial_vel") || keys.subject.ends_with("_mediumshell")) {
        keys.caveat = Some(PackWarning::OwnGun { file });
    }
    if version < ModVersion::V0_5_3_B {
        return Ok(());
    }

    keys.size("added_charge_power", &mut shell.added_power, 0.0)?;
    keys.size("minimum_charge_power", &mut shell.least_power, 1.0)?;
    keys.flag("can_squib", &mut shell.can_jam, true)?;
    if is_add_on || keys.subject == "drop_mortar_shell" {
        keys.whole("mortar_power", &mut shell.mortar_power, Some(3.0))?;
        keys.size("mortar_spread", &mut shell.mortar_spread, 0.1)?;
    }
    if is_add_on || keys.subject == "mortar_stone" {
        let default = if is_add_on { -1.0 } else { 2.0 };
        keys.limit("max_charges", &mut shell.shatters_above, default)?;
    }
    Ok(())
}

fn drag(version: ModVersion, shell: &mut Shell, keys: &mut Keys<'_>) -> Applied {
    let file = keys.file.to_owned();
    if version.drag_is_loss() {
        keys.size("drag", &mut shell.drag, 0.0)?;
        if shell.drag >= 0.9 {
            keys.report.warnings.push(PackWarning::OldDrag { file });
        }
        return keys.flag("quadratic_drag", &mut shell.quadratic_drag, false);
    }
    let kept = keys.number("drag")?.unwrap_or(0.99);
    if kept < 0.9 {
        keys.report.warnings.push(PackWarning::NewDrag { file });
    }
    keys.set("drag", &mut shell.drag, kept.clamp(0.9, 1.0));
    Ok(())
}

fn propellant(version: ModVersion, propellant: &mut Propellant, keys: &mut Keys<'_>) -> Applied {
    keys.size("strength", &mut propellant.power, 2.0)?;
    keys.size("added_spread", &mut propellant.spread, 1.0)?;
    keys.size("added_stress", &mut propellant.stress, 1.0)?;
    let levels = "maximum_power_levels";
    if keys.subject == "big_cartridge" || keys.subject.contains(':') && keys.has(levels) {
        keys.count(levels, &mut propellant.per_block, 4, 1)?;
        propellant.most_blocks = Some(propellant.most_blocks.unwrap_or(1).min(1));
    }
    if version >= ModVersion::V5_8_0 {
        keys.size(
            "damp_ammo_strength_debuff",
            &mut propellant.damp_factor,
            0.5,
        )?;
        let mut fails = !propellant.ignites_damp;
        keys.flag("damp_ammo_doesnt_ignite_as_starter", &mut fails, true)?;
        propellant.ignites_damp = !fails;
    }
    Ok(())
}

/// How many blocks of a propellant may share a load. lobshot does not mix propellants, so only the
/// entry for the propellant itself counts.
fn compatibility(version: ModVersion, propellant: &mut Propellant, keys: &mut Keys<'_>) -> Applied {
    let is_own = |entry: &&Value| entry["type"].as_str().map(short_id) == Some(&keys.subject);
    let own = match keys.object.get("propellant") {
        Some(Value::Array(entries)) => entries.iter().rfind(is_own).and_then(Value::as_object),
        Some(_) => return Err(keys.broken("propellant", "must be a list".to_owned())),
        None => None,
    };
    // Unlike other files, these add to the one beneath them unless they say otherwise.
    if own.is_none() && keys.object.get("replace") != Some(&Value::Bool(true)) {
        return Ok(());
    }
    keys.object = own.cloned().unwrap_or_default();
    let (key, first) = if version >= ModVersion::V5_11_0 {
        ("maximum_amount_ahead", 1)
    } else {
        ("maximum_amount", 0)
    };
    let amount = keys.number(key)?.filter(|&amount| amount >= 0.0);
    let mut most = amount.map(|amount| amount as u32 + first);
    if keys.subject == "big_cartridge" || propellant.per_block > 1 {
        most = Some(most.unwrap_or(1).min(1));
    }
    let shown = |most: Option<u32>| most.map_or(-1, |most| i64::from(most) - i64::from(first));
    keys.set(key, &mut shown(propellant.most_blocks), shown(most));
    propellant.most_blocks = most;
    Ok(())
}

fn dimension(dimension: &mut Dimension, keys: &mut Keys<'_>) -> Applied {
    keys.size("gravity_multiplier", &mut dimension.gravity_multiplier, 1.0)?;
    keys.size("drag_multiplier", &mut dimension.drag_multiplier, 1.0)
}

fn autocannon_material(material: &mut AutocannonMaterial, keys: &mut Keys<'_>) -> Applied {
    keys.size("base_speed", &mut material.base_speed, 1.0)?;
    keys.size(
        "speed_increase_per_barrel",
        &mut material.speed_per_barrel,
        0.5,
    )?;
    keys.whole(
        "max_speed_increases",
        &mut material.speeding_barrels,
        Some(2.0),
    )?;
    keys.size("base_spread", &mut material.base_spread, 3.0)?;
    keys.size(
        "spread_reduction_per_barrel",
        &mut material.spread_reduction,
        0.5,
    )?;
    keys.whole("projectile_lifetime", &mut material.lifetime, None)?;
    keys.whole("maximum_barrel_length", &mut material.most_barrels, None)?;
    // The mod raises these to its own least values.
    material.base_speed = material.base_speed.max(0.1);
    material.lifetime = material.lifetime.max(1.0);
    material.most_barrels = material.most_barrels.max(1.0);
    Ok(())
}

fn material(version: ModVersion, material: &mut Material, keys: &mut Keys<'_>) -> Applied {
    if version >= ModVersion::V0_5_4 {
        keys.size("minimum_spread", &mut material.least_spread, 0.05)?;
        keys.size(
            "spread_reduction_per_barrel",
            &mut material.spread_reduction,
            1.0,
        )?;
    }
    let has_new_keys = version >= ModVersion::V0_5_3_A;
    let [old_key, new_key] = ["max_safe_charges", "max_safe_propellant_stress"];
    let is_new = has_new_keys && (keys.has(new_key) || !keys.has(old_key));
    let mut charges = material.strength.charges;
    keys.whole(
        if is_new { new_key } else { old_key },
        &mut charges,
        Some(2.0),
    )?;
    material.strength = Strength::of(charges);
    if has_new_keys {
        keys.whole("weld_stress_penalty", &mut material.weld_penalty, Some(0.0))?;
    }

    let key = "minimum_velocity_per_barrel";
    let ratio = keys
        .number("squib_ratio_barrels")?
        .zip(keys.number("squib_ratio_propellant")?);
    let least = match (keys.number(key)?.filter(|_| has_new_keys), ratio) {
        (Some(least), _) => least,
        // Later releases still read the old pair of keys, but the other way up.
        (None, Some((barrels, powder))) if has_new_keys && powder > 0.0 => barrels / powder,
        (None, Some((barrels, powder))) if !has_new_keys && barrels > 0.0 => {
            powder.max(1.0) / barrels
        }
        (None, Some(_)) => -1.0,
        (None, None) => 1.0,
    };
    // A negative value means that any shot may jam.
    let before = Some(material.least_speed_per_block).filter(|least| least.is_finite());
    let least = if least < 0.0 { -1.0 } else { least };
    keys.set(key, &mut before.unwrap_or(-1.0), least);
    material.least_speed_per_block = if least < 0.0 { f64::INFINITY } else { least };
    Ok(())
}

/// The material and the kind of the breech block called `id`, if a cannon can be fired with it.
pub(super) fn breech_of(id: &str) -> Option<(&str, Breech)> {
    let (material, kind) = id.strip_suffix("_breech")?.rsplit_once('_')?;
    let breech = match kind {
        "screw" => Breech::Screw,
        "sliding" => Breech::Sliding,
        "quickfiring" => Breech::QuickFiring,
        _ => return None,
    };
    let is_unfinished = material.starts_with("unbored_") || material.starts_with("incomplete_");
    (!is_unfinished).then_some((material, breech))
}

fn breech(world: &mut World, keys: &mut Keys<'_>) -> Applied {
    let Some((material, breech)) = breech_of(&keys.subject) else {
        return Ok(());
    };
    let block = (material.to_owned(), breech);
    let known = world.breeches.get(&block).map(|strength| strength.charges);
    let mut charges = known.unwrap_or_else(|| keys.added(0.0));
    keys.whole("breech_strength", &mut charges, None)?;
    world.breeches.insert(block, Strength::of(charges));
    Ok(())
}

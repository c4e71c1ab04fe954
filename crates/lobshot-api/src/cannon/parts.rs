//! Each part of a cannon, from the fields of its description.

use lobshot_cannons::datapack::short_id;
use lobshot_cannons::{
    Catalogue, Dimension, MAX_RPM, ModVersion, MountKind, Shell, TICK_SECONDS, Weapon, WeaponKind,
    World,
};

use super::checks::{Blame, named_within, place, within, wrong};
use super::{GunSpec, MAX_CHARGES, MAX_SPEEDS};
use crate::{Result, names};

pub(super) fn look_up<T: Copy>(
    kind: &str,
    given: &str,
    catalogue: &Catalogue<T>,
) -> Result<(String, T)> {
    let choices = catalogue
        .iter()
        .map(|(id, entry)| (id.as_str(), (id, entry)));
    let (id, entry) = names::choose(kind, short_id(given.trim()), choices)?;
    Ok((id.clone(), *entry))
}

/// The weapon, and the id of its material if one was named.
pub(super) fn weapon(spec: &GunSpec, world: &World) -> Result<(Weapon, Option<String>)> {
    let mortar = spec.drop_mortar == Some(true);
    let loaded = spec.charges.is_some() || spec.charge_power.is_some() || spec.propellant.is_some();
    if loaded && (mortar || spec.autocannon.is_some()) {
        return wrong(
            "gun.charges",
            format!(
                "{} takes no charges",
                if mortar {
                    "a drop mortar"
                } else {
                    "an autocannon"
                }
            ),
        );
    }
    let handles = spec.handles == Some(true);
    if let Some(name) = &spec.autocannon {
        if mortar || spec.material.is_some() {
            return wrong(
                "gun.autocannon",
                "an autocannon has its own material, and is no drop mortar or big cannon",
            );
        }
        let (id, material) = look_up("autocannon material", name, &world.autocannon_materials)
            .blame("gun.autocannon")?;
        return Ok((Weapon::Autocannon { material, handles }, Some(id)));
    }
    if handles {
        return wrong("gun.handles", "only an autocannon has handles");
    }
    let (id, _) = look_up(
        "material",
        spec.material.as_deref().unwrap_or("steel"),
        &world.materials,
    )
    .blame("gun.material")?;
    let id = spec.material.is_some().then_some(id);
    if mortar {
        return Ok((Weapon::DropMortar, id));
    }
    let propellant = spec.propellant.as_deref().unwrap_or("powder_charge");
    let (_, mut propellant) =
        look_up("propellant", propellant, &world.propellants).blame("gun.propellant")?;
    if let Some(power) = spec.charge_power {
        propellant.power = within(
            "gun.charge_power",
            power.speed(TICK_SECONDS),
            0.001..=1000.0,
        )?;
    }
    if spec.damp == Some(true) {
        propellant = world.damp(propellant);
    }
    Ok((Weapon::BigCannon { propellant }, id))
}

pub(super) fn shell(spec: &GunSpec, world: &World, weapon: WeaponKind) -> Result<(String, Shell)> {
    let usual = match weapon {
        WeaponKind::BigCannon => "he_shell",
        WeaponKind::DropMortar => "drop_mortar_shell",
        _ => "ap_autocannon",
    };
    let (id, mut shell) = look_up(
        "shell",
        spec.shell.as_deref().unwrap_or(usual),
        &world.shells,
    )
    .blame("gun.shell")?;
    if !shell.fits(weapon) {
        match weapon {
            WeaponKind::BigCannon => {
                return wrong(
                    "gun.shell",
                    format!("`{id}` is an autocannon round; give the autocannon's material too"),
                );
            }
            _ => {
                return wrong(
                    "gun.shell",
                    format!("`{id}` does not fit this weapon; try `{usual}`"),
                );
            }
        }
    }
    if let Some(charges) = spec.charges {
        within(
            "gun.charges",
            charges,
            u32::from(shell.added_power <= 0.0)..=MAX_CHARGES,
        )?;
    }
    if let Some(gravity) = spec.gravity {
        shell.gravity = named_within(
            "gravity (a positive size)",
            gravity.acceleration(TICK_SECONDS),
            0.0..=1000.0,
        )
        .blame("gun.gravity")?;
    }
    let loses = world.release.version.drag_is_loss();
    shell.quadratic_drag = spec.quadratic_drag.unwrap_or(shell.quadratic_drag);
    if shell.quadratic_drag && !loses {
        return wrong(
            "gun.quadratic_drag",
            "quadratic drag exists only from 5.5.0",
        );
    }
    shell.drag = match spec.drag {
        None => shell.drag,
        Some(drag) if loses => named_within(
            "drag (from 5.5.0 the fraction lost in a tick, such as 0.01)",
            drag,
            0.0..=1.0,
        )
        .blame("gun.drag")?,
        Some(drag) => named_within(
            "drag (before 5.5.0 the fraction kept in a tick, such as 0.99)",
            drag,
            0.9..=1.0,
        )
        .blame("gun.drag")?,
    };
    Ok((id, shell))
}

pub(super) fn dimension(spec: &GunSpec, world: &World) -> Result<(String, Dimension)> {
    let given = spec.dimension.as_deref().unwrap_or("overworld").trim();
    let id = match short_id(&given.to_ascii_lowercase()) {
        short @ ("nether" | "end") => format!("the_{short}"),
        _ => given.to_owned(),
    };
    match look_up("dimension", &id, &world.dimensions) {
        // The mod treats a dimension that no file mentions like the overworld.
        Err(_) if short_id(&id).contains(':') => Ok((id, Dimension::PLAIN)),
        Err(_) => Err(names::unknown(
            "dimension",
            given,
            world
                .dimensions
                .keys()
                .map(|id| id.trim_start_matches("the_")),
        )
        .in_field("gun.dimension")),
        found => found,
    }
}

pub(super) fn mount(spec: &GunSpec, version: ModVersion) -> Result<MountKind> {
    let Some(name) = &spec.mount_type else {
        return Ok(MountKind::default());
    };
    let kind = names::choose(
        "mount type",
        name,
        MountKind::ALL.map(|kind| (kind.name(), kind)),
    )
    .blame("gun.mount_type")?;
    if let Some(added) = kind.missing_until(version) {
        return wrong(
            "gun.mount_type",
            format!(
                "mount type `{}` exists only from {added}, not in {version}",
                kind.name()
            ),
        );
    }
    Ok(kind)
}

pub(super) fn pivot(spec: &GunSpec, kind: MountKind) -> Result<Option<[f64; 3]>> {
    match (spec.mount, spec.pivot) {
        (Some(_), Some(_)) => wrong("gun.pivot", "give the mount or the pivot, not both"),
        (Some(mount), None) => {
            let [x, y, z] = place("gun.mount", mount)?.map(|value| value.floor() + 0.5);
            Ok(Some([x, y + kind.pivot_height(), z]))
        }
        (None, pivot) => pivot.map(|pivot| place("gun.pivot", pivot)).transpose(),
    }
}

pub(super) fn rpm(spec: &GunSpec, mount: MountKind) -> Result<Vec<i32>> {
    let speeds = spec.rpm.clone().unwrap_or_default();
    if speeds.len() > MAX_SPEEDS {
        return wrong(
            "gun.rpm",
            format!(
                "rpm: {} speeds are more than the limit of {MAX_SPEEDS}",
                speeds.len()
            ),
        );
    }
    if let Some(bad) = speeds
        .iter()
        .find(|rpm| !(1..=MAX_RPM).contains(&rpm.unsigned_abs()))
    {
        return wrong(
            "gun.rpm",
            format!("rpm must be from 1 to {MAX_RPM}, or the negative of that, not `{bad}`"),
        );
    }
    if !speeds.is_empty() && !mount.has_shafts() {
        return wrong(
            "gun.rpm",
            format!("rpm: no shaft turns a mount of type `{}`", mount.name()),
        );
    }
    Ok(speeds)
}

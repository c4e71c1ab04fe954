//! The pitch limits in `cannon_mounts/`, which a mount's block state chooses among.

use serde_json::Value;

use super::DatapackError;
use super::keys::Keys;
use super::topics::Applied;
use crate::mount::{Facing, MountKind, PitchRange, WeaponKind};
use crate::world::World;

/// Applies a file that holds the limits of one weapon on each of `mounts`.
pub(super) fn apply(world: &mut World, keys: &mut Keys<'_>, mounts: &[MountKind]) -> Applied {
    let is_named = |kind: &WeaponKind| kind.name() == keys.subject;
    let Some(weapon) = WeaponKind::ALL.into_iter().find(is_named) else {
        return Ok(());
    };
    let file = Value::Object(std::mem::take(&mut keys.object));
    let version = world.release.version;
    let mut ranges = Vec::new();
    for &mount in mounts
        .iter()
        .filter(|mount| mount.missing_until(version).is_none())
    {
        // A fixed mount's dial stops short of whatever its file allows.
        let widest = match mount {
            MountKind::Fixed => MountKind::FIXED_LIMIT_DEG,
            _ => 90.0,
        };
        let (mut depression, mut elevation) = (widest, widest);
        // The way that the mount's block faces is not known, so the limits hold for every way.
        for facing in Facing::ALL {
            let [down, up] = limits(variant(&file, keys.text, mount, facing), keys)?;
            (depression, elevation) = (depression.min(down), elevation.min(up));
        }
        if -depression > elevation {
            return Err(keys.broken("pitch_range", "allows no pitch at all".to_owned()));
        }
        keys.subject = match mount {
            MountKind::Mount => weapon.name().to_owned(),
            _ => format!("{} ({})", weapon.name(), mount.name()),
        };
        let before = world.pitch_range(mount, weapon);
        keys.set(
            "maximum_depression",
            &mut (0.0 - before.lowest_deg),
            depression,
        );
        keys.set("maximum_elevation", &mut { before.highest_deg }, elevation);
        let range = PitchRange {
            lowest_deg: 0.0 - depression,
            highest_deg: elevation,
        };
        ranges.push(((mount, weapon), range));
    }
    world.pitch_ranges.extend(ranges);
    Ok(())
}

/// The part of `file` for a mount: the first variant under its block's id that matches its state,
/// or else the top of the file.
fn variant<'a>(file: &'a Value, text: &str, mount: MountKind, facing: Facing) -> &'a Value {
    let holds = |condition: &str| match condition.split_once('=') {
        // The property names the side that the mount stands on.
        Some(("vertical_direction", side)) => (side == "up") == (mount == MountKind::UpsideDown),
        Some(("facing", way)) => way == facing.name(),
        Some(("assembly_powered" | "fire_powered", powered)) => powered == "true",
        _ => condition.is_empty(),
    };
    let variants = file["createbigcannons:cannon_mount"].as_object();
    let variants = variants
        .filter(|_| mount.has_shafts())
        .into_iter()
        .flatten();
    variants
        .filter(|(conditions, _)| conditions.split(',').all(holds))
        // A parsed object has lost the order of its keys. A real file has a handful that match.
        .take(16)
        .min_by_key(|(conditions, _)| text.find(&format!("\"{conditions}\"")))
        .map_or(file, |(_, variant)| variant)
}

/// The greatest depression and elevation in `variant`, in degrees.
fn limits(variant: &Value, keys: &mut Keys<'_>) -> Result<[f64; 2], DatapackError> {
    let Some(range) = variant["pitch_range"].as_object() else {
        // The mod takes a missing range as a mount that cannot pitch.
        keys.object.clear();
        return Ok([0.0; 2]);
    };
    keys.object = range.clone();
    let degrees = |key| {
        let degrees = keys.number(key)?;
        degrees.ok_or_else(|| keys.broken(key, "is required".to_owned()))
    };
    Ok([
        degrees("maximum_depression")?,
        degrees("maximum_elevation")?,
    ])
}

//! Each part of a cannon, from the fields of its description.

use lobshot_cannons::datapack::short_id;
use lobshot_cannons::{
    BadMount, Breech, Build, Catalogue, Dimension, Facing, MAX_CHARGES, MAX_RPM, ModVersion,
    MountBlock, MountKind, Shell, TICK_SECONDS, Weapon, WeaponKind, World,
};

use super::checks::{Blame, given_within, named_within, one_of, place, within, wrong};
use super::spec::GunSpec;
use crate::text::quoted;
use crate::{Place, Result, names};

/// The most speeds that gearshifts may choose from.
const MAX_SPEEDS: usize = 8;

pub(super) fn look_up<T: Clone>(
    kind: &str,
    given: &str,
    catalogue: &Catalogue<T>,
) -> Result<(String, T)> {
    let choices = catalogue
        .iter()
        .map(|(id, entry)| (id.as_str(), (id, entry)));
    let (id, entry) = names::choose(kind, short_id(given.trim()), choices)?;
    Ok((id.clone(), entry.clone()))
}

/// The weapon, and the id of its propellant or of an autocannon's material.
pub(super) fn weapon(spec: &GunSpec, world: &World) -> Result<(Weapon, String)> {
    let (mortar, handles) = (spec.drop_mortar == Some(true), spec.handles == Some(true));
    let loaded = spec.charges.is_some() || spec.charge_power.is_some() || spec.propellant.is_some();
    if loaded && (mortar || spec.autocannon.is_some()) {
        let weapon = if mortar {
            "a drop mortar"
        } else {
            "an autocannon"
        };
        return wrong("gun.charges", format!("{weapon} takes no charges"));
    }
    if let Some(name) = &spec.autocannon {
        if mortar || spec.material.is_some() {
            return wrong(
                "gun.autocannon",
                "an autocannon has its own material, and is no drop mortar or big cannon",
            );
        }
        let (id, material) = look_up("autocannon material", name, &world.autocannon_materials)
            .blame("gun.autocannon")?;
        return Ok((Weapon::Autocannon { material, handles }, id));
    }
    if handles {
        return wrong("gun.handles", "only an autocannon has handles");
    }
    if mortar {
        return Ok((Weapon::DropMortar, String::new()));
    }
    let name = spec.propellant.as_deref().unwrap_or("powder_charge");
    let (id, mut propellant) =
        look_up("propellant", name, &world.propellants).blame("gun.propellant")?;
    let power = spec.charge_power.map(|power| power.speed(TICK_SECONDS));
    let power = given_within("gun.charge_power", power, 0.001..=1000.0)?;
    propellant.power = power.unwrap_or(propellant.power);
    if spec.damp == Some(true) {
        propellant = world.damp(propellant);
    }
    Ok((Weapon::BigCannon { propellant }, id))
}

pub(super) fn build(spec: &GunSpec, world: &World) -> Result<Build> {
    let material = |name| look_up("material", name, &world.materials).blame("gun.material");
    let material = spec.material.as_deref().map(material).transpose()?;
    let breech = spec.breech.as_deref();
    Ok(Build {
        material: material.map(|(id, _)| id),
        breech: one_of("gun.breech", breech, Breech::ALL, Breech::name)?,
        welded: spec.welded == Some(true),
    })
}

pub(super) fn shell(spec: &GunSpec, world: &World, weapon: WeaponKind) -> Result<(String, Shell)> {
    let usual = weapon.usual_shell();
    let name = spec.shell.as_deref().unwrap_or(usual);
    let (id, mut shell) = look_up("shell", name, &world.shells).blame("gun.shell")?;
    if !shell.fits(weapon) {
        let why = match weapon {
            WeaponKind::BigCannon => {
                "is an autocannon round; give the autocannon's material too".to_owned()
            }
            _ => format!("does not fit this weapon; try `{usual}`"),
        };
        return wrong("gun.shell", format!("`{id}` {why}"));
    }
    given_within(
        "gun.charges",
        spec.charges,
        shell.least_charges()..=MAX_CHARGES,
    )?;
    if let Some(gravity) = spec.gravity {
        let gravity = gravity.acceleration(TICK_SECONDS);
        shell.gravity = named_within("gravity (a positive size)", gravity, 0.0..=1000.0)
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
    if let Some(drag) = spec.drag {
        let (name, least) = match loses {
            true => (
                "drag (from 5.5.0 the fraction lost in a tick, such as 0.01)",
                0.0,
            ),
            false => (
                "drag (before 5.5.0 the fraction kept in a tick, such as 0.99)",
                0.9,
            ),
        };
        shell.drag = named_within(name, drag, least..=1.0).blame("gun.drag")?;
    }
    Ok((id, shell))
}

/// The gun's dimension. Those of the `pasted` places, each with its field, must agree with it.
pub(super) fn dimension(
    spec: &GunSpec,
    world: &World,
    pasted: &[(&str, &Option<Place>)],
) -> Result<(String, Dimension)> {
    let mut named = pasted
        .iter()
        .filter_map(|(field, place)| Some((*field, place.as_ref()?.dimension.as_deref()?)));
    let given = spec
        .dimension
        .as_deref()
        .or(named.clone().next().map(|(_, id)| id));
    let given = given.unwrap_or("overworld").trim();
    let id = crate::place::dimension(given);
    let (id, dimension) = match look_up("dimension", &id, &world.dimensions) {
        Ok(found) => found,
        // The mod treats a dimension that no file mentions like the overworld.
        Err(_) if id.contains(':') => (id, Dimension::PLAIN),
        Err(_) => {
            let known = world
                .dimensions
                .keys()
                .map(|id| id.trim_start_matches("the_"));
            return Err(names::unknown("dimension", given, known).in_field("gun.dimension"));
        }
    };
    match named.find(|(_, other)| *other != id) {
        Some((field, other)) => wrong(
            field,
            format!("a pasted line is in {other}, but the gun is in {id}"),
        ),
        None => Ok((id, dimension)),
    }
}

/// The kind of mount, the way that the cannon was built, and its pivot if it has a place.
pub(super) fn mount(
    spec: &GunSpec,
    version: ModVersion,
) -> Result<(MountKind, Facing, Option<[f64; 3]>)> {
    let (kind, facing) = (spec.mount_type.as_deref(), spec.facing.as_deref());
    let kind = one_of("gun.mount_type", kind, MountKind::ALL, MountKind::name)?;
    let facing = one_of("gun.facing", facing, Facing::ALL, Facing::name)?;
    let pasted = spec.mount.as_ref().and_then(|mount| mount.block.as_ref());
    let seen = pasted.and_then(|block| MountBlock::new(short_id(&block.id), |key| block.get(key)));
    if let (Some(block), None) = (pasted, seen) {
        let id = quoted(&block.id);
        return wrong(
            "gun.mount",
            format!("{id} is no cannon mount; copy the mount's own block, or give the pivot"),
        );
    }
    let mount = MountBlock::described(kind, facing, seen, version).or_else(|bad| match bad {
        BadMount::OtherKind(seen, given) => {
            let (seen, given) = (seen.name(), given.name());
            wrong(
                "gun.mount_type",
                format!("the pasted mount's type is `{seen}`, not `{given}`"),
            )
        }
        BadMount::Crosswise(way) => {
            let way = way.name();
            wrong(
                "gun.facing",
                format!("the pasted mount cannot hold a cannon that faces {way}"),
            )
        }
        BadMount::TooNew(kind, added) => {
            let name = kind.name();
            wrong(
                "gun.mount_type",
                format!("mount type `{name}` exists only from {added}, not in {version}"),
            )
        }
    })?;
    let pivot = match (&spec.mount, &spec.pivot) {
        (Some(_), Some(_)) => return wrong("gun.pivot", "give the mount or the pivot, not both"),
        (Some(block), None) => Some(mount.pivot(place("gun.mount", block.point)?)),
        (None, Some(pivot)) => Some(place("gun.pivot", pivot.point)?),
        (None, None) => None,
    };
    Ok((mount.kind, mount.facing.unwrap_or_default(), pivot))
}

/// The first yaw, and the last one counted on clockwise from it; `None` for a whole turn.
pub(super) fn yaw_limits(spec: &GunSpec, mount: MountKind) -> Result<Option<[f64; 2]>> {
    let Some([first, last]) = spec.yaw_limits else {
        return Ok(None);
    };
    if mount == MountKind::Fixed {
        return wrong("gun.yaw_limits", "a fixed mount has yaw limits of its own");
    }
    let span = within("gun.yaw_limits", last, -360.0..=720.0)?
        - within("gun.yaw_limits", first, -360.0..=360.0)?;
    Ok((span < 360.0).then_some([first, first + span.rem_euclid(360.0)]))
}

pub(super) fn rpm(spec: &GunSpec, has_shafts: bool) -> Result<Vec<i32>> {
    let speeds = spec.rpm.clone().unwrap_or_default();
    let why = match speeds
        .iter()
        .find(|rpm| !(1..=MAX_RPM).contains(&rpm.unsigned_abs()))
    {
        Some(bad) => {
            format!("rpm must be from 1 to {MAX_RPM}, or the negative of that, not `{bad}`")
        }
        _ if speeds.len() > MAX_SPEEDS => format!(
            "rpm: {} speeds are more than the limit of {MAX_SPEEDS}",
            speeds.len()
        ),
        _ if !speeds.is_empty() && !has_shafts => {
            "rpm: no shaft turns a carriage or a fixed mount".to_owned()
        }
        _ => return Ok(speeds),
    };
    wrong("gun.rpm", why)
}

//! The names that a gun's fields take, for a front end's menus.

use lobshot_cannons::{Options, WeaponKind};

use super::datapacks::{Datapack, world};
use super::spec::GunSpec;
use crate::Result;

/// What `gun` can be given, in its version and with its server's datapacks.
pub fn options(gun: &GunSpec, datapacks: &[Datapack]) -> Result<Options> {
    let (world, _) = world(gun, datapacks)?;
    let weapon = match (&gun.autocannon, gun.drop_mortar) {
        (Some(_), _) => WeaponKind::Autocannon,
        (None, Some(true)) => WeaponKind::DropMortar,
        _ => WeaponKind::BigCannon,
    };
    Ok(world.options(weapon))
}

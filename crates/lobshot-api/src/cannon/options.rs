//! The names that a gun's fields take, for a front end's menus.

use lobshot_cannons::{
    Breech, Catalogue, CreateVersion, Facing, ModVersion, MountKind, WeaponKind,
};
use serde::Serialize;

use super::datapacks::{Datapack, world};
use super::spec::GunSpec;
use crate::Result;

/// Valid values for the fields of a [`GunSpec`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schema", schemars(rename = "GunOptions"))]
#[non_exhaustive]
pub struct Options {
    /// For `mod_version`: one from each span of releases that aim alike, newest first.
    pub mod_versions: Vec<String>,
    /// For `create_version`.
    pub create_versions: Vec<&'static str>,
    /// For `facing`.
    pub facings: Vec<&'static str>,
    /// For `mount_type`.
    pub mount_types: Vec<&'static str>,
    /// For `shell`: those that fit the gun's kind of weapon.
    pub shells: Vec<String>,
    /// For `material`, weakest first.
    pub materials: Vec<String>,
    /// For `breech`.
    pub breeches: Vec<&'static str>,
    /// For `autocannon`.
    pub autocannon_materials: Vec<String>,
    /// For `propellant`.
    pub propellants: Vec<String>,
    /// For `dimension`.
    pub dimensions: Vec<String>,
    /// For `fluid`.
    pub fluids: Vec<String>,
}

/// What `gun` can be given, in its version and with its server's datapacks.
pub fn options(gun: &GunSpec, datapacks: &[Datapack]) -> Result<Options> {
    fn ids<T>(catalogue: &Catalogue<T>) -> Vec<String> {
        catalogue.keys().cloned().collect()
    }
    let (world, _) = world(gun, datapacks)?;
    let weapon = match (&gun.autocannon, gun.drop_mortar) {
        (Some(_), _) => WeaponKind::Autocannon,
        (None, Some(true)) => WeaponKind::DropMortar,
        _ => WeaponKind::BigCannon,
    };
    let materials = world.materials_by_strength();
    let exists = |kind: &MountKind| kind.missing_until(world.release.version).is_none();
    Ok(Options {
        mod_versions: ModVersion::DISTINCT
            .iter()
            .map(ToString::to_string)
            .collect(),
        create_versions: CreateVersion::ALL.map(CreateVersion::name).into(),
        facings: Facing::ALL.map(Facing::name).into(),
        mount_types: MountKind::ALL
            .into_iter()
            .filter(exists)
            .map(MountKind::name)
            .collect(),
        shells: ids(&world.shells)
            .into_iter()
            .filter(|id| world.shells[id].fits(weapon))
            .collect(),
        materials: materials
            .iter()
            .map(|(name, _)| (*name).to_owned())
            .collect(),
        breeches: Breech::ALL.map(Breech::name).into(),
        autocannon_materials: ids(&world.autocannon_materials),
        propellants: ids(&world.propellants),
        dimensions: ids(&world.dimensions),
        fluids: ids(&world.fluids),
    })
}

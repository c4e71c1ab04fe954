//! The names that a gun's parts can have on one server, for a front end's menus.

use serde::Serialize;

use crate::catalogue::Catalogue;
use crate::mount::{Facing, MountKind, WeaponKind};
use crate::safety::Breech;
use crate::version::{CreateVersion, ModVersion};
use crate::world::World;

/// Valid values for the fields of a gun.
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

impl World {
    /// What a `weapon` of this kind can be given here.
    pub fn options(&self, weapon: WeaponKind) -> Options {
        let materials = self.materials_by_strength();
        let exists = |kind: &MountKind| kind.missing_until(self.release.version).is_none();
        Options {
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
            shells: ids(&self.shells)
                .into_iter()
                .filter(|id| self.shells[id].fits(weapon))
                .collect(),
            materials: materials
                .iter()
                .map(|(name, _)| (*name).to_owned())
                .collect(),
            breeches: Breech::ALL.map(Breech::name).into(),
            autocannon_materials: ids(&self.autocannon_materials),
            propellants: ids(&self.propellants),
            dimensions: ids(&self.dimensions),
            fluids: ids(&self.fluids),
        }
    }
}

fn ids<T>(catalogue: &Catalogue<T>) -> Vec<String> {
    catalogue.keys().cloned().collect()
}

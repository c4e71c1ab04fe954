//! Applies a server's datapacks and settings to a [`World`].
//!
//! A broken file does not stop its pack, just as in the game. The world keeps a note of it, and
//! [`World::check_files`] refuses the guns that depend on it.

mod keys;
mod layout;
mod mounts;
mod report;
mod settings;
mod topics;

use std::collections::BTreeMap;

pub use layout::bears_on_aiming;
pub use report::{Change, DatapackError, PackWarning, Report};
pub use settings::Settings;

use crate::cannon::{Cannon, Weapon};
use crate::catalogue::Catalogue;
use crate::mount::MountKind;
use crate::world::World;
use keys::Keys;

/// What a folder's files describe.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Topic {
    Shell,
    Propellant,
    Compatibility,
    Dimension,
    Fluid,
    FluidTag,
    AutocannonMaterial,
    Material,
    Breech,
    Mount,
    FixedMount,
    Carriage,
}

/// What is wrong with the file in force for each subject, and the name of its pack.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Notes(BTreeMap<(Topic, String), (String, PackWarning)>);

/// The ids of what a gun uses, as catalogues hold them. Those that it does not use are empty.
#[derive(Clone, Copy, Debug, Default)]
pub struct Ids<'a> {
    /// Its shell.
    pub shell: &'a str,
    /// A big cannon's propellant.
    pub propellant: &'a str,
    /// An autocannon's material.
    pub autocannon_material: &'a str,
    /// Its dimension.
    pub dimension: &'a str,
    /// The fluid that it fires through.
    pub fluid: &'a str,
}

/// An id as catalogues hold it: without the namespace of the game or of the mod.
pub fn short_id(id: &str) -> &str {
    let own = id.strip_prefix("createbigcannons:");
    own.or_else(|| id.strip_prefix("minecraft:")).unwrap_or(id)
}

impl World {
    /// Applies the datapack called `pack`, given as paths and their text, over whatever came before.
    ///
    /// # Errors
    /// If the files belong to several packs whose order matters. The world is then as it was.
    pub fn apply<'a>(
        &mut self,
        pack: &str,
        files: impl IntoIterator<Item = (&'a str, &'a str)>,
    ) -> Result<Report, DatapackError> {
        let version = self.release.version;
        let mut report = Report::default();
        let files = layout::files_in_force(files, self.release, &mut report.warnings)?;
        if files.is_empty() {
            report.warnings.push(PackWarning::Empty);
        }
        let (mut read, mut unread) = (Vec::new(), Catalogue::default());
        for file in &files {
            if file.folder.is_read_by(version) {
                read.push(file);
            } else {
                unread.get_or_insert(file.folder.path, file.folder.path);
            }
        }
        // A propellant's limits need the propellant, so they come after everything else.
        let is_late = |file: &&&layout::File<'_>| file.folder.topic == Topic::Compatibility;
        let early = read.iter().filter(|file| !is_late(file));
        for file in early.chain(read.iter().filter(is_late)) {
            self.apply_file(pack, file, &mut report);
        }
        let other_version = |folder| PackWarning::OtherVersion { folder, version };
        report
            .warnings
            .extend(unread.values().copied().map(other_version));
        Ok(report)
    }

    fn apply_file(&mut self, pack: &str, file: &layout::File<'_>, report: &mut Report) {
        let topic = file.folder.topic;
        let Some(id) = topics::subject(topic, &file.id) else {
            return;
        };
        let applied = keys::parse(&file.path, file.text).and_then(|object| {
            let mut keys = Keys::new(&file.path, id, file.text, object);
            topics::apply(topic, self, &mut keys)?;
            Ok(keys)
        });
        let note = match applied {
            Ok(keys) => {
                report.changes.extend(keys.report.changes);
                report.added.extend(keys.report.added);
                report.warnings.extend(keys.report.warnings);
                keys.caveat
            }
            Err(error) => {
                topics::reserve(topic, self, id);
                report.warnings.push(PackWarning::Broken(error.clone()));
                Some(PackWarning::Broken(error))
            }
        };
        let subject = (topic, id.to_owned());
        match note {
            Some(note) => self.notes.0.insert(subject, (pack.to_owned(), note)),
            None => self.notes.0.remove(&subject),
        };
    }

    /// The warnings about the files that `cannon` depends on, each with the name of its pack.
    ///
    /// # Errors
    /// The name of the pack and its file, if one of those files is broken.
    pub fn check_files(
        &self,
        cannon: &Cannon,
        ids: Ids<'_>,
    ) -> Result<Vec<(&str, &PackWarning)>, (&str, &DatapackError)> {
        let mut warnings = Vec::new();
        for ((topic, id), (pack, note)) in &self.notes.0 {
            match note {
                _ if !depends_on(cannon, ids, *topic, id) => {}
                PackWarning::Broken(error) => return Err((pack, error)),
                warning => warnings.push((pack.as_str(), warning)),
            }
        }
        Ok(warnings)
    }
}

fn depends_on(cannon: &Cannon, ids: Ids<'_>, topic: Topic, id: &str) -> bool {
    let is_big = matches!(cannon.weapon, Weapon::BigCannon { .. });
    let is_weapon = id == cannon.weapon.kind().name();
    match topic {
        Topic::Shell => id == ids.shell,
        Topic::Propellant | Topic::Compatibility => is_big && id == ids.propellant,
        Topic::Dimension => id == ids.dimension,
        Topic::Fluid | Topic::FluidTag => id == ids.fluid,
        Topic::AutocannonMaterial => id == ids.autocannon_material,
        Topic::Material => is_big && cannon.possible_makes().iter().any(|make| make.id == id),
        Topic::Breech => topics::breech_of(id).is_some_and(|(material, breech)| {
            let makes = cannon.possible_makes();
            is_big && (makes.iter()).any(|make| make.id == material && make.breech == Some(breech))
        }),
        Topic::Mount => is_weapon && cannon.mount.has_shafts(),
        Topic::FixedMount => is_weapon && cannon.mount == MountKind::Fixed,
        Topic::Carriage => is_weapon && cannon.mount == MountKind::Carriage,
    }
}

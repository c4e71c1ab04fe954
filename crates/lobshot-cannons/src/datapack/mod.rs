//! Applies a datapack's files to a [`World`].

mod keys;
mod topics;

use std::fmt;

use serde::Serialize;
use serde_json::Value;

use crate::version::ModVersion;
use crate::world::World;
use keys::Keys;

/// A file that the game would refuse.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DatapackError {
    /// Its path within the pack.
    pub file: String,
    /// The key at fault, unless the whole file is.
    pub key: Option<String>,
    /// What is wrong, worded to follow the file or key.
    pub problem: String,
}

impl fmt::Display for DatapackError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.key {
            Some(key) => write!(out, "{}: `{key}` {}", self.file, self.problem),
            None => write!(out, "{} {}", self.file, self.problem),
        }
    }
}

impl std::error::Error for DatapackError {}

/// One value that a datapack changed.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schema", schemars(rename = "DatapackChange"))]
#[non_exhaustive]
pub struct Change {
    /// The file's path within the pack.
    pub file: String,
    /// What the file describes, such as `he_shell`.
    pub subject: String,
    /// The key.
    pub key: String,
    /// Its value before.
    pub from: Value,
    /// Its value now.
    pub to: Value,
    /// Whether the file leaves the key out, so that the mod's fallback applies.
    pub defaulted: bool,
}

impl fmt::Display for Change {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shown = |value: &Value| {
            value
                .as_f64()
                .map_or_else(|| value.to_string(), |number| number.to_string())
        };
        write!(
            out,
            "{} {}: {} → {}",
            self.subject,
            self.key,
            shown(&self.from),
            shown(&self.to)
        )?;
        if self.defaulted {
            write!(out, " (the file leaves it out)")
        } else {
            Ok(())
        }
    }
}

/// What one datapack did.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Report {
    /// The values that it changed.
    pub changes: Vec<Change>,
    /// The ids of new shells, materials, dimensions and fluids.
    pub added: Vec<String>,
    /// Signs that it was written for another version.
    pub warnings: Vec<String>,
}

type Apply = fn(&mut World, &mut Keys<'_>) -> Result<(), DatapackError>;

/// A folder below `data/<namespace>/`, and the releases that read it.
struct Folder {
    path: &'static str,
    from: ModVersion,
    before: Option<ModVersion>,
    apply: Apply,
}

const fn folder(
    path: &'static str,
    from: ModVersion,
    before: Option<ModVersion>,
    apply: Apply,
) -> Folder {
    Folder {
        path,
        from,
        before,
        apply,
    }
}

#[rustfmt::skip]
const FOLDERS: [Folder; 10] = [
    folder("munition_properties", ModVersion::V0_5_2, Some(ModVersion::V0_5_3_B), topics::shell),
    folder("munition_properties/projectiles", ModVersion::V0_5_3_B, None, topics::shell),
    folder("big_cannon_propellant_properties", ModVersion::V0_5_3_A, Some(ModVersion::V0_5_3_B), topics::propellant),
    folder("munition_properties/block_propellant", ModVersion::V0_5_3_B, None, topics::propellant),
    folder("dimension_munition_properties", ModVersion::V0_5_2, None, topics::dimension),
    folder("fluid_drag", ModVersion::V5_5_0, None, topics::fluid),
    folder("autocannon_materials", ModVersion::V5_5_0, None, topics::autocannon_material),
    folder("big_cannon_materials", ModVersion::V5_5_0, None, topics::material),
    folder("cannon_mounts/block_entities/cannon_mount/createbigcannons", ModVersion::V5_5_0, None, topics::mount),
    folder("cannon_mounts/entities/cannon_carriage/createbigcannons", ModVersion::V5_5_0, None, topics::carriage),
];

/// A file's folder, and the id of what it describes. The pack may be wrapped in other folders.
fn locate(path: &str) -> Option<(&'static Folder, String)> {
    let parts: Vec<&str> = path.strip_suffix(".json")?.split(['/', '\\']).collect();
    let data = parts.iter().rposition(|part| *part == "data")?;
    let [namespace, folder @ .., name] = &parts[data + 1..] else {
        return None;
    };
    let path = folder.join("/");
    // macOS puts a "._" twin beside each file that it zips.
    let folder = FOLDERS
        .iter()
        .find(|folder| folder.path == path && !name.starts_with('.'))?;
    Some((folder, short_id(&format!("{namespace}:{name}")).to_owned()))
}

/// An id as catalogues hold it: without the namespace of the game or of the mod.
pub fn short_id(id: &str) -> &str {
    let own = id.strip_prefix("createbigcannons:");
    own.or_else(|| id.strip_prefix("minecraft:")).unwrap_or(id)
}

/// Whether some release reads the file at `path`. No other file of a pack need be opened.
pub fn bears_on_aiming(path: &str) -> bool {
    locate(path).is_some()
}

impl World {
    /// Applies one datapack, given as paths and their text, over whatever came before.
    ///
    /// # Errors
    /// If a file is broken. The world is then as it was.
    pub fn apply<'a>(
        &mut self,
        files: impl IntoIterator<Item = (&'a str, &'a str)>,
    ) -> Result<Report, DatapackError> {
        let version = self.release.version;
        let mut world = self.clone();
        let mut report = Report::default();
        let mut unread = std::collections::BTreeSet::new();
        for (path, text) in files {
            let Some((folder, subject)) = locate(path) else {
                continue;
            };
            if version >= folder.from && folder.before.is_none_or(|end| version < end) {
                (folder.apply)(
                    &mut world,
                    &mut Keys::parse(path, &subject, text, &mut report)?,
                )?;
            } else {
                unread.insert(folder.path);
            }
        }
        report.warnings.extend(unread.iter().map(|folder| {
            format!("the files in {folder}/ are not applied: they are for another version of the mod than {version}")
        }));
        *self = world;
        Ok(report)
    }
}

//! Which of a pack's files the game reads: its root `data` folder, then its declared overlays.

use std::ops::RangeInclusive;

use serde_json::Value;

use super::{DatapackError, PackWarning, Topic, keys, short_id};
use crate::catalogue::Catalogue;
use crate::version::{ModVersion, Release};

const METADATA: &str = "pack.mcmeta";

/// The pack format of Minecraft 1.21.1. The mod's older versions of the game have no overlays.
const OVERLAY_FORMAT: u64 = 48;

/// A folder below `data/<namespace>/`, and the releases that read it.
pub(super) struct Folder {
    pub path: &'static str,
    from: ModVersion,
    before: Option<ModVersion>,
    pub topic: Topic,
}

const fn folder(
    path: &'static str,
    from: ModVersion,
    before: Option<ModVersion>,
    topic: Topic,
) -> Folder {
    Folder {
        path,
        from,
        before,
        topic,
    }
}

#[rustfmt::skip]
static FOLDERS: [Folder; 14] = [
    folder("munition_properties", ModVersion::V0_5_2, Some(ModVersion::V0_5_3_B), Topic::Shell),
    folder("munition_properties/projectiles", ModVersion::V0_5_3_B, None, Topic::Shell),
    folder("big_cannon_propellant_properties", ModVersion::V0_5_3_A, Some(ModVersion::V0_5_3_B), Topic::Propellant),
    folder("munition_properties/block_propellant", ModVersion::V0_5_3_B, None, Topic::Propellant),
    folder("big_cannon_propellant_compatibility", ModVersion::V0_5_3_B, None, Topic::Compatibility),
    folder("dimension_munition_properties", ModVersion::V0_5_2, None, Topic::Dimension),
    folder("fluid_drag", ModVersion::V5_5_0, None, Topic::Fluid),
    folder("fluid_drag/tags", ModVersion::V5_5_0, None, Topic::FluidTag),
    folder("autocannon_materials", ModVersion::V0_5_2_A, None, Topic::AutocannonMaterial),
    folder("big_cannon_materials", ModVersion::V0_5_2_A, None, Topic::Material),
    folder("big_cannon_breech_strength", ModVersion::V0_5_2_A, None, Topic::Breech),
    folder("cannon_mounts/block_entities/cannon_mount/createbigcannons", ModVersion::V0_5_4_A, None, Topic::Mount),
    folder("cannon_mounts/block_entities/fixed_cannon_mount/createbigcannons", ModVersion::V5_8_0, None, Topic::FixedMount),
    folder("cannon_mounts/entities/cannon_carriage/createbigcannons", ModVersion::V0_5_4_A, None, Topic::Carriage),
];

impl Folder {
    pub fn is_read_by(&self, version: ModVersion) -> bool {
        version >= self.from && self.before.is_none_or(|end| version < end)
    }
}

/// A file that some release reads.
#[derive(Clone)]
pub(super) struct File<'a> {
    /// Its path from the pack's root.
    pub path: String,
    pub folder: &'static Folder,
    /// The id of what it describes.
    pub id: String,
    pub text: &'a str,
}

/// What stands before `data/` in `path`, the file's folder, and the id of what it describes.
fn locate(path: &str) -> Option<(&str, &'static Folder, String)> {
    let (folders, name) = path.strip_suffix(".json")?.rsplit_once('/')?;
    // macOS puts a "._" twin beside each file that it zips.
    if name.starts_with('.') {
        return None;
    }
    FOLDERS.iter().find_map(|folder| {
        let above = folders.strip_suffix(folder.path)?.strip_suffix('/')?;
        let (above, namespace) = above.rsplit_once('/')?;
        let base = folder_holding("data", above)?;
        let id = match folder.topic {
            Topic::FluidTag => format!("#{namespace}:{name}"),
            _ => short_id(&format!("{namespace}:{name}")).to_owned(),
        };
        Some((base, folder, id))
    })
}

/// What stands before `name` in `path`, if that is its last part.
fn folder_holding<'a>(name: &str, path: &'a str) -> Option<&'a str> {
    (path.strip_suffix(name)).filter(|base| base.is_empty() || base.ends_with('/'))
}

/// Whether the file at `path` may bear on aiming. No other file of a pack need be opened.
pub fn bears_on_aiming(path: &str) -> bool {
    let path = path.replace('\\', "/");
    locate(&path).is_some() || folder_holding(METADATA, &path).is_some()
}

/// The files that `release` finds among `files`, where an overlay's file replaces the root's.
///
/// A pack's root is the outermost folder with a `data` folder or a `pack.mcmeta`, so any folders
/// around it do not matter. Packs side by side are read together unless their order would matter.
pub(super) fn files_in_force<'a>(
    files: impl IntoIterator<Item = (&'a str, &'a str)>,
    release: Release,
    warnings: &mut Vec<PackWarning>,
) -> Result<Vec<File<'a>>, DatapackError> {
    let mut bases = Catalogue::<Base<'a>>::default();
    for (path, text) in files {
        let path = path.replace('\\', "/");
        if let Some(base) = folder_holding(METADATA, &path) {
            bases.get_or_insert(base, Base::default()).metadata = Some(text);
        } else if let Some((base, folder, id)) = locate(&path) {
            let path = path[base.len()..].to_owned();
            let file = File {
                path,
                folder,
                id,
                text,
            };
            bases.get_or_insert(base, Base::default()).files.push(file);
        }
    }

    // Each file by its path from `data/` on, with the root that it came from.
    let mut in_force = Catalogue::<(&str, File<'a>)>::default();
    let (mut root, mut layers) = (None::<&str>, Catalogue::default());
    // In order of their paths, a root comes just before everything inside it.
    for (path, base) in bases.iter() {
        if let Some(inner) = root.and_then(|root| path.strip_prefix(root)) {
            if !layers.contains_key(inner) && !base.files.is_empty() {
                let folder = inner.to_owned();
                warnings.push(PackWarning::StrayData { folder });
            }
            continue;
        }
        root = Some(path);
        let mut declared = match base.metadata.map(|text| keys::parse(METADATA, text)) {
            Some(Ok(metadata)) => overlays(&Value::Object(metadata)),
            Some(Err(error)) => {
                warnings.push(PackWarning::Broken(error));
                Vec::new()
            }
            None => Vec::new(),
        };
        declared.retain(|(folder, _)| bases.contains_key(&format!("{path}{folder}")));
        layers = Catalogue::default();
        for layer in std::iter::once(String::new()).chain(in_use(declared, release)) {
            if layers.insert(layer.clone(), ()).is_some() {
                continue;
            }
            for file in &bases[&format!("{path}{layer}")].files {
                let mut from_root = file.clone();
                from_root.path.insert_str(0, &layer);
                match in_force.insert(file.path.clone(), (path, from_root)) {
                    Some((other, _)) if other != path => {
                        let problem = format!(
                            "is in both {other} and {path}; give those packs one by one, in the server's order"
                        );
                        return Err(DatapackError::of_file(&file.path, problem));
                    }
                    _ => {}
                }
            }
        }
    }
    Ok(in_force.values().map(|(_, file)| file.clone()).collect())
}

/// A folder that holds a `data` folder or a `pack.mcmeta`.
#[derive(Default)]
struct Base<'a> {
    metadata: Option<&'a str>,
    files: Vec<File<'a>>,
}

/// An overlay's folder, with its closing slash, and the pack formats that it is for.
type Overlay = (String, RangeInclusive<u64>);

fn overlays(metadata: &Value) -> Vec<Overlay> {
    let overlay = |entry: &Value| {
        let formats = &entry["formats"];
        let bound = |place: usize, key: &str| {
            let spellings = [formats, &formats[place], &formats[key]];
            spellings.into_iter().find_map(Value::as_u64)
        };
        let formats =
            bound(0, "min_inclusive").unwrap_or(0)..=bound(1, "max_inclusive").unwrap_or(u64::MAX);
        Some((format!("{}/", entry["directory"].as_str()?), formats))
    };
    let entries = metadata["overlays"]["entries"].as_array();
    entries.into_iter().flatten().filter_map(overlay).collect()
}

/// The folders of the overlays that apply, in order. If the version of the game is not known, it is
/// taken to be the newest that any of them is for.
fn in_use(overlays: Vec<Overlay>, release: Release) -> impl Iterator<Item = String> {
    let format = match release.minecraft {
        Some(..=20) => None,
        Some(_) => Some(OVERLAY_FORMAT),
        None => (overlays.iter())
            .filter(|(_, formats)| *formats.start() <= OVERLAY_FORMAT)
            .map(|(_, formats)| OVERLAY_FORMAT.min(*formats.end()))
            .max(),
    };
    (overlays.into_iter())
        .filter(move |(_, formats)| format.is_some_and(|format| formats.contains(&format)))
        .map(|(folder, _)| folder)
}

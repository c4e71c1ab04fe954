//! Opens a datapack's folder, zip or jar, or a server's config.

use std::path::Path;

use walkdir::WalkDir;

use crate::Result;
use crate::cannon::{Datapack, DatapackReader, GunSpec};

/// The datapacks that `gun` names, in order, and then its server's config.
pub fn of(gun: &GunSpec) -> Result<Vec<Datapack>> {
    let packs = gun
        .datapacks
        .iter()
        .flatten()
        .map(|path| open(path.as_ref()));
    let config = gun.server_config.iter().map(Path::new).map(|path| {
        let bytes = super::read(path, Datapack::MAX_FILE_BYTES)?;
        Datapack::from_server_config(name_of(path), &bytes)
    });
    packs.chain(config).collect()
}

fn name_of(path: &Path) -> String {
    let name = path.file_name().unwrap_or(path.as_os_str());
    name.to_string_lossy().into_owned()
}

fn open(path: &Path) -> Result<Datapack> {
    let name = name_of(path);
    if !path.is_dir() {
        return Datapack::from_file(name, &super::read(path, Datapack::MAX_ZIP_BYTES)?);
    }
    let mut reader = DatapackReader::default();
    for entry in WalkDir::new(path).follow_links(true) {
        let entry = match entry {
            Ok(entry) => entry,
            // A link that leads nowhere, or in a circle, hides no file.
            Err(error) if error.path().is_some_and(Path::is_symlink) => continue,
            Err(error) => {
                let place = error.path().unwrap_or(path).to_owned();
                return Err(match error.io_error() {
                    Some(cause) => super::error(&place, cause),
                    None => super::error(&place, &error),
                });
            }
        };
        // The folder's own name is kept, since it may be `data` itself.
        let inner = Path::new(&name).join(entry.path().strip_prefix(path).unwrap_or(entry.path()));
        let inner = inner.to_string_lossy();
        let in_pack = |cause| super::error(path, cause);
        if reader.bytes_wanted(&inner).map_err(in_pack)?.is_some() && entry.file_type().is_file() {
            let bytes = super::read(entry.path(), Datapack::MAX_FILE_BYTES)?;
            reader.add(&inner, &bytes).map_err(in_pack)?;
        }
    }
    Ok(reader.finish(name))
}

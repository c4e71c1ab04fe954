//! Opens a datapack's folder, zip or jar.

use std::fs;
use std::path::Path;

use crate::Result;
use crate::cannon::{Datapack, GunSpec};

/// Below a folder of packs, the deepest file that matters is nine levels down. The limit also ends
/// loops of links.
const MAX_DEPTH: usize = 12;

/// The datapacks that `gun` names, in order.
pub fn of(gun: &GunSpec) -> Result<Vec<Datapack>> {
    let paths = gun.datapacks.iter().flatten();
    paths.map(|path| open(path.as_ref())).collect()
}

fn open(path: &Path) -> Result<Datapack> {
    let name = path
        .file_name()
        .unwrap_or(path.as_os_str())
        .to_string_lossy();
    if !path.is_dir() {
        return Datapack::from_zip(name, &super::read(path, Datapack::MAX_ZIP_BYTES)?);
    }
    // The player may have named the `data` folder itself.
    let top = if name == "data" { "data/" } else { "" };
    let mut folders = vec![(path.to_owned(), top.to_owned())];
    let (mut found, mut entries, mut bytes) = (Vec::new(), 0, 0);
    while let Some((folder, prefix)) = folders.pop() {
        let unreadable = |cause| super::error(&folder, cause);
        for entry in fs::read_dir(&folder).map_err(unreadable)? {
            let entry = entry.map_err(unreadable)?;
            let (full, inner) = (
                entry.path(),
                format!("{prefix}{}", entry.file_name().to_string_lossy()),
            );
            if Datapack::needs(&inner) && full.is_file() {
                let contents = super::read(&full, Datapack::MAX_FILE_BYTES)?;
                bytes += contents.len() as u64;
                found.push((inner, contents));
            } else if full.is_dir() && inner.matches('/').count() < MAX_DEPTH {
                folders.push((full, inner + "/"));
            }
            entries += 1;
            if entries > Datapack::MAX_ENTRIES || bytes > Datapack::MAX_TOTAL_BYTES {
                let (most, mebibytes) = (Datapack::MAX_ENTRIES, Datapack::MAX_TOTAL_BYTES >> 20);
                let limit = format!(
                    "beyond the limit of {most} entries, or {mebibytes} MiB of files on munitions"
                );
                return Err(super::error(path, limit));
            }
        }
    }
    Ok(Datapack::from_files(name, found))
}

//! Opens a Minecraft world's folder, for reading only.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use walkdir::WalkDir;

use crate::Result;
use crate::world::{Files, Save, is_region_file};

/// A mod's dimension may have slashes in its name, but not this many.
const MAX_DEPTH: usize = 8;

#[derive(Debug)]
struct Folder(PathBuf);

impl Files for Folder {
    fn read(&self, path: &str, offset: u64, most: usize) -> io::Result<Vec<u8>> {
        let path = self.0.join(path);
        // Opening a pipe would wait for its other end.
        if !fs::metadata(&path)?.is_file() {
            return Err(io::ErrorKind::InvalidInput.into());
        }
        super::inputs().insert(path.clone());
        let (mut file, mut bytes) = (File::open(path)?, Vec::with_capacity(most.min(1 << 16)));
        file.seek(SeekFrom::Start(offset))?;
        file.take(most as u64).read_to_end(&mut bytes)?;
        Ok(bytes)
    }
}

/// Opens a save's folder, one dimension's, or a folder of region files. No chunk is read yet.
pub fn open(path: &Path) -> Result<Save> {
    let root = fs::canonicalize(path).map_err(|cause| super::error(path, cause))?;
    if !root.is_dir() {
        let cause = "this is a file; give the save's folder, unzipped, or its region folder";
        return Err(super::error(path, cause));
    }
    let slashed = |path: &Path| {
        let parts: Vec<_> = path.iter().map(|part| part.to_string_lossy()).collect();
        parts.join("/")
    };
    let mut folders = Vec::new();
    let mut walk = WalkDir::new(&root)
        .follow_links(true)
        .max_depth(MAX_DEPTH)
        .into_iter();
    while let Some(entry) = walk.next() {
        let Ok(entry) = entry else { continue };
        let inner = entry.path().strip_prefix(&root).unwrap_or(entry.path());
        let name = entry.file_name().to_string_lossy();
        if entry.file_type().is_dir() {
            let is_land = matches!(&*name, "region" | "DIM-1" | "DIM1");
            if !(entry.depth() == 0 || is_land || inner.starts_with("dimensions")) {
                walk.skip_current_dir();
            }
        } else if is_region_file(&name) {
            folders.push(slashed(inner.parent().unwrap_or(inner)));
            // One file shows what a folder holds, however large the world.
            if entry.depth() > 1 || !root.join("level.dat").exists() {
                walk.skip_current_dir();
            }
        }
    }
    let (name, files) = (slashed(&root), Arc::new(Folder(root)));
    let save = Save::open(files, &name, folders.iter().map(String::as_str));
    save.map_err(|cause| super::error(path, cause))
}

/// Whether `path`, or the file that it links to, holds the land or the settings of some world.
pub fn is_part(path: &Path) -> bool {
    let real = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let name = real.file_name().unwrap_or_default().to_string_lossy();
    let name = name.to_ascii_lowercase();
    is_region_file(&name) || name == "level.dat"
}

/// Lets a flag's value be the world at that path.
#[cfg(feature = "clap")]
impl clap::builder::ValueParserFactory for Save {
    type Parser = clap::builder::ValueParser;

    fn value_parser() -> Self::Parser {
        use clap::builder::{PathBufValueParser, TypedValueParser};
        PathBufValueParser::new().try_map(|path| open(&path)).into()
    }
}

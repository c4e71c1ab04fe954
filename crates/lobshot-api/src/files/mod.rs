//! Reads and writes the user's files, for the front ends that have a file system: the command line
//! and Python. Every error names the file.

mod comments;
pub mod datapacks;
pub mod games;
pub mod guns;
pub mod lists;
pub mod worlds;

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use same_file::Handle;
use tempfile::NamedTempFile;

use crate::{Error, Result, text};

/// Every path that this process has opened for reading.
fn inputs() -> MutexGuard<'static, BTreeSet<PathBuf>> {
    static INPUTS: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    INPUTS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Whether this process has read the file at `path`, by any name, link or redirection.
pub fn is_input(path: &Path) -> bool {
    // Opening a pipe would wait for its other end, so only plain files are compared.
    let handle = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok())?;
    let read = |input: &PathBuf| match input.to_str() {
        Some("-") => Handle::stdin().ok(),
        _ => handle(input),
    };
    handle(path).is_some_and(|file| inputs().iter().filter_map(read).any(|input| input == file))
}

/// An error about the file at `path`.
pub fn error(path: &Path, cause: impl std::fmt::Display) -> Error {
    let cause = cause.to_string();
    let cause = cause.split(" (os error").next().unwrap_or(&cause);
    match path.to_str() {
        Some("-") => Error::new(cause).within("standard input"),
        _ => Error::new(cause).within(path.display()),
    }
}

/// Opens a file, or standard input for `-`. Gives its size in bytes too, where that is known.
pub fn open(path: &Path) -> Result<(Box<dyn Read + Send>, Option<u64>)> {
    inputs().insert(path.to_owned());
    if path == "-" {
        return Ok((Box::new(io::stdin()), None));
    }
    let file = File::open(path).map_err(|cause| error(path, cause))?;
    let about = file.metadata().map_err(|cause| error(path, cause))?;
    if about.is_dir() {
        return Err(error(path, "this is a folder, not a file"));
    }
    if about.is_file()
        && Handle::stdout().is_ok_and(|out| Handle::from_path(path).is_ok_and(|own| own == out))
    {
        return Err(error(
            path,
            "the output goes into this same file; choose another name for it",
        ));
    }
    Ok((Box::new(file), about.is_file().then_some(about.len())))
}

/// The bytes of a file (`-` is standard input), unless there are more than `max_bytes`.
pub fn read(path: &Path, max_bytes: u64) -> Result<Vec<u8>> {
    let (file, size) = open(path)?;
    let check = |size| Error::check_size(size, max_bytes).map_err(|cause| error(path, cause));
    check(size.unwrap_or(0))?;
    let mut bytes = Vec::new();
    let read = file.take(max_bytes + 1).read_to_end(&mut bytes);
    check(read.map_err(|cause| error(path, cause))? as u64)?;
    Ok(bytes)
}

/// The text of a file in any usual encoding, unless it has more than `max_bytes`.
pub fn read_text(path: &Path, max_bytes: u64) -> Result<String> {
    text::decode(&read(path, max_bytes)?).map_err(|cause| error(path, cause))
}

/// A file that is written out in full beside its path, and vanishes unless it is committed.
pub struct Draft {
    path: PathBuf,
    file: NamedTempFile,
}

impl Draft {
    /// Writes `contents` beside `path`, or beside the file that a link there points to.
    pub fn new(path: &Path, contents: &[u8]) -> Result<Self> {
        let write = || -> io::Result<Self> {
            let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
            let folder = path.parent().unwrap_or(&path);
            // Unlike the default for temporary files, this gives a new file the usual permissions.
            let mut file =
                tempfile::Builder::new().make_in(folder, |draft| File::create_new(draft))?;
            if let Ok(before) = fs::metadata(&path) {
                if before.permissions().readonly() {
                    return Err(io::Error::other("the file is read-only"));
                }
                file.as_file().set_permissions(before.permissions())?;
            }
            file.write_all(contents)?;
            file.as_file().sync_all()?;
            Ok(Self { path, file })
        };
        write().map_err(|cause| error(path, cause))
    }

    /// Puts the file in its place in one step. Without `replace`, fails if one is there by now.
    pub fn commit(self, replace: bool) -> Result<()> {
        let placed = match replace {
            true => self.file.persist(&self.path),
            false => self.file.persist_noclobber(&self.path),
        };
        placed
            .map(drop)
            .map_err(|cause| error(&self.path, cause.error))
    }
}

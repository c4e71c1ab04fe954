//! Reads and writes the user's files, for the front ends that have a file system: the command line
//! and Python. Every error names the file.

pub mod datapacks;
pub mod games;
pub mod guns;

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

use crate::{Error, Result, text};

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
    if path == "-" {
        return Ok((Box::new(io::stdin()), None));
    }
    let file = File::open(path).map_err(|cause| error(path, cause))?;
    let about = file.metadata().map_err(|cause| error(path, cause))?;
    if about.is_dir() {
        return Err(error(path, "this is a folder, not a file"));
    }
    Ok((Box::new(file), about.is_file().then_some(about.len())))
}

/// The bytes of a file (`-` is standard input), unless there are more than `max_bytes`.
pub fn read(path: &Path, max_bytes: u64) -> Result<Vec<u8>> {
    let (file, size) = open(path)?;
    let mut bytes = Vec::new();
    if size.is_none_or(|size| size <= max_bytes) {
        let read = file.take(max_bytes + 1).read_to_end(&mut bytes);
        if read.map_err(|cause| error(path, cause))? as u64 <= max_bytes {
            return Ok(bytes);
        }
    }
    let limit = match max_bytes >> 20 {
        0 => format!("{} KiB", max_bytes >> 10),
        mebibytes => format!("{mebibytes} MiB"),
    };
    Err(error(
        path,
        format_args!("larger than the limit of {limit}"),
    ))
}

/// The text of a file in any usual encoding, unless it has more than `max_bytes`.
pub fn read_text(path: &Path, max_bytes: u64) -> Result<String> {
    text::decode(&read(path, max_bytes)?).map_err(|cause| error(path, cause))
}

/// Writes a file whole or not at all: a failure leaves what was there before.
pub fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    replace(path, contents.as_ref()).map_err(|cause| error(path, cause))
}

fn replace(path: &Path, contents: &[u8]) -> io::Result<()> {
    let before = fs::metadata(path).ok();
    if before.as_ref().is_some_and(|about| !about.is_file()) {
        // A device or a pipe must be written to, not replaced.
        return fs::write(path, contents);
    }
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let draft = path.with_added_extension(format!("{}.tmp", std::process::id()));
    let mut file = File::create_new(&draft)?;
    let written = before
        .map_or(Ok(()), |about| file.set_permissions(about.permissions()))
        .and_then(|()| file.write_all(contents))
        .and_then(|()| file.sync_all());
    drop(file);
    written
        .and_then(|()| fs::rename(&draft, &path))
        .inspect_err(|_| drop(fs::remove_file(&draft)))
}

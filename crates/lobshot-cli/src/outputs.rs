//! Every file that a command writes goes through here, so that none destroys another.
//!
//! An output never replaces one of the command's inputs, or a part of a Minecraft world. It
//! replaces an earlier output of its own kind, and anything else only with `--force`. Nothing takes
//! its place until the command has ended without an error.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use lobshot_api::Result;
use lobshot_api::files::{self, Draft};

/// How much of a file's start is searched for the mark of its kind.
const MARK_BYTES: u64 = 256;

/// What a file holds.
#[derive(Clone, Copy)]
pub enum Kind {
    GameFile,
    Lua,
    Plot,
}

impl Kind {
    /// Its name, and the words by which the start of such a file is known, in any release.
    fn marks(self) -> (&'static str, &'static [&'static str]) {
        match self {
            Self::GameFile => ("a game file from `lobshot fit`", &["# Fitted to "]),
            Self::Lua => ("a program from `lobshot lua`", &["Made by `lobshot lua"]),
            Self::Plot => (
                "a plot from lobshot",
                &[crate::plot::MARK, r#"font-size="13" role="img">"#],
            ),
        }
    }
}

enum Pending {
    /// With whether it may replace a file.
    File(Draft, bool),
    /// A device or a pipe, which must be written to and not replaced.
    Stream(PathBuf, Vec<u8>),
}

struct Outputs {
    force: bool,
    pending: Vec<Pending>,
}

fn outputs() -> MutexGuard<'static, Outputs> {
    static OUTPUTS: Mutex<Outputs> = Mutex::new(Outputs {
        force: false,
        pending: Vec::new(),
    });
    OUTPUTS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Takes note of `--force`.
pub fn force() {
    outputs().force = true;
}

/// Whether `--force` was given.
pub fn is_forced() -> bool {
    outputs().force
}

/// Writes a draft of the file at `path`. Call it once the command has read its inputs.
pub fn write(path: &Path, kind: Kind, contents: impl AsRef<[u8]>) -> Result<()> {
    let refuse = |cause: &str| Err(files::error(path, cause));
    let pending = match fs::metadata(path) {
        Err(_) => Pending::File(Draft::new(path, contents.as_ref())?, is_forced()),
        Ok(about) if about.is_dir() => return refuse("this is a folder, not a file"),
        Ok(about) if !about.is_file() => Pending::Stream(path.into(), contents.as_ref().into()),
        Ok(_) if files::is_input(path) => {
            return refuse(
                "this command reads that file, and will not replace it; choose another name",
            );
        }
        Ok(_) if files::worlds::is_part(path) => {
            return refuse("this is a part of a Minecraft world; choose another name");
        }
        Ok(about) => {
            let (name, marks) = kind.marks();
            let mut start = Vec::new();
            let _ = File::open(path).and_then(|file| file.take(MARK_BYTES).read_to_end(&mut start));
            let start = String::from_utf8_lossy(&start);
            if !(is_forced() || about.len() == 0 || marks.iter().any(|mark| start.contains(mark))) {
                return refuse(&format!(
                    "the file exists and is not {name}; choose another name, or replace it with --force"
                ));
            }
            Pending::File(Draft::new(path, contents.as_ref())?, true)
        }
    };
    outputs().pending.push(pending);
    Ok(())
}

/// Puts the drafts in place if the command has `succeeded`, and otherwise removes them.
pub fn finish(succeeded: bool) -> Result<()> {
    let pending = std::mem::take(&mut outputs().pending);
    pending
        .into_iter()
        .filter(|_| succeeded)
        .try_for_each(|output| match output {
            Pending::File(draft, replace) => draft.commit(replace),
            Pending::Stream(path, bytes) => {
                fs::write(&path, bytes).map_err(|cause| files::error(&path, cause))
            }
        })
}

//! A world's files for a front end that has no file system, and hands their bytes in when asked.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::{Files, Save, is_region_file};
use crate::{Result, bail};

/// Files that are known by name, and whose bytes arrive later.
///
/// A question that needs a file before it has arrived finds unknown land there, and the file is
/// then among the [`wanted`](Self::wanted). Hand those in and ask again, until none is wanted.
#[derive(Debug, Default)]
pub struct HandedFiles {
    listed: BTreeSet<String>,
    state: Mutex<State>,
}

#[derive(Debug, Default)]
struct State {
    held: BTreeMap<String, Vec<u8>>,
    wanted: BTreeSet<String>,
}

impl State {
    fn held_bytes(&self) -> usize {
        self.held.values().map(Vec::len).sum()
    }
}

impl HandedFiles {
    /// The most bytes that one question may need at once. A usual region has 5 to 10 million.
    pub const MAX_BYTES: usize = 1 << 30;
    /// The most bytes that are kept from one question to the next.
    const KEPT_BYTES: usize = 128 << 20;

    /// Opens the folder called `name`, which holds files at these `paths` within it.
    pub fn open(name: &str, paths: impl IntoIterator<Item = String>) -> Result<(Save, Arc<Self>)> {
        let files = Arc::new(Self {
            listed: paths
                .into_iter()
                .filter(|path| is_region_file(path))
                .collect(),
            ..Self::default()
        });
        let folders = files.listed.iter();
        let folders = folders.map(|path| path.rsplit_once('/').map_or("", |(folder, _)| folder));
        let save = Save::open(files.clone(), name, BTreeSet::from_iter(folders));
        Ok((save.map_err(|error| error.within(name))?, files))
    }

    /// The files that were missed since this was last called. If there are none, the question is
    /// answered, and the files that it needed may be dropped.
    pub fn wanted(&self) -> Vec<String> {
        let mut state = self.state();
        if state.wanted.is_empty() && state.held_bytes() > Self::KEPT_BYTES {
            state.held.clear();
        }
        std::mem::take(&mut state.wanted).into_iter().collect()
    }

    /// Takes the bytes of the file at `path`.
    pub fn hand_in(&self, path: &str, bytes: Vec<u8>) -> Result<()> {
        let mut state = self.state();
        if state.held_bytes() + bytes.len() > Self::MAX_BYTES {
            state.held.clear();
            bail!(
                "{path}: the region files pass the limit of {} MiB",
                Self::MAX_BYTES >> 20
            );
        }
        state.held.insert(path.to_owned(), bytes);
        Ok(())
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Files for HandedFiles {
    fn read(&self, path: &str, offset: u64, most: usize) -> io::Result<Vec<u8>> {
        if !self.listed.contains(path) {
            return Err(io::ErrorKind::NotFound.into());
        }
        let mut state = self.state();
        let Some(bytes) = state.held.get(path) else {
            state.wanted.insert(path.to_owned());
            return Err(io::ErrorKind::WouldBlock.into());
        };
        let rest = usize::try_from(offset)
            .ok()
            .and_then(|start| bytes.get(start..));
        let rest = rest.unwrap_or_default();
        Ok(rest[..most.min(rest.len())].to_vec())
    }
}

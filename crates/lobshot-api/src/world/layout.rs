//! Which folders of a save hold which dimension.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::terrain::Terrain;
use super::{Dimension, Files, Save};
use crate::{Result, bail};

/// Whether `path` names a region, `r.X.Z.mca`, or a chunk too large for one, `c.X.Z.mcc`.
pub fn is_region_file(path: &str) -> bool {
    let name = path.rsplit('/').next().unwrap_or(path);
    match name.split('.').collect::<Vec<_>>()[..] {
        ["r", x, z, "mca"] | ["c", x, z, "mcc"] => x.parse::<i32>().and(z.parse::<i32>()).is_ok(),
        _ => false,
    }
}

impl Save {
    /// Opens the world in `files`. `root` is the path or the name of the folder that was given,
    /// and `folders` are those within it that hold region files, with `""` for itself. Paths are
    /// written with `/`.
    pub fn open<'a>(
        files: Arc<dyn Files>,
        root: &str,
        folders: impl IntoIterator<Item = &'a str>,
    ) -> Result<Self> {
        let mut found = BTreeMap::new();
        for folder in folders {
            let Some(id) = dimension_of(root, folder) else {
                continue;
            };
            // Where an upgrade to 26.1 left an old folder behind, the new one counts.
            if folder.starts_with("dimensions/") || !found.contains_key(&id) {
                found.insert(id, folder);
            }
        }
        // Region files that lie loose in a save are not its land.
        if found.len() > 1 {
            found.remove(&None);
        }
        if found.is_empty() {
            bail!(
                "no region files of land; give the save's folder, which holds level.dat, or its region folder"
            );
        }
        let dimension = |(id, folder): (Option<String>, &str)| Dimension {
            id,
            land: Arc::new(Terrain::new(files.clone(), folder)),
        };
        Ok(Self(found.into_iter().map(dimension).collect()))
    }
}

/// The dimension whose land `folder` holds, if it holds any: `Some(None)` if its path does not tell
/// which.
fn dimension_of(root: &str, folder: &str) -> Option<Option<String>> {
    let named = |id: &str| Some(Some(crate::place::dimension(id)));
    let inner: Vec<&str> = folder.split_terminator('/').collect();
    if !matches!(
        inner[..],
        [] | ["region"] | ["DIM-1" | "DIM1", "region"] | ["dimensions", _, .., "region"]
    ) {
        return None;
    }
    let whole: Vec<&str> = root
        .split_terminator('/')
        .chain(inner.iter().copied())
        .collect();
    let after_dimensions = whole.rsplit(|part| *part == "dimensions").next()?;
    match (&whole[..], after_dimensions) {
        // These have the same names and container as the land's files.
        ([.., "entities" | "poi"], _) => None,
        ([.., "DIM-1", "region"], _) => named("the_nether"),
        ([.., "DIM1", "region"], _) => named("the_end"),
        (_, [namespace, name @ .., "region"])
            if after_dimensions.len() < whole.len() && !name.is_empty() =>
        {
            named(&format!("{namespace}:{}", name.join("/")))
        }
        // The Bobby mod's cache, or one dimension's folder by itself.
        (
            [.., id @ ("overworld" | "the_nether" | "the_end")]
            | [.., id @ ("overworld" | "the_nether" | "the_end"), "region"],
            _,
        ) => named(id),
        _ if inner.is_empty() => Some(None),
        _ => named("overworld"),
    }
}

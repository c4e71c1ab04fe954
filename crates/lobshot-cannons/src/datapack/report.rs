//! What a datapack changed, and what is wrong with it.

use std::fmt;

use serde::{Serialize, Serializer};
use serde_json::Value;

use crate::version::ModVersion;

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

impl DatapackError {
    pub(super) fn of_file(file: &str, problem: impl Into<String>) -> Self {
        Self {
            file: file.to_owned(),
            key: None,
            problem: problem.into(),
        }
    }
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

/// Something in a datapack that may not do what its author meant.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PackWarning {
    /// No file of the pack bears on aiming.
    Empty,
    /// A broken file was left out. A gun that depends on it is refused.
    Broken(DatapackError),
    /// A `data` folder is neither at the pack's root nor an overlay for this version of the game.
    StrayData {
        /// The folder that holds it.
        folder: String,
    },
    /// A folder is for another version of the mod.
    OtherVersion {
        /// Its path below `data/<namespace>/`.
        folder: &'static str,
        /// The version in use.
        version: ModVersion,
    },
    /// A shell's gravity points up.
    UpwardGravity {
        /// The shell's file.
        file: String,
    },
    /// A shell's `drag` looks like the fraction kept, where the mod takes the fraction lost.
    OldDrag {
        /// The shell's file.
        file: String,
    },
    /// A shell's `drag` looks like the fraction lost, where the mod takes the fraction kept.
    NewDrag {
        /// The shell's file.
        file: String,
    },
    /// One of the mod's own shells was given a `lifetime`, which only add-ons' shells read.
    UnreadLifetime {
        /// The shell's file.
        file: String,
    },
    /// A shell is for an add-on's own gun.
    OwnGun {
        /// The shell's file.
        file: String,
    },
}

impl fmt::Display for PackWarning {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty => write!(out, "it has no file under data/ that bears on aiming"),
            Self::Broken(error) => write!(out, "{error}; it is left out"),
            Self::StrayData { folder } => write!(
                out,
                "{folder}data/ is not applied: the game reads only a pack's own data/ and the overlays that pack.mcmeta declares for its version"
            ),
            Self::OtherVersion { folder, version } => write!(
                out,
                "the files in {folder}/ are not applied: they are for another version of the mod than {version}"
            ),
            Self::UpwardGravity { file } => write!(
                out,
                "{file}: `gravity` is above 0, which the mod reads as 0; downward is negative"
            ),
            Self::OldDrag { file } => write!(
                out,
                "{file}: from 5.5.0 `drag` is the fraction of speed lost in a tick, so this stops shells dead; the pack seems made for an older version"
            ),
            Self::NewDrag { file } => write!(
                out,
                "{file}: before 5.5.0 `drag` is the fraction of speed kept in a tick, and the mod raises this to 0.9; the pack seems made for a newer version"
            ),
            Self::UnreadLifetime { file } => write!(
                out,
                "{file}: `lifetime` is not applied, since the mod does not read it for this shell"
            ),
            Self::OwnGun { file } => write!(
                out,
                "{file}: this shell is for an add-on's own gun, whose speed and limits lobshot does not know; the aim is for the mod's own cannon"
            ),
        }
    }
}

impl Serialize for PackWarning {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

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
        let shown = |value: &Value| match value.as_f64() {
            Some(number) => (number as f32).to_string(),
            None if value.is_null() => "none".to_owned(),
            None => value.to_string(),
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
    /// Its broken files, and signs that it was written for another version.
    #[cfg_attr(feature = "schema", schemars(with = "Vec<String>"))]
    pub warnings: Vec<PackWarning>,
}

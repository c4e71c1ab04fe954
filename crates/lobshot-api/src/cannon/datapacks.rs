//! Datapacks, as the files of theirs that bear on aiming.

use lobshot_cannons::World;
use lobshot_cannons::datapack::{Report, bears_on_aiming};
use serde::{Deserialize, Serialize};

use crate::{Error, Result, bail, text};

/// A server's datapack, or a mod's jar.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schema", schemars(extend("required" = ["name", "files"])))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Datapack {
    /// Its file name, for messages. The name of the mod's jar also gives the mod's version.
    pub name: String,
    /// The paths (from `data/` on) and contents of its files. Only those that
    /// [`Datapack::needs`] matter.
    pub files: Vec<(String, Contents)>,
}

/// What a file holds: in JSON, a string or an array of bytes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(untagged, expecting = "expected a file's text or bytes")]
pub enum Contents {
    /// Text.
    Text(String),
    /// Text in any usual encoding.
    Bytes(Vec<u8>),
}

/// What one datapack did.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct DatapackReport {
    /// Its name.
    pub name: String,
    /// Its `changes`, what it `added`, and `warnings`.
    #[serde(flatten)]
    pub report: Report,
}

impl Datapack {
    /// The largest zip or jar, in bytes.
    pub const MAX_ZIP_BYTES: u64 = 128 << 20;
    /// The most entries in a zip or folder.
    pub const MAX_ENTRIES: usize = 200_000;
    /// The largest file that bears on aiming, in bytes.
    pub const MAX_FILE_BYTES: u64 = 256 << 10;
    /// The most that those files may hold together, in bytes.
    pub const MAX_TOTAL_BYTES: u64 = 16 << 20;

    /// The files of a folder, as paths and bytes.
    pub fn from_files(
        name: impl Into<String>,
        files: impl IntoIterator<Item = (String, Vec<u8>)>,
    ) -> Self {
        let files = files
            .into_iter()
            .map(|(path, bytes)| (path, Contents::Bytes(bytes)));
        Self {
            name: name.into(),
            files: files.collect(),
        }
    }

    /// Whether the file at `path` bears on aiming. Others need not be read.
    pub fn needs(path: &str) -> bool {
        bears_on_aiming(path)
    }

    /// The same pack as the text of only the files that matter, which is small enough to keep.
    pub fn trimmed(&self) -> Result<Self> {
        Ok(self.texts()?.into_datapack(self.name.clone()))
    }

    fn label(&self) -> &str {
        if self.name.is_empty() {
            "datapack"
        } else {
            &self.name
        }
    }

    pub(super) fn apply(&self, world: &mut World) -> Result<DatapackReport> {
        let name = self.label();
        let mut texts = self.texts()?.files;
        texts.sort_unstable();
        let files = texts
            .iter()
            .map(|(path, text)| (path.as_str(), text.as_str()));
        let mut report = world
            .apply(files)
            .map_err(|error| Error::new(error).within(name))?;
        if texts.is_empty() {
            report
                .warnings
                .push("it has no file under data/ that bears on aiming".to_owned());
        }
        Ok(DatapackReport {
            name: name.to_owned(),
            report,
        })
    }

    fn texts(&self) -> Result<Texts> {
        let mut texts = Texts::default();
        for (path, contents) in self.files.iter().filter(|(path, _)| Self::needs(path)) {
            let bytes = match contents {
                Contents::Text(text) => text.as_bytes(),
                Contents::Bytes(bytes) => bytes,
            };
            texts
                .keep(path, bytes)
                .map_err(|error| error.within(self.label()))?;
        }
        Ok(texts)
    }
}

impl DatapackReport {
    /// What the pack did, a line for each thing.
    pub fn lines(&self) -> Vec<String> {
        let Report { changes, added, .. } = &self.report;
        let mut lines: Vec<String> = changes.iter().map(ToString::to_string).collect();
        if !added.is_empty() {
            lines.push(format!("adds {}", added.join(", ")));
        }
        if lines.is_empty() {
            lines.push("changes nothing that bears on aiming".to_owned());
        }
        let named = |line: &String| text::printable(&format!("{}: {line}", self.name)).into_owned();
        lines.iter().map(named).collect()
    }
}

/// The paths and text of a pack's files, within the limits.
#[derive(Default)]
pub(super) struct Texts {
    files: Vec<(String, String)>,
    total_bytes: u64,
}

impl Texts {
    pub fn keep(&mut self, path: &str, bytes: &[u8]) -> Result<()> {
        self.total_bytes += bytes.len() as u64;
        if bytes.len() as u64 > Datapack::MAX_FILE_BYTES {
            bail!(
                "{path} is larger than the limit of {} KiB",
                Datapack::MAX_FILE_BYTES >> 10
            );
        }
        if self.total_bytes > Datapack::MAX_TOTAL_BYTES {
            bail!(
                "its files on munitions pass the limit of {} MiB",
                Datapack::MAX_TOTAL_BYTES >> 20
            );
        }
        let text = text::decode(bytes).map_err(|error| error.within(path))?;
        self.files.push((path.to_owned(), text));
        Ok(())
    }

    pub fn into_datapack(self, name: String) -> Datapack {
        let as_text = |(path, text)| (path, Contents::Text(text));
        Datapack {
            name,
            files: self.files.into_iter().map(as_text).collect(),
        }
    }
}

//! Datapacks, as the files of theirs that bear on aiming.

use lobshot_cannons::datapack::{Ids, Report, Settings, bears_on_aiming};
use lobshot_cannons::{Cannon, Options, Release, WeaponKind, World};
use serde::{Deserialize, Serialize};

use super::checks::{Blame, wrong};
use super::spec::GunSpec;
use super::warning::{Topic, Warning};
use crate::text::quoted;
use crate::{Error, Result, bail, text};

/// A server's datapack, a mod's jar, or the server's config.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schema", schemars(extend("required" = ["name", "files"])))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Datapack {
    /// Its file name, for messages. The name of the mod's jar also gives the mod's version.
    pub name: String,
    /// The paths and contents of its files. Only `pack.mcmeta` and those that bear on aiming matter.
    pub files: Vec<(String, Contents)>,
    /// The tables of `createbigcannons-server.toml`, if that is what this is.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "schema", schemars(with = "serde_json::Value"))]
    pub settings: Option<Settings>,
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
    /// What it did, a line for each thing.
    pub summary: Vec<String>,
    /// Its `changes`, what it `added`, and `warnings`.
    #[serde(flatten)]
    pub report: Report,
}

impl Datapack {
    /// The largest zip or jar, in bytes.
    pub const MAX_ZIP_BYTES: u64 = 128 << 20;
    /// The largest file that bears on aiming, in bytes.
    pub const MAX_FILE_BYTES: u64 = 256 << 10;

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
            settings: None,
        }
    }

    /// Reads the bytes of a server's `createbigcannons-server.toml`.
    #[cfg(feature = "toml")]
    pub fn from_server_config(name: impl Into<String>, bytes: &[u8]) -> Result<Self> {
        let mut config = Self::from_files(name, []);
        let read = || {
            Error::check_size(bytes.len() as u64, Self::MAX_FILE_BYTES)?;
            let text = text::decode(bytes)?;
            toml::from_str(&text).map_err(|error: toml::de::Error| {
                let before = error.span().and_then(|span| text.get(..span.start));
                let line = 1 + before.unwrap_or_default().matches('\n').count();
                Error::new(format_args!("line {line}: {}", error.message()))
            })
        };
        config.settings = Some(read().map_err(|error| error.within(&config.name))?);
        Ok(config)
    }

    /// Whether the file at `path` bears on aiming. Others need not be read.
    pub fn needs(path: &str) -> bool {
        bears_on_aiming(path)
    }

    /// The same pack as the text of only the files that matter, which is small enough to keep.
    pub fn trimmed(&self) -> Result<Self> {
        Ok(Self {
            settings: self.settings.clone(),
            ..self.texts()?.finish(self.name.clone())
        })
    }

    fn label(&self) -> &str {
        if self.name.is_empty() {
            "datapack"
        } else {
            &self.name
        }
    }

    fn apply(&self, world: &mut World) -> Result<DatapackReport> {
        let name = self.label();
        let report = if let Some(settings) = &self.settings {
            world.configure(name, settings).map_err(Error::new)?
        } else {
            let texts = self.texts()?.files;
            let files = texts.iter().map(|(path, text)| (&**path, &**text));
            let report = world.apply(name, files);
            report.map_err(|error| Error::new(error).within(name))?
        };
        Ok(DatapackReport {
            name: name.to_owned(),
            summary: summary(&report),
            report,
        })
    }

    fn texts(&self) -> Result<DatapackReader> {
        let mut texts = DatapackReader::default();
        for (path, contents) in self.files.iter().filter(|(path, _)| Self::needs(path)) {
            let bytes = match contents {
                Contents::Text(text) => text.as_bytes(),
                Contents::Bytes(bytes) => bytes,
            };
            texts
                .add(path, bytes)
                .map_err(|error| error.within(self.label()))?;
        }
        Ok(texts)
    }
}

/// The rules of the gun's server, and what each datapack did to them.
pub(super) fn world(
    spec: &GunSpec,
    datapacks: &[Datapack],
) -> Result<(World, Vec<DatapackReport>)> {
    let has_config = datapacks.iter().any(|pack| pack.settings.is_some());
    let has_packs = datapacks.len() > usize::from(has_config && spec.server_config.is_some());
    if let (Some([path, ..]), false) = (spec.datapacks.as_deref(), has_packs) {
        let path = quoted(path);
        return wrong(
            "gun.datapacks",
            format!("the gun needs the datapack {path}, whose files were not given"),
        );
    }
    if let Some(path) = spec.server_config.as_ref().filter(|_| !has_config) {
        let path = quoted(path);
        return wrong(
            "gun.server_config",
            format!("the gun needs the server config {path}; give it among the datapacks"),
        );
    }
    let release = match &spec.mod_version {
        Some(text) => text.parse().map_err(|unknown| {
            let message = format!("unknown mod version {}; {unknown}", quoted(text));
            Error::new(message).in_field("gun.mod_version")
        })?,
        None => (datapacks.iter())
            .find_map(|pack| Release::of_jar(&pack.name))
            .unwrap_or_default(),
    };
    let mut world = World::new(release);
    let reports = datapacks.iter().map(|pack| pack.apply(&mut world));
    let reports = reports.collect::<Result<_>>().blame("gun.datapacks")?;
    Ok((world, reports))
}

/// The names that `gun` can be given, in its version and with its server's datapacks.
pub fn options(gun: &GunSpec, datapacks: &[Datapack]) -> Result<Options> {
    let weapon = match (&gun.autocannon, gun.drop_mortar) {
        (Some(_), _) => WeaponKind::Autocannon,
        (None, Some(true)) => WeaponKind::DropMortar,
        _ => WeaponKind::BigCannon,
    };
    Ok(world(gun, datapacks)?.0.options(weapon))
}

/// The warnings about every datapack, and about the files that `cannon` depends on.
/// If one of those files is broken, that is an error.
pub(super) fn check_files(
    world: &World,
    reports: &[DatapackReport],
    cannon: &Cannon,
    ids: Ids<'_>,
) -> Result<Vec<Warning>> {
    let own = (world.check_files(cannon, ids))
        .map_err(|(pack, error)| Error::new(error).within(pack).in_field("gun.datapacks"))?;
    let general = reports.iter().flat_map(|pack| {
        let warnings = pack.report.warnings.iter();
        warnings.map(|warning| (pack.name.as_str(), warning))
    });
    let line = |(pack, warning)| Warning::new(Topic::Datapack, format!("{pack}: {warning}"));
    Ok(general.chain(own).map(line).collect())
}

fn summary(Report { changes, added, .. }: &Report) -> Vec<String> {
    let mut lines: Vec<String> = changes.iter().map(ToString::to_string).collect();
    if !added.is_empty() {
        lines.push(format!("adds {}", added.join(", ")));
    }
    if lines.is_empty() {
        lines.push("changes nothing that bears on aiming".to_owned());
    }
    lines
}

impl DatapackReport {
    /// Its summary for a terminal, with the pack's name on each line.
    pub fn lines(&self) -> Vec<String> {
        let named = |line: &String| text::printable(&format!("{}: {line}", self.name)).into_owned();
        self.summary.iter().map(named).collect()
    }
}

/// Gathers the files that matter as a zip or a folder is listed, and holds them to the limits.
#[derive(Debug, Default)]
pub struct DatapackReader {
    files: Vec<(String, String)>,
    entries: usize,
    total_bytes: usize,
}

impl DatapackReader {
    /// The most entries in a zip or folder.
    const MAX_ENTRIES: usize = 200_000;
    /// The most that the files which matter may hold together, in bytes.
    const MAX_TOTAL_BYTES: usize = 16 << 20;

    /// Counts the entry at `path`. If it matters, gives how much of it to read: one byte more than
    /// it may hold.
    pub fn bytes_wanted(&mut self, path: &str) -> Result<Option<usize>> {
        self.entries += 1;
        if self.entries > Self::MAX_ENTRIES {
            bail!("more entries than the limit of {}", Self::MAX_ENTRIES);
        }
        Ok(Datapack::needs(path).then_some(Datapack::MAX_FILE_BYTES as usize + 1))
    }

    /// Keeps a file that matters.
    pub fn add(&mut self, path: &str, bytes: &[u8]) -> Result<()> {
        Error::check_size(bytes.len() as u64, Datapack::MAX_FILE_BYTES)
            .map_err(|error| error.within(path))?;
        self.spend(path.len() + bytes.len())?;
        // A file that is not text is one more broken file, which may not matter to the gun.
        let text = text::decode_unicode(bytes);
        self.files.push((path.to_owned(), text));
        Ok(())
    }

    pub(super) fn spend(&mut self, bytes: usize) -> Result<()> {
        self.total_bytes += bytes;
        if self.total_bytes > Self::MAX_TOTAL_BYTES {
            bail!(
                "its files on munitions pass the limit of {} MiB",
                Self::MAX_TOTAL_BYTES >> 20
            );
        }
        Ok(())
    }

    /// The pack called `name`, with the files that were kept.
    pub fn finish(self, name: String) -> Datapack {
        let as_text = |(path, text)| (path, Contents::Text(text));
        Datapack {
            name,
            files: self.files.into_iter().map(as_text).collect(),
            settings: None,
        }
    }
}

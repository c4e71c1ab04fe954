//! Reads a datapack's zip or jar in memory.
//!
//! rawzip lists entries one by one, so an archive past the limits is refused before its directory
//! is read in full.

use std::io;

use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_with_limit};
use rawzip::{CompressionMethod, ZipArchive};

use super::datapacks::{Datapack, DatapackReader};
use crate::{Error, Result, bail};

impl Datapack {
    /// Reads a zip or a jar or, if its name ends in `.toml`, a server's config.
    #[cfg(feature = "toml")]
    pub fn from_file(name: String, bytes: &[u8]) -> Result<Self> {
        if name.to_ascii_lowercase().ends_with(".toml") {
            Self::from_server_config(name, bytes)
        } else {
            Self::from_zip(name, bytes)
        }
    }

    /// The files that matter in a zip or jar. Nothing else is inflated, and nothing is written.
    pub fn from_zip(name: impl Into<String>, zip: &[u8]) -> Result<Self> {
        let (name, mut reader) = (name.into(), DatapackReader::default());
        unzip(zip, &mut reader).map_err(|error| error.within(&name))?;
        Ok(reader.finish(name))
    }
}

fn unzip(zip: &[u8], reader: &mut DatapackReader) -> Result<()> {
    Error::check_size(zip.len() as u64, Datapack::MAX_ZIP_BYTES)?;
    let damaged = |error| Error::new(format_args!("not a zip or jar, or a damaged one ({error})"));
    let archive = ZipArchive::from_slice(zip).map_err(damaged)?;
    for entry in archive.entries() {
        let entry = entry.map_err(damaged)?;
        let path = entry.file_path();
        let path = String::from_utf8_lossy(path.as_ref());
        let Some(most) = reader.bytes_wanted(&path)? else {
            continue;
        };
        let file = archive.get_entry(entry.wayfinder()).map_err(damaged)?;
        let packed = file.data();
        let bytes = match entry.compression_method() {
            _ if entry.flags().is_encrypted() => bail!("{path} is encrypted"),
            CompressionMethod::STORE => packed.to_vec(),
            CompressionMethod::DEFLATE => match decompress_to_vec_with_limit(packed, most) {
                Ok(bytes) => bytes,
                Err(error) if error.status == TINFLStatus::HasMoreOutput => error.output,
                Err(_) => bail!("{path} is damaged"),
            },
            _ => bail!("{path} is compressed in a way that Minecraft cannot read"),
        };
        // Entries may share their data, so the work counts as well as what comes of it.
        reader.spend(packed.len().saturating_sub(bytes.len()))?;
        reader.add(&path, &bytes)?;
        if io::copy(&mut file.verifying_reader(&bytes[..]), &mut io::sink()).is_err() {
            bail!("{path} is damaged");
        }
    }
    Ok(())
}

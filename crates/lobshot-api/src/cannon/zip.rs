//! Reads a datapack's zip or jar in memory.

use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_with_limit};
use rawzip::{CompressionMethod, ZipArchive};

use super::datapacks::{Datapack, Texts};
use crate::{Error, Result, bail};

impl Datapack {
    /// The files that matter in a zip or jar. Nothing else is inflated, and nothing is written.
    pub fn from_zip(name: impl Into<String>, zip: &[u8]) -> Result<Self> {
        let (name, mut texts) = (name.into(), Texts::default());
        unzip(zip, &mut texts).map_err(|error| error.within(&name))?;
        Ok(texts.into_datapack(name))
    }
}

fn unzip(zip: &[u8], texts: &mut Texts) -> Result<()> {
    if zip.len() as u64 > Datapack::MAX_ZIP_BYTES {
        bail!(
            "larger than the limit of {} MiB",
            Datapack::MAX_ZIP_BYTES >> 20
        );
    }
    let damaged = |error| Error::new(format_args!("not a zip or jar, or a damaged one ({error})"));
    let archive = ZipArchive::from_slice(zip).map_err(damaged)?;
    let mut entries = archive.entries();
    // Entries may share their data, so the work is counted as well as what comes of it.
    let mut packed_bytes = 0;
    for _ in 0..=Datapack::MAX_ENTRIES {
        let Some(entry) = entries.next_entry().map_err(damaged)? else {
            return Ok(());
        };
        let path = entry.file_path();
        let path = String::from_utf8_lossy(path.as_ref());
        if !Datapack::needs(&path) {
            continue;
        }
        let packed = archive
            .get_entry(entry.wayfinder())
            .map_err(damaged)?
            .data();
        packed_bytes += packed.len() as u64;
        if packed_bytes > 2 * Datapack::MAX_TOTAL_BYTES {
            bail!(
                "its files on munitions pass the limit of {} MiB",
                Datapack::MAX_TOTAL_BYTES >> 20
            );
        }
        let bytes = match entry.compression_method() {
            _ if entry.flags().is_encrypted() => bail!("{path} is encrypted"),
            CompressionMethod::STORE => packed.to_vec(),
            CompressionMethod::DEFLATE => {
                match decompress_to_vec_with_limit(packed, Datapack::MAX_FILE_BYTES as usize + 1) {
                    Ok(bytes) => bytes,
                    // One byte past the limit is enough for `keep` to refuse it.
                    Err(error) if error.status == TINFLStatus::HasMoreOutput => error.output,
                    Err(_) => bail!("{path} is damaged"),
                }
            }
            _ => bail!("{path} is compressed in a way that Minecraft cannot read"),
        };
        if bytes.len() as u64 <= Datapack::MAX_FILE_BYTES && rawzip::crc32(&bytes) != entry.crc32()
        {
            bail!("{path} is damaged");
        }
        texts.keep(&path, &bytes)?;
    }
    bail!("more entries than the limit of {}", Datapack::MAX_ENTRIES)
}

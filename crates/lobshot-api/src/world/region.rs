//! Takes one chunk's NBT out of a region file.
//!
//! A region starts with a table of 32 × 32 entries, each a chunk's first sector and its number of
//! sectors. A chunk starts with its length and the kind of its compression.

use std::fmt::Debug;
use std::io::{self, Read};

use flate2::bufread::{GzDecoder, ZlibDecoder};
use lobshot_cannons::GapCause::{self, Damaged, Missing, TooLarge, Unreadable};
use twox_hash::XxHash32;

use super::MAX_CHUNK_BYTES;

const SECTOR_BYTES: usize = 4096;
/// Added to the kind of compression, it says that the chunk has a file of its own.
const EXTERNAL: u8 = 128;

/// The files in a world's folder.
pub trait Files: Debug + Send + Sync {
    /// Up to `most` bytes from `offset` on, of the file at `path` within the folder.
    fn read(&self, path: &str, offset: u64, most: usize) -> io::Result<Vec<u8>>;
}

/// The NBT of the chunk at `x` and `z`. `folder` is empty, or ends in `/`.
pub fn chunk(files: &dyn Files, folder: &str, [x, z]: [i32; 2]) -> Result<Vec<u8>, GapCause> {
    let read = |path: &str, offset: usize, most| {
        let bytes = files.read(path, offset as u64, most);
        bytes.map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => Missing,
            _ => Unreadable,
        })
    };
    let region = format!("{folder}r.{}.{}.mca", x >> 5, z >> 5);
    let entry = 4 * (32 * (z & 31) + (x & 31)) as usize;
    let table = read(&region, 0, entry + 4)?;
    let (sector, sectors) = match table.get(entry..) {
        // The game leaves empty files for regions that it only looked for.
        _ if table.is_empty() => return Err(Missing),
        Some([0, 0, 0, 0]) => return Err(Missing),
        Some(&[a, b, c, sectors]) => (u32::from_be_bytes([0, a, b, c]), usize::from(sectors)),
        _ => return Err(Damaged),
    };
    let start = (sector as usize).checked_mul(SECTOR_BYTES).ok_or(Damaged)?;
    let stored = read(&region, start, sectors * SECTOR_BYTES)?;
    let (length, rest) = stored.split_first_chunk().ok_or(Damaged)?;
    let stored = rest.get(..u32::from_be_bytes(*length) as usize);
    let (&kind, packed) = stored.and_then(<[u8]>::split_first).ok_or(Damaged)?;
    if kind < EXTERNAL {
        return inflate(kind, packed);
    }
    let packed = read(&format!("{folder}c.{x}.{z}.mcc"), 0, MAX_CHUNK_BYTES + 1)?;
    if packed.len() > MAX_CHUNK_BYTES {
        return Err(TooLarge);
    }
    inflate(kind - EXTERNAL, &packed)
}

fn inflate(kind: u8, packed: &[u8]) -> Result<Vec<u8>, GapCause> {
    let stream: &mut dyn Read = match kind {
        1 => &mut GzDecoder::new(packed),
        2 => &mut ZlibDecoder::new(packed),
        3 => return Ok(packed.to_vec()),
        4 => return inflate_lz4(packed),
        _ => return Err(Damaged),
    };
    let mut nbt = Vec::with_capacity(1 << 16);
    let read = stream
        .take(MAX_CHUNK_BYTES as u64 + 1)
        .read_to_end(&mut nbt);
    match read.map_err(|_| Damaged)? {
        ..=MAX_CHUNK_BYTES => Ok(nbt),
        _ => Err(TooLarge),
    }
}

/// lz4-java's own framing: blocks that each have a method, two lengths and a checksum, up to an
/// empty one.
fn inflate_lz4(mut packed: &[u8]) -> Result<Vec<u8>, GapCause> {
    const STORED: u8 = 1;
    const COMPRESSED: u8 = 2;
    const CHECKSUM_SEED: u32 = 0x9747_b28c;
    let mut nbt = Vec::new();
    while !packed.is_empty() {
        let block = packed.strip_prefix(b"LZ4Block");
        let (header, rest) = block
            .and_then(<[u8]>::split_first_chunk::<13>)
            .ok_or(Damaged)?;
        let [stored, length, checksum] = [1, 5, 9]
            .map(|at| u32::from_le_bytes(std::array::from_fn(|byte| header[at + byte])) as usize);
        if length == 0 {
            break;
        }
        let start = nbt.len();
        if length > MAX_CHUNK_BYTES - start {
            return Err(TooLarge);
        }
        let (data, rest) = rest.split_at_checked(stored).ok_or(Damaged)?;
        match header[0] >> 4 {
            STORED => nbt.extend_from_slice(data),
            COMPRESSED => {
                nbt.resize(start + length, 0);
                let written = lz4_flex::block::decompress_into(data, &mut nbt[start..]);
                nbt.truncate(start + written.map_err(|_| Damaged)?);
            }
            _ => return Err(Damaged),
        }
        // The library keeps only 28 bits of the hash.
        let hash = XxHash32::oneshot(CHECKSUM_SEED, &nbt[start..]) & 0x0fff_ffff;
        if nbt.len() != start + length || hash as usize != checksum {
            return Err(Damaged);
        }
        packed = rest;
    }
    Ok(nbt)
}

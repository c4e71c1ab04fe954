//! Reads NBT through fastnbt, once it is known to be safe for it.
//!
//! fastnbt recurses as deep as a file nests, and panics on a list of end tags. So the tags are
//! first walked here, without being read.

use fastnbt::error::Error;
use fastnbt::{DeOpts, Tag};
use serde::Deserialize;
use serde::de::Error as _;

/// The game's own limit.
const MAX_DEPTH: u32 = 512;
/// More entries than a list that we read has. It bounds what a few bytes can make us allocate.
const MAX_LIST: usize = 1 << 16;

pub fn read<'a, T: Deserialize<'a>>(bytes: &'a [u8]) -> Result<T, Error> {
    let root = bytes.strip_prefix(&[Tag::Compound as u8]);
    let root = root.and_then(|named| skip(Tag::String, named, 0));
    if root.and_then(|root| skip(Tag::Compound, root, 0)).is_none() {
        return Err(Error::custom("the NBT is damaged"));
    }
    fastnbt::from_bytes_with_opts(bytes, DeOpts::new().max_seq_len(MAX_LIST))
}

/// What follows the value at the start of `bytes`. Every value takes a byte, which bounds the loops.
fn skip(tag: Tag, bytes: &[u8], depth: u32) -> Option<&[u8]> {
    let array = |width: usize| {
        let (count, rest) = split_count(bytes)?;
        rest.get(count.checked_mul(width)?..)
    };
    match tag {
        Tag::End => None,
        Tag::Byte => bytes.get(1..),
        Tag::Short => bytes.get(2..),
        Tag::Int | Tag::Float => bytes.get(4..),
        Tag::Long | Tag::Double => bytes.get(8..),
        Tag::ByteArray => array(1),
        Tag::IntArray => array(4),
        Tag::LongArray => array(8),
        Tag::String => {
            let (length, rest) = bytes.split_first_chunk()?;
            rest.get(u16::from_be_bytes(*length).into()..)
        }
        Tag::List | Tag::Compound if depth == MAX_DEPTH => None,
        Tag::List => {
            let (tag, rest) = split_tag(bytes)?;
            let (count, rest) = split_count(rest)?;
            (0..count).try_fold(rest, |rest, _| skip(tag, rest, depth + 1))
        }
        Tag::Compound => {
            let (mut tag, mut rest) = split_tag(bytes)?;
            while tag != Tag::End {
                let value = skip(Tag::String, rest, depth)?;
                (tag, rest) = split_tag(skip(tag, value, depth + 1)?)?;
            }
            Some(rest)
        }
    }
}

fn split_tag(bytes: &[u8]) -> Option<(Tag, &[u8])> {
    let (&tag, rest) = bytes.split_first()?;
    Some((tag.try_into().ok()?, rest))
}

fn split_count(bytes: &[u8]) -> Option<(usize, &[u8])> {
    let (count, rest) = bytes.split_first_chunk()?;
    Some((i32::from_be_bytes(*count).try_into().ok()?, rest))
}

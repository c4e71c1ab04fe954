//! One chunk's heights and blocks, from its NBT as Minecraft has written it since 1.18.

use std::borrow::Cow;

use fastnbt::borrow::LongArray;
use lobshot_cannons::GapCause::{self, Damaged, TooOld, Unfinished};
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::blocks::Block;

const COLUMNS: usize = 256;
const SECTION_BLOCKS: usize = 4096;
/// The height of a column that holds nothing.
pub const VOID: i16 = i16::MIN;
/// No world reaches below this y, since a section's own y is a byte.
pub const BOTTOM: i64 = 16 * i8::MIN as i64;

#[derive(Deserialize)]
pub struct Chunk<'a> {
    /// Before 1.18 everything lay in here.
    #[serde(rename = "Level")]
    level: Option<IgnoredAny>,
    #[serde(rename = "Status")]
    status: Option<String>,
    #[serde(rename = "xPos")]
    x: Option<i32>,
    #[serde(rename = "zPos")]
    z: Option<i32>,
    /// The lowest section, from which heightmaps count.
    #[serde(rename = "yPos")]
    y: Option<i8>,
    #[serde(rename = "Heightmaps", default, borrow)]
    heightmaps: Heightmaps<'a>,
    #[serde(default, borrow)]
    sections: Vec<StoredSection<'a>>,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
struct Heightmaps<'a> {
    #[serde(borrow)]
    ocean_floor: Option<LongArray<'a>>,
    #[serde(borrow)]
    motion_blocking: Option<LongArray<'a>>,
}

#[derive(Deserialize)]
struct StoredSection<'a> {
    #[serde(rename = "Y")]
    y: i8,
    /// Sections just outside the world hold only light.
    #[serde(borrow)]
    block_states: Option<BlockStates<'a>>,
}

#[derive(Deserialize)]
struct BlockStates<'a> {
    #[serde(borrow)]
    palette: Vec<BlockState<'a>>,
    #[serde(borrow)]
    data: Option<LongArray<'a>>,
}

#[derive(Deserialize)]
struct BlockState<'a> {
    #[serde(rename = "Name", borrow)]
    name: Cow<'a, str>,
}

/// The first free y of each column, at z·16 + x.
#[derive(Debug)]
pub struct Heights {
    /// Above the solid blocks.
    pub solid: [i16; COLUMNS],
    /// Above those and the fluids.
    pub fluid: [i16; COLUMNS],
    /// The greatest of them all.
    pub top: i16,
}

/// A chunk's blocks. Sections that are all open are left out.
#[derive(Debug)]
pub struct Blocks(Vec<(i8, Section)>);

#[derive(Debug)]
enum Section {
    Even(Block),
    /// Four blocks to a byte, at y·256 + z·16 + x.
    Mixed(Box<[u8; SECTION_BLOCKS / 4]>),
}

impl<'a> Chunk<'a> {
    /// Reads the finished chunk that belongs at `place`.
    pub fn read(nbt: &'a [u8], [x, z]: [i32; 2]) -> Result<Self, GapCause> {
        let chunk: Self = super::nbt::read(nbt).map_err(|_| Damaged)?;
        let is_misplaced = (chunk.x.unwrap_or(x), chunk.z.unwrap_or(z)) != (x, z);
        match chunk.status.as_deref() {
            None if chunk.level.is_some() => Err(TooOld),
            Some("full" | "minecraft:full") if !is_misplaced => Ok(chunk),
            Some(_) if !is_misplaced => Err(Unfinished),
            _ => Err(Damaged),
        }
    }

    /// Its heightmaps or, if one is lacking, the same worked out from its blocks.
    pub fn heights(&self) -> Result<Heights, GapCause> {
        let maps = [
            &self.heightmaps.ocean_floor,
            &self.heightmaps.motion_blocking,
        ];
        let has_blocks = self.sections.iter().any(|one| one.block_states.is_some());
        let (solid, fluid) = match maps.map(|map| heightmap(map.as_ref()?, self.y?)) {
            [Some(solid), Some(fluid)] => (solid, fluid),
            _ if has_blocks => self.blocks()?.heights(),
            [Some(only), None] | [None, Some(only)] => (only, only),
            [None, None] => return Err(Damaged),
        };
        let fluid = std::array::from_fn(|column| fluid[column].max(solid[column]));
        Ok(Heights {
            top: fluid.into_iter().fold(VOID, i16::max),
            solid,
            fluid,
        })
    }

    pub fn blocks(&self) -> Result<Blocks, GapCause> {
        let mut sections = Vec::new();
        for stored in &self.sections {
            let section = stored.block_states.as_ref().map(Section::unpack);
            match section.transpose()? {
                None | Some(Section::Even(Block::Open)) => {}
                Some(_) if sections.iter().any(|(y, _)| *y == stored.y) => return Err(Damaged),
                Some(section) => sections.push((stored.y, section)),
            }
        }
        sections.sort_unstable_by_key(|(y, _)| *y);
        Ok(Blocks(sections))
    }
}

/// The `count` numbers of `bits` each in `longs`, low bits first and none across two longs.
fn unpack(longs: &LongArray, bits: usize, count: usize) -> Option<impl Iterator<Item = usize>> {
    let numbers = move |long: i64| {
        (0..64 / bits)
            .map(move |place| (long as u64 >> (place * bits)) as usize & ((1 << bits) - 1))
    };
    let fits = longs.iter().count() == count.div_ceil(64 / bits);
    fits.then(|| longs.iter().flat_map(numbers).take(count))
}

/// A heightmap's width in bits follows the world's height, and only its length shows it. Widths of
/// 11 and 12 have the same length, so such a tall world is read from its blocks.
fn heightmap(longs: &LongArray, lowest_section: i8) -> Option<[i16; COLUMNS]> {
    let values = (5..=10).find_map(|bits| unpack(longs, bits, COLUMNS))?;
    let mut heights = [VOID; COLUMNS];
    for (height, value) in heights
        .iter_mut()
        .zip(values)
        .filter(|(_, value)| *value > 0)
    {
        *height = 16 * i16::from(lowest_section) + value as i16;
    }
    Some(heights)
}

impl Section {
    fn unpack(BlockStates { palette, data }: &BlockStates) -> Result<Self, GapCause> {
        let kinds: Vec<Block> = palette.iter().map(|one| Block::named(&one.name)).collect();
        let first = *kinds.first().ok_or(Damaged)?;
        if kinds.iter().all(|kind| *kind == first) {
            return Ok(Self::Even(first));
        }
        let bits = (kinds.len().next_power_of_two().ilog2() as usize).max(4);
        let indices = data
            .as_ref()
            .and_then(|data| unpack(data, bits, SECTION_BLOCKS));
        let mut packed = Box::new([0; SECTION_BLOCKS / 4]);
        indices
            .ok_or(Damaged)?
            .enumerate()
            .try_for_each(|(place, index)| {
                packed[place / 4] |= (*kinds.get(index).ok_or(Damaged)? as u8) << (place % 4 * 2);
                Ok(())
            })?;
        Ok(Self::Mixed(packed))
    }

    fn at(&self, column: usize, layer: usize) -> Block {
        match self {
            Self::Even(block) => *block,
            Self::Mixed(packed) => {
                let place = layer * COLUMNS + column;
                Block::ALL[usize::from(packed[place / 4] >> (place % 4 * 2) & 3)]
            }
        }
    }
}

impl Blocks {
    /// Whether the chunk has nothing but its heights to go by.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The y of its lowest block that is not open.
    pub fn bottom(&self) -> Option<i64> {
        self.0.first().map(|(y, _)| 16 * i64::from(*y))
    }

    pub fn at(&self, column: usize, y: i64) -> Block {
        let found = self
            .0
            .binary_search_by_key(&(y >> 4), |(y, _)| i64::from(*y));
        found.map_or(Block::Open, |index| {
            self.0[index].1.at(column, (y & 15) as usize)
        })
    }

    /// Roughly the memory that it takes.
    pub fn bytes(&self) -> usize {
        let size = |(_, section): &(i8, Section)| match section {
            Section::Even(_) => 32,
            Section::Mixed(packed) => 32 + packed.len(),
        };
        self.0.iter().map(size).sum()
    }

    /// The first free y above each column's solid blocks, and above its fluids.
    fn heights(&self) -> ([i16; COLUMNS], [i16; COLUMNS]) {
        let above = |column: usize, counts: fn(Block) -> bool| {
            let highest = self.0.iter().rev().find_map(|(y, section)| {
                let layer = (0..16).rfind(|layer| counts(section.at(column, *layer)))?;
                Some(16 * i16::from(*y) + layer as i16 + 1)
            });
            highest.unwrap_or(VOID)
        };
        let is_solid = |block| matches!(block, Block::Solid | Block::Cannon);
        (
            std::array::from_fn(|column| above(column, is_solid)),
            std::array::from_fn(|column| above(column, |block| block != Block::Open)),
        )
    }
}

//! Writes chunks and regions as Minecraft does, byte by byte. The benchmark uses it too.

use std::io::Write;

use flate2::Compression;
use flate2::write::ZlibEncoder;

/// The blocks of a column: the y of a run's bottom and top faces, and its block. Later runs win.
pub type Column = Vec<(i32, i32, &'static str)>;

const SECTIONS: std::ops::Range<i32> = -4..20;

fn text(text: &str) -> Vec<u8> {
    [&(text.len() as u16).to_be_bytes(), text.as_bytes()].concat()
}

pub fn tag(kind: u8, name: &str, value: &[u8]) -> Vec<u8> {
    [&[kind], &text(name)[..], value].concat()
}

fn compounds(name: &str, entries: &[Vec<u8>]) -> Vec<u8> {
    let count = (entries.len() as i32).to_be_bytes();
    tag(
        9,
        name,
        &[&[10], &count[..], &entries.join(&0), &[0]].concat(),
    )
}

fn longs(name: &str, numbers: &[usize], bits: usize) -> Vec<u8> {
    let groups = numbers.chunks(64 / bits);
    let mut bytes = (groups.len() as i32).to_be_bytes().to_vec();
    for group in groups {
        let long = group
            .iter()
            .rfold(0, |long, number| long << bits | *number as u64);
        bytes.extend(long.to_be_bytes());
    }
    tag(12, name, &bytes)
}

fn section(columns: &[Column], y: i32) -> Vec<u8> {
    let (mut palette, mut indices) = (vec!["air"], vec![0; 4096]);
    for (column, runs) in columns.iter().enumerate() {
        for &(bottom, top, block) in runs {
            let layers = (bottom - 16 * y).max(0)..(top - 16 * y).min(16);
            if layers.is_empty() {
                continue;
            }
            let index = palette.iter().position(|known| *known == block);
            let index = index.unwrap_or_else(|| {
                palette.push(block);
                palette.len() - 1
            });
            layers.for_each(|layer| indices[layer as usize * 256 + column] = index);
        }
    }
    let mut data = Vec::new();
    if palette.len() == 1 || indices == [indices[0]; 4096] {
        palette = vec![palette[indices[0]]];
    } else {
        let bits = palette.len().next_power_of_two().ilog2().max(4);
        data = longs("data", &indices, bits as usize);
    }
    let named = |block: &&str| {
        let namespace = if block.contains(':') {
            ""
        } else {
            "minecraft:"
        };
        tag(8, "Name", &text(&format!("{namespace}{block}")))
    };
    let palette = compounds("palette", &Vec::from_iter(palette.iter().map(named)));
    let states = tag(10, "block_states", &[palette, data, vec![0]].concat());
    [tag(1, "Y", &[y as u8]), states].concat()
}

/// The first free y above the blocks that `counts`, from the bottom of the world.
fn heightmap(name: &str, columns: &[Column], counts: fn(&str) -> bool) -> Vec<u8> {
    let height = |runs: &Column| {
        let tops = runs.iter().filter(|run| counts(run.2)).map(|run| run.1);
        tops.max()
            .map_or(0, |top| (top - 16 * SECTIONS.start) as usize)
    };
    longs(name, &Vec::from_iter(columns.iter().map(height)), 9)
}

/// The NBT of a finished chunk, with the `more` tags in it.
pub fn chunk(
    [x, z]: [i32; 2],
    land: &dyn Fn(i32, i32) -> Column,
    has_heightmaps: bool,
    more: &[u8],
) -> Vec<u8> {
    let columns = Vec::from_iter((0..256).map(|at| land(16 * x + at % 16, 16 * z + at / 16)));
    let heightmaps = [
        heightmap("MOTION_BLOCKING", &columns, |block| {
            !matches!(block, "air" | "poppy")
        }),
        heightmap("OCEAN_FLOOR", &columns, |block| {
            !matches!(block, "air" | "poppy" | "water" | "lava")
        }),
    ];
    let heightmaps = if has_heightmaps {
        heightmaps.concat()
    } else {
        Vec::new()
    };
    let tags = [
        tag(3, "DataVersion", &3465_i32.to_be_bytes()),
        tag(8, "Status", &text("minecraft:full")),
        tag(3, "yPos", &SECTIONS.start.to_be_bytes()),
        tag(10, "Heightmaps", &[heightmaps, vec![0]].concat()),
        compounds(
            "sections",
            &Vec::from_iter(SECTIONS.map(|y| section(&columns, y))),
        ),
        more.to_vec(),
        vec![0],
    ];
    tag(10, "", &tags.concat())
}

/// The kind of compression and then the compressed bytes, as a region stores them.
pub fn zlib(nbt: &[u8]) -> Vec<u8> {
    let mut packed = ZlibEncoder::new(vec![2], Compression::fast());
    packed.write_all(nbt).expect("a vector takes any bytes");
    packed.finish().expect("a vector takes any bytes")
}

/// The file that holds these stored chunks.
pub fn region(chunks: impl IntoIterator<Item = ([i32; 2], Vec<u8>)>) -> Vec<u8> {
    let mut file = vec![0; 8192];
    for ([x, z], stored) in chunks {
        let start = file.len() / 4096;
        file.extend((stored.len() as u32).to_be_bytes());
        file.extend(stored);
        file.resize(file.len().next_multiple_of(4096), 0);
        let entry = (start << 8 | (file.len() / 4096 - start)) as u32;
        let at = 4 * (x.rem_euclid(32) + 32 * z.rem_euclid(32)) as usize;
        file[at..at + 4].copy_from_slice(&entry.to_be_bytes());
    }
    file
}

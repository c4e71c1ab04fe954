//! Follows paths through one dimension's chunks, and reads each only when a path is over it.
//!
//! The method is a voxel traversal (Amanatides and Woo) that leaps over boxes known to be empty:
//! the air above a chunk, or above a column. Blocks are unpacked only where a path goes below the
//! heights, as it does under a tree, a roof or the Nether's ceiling.

use std::sync::Arc;

use glam::DVec3;
use lobshot_cannons::{Fluids, Gap, GapCause, Land, Layer, Matter, Stop, Surface};

use super::blocks::Block;
use super::cache::Cache;
use super::chunk::{BOTTOM, Blocks, Chunk, Heights, VOID};
use super::region::{self, Files};

/// Room for the heights of 43,000 chunks in each generation: a circle 3,700 blocks across.
const HEIGHTS_BYTES: usize = 96 << 20;
/// Room for the blocks of some 3,000 chunks.
const BLOCKS_BYTES: usize = 32 << 20;
/// Coordinates are kept within this many blocks, which is far outside any world.
const FAR: i64 = 1 << 30;

type Read<T> = Result<Arc<T>, Gap>;
/// The lowest and the highest block of a box.
type Cells = [[i64; 3]; 2];

/// The land in one folder of region files.
#[derive(Debug)]
pub struct Terrain {
    files: Arc<dyn Files>,
    folder: String,
    heights: Cache<Read<Heights>>,
    blocks: Cache<Read<Blocks>>,
}

/// The chunk that a path is in, which spares most steps a visit to the shared caches.
struct Visit {
    chunk: [i32; 2],
    heights: Arc<Heights>,
    blocks: Option<Arc<Blocks>>,
}

impl Terrain {
    pub fn new(files: Arc<dyn Files>, folder: &str) -> Self {
        Self {
            files,
            folder: folder
                .split_terminator('/')
                .flat_map(|part| [part, "/"])
                .collect(),
            heights: Cache::new(HEIGHTS_BYTES),
            blocks: Cache::new(BLOCKS_BYTES),
        }
    }

    fn read<T>(
        &self,
        cache: &Cache<Read<T>>,
        chunk: [i32; 2],
        part: fn(&Chunk) -> Result<T, GapCause>,
        bytes: fn(&T) -> usize,
    ) -> Read<T> {
        if let Some(known) = cache.get(chunk) {
            return known;
        }
        let nbt = region::chunk(&*self.files, &self.folder, chunk);
        let read = nbt.and_then(|nbt| part(&Chunk::read(&nbt, chunk)?));
        // A file that cannot be read now may be there for the next question.
        let lasts = !matches!(read, Err(GapCause::Unreadable));
        let read = read.map(Arc::new).map_err(|cause| Gap { chunk, cause });
        if lasts {
            cache.put(chunk, read.clone(), read.as_deref().map_or(0, bytes));
        }
        read
    }

    fn visit(&self, cell: [i64; 3]) -> Result<Visit, Gap> {
        let chunk = chunk_of(cell);
        if cell[0].abs().max(cell[2].abs()) >= FAR {
            let cause = GapCause::Missing;
            return Err(Gap { chunk, cause });
        }
        Ok(Visit {
            chunk,
            heights: self.read(&self.heights, chunk, |read| read.heights(), size_of_val)?,
            blocks: None,
        })
    }

    fn blocks<'a>(&self, visit: &'a mut Visit) -> Result<&'a Blocks, Gap> {
        let blocks = match visit.blocks.take() {
            Some(blocks) => blocks,
            None => self.read(
                &self.blocks,
                visit.chunk,
                |read| read.blocks(),
                Blocks::bytes,
            )?,
        };
        Ok(visit.blocks.insert(blocks))
    }

    /// The block at `cell`, which is in the chunk of `visit`. A cannon counts as open.
    fn block(&self, visit: &mut Visit, cell: [i64; 3]) -> Result<Block, Gap> {
        let (column, y) = (column_of(cell), cell[1]);
        let solid = i64::from(visit.heights.solid[column]);
        if y >= visit.heights.fluid[column].into() {
            return Ok(Block::Open);
        } else if y >= solid {
            return Ok(Block::Fluid);
        }
        let blocks = self.blocks(visit)?;
        Ok(match blocks.at(column, y) {
            Block::Cannon => Block::Open,
            _ if y == solid - 1 || blocks.is_empty() => Block::Solid,
            block => block,
        })
    }

    /// What stops a path that enters `cell`, or else a box around it that holds nothing to do so.
    fn room(
        &self,
        visit: &mut Option<Visit>,
        cell @ [x, y, z]: [i64; 3],
        from_above: bool,
        fluids: Fluids,
    ) -> Result<Cells, Matter> {
        let visit = match visit {
            Some(visit) if visit.chunk == chunk_of(cell) => visit,
            other => other.insert(self.visit(cell).map_err(Matter::Unknown)?),
        };
        let chunk = |bottom, top| [[x & !15, bottom, z & !15], [x | 15, top, z | 15]];
        let Heights { solid, fluid, top } = &*visit.heights;
        let [solid, fluid] = [solid, fluid].map(|map| i64::from(map[column_of(cell)]));
        if y < BOTTOM {
            return Ok(chunk(-FAR, BOTTOM - 1));
        } else if y >= i64::from(*top) {
            return Ok(chunk(BOTTOM.max((*top).into()), FAR));
        } else if y >= fluid {
            return Ok([[x, BOTTOM.max(fluid), z], [x, FAR, z]]);
        } else if from_above && y == solid - 1 {
            return Err(Matter::Solid);
        }
        match self.block(visit, cell).map_err(Matter::Unknown)? {
            Block::Solid => Err(Matter::Solid),
            Block::Fluid if fluids == Fluids::Stop => Err(Matter::Fluid),
            _ => Ok([cell; 2]),
        }
    }

    /// The first stop between two points, with its share of the way in `steps`.
    fn sweep(
        &self,
        visit: &mut Option<Visit>,
        [from, to]: [DVec3; 2],
        fluids: Fluids,
    ) -> Option<Stop> {
        let (way, mut cell) = (to - from, cell_at(from));
        let (mut share, mut normal) = (0.0_f64, [0.0; 3]);
        // Each round moves `cell` on along one axis and back along none, and the land has an edge.
        loop {
            let [low, high] = match self.room(visit, cell, normal[1] > 0.0, fluids) {
                Ok(room) => room,
                Err(matter) => {
                    return Some(Stop {
                        steps: share,
                        point: (from + way * share).into(),
                        normal,
                        matter,
                    });
                }
            };
            let (mut exit, mut leaves) = (None, 1.0);
            for axis in 0..3 {
                let face = match way[axis] {
                    change if change > 0.0 && high[axis] < FAR => high[axis] + 1,
                    change if change < 0.0 && low[axis] > -FAR => low[axis],
                    _ => continue,
                };
                let reaches = (face as f64 - from[axis]) / way[axis];
                if reaches <= leaves {
                    (exit, leaves) = (Some(axis), reaches);
                }
            }
            let exit = exit?;
            share = share.max(leaves);
            let there = cell_at(from + way * share);
            cell = std::array::from_fn(|axis| match (axis == exit, way[axis] > 0.0) {
                (true, true) => high[axis] + 1,
                (true, false) => low[axis] - 1,
                (false, true) => there[axis].clamp(cell[axis], high[axis]),
                (false, false) => there[axis].clamp(low[axis], cell[axis]),
            });
            normal = [0.0; 3];
            normal[exit] = -way[exit].signum();
        }
    }
}

impl Land for Terrain {
    fn first_stop(&self, path: &mut dyn Iterator<Item = DVec3>, fluids: Fluids) -> Option<Stop> {
        let (mut from, mut visit) = (path.next()?, None);
        for (index, to) in path.enumerate() {
            if let Some(stop) = self.sweep(&mut visit, [from, to], fluids) {
                let steps = index as f64 + stop.steps;
                return Some(Stop { steps, ..stop });
            }
            from = to;
        }
        None
    }

    fn surface(&self, x: f64, z: f64) -> Result<Surface, Gap> {
        let cell = cell_at(DVec3::new(x, 0.0, z));
        let heights = self.visit(cell)?.heights;
        let [solid, fluid] = [&heights.solid, &heights.fluid].map(|map| map[column_of(cell)]);
        Ok(Surface {
            ground: (solid != VOID).then_some(solid.into()),
            fluid: (fluid > solid).then_some(fluid.into()),
        })
    }

    fn column(&self, x: f64, z: f64) -> Result<Vec<Layer>, Gap> {
        let cell @ [x, _, z] = cell_at(DVec3::new(x, 0.0, z));
        let (mut visit, mut layers) = (self.visit(cell)?, Vec::<Layer>::new());
        let top = visit.heights.fluid[column_of(cell)];
        for y in self.blocks(&mut visit)?.bottom().unwrap_or(BOTTOM)..top.into() {
            let (is_fluid, span) = match self.block(&mut visit, [x, y, z])? {
                Block::Open => continue,
                block => (block == Block::Fluid, [y as f64, y as f64 + 1.0]),
            };
            match layers.last_mut() {
                Some(last) if (last.is_fluid, last.span[1]) == (is_fluid, span[0]) => {
                    last.span[1] = span[1];
                }
                _ => layers.push(Layer { span, is_fluid }),
            }
        }
        Ok(layers)
    }
}

fn cell_at(point: DVec3) -> [i64; 3] {
    // A cast rounds toward zero, and is much quicker than a floor where that is a library call.
    point.to_array().map(|value| {
        let whole = (value as i64).clamp(1 - FAR, FAR);
        whole - i64::from(whole as f64 > value)
    })
}

fn chunk_of([x, _, z]: [i64; 3]) -> [i32; 2] {
    [x, z].map(|block| (block >> 4) as i32)
}

fn column_of([x, _, z]: [i64; 3]) -> usize {
    ((z & 15) * 16 + (x & 15)) as usize
}

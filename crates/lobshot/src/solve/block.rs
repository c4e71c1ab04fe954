//! Runs a gun's kernel on a block of targets, in SIMD lanes.

use fearless_simd::{Simd, SimdBase, SimdMask};

use super::kernel::{Kernel, Lanes};
use super::linear::table::SphereTable;
use super::shooting::drag::DragKernel;
use super::{Stance, Wanted};
use crate::aim::Shot;
use crate::angles::Angles;
use crate::arcs::{Arcs, coded};
use crate::input::MAX_MAGNITUDE;
use crate::lanes::{Real, WIDTH, Wide, with_simd, with_widest_simd};
use crate::refusal::Reason;
use crate::target::{Moving, Target};
use crate::vector::Vector;

/// The targets that a kernel is given at a time: one bit each in its answer.
pub(crate) const BLOCK: usize = 64;

/// Whether a block's hits are held to the gun's limits and lifetime.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Judging {
    Now,
    Later,
}

/// Targets laid out for SIMD: each axis by itself. One that the kernel cannot take is at NaN.
pub(crate) struct Block {
    /// From the pivot, at the moment of firing.
    offsets: [[f64; BLOCK]; 3],
    velocities: [[f64; BLOCK]; 3],
    /// A bit for each target that moves.
    moving: u64,
}

impl Block {
    pub const EMPTY: Self = Self {
        offsets: [[f64::NAN; BLOCK]; 3],
        velocities: [[0.0; BLOCK]; 3],
        moving: 0,
    };

    /// Takes the first [`BLOCK`] of `targets`.
    #[inline(always)]
    pub fn fill(&mut self, stance: &Stance<'_>, targets: &[impl Target]) {
        // Choosing between whole targets would copy each through memory, and wait for it.
        let mut moving = 0;
        for (index, target) in (0..BLOCK).zip(targets) {
            let Moving {
                position: [x, y, z],
                velocity,
                acceleration,
            } = target.motion().unwrap_or(UNFIT);
            let x = if Vector::from(acceleration) == Vector::ZERO {
                x
            } else {
                f64::NAN
            };
            set(&mut self.offsets, index, [x, y, z]);
            set(&mut self.velocities, index, velocity);
            moving |= u64::from(Vector::from(velocity) != Vector::ZERO) << index;
        }
        self.moving = moving;
        self.move_to(stance);
    }

    /// Turns positions into offsets, as [`Stance::at_firing`] would, and marks absurd ones as unfit.
    fn move_to(&mut self, stance: &Stance<'_>) {
        with_simd!(simd => {
            let axes = self.offsets.iter_mut().zip(&self.velocities);
            for ((offsets, velocities), pivot) in axes.zip(stance.pivot.xyz()) {
                for (offsets, velocities) in offsets.chunks_mut(WIDTH).zip(velocities.chunks(WIDTH)) {
                    let position = Wide::from_slice(simd, offsets);
                    let then = position + Wide::from_slice(simd, velocities).times(stance.delay);
                    let is_valid = Real::abs(position).at_most(position.splat(MAX_MAGNITUDE));
                    Real::select(is_valid, then.plus(-pivot), position.splat(f64::NAN)).store_slice(offsets);
                }
            }
        });
    }

    /// The offsets and the velocities of [`WIDTH`] targets.
    #[inline(always)]
    pub(super) fn group<S: Simd>(&self, simd: S, group: usize) -> [Vector<Wide<S>>; 2] {
        let first = group * WIDTH;
        [
            load(simd, &self.offsets, first),
            load(simd, &self.velocities, first),
        ]
    }
}

const UNFIT: Moving = Moving {
    position: [f64::NAN; 3],
    velocity: [0.0; 3],
    acceleration: [0.0; 3],
};

#[inline(always)]
fn set([x, y, z]: &mut [[f64; BLOCK]; 3], index: usize, vector: [f64; 3]) {
    [x[index], y[index], z[index]] = vector;
}

fn get([x, y, z]: &[[f64; BLOCK]; 3], index: usize) -> [f64; 3] {
    [x[index], y[index], z[index]]
}

impl Stance<'_> {
    /// Fills `arcs` from the first targets of `block`, and gives a bit for each that it solved.
    pub fn aim_block(
        &self,
        kernel: &Kernel,
        wanted: Wanted,
        judging: Judging,
        block: &Block,
        arcs: &mut [Arcs],
    ) -> u64 {
        let drag = match kernel {
            Kernel::Table(table) => return self.run_tables(table, judging, block, arcs),
            Kernel::Drag(drag) => drag,
        };
        // Lanes wait for the longest flight among them, so targets at like distances go together.
        let mut order: [usize; BLOCK] = core::array::from_fn(|index| index);
        let squares = order.map(|index| {
            let offset = Vector::from(get(&block.offsets, index));
            offset.dot(offset)
        });
        let order = &mut order[..arcs.len()];
        order.sort_unstable_by(|a, b| squares[*a].total_cmp(&squares[*b]));
        let (mut sorted, mut answers) = (Block::EMPTY, [Arcs::default(); BLOCK]);
        for (place, index) in order.iter().enumerate() {
            set(&mut sorted.offsets, place, get(&block.offsets, *index));
            set(
                &mut sorted.velocities,
                place,
                get(&block.velocities, *index),
            );
        }
        let solved = self.run_drag(drag, wanted, judging, &sorted, &mut answers[..arcs.len()]);
        order.iter().enumerate().fold(0, |bits, (place, index)| {
            arcs[*index] = answers[place];
            bits | (solved >> place & 1) << index
        })
    }

    /// Each target takes the arithmetic that it would alone, so that it gets the same bits.
    fn run_tables(
        &self,
        table: &SphereTable,
        judging: Judging,
        block: &Block,
        arcs: &mut [Arcs],
    ) -> u64 {
        let all = u64::MAX >> (BLOCK - arcs.len());
        let still = if table.is_calm(self.inherited) {
            all & !block.moving
        } else {
            0
        };
        if still == all {
            return self.run_table::<true>(table, judging, block, arcs);
        }
        let solved = self.run_table::<false>(table, judging, block, arcs);
        if still == 0 {
            return solved;
        }
        let answers = &mut [Arcs::default(); BLOCK][..arcs.len()];
        let solved_still = self.run_table::<true>(table, judging, block, answers);
        for index in (0..arcs.len()).filter(|index| still >> index & 1 == 1) {
            arcs[index] = answers[index];
        }
        solved & !still | solved_still & still
    }

    #[inline(never)]
    fn run_table<const ARE_STILL: bool>(
        &self,
        table: &SphereTable,
        judging: Judging,
        block: &Block,
        arcs: &mut [Arcs],
    ) -> u64 {
        let (mount, groups) = (self.mount(), arcs.len().div_ceil(WIDTH));
        with_widest_simd!(simd => {
            let mut solved = 0;
            table.solve_block::<_, ARE_STILL>(
                simd,
                self.inherited,
                block,
                groups,
                #[inline(always)]
                |group, found| solved |= self.keep(&mount, judging, group, found, arcs),
            );
            solved
        })
    }

    #[inline(never)]
    fn run_drag(
        &self,
        drag: &DragKernel,
        wanted: Wanted,
        judging: Judging,
        block: &Block,
        arcs: &mut [Arcs],
    ) -> u64 {
        let (mount, groups) = (self.mount(), arcs.len().div_ceil(WIDTH));
        with_simd!(simd => {
            let mut solved = 0;
            for group in 0..groups {
                let [offset, velocity] = block.group(simd, group);
                let found = offset.x.shared(
                    #[inline(always)]
                    || drag.solve(self, offset, velocity, wanted),
                );
                solved |= self.keep(&mount, judging, group, found, arcs);
            }
            solved
        })
    }

    /// Writes one group's arcs to their places in `arcs`, and gives the bits of those that are solved.
    #[inline(always)]
    fn keep<S: Simd>(
        &self,
        mount: &Angles,
        judging: Judging,
        group: usize,
        [low, high]: [Lanes<Wide<S>>; 2],
        arcs: &mut [Arcs],
    ) -> u64 {
        let solved = (low.is_solved & high.is_solved).to_bitmask() << (group * WIDTH);
        let (low, high) = (
            self.rows(mount, judging, low),
            self.rows(mount, judging, high),
        );
        let arcs = &mut arcs[group * WIDTH..];
        // A known length lets a whole group's rows go straight from their registers.
        match arcs.first_chunk_mut::<WIDTH>() {
            Some(whole) => write(whole, &low, &high),
            None => write(arcs, &{ low }, &{ high }),
        }
        solved
    }

    /// [`Stance::judge`] in lanes: the time of a shot that is allowed, or else its [coded] reason.
    #[inline(always)]
    fn judge_wide<T: Real>(&self, mount: &Angles, launch: Vector<T>, time: T) -> T {
        let (limits, mut verdict) = (&self.gun.limits, time);
        let code = |reason| time.splat(coded(reason).time);
        if !limits.are_none() {
            let [is_high_enough, is_low_enough] = limits.pitch_checks(mount, launch);
            verdict = T::select(
                limits.allow(mount, launch),
                verdict,
                code(Reason::BeyondYawLimit),
            );
            verdict = T::select(is_high_enough, verdict, code(Reason::BelowPitchLimit));
            verdict = T::select(is_low_enough, verdict, code(Reason::AbovePitchLimit));
        }
        let is_in_time = time.at_most(time.splat(self.gun.lifetime));
        T::select(is_in_time, verdict, code(Reason::Expires))
    }

    /// Each lane's x, y and z of the velocity, and its time.
    #[inline(always)]
    fn rows<S: Simd>(
        &self,
        mount: &Angles,
        judging: Judging,
        arc: Lanes<Wide<S>>,
    ) -> [[f64; 4]; WIDTH] {
        let inherited = self.inherited.splat(arc.time);
        let velocity @ Vector { x, y, z } = arc.launch + inherited;
        let time = match judging {
            Judging::Now => self.judge_wide(mount, velocity - inherited, arc.time),
            Judging::Later => arc.time,
        };
        // Two rounds of interleaving turn four rows of eight into eight rows of four.
        let ((xz_first, xz_last), (yt_first, yt_last)) = (x.interleave(z), y.interleave(time));
        let ((a, b), (c, d)) = (xz_first.interleave(yt_first), xz_last.interleave(yt_last));
        let mut rows = [[0.0; 4]; WIDTH];
        for (pair, numbers) in rows.as_flattened_mut().chunks_mut(WIDTH).zip([a, b, c, d]) {
            numbers.store_slice(pair);
        }
        rows
    }
}

#[inline(always)]
fn write(arcs: &mut [Arcs], low: &[[f64; 4]; WIDTH], high: &[[f64; 4]; WIDTH]) {
    for (arcs, (low, high)) in arcs.iter_mut().zip(low.iter().zip(high)) {
        (arcs.low, arcs.high) = (shot_of(low), shot_of(high));
    }
}

#[inline(always)]
fn shot_of(&[x, y, z, time]: &[f64; 4]) -> Shot {
    let velocity = Vector::new(x, y, z);
    Shot { velocity, time }
}

#[inline(always)]
fn load<S: Simd>(simd: S, [x, y, z]: &[[f64; BLOCK]; 3], first: usize) -> Vector<Wide<S>> {
    Vector::new(
        Wide::from_slice(simd, &x[first..first + WIDTH]),
        Wide::from_slice(simd, &y[first..first + WIDTH]),
        Wide::from_slice(simd, &z[first..first + WIDTH]),
    )
}

//! Runs a gun's kernel on a block of targets, in SIMD lanes.

use fearless_simd::{Simd, SimdBase, SimdMask};

use super::kernel::{Kernel, Lanes};
use super::{Stance, Wanted};
use crate::aim::{Arcs, Shot};
use crate::angles::Angles;
use crate::input::MAX_MAGNITUDE;
use crate::lanes::{Real, WIDTH, Wide, with_simd};
use crate::target::{Moving, Target};
use crate::vector::Vector;

/// The targets that a kernel is given at a time: one bit each in its answer.
pub(crate) const BLOCK: usize = 64;

/// Targets laid out for SIMD: each axis by itself. One that the kernel cannot take is at NaN.
pub(crate) struct Block {
    positions: [[f64; BLOCK]; 3],
    velocities: [[f64; BLOCK]; 3],
}

impl Block {
    pub const EMPTY: Self = Self {
        positions: [[f64::NAN; BLOCK]; 3],
        velocities: [[0.0; BLOCK]; 3],
    };

    /// Takes the first [`BLOCK`] of `targets`. The loops are apart so that each is a plain copy.
    #[inline(always)]
    pub fn fill(&mut self, kernel: &Kernel, stance: &Stance<'_>, targets: &[impl Target]) {
        let motions = (0..BLOCK).zip(targets.iter().map(Target::motion));
        if matches!(kernel, Kernel::Ladder(_)) {
            for (index, motion) in motions {
                let still = motion.filter(Moving::is_still).unwrap_or(UNFIT);
                set(&mut self.positions, index, still.position);
            }
        } else {
            for (index, motion) in motions {
                let steady = motion.filter(|motion| kernel.takes_target(motion));
                let steady = steady.map_or(UNFIT, |motion| stance.at_firing(motion));
                set(&mut self.positions, index, steady.position);
                set(&mut self.velocities, index, steady.velocity);
            }
        }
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
    /// The gun's kernel, if it can aim from here.
    pub fn kernel(&self, wanted: Wanted) -> Option<&Kernel> {
        let kernel = self.gun.kernel.as_ref();
        kernel.filter(|kernel| kernel.takes(self, wanted))
    }

    /// Fills `arcs` from the first targets of `block`, and gives a bit for each that it solved.
    pub fn aim_block(
        &self,
        kernel: &Kernel,
        wanted: Wanted,
        block: &Block,
        arcs: &mut [Arcs],
    ) -> u64 {
        if matches!(kernel, Kernel::Ladder(_)) {
            return self.run_in_lanes(kernel, wanted, block, arcs);
        }
        // Lanes wait for the longest flight among them, so targets at like distances go together.
        let mut order: [usize; BLOCK] = core::array::from_fn(|index| index);
        let squares = order.map(|index| {
            let offset = Vector::from(get(&block.positions, index)) - self.pivot;
            offset.dot(offset)
        });
        let order = &mut order[..arcs.len()];
        order.sort_unstable_by(|a, b| squares[*a].total_cmp(&squares[*b]));
        let (mut sorted, mut answers) = (Block::EMPTY, [Arcs::default(); BLOCK]);
        for (place, index) in order.iter().enumerate() {
            set(&mut sorted.positions, place, get(&block.positions, *index));
            set(
                &mut sorted.velocities,
                place,
                get(&block.velocities, *index),
            );
        }
        let solved = self.run_in_lanes(kernel, wanted, &sorted, &mut answers[..arcs.len()]);
        order.iter().enumerate().fold(0, |bits, (place, index)| {
            arcs[*index] = answers[place];
            bits | (solved >> place & 1) << index
        })
    }

    #[inline(never)]
    fn run_in_lanes(
        &self,
        kernel: &Kernel,
        wanted: Wanted,
        block: &Block,
        arcs: &mut [Arcs],
    ) -> u64 {
        with_simd!(simd => self.run(simd, kernel, wanted, block, arcs))
    }

    #[inline(always)]
    fn run<S: Simd>(
        &self,
        simd: S,
        kernel: &Kernel,
        wanted: Wanted,
        block: &Block,
        arcs: &mut [Arcs],
    ) -> u64 {
        let (mount, mut solved) = (self.mount(), 0);
        for (first, arcs) in (0..BLOCK).step_by(WIDTH).zip(arcs.chunks_mut(WIDTH)) {
            let position = load(simd, &block.positions, first);
            let offset = position - self.pivot.splat(position.x);
            let [low, high] = match kernel {
                Kernel::Ladder(ladder) => ladder.solve_wide(simd, offset),
                Kernel::Drag(drag) => {
                    let velocity = load(simd, &block.velocities, first);
                    offset.x.shared(
                        #[inline(always)]
                        || drag.solve(self, offset, velocity, wanted),
                    )
                }
            };
            let size = position.max_norm();
            let is_valid = size.at_most(size.splat(MAX_MAGNITUDE));
            solved |= (low.is_solved & high.is_solved & is_valid).to_bitmask() << first;
            let (low, high) = (self.judge_wide(&mount, low), self.judge_wide(&mount, high));
            for (arcs, (low, high)) in arcs.iter_mut().zip(low.iter().zip(&high)) {
                (arcs.low, arcs.high) = (shot_of(low), shot_of(high));
            }
        }
        solved
    }

    /// [`Stance::judge`] in lanes. Each lane gives x, y and z of the velocity, and the time.
    #[inline(always)]
    fn judge_wide<S: Simd>(&self, mount: &Angles, arc: Lanes<Wide<S>>) -> [[f64; 4]; WIDTH] {
        let (inherited, none) = (self.inherited.splat(arc.time), Shot::NONE);
        let velocity = arc.launch + inherited;
        let in_time = arc.time.at_most(arc.time.splat(self.gun.lifetime));
        let allowed = self.gun.limits.allow(mount, velocity - inherited) & in_time;
        let Vector { x, y, z } = Vector::select(allowed, velocity, none.velocity.splat(arc.time));
        let time = Real::select(allowed, arc.time, arc.time.splat(none.time));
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

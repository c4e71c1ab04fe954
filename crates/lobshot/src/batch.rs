//! Aiming at many targets at once.

use crate::aim::{ArcKind, Arcs, Shot};
use crate::gun::Gun;
use crate::input::InputError;
use crate::shooter::Shooter;
use crate::solve::{BLOCK, Block, Problem, Stance, Wanted};
use crate::target::Target;

/// Enough targets to outweigh the cost of handing them to a thread.
#[cfg(feature = "threads")]
const TARGETS_PER_TASK: usize = 4 * BLOCK;

impl Gun {
    /// Aims at each target, and writes the low and high arcs to the same place in `arcs`. They have
    /// the very bits that [`Gun::aim`] gives. Nothing is allocated.
    ///
    /// With a fixed speed, SIMD takes still targets of a still shooter under a stepped linear rule,
    /// and still or steadily moving ones under quadratic drag. Others are solved one by one.
    ///
    /// ```
    /// use lobshot::{Arcs, Gun, games};
    ///
    /// let gun = Gun::builder(games::godot()).speed(40.0).build()?;
    /// let targets = [[40.0, 0.0, 9.0], [900.0, 0.0, 0.0]];
    /// let mut arcs = [Arcs::default(); 2];
    /// gun.aim_batch([0.0, 1.0, 0.0], &targets, &mut arcs)?;
    /// assert!(arcs[0].low().is_some() && arcs[1].low().is_none());
    /// # Ok::<(), lobshot::InputError>(())
    /// ```
    pub fn aim_batch<T: Target>(
        &self,
        shooter: impl Into<Shooter>,
        targets: &[T],
        arcs: &mut [Arcs],
    ) -> Result<(), InputError> {
        let stance = self.batch_stance(shooter.into(), targets.len(), arcs.len())?;
        aim_all(stance, Wanted::All, targets, arcs);
        Ok(())
    }

    /// Whether `shooter` makes sense, as every call that aims would find.
    pub fn check_shooter(&self, shooter: impl Into<Shooter>) -> Result<(), InputError> {
        self.batch_stance(shooter.into(), 0, 0).map(drop)
    }

    /// Like [`Gun::aim_batch`] for one arc, with the bits of [`Gun::aim_arc`].
    pub fn aim_arc_batch<T: Target>(
        &self,
        shooter: impl Into<Shooter>,
        targets: &[T],
        kind: ArcKind,
        shots: &mut [Option<Shot>],
    ) -> Result<(), InputError> {
        let stance = self.batch_stance(shooter.into(), targets.len(), shots.len())?;
        let mut arcs = [Arcs::default(); BLOCK];
        for (targets, shots) in targets.chunks(BLOCK).zip(shots.chunks_mut(BLOCK)) {
            let arcs = &mut arcs[..targets.len()];
            aim_all(stance, kind.into(), targets, arcs);
            for (shot, arcs) in shots.iter_mut().zip(arcs) {
                *shot = if kind == ArcKind::High {
                    arcs.high()
                } else {
                    arcs.low()
                };
            }
        }
        Ok(())
    }

    /// [`Gun::aim_batch`] on rayon's threads, with the same bits.
    #[cfg(feature = "threads")]
    pub fn par_aim_batch<T: Target + Sync>(
        &self,
        shooter: impl Into<Shooter>,
        targets: &[T],
        arcs: &mut [Arcs],
    ) -> Result<(), InputError> {
        use rayon::prelude::*;

        let stance = self.batch_stance(shooter.into(), targets.len(), arcs.len())?;
        let tasks = targets.par_chunks(TARGETS_PER_TASK);
        tasks
            .zip(arcs.par_chunks_mut(TARGETS_PER_TASK))
            .for_each(|(targets, arcs)| aim_all(stance, Wanted::All, targets, arcs));
        Ok(())
    }

    fn batch_stance(
        &self,
        shooter: Shooter,
        targets: usize,
        answers: usize,
    ) -> Result<Stance<'_>, InputError> {
        if targets != answers {
            let (name, expected) = ("the length of the output", "that of the targets");
            return Err(InputError::new(name, answers as f64, expected));
        }
        Stance::new(&self.spec, &shooter)
    }
}

/// Only this much is compiled for each type of target; the SIMD kernels are compiled once.
fn aim_all<T: Target>(stance: Stance<'_>, wanted: Wanted, targets: &[T], arcs: &mut [Arcs]) {
    let (kernel, mut block) = (stance.kernel(wanted), Block::EMPTY);
    for (targets, arcs) in targets.chunks(BLOCK).zip(arcs.chunks_mut(BLOCK)) {
        let solved = kernel.map_or(0, |kernel| {
            block.fill(kernel, &stance, targets);
            stance.aim_block(kernel, wanted, &block, arcs)
        });
        let mut unsolved = !solved & (u64::MAX >> (BLOCK - targets.len()));
        while unsolved != 0 {
            let index = unsolved.trailing_zeros() as usize;
            let problem = Problem::checked(stance, &targets[index]);
            arcs[index] = problem.map_or(Arcs::default(), |problem| problem.arcs(wanted));
            unsolved &= unsolved - 1;
        }
    }
}

//! Aiming at many targets at once.

use crate::aim::{Aim, ArcKind, Shot};
use crate::arcs::Arcs;
use crate::gun::Gun;
use crate::input::InputError;
use crate::question::Question;
use crate::refusal::Refusal;
use crate::shooter::Shooter;
use crate::solve::{BLOCK, Block, Judging, Problem, Stance, Wanted};
use crate::target::Target;

/// Enough targets to outweigh the cost of handing them to a thread.
#[cfg(feature = "threads")]
const TARGETS_PER_TASK: usize = 4 * BLOCK;

impl Gun {
    /// Aims at each target, and writes the low and high arcs to the same place in `arcs`. They have
    /// the very bits that [`Gun::aim`] gives. Nothing is allocated.
    ///
    /// With a fixed speed, SIMD takes still and steadily moving targets under a stepped linear rule
    /// or quadratic drag. Others are solved one by one. For middle arcs, obstacles or a refusal's
    /// figures, use [`Gun::aim_each`].
    ///
    /// ```
    /// use lobshot::{Arcs, Gun, Reason, games};
    ///
    /// let gun = Gun::builder(games::godot()).speed(40.0).build()?;
    /// let targets = [[40.0, 0.0, 9.0], [900.0, 0.0, 0.0]];
    /// let mut arcs = [Arcs::default(); 2];
    /// gun.aim_batch([0.0, 1.0, 0.0], &targets, &mut arcs)?;
    /// assert!(arcs[0].low().is_some() && arcs[1].low().is_none());
    /// assert_eq!(arcs[1].low_reason(), Some(Reason::OutOfRange));
    /// # Ok::<(), lobshot::InputError>(())
    /// ```
    pub fn aim_batch<T: Target>(
        &self,
        shooter: impl Into<Shooter>,
        targets: &[T],
        arcs: &mut [Arcs],
    ) -> Result<(), InputError> {
        let stance = self.batch_stance(shooter.into(), targets.len(), arcs.len())?;
        aim_all(stance, None, targets, arcs);
        Ok(())
    }

    /// Asks one question of every target, and gives `each` the target's index and the very answer of
    /// [`Gun::aim_with`], in order. It uses SIMD as [`Gun::aim_batch`] does, and allocates nothing.
    ///
    /// ```
    /// use lobshot::{ArcKind, Gun, games};
    ///
    /// let gun = Gun::builder(games::godot()).speed(40.0).build()?;
    /// let (lobs, mut shots) = (gun.request().arc(ArcKind::High), Vec::new());
    /// gun.aim_each(lobs, [0.0, 1.0], &[[40.0, 0.0], [900.0, 0.0]], |_, aim| shots.push(aim.first()))?;
    /// assert!(shots[0].is_ok() && shots[1].is_err());
    /// # Ok::<(), lobshot::InputError>(())
    /// ```
    pub fn aim_each<'a, T: Target>(
        &self,
        question: impl Into<Question<'a>>,
        shooter: impl Into<Shooter>,
        targets: &[T],
        mut each: impl FnMut(usize, Aim),
    ) -> Result<(), InputError> {
        let (stance, mut question) = (Stance::new(&self.spec, &shooter.into())?, question.into());
        question.check()?;
        let wanted = question.arc.into();
        let kernel = stance.kernel(question.request, wanted);
        let (mut block, mut hits) = (Block::EMPTY, [Arcs::default(); BLOCK]);
        for (first, targets) in (0..).step_by(BLOCK).zip(targets.chunks(BLOCK)) {
            let solved = kernel.map_or(0, |kernel| {
                block.fill(&stance, targets);
                stance.aim_block(
                    kernel,
                    wanted,
                    Judging::Later,
                    &block,
                    &mut hits[..targets.len()],
                )
            });
            for (index, (target, hits)) in targets.iter().zip(&hits).enumerate() {
                let aim = match Problem::checked(stance, target) {
                    Err(error) => Aim::refused(error.into()),
                    Ok(problem) if solved >> index & 1 == 0 => {
                        problem.aim_generally(question.by_ref())
                    }
                    Ok(problem) => problem.aim_with_hits([hits.low, hits.high], question.by_ref()),
                };
                each(first + index, aim);
            }
        }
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
            aim_all(stance, Some(kind), targets, arcs);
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
            .for_each(|(targets, arcs)| aim_all(stance, None, targets, arcs));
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
fn aim_all<T: Target>(stance: Stance<'_>, arc: Option<ArcKind>, targets: &[T], arcs: &mut [Arcs]) {
    let (request, wanted) = (stance.gun.request, Wanted::from(arc));
    let (kernel, mut block) = (stance.kernel(request, wanted), Block::EMPTY);
    for (targets, arcs) in targets.chunks(BLOCK).zip(arcs.chunks_mut(BLOCK)) {
        let solved = kernel.map_or(0, |kernel| {
            block.fill(&stance, targets);
            stance.aim_block(kernel, wanted, Judging::Now, &block, arcs)
        });
        let mut unsolved = !solved & (u64::MAX >> (BLOCK - targets.len()));
        while unsolved != 0 {
            let index = unsolved.trailing_zeros() as usize;
            let mut question = request.without_figures();
            question.arc = arc;
            arcs[index] = Arcs::from(match Problem::checked(stance, &targets[index]) {
                Ok(problem) => problem.aim_generally(question),
                Err(error) => Aim::refused(Refusal::Invalid(error)),
            });
            unsolved &= unsolved - 1;
        }
    }
}

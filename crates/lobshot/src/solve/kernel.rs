//! A gun's fast path, and its use on one target.

use super::linear::ladder::Ladder;
use super::shooting::drag::DragKernel;
use super::{Problem, Stance, Wanted};
use crate::aim::Shot;
use crate::lanes::Real;
use crate::request::Request;
use crate::rule::Rule;
use crate::target::Moving;
use crate::vector::Vector;

#[derive(Clone, Debug)]
pub(crate) enum Kernel {
    Ladder(alloc::boxed::Box<Ladder>),
    Drag(DragKernel),
}

/// One arc in each lane.
#[derive(Clone, Copy)]
pub(super) struct Lanes<T: Real> {
    /// Without the inherited part.
    pub launch: Vector<T>,
    pub time: T,
    pub is_solved: T::Flags,
}

impl Kernel {
    pub fn new(rule: &Rule, speed: f64, barrel: f64, tolerance: f64) -> Option<Self> {
        match &rule.linear {
            Some(linear) => Ladder::new(rule, linear, speed, barrel).map(Self::Ladder),
            None => DragKernel::new(rule, speed, barrel, tolerance).map(Self::Drag),
        }
    }

    #[inline]
    pub(super) fn takes(&self, stance: &Stance<'_>, wanted: Wanted) -> bool {
        wanted != Wanted::Middle
            && (matches!(self, Self::Drag(_)) || stance.inherited == Vector::ZERO)
    }

    #[inline]
    pub(super) fn takes_target(&self, target: &Moving) -> bool {
        match self {
            Self::Ladder(_) => target.is_still(),
            Self::Drag(_) => target.acceleration == [0.0; 3],
        }
    }
}

impl Problem<'_> {
    /// The low and high hits, if the gun's kernel finds them. One that is not wanted may be a copy
    /// of the other.
    #[inline(always)]
    pub(crate) fn kernel_hits(&self, request: Request, wanted: Wanted) -> Option<[Shot; 2]> {
        let (stance, target) = (&self.stance, self.motion.as_ref()?);
        let kernel = stance.gun.kernel.as_ref()?;
        if request != stance.gun.request
            || !kernel.takes(stance, wanted)
            || !kernel.takes_target(target)
        {
            return None;
        }
        let offset = Vector::from(target.position) - stance.pivot;
        let [low, high] = match kernel {
            Kernel::Ladder(ladder) => ladder.solve_one(offset)?,
            Kernel::Drag(drag) => drag.solve_one(stance, offset, target.velocity.into(), wanted),
        };
        let shots = [
            stance.shot(low.launch, low.time),
            stance.shot(high.launch, high.time),
        ];
        (low.is_solved && high.is_solved).then_some(shots)
    }
}

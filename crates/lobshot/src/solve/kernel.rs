//! A gun's fast path, and its use on one target.

use super::linear::table::SphereTable;
use super::shooting::drag::DragKernel;
use super::{GunSpec, Problem, Stance, Wanted};
use crate::aim::Shot;
use crate::input::MAX_MAGNITUDE;
use crate::lanes::Real;
use crate::request::Request;
use crate::rule::Rule;
use crate::shooter::Shooter;
use crate::target::Target;
use crate::vector::Vector;

#[derive(Clone, Debug)]
pub(crate) enum Kernel {
    Table(alloc::boxed::Box<SphereTable>),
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
            Some(linear) => SphereTable::new(rule, linear, speed, barrel).map(Self::Table),
            None => DragKernel::new(rule, speed, barrel, tolerance).map(Self::Drag),
        }
    }
}

impl GunSpec {
    /// The commonest answer: two arcs from the table, both allowed. No address leaves this function,
    /// so everything stays in registers. Whatever is in doubt gives `None`, bad input included.
    #[inline(always)]
    pub fn table_hits(&self, shooter: &Shooter, target: &impl Target) -> Option<[Shot; 2]> {
        let Some(Kernel::Table(table)) = &self.kernel else {
            return None;
        };
        let (stance, motion) = (Stance::unchecked(self, shooter), target.motion()?);
        let size = |[x, y, z]: [f64; 3]| x.abs() + y.abs() + z.abs();
        let places = size(shooter.pivot) + size(motion.position);
        let is_sound = places + (size(shooter.velocity) + size(motion.velocity)) <= MAX_MAGNITUDE;
        let is_prompt = shooter.delay == 0.0 && shooter.rotation.is_none();
        if !(is_sound
            && is_prompt
            && size(motion.acceleration) == 0.0
            && table.takes(stance.inherited))
        {
            return None;
        }
        let offset = Vector::from(motion.position) - stance.pivot;
        let hits = table.solve_one(stance.inherited, offset, motion.velocity.into())?;
        stance.allows_both(hits).then_some(hits)
    }
}

impl Stance<'_> {
    /// The gun's kernel, if it can answer this request from here.
    #[inline(always)]
    pub fn kernel(&self, request: Request, wanted: Wanted) -> Option<&Kernel> {
        let kernel = self.gun.kernel.as_ref()?;
        let fits = match kernel {
            Kernel::Table(table) => table.takes(self.inherited),
            Kernel::Drag(_) => true,
        };
        (fits && request == self.gun.request && wanted != Wanted::Middle).then_some(kernel)
    }
}

impl Problem<'_> {
    /// The low and high hits, if the gun's kernel finds them. One that is not wanted may be a copy
    /// of the other.
    #[inline(always)]
    pub(crate) fn kernel_hits(&self, request: Request, wanted: Wanted) -> Option<[Shot; 2]> {
        let (stance, target) = (&self.stance, self.motion.as_ref()?);
        if target.acceleration != [0.0; 3] {
            return None;
        }
        let (offset, velocity) = (
            Vector::from(target.position) - stance.pivot,
            target.velocity.into(),
        );
        match stance.kernel(request, wanted)? {
            Kernel::Table(table) => table.solve_one(stance.inherited, offset, velocity),
            Kernel::Drag(drag) => {
                let [low, high] = drag.solve_one(&{ *stance }, offset, velocity, wanted);
                let shots = [low, high].map(|arc| stance.shot(arc.launch, arc.time));
                (low.is_solved && high.is_solved).then_some(shots)
            }
        }
    }
}

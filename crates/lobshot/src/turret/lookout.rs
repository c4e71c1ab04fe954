//! Remembers whether each arc was clear, so that its path need not be swept at every step.

use super::mount::{Mount, Solution};
use crate::aim::{ArcKind, Shot};
use crate::obstacles::World;
use crate::refusal::Reason;
use crate::target::Target;

/// How long a look serves a turret that cannot fire yet.
pub(super) const MEMORY_SECONDS: f64 = 0.25;
/// It serves only while the launch velocity stays within this share of what it was.
const DRIFT: f64 = 0.05;

/// How sure an answer must be.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Need {
    /// Enough to choose an arc and turn toward it.
    Likely,
    /// Enough to fire.
    Certain,
}

#[derive(Clone, Copy, Debug)]
struct Look {
    pivot: [f64; 3],
    shot: Shot,
    revision: Option<u64>,
    is_blocked: bool,
    /// The time since, or `None` within the same step.
    age: Option<f64>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Lookout {
    /// Of the low arc and of the high one.
    looks: [Option<Look>; 2],
    memory: f64,
}

impl Lookout {
    pub fn new(memory: f64) -> Self {
        let looks = [None; 2];
        Self { looks, memory }
    }

    pub fn pass(&mut self, dt: f64) {
        for look in self.looks.iter_mut().flatten() {
            look.age = Some(look.age.unwrap_or(0.0) + dt);
        }
    }

    /// Bars a hit if it is blocked, by the last look if that serves, and otherwise by a new one.
    pub fn judge(
        &mut self,
        mount: &Mount,
        (arc, solution): (ArcKind, &mut Solution),
        (target, world): (&dyn Target, &mut dyn World),
        need: Need,
    ) {
        if !solution.bears() {
            return;
        }
        let (pivot, shot, revision) = (solution.shooter.pivot, solution.shot, world.stamp());
        let serves = |look: &Look| {
            let is_same = (look.pivot, look.shot) == (pivot, shot);
            let drift = (look.shot.velocity - shot.velocity).length();
            let is_alike = drift <= DRIFT * shot.velocity.length();
            let is_recent = look.age.is_none_or(|age| age < self.memory);
            let is_certain = is_same && (revision.is_some() || look.age.is_none());
            look.revision == revision
                && (is_certain || (need == Need::Likely && is_alike && is_recent))
        };
        let place = &mut self.looks[usize::from(arc == ArcKind::High)];
        let look = place.filter(serves).unwrap_or_else(|| Look {
            pivot,
            shot,
            revision,
            is_blocked: mount.is_blocked(solution, target, world),
            age: None,
        });
        solution.barred = place.insert(look).is_blocked.then_some(Reason::Blocked);
    }
}

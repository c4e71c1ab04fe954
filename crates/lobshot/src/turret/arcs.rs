//! Keeps a turret on one arc.

use super::mount::{Mount, Outcome};
use crate::aim::ArcKind;
use crate::input::InputError;
use crate::refusal::Reason;

/// The arcs that a turret uses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ArcChoice {
    /// The low arc, or the high one while the limits or an obstacle bar the low.
    #[default]
    PreferLow,
    /// The high arc, or the low one while the limits, an obstacle or the lifetime bar the high.
    PreferHigh,
    /// Only the low arc.
    Low,
    /// Only the high arc.
    High,
}

const LOW: usize = 0;
const HIGH: usize = 1;
const ARCS: [ArcKind; 2] = [ArcKind::Low, ArcKind::High];

#[derive(Clone, Copy, Debug)]
pub(super) struct ArcKeeper {
    pub choice: ArcChoice,
    patience: f64,
    /// `None` until an arc has borne on the target.
    kept: Option<usize>,
    /// For how long without a break the other arc has been the better one.
    tempted_for: f64,
}

impl ArcKeeper {
    pub fn new(choice: ArcChoice, patience: f64) -> Self {
        Self {
            choice,
            patience,
            kept: None,
            tempted_for: 0.0,
        }
    }

    pub fn forget(&mut self) {
        *self = Self::new(self.choice, self.patience);
    }

    fn preferred(&self) -> usize {
        match self.choice {
            ArcChoice::PreferLow | ArcChoice::Low => LOW,
            ArcChoice::PreferHigh | ArcChoice::High => HIGH,
        }
    }

    fn current(&self) -> usize {
        self.kept.unwrap_or(self.preferred())
    }

    /// The arc in use.
    pub fn arc(&self) -> ArcKind {
        ARCS[self.current()]
    }

    /// Lets `dt` pass, and gives the outcome on the arc that is in use then.
    pub fn choose(
        &mut self,
        dt: f64,
        mount: &Mount,
        mut solve: impl FnMut(ArcKind) -> Result<Outcome, InputError>,
    ) -> Result<Outcome, InputError> {
        let bears = |outcome: Outcome| outcome.is_ok_and(|found| found.bears());
        let (current, other) = (self.current(), 1 - self.current());
        let is_fixed = matches!(self.choice, ArcChoice::Low | ArcChoice::High);
        let solution = solve(self.arc())?;
        if is_fixed || (current == self.preferred() && bears(solution)) {
            (self.kept, self.tempted_for) = (Some(current), 0.0);
            return Ok(solution);
        }
        let rival = solve(ARCS[other])?;
        let Some(better) = rival.ok().filter(|rival| rival.bears()) else {
            self.tempted_for = 0.0;
            return Ok(solution.or_else(|reason| rival.or(Err(reason))));
        };
        self.tempted_for += dt;
        let swing = solution.map_or(0.0, |own| mount.turning_time(own.heading, better.heading));
        let is_blocked = solution.is_ok_and(|own| own.barred == Some(Reason::Blocked));
        let patience = if is_blocked { 0.0 } else { self.patience };
        if self.kept.is_none() || self.tempted_for >= patience.max(swing) {
            (self.kept, self.tempted_for) = (Some(other), 0.0);
            return Ok(rival);
        }
        Ok(solution)
    }
}

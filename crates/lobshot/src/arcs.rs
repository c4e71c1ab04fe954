//! A batch's compact answer.

use core::fmt;

use crate::aim::{Aim, Shot};
use crate::refusal::{Reason, Refusal};
use crate::vector::Vector;

impl Reason {
    /// Every reason, at the index that `as usize` gives it.
    pub const ALL: &[Self] = &[
        Reason::OutOfRange,
        Reason::AbovePitchLimit,
        Reason::BelowPitchLimit,
        Reason::BeyondYawLimit,
        Reason::AboveMaxSpeed,
        Reason::Expires,
        Reason::Blocked,
        Reason::NotFromAbove,
        Reason::TooClose,
        Reason::NoSuchShot,
        Reason::Unstable,
        Reason::GaveUp,
        Reason::Invalid,
    ];
}

/// What a batch gives for one target, in 64 bytes: [`Aim::low`] and [`Aim::high`], with a refusal's
/// [`Reason`] in place of its figures.
#[derive(Clone, Copy)]
pub struct Arcs {
    pub(crate) low: Shot,
    pub(crate) high: Shot,
}

/// A reason in the place of a shot, as a negative time. A `Result` would take a quarter more memory.
#[inline(always)]
pub(crate) fn coded(reason: Reason) -> Shot {
    Shot {
        velocity: Vector::ZERO,
        time: -1.0 - f64::from(reason as u8),
    }
}

#[inline]
fn decoded(shot: Shot) -> Result<Shot, Reason> {
    match shot.time >= 0.0 {
        true => Ok(shot),
        false => Err(*Reason::ALL
            .get((-1.0 - shot.time) as usize)
            .unwrap_or(&Reason::Invalid)),
    }
}

impl Arcs {
    /// The earliest arc, if it can be fired.
    #[inline]
    pub fn low(&self) -> Option<Shot> {
        decoded(self.low).ok()
    }

    /// The latest arc, if it can be fired. It is the low one if there is no other.
    #[inline]
    pub fn high(&self) -> Option<Shot> {
        decoded(self.high).ok()
    }

    /// Why [`Arcs::low`] is missing, if it is.
    #[inline]
    pub fn low_reason(&self) -> Option<Reason> {
        decoded(self.low).err()
    }

    /// Why [`Arcs::high`] is missing, if it is.
    #[inline]
    pub fn high_reason(&self) -> Option<Reason> {
        decoded(self.high).err()
    }

    fn both(&self) -> [Result<Shot, Reason>; 2] {
        [self.low, self.high].map(decoded)
    }
}

impl From<Aim> for Arcs {
    fn from(aim: Aim) -> Self {
        let code = |refusal: Refusal| coded(refusal.code());
        Self {
            low: aim.low().unwrap_or_else(code),
            high: aim.high().unwrap_or_else(code),
        }
    }
}

impl Default for Arcs {
    /// No shots: what to fill a batch's output with.
    fn default() -> Self {
        let none = coded(Reason::NoSuchShot);
        Self {
            low: none,
            high: none,
        }
    }
}

impl PartialEq for Arcs {
    fn eq(&self, other: &Self) -> bool {
        self.both() == other.both()
    }
}

impl fmt::Debug for Arcs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.both().fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_reason_comes_back() {
        assert_eq!(Reason::ALL.last(), Some(&Reason::Invalid));
        for reason in Reason::ALL.iter().copied() {
            assert_eq!(decoded(coded(reason)), Err(reason));
        }
    }
}

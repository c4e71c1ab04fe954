//! The answers to aiming.

use core::fmt;

use crate::refusal::Refusal;
use crate::vector::Vector;

/// A launch. [`Gun::flight`](crate::Gun::flight) gives its origin, direction, path and impact.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shot {
    pub(crate) velocity: Vector,
    pub(crate) time: f64,
}

impl Shot {
    /// Fills the places of an array that hold no shot.
    pub(crate) const NONE: Self = Self {
        velocity: Vector::ZERO,
        time: -1.0,
    };

    /// The whole launch velocity, in units per time, the inherited part included.
    #[inline]
    pub fn velocity(&self) -> [f64; 3] {
        self.velocity.xyz()
    }

    /// The time from the shot to the hit. Divided by `dt` it gives the step of the hit, and the
    /// fraction of the way to the next.
    #[inline]
    pub fn time(&self) -> f64 {
        self.time
    }
}

/// An arc's name, by its flight time and whatever its pitch. A lone arc is called low.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ArcKind {
    /// The earliest hit.
    Low,
    /// Any other, which only a moving target or an added acceleration gives.
    Middle,
    /// The latest hit. One that goes the long way round a planet counts only if all do.
    High,
}

impl ArcKind {
    /// `"low"`, `"middle"` or `"high"`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Low => "low",
            Self::Middle => "middle",
            Self::High => "high",
        }
    }
}

impl fmt::Display for ArcKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// Every arc to a target, in order of flight time, each a shot or the reason why it can't be fired.
///
/// The answer to a question for [one arc](crate::Question::arc) holds that arc alone, so it is both
/// the earliest and the latest.
#[derive(Clone, Copy)]
#[must_use]
pub struct Aim {
    first_two: [Shot; 2],
    /// `None` in the commonest answer, which is then quick to write and to read.
    rest: Option<Rest>,
    pub(crate) count: usize,
    pub(crate) overflowed: bool,
    /// The arcs that follow the high one, the long way round a planet.
    pub(crate) after_high: u8,
    /// The name of the first arc, which is not low if another was asked for alone.
    first_kind: ArcKind,
}

/// The further shots, and which arcs are refused. Without any arc, the first refusal is the reason.
#[derive(Clone, Copy)]
struct Rest {
    shots: [Shot; Aim::CAPACITY - 2],
    refusals: [Option<Refusal>; Aim::CAPACITY],
}

impl Aim {
    /// The most arcs that are kept; see [`Aim::overflowed`].
    pub const CAPACITY: usize = 6;

    #[inline(never)]
    pub(crate) fn refused(refusal: Refusal) -> Self {
        let mut aim = Self {
            count: 0,
            ..Self::of_two([Shot::NONE; 2])
        };
        aim.set(0, Err(refusal));
        aim
    }

    /// A low and a high arc that can both be fired.
    #[inline(always)]
    pub(crate) fn of_two(first_two: [Shot; 2]) -> Self {
        Self {
            first_two,
            rest: None,
            count: 2,
            overflowed: false,
            after_high: 0,
            first_kind: ArcKind::Low,
        }
    }

    #[inline(always)]
    pub(crate) fn get(&self, index: usize) -> Result<Shot, Refusal> {
        match (&self.rest, index) {
            (Some(rest), _) if let Some(refusal) = rest.refusals[index] => Err(refusal),
            (Some(rest), 2..) => Ok(rest.shots[index - 2]),
            _ => Ok(self.first_two[index & 1]),
        }
    }

    /// The hit at this place, whether or not it is refused.
    fn hit(&self, index: usize) -> Shot {
        match (&self.rest, index) {
            (Some(rest), 2..) => rest.shots[index - 2],
            _ => self.first_two[index & 1],
        }
    }

    pub(crate) fn set(&mut self, index: usize, arc: Result<Shot, Refusal>) {
        let rest = self.rest.get_or_insert(Rest {
            shots: [Shot::NONE; _],
            refusals: [None; _],
        });
        rest.refusals[index] = arc.err();
        match (arc, index) {
            (Ok(shot), 2..) => rest.shots[index - 2] = shot,
            (Ok(shot), _) => self.first_two[index] = shot,
            (Err(_), _) => {}
        }
    }

    /// Drops every arc but the one of this kind, if a kind is given.
    #[inline]
    pub(crate) fn keep_only(&mut self, kind: Option<ArcKind>) {
        if let Some(kind) = kind {
            let (arc, place) = (self.arc(kind), self.place_of(kind));
            self.first_two[0] = self.hit(place);
            self.set(0, arc);
            (self.count, self.first_kind) = (usize::from(place < self.count), kind);
        }
    }

    /// The place of the earliest arc of this kind, which lies past the end if there is none.
    #[inline]
    fn place_of(&self, kind: ArcKind) -> usize {
        let high = self.count.saturating_sub(1 + usize::from(self.after_high));
        match kind {
            ArcKind::Low => 0,
            ArcKind::Middle => 1 + usize::from(high == 1),
            ArcKind::High => high,
        }
    }

    /// The earliest arc.
    #[inline]
    pub fn low(&self) -> Result<Shot, Refusal> {
        self.get(0)
    }

    /// The [high](ArcKind::High) arc, which is the low one if there is no other.
    #[inline]
    pub fn high(&self) -> Result<Shot, Refusal> {
        self.get(self.place_of(ArcKind::High))
    }

    /// The earliest arc of this kind.
    #[inline]
    pub fn arc(&self, kind: ArcKind) -> Result<Shot, Refusal> {
        match kind {
            ArcKind::Low => self.low(),
            ArcKind::High => self.high(),
            ArcKind::Middle if self.first_kind == kind => self.get(0),
            ArcKind::Middle if self.place_of(kind) < self.count => self.get(self.place_of(kind)),
            ArcKind::Middle => Err(self.refusal().unwrap_or(Refusal::NoSuchShot)),
        }
    }

    /// The earliest arc that can be fired, or else why the low one can't.
    pub fn first(&self) -> Result<Shot, Refusal> {
        self.shots().next().map_or(self.low(), Ok)
    }

    /// Every arc, with its name. There is none if the target is out of range; see
    /// [`Aim::refusal`].
    pub fn arcs(&self) -> impl Iterator<Item = (ArcKind, Result<Shot, Refusal>)> + use<> {
        let (count, first_kind) = (self.count, self.first_kind);
        let high = self.place_of(ArcKind::High);
        let kind = move |index| match index {
            0 => first_kind,
            _ if index == high => ArcKind::High,
            _ => ArcKind::Middle,
        };
        let aim = *self;
        (0..count).map(move |index| (kind(index), aim.get(index)))
    }

    /// The arcs that can be fired.
    pub fn shots(&self) -> impl Iterator<Item = Shot> + use<> {
        self.arcs().filter_map(|(_, arc)| arc.ok())
    }

    /// The launch that the arc at this place in [`Aim::arcs`] needs, even if a limit, the lifetime or
    /// an obstacle refuses it: for drawing that arc. `None` if no such launch was found.
    pub fn needed_shot(&self, index: usize) -> Option<Shot> {
        let shot = (index < self.count).then(|| self.hit(index))?;
        (shot.time >= 0.0 && self.get(index) != Err(Refusal::Unstable)).then_some(shot)
    }

    /// Why there is no arc at all, if there is none.
    pub fn refusal(&self) -> Option<Refusal> {
        self.get(0).err().filter(|_| self.count == 0)
    }

    /// Whether there were more arcs than [`Aim::CAPACITY`]. The earliest ones and the latest are
    /// kept, and if all of those are refused, the earliest that is not.
    pub fn overflowed(&self) -> bool {
        self.overflowed
    }
}

impl fmt::Debug for Aim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list()
            .entries(self.arcs())
            .entries(self.refusal())
            .finish()
    }
}

impl PartialEq for Aim {
    fn eq(&self, other: &Self) -> bool {
        let [own, others] = [self, other].map(|aim| (aim.refusal(), aim.overflowed));
        own == others && self.arcs().eq(other.arcs())
    }
}

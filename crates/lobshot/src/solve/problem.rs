//! What a method of solving is given, and what it gives back.

use super::{GunSpec, Stance, tuning};
use crate::aim::{Aim, ArcKind, Shot};
use crate::input::{self, InputError};
use crate::refusal::Refusal;
use crate::rule::State;
use crate::shooter::Shooter;
use crate::target::{Moving, Target};
use crate::vector::Vector;

/// A stance and a target. Times count from the shot.
#[derive(Clone, Copy)]
pub(crate) struct Problem<'a> {
    pub stance: Stance<'a>,
    pub(super) target: &'a dyn Target,
    /// The target's motion from the shot on, if it is that simple.
    pub(super) motion: Option<Moving>,
}

impl<'a> Problem<'a> {
    #[inline]
    pub fn new(
        gun: &'a GunSpec,
        shooter: &Shooter,
        target: &'a impl Target,
    ) -> Result<Self, InputError> {
        Self::checked(Stance::new(gun, shooter)?, target)
    }

    #[inline]
    pub fn checked(stance: Stance<'a>, target: &'a impl Target) -> Result<Self, InputError> {
        match target.motion() {
            Some(motion) => motion.check()?,
            None => drop(input::vector(
                "the target's position",
                target.position_at(stance.delay),
            )?),
        }
        Ok(Self::of(stance, target))
    }

    #[inline]
    pub fn of(mut stance: Stance<'a>, target: &'a impl Target) -> Self {
        let motion = target.motion().map(|motion| stance.at_firing(motion));
        if motion.is_none() {
            // A route is safe to follow further, which shows the arcs that expire.
            let last = target
                .route()
                .map_or(stance.gun.lifetime, |_| f64::INFINITY);
            let gone = target.gone_after().map_or(last, |time| time - stance.delay);
            stance.horizon = last.min(gone).max(0.0);
        }
        Self {
            stance,
            target,
            motion,
        }
    }

    /// The same stance, and a target with this motion from the shot on.
    pub(super) fn with_motion(&self, motion: Moving) -> Self {
        let motion = Some(motion);
        Self { motion, ..*self }
    }

    /// The target's velocity. A free path is not asked about a later time than this, but at the shot.
    #[cfg_attr(target_arch = "wasm32", inline(never))]
    pub(super) fn velocity_at(&self, time: f64) -> Vector {
        if let Some(motion) = &self.motion {
            return Vector::from(motion.velocity) + Vector::from(motion.acceleration) * time;
        }
        let moment = tuning::NUDGE * time.max(self.stance.gun.rule.game().dt);
        let before = (time - moment).max(0.0);
        (self.offset_at(before + moment) - self.offset_at(before)) * (1.0 / moment)
    }

    /// The acceleration of a shot that is dropped at the pivot.
    pub(super) fn pull(&self) -> Vector {
        self.pull_at(Vector::ZERO)
    }

    /// The same, at an `offset` from the pivot.
    pub(super) fn pull_at(&self, offset: Vector) -> Vector {
        let rule = &self.stance.gun.rule;
        if rule.is_plain() {
            return rule.forces.gravity;
        }
        let next = rule.step(State::launch((self.stance.pivot + offset).xyz(), [0.0; 3]));
        next.map_or(Vector::ZERO, |next| {
            Vector::from(next.velocity) * (1.0 / rule.game().dt)
        })
    }

    /// About how long the slowest shot takes: the scale of every search over time.
    pub(super) fn natural_time(&self) -> f64 {
        let (rule, pull) = (&self.stance.gun.rule, self.pull().length());
        let distance = self.offset_at(0.0).length().max(self.stance.gun.barrel);
        let thrust = rule.under_thrust().map_or(0.0, |_| rule.game().thrust());
        let time = match pull > 0.0 {
            // It speeds up, and then cruises.
            _ if thrust > 0.0 => {
                libm::sqrt(2.0 * distance / thrust) + distance * rule.forces.drag_rate / thrust
            }
            true => libm::sqrt(2.0 * distance / pull),
            false => 60.0 * rule.game().dt,
        };
        time.max(rule.game().dt).min(rule.longest_flight())
    }

    /// Whether only gravity and even drag act, and nothing moves: not the target, the shooter or the air.
    pub(super) fn is_simple(&self) -> bool {
        let rule = &self.stance.gun.rule;
        self.motion.is_some_and(|motion| motion.is_still())
            && (self.stance.inherited, rule.forces.wind) == (Vector::ZERO, Vector::ZERO)
            && rule.ends_falling()
            && rule.forces.is_even()
    }

    /// From the pivot to the target.
    #[cfg_attr(target_arch = "wasm32", inline(never))]
    pub(super) fn offset_at(&self, time: f64) -> Vector {
        Vector::from(self.position_at(time)) - self.stance.pivot
    }
}

/// The target with its time counted from the shot.
impl Target for Problem<'_> {
    fn position_at(&self, time: f64) -> [f64; 3] {
        match &self.motion {
            Some(motion) => motion.position_at(time),
            None => self
                .target
                .position_at(self.stance.delay + time.min(self.stance.horizon)),
        }
    }

    fn motion(&self) -> Option<Moving> {
        self.motion
    }
}

/// Which arcs the caller will look at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Wanted {
    Low,
    High,
    Middle,
    All,
}

impl From<Option<ArcKind>> for Wanted {
    #[inline]
    fn from(kind: Option<ArcKind>) -> Self {
        kind.map_or(Self::All, Self::from)
    }
}

impl From<ArcKind> for Wanted {
    #[inline]
    fn from(kind: ArcKind) -> Self {
        match kind {
            ArcKind::Low => Self::Low,
            ArcKind::Middle => Self::Middle,
            ArcKind::High => Self::High,
        }
    }
}

/// The hits that a method found, in order of time, before limits are applied.
#[derive(Clone, Copy)]
pub(crate) struct Hits {
    shots: [Shot; Aim::CAPACITY],
    pub count: usize,
    pub overflowed: bool,
    /// The hits that follow the high one, the long way round a planet.
    pub after_high: u8,
    /// Hits up to this time are not kept.
    latest: f64,
    /// Why there are none, or why later ones may have been missed.
    pub doubt: Option<Refusal>,
}

impl Hits {
    pub const NONE: Self = Self {
        shots: [Shot::NONE; Aim::CAPACITY],
        count: 0,
        overflowed: false,
        after_high: 0,
        latest: f64::NEG_INFINITY,
        doubt: None,
    };

    /// No hits yet, and none will be kept up to this time.
    pub fn after(latest: f64) -> Self {
        Self {
            latest,
            ..Self::NONE
        }
    }

    /// No hits, for this reason.
    pub fn refused(refusal: Refusal) -> Self {
        Self {
            doubt: Some(refusal),
            ..Self::NONE
        }
    }

    /// Some hits, in order of time.
    pub fn of(shots: impl IntoIterator<Item = Shot>) -> Self {
        let mut hits = Self::NONE;
        shots.into_iter().for_each(|shot| hits.push(shot));
        hits
    }

    /// Adds the hits of another search. Different shots at one time are set a last bit apart.
    pub fn merge(&mut self, others: &Self) {
        let (own, mut before) = (*self, Shot::NONE);
        let mut lists = [own.all(), others.all()];
        (self.count, self.latest) = (0, f64::NEG_INFINITY);
        loop {
            let [first, second] = lists.map(|list| list.first().map_or(f64::INFINITY, Shot::time));
            let Some(&(mut shot)) = lists[usize::from(second < first)].split_off_first() else {
                break;
            };
            let is_same = shot.time - before.time <= tuning::CLOSING_STEP * shot.time
                && (shot.velocity - before.velocity).length()
                    <= tuning::CLOSING_STEP * shot.velocity.length();
            if !is_same {
                shot.time = shot.time.max(before.time.next_up());
                self.push(shot);
                before = shot;
            }
        }
        self.overflowed |= own.overflowed || others.overflowed;
        self.doubt = self.doubt.or(others.doubt);
    }

    #[cfg_attr(target_arch = "wasm32", inline(never))]
    pub fn push(&mut self, shot: Shot) {
        if shot.time <= self.latest {
            return;
        }
        self.latest = shot.time;
        self.overflowed = self.count == Aim::CAPACITY;
        self.count = (self.count + 1).min(Aim::CAPACITY);
        self.shots[self.count - 1] = shot;
    }

    pub fn all(&self) -> &[Shot] {
        &self.shots[..self.count]
    }
}

//! What becomes of a hit: the gun's limits and the question's conditions pass it or refuse it.
//!
//! The pitch and yaw limits come last, because their refusals carry advice: an angle is only said
//! to be needed if a mount that could turn so far would hit.

use super::{Hits, Problem, Stance};
use crate::aim::{Aim, Shot};
use crate::angles::Angles;
use crate::flight::Segment;
use crate::obstacles::World;
use crate::question::Question;
use crate::refusal::Refusal;
use crate::rule::State;
use crate::target::Target;
use crate::vector::Vector;

/// A speed may pass the top speed by this share of it, through rounding.
const SPEED_SLACK: f64 = 1e-12;
/// The share of a step over which the direction of arrival is measured. A state's own velocity is
/// not that of the segment on which it lies.
const MOMENT: f64 = 1e-3;

impl Stance<'_> {
    /// A hit, unless the gun cannot fire it.
    #[inline(always)]
    pub fn judge(&self, mount: &Angles, shot: Shot) -> Result<Shot, Refusal> {
        self.check_flight(shot)?;
        let (limits, launch) = (&self.gun.limits, shot.velocity - self.inherited);
        match limits.allow(mount, launch) {
            true => Ok(shot),
            false => Err(limits.refusal(mount, launch)),
        }
    }

    /// Whether the projectile lasts until the hit, and the game's step can be trusted on the way.
    #[inline(always)]
    pub(super) fn check_flight(&self, shot: Shot) -> Result<(), Refusal> {
        let lifetime = self.gun.lifetime.min(self.horizon);
        if shot.time > lifetime {
            Err(Refusal::Expires {
                flight_time: shot.time,
                lifetime,
            })
        } else if !self.gun.rule.is_stable_at(shot.velocity.xyz()) {
            Err(Refusal::Unstable)
        } else {
            Ok(())
        }
    }

    /// Whether a kernel's two hits certainly pass [`Stance::judge`].
    #[inline(always)]
    pub(super) fn allows_both(&self, [low, high]: [Shot; 2]) -> bool {
        let gun = self.gun;
        let allow = |shot: Shot| gun.limits.allow(&gun.axes, shot.velocity - self.inherited);
        high.time <= gun.lifetime
            && (gun.limits.are_none() || (self.rotation.is_none() && allow(low) && allow(high)))
    }

    /// The speed at which a shot leaves the barrel.
    pub(super) fn speed_of(&self, shot: Shot) -> f64 {
        (shot.velocity - self.inherited).length()
    }

    /// The lower of the gun's top speed and the question's; infinite without either.
    pub(super) fn max_speed(&self, question: &Question<'_>) -> f64 {
        let own = self.gun.max_speed.filter(|_| question.heeds_limits);
        let speeds = own.into_iter().chain(question.max_speed);
        speeds.fold(f64::INFINITY, f64::min)
    }

    /// The longest flight that the question allows.
    pub(super) fn lifetime(&self, question: &Question<'_>) -> f64 {
        match question.heeds_limits {
            true => self.gun.lifetime.min(self.horizon),
            false => self.gun.rule.longest_flight().min(self.horizon),
        }
    }

    /// How far a swept path may be from the true one. On a curve its segments are chords, which cut
    /// each corner a little.
    pub(super) fn arrival_slack(&self) -> f64 {
        let (rule, game) = (&self.gun.rule, self.gun.rule.game());
        let sag = if rule.is_curve() {
            game.gravity * game.dt * game.dt
        } else {
            0.0
        };
        sag + 10.0 * self.gun.tolerance
    }

    /// Whether a shot survives the rounding of the inherited velocity that was added to it, which
    /// blurs both the muzzle's place and the flight.
    fn is_sharp(&self, shot: Shot) -> bool {
        let blur = 4.0 * f64::EPSILON * self.inherited.length();
        let speed = self.speed_of(shot);
        (self.gun.barrel + shot.time * speed) * blur <= self.gun.tolerance * speed
    }
}

impl Problem<'_> {
    /// Each hit as a shot or a refusal.
    pub(super) fn judged(&self, hits: &Hits, question: &mut Question<'_>) -> Aim {
        let mut aim = Aim::refused(hits.doubt.unwrap_or(Refusal::NoSuchShot));
        for (index, shot) in hits.all().iter().enumerate() {
            aim.set(index, Ok(*shot));
        }
        (aim.count, aim.overflowed) = (hits.count, hits.overflowed);
        // A later arc may have been missed, so the last one found must not pass for the high one.
        if let Some(doubt) = hits.doubt
            && (1..Aim::CAPACITY).contains(&hits.count)
        {
            aim.set(hits.count, Err(doubt));
            aim.count += 1;
        } else {
            aim.after_high = hits.after_high;
        }
        aim.keep_only(question.arc);
        let max_speed = self.stance.max_speed(question);
        for index in 0..aim.count {
            let arc = aim.get(index);
            aim.set(
                index,
                arc.and_then(|shot| self.verdict_up_to(max_speed, shot, question)),
            );
        }
        aim
    }

    /// A hit, unless the gun or the question rules it out, or it is faster than `max_speed`.
    pub(super) fn verdict_up_to(
        &self,
        max_speed: f64,
        shot: Shot,
        question: &mut Question<'_>,
    ) -> Result<Shot, Refusal> {
        let stance = &self.stance;
        if !stance.is_sharp(shot) {
            return Err(Refusal::GaveUp);
        }
        let by_gun = match stance.judge(&stance.mount(), shot) {
            Err(Refusal::Unstable) => return Err(Refusal::Unstable),
            _ if !question.heeds_limits && shot.time <= stance.lifetime(question) => Ok(shot),
            Err(expires @ Refusal::Expires { .. }) => return Err(expires),
            by_gun => by_gun,
        };
        if let Some(least_deg) = question.descent_deg {
            let (flight, moment) = (stance.flight(shot), MOMENT * stance.gun.rule.game().dt);
            let from = flight.state_at((shot.time - moment).max(0.0));
            let (from, to) = (from.ok_or(Refusal::Unstable)?, flight.impact());
            self.check_descent(Segment { from, to }, least_deg)?;
        }
        if let Some(world) = question.world.as_deref_mut() {
            self.clears(shot, world)?;
        }
        let speed = stance.speed_of(shot);
        if speed > max_speed * (1.0 + SPEED_SLACK) {
            return Err(Refusal::AboveMaxSpeed { speed, max_speed });
        }
        by_gun
    }

    /// Whether the last piece of a flight comes down on the target more steeply than `least_deg`.
    pub(super) fn check_descent(&self, last: Segment, least_deg: f64) -> Result<(), Refusal> {
        let gap = |at: State| Vector::from(at.position) - self.position_at(at.time).into();
        let angles = &self.stance.gun.rule.game().angles;
        let descent_deg = angles.elevation_deg((gap(last.from) - gap(last.to)).xyz());
        match descent_deg > least_deg {
            true => Ok(()),
            false => Err(Refusal::NotFromAbove { descent_deg }),
        }
    }

    /// Whether the first thing that a shot touches, if anything, is at its target.
    pub fn clears(&self, shot: Shot, world: &mut dyn World) -> Result<(), Refusal> {
        let (mut path, slack) = (
            self.stance.flight(shot).segments(),
            self.stance.arrival_slack(),
        );
        world
            .obstruction(&mut path, self, slack)
            .map_or(Ok(()), |state| {
                let (point, time) = (state.position, state.time);
                Err(Refusal::Blocked { point, time })
            })
    }
}

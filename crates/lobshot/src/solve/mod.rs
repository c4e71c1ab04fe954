//! The solver: which method takes a problem, and what becomes of the hits that it finds.
//!
//! From fastest to most general:
//! - [`linear::table`]: a stepped linear rule, a fixed speed, and a steady target;
//! - [`shooting::drag`]: quadratic drag, a fixed speed, and a slow, steady target;
//! - [`linear`]: any linear rule, a fixed speed, and a target of constant acceleration;
//! - [`shooting`]: every request, rule and path, by trial flights and Newton's method.
//!
//! The first two are the SIMD [`kernel`]s. They either give the answer or pass the problem on.
//! [`legs`] splits a route into steady targets for them, and [`bouncing`] takes shots that bounce.

mod advice;
mod block;
mod bouncing;
mod kernel;
mod legs;
mod linear;
mod problem;
mod reach;
mod shooting;
mod spec;
mod stance;
mod tuning;
mod verdict;

pub(crate) use block::{BLOCK, Block, Judging};
pub(crate) use kernel::Kernel;
pub(crate) use problem::{Hits, Problem, Wanted};
pub use reach::{Nearest, Reach};
pub(crate) use spec::GunSpec;
pub(crate) use stance::Stance;

use crate::aim::{Aim, ArcKind, Shot};
use crate::obstacles::World;
use crate::question::Question;
use crate::refusal::{Reason, Refusal};
use crate::request::Request;

impl Problem<'_> {
    /// Every arc that is asked for, judged, or the reason why there is none.
    ///
    /// What is not inlined is lent a copy, so that on the quick path the problem stays in registers.
    #[inline(always)]
    pub fn aim(&self, question: Question<'_>) -> Aim {
        match self.kernel_hits(question.request, question.arc.into()) {
            Some(hits) => self.aim_with_hits(hits, question),
            None => { *self }.aim_generally(question),
        }
    }

    /// [`Problem::aim`], given the kernel's hits.
    #[inline(always)]
    pub fn aim_with_hits(&self, hits: [Shot; 2], question: Question<'_>) -> Aim {
        match question.is_plain() && question.arc.is_none() && self.stance.allows_both(hits) {
            true => Aim::of_two(hits),
            false => { *self }.aim_from(hits, question),
        }
    }

    /// The same, where an arc may be refused or unwanted.
    #[inline(never)]
    pub fn aim_from(&self, hits: [Shot; 2], mut question: Question<'_>) -> Aim {
        match (question.check(), question.bounces) {
            (Ok(()), None) => self.judged(&Hits::of(hits), &mut question),
            _ => self.aim_generally(question),
        }
    }

    /// [`Problem::aim`], for a target that the gun's kernel has passed on.
    #[inline(never)]
    pub fn aim_generally(&self, mut question: Question<'_>) -> Aim {
        if let Err(error) = question.check() {
            return Aim::refused(error.into());
        } else if let Some(bounces) = question.bounces {
            return (bounces.aim)(self, bounces, question);
        }
        let mut hits = self.general_hits(&mut question);
        if hits.doubt == Some(Refusal::OUT_OF_RANGE) && question.wants_figures {
            hits.doubt = Some(self.out_of_range(&mut question));
        }
        let mut aim = self.judged(&hits, &mut question);
        if hits.overflowed && question.arc.is_none() && aim.first().is_err() {
            self.add_dropped_arc(&mut aim, hits, &mut question);
        }
        aim
    }

    /// Where every arc that was kept is refused, one that the list had no room for may be allowed.
    /// The earliest such takes the place before the last.
    #[cold]
    fn add_dropped_arc(&self, aim: &mut Aim, mut hits: Hits, question: &mut Question<'_>) {
        let (mut rest, place) = (*self, Aim::CAPACITY - 2);
        for _ in 0..tuning::MAX_LISTS {
            rest.stance.listed_until = hits.all()[place].time;
            hits = rest.general_hits(question);
            if let Ok(shot) = self.judged(&hits, question).first() {
                return aim.set(place, Ok(shot));
            } else if !hits.overflowed {
                return;
            }
        }
        aim.set(place, Err(Refusal::GaveUp));
    }

    /// One arc of the gun's own request, whatever its pitch and yaw: a turret has axes of its own.
    /// Only the least speed heeds the `world`.
    pub fn hit_on(&self, arc: ArcKind, world: Option<&mut dyn World>) -> Result<Shot, Reason> {
        let gun = self.stance.gun;
        let mut question = gun.request.arc(arc);
        question.world = world.map(|world| world as _);
        let hits = match self.kernel_hits(gun.request, arc.into()) {
            Some(pair) => Hits::of(pair),
            None => self.general_hits(&mut question),
        };
        let shot = match (arc, hits.doubt) {
            (ArcKind::Low, _) | (_, None) if hits.count > 0 => hits.all()[if arc == ArcKind::Low {
                0
            } else {
                hits.count - 1 - usize::from(hits.after_high)
            }],
            (_, doubt) => return Err(doubt.map_or(Reason::NoSuchShot, |doubt| doubt.code())),
        };
        self.stance
            .check_flight(shot)
            .map_err(|refusal| refusal.code())?;
        match gun
            .max_speed
            .is_some_and(|most| self.stance.speed_of(shot) > most)
        {
            true => Err(Reason::AboveMaxSpeed),
            false => Ok(shot),
        }
    }

    /// The hits before they are judged, or the reason why there is none, without figures.
    pub fn general_hits(&self, question: &mut Question<'_>) -> Hits {
        if self.stance.horizon == 0.0 {
            return Hits::refused(Refusal::NoSuchShot);
        }
        let Request::Speed(speed) = question.request else {
            return shooting::hits(self, question);
        };
        let wanted = question.arc.into();
        let hits = match (self.motion, self.target.route()) {
            (None, Some(route)) => self.hits_on_route(route, speed, wanted),
            _ => self.closed_form_hits(speed, wanted, [0.0, f64::INFINITY]),
        };
        let mut hits = hits.unwrap_or_else(|| shooting::hits(self, question));
        if hits.count == 0 {
            hits.doubt = match self.why_no_hit(speed) {
                Refusal::Unstable => Some(Refusal::Unstable),
                refusal => hits.doubt.or(Some(refusal)),
            };
        }
        hits
    }
}

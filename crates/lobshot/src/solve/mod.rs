//! The solver: which method takes a problem, and what becomes of the hits that it finds.
//!
//! From fastest to most general:
//! - [`linear::table`]: a stepped linear rule, a fixed speed, and a steady target;
//! - [`shooting::drag`]: quadratic drag, a fixed speed, and a slow, steady target;
//! - [`sphere`]: any linear rule, a fixed speed, and a target of constant acceleration;
//! - [`sampled`]: every request, rule and path, by searching over the flight time.
//!
//! The first two are the SIMD [`kernel`]s. They either give the answer or pass the problem on.

mod block;
mod kernel;
mod linear;
mod problem;
mod reach;
mod shooting;
mod spec;
mod stance;
mod verdict;

pub(crate) use block::{BLOCK, Block, Judging};
pub(crate) use kernel::Kernel;
pub(crate) use problem::{Hits, Problem, Wanted};
pub use reach::{Nearest, Reach};
pub(crate) use spec::GunSpec;
pub(crate) use stance::Stance;

use crate::aim::{Aim, Shot};
use crate::question::Question;
use crate::refusal::Refusal;
use crate::request::Request;
use linear::sphere;
use shooting::sampled;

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
        match question.check() {
            Ok(()) => self.judged(&Hits::of(hits), &mut question),
            Err(error) => Aim::refused(error.into()),
        }
    }

    /// [`Problem::aim`], for a target that the gun's kernel has passed on.
    #[inline(never)]
    pub fn aim_generally(&self, mut question: Question<'_>) -> Aim {
        if let Err(error) = question.check() {
            return Aim::refused(error.into());
        }
        let hits = self.general_hits(question.request, question.arc.into());
        match question.request {
            Request::Speed(speed) if hits.count == 0 && hits.doubt.is_none() => {
                Aim::refused(match question.wants_figures {
                    true => self.out_of_range(speed),
                    false => Refusal::OUT_OF_RANGE,
                })
            }
            _ => self.judged(&hits, &mut question),
        }
    }

    /// The hits, whatever the limits.
    pub fn general_hits(&self, request: Request, wanted: Wanted) -> Hits {
        if let Some(linear) = &self.stance.gun.rule.linear {
            let hits = match (request, self.motion) {
                (Request::Speed(speed), Some(motion)) => {
                    sphere::hits(&self.stance, linear, speed, &motion, wanted)
                }
                _ => sampled::hits(self, Some(linear), request, wanted),
            };
            if !hits
                .all()
                .iter()
                .any(|shot| self.stance.may_be_capped(*shot))
            {
                return hits;
            }
        }
        sampled::hits(self, None, request, wanted)
    }
}

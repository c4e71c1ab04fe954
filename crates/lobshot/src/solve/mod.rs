//! The solver: which method takes a problem, and what becomes of the hits that it finds.
//!
//! From fastest to most general:
//! - [`linear::ladder`]: a stepped linear rule, a fixed speed, and nothing that moves;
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

pub(crate) use block::{BLOCK, Block};
pub(crate) use kernel::Kernel;
pub(crate) use problem::{Hits, Problem, Wanted};
pub use reach::{Nearest, Reach};
pub(crate) use spec::GunSpec;
pub(crate) use stance::Stance;

use crate::aim::{Aim, ArcKind, Arcs, Shot};
use crate::question::Question;
use crate::refusal::Refusal;
use crate::request::Request;
use linear::sphere;
use shooting::sampled;

impl Problem<'_> {
    /// Every arc that is asked for, judged, or the reason why there is none.
    #[inline(always)]
    pub fn aim(&self, question: Question<'_>) -> Aim {
        let Some([low, high]) = self.kernel_hits(question.request, question.arc.into()) else {
            return self.aim_generally(question);
        };
        if !question.is_plain() {
            return self.aim_from([low, high], question);
        }
        // Copying the axes would cost a tenth of the solve.
        let mount = match self.stance.rotation {
            None => &self.stance.gun.axes,
            Some(_) => &self.stance.mount(),
        };
        let mut aim = Aim::refused(Refusal::NoSuchShot);
        aim.arcs[0] = self.stance.judge(mount, low);
        aim.arcs[1] = self.stance.judge(mount, high);
        aim.count = 2;
        aim.keep_only(question.arc);
        aim
    }

    /// [`Problem::aim`], given the kernel's hits.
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

    /// What a batch keeps of [`Problem::aim`], for a target that its kernel passed on.
    pub fn arcs(&self, wanted: Wanted) -> Arcs {
        let mut question = self.stance.gun.request.without_figures();
        question.arc = match wanted {
            Wanted::Low => Some(ArcKind::Low),
            Wanted::Middle => Some(ArcKind::Middle),
            Wanted::High => Some(ArcKind::High),
            Wanted::All => None,
        };
        let aim = self.aim_generally(question);
        Arcs {
            low: aim.low().unwrap_or(Shot::NONE),
            high: aim.high().unwrap_or(Shot::NONE),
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

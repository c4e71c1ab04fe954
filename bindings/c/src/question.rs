//! Aiming with conditions: another request, one arc, a top speed and obstacles. None of it allocates.

use std::ffi::c_void;
use std::mem::MaybeUninit;

use lobshot::{ArcKind, Contact, Gun, Obstacles, Question, Refusal, Shooter, Shot};

use crate::aim::LobshotShot;
use crate::arguments::{array, choose, cleared, fill, required, room};
use crate::gun::{LobshotGun, request};
use crate::shape::{LobshotShape, check_size};
use crate::status::{LobshotStatus, Outcome, guard};
use crate::values::{LobshotShooter, LobshotTarget, LobshotVec3};

/// The arcs that a question asks for.
#[derive(Clone, Copy, Debug)]
#[repr(i32)]
pub enum LobshotWanted {
    /// Every arc.
    All = 0,
    /// The earliest hit alone.
    Low = 1,
    /// The latest hit alone.
    High = 2,
}

/// Your own collision query: how far along its way a sphere of `radius` first touches something,
/// from 0 to 1, or a negative number if it does not. It should leave out the shooter and the target.
/// It is called on the caller's thread, and must return: no `longjmp` and no exception.
pub type LobshotSweepFunction = Option<
    unsafe extern "C" fn(
        from: *const LobshotVec3,
        to: *const LobshotVec3,
        radius: f64,
        user: *mut c_void,
    ) -> f64,
>;

/// What a shot must meet, beside the gun's limits. The advice in a refusal meets it too. Fields
/// that are zero have no effect.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct LobshotQuestion {
    /// A `LobshotRequest`. A speed of 0 asks for the gun's own request.
    pub request: i32,
    /// A `LobshotWanted`.
    pub arcs: i32,
    /// The speed, angle, time or height that the request fixes.
    pub value: f64,
    /// The fastest that a shot may leave the barrel.
    pub max_speed: f64,
    /// The projectile's radius, for obstacles.
    pub radius: f64,
    /// A touch this near to the target counts as arriving. By default it is the radius.
    pub arrival_distance: f64,
    /// Obstacles of your own, beside any shapes.
    pub sweep: LobshotSweepFunction,
    /// Passed to `sweep`.
    pub user: *mut c_void,
    /// Not 0 to skip `short_by` and `speed_needed`, which take searches of their own.
    pub without_figures: i32,
}

/// One arc of an answer.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct LobshotAnswer {
    /// The shot, or why there is none.
    pub shot: LobshotShot,
    /// Beyond a limit of the mount: the elevation or yaw that the arc needs.
    pub angle_needed_deg: f64,
    /// Blocked: where the projectile's centre is when it touches.
    pub blocked_at: LobshotVec3,
}

impl LobshotAnswer {
    fn new(gun: &Gun, shooter: Shooter, arc: Result<Shot, Refusal>) -> Self {
        let mut answer = Self {
            shot: LobshotShot::new(gun, shooter, arc),
            ..Self::default()
        };
        match arc {
            Err(Refusal::Blocked { point, .. }) => answer.blocked_at = point.into(),
            Err(
                Refusal::AbovePitchLimit {
                    pitch_deg: angle, ..
                }
                | Refusal::BelowPitchLimit {
                    pitch_deg: angle, ..
                }
                | Refusal::BeyondYawLimit { yaw_deg: angle, .. },
            ) => answer.angle_needed_deg = angle,
            _ => {}
        }
        answer
    }
}

impl LobshotQuestion {
    /// Gives `ask` the library's form of this question.
    ///
    /// # Safety
    ///
    /// `shapes` holds `shape_count`, and `sweep` can be called with `user`.
    unsafe fn with(
        &self,
        gun: &Gun,
        shapes: *const LobshotShape,
        shape_count: usize,
        ask: impl FnOnce(Question<'_>) -> Outcome,
    ) -> Outcome {
        let shapes = match shape_count {
            0 => &[],
            // SAFETY: the caller vouches for the array.
            _ => unsafe { array("shapes", shapes, shape_count) }?,
        };
        shapes.iter().try_for_each(LobshotShape::check)?;
        check_size("the projectile's radius", self.radius)?;
        check_size("the arrival distance", self.arrival_distance)?;
        let mut obstacles = Obstacles::new(self.radius, |from: [f64; 3], to: [f64; 3], radius| {
            let ends = [from, to].map(LobshotVec3::from);
            // SAFETY: the caller vouches for the function and for `user`.
            let own = self
                .sweep
                .map(|sweep| unsafe { sweep(&ends[0], &ends[1], radius, self.user) });
            // NaN blocks, as it does in Rust.
            let own = own.filter(|share| *share >= 0.0 || share.is_nan());
            let own = own.map(|share| Contact::new(share, [0.0; 3]));
            let touches = shapes
                .iter()
                .filter_map(|shape| shape.shape()?.sweep(from, to, radius));
            touches
                .chain(own)
                .min_by(|a, b| a.fraction.total_cmp(&b.fraction))
        });
        if self.arrival_distance != 0.0 {
            obstacles = obstacles.arriving_within(self.arrival_distance);
        }

        let mut question =
            Question::from(request(self.request, self.value)?.unwrap_or(gun.request()));
        let arcs = [None, Some(ArcKind::Low), Some(ArcKind::High)];
        if let Some(arc) = choose("LobshotWanted", self.arcs, &arcs)? {
            question = question.arc(arc);
        }
        if self.max_speed != 0.0 {
            question = question.max_speed(self.max_speed);
        }
        if self.without_figures != 0 {
            question = question.without_figures();
        }
        if self.sweep.is_some() || !shapes.is_empty() {
            question = question.around(&mut obstacles);
        }
        ask(question)
    }
}

/// Answers a question, around `shapes`, which may be null if `shape_count` is 0. Writes the arcs in
/// order of flight time, or one refusal if there is no arc at all, and their number to `count`. The
/// call's status is `LOBSHOT_STATUS_OK` if one can be fired, and otherwise that of the first.
///
/// # Safety
///
/// `shapes` holds `shape_count`, and `answers` has room for `capacity`. `LOBSHOT_MAX_ARCS` is always
/// enough.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lobshot_gun_ask(
    gun: Option<&LobshotGun>,
    question: Option<&LobshotQuestion>,
    shapes: *const LobshotShape,
    shape_count: usize,
    shooter: Option<&LobshotShooter>,
    target: Option<&LobshotTarget>,
    answers: *mut LobshotAnswer,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> LobshotStatus {
    guard(|| {
        let count = cleared("count", count)?;
        // SAFETY: the caller vouches for the array.
        let answers = unsafe { room("answers", answers, capacity) }?;
        let (LobshotGun(gun), question) = (required("gun", gun)?, required("question", question)?);
        let shooter = Shooter::from(required("shooter", shooter)?);
        let ask = |question: Question<'_>| {
            let aim = gun.aim_with(question, shooter, required("target", target)?);
            let arcs = aim.arcs().map(|(_, arc)| arc).chain(aim.refusal().map(Err));
            fill(
                answers,
                arcs.map(|arc| LobshotAnswer::new(gun, shooter, arc)),
                count,
            )?;
            Ok(aim.first().map(drop)?)
        };
        // SAFETY: the caller vouches for the shapes and the function.
        unsafe { question.with(gun, shapes, shape_count, ask) }
    })
}

/// Asks one question of many targets, with SIMD where the rule allows. Each target gets the earliest
/// of the arcs asked for that can be fired, or else its first refusal, with the bits of
/// `lobshot_gun_ask`. A target without a shot does not fail the call.
///
/// # Safety
///
/// `shapes` holds `shape_count`. `targets` and `answers` each hold `count`, and do not overlap.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lobshot_gun_ask_batch(
    gun: Option<&LobshotGun>,
    question: Option<&LobshotQuestion>,
    shapes: *const LobshotShape,
    shape_count: usize,
    shooter: Option<&LobshotShooter>,
    targets: *const LobshotTarget,
    count: usize,
    answers: *mut LobshotAnswer,
) -> LobshotStatus {
    guard(|| {
        let (LobshotGun(gun), question) = (required("gun", gun)?, required("question", question)?);
        let shooter = Shooter::from(required("shooter", shooter)?);
        // SAFETY: the caller vouches for the array.
        let targets = unsafe { array("targets", targets, count) }?;
        // SAFETY: likewise.
        let answers = unsafe { room("answers", answers, count) }?;
        let ask = |question: Question<'_>| {
            Ok(gun.aim_each(question, shooter, targets, |index, aim| {
                answers[index].write(LobshotAnswer::new(gun, shooter, aim.first()));
            })?)
        };
        // SAFETY: the caller vouches for the shapes and the function.
        unsafe { question.with(gun, shapes, shape_count, ask) }
    })
}

//! Aiming with conditions: another request, one arc, a top speed, obstacles and a way to arrive. None
//! of it allocates.

use std::mem::MaybeUninit;

use lobshot::{
    AimError, ArcKind, Gun, Path, Question, Refusal, Shape, Shooter, Shot, Spread, Target,
};

use crate::aim::LobshotShot;
use crate::arguments::{array, choose, cleared, fill, required, room};
use crate::gun::{LobshotGun, request};
use crate::route::LobshotRoute;
use crate::status::{LobshotStatus, Outcome, guard};
use crate::values::{LobshotShooter, LobshotTarget, LobshotVec3};
use crate::world::{LobshotBounce, LobshotWorld};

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

/// How a shot gets to its target.
#[derive(Clone, Copy, Debug)]
#[repr(i32)]
pub enum LobshotArrival {
    /// Without touching anything.
    Direct = 0,
    /// After exactly `max_bounces` bounces off the world.
    AfterBounces = 1,
    /// Coming to rest there, within `max_bounces`.
    AtRest = 2,
}

/// How a game scatters its shots.
#[derive(Clone, Copy, Debug)]
#[repr(i32)]
pub enum LobshotSpread {
    /// The chance of a hit is not asked for.
    None = 0,
    /// A normal error of direction; the amount is its standard deviation, in degrees.
    Normal = 1,
    /// Evenly over a cone; the amount is its half angle, in degrees.
    Cone = 2,
    /// Minecraft's; the amount is the inaccuracy, which is 1 for a player.
    Minecraft = 3,
}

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
    /// With `from_above`: the angle below level that the shot must come down more steeply than.
    pub descent_deg: f64,
    /// How it bounces, unless it arrives directly.
    pub bounce: LobshotBounce,
    /// How wide the spread is.
    pub spread_amount: f64,
    /// For the chance of a hit: the size of a box round the target.
    pub target_size: LobshotVec3,
    /// Or the radius of a ball round it.
    pub target_radius: f64,
    /// A `LobshotArrival`.
    pub arrival: i32,
    /// A `LobshotSpread`.
    pub spread: i32,
    /// Not 0 to refuse an arc that is not coming down as it arrives.
    pub from_above: i32,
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
    /// With a spread: the share of such shots that hit the target's body.
    pub hit_chance: f64,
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

/// A question, and everything but the target that its answer depends on.
struct Asking<'a> {
    gun: &'a Gun,
    question: &'a LobshotQuestion,
    world: Option<&'a LobshotWorld>,
    shooter: Shooter,
    odds: Option<(Spread, Shape)>,
}

impl<'a> Asking<'a> {
    fn new(
        gun: Option<&'a LobshotGun>,
        question: Option<&'a LobshotQuestion>,
        world: Option<&'a LobshotWorld>,
        shooter: Option<&LobshotShooter>,
    ) -> Outcome<Self> {
        let (LobshotGun(gun), question) = (required("gun", gun)?, required("question", question)?);
        let amount = question.spread_amount;
        let normal = Spread::Normal(AimError {
            angle_deg: amount,
            speed_share: 0.0,
        });
        let spreads = [
            None,
            Some(normal),
            Some(Spread::Cone(amount)),
            Some(Spread::minecraft(amount)),
        ];
        let spread = choose("LobshotSpread", question.spread, &spreads)?;
        if spread.is_some() && question.arrival != 0 {
            return Err(crate::status::Failure::invalid(format_args!(
                "a shot that bounces has no chance of a hit"
            )));
        }
        let half = lobshot::Coordinates::xyz(question.target_size).map(|side| 0.5 * side);
        let body = match question.target_radius {
            0.0 => Shape::cuboid(half.map(|side| -side), half),
            radius => Shape::sphere([0.0; 3], radius),
        };
        Ok(Self {
            gun,
            question,
            world,
            shooter: required("shooter", shooter)?.into(),
            odds: spread.map(|spread| (spread, body)),
        })
    }

    /// Gives `ask` the library's form of the question.
    fn with<T>(&self, ask: impl FnOnce(Question<'_>) -> T) -> Outcome<T> {
        let given = self.question;
        let mut obstacles = self
            .world
            .filter(|world| !world.is_empty())
            .map(LobshotWorld::obstacles);
        let mut question =
            Question::from(request(given.request, given.value)?.unwrap_or(self.gun.request()));
        let arcs = [None, Some(ArcKind::Low), Some(ArcKind::High)];
        if let Some(arc) = choose("LobshotWanted", given.arcs, &arcs)? {
            question = question.arc(arc);
        }
        if given.max_speed != 0.0 {
            question = question.max_speed(given.max_speed);
        }
        if given.from_above != 0 {
            question = question.descending_deg(given.descent_deg);
        }
        if given.without_figures != 0 {
            question = question.without_figures();
        }
        if let Some(obstacles) = &mut obstacles {
            question = question.around(obstacles);
        }
        let ways = [
            LobshotArrival::Direct,
            LobshotArrival::AfterBounces,
            LobshotArrival::AtRest,
        ];
        Ok(ask(match choose("LobshotArrival", given.arrival, &ways)? {
            LobshotArrival::Direct => question,
            LobshotArrival::AfterBounces => question.after_bounces(given.bounce.into()),
            LobshotArrival::AtRest => question.coming_to_rest(given.bounce.into()),
        }))
    }

    /// An arc with its chance of a hit, which fails if its numbers make no sense.
    fn with_chance(
        &self,
        arc: Result<Shot, Refusal>,
        target: &dyn Target,
    ) -> (Result<Shot, Refusal>, f64) {
        let (Ok(shot), Some((spread, body))) = (arc, &self.odds) else {
            return (arc, 0.0);
        };
        let flight = self.gun.flight(self.shooter, shot);
        let target = Path(|time| target.position_at(self.shooter.delay + time));
        let chance = match self.world {
            Some(world) => flight.hit_chance_around(*spread, target, body, &mut world.obstacles()),
            None => flight.hit_chance(*spread, target, body),
        };
        chance.map_or_else(|error| (Err(error.into()), 0.0), |chance| (arc, chance))
    }

    fn answer(&self, (arc, hit_chance): (Result<Shot, Refusal>, f64)) -> LobshotAnswer {
        LobshotAnswer {
            hit_chance,
            ..LobshotAnswer::new(self.gun, self.shooter, arc)
        }
    }

    fn ask(
        &self,
        target: &dyn Target,
        answers: &mut [MaybeUninit<LobshotAnswer>],
        count: &mut usize,
    ) -> Outcome {
        let aim = self.with(|question| self.gun.aim_with(question, self.shooter, target))?;
        let mut outcome = aim.first();
        let arcs = aim.arcs().map(|(_, arc)| arc).chain(aim.refusal().map(Err));
        let arcs = arcs
            .map(|arc| self.with_chance(arc, target))
            .inspect(|(arc, _)| {
                if let Err(Refusal::Invalid(_)) = arc {
                    outcome = *arc;
                }
            });
        fill(answers, arcs.map(|arc| self.answer(arc)), count)?;
        Ok(outcome.map(drop)?)
    }
}

/// Answers a question in a `world`, which may be null for empty air. Writes the arcs in order of
/// flight time, or one refusal if there is no arc at all, and their number to `count`. The call's
/// status is `LOBSHOT_STATUS_OK` if one can be fired, and otherwise that of the first.
///
/// # Safety
///
/// `answers` has room for `capacity`. `LOBSHOT_MAX_ARCS` is always enough.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lobshot_gun_ask(
    gun: Option<&LobshotGun>,
    question: Option<&LobshotQuestion>,
    world: Option<&LobshotWorld>,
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
        Asking::new(gun, question, world, shooter)?.ask(required("target", target)?, answers, count)
    })
}

/// Like `lobshot_gun_ask`, for a target on a route.
///
/// # Safety
///
/// `answers` has room for `capacity`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lobshot_gun_ask_route(
    gun: Option<&LobshotGun>,
    question: Option<&LobshotQuestion>,
    world: Option<&LobshotWorld>,
    shooter: Option<&LobshotShooter>,
    route: Option<&LobshotRoute>,
    answers: *mut LobshotAnswer,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> LobshotStatus {
    guard(|| {
        let count = cleared("count", count)?;
        // SAFETY: the caller vouches for the array.
        let answers = unsafe { room("answers", answers, capacity) }?;
        Asking::new(gun, question, world, shooter)?.ask(
            &required("route", route)?.0,
            answers,
            count,
        )
    })
}

/// Asks one question of many targets, with SIMD where the rule allows. Each target gets the earliest
/// of the arcs asked for that can be fired, or else its first refusal, with the bits of
/// `lobshot_gun_ask`. A target without a shot does not fail the call.
///
/// # Safety
///
/// `targets` and `answers` each hold `count`, and do not overlap.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lobshot_gun_ask_batch(
    gun: Option<&LobshotGun>,
    question: Option<&LobshotQuestion>,
    world: Option<&LobshotWorld>,
    shooter: Option<&LobshotShooter>,
    targets: *const LobshotTarget,
    count: usize,
    answers: *mut LobshotAnswer,
) -> LobshotStatus {
    guard(|| {
        let asking = Asking::new(gun, question, world, shooter)?;
        // SAFETY: the caller vouches for the array.
        let targets = unsafe { array("targets", targets, count) }?;
        // SAFETY: likewise.
        let answers = unsafe { room("answers", answers, count) }?;
        Ok(asking.with(|question| {
            asking
                .gun
                .aim_each(question, asking.shooter, targets, |index, aim| {
                    answers[index]
                        .write(asking.answer(asking.with_chance(aim.first(), &targets[index])));
                })
        })??)
    })
}

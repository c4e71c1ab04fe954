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
mod reach;
mod shooting;
mod spec;

pub(crate) use block::{BLOCK, Block};
pub(crate) use kernel::Kernel;
pub use reach::{Nearest, Reach};
pub(crate) use spec::GunSpec;

use crate::aim::{Aim, ArcKind, Arcs, Shot};
use crate::angles::{Angles, Heading};
use crate::flight::Flight;
use crate::input::{self, InputError};
use crate::refusal::Refusal;
use crate::request::Request;
use crate::rule::State;
use crate::shooter::Shooter;
use crate::target::{Moving, Target};
use crate::vector::Vector;
use linear::sphere;
use shooting::sampled;

/// Which arcs the caller will look at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Wanted {
    Low,
    High,
    Middle,
    All,
}

impl From<ArcKind> for Wanted {
    fn from(kind: ArcKind) -> Self {
        match kind {
            ArcKind::Low => Self::Low,
            ArcKind::Middle => Self::Middle,
            ArcKind::High => Self::High,
        }
    }
}

/// A gun at the moment of firing.
#[derive(Clone, Copy)]
pub(crate) struct Stance<'a> {
    pub gun: &'a GunSpec,
    pub pivot: Vector,
    pub inherited: Vector,
    rotation: Option<[f64; 4]>,
    delay: f64,
}

impl<'a> Stance<'a> {
    #[inline(always)]
    pub fn new(gun: &'a GunSpec, shooter: &Shooter) -> Result<Self, InputError> {
        input::vector("the shooter's position", shooter.pivot)?;
        input::vector("the shooter's velocity", shooter.velocity)?;
        input::not_negative("the firing delay", shooter.delay)?;
        if let Some(rotation) = shooter.rotation {
            let (name, square) = ("the rotation's squared length", square(rotation));
            input::within(name, square, 1e-12..=1e12, "about 1, as a quaternion's is")?;
        }
        Ok(Self::unchecked(gun, shooter))
    }

    #[inline]
    pub fn unchecked(gun: &'a GunSpec, shooter: &Shooter) -> Self {
        let velocity = Vector::from(shooter.velocity);
        let passed_on = match shooter.grounded {
            true => velocity.across(gun.rule.up()),
            false => velocity,
        };
        Self {
            gun,
            pivot: Vector::from(shooter.pivot) + velocity * shooter.delay,
            inherited: passed_on * gun.rule.game().inherit,
            rotation: shooter.rotation,
            delay: shooter.delay,
        }
    }

    /// The mount's axes.
    #[inline]
    pub fn mount(&self) -> Angles {
        let angles = &self.gun.rule.game().angles;
        self.rotation.map_or(self.gun.axes, |rotation| {
            let length = libm::sqrt(square(rotation));
            angles.rotated(rotation.map(|part| part / length))
        })
    }

    #[inline]
    pub fn at_firing(&self, motion: Moving) -> Moving {
        if self.delay == 0.0 || motion.is_still() {
            motion
        } else {
            motion.after(self.delay)
        }
    }

    /// The shot that leaves the barrel with the velocity `launch`.
    #[inline]
    pub fn shot(&self, launch: Vector, time: f64) -> Shot {
        Shot {
            velocity: launch + self.inherited,
            time,
        }
    }

    pub fn flight(&self, shot: Shot) -> Flight<'a> {
        let direction = self.direction_of(shot.velocity - self.inherited);
        let origin = self.pivot + direction * self.gun.barrel;
        let launch = State::launch(origin.xyz(), shot.velocity.xyz());
        // Only a shooter that aiming would have refused gives a launch that is not finite.
        let launch = launch.finite().unwrap_or_default();
        Flight::new(&self.gun.rule, launch, direction, shot.time)
    }

    /// Where any direction will do, one that the mount allows.
    fn direction_of(&self, vector: Vector) -> Vector {
        vector.direction().unwrap_or_else(|| {
            let heading = self.gun.limits.clamp(Heading::default());
            self.mount().direction(heading).into()
        })
    }

    /// A hit, unless the gun cannot fire it.
    #[inline(always)]
    pub fn judge(&self, mount: &Angles, shot: Shot) -> Result<Shot, Refusal> {
        let (gun, launch) = (self.gun, shot.velocity - self.inherited);
        if !gun.limits.allow(mount, launch) {
            Err(gun.limits.refusal(mount, launch))
        } else if shot.time > gun.lifetime {
            Err(Refusal::Expires {
                flight_time: shot.time,
                lifetime: gun.lifetime,
            })
        } else if !gun.rule.is_stable_at(shot.velocity.xyz()) {
            Err(Refusal::Unstable)
        } else {
            Ok(shot)
        }
    }

    /// Whether a shot survives the rounding of the inherited velocity that was added to it, which
    /// blurs both the muzzle's place and the flight.
    fn is_sharp(&self, shot: Shot) -> bool {
        let blur = 4.0 * f64::EPSILON * self.inherited.length();
        let speed = (shot.velocity - self.inherited).length();
        (self.gun.barrel + shot.time * speed) * blur <= self.gun.tolerance * speed
    }

    fn may_be_capped(&self, shot: Shot) -> bool {
        self.gun.rule.forces.speed_cap.is_some() && self.flight(shot).may_be_capped(shot.time)
    }
}

fn square(quaternion: [f64; 4]) -> f64 {
    quaternion.iter().map(|part| part * part).sum()
}

/// The hits that a method found, in order of time, before limits are applied.
#[derive(Clone, Copy)]
pub(crate) struct Hits {
    shots: [Shot; Aim::CAPACITY],
    count: usize,
    overflowed: bool,
    /// Why there are none, or why later ones may have been missed.
    doubt: Option<Refusal>,
}

impl Hits {
    const NONE: Self = Self {
        shots: [Shot::NONE; Aim::CAPACITY],
        count: 0,
        overflowed: false,
        doubt: None,
    };

    fn push(&mut self, shot: Shot) {
        if self.all().last().is_some_and(|last| shot.time <= last.time) {
            return;
        }
        self.overflowed = self.count == Aim::CAPACITY;
        self.count = (self.count + 1).min(Aim::CAPACITY);
        self.shots[self.count - 1] = shot;
    }

    pub fn all(&self) -> &[Shot] {
        &self.shots[..self.count]
    }
}

/// A stance and a target. Times count from the shot.
#[derive(Clone, Copy)]
pub(crate) struct Problem<'a> {
    pub stance: Stance<'a>,
    target: &'a dyn Target,
    /// The target's motion from the shot on, if it is that simple.
    motion: Option<Moving>,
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
    pub fn of(stance: Stance<'a>, target: &'a impl Target) -> Self {
        Self {
            stance,
            target,
            motion: target.motion().map(|motion| stance.at_firing(motion)),
        }
    }

    /// From the pivot to the target.
    fn offset_at(&self, time: f64) -> Vector {
        Vector::from(self.position_at(time)) - self.stance.pivot
    }

    /// Every wanted arc, judged, or the reason why there is none.
    #[inline(always)]
    pub fn aim(&self, request: Request, wanted: Wanted) -> Aim {
        let Some([low, high]) = self.kernel_hits(request, wanted) else {
            return self.aim_slowly(request, wanted);
        };
        // Copying the axes would cost a tenth of the solve.
        let mount = match self.stance.rotation {
            None => &self.stance.gun.axes,
            Some(_) => &self.stance.mount(),
        };
        let mut aim = Aim::refused(Refusal::NoSuchShot);
        aim.arcs[0] = self.stance.judge(mount, low);
        aim.arcs[1] = self.stance.judge(mount, high);
        aim.count = 2;
        aim
    }

    #[inline(never)]
    fn aim_slowly(&self, request: Request, wanted: Wanted) -> Aim {
        if let Err(error) = request.check() {
            return Aim::refused(error.into());
        }
        let hits = self.general_hits(request, wanted);
        match request {
            Request::Speed(speed) if hits.count == 0 && hits.doubt.is_none() => {
                Aim::refused(self.out_of_range(speed))
            }
            _ => self.judged(&hits),
        }
    }

    /// What a batch keeps of [`Problem::aim`], for a target that its kernel passed on.
    pub fn arcs(&self, wanted: Wanted) -> Arcs {
        let aim = self.judged(&self.general_hits(self.stance.gun.request, wanted));
        let low = if wanted == Wanted::Middle {
            ArcKind::Middle
        } else {
            ArcKind::Low
        };
        Arcs {
            low: aim.arc(low).unwrap_or(Shot::NONE),
            high: aim.high().unwrap_or(Shot::NONE),
        }
    }

    fn judged(&self, hits: &Hits) -> Aim {
        let mount = self.stance.mount();
        let mut aim = Aim::refused(hits.doubt.unwrap_or(Refusal::NoSuchShot));
        for (arc, shot) in aim.arcs.iter_mut().zip(hits.all()) {
            *arc = match self.stance.is_sharp(*shot) {
                true => self.stance.judge(&mount, *shot),
                false => Err(Refusal::GaveUp),
            };
        }
        (aim.count, aim.overflowed) = (hits.count, hits.overflowed);
        // A later arc may have been missed, so the last one found must not pass for the high one.
        if let Some(doubt) = hits.doubt
            && (1..Aim::CAPACITY).contains(&hits.count)
        {
            aim.arcs[hits.count] = Err(doubt);
            aim.count += 1;
        }
        aim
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

/// The target with its time counted from the shot.
impl Target for Problem<'_> {
    fn position_at(&self, time: f64) -> [f64; 3] {
        match &self.motion {
            Some(motion) => motion.position_at(time),
            None => self.target.position_at(self.stance.delay + time),
        }
    }

    fn motion(&self) -> Option<Moving> {
        self.motion
    }
}

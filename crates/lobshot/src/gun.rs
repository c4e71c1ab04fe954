//! A gun: a rule and a barrel, prepared for aiming.

use core::ops::RangeInclusive;

use crate::aim::{Aim, ArcKind, Shot};
use crate::flight::Flight;
use crate::game::Game;
use crate::input::{self, InputError};
use crate::limits::Limits;
use crate::obstacles::{Contact, Obstacles};
use crate::question::Question;
use crate::refusal::Refusal;
use crate::request::Request;
use crate::rule::Rule;
use crate::shooter::Shooter;
use crate::solve::{GunSpec, Kernel, Nearest, Problem, Reach, Stance};
use crate::target::Target;
use crate::vector::Coordinates;

/// A gun's settings; see [`Gun::builder`].
#[derive(Clone, Debug)]
#[must_use]
pub struct GunBuilder {
    game: Game,
    speed: Option<f64>,
    /// A request that leaves the speed free.
    request: Option<Request>,
    barrel: f64,
    pitch_limits_deg: RangeInclusive<f64>,
    yaw_limits_deg: Option<RangeInclusive<f64>>,
    tolerance: Option<f64>,
}

impl GunBuilder {
    /// Fixes the launch speed, in units per time. The default is the game's own, if it has one.
    /// Beside a [request](GunBuilder::request) that leaves the speed free, it is the top speed.
    pub fn speed(mut self, speed: f64) -> Self {
        self.speed = Some(speed);
        self
    }

    /// Fixes something else than the speed.
    pub fn request(mut self, request: Request) -> Self {
        match request {
            Request::Speed(speed) => (self.request, self.speed) = (None, Some(speed)),
            _ => self.request = Some(request),
        }
        self
    }

    /// The distance from the pivot to where shots start. The default is 0.
    pub fn barrel(mut self, length: f64) -> Self {
        self.barrel = length;
        self
    }

    /// The elevations that the mount allows: positive up, whatever the game calls pitch.
    pub fn pitch_limits_deg(mut self, limits: RangeInclusive<f64>) -> Self {
        self.pitch_limits_deg = limits;
        self
    }

    /// The yaws that the mount allows, as the game counts them. `170.0..=190.0` spans the half turn.
    pub fn yaw_limits_deg(mut self, limits: RangeInclusive<f64>) -> Self {
        self.yaw_limits_deg = Some(limits);
        self
    }

    /// The time after which the projectile is gone.
    pub fn lifetime(mut self, time: f64) -> Self {
        self.game.lifetime = Some(time);
        self
    }

    /// The share of the shooter's velocity that shots inherit. The default is the game's.
    pub fn inherit(mut self, share: f64) -> Self {
        self.game.inherit = share;
        self
    }

    /// The largest miss that counts as a hit, in units of length: 1e-6 by default, and 1e-3 for
    /// rules that step in `f32`. Beyond a million units or 100,000 steps, the rounding of the game's
    /// own steps can add more.
    pub fn tolerance(mut self, distance: f64) -> Self {
        self.tolerance = Some(distance);
        self
    }

    /// Checks the settings and prepares the gun, which takes some microseconds.
    pub fn build(self) -> Result<Gun, InputError> {
        let no_speed = InputError::new("the speed", 0.0, "given, as this game has none of its own");
        let fixed_speed = self.speed.or(self.game.launch_speed).map(Request::Speed);
        let request = self.request.or(fixed_speed).ok_or(no_speed)?;
        request.check()?;
        let max_speed = self.request.and(self.speed);
        let max_speed = max_speed.map(|speed| input::positive("the speed", speed));
        let rule = Rule::new(self.game)?;
        let barrel = input::not_negative("the barrel's length", self.barrel)?;
        let usual_tolerance = if rule.is_f32() { 1e-3 } else { 1e-6 };
        let tolerance =
            input::positive("the tolerance", self.tolerance.unwrap_or(usual_tolerance))?;
        let spec = GunSpec {
            limits: Limits::new(self.pitch_limits_deg, self.yaw_limits_deg)?,
            kernel: match request {
                Request::Speed(speed) => Kernel::new(&rule, speed, barrel, tolerance),
                _ => None,
            },
            lifetime: rule.lifetime(),
            axes: rule.game().angles.axes(),
            rule,
            request,
            max_speed: max_speed.transpose()?,
            barrel,
            tolerance,
        };
        Ok(Gun { spec })
    }
}

/// A game's rule, a barrel and a mount's limits, prepared for aiming. Where the gun stands and how
/// it moves come with each call, so one gun serves any number of shooters and threads.
#[derive(Clone, Debug)]
pub struct Gun {
    pub(crate) spec: GunSpec,
}

impl Gun {
    /// Starts a gun for this game.
    pub fn builder(game: Game) -> GunBuilder {
        GunBuilder {
            game,
            speed: None,
            request: None,
            barrel: 0.0,
            pitch_limits_deg: -90.0..=90.0,
            yaw_limits_deg: None,
            tolerance: None,
        }
    }

    /// Every arc from `shooter` to `target`.
    #[inline]
    pub fn aim(&self, shooter: impl Into<Shooter>, target: impl Target) -> Aim {
        let shooter = shooter.into();
        match self.spec.table_hits(&shooter, &target) {
            Some(hits) => Aim::of_two(hits),
            None => self.aim_fully(self.spec.request.into(), Shooter { ..shooter }, &target),
        }
    }

    /// Like [`Gun::aim`], for any [`Request`] or [`Question`].
    #[inline]
    pub fn aim_with<'a>(
        &self,
        question: impl Into<Question<'a>>,
        shooter: impl Into<Shooter>,
        target: impl Target,
    ) -> Aim {
        let (question, shooter) = (question.into(), shooter.into());
        if question.is_plain()
            && question.arc.is_none()
            && question.request == self.spec.request
            && let Some(hits) = self.spec.table_hits(&shooter, &target)
        {
            return Aim::of_two(hits);
        }
        self.aim_fully(question, shooter, &target)
    }

    #[inline(never)]
    fn aim_fully(&self, question: Question<'_>, shooter: Shooter, target: &impl Target) -> Aim {
        match Problem::new(&self.spec, &shooter, target) {
            Ok(problem) => problem.aim(question),
            Err(error) => Aim::refused(error.into()),
        }
    }

    /// One arc alone, which for a non-linear rule or a moving target saves the work of the others.
    pub fn aim_arc(
        &self,
        shooter: impl Into<Shooter>,
        target: impl Target,
        kind: ArcKind,
    ) -> Result<Shot, Refusal> {
        self.aim_with(self.request().arc(kind), shooter, target)
            .low()
    }

    /// Like [`Gun::aim`], but an arc that touches an obstacle is refused with the point, so that
    /// [`Aim::first`] gives the earliest clear one.
    ///
    /// ```
    /// use lobshot::{Contact, Gun, Obstacles, Refusal, games};
    ///
    /// // A wall 10 high at x = 20.
    /// let mut wall = Obstacles::new(0.0, |from: [f64; 3], to: [f64; 3], _radius| {
    ///     let fraction = (20.0 - from[0]) / (to[0] - from[0]);
    ///     let is_hit = (0.0..=1.0).contains(&fraction) && from[1] < 10.0;
    ///     is_hit.then(|| Contact::new(fraction, [-1.0, 0.0]))
    /// });
    /// let gun = Gun::builder(games::unity()).speed(30.0).build()?;
    /// let aim = gun.aim_around([0.0, 0.0], [40.0, 0.0], &mut wall);
    /// assert!(matches!(aim.low(), Err(Refusal::Blocked { .. })));
    /// assert_eq!(aim.first(), aim.high());
    /// # Ok::<(), lobshot::InputError>(())
    /// ```
    pub fn aim_around(
        &self,
        shooter: impl Into<Shooter>,
        target: impl Target,
        obstacles: &mut Obstacles<impl FnMut([f64; 3], [f64; 3], f64) -> Option<Contact>>,
    ) -> Aim {
        self.aim_with(self.request().around(obstacles), shooter, target)
    }

    /// The farthest that the gun reaches in the level direction `toward`, at `height` above the
    /// pivot, within its pitch limits and lifetime. It needs a gun with a fixed speed.
    pub fn longest_range(
        &self,
        shooter: impl Into<Shooter>,
        toward: impl Coordinates,
        height: f64,
    ) -> Result<Reach, Refusal> {
        let stance = Stance::new(&self.spec, &shooter.into())?;
        let level = input::vector("the direction", toward.xyz())?.across(self.spec.rule.up());
        let toward = input::direction("the level direction", level.xyz())?;
        let (speed, height) = (
            self.request().fixed_speed()?,
            input::number("the height", height)?,
        );
        stance.longest_range(speed, toward, height).ok_or_else(|| {
            let point = (stance.pivot + self.spec.rule.up() * height).xyz();
            let refusal = Problem::of(stance, &point).aim_generally(self.request().into());
            refusal.refusal().unwrap_or(Refusal::NoSuchShot)
        })
    }

    /// The shot that comes nearest to a target that is out of reach, within the pitch limits and
    /// the lifetime. It needs a gun with a fixed speed.
    pub fn nearest(
        &self,
        shooter: impl Into<Shooter>,
        target: impl Target,
    ) -> Result<Nearest, Refusal> {
        self.nearest_with(self.request(), shooter, target)
    }

    /// Like [`Gun::nearest`], for a question with a fixed speed. A shot counts only until it
    /// touches one of the question's obstacles.
    pub fn nearest_with<'a>(
        &self,
        question: impl Into<Question<'a>>,
        shooter: impl Into<Shooter>,
        target: impl Target,
    ) -> Result<Nearest, Refusal> {
        let mut question = question.into();
        question.check()?;
        let problem = Problem::new(&self.spec, &shooter.into(), &target)?;
        let nearest = problem.nearest(question.request.fixed_speed()?, &mut question);
        nearest.ok_or(Refusal::Unstable)
    }

    /// The shot that the gun fires along `direction`, whatever its limits, lasting until it expires.
    /// It needs a gun with a fixed speed.
    pub fn fire(
        &self,
        shooter: impl Into<Shooter>,
        direction: impl Coordinates,
    ) -> Result<Shot, InputError> {
        let direction = input::direction("the direction", direction.xyz())?;
        let stance = Stance::new(&self.spec, &shooter.into())?;
        Ok(stance.shot(
            direction * self.request().fixed_speed()?,
            self.spec.lifetime,
        ))
    }

    /// The shot that is merely let go, with no velocity but what it inherits, lasting until it expires.
    pub fn release(&self, shooter: impl Into<Shooter>) -> Result<Shot, InputError> {
        let stance = Stance::new(&self.spec, &shooter.into())?;
        Ok(stance.shot([0.0; 3].into(), self.spec.lifetime))
    }

    /// The flight of a shot, from the shooter that it was aimed for.
    pub fn flight(&self, shooter: impl Into<Shooter>, shot: Shot) -> Flight<'_> {
        Stance::unchecked(&self.spec, &shooter.into()).flight(shot)
    }

    /// The rule that shots follow.
    pub fn rule(&self) -> &Rule {
        &self.spec.rule
    }

    /// What the gun fixes about its shots.
    pub fn request(&self) -> Request {
        self.spec.request
    }

    /// The distance from the pivot to where shots start.
    pub fn barrel(&self) -> f64 {
        self.spec.barrel
    }

    /// The largest miss that counts as a hit.
    pub fn tolerance(&self) -> f64 {
        self.spec.tolerance
    }
}

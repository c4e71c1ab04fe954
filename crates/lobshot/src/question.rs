//! A request, and the conditions that its answer must meet.

use core::fmt;

use crate::aim::{Aim, ArcKind};
use crate::bounce::Bounce;
use crate::input::{self, InputError};
use crate::obstacles::{Contact, Obstacles, World};
use crate::request::Request;
use crate::solve::Problem;

/// What [`Gun::aim_with`](crate::Gun::aim_with) is asked: a [`Request`], and any conditions.
///
/// The conditions combine with each other and with the gun's limits. They bind the advice in a
/// refusal as much as a shot, so a speed that is said to reach also clears the obstacles.
///
/// ```
/// use lobshot::{ArcKind, Gun, Obstacles, Request, Shape, games};
///
/// let gun = Gun::builder(games::godot()).speed(30.0).build()?;
/// let wall = [Shape::cuboid([18.0, 0.0, -2.0], [20.0, 15.0, 2.0])];
/// let (mut wall, me, foe) = (Obstacles::of(0.0, &wall), [0.0, 0.0], [40.0, 0.0]);
/// let lob = Request::Speed(30.0).arc(ArcKind::High).around(&mut wall).without_figures();
/// assert!(gun.aim_with(lob, me, foe).first().is_ok());
/// assert!(gun.aim_with(Request::LeastSpeed.max_speed(14.0), me, foe).first().is_err());
/// # Ok::<(), lobshot::InputError>(())
/// ```
#[must_use]
pub struct Question<'a> {
    pub(crate) request: Request,
    pub(crate) arc: Option<ArcKind>,
    pub(crate) max_speed: Option<f64>,
    pub(crate) wants_figures: bool,
    pub(crate) heeds_limits: bool,
    pub(crate) world: Option<&'a mut dyn World>,
    /// The least angle below level at which a shot arrives.
    pub(crate) descent_deg: Option<f64>,
    pub(crate) bounces: Option<Bounces>,
}

/// The bounces before a shot arrives.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bounces {
    pub bounce: Bounce,
    /// Whether it bounces until it rests, rather than exactly `max_bounces` times.
    pub rests: bool,
    /// The search for such shots. A program that never asks for one is linked without it.
    pub aim: fn(&Problem<'_>, Self, Question<'_>) -> Aim,
}

impl Bounces {
    fn new(bounce: Bounce, rests: bool) -> Self {
        Self {
            bounce,
            rests,
            aim: |problem, bounces, question| problem.aim_bouncing(bounces, question),
        }
    }
}

impl<'a> Question<'a> {
    /// Asks for one arc alone, which saves the work of the others. The answer then holds only that
    /// arc, and [`Aim::first`](crate::Aim::first) gives it.
    #[inline]
    pub fn arc(mut self, kind: ArcKind) -> Self {
        self.arc = Some(kind);
        self
    }

    /// Refuses a shot that leaves the barrel faster than this, in units per time.
    #[inline]
    pub fn max_speed(mut self, speed: f64) -> Self {
        self.max_speed = Some(speed);
        self
    }

    /// Refuses an arc that touches one of `obstacles`. The least speed is then the least that
    /// clears them.
    #[inline]
    pub fn around(
        mut self,
        obstacles: &'a mut Obstacles<impl FnMut([f64; 3], [f64; 3], f64) -> Option<Contact>>,
    ) -> Self {
        self.world = Some(obstacles);
        self
    }

    /// Refuses an arc that is not coming down as it arrives: for a jump or a throw onto a ledge. Put
    /// the ledge among the [obstacles](Question::around), so that its edge is cleared too.
    #[inline]
    pub fn from_above(self) -> Self {
        self.descending_deg(0.0)
    }

    /// Refuses an arc that does not come down more steeply than this angle below level, as the
    /// target sees it.
    #[inline]
    pub fn descending_deg(mut self, angle: f64) -> Self {
        self.descent_deg = Some(angle);
        self
    }

    /// Asks for a shot that bounces off the [obstacles](Question::around) exactly
    /// `bounce.max_bounces` times on its way. [`Flight::preview`](crate::Flight::preview) gives its
    /// path; the rest of a [`Flight`](crate::Flight) knows nothing of bounces.
    ///
    /// This is a search from a fan of launches, and takes milliseconds. Each shot is a flown hit, but
    /// others may exist, and finding none is [`Refusal::GaveUp`](crate::Refusal::GaveUp).
    ///
    /// ```
    /// use lobshot::{Bounce, Gun, Obstacles, Shape, games};
    ///
    /// let gun = Gun::builder(games::scripted()).speed(20.0).build()?;
    /// let floor = [Shape::ground([0.0, 1.0], 0.0)];
    /// let mut floor = Obstacles::of(0.1, &floor);
    /// let once = Bounce { restitution: 0.6, friction: 0.2, max_bounces: 1 };
    /// let question = gun.request().around(&mut floor).after_bounces(once);
    /// let shot = gun.aim_with(question, [0.0, 2.0], [25.0, 1.0]).first()?;
    /// let path = gun.flight([0.0, 2.0], shot).until(shot.time());
    /// assert!((path.preview(&mut floor, once).last().unwrap().state.position[0] - 25.0).abs() < 1e-6);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn after_bounces(mut self, bounce: Bounce) -> Self {
        self.bounces = Some(Bounces::new(bounce, false));
        self
    }

    /// Like [`Question::after_bounces`], for a grenade that comes to [rest](Bounce) on the target
    /// within `bounce.max_bounces`. The shot's time is that of its last contact. It may be off by as
    /// much as a shot falls in its first step, since the place of rest jumps with each further hop.
    #[inline]
    pub fn coming_to_rest(mut self, bounce: Bounce) -> Self {
        self.bounces = Some(Bounces::new(bounce, true));
        self
    }

    /// Skips the figures of [`Refusal::OutOfRange`](crate::Refusal::OutOfRange), which take
    /// searches of their own. The [reason](crate::Refusal::code) stays the same.
    #[inline]
    pub fn without_figures(mut self) -> Self {
        self.wants_figures = false;
        self
    }

    /// Sets aside the mount's limits, the gun's top speed and the projectile's lifetime: for
    /// drawing an arc that they refuse.
    #[inline]
    pub fn ignoring_limits(mut self) -> Self {
        self.heeds_limits = false;
        self
    }

    /// The same question, borrowed, so that it can be asked of one target after another.
    #[inline]
    pub fn by_ref(&mut self) -> Question<'_> {
        Question {
            world: self.world.as_deref_mut().map(|world| world as _),
            ..*self
        }
    }

    /// Whether a hit needs no other check than the gun's limits and lifetime.
    #[inline]
    pub(crate) fn is_plain(&self) -> bool {
        self.max_speed.is_none() && self.heeds_limits && self.bounces.is_none() && !self.has_edges()
    }

    /// Whether it allows some flights and not others, with no formula for where the change lies.
    #[inline]
    pub(crate) fn has_edges(&self) -> bool {
        self.world.is_some() || self.descent_deg.is_some()
    }

    pub(crate) fn check(&self) -> Result<(), InputError> {
        if let Some(speed) = self.max_speed {
            input::positive("the top speed", speed)?;
        }
        if let Some(angle) = self.descent_deg {
            input::within("the angle of descent", angle, 0.0..=90.0, "0° to 90°")?;
        }
        if let Some(Bounces { bounce, rests, .. }) = self.bounces {
            bounce.check()?;
            if rests && bounce.friction == 0.0 {
                return Err(InputError::new(
                    "the friction",
                    0.0,
                    "above 0 for a shot to come to rest",
                ));
            } else if self.world.is_none() {
                return Err(InputError::new(
                    "the number of obstacles",
                    0.0,
                    "1 or more to bounce off",
                ));
            }
        }
        self.world.as_ref().map_or(Ok(()), |world| world.check())?;
        self.request.check()
    }
}

impl From<Request> for Question<'_> {
    #[inline]
    fn from(request: Request) -> Self {
        Self {
            request,
            arc: None,
            max_speed: None,
            wants_figures: true,
            heeds_limits: true,
            world: None,
            descent_deg: None,
            bounces: None,
        }
    }
}

impl fmt::Debug for Question<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Question")
            .field("request", &self.request)
            .field("arc", &self.arc)
            .field("max_speed", &self.max_speed)
            .field("descent_deg", &self.descent_deg)
            .field("bounces", &self.bounces)
            .finish_non_exhaustive()
    }
}

/// Each of these starts a [`Question`].
impl Request {
    /// See [`Question::arc`].
    #[inline]
    pub fn arc<'a>(self, kind: ArcKind) -> Question<'a> {
        Question::from(self).arc(kind)
    }

    /// See [`Question::max_speed`].
    #[inline]
    pub fn max_speed<'a>(self, speed: f64) -> Question<'a> {
        Question::from(self).max_speed(speed)
    }

    /// See [`Question::around`].
    #[inline]
    pub fn around(
        self,
        obstacles: &mut Obstacles<impl FnMut([f64; 3], [f64; 3], f64) -> Option<Contact>>,
    ) -> Question<'_> {
        Question::from(self).around(obstacles)
    }

    /// See [`Question::from_above`].
    #[inline]
    pub fn from_above<'a>(self) -> Question<'a> {
        Question::from(self).from_above()
    }

    /// See [`Question::without_figures`].
    #[inline]
    pub fn without_figures<'a>(self) -> Question<'a> {
        Question::from(self).without_figures()
    }

    /// See [`Question::ignoring_limits`].
    #[inline]
    pub fn ignoring_limits<'a>(self) -> Question<'a> {
        Question::from(self).ignoring_limits()
    }
}

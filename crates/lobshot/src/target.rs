//! What is aimed at.

use crate::input::{self, InputError};
use crate::route::Route;
use crate::vector::{Coordinates, Vector};

/// Something whose place is known at every time from now: a point, a [`Moving`], a [`Route`], a
/// [`Flight`](crate::Flight) or a [`Path`].
pub trait Target {
    /// Where it is `time` from now.
    fn position_at(&self, time: f64) -> [f64; 3];

    /// Its motion, if its acceleration is constant. The solver is then faster, and certain to find
    /// every arc of a linear rule.
    fn motion(&self) -> Option<Moving> {
        None
    }

    /// The time from now after which it can no longer be hit. Only a target without a
    /// [`motion`](Target::motion) is asked.
    fn gone_after(&self) -> Option<f64> {
        None
    }

    /// Its route, if it follows one. The solver then takes it leg by leg.
    fn route(&self) -> Option<&Route> {
        None
    }
}

impl<T: Target + ?Sized> Target for &T {
    fn position_at(&self, time: f64) -> [f64; 3] {
        (**self).position_at(time)
    }

    fn motion(&self) -> Option<Moving> {
        (**self).motion()
    }

    fn gone_after(&self) -> Option<f64> {
        (**self).gone_after()
    }

    fn route(&self) -> Option<&Route> {
        (**self).route()
    }
}

/// A target with a constant velocity or a constant acceleration.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Moving {
    /// Where it is now.
    pub position: [f64; 3],
    /// In units per time.
    pub velocity: [f64; 3],
    /// In units per time².
    pub acceleration: [f64; 3],
}

impl Moving {
    /// A target that keeps its velocity.
    #[inline]
    pub fn new(position: impl Coordinates, velocity: impl Coordinates) -> Self {
        Self {
            position: position.xyz(),
            velocity: velocity.xyz(),
            acceleration: [0.0; 3],
        }
    }

    /// Gives it a constant acceleration.
    #[must_use]
    pub fn accelerating(mut self, acceleration: impl Coordinates) -> Self {
        self.acceleration = acceleration.xyz();
        self
    }

    /// The same target, `time` later.
    #[must_use]
    pub fn after(&self, time: f64) -> Self {
        let velocity = Vector::from(self.velocity) + Vector::from(self.acceleration) * time;
        Self {
            position: self.position_at(time),
            velocity: velocity.xyz(),
            acceleration: self.acceleration,
        }
    }

    #[inline]
    pub(crate) fn is_still(&self) -> bool {
        let ([a, b, c], [d, e, f]) = (self.velocity, self.acceleration);
        a.abs() + b.abs() + c.abs() + (d.abs() + e.abs() + f.abs()) == 0.0
    }

    #[inline(always)]
    pub(crate) fn check(&self) -> Result<(), InputError> {
        input::vector("the target's position", self.position)?;
        input::vector("the target's velocity", self.velocity)?;
        input::vector("the target's acceleration", self.acceleration).map(drop)
    }
}

impl Target for Moving {
    #[inline]
    fn position_at(&self, time: f64) -> [f64; 3] {
        let mean = Vector::from(self.velocity) + Vector::from(self.acceleration) * (0.5 * time);
        (Vector::from(self.position) + mean * time).xyz()
    }

    #[inline]
    fn motion(&self) -> Option<Moving> {
        Some(*self)
    }
}

/// A target on any path: a function from the time from now to a point.
///
/// The path is sampled at flight times 2% apart (8% for a non-linear rule), and searched closely
/// where it nears the shot's reach, so a dart in and out between two samples can go unseen. It is
/// never asked about a time past the projectile's lifetime. A [`Route`] is exact, and far quicker.
///
/// ```
/// use lobshot::{Gun, Path, games};
///
/// let gun = Gun::builder(games::unity()).speed(30.0).build()?;
/// let circling = Path(|time: f64| [40.0 + 5.0 * time.cos(), 2.0, 5.0 * time.sin()]);
/// assert!(gun.aim([0.0, 1.0, 0.0], circling).low().is_ok());
/// # Ok::<(), lobshot::InputError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Path<F>(pub F);

impl<P: Coordinates, F: Fn(f64) -> P> Target for Path<F> {
    fn position_at(&self, time: f64) -> [f64; 3] {
        self.0(time).xyz()
    }
}

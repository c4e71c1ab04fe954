//! Accelerations added to a game's gravity and drag.

use alloc::sync::Arc;
use core::fmt;

use crate::input::{self, InputError};
use crate::lanes::Real;
use crate::rule::State;
use crate::search;
use crate::vector::{Coordinates, Vector};

/// The most accelerations that can be added to one flight.
pub const MAX_ACCELERATIONS: usize = 16;

/// One of the world's axes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Axis {
    X,
    Y,
    Z,
}

/// An acceleration, in units per time², on top of gravity and drag.
///
/// It acts from the launch, or from [`Acceleration::starting_at`]: in an RK4 step at the stages
/// whose time is strictly later, otherwise in the substeps whose middle is.
#[derive(Clone)]
pub struct Acceleration {
    source: Source,
    axis: Option<Axis>,
    start_time: f64,
}

#[derive(Clone)]
enum Source {
    Constant([f64; 3]),
    Thrust(f64),
    Function(Arc<dyn Fn(State) -> [f64; 3] + Send + Sync>),
    Attractor {
        centre: [f64; 3],
        radius: f64,
        surface_gravity: f64,
    },
}

impl Acceleration {
    fn new(source: Source) -> Self {
        Self {
            source,
            axis: None,
            start_time: f64::NEG_INFINITY,
        }
    }

    /// The same acceleration everywhere.
    pub fn constant(acceleration: impl Coordinates) -> Self {
        Self::new(Source::Constant(acceleration.xyz()))
    }

    /// An acceleration of this size along the velocity, like a rocket's or a fireball's. It does
    /// nothing to a projectile at rest.
    pub fn thrust(size: f64) -> Self {
        Self::new(Source::Thrust(size))
    }

    /// A function of the time since the shot, the position and the velocity. Aiming calls it for
    /// many trial flights, so it must depend on nothing else.
    pub fn function(function: impl Fn(State) -> [f64; 3] + Send + Sync + 'static) -> Self {
        Self::new(Source::Function(Arc::new(function)))
    }

    /// A planet. It pulls toward `centre` with `surface_gravity` at `radius`, by the inverse square
    /// of the distance outside, and in proportion to the distance inside, so never without bound.
    pub fn attractor(centre: impl Coordinates, radius: f64, surface_gravity: f64) -> Self {
        Self::new(Source::Attractor {
            centre: centre.xyz(),
            radius,
            surface_gravity,
        })
    }

    /// Starts this long after the shot.
    #[must_use]
    pub fn starting_at(mut self, time: f64) -> Self {
        self.start_time = time;
        self
    }

    /// Keeps only the part along one axis.
    #[must_use]
    pub fn on_axis(mut self, axis: Axis) -> Self {
        self.axis = Some(axis);
        self
    }

    pub(crate) fn start_time(&self) -> f64 {
        self.start_time
    }

    pub(crate) fn as_thrust(&self) -> Option<f64> {
        match self.source {
            Source::Thrust(size) => Some(size),
            _ => None,
        }
    }

    /// Whether it is a thrust that acts from the launch, on every axis.
    pub(crate) fn is_plain_thrust(&self) -> bool {
        self.as_thrust() > Some(0.0) && self.axis.is_none() && self.start_time <= 0.0
    }

    /// Whether it depends on the position alone, with no jump.
    pub(crate) fn is_field(&self) -> bool {
        matches!(self.source, Source::Constant(_) | Source::Attractor { .. })
            && self.start_time < 0.0
    }

    /// An attractor's centre, radius and surface gravity.
    pub(crate) fn as_planet(&self) -> Option<(Vector, f64, f64)> {
        match self.source {
            Source::Attractor {
                centre,
                radius,
                surface_gravity,
            } => Some((centre.into(), radius, surface_gravity)),
            _ => None,
        }
    }

    /// The time in which a planet's pull on a shot at `position` changes by about its own size, and
    /// the time before that shot can cross the surface, where the pull has a kink.
    pub(crate) fn time_scales(&self, position: Vector, speed: f64) -> Option<[f64; 2]> {
        let (centre, radius, surface_gravity) = self.as_planet()?;
        let distance = (centre - position).length();
        let outer = Real::max(distance, radius);
        let circling_squared = surface_gravity.abs() * radius * radius / outer;
        let pace = 1.0 / Real::sqrt(Real::max(speed * speed, circling_squared));
        Some([outer * pace, (distance - radius).abs() * pace])
    }

    pub(crate) fn check(&self) -> Result<(), InputError> {
        if self.start_time != f64::NEG_INFINITY {
            input::number("an acceleration's start time", self.start_time)?;
        }
        match self.source {
            Source::Constant(xyz) => input::vector("an acceleration", xyz).map(drop),
            Source::Thrust(size) => input::not_negative("thrust", size).map(drop),
            Source::Function(_) => Ok(()),
            Source::Attractor {
                centre,
                radius,
                surface_gravity,
            } => {
                input::vector("an attractor's centre", centre)?;
                input::positive("an attractor's radius", radius)?;
                input::number("an attractor's surface gravity", surface_gravity).map(drop)
            }
        }
    }

    #[cfg_attr(target_arch = "wasm32", inline(never))]
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    fn at(&self, state: State) -> Vector {
        let whole = match &self.source {
            Source::Constant(xyz) => Vector::from(*xyz),
            Source::Thrust(size) => {
                Vector::from(state.velocity)
                    .direction()
                    .unwrap_or(Vector::ZERO)
                    * *size
            }
            Source::Function(function) => Vector::from(function(state)),
            Source::Attractor {
                centre,
                radius,
                surface_gravity,
            } => {
                let inward = Vector::from(*centre) - state.position.into();
                let distance = Real::max(inward.length(), *radius);
                inward * (surface_gravity * radius * radius / (distance * distance * distance))
            }
        };
        match self.axis {
            None => whole,
            Some(Axis::X) => Vector::new(whole.x, 0.0, 0.0),
            Some(Axis::Y) => Vector::new(0.0, whole.y, 0.0),
            Some(Axis::Z) => Vector::new(0.0, 0.0, whole.z),
        }
    }
}

impl fmt::Debug for Acceleration {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Acceleration")
            .field("axis", &self.axis)
            .field("start_time", &self.start_time)
            .finish_non_exhaustive()
    }
}

/// The sum of the accelerations that started before `now`, or `None` while there is none.
///
/// Terms are added in order of value, not of arrival: machines that learn of them in different
/// orders must still round alike.
#[cfg_attr(target_arch = "wasm32", inline(never))]
#[cfg_attr(not(target_arch = "wasm32"), inline(always))]
pub(crate) fn total(accelerations: &[Acceleration], now: f64, state: State) -> Option<Vector> {
    match accelerations {
        [only] => (only.start_time < now).then(|| only.at(state)),
        _ => sum(accelerations, now, state),
    }
}

fn sum(accelerations: &[Acceleration], now: f64, state: State) -> Option<Vector> {
    let mut started = accelerations.iter().filter(|each| each.start_time < now);
    let first = started.next()?.at(state);
    let Some(second) = started.next() else {
        return Some(first);
    };
    let mut terms = [[first.x; MAX_ACCELERATIONS], [first.y; _], [first.z; _]];
    let mut count = 1;
    for acceleration in core::iter::once(second).chain(started) {
        for (axis, term) in terms.iter_mut().zip(acceleration.at(state).xyz()) {
            axis[count] = term;
        }
        count += 1;
    }
    let sums = terms.map(|mut axis| {
        search::sort_few(&mut axis[..count], |term| *term);
        axis[..count].iter().sum()
    });
    Some(sums.into())
}

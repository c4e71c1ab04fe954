//! What stands in a shot's way, as a collision query sees it.

use crate::flight::{Flight, Segment};
use crate::input::{self, InputError};
use crate::random::Random;
use crate::rule::State;
use crate::target::Target;
use crate::vector::{Coordinates, Vector};

/// How many radii before its target a shot may touch the ground: that of an approach at 3°.
pub(crate) const GLANCING: f64 = 20.0;
/// The cosine of the largest angle between two normals of one stretch of ground: 30°.
const SAME_GROUND: f64 = 0.866;

/// Where a swept sphere first touches something.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contact {
    /// How far along the sweep, from 0 to 1.
    pub fraction: f64,
    /// The surface's outward normal, of any length.
    pub normal: [f64; 3],
}

impl Contact {
    /// A contact a `fraction` of the way along the sweep.
    pub fn new(fraction: f64, normal: impl Coordinates) -> Self {
        Self {
            fraction,
            normal: normal.xyz(),
        }
    }

    pub(crate) fn by_fraction(&self, other: &Self) -> core::cmp::Ordering {
        self.fraction.total_cmp(&other.fraction)
    }
}

/// The game's swept-sphere query, `sweep(from, to, radius)`, and the projectile's size. The query
/// should leave out the shooter and the target's body. [`Obstacles::of`] makes one from shapes.
///
/// A shot arrives if its first touch is within its radius of the target. One at a target on the
/// ground arrives too if it first touches that same ground, within 20 radii, with nothing between.
#[derive(Clone, Debug)]
pub struct Obstacles<Sweep> {
    sweep: Sweep,
    radius: f64,
    arrival_distance: Option<f64>,
    pub(crate) revision: Option<u64>,
    /// What is wrong with a shape among them.
    pub(crate) fault: Option<InputError>,
}

impl<Sweep: FnMut([f64; 3], [f64; 3], f64) -> Option<Contact>> Obstacles<Sweep> {
    /// Obstacles for a projectile of this radius; 0 sweeps a ray.
    pub fn new(radius: f64, sweep: Sweep) -> Self {
        Self {
            sweep,
            radius,
            arrival_distance: None,
            revision: None,
            fault: None,
        }
    }

    /// A touch this near to the target counts as arriving, and no other does: for a blast, or a body
    /// that the query cannot leave out.
    #[must_use]
    pub fn arriving_within(mut self, distance: f64) -> Self {
        self.arrival_distance = Some(distance);
        self
    }

    /// Promises that the query's answers stay the same for as long as `number` does. A
    /// [turret](crate::Turret::track_around) then never sweeps one shot twice. Ready-made shapes need
    /// no such promise.
    #[must_use]
    pub fn revision(mut self, number: u64) -> Self {
        self.revision = Some(number);
        self
    }

    /// The same settings, with a query that is made from this one.
    pub(crate) fn map_sweep<New>(self, wrap: impl FnOnce(Sweep) -> New) -> Obstacles<New> {
        Obstacles {
            sweep: wrap(self.sweep),
            radius: self.radius,
            arrival_distance: self.arrival_distance,
            revision: self.revision,
            fault: self.fault,
        }
    }
}

/// Stirs `numbers` into `seed`, so that any change to them shows.
pub(crate) fn fingerprint(seed: u64, numbers: &[f64]) -> u64 {
    let stir = |print: u64, number: &f64| Random::new(print ^ number.to_bits()).bits();
    numbers.iter().fold(seed, stir)
}

/// [`Obstacles`] as the solver sees them, whatever the type of their query.
pub(crate) trait World {
    fn sweep(&mut self, from: [f64; 3], to: [f64; 3], radius: f64) -> Option<Contact>;
    fn radius(&self) -> f64;
    /// The caller's own arrival distance.
    fn given_arrival_distance(&self) -> Option<f64>;
    /// A number that changes whenever the obstacles do, if there is one.
    fn stamp(&self) -> Option<u64>;
    fn check(&self) -> Result<(), InputError>;

    /// How near to its target a touch counts as arriving.
    fn arrival_distance(&self) -> f64 {
        self.given_arrival_distance()
            .unwrap_or(self.radius())
            .max(0.0)
    }

    /// A sphere's centre when it touches something along `segment`, and the normal there.
    fn touch(&mut self, Segment { from, to }: Segment, radius: f64) -> Option<(State, Vector)> {
        let contact = self.sweep(from.position, to.position, radius)?;
        // A broken fraction, NaN included, blocks at the start.
        let fraction = if contact.fraction > 0.0 {
            contact.fraction.min(1.0)
        } else {
            0.0
        };
        let time = from.time + (to.time - from.time) * fraction;
        let state = State::of(from.body().toward(to.body(), fraction), time);
        Some((state, contact.normal.into()))
    }

    /// The projectile when it first touches something.
    fn first_touch(&mut self, flight: &Flight<'_>) -> Option<State> {
        let touch = flight
            .segments()
            .find_map(|segment| self.touch(segment, self.radius()));
        touch.map(|(state, _)| state)
    }

    /// The projectile when it is stopped on a `path` that ends at `target`, unless it arrives.
    /// `slack` is how far the path itself may be off.
    fn obstruction(
        &mut self,
        path: &mut dyn Iterator<Item = Segment>,
        target: &dyn Target,
        slack: f64,
    ) -> Option<State> {
        let (radius, reach) = (self.radius(), self.arrival_distance() + slack);
        let mut touches = (&mut *path).map(|segment| Some((segment, self.touch(segment, radius)?)));
        let (segment, (first, normal)) = touches.find_map(|touch| touch)?;
        let gap = |at: State| Vector::from(at.position) - target.position_at(at.time).into();
        if gap(first).length() <= reach {
            return None;
        }
        // Coming in at a slant, a ball touches the ground before its centre is at the target.
        let normal = normal.normalized();
        let is_near = self.given_arrival_distance().is_none()
            && gap(first).length() <= GLANCING * radius
            && gap(first).dot(normal) <= radius + reach;
        if !is_near {
            return Some(first);
        }
        let goal = Vector::from(target.position_at(first.time));
        let under = self.sweep(
            (goal + normal * (3.0 * radius)).xyz(),
            goal.xyz(),
            radius + slack,
        );
        let is_alike =
            |under: Contact| normal.dot(Vector::from(under.normal).normalized()) > SAME_GROUND;
        let is_same_ground = under.is_some_and(is_alike);
        let mut rest = core::iter::once(segment).chain(path);
        let is_between = rest
            .find_map(|segment| self.touch(segment, 0.0))
            .is_some_and(|(at, normal)| {
                let depth = gap(at).dot(normal.normalized());
                gap(at).length() > reach && (depth > reach || depth.is_nan())
            });
        (!is_same_ground || is_between).then_some(first)
    }
}

impl<Sweep: FnMut([f64; 3], [f64; 3], f64) -> Option<Contact>> World for Obstacles<Sweep> {
    fn sweep(&mut self, from: [f64; 3], to: [f64; 3], radius: f64) -> Option<Contact> {
        (self.sweep)(from, to, radius)
    }

    fn radius(&self) -> f64 {
        self.radius
    }

    fn given_arrival_distance(&self) -> Option<f64> {
        self.arrival_distance
    }

    fn stamp(&self) -> Option<u64> {
        let sizes = [self.radius, self.arrival_distance.unwrap_or(-1.0)];
        self.revision.map(|revision| fingerprint(revision, &sizes))
    }

    fn check(&self) -> Result<(), InputError> {
        input::not_negative("the projectile's radius", self.radius)?;
        self.fault.map_or(Ok(()), Err)
    }
}

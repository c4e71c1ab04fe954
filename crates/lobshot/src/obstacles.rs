//! Blocked arcs and bouncing previews, through the caller's own collision query.

use crate::flight::{Flight, Segment};
use crate::rule::State;
use crate::vector::{Coordinates, Vector};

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
}

/// The game's swept-sphere query, `sweep(from, to, radius)`, and the projectile's size. The query
/// should leave out the shooter and the target.
#[derive(Clone, Debug)]
pub struct Obstacles<Sweep> {
    sweep: Sweep,
    radius: f64,
    arrival_distance: f64,
}

impl<Sweep: FnMut([f64; 3], [f64; 3], f64) -> Option<Contact>> Obstacles<Sweep> {
    /// Obstacles for a projectile of this radius; 0 sweeps a ray.
    pub fn new(radius: f64, sweep: Sweep) -> Self {
        Self {
            sweep,
            radius,
            arrival_distance: radius,
        }
    }

    /// A contact this near to the target counts as arriving, not as blocked. The default is the
    /// radius; allow more for a target that lies on the ground.
    #[must_use]
    pub fn arriving_within(mut self, distance: f64) -> Self {
        self.arrival_distance = distance;
        self
    }

    /// The same settings, with a query that is made from this one.
    pub(crate) fn map_sweep<New>(self, wrap: impl FnOnce(Sweep) -> New) -> Obstacles<New> {
        Obstacles {
            sweep: wrap(self.sweep),
            radius: self.radius,
            arrival_distance: self.arrival_distance,
        }
    }

    /// The projectile when it touches something along `segment`, and the normal there.
    pub(crate) fn touch(&mut self, Segment { from, to }: Segment) -> Option<(State, Vector)> {
        let contact = (self.sweep)(from.position, to.position, self.radius)?;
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
}

/// [`Obstacles`] as the solver sees them, whatever the type of their query.
pub(crate) trait World {
    /// The projectile when it first touches something.
    fn first_touch(&mut self, flight: &Flight<'_>) -> Option<State>;

    /// How near to its target a touch counts as arriving.
    fn arrival_distance(&self) -> f64;
}

impl<Sweep: FnMut([f64; 3], [f64; 3], f64) -> Option<Contact>> World for Obstacles<Sweep> {
    fn first_touch(&mut self, flight: &Flight<'_>) -> Option<State> {
        let touch = flight.segments().find_map(|segment| self.touch(segment));
        touch.map(|(state, _)| state)
    }

    fn arrival_distance(&self) -> f64 {
        self.arrival_distance.max(0.0)
    }
}

/// How a preview bounces.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bounce {
    /// The share of the speed into a surface that comes back out, from 0 to 1.
    pub restitution: f64,
    /// The share of the speed along a surface that is lost, from 0 to 1.
    pub friction: f64,
    /// The preview ends at the contact after this many bounces; 0 ends it at the first.
    pub max_bounces: u16,
}

/// One point of a preview.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PreviewPoint {
    /// The projectile; at a contact, as it arrives.
    pub state: State,
    /// The surface's normal, if this is a contact.
    pub contact_normal: Option<[f64; 3]>,
}

impl<'a> Flight<'a> {
    /// The path's points with bounces off `obstacles`, until the flight's end or the last contact.
    /// Up to the first contact they are [`Flight::points`]. A bounce is a plain reflection, from
    /// which stepping starts anew; an engine's own contact solver will differ a little.
    pub fn preview<'b, Sweep: FnMut([f64; 3], [f64; 3], f64) -> Option<Contact>>(
        &self,
        obstacles: &'b mut Obstacles<Sweep>,
        bounce: Bounce,
    ) -> impl Iterator<Item = PreviewPoint> + use<'a, 'b, Sweep> {
        let point = |state, contact_normal| PreviewPoint {
            state,
            contact_normal,
        };
        let (rule, end_time) = (self.rule, self.duration());
        let (mut present, mut bounces) = (Some(self.launch), 0);
        let rest = core::iter::from_fn(move || {
            let from = present.take().filter(|from| from.time < end_time)?;
            let mut to = rule.step(from).filter(|to| to.time > from.time)?;
            if to.time > end_time {
                to = rule.between(from, to, (end_time - from.time) / (to.time - from.time));
                to.time = end_time;
            }
            let Some((state, normal)) = obstacles.touch(Segment { from, to }) else {
                present = Some(to);
                return Some(point(to, None));
            };
            if bounces < bounce.max_bounces {
                bounces += 1;
                present = bounce.off(state, normal);
            }
            Some(point(state, Some(normal.xyz())))
        });
        core::iter::once(point(self.launch, None)).chain(rest)
    }
}

impl Bounce {
    fn off(&self, state: State, normal: Vector) -> Option<State> {
        let (normal, mut body) = (normal.direction()?, state.body());
        let outward = body.velocity.dot(normal).abs() * self.restitution.clamp(0.0, 1.0);
        let along = body.velocity.across(normal) * (1.0 - self.friction.clamp(0.0, 1.0));
        body.velocity = along + normal * outward;
        // Lifted clear, or the next sweep would start in contact.
        body.position = body.position + normal * (1e-6 * (1.0 + body.position.length()));
        State::of(body, state.time).finite()
    }
}

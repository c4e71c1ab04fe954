//! Flights that bounce off obstacles.

use crate::flight::{Flight, Segment};
use crate::input::{self, InputError};
use crate::obstacles::{Contact, Obstacles, World};
use crate::rule::{Rule, State};
use crate::vector::Vector;

/// Past its target, a preview ends once it has touched nothing for this many steps.
const OPEN_STEPS: f64 = 4096.0;

/// How a projectile bounces: a plain reflection, from which stepping starts anew.
///
/// It does not roll or slide. It rests where it would leave a floor slower than one step of gravity
/// makes it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bounce {
    /// The share of the speed into a surface that comes back out, from 0 to 1.
    pub restitution: f64,
    /// The share of the speed along a surface that is lost, from 0 to 1.
    pub friction: f64,
    /// The flight ends at the contact after this many bounces; 0 ends it at the first.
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
    /// The path's points with bounces off `obstacles`. Up to the first contact they are
    /// [`Flight::points`]. An engine's own contact solver will differ a little.
    ///
    /// Without bounces it ends with the flight, or at a contact. With them it goes on past the
    /// target, to its last contact, its rest or the end of its lifetime, unless [`Flight::until`]
    /// has given it an end.
    pub fn preview<'b, Sweep: FnMut([f64; 3], [f64; 3], f64) -> Option<Contact>>(
        &self,
        obstacles: &'b mut Obstacles<Sweep>,
        bounce: Bounce,
    ) -> impl Iterator<Item = PreviewPoint> + use<'a, 'b, Sweep> {
        let (rule, mut projectile) = (self.rule, Bouncing::new(self.rule, self.launch, bounce));
        let goes_on = bounce.max_bounces > 0 && !self.is_cut;
        let (duration, open) = (self.duration(), OPEN_STEPS * rule.game().dt);
        let rest = core::iter::from_fn(move || {
            let end_time = match goes_on {
                true => duration
                    .max(projectile.last_contact + open)
                    .min(rule.lifetime()),
                false => duration,
            };
            projectile.step(obstacles, end_time)
        });
        let launch = PreviewPoint {
            state: self.launch,
            contact_normal: None,
        };
        core::iter::once(launch).chain(rest)
    }
}

/// A projectile among obstacles.
pub(crate) struct Bouncing<'a> {
    rule: &'a Rule,
    bounce: Bounce,
    /// `None` once the flight has ended.
    pub present: Option<State>,
    pub bounces: u16,
    /// The time of the last bounce; 0 before the first.
    pub last_contact: f64,
    pub is_at_rest: bool,
}

impl<'a> Bouncing<'a> {
    pub fn new(rule: &'a Rule, launch: State, bounce: Bounce) -> Self {
        Self {
            rule,
            bounce,
            present: Some(launch),
            bounces: 0,
            last_contact: 0.0,
            is_at_rest: false,
        }
    }

    /// Takes one step, or the part of it up to a contact or to `end_time`.
    pub fn step(&mut self, world: &mut dyn World, end_time: f64) -> Option<PreviewPoint> {
        let segment = self.rule.segment_from(self.present.take()?, end_time)?;
        let Some((state, normal)) = world.touch(segment, world.radius()) else {
            self.present = Some(segment.to);
            return Some(PreviewPoint {
                state: segment.to,
                contact_normal: None,
            });
        };
        let rebound = self.bounce.off(state, normal);
        let (game, is_floor) = (self.rule.game(), normal.dot(self.rule.up()) > 0.0);
        let is_slow = |next: State| Vector::from(next.velocity).length() < game.gravity * game.dt;
        self.is_at_rest = is_floor && rebound.is_some_and(is_slow);
        if self.bounces < self.bounce.max_bounces && !self.is_at_rest {
            (self.present, self.last_contact) = (rebound, state.time);
            self.bounces += 1;
        }
        Some(PreviewPoint {
            state,
            contact_normal: Some(normal.xyz()),
        })
    }
}

impl Rule {
    /// The step from a state at any time, cut short at `end_time`.
    pub(crate) fn segment_from(&self, from: State, end_time: f64) -> Option<Segment> {
        let has_time = from.time < end_time;
        let mut to = has_time
            .then(|| self.step(from))?
            .filter(|to| to.time > from.time)?;
        if to.time > end_time {
            to = self.between(from, to, (end_time - from.time) / (to.time - from.time));
            to.time = end_time;
        }
        Some(Segment { from, to })
    }
}

impl Bounce {
    /// Checks its numbers, as a question does.
    pub fn check(&self) -> Result<(), InputError> {
        input::within("the restitution", self.restitution, 0.0..=1.0, "0 to 1")?;
        input::within("the friction", self.friction, 0.0..=1.0, "0 to 1")?;
        let count = f64::from(self.max_bounces);
        input::within("the number of bounces", count, 1.0..=1000.0, "1 to 1000").map(drop)
    }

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

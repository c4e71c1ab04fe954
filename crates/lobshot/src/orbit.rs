//! What becomes of a shot round a planet, from Kepler's two-body orbit.
//!
//! A pull toward one centre leaves angular momentum unchanged, and so does a symplectic step. Drag
//! and speed caps take some away, and a step that moves first adds some. The orbit holds only where
//! none has changed, which one test tells for every rule.

use core::f64::consts::TAU;

use crate::flight::{Flight, Segment};
use crate::lanes::Real;
use crate::rule::State;
use crate::vector::{Coordinates, Vector};

/// A change of angular momentum below this share of it is rounding, also in a game that uses `f32`.
const ROUNDING_SHARE: f64 = 1e-4;

/// Where a shot round a planet is heading.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Orbit {
    /// It circles for ever.
    Closed {
        /// The time of one turn.
        period: f64,
    },
    /// It comes back to the surface.
    Falls {
        /// The time of one turn if the planet were not in the way. It lands sooner.
        period: f64,
    },
    /// It never returns.
    Escapes,
    /// The planet holds it, and something slows it.
    Shrinks,
    /// The game's step widens its orbit at every turn.
    Grows,
}

impl Flight<'_> {
    /// Where this flight is heading at its end, in a game with no other pull than this
    /// [attractor](crate::Acceleration::attractor). `None` where the flight so far cannot tell.
    pub fn orbit(
        &self,
        centre: impl Coordinates,
        radius: f64,
        surface_gravity: f64,
    ) -> Option<Orbit> {
        let (game, centre) = (self.rule.game(), Vector::from(centre.xyz()));
        if game.gravity != 0.0 || game.accelerations.len() != 1 || surface_gravity <= 0.0 {
            return None;
        }
        let offset = |state: State| Vector::from(state.position) - centre;
        // The flight's own end may lie between two steps, where nothing is conserved exactly.
        let (mut last, mut farthest) = (self.launch, self.launch);
        for Segment { from, .. } in self.segments() {
            last = from;
            if offset(from).length() > offset(farthest).length() {
                farthest = from;
            }
        }
        let momentum = |state: State| offset(state).cross(state.velocity.into()).length();
        let (before, after) = (momentum(self.launch), momentum(last));
        let (distance, speed) = (offset(last).length(), Vector::from(last.velocity).length());
        if distance < radius || before <= ROUNDING_SHARE * distance * speed {
            return None;
        }
        let pull = surface_gravity * radius * radius;
        let energy_of = |state: State| {
            let velocity = Vector::from(state.velocity);
            0.5 * velocity.dot(velocity) - pull / offset(state).length()
        };
        let gained = after / before - 1.0;
        if gained < -ROUNDING_SHARE {
            return (energy_of(last) < 0.0).then_some(Orbit::Shrinks);
        }
        // A step's energy wavers along the orbit, and least where the pull is weakest.
        let energy = energy_of(farthest);
        if energy >= 0.0 {
            return (offset(last).dot(last.velocity.into()) > 0.0).then_some(Orbit::Escapes);
        }
        if gained > ROUNDING_SHARE {
            return Some(Orbit::Grows);
        }
        let semi_major = -0.5 * pull / energy;
        let eccentricity = Real::sqrt((1.0 - after * after / (pull * semi_major)).max(0.0));
        let period = TAU * semi_major * Real::sqrt(semi_major / pull);
        Some(match semi_major * (1.0 - eccentricity) > radius {
            true => Orbit::Closed { period },
            false => Orbit::Falls { period },
        })
    }
}

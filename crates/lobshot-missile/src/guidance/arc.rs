//! The arc that brings a rocket to a point at a chosen tick.
//!
//! The mod's step is linear, so the point that a rocket drifts to, and the push that it needs to
//! be elsewhere, are closed forms. The motor has no throttle, though. Thrust that is not needed is
//! spent upward now and downward later, which bends the path into an arc over the ground.

use glam::DVec3;

use crate::LIFETIME_TICKS;
use crate::physics::{DRAG_FACTOR, GRAVITY, accelerate, horizontal};

const TICKS: usize = LIFETIME_TICKS as usize + 1;

/// Blocks that a velocity of one block a tick carries a rocket in n ticks.
static VELOCITY_GAIN: [f64; TICKS] = sums().0;
/// Blocks that a steady push of one block a tick each tick carries it in n ticks.
static ACCELERATION_GAIN: [f64; TICKS] = sums().1;

const fn sums() -> ([f64; TICKS], [f64; TICKS]) {
    let (mut glide, mut push) = ([0.0; TICKS], [0.0; TICKS]);
    let mut n = 1;
    while n < TICKS {
        glide[n] = DRAG_FACTOR * (1.0 + glide[n - 1]);
        push[n] = push[n - 1] + glide[n];
        n += 1;
    }
    (glide, push)
}

/// Ticks of thrust from which on spare thrust is spent wherever the nose already leans.
const SETTLING_TICKS: usize = 5;
/// Blocks to keep above the floor, and ticks to look ahead for it.
const CLEARANCE: f64 = 2.0;
const FLOOR_TICKS: usize = 5;
/// The most clearance for each tick to go, in blocks, so that it is gone on arrival.
const GLIDE_SLOPE: f64 = 0.3;

/// How an arc is flown.
#[derive(Clone, Copy)]
pub(super) struct Manner {
    /// How many times faster than evenly spare thrust is spent.
    pub spending: f64,
    /// The share of the thrust that is not spent, but kept in hand for a target's next turn.
    pub reserve: f64,
}

/// A rocket as the planner flies it: without noise.
#[derive(Clone, Copy)]
pub(super) struct Rocket {
    pub position: DVec3,
    pub velocity: DVec3,
    pub nose: DVec3,
    /// Ticks of thrust that are left.
    pub burn_left: usize,
    /// Blocks a tick each tick, less what the wandering nose wastes.
    pub thrust: f64,
}

#[derive(Clone, Copy)]
pub(super) struct Arc {
    /// Where to be, in blocks.
    pub aim: DVec3,
    /// Ticks from now at which to be there, from 1 to a rocket's lifetime.
    pub ticks: usize,
    /// The level unit vector about which the nose tips over.
    pub axis: DVec3,
    /// How the aim moves by then, in blocks a tick.
    pub aim_velocity: DVec3,
    /// The height at which the ground is taken to be, in blocks.
    pub floor: f64,
    pub manner: Manner,
}

/// How an arc really ends.
#[derive(Clone, Copy)]
pub(super) struct Arrival {
    pub rocket: Rocket,
    /// Blocks by which the rocket came too low on the way.
    pub scrape: f64,
    /// The sum of the squares of its turns, in radians.
    pub turning: f64,
}

impl Rocket {
    /// The steady push that brings it to `aim` in `ticks`, as a share of its thrust.
    pub fn need(&self, aim: DVec3, ticks: usize) -> DVec3 {
        (aim - self.drift(ticks)) * (1.0 / self.reach(ticks))
    }

    /// Where it is in `ticks` under a steady `push`, which is a share of its thrust.
    pub fn after(&self, push: DVec3, ticks: usize) -> DVec3 {
        self.drift(ticks) + push * self.reach(ticks)
    }

    /// Blocks by which its whole thrust moves it in `ticks`.
    fn reach(&self, ticks: usize) -> f64 {
        self.thrust
            * (ACCELERATION_GAIN[ticks] - ACCELERATION_GAIN[ticks.saturating_sub(self.burn_left)])
    }

    /// Where it would be in `ticks` without thrust.
    fn drift(&self, ticks: usize) -> DVec3 {
        self.position + self.velocity * VELOCITY_GAIN[ticks] + GRAVITY * ACCELERATION_GAIN[ticks]
    }
}

impl Arc {
    /// The unit vector along which `rocket`, which still has thrust, should point next.
    #[inline(always)]
    pub fn steer(&self, rocket: &Rocket) -> DVec3 {
        let need = rocket.need(self.aim, self.ticks);
        let share = need.length().max(1e-9);
        let along = need * (1.0 / share);
        let thrust_ticks = self.ticks.min(rocket.burn_left);
        let spare = 1.0 - self.manner.reserve - share;
        let cos = (1.0 - self.manner.spending * spare).max(-1.0);
        if cos >= 1.0 {
            return self.off_the_floor(rocket, along);
        }
        let aside = if thrust_ticks < SETTLING_TICKS {
            rocket.nose.reject_from_normalized(along)
        } else {
            self.axis.cross(along)
        };
        let scale = libm::sqrt((1.0 - cos * cos) / aside.length_squared().max(1e-12));
        self.off_the_floor(
            rocket,
            self.not_backward(along * cos + aside * scale, along),
        )
    }

    /// Spare thrust must not carry a climbing rocket back over its shooter's head.
    fn not_backward(&self, direction: DVec3, needed: DVec3) -> DVec3 {
        /// The cosine of the steepest such climb, 81°.
        const MIN_FORWARD: f64 = 0.15;
        let forward = DVec3::Y.cross(self.axis);
        let leans_back = direction.y > 0.0 && direction.dot(forward) < MIN_FORWARD;
        // Under a target overhead there is no other way to spend it.
        if !leans_back || needed.dot(forward) < 2.0 * MIN_FORWARD {
            return direction;
        }
        let rest = direction
            .reject_from_normalized(forward)
            .normalize_or(DVec3::Y);
        forward * MIN_FORWARD + rest * libm::sqrt(1.0 - MIN_FORWARD * MIN_FORWARD)
    }

    /// `direction`, raised if the ground would otherwise come before the target.
    #[inline(always)]
    fn off_the_floor(&self, rocket: &Rocket, direction: DVec3) -> DVec3 {
        /// The sine of the steepest pull-up, which leaves some thrust to steer with.
        const STEEPEST: f64 = 0.9;
        let ahead = FLOOR_TICKS.min(self.ticks.saturating_sub(2));
        if ahead < 2 {
            return direction;
        }
        let lowest = self.floor + CLEARANCE.min(GLIDE_SLOPE * self.ticks as f64);
        let rise = ((lowest - rocket.drift(ahead).y) / (rocket.thrust * ACCELERATION_GAIN[ahead]))
            .min(STEEPEST);
        if rise <= direction.y {
            return direction;
        }
        horizontal(direction).normalize_or_zero() * libm::sqrt(1.0 - rise * rise) + DVec3::Y * rise
    }

    /// Flies each of `arcs` by the mod's own step. A step is one long chain of roots and divisions,
    /// so a processor gets through several arcs side by side much sooner than one after another.
    pub fn fly<const N: usize>(mut arcs: [Self; N], rocket: Rocket) -> [Arrival; N] {
        let mut arrivals = [Arrival {
            rocket,
            scrape: 0.0,
            turning: 0.0,
        }; N];
        for _ in 0..arcs.iter().map(|arc| arc.ticks).max().unwrap_or(0) {
            for (arc, arrival) in arcs.iter_mut().zip(&mut arrivals) {
                if arc.ticks > 0 {
                    arc.step(arrival);
                }
            }
        }
        arrivals
    }

    fn step(
        &mut self,
        Arrival {
            rocket,
            scrape,
            turning,
        }: &mut Arrival,
    ) {
        /// The most that one tick adds, so that the swing at launch does not outweigh the rest.
        const MAX_TURNING: f64 = 0.1;
        /// Blocks above the floor that count as touching it.
        const GRAZE: f64 = 0.5;
        let mut thrust = DVec3::ZERO;
        if rocket.burn_left > 0 {
            let nose = self.steer(rocket);
            *turning += nose.distance_squared(rocket.nose).min(MAX_TURNING);
            rocket.nose = nose;
            rocket.burn_left -= 1;
            thrust = nose * rocket.thrust;
        }
        rocket.velocity = accelerate(rocket.velocity, thrust);
        rocket.position += rocket.velocity;
        self.ticks -= 1;
        if self.ticks > 0 && rocket.velocity.y < 0.0 {
            *scrape = scrape.max(self.floor + GRAZE - rocket.position.y - rocket.velocity.y);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_needed_push_arrives_when_stepped_through_burn_and_coast() {
        let rocket = Rocket {
            position: DVec3::new(3.0, 70.0, -8.0),
            velocity: DVec3::new(1.0, 0.5, -2.0),
            nose: DVec3::Y,
            burn_left: 25,
            thrust: 0.4,
        };
        let aim = DVec3::new(90.0, 64.0, 40.0);
        for ticks in [1, 25, 40, 200] {
            let push = rocket.need(aim, ticks) * 0.4;
            let (mut position, mut velocity) = (rocket.position, rocket.velocity);
            for tick in 0..ticks {
                velocity += DVec3::new(0.0, -0.2, 0.0) + if tick < 25 { push } else { DVec3::ZERO };
                velocity *= 0.95;
                position += velocity;
            }
            assert!(position.abs_diff_eq(aim, 1e-9), "{ticks} ticks: {position}");
        }
    }
}

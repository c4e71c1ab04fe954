//! The part of a turret that never changes: where it sits, how it turns, and what it must point at.

use alloc::sync::Arc;

use super::platform::Platform;
use crate::aim::{ArcKind, Shot};
use crate::angles::{Angles, Heading};
use crate::gun::Gun;
use crate::input::InputError;
use crate::obstacles::World;
use crate::refusal::Reason;
use crate::shooter::Shooter;
use crate::solve::Problem;
use crate::target::Target;
use crate::vector::Vector;

#[derive(Clone, Debug)]
pub(super) struct Mount {
    pub gun: Arc<Gun>,
    /// The pivot and the rest axes, in the platform's axes.
    pub place: Vector,
    pub axes: Angles,
    pub traverse_rate_deg: f64,
    pub elevation_rate_deg: f64,
}

/// A hit, whether or not the limits allow it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Solution {
    pub shooter: Shooter,
    pub shot: Shot,
    /// The allowed heading nearest to the shot's.
    pub heading: Heading,
    /// The limit that the shot's own heading breaks, or that it is blocked.
    pub barred: Option<Reason>,
}

impl Solution {
    pub fn bears(&self) -> bool {
        self.barred.is_none()
    }
}

pub(super) type Outcome = Result<Solution, Reason>;

impl Mount {
    pub fn rest_heading(&self) -> Heading {
        self.gun.spec.limits.clamp(Heading::default())
    }

    /// The pivot's place and velocity in the world.
    pub fn shooter(&self, platform: &Platform) -> Shooter {
        let arm = self.place.rotated(platform.rotation);
        let velocity = Vector::from(platform.velocity) + Vector::from(platform.spin).cross(arm);
        Shooter::at((Vector::from(platform.position) + arm).xyz()).moving(velocity.xyz())
    }

    /// The hit on one arc of a shot fired `delay` from now, or the reason why there is none.
    pub fn solve(
        &self,
        platform: &Platform,
        target: &dyn Target,
        (delay, arc): (f64, ArcKind),
        world: Option<&mut dyn World>,
    ) -> Result<Outcome, InputError> {
        let gun = &*self.gun;
        let platform = match delay > 0.0 {
            true => platform.after(delay, gun.spec.rule.up()),
            false => *platform,
        };
        let mut shooter = self.shooter(&platform).delayed(delay);
        // The solver carries a delayed shooter forward, and this one is there already.
        shooter.pivot =
            (Vector::from(shooter.pivot) - Vector::from(shooter.velocity) * delay).xyz();
        let problem = Problem::new(&gun.spec, &shooter, &target)?;
        let axes = self.axes.rotated(platform.rotation);
        Ok(problem.hit_on(arc, world).map(|shot| {
            let (limits, launch) = (&gun.spec.limits, shot.velocity - problem.stance.inherited);
            Solution {
                shooter,
                shot,
                heading: limits.clamp(axes.heading(launch.xyz())),
                barred: (!limits.allow(&axes, launch))
                    .then(|| limits.refusal(&axes, launch).code()),
            }
        }))
    }

    /// Whether something stops a hit that is fired now.
    pub fn is_blocked(&self, now: &Solution, target: &dyn Target, world: &mut dyn World) -> bool {
        let problem = Problem::new(&self.gun.spec, &now.shooter, &target);
        !problem.is_ok_and(|problem| problem.clears(now.shot, world).is_ok())
    }

    /// The allowed yaw nearest to the line of sight.
    pub fn yaw_toward(&self, platform: &Platform, point: [f64; 3]) -> f64 {
        let sight = Vector::from(point) - self.shooter(platform).pivot.into();
        let heading = self.axes.rotated(platform.rotation).heading(sight.xyz());
        self.gun.spec.limits.clamp(heading).yaw_deg
    }

    /// The way from one allowed heading to another. With yaw limits it stays between them, even
    /// where the other way round is shorter.
    fn swing(&self, from: Heading, to: Heading) -> Heading {
        let yaw_deg = to.yaw_deg - from.yaw_deg;
        Heading {
            pitch_deg: to.pitch_deg - from.pitch_deg,
            yaw_deg: self.wrapped(yaw_deg),
        }
    }

    fn wrapped(&self, yaw_deg: f64) -> f64 {
        match self.gun.spec.limits.yaw_deg {
            None if yaw_deg.abs() > 180.0 => yaw_deg - 360.0 * yaw_deg.signum(),
            _ => yaw_deg,
        }
    }

    pub fn turning_time(&self, from: Heading, to: Heading) -> f64 {
        let swing = self.swing(from, to);
        let traverse = swing.yaw_deg.abs() / self.traverse_rate_deg;
        traverse.max(swing.pitch_deg.abs() / self.elevation_rate_deg)
    }

    /// Where the barrel points after turning toward `to` for `time`.
    pub fn turned(&self, from: Heading, to: Heading, time: f64) -> Heading {
        let swing = self.swing(from, to);
        // Arriving is exact, so that rounding cannot carry the barrel past a limit.
        let turn = |from: f64, to: f64, way: f64, most: f64| match way.abs() <= most {
            true => to,
            false => from + most.copysign(way),
        };
        let (traverse, elevation) = (
            self.traverse_rate_deg * time,
            self.elevation_rate_deg * time,
        );
        Heading {
            pitch_deg: turn(from.pitch_deg, to.pitch_deg, swing.pitch_deg, elevation),
            yaw_deg: self.wrapped(turn(from.yaw_deg, to.yaw_deg, swing.yaw_deg, traverse)),
        }
    }
}

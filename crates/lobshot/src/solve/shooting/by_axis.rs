//! The last resort under constant drag, which stops an axis dead and so puts stairs into the ends of
//! flights that Newton's method cannot climb.
//!
//! Each axis then flies alone, and ends no nearer for a faster start. So bisection on all three at
//! once finds the launch for any time, and bisection on the time finds a given speed.

use super::chart::Launch;
use super::newton::Shooting;
use super::trial::Fidelity;
use crate::aim::Shot;
use crate::rule::forces::Body;
use crate::solve::Hits;
use crate::vector::Vector;

/// Enough to pin a launch or a time to about 1e-10 of its bracket.
const HALVINGS: u32 = 34;
/// How often a launch is found again from the muzzle that the last one gives.
const MUZZLE_ROUNDS: u32 = 4;
/// The most flight times that are tried.
const MAX_TIMES: u32 = 1000;

impl Shooting<'_> {
    /// The hit at `time`, if drag is constant.
    pub fn hit_by_axis(&mut self, time: f64) -> Option<Shot> {
        let launch = self.launch_by_axis(time)?;
        self.confirm_launch(launch, time)
    }

    /// The hits at `speed` before `horizon`, if drag is constant.
    pub fn hits_by_axis(&mut self, speed: f64, horizon: f64) -> Hits {
        let mut hits = Hits::NONE;
        self.walk_by_axis(speed, horizon, &mut hits);
        hits
    }

    fn walk_by_axis(&mut self, speed: f64, horizon: f64, hits: &mut Hits) -> Option<()> {
        let (problem, rule) = (self.problem, &self.problem.stance.gun.rule);
        let pull = rule.game().gravity + rule.forces.deceleration?.length();
        let shortest = rule.game().dt / 32.0;
        let mut last = (shortest, self.launch_by_axis(shortest)?);
        for _ in 0..MAX_TIMES {
            // The speed that is needed changes no faster than this, but for the first stair.
            let (time, needed) = (last.0, last.1.length());
            let rate = (needed + problem.velocity_at(time).length()) / time + 2.0 * pull;
            let time = (time + ((needed - speed).abs() / rate).max(shortest)).min(horizon);
            let next = (time, self.launch_by_axis(time)?);
            if (needed > speed) != (next.1.length() > speed) {
                let shot = self.root_by_axis(speed, [last, next]);
                shot.into_iter().for_each(|shot| hits.push(shot));
            }
            if time >= horizon || next.1.length() > needed.max(1.5 * speed) {
                break;
            }
            last = next;
        }
        Some(())
    }

    fn root_by_axis(&mut self, speed: f64, mut ends: [(f64, Vector); 2]) -> Option<Shot> {
        let starts_above = ends[0].1.length() > speed;
        for _ in 0..HALVINGS {
            let time = 0.5 * (ends[0].0 + ends[1].0);
            let launch = self.launch_by_axis(time)?;
            ends[usize::from((launch.length() > speed) != starts_above)] = (time, launch);
        }
        // Across a stair the two launches stay apart, and every one between them ends alike.
        let [(time, early), (_, late)] = ends;
        let share = (speed - early.length()) / (late.length() - early.length());
        let direction = early.toward(late, share).direction()?;
        self.confirm_launch(direction * speed, time)
    }

    fn confirm_launch(&mut self, velocity: Vector, time: f64) -> Option<Shot> {
        let launch = Launch {
            direction: velocity.direction()?,
            speed: velocity.length(),
            gap: 0.0,
        };
        self.solve(launch, time, Fidelity::Exact)
    }

    /// The launch velocity, without the inherited part, that ends on the target at `time`.
    fn launch_by_axis(&mut self, time: f64) -> Option<Vector> {
        let stance = &self.problem.stance;
        let (forces, barrel) = (&stance.gun.rule.forces, stance.gun.barrel);
        let slack = (forces.gravity.length() + forces.deceleration?.length())
            * (time + stance.gun.rule.game().dt);
        let target = self.problem.offset_at(time);
        let mut launch = target;
        for _ in 0..if barrel > 0.0 { MUZZLE_ROUNDS } else { 1 } {
            let position = stance.direction_of(launch) * barrel;
            let (mut velocity, mut step) = ((target - position) * (1.0 / time), slack);
            for _ in 0..HALVINGS {
                let end = (self.trials).fly(Body { position, velocity }, time, Fidelity::Exact)?;
                let side = |miss: f64| f64::from(i8::from(miss > 0.0) - i8::from(miss < 0.0));
                step *= 0.5;
                velocity = velocity + Vector::from((target - end.position).xyz().map(side)) * step;
            }
            launch = velocity - stance.inherited;
        }
        Some(launch)
    }
}

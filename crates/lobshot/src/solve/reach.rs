//! How far a gun reaches, and how near it comes to what it cannot.

use super::shooting::timed::Launcher;
use super::{Problem, Stance};
use crate::aim::Shot;
use crate::angles::Heading;
use crate::flight::Flight;
use crate::lanes::Real;
use crate::refusal::Refusal;
use crate::rule::linear::Linear;
use crate::search::{self, Effort, Sample};
use crate::target::Target;
use crate::vector::Vector;

const TIME_GROWTH: f64 = 1.3;
const PITCH_PARTS: u32 = 8;
/// How often the yaw is corrected for a cross wind or a target's motion.
const MAX_YAW_ROUNDS: u32 = 5;
/// The steps of a trial flight that is sure to land, and of one that nothing brings to an end.
const MAX_TRIAL_STEPS: f64 = 65_536.0;
const MAX_OPEN_STEPS: f64 = 8192.0;

/// The longest shot to some height; see [`Gun::longest_range`](crate::Gun::longest_range).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Reach {
    /// The level distance from the pivot.
    pub range: f64,
    /// The shot that goes so far.
    pub shot: Shot,
}

/// The best of the shots that miss; see [`Gun::nearest`](crate::Gun::nearest).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Nearest {
    /// How near it comes to the target.
    pub miss: f64,
    /// The shot, with the time at which it is nearest.
    pub shot: Shot,
}

impl Stance<'_> {
    /// The longest shot along the level unit vector `toward`, to `height` above the pivot.
    pub fn longest_range(&self, speed: f64, toward: Vector, height: f64) -> Option<Reach> {
        if let Some(linear) = &self.gun.rule.linear {
            let reach = self.longest_on_sphere(linear, speed, toward, height)?;
            if self.can_fire(reach.shot) {
                return Some(reach);
            }
        }
        let up = self.gun.rule.up();
        let best = self.best_pitch(speed, toward, f64::MAX, &mut |shot| {
            let landing = self.trial(shot).landing(self.pivot.dot(up) + height)?;
            let reached = (Vector::from(landing.position) - self.pivot).across(up);
            Some((-reached.dot(toward), landing.time, [reached, toward]))
        })?;
        let (range, shot) = (-best.value, best.found);
        Some(Reach { range, shot })
    }

    /// The farthest point of the level line that any sphere of shots cuts.
    fn longest_on_sphere(
        &self,
        linear: &Linear,
        speed: f64,
        toward: Vector,
        height: f64,
    ) -> Option<Reach> {
        const UNREACHED: f64 = 1e30;
        let (gun, line) = (self.gun, self.gun.rule.up() * height);
        let range_at = &mut |x| {
            let (centre, travel) = linear.sphere(self.inherited, x);
            let (radius, to_line) = (gun.barrel + speed * travel, (line - centre).across(toward));
            let (distance, ahead) = (to_line.length(), centre.dot(toward));
            // Spheres that miss the line still show the search which way it lies.
            let half_chord = Real::sqrt(((radius - distance) * (radius + distance)).max(0.0));
            let value = match distance <= radius {
                true => -(ahead + half_chord),
                false => UNREACHED * (2.0 - radius / distance),
            };
            let found = to_line + toward * half_chord;
            Some(Sample { x, value, found })
        };
        let times = search::growing(0.01 * gun.rule.game().dt, TIME_GROWTH, gun.lifetime);
        let best = search::least(range_at, times, u32::MAX, Effort::Fine)?;
        (best.value < UNREACHED).then(|| Reach {
            range: -best.value,
            shot: self.shot(self.direction_of(best.found) * speed, best.x),
        })
    }

    /// Whether a shot of the closed form is within the pitch limits, and clear of the speed cap.
    fn can_fire(&self, shot: Shot) -> bool {
        let launch = shot.velocity - self.inherited;
        self.gun.limits.allow_pitch(&self.mount(), launch) && !self.may_be_capped(shot)
    }

    /// One of the many flights of [`Stance::best_pitch`].
    fn trial(&self, shot: Shot) -> Flight<'_> {
        let mut flight = self.flight(shot);
        flight.substep_budget = MAX_TRIAL_STEPS;
        flight
    }

    /// The allowed pitch whose shot, flown for `horizon` at most, has the least score. `score` gives
    /// that, the time that it belongs to, and the directions in which the shot went and should have.
    fn best_pitch(
        &self,
        speed: f64,
        toward: Vector,
        horizon: f64,
        score: &mut dyn FnMut(Shot) -> Option<(f64, f64, [Vector; 2])>,
    ) -> Option<Sample<Shot>> {
        let (mount, rule) = (self.mount(), &self.gun.rule);
        let steps = match rule.ends_falling() {
            true => MAX_TRIAL_STEPS,
            false => MAX_OPEN_STEPS,
        };
        // Many substeps make each step cost more; up to eight are usual.
        let steps = steps * (8.0 / f64::from(rule.forces.substeps)).min(1.0);
        let duration = self.gun.lifetime.min(horizon).min(steps * rule.game().dt);
        let yaw_of = |vector: Vector| mount.heading(vector.xyz()).yaw_deg;
        let mut yaw_deg = yaw_of(toward);
        let score_at = &mut |pitch_deg| {
            let mut sample = None;
            for _ in 0..MAX_YAW_ROUNDS {
                let launch = Vector::from(mount.direction(Heading { pitch_deg, yaw_deg })) * speed;
                let (value, time, [went, wanted]) = score(self.shot(launch, duration))?;
                let (x, found) = (pitch_deg, self.shot(launch, time));
                sample = Some(Sample { x, value, found });
                let error_deg = libm::remainder(yaw_of(wanted) - yaw_of(went), 360.0);
                // A large error means a shot that is nearly vertical, and no yaw helps that.
                if !(1e-7..45.0).contains(&error_deg.abs()) {
                    break;
                }
                yaw_deg =
                    yaw_of(toward) + (yaw_deg + error_deg - yaw_of(toward)).clamp(-80.0, 80.0);
            }
            sample
        };
        let [lowest, highest] = self.gun.limits.pitch_deg;
        let pitches = search::spaced(lowest, highest, PITCH_PARTS);
        search::least(score_at, pitches, u32::MAX, Effort::Coarse)
    }
}

impl Problem<'_> {
    pub fn nearest(&self, speed: f64) -> Option<Nearest> {
        let (stance, gun) = (&self.stance, self.stance.gun);
        if let Some(linear) = &gun.rule.linear {
            let mut launcher = Launcher::new(self, Some(linear), Some(speed));
            let gap_at = &mut |x| {
                let found = launcher.at(x)?;
                let value = found.gap.abs();
                Some(Sample { x, value, found })
            };
            let times = search::growing(0.01 * gun.rule.game().dt, TIME_GROWTH, gun.lifetime);
            let best = search::least(
                gap_at,
                [0.0].into_iter().chain(times),
                u32::MAX,
                Effort::Fine,
            )?;
            let (miss, shot) = (
                best.value,
                stance.shot(best.found.direction * speed, best.x),
            );
            if stance.can_fire(shot) {
                return Some(Nearest { miss, shot });
            }
        }
        // A target that sinks keeps a flight worth watching for ever; by then the gap only grows.
        let lob_time = 2.0 * (speed + stance.inherited.length()) / gun.rule.game().gravity;
        let horizon = 4.0 * (lob_time + self.natural_time());
        let best = stance.best_pitch(speed, self.offset_at(0.0), horizon, &mut |shot| {
            let approach = stance.trial(shot).closest_approach(self);
            let (time, went) = (approach.state.time, Vector::from(approach.state.position));
            Some((
                approach.miss,
                time,
                [went - stance.pivot, self.offset_at(time)],
            ))
        })?;
        let (miss, shot) = (best.value, best.found);
        Some(Nearest { miss, shot })
    }

    /// Why no direction hits at this speed.
    pub fn out_of_range(&self, speed: f64) -> Refusal {
        let (stance, rule) = (&self.stance, &self.stance.gun.rule);
        let (offset, up) = (self.offset_at(0.0), rule.up());
        let level = offset.across(up);
        if !rule.is_stable_at((stance.direction_of(level) * speed).xyz()) {
            return Refusal::Unstable;
        }
        if offset.length() < stance.gun.barrel {
            return Refusal::TooClose;
        }
        let speed_needed = self.speed_needed();
        // Under a user's forces the search follows one family of shots, and there may be others.
        let is_in_doubt = match speed_needed {
            Some(needed) => needed <= speed && rule.linear.is_none(),
            None => !rule.is_plain(),
        };
        if is_in_doubt {
            return Refusal::GaveUp;
        }
        let is_still = self.motion().is_some_and(|motion| motion.is_still());
        let toward = level
            .direction()
            .unwrap_or(rule.game().angles.yaw_zero.into());
        let reach = is_still.then(|| stance.longest_range(speed, toward, offset.dot(up)));
        let shortfall = reach.flatten().map(|reach| level.length() - reach.range);
        let short_by = shortfall.filter(|shortfall| *shortfall > 0.0);
        match short_by.or_else(|| Some(self.nearest(speed)?.miss)) {
            Some(short_by) => Refusal::OutOfRange {
                short_by,
                too_high: reach == Some(None) && offset.dot(up) > 0.0,
                speed_needed,
            },
            None => Refusal::Unstable,
        }
    }
}

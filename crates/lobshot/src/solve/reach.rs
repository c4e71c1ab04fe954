//! How far a gun reaches, and how near it comes to what it cannot.
//!
//! Under a linear rule both lie on the sphere of shots, in [`linear`](super::linear). Where that
//! shot cannot be fired, and under any other rule, they are a minimum over the pitch: a grid, then
//! Brent's method, on rough flights where the rule has them. An exact flight gives the figure.

use super::shooting::Strides;
use super::{Problem, Stance, tuning};
use crate::aim::Shot;
use crate::angles::Heading;
use crate::flight::{Flight, Segment};
use crate::limits::Limits;
use crate::obstacles::World;
use crate::question::Question;
use crate::rule::State;
use crate::rule::forces::Body;
use crate::search::{self, Effort, Sample};
use crate::vector::Vector;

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

/// How well a shot did: less is better.
struct Score {
    value: f64,
    time: f64,
    /// Where the shot was then, and where it should have been, from the pivot.
    went: Vector,
    wanted: Vector,
}

/// A search for the best pitch.
struct Sweep<'a> {
    speed: f64,
    toward: Vector,
    /// The longest flight that is of interest.
    horizon: f64,
    limits: &'a Limits,
    keeps_to_yaw_limits: bool,
    has_obstacles: bool,
    /// Whether rough flights can choose the pitch.
    may_be_rough: bool,
    yaw_error_deg: f64,
}

impl Stance<'_> {
    /// The longest shot along the level unit vector `toward`, to `height` above the pivot.
    pub fn longest_range(&self, speed: f64, toward: Vector, height: f64) -> Option<Reach> {
        if let Some(linear) = &self.gun.rule.linear {
            let reach = self.longest_on_sphere(linear, speed, toward, height)?;
            let launch = reach.shot.velocity - self.inherited;
            if self.gun.limits.allow_pitch(&self.mount(), launch) && !self.may_be_capped(reach.shot)
            {
                return Some(reach);
            }
        }
        let up = self.gun.rule.up();
        let sweep = Sweep {
            speed,
            toward,
            horizon: self.gun.lifetime,
            limits: &self.gun.limits,
            keeps_to_yaw_limits: false,
            has_obstacles: false,
            may_be_rough: self.gun.rule.ends_falling(),
            yaw_error_deg: tuning::YAW_ERROR_DEG[1],
        };
        let best = self.best_pitch(&sweep, &mut |shot, strides| {
            let (time, went) = match strides {
                Some(strides) => self.rough_landing(strides, shot, height)?,
                None => {
                    let landing = self.trial(shot).landing(self.pivot.dot(up) + height)?;
                    (landing.time, Vector::from(landing.position) - self.pivot)
                }
            };
            let (value, wanted) = (-went.dot(toward), toward);
            Some(Score {
                value,
                time,
                went: went.across(up),
                wanted,
            })
        })?;
        let (range, shot) = (-best.value, best.found);
        Some(Reach { range, shot })
    }

    /// When and where a shot comes down through `height` above the pivot.
    fn rough_landing(
        &self,
        strides: Strides<'_>,
        shot: Shot,
        height: f64,
    ) -> Option<(f64, Vector)> {
        let up = self.gun.rule.up();
        let rise = |_, body: Body| body.velocity.dot(up);
        let above = |_, body: Body| body.position.dot(up) - height;
        for [mut from, to] in self.rough_path(strides, shot) {
            if above(to.0, to.1) >= 0.0 || rise(to.0, to.1) > 0.0 {
                continue;
            }
            if above(from.0, from.1) < 0.0 && rise(from.0, from.1) > 0.0 {
                from = crossing(strides, [from, to], rise);
            }
            if above(from.0, from.1) < 0.0 {
                break;
            }
            let (time, body) = crossing(strides, [from, to], above);
            return Some((time, body.position));
        }
        None
    }

    /// The strides of a rough flight: the time and the projectile, from the pivot, at both ends.
    pub(super) fn rough_path(
        &self,
        strides: Strides<'_>,
        shot: Shot,
    ) -> impl Iterator<Item = [(f64, Body); 2]> {
        let position = self.direction_of(shot.velocity - self.inherited) * self.gun.barrel;
        let (mut from, gravity) = (
            (
                0.0,
                Body {
                    position,
                    velocity: shot.velocity,
                },
            ),
            self.gun.rule.game().gravity,
        );
        // Without drag nothing else would keep a stride shorter than the whole arc.
        let longest = (0.5 * shot.velocity.length() / gravity).min(0.25 * shot.time);
        core::iter::from_fn(move || {
            let span = strides.span(from.1).min(longest.max(0.5 * from.0));
            let span = span.max(1e-9 * longest).min(shot.time - from.0);
            let to = (from.0 + span, strides.advance(from.1, span));
            (span > 0.0).then(|| [core::mem::replace(&mut from, to), to])
        })
        .take(tuning::MAX_OPEN_STEPS as usize)
    }

    /// One of many flights, whose cost is bounded.
    pub(super) fn trial(&self, shot: Shot) -> Flight<'_> {
        let mut flight = self.flight(shot);
        flight.substep_budget = tuning::MAX_LANDING_STEPS;
        flight
    }

    /// The allowed pitch whose shot has the least score. `score` flies roughly if it is given strides.
    fn best_pitch(
        &self,
        sweep: &Sweep<'_>,
        score: &mut dyn FnMut(Shot, Option<Strides<'_>>) -> Option<Score>,
    ) -> Option<Sample<Shot>> {
        let (mount, rule) = (self.mount(), &self.gun.rule);
        let steps = match rule.ends_falling() {
            true => tuning::MAX_LANDING_STEPS,
            false => tuning::MAX_OPEN_STEPS,
        };
        // Many substeps make each step cost more; up to eight are usual.
        let steps = steps * (8.0 / f64::from(rule.forces.substeps)).min(1.0);
        let duration = sweep.horizon.min(steps * rule.game().dt);
        let yaw_of = |vector: Vector| mount.heading(vector.xyz()).yaw_deg;
        let straight_deg = yaw_of(sweep.toward);
        let mut score_at = |pitch_deg, yaw_deg: &mut f64, rounds, strides: Option<Strides<'_>>| {
            let mut sample = None;
            for _ in 0..rounds {
                let mut heading = Heading {
                    pitch_deg,
                    yaw_deg: *yaw_deg,
                };
                if sweep.keeps_to_yaw_limits {
                    heading = sweep.limits.clamp(heading);
                }
                let launch = Vector::from(mount.direction(heading)) * sweep.speed;
                let Score {
                    value,
                    time,
                    went,
                    wanted,
                } = score(self.shot(launch, duration), strides)?;
                let (x, found) = (pitch_deg, self.shot(launch, time));
                sample = Some(Sample { x, value, found });
                let error_deg = libm::remainder(yaw_of(wanted) - yaw_of(went), 360.0);
                let enough = if strides.is_some_and(|strides| strides.are_rough()) {
                    tuning::YAW_ERROR_DEG[0]
                } else {
                    sweep.yaw_error_deg
                };
                // A large error means a shot that is nearly vertical, and no yaw helps that.
                if !(enough..45.0).contains(&error_deg.abs()) {
                    break;
                }
                *yaw_deg = straight_deg + (*yaw_deg + error_deg - straight_deg).clamp(-80.0, 80.0);
            }
            sample
        };
        let [lowest, highest] = sweep.limits.pitch_deg;
        let pitches = || {
            search::spaced(
                lowest,
                highest,
                tuning::PITCH_PARTS[usize::from(sweep.has_obstacles)],
            )
        };
        let (mut yaw_deg, rounds) = (straight_deg, tuning::MAX_YAW_ROUNDS);
        if let Some(strides) = Strides::of(self).filter(|_| sweep.may_be_rough) {
            let rough = &mut |pitch_deg| score_at(pitch_deg, &mut yaw_deg, 2, Some(strides));
            let best = search::least(rough, pitches(), u32::MAX, Effort::Coarse)?;
            score_at(best.x, &mut yaw_deg, rounds, Some(strides));
            // On the edge of an obstacle, of the lifetime or of the highest climb, the exact flight
            // may not arrive.
            let asides = tuning::PITCHES_ASIDE_DEG.iter();
            let exact = asides
                .take(if sweep.has_obstacles { usize::MAX } else { 1 })
                .find_map(|aside| {
                    let pitch_deg = (best.x + aside).clamp(lowest, highest);
                    let exact = score_at(pitch_deg, &mut yaw_deg, rounds, strides.exact())?;
                    let slack = tuning::JUMP * sweep.toward.length();
                    (!sweep.has_obstacles || exact.value < best.value + slack).then_some(exact)
                });
            if exact.is_some() {
                return exact;
            }
        }
        let exact = &mut |pitch_deg| score_at(pitch_deg, &mut yaw_deg, rounds, None);
        search::least(exact, pitches(), u32::MAX, Effort::Coarse)
    }
}

/// Where `value`, whose sign differs at the ends of a stride, is zero.
fn crossing(
    strides: Strides<'_>,
    [from, to]: [(f64, Body); 2],
    value: impl Fn(f64, Body) -> f64,
) -> (f64, Body) {
    let sample = |(x, found): (f64, Body)| Sample {
        x,
        value: value(x, found),
        found,
    };
    let ends = [sample(from), sample(to)];
    let share = if strides.are_rough() { 1e-6 } else { 1e-10 };
    let goal = share * (ends[0].value - ends[1].value).abs();
    let within = &mut |time| Some(sample((time, strides.advance(from.1, time - from.0))));
    let root = search::root(within, ends, goal);
    (root.x, root.found)
}

impl Problem<'_> {
    /// The shot of this speed that the question allows, and that comes nearest to the target.
    pub fn nearest(&self, speed: f64, question: &mut Question<'_>) -> Option<Nearest> {
        let (stance, gun) = (&self.stance, self.stance.gun);
        let lifetime = stance.lifetime(question);
        let in_open_air = match (&gun.rule.linear, &question.world) {
            (Some(linear), _) => Some(self.nearest_on_sphere(linear, speed, lifetime)?)
                .filter(|nearest| !stance.may_be_capped(nearest.shot)),
            (None, Some(_)) if gun.rule.ends_falling() => {
                let mut open = question.by_ref();
                open.world = None;
                self.nearest(speed, &mut open)
            }
            _ => None,
        };
        if let Some(nearest) = in_open_air
            && self
                .verdict_up_to(f64::INFINITY, nearest.shot, question)
                .is_ok()
        {
            return Some(nearest);
        }
        // A target that sinks keeps a flight worth watching for ever; by then the gap only grows.
        let lob_time = 2.0 * (speed + stance.inherited.length()) / self.pull().length();
        let sweep = Sweep {
            speed,
            toward: self.offset_at(0.0),
            horizon: lifetime.min(4.0 * (lob_time + self.natural_time())),
            limits: if question.heeds_limits {
                &gun.limits
            } else {
                &Limits::NONE
            },
            keeps_to_yaw_limits: true,
            has_obstacles: question.world.is_some(),
            // Only round a planet are strides short enough for their chords to stand for the path.
            may_be_rough: match gun.rule.is_plain() {
                true => gun.rule.ends_falling() && question.world.is_none(),
                false => gun.rule.has_planet(),
            },
            yaw_error_deg: 10.0 * tuning::YAW_ERROR_DEG[0],
        };
        let best = stance.best_pitch(&sweep, &mut |mut shot, strides| {
            let (time, went) = match strides {
                Some(strides) => self.rough_approach(strides, shot, question.by_ref().world),
                None => {
                    let mut approach = stance.trial(shot).closest_approach(self);
                    shot.time = approach.state.time;
                    let world = question.world.as_deref_mut();
                    if let Some(touch) =
                        world.and_then(|world| world.first_touch(&stance.trial(shot)))
                    {
                        shot.time = touch.time;
                        approach = stance.trial(shot).closest_approach(self);
                    }
                    (
                        approach.state.time,
                        Vector::from(approach.state.position) - stance.pivot,
                    )
                }
            };
            let wanted = self.offset_at(time);
            let value = (wanted - went).length();
            value.is_finite().then_some(Score {
                value,
                time,
                went,
                wanted,
            })
        })?;
        let (miss, shot) = (best.value, best.found);
        Some(Nearest { miss, shot })
    }

    /// When and where a shot comes nearest to the target.
    pub(super) fn rough_approach(
        &self,
        strides: Strides<'_>,
        shot: Shot,
        mut world: Option<&mut dyn World>,
    ) -> (f64, Vector) {
        let up = self.stance.gun.rule.up();
        let gap = |(time, body): (f64, Body)| self.offset_at(time) - body.position;
        let closing =
            |time, body: Body| gap((time, body)).dot(body.velocity - self.velocity_at(time));
        let stays_up = self.stance.gun.rule.ends_falling()
            && self
                .motion
                .is_some_and(|motion| up.dot(motion.acceleration.into()) >= 0.0);
        let mut best = (f64::INFINITY, 0.0, Vector::ZERO);
        for [from, mut to] in self.stance.rough_path(strides, shot) {
            let touch = world.as_deref_mut().and_then(|world| {
                let [from, to] =
                    [from, to].map(|(time, body)| State::of(strides.placed(body), time));
                world.touch(Segment { from, to }, world.radius())
            });
            if let Some((touch, _)) = touch {
                to = (touch.time, strides.advance(from.1, touch.time - from.0));
            }
            let passes = closing(from.0, from.1) > 0.0 && closing(to.0, to.1) <= 0.0;
            for (time, body) in [
                from,
                if passes {
                    crossing(strides, [from, to], closing)
                } else {
                    to
                },
            ] {
                let miss = gap((time, body)).length();
                if miss < best.0 {
                    best = (miss, time, body.position);
                }
            }
            let sinks_away = up.dot(to.1.velocity) < up.dot(self.velocity_at(to.0)).min(0.0);
            let is_past = sinks_away && gap(to).dot(up) > 0.0 && closing(to.0, to.1) <= 0.0;
            if touch.is_some() || (stays_up && is_past) {
                break;
            }
        }
        (best.1, best.2)
    }
}

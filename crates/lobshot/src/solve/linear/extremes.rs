//! The longest, the nearest and the slowest shot of a linear rule. Each is a minimum over the flight
//! time of something on the sphere of shots, and is found as a root of its slope.

use crate::aim::Shot;
use crate::lanes::Real;
use crate::rule::linear::Linear;
use crate::search::{self, Sample};
use crate::solve::{Nearest, Problem, Reach, Stance, tuning};
use crate::vector::Vector;

/// A function of the flight time, at one time.
#[derive(Clone, Copy)]
struct Probe {
    time: f64,
    value: f64,
    /// Any number with the sign of the value's derivative.
    slope: f64,
    /// From the sphere's centre to where the shot should go.
    toward: Vector,
}

impl Stance<'_> {
    /// The farthest point of the level line that any sphere of shots cuts.
    pub(in crate::solve) fn longest_on_sphere(
        &self,
        linear: &Linear,
        speed: f64,
        toward: Vector,
        height: f64,
    ) -> Option<Reach> {
        let (gun, line) = (self.gun, self.gun.rule.up() * height);
        let range_at = |time| {
            let ([centre, drift], [travel, travel_rate]) = linear.sphere(self.inherited, time);
            let (radius, to_line) = (gun.barrel + speed * travel, (line - centre).across(toward));
            let square = radius * radius - to_line.dot(to_line);
            let half_chord = Real::sqrt(square.max(0.0));
            // Spheres that miss the line still show the search which way it lies.
            let widening = radius * speed * travel_rate + to_line.dot(drift);
            Probe {
                time,
                value: match square >= 0.0 {
                    true => -(centre.dot(toward) + half_chord),
                    false => f64::MAX,
                },
                slope: -(widening + drift.dot(toward) * half_chord),
                toward: to_line + toward * half_chord,
            }
        };
        let is_calm = (self.inherited, linear.wind) == (Vector::ZERO, Vector::ZERO);
        let guess = is_calm.then(|| speed / gun.rule.game().gravity);
        let best = self.least(linear, &range_at, guess, gun.lifetime)?;
        (best.value < f64::MAX).then(|| Reach {
            range: -best.value,
            shot: self.shot(self.direction_of(best.toward) * speed, best.time),
        })
    }

    /// The least of `function` up to the time `last`. With a `guess`, it must have only one dip.
    fn least(
        &self,
        linear: &Linear,
        function: &dyn Fn(f64) -> Probe,
        guess: Option<f64>,
        last: f64,
    ) -> Option<Probe> {
        let first = (tuning::FIRST_SPHERE * self.gun.rule.game().dt).min(last);
        let mut search = Search {
            function,
            best: None,
            last,
        };
        let mut near = search.at(guess.map_or(0.0, |guess| guess.max(first).min(last)));
        let growth = match guess.is_some() && near.value > 0.0 {
            true => 1.0 / tuning::SPHERE_TIME_GROWTH,
            false => tuning::SPHERE_TIME_GROWTH,
        };
        loop {
            let time = (near.x * growth).max(first).min(last);
            if time == near.x {
                return search.best;
            }
            let far = search.at(time);
            let ends = if growth > 1.0 {
                [near, far]
            } else {
                [far, near]
            };
            if is_dip(ends) {
                search.bottom(ends, linear.dt);
                if guess.is_some() {
                    return search.best;
                }
            }
            near = far;
        }
    }
}

/// A search that remembers the least value that it has seen.
struct Search<'a> {
    function: &'a dyn Fn(f64) -> Probe,
    best: Option<Probe>,
    last: f64,
}

/// The slope at one time, with the function's value as what was found.
type Slope = Sample<f64>;

fn is_dip([early, late]: [Slope; 2]) -> bool {
    early.value <= 0.0 && late.value > 0.0
}

impl Search<'_> {
    fn at(&mut self, time: f64) -> Slope {
        let probe = (self.function)(time);
        if probe.value.is_finite() && self.best.is_none_or(|best| probe.value < best.value) {
            self.best = Some(probe);
        }
        Sample {
            x: time,
            value: probe.slope,
            found: probe.value,
        }
    }

    /// Where the slope between `ends` is within this `share` of its whole change from zero.
    fn level(&mut self, ends: [Slope; 2], share: f64) -> Slope {
        let goal = share * (ends[1].value - ends[0].value);
        search::root(&mut |time| Some(self.at(time)), ends, goal)
    }

    /// Visits the bottom of a dip. The slope jumps where a step of length `dt` ends, so the last
    /// few steps are searched one by one.
    fn bottom(&mut self, ends: [Slope; 2], dt: f64) {
        if dt == 0.0 {
            self.level(ends, tuning::LEVEL_SLOPE);
            return;
        }
        let middle = Real::floor(self.level(ends, dt / (ends[1].x - ends[0].x)).x / dt);
        let in_middle = self.least_in_step(middle, dt);
        for side in [-1.0, 1.0] {
            let mut least = in_middle;
            for count in 1..=tuning::MAX_STEPS_ASIDE {
                let next = self.least_in_step(middle + side * f64::from(count), dt);
                if next >= least {
                    break;
                }
                least = next;
            }
        }
    }

    fn least_in_step(&mut self, step: f64, dt: f64) -> f64 {
        // Rounding must not move an end into the next step.
        let inset = 8.0 * f64::EPSILON * (step + 1.0);
        let times = [step + inset, step + 1.0 - inset].map(|steps| steps * dt);
        if !(0.0..self.last).contains(&times[0]) {
            return f64::INFINITY;
        }
        let ends = times.map(|time| self.at(time.min(self.last)));
        match is_dip(ends) {
            true => self.level(ends, tuning::LEVEL_SLOPE).found,
            false => ends[0].found.min(ends[1].found),
        }
    }
}

impl Problem<'_> {
    /// The shot of this speed that comes nearest to the target within `lifetime`.
    pub(in crate::solve) fn nearest_on_sphere(
        &self,
        linear: &Linear,
        speed: f64,
        lifetime: f64,
    ) -> Option<Nearest> {
        let (stance, barrel) = (&self.stance, self.stance.gun.barrel);
        let is_outside = self.offset_at(0.0).length() >= barrel;
        let side = if is_outside { 1.0 } else { -1.0 };
        let gap_at = |time| {
            let (toward, [distance, receding], [travel, travel_rate]) = self.seen(linear, time);
            Probe {
                time,
                value: side * (distance - barrel - speed * travel),
                slope: side * (receding - speed * travel_rate),
                toward,
            }
        };
        let guess = (is_outside && self.is_slow_beside(speed)).then(|| self.natural_time());
        let (start, mut best) = (gap_at(0.0), stance.least(linear, &gap_at, guess, lifetime)?);
        if best.value < 0.0 {
            let sample = |found: Probe| Sample {
                x: found.time,
                value: found.value,
                found,
            };
            let gap_at = &mut |time| Some(sample(gap_at(time)));
            best = search::root(gap_at, [start, best].map(sample), 0.0).found;
        } else if start.value <= best.value {
            best = start;
        }
        Some(Nearest {
            miss: best.value.abs(),
            shot: stance.shot(stance.direction_of(best.toward) * speed, best.time),
        })
    }

    /// The slowest of all shots, if the rule is linear and that shot is where a low and a high arc
    /// meet, before `lifetime`, and there are no others.
    pub(in crate::solve) fn slowest_on_sphere(&self, lifetime: f64) -> Option<Shot> {
        let (stance, barrel) = (&self.stance, self.stance.gun.barrel);
        let linear = (stance.gun.rule.linear.as_ref()).filter(|_| self.is_slow_beside(f64::MAX))?;
        let speed_at = |time| {
            let (toward, [distance, receding], [travel, travel_rate]) = self.seen(linear, time);
            Probe {
                time,
                value: (distance - barrel) / travel,
                slope: receding * travel - (distance - barrel) * travel_rate,
                toward,
            }
        };
        let (natural_time, distance) = (self.natural_time(), self.offset_at(0.0).length());
        let best = stance.least(linear, &speed_at, Some(natural_time), lifetime)?;
        let shot = stance.shot(stance.direction_of(best.toward) * best.value, best.time);
        let is_thrown = distance > barrel && best.value * natural_time > tuning::JUMP * distance;
        let is_plain = is_thrown && best.time < lifetime && self.is_slow_beside(best.value);
        (is_plain && !stance.may_be_capped(shot)).then_some(shot)
    }

    /// The target from the sphere's centre, how far that is, and A. Both numbers have their rates.
    fn seen(&self, linear: &Linear, time: f64) -> (Vector, [f64; 2], [f64; 2]) {
        let ([centre, drift], travel) = linear.sphere(self.stance.inherited, time);
        let toward = self.offset_at(time) - centre;
        let distance = toward.length();
        let receding = toward.dot(self.velocity_at(time) - drift) / distance.max(f64::MIN_POSITIVE);
        (toward, [distance, receding], travel)
    }

    /// Whether a target beyond the muzzle has at most two arcs at this speed: it is steady, nothing
    /// moves fast beside the shot, and it does not sink so fast that falling shots meet it again.
    fn is_slow_beside(&self, speed: f64) -> bool {
        let (rule, forces) = (&self.stance.gun.rule, &self.stance.gun.rule.forces);
        self.motion.is_some_and(|motion| {
            let [target, shooter] =
                [motion.velocity.into(), self.stance.inherited].map(|own| own - forces.wind);
            let sinking = -target.dot(rule.up());
            (motion.acceleration == [0.0; 3] && rule.ends_falling())
                && target.length() + shooter.length() < tuning::SLOW * speed
                && 2.0 * sinking * forces.drag_rate < rule.game().gravity
        })
    }
}

//! A target that follows waypoints.

use alloc::sync::Arc;
use alloc::vec::Vec;

use crate::input::{self, InputError};
use crate::target::{Moving, Target};
use crate::vector::{Coordinates, Vector};

/// A target that goes in straight lines from waypoint to waypoint, and then stays at the last.
///
/// At a fixed speed it is solved leg by leg, so no corner is cut and no arc is lost. Other requests,
/// and rules with forces of your own, sample it like a [`Path`](crate::Path). Making one allocates;
/// [`Route::after`] and a clone share its waypoints.
///
/// ```
/// use lobshot::{Gun, Route, Target, games};
///
/// let road = Route::new(&[[40.0, 0.0, -9.0], [40.0, 0.0, 0.0], [10.0, 0.0, 0.0]], 3.0)?;
/// let walker = road.after(2.5); // it set out 2.5 s ago, and turns the corner in 0.5 s
/// let gun = Gun::builder(games::scripted()).speed(30.0).build()?;
/// let shot = gun.aim([0.0, 2.0, 20.0], &walker).low()?;
/// assert!(walker.position_at(shot.time())[0] < 38.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Route {
    course: Arc<Course>,
    /// The waypoints' time now, and how fast that time passes.
    clock: f64,
    pace: f64,
    end: End,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum End {
    Stays,
    Loops,
    Vanishes,
}

#[derive(Debug, PartialEq)]
struct Course {
    /// Times and places. The first place comes once more at the end, for a loop.
    waypoints: Vec<(f64, Vector)>,
    /// The corners of the box round them.
    bounds: [[f64; 3]; 2],
    top_speed: f64,
}

/// A stretch of a route, with times from now.
#[derive(Clone, Copy)]
pub(crate) struct Leg {
    /// The steady motion that agrees with the route between those times.
    pub motion: Moving,
    pub times: [f64; 2],
}

impl Route {
    /// A target that is at the first of `points` now, and walks through them at `speed`, in units
    /// per time.
    pub fn new(points: &[impl Coordinates], speed: f64) -> Result<Self, InputError> {
        let speed = input::positive("the route's speed", speed)?;
        let mut waypoints: Vec<(f64, Vector)> = Vec::with_capacity(points.len() + 1);
        for point in points {
            let point = input::vector("each waypoint", point.xyz())?;
            let (before, from) = waypoints.last().copied().unwrap_or((0.0, point));
            let time = before + (point - from).length() / speed;
            if waypoints.is_empty() || time > before {
                waypoints.push((time, point));
            }
        }
        Self::of(waypoints)
    }

    /// A target that passes each point at its time from now, so that it can hurry or wait. Until the
    /// first time it is at the first point.
    pub fn timed(waypoints: &[(f64, impl Coordinates)]) -> Result<Self, InputError> {
        let mut checked: Vec<(f64, Vector)> = Vec::with_capacity(waypoints.len() + 1);
        for (time, point) in waypoints {
            let name = "each waypoint's time";
            if checked
                .last()
                .is_some_and(|(last, _)| *time < last + 1e-9 || time == last)
            {
                return Err(InputError::new(name, *time, "later than the one before"));
            }
            let point = input::vector("each waypoint", point.xyz())?;
            checked.push((input::number(name, *time)?, point));
        }
        Self::of(checked)
    }

    fn of(mut waypoints: Vec<(f64, Vector)>) -> Result<Self, InputError> {
        let (Some(&(_, first)), Some(&(end, last))) = (waypoints.first(), waypoints.last()) else {
            return Err(InputError::new("the number of waypoints", 0.0, "1 or more"));
        };
        let speeds = waypoints
            .array_windows()
            .map(|[(start, from), (end, to)]| (*to - *from).length() / (end - start));
        let top_speed = speeds.fold(0.0, f64::max);
        let way_back = (first - last).length() / top_speed.max(f64::MIN_POSITIVE);
        let bounds = [f64::min, f64::max].map(|pick| {
            let along = |axis: usize| waypoints.iter().map(move |(_, point)| point.xyz()[axis]);
            core::array::from_fn(|axis| along(axis).fold(first.xyz()[axis], pick))
        });
        waypoints.push((end + way_back, first));
        let course = Course {
            waypoints,
            bounds,
            top_speed,
        };
        Ok(Self {
            course: Arc::new(course),
            clock: 0.0,
            pace: 1.0,
            end: End::Stays,
        })
    }

    /// Goes from the last waypoint back to the first, at the speed of the fastest leg, and round
    /// again for ever.
    #[must_use]
    pub fn looping(mut self) -> Self {
        // A route that never moves has nothing to go round.
        let moves = self.course.top_speed > 0.0;
        self.end = if moves { End::Loops } else { End::Stays };
        self
    }

    /// Is gone at the last waypoint, so that no shot is aimed to arrive later.
    #[must_use]
    pub fn vanishing(mut self) -> Self {
        self.end = End::Vanishes;
        self
    }

    /// The same target, `time` later.
    #[must_use]
    pub fn after(&self, time: f64) -> Self {
        Self {
            clock: self.clock + self.pace * time,
            ..self.clone()
        }
    }

    /// Goes on from where it is now, `factor` times as fast; 0 stops it. Aiming refuses a negative
    /// factor.
    #[must_use]
    pub fn paced(mut self, factor: f64) -> Self {
        self.pace *= input::not_negative("the pace", factor).unwrap_or(f64::NAN);
        self
    }

    /// The time from now until it reaches the last waypoint: negative once it has, and infinite if
    /// it loops or has stopped short.
    pub fn time_left(&self) -> f64 {
        let left = self
            .waypoints()
            .last()
            .map_or(0.0, |(time, _)| time - self.clock);
        match self.end {
            End::Loops => f64::INFINITY,
            _ if left == 0.0 => 0.0,
            _ => left / self.pace,
        }
    }

    pub(crate) fn top_speed(&self) -> f64 {
        self.course.top_speed * self.pace
    }

    /// A height along `up` that it is never below.
    pub(crate) fn floor(&self, up: Vector) -> f64 {
        let [min, max] = self
            .course
            .bounds
            .map(|corner| up.times_each(corner.into()));
        min.x.min(max.x) + min.y.min(max.y) + min.z.min(max.z)
    }

    fn waypoints(&self) -> &[(f64, Vector)] {
        let all = &self.course.waypoints;
        &all[..all.len() - usize::from(self.end != End::Loops)]
    }

    /// The waypoints' time at `time` from now, within a loop's first round, and the index of the
    /// waypoint that comes next.
    fn progress(&self, time: f64) -> (f64, usize) {
        let (waypoints, mut clock) = (self.waypoints(), self.clock + self.pace * time);
        let (first, last) = (waypoints[0].0, waypoints[waypoints.len() - 1].0);
        if self.end == End::Loops && clock >= last {
            clock = first + libm::fmod(clock - first, last - first);
        }
        (clock, waypoints.partition_point(|(time, _)| *time <= clock))
    }

    /// The way to the waypoint `next`, if the waypoints' time is `clock` now.
    fn leg(&self, clock: f64, next: usize) -> Leg {
        let waypoints = self.waypoints();
        let (start, from) = waypoints[next.saturating_sub(1)];
        let (end, to) = waypoints
            .get(next)
            .copied()
            .unwrap_or((f64::INFINITY, from));
        let rate = if end > start {
            1.0 / (end - start)
        } else {
            0.0
        };
        let velocity = (to - from) * rate;
        let position = from + velocity * (clock - start);
        let start = if next == 0 { clock } else { start };
        Leg {
            motion: Moving::new(position.xyz(), (velocity * self.pace).xyz()),
            times: [
                ((start - clock) / self.pace).max(0.0),
                (end - clock) / self.pace,
            ],
        }
    }

    /// Its legs from `delay` on, with their times counted from then. A loop has no last one.
    pub(crate) fn legs(&self, delay: f64) -> impl Iterator<Item = Leg> {
        let waypoints = self.waypoints();
        let round = waypoints[waypoints.len() - 1].0 - waypoints[0].0;
        let onward = move |&(clock, next): &(f64, usize)| match self.end {
            _ if self.pace == 0.0 => None,
            End::Loops if next + 1 >= waypoints.len() => Some((clock - round, 1)),
            _ => (next < waypoints.len()).then_some((clock, next + 1)),
        };
        core::iter::successors(Some(self.progress(delay)), onward)
            .map(|(clock, next)| self.leg(clock, next))
    }
}

impl Target for Route {
    fn position_at(&self, time: f64) -> [f64; 3] {
        let (clock, next) = self.progress(time);
        self.leg(clock, next).motion.position
    }

    fn gone_after(&self) -> Option<f64> {
        (self.end == End::Vanishes).then(|| self.time_left())
    }

    fn route(&self) -> Option<&Route> {
        Some(self)
    }
}

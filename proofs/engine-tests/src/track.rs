//! Where an engine put a body. Nothing here comes from the solver.

use std::array;

use lobshot::Target;

/// A body's positions at the launch and after each step.
#[derive(Clone, Debug, PartialEq)]
pub struct Track {
    /// The length of the engine's step, in seconds.
    pub dt: f64,
    /// In the engine's own unit of length and axes.
    pub positions: Vec<[f64; 3]>,
}

impl Track {
    /// The distance from `target`, `time` seconds after the launch. The body moves in a
    /// straight line from step to step.
    ///
    /// # Panics
    /// If the track ends before that time.
    pub fn miss_at(&self, time: f64, target: impl Target) -> f64 {
        let steps = time / self.dt;
        let (from, to) = (steps.floor() as usize, steps.ceil() as usize);
        let place = between(self.positions[from], self.positions[to], steps.fract());
        distance(place, target.position_at(time))
    }

    /// The least distance from a still `target`, at any time.
    pub fn nearest_to(&self, target: [f64; 3]) -> f64 {
        let gaps = self.positions.array_windows().map(|&[from, to]| {
            let along = difference(from, to);
            let fraction = dot(difference(from, target), along) / dot(along, along);
            distance(between(from, to, fraction.clamp(0.0, 1.0)), target)
        });
        gaps.fold(f64::INFINITY, f64::min)
    }
}

fn distance(from: [f64; 3], to: [f64; 3]) -> f64 {
    let gap = difference(from, to);
    dot(gap, gap).sqrt()
}

fn between(from: [f64; 3], to: [f64; 3], fraction: f64) -> [f64; 3] {
    array::from_fn(|axis| from[axis] + (to[axis] - from[axis]) * fraction)
}

fn difference(from: [f64; 3], to: [f64; 3]) -> [f64; 3] {
    array::from_fn(|axis| to[axis] - from[axis])
}

fn dot(a: [f64; 3], b: [f64; 3]) -> f64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

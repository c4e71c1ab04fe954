//! The fastest path: a stepped linear rule, with shooter, target and air all still.
//!
//! After n steps a shot is somewhere on a sphere of radius R(n), whose centre has dropped by D(n).
//! A target at distance r and height y is inside when R² − D² − 2·y·D > r², and the steps at which
//! it is form one run. The run's ends are the two arcs. They are found by comparing 16 tabulated
//! steps at a time in `f32`, coarse rungs first; each end's step is then solved exactly as a
//! quadratic in `f64`, which also shows up any step that `f32` misjudged.

use alloc::boxed::Box;
use alloc::vec::Vec;

use fearless_simd::{Simd, SimdBase, SimdMask, f32x16};

use crate::lanes::{Real, WIDTH, Wide, with_simd};
use crate::rule::Rule;
use crate::rule::linear::Linear;
use crate::solve::kernel::Lanes;
use crate::vector::Vector;

const ROW: usize = 16;
const TOP_RUNGS: usize = 2 * ROW;
/// What three levels can tell apart.
const MAX_STEPS: usize = (TOP_RUNGS - 1) * ROW * ROW;
/// The table lasts until the highest shot is this many times its apex below the pivot.
const DEPTH_IN_APEXES: f64 = 2.0;

#[derive(Clone, Debug)]
pub(crate) struct Ladder {
    /// D and R after each step.
    spheres: Vec<[f64; 2]>,
    top: [Row; 2],
    /// After each top rung, every 16th step. Empty if those rungs are at most 16 steps apart.
    middle: Vec<Row>,
    middle_rungs_per_top_rung: u32,
    /// After each rung of the level above, every step.
    bottom: Vec<Row>,
    steps_per_bottom_row: u32,
    up: Vector,
    speed: f64,
    dt: f64,
}

/// R² − D² and 2·D at 16 steps, the rungs.
#[derive(Clone, Debug)]
#[repr(align(64))]
struct Row {
    level_reach_squared: [f32; ROW],
    twice_drop: [f32; ROW],
}

impl Row {
    fn new(spheres: &[[f64; 2]], first: usize, stride: usize) -> Self {
        // A row may run past the end, where nothing is inside.
        let rung = |rung| *spheres.get(first + rung * stride).unwrap_or(&[f64::NAN; 2]);
        let rungs: [[f64; 2]; ROW] = core::array::from_fn(rung);
        Self {
            level_reach_squared: rungs
                .map(|[drop, radius]| ((radius - drop) * (radius + drop)) as f32),
            twice_drop: rungs.map(|[drop, _]| (2.0 * drop) as f32),
        }
    }

    /// A row of rungs `stride` apart after every `spacing` steps.
    fn after_every(spacing: usize, spheres: &[[f64; 2]], stride: usize) -> Vec<Self> {
        let starts = (0..spheres.len()).step_by(spacing);
        starts
            .map(|start| Self::new(spheres, start + stride, stride))
            .collect()
    }

    /// A bit for each rung, set where the target is inside the sphere.
    #[inline(always)]
    fn inside<S: Simd>(&self, [height, distance_squared]: [f32x16<S>; 2]) -> u32 {
        let reach = f32x16::from_slice(height.simd, &self.level_reach_squared);
        let twice_drop = f32x16::from_slice(height.simd, &self.twice_drop);
        let is_inside = distance_squared.simd_lt(reach - twice_drop * height);
        is_inside.to_bitmask() as u32
    }
}

/// From the last rungs before each end of the run, to the same on the level of `rows`.
#[inline(always)]
fn narrow<S: Simd>(
    rows: &[Row],
    rungs_per_row: u32,
    [low, high]: [u32; 2],
    target: [f32x16<S>; 2],
) -> [u32; 2] {
    [
        low * rungs_per_row + rows[low as usize].inside(target).trailing_zeros(),
        high * rungs_per_row + rows[high as usize].inside(target).trailing_ones(),
    ]
}

impl Ladder {
    pub fn new(rule: &Rule, linear: &Linear, speed: f64, barrel: f64) -> Option<Box<Self>> {
        let gravity = linear.gravity.length();
        if linear.dt == 0.0 || linear.wind != Vector::ZERO || gravity == 0.0 {
            return None;
        }
        let needed = steps_needed(linear, speed, barrel)?.div_ceil(TOP_RUNGS - 1);
        let stride = if needed > ROW {
            needed.next_multiple_of(ROW)
        } else {
            needed
        };
        let steps = stride * (TOP_RUNGS - 1);
        let (mut sphere, mut velocities) = ([0.0, barrel], [0.0, speed]);
        let mut spheres = Vec::with_capacity(steps + 1);
        for _ in 0..=steps {
            spheres.push(sphere);
            let [fall, outward] = velocities;
            sphere[0] += linear.travel_per_velocity * fall + linear.travel_per_gravity * gravity;
            sphere[1] += linear.travel_per_velocity * outward;
            let keep = 1.0 - linear.loss;
            velocities = [
                keep * fall + linear.gain_per_gravity * gravity,
                keep * outward,
            ];
        }
        // The fastest shots are the first moment's and the one fired straight down.
        let fastest = speed.max(velocities[0] + velocities[1]) + gravity * linear.dt;
        if rule
            .forces
            .speed_cap
            .is_some_and(|cap| fastest >= cap.speed())
        {
            return None;
        }
        Some(Box::new(Self {
            top: [0, ROW * stride].map(|first| Row::new(&spheres, first, stride)),
            middle: match stride > ROW {
                true => Row::after_every(stride, &spheres, ROW),
                false => Vec::new(),
            },
            middle_rungs_per_top_rung: (stride / ROW) as u32,
            bottom: Row::after_every(stride.min(ROW), &spheres, 1),
            steps_per_bottom_row: stride.min(ROW) as u32,
            spheres,
            up: rule.up(),
            speed,
            dt: linear.dt,
        }))
    }

    #[inline]
    pub(in crate::solve) fn solve_one(&self, offset: Vector) -> Option<[Lanes<f64>; 2]> {
        let target = [offset.dot(self.up), offset.dot(offset)];
        let narrowed = [target[0] as f32, target[1] as f32];
        let steps = with_simd!(simd => self.find_steps(simd, narrowed));
        let (low, high) = (steps as u16, (steps >> 16) as u16);
        (steps != 0).then(
            #[inline(always)]
            || {
                [
                    self.solve_step(offset, target, low.into(), *self.ends_of(low), 1.0),
                    self.solve_step(offset, target, high.into(), *self.ends_of(high), -1.0),
                ]
            },
        )
    }

    #[inline(always)]
    fn ends_of(&self, step: u16) -> &[[f64; 2]; 2] {
        let ends = self.spheres.get(usize::from(step)..usize::from(step) + 2);
        ends.and_then(<[_]>::first_chunk)
            .unwrap_or(&[[f64::NAN; 2]; 2])
    }

    #[inline(always)]
    pub(in crate::solve) fn solve_wide<S: Simd>(
        &self,
        simd: S,
        offset: Vector<Wide<S>>,
    ) -> [Lanes<Wide<S>>; 2] {
        let target = [offset.dot(self.up.splat(offset.x)), offset.dot(offset)];
        let narrowed = [target[0].to_array(), target[1].to_array()];
        let mut steps = [[0; WIDTH]; 2];
        for lane in 0..WIDTH {
            let found = self.find_steps(simd, [narrowed[0][lane] as f32, narrowed[1][lane] as f32]);
            (steps[0][lane], steps[1][lane]) = (found as u16, (found >> 16) as u16);
        }
        let mut high = self.solve_steps(offset, target, &steps[1], -1.0);
        // Where no steps were found, both are step 0.
        high.is_solved &= high.time.splat(self.dt).below(high.time);
        [self.solve_steps(offset, target, &steps[0], 1.0), high]
    }

    #[inline(always)]
    fn solve_steps<S: Simd>(
        &self,
        offset: Vector<Wide<S>>,
        target: [Wide<S>; 2],
        steps: &[u16; WIDTH],
        side: f64,
    ) -> Lanes<Wide<S>> {
        let simd = offset.x.simd;
        let pairs: [_; WIDTH] = core::array::from_fn(
            #[inline(always)]
            |lane| self.ends_of(steps[lane]),
        );
        let from = [
            Wide::from_fn(simd, |lane| pairs[lane][0][0]),
            Wide::from_fn(simd, |lane| pairs[lane][0][1]),
        ];
        let to = [
            Wide::from_fn(simd, |lane| pairs[lane][1][0]),
            Wide::from_fn(simd, |lane| pairs[lane][1][1]),
        ];
        let step = Wide::from_fn(simd, |lane| steps[lane].into());
        self.solve_step(offset, target, step, [from, to], side)
    }

    /// The steps in which the sphere takes the target in and lets it out, as the low and high halves
    /// of one number, which a call returns in a register. It is 0 where the top rungs don't show
    /// both: near the edge of range, within the barrel, or far below.
    #[inline(always)]
    fn find_steps<S: Simd>(&self, simd: S, [height, square]: [f32; 2]) -> u32 {
        let target = [f32x16::splat(simd, height), f32x16::splat(simd, square)];
        let inside = self.top[0].inside(target) | self.top[1].inside(target) << ROW;
        if inside == 0 || inside & (1 | 1 << (TOP_RUNGS - 1)) != 0 {
            return 0;
        }
        let mut rungs = [inside.trailing_zeros() - 1, inside.ilog2()];
        if !self.middle.is_empty() {
            rungs = narrow(&self.middle, self.middle_rungs_per_top_rung, rungs, target);
        }
        let [low, high] = narrow(&self.bottom, self.steps_per_bottom_row, rungs, target);
        low | high << 16
    }

    /// Within a step D and R are linear, so r² + 2·y·D + D² = R² is a quadratic in the fraction.
    /// `side` is 1 where the target enters the sphere, and −1 where it leaves.
    #[inline(always)]
    fn solve_step<T: Real>(
        &self,
        offset: Vector<T>,
        [height, distance_squared]: [T; 2],
        step: T,
        [[drop, radius], [next_drop, next_radius]]: [[T; 2]; 2],
        side: f64,
    ) -> Lanes<T> {
        let (dropping, growing) = (next_drop - drop, next_radius - radius);
        let above_centre = height + drop;
        let a = dropping * dropping - growing * growing;
        let half_b = above_centre * dropping - radius * growing;
        let c = distance_squared + (above_centre + height) * drop - radius * radius;
        let fraction = c / ((half_b * half_b - a * c).sqrt().times(side) - half_b);
        let from_centre = offset + self.up.splat(step) * (drop + dropping * fraction);
        Lanes {
            launch: from_centre * (step.splat(self.speed) / (radius + growing * fraction)),
            time: (step + fraction).times(self.dt),
            is_solved: step.splat(0.0).below(fraction) & fraction.at_most(step.splat(1.0)),
        }
    }
}

fn steps_needed(linear: &Linear, speed: f64, barrel: f64) -> Option<usize> {
    let (gravity, up) = (linear.gravity.length(), -linear.gravity.direction()?);
    let top = |time: f64| {
        let terms = linear.terms(time);
        barrel + speed * terms.travel[0] - gravity * terms.fall[0]
    };
    let apex_time = linear
        .apex_time(up * speed, up)
        .min(linear.dt * MAX_STEPS as f64);
    let (floor, mut steps) = (-DEPTH_IN_APEXES * top(apex_time), TOP_RUNGS);
    while top(steps as f64 * linear.dt) > floor && steps < MAX_STEPS {
        steps = (steps + steps / 8).min(MAX_STEPS);
    }
    (top(steps as f64 * linear.dt) < 0.0).then_some(steps)
}

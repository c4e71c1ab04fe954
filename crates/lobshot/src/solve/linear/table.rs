//! Both arcs to a steadily moving target under a stepped linear rule, by Halley's method on a table.
//!
//! After n steps a shot is somewhere on a sphere of radius R = barrel + speed·A(n), and the target is
//! at W = P + n·U + C(n)·G from its centre. A is how far a unit of launch speed has carried the shot,
//! C is the sum of the earlier A, and both are tabulated. The vectors P, U and G hold the target, the
//! shooter's motion, the wind and gravity. The low arc is where f = |W|² − R² turns negative and the
//! high arc is where it turns back. Halley's method jumps from step to step until f changes sign
//! within one. There f is a quadratic, which is solved exactly.
//!
//! Preconditions: the target is beyond the muzzle, and f is first concave and then convex, so that
//! there is no third arc ([`Chase::has_two_arcs_at_most`]). Where they fail, or the search does
//! not settle, as at the very edge of range, the target is passed on to [`sphere`](super::sphere).

use alloc::boxed::Box;
use alloc::vec::Vec;

use fearless_simd::{Simd, SimdBase};

use super::chase::{Chase, Frame, Sphere, Steady, Step, Still};
use crate::aim::Shot;
use crate::lanes::{Flags, Gather, Pair, Real, WIDTH, Wide, with_baseline_simd};
use crate::rule::Rule;
use crate::rule::forces::Body;
use crate::rule::linear::Linear;
use crate::solve::block::{BLOCK, Block};
use crate::solve::kernel::Lanes;
use crate::vector::Vector;

/// The most steps in a table, which then takes 128 kB.
const MAX_STEPS: usize = 8192;
/// The table lasts until the highest shot is this many times its apex below the pivot.
const DEPTH_IN_APEXES: f64 = 2.0;
/// The first guesses of each arc. They are near enough that one jump finds most still targets.
const STARTS: usize = 128;
/// No guess is for a target beyond this share of the longest range, where the two arcs are so close
/// that a search could find the other one.
const LAST_START: f64 = 0.98;
/// The high arc's guess leads the target by the flight time to this share of the longest range.
const USUAL_RANGE: f64 = 0.5;
/// Without these last bits, a float counts in eighths of an octave: a free logarithm.
const FINE_BITS: u32 = 49;
/// 1.5·2⁵². Added to a number, it leaves that number's nearest integer in the sum's low bits.
const ROUNDER: f64 = 6_755_399_441_055_744.0;
const MAX_JUMPS: u32 = 8;
/// A shooter or a wind this many times as fast as the shot would cost f its last digits.
const MAX_AIR_SPEED: f64 = 4.0;

/// Each arc's x, y and z of the velocity and its time, which is 0 if it is not solved. They are stored
/// in the pairs in which they are copied next: a load that spans two stores has to wait for both.
type Shots = [[[f64; 2]; 2]; 2];

#[derive(Clone, Debug)]
pub(crate) struct SphereTable {
    /// A and C after each step.
    rows: Vec<[f64; 2]>,
    /// n, A and C of the low arcs to level targets, by the last bits of the distance's logarithm.
    low_starts: [[f64; 3]; STARTS],
    /// The least and the greatest square of a distance among them.
    low_squares: [f64; 2],
    /// The same for the high arcs, by the square of the distance times a scale, plus an offset.
    high_starts: [[f64; 3]; STARTS],
    high_scale: f64,
    high_offset: f64,
    sphere: Sphere,
    /// The largest square of a shooter's speed through the air that the table serves.
    max_air_squared: f64,
    /// Worked out once, for the shooter who passes on no velocity.
    at_rest: Frame,
}

impl<T: Real> Step<T> {
    /// The step that Halley's method leads to, plus [`ROUNDER`], and whether there is a root in
    /// sight. It works on the parabola through f at the ends of this step and the next.
    #[inline(always)]
    fn jump(&self, side: T) -> (T, T::Flags) {
        let slope = self.half_b + self.half_b - self.bend;
        let (square, dip) = (slope * slope, self.c * (self.a + self.bend));
        // The slope is given the sign that it has at this arc, which leads away from the other one.
        let jump = side * self.c * slope.abs() / (square - dip);
        let next = (self.n.plus(-0.5) + jump).plus(ROUNDER);
        (next, (dip + dip).below(square))
    }
}

impl SphereTable {
    pub fn new(rule: &Rule, linear: &Linear, speed: f64, barrel: f64) -> Option<Box<Self>> {
        if linear.dt == 0.0 || linear.loss > 0.5 {
            return None;
        }
        let steps = steps_needed(linear, speed, barrel)?;
        let (mut rows, mut row) = (Vec::with_capacity(steps + 1), [0.0; 2]);
        for _ in 0..=steps {
            rows.push(row);
            let [a, c] = row;
            row = [linear.travel_per_velocity + (1.0 - linear.loss) * a, c + a];
        }

        // The fastest shots are the first moment's and the one fired straight down.
        let (gravity, last) = (linear.gravity.length(), steps as f64 * linear.dt);
        let dive = linear.body_at(
            Body {
                position: Vector::ZERO,
                velocity: linear.wind - rule.up() * speed,
            },
            last,
        );
        let fastest = speed.max((dive.velocity - linear.wind).length()) + gravity * linear.dt;
        let cap = rule
            .forces
            .speed_cap
            .map_or(f64::INFINITY, |cap| cap.speed());
        let max_air = (cap - fastest - linear.wind.length()).min(MAX_AIR_SPEED * speed);
        if max_air <= 0.0 {
            return None;
        }

        // The guesses are for still air. `reach` is the square of the level distance on each sphere.
        let drop = |n: usize| {
            gravity * (linear.travel_per_gravity * n as f64 + linear.gain_per_gravity * rows[n][1])
        };
        let reach = |n: usize| {
            let radius = barrel + speed * rows[n][0];
            (radius - drop(n)) * (radius + drop(n))
        };
        let peak = first_step(1..steps, |n| reach(n + 1) <= reach(n));
        let widest = LAST_START * LAST_START * reach(peak);
        let high = |square: f64| first_step(peak..steps, |n| reach(n + 1) <= square);
        let lob = high(USUAL_RANGE * USUAL_RANGE * widest);
        let start = |n: usize| [n as f64, rows[n][0], rows[n][1]];
        let first_low_start = octave_eighths(widest) - (STARTS as i64 - 1);
        let (mut rising, mut falling) = (0, high(-widest));
        let mut low_starts: [_; STARTS] = core::array::from_fn(|index| {
            let middle = 2 * (first_low_start + index as i64) + 1;
            let square = f64::from_bits((middle as u64) << (FINE_BITS - 1)).min(widest);
            rising = first_step(rising..peak, |n| reach(n + 1) >= square);
            start(rising)
        });
        let by_rank = low_starts;
        for (rank, start) in (first_low_start..).zip(by_rank) {
            low_starts[rank as usize % STARTS] = start;
        }
        let low_squares = [
            f64::from_bits((first_low_start.max(0) as u64) << FINE_BITS),
            widest,
        ];
        let middle = (STARTS - 1) as f64 / 2.0;
        let high_scale = middle / widest;
        let high_starts = core::array::from_fn(|index| {
            while falling > peak && reach(falling) * high_scale < index as f64 - middle {
                falling -= 1;
            }
            start(falling)
        });
        let high_offset = middle - drop(lob) * drop(lob) * high_scale + ROUNDER;
        let sphere = Sphere {
            linear: *linear,
            speed,
            barrel,
            up: rule.up(),
            drop: [linear.travel_per_gravity, linear.gain_per_gravity].map(|share| gravity * share),
            usual_lob: [lob as f64, rows[lob][1], drop(lob)],
            growth: [linear.travel_per_velocity, linear.loss].map(|share| speed * share),
            bend: gravity * linear.gain_per_gravity / speed,
        };
        Some(Box::new(Self {
            rows,
            low_starts,
            low_squares,
            high_starts,
            high_scale,
            high_offset,
            sphere,
            max_air_squared: max_air * max_air,
            at_rest: Frame::new(&sphere, Vector::ZERO),
        }))
    }

    /// Whether the table serves a shooter who passes on this velocity.
    #[inline]
    pub fn takes(&self, inherited: Vector) -> bool {
        let air = inherited - self.sphere.linear.wind;
        air.dot(air) < self.max_air_squared
    }

    /// Whether still targets take the shorter arithmetic of [`Still`].
    #[inline(always)]
    pub fn is_calm(&self, inherited: Vector) -> bool {
        inherited == Vector::ZERO && self.sphere.linear.wind == Vector::ZERO
    }

    /// The low and high hits on one target.
    #[inline(always)]
    pub fn solve_one(&self, inherited: Vector, p: Vector, v: Vector) -> Option<[Shot; 2]> {
        let shots = if v == Vector::ZERO && self.is_calm(inherited) {
            self.solve_still(p.x, p.y, p.z)
        } else if inherited == Vector::ZERO {
            self.solve_steady(&self.at_rest, p.x, p.y, p.z, v.x, v.y, v.z)
        } else {
            self.solve_steady(
                &Frame::new(&self.sphere, inherited),
                p.x,
                p.y,
                p.z,
                v.x,
                v.y,
                v.z,
            )
        };
        let shot = |[[x, y], [z, time]]: [[f64; 2]; 2]| Shot {
            velocity: Vector::new(x, y, z),
            time,
        };
        let [low, high] = [shot(shots[0]), shot(shots[1])];
        (low.time > 0.0 && high.time > 0.0).then_some([low, high])
    }

    /// Vectors would be passed through memory, which takes a tenth of the whole solve.
    #[inline(never)]
    #[expect(clippy::too_many_arguments)]
    fn solve_steady(
        &self,
        frame: &Frame,
        x: f64,
        y: f64,
        z: f64,
        vx: f64,
        vy: f64,
        vz: f64,
    ) -> Shots {
        let (offset, velocity) = (Vector::new(x, y, z), Vector::new(vx, vy, vz));
        with_baseline_simd!(simd => self.solve_pair::<_, Steady<_>>(simd, frame, offset, velocity))
    }

    #[inline(never)]
    fn solve_still(&self, x: f64, y: f64, z: f64) -> Shots {
        let offset = Vector::new(x, y, z);
        with_baseline_simd!(simd => self.solve_pair::<_, Still<_>>(simd, &self.at_rest, offset, Vector::ZERO))
    }

    /// The two arcs are solved side by side, in two lanes.
    #[inline(always)]
    fn solve_pair<S: Simd, C: Chase<Pair<S>>>(
        &self,
        simd: S,
        frame: &Frame,
        offset: Vector,
        velocity: Vector,
    ) -> Shots {
        let (sphere, side) = (&self.sphere, Pair::from_slice(simd, &[1.0, -1.0]));
        let (offset, velocity) = (offset.splat(side), velocity.splat(side));
        let [near, far] = C::squares(sphere, frame, offset, velocity);
        let low = self.low_start(self.low_key(near).to_array()[0]);
        let high = self.high_start(self.high_key(far).to_array()[0]);
        let start = [0, 1, 2].map(|column| Pair::from_slice(simd, &[low[column], high[column]]));
        let chase = C::new(sphere, frame, offset, velocity);
        let has_two = chase.has_two_arcs_at_most(sphere, frame);
        let (next, _) = chase.step(sphere, frame, start).jump(side);
        let arcs = self.solve_step(frame, &chase, self.settle(frame, &chase, next, side), side);
        let Vector { x, y, z } = arcs.launch + frame.inherited.splat(side);
        let time = Real::select(arcs.is_solved & has_two, arcs.time, side.splat(0.0));
        let ((low_xy, high_xy), (low_zt, high_zt)) = (x.interleave(y), z.interleave(time));
        [
            [low_xy.to_array(), low_zt.to_array()],
            [high_xy.to_array(), high_zt.to_array()],
        ]
    }

    /// Solves the first `groups` of a block's targets, [`WIDTH`] to a group, and gives `keep` each
    /// group's number and arcs. With `ARE_STILL` their velocities are not looked at.
    #[inline(always)]
    pub(in crate::solve) fn solve_block<S: Simd, const ARE_STILL: bool>(
        &self,
        simd: S,
        inherited: Vector,
        block: &Block,
        groups: usize,
        keep: impl FnMut(usize, [Lanes<Wide<S>>; 2]),
    ) {
        let frame = &Frame::new(&self.sphere, inherited);
        if ARE_STILL {
            self.solve_groups::<S, Still<_>>(simd, frame, block, groups, keep);
        } else {
            self.solve_groups::<S, Steady<_>>(simd, frame, block, groups, keep);
        }
    }

    /// Every group takes its first jump before any goes on, so that the processor has other work
    /// while it waits for a division or a row of the table.
    #[inline(always)]
    fn solve_groups<S: Simd, C: Chase<Wide<S>>>(
        &self,
        simd: S,
        frame: &Frame,
        block: &Block,
        groups: usize,
        mut keep: impl FnMut(usize, [Lanes<Wide<S>>; 2]),
    ) {
        let (sphere, one) = (&self.sphere, Wide::from_slice(simd, &[1.0; WIDTH]));
        let mut jumped = [[one; 2]; BLOCK / WIDTH];
        for (group, jumped) in jumped.iter_mut().enumerate().take(groups) {
            let [offset, velocity] = block.group(simd, group);
            let [near, far] = C::squares(sphere, frame, offset, velocity);
            *jumped = [self.low_key(near), self.high_key(far)];
        }
        let mut chases = [None; BLOCK / WIDTH];
        for (group, jumped) in jumped.iter_mut().enumerate().take(groups) {
            let [offset, velocity] = block.group(simd, group);
            let chase = chases[group].insert(C::new(sphere, frame, offset, velocity));
            let low = jumped[0].gather(|key| self.low_start(key));
            jumped[0] = chase.step(sphere, frame, low).jump(one).0;
            let high = jumped[1].gather(|key| self.high_start(key));
            jumped[1] = chase.step(sphere, frame, high).jump(-one).0;
        }
        for (group, (chase, [low, high])) in chases.iter().flatten().zip(&jumped).enumerate() {
            // With both steps found first, the two arcs' square roots and divisions overlap.
            let low = self.settle(frame, chase, *low, one);
            let high = self.settle(frame, chase, *high, -one);
            let mut low = self.solve_step(frame, chase, low, one);
            let high = self.solve_step(frame, chase, high, -one);
            low.is_solved &= chase.has_two_arcs_at_most(sphere, frame);
            keep(group, [low, high]);
        }
    }

    /// The square of a distance, kept among those that have a low start.
    #[inline(always)]
    fn low_key<T: Real>(&self, square: T) -> T {
        let [least, most] = self.low_squares;
        square.max(square.splat(least)).min(square.splat(most))
    }

    #[inline(always)]
    fn low_start(&self, key: f64) -> &[f64; 3] {
        &self.low_starts[octave_eighths(key) as usize % STARTS]
    }

    /// The entry of the high starts for the level target that is most like this one, plus
    /// [`ROUNDER`].
    #[inline(always)]
    fn high_key<T: Real>(&self, square: T) -> T {
        let key = square.times(self.high_scale).plus(self.high_offset);
        let last = ROUNDER + (STARTS - 1) as f64;
        key.max(key.splat(ROUNDER)).min(key.splat(last))
    }

    #[inline(always)]
    fn high_start(&self, key: f64) -> &[f64; 3] {
        &self.high_starts[key.to_bits() as usize % STARTS]
    }

    /// Jumps on from the step `key` − [`ROUNDER`] until f changes sign, and says where it did.
    /// `side` is 1 where the target enters the sphere, and −1 where it leaves.
    #[inline(always)]
    fn settle<T: Gather>(
        &self,
        frame: &Frame,
        chase: &impl Chase<T>,
        mut key: T,
        side: T,
    ) -> (Step<T>, T::Flags) {
        let zero = side.splat(0.0);
        let rows = &self.rows[..];
        let mut jumps = 1;
        loop {
            // A search that leaves the table finds NaN, and so ends.
            let row = |key| rows.get(usize::try_from(rounded(key)).ok()?);
            let [travel, sum] = key.gather(|key| row(key).unwrap_or(&[f64::NAN; 2]));
            let step = chase.step(&self.sphere, frame, [key.plus(-ROUNDER), travel, sum]);
            let at_end = step.c + (step.half_b + step.half_b + step.a);
            let is_found = zero.below(side * step.c) & (side * at_end).at_most(zero);
            if !(!is_found).any() || jumps == MAX_JUMPS {
                break (step, is_found);
            }
            let (next, has_root) = step.jump(side);
            let is_open = has_root & !is_found;
            if !is_open.any() {
                break (step, is_found);
            }
            // A root just past this step's end could otherwise be rounded back into it for ever.
            let next = T::select(zero.below(side * step.c), next.max(key.plus(1.0)), next);
            (key, jumps) = (T::select(is_open, next, key), jumps + 1);
        }
    }

    /// The root of f in the step that was found.
    #[inline(always)]
    fn solve_step<T: Real>(
        &self,
        frame: &Frame,
        chase: &impl Chase<T>,
        (step, is_found): (Step<T>, T::Flags),
        side: T,
    ) -> Lanes<T> {
        // x = above / below. The radius is divided in the same breath, not after it.
        let (above, root) = (
            side * step.c,
            (step.half_b * step.half_b - step.a * step.c).sqrt(),
        );
        let below = root - side * step.half_b;
        let x = above / below;
        let scale = below.times(self.sphere.speed) / (step.radius * below + step.growth * above);
        Lanes {
            launch: chase.seen_from_centre(&self.sphere, frame, &step, x) * scale,
            time: (step.n + x).times(self.sphere.linear.dt),
            is_solved: is_found & above.at_most(below),
        }
    }
}

/// The integer that adding [`ROUNDER`] has left in `key`. A negative one wraps round.
#[inline(always)]
fn rounded(key: f64) -> u64 {
    key.to_bits().wrapping_sub(ROUNDER.to_bits())
}

#[inline(always)]
fn octave_eighths(number: f64) -> i64 {
    (number.to_bits() >> FINE_BITS) as i64
}

/// The first of `steps` that is past something, or else their end.
fn first_step(mut steps: core::ops::Range<usize>, is_past: impl Fn(usize) -> bool) -> usize {
    while !steps.is_empty() {
        let middle = steps.start.midpoint(steps.end - 1);
        match is_past(middle) {
            true => steps.end = middle,
            false => steps.start = middle + 1,
        }
    }
    steps.end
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
    let (floor, mut steps) = (-DEPTH_IN_APEXES * top(apex_time), 32);
    while top(steps as f64 * linear.dt) > floor && steps < MAX_STEPS {
        steps = (steps + steps / 8).min(MAX_STEPS);
    }
    (top(steps as f64 * linear.dt) < 0.0).then_some(steps)
}

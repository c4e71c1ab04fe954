//! The quadratic that f is within one step of the [table](super::table), for each kind of target.

use crate::lanes::Real;
use crate::rule::linear::Linear;
use crate::vector::Vector;

/// A gun under a stepped linear rule.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sphere {
    pub linear: Linear,
    pub speed: f64,
    pub barrel: f64,
    pub up: Vector,
    /// A dropped shot falls by the first for each step, and by the second times C.
    pub drop: [f64; 2],
    /// n and C of a usual high arc, and how far a dropped shot has fallen by then.
    pub usual_lob: [f64; 3],
    /// The radius grows by the first in a step, less the second times A.
    pub growth: [f64; 2],
    /// How much faster a dropped shot falls for each unit that the radius grows.
    pub bend: f64,
}

/// The sphere in one step, in which f is a·x² + 2·half_b·x + c.
pub(super) struct Step<T> {
    pub n: T,
    /// Where the centre is at the step's start and how it moves, as the chase counts that.
    pub centre: [T; 2],
    pub radius: T,
    pub growth: T,
    pub a: T,
    pub half_b: T,
    pub c: T,
    /// What the next step adds to `a`, as drag and gravity bend the flight.
    pub bend: T,
}

/// A target, and what is worked out once for it.
pub(super) trait Chase<T: Real>: Copy {
    /// `offset` is from the pivot.
    fn new(sphere: &Sphere, frame: &Frame, offset: Vector<T>, velocity: Vector<T>) -> Self;

    /// |P|² and |W|² at the end of a usual high arc, by which the first guesses are looked up.
    fn squares(sphere: &Sphere, frame: &Frame, offset: Vector<T>, velocity: Vector<T>) -> [T; 2];

    /// Whether f(0) > 0, and there is no third arc.
    fn has_two_arcs_at_most(&self, sphere: &Sphere, frame: &Frame) -> T::Flags;

    /// The step with this n, A and C.
    fn step(&self, sphere: &Sphere, frame: &Frame, row: [T; 3]) -> Step<T>;

    /// W, a share `x` of the way through a step.
    fn seen_from_centre(&self, sphere: &Sphere, frame: &Frame, step: &Step<T>, x: T) -> Vector<T>;
}

/// The shooter's part of W.
#[derive(Clone, Copy, Debug)]
pub(super) struct Frame {
    pub inherited: Vector,
    /// U for a still target.
    u: Vector,
    g: Vector,
    gg: f64,
    /// W − P of a still target at the end of a usual high arc.
    lob: Vector,
    /// The share of its speed that a shot loses while U·G rises by one.
    fading: f64,
}

impl Frame {
    #[inline]
    pub fn new(sphere: &Sphere, inherited: Vector) -> Self {
        let (linear, [n, c, _]) = (&sphere.linear, sphere.usual_lob);
        let air = inherited - linear.wind;
        let carried = linear.drift * linear.dt + air * linear.travel_per_velocity;
        let g = air * linear.loss - linear.gravity * linear.gain_per_gravity;
        let u = -(carried + linear.gravity * linear.travel_per_gravity);
        Self {
            inherited,
            u,
            lob: u * n + g * c,
            g,
            gg: g.dot(g),
            fading: linear.decay / (linear.smooth.bend * g.dot(g)),
        }
    }
}

/// Any steady target: P, U and G, and their dot products.
#[derive(Clone, Copy)]
pub(super) struct Steady<T> {
    p: Vector<T>,
    u: Vector<T>,
    pp: T,
    pu: T,
    pg: T,
    uu: T,
    ug: T,
}

impl<T: Real> Chase<T> for Steady<T> {
    #[inline(always)]
    fn new(sphere: &Sphere, frame: &Frame, p: Vector<T>, velocity: Vector<T>) -> Self {
        let u = velocity * p.x.splat(sphere.linear.dt) + frame.u.splat(p.x);
        let g = frame.g.splat(p.x);
        Self {
            p,
            u,
            pp: p.dot(p),
            pu: p.dot(u),
            pg: p.dot(g),
            uu: u.dot(u),
            ug: u.dot(g),
        }
    }

    #[inline(always)]
    fn squares(sphere: &Sphere, frame: &Frame, p: Vector<T>, velocity: Vector<T>) -> [T; 2] {
        let lead = velocity * p.x.splat(sphere.usual_lob[0] * sphere.linear.dt);
        let from_centre = p + (lead + frame.lob.splat(p.x));
        [p.dot(p), from_centre.dot(from_centre)]
    }

    /// That is so if f″ changes sign just once, for the smooth curve through the steps.
    ///
    /// With e the share of its speed that a shot keeps, f″/e rises wherever W′·G ≥ 0. That holds from
    /// the start unless the target sinks or the shooter rises, and otherwise from the time at which e
    /// is `kept`. Until then |W′| and W·G only shrink, which bounds f″ from above.
    #[inline(always)]
    fn has_two_arcs_at_most(&self, sphere: &Sphere, frame: &Frame) -> T::Flags {
        let (smooth, zero) = (&sphere.linear.smooth, self.pp.splat(0.0));
        let speed = sphere.speed * smooth.travel;
        let ug = self.ug.plus(-smooth.lag * frame.gg);
        let uu = self.uu - (self.ug + ug).times(smooth.lag);
        let kept = ug.min(zero).times(frame.fading).plus(1.0);
        let bend = self.pg.times(smooth.bend) - kept.times(2.0 * speed * speed);
        let bend = bend.plus(speed * (speed + sphere.linear.decay * sphere.barrel));
        (uu + kept * bend).below(zero)
            & zero.below(kept)
            & zero.splat(sphere.barrel * sphere.barrel).below(self.pp)
    }

    #[inline(always)]
    fn step(&self, sphere: &Sphere, frame: &Frame, [n, travel, sum]: [T; 3]) -> Step<T> {
        let (linear, speed) = (&sphere.linear, sphere.speed);
        let wu = self.pu + n * self.uu + sum * self.ug;
        let wg = self.pg + n * self.ug + sum.times(frame.gg);
        let radius = travel.times(speed).plus(sphere.barrel);
        let travel_step = travel.times(-linear.loss).plus(linear.travel_per_velocity);
        let growth = travel_step.times(speed);
        let spread = self.ug + self.ug + travel.times(frame.gg);
        Step {
            n,
            centre: [sum, travel],
            radius,
            growth,
            a: self.uu + travel * spread - growth * growth,
            half_b: wu - radius * growth + travel * wg,
            c: self.pp - radius * radius + (n * (self.pu + wu) + sum * (self.pg + wg)),
            bend: travel_step * (wg + radius.times(sphere.growth[1])),
        }
    }

    #[inline(always)]
    fn seen_from_centre(&self, _: &Sphere, frame: &Frame, step: &Step<T>, x: T) -> Vector<T> {
        let [sum, travel] = step.centre;
        self.p + self.u * (step.n + x) + frame.g.splat(x) * (sum + travel * x)
    }
}

/// A still target, for a still shooter in still air. The centre then only falls, which saves a third
/// of the arithmetic.
#[derive(Clone, Copy)]
pub(super) struct Still<T> {
    p: Vector<T>,
    pp: T,
    height: T,
}

impl<T: Real> Chase<T> for Still<T> {
    #[inline(always)]
    fn new(sphere: &Sphere, _: &Frame, p: Vector<T>, _: Vector<T>) -> Self {
        let (pp, height) = (p.dot(p), p.dot(sphere.up.splat(p.x)));
        Self { p, pp, height }
    }

    #[inline(always)]
    fn squares(sphere: &Sphere, frame: &Frame, p: Vector<T>, velocity: Vector<T>) -> [T; 2] {
        let (Self { pp, height, .. }, drop) =
            (Self::new(sphere, frame, p, velocity), sphere.usual_lob[2]);
        [pp, pp + height.times(drop + drop).plus(drop * drop)]
    }

    #[inline(always)]
    fn has_two_arcs_at_most(&self, sphere: &Sphere, _: &Frame) -> T::Flags {
        self.pp.splat(sphere.barrel * sphere.barrel).below(self.pp)
    }

    #[inline(always)]
    fn step(&self, sphere: &Sphere, _: &Frame, [n, travel, sum]: [T; 3]) -> Step<T> {
        let ([each_step, by_sum], [first_growth, slowing]) = (sphere.drop, sphere.growth);
        let (drop, fall) = (
            n.times(each_step) + sum.times(by_sum),
            travel.times(by_sum).plus(each_step),
        );
        let radius = travel.times(sphere.speed).plus(sphere.barrel);
        let growth = travel.times(-slowing).plus(first_growth);
        let above = self.height + drop;
        Step {
            n,
            centre: [drop, fall],
            radius,
            growth,
            a: fall * fall - growth * growth,
            half_b: above * fall - radius * growth,
            c: self.pp - radius * radius + drop * (drop + (self.height + self.height)),
            bend: growth * (above.times(sphere.bend) + radius.times(sphere.linear.loss)),
        }
    }

    #[inline(always)]
    fn seen_from_centre(&self, sphere: &Sphere, _: &Frame, step: &Step<T>, x: T) -> Vector<T> {
        let [drop, fall] = step.centre;
        self.p + sphere.up.splat(x) * (drop + fall * x)
    }
}

//! Every hit of a linear rule at a fixed speed, on a target of constant acceleration.
//!
//! At time t a shot can be anywhere on a sphere, and it hits when the target is on that sphere.
//! The search walks forward in time, each stride as long as the gap between target and sphere
//! provably stays open. Near a hit the strides are Newton's steps from one side, so it converges
//! fast and cannot pass over a hit, however close two of them lie.

use crate::lanes::Real;
use crate::refusal::Refusal;
use crate::rule::linear::{Linear, Terms};
use crate::solve::{Hits, Stance, Wanted};
use crate::target::Moving;
use crate::vector::Vector;

const MAX_STRIDES: u32 = 4096;
/// A gap below this share of the distances involved is rounding error: a hit.
const TOUCH: f64 = 1e-13;
/// The walk goes this many times past the longest flight, to tell an expired arc from none.
const OVERRUN: f64 = 1e3;

struct Chase<'a> {
    linear: &'a Linear,
    speed: f64,
    barrel: f64,
    /// The target, relative to the pivot as the wind carries it.
    offset: Vector,
    velocity: Vector,
    acceleration: Vector,
    /// The inherited velocity, relative to the wind.
    inherited: Vector,
    /// The sizes of the last three, of gravity, and of the offset.
    sizes: [f64; 5],
}

/// The target and the sphere at one time.
struct Moment {
    terms: Terms,
    from_centre: Vector,
    from_centre_rate: Vector,
    distance: f64,
    radius: f64,
    radius_rate: f64,
    /// The size of the terms that were added up, which bounds their rounding.
    scale: f64,
}

pub(super) fn hits(
    stance: &Stance<'_>,
    linear: &Linear,
    speed: f64,
    target: &Moving,
    wanted: Wanted,
    [earliest, latest]: [f64; 2],
) -> Hits {
    let chase = Chase::new(stance, linear, speed, target);
    let longest = stance.gun.rule.longest_flight();
    let (mut hits, mut time, mut touches) = (Hits::after(stance.listed_until), earliest, 0);
    for _ in 0..MAX_STRIDES {
        let now = chase.at(time);
        let (gap, touch) = (now.distance - now.radius, now.scale * TOUCH + 1e-18);
        let stride = if gap.abs() > touch {
            touches = 0;
            chase.safe_stride(&now)
        } else {
            // A target that flees as fast as the shot is never hit, though the gap fades away.
            let is_real = time < longest || now.gap_rate().abs() * time > 1e3 * touch;
            if touches == 0 && is_real {
                let (time, from_centre) = now.polished(time);
                hits.push(stance.shot(stance.direction_of(from_centre) * speed, time));
            }
            // Doubling strides leave even a tangent touch soon.
            touches += 1;
            let rate = now.from_centre_rate.length() + now.radius_rate + touch / longest;
            libm::ldexp(2.0 * touch / rate, touches)
        };
        time += stride.max(time * 4.0 * f64::EPSILON);
        if time > latest.min(OVERRUN * longest) || (wanted == Wanted::Low && hits.count > 0) {
            return hits;
        }
    }
    hits.doubt = (time < longest).then_some(Refusal::GaveUp);
    hits
}

impl<'a> Chase<'a> {
    fn new(stance: &Stance<'_>, linear: &'a Linear, speed: f64, target: &Moving) -> Self {
        let offset = Vector::from(target.position) - stance.pivot;
        let velocity = Vector::from(target.velocity) - linear.drift;
        let (acceleration, inherited) =
            (target.acceleration.into(), stance.inherited - linear.wind);
        Self {
            linear,
            speed,
            barrel: stance.gun.barrel,
            offset,
            velocity,
            acceleration,
            inherited,
            sizes: [velocity, acceleration, inherited, linear.gravity, offset].map(Vector::length),
        }
    }

    #[inline]
    fn at(&self, time: f64) -> Moment {
        let terms = self.linear.terms(time);
        let centre = |order: usize| {
            self.inherited * terms.travel[order] + self.linear.gravity * terms.fall[order]
        };
        let target = self.offset + (self.velocity + self.acceleration * (0.5 * time)) * time;
        let from_centre = target - centre(0);
        let radius = self.barrel + self.speed * terms.travel[0];
        let [velocity, acceleration, inherited, gravity, offset] = self.sizes;
        let moved = (velocity + inherited + acceleration * time) * time + gravity * terms.fall[0];
        Moment {
            terms,
            from_centre,
            from_centre_rate: self.velocity + self.acceleration * time - centre(1),
            distance: from_centre.length(),
            radius,
            radius_rate: self.speed * terms.travel[1],
            scale: offset + radius + moved,
        }
    }

    /// How far ahead the gap certainly keeps its sign. The rule's second derivatives only fade
    /// with time, so their present values bound them from here on.
    #[inline]
    fn safe_stride(&self, now: &Moment) -> f64 {
        let (travel_bend, fall_bend) = (now.terms.travel[2], now.terms.fall[2]);
        let [_, acceleration, inherited, gravity, _] = self.sizes;
        // A margin m + rate·τ − ½·bend·τ² that is positive while the gap is open.
        let (margin, rate, target_bend, rule_bend, longest);
        if now.distance > now.radius {
            // The distance along the present line of sight, less the radius.
            let sight = now.from_centre * (1.0 / now.distance);
            margin = now.distance - now.radius;
            rate = sight.dot(now.from_centre_rate) - now.radius_rate;
            target_bend = -sight.dot(self.acceleration);
            let bend = travel_bend * (sight.dot(self.inherited) + self.speed)
                + fall_bend * sight.dot(self.linear.gravity);
            (rule_bend, longest) = (bend.max(0.0), f64::INFINITY);
        } else {
            // Half the difference of the squares, for as long as the radius at most triples.
            let (motion, widest) = (now.from_centre_rate, 3.0 * now.radius);
            margin = 0.5 * (now.radius - now.distance) * (now.radius + now.distance);
            rate = now.radius * now.radius_rate - now.from_centre.dot(motion);
            target_bend =
                motion.dot(motion) - now.radius_rate * now.radius_rate + widest * acceleration;
            rule_bend = widest * (fall_bend * gravity - travel_bend * (inherited + self.speed));
            longest = 2.0 * now.radius / now.radius_rate;
        }
        // Inside a step the rule does not bend; across steps it bends as if half a step early.
        let within_step = first_zero(margin, rate, target_bend).min(now.terms.left_in_step);
        let early = 0.5 * self.linear.dt;
        let across_steps = first_zero(
            margin - 0.5 * rule_bend * early * early,
            rate - rule_bend * early,
            target_bend + rule_bend,
        );
        within_step.max(across_steps).min(longest)
    }
}

impl Moment {
    fn gap_rate(&self) -> f64 {
        self.from_centre.dot(self.from_centre_rate) / self.distance - self.radius_rate
    }

    /// The time and the offset from the centre after one last Newton step, unless it is a graze.
    fn polished(&self, time: f64) -> (f64, Vector) {
        let step = (self.radius - self.distance) / self.gap_rate();
        let step = if step.abs() < 1e-10 * time { step } else { 0.0 };
        (time + step, self.from_centre + self.from_centre_rate * step)
    }
}

/// The first τ ≥ 0 at which margin + rate·τ − ½·bend·τ² is not positive, in forms that don't cancel.
#[inline]
fn first_zero(margin: f64, rate: f64, bend: f64) -> f64 {
    let discriminant = rate * rate + 2.0 * bend * margin;
    if margin <= 0.0 {
        0.0
    } else if discriminant < 0.0 || (rate >= 0.0 && bend <= 0.0) {
        f64::INFINITY
    } else if rate < 0.0 {
        2.0 * margin / (Real::sqrt(discriminant) - rate)
    } else {
        (Real::sqrt(discriminant) + rate) / bend
    }
}

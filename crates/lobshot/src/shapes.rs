//! Ready-made obstacles: boxes, spheres, a ground plane and terrain, met by a swept sphere.

use crate::input::{self, InputError};
use crate::lanes::Real;
use crate::obstacles::{Contact, Obstacles, fingerprint};
use crate::terrain::HeightField;
use crate::vector::{Coordinates, Vector};

/// Newton's method halves the distance to an edge that is only grazed, and is far quicker otherwise.
const MAX_EDGE_STEPS: u32 = 48;
/// A gap below this share of the lengths involved is a touch.
const EDGE_GAP: f64 = 1e-12;

/// Something that stops a shot. A shot that starts on its surface and leaves it is free.
///
/// ```
/// use lobshot::{Gun, Obstacles, Refusal, Shape, games};
///
/// let world = [
///     Shape::cuboid([18.0, 0.0, -2.0], [20.0, 15.0, 2.0]),
///     Shape::ground([0.0, 1.0, 0.0], 0.0),
/// ];
/// let gun = Gun::builder(games::godot()).speed(30.0).build()?;
/// let aim = gun.aim_around([0.0, 1.0], [40.0, 1.0], &mut Obstacles::of(0.1, &world));
/// assert!(matches!(aim.low(), Err(Refusal::Blocked { .. })) && aim.high().is_ok());
/// # Ok::<(), lobshot::InputError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Shape {
    /// A box along the axes. A shot that starts inside is stopped at once.
    Cuboid {
        /// The lowest corner.
        min: [f64; 3],
        /// The highest corner.
        max: [f64; 3],
    },
    /// A ball. It stops only shots from outside, so a gun may stand inside a well of gravity.
    Sphere {
        /// Its centre.
        centre: [f64; 3],
        /// Its radius.
        radius: f64,
    },
    /// An endless plane. It stops a shot that is on or under it and moving down.
    Ground {
        /// The unit vector out of the ground.
        up: [f64; 3],
        /// How far along `up` the plane is from the world's origin.
        height: f64,
    },
    /// Hills.
    Terrain(HeightField),
}

impl Shape {
    /// The box between two opposite corners, in any order.
    pub fn cuboid(corner: impl Coordinates, opposite: impl Coordinates) -> Self {
        let (a, b) = (corner.xyz(), opposite.xyz());
        Self::Cuboid {
            // Unlike `min` and `max`, this keeps a NaN for the check to find.
            min: core::array::from_fn(|axis| Real::min(a[axis], b[axis])),
            max: core::array::from_fn(|axis| Real::max(b[axis], a[axis])),
        }
    }

    /// A ball.
    pub fn sphere(centre: impl Coordinates, radius: f64) -> Self {
        let centre = centre.xyz();
        Self::Sphere { centre, radius }
    }

    /// The plane that faces `up`, which may have any length, at `height` along it.
    pub fn ground(up: impl Coordinates, height: f64) -> Self {
        let up = Vector::from(up.xyz()).normalized().xyz();
        Self::Ground { up, height }
    }

    /// Where a sphere of `radius` first touches this shape, on its way from `from` to `to`.
    pub fn sweep(&self, from: [f64; 3], to: [f64; 3], radius: f64) -> Option<Contact> {
        let (from, travel) = (Vector::from(from), Vector::from(to) - from.into());
        match *self {
            Self::Cuboid { min, max } => touch_cuboid([min, max], from, travel, radius),
            Self::Sphere {
                centre,
                radius: own,
            } => {
                let offset = from - centre.into();
                let is_outside = offset.dot(offset) >= own * own;
                touch_sphere(offset, travel, own + radius).filter(|_| is_outside)
            }
            Self::Ground { up, height } => {
                let clearance = from.dot(up.into()) - height - radius;
                let sinking = -travel.dot(up.into());
                let touches = sinking > 0.0 && clearance <= sinking;
                touches.then(|| Contact::new(clearance.max(0.0) / sinking, up))
            }
            Self::Terrain(ref field) => field.sweep(from, to.into(), radius),
        }
    }

    /// Checks its numbers, as every call that aims round it does. NaN would let each shot through.
    pub fn check(&self) -> Result<(), InputError> {
        match *self {
            Self::Cuboid { min, max } => {
                input::vector("a box's corner", min)?;
                input::vector("a box's corner", max)?;
            }
            Self::Sphere { centre, radius } => {
                input::vector("a ball's centre", centre)?;
                input::not_negative("a ball's radius", radius)?;
            }
            Self::Ground { up, height } => {
                input::direction("the ground's up", up)?;
                input::number("the ground's height", height)?;
            }
            Self::Terrain(_) => {}
        }
        Ok(())
    }

    fn fingerprint(&self, seed: u64) -> u64 {
        let (kind, numbers) = match *self {
            Self::Cuboid { min, max } => (0, [min, max]),
            Self::Sphere { centre, radius } => (1, [centre, [radius; 3]]),
            Self::Ground { up, height } => (2, [up, [height; 3]]),
            Self::Terrain(ref field) => (field.fingerprint(), [[0.0; 3]; 2]),
        };
        fingerprint(seed.wrapping_add(kind), numbers.as_flattened())
    }
}

impl Obstacles<()> {
    /// These shapes, for a projectile of this radius; 0 sweeps a ray.
    pub fn of(
        radius: f64,
        shapes: &[Shape],
    ) -> Obstacles<impl FnMut([f64; 3], [f64; 3], f64) -> Option<Contact>> {
        Obstacles::new(radius, |_, _, _| None)
            .revision(0)
            .and(shapes)
    }
}

impl<Sweep: FnMut([f64; 3], [f64; 3], f64) -> Option<Contact>> Obstacles<Sweep> {
    /// The same obstacles, and these shapes as well.
    pub fn and(
        mut self,
        shapes: &[Shape],
    ) -> Obstacles<impl FnMut([f64; 3], [f64; 3], f64) -> Option<Contact>> {
        let stir = |seed, shape: &Shape| shape.fingerprint(seed);
        self.revision = self.revision.map(|own| shapes.iter().fold(own, stir));
        self.fault = self
            .fault
            .or(shapes.iter().find_map(|shape| shape.check().err()));
        self.map_sweep(|mut own| {
            move |from, to, radius| {
                let contacts = shapes.iter().map(|shape| shape.sweep(from, to, radius));
                let contacts = contacts.chain([own(from, to, radius)]).flatten();
                contacts.min_by(Contact::by_fraction)
            }
        })
    }
}

/// The slab test on the box grown by `radius`, which is exact except at its rounded edges.
fn touch_cuboid(
    [min, max]: [[f64; 3]; 2],
    from: Vector,
    travel: Vector,
    radius: f64,
) -> Option<Contact> {
    let (mut enters, mut leaves, mut normal) = (0.0_f64, 1.0_f64, Vector::ZERO);
    for axis in 0..3 {
        let (start, change) = (from.xyz()[axis], travel.xyz()[axis]);
        let sides = [min[axis] - radius, max[axis] + radius];
        if change == 0.0 {
            if !(sides[0]..=sides[1]).contains(&start) {
                return None;
            }
            continue;
        }
        let [near, far] = sides.map(|side| (side - start) / change);
        if near.min(far) >= enters {
            (enters, normal) = (near.min(far), Vector::AXES[axis] * -change.signum());
        }
        leaves = leaves.min(near.max(far));
    }
    if !(enters <= leaves && leaves > 0.0) {
        return None;
    }
    let outward = |point: Vector| {
        let point = point.xyz();
        let outside = |axis: usize| point[axis] - point[axis].max(min[axis]).min(max[axis]);
        Vector::from(core::array::from_fn(outside))
    };
    touch_convex(
        outward,
        Contact::new(enters, normal.xyz()),
        [from, travel],
        radius,
    )
}

/// The first touch of a convex shape, which is not before `earliest`. `outward` gives the way to a
/// point from the shape's nearest one. That distance is convex along a line, so Newton's method never
/// steps past a touch.
pub(crate) fn touch_convex(
    outward: impl Fn(Vector) -> Vector,
    earliest: Contact,
    [from, travel]: [Vector; 2],
    radius: f64,
) -> Option<Contact> {
    let (mut enters, mut normal) = (earliest.fraction, Vector::from(earliest.normal));
    for _ in 0..MAX_EDGE_STEPS {
        let outward = outward(from + travel * enters);
        let distance = outward.length();
        if radius <= 0.0 || distance == 0.0 {
            break;
        }
        normal = outward * (1.0 / distance);
        let (gap, closing) = (distance - radius, -travel.dot(normal));
        if closing <= 0.0 || gap > closing * (1.0 - enters) {
            return None;
        }
        // Far from the origin, rounding can leave a gap that no step closes.
        if gap <= EDGE_GAP * (radius + from.length()) {
            break;
        }
        enters += gap / closing;
    }
    Some(Contact::new(enters, normal.xyz()))
}

/// Where a point at `offset` from a centre comes within `radius` of it.
fn touch_sphere(offset: Vector, travel: Vector, radius: f64) -> Option<Contact> {
    let outside = (offset.dot(offset) - radius * radius).max(0.0);
    let closing = -offset.dot(travel);
    let discriminant = closing * closing - travel.dot(travel) * outside;
    if closing <= 0.0 || discriminant < 0.0 {
        return None;
    }
    let enters = outside / (closing + Real::sqrt(discriminant));
    (enters <= 1.0).then(|| Contact::new(enters, (offset + travel * enters).xyz()))
}

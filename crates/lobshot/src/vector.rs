//! Vectors: arrays at the crate's edge, and a lane-generic type inside.

use core::ops::{Add, Mul, Neg, Sub};

use crate::lanes::Real;

/// A point or a vector as a caller has it: an array of two or three `f32` or `f64`, or, with the
/// `mint` feature, a mint vector or point. Two numbers are x and y, with z = 0.
pub trait Coordinates: Copy {
    /// x, y and z.
    fn xyz(self) -> [f64; 3];
}

macro_rules! points {
    ($($point:ty, |$given:pat_param| $xyz:expr;)*) => {$(
        impl Coordinates for $point {
            #[inline]
            fn xyz(self) -> [f64; 3] {
                let $given = self;
                $xyz.map(f64::from)
            }
        }

        impl crate::Target for $point {
            #[inline]
            fn position_at(&self, _: f64) -> [f64; 3] {
                self.xyz()
            }

            #[inline]
            fn motion(&self) -> Option<crate::Moving> {
                Some(crate::Moving::new(*self, [0.0; 3]))
            }
        }
    )*};
}

points! {
    [f64; 3], |xyz| xyz;
    [f32; 3], |xyz| xyz;
    [f64; 2], |[x, y]| [x, y, 0.0];
    [f32; 2], |[x, y]| [x, y, 0.0];
}

#[cfg(feature = "mint")]
points! {
    mint::Vector3<f64>, |point| [point.x, point.y, point.z];
    mint::Vector3<f32>, |point| [point.x, point.y, point.z];
    mint::Point3<f64>, |point| [point.x, point.y, point.z];
    mint::Point3<f32>, |point| [point.x, point.y, point.z];
    mint::Vector2<f64>, |point| [point.x, point.y, 0.0];
    mint::Vector2<f32>, |point| [point.x, point.y, 0.0];
    mint::Point2<f64>, |point| [point.x, point.y, 0.0];
    mint::Point2<f32>, |point| [point.x, point.y, 0.0];
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Vector<T = f64> {
    pub x: T,
    pub y: T,
    pub z: T,
}

impl<T: Real> Vector<T> {
    #[inline(always)]
    pub const fn new(x: T, y: T, z: T) -> Self {
        Self { x, y, z }
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> T {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    #[inline(always)]
    pub fn cross(self, other: Self) -> Self {
        Self::new(
            self.y * other.z - self.z * other.y,
            self.z * other.x - self.x * other.z,
            self.x * other.y - self.y * other.x,
        )
    }

    #[inline(always)]
    pub fn length(self) -> T {
        self.dot(self).sqrt()
    }

    /// NaN for a zero vector; see [`Vector::direction`].
    #[inline(always)]
    pub fn normalized(self) -> Self {
        self * (self.x.splat(1.0) / self.length())
    }

    /// What is left of `self` without its part along the unit vector `axis`.
    #[inline(always)]
    pub fn across(self, axis: Self) -> Self {
        self - axis * self.dot(axis)
    }

    #[inline(always)]
    pub fn times_each(self, other: Self) -> Self {
        Self::new(self.x * other.x, self.y * other.y, self.z * other.z)
    }

    #[inline(always)]
    pub fn select(flags: T::Flags, yes: Self, no: Self) -> Self {
        Self::new(
            T::select(flags, yes.x, no.x),
            T::select(flags, yes.y, no.y),
            T::select(flags, yes.z, no.z),
        )
    }

    #[inline(always)]
    pub fn toward(self, other: Self, fraction: T) -> Self {
        self + (other - self) * fraction
    }
}

impl Vector {
    pub const ZERO: Self = Self::new(0.0, 0.0, 0.0);
    pub const AXES: [Self; 3] = [
        Self::new(1.0, 0.0, 0.0),
        Self::new(0.0, 1.0, 0.0),
        Self::new(0.0, 0.0, 1.0),
    ];

    /// The same vector in every lane of numbers like `like`.
    #[inline(always)]
    pub fn splat<T: Real>(self, like: T) -> Vector<T> {
        Vector::new(like.splat(self.x), like.splat(self.y), like.splat(self.z))
    }

    #[inline(always)]
    pub fn xyz(self) -> [f64; 3] {
        [self.x, self.y, self.z]
    }

    /// The unit vector, unless `self` is too short to have a direction.
    #[cfg_attr(target_arch = "wasm32", inline(never))]
    pub fn direction(self) -> Option<Self> {
        let length = self.length();
        (length > 1e-140 && length.is_finite()).then(|| self * (1.0 / length))
    }

    pub fn is_finite(self) -> bool {
        self.dot(self).is_finite()
    }

    /// Turned by the unit quaternion `[x, y, z, w]`.
    pub fn rotated(self, [x, y, z, w]: [f64; 4]) -> Self {
        let axis = Self::new(x, y, z);
        let twice = axis.cross(self) * 2.0;
        self + twice * w + axis.cross(twice)
    }
}

impl From<[f64; 3]> for Vector {
    #[inline(always)]
    fn from([x, y, z]: [f64; 3]) -> Self {
        Self::new(x, y, z)
    }
}

impl<T: Real> Add for Vector<T> {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y, self.z + other.z)
    }
}

impl<T: Real> Sub for Vector<T> {
    type Output = Self;
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y, self.z - other.z)
    }
}

impl<T: Real> Mul<T> for Vector<T> {
    type Output = Self;
    #[inline(always)]
    fn mul(self, factor: T) -> Self {
        Self::new(self.x * factor, self.y * factor, self.z * factor)
    }
}

impl<T: Real> Neg for Vector<T> {
    type Output = Self;
    #[inline(always)]
    fn neg(self) -> Self {
        Self::new(-self.x, -self.y, -self.z)
    }
}

/// The inverse of a 3×3 matrix, for Newton's method.
#[derive(Clone, Copy)]
pub(crate) struct Inverse<T = f64> {
    pub rows: [Vector<T>; 3],
}

impl<T: Real> Inverse<T> {
    /// Inverts the matrix with these columns, and also gives its determinant.
    #[inline(always)]
    pub fn of([a, b, c]: [Vector<T>; 3]) -> (Self, T) {
        let determinant = a.dot(b.cross(c));
        let scale = determinant.splat(1.0) / determinant;
        let rows = [b.cross(c) * scale, c.cross(a) * scale, a.cross(b) * scale];
        (Self { rows }, determinant)
    }

    #[inline(always)]
    pub fn apply(&self, vector: Vector<T>) -> Vector<T> {
        let [a, b, c] = self.rows;
        Vector::new(a.dot(vector), b.dot(vector), c.dot(vector))
    }
}

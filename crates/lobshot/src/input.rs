//! Checks on the numbers that callers give.

use core::fmt;
use core::ops::RangeInclusive;

use crate::vector::Vector;

/// The largest size of any coordinate, speed, acceleration or time that is accepted.
pub const MAX_MAGNITUDE: f64 = 1e12;

/// A number that makes no sense where it was given.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct InputError {
    /// What the number stands for, such as `"speed"`.
    pub name: &'static str,
    /// The number, or the coordinate at fault.
    pub value: f64,
    /// What it must be, such as `"0 or more"`.
    pub expected: &'static str,
}

impl InputError {
    pub(crate) const fn new(name: &'static str, value: f64, expected: &'static str) -> Self {
        Self {
            name,
            value,
            expected,
        }
    }
}

impl fmt::Display for InputError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { name, value, .. } = *self;
        write!(f, "{name} must be {}, not ", self.expected)?;
        if value == 0.0 || (1e-6..1e15).contains(&value.abs()) {
            write!(f, "{value}")
        } else {
            write!(f, "{value:e}")
        }
    }
}

impl core::error::Error for InputError {}

type Checked<T = f64> = Result<T, InputError>;

#[inline]
pub(crate) fn within(
    name: &'static str,
    value: f64,
    range: RangeInclusive<f64>,
    expected: &'static str,
) -> Checked {
    if range.contains(&value) {
        Ok(value)
    } else {
        Err(InputError::new(name, value, expected))
    }
}

#[inline]
pub(crate) fn number(name: &'static str, value: f64) -> Checked {
    match value.abs() <= MAX_MAGNITUDE {
        true => Ok(value),
        false => Err(InputError::new(name, value, "a number from -1e12 to 1e12")),
    }
}

#[inline]
pub(crate) fn not_negative(name: &'static str, value: f64) -> Checked {
    within(name, value, 0.0..=MAX_MAGNITUDE, "from 0 to 1e12")
}

pub(crate) fn positive(name: &'static str, value: f64) -> Checked {
    within(name, value, 1e-12..=MAX_MAGNITUDE, "from 1e-12 to 1e12")
}

#[inline]
pub(crate) fn vector(name: &'static str, [x, y, z]: [f64; 3]) -> Checked<Vector> {
    Ok(Vector::new(
        number(name, x)?,
        number(name, y)?,
        number(name, z)?,
    ))
}

pub(crate) fn direction(name: &'static str, xyz: [f64; 3]) -> Checked<Vector> {
    let no_direction = InputError::new(name, 0.0, "a vector with a length");
    vector(name, xyz)?.direction().ok_or(no_direction)
}

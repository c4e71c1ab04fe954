//! Checks of single values, and how an error names the request's field.

use std::fmt::Display;
use std::ops::RangeInclusive;

use crate::text::quoted;
use crate::{Coordinates, Error, Result, bail, names};

/// The farthest coordinate, in blocks: a little beyond the world's border.
pub const MAX_COORDINATE: f64 = 3.2e7;

/// How far a point may be above or below y = 0, in blocks. No world is a tenth as tall, and a fall
/// of millions of blocks under quadratic drag takes many seconds to solve.
const MAX_HEIGHT: f64 = 32_000.0;

/// An error in `field`.
pub(super) fn wrong<T>(field: &str, message: impl Display) -> Result<T> {
    Err(Error::new(message).in_field(field))
}

pub(super) trait Blame {
    /// If this is an error, `field` is at fault.
    fn blame(self, field: &str) -> Self;
}

impl<T> Blame for Result<T> {
    fn blame(self, field: &str) -> Self {
        self.map_err(|error| error.in_field(field))
    }
}

/// `value`, if it lies in `range`. Otherwise the error blames `field`, and calls it by its last key.
pub(super) fn within<T: PartialOrd + Display>(
    field: &str,
    value: T,
    range: RangeInclusive<T>,
) -> Result<T> {
    named_within(&in_words(field), value, range).blame(field)
}

/// The same for a value that may be left out.
pub(super) fn given_within<T: PartialOrd + Display>(
    field: &str,
    value: Option<T>,
    range: RangeInclusive<T>,
) -> Result<Option<T>> {
    value.map(|value| within(field, value, range)).transpose()
}

/// The same for a value that goes by `name`, with no field to blame yet.
pub(super) fn named_within<T: PartialOrd + Display>(
    name: &str,
    value: T,
    range: RangeInclusive<T>,
) -> Result<T> {
    if !range.contains(&value) {
        let (least, most, value) = (range.start(), range.end(), quoted(&value.to_string()));
        bail!("{name} must be from {least} to {most}, not {value}");
    }
    Ok(value)
}

/// The one of `all` that has the name `given`, if a name was given.
pub(super) fn one_of<T: Copy, const N: usize>(
    field: &str,
    given: Option<&str>,
    all: [T; N],
    name: fn(T) -> &'static str,
) -> Result<Option<T>> {
    let choose = |given| names::choose(&in_words(field), given, all.map(|one| (name(one), one)));
    given.map(choose).transpose().blame(field)
}

/// A point in the world, where whole numbers mean the centre of a block.
pub(super) fn place(field: &str, point: Coordinates) -> Result<[f64; 3]> {
    let inside = |centre: [f64; 3]| {
        let shown = || quoted(&point.to_string());
        if !centre.iter().all(|value| value.abs() <= MAX_COORDINATE) {
            bail!("{} is beyond the world's border", shown());
        } else if centre[1].abs() > MAX_HEIGHT {
            bail!("{} has a y beyond the limit of ±{MAX_HEIGHT}", shown());
        }
        Ok(centre)
    };
    let named = |error: Error| error.within(in_words(field)).in_field(field);
    point.block_centre().and_then(inside).map_err(named)
}

/// `charge power` for `gun.charge_power`.
fn in_words(field: &str) -> String {
    field.trim_start_matches("gun.").replace('_', " ")
}

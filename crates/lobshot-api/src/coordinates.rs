//! Points and vectors, with what their spelling tells.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::numbers::{Per, number};
use crate::{Error, Place, Result, bail};

/// Larger numbers name no block: `f64` loses the half, and writes them without a point.
const MAX_WHOLE: f64 = 1e15;

/// A point or a vector, with what its spelling tells.
///
/// It reads `-664,2,-22`, `(1.5, 2, 3)`, two numbers for 2D, and the point of any [`Place`]. A
/// velocity may end in `/s` or `/t`.
///
/// In JSON and TOML it is such text, or an array. The numbers of an array are always exact, never
/// a block, because JavaScript cannot tell `10` from `10.0`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Coordinates {
    /// The numbers as written. The third is 0 when there were two.
    pub values: [f64; 3],
    /// Which numbers were written without a decimal point.
    pub whole: [bool; 3],
    /// Whether there were only two numbers.
    pub flat: bool,
    /// Whether X and Z were given without Y, which is then 0.
    pub no_height: bool,
    /// The unit of time, if a suffix named one.
    pub per: Option<Per>,
    /// The kind of Minecraft command that they were pasted in, if any.
    pub pasted: Option<Pasted>,
}

/// What a line from Minecraft's debug keys points at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pasted {
    /// The feet of the player (F3+C) or of an entity (F3+I).
    Feet,
    /// A block (F3+I).
    Block,
}

impl Coordinates {
    /// The three numbers. Fails if there were only two, or a unit of time.
    pub fn point(self) -> Result<[f64; 3]> {
        if self.per.is_some() {
            bail!("`{self}` is a position, which has no unit of time");
        }
        self.three()
    }

    /// The point in a world of blocks: a whole number means the centre of that block, and a number
    /// with a decimal point is exact.
    pub fn block_centre(self) -> Result<[f64; 3]> {
        let point = self.point()?;
        let half = |axis: usize| if self.whole[axis] { 0.5 } else { 0.0 };
        Ok(std::array::from_fn(|axis| point[axis] + half(axis)))
    }

    /// The block that holds the point, by its lowest corner.
    pub fn block(self) -> Result<[f64; 3]> {
        Ok(self.point()?.map(f64::floor))
    }

    /// As a velocity, in a game whose unit of time lasts `seconds_per_time_unit`. Fails if there
    /// were only two numbers.
    pub fn velocity(self, seconds_per_time_unit: f64) -> Result<[f64; 3]> {
        let scale = Per::scale(self.per, seconds_per_time_unit);
        Ok(self.three()?.map(|value| value * scale))
    }

    /// As an acceleration: `/s` then means per second squared.
    pub fn acceleration(self, seconds_per_time_unit: f64) -> Result<[f64; 3]> {
        let scale = Per::scale(self.per, seconds_per_time_unit);
        Ok(self.three()?.map(|value| value * scale * scale))
    }

    /// X and Z, if those or only two numbers were given. A world can then tell the height.
    pub fn column(self) -> Option<Self> {
        Some(self.flat_as_column()).filter(|column| column.no_height)
    }

    /// Takes two numbers for X and Z, and leaves three as they are.
    pub(crate) fn flat_as_column(mut self) -> Self {
        if self.flat {
            self.values.swap(1, 2);
            self.whole.swap(1, 2);
            (self.flat, self.no_height) = (false, true);
        }
        self
    }

    fn three(self) -> Result<[f64; 3]> {
        if self.no_height {
            bail!("`{self}` has no height; give X,Y,Z");
        }
        if self.flat {
            bail!("`{self}` lacks a coordinate; give X,Y,Z");
        }
        Ok(self.values)
    }

    fn numbers(&self) -> &[f64] {
        &self.values[..if self.flat { 2 } else { 3 }]
    }

    /// Reads two or three numbers. A `~` for Y alone is how Minecraft leaves out a height.
    pub(crate) fn from_words(words: &[&str]) -> Result<Self> {
        let mut read = Self {
            flat: words.len() == 2,
            ..Self::default()
        };
        for (axis, word) in words.iter().map(|word| word.trim()).enumerate() {
            if (axis, word, words.len()) == (1, "~", 3) {
                read.no_height = true;
                continue;
            }
            if word.starts_with(['~', '^']) {
                bail!("relative coordinates mean nothing outside the game; press F3+C there");
            }
            let value = number(without_type(word))?;
            if axis < 3 {
                read.values[axis] = value;
                read.whole[axis] =
                    !word.contains(['.', ',']) && value.fract() == 0.0 && value.abs() < MAX_WHOLE;
            }
        }
        if !(2..=3).contains(&words.len()) {
            bail!("expected X,Y,Z but found {} numbers", words.len());
        }
        Ok(read)
    }
}

/// A number without the `d` or `f` that Minecraft's data puts after a double or a float.
fn without_type(word: &str) -> &str {
    let bare = word
        .strip_suffix(['d', 'f'])
        .filter(|bare| bare.contains('.'));
    bare.unwrap_or(word)
}

/// Whether `word` is meant as a coordinate, even one that will be refused, such as `~1` or `NaN`.
pub(crate) fn is_coordinate(word: &str) -> bool {
    let number = word.trim_start_matches(['~', '^']);
    let is_number = without_type(number)
        .replacen(',', ".", 1)
        .parse::<f64>()
        .is_ok();
    is_number || (number.is_empty() && !word.is_empty())
}

impl FromStr for Coordinates {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Ok(text.parse::<Place>()?.point)
    }
}

impl From<[f64; 3]> for Coordinates {
    /// An exact point.
    fn from(values: [f64; 3]) -> Self {
        Self {
            values,
            ..Self::default()
        }
    }
}

impl From<[f64; 2]> for Coordinates {
    /// An exact point in 2D.
    fn from([x, y]: [f64; 2]) -> Self {
        Self {
            flat: true,
            ..[x, y, 0.0].into()
        }
    }
}

impl fmt::Display for Coordinates {
    /// Writes text that reads back with the same meaning.
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (axis, value) in self.numbers().iter().enumerate() {
            let comma = if axis == 0 { "" } else { "," };
            if self.no_height && axis == 1 {
                formatter.write_str(",~")?;
            } else if self.whole[axis] {
                write!(formatter, "{comma}{value}")?;
            } else {
                write!(formatter, "{comma}{value:?}")?;
            }
        }
        formatter.write_str(Per::suffix(self.per))
    }
}

impl Serialize for Coordinates {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.whole.contains(&true) || self.per.is_some() || self.no_height {
            serializer.collect_str(self)
        } else {
            self.numbers().serialize(serializer)
        }
    }
}

impl<'de> Deserialize<'de> for Coordinates {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Place::deserialize(deserializer)?.point)
    }
}

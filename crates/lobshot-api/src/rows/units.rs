//! The units that a column's title or a cell names.

use super::TimeUnit;
use crate::numbers::{Per, TICKS_PER_SECOND};
use crate::{Result, bail};

/// A unit of length.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Length {
    pub name: &'static str,
    /// Its size in metres, which are also Minecraft's blocks. A pixel has none.
    metres: Option<f64>,
}

impl Length {
    pub fn named(word: &str) -> Option<Self> {
        let (name, metres) = match word
            .strip_suffix('s')
            .filter(|one| one.len() > 2)
            .unwrap_or(word)
        {
            "m" | "metre" | "meter" => ("m", Some(1.0)),
            "block" => ("blocks", Some(1.0)),
            "chunk" => ("chunks", Some(16.0)),
            "km" => ("km", Some(1000.0)),
            "cm" => ("cm", Some(0.01)),
            "mm" => ("mm", Some(0.001)),
            "ft" | "feet" => ("ft", Some(0.3048)),
            "px" | "pixel" => ("px", None),
            _ => return None,
        };
        Some(Self { name, metres })
    }

    /// How many of `other` make one of this.
    pub fn measured_in(self, other: Self) -> Result<f64> {
        match (self.metres, other.metres) {
            (Some(own), Some(other)) => Ok(own / other),
            (None, None) => Ok(1.0),
            _ => bail!("{} cannot be turned into {}", self.name, other.name),
        }
    }
}

/// A unit of time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Clock {
    pub unit: TimeUnit,
    /// How many of this make one of `unit`.
    pub counts_per_unit: f64,
}

impl Clock {
    pub fn named(word: &str) -> Option<Self> {
        let (unit, counts_per_unit) = match word {
            "s" | "sec" | "secs" | "second" | "seconds" => (TimeUnit::Seconds, 1.0),
            "ms" | "msec" | "millis" | "milliseconds" => (TimeUnit::Seconds, 1000.0),
            "h" | "hour" => (TimeUnit::Seconds, 1.0 / 3600.0),
            "t" | "tick" | "ticks" => (TimeUnit::Ticks, 1.0),
            "step" | "steps" | "frame" | "frames" => (TimeUnit::Frames, 1.0),
            _ => return None,
        };
        Some(Self {
            unit,
            counts_per_unit,
        })
    }

    /// How many of this make one of `unit`.
    pub fn counts_per(self, unit: TimeUnit) -> Result<f64> {
        Ok(self.counts_per_unit
            * match (self.unit, unit) {
                _ if self.unit == unit => 1.0,
                (TimeUnit::Ticks, TimeUnit::Seconds) => TICKS_PER_SECOND,
                (TimeUnit::Seconds, TimeUnit::Ticks) => TICKS_PER_SECOND.recip(),
                _ => bail!("the length of a frame is not known; use seconds or ticks"),
            })
    }

    /// The unit in which a velocity that names this one is kept.
    pub fn per(self) -> (Per, TimeUnit) {
        match self.unit {
            TimeUnit::Ticks => (Per::Tick, TimeUnit::Ticks),
            _ => (Per::Second, TimeUnit::Seconds),
        }
    }
}

/// A length, a time, or a length per time.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Unit {
    pub length: Option<Length>,
    pub clock: Option<Clock>,
}

impl Unit {
    /// The units among the words of a title, such as `vx (blocks/s)` or `time_ms`.
    pub fn of_title(title: &str) -> Self {
        // Alone or in front, `px` is the position's x and `t` is the time.
        let mut words = words(title);
        if words
            .first()
            .is_some_and(|word| word == "px" || word == "t")
        {
            words.remove(0);
        }
        Self::among(&words)
    }

    /// The unit that `text` names, if it names nothing else.
    pub fn named(text: &str) -> Option<Self> {
        let words = words(text);
        words
            .iter()
            .all(|word| Self::is_word(word))
            .then(|| Self::among(&words))
    }

    pub fn is_word(word: &str) -> bool {
        let is_filler = ["per", "in", "b", "unit", "units"].contains(&word);
        is_filler || Length::named(word).is_some() || Clock::named(word).is_some()
    }

    /// Splits a cell such as `2 m/s` into its number and its unit.
    pub fn split(cell: &str) -> (&str, Self) {
        let number =
            cell.trim_end_matches(|letter: char| letter.is_alphabetic() || " /".contains(letter));
        let unit = (number.len() < cell.len() && !number.is_empty())
            .then(|| Self::named(&cell[number.len()..]));
        match unit.flatten() {
            Some(unit) if unit != Self::default() => (number, unit),
            _ => (cell, Self::default()),
        }
    }

    /// This, with what it leaves open taken from `other`.
    pub fn or(self, other: Self) -> Self {
        Self {
            length: self.length.or(other.length),
            clock: self.clock.or(other.clock),
        }
    }

    fn among(words: &[String]) -> Self {
        Self {
            length: words.iter().find_map(|word| Length::named(word)),
            clock: words.iter().find_map(|word| Clock::named(word)),
        }
    }
}

/// The words of a title, in lower case.
pub fn words(title: &str) -> Vec<String> {
    let words = title.split(|letter: char| !letter.is_alphanumeric());
    words
        .filter(|word| !word.is_empty())
        .map(str::to_lowercase)
        .collect()
}

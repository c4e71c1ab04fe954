//! Numbers as people type them, and as answers show them.

use std::borrow::Cow;
use std::fmt;
use std::io::Write;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::text::quoted;
use crate::{Error, Result, bail};

/// Minecraft's clock, which `/t` refers to.
pub const TICKS_PER_SECOND: f64 = 20.0;

/// `text` with the minus signs of word processors as `-`.
pub(crate) fn ascii_minus(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        text.into()
    } else {
        text.replace(['−', '–', '‐', '‑', '－'], "-").into()
    }
}

/// Reads a finite number. It may have a Unicode minus or a decimal comma.
pub fn number(text: &str) -> Result<f64> {
    let text = text.trim();
    let value = text.parse::<f64>().or_else(|_| {
        let plain = ascii_minus(text);
        plain.replacen(',', ".", 1).parse()
    });
    match value {
        Ok(value) if text.contains(',') && may_group_thousands(text) => {
            let (shown, grouped) = (quoted(text), text.replace(',', ""));
            bail!("{shown} could be {grouped} or {value}; write one of those")
        }
        Ok(value) if value.is_finite() => Ok(value),
        Ok(_) => bail!("{} is not a finite number", quoted(text)),
        Err(_) if text.is_empty() => bail!("a number is missing"),
        Err(_) => bail!("{} is not a number", quoted(text)),
    }
}

/// Whether the one comma or point in `text` stands where a thousands separator would.
pub(crate) fn may_group_thousands(text: &str) -> bool {
    let digits = text.trim_start_matches(|letter: char| !letter.is_ascii_digit());
    digits.split_once([',', '.']).is_some_and(|(head, tail)| {
        let group = tail.len() == 3 && tail.bytes().all(|byte| byte.is_ascii_digit());
        group && head.len() <= 3 && !head.starts_with('0')
    })
}

/// The unit of time that a suffix names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Per {
    /// `/s`
    Second,
    /// `/t`, a Minecraft tick
    Tick,
}

impl Per {
    /// Splits `/s`, `/t`, `/s²` and the like off the end of `text`.
    pub(crate) fn split(text: &str) -> Result<(&str, Option<Self>)> {
        let Some((value, suffix)) = text.rsplit_once('/') else {
            return Ok((text, None));
        };
        let value = value.trim_end();
        let lengths = ["blocks", "block", "b", "m"].into_iter();
        let value = lengths
            .fold(value, |value, unit| value.trim_end_matches(unit))
            .trim_end();
        let suffix = suffix.trim().trim_end_matches(['2', '²', '^']);
        let follows_number =
            value.ends_with(|last: char| last.is_ascii_digit() || ".)]".contains(last));
        if !follows_number || suffix.is_empty() || !suffix.chars().all(char::is_alphabetic) {
            return Ok((text, None));
        }
        match Self::named(suffix) {
            Some(per) => Ok((value, Some(per))),
            None => bail!("{} has an unknown unit; use /s or /t", quoted(text)),
        }
    }

    /// The unit that a word after a slash names.
    pub(crate) fn named(word: &str) -> Option<Self> {
        match word.to_ascii_lowercase().as_str() {
            "s" | "sec" | "second" => Some(Self::Second),
            "t" | "tick" => Some(Self::Tick),
            _ => None,
        }
    }

    /// How many of `per` pass in one unit of a game's time. No suffix means the game's own unit.
    pub(crate) fn scale(per: Option<Self>, seconds_per_time_unit: f64) -> f64 {
        match per {
            None => 1.0,
            Some(Self::Second) => seconds_per_time_unit,
            Some(Self::Tick) => seconds_per_time_unit * TICKS_PER_SECOND,
        }
    }

    pub(crate) fn suffix(per: Option<Self>) -> &'static str {
        match per {
            None => "",
            Some(Self::Second) => "/s",
            Some(Self::Tick) => "/t",
        }
    }
}

/// A speed or an acceleration: in the game's own units, unless it ends in `/s` or `/t`.
///
/// In JSON and TOML it is a number, or text such as `"60/s"`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rate {
    /// The number as it was written.
    pub value: f64,
    /// The unit of time, if one was named.
    pub per: Option<Per>,
}

impl Rate {
    /// As a speed, in a game whose unit of time lasts `seconds_per_time_unit` (0.05 in Minecraft).
    pub fn speed(self, seconds_per_time_unit: f64) -> f64 {
        self.value * Per::scale(self.per, seconds_per_time_unit)
    }

    /// As an acceleration: `/s` then means per second squared.
    pub fn acceleration(self, seconds_per_time_unit: f64) -> f64 {
        self.speed(seconds_per_time_unit) * Per::scale(self.per, seconds_per_time_unit)
    }
}

impl From<f64> for Rate {
    fn from(value: f64) -> Self {
        Self { value, per: None }
    }
}

impl FromStr for Rate {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (value, per) = Per::split(text)?;
        let value = number(value)?;
        Ok(Self { value, per })
    }
}

impl fmt::Display for Rate {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}{}", self.value, Per::suffix(self.per))
    }
}

impl Serialize for Rate {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.per {
            None => serializer.serialize_f64(self.value),
            Some(_) => serializer.collect_str(self),
        }
    }
}

impl<'de> Deserialize<'de> for Rate {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        number_or_text(deserializer, Self::from)
    }
}

/// A span of time: `2`, `2s`, `500ms`, `1/60`, or `40t` in Minecraft's ticks.
///
/// In JSON and TOML it is a number of seconds, or such text.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Seconds(pub f64);

impl Seconds {
    /// In the time of a game whose unit of time lasts `seconds_per_time_unit`.
    pub fn in_game(self, seconds_per_time_unit: f64) -> f64 {
        self.0 * seconds_per_time_unit.recip()
    }
}

impl FromStr for Seconds {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let units = [
            ("ticks", TICKS_PER_SECOND),
            ("tick", TICKS_PER_SECOND),
            ("t", TICKS_PER_SECOND),
            ("ms", 1000.0),
            ("s", 1.0),
        ];
        let suffixed = units
            .into_iter()
            .find_map(|(unit, count)| Some((text.trim().strip_suffix(unit)?, count)));
        let (amount, per_second) = suffixed.unwrap_or((text, 1.0));
        let (above, below) = amount.split_once('/').unwrap_or((amount, "1"));
        match (number(above), number(below)) {
            (Ok(above), Ok(below)) if (above / below).is_finite() => {
                Ok(Self(above / below / per_second))
            }
            _ => bail!(
                "{} is not a time; write seconds such as 2.5 or 1/60, or ticks such as 40t",
                quoted(text)
            ),
        }
    }
}

impl<'de> Deserialize<'de> for Seconds {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        number_or_text(deserializer, Self)
    }
}

fn number_or_text<'de, D: Deserializer<'de>, T: FromStr<Err = Error>>(
    deserializer: D,
    from_number: fn(f64) -> T,
) -> Result<T, D::Error> {
    #[derive(Deserialize)]
    #[serde(
        untagged,
        expecting = "expected a number, or text with a number and a unit"
    )]
    enum Written {
        Number(f64),
        Text(String),
    }
    match Written::deserialize(deserializer)? {
        Written::Number(value) => finite(value).map(from_number),
        Written::Text(text) => text.parse(),
    }
    .map_err(de::Error::custom)
}

/// `value`, unless it is NaN or infinite.
pub fn finite(value: f64) -> Result<f64> {
    if !value.is_finite() {
        bail!("`{value}` is not a finite number");
    }
    Ok(value)
}

/// Appends `value` in ASCII with a fixed count of decimals, and never as `-0.00`.
pub fn push_fixed(text: &mut Vec<u8>, value: f64, decimals: u8) {
    const SCALES: [f64; 8] = [1.0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7];
    let decimals = usize::from(decimals);
    let rounded = value.abs() * SCALES.get(decimals).unwrap_or(&f64::NAN) + 0.5;
    if !(0.0..1e8).contains(&rounded) {
        let is_zero = value.abs() * 10f64.powi(decimals as i32) < 0.5;
        let _ = write!(text, "{:.decimals$}", if is_zero { 0.0 } else { value });
        return;
    }
    // A long list prints millions of numbers, whose signs and lengths no processor can predict. So
    // each part is written at its greatest length, and the next one over what is too much of it.
    let digits = eight_digits(rounded as u32);
    let (ascii, places) = (digits | u64::from_le_bytes([b'0'; 8]), 8 - decimals);
    let zeros = (digits.trailing_zeros() as usize / 8).min(places - 1);
    let first = text.len() + usize::from((value < 0.0) & (digits != 0));
    let point = first + places - zeros;
    text.extend_from_slice(&[b'-'; 18]);
    text[first..first + 8].copy_from_slice(&(ascii >> (8 * zeros)).to_le_bytes());
    let fraction = ascii.unbounded_shr(8 * places as u32) << 8 | u64::from(b'.');
    text[point..point + 8].copy_from_slice(&fraction.to_le_bytes());
    text.truncate(point + decimals + usize::from(decimals > 0));
}

/// The decimal digits of a number below 10⁸, one to a byte, and the first in the lowest.
fn eight_digits(number: u32) -> u64 {
    // Each multiplication and shift divides every lane at once: by 100, and then by 10.
    let fours = u64::from(number / 10_000) | u64::from(number % 10_000) << 32;
    let hundreds = ((fours * 10_486) >> 20) & 0x7f_0000_007f;
    let pairs = hundreds | (fours - 100 * hundreds) << 16;
    let tens = ((pairs * 103) >> 10) & 0xf_000f_000f_000f;
    tens | (pairs - 10 * tens) << 8
}

/// `value` with a fixed count of decimals, and never as `-0.00`.
pub fn fixed(value: f64, decimals: u8) -> String {
    let mut text = Vec::with_capacity(24);
    push_fixed(&mut text, value, decimals);
    String::from_utf8(text).unwrap_or_default()
}

/// `value` for a sentence: with at most `decimals` decimals, and no zeros at the end.
pub fn short(value: f64, decimals: u8) -> String {
    if value.abs() >= 1e15 {
        return format!("{value:.2e}");
    }
    let mut text = fixed(value, decimals);
    if text.contains('.') {
        text.truncate(text.trim_end_matches('0').trim_end_matches('.').len());
    }
    text
}

/// A point or vector for a sentence, such as `-664, 2.5, -22`.
pub fn short_vector(values: &[f64], decimals: u8) -> String {
    let parts: Vec<String> = values.iter().map(|&value| short(value, decimals)).collect();
    parts.join(", ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_finite_and_unambiguous() {
        assert_eq!(number(" −1,5 "), Ok(-1.5));
        assert_eq!(number("0,125"), Ok(0.125));
        for bad in ["NaN", "inf", "1e999", "", "1,200", "1,2,3", "ten"] {
            assert!(number(bad).is_err(), "{bad}");
        }
    }

    #[test]
    fn suffixes_convert_to_the_games_unit() {
        let rate = |text: &str| text.parse::<Rate>().unwrap();
        assert_eq!(rate("3").speed(0.05), 3.0);
        assert_eq!(rate("3/t").speed(0.05), 3.0);
        assert_eq!(rate("60 m/s").speed(0.05), 3.0);
        assert_eq!(rate("3/t").speed(1.0), 60.0);
        assert_eq!(rate("20/s²").acceleration(0.05), 0.05);
        assert!("3/h".parse::<Rate>().is_err() && "3/2".parse::<Rate>().is_err());
        let both: [Rate; 2] = serde_json::from_str(r#"[3, "60/s"]"#).unwrap();
        assert_eq!(serde_json::to_string(&both).unwrap(), r#"[3.0,"60/s"]"#);
    }

    #[test]
    fn fixed_decimals_match_the_standard_library() {
        let mut random = lobshot::Random::new(1);
        for decimals in (0..10).cycle().take(50_000) {
            let size = 10f64.powf(random.between(-f64::from(decimals), 9.0));
            let value = size * random.normal().signum();
            let standard = format!("{value:.0$}", usize::from(decimals));
            assert_eq!(fixed(value, decimals), standard);
        }
        assert_eq!(fixed(999_999.996, 2), "1000000.00");
        assert_eq!(fixed(-1e-12, 9), "0.000000000");
        assert_eq!(fixed(-0.001, 2), "0.00");
        assert_eq!(fixed(0.05, 3), "0.050");
        assert_eq!(short_vector(&[100.0, -2.504, 0.0], 2), "100, -2.5, 0");
    }
}

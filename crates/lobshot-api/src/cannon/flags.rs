//! How the command line reads the values of a gun's and a request's flags.

use clap::Arg;
use clap::builder::BoolishValueParser;

use crate::numbers::number;
use crate::text::quoted;
use crate::{Result, bail};

pub(super) trait Switch {
    /// `--damp` turns it on, and `--damp=false` turns off that of a saved gun.
    fn switch(self) -> Self;
}

impl Switch for Arg {
    fn switch(self) -> Self {
        let optional = self
            .num_args(0..=1)
            .require_equals(true)
            .default_missing_value("true");
        optional
            .value_parser(BoolishValueParser::new())
            .value_name("false")
            .hide_possible_values(true)
    }
}

pub(super) fn whole<T: TryFrom<i32>>(text: &str) -> Result<T> {
    let value = number(text)?;
    if value.fract() != 0.0 || value.abs() > i32::MAX.into() {
        bail!("{} is not a whole number of a usable size", quoted(text));
    }
    T::try_from(value as i32).or_else(|_| bail!("{} is negative", quoted(text)))
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split([',', ';', ' ']).filter(|word| !word.is_empty())
}

pub(super) fn speeds(text: &str) -> Result<Vec<i32>> {
    words(text).map(whole).collect()
}

/// Reads exactly `N` numbers with commas between them.
pub(super) fn numbers<const N: usize>(text: &str) -> Result<[f64; N]> {
    let values = words(text).map(number).collect::<Result<Vec<_>>>()?;
    values
        .try_into()
        .or_else(|_| bail!("{} is not {N} numbers", quoted(text)))
}

/// The path from the root, so that a saved gun finds the file from any folder.
pub(super) fn absolute(path: &str) -> Result<String> {
    match std::path::absolute(path).map(|whole| whole.into_os_string().into_string()) {
        Ok(Ok(whole)) => Ok(whole),
        _ => bail!("{} is no usable path", quoted(path)),
    }
}

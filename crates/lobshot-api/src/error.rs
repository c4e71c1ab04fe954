//! The one error of the front ends.

use std::fmt;

use serde::Serialize;

use crate::text::printable;

/// A value, or the reason why the input was bad.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Bad input, told in one line that names the value.
///
/// A target that cannot be hit is not an error: it is a refusal, inside an answer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Error {
    message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    field: Option<String>,
}

impl Error {
    /// An error that says `message`. Control characters are escaped, so it is one line and safe to
    /// print whatever it quotes.
    pub fn new(message: impl fmt::Display) -> Self {
        Self {
            message: printable(&message.to_string()).into_owned(),
            field: None,
        }
    }

    /// An error unless `size` bytes are within the `limit`, which is whole KiB or MiB.
    pub(crate) fn check_size(size: u64, limit: u64) -> Result<()> {
        match limit >> 20 {
            _ if size <= limit => Ok(()),
            0 => crate::bail!("larger than the limit of {} KiB", limit >> 10),
            mebibytes => crate::bail!("larger than the limit of {mebibytes} MiB"),
        }
    }

    /// Puts the place (a flag, a key, a file, a line) in front of the message.
    #[must_use]
    pub fn within(self, place: impl fmt::Display) -> Self {
        Self {
            field: self.field,
            ..Self::new(format_args!("{place}: {}", self.message))
        }
    }

    /// Names the request's field that is at fault, such as `speed` or `game.gravity`.
    #[must_use]
    pub fn in_field(self, field: impl Into<String>) -> Self {
        Self {
            field: Some(field.into()),
            ..self
        }
    }

    /// Names the field that is at fault, and puts it in front of the message, in words.
    #[must_use]
    pub fn within_field(self, field: &str) -> Self {
        self.within(field.replace('_', " ")).in_field(field)
    }

    /// The request's field that is at fault, if a single one is. Forms mark it.
    pub fn field(&self) -> Option<&str> {
        self.field.as_deref()
    }

    /// What is wrong.
    pub fn message(&self) -> &str {
        &self.message
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

/// Returns from the function with an [`Error`] made as by `format!`.
#[macro_export]
macro_rules! bail {
    ($($message:tt)+) => {
        return Err($crate::Error::new(format_args!($($message)+)).into())
    };
}

//! Small TOML files that people edit. Each carries a `version`, and every error names its line.

use std::ops::Range;

use serde::Serialize;
use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::{DeTable, DeValue, Deserializer};

use crate::text::quoted;
use crate::{Error, Result, names};

/// The largest game or gun file: a hundred times what a full one takes.
pub const MAX_BYTES: u64 = 1 << 16;

/// A file that is valid TOML, in a version that can be read.
pub struct Document<'a> {
    text: &'a str,
    table: Spanned<DeTable<'a>>,
}

impl<'a> Document<'a> {
    /// Parses `text`, and refuses a `version` beyond `newest`. Without one, the version is 1.
    pub fn parse(text: &'a str, newest: u32) -> Result<Self> {
        Error::check_size(text.len() as u64, MAX_BYTES)?;
        let mut table = DeTable::parse(text).map_err(|error| explain_syntax(text, &error))?;
        if let Some(version) = table.get_mut().remove("version") {
            let number = match version.get_ref() {
                DeValue::Integer(number) => number.as_str().parse::<u64>().ok(),
                DeValue::String(number) => number.parse().ok(),
                _ => None,
            };
            let problem = match number {
                Some(number) if number > newest.into() => {
                    format!("this lobshot reads files up to version {newest}; update it")
                }
                Some(1..) => return Ok(Self { text, table }),
                _ => {
                    format!("the version of the file's format is a whole number, such as {newest}")
                }
            };
            return Err(at(text, version.span(), Error::new(problem)));
        }
        Ok(Self { text, table })
    }

    /// Every key but `version`, as a `T`.
    pub fn read<T: DeserializeOwned>(&self) -> Result<T> {
        T::deserialize(Deserializer::from(self.table.clone()))
            .map_err(|error| explain(self.text, &error))
    }

    /// Puts the line of `key` in front of `error`, if the file has that key. In an array of tables
    /// it is the line of the table at `index`.
    pub fn blame(&self, key: &str, index: usize, error: Error) -> Error {
        let Some(value) = self.table.get_ref().get(key) else {
            return error;
        };
        let item = match value.get_ref() {
            DeValue::Array(items) => items.get(index).filter(|item| item.get_ref().is_table()),
            _ => None,
        };
        at(self.text, item.unwrap_or(value).span(), error)
    }
}

/// The text of a file that holds `value`, with its `version` first.
pub fn write(value: &impl Serialize, version: u32) -> Result<String> {
    let keys = toml::to_string(value).map_err(Error::new)?;
    Ok(format!("version = {version}\n{keys}"))
}

fn at(text: &str, span: Range<usize>, error: Error) -> Error {
    let before = text.get(..span.start).unwrap_or(text);
    let index = before.matches('\n').count();
    let line = text.lines().nth(index).unwrap_or_default().trim();
    error.within(format_args!("line {}, {}", index + 1, quoted(line)))
}

fn explain(text: &str, error: &toml::de::Error) -> Error {
    let message = error.message();
    // serde lists every valid name, each between backticks, after the one that it does not know.
    let mut names = message.split('`').skip(1).step_by(2);
    let explained = match (message.split('`').next(), names.next()) {
        (Some("unknown field "), Some(given)) => names::unknown("key", given, names),
        (Some("unknown variant "), Some(given)) => names::unknown("value", given, names),
        _ => Error::new(
            message
                .replace("f64", "a number")
                .replace("u32", "a whole number")
                .replace('\n', "; "),
        ),
    };
    match error.span() {
        Some(span) if span != (0..0) => at(text, span, explained),
        _ => explained,
    }
}

/// Names a character that word processors and web pages put in, where it broke the file's syntax.
fn explain_syntax(text: &str, error: &toml::de::Error) -> Error {
    let span = error.span().unwrap_or_default();
    let before = text.get(..span.start).unwrap_or(text);
    let line = text.lines().nth(before.matches('\n').count());
    let cause = line
        .unwrap_or_default()
        .chars()
        .take_while(|&letter| letter != '#')
        .find_map(|letter| match letter {
            '“' | '”' | '„' | '‘' | '’' => {
                Some("a curly quote; type a plain \" in its place")
            }
            '−' | '–' => Some("a dash; type a plain - in its place"),
            _ if letter.is_whitespace() && !letter.is_ascii() => {
                Some("a no-break space; type a plain space in its place")
            }
            _ => None,
        });
    match cause {
        Some(cause) => at(
            text,
            span,
            Error::new(format_args!("this line has {cause}")),
        ),
        None => explain(text, error),
    }
}

//! Finds what a user meant by a name, and names an option as the user knows it.

use serde::{Deserialize, Serialize};

use crate::Error;
use crate::text::quoted;

/// An error lists the valid names when none is near and there are no more than this.
const MAX_LISTED: usize = 12;

/// Longer words are no slips of a name, and comparing them would be slow.
const MAX_NAME_BYTES: usize = 100;

/// What your users know a request's fields by, such as `{"rpm": "the shafts' speeds"}`, for advice
/// that names one. Any other goes by its own name.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(transparent)]
pub struct Naming {
    #[cfg_attr(
        feature = "schema",
        schemars(with = "std::collections::BTreeMap<String, String>")
    )]
    labels: serde_json::Map<String, serde_json::Value>,
    #[serde(skip)]
    as_flags: bool,
}

impl Naming {
    /// The command line's, in which each field is a flag.
    pub fn flags() -> Self {
        Self {
            as_flags: true,
            ..Self::default()
        }
    }

    /// Such as `--rpm`, or `the shafts' speeds`.
    pub(crate) fn name(&self, field: &str) -> String {
        match self.labels.get(field).and_then(|label| label.as_str()) {
            Some(label) => crate::text::printable(label).into_owned(),
            None if self.as_flags => format!("--{}", field.replace('_', "-")),
            None => format!("`{field}`"),
        }
    }

    /// Such as `--length 20 --barrels 13`, or `a length of 20 with a barrel count of 13`.
    pub(crate) fn settings<'a>(&self, values: impl Iterator<Item = (&'a str, u32)>) -> String {
        let setting = |(field, value)| match self.as_flags {
            true => format!("{} {value}", self.name(field)),
            false => format!("a {} of {value}", self.name(field)),
        };
        Vec::from_iter(values.map(setting)).join(if self.as_flags { " " } else { " with " })
    }
}

/// A name without what people vary: letter case, and spaces, `_` or `-` between words.
fn plain(name: &str) -> String {
    name.trim().to_ascii_lowercase().replace([' ', '_'], "-")
}

/// The valid name that `given` is most likely a slip for, if any is close.
pub fn nearest<'a>(given: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    if given.len() > MAX_NAME_BYTES {
        return None;
    }
    let given = plain(given);
    let slips = |name: &'a str| {
        let valid = plain(name);
        let edits = strsim::osa_distance(&given, &valid);
        let part = given.len() >= 3 && (valid.contains(&given) || given.starts_with(&valid));
        (part || edits <= (valid.len() + 1) / 3).then_some((edits, name))
    };
    let close = names.into_iter().filter_map(slips);
    close.min_by_key(|(edits, _)| *edits).map(|(_, name)| name)
}

/// The error for a name that is not among `names`. `kind` says what was wanted, such as "shell".
pub fn unknown<'a>(kind: &str, given: &str, names: impl IntoIterator<Item = &'a str>) -> Error {
    let names: Vec<&str> = names.into_iter().collect();
    let hint = match nearest(given, names.iter().copied()) {
        Some(name) => format!("; did you mean {}?", quoted(name)),
        None if (1..=MAX_LISTED).contains(&names.len()) => {
            format!("; choose from {}", names.join(", "))
        }
        None => String::new(),
    };
    Error::new(format_args!("unknown {kind} {}{hint}", quoted(given)))
}

/// The choice that is named `given`, in any letter case and with spaces, `_` or `-` between words.
///
/// ```
/// let sides = [("north", 0), ("south", 2)];
/// assert_eq!(lobshot_api::names::choose("facing", "South", sides), Ok(2));
/// let error = lobshot_api::names::choose("facing", "suoth", sides).unwrap_err();
/// assert_eq!(error.message(), "unknown facing `suoth`; did you mean `south`?");
/// ```
pub fn choose<'a, T>(
    kind: &str,
    given: &str,
    choices: impl IntoIterator<Item = (&'a str, T)>,
) -> crate::Result<T> {
    let wanted = plain(given);
    let mut names = Vec::new();
    for (name, choice) in choices {
        if plain(name) == wanted {
            return Ok(choice);
        }
        names.push(name);
    }
    Err(unknown(kind, given, names))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn suggests_slips_and_parts_but_not_strangers() {
        let games = ["godot", "godot-2d", "unity", "minecraft-pearl"];
        assert_eq!(nearest("gdoot", games), Some("godot"));
        assert_eq!(nearest("Godot2D", games), Some("godot-2d"));
        assert_eq!(nearest("pearl", games), Some("minecraft-pearl"));
        assert_eq!(nearest("quake", games), None);
        let listed = unknown("game", "quake", games);
        assert!(listed.message().contains("choose from godot, godot-2d"));
    }
}

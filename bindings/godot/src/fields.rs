//! The dictionaries that cross between the scripts and the library.

use godot::prelude::*;

use crate::Outcome;

/// Typed reads of a script's dictionary.
pub trait Fields {
    /// The value at `key`, or `None` if there is none or it is null.
    fn optional<T: FromGodot>(&self, key: &str) -> Outcome<Option<T>>;

    fn field<T: FromGodot>(&self, key: &str) -> Outcome<T> {
        Ok(self
            .optional(key)?
            .ok_or_else(|| format!("`{key}` is missing"))?)
    }

    fn xyz(&self, key: &str) -> Outcome<[f64; 3]> {
        self.field(key).map(crate::xyz)
    }
}

impl Fields for VarDictionary {
    fn optional<T: FromGodot>(&self, key: &str) -> Outcome<Option<T>> {
        let value = self.get(key).filter(|value| !value.is_nil());
        let typed = value.map(|value| value.try_to_relaxed()).transpose();
        Ok(typed.map_err(|error| format!("`{key}`: {error}"))?)
    }
}

/// The answer, or a dictionary with only `error`.
pub fn reply(answer: impl FnOnce() -> Outcome<VarDictionary>) -> VarDictionary {
    answer().unwrap_or_else(|error| vdict! { "error" => error.to_string() })
}

//! Reads the keys of one file, and notes which of them change something.

use serde_json::{Map, Value};

use super::{Change, DatapackError, PackWarning, Report};

/// No key that bears on flight has a use for more, and beyond it the arithmetic overflows.
const MAX_VALUE: f64 = 1e6;

pub(super) struct Keys<'a> {
    pub file: &'a str,
    /// What the file describes, such as `he_shell`.
    pub subject: String,
    /// The file as it was written, for the one rule that depends on the order of keys.
    pub text: &'a str,
    pub object: Map<String, Value>,
    /// Whether the subject was known before, so that there is something to compare with.
    known: bool,
    /// What this file did.
    pub report: Report,
    /// A warning for only the guns that use the subject.
    pub caveat: Option<PackWarning>,
}

/// The object that a file holds.
pub(super) fn parse(file: &str, text: &str) -> Result<Map<String, Value>, DatapackError> {
    let problem = match serde_json::from_str(text) {
        Ok(Value::Object(object)) => return Ok(object),
        Ok(_) => "must hold a JSON object".to_owned(),
        Err(error) => format!("is not valid JSON: {error}"),
    };
    Err(DatapackError::of_file(file, problem))
}

impl<'a> Keys<'a> {
    pub fn new(file: &'a str, subject: &str, text: &'a str, object: Map<String, Value>) -> Self {
        Self {
            file,
            subject: subject.to_owned(),
            text,
            object,
            known: true,
            report: Report::default(),
            caveat: None,
        }
    }

    /// Notes that the file brings something new, and gives `blank` to fill in.
    pub fn added<T>(&mut self, blank: T) -> T {
        self.known = false;
        self.report.added.push(self.subject.clone());
        blank
    }

    pub fn has(&self, key: &str) -> bool {
        self.object.contains_key(key)
    }

    pub fn broken(&self, key: &str, problem: String) -> DatapackError {
        DatapackError {
            file: self.file.to_owned(),
            key: Some(key.to_owned()),
            problem,
        }
    }

    pub fn number(&self, key: &str) -> Result<Option<f64>, DatapackError> {
        let Some(value) = self.object.get(key) else {
            return Ok(None);
        };
        match value.as_f64() {
            Some(number) if number.abs() <= MAX_VALUE => Ok(Some(number)),
            Some(_) => {
                Err(self.broken(key, format!("is {value}, beyond the limit of {MAX_VALUE}")))
            }
            None => Err(self.broken(key, format!("must be a number, not {}", brief(value)))),
        }
    }

    /// Sets `slot` from a key that cannot be negative. A file replaces the one beneath it whole,
    /// so a missing key gives `default`, not the earlier value.
    pub fn size(&mut self, key: &str, slot: &mut f64, default: f64) -> Result<(), DatapackError> {
        let value = self.number(key)?.unwrap_or(default).max(0.0);
        self.set(key, slot, value);
        Ok(())
    }

    /// The same for a key that the game reads as an integer.
    pub fn whole(
        &mut self,
        key: &str,
        slot: &mut f64,
        default: Option<f64>,
    ) -> Result<(), DatapackError> {
        let value = self.number(key)?.or(default);
        let value = value.ok_or_else(|| self.broken(key, "is required".to_owned()))?;
        self.set(key, slot, value.max(0.0).trunc());
        Ok(())
    }

    /// The same for a whole number that is kept as one. It is at least `least`.
    pub fn count(
        &mut self,
        key: &str,
        slot: &mut u32,
        default: u32,
        least: u32,
    ) -> Result<(), DatapackError> {
        let value = self.number(key)?.map_or(default, |number| number as u32);
        self.set(key, slot, value.max(least));
        Ok(())
    }

    /// The same for a limit, which a negative number lifts.
    pub fn limit(
        &mut self,
        key: &str,
        slot: &mut Option<f64>,
        default: f64,
    ) -> Result<(), DatapackError> {
        let value = self.number(key)?.unwrap_or(default);
        let value = if value < 0.0 { -1.0 } else { value };
        self.set(key, &mut slot.unwrap_or(-1.0), value);
        *slot = (value >= 0.0).then_some(value);
        Ok(())
    }

    pub fn flag(&mut self, key: &str, slot: &mut bool, default: bool) -> Result<(), DatapackError> {
        let value = match self.object.get(key) {
            None => default,
            Some(Value::Bool(value)) => *value,
            Some(other) => {
                return Err(
                    self.broken(key, format!("must be true or false, not {}", brief(other)))
                );
            }
        };
        self.set(key, slot, value);
        Ok(())
    }

    pub fn set<T: Copy + PartialEq + Into<Value>>(&mut self, key: &str, slot: &mut T, value: T) {
        if self.known && *slot != value {
            self.report.changes.push(Change {
                file: self.file.to_owned(),
                subject: self.subject.clone(),
                key: key.to_owned(),
                from: (*slot).into(),
                to: value.into(),
                defaulted: !self.object.contains_key(key),
            });
        }
        *slot = value;
    }
}

/// A value, cut short enough for a one-line message.
fn brief(value: &Value) -> String {
    value.to_string().chars().take(40).collect()
}

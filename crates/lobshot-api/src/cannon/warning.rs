//! What a player should know before firing.

use serde::Serialize;

use crate::text::printable;

/// What a warning is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(inline))]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "the names say it")]
pub enum Topic {
    Burst,
    Jam,
    Shatter,
    Misfire,
    Length,
    Chunks,
    Land,
    Turning,
    Fuze,
    Ship,
    Version,
    Physics,
    Datapack,
    Input,
}

/// Something that may spoil a shot.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Warning {
    /// For programs.
    pub kind: Topic,
    /// One line for the player.
    pub message: String,
}

impl Warning {
    pub(super) fn new(kind: Topic, message: impl AsRef<str>) -> Self {
        let message = printable(message.as_ref()).into_owned();
        Self { kind, message }
    }
}

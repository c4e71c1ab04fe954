//! The one reader for a place, as people type it or paste it from Minecraft and its map mods.

mod fields;
mod pasted;
mod typed;

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::numbers::{ascii_minus, finite, short};
use crate::text::quoted;
use crate::{Coordinates, Error, Result};

/// A point, with whatever else its line holds.
///
/// It reads numbers with or without a name, the lines of the F3 screen, F3+C, F3+I, `/tp`,
/// `/data get`, and the waypoints of Xaero's Minimap, JourneyMap and VoxelMap. Any of these may
/// follow a chat line's `<Name>`. In JSON and TOML it is such text, or an array of exact numbers.
///
/// ```
/// let line = "/execute in minecraft:the_nether run tp @s 1.50 64.00 2.25 90.0 -10.0";
/// let place: lobshot_api::Place = line.parse()?;
/// assert_eq!(place.point.values, [1.5, 64.0, 2.25]);
/// assert_eq!(place.dimension.as_deref(), Some("the_nether"));
/// # Ok::<(), lobshot_api::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Place {
    /// Its name, or else who said it in chat, or nothing. Escape it before showing it.
    pub name: String,
    /// Where it is.
    pub point: Coordinates,
    /// `overworld`, `the_nether`, `the_end`, or a mod's dimension with its namespace.
    pub dimension: Option<String>,
    /// The block that stands there.
    pub block: Option<Block>,
    /// Where the player or the entity looked.
    pub angles: Option<Angles>,
    /// The entity's `Motion` in blocks per tick, unless it stood still.
    pub motion: Option<[f64; 3]>,
    /// The line itself, if it holds more than a name and a point.
    line: Option<String>,
}

/// A block as F3+I copies it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Block {
    /// Such as `createbigcannons:cannon_mount`.
    pub id: String,
    /// Its properties and their values, such as `facing` and `north`.
    pub state: Vec<(String, String)>,
}

impl Block {
    /// The value of one property of the block's state.
    pub fn get(&self, property: &str) -> Option<&str> {
        let found = self.state.iter().find(|(name, _)| name == property);
        found.map(|(_, value)| value.as_str())
    }
}

/// A view in Minecraft's convention, in degrees.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Angles {
    /// 0 faces south and 90 west.
    pub yaw: f64,
    /// Positive looks down.
    pub pitch: f64,
}

/// Something that a line can hold besides its point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    /// [`Place::dimension`]
    Dimension,
    /// [`Place::angles`]
    Angles,
    /// [`Place::motion`]
    Motion,
}

impl Place {
    /// A sentence that names each detail of the line that is not among `used`, if there is one.
    /// `role` says which place this is, such as "the target".
    pub fn unused(&self, role: &str, used: &[Detail]) -> Option<String> {
        let dimension = self.dimension.as_deref();
        let details = [
            (
                Detail::Dimension,
                dimension.map(|id| format!("dimension ({})", quoted(id))),
            ),
            (
                Detail::Angles,
                self.angles.map(|Angles { yaw, pitch }| {
                    format!("angles (yaw {}, pitch {})", short(yaw, 2), short(pitch, 2))
                }),
            ),
            (
                Detail::Motion,
                self.motion.map(|motion| {
                    let [x, y, z] = motion.map(|part| short(part, 4));
                    format!("motion (a velocity of {x},{y},{z}/t)")
                }),
            ),
        ];
        let unused: Vec<String> = details
            .into_iter()
            .filter_map(|(detail, words)| words.filter(|_| !used.contains(&detail)))
            .collect();
        let list = unused.join(" and its ");
        (!list.is_empty()).then(|| format!("not used from the line for {role}: its {list}"))
    }

    /// Reads a line, without quoting it in an error.
    pub(crate) fn read(line: &str) -> Result<Self> {
        Self::read_pasted(line).unwrap_or_else(|| typed::plain(&ascii_minus(line)))
    }

    /// Reads a line whose form shows that it is a place and not a row of a table.
    pub(crate) fn read_pasted(line: &str) -> Option<Result<Self>> {
        let text = ascii_minus(line.trim());
        let (speaker, said) = split_chat(&text);
        let read = pasted::any(said).or_else(|| speaker.map(|_| typed::plain(said)))?;
        Some(read.map(|mut place| {
            if let Some(speaker) = speaker {
                if place.name.is_empty() {
                    speaker.clone_into(&mut place.name);
                }
                // Two numbers in Minecraft's chat are X and Z.
                place.point = place.point.flat_as_column();
            }
            let has_more = place.point.pasted.is_some() || place.dimension.is_some();
            place.line = has_more.then(|| line.trim().to_owned());
            place
        }))
    }
}

/// Who spoke and what they said, if this is a line of chat or of the game's log.
pub(crate) fn split_chat(line: &str) -> (Option<&str>, &str) {
    let line = line.split_once("[CHAT] ").map_or(line, |(_, said)| said);
    let chat = line.split_once('<').and_then(|(stamp, rest)| {
        let is_stamp = stamp.is_empty() || stamp.starts_with('[');
        rest.split_once("> ").filter(|_| is_stamp)
    });
    chat.map_or((None, line), |(speaker, said)| (Some(speaker), said.trim()))
}

/// A dimension by the one name that answers use, whichever the game or a map mod wrote.
pub(crate) fn dimension(id: &str) -> String {
    let id = id.to_ascii_lowercase().replace(' ', "_");
    match id.trim_start_matches("minecraft:") {
        "0" => "overworld",
        "-1" | "nether" => "the_nether",
        "1" | "end" => "the_end",
        id => id,
    }
    .to_owned()
}

impl<T: Into<Coordinates>> From<T> for Place {
    fn from(point: T) -> Self {
        Self {
            point: point.into(),
            ..Self::default()
        }
    }
}

impl FromStr for Place {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::read(text).map_err(|error| error.within(quoted(text)))
    }
}

impl fmt::Display for Place {
    /// Writes the point alone.
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.point.fmt(formatter)
    }
}

impl Serialize for Place {
    /// Writes a pasted line whole, so that saving it loses nothing, unless the place has changed.
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match &self.line {
            Some(line) if Self::read(line).as_ref() == Ok(self) => serializer.serialize_str(line),
            _ => self.point.serialize(serializer),
        }
    }
}

impl<'de> Deserialize<'de> for Place {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(untagged, expecting = "expected [x, y, z], or text such as \"1,2,3\"")]
        enum Written {
            Three([f64; 3]),
            Two([f64; 2]),
            Text(String),
        }
        let read: Self = match Written::deserialize(deserializer)? {
            Written::Three(values) => values.into(),
            Written::Two(values) => values.into(),
            Written::Text(text) => text.parse().map_err(de::Error::custom)?,
        };
        for value in read.point.values {
            finite(value).map_err(de::Error::custom)?;
        }
        Ok(read)
    }
}

//! The JSON Schema of the types that are read or written by hand, where a derive would be wrong.

use schemars::JsonSchema;

use crate::games::{GameSettings, Up};
use crate::{Coordinates, Place, Rate, Seconds};

/// Gives a type the schema that is spelled out after it.
macro_rules! written_as {
    ($kind:ident, $schema:tt) => {
        impl schemars::JsonSchema for $kind {
            fn schema_name() -> std::borrow::Cow<'static, str> {
                stringify!($kind).into()
            }

            fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
                schemars::json_schema!($schema)
            }
        }
    };
}
pub(crate) use written_as;

written_as!(Coordinates, {
    "description": "A point or a vector: two or three numbers, or text such as `\"-664 2 -22\"` or \
        a line from Minecraft's F3+C.",
    "type": ["array", "string"],
    "items": { "type": "number" },
});

written_as!(Place, {
    "description": "A place: two or three numbers, or text such as `\"base -664 2 -22\"`, a line \
        from Minecraft's F3+C, F3+I or chat, or a map mod's waypoint.",
    "type": ["array", "string"],
    "items": { "type": "number" },
});

written_as!(Rate, {
    "description": "A speed or an acceleration in the game's own units, or text with a unit, such \
        as `\"60/s\"` or `\"3/t\"`.",
    "type": ["number", "string"],
});

written_as!(Seconds, {
    "description": "A number of seconds, or text such as `\"1/60\"`, `\"500ms\"` or, in \
        Minecraft's ticks, `\"40t\"`.",
    "type": ["number", "string"],
});

/// It is read as an axis or a direction, and always written as text.
impl JsonSchema for Up {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> std::borrow::Cow<'static, str> {
        "Up".into()
    }

    fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
        if generator.contract().is_serialize() {
            generator.subschema_for::<String>()
        } else {
            generator.subschema_for::<Coordinates>()
        }
    }
}

/// The name of a preset, or settings.
#[derive(JsonSchema)]
#[schemars(untagged, inline)]
#[expect(dead_code, reason = "only its schema is used")]
pub(crate) enum Game {
    Preset(String),
    Settings(Box<GameSettings>),
}

/// An arc's name, by its flight time. A lone arc is called low.
#[derive(JsonSchema)]
#[schemars(rename_all = "snake_case")]
#[expect(dead_code, reason = "only its schema is used")]
pub(crate) enum Arc {
    Low,
    Middle,
    High,
}

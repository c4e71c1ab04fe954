//! What a game file, or the `game` of a request, can say.

use std::fmt;
use std::str::FromStr;

use lobshot::{Game, Integrator};
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{self, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use strum::VariantArray;

use crate::{Coordinates, Error, Rate, Result, Seconds, names};

/// A game, as changes to the preset `base`. Without a base it needs a `step`, and begins with y up,
/// gravity 9.81 and no drag. Lengths and speeds are in the game's own units.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct GameSettings {
    /// What answers call the game.
    pub name: Option<String>,
    /// The preset that gives whatever is not set here.
    pub base: Option<String>,
    /// The Minecraft release whose rules a `minecraft-` preset follows, such as `1.21.4`.
    pub mc_version: Option<String>,
    /// What speeds and accelerations are counted per.
    pub time_unit: Option<TimeUnit>,
    /// What answers call the unit of length.
    pub length_unit: Option<String>,
    /// How a step is taken.
    pub step: Option<Step>,
    /// How long a step lasts.
    pub dt: Option<Seconds>,
    /// How many equal parts a step has.
    pub substeps: Option<u32>,
    /// The size of gravity.
    pub gravity: Option<Rate>,
    /// Against gravity.
    pub up: Option<Up>,
    /// The number in the game's own drag or damping setting.
    pub drag: Option<f64>,
    /// What that number means.
    pub drag_law: Option<DragLaw>,
    /// What the engine adds to `drag` unasked.
    pub hidden_drag: Option<f64>,
    /// A further acceleration of −k·|v|·v.
    pub quadratic_drag: Option<f64>,
    /// Scales the drag on x, y and z.
    pub axis_drag: Option<[f64; 3]>,
    /// An acceleration along the velocity, like a fireball's. 0 removes the preset's.
    pub thrust: Option<Rate>,
    /// The velocity of the air.
    pub wind: Option<Coordinates>,
    /// The engine's speed limit. 0 removes the preset's.
    pub speed_cap: Option<Rate>,
    /// Whether that limit is on each axis, rather than on the speed.
    pub cap_per_axis: Option<bool>,
    /// Whether the engine works out its constants in `f32`.
    pub f32_constants: Option<bool>,
    /// Whether the game is 2D.
    pub flat: Option<bool>,
    /// The preset whose way of writing pitch and yaw the game shares.
    pub angles: Option<String>,
    /// The launch speed, where a request names none.
    pub speed: Option<Rate>,
    /// The share of the shooter's velocity that a shot inherits.
    pub inherit: Option<f64>,
    /// How far above a player's feet a shot starts.
    pub spawn_height: Option<f64>,
    /// How long a projectile lasts.
    pub lifetime: Option<Seconds>,
    /// Constant accelerations on top of gravity and drag.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub accelerations: Vec<AddedAcceleration>,
    /// Planets.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub attractors: Vec<Attractor>,
}

impl GameSettings {
    /// The preset with this name, unchanged.
    pub fn preset(name: &str) -> Self {
        Self {
            base: Some(name.to_owned()),
            ..Self::default()
        }
    }

    /// The step and the forces of a game that was fitted to a recording.
    pub(crate) fn of(game: &Game) -> Self {
        let step = match &game.integrator {
            Integrator::Stages(stages) => Step::Stages(stages.iter().copied().map(Stage).collect()),
            Integrator::Rk4 => Step::Rk4,
            _ => Step::Curve,
        };
        Self {
            name: Some("fitted".to_owned()),
            time_unit: (game.seconds_per_time_unit != 1.0).then_some(TimeUnit::Ticks),
            dt: (step != Step::Curve).then_some(Seconds(game.dt * game.seconds_per_time_unit)),
            step: Some(step),
            substeps: Some(game.substeps).filter(|substeps| *substeps > 1),
            gravity: Some(game.gravity.into()),
            up: Some(Up(game.angles.up)),
            drag: Some(game.drag),
            drag_law: Some(DragLaw(game.drag_law)),
            axis_drag: Some(game.axis_drag).filter(|shares| *shares != [1.0; 3]),
            thrust: (game.thrust() > 0.0).then(|| game.thrust().into()),
            f32_constants: game.f32_constants.then_some(true),
            flat: game.flat.then_some(true),
            ..Self::default()
        }
    }
}

/// Reads a request's `game`: the name of a preset, or settings.
pub(crate) fn name_or_settings<'de, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<GameSettings, D::Error> {
    struct Either;
    impl<'de> Visitor<'de> for Either {
        type Value = GameSettings;

        fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
            formatter.write_str("the name of a game, or its settings")
        }

        fn visit_str<E: de::Error>(self, name: &str) -> Result<GameSettings, E> {
            Ok(GameSettings::preset(name))
        }

        fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<GameSettings, A::Error> {
            GameSettings::deserialize(MapAccessDeserializer::new(map))
        }
    }
    deserializer.deserialize_any(Either)
}

/// A game's unit of time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum TimeUnit {
    /// Seconds.
    Seconds,
    /// Minecraft's ticks, 20 to a second.
    Ticks,
}

/// One operation of a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Stage(#[serde(serialize_with = "write_name")] pub lobshot::Stage);

impl TryFrom<String> for Stage {
    type Error = Error;

    fn try_from(name: String) -> Result<Self> {
        read_name("stage", &name).map(Self)
    }
}

/// What a drag setting means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct DragLaw(#[serde(serialize_with = "write_name")] pub lobshot::DragLaw);

impl TryFrom<String> for DragLaw {
    type Error = Error;

    fn try_from(name: String) -> Result<Self> {
        read_name("drag law", &name).map(Self)
    }
}

#[cfg(feature = "schema")]
crate::schema::written_as!(Stage, { "enum": lobshot::Stage::VARIANTS.iter().map(<&str>::from).collect::<Vec<_>>() });
#[cfg(feature = "schema")]
crate::schema::written_as!(DragLaw, { "enum": lobshot::DragLaw::VARIANTS.iter().map(<&str>::from).collect::<Vec<_>>() });

fn read_name<T: Copy + VariantArray + Into<&'static str>>(kind: &str, name: &str) -> Result<T> {
    names::choose(kind, name, T::VARIANTS.iter().map(|&one| (one.into(), one)))
}

fn write_name<S: Serializer>(
    value: impl Into<&'static str>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(value.into())
}

/// How a step is taken: `"curve"`, `"rk4"`, or a list of stages.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Step {
    /// No steps: the continuous curve.
    Curve,
    /// Fourth-order Runge-Kutta.
    Rk4,
    /// These stages, in order.
    #[serde(untagged)]
    Stages(Vec<Stage>),
}

impl<'de> Deserialize<'de> for Step {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Either;
        impl<'de> Visitor<'de> for Either {
            type Value = Step;

            fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
                formatter
                    .write_str(r#""curve", "rk4", or stages such as ["gravity", "drag", "move"]"#)
            }

            fn visit_str<E: de::Error>(self, name: &str) -> Result<Step, E> {
                let chosen =
                    names::choose("step", name, [("curve", Step::Curve), ("rk4", Step::Rk4)]);
                chosen.map_err(|_| E::invalid_value(de::Unexpected::Str(name), &self))
            }

            fn visit_seq<A: SeqAccess<'de>>(self, stages: A) -> Result<Step, A::Error> {
                Vec::deserialize(SeqAccessDeserializer::new(stages)).map(Step::Stages)
            }
        }
        deserializer.deserialize_any(Either)
    }
}

/// Which way is up: `"y"`, `"-y"`, `"z"` and so on, or a direction such as `"0,1,1"`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Up(pub [f64; 3]);

impl Up {
    const AXES: [(&str, [f64; 3]); 6] = [
        ("x", [1.0, 0.0, 0.0]),
        ("y", [0.0, 1.0, 0.0]),
        ("z", [0.0, 0.0, 1.0]),
        ("-x", [-1.0, 0.0, 0.0]),
        ("-y", [0.0, -1.0, 0.0]),
        ("-z", [0.0, 0.0, -1.0]),
    ];
}

impl FromStr for Up {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if text.contains(|letter: char| letter.is_ascii_digit()) {
            return Ok(Self(text.parse::<Coordinates>()?.values));
        }
        names::choose("axis", text.trim_start_matches('+'), Self::AXES).map(Self)
    }
}

impl fmt::Display for Up {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match Self::AXES.iter().find(|(_, axis)| *axis == self.0) {
            Some((name, _)) => formatter.write_str(name),
            None => Coordinates::from(self.0).fmt(formatter),
        }
    }
}

impl Serialize for Up {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Up {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(untagged, expecting = "expected an axis such as \"z\", or a direction")]
        enum Written {
            Text(String),
            Direction(Coordinates),
        }
        match Written::deserialize(deserializer)? {
            Written::Text(text) => text.parse().map_err(de::Error::custom),
            Written::Direction(direction) => Ok(Self(direction.values)),
        }
    }
}

/// A constant acceleration on top of gravity and drag.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct AddedAcceleration {
    /// Its size and direction.
    pub vector: Coordinates,
    /// How long after the shot it starts.
    pub start: Option<Seconds>,
}

/// A planet, whose pull falls with the square of the distance, and whose surface stops shots. As
/// text: `X,Y,Z,RADIUS,GRAVITY`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Attractor {
    /// Where it pulls to.
    pub centre: Coordinates,
    /// The distance of its surface from the centre.
    pub radius: f64,
    /// Its pull at the surface.
    pub gravity: Rate,
    /// How long after the shot it starts.
    pub start: Option<Seconds>,
}

impl FromStr for Attractor {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let parts: Vec<&str> = text.rsplitn(3, ',').collect();
        match parts[..] {
            [gravity, radius, centre] if centre.contains(',') => Ok(Self {
                centre: centre.parse()?,
                radius: crate::numbers::number(radius)?,
                gravity: gravity.parse()?,
                start: None,
            }),
            _ => crate::bail!("{} is not X,Y,Z,RADIUS,GRAVITY", crate::text::quoted(text)),
        }
    }
}

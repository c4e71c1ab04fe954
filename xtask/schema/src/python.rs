//! Python's keywords, their type hints, and the dataclasses of its answers.

use std::collections::BTreeMap;

use heck::{ToShoutySnakeCase, ToUpperCamelCase};

use crate::NOTICE;
use crate::shape::{Field, Shape, Types};

/// The fields that only the page has a use for.
const FOR_THE_PAGE: [&str; 8] = [
    "drawing",
    "naming",
    "profile",
    "rings",
    "skip_reach",
    "stopped_path",
    "textbook",
    "words",
];

/// The keys of a game file that are keywords too. The others go in a dictionary as `game`.
const GAME_CHANGES: &str = "gravity drag wind dt substeps up mc_version speed_cap lifetime inherit \
    accelerations attractors";

/// The fields of an `AimRequest` that a prepared gun takes with each shot. The others prepare it.
const EACH_SHOT: &str = "from player airborne shooter_velocity to target_velocity \
    target_acceleration waypoints target_speed route_end target_flies delay arc seed";

/// The answers that the module gives, and the types whose names differ in Python.
const ANSWERS: [(&str, &str); 12] = [
    ("Launch", "Launch"),
    ("TurretView", "TurretView"),
    ("CannonAnswer", "CannonAnswer"),
    ("CannonFlyAnswer", "CannonFlight"),
    ("DesignAnswer", "DesignAnswer"),
    ("FiringTable", "FiringTable"),
    ("FlyAnswer", "Flight"),
    ("GameSummary", "Game"),
    ("Refused", "Refused"),
    ("Scattered", "ScatteredShot"),
    ("TraceAnswer", "TraceAnswer"),
    ("Warning", "CannonWarning"),
];

/// Each group of keywords: its name, the group that it extends, and the request that it comes from.
const GROUPS: [(&str, &str, &str); 12] = [
    ("Game", "TypedDict", "GameSettings"),
    ("Gun", "GameOptions", "AimRequest"),
    ("Shot", "TypedDict", "AimRequest"),
    ("Turret", "TypedDict", "TurretSettings"),
    ("Step", "TypedDict", "TurretStep"),
    ("Fly", "GameOptions", "FlyRequest"),
    ("Build", "SavedGun", "Gun"),
    ("Cannon", "BuildOptions", "CannonRequest"),
    ("FlyCannon", "BuildOptions", "CannonFlyRequest"),
    ("Design", "BuildOptions", "DesignRequest"),
    ("Table", "BuildOptions", "FiringTableRequest"),
    ("Trace", "BuildOptions", "TraceRequest"),
];

/// The group's own keywords, which are the fields of its `request` that no other group has.
fn keywords_of(group: &str, request: &Shape) -> Vec<Field> {
    let among = |list: &str, name: &str| list.split(' ').any(|listed| listed == name);
    let is_own = |field: &&Field| match (group, field.name.as_str()) {
        (_, "game" | "gun" | "datapacks" | "server_config") | ("Step", "seconds") => false,
        ("Game", name) => among(GAME_CHANGES, name),
        ("Gun", name) => !among(EACH_SHOT, name),
        ("Shot", name) => among(EACH_SHOT, name),
        _ => true,
    };
    // `from` is a reserved word in Python, so it and `to` have other names.
    let rename = |field: &Field| Field {
        name: match (group, field.name.as_str()) {
            ("Table", "from") => "start",
            ("Table", "to") => "stop",
            (_, "from") => "origin",
            (_, "to") => "target",
            (_, name) => name,
        }
        .into(),
        ..field.clone()
    };
    // In a request a world is an open handle, which has no schema.
    let world = among("Gun Fly Cannon FlyCannon Trace", group).then(|| Field {
        name: "world".into(),
        doc: "A Minecraft save's folder, or its region folder, whose blocks stop shots.".into(),
        shape: Shape::Named("Path".into()),
        is_optional: true,
    });
    let own = fields(request).filter(is_own);
    own.map(rename).chain(world).collect()
}

fn fields(shape: &Shape) -> impl Iterator<Item = &Field> {
    let fields = match shape {
        Shape::Object(fields) => &fields[..],
        _ => &[],
    };
    fields
        .iter()
        .filter(|field| !FOR_THE_PAGE.contains(&field.name.as_str()))
}

/// The names in each group, for the compiled module.
pub fn keywords(types: &Types) -> String {
    let list = |(group, _, request): (&str, _, &str)| {
        let fields = keywords_of(group, &types[request].shape);
        let names: Vec<&String> = fields.iter().map(|field| &field.name).collect();
        let constant = group.to_shouty_snake_case();
        format!("pub const {constant}: &[&str] = &{names:#?};\n")
    };
    format!("// {NOTICE}\n{}", GROUPS.map(list).concat())
}

const OPTIONS_HEAD: &str = r#""""The keyword arguments, for type checkers."""

from collections.abc import Iterable, Mapping
from os import PathLike
from typing import Literal, SupportsFloat, TypedDict

from ._results import GunLog, Landing

Path = str | PathLike[str]
GameLike = Path | Mapping[str, object]
# Two or three numbers, or text as the command line takes it.
Point = Iterable[SupportsFloat] | str
# A number, or text with a unit, such as "60/s" or "40t".
Amount = float | str


class SavedGun(TypedDict, total=False):
    gun: Path | None
    datapacks: Iterable[Path] | None
    server_config: Path | None
"#;

pub fn options(types: &Types) -> String {
    let mut text = format!("{}{OPTIONS_HEAD}", preamble());
    for (group, base, request) in GROUPS {
        let fields = keywords_of(group, &types[request].shape);
        text += &format!("\n\nclass {group}Options({base}, total=False):\n");
        // The functions name `target` themselves, since it is required.
        for field in fields.iter().filter(|field| field.name != "target") {
            let (name, hint) = (&field.name, taken(&field.shape, types));
            text += &format!("    {name}: {hint} | None\n{}", docstring(&field.doc));
        }
    }
    text + "\n\nclass AimOptions(GunOptions, ShotOptions):\n    pass\n"
}

/// The hint for a value that Python gives.
fn taken(shape: &Shape, types: &Types) -> String {
    let all = |shapes: &[Shape]| {
        shapes
            .iter()
            .map(|one| taken(one, types))
            .collect::<Vec<_>>()
    };
    match shape {
        Shape::Named(name) if name == "Coordinates" || name == "Place" => "Point".into(),
        Shape::Named(name) if name == "Rate" || name == "Seconds" => "Amount".into(),
        Shape::Named(name) if name == "Path" => "Path".into(),
        Shape::Named(name) if name == "GunLog" => "Mapping[str, object] | GunLog".into(),
        Shape::Named(name) => taken(&types[name].shape, types),
        Shape::Tuple(pair) if pair.len() == 2 => format!("tuple[{}]", all(pair).join(", ")),
        Shape::Tuple(items) => format!("Iterable[{}]", taken(&items[0], types)),
        Shape::List(item) if **item == Shape::Named("Landing".into()) => {
            "Iterable[Mapping[str, object] | Landing] | Path".into()
        }
        Shape::List(item) => format!("Iterable[{}]", taken(item, types)),
        Shape::Object(_) | Shape::Map(_) => "Mapping[str, object]".into(),
        other => plain(other).unwrap_or_else(|| all(other.members()).join(" | ")),
    }
}

const RESULTS_HEAD: &str = r#""""The answers' types. Their fields are those of the command line's JSON."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Literal

Vector = tuple[float, float, float]
"#;

const CANNON_ANSWER_METHODS: &str = r#"
    @property
    def best(self) -> CannonShot | None:
        """The shot at the index `recommended`, which is never an unsafe load."""
        return None if self.recommended is None else self.shots[self.recommended]

    def __bool__(self) -> bool:
        return bool(self.shots)
"#;

pub fn results(types: &Types) -> String {
    let mut classes = BTreeMap::new();
    for (name, _) in ANSWERS {
        given(&Shape::Named(name.into()), "", types, &mut classes);
    }
    let (names, bodies): (Vec<String>, String) = classes.into_iter().unzip();
    format!(
        "{}{RESULTS_HEAD}\n__all__ = {names:#?}\n{bodies}",
        preamble()
    )
}

/// The hint for a value that Python is given. Each dataclass that it needs joins `classes`, and
/// one that has no name in Rust is called `place`.
fn given(
    shape: &Shape,
    place: &str,
    types: &Types,
    classes: &mut BTreeMap<String, String>,
) -> String {
    let mut inner = |shape| given(shape, place, types, classes);
    match shape {
        Shape::Named(name) => {
            let renamed = ANSWERS.iter().find(|(rust, _)| rust == name);
            let name_here = renamed.map_or(name.as_str(), |(_, python)| python);
            given(&types[name].shape, name_here, types, classes)
        }
        Shape::Tuple(items) => match items.iter().map(inner).collect::<Vec<_>>().join(", ") {
            items if items == "float, float, float" => "Vector".into(),
            items => format!("tuple[{items}]"),
        },
        Shape::List(item) => format!("tuple[{}, ...]", inner(item)),
        Shape::Object(_) => {
            let named = types.values().find(|definition| definition.shape == *shape);
            let mut text = format!("\n\n@dataclass(frozen=True, slots=True)\nclass {place}:\n");
            text += &named.map_or(String::new(), |named| docstring(&named.doc) + "\n");
            for field in fields(shape) {
                let place = format!("{place}{}", field.name.to_upper_camel_case());
                let hint = given(&field.shape, &place, types, classes);
                // A list that JSON leaves out is empty.
                let is_none = field.is_optional && !matches!(field.shape, Shape::List(_));
                let or_none = if is_none { " | None" } else { "" };
                let name = if field.name == "from" {
                    "from_"
                } else {
                    &field.name
                };
                text += &format!("    {name}: {hint}{or_none}\n{}", docstring(&field.doc));
            }
            if place == "CannonAnswer" {
                text += CANNON_ANSWER_METHODS;
            }
            classes.insert(place.to_owned(), text);
            place.to_owned()
        }
        Shape::Union(members) if members.contains(&Shape::Null) => {
            format!(
                "{} | None",
                given(&shape.without_null(), place, types, classes)
            )
        }
        other => plain(other).unwrap_or("Any".into()),
    }
}

/// The hint for a single value, or a choice of words.
fn plain(shape: &Shape) -> Option<String> {
    let word = |member: &Shape| match member {
        Shape::Literal(word) => Some(word.clone()),
        _ => None,
    };
    Some(match shape {
        Shape::Any => "Any".into(),
        Shape::Null => "None".into(),
        Shape::Boolean => "bool".into(),
        Shape::Integer => "int".into(),
        Shape::Number => "float".into(),
        Shape::Text => "str".into(),
        choice => {
            let words: Option<Vec<String>> = choice.members().iter().map(word).collect();
            format!("Literal[{}]", words?.join(", "))
        }
    })
}

fn preamble() -> String {
    format!("# {NOTICE}\n# fmt: off\n# ruff: noqa\n")
}

fn docstring(doc: &str) -> String {
    match doc {
        "" => String::new(),
        doc => format!("    \"\"{doc:?}\"\"\n"),
    }
}

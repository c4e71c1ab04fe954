//! A rocket's name as the page's controls show and change it.

use crate::range::{Scenario, Setup};
use crate::{Goal, Law, Name};
use serde::{Deserialize, Serialize};

/// Each program's word on the page, and what it does.
pub const PROGRAMS: [(&str, &str); 6] = [
    ("coord", "Flies to the coordinates in its name."),
    ("entity", "Locks its seeker at launch, and follows."),
    ("search", "Flies to a place, then searches with its seeker."),
    ("ground", "Flies to where the crosshair meets the ground."),
    ("straight", "Flies along the launch line."),
    ("hold", "Holds its heading, and lets gravity pull."),
];

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Rocket {
    /// In full words, without the prefix.
    name: String,
    program: &'static str,
    /// Absent for a program that has no target to steer for.
    #[cfg_attr(feature = "schema", schemars(with = "Option<String>"))]
    law: Option<Law>,
    top: bool,
    recipe: String,
}

impl Rocket {
    pub fn new(name: &Name) -> Self {
        Self {
            name: name.to_string(),
            program: match name.goal {
                Goal::Entity { near: None, .. } => "entity",
                Goal::Entity { .. } => "search",
                Goal::Ground(_) => "ground",
                Goal::Straight => "straight",
                Goal::Hold => "hold",
                _ => "coord",
            },
            law: name.goal.has_target().then_some(name.law),
            top: name.top,
            recipe: name.hardware().recipe().to_string(),
        }
    }
}

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Edit {
    /// Takes the name from the first of these scenarios to the second.
    #[cfg_attr(feature = "schema", schemars(with = "Option<[String; 2]>"))]
    scenarios: Option<[Scenario; 2]>,
    program: Option<String>,
    #[cfg_attr(feature = "schema", schemars(with = "Option<String>"))]
    law: Option<Law>,
    top: Option<bool>,
}

impl Edit {
    /// `None` if there is no such program.
    pub fn apply(self, mut name: Name) -> Option<Name> {
        if let Some([from, to]) = self.scenarios.filter(|[from, to]| from != to) {
            name = carry(&name, &from.name(), to.name());
        }
        if let Some(program) = &self.program {
            name.goal = goal(program, &Setup::for_name(&name))?;
        }
        name.law = self.law.unwrap_or(name.law);
        name.top = self.top.unwrap_or(name.top);
        if name.goal.has_target() {
            return Some(name);
        }
        let mut plain = Name::new(name.goal);
        plain.warhead = name.warhead;
        Some(plain)
    }
}

/// The `new` scenario's rocket, with every option in which `name` departs from the `old` one's.
fn carry(name: &Name, old: &Name, new: Name) -> Name {
    fn keep<Value: PartialEq>(chosen: Value, old: Value, new: Value) -> Value {
        if chosen == old { new } else { chosen }
    }
    Name {
        top: keep(name.top, old.top, new.top),
        law: keep(name.law, old.law, new.law),
        climb: keep(name.climb, old.climb, new.climb),
        fuse: keep(name.fuse, old.fuse, new.fuse),
        burn_ticks: keep(name.burn_ticks, old.burn_ticks, new.burn_ticks),
        warhead: keep(name.warhead, old.warhead, new.warhead),
        goal: new.goal,
    }
}

/// The goal by which `program` goes for the target of `setup`.
fn goal(program: &str, setup: &Setup) -> Option<Goal> {
    let entity = |near| Goal::Entity {
        kind: setup.target_kind.clone(),
        near,
    };
    Some(match program {
        "coord" => Goal::Coord(setup.place),
        "entity" => entity(None),
        "search" => entity(Some(setup.place)),
        "ground" => Goal::Ground(setup.place.y),
        "straight" => Goal::Straight,
        "hold" => Goal::Hold,
        _ => return None,
    })
}

//! A rocket's name as the page's controls show and change it.

use lobshot_missile::range::Setup;
use lobshot_missile::{Goal, Law, Name};
use serde::{Deserialize, Serialize};
use wasm_bindgen::JsError;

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
pub struct Rocket {
    /// In full words, without the prefix.
    name: String,
    program: &'static str,
    /// Absent for a program that has no target to steer for.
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
pub struct Edit {
    program: Option<String>,
    law: Option<Law>,
    top: Option<bool>,
}

impl Edit {
    pub fn apply(self, mut name: Name) -> Result<Name, JsError> {
        if let Some(program) = &self.program {
            name.goal = goal(program, &Setup::for_name(&name))?;
        }
        name.law = self.law.unwrap_or(name.law);
        name.top = self.top.unwrap_or(name.top);
        if name.goal.has_target() {
            return Ok(name);
        }
        let mut plain = Name::new(name.goal);
        plain.warhead = name.warhead;
        Ok(plain)
    }
}

/// The goal by which `program` goes for the target of `setup`.
fn goal(program: &str, setup: &Setup) -> Result<Goal, JsError> {
    let entity = |near| Goal::Entity {
        kind: setup.target_kind.clone(),
        near,
    };
    Ok(match program {
        "coord" => Goal::Coord(setup.place),
        "entity" => entity(None),
        "search" => entity(Some(setup.place)),
        "ground" => Goal::Ground(setup.place.y),
        "straight" => Goal::Straight,
        "hold" => Goal::Hold,
        _ => return Err(JsError::new("there is no such program")),
    })
}

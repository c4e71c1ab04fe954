//! The `game` keyword and those that change it, and flying in a game.

use lobshot_api::files::worlds;
use lobshot_api::fly::FlyRequest;
use lobshot_api::games::GameSettings;
use lobshot_api::world::Save;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use serde_json::Value;

use crate::keywords::{self, Keywords, bad_input};
use crate::known;
use crate::results::typed;

/// Replaces the path of a game file by what the file holds.
pub fn open_file(keywords: &mut Keywords) -> PyResult<()> {
    if let Some(game) = keywords.get_mut("game")
        && let Some(path) = game
            .as_str()
            .filter(|name| lobshot_api::files::games::is_path(name))
    {
        let settings = lobshot_api::files::games::load(path).map_err(bad_input)?;
        *game = serde_json::to_value(settings).map_err(bad_input)?;
    }
    Ok(())
}

/// Takes the game's keywords out, once [`open_file`] has seen them.
pub fn take(keywords: &mut Keywords) -> PyResult<GameSettings> {
    let mut changes = keywords::split_off(keywords, known::GAME);
    let mut settings = match keywords.remove("game") {
        Some(Value::Object(settings)) => settings,
        Some(name @ Value::String(_)) => Keywords::from_iter([("base".to_owned(), name)]),
        Some(_) => {
            return Err(bad_input(
                "game: expected a name, a path or a dictionary of settings",
            ));
        }
        None => return Err(PyTypeError::new_err("the keyword `game` is missing")),
    };
    settings.append(&mut changes);
    keywords::request(&settings)
}

/// Refuses what `lobshot-api` would, in Python's words: its `from` is a reserved word here.
pub fn expect_one_shooter(origin: bool, player: bool) -> PyResult<()> {
    match origin == player {
        true => Err(bad_input("give either `origin` or `player`")),
        false => Ok(()),
    }
}

/// Follows a launch to its end. Give `game`, `origin` or `player`, and `pitch`, `angle` or `velocity`.
#[pyfunction]
#[pyo3(signature = (**options))]
pub fn fly<'py>(
    py: Python<'py>,
    options: Option<&Bound<'py, PyDict>>,
) -> PyResult<Bound<'py, PyAny>> {
    let mut given = keywords::read(options, &[&["game"], known::GAME, known::FLY])?;
    let origin = keywords::take(&mut given, "origin")?;
    open_file(&mut given)?;
    let game = take(&mut given)?;
    expect_one_shooter(origin.is_some(), given.contains_key("player"))?;
    let world = take_world(&mut given)?;
    let mut request: FlyRequest = keywords::request(&given)?;
    request.launcher.world = world;
    (request.launcher.game, request.launcher.from) = (game, origin);
    let answer = py.detach(|| lobshot_api::fly::fly(&request));
    typed(py, "Flight", &answer.map_err(bad_input)?)
}

/// Every preset, with its rule and defaults.
#[pyfunction]
pub fn games(py: Python<'_>) -> PyResult<Bound<'_, PyAny>> {
    typed(py, "Game", &lobshot_api::games::list().map_err(bad_input)?)
}

/// Takes out the keyword `world`, and opens the Minecraft save at that path.
pub fn take_world(keywords: &mut Keywords) -> PyResult<Option<Save>> {
    match keywords.remove("world") {
        Some(Value::String(path)) => worlds::open(path.as_ref()).map(Some).map_err(bad_input),
        Some(_) => Err(bad_input("world: expected the path of a folder")),
        None => Ok(None),
    }
}

//! Create Big Cannons.

use std::path::Path;

use lobshot_api::cannon::Landing;
use lobshot_api::cannon::{
    self as cannons, CannonFlyRequest, CannonRequest, Datapack, DesignRequest, GunSpec,
    TableRequest,
};
use lobshot_api::files::{self, guns};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use serde_json::Value;

use crate::game::take_world;
use crate::keywords::{self, Keywords, bad_input};
use crate::known;
use crate::results::typed;

/// The keywords that name a place among blocks.
const PLACES: &[&str] = &["mount", "pivot", "target", "landed"];

/// Reads the cannon's keywords, and gives the others, which must be among `others`.
fn read(
    options: Option<&Bound<'_, PyDict>>,
    others: &[&'static str],
) -> PyResult<(GunSpec, Vec<Datapack>, Keywords)> {
    let files = ["gun", "datapacks", "server_config"];
    let mut given = keywords::read(options, &[&files, known::BUILD, others])?;
    for (key, value) in &mut given {
        if PLACES.contains(&key.as_str()) {
            as_typed(value);
        } else if let ("landings", Value::Array(landings)) = (key.as_str(), value) {
            let places = landings.iter_mut().filter_map(|one| one.get_mut("landed"));
            places.for_each(as_typed);
        }
    }
    let rest = keywords::split_off(&mut given, others);
    let saved = match given.remove("gun") {
        Some(Value::String(name)) => guns::load(&name).map_err(bad_input)?,
        Some(_) => return Err(bad_input("gun: expected a saved gun's name, or a path")),
        None => GunSpec::default(),
    };
    let (gun, notes) = keywords::request::<GunSpec>(&given)?.over(saved);
    notes.into_iter().try_for_each(warn)?;
    let datapacks = files::datapacks::of(&gun).map_err(bad_input)?;
    Ok((gun, datapacks, rest))
}

fn warn(note: &str) -> PyResult<()> {
    Python::attach(|py| {
        py.import("warnings")?
            .call_method1("warn", (note,))
            .map(drop)
    })
}

/// Reads the table of landings in the file at `path`.
fn landings_in(path: &Path) -> PyResult<Vec<Landing>> {
    let file = files::open(path).map_err(bad_input)?.0;
    let table =
        cannons::read_landings(file).map_err(|cause| bad_input(files::error(path, cause)))?;
    table.notes.iter().try_for_each(|note| warn(note))?;
    Ok(table.landings)
}

/// Writes numbers as they would be typed, so that an `int` means a block's centre and a `float` is
/// exact.
fn as_typed(place: &mut Value) {
    if let Some(parts) = (place.as_array()).filter(|parts| parts.iter().all(Value::is_number)) {
        let parts: Vec<String> = parts.iter().map(Value::to_string).collect();
        *place = parts.join(",").into();
    }
}

/// Finds every load and arc with which a Create Big Cannons gun hits `target`, and recommends one.
#[pyfunction]
#[pyo3(signature = (*, save = false, **options))]
pub fn cannon<'py>(
    py: Python<'py>,
    save: bool,
    options: Option<&Bound<'py, PyDict>>,
) -> PyResult<Bound<'py, PyAny>> {
    let name = options
        .map(|options| options.get_item("gun"))
        .transpose()?
        .flatten();
    let file = match name
        .filter(|_| save)
        .map(|name| keywords::value::<String>("gun", &name))
        .transpose()?
    {
        Some(name) => Some(py.detach(|| guns::lock(&name)).map_err(bad_input)?),
        None if save => return Err(bad_input("save: give the saved gun as `gun`")),
        None => None,
    };
    let (gun, datapacks, mut rest) = read(options, known::CANNON)?;
    let path = rest.get("landings").and_then(Value::as_str);
    let table = path.map(|path| landings_in(path.as_ref())).transpose()?;
    if table.is_some() {
        rest.remove("landings");
    }
    let world = take_world(&mut rest)?;
    let mut request: CannonRequest = keywords::request(&rest)?;
    request.world = world;
    request.landings.extend(table.into_iter().flatten());
    (request.gun, request.datapacks) = (gun, datapacks);
    if save {
        request.gun.log.get_or_insert_default();
    }
    let answer = py.detach(|| cannons::aim(&request)).map_err(bad_input)?;
    if let Some(file) = file {
        file.save_log(&request, &answer.log).map_err(bad_input)?;
    }
    typed(py, "CannonAnswer", &answer)
}

/// Where a sighted shell came from and will land. With `reply`, also how to answer it.
#[pyfunction]
#[pyo3(signature = (**options))]
pub fn trace<'py>(
    py: Python<'py>,
    options: Option<&Bound<'py, PyDict>>,
) -> PyResult<Bound<'py, PyAny>> {
    let (gun, datapacks, mut rest) = read(options, known::TRACE)?;
    let world = take_world(&mut rest)?;
    let mut request: cannons::TraceRequest = keywords::request(&rest)?;
    request.world = world;
    (request.gun, request.datapacks) = (gun, datapacks);
    let answer = py.detach(|| cannons::trace(&request)).map_err(bad_input)?;
    typed(py, "TraceAnswer", &answer)
}

/// Follows the shell that a cannon fires at `pitch` and `yaw`.
#[pyfunction]
#[pyo3(signature = (**options))]
pub fn fly_cannon<'py>(
    py: Python<'py>,
    options: Option<&Bound<'py, PyDict>>,
) -> PyResult<Bound<'py, PyAny>> {
    let (gun, datapacks, mut rest) = read(options, known::FLY_CANNON)?;
    let world = take_world(&mut rest)?;
    let mut request: CannonFlyRequest = keywords::request(&rest)?;
    request.world = world;
    (request.gun, request.datapacks) = (gun, datapacks);
    let answer = py.detach(|| cannons::fly(&request)).map_err(bad_input)?;
    typed(py, "CannonFlight", &answer)
}

/// A cannon's pitch, flight time and fuze for each range.
#[pyfunction]
#[pyo3(signature = (**options))]
pub fn firing_table<'py>(
    py: Python<'py>,
    options: Option<&Bound<'py, PyDict>>,
) -> PyResult<Bound<'py, PyAny>> {
    let (gun, datapacks, mut rest) = read(options, known::TABLE)?;
    let from = keywords::take(&mut rest, "start")?;
    let to = keywords::take(&mut rest, "stop")?;
    let mut request: TableRequest = keywords::request(&rest)?;
    (request.gun, request.datapacks, request.from, request.to) = (gun, datapacks, from, to);
    let answer = py.detach(|| cannons::table(&request)).map_err(bad_input)?;
    typed(py, "FiringTable", &answer)
}

/// The cheapest big cannons that safely hit a target at `range`.
#[pyfunction]
#[pyo3(signature = (**options))]
pub fn design<'py>(
    py: Python<'py>,
    options: Option<&Bound<'py, PyDict>>,
) -> PyResult<Bound<'py, PyAny>> {
    let (gun, datapacks, rest) = read(options, known::DESIGN)?;
    let mut request: DesignRequest = keywords::request(&rest)?;
    (request.gun, request.datapacks) = (gun, datapacks);
    let answer = py.detach(|| cannons::design(&request)).map_err(bad_input)?;
    typed(py, "DesignAnswer", &answer)
}

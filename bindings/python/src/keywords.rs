//! Reads keyword arguments. Whatever is wrong with a value is a `ValueError` that names its keyword.
//!
//! pythonize would not serve here: it refuses NumPy arrays, pygame's vectors and paths, and has no
//! limit on nesting.

use std::fmt::Display;

use lobshot_api::numbers::finite;
use lobshot_api::{Error, Place, Result, bail, names};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{
    PyBool, PyBytes, PyDict, PyFloat, PyFrozenSet, PyMapping, PySet, PyString, PyTuple,
};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

/// The most values in one argument, and how deep they may nest. A list may hold itself.
const MAX_VALUES: usize = 10_000;
const MAX_DEPTH: usize = 8;

/// Keyword arguments as plain data.
pub type Keywords = Map<String, Value>;

pub fn bad_input(error: impl Display) -> PyErr {
    PyValueError::new_err(error.to_string())
}

/// Each keyword with its value, unless that is `None`.
pub fn given<'py>(
    arguments: Option<&Bound<'py, PyDict>>,
    mut take: impl FnMut(&str, &Bound<'py, PyAny>) -> PyResult<()>,
) -> PyResult<()> {
    let mut pairs = arguments
        .into_iter()
        .flatten()
        .filter(|(_, value)| !value.is_none());
    pairs.try_for_each(|(key, value)| take(key.cast::<PyString>()?.to_str()?, &value))
}

/// The keywords as plain data. Each must be in one of the `known` lists.
pub fn read(
    arguments: Option<&Bound<'_, PyDict>>,
    known: &[&[&'static str]],
) -> PyResult<Keywords> {
    let mut all = Keywords::new();
    given(arguments, |key, value| {
        expect(key, known)?;
        all.insert(key.to_owned(), plain(key, value)?);
        Ok(())
    })?;
    Ok(all)
}

/// Refuses a keyword that is in none of the lists, as Python does.
pub fn expect(key: &str, known: &[&[&'static str]]) -> PyResult<()> {
    let known = || known.iter().copied().flatten().copied();
    if known().any(|name| name == key) {
        return Ok(());
    }
    Err(PyTypeError::new_err(
        names::unknown("keyword", key, known()).to_string(),
    ))
}

/// The value of the keyword `key` as plain data.
pub fn plain(key: &str, value: &Bound<'_, PyAny>) -> PyResult<Value> {
    let heights = if key == "terrain" {
        lobshot_api::MAX_HEIGHTS
    } else {
        0
    };
    nested(value, MAX_DEPTH, &mut (MAX_VALUES + heights))
        .map_err(|error| bad_input(error.within(key)))
}

fn nested(value: &Bound<'_, PyAny>, depth: usize, room: &mut usize) -> Result<Value> {
    if depth == 0 || *room == 0 {
        bail!(
            "beyond the limit of {MAX_VALUES} values (a terrain: 1025 by 1025), nested {MAX_DEPTH} deep"
        );
    }
    *room -= 1;
    let mut inner = |item: &Bound<'_, PyAny>| nested(item, depth - 1, room);
    let has = |method| value.hasattr(method).unwrap_or(false);
    let unusable = |cause| Error::new(cause);
    // A failed conversion costs a microsecond, so the usual containers are spared one.
    let is_container = value.is_instance_of::<PyDict>() || value.is_instance_of::<PyTuple>();
    Ok(if let Ok(number) = value.cast::<PyFloat>() {
        finite(number.value())?.into()
    } else if let Ok(text) = value.cast::<PyString>() {
        text.to_str().map_err(unusable)?.into()
    } else if let Ok(flag) = value.cast::<PyBool>() {
        flag.is_true().into()
    } else if value.is_none() {
        Value::Null
    } else if !is_container && let Ok(whole) = value.extract::<i64>() {
        whole.into()
    } else if let Ok(mapping) = value.cast::<PyMapping>() {
        // A copy, as reading a value may run code that changes the original.
        let (mut entries, copy) = (Map::new(), PyDict::new(value.py()));
        copy.update(mapping).map_err(unusable)?;
        for (key, item) in copy {
            let key: String = key.extract().map_err(unusable)?;
            let item = inner(&item).map_err(|error| error.within(&key))?;
            entries.insert(key, item);
        }
        entries.into()
    } else if value.is_instance_of::<PySet>() || value.is_instance_of::<PyFrozenSet>() {
        bail!("a set has no order; give a tuple");
    } else if value.is_instance_of::<PyBytes>() {
        bail!("expected text or numbers, not bytes");
    } else if let Ok(items) = value.try_iter() {
        items
            .map(|item| inner(&item.map_err(unusable)?))
            .collect::<Result<_>>()?
    } else if has("__dataclass_fields__") {
        // Such as the `log` of an answer, which goes with the next question.
        let dataclasses = value.py().import("dataclasses").map_err(unusable)?;
        inner(
            &dataclasses
                .call_method1("asdict", (value,))
                .map_err(unusable)?,
        )?
    } else if has("__fspath__") {
        let path: std::path::PathBuf = value.extract().map_err(unusable)?;
        // The dot marks it as a path, where text could be a name.
        std::path::Path::new(".")
            .join(path)
            .to_string_lossy()
            .into()
    } else if let Ok(flag) = value.extract::<bool>() {
        flag.into()
    } else {
        finite(value.extract().map_err(unusable)?)?.into()
    })
}

/// The value of the keyword `key` as a `T`.
pub fn value<T: DeserializeOwned>(key: &str, given: &Bound<'_, PyAny>) -> PyResult<T> {
    T::deserialize(plain(key, given)?).map_err(|error| bad_input(Error::new(error).within(key)))
}

/// Two or three numbers, or text that holds them.
pub fn place(key: &str, given: &Bound<'_, PyAny>) -> PyResult<Place> {
    let quick = match given.len() {
        _ if given.is_instance_of::<PyBytes>() => None,
        Ok(3) => given.extract::<[f64; 3]>().ok().map(Place::from),
        Ok(2) => given.extract::<[f64; 2]>().ok().map(Place::from),
        _ => None,
    };
    let quick = quick.filter(|place| place.point.values.iter().all(|part| part.is_finite()));
    quick.map_or_else(|| value(key, given), Ok)
}

/// The request that has these fields.
pub fn request<T: DeserializeOwned>(keywords: &Keywords) -> PyResult<T> {
    T::deserialize(keywords).map_err(|error| {
        // serde does not say which field it was reading, and serde_path_to_error cannot see into a
        // flattened struct, so each field is tried alone.
        let blame = |(key, value): (&String, &Value)| {
            let alone = Keywords::from_iter([(key.clone(), value.clone())]);
            Some(Error::new(T::deserialize(alone).err()?).within(key))
        };
        bad_input(
            keywords
                .iter()
                .find_map(blame)
                .unwrap_or_else(|| Error::new(error)),
        )
    })
}

/// Takes the keyword `key` out, as a `T`.
pub fn take<T: DeserializeOwned>(keywords: &mut Keywords, key: &str) -> PyResult<Option<T>> {
    let read = keywords.remove(key).map(T::deserialize).transpose();
    read.map_err(|error| bad_input(Error::new(error).within(key)))
}

/// Takes the keywords with these names out.
pub fn split_off(keywords: &mut Keywords, names: &[&str]) -> Keywords {
    names
        .iter()
        .filter_map(|name| keywords.remove_entry(*name))
        .collect()
}

//! Hands answers to the dataclasses of python/lobshot/_results.py.

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use serde::Serialize;

/// `answer` as the dataclass of this name; or as a tuple of them, if it is a list.
pub fn typed<'py>(
    py: Python<'py>,
    class: &str,
    answer: &impl Serialize,
) -> PyResult<Bound<'py, PyAny>> {
    py.import("lobshot._reading")?
        .call_method1("build", (class, untyped(py, answer)?))
}

/// `answer` as the command line's JSON, in dictionaries and lists.
pub fn untyped<'py>(py: Python<'py>, answer: &impl Serialize) -> PyResult<Bound<'py, PyAny>> {
    let json = serde_json::to_string(answer)
        .map_err(|error| PyRuntimeError::new_err(error.to_string()))?;
    py.import("json")?.call_method1("loads", (json,))
}

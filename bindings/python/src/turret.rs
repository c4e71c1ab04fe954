//! A gun that takes time to turn and to reload.

use lobshot_api::aim::{self, TurretStep};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::gun::Gun;
use crate::keywords::{self, bad_input};
use crate::known;
use crate::results::typed;

/// A gun that takes time to turn and to reload, and sees the gun's obstacles.
#[pyclass(module = "lobshot")]
pub struct Turret(aim::Turret);

#[pymethods]
impl Turret {
    #[new]
    #[pyo3(signature = (gun, **options))]
    fn new(gun: &Gun, options: Option<&Bound<'_, PyDict>>) -> PyResult<Self> {
        let settings = keywords::request(&keywords::read(options, &[known::TURRET])?)?;
        gun.0.turret(&settings).map(Self).map_err(bad_input)
    }

    /// Lets `seconds` pass, in which it reloads and turns. `origin` and `target` are as they are at
    /// the end of that time. Without a target it turns back to rest.
    #[pyo3(signature = (seconds, **options))]
    fn track<'py>(
        &mut self,
        py: Python<'py>,
        seconds: f64,
        options: Option<&Bound<'py, PyDict>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let mut given = keywords::read(options, &[known::STEP])?;
        for (keyword, field) in [("origin", "from"), ("target", "to")] {
            let value = given.remove(keyword);
            given.extend(value.map(|value| (field.to_owned(), value)));
        }
        let mut step: TurretStep = keywords::request(&given)?;
        step.seconds = seconds;
        typed(py, "TurretView", &self.0.track(step).map_err(bad_input)?)
    }

    /// Fires if it is ready, and otherwise gives None.
    fn fire<'py>(&mut self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        let launch = self.0.fire();
        launch
            .map(|launch| typed(py, "Launch", &launch))
            .transpose()
    }
}

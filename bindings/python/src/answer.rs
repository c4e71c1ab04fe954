//! The answer to `aim`. It stays in Rust, so that a call pays only for what is read.

use std::sync::Arc;

use lobshot_api::aim::{AimedShot, Aimer, Arcs};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::results::{typed, untyped};

type Vector = (f64, f64, f64);

struct Aimed {
    aimer: Aimer,
    arcs: Arcs,
}

/// What can and cannot be fired at one target. It is true if there is a shot.
#[pyclass(frozen, module = "lobshot")]
pub struct Answer(Arc<Aimed>);

impl Answer {
    pub fn new(aimer: Aimer, arcs: Arcs) -> Self {
        Self(Arc::new(Aimed { aimer, arcs }))
    }
}

#[pymethods]
impl Answer {
    /// The hits, in order of flight time.
    #[getter]
    fn shots<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let shot = |index| Shot {
            aimed: self.0.clone(),
            index,
        };
        PyTuple::new(py, (0..self.0.arcs.shots.len()).map(shot))
    }

    /// The arcs that cannot be fired, or why there is none.
    #[getter]
    fn refused<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        typed(py, "Refused", &self.0.arcs.refused)
    }

    /// What you should know about the shots.
    #[getter]
    fn warnings<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, &self.0.arcs.warnings)
    }

    /// What was assumed about the game.
    #[getter]
    fn game<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        typed(py, "Game", &self.0.aimer.game())
    }

    /// The answer as `lobshot aim --json` gives it.
    fn to_dict<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let Aimed { aimer, arcs } = &*self.0;
        let mut arcs = arcs.clone();
        for shot in &mut arcs.shots {
            shot.arrival = Some(aimer.arrival(shot));
        }
        let answer = untyped(py, &arcs)?;
        answer.set_item("game", untyped(py, &aimer.game())?)?;
        Ok(answer)
    }

    fn __bool__(&self) -> bool {
        !self.0.arcs.shots.is_empty()
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let (shots, refused) = (self.shots(py)?.repr()?, self.refused(py)?.repr()?);
        Ok(format!("Answer(shots={shots}, refused={refused})"))
    }
}

/// A shot that hits. Lengths and speeds are in the game's own units.
#[pyclass(frozen, module = "lobshot")]
pub struct Shot {
    aimed: Arc<Aimed>,
    index: usize,
}

impl Shot {
    fn found(&self) -> &AimedShot {
        &self.aimed.arcs.shots[self.index]
    }
}

#[pymethods]
impl Shot {
    /// "low", "middle" or "high", by flight time.
    #[getter]
    fn arc(&self) -> &'static str {
        self.found().shot.arc
    }

    /// Degrees, in the game's own convention.
    #[getter]
    fn pitch(&self) -> f64 {
        self.found().shot.pitch
    }

    /// Degrees, in the game's own convention.
    #[getter]
    fn yaw(&self) -> f64 {
        self.found().shot.yaw
    }

    /// Degrees above level, whatever the game's convention.
    #[getter]
    fn elevation(&self) -> f64 {
        self.found().shot.elevation
    }

    /// Where the projectile starts.
    #[getter]
    fn origin(&self) -> Vector {
        self.found().shot.origin.into()
    }

    /// The whole launch velocity, inherited part included.
    #[getter]
    fn velocity(&self) -> Vector {
        self.found().shot.velocity.into()
    }

    /// The launch speed, without what the shooter adds.
    #[getter]
    fn speed(&self) -> f64 {
        self.found().speed
    }

    /// The flight time.
    #[getter]
    fn seconds(&self) -> f64 {
        self.found().shot.seconds
    }

    /// The flight time in the game's steps.
    #[getter]
    fn ticks(&self) -> f64 {
        self.found().shot.ticks
    }

    /// The highest point on the way.
    #[getter]
    fn apex(&self) -> Vector {
        self.aimed.aimer.arrival(self.found()).apex.into()
    }

    /// Where it meets the target.
    #[getter]
    fn impact(&self) -> Vector {
        self.aimed.aimer.arrival(self.found()).impact.into()
    }

    /// Its velocity there.
    #[getter]
    fn impact_velocity(&self) -> Vector {
        self.aimed
            .aimer
            .arrival(self.found())
            .impact_velocity
            .into()
    }

    /// The share of such shots that hit under the spread, if the target's size was given.
    #[getter]
    fn hit_chance(&self) -> Option<f64> {
        self.found().hit_chance
    }

    /// The same shot with the `aim_error` and `speed_error` that were asked for.
    #[getter]
    fn scattered<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        let scattered = self.found().scattered.as_ref();
        scattered
            .map(|shot| typed(py, "ScatteredShot", shot))
            .transpose()
    }

    /// The position at the launch, after each step and bounce, and at the hit.
    fn path(&self) -> Vec<Vector> {
        self.aimed
            .aimer
            .positions(self.found())
            .map(Vector::from)
            .collect()
    }

    fn __repr__(&self) -> String {
        let lobshot_api::shot::Shot {
            arc,
            pitch,
            yaw,
            seconds,
            ..
        } = self.found().shot;
        let velocity = self.velocity();
        format!(
            "Shot(arc='{arc}', pitch={pitch:?}, yaw={yaw:?}, velocity={velocity:?}, seconds={seconds:?})"
        )
    }
}

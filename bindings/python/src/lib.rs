//! `lobshot._native`: turns keyword arguments into the requests of `lobshot-api`, and its answers
//! into Python objects. Types and documentation are in python/lobshot/_native.pyi.

mod answer;
mod batch;
mod cannon;
mod game;
mod gun;
mod keywords;
#[path = "known.generated.rs"]
#[rustfmt::skip]
mod known;
mod results;
mod turret;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::answer::{Answer, Shot};
    #[pymodule_export]
    use crate::cannon::{cannon, design, firing_table, fly_cannon, trace};
    #[pymodule_export]
    use crate::game::{fly, games};
    #[pymodule_export]
    use crate::gun::{Gun, aim};
    #[pymodule_export]
    use crate::turret::Turret;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}

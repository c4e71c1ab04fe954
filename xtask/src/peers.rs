//! The solver's benchmarks. They and their peers are in proofs/peers/, a workspace of its own.

use crate::python::Venv;
use crate::shell::{Outcome, command, run};

fn benchmark(name: &str) -> std::process::Command {
    let words =
        format!("run --locked --release --manifest-path proofs/peers/Cargo.toml --bin {name}");
    command("cargo", &words)
}

pub fn cannon() -> Outcome {
    run(&mut benchmark("cannon"))
}

pub fn drag() -> Outcome {
    let venv = Venv::with("ballistic-solver", &["ballistic-solver==1.3.0"])?;
    run(benchmark("drag").arg("--").arg(venv.interpreter()))
}

pub fn requests() -> Outcome {
    run(&mut benchmark("requests"))
}

//! `cargo xtask bench`: the figures of docs/performance.md.

use xshell::{Shell, cmd};

use crate::python::venv;
use crate::shell::Outcome;

type Benchmark = fn(&Shell) -> Outcome;

pub const BENCHMARKS: &[(&str, Benchmark)] = &[
    ("cannon", |sh| peers(sh, "cannon")),
    ("linear", |sh| peers(sh, "linear")),
    ("towers", |sh| peers(sh, "towers")),
    ("drag", drag),
    ("requests", |sh| peers(sh, "requests")),
    ("shots", shots),
    ("missile", crate::missile::bench),
    ("python", crate::python_package::bench),
    ("godot", crate::godot::bench),
    ("targets", crate::bench_targets::run),
    ("worlds", crate::bench_worlds::run),
    ("page", crate::web::bench),
    ("naval", crate::web::bench_naval),
    ("prompts", prompts),
];

/// The solver's benchmarks and their peers are a workspace of their own.
const PEERS: &str = "--manifest-path=proofs/peers/Cargo.toml";

fn peers(sh: &Shell, program: &str) -> Outcome {
    Ok(cmd!(sh, "cargo run --locked --release {PEERS} --bin {program}").run()?)
}

/// The long run of the test that no known shot is lost.
fn shots(sh: &Shell) -> Outcome {
    let test = cmd!(sh, "cargo test --locked --release -p lobshot --test proof");
    Ok(test
        .args(["known", "--", "--ignored", "--nocapture"])
        .run()?)
}

fn prompts(sh: &Shell) -> Outcome {
    let bench = "--package=lobshot-naval";
    Ok(cmd!(sh, "cargo bench --locked {bench} --bench prompts").run()?)
}

fn drag(sh: &Shell) -> Outcome {
    let python = venv(sh, "ballistic-solver", &["ballistic-solver==1.3.0"])?;
    Ok(cmd!(
        sh,
        "cargo run --locked --release {PEERS} --bin drag -- {python}"
    )
    .run()?)
}

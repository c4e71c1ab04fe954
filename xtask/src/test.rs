//! `cargo xtask test`: everything that must pass before a change lands.

use crate::shell::{Outcome, cargo};
use crate::{engines, python};

pub fn run(_: &[String]) -> Outcome {
    cargo("fmt --all --check")?;
    python::lint(&[
        "proofs/engines/python",
        "proofs/peers/ballistic_solver_peer.py",
    ])?;
    cargo("clippy --locked --workspace --all-targets --all-features -- -D warnings")?;
    for workspace in ["peers", "fuzz"] {
        let manifest = format!("--manifest-path proofs/{workspace}/Cargo.toml");
        cargo(&format!("fmt {manifest} --check"))?;
        cargo(&format!(
            "clippy --locked {manifest} --target-dir target -- -D warnings"
        ))?;
    }
    cargo("build --locked --package lobshot --no-default-features")?;
    cargo("test --locked --workspace --all-features")?;
    crate::c::test()?;
    // The selection that was just tested, so that no dependency is compiled again.
    crate::python_package::test("--workspace --all-features --lib --tests")?;
    crate::web::test()?;
    crate::missile::grpc_java_if_possible()?;
    engines::lint()
}

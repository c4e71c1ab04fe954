//! `cargo xtask test`: everything that must pass before a change lands.

use xshell::{Shell, cmd};

use crate::shell::{Outcome, need};
use crate::{engines, godot, missile, python, python_package, web};

pub fn run(sh: &Shell) -> Outcome {
    // Every step selects the same packages and features, so that nothing is compiled twice.
    let all = &["--locked", "--workspace", "--all-features"];

    cmd!(sh, "cargo fmt --all --check").run()?;
    let typed = [
        "proofs/engines/python",
        "proofs/peers/ballistic_solver_peer.py",
    ];
    python::lint(sh, &typed)?;
    cmd!(sh, "cargo clippy {all...} --all-targets -- -D warnings").run()?;
    for workspace in ["peers", "fuzz"] {
        let manifest = format!("--manifest-path=proofs/{workspace}/Cargo.toml");
        cmd!(sh, "cargo fmt {manifest} --check").run()?;
        cmd!(
            sh,
            "cargo clippy --locked {manifest} --target-dir target -- -D warnings"
        )
        .run()?;
    }
    cmd!(
        sh,
        "cargo build --locked --package lobshot --no-default-features"
    )
    .run()?;
    cmd!(sh, "cargo test {all...}").run()?;

    // The ignored tests run the C programs under Valgrind and the C# ones under Mono.
    need(sh, "mcs", "mono-mcs")?;
    if cfg!(target_os = "linux") {
        need(sh, "valgrind", "valgrind")?;
    }
    cmd!(sh, "cargo test {all...} --test programs -- --ignored").run()?;

    cmd!(sh, "cargo build {all...} --lib --tests").run()?;
    python_package::test(sh)?;
    web::test(sh)?;
    missile::grpc_java_if_possible(sh)?;
    godot::lint(sh)?;
    engines::lint(sh)
}

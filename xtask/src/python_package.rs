//! The Python package: its tests, its wheel and its benchmark.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::path::PathBuf;

use xshell::{Shell, cmd};

use crate::python::{MYPY, venv};
use crate::shell::{Outcome, target_folder};

const TEST_PACKAGES: &[&str] = &[MYPY, "numpy>=2.2,<3", "pymunk==7.4.0", "pytest==9.2.0"];
const BENCH_PACKAGES: &[&str] = &["ballistic-solver==1.3.0", "numpy>=2.2,<3"];

/// `cargo xtask python`.
pub fn run(sh: &Shell) -> Outcome {
    crate::python::lint(sh, &[])?;
    cmd!(sh, "cargo build --locked --package lobshot-python").run()?;
    test(sh)
}

/// Checks and tests the package, whose module must have been built.
pub fn test(sh: &Shell) -> Outcome {
    let (folder, python) = (assemble(sh, "debug")?, venv(sh, "package", TEST_PACKAGES)?);
    cmd!(sh, "{python} -m mypy bindings/python")
        .env("MYPYPATH", "bindings/python/python")
        .run()?;
    let _import_path = sh.push_env("PYTHONPATH", &folder);
    cmd!(
        sh,
        "{python} -m mypy.stubtest --mypy-config-file mypy.ini lobshot._native"
    )
    .env("MYPYPATH", &folder)
    .run()?;
    Ok(cmd!(sh, "{python} -m pytest --quiet").run()?)
}

pub fn bench(sh: &Shell) -> Outcome {
    cmd!(
        sh,
        "cargo build --release --locked --package lobshot-python"
    )
    .run()?;
    let python = venv(sh, "package-bench", BENCH_PACKAGES)?;
    let _import_path = sh.push_env("PYTHONPATH", assemble(sh, "release")?);
    Ok(cmd!(sh, "{python} bindings/python/benchmark.py").run()?)
}

/// Lays the package out as a wheel would, without a second build. Gives the folder to import from.
fn assemble(sh: &Shell, profile: &str) -> Outcome<PathBuf> {
    let built = target_folder().join(profile);
    let package = built.join("python/lobshot");
    sh.remove_path(&package)?;
    crate::package::copy_folder(sh, "bindings/python/python/lobshot", &package)?;
    let library = built.join(format!("{DLL_PREFIX}lobshot_python{DLL_SUFFIX}"));
    let module = if cfg!(windows) {
        "_native.pyd"
    } else {
        "_native.abi3.so"
    };
    sh.copy_file(library, package.join(module))?;
    Ok(built.join("python"))
}

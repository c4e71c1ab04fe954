//! Compiles the WebAssembly modules and writes their JavaScript glue.

use xshell::{Shell, cmd};

use super::toolchain::{self, TARGET};
use crate::shell::{Outcome, root};

/// Each module's package, the folder for its glue, and the name of the files there.
const MODULES: &[(&str, &str, &str)] = &[
    // Aiming and cannons: also the npm package.
    ("lobshot-wasm", "bindings/wasm/generated", "lobshot"),
    ("lobshot-wasm-playground", "web/generated", "playground"),
    ("lobshot-wasm-calculator", "web/generated", "calculator"),
    ("lobshot-wasm-missile", "web/generated", "missile"),
    ("lobshot-wasm-naval", "web/generated", "naval"),
    (
        "lobshot-wasm-cannon-tools",
        "bindings/wasm/generated",
        "cannon-tools",
    ),
];

pub fn build_all(sh: &Shell) -> Outcome {
    // It has a folder of its own, since the compiler may differ from the native one.
    let target_folder = root().join("target/wasm");
    toolchain::cargo(sh)?
        .args(["build", "--locked", "--profile", "wasm", "--target", TARGET])
        .args(
            MODULES
                .iter()
                .flat_map(|(package, ..)| ["--package", package]),
        )
        .env("CARGO_TARGET_DIR", &target_folder)
        .env("CARGO_ENCODED_RUSTFLAGS", "-Ctarget-feature=+simd128")
        .run()?;
    for (package, folder, name) in MODULES {
        let file = package.replace('-', "_");
        let module = target_folder.join(format!("{TARGET}/wasm/{file}.wasm"));
        cmd!(
            sh,
            "cargo run --quiet --locked --package xtask-glue -- {module} {folder} {name}"
        )
        .run()?;
    }
    Ok(())
}

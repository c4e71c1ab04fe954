//! Finds or sets up a Rust that compiles to WebAssembly.

use std::env;
use std::path::{Path, PathBuf};

use xshell::{Cmd, Shell, cmd};

use crate::shell::{Outcome, root};

pub const TARGET: &str = "wasm32-unknown-unknown";

/// Names a folder with `bin/cargo` and `bin/rustc`, to use in place of the usual ones.
const SETTING: &str = "LOBSHOT_WASM_TOOLCHAIN";

/// The oldest Rust for which conda-forge has the WebAssembly library.
const CONDA_VERSION: &str = "1.96.0";

/// A `cargo` that can build for [`TARGET`].
pub fn cargo(sh: &Shell) -> Outcome<Cmd<'_>> {
    let has_target = |rustc: PathBuf| {
        let library = cmd!(sh, "{rustc} --print target-libdir --target {TARGET}").read();
        library.is_ok_and(|library| Path::new(&library).is_dir())
    };
    if let Some(folder) = sh.var_os(SETTING).map(PathBuf::from) {
        if !has_target(folder.join("bin/rustc")) {
            let folder = folder.display();
            return Err(format!("{SETTING}: {folder} has no bin/rustc for {TARGET}").into());
        }
        return cargo_in(sh, &folder);
    }
    if has_target("rustc".into()) {
        return Ok(cmd!(sh, "cargo"));
    }
    let folder = root().join("target/wasm-toolchain");
    if has_target(folder.join("bin/rustc")) {
        return cargo_in(sh, &folder);
    }
    if cmd!(sh, "rustup target add {TARGET}").run().is_ok() {
        return Ok(cmd!(sh, "cargo"));
    }
    if which::which("micromamba").is_err() {
        return Err(format!(
            "this Rust cannot build for {TARGET}, and rustup could not add it. Install that \
             target, or install micromamba, or set {SETTING} to a toolchain that has it"
        )
        .into());
    }
    eprintln!("rustup could not add {TARGET}; taking a second Rust from conda-forge");
    cmd!(
        sh,
        "micromamba create --yes --quiet --channel conda-forge --prefix {folder}
        rust={CONDA_VERSION} rust-std-{TARGET}={CONDA_VERSION}"
    )
    .run()?;
    cargo_in(sh, &folder)
}

fn cargo_in<'a>(sh: &'a Shell, folder: &Path) -> Outcome<Cmd<'a>> {
    let bin = folder.join("bin");
    let path = env::var_os("PATH").unwrap_or_default();
    let path = env::join_paths(std::iter::once(bin.clone()).chain(env::split_paths(&path)))?;
    Ok(cmd!(sh, "{bin}/cargo")
        .env("PATH", path)
        .env("RUSTC", bin.join("rustc")))
}

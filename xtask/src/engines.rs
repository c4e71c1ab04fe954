//! `cargo xtask engines`: fires our answers in real engines. docs/engines.md describes the parts.

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use crate::python::Venv;
use crate::shell::{Outcome, cargo, command, root, run as run_command};

/// Installs an engine, and gives the command that starts its harness.
type Install = fn() -> Outcome<Command>;

const PYBULLET: &[&str] = &["pybullet==3.2.7", "numpy"];

const HARNESSES: &[(&str, Install)] = &[
    ("rapier", rapier),
    ("avian", avian),
    ("box2d", || {
        Ok(command(build("box2d-harness")?.join("box2d-harness"), ""))
    }),
    ("jolt", jolt),
    ("physx", || {
        python("sapien", &["sapien==3.0.3"], "fly_physx.py")
    }),
    ("pybullet", || {
        python("pybullet", PYBULLET, "fly_pybullet.py")
    }),
    ("pybullet-rigid", || {
        python("pybullet", PYBULLET, "fly_pybullet.py --rigid")
    }),
    ("pymunk", || {
        python("pymunk", &["pymunk==7.4.0"], "fly_pymunk.py")
    }),
];

const HEADING: &str = "\
Misses at 40 m, in millimetres; the textbook's shots leave at the speed given, in m/s.

| Engine         | Damping        | Ours, low | Ours, high | Textbook, low | Textbook, high |  Speed |
|----------------|----------------|----------:|-----------:|--------------:|---------------:|-------:|
";

/// Runs the engines that are named, or all of them. One that fails does not stop the others.
pub fn run(names: &[String]) -> Outcome {
    let (mut table, mut failed) = (HEADING.to_owned(), Vec::new());
    for (name, install) in crate::shell::named("engine", HARNESSES, names)? {
        if let Err(error) = install().and_then(|harness| fire(name, &harness, &mut table)) {
            eprintln!("error: {error}");
            failed.push(*name);
        }
    }
    print!("\n{table}");
    match failed.is_empty() {
        true => Ok(()),
        false => Err(format!("failed in {}", failed.join(", ")).into()),
    }
}

/// Checks the harnesses' Rust and JavaScript without building an engine. It uses the page's Biome,
/// so the page must have been built.
pub fn lint() -> Outcome {
    let packages = "--package avian-harness --package box2d-harness";
    cargo(&format!(
        "fmt --manifest-path proofs/engines/Cargo.toml {packages} --check"
    ))?;
    let biome =
        "web/node_modules/@biomejs/biome/bin/biome ci --error-on-warnings proofs/engines/jolt";
    run_command(&mut command("node", biome))
}

fn fire(name: &str, harness: &Command, table: &mut String) -> Outcome {
    eprintln!("Firing in {name}");
    let mut driver = command(
        "cargo",
        "run --quiet --locked --package lobshot-engine-tests --",
    );
    driver
        .arg(name)
        .arg(harness.get_program())
        .args(harness.get_args());
    let output = driver.stderr(Stdio::inherit()).output()?;
    table.push_str(&String::from_utf8(output.stdout)?);
    match output.status.success() {
        true => Ok(()),
        false => Err(format!("firing in {name} failed").into()),
    }
}

fn rapier() -> Outcome<Command> {
    let example = "--locked --package lobshot-engine-tests --example rapier_harness";
    cargo(&format!("build {example}"))?;
    Ok(command("cargo", &format!("run --quiet {example}")))
}

fn avian() -> Outcome<Command> {
    let programs = build("avian-harness")?;
    run_command(&mut command(programs.join("recipe"), ""))?;
    Ok(command(programs.join("fly"), ""))
}

/// Builds a package of proofs/engines/, and gives the folder of its programs. Clippy is the compiler of
/// that workspace's own crates, which spares `cargo clippy`'s second pass over Bevy.
fn build(package: &str) -> Outcome<PathBuf> {
    let folder = root().join("target/engines/rust");
    let mut build = command(
        "cargo",
        "build --locked --manifest-path proofs/engines/Cargo.toml",
    );
    build
        .args(["--package", package, "--target-dir"])
        .arg(&folder);
    run_command(build.env("RUSTC_WORKSPACE_WRAPPER", "clippy-driver"))?;
    Ok(folder.join("debug"))
}

fn python(venv: &str, requirements: &[&str], script: &str) -> Outcome<Command> {
    Ok(Venv::with(venv, requirements)?
        .python(&format!("-B -W ignore proofs/engines/python/{script}")))
}

fn jolt() -> Outcome<Command> {
    let mut node = command("node", "");
    node.arg(install_jolt()?.join("fly.js"));
    Ok(node)
}

/// Node finds packages beside a script, so the harness is copied to where they are installed.
fn install_jolt() -> Outcome<PathBuf> {
    let (source, folder) = (
        root().join("proofs/engines/jolt"),
        root().join("target/engines/jolt"),
    );
    fs::create_dir_all(&folder)?;
    for file in ["fly.js", "package.json", "package-lock.json"] {
        fs::copy(source.join(file), folder.join(file))?;
    }
    let (receipt, wanted) = (
        folder.join("installed.txt"),
        fs::read(source.join("package-lock.json"))?,
    );
    if !fs::read(&receipt).is_ok_and(|installed| installed == wanted) {
        run_command(command("npm", "ci --no-audit --no-fund").current_dir(&folder))?;
        fs::write(receipt, wanted)?;
    }
    Ok(folder)
}

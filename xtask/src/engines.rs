//! `cargo xtask engines`: fires our answers in real engines. docs/engines.md describes the parts.

use std::path::PathBuf;
use std::process::{Command, Stdio};

use xshell::{Cmd, Shell, cmd};

use crate::godot::{self, GODOT_PHYSICS, JOLT};
use crate::python::venv;
use crate::shell::{self, Outcome, root};

/// Installs an engine, and gives the command that starts its harness.
type Install = fn(&Shell) -> Outcome<Cmd<'_>>;

const PYBULLET: &[&str] = &["pybullet==3.2.7", "numpy"];

pub const HARNESSES: &[(&str, Install)] = &[
    ("rapier", rapier),
    ("avian", avian),
    ("box2d", |sh| {
        Ok(sh.cmd(build(sh, "box2d-harness")?.join("box2d-harness")))
    }),
    ("jolt", |sh| node(sh, "jolt.js")),
    ("godot", |sh| godot::harness(sh, GODOT_PHYSICS)),
    ("godot-jolt", |sh| godot::harness(sh, JOLT)),
    ("godot-2d", |sh| {
        Ok(godot::harness(sh, GODOT_PHYSICS)?.args(["--", "2d"]))
    }),
    ("physx", |sh| {
        python(sh, "sapien", &["sapien==3.0.3"], "fly_physx.py")
    }),
    ("pybullet", |sh| {
        python(sh, "pybullet", PYBULLET, "fly_pybullet.py")
    }),
    ("pybullet-rigid", |sh| {
        Ok(python(sh, "pybullet", PYBULLET, "fly_pybullet.py")?.arg("--rigid"))
    }),
    ("pymunk", |sh| {
        python(sh, "pymunk", &["pymunk==7.4.0"], "fly_pymunk.py")
    }),
    ("matter", |sh| node(sh, "matter.js")),
    ("phaser", |sh| node(sh, "phaser.js")),
    ("phaser-damping", |sh| {
        Ok(node(sh, "phaser.js")?.arg("--damping"))
    }),
    ("planck", |sh| node(sh, "planck.js")),
    ("cannon-es", |sh| node(sh, "cannon-es.js")),
    ("havok", |sh| node(sh, "havok.js")),
];

const MANIFEST: &str = "--manifest-path=proofs/engines/Cargo.toml";
const TESTS: &str = "--package=lobshot-engine-tests";

const HEADING: &str = "\
Misses at 40 m, in millimetres; the textbook's shots leave at the speed given, in m/s.
Engines that count in pixels fire at 600 px (godot-2d at its 40 m, 4,000 px), and their misses are
in thousandths of a pixel.

| Engine         | Damping        | Ours, low | Ours, high | Textbook, low | Textbook, high |  Speed |
|----------------|----------------|----------:|-----------:|--------------:|---------------:|-------:|
";

/// Runs the engines that are named, or all of them. One that fails does not stop the others.
pub fn run(sh: &Shell, names: &[String]) -> Outcome {
    let (mut table, mut failed) = (HEADING.to_owned(), Vec::new());
    for (name, install) in shell::chosen(HARNESSES, names) {
        if let Err(error) =
            install(sh).and_then(|harness| fire(sh, name, &harness.into(), &mut table))
        {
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
pub fn lint(sh: &Shell) -> Outcome {
    cmd!(
        sh,
        "cargo fmt {MANIFEST} --package avian-harness --package box2d-harness --check"
    )
    .run()?;
    let biome = "web/node_modules/@biomejs/biome/bin/biome";
    Ok(cmd!(
        sh,
        "node {biome} ci --error-on-warnings proofs/engines/javascript"
    )
    .run()?)
}

fn fire(sh: &Shell, name: &str, harness: &Command, table: &mut String) -> Outcome {
    eprintln!("Firing in {name}");
    let (program, words) = (harness.get_program(), harness.get_args());
    let driver = cmd!(
        sh,
        "cargo run --quiet --locked {TESTS} -- {name} {program} {words...}"
    );
    // The rows are kept even if a shot misses.
    let output = Command::from(driver).stderr(Stdio::inherit()).output()?;
    table.push_str(&String::from_utf8(output.stdout)?);
    match output.status.success() {
        true => Ok(()),
        false => Err(format!("firing in {name} failed").into()),
    }
}

fn rapier(sh: &Shell) -> Outcome<Cmd<'_>> {
    cmd!(sh, "cargo build --locked {TESTS} --example rapier_harness").run()?;
    Ok(cmd!(
        sh,
        "cargo run --quiet --locked {TESTS} --example rapier_harness"
    ))
}

fn avian(sh: &Shell) -> Outcome<Cmd<'_>> {
    let programs = build(sh, "avian-harness")?;
    cmd!(sh, "{programs}/recipe").run()?;
    Ok(cmd!(sh, "{programs}/fly"))
}

/// Builds a package of proofs/engines/, and gives the folder of its programs. Clippy is the compiler of
/// that workspace's own crates, which spares `cargo clippy`'s second pass over Bevy.
fn build(sh: &Shell, package: &str) -> Outcome<PathBuf> {
    let folder = root().join("target/engines/rust");
    cmd!(
        sh,
        "cargo build --locked {MANIFEST} --package {package} --target-dir {folder}"
    )
    .env("RUSTC_WORKSPACE_WRAPPER", "clippy-driver")
    .run()?;
    Ok(folder.join("debug"))
}

fn python<'a>(sh: &'a Shell, name: &str, packages: &[&str], script: &str) -> Outcome<Cmd<'a>> {
    let python = venv(sh, name, packages)?;
    Ok(cmd!(
        sh,
        "{python} -B -W ignore proofs/engines/python/{script}"
    ))
}

fn node<'a>(sh: &'a Shell, script: &str) -> Outcome<Cmd<'a>> {
    shell::npm_install(sh, "proofs/engines/javascript")?;
    Ok(cmd!(sh, "node proofs/engines/javascript/{script}"))
}

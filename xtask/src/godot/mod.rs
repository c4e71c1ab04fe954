//! `cargo xtask godot`: builds the add-on, and tests it in a real Godot.

mod program;

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::path::{Path, PathBuf};
use std::process::Output;

use xshell::{Cmd, Shell, cmd};

use crate::shell::{Outcome, root, target_folder};

const MANIFEST: &str = "--manifest-path=bindings/godot/Cargo.toml";
pub const PROJECT: &str = "bindings/godot/project";
pub const ADD_ON: &str = "addons/lobshot";

pub const GODOT_PHYSICS: &str = "GodotPhysics3D";
pub const JOLT: &str = "Jolt Physics";

pub fn run(sh: &Shell) -> Outcome {
    let project = stage(sh)?;
    let mut results = String::new();
    for engine in [GODOT_PHYSICS, JOLT] {
        eprintln!("Testing on {engine}");
        results += &format!("\n{engine}\n{}", test(sh, &project, engine)?);
    }
    eprintln!("Testing in the editor");
    let demo = format!("res://{ADD_ON}/demo/demo.tscn");
    let editor = ["--editor", &demo, "--script", "tests/editor.gd"];
    succeed(program::headless(sh, &project)?.args(editor))?;
    crate::engines::run(sh, &["godot", "godot-jolt", "godot-2d"].map(String::from))?;
    let version = program::headless(sh, &project)?.arg("--version").read()?;
    println!("{results}\nThe add-on passed its tests in Godot {version}, and in its editor.");
    Ok(())
}

pub fn bench(sh: &Shell) -> Outcome {
    let godot = program::headless(sh, &stage(sh)?)?;
    Ok(godot.args(["--script", "tests/bench.gd"]).run()?)
}

/// Checks what needs no build of the `godot` crate.
pub fn lint(sh: &Shell) -> Outcome {
    Ok(cmd!(sh, "cargo fmt {MANIFEST} --check").run()?)
}

/// The command that flies bare bodies for `cargo xtask engines`, with no add-on.
pub fn harness<'a>(sh: &'a Shell, engine: &str) -> Outcome<Cmd<'a>> {
    let project = target_folder().join("godot/harness");
    sh.write_file(project.join("project.godot"), "config_version=5\n")?;
    choose_engine(sh, &project, engine)?;
    let script = root().join("proofs/engines/godot/fly.gd");
    Ok(program::headless(sh, &project)?.arg("--script").arg(script))
}

/// Builds the library for a target, and gives its folder. Clippy is the compiler of the add-on's own
/// crate, which spares `cargo clippy`'s second pass over the `godot` crate.
pub fn build(sh: &Shell, target: &str) -> Outcome<PathBuf> {
    let folder = target_folder().join("godot/rust");
    cmd!(
        sh,
        "cargo build --locked --release {MANIFEST} --target {target} --target-dir {folder}"
    )
    .env("RUSTC_WORKSPACE_WRAPPER", "clippy-driver")
    .run()?;
    Ok(folder.join(target).join("release"))
}

/// Lets the editor find the scripts' classes, as it does when it first opens a project.
pub fn import(sh: &Shell, project: &Path) -> Outcome {
    // A headless Godot 4.5 or 4.6 crashes on exit if it has had to find any extension by itself.
    let extension = format!("res://{ADD_ON}/lobshot.gdextension\n");
    sh.write_file(project.join(".godot/extension_list.cfg"), extension)?;
    succeed(program::headless(sh, project)?.arg("--import")).map(drop)
}

/// Runs the project's tests on a 3D physics engine, and gives their figures and their count.
pub fn test(sh: &Shell, project: &Path, engine: &str) -> Outcome<String> {
    choose_engine(sh, project, engine)?;
    let printed = succeed(program::headless(sh, project)?.args(["--script", "tests/run.gd"]))?;
    let results = printed
        .lines()
        .filter_map(|line| line.strip_prefix("result: "));
    Ok(results.map(|line| format!("  {line}\n")).collect())
}

/// Copies a folder of the checkout, without what a Godot or a build has left in it.
pub fn copy_sources(sh: &Shell, from: &str, to: &Path) -> Outcome {
    let _inside = sh.push_dir(root().join(from));
    let files = cmd!(sh, "git ls-files --cached --others --exclude-standard").read()?;
    for file in files.lines() {
        sh.write_file(to.join(file), sh.read_binary_file(file)?)?;
    }
    Ok(())
}

/// Makes the demo project under target/, with a library for this machine, and gives its folder.
fn stage(sh: &Shell) -> Outcome<PathBuf> {
    let built = build(sh, &cmd!(sh, "rustc --print host-tuple").read()?)?;
    let project = target_folder().join("godot/project");
    sh.remove_path(&project)?;
    copy_sources(sh, PROJECT, &project)?;
    let library = built.join(format!("{DLL_PREFIX}lobshot_godot{DLL_SUFFIX}"));
    sh.copy_file(library, sh.create_dir(project.join(ADD_ON).join("bin"))?)?;
    import(sh, &project)?;
    Ok(project)
}

fn choose_engine(sh: &Shell, project: &Path, engine: &str) -> Outcome {
    let setting = format!("[physics]\n3d/physics_engine=\"{engine}\"\n");
    Ok(sh.write_file(project.join("override.cfg"), setting)?)
}

/// Gives what Godot printed. Its errors are shown only after a failure, as tests cause many. A
/// script that breaks does not change Godot's exit status.
fn succeed(godot: Cmd) -> Outcome<String> {
    let godot = godot.ignore_status();
    let Output {
        status,
        stdout,
        stderr,
    } = godot.output()?;
    let (printed, errors) = (String::from_utf8(stdout)?, String::from_utf8(stderr)?);
    match status.success() && !errors.contains("SCRIPT ERROR") {
        true => Ok(printed),
        false => Err(format!("{errors}{printed}`{godot}` failed ({status})").into()),
    }
}

//! `cargo xtask package`: builds what a release holds into target/dist. Each package is then
//! installed in a scratch folder outside the checkout, and must do its main job there.

mod c;
mod godot;
mod python;
mod rust;
mod web;
mod windows;

use std::path::{Path, PathBuf};

use xshell::{Cmd, Shell, cmd};

use crate::shell::{self, Outcome, root, target_folder};

const VERSION: &str = env!("CARGO_PKG_VERSION");

/// It builds with the first shell, in the checkout, and tries the package with the second, in a
/// scratch folder.
type Step = fn(&Shell, &Shell) -> Outcome;

pub const STEPS: &[(&str, Step)] = &[
    ("binary", rust::binary),
    ("windows", windows::binary),
    ("crates", rust::crates),
    ("wheel", python::wheel),
    ("npm", web::npm),
    ("site", web::site),
    ("c", c::archive),
    ("godot", godot::add_on),
    ("cargo-git", rust::from_git),
    ("pip-git", python::from_git),
];

/// Runs the steps that are named, or all of them.
pub fn run(sh: &Shell, names: &[String]) -> Outcome {
    if names.is_empty() {
        sh.remove_path(dist())?;
    }
    sh.create_dir(dist())?;
    for (name, step) in shell::chosen(STEPS, names) {
        let (scratch, folder) = (Shell::new()?, sh.create_temp_dir()?);
        scratch.change_dir(folder.path());
        // What it compiles joins the checkout's builds, so that dependencies are compiled once.
        scratch.set_var("CARGO_TARGET_DIR", target_folder());
        step(sh, &scratch).map_err(|error| format!("{name}: {error}"))?;
        println!("{name}: installed, and did its job");
    }
    println!("The packages are in {}", dist().display());
    Ok(())
}

fn dist() -> PathBuf {
    target_folder().join("dist")
}

/// Moves the scratch folder's `name`, with the licences, into an archive, and unpacks that again.
fn archive(scratch: &Shell, name: &str) -> Outcome {
    add_licences(scratch, name)?;
    let archive = dist().join(format!("{name}.tar.gz"));
    cmd!(scratch, "tar -czf {archive} {name}").run()?;
    scratch.remove_path(name)?;
    Ok(cmd!(scratch, "tar -xzf {archive}").run()?)
}

/// Moves the scratch folder's `folder` into `name`.zip, and unpacks that again.
fn zip(scratch: &Shell, name: &str, folder: &str) -> Outcome {
    shell::need(scratch, "zip", "zip")?;
    shell::need(scratch, "unzip", "unzip")?;
    let archive = dist().join(format!("{name}.zip"));
    // zip adds to an archive that exists.
    scratch.remove_path(&archive)?;
    cmd!(scratch, "zip -q -r -X {archive} {folder}").run()?;
    scratch.remove_path(folder)?;
    Ok(cmd!(scratch, "unzip -q {archive}").run()?)
}

fn add_licences(scratch: &Shell, folder: &str) -> Outcome {
    copy_into(scratch, folder, ["LICENSE-APACHE", "LICENSE-MIT"])
}

/// Copies files, whose relative paths count from the checkout, into `folder`.
fn copy_into(
    sh: &Shell,
    folder: impl AsRef<Path>,
    files: impl IntoIterator<Item: AsRef<Path>>,
) -> Outcome {
    let folder = sh.create_dir(folder)?;
    let copy = |file: &Path| sh.copy_file(root().join(file), &folder);
    Ok(files.into_iter().try_for_each(|file| copy(file.as_ref()))?)
}

/// Copies the files in the folder `from`, without those of its folders.
pub fn copy_folder(sh: &Shell, from: impl AsRef<Path>, to: impl AsRef<Path>) -> Outcome {
    let paths = sh.read_dir(root().join(from))?;
    copy_into(sh, to, paths.iter().filter(|path| path.is_file()))
}

/// Runs a command, which must print `expected` somewhere.
fn expect(command: Cmd, expected: &str) -> Outcome {
    match command.read()? {
        printed if printed.contains(expected) => Ok(()),
        printed => Err(format!("`{command}` printed no `{expected}`, but:\n{printed}").into()),
    }
}

/// The checkout's URL, and its commit.
fn git_source(sh: &Shell) -> Outcome<(String, String)> {
    // Otherwise the check would pass on other code, and leave that in the shared builds.
    let changes = cmd!(sh, "git status --porcelain --untracked-files=no").read()?;
    if !changes.is_empty() {
        return Err("commit your changes first: this step installs the last commit".into());
    }
    let commit = cmd!(sh, "git rev-parse HEAD").read()?;
    Ok((format!("file://{}", root().display()), commit))
}

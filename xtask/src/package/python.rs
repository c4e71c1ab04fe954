//! The wheel, and installing with pip.

use std::ffi::OsStr;

use xshell::{Shell, cmd};

use super::{dist, expect, git_source};
use crate::python::{interpreter, system_python, venv};
use crate::shell::Outcome;

/// Single shots need nothing but the package.
const JOB: &str = "import importlib.resources, lobshot
assert (importlib.resources.files(lobshot) / '_native.pyi').is_file()
assert lobshot.cannon(mount=(0, 64, 0), length=8, target=(0, 64, 300)).best
shot = lobshot.aim(game='vacuum', origin=(0, 0, 0), target=(20, 0, 0), speed=20, gravity=10).shots[0]
print(f'pitch {shot.pitch:.6f}')";

pub fn wheel(sh: &Shell, scratch: &Shell) -> Outcome {
    let python = venv(sh, "maturin", &["maturin==1.16.0"])?;
    let built = scratch.create_dir("built")?;
    cmd!(
        sh,
        "{python} -m maturin build --release --locked --out {built}"
    )
    .run()?;
    let wheel = sh.read_dir(built)?.pop().ok_or("maturin wrote no wheel")?;
    sh.copy_file(&wheel, dist())?;
    install(scratch, wheel)
}

pub fn from_git(sh: &Shell, scratch: &Shell) -> Outcome {
    let (url, commit) = git_source(sh)?;
    install(scratch, format!("git+{url}@{commit}"))
}

fn install(scratch: &Shell, package: impl AsRef<OsStr>) -> Outcome {
    let (system, python) = (system_python(), interpreter(&scratch.create_dir("venv")?));
    cmd!(scratch, "{system} -m venv venv").run()?;
    cmd!(
        scratch,
        "{python} -m pip install --no-cache-dir --disable-pip-version-check {package}"
    )
    .run()?;
    expect(cmd!(scratch, "{python} -I -c {JOB}"), "pitch 15.000000")
}

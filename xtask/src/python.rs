//! Python's virtual environments, kept under target/, and its linters.

use std::path::{Path, PathBuf};

use xshell::{Shell, cmd};

use crate::shell::{Outcome, install_once, root};

pub const MYPY: &str = "mypy==2.5.0";

/// Makes target/venvs/`name` with these pip requirements, unless it has them, and gives its `python`.
pub fn venv(sh: &Shell, name: &str, requirements: &[&str]) -> Outcome<PathBuf> {
    let folder = root().join("target/venvs").join(name);
    let (system, python) = (system_python(), interpreter(&folder));
    if !python.exists() {
        sh.remove_path(&folder)?;
    }
    let wanted = format!("{system}\n{}\n", requirements.join("\n"));
    install_once(sh, folder.join("installed.txt"), &wanted, || {
        cmd!(sh, "{system} -m venv --clear {folder}").run()?;
        let quietly = ["--quiet", "--disable-pip-version-check"];
        cmd!(
            sh,
            "{python} -m pip install {quietly...} --no-compile {requirements...}"
        )
        .run()
    })?;
    Ok(python)
}

pub fn interpreter(venv: &Path) -> PathBuf {
    venv.join(if cfg!(windows) {
        "Scripts/python.exe"
    } else {
        "bin/python"
    })
}

/// `PYTHON` names the interpreter, if `python3` is not the one.
pub fn system_python() -> String {
    std::env::var("PYTHON").unwrap_or_else(|_| "python3".into())
}

/// Runs ruff on all Python in the checkout, and mypy on each of the files or folders `typed`.
pub fn lint(sh: &Shell, typed: &[&str]) -> Outcome {
    let python = venv(sh, "linters", &["ruff==0.17.8", MYPY])?;
    cmd!(sh, "{python} -m ruff format --check").run()?;
    cmd!(sh, "{python} -m ruff check").run()?;
    for path in typed {
        cmd!(sh, "{python} -m mypy {path}").run()?;
    }
    Ok(())
}

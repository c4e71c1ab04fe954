//! What every task needs. Each is given a shell that starts at the top of the checkout.

use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};

use xshell::{Shell, cmd};

/// What a task ends in. The error is shown to the user as it is.
pub type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

/// The top of the checkout.
pub fn root() -> &'static Path {
    let xtask = Path::new(env!("CARGO_MANIFEST_DIR"));
    xtask.parent().unwrap_or(xtask)
}

/// Where cargo builds.
pub fn target_folder() -> PathBuf {
    root().join(std::env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into()))
}

/// Builds the `lobshot` binary for release, and gives its path.
pub fn release_binary(sh: &Shell) -> Outcome<PathBuf> {
    cmd!(sh, "cargo build --release --locked --package lobshot-cli").run()?;
    Ok(binary("release"))
}

pub fn binary(profile: &str) -> PathBuf {
    target_folder().join(format!("{profile}/lobshot{EXE_SUFFIX}"))
}

pub fn names<T>(table: &[(&'static str, T)]) -> Vec<&'static str> {
    table.iter().map(|(name, _)| *name).collect()
}

/// The rows of `table` that have these names, or all of them if none is given.
pub fn chosen<'a, T>(
    table: &'a [(&str, T)],
    names: &[String],
) -> impl Iterator<Item = &'a (&'a str, T)> {
    let is_asked = |name| names.is_empty() || names.iter().any(|asked| asked == name);
    table.iter().filter(move |(name, _)| is_asked(*name))
}

/// Finds `program`, or installs the Debian packages that have it. Only root can install, since
/// nobody is asked for a password.
pub fn need(sh: &Shell, program: &str, package: &str) -> Outcome<PathBuf> {
    if which::which(program).is_err() && cmd!(sh, "id -u").read().is_ok_and(|user| user == "0") {
        cmd!(sh, "apt-get update -qq").run()?;
        cmd!(sh, "apt-get install -qq -y --no-install-recommends")
            .args(package.split(' '))
            .env("DEBIAN_FRONTEND", "noninteractive")
            .run()?;
    }
    let missing = format!("no `{program}` found (on Debian: `sudo apt-get install {package}`)");
    Ok(which::which(program).map_err(|_| missing)?)
}

/// Runs `install`, unless the file `receipt` shows that it has already installed what is `wanted`.
pub fn install_once(
    sh: &Shell,
    receipt: impl AsRef<Path>,
    wanted: &str,
    install: impl FnOnce() -> xshell::Result<()>,
) -> Outcome {
    if !sh
        .read_file(&receipt)
        .is_ok_and(|installed| installed == wanted)
    {
        install()?;
        // It is written last, so that an interrupted install starts again.
        sh.write_file(receipt, wanted)?;
    }
    Ok(())
}

/// Installs the packages that the lockfile in `folder` names, unless they are there.
pub fn npm_install(sh: &Shell, folder: impl AsRef<Path>) -> Outcome {
    let (npm, _inside) = (npm()?, sh.push_dir(folder));
    let lockfile = sh.read_file("package-lock.json")?;
    install_once(sh, "node_modules/.installed-from", &lockfile, || {
        cmd!(sh, "{npm} ci --ignore-scripts --no-audit --no-fund").run()
    })
}

/// npm's program, which on Windows is a script.
pub fn npm() -> Outcome<PathBuf> {
    Ok(which::which("npm").map_err(|_| "this needs Node.js 20 or newer, with npm, on the PATH")?)
}

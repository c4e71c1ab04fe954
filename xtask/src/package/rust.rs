//! The binary's archive, the crates, and installing with cargo.

use std::env::consts::{ARCH, EXE_SUFFIX, OS};
use std::path::Path;

use xshell::{Shell, cmd};

use super::{VERSION, archive, copy_folder, copy_into, dist, expect, git_source};
use crate::shell::{Outcome, release_binary, target_folder};

/// The crates for the registry. The last is the binary's, which needs all the others.
const CRATES: [&str; 6] = [
    "lobshot",
    "lobshot-cannons",
    "lobshot-api",
    "lobshot-missile",
    "lobshot-missile-server",
    "lobshot-cli",
];

/// Each shell, and the name under which it looks for its script.
const COMPLETIONS: [(&str, &str); 5] = [
    ("bash", "lobshot.bash"),
    ("elvish", "lobshot.elv"),
    ("fish", "lobshot.fish"),
    ("powershell", "_lobshot.ps1"),
    ("zsh", "_lobshot"),
];

/// A command line for each part of the binary, and something that it must print.
pub const JOBS: [(&str, &str); 3] = [
    (
        "aim --game vacuum --from 0,0,0 --to 20,0,0 --speed 20 --gravity 10",
        "15.000",
    ),
    (
        "cannon --mount -664,2,-22 --length 25 --charges 8 --mod-version 0.5.2 --target -800,10,480",
        "39.02",
    ),
    ("missile sim coord?x=0&y=64&z=200", "100.0"),
];

pub fn binary(sh: &Shell, scratch: &Shell) -> Outcome {
    let name = format!("lobshot-{VERSION}-{ARCH}-{OS}");
    let program = release_binary(sh)?;
    copy_into(scratch, &name, [&program, Path::new("README.md")])?;
    copy_folder(scratch, "docs", format!("{name}/docs"))?;
    for (shell, file) in COMPLETIONS {
        let script = cmd!(sh, "{program} completions {shell}").output()?.stdout;
        scratch.write_file(format!("{name}/completions/{file}"), script)?;
    }
    archive(scratch, &name)?;
    scratch.change_dir(name);
    if which::which("bash").is_ok() {
        let press_tab = "source completions/lobshot.bash; COMP_WORDS=(lobshot aim --lat); \
            COMP_CWORD=2; _lobshot lobshot --lat aim; echo $COMPREPLY";
        expect(cmd!(scratch, "bash -c {press_tab}"), "--lateral-speed")?;
    }
    do_jobs(scratch, &scratch.current_dir())
}

/// Builds the binary from nothing but the crates' archives, standing in for the registry.
pub fn crates(sh: &Shell, scratch: &Shell) -> Outcome {
    let packages = CRATES.map(|name| format!("--package={name}"));
    cmd!(
        sh,
        "cargo package --locked --no-verify --allow-dirty {packages...}"
    )
    .run()?;
    for name in CRATES {
        let archive = target_folder().join(format!("package/{name}-{VERSION}.crate"));
        sh.copy_file(&archive, dist())?;
        cmd!(scratch, "tar -xzf {archive}").run()?;
    }
    let [libraries @ .., binary] = CRATES;
    let patch = |name| format!("--config=patch.crates-io.{name}.path='{name}-{VERSION}'");
    cmd!(
        scratch,
        "cargo build --release --manifest-path {binary}-{VERSION}/Cargo.toml"
    )
    .args(libraries.map(patch))
    .run()?;
    do_jobs(scratch, &target_folder().join("release"))
}

pub fn from_git(sh: &Shell, scratch: &Shell) -> Outcome {
    let (url, commit) = git_source(sh)?;
    cmd!(
        scratch,
        "cargo install --locked --root . --git {url} --rev {commit} lobshot-cli"
    )
    .run()?;
    do_jobs(scratch, &scratch.current_dir().join("bin"))
}

fn do_jobs(scratch: &Shell, folder: &Path) -> Outcome {
    JOBS.iter().try_for_each(|(words, printed)| {
        let words = words.split(' ');
        expect(
            cmd!(scratch, "{folder}/lobshot{EXE_SUFFIX} {words...}"),
            printed,
        )
    })
}

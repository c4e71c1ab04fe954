//! The binary's archive, the crates, and installing with cargo.

use std::env::consts::{ARCH, EXE_SUFFIX, OS};
use std::fs;
use std::path::Path;

use super::{Places, VERSION, copy_into, expect, files_in, git_source, output};
use crate::shell::{self, Outcome, cargo, command, root, target_folder};

/// The crates for the registry. The last is the binary's, which needs all the others.
const CRATES: [&str; 7] = [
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
const JOBS: [(&str, &str); 3] = [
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

pub fn binary(places: &Places) -> Outcome {
    cargo("build --release --locked --package lobshot-cli")?;
    let name = format!("lobshot-{VERSION}-{ARCH}-{OS}");
    let (top, built) = (places.scratch.join(&name), target_folder().join("release"));
    copy_into(&top, [built.join(program()), root().join("README.md")])?;
    copy_into(&top.join("docs"), files_in(&root().join("docs"))?)?;
    fs::create_dir(top.join("completions"))?;
    for (shell, file) in COMPLETIONS {
        let script = output(command(built.join(program()), "completions").arg(shell))?;
        fs::write(top.join("completions").join(file), script)?;
    }
    places.archive(&name)?;
    if shell::find_program("bash").is_some() {
        let press_tab = "source completions/lobshot.bash; COMP_WORDS=(lobshot aim --lat); \
            COMP_CWORD=2; _lobshot lobshot --lat aim; echo $COMPREPLY";
        expect(
            command("bash", "-c").arg(press_tab).current_dir(&top),
            "--lateral-speed",
        )?;
    }
    do_jobs(places, &top)
}

/// Builds the binary from nothing but the crates' archives, standing in for the registry.
pub fn crates(places: &Places) -> Outcome {
    let packages = CRATES.map(|name| format!("--package {name}")).join(" ");
    cargo(&format!(
        "package --locked --no-verify --allow-dirty {packages}"
    ))?;
    let archives =
        CRATES.map(|name| target_folder().join(format!("package/{name}-{VERSION}.crate")));
    copy_into(&places.dist, archives.clone())?;
    archives
        .iter()
        .try_for_each(|archive| places.unpack(archive))?;
    let [libraries @ .., binary] = CRATES;
    let mut build = places.outside(
        "cargo",
        &format!("build --release --manifest-path {binary}-{VERSION}/Cargo.toml"),
    );
    for name in libraries {
        build
            .arg("--config")
            .arg(format!("patch.crates-io.{name}.path='{name}-{VERSION}'"));
    }
    shell::run(&mut build)?;
    copy_into(
        &places.scratch,
        [target_folder().join("release").join(program())],
    )?;
    do_jobs(places, &places.scratch)
}

pub fn from_git(places: &Places) -> Outcome {
    let (url, commit) = git_source()?;
    let install = format!("install --locked --root . --rev {commit} lobshot-cli --git");
    shell::run(places.outside("cargo", &install).arg(url))?;
    do_jobs(places, &places.scratch.join("bin"))
}

fn program() -> String {
    format!("lobshot{EXE_SUFFIX}")
}

fn do_jobs(places: &Places, folder: &Path) -> Outcome {
    let job = |(words, printed): &(&str, &str)| {
        expect(&mut places.outside(folder.join(program()), words), printed)
    };
    JOBS.iter().try_for_each(job)
}

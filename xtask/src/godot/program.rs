//! Finds a Godot 4, or unpacks Debian's under target/ without changing the system.

use std::env::consts::ARCH;
use std::path::Path;

use xshell::{Cmd, Shell, cmd};

use crate::shell::{Outcome, install_once, target_folder};

/// Godot without a window, stepping as fast as it can, in the project at this path.
pub fn headless<'a>(sh: &'a Shell, project: &Path) -> Outcome<Cmd<'a>> {
    let named = std::env::var_os("GODOT").map(Into::into);
    let godot = match named.or_else(|| which::which("godot").ok()) {
        Some(program) => sh.cmd(program),
        None => debian(sh).map_err(|error| {
            format!("no Godot is named by GODOT or on the PATH, and Debian's failed: {error}")
        })?,
    };
    let options = ["--headless", "--no-header", "--fixed-fps", "60", "--path"];
    Ok(godot.args(options).arg(project).quiet())
}

/// Only Debian's unstable suite has Godot 4, so it starts through that suite's own loader.
fn debian(sh: &Shell) -> Outcome<Cmd<'_>> {
    let folder = sh.create_dir(target_folder().join("godot/debian"))?;
    let _inside = sh.push_dir(&folder);
    let format = "$(REPO_URI)";
    let mirrors = cmd!(
        sh,
        "apt-get indextargets --no-release-info --format {format}"
    )
    .read()?;
    let mirror = mirrors.lines().find(|mirror| mirror.ends_with("/debian/"));
    let mirror = mirror.ok_or("apt's sources name no mirror of Debian")?;
    install_once(sh, "installed-from", mirror, || {
        let key = "/usr/share/keyrings/debian-archive-keyring.gpg";
        let source = format!("deb [signed-by={key}] {mirror} unstable main\n");
        sh.write_file("sources.list", source)?;
        sh.write_file("status", "")?;
        sh.create_dir("lists/partial")?;
        sh.create_dir("cache/archives/partial")?;
        let options = &[
            ("Etc::SourceList", "sources.list"),
            ("Etc::SourceParts", "none"),
            ("State::Lists", "lists"),
            ("State::Status", "status"),
            ("Cache", "cache"),
        ]
        .map(|(name, path)| format!("-oDir::{name}={}", folder.join(path).display()));
        cmd!(sh, "apt-get -qq {options...} update").run()?;
        let only_fetch = ["-y", "--download-only", "--no-install-recommends"];
        cmd!(sh, "apt-get -qq {options...} install {only_fetch...} godot").run()?;
        for package in sh.read_dir("cache/archives")? {
            if package
                .extension()
                .is_some_and(|extension| extension == "deb")
            {
                cmd!(sh, "dpkg-deb -x {package} root").quiet().run()?;
            }
        }
        sh.remove_path("cache")
    })?;
    let libraries = folder.join(format!("root/usr/lib/{ARCH}-linux-gnu"));
    let is_loader = |path: &Path| path.to_string_lossy().contains("/ld-linux");
    let loader = sh
        .read_dir(&libraries)?
        .into_iter()
        .find(|path| is_loader(path));
    let loader = loader.ok_or("its packages hold no loader")?;
    Ok(cmd!(
        sh,
        "{loader} --library-path {libraries}:{libraries}/pulseaudio {folder}/root/usr/bin/godot"
    ))
}

//! The binary's zip for Windows, built on Linux and tried under Wine.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use xshell::{Cmd, Shell, cmd};

use super::rust::JOBS;
use super::{VERSION, add_licences, copy_folder, copy_into, expect, zip};
use crate::bench_worlds;
use crate::cross::{self, WINDOWS};
use crate::shell::{Outcome, target_folder};

/// A list as a spreadsheet on Windows saves it.
const LIST: &str = "\u{feff}name;x;y;z\r\nMühle;-800;10;480\r\n";

pub fn binary(sh: &Shell, scratch: &Shell) -> Outcome {
    cross::prepare_windows(sh)?;
    cmd!(
        sh,
        "cargo build --release --locked --package lobshot-cli --target {WINDOWS}"
    )
    .run()?;
    for (name, value) in cross::wine_variables(sh)? {
        scratch.set_var(name, value);
    }
    let name = format!("lobshot-{VERSION}-x86_64-windows");
    let program = target_folder().join(WINDOWS).join("release/lobshot.exe");
    copy_into(scratch, &name, [&program, Path::new("README.md")])?;
    copy_folder(scratch, "docs", format!("{name}/docs"))?;
    add_licences(scratch, &name)?;
    let completions = cmd!(scratch, "wine {program} completions powershell").output()?;
    scratch.write_file(
        format!("{name}/completions/_lobshot.ps1"),
        completions.stdout,
    )?;
    zip(scratch, &name, &name)?;
    scratch.change_dir(name);

    for (words, printed) in JOBS {
        expect(lobshot(scratch, words), printed)?;
    }
    use_saved_gun(scratch)?;
    aim_through_world(scratch)?;
    guide_rockets(scratch)?;
    cross::windows_bits(sh)
}

fn lobshot<'a>(scratch: &'a Shell, words: &str) -> Cmd<'a> {
    // Windows has none of these, so guns go to APPDATA, which is Wine's own.
    let unix_homes = ["LOBSHOT_HOME", "XDG_CONFIG_HOME"];
    let wine = unix_homes
        .into_iter()
        .fold(scratch.cmd("wine"), Cmd::env_remove);
    wine.arg("lobshot.exe").args(words.split(' '))
}

/// Saves a gun, changes it, and aims it at a target and at a list.
fn use_saved_gun(scratch: &Shell) -> Outcome {
    let gun = "--mount -664,2,-22 --length 25 --charges 8";
    lobshot(scratch, &format!("gun save fort {gun} --force")).run()?;
    lobshot(scratch, "gun save fort --gun fort --mod-version 0.5.2").run()?;
    expect(
        lobshot(scratch, "cannon --gun fort --target -800,10,480"),
        "39.02",
    )?;
    scratch.write_file("Ziele für heute.csv", LIST)?;
    for printed in ["Mühle", "39.02"] {
        let list = lobshot(scratch, "cannon --gun fort --arc high --targets");
        expect(list.arg("Ziele für heute.csv"), printed)?;
    }
    Ok(lobshot(scratch, "gun remove fort").run()?)
}

/// The target's height comes from the hills, whose top block there is at y = 79.
fn aim_through_world(scratch: &Shell) -> Outcome {
    scratch.write_file("saves/Siege/region/r.0.0.mca", bench_worlds::region(8))?;
    let gun = "cannon --mount 8,130,8 --length 8";
    let shot = format!("{gun} --target 70,60 --world saves\\Siege\\region");
    expect(lobshot(scratch, &shot), "Target 70.5, 80, 60.5")
}

struct Server(Child);

impl Drop for Server {
    fn drop(&mut self) {
        // It may have ended already.
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

/// The range plays the mod against the guidance server, on a free port of loopback.
fn guide_rockets(scratch: &Shell) -> Outcome {
    let mut serve = Command::from(lobshot(scratch, "missile serve --port 0"));
    let mut server = Server(serve.stdout(Stdio::piped()).spawn()?);
    let mut log = BufReader::new(server.0.stdout.take().ok_or("the server has no log")?).lines();
    let first = log.next().ok_or("the server did not start")??;
    let address = first.strip_prefix("listening on ").ok_or(&*first)?;
    let range = "missile sim coord?x=0&y=64&z=200 --flights 20 --reply-wait 1000 --connect";
    expect(lobshot(scratch, &format!("{range} {address}")), "100.0")
}

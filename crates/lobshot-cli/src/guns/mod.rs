//! Create Big Cannons guns on the command line: their flags and what is said of them.

use std::io::{self, Write};

use clap::{Arg, Args};
use lobshot_api::cannon::{CannonRequest, Datapack, GunLog, GunSpec, Warning};
use lobshot_api::files::guns as store;
use lobshot_api::numbers::number;
use lobshot_api::{Rate, Result};

use crate::files;
use crate::outcome::{tell, warn};
use crate::table::Format;

/// Every flag of a cannon.
#[derive(Args)]
pub struct GunFlags {
    #[command(flatten)]
    pub own: OwnGunFlags,
    /// The shell's gravity: a positive size, per tick unless it ends in /s
    #[arg(long, value_name = "G", help_heading = "Server")]
    pub gravity: Option<Rate>,
    /// The shell's drag: the fraction lost in a tick (0.01); before 5.5.0 the fraction kept (0.99)
    #[arg(long, value_name = "C", value_parser = number, help_heading = "Server")]
    pub drag: Option<f64>,
}

/// The flags that only a cannon has, all in the group `GunSpec`. `fly` takes the others for every game.
#[derive(Args)]
pub struct OwnGunFlags {
    /// A saved gun, or the path of its .toml file; other flags override it
    #[arg(long, value_name = "NAME", group = "GunSpec", help_heading = "Cannon")]
    pub gun: Option<String>,
    #[command(flatten)]
    pub spec: GunSpec,
}

impl GunFlags {
    /// The saved gun with these flags laid over it, and its server's files, opened.
    pub fn resolve(self) -> Result<(GunSpec, Vec<Datapack>)> {
        let OwnGunFlags { gun, mut spec } = self.own;
        (spec.gravity, spec.drag) = (self.gravity, self.drag);
        let saved = gun.as_deref().map(store::load).transpose()?;
        let (gun, notes) = spec.over(saved.unwrap_or_default());
        notes.iter().for_each(|note| tell("note", note));
        let packs = files::datapacks::of(&gun)?;
        Ok((gun, packs))
    }
}

/// Writes `log`, from the answer to `request`, into a saved gun's file.
pub fn save_log(file: &store::Locked, request: &CannonRequest, log: &GunLog) -> Result<()> {
    file.save_log(request, log)?;
    tell_saved(file);
    Ok(())
}

pub fn tell_saved(file: &store::Locked) {
    tell(
        "note",
        format_args!("saved the log to {}", file.path().display()),
    );
}

/// Shows the flags of the in-game computer, which are hidden where they do nothing.
pub fn with_wiring(flag: Arg) -> Arg {
    flag.hide(false)
}

/// Prints lines that go with a table. Beside text they are part of the result; CSV and Markdown
/// stay clean, so there they go to standard error.
pub fn say(
    out: &mut dyn Write,
    format: Format,
    lines: impl IntoIterator<Item = String>,
) -> io::Result<()> {
    for line in lines {
        match format {
            Format::Text => writeln!(out, "{line}")?,
            _ if line.is_empty() => {}
            _ => tell("note", line),
        }
    }
    Ok(())
}

/// The same for warnings.
pub fn caution(out: &mut dyn Write, format: Format, warnings: &[Warning]) -> io::Result<()> {
    for Warning { message, .. } in warnings {
        match format {
            Format::Text => writeln!(out, "Warning: {message}.")?,
            _ => warn(message),
        }
    }
    Ok(())
}

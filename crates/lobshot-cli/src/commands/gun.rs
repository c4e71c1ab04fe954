//! `lobshot gun`: saved cannons.

use std::io::Write;

use clap::{Args, Subcommand};
use lobshot_api::cannon::{self, GunSpec};
use lobshot_api::files::guns as store;
use lobshot_api::text::{printable, quoted};
use lobshot_api::{Result, bail};

use crate::guns::{GunFlags, with_wiring};
use crate::outcome::{Outcome, Status, tell, warn, write_json};
use crate::table::{Column, Output, Table};
use crate::{files, outputs};

#[derive(Args)]
pub struct Arguments {
    #[command(subcommand)]
    action: Action,
}

#[derive(Subcommand)]
enum Action {
    /// Save a cannon under a name; with --gun, start from a saved one
    Save(Box<Save>),
    /// List the saved guns
    List(Output),
    /// Print a gun's file, and where it is
    Show {
        /// Its name
        name: String,
        /// Print it as JSON
        #[arg(long)]
        json: bool,
    },
    /// Delete a saved gun
    Remove {
        /// Its name
        name: String,
    },
}

#[derive(Args)]
#[command(mut_args(with_wiring))]
struct Save {
    /// Its name, or the path of a .toml file
    name: String,
    #[command(flatten)]
    gun: GunFlags,
}

pub fn run(arguments: Arguments, out: &mut dyn Write) -> Outcome {
    match arguments.action {
        Action::Save(arguments) => writeln!(out, "{}", printable(&save(*arguments)?))?,
        Action::List(output) => return list(output, out),
        Action::Show { name, json: true } => write_json(out, &store::load(&name)?)?,
        Action::Show { name, json: false } => {
            let text = format!(
                "# {}\n{}",
                printable(&store::find(&name)?.to_string_lossy()),
                store::load(&name)?.to_toml()?
            );
            text.lines()
                .try_for_each(|line| writeln!(out, "{}", printable(line)))?;
        }
        Action::Remove { name } => writeln!(out, "{}", printable(&remove(&name)?))?,
    }
    Ok(Status::Done)
}

fn save(Save { name, gun }: Save) -> Result<String> {
    let file = store::lock(&name)?;
    let start = gun.own.gun.clone();
    let (mut gun, datapacks) = gun.resolve()?;
    let is_edit = start.is_some() && files::is_input(file.path());
    if !is_edit {
        if file.exists() && !outputs::is_forced() {
            bail!(
                "{} exists; change it with --gun and its name, or replace it with --force",
                quoted(&name)
            );
        }
        gun.name = None;
    }
    let (_, warnings) = cannon::check(&gun, &datapacks)?;
    warnings.iter().for_each(|warning| warn(&warning.message));
    file.save(&gun)?;
    Ok(format!(
        "Saved {} to {}",
        quoted(&name),
        file.path().display()
    ))
}

fn remove(name: &str) -> Result<String> {
    if store::is_path(name) {
        bail!(
            "give the name of a saved gun, not a path such as {}",
            quoted(name)
        );
    }
    let path = store::find(name)?;
    std::fs::remove_file(&path).map_err(|cause| files::error(&path, cause))?;
    Ok(format!("Removed {}", path.display()))
}

fn list(output: Output, out: &mut dyn Write) -> Outcome {
    let (mut guns, mut status) = (Vec::<GunSpec>::new(), Status::Done);
    for name in store::names()? {
        match store::load(&name) {
            Ok(mut gun) => {
                gun.name = Some(name);
                guns.push(gun);
            }
            Err(error) => {
                tell("error", error);
                status = Status::BadInput;
            }
        }
    }
    if output.json {
        write_json(out, &guns)?;
    } else if guns.is_empty() && status == Status::Done {
        tell(
            "note",
            format_args!(
                "no guns in {}; save one with `lobshot gun save`",
                store::folder()?.display()
            ),
        );
    } else {
        let titles = ["name", "mount", "length", "facing", "material", "version"];
        let mut table = Table::new(output.format, titles.map(Column::text));
        for gun in guns {
            let place = gun.mount.or(gun.pivot).map(|place| place.to_string());
            let material = gun
                .autocannon
                .map(|material| material + " autocannon")
                .or(gun.material);
            for cell in [
                gun.name,
                place,
                gun.length.map(|length| length.to_string()),
                gun.facing,
                material,
                gun.mod_version,
            ] {
                table.text(&cell.unwrap_or_default());
            }
            table.end_row();
        }
        table.write(out)?;
    }
    Ok(status)
}

//! `lobshot lua`: the program for an in-game computer.

use std::io::Write;
use std::path::PathBuf;

use clap::Args;
use lobshot_api::cannon::{self, LuaRequest};

use crate::guns::{GunFlags, with_wiring};
use crate::outcome::{Outcome, Status, tell, warn, write_json};
use crate::outputs::{self, Kind};

#[derive(Args)]
#[command(mut_args(with_wiring))]
pub struct Arguments {
    /// Write the program to this file, not to standard output
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Print JSON that holds the program
    #[arg(long, conflicts_with = "output")]
    json: bool,
    /// What the program calls the gun [default: the saved gun's name]
    #[arg(long)]
    name: Option<String>,
    #[command(flatten)]
    request: LuaRequest,
    #[command(flatten)]
    gun: GunFlags,
}

pub fn run(arguments: Arguments, out: &mut dyn Write) -> Outcome {
    let mut request = arguments.request;
    (request.gun, request.datapacks) = arguments.gun.resolve()?;
    request.gun.name = arguments.name.or(request.gun.name);
    let answer = cannon::lua(&request)?;
    if arguments.json {
        write_json(out, &answer)?;
        return Ok(Status::Done);
    }
    answer
        .assumed
        .lines()
        .iter()
        .for_each(|line| tell("note", line));
    answer
        .warnings
        .iter()
        .for_each(|warning| warn(&warning.message));
    match arguments.output {
        Some(path) => outputs::write(&path, Kind::Lua, answer.program)?,
        None => out.write_all(answer.program.as_bytes())?,
    }
    Ok(Status::Done)
}

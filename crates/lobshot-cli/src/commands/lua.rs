//! `lobshot lua`: the program for an in-game computer.

use std::io::Write;
use std::path::PathBuf;

use clap::Args;
use lobshot_api::cannon::{self, GunSpec, LuaRequest};

use crate::guns::GunFlags;
use crate::outcome::{Outcome, Status, tell, warn, write_json};
use crate::outputs::{self, Kind};

#[derive(Args)]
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
    wiring: Wiring,
    #[command(flatten)]
    gun: GunFlags,
}

#[derive(Args)]
#[command(next_help_heading = "In-game computer")]
pub struct Wiring {
    /// The peripheral name of the gearshift for pitch [default: the program asks once]
    #[arg(long, value_name = "PERIPHERAL")]
    pitch_gearshift: Option<String>,
    /// The peripheral name of the gearshift for yaw
    #[arg(long, value_name = "PERIPHERAL")]
    yaw_gearshift: Option<String>,
    /// The side of the computer whose redstone fires the cannon [default: back]
    #[arg(long, value_name = "SIDE")]
    fire_side: Option<String>,
}

impl Wiring {
    pub fn apply(self, gun: &mut GunSpec) {
        gun.pitch_gearshift = self.pitch_gearshift.or(gun.pitch_gearshift.take());
        gun.yaw_gearshift = self.yaw_gearshift.or(gun.yaw_gearshift.take());
        gun.fire_side = self.fire_side.or(gun.fire_side.take());
    }
}

pub fn run(arguments: Arguments, out: &mut dyn Write) -> Outcome {
    let mut request = LuaRequest::default();
    (request.gun, request.datapacks) = arguments.gun.resolve()?;
    arguments.wiring.apply(&mut request.gun);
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

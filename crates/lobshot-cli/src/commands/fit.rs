//! `lobshot fit`.

use std::io::Write;
use std::path::PathBuf;

use clap::Args;
use lobshot_api::fit::{FitRequest, fit};
use lobshot_api::games::Up;
use lobshot_api::numbers::number;
use lobshot_api::rows::{Dimensions, read_flight};
use lobshot_api::{Coordinates, Rate, Seconds};

use crate::outcome::{Outcome, Status, warn, write_json};
use crate::outputs::{self, Kind};
use crate::{files, progress};

#[derive(Args)]
#[command(after_help = "Example: lobshot fit flight.csv --velocity 20,15,0 > my-game.toml")]
pub struct Arguments {
    /// Rows of time, x, y and (in 3D) z, or - for standard input
    file: PathBuf,
    /// The velocity that the game gave the shot; it settles the order of the step
    #[arg(long, value_name = "X,Y,Z")]
    velocity: Option<Coordinates>,
    /// Only the size of that velocity
    #[arg(long, value_name = "S", conflicts_with = "velocity")]
    speed: Option<Rate>,
    /// When the shot left, on the file's clock [default: the last row at rest, else 0 if the file starts near it, else its first row]
    #[arg(long, value_name = "T", value_parser = number)]
    launch_time: Option<f64>,
    /// The length of a step, such as 0.02 or 1/60; needed if the file counts frames
    #[arg(long, value_name = "SECONDS")]
    dt: Option<Seconds>,
    /// How many parts a step has, if it is known
    #[arg(long, value_name = "N")]
    substeps: Option<u32>,
    /// Which way is up [default: the axis along which the flight bends]
    #[arg(long, value_name = "AXIS", allow_hyphen_values = true)]
    up: Option<Up>,
    /// The times are Minecraft's ticks
    #[arg(long)]
    ticks: bool,
    /// Accept a rule that is sure only to this percentage of a shot's range [default: 0.025]
    #[arg(long, value_name = "PERCENT", value_parser = number)]
    within: Option<f64>,
    /// Also save the game file here
    #[arg(long, short, value_name = "FILE.toml")]
    output: Option<PathBuf>,
    /// Print JSON, with the rules that fit as well, in place of the game file
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: Arguments, out: &mut dyn Write) -> Outcome {
    let mut request = FitRequest::default();
    request.velocity = arguments.velocity;
    request.speed = arguments.speed;
    request.launch_time = arguments.launch_time;
    request.dt = arguments.dt;
    request.substeps = arguments.substeps;
    request.up = arguments.up;
    request.ticks = arguments.ticks;
    request.within = arguments.within;

    let path = &arguments.file;
    let recording = read_flight(files::open(path)?.0, Dimensions::Either);
    let spinner = progress::waiting("flying rules");
    let answer = recording.and_then(|recording| fit(&recording, &request));
    drop(spinner);
    let answer = answer.map_err(|error| files::error(path, error))?;
    let game_file = answer.to_toml()?;
    if let Some((path, game_file)) = arguments.output.as_ref().zip(game_file.as_ref()) {
        outputs::write(path, Kind::GameFile, game_file)?;
    }
    if arguments.json {
        write_json(out, &answer)?;
    } else {
        out.write_all(game_file.unwrap_or_default().as_bytes())?;
        out.flush()?;
        answer.warnings.iter().for_each(warn);
    }
    Ok(Status::of_shots(answer.matches))
}

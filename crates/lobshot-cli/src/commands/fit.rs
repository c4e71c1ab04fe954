//! `lobshot fit`.

use std::io::Write;
use std::path::PathBuf;

use clap::Args;
use lobshot_api::fit::{FitRequest, fit};
use lobshot_api::rows::{Dimensions, read_flight};

use crate::outcome::{Outcome, Status, warn, write_json};
use crate::outputs::{self, Kind};
use crate::{files, progress};

#[derive(Args)]
#[command(after_help = "Example: lobshot fit flight.csv --velocity 20,15,0 > my-game.toml")]
pub struct Arguments {
    /// Rows of time, x, y and (in 3D) z, or - for standard input
    file: PathBuf,
    #[command(flatten)]
    request: FitRequest,
    /// Also save the game file here
    #[arg(long, short, value_name = "FILE.toml")]
    output: Option<PathBuf>,
    /// Print JSON, with the rules that fit as well, in place of the game file
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: Arguments, out: &mut dyn Write) -> Outcome {
    let path = &arguments.file;
    let recording = read_flight(files::open(path)?.0, Dimensions::Either);
    let spinner = progress::waiting("flying rules");
    let answer = recording.and_then(|recording| fit(&recording, &arguments.request));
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

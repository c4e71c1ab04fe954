//! `lobshot trace`: where a sighted shell came from, and where it will land.

use std::io::Write;
use std::path::PathBuf;

use clap::Args;
use lobshot_api::cannon::{self, TraceAnswer, TraceRequest, numbers};
use lobshot_api::numbers::number;

use crate::files;
use crate::guns::{GunFlags, caution, say};
use crate::outcome::{Outcome, Status, warn, write_json};
use crate::plot::{Plot, Style};
use crate::table::Format;

#[derive(Args)]
pub struct Arguments {
    /// A table of time, x, y and z, or - for standard input; ticks, unless its header says seconds
    #[arg(value_name = "FILE", required_unless_present = "seen")]
    file: Option<PathBuf>,
    /// One sighting; give two or more
    #[arg(long, value_name = "TICK,X,Y,Z", value_parser = numbers::<4>)]
    seen: Vec<[f64; 4]>,
    /// The height at which it will land [default: 64]
    #[arg(long, value_name = "Y", value_parser = number)]
    ground: Option<f64>,
    /// The height of the muzzle that fired it [default: the ground's]
    #[arg(long, value_name = "Y", value_parser = number)]
    source_height: Option<f64>,
    /// How many blocks off a coordinate may be [default: half of its last digit]
    #[arg(long, value_name = "BLOCKS", value_parser = number)]
    place_error: Option<f64>,
    /// How many ticks early or late a sighting may be [default: 2]
    #[arg(long, value_name = "TICKS", value_parser = number)]
    time_error: Option<f64>,
    /// Print JSON, at full precision
    #[arg(long)]
    json: bool,
    /// Draw the flight and the sightings from the side
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,
    #[command(flatten)]
    gun: GunFlags,
}

pub fn run(arguments: Arguments, out: &mut dyn Write) -> Outcome {
    let mut request = TraceRequest::default();
    (request.gun, request.datapacks) = arguments.gun.resolve()?;
    (request.ground, request.source_height) = (arguments.ground, arguments.source_height);
    (request.sightings, request.drawing) = (arguments.seen, arguments.plot.is_some());
    (request.place_error, request.time_error) = (arguments.place_error, arguments.time_error);
    if let Some(path) = &arguments.file {
        let read = TraceRequest::read_sightings(files::open(path)?.0);
        let (sightings, notes) = read.map_err(|cause| files::error(path, cause))?;
        request.sightings.extend(sightings);
        notes.iter().for_each(warn);
    }
    let mut answer = cannon::trace(&request)?;
    if let Some(path) = &arguments.plot {
        plot(&answer, &request.sightings).save(path)?;
        answer.path.clear();
    }
    if arguments.json {
        write_json(out, &answer)?;
    } else {
        say(
            out,
            Format::Text,
            [answer.assumed.lines(), answer.summary].concat(),
        )?;
        caution(out, Format::Text, &answer.warnings)?;
    }
    Ok(Status::Done)
}

fn plot(answer: &TraceAnswer, sightings: &[[f64; 4]]) -> Plot {
    let start = answer.path.first().copied().unwrap_or_default();
    let side = |[x, y, z]: [f64; 3]| [(x - start[0]).hypot(z - start[2]), y];
    let mut plot = Plot::new("The traced shell", "level distance (blocks)", "y");
    plot.add(
        Style::Path,
        "fitted flight",
        answer.path.iter().copied().map(side),
    );
    plot.add(
        Style::Dot,
        "sightings",
        sightings.iter().map(|&[_, x, y, z]| side([x, y, z])),
    );
    plot.add(
        Style::Target,
        "origin and landing",
        [answer.origin, answer.landing]
            .iter()
            .flatten()
            .map(|end| side(end.position)),
    );
    plot
}

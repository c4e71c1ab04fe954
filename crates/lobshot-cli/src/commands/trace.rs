//! `lobshot trace`: where a sighted shell came from, and where it will land.

use std::io::Write;
use std::path::PathBuf;

use clap::Args;
use lobshot_api::cannon::{self, TraceAnswer, TraceRequest, numbers};
use lobshot_api::files::guns as store;
use lobshot_api::numbers::number;
use lobshot_api::world::Save;

use crate::files;
use crate::guns::{GunFlags, caution, save_log, say};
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
    /// A Minecraft save's folder, or its region folder, whose land gives those two heights
    #[arg(long, value_name = "PATH")]
    world: Option<Save>,
    /// How many blocks off a coordinate may be [default: half of its last digit]
    #[arg(long, value_name = "BLOCKS", value_parser = number)]
    place_error: Option<f64>,
    /// How many ticks early or late a sighting may be [default: 2]
    #[arg(long, value_name = "TICKS", value_parser = number)]
    time_error: Option<f64>,
    /// Aim the given gun at the source; an autocannon aims at the shell itself
    #[arg(long, help_heading = "Reply")]
    reply: bool,
    /// The sighted shell [default: your big cannon's, or else he_shell]
    #[arg(long, value_name = "SHELL", requires = "reply", help_heading = "Reply")]
    target_shell: Option<String>,
    /// Ticks from the last sighting to firing [default: as long as the gearshifts turn]
    #[arg(long, value_name = "TICKS", value_parser = number, requires = "reply", help_heading = "Reply")]
    delay: Option<f64>,
    /// Your mount's present angles [default: those in the gun's log]
    #[arg(long, value_name = "PITCH,YAW", value_parser = numbers::<2>, requires = "reply", help_heading = "Reply")]
    current: Option<[f64; 2]>,
    /// Write the angles that the mount reaches into the saved gun's file
    #[arg(long, requires_all = ["reply", "gun"], help_heading = "Reply")]
    save: bool,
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
    let name = arguments.gun.own.gun.as_deref().filter(|_| arguments.save);
    let saved = name.map(store::lock).transpose()?;
    (request.gun, request.datapacks) = arguments.gun.resolve()?;
    (request.reply, request.words) = (arguments.reply, !arguments.json);
    (request.delay, request.current) = (arguments.delay, arguments.current);
    request.target_shell = arguments.target_shell;
    request.world = arguments.world;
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
        (answer.path, answer.profile) = Default::default();
    }
    if let (Some(file), Some(ours), Some(reply)) = (saved, request.own_gun(), &answer.reply) {
        save_log(&file, &ours, &reply.log)?;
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
        if let Some(reply) = &answer.reply {
            writeln!(out, "\nYour reply:")?;
            super::cannon::write(reply, &request.gun, Format::Text, out)?;
        }
    }
    Ok(Status::of_shots(
        answer.reply.is_none_or(|reply| !reply.shots.is_empty()),
    ))
}

fn plot(answer: &TraceAnswer, sightings: &[[f64; 4]]) -> Plot {
    let start = answer.path.first().copied().unwrap_or_default();
    let side = |[x, y, z]: [f64; 3]| [(x - start[0]).hypot(z - start[2]), y];
    let mut plot = Plot::new("The traced shell", "level distance (blocks)", "y");
    plot.add_profile(&answer.profile, 0.0);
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

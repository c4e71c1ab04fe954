//! `lobshot trace`: where a sighted shell came from, and where it will land.

use std::io::Write;
use std::path::PathBuf;

use clap::Args;
use lobshot_api::cannon::{self, TraceAnswer, TraceRequest};
use lobshot_api::files::guns as store;

use crate::files;
use crate::guns::{GunFlags, caution, save_log, say};
use crate::outcome::{Outcome, Status, warn, write_json};
use crate::plot::{Plot, Style, seen_from_side};
use crate::table::Format;

#[derive(Args)]
pub struct Arguments {
    /// A table of time, x, y and z, or - for standard input; ticks, unless its header says seconds
    #[arg(value_name = "FILE", required_unless_present = "sightings")]
    file: Option<PathBuf>,
    #[command(flatten)]
    request: TraceRequest,
    /// For a reply: write the angles that the mount reaches into the saved gun's file
    #[arg(long, requires_all = ["reply", "gun"])]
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
    let mut request = arguments.request;
    let name = arguments.gun.own.gun.as_deref().filter(|_| arguments.save);
    let saved = name.map(store::lock).transpose()?;
    (request.gun, request.datapacks) = arguments.gun.resolve()?;
    (request.words, request.drawing) = (!arguments.json, arguments.plot.is_some());
    if let Some(path) = &arguments.file {
        let read = TraceRequest::read_sightings(files::open(path)?.0);
        let (sightings, notes) = read.map_err(|cause| files::error(path, cause))?;
        request.sightings.extend(sightings);
        notes.iter().for_each(warn);
    }
    let mut answer = cannon::trace(&request)?;
    if let Some(path) = &arguments.plot {
        plot(&answer, &request.sightings).save(path)?;
        (answer.traced.path, answer.profile) = Default::default();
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
            super::cannon::report::write(reply, &request.gun, Format::Text, out)?;
        }
    }
    Ok(Status::of_shots(
        answer.reply.is_none_or(|reply| !reply.shots.is_empty()),
    ))
}

fn plot(
    TraceAnswer {
        traced, profile, ..
    }: &TraceAnswer,
    sightings: &[[f64; 4]],
) -> Plot {
    let side = seen_from_side(traced.path.first().copied().unwrap_or_default());
    let mut plot = Plot::new("The traced shell", "level distance (blocks)", "y");
    plot.add_profile(profile, 0.0);
    plot.add(Style::Path, "fitted flight", traced.path.iter().map(side));
    let sightings = sightings.iter().map(|&[_, x, y, z]| side(&[x, y, z]));
    plot.add(Style::Dot, "sightings", sightings);
    let ends = traced.origin.iter().chain(&traced.landing);
    let ends = ends.map(|end| side(&end.position));
    plot.add(Style::Target, "origin and landing", ends);
    plot
}

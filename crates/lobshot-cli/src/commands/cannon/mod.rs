//! `lobshot cannon`: aims a Create Big Cannons gun.

mod list;
mod map;
pub mod report;

use std::io::Write;
use std::path::PathBuf;

use clap::Args;
use lobshot_api::cannon::{self, CannonAnswer, CannonRequest, GunLog, MapExtent};
use lobshot_api::files::guns as store;
use lobshot_api::numbers::fixed;

use crate::files;
use crate::guns::{GunFlags, save_log, tell_saved};
use crate::outcome::{Outcome, Status, warn, write_json};
use crate::plot::{Plot, Style, seen_from_side};
use crate::table::Output;

#[derive(Args)]
#[command(
    after_help = "Example:\n  lobshot cannon --mount -664,2,-22 --length 16 --facing south --target -800,10,480",
    mut_arg("target", |target| target.required_unless_present_any(["targets", "map"]))
)]
pub struct Arguments {
    #[command(flatten)]
    request: CannonRequest,
    /// A list of named coordinates, or - for standard input
    #[arg(long, value_name = "FILE", conflicts_with_all = ["target", "plot"])]
    targets: Option<PathBuf>,
    /// Fire at the list's targets in turn: one shot each, and each turn counts from the one before
    #[arg(long, requires = "targets", conflicts_with = "target")]
    in_order: bool,
    /// A table of shots and where they fell (pitch, yaw, charges, x, y, z), to learn the physics from
    #[arg(long, value_name = "FILE")]
    landings: Option<PathBuf>,
    /// Write the angles that the mount reaches, and any landing, into the saved gun's file
    #[arg(long, requires = "gun")]
    save: bool,
    #[command(flatten)]
    gun: GunFlags,
    #[command(flatten)]
    output: Output,
    /// Draw the shots from the side
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,
    /// Draw from above which ground the gun hits, and which is dead
    #[arg(
        long,
        value_name = "FILE.svg",
        requires = "world",
        help_heading = "Land"
    )]
    #[arg(conflicts_with_all = ["target", "targets", "plot", "save"])]
    map: Option<PathBuf>,
    #[command(flatten)]
    extent: MapExtent,
}

pub fn run(arguments: Arguments, out: &mut dyn Write) -> Outcome {
    let Arguments {
        mut request,
        output,
        ..
    } = arguments;
    let name = arguments.gun.own.gun.as_deref().filter(|_| arguments.save);
    let file = name.map(store::lock).transpose()?;
    (request.gun, request.datapacks) = arguments.gun.resolve()?;
    if let Some(path) = &arguments.landings {
        let table = cannon::read_landings(files::open(path)?.0);
        let table = table.map_err(|cause| files::error(path, cause))?;
        table
            .notes
            .iter()
            .for_each(|note| warn(files::error(path, note)));
        request.landings = table.landings;
    }
    if let Some(path) = &arguments.map {
        return map::run(&request, arguments.extent, path, output, out);
    }
    if arguments.save {
        request.gun.log.get_or_insert_default();
    }
    if let Some(path) = &arguments.targets {
        let save = |log: &GunLog| {
            file.iter()
                .try_for_each(|file| file.save_log(&request, log))
        };
        let status = list::run(&request, path, arguments.in_order, &save, output, out)?;
        file.iter().for_each(tell_saved);
        if arguments.save && !arguments.in_order {
            warn("without --in-order, no row's angles go into the log");
        }
        return Ok(status);
    }
    request.words = !output.json;
    let answer = cannon::aim(&request)?;
    if let Some(path) = &arguments.plot {
        request.drawing = true;
        let reach = cannon::limit_of_reach(&request, &answer)?;
        plot(&cannon::aim(&request)?, &reach).save(path)?;
    }
    if let Some(file) = &file {
        save_log(file, &request, &answer.log)?;
    }
    if output.json {
        write_json(out, &answer)?;
    } else {
        report::write(&answer, &request.gun, output.format, out)?;
    }
    Ok(Status::of_shots(!answer.shots.is_empty()))
}

/// With many loads, only the recommended one's arcs are in colour.
fn plot(answer: &CannonAnswer, reach: &[[f64; 3]]) -> Plot {
    let pivot = answer.assumed.pivot.unwrap_or_default();
    let side = seen_from_side(pivot);
    let across = "level distance from the pivot (blocks)";
    let mut plot = Plot::new(&answer.advice, across, "y");
    plot.add_profile(&answer.profile, 0.0);
    for refused in &answer.refused {
        let path = refused.stopped_path.iter().flatten();
        plot.add(Style::Stopped, "blocked arcs", path.map(side));
    }
    let chosen = answer.recommended.map(|index| answer.shots[index].charges);
    let is_chosen = |charges| chosen.is_none_or(|chosen| chosen == charges);
    let mut shots = Vec::from_iter(&answer.shots);
    shots.sort_by_key(|shot| is_chosen(shot.charges));
    for shot in shots {
        let path = shot.drawing.iter().flat_map(|drawing| &drawing.path);
        if is_chosen(shot.charges) {
            let charges =
                (shot.charges).map_or(String::new(), |charges| format!(", charges {charges}"));
            let (pitch, seconds) = (fixed(shot.exact.pitch, 2), fixed(shot.exact.seconds, 1));
            let label = format!("{} arc{charges}: {pitch}°, {seconds} s", shot.exact.arc);
            plot.add(Style::Path, &label, path.map(side));
        } else {
            plot.add(Style::Faint, "other loads", path.map(side));
        }
    }
    plot.add(Style::Limit, "limit of reach", reach.iter().map(side));
    plot.add(Style::Dot, "pivot", [side(&pivot)]);
    // The limit of reach is brought into view, unless that would shrink the land.
    if answer.profile.is_empty() {
        let ring = answer.rings.iter().rfind(|ring| is_chosen(ring.charges));
        let end = ring.map(|ring| [ring.range, answer.target[1]]);
        plot.add(Style::Unseen, "", end);
    }
    plot.add(Style::Target, "target", [side(&answer.target)]);
    plot
}

//! `lobshot cannon`: aims a Create Big Cannons gun.

mod list;
mod map;
mod report;

use std::io::Write;
use std::path::PathBuf;

use clap::Args;
use lobshot_api::cannon::{self, CannonAnswer, CannonRequest, GunLog, MapExtent};
use lobshot_api::files::guns as store;
use lobshot_api::numbers::fixed;

use crate::files;
use crate::guns::{GunFlags, save_log};
use crate::outcome::{Outcome, Status, warn, write_json};
use crate::plot::{Plot, Style};
use crate::table::{Format, Output};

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
    let save = |request: &CannonRequest, log: &GunLog| {
        file.iter()
            .try_for_each(|file| save_log(file, request, log))
    };
    if arguments.save {
        request.gun.log.get_or_insert_default();
    }
    if let Some(path) = &arguments.targets {
        let (status, log) = list::run(&request, path, arguments.in_order, output, out)?;
        save(&request, &log)?;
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
    save(&request, &answer.log)?;
    if output.json {
        write_json(out, &answer)?;
    } else {
        write(&answer, &request.gun, output.format, out)?;
    }
    Ok(Status::of_shots(!answer.shots.is_empty()))
}

/// Prints an answer that has the words of each shot.
pub fn write(
    answer: &CannonAnswer,
    gun: &cannon::GunSpec,
    format: Format,
    out: &mut dyn Write,
) -> std::io::Result<()> {
    let one_load =
        gun.charges.is_some() || gun.autocannon.is_some() || gun.drop_mortar == Some(true);
    report::write(answer, one_load, format, out)
}

/// With many loads, only the recommended one's arcs are in colour.
fn plot(answer: &CannonAnswer, reach: &[[f64; 3]]) -> Plot {
    let pivot = answer.assumed.pivot.unwrap_or_default();
    let side = |[x, y, z]: [f64; 3]| [(x - pivot[0]).hypot(z - pivot[2]), y];
    let mut plot = Plot::new(
        &answer.advice,
        "level distance from the pivot (blocks)",
        "y",
    );
    plot.add_profile(&answer.profile, 0.0);
    let mut label = "blocked arcs";
    for path in answer
        .refused
        .iter()
        .filter_map(|refused| refused.stopped_path.as_ref())
    {
        plot.add(
            Style::Stopped,
            std::mem::take(&mut label),
            path.iter().copied().map(side),
        );
    }
    let chosen = answer.recommended.map(|index| answer.shots[index].charges);
    let (main, others): (Vec<_>, Vec<_>) = answer
        .shots
        .iter()
        .partition(|shot| chosen.is_none_or(|charges| charges == shot.charges));
    for (index, drawing) in others
        .iter()
        .filter_map(|shot| shot.drawing.as_ref())
        .enumerate()
    {
        plot.add(
            Style::Faint,
            if index == 0 { "other loads" } else { "" },
            drawing.path.iter().copied().map(side),
        );
    }
    for shot in main {
        let charges = shot
            .charges
            .map_or(String::new(), |charges| format!(", charges {charges}"));
        let label = format!(
            "{} arc{charges}: {}°, {} s",
            shot.exact.arc,
            fixed(shot.exact.pitch, 2),
            fixed(shot.exact.seconds, 1)
        );
        plot.add(
            Style::Path,
            &label,
            shot.drawing
                .iter()
                .flat_map(|drawing| &drawing.path)
                .copied()
                .map(side),
        );
    }
    plot.add(
        Style::Limit,
        "limit of reach",
        reach.iter().copied().map(side),
    );
    plot.add(Style::Dot, "pivot", [side(pivot)]);
    // The limit of reach is brought into view, unless that would shrink the land.
    let ring = answer
        .rings
        .iter()
        .rfind(|ring| chosen.is_none_or(|charges| charges == ring.charges));
    plot.add(
        Style::Unseen,
        "",
        ring.filter(|_| answer.profile.is_empty())
            .map(|ring| [ring.range, answer.target[1]]),
    );
    plot.add(Style::Target, "target", [side(answer.target)]);
    plot
}

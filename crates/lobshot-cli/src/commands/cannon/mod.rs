//! `lobshot cannon`: aims a Create Big Cannons gun.

mod list;
mod report;

use std::io::Write;
use std::path::PathBuf;

use clap::Args;
use lobshot_api::Coordinates;
use lobshot_api::cannon::{self, CannonAnswer, CannonRequest};
use lobshot_api::numbers::{fixed, number};
use lobshot_api::shot::Arc;

use crate::guns::{GunFlags, numbers};
use crate::outcome::{Outcome, Status, write_json};
use crate::plot::{Plot, Style};
use crate::table::Output;

#[derive(Args)]
#[command(
    after_help = "Example:\n  lobshot cannon --mount -664,2,-22 --length 16 --facing south --target -800,10,480"
)]
pub struct Arguments {
    /// What to hit; a whole number means the centre of that block
    #[arg(long, value_name = "X,Y,Z", required_unless_present = "targets")]
    target: Option<lobshot_api::Place>,
    /// A list of named coordinates, or - for standard input
    #[arg(long, value_name = "FILE", conflicts_with_all = ["target", "plot"])]
    targets: Option<PathBuf>,
    /// Only this arc
    #[arg(long, value_name = "low|high")]
    arc: Option<Arc>,
    /// The mount's present angles [default: freshly assembled]
    #[arg(long, value_name = "PITCH,YAW", value_parser = numbers::<2>)]
    current: Option<[f64; 2]>,
    /// Where the last shot fell; it was fired at --current, or else as advised without this flag
    #[arg(long, value_name = "X,Y,Z")]
    landed: Option<Coordinates>,
    /// Burst the shell this far above the target
    #[arg(long, value_name = "BLOCKS", value_parser = number)]
    burst_height: Option<f64>,
    /// The kind of fuze [default: timed]
    #[arg(long, value_name = "timed|proximity")]
    fuze: Option<String>,
    #[command(flatten)]
    gun: GunFlags,
    #[command(flatten)]
    motion: Motion,
    #[command(flatten)]
    output: Output,
    /// Draw the shots from the side
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,
}

#[derive(Args)]
#[command(next_help_heading = "Motion")]
struct Motion {
    /// In blocks per tick, unless it ends in /s
    #[arg(long, value_name = "X,Y,Z")]
    target_velocity: Option<Coordinates>,
    /// The velocity of the ship that carries the cannon
    #[arg(long, value_name = "X,Y,Z")]
    shooter_velocity: Option<Coordinates>,
    /// How far the ship has turned clockwise since it was built
    #[arg(long, value_name = "DEG", value_parser = number)]
    ship_yaw: Option<f64>,
    /// The ship's whole rotation, as a quaternion
    #[arg(long, value_name = "X,Y,Z,W", value_parser = numbers::<4>, conflicts_with = "ship_yaw")]
    ship_rotation: Option<[f64; 4]>,
    /// Ticks from reading the positions to firing, turning included
    #[arg(long, value_name = "TICKS", value_parser = number)]
    delay: Option<f64>,
}

pub fn run(arguments: Arguments, out: &mut dyn Write) -> Outcome {
    let Arguments { motion, output, .. } = arguments;
    let mut request = CannonRequest::default();
    (request.gun, request.datapacks) = arguments.gun.resolve()?;
    (request.target, request.arc) = (arguments.target, arguments.arc);
    (request.current, request.landed) = (arguments.current, arguments.landed);
    (request.burst_height, request.fuze) = (arguments.burst_height, arguments.fuze);
    (request.target_velocity, request.shooter_velocity) =
        (motion.target_velocity, motion.shooter_velocity);
    (request.ship_yaw, request.ship_rotation, request.delay) =
        (motion.ship_yaw, motion.ship_rotation, motion.delay);
    if let Some(path) = &arguments.targets {
        return list::run(&request, path, output, out);
    }
    let answer = cannon::aim(&request)?;
    if let Some(path) = &arguments.plot {
        request.drawing = true;
        let reach = cannon::limit_of_reach(&request, &answer)?;
        plot(&cannon::aim(&request)?, &reach).save(path)?;
    }
    if output.json {
        write_json(out, &answer)?;
    } else {
        report::write(&answer, &request, output.format, out)?;
    }
    Ok(Status::of_shots(!answer.shots.is_empty()))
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
    // A limit does not widen the picture, so a dot at the target's height brings it into view.
    let ring = answer
        .rings
        .iter()
        .rfind(|ring| chosen.is_none_or(|charges| charges == ring.charges));
    plot.add(
        Style::Dot,
        "",
        ring.map(|ring| [ring.range, answer.target[1]]),
    );
    plot.add(Style::Target, "target", [side(answer.target)]);
    plot
}

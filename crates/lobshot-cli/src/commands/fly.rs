//! `lobshot fly`.

use std::io::Write;
use std::path::PathBuf;

use clap::Args;
use lobshot_api::Launcher;
use lobshot_api::cannon::{self, CannonFlyRequest};
use lobshot_api::fly::{Course, Ending, Flown, FlyRequest, Moment, fly};
use lobshot_api::numbers::{fixed, short, short_vector};
use lobshot_api::shot::Units;
use serde::Serialize;

use crate::guns::{GunFlags, OwnGunFlags};
use crate::launcher::{CommonFlags, GameFlags, in_game};
use crate::outcome::{Outcome, Status, tell, warn, write_json};
use crate::side_view;
use crate::table::{Column, Format, Output, Table};

/// Unless asked for more, a table for people has about this many rows.
const ROWS_FOR_PEOPLE: usize = 12;

#[derive(Args)]
#[group(skip)]
#[command(
    after_help = "Example: lobshot fly --game minecraft-pearl --player 0,64,0 --pitch -40 --yaw 90",
    mut_group("GunSpec", |cannon| cannon.conflicts_with_all(["game", "velocity", "Launcher", "GameFlags"])),
    mut_arg("pitch", |pitch| pitch.required_unless_present_any(["angle", "velocity", "player"])),
    mut_arg("every", |every| every.help("List one step in this many [default: all in CSV and JSON, else about a dozen rows]"))
)]
pub struct Arguments {
    /// A name from `lobshot games`, or a game file; for a cannon, give its flags instead
    #[arg(long, value_name = "NAME|FILE", required_unless_present = "GunSpec")]
    game: Option<String>,
    #[command(flatten)]
    request: FlyRequest,
    #[command(flatten)]
    shooter: Launcher,
    #[command(flatten)]
    common: CommonFlags,
    #[command(flatten)]
    rules: GameFlags,
    #[command(flatten)]
    gun: OwnGunFlags,
    #[command(flatten)]
    output: Output,
    /// Draw the flight and the limit of reach
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,
}

pub fn run(arguments: Arguments, out: &mut dyn Write) -> Outcome {
    let Arguments {
        mut request,
        common,
        output,
        plot,
        ..
    } = arguments;
    request.course.drawing = plot.is_some();
    let course = request.course.clone();
    let report = |name: &str, units: &Units, axes, assumed| Report {
        name: name.to_owned(),
        units: units.clone(),
        axes,
        assumed,
        course,
        output,
        plot,
    };
    if let Some(game) = &arguments.game {
        request.launcher = in_game(game, arguments.shooter, arguments.rules, common)?;
        let mut answer = fly(&request)?;
        let game = &answer.game;
        let axes = if game.flat { 2 } else { 3 };
        let report = report(&game.name, &game.units, axes, format!("Game: {game}."));
        report.draw(&mut answer.flown)?;
        return report.write(&answer, &answer.flown, out);
    }
    let flags = GunFlags {
        own: arguments.gun,
        gravity: common.gravity,
        drag: common.drag,
    };
    let mut fired = CannonFlyRequest::default();
    (fired.gun, fired.datapacks) = flags.resolve()?;
    (fired.pitch, fired.yaw) = (request.pitch.or(request.angle), request.yaw);
    (fired.shooter_velocity, fired.world) = (common.shooter_velocity, common.world);
    fired.course = request.course;
    let mut answer = cannon::fly(&fired)?;
    let assumed = answer.assumed.lines().join("; ") + ".";
    let report = report(&answer.assumed.shell, &Units::MINECRAFT, 3, assumed);
    report.draw(&mut answer.flown)?;
    report.write(&answer, &answer.flown, out)
}

/// How a flight is shown.
struct Report {
    /// The game or the shell.
    name: String,
    units: Units,
    axes: usize,
    /// A sentence on the rules that were assumed.
    assumed: String,
    course: Course,
    output: Output,
    plot: Option<PathBuf>,
}

impl Report {
    fn draw(&self, flown: &mut Flown) -> lobshot_api::Result<()> {
        let (range, seconds) = (
            self.units.distance(flown.range),
            short(flown.end.seconds, 2),
        );
        let title = format!("{}: {range} in {seconds} s", self.name);
        match (&self.plot, flown.drawing.take()) {
            (Some(path), Some(drawing)) => side_view::save(&drawing, &title, &self.units, path),
            _ => Ok(()),
        }
    }

    fn write(&self, answer: &impl Serialize, flown: &Flown, out: &mut dyn Write) -> Outcome {
        let (format, Course { time, every, .. }) = (self.output.format, &self.course);
        if self.output.json {
            write_json(out, answer)?;
            return Ok(Status::Done);
        }
        if format == Format::Csv {
            tell("note", &self.assumed);
            path_table(&flown.path, 1, self).write(out)?;
        } else {
            if time.is_none() || every.is_some() {
                let stride = every.map_or(round_stride(flown.path.len()), |_| 1);
                path_table(&flown.path, stride, self).write(out)?;
                writeln!(out)?;
            }
            for line in summary(flown, self) {
                format.write_line(out, &line)?;
            }
        }
        out.flush()?;
        flown.warnings.iter().for_each(warn);
        Ok(Status::Done)
    }
}

/// 1, 2, 5, 10, 20 and so on: the first that leaves a short table.
fn round_stride(rows: usize) -> usize {
    let mut strides = (0..6).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_usize.pow(power)));
    strides
        .find(|stride| rows <= stride * ROWS_FOR_PEOPLE * 3 / 2)
        .unwrap_or(rows)
}

fn path_table(path: &[Moment], stride: usize, report: &Report) -> Table {
    let (axes, format) = (report.axes, report.output.format);
    let clock = report.units.time.step_name();
    let titles = [
        &["seconds", clock],
        &["x", "y", "z"][..axes],
        &["speed", "elevation"],
    ]
    .concat();
    let mut table = Table::new(format, titles.into_iter().map(Column::number));
    let decimals = if format == Format::Csv { 9 } else { 3 };
    let shown = path
        .iter()
        .enumerate()
        .filter(|(index, _)| index % stride == 0 || index + 1 == path.len());
    for (_, moment) in shown {
        table
            .number(moment.seconds, decimals)
            .number(moment.ticks, 2);
        for value in &moment.position[..axes] {
            table.number(*value, decimals);
        }
        table
            .number(moment.speed, decimals)
            .number(moment.elevation, 2)
            .end_row();
    }
    table
}

fn summary(flown: &Flown, report: &Report) -> [String; 4] {
    let (end, units) = (&flown.end, &report.units);
    let verb = match flown.ending {
        Ending::Lands => "Lands",
        Ending::Blocked => "Hits an obstacle",
        Ending::Unknown => "Reaches unknown land",
        Ending::Expires => "Expires",
        _ => "In the air",
    };
    let point = |point: &[f64; 3]| short_vector(&point[..report.axes], 3);
    let (range, seconds) = (short(flown.range, 2), short(end.seconds, 3));
    [
        format!(
            "{verb} at {} after {seconds} s, {range} {} away.",
            point(&end.position),
            units.length
        ),
        format!(
            "Speed there: {}, at elevation {}° and yaw {}° (velocity {}).",
            units.speed(end.speed),
            fixed(end.elevation, 2),
            fixed(end.yaw, 2),
            point(&end.velocity)
        ),
        format!(
            "Highest at {} after {} s.",
            point(&flown.apex.position),
            short(flown.apex.seconds, 3)
        ),
        report.assumed.clone(),
    ]
}

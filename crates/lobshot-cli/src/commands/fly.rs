//! `lobshot fly`.

use std::io::Write;
use std::path::PathBuf;

use clap::Args;
use lobshot_api::cannon::{self, CannonFlyRequest};
use lobshot_api::fly::{Course, Ending, Flown, FlyRequest, Moment, fly};
use lobshot_api::numbers::{fixed, number, short, short_vector};
use lobshot_api::shot::Units;
use lobshot_api::{Coordinates, Seconds};
use serde::Serialize;

use crate::guns::{GunFlags, OwnGunFlags};
use crate::launcher::{CommonFlags, GameFlags, ShooterFlags, launcher};
use crate::outcome::{Outcome, Status, tell, warn, write_json};
use crate::side_view;
use crate::table::{Column, Format, Output, Table};

/// Unless asked for more, a table for people has about this many rows.
const ROWS_FOR_PEOPLE: usize = 12;

#[derive(Args)]
#[group(skip)]
#[command(
    after_help = "Example: lobshot fly --game minecraft-pearl --player 0,64,0 --pitch -40 --yaw 90",
    mut_group("GunSpec", |cannon| cannon.conflicts_with_all(["game", "velocity", "ShooterFlags", "GameFlags"]))
)]
pub struct Arguments {
    /// A name from `lobshot games`, or a game file; for a cannon, give its flags instead
    #[arg(long, value_name = "NAME|FILE", required_unless_present = "GunSpec")]
    game: Option<String>,
    /// The pitch, in the game's own convention
    #[arg(long, value_name = "DEG", value_parser = number, required_unless_present_any = ["angle", "velocity", "player"])]
    pitch: Option<f64>,
    /// The elevation, positive up, in place of --pitch
    #[arg(long, value_name = "DEG", value_parser = number, conflicts_with = "pitch")]
    angle: Option<f64>,
    /// The yaw, in the game's own convention
    #[arg(long, value_name = "DEG", value_parser = number)]
    yaw: Option<f64>,
    /// The launch velocity, in place of the angles and the speed
    #[arg(long, value_name = "X,Y,Z", conflicts_with_all = ["pitch", "angle", "yaw", "speed"])]
    velocity: Option<Coordinates>,
    /// The ground's coordinate on the vertical axis [default: the shooter's, or the world's]
    #[arg(long, value_name = "Y", value_parser = number)]
    ground: Option<f64>,
    /// Give the position, speed and direction this long after the shot; 40t means ticks
    #[arg(long, value_name = "SECONDS", visible_alias = "at")]
    time: Option<Seconds>,
    /// List one step in this many [default: all in CSV and JSON, else about a dozen rows]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    every: Option<u32>,

    #[command(flatten)]
    shooter: ShooterFlags,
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
    let mut course = Course::default();
    course.ground = arguments.ground;
    course.time = arguments.time;
    course.every = arguments.every.map(|every| every as usize);
    course.drawing = arguments.plot.is_some();
    let report = Report {
        course: course.clone(),
        output: arguments.output,
        plot: arguments.plot,
    };

    let Some(game) = &arguments.game else {
        let CommonFlags {
            gravity,
            drag,
            shooter_velocity,
            world,
        } = arguments.common;
        let mut request = CannonFlyRequest::default();
        (request.gun, request.datapacks) = GunFlags {
            own: arguments.gun,
            gravity,
            drag,
        }
        .resolve()?;
        (request.pitch, request.yaw) = (arguments.pitch.or(arguments.angle), arguments.yaw);
        (request.shooter_velocity, request.course) = (shooter_velocity, course);
        request.world = world;
        return fly_cannon(&request, &report, out);
    };
    let mut request = FlyRequest::default();
    request.launcher = launcher(game, arguments.shooter, arguments.rules, arguments.common)?;
    request.pitch = arguments.pitch;
    request.angle = arguments.angle;
    request.yaw = arguments.yaw;
    request.velocity = arguments.velocity;
    request.course = course;
    let mut answer = fly(&request)?;
    let game = &answer.game;
    let axes = if game.flat { 2 } else { 3 };
    report.draw(&mut answer.flown, &game.name, &game.units)?;
    report.write(
        &answer,
        &answer.flown,
        &Setting {
            units: &game.units,
            axes,
            assumed: format!("Game: {game}."),
        },
        out,
    )
}

fn fly_cannon(request: &CannonFlyRequest, report: &Report, out: &mut dyn Write) -> Outcome {
    let (mut answer, units) = (cannon::fly(request)?, &Units::MINECRAFT);
    report.draw(&mut answer.flown, &answer.assumed.shell, units)?;
    let assumed = answer.assumed.lines().join("; ") + ".";
    report.write(
        &answer,
        &answer.flown,
        &Setting {
            units,
            axes: 3,
            assumed,
        },
        out,
    )
}

/// How a flight is shown.
struct Report {
    course: Course,
    output: Output,
    plot: Option<PathBuf>,
}

/// What a flight is shown in.
struct Setting<'a> {
    units: &'a Units,
    axes: usize,
    /// A sentence on the rules that were assumed.
    assumed: String,
}

impl Report {
    fn draw(&self, flown: &mut Flown, name: &str, units: &Units) -> lobshot_api::Result<()> {
        let title = format!(
            "{name}: {} in {} s",
            units.distance(flown.range),
            short(flown.end.seconds, 2)
        );
        match (&self.plot, flown.drawing.take()) {
            (Some(path), Some(drawing)) => side_view::save(&drawing, &title, units, path),
            _ => Ok(()),
        }
    }

    fn write(
        &self,
        answer: &impl Serialize,
        flown: &Flown,
        setting: &Setting,
        out: &mut dyn Write,
    ) -> Outcome {
        let format = self.output.format;
        if self.output.json {
            write_json(out, answer)?;
            return Ok(Status::Done);
        }
        if format == Format::Csv {
            tell("note", &setting.assumed);
            path_table(&flown.path, 1, setting, format).write(out)?;
        } else {
            if self.course.time.is_none() || self.course.every.is_some() {
                let stride = self
                    .course
                    .every
                    .map_or(round_stride(flown.path.len()), |_| 1);
                path_table(&flown.path, stride, setting, format).write(out)?;
                writeln!(out)?;
            }
            for line in summary(flown, setting) {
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

fn path_table(path: &[Moment], stride: usize, setting: &Setting, format: Format) -> Table {
    let clock = if setting.units.time == "tick" {
        "tick"
    } else {
        "step"
    };
    let axes = setting.axes;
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

fn summary(flown: &Flown, setting: &Setting) -> [String; 4] {
    let (end, units) = (&flown.end, setting.units);
    let verb = match flown.ending {
        Ending::Lands => "Lands",
        Ending::Blocked => "Hits an obstacle",
        Ending::Unknown => "Reaches unknown land",
        Ending::Expires => "Expires",
        _ => "In the air",
    };
    let point = |point: &[f64; 3]| short_vector(&point[..setting.axes], 3);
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
        setting.assumed.clone(),
    ]
}

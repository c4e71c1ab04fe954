//! `lobshot aim`.

use std::io::Write;
use std::path::PathBuf;

use clap::{ArgGroup, Args};
use lobshot_api::aim::{AimAnswer, AimRequest, Aimer, Arcs, aim};
use lobshot_api::games::GameSummary;
use lobshot_api::numbers::short_vector;
use lobshot_api::rows::{Dimensions, Row};
use lobshot_api::shot::{Clock, Shot};
use lobshot_api::{Launcher, Pasted, Place, Result};

use crate::launcher::{CommonFlags, GameFlags, in_game};
use crate::outcome::{Outcome, Status, tell, warn, write_json};
use crate::table::{Column, Format, Output, Table};
use crate::{side_view, targets};

#[derive(Args)]
#[group(skip)]
#[command(
    group(ArgGroup::new("shooter").args(["from", "player"]).required(true)),
    group(ArgGroup::new("aim_at").args(["to", "onto", "targets"]).required(true)),
    group(ArgGroup::new("fixed").args(["speed", "angle", "time", "apex", "lateral_speed", "least_speed"])),
    after_help = "Example: lobshot aim --game godot --from 0,1,0 --to 40,0,9 --speed 25"
)]
pub struct Arguments {
    /// A name from `lobshot games`, or a game file
    #[arg(long, value_name = "NAME|FILE")]
    game: String,
    #[command(flatten)]
    request: AimRequest,
    /// Land on top of this block, from above; in a game without blocks, on this point
    #[arg(long, value_name = "X,Y,Z")]
    onto: Option<Place>,
    /// A list of named targets, or - for standard input
    #[arg(long, value_name = "FILE", conflicts_with_all = ["waypoints", "target_flies"])]
    targets: Option<PathBuf>,
    #[command(flatten)]
    shooter: Launcher,
    #[command(flatten)]
    common: CommonFlags,
    #[command(flatten)]
    rules: GameFlags,
    #[command(flatten)]
    output: Output,
    /// Draw the arcs, the target and the limit of reach
    #[arg(long, value_name = "FILE.svg", conflicts_with = "targets")]
    plot: Option<PathBuf>,
}

pub fn run(arguments: Arguments, out: &mut dyn Write) -> Outcome {
    let mut request = arguments.request;
    request.launcher = in_game(
        &arguments.game,
        arguments.shooter,
        arguments.rules,
        arguments.common,
    )?;
    request.onto = arguments.onto.is_some();
    request.to = request.to.or(arguments.onto);
    request.drawing = arguments.plot.is_some();

    let (gun, output) = (
        Listing::new(Aimer::new(&request)?, arguments.output.format),
        arguments.output,
    );
    if let Some(path) = &arguments.targets {
        let status = targets::run(&gun, path, gun.aimer.dimensions(), output, out)?;
        tell("game", &gun.game);
        return Ok(status);
    }
    let mut answer = aim(&request)?;
    if let (Some(path), Some(drawing)) = (&arguments.plot, answer.drawing.take()) {
        let target = short_vector(&drawing.target[0][..gun.axes], 2);
        side_view::save(
            &drawing,
            &format!("{}: aiming at {target}", gun.game.name),
            &gun.game.units,
            path,
        )?;
    }
    match (output.json, output.format) {
        (true, _) => write_json(out, &answer)?,
        (_, Format::Csv) => {
            tell("game", &gun.game);
            tell("target", short_vector(&answer.target[..gun.axes], 4));
            answer.arcs.warnings.iter().skip(1).for_each(warn);
            let mut table = Table::new(Format::Csv, gun.shot_columns(true));
            gun.add_arcs(None, &answer.arcs, &mut table);
            table.write(out)?;
        }
        (_, format) => gun.write_for_people(&answer, format, out)?,
    }
    Ok(Status::of_shots(!answer.arcs.shots.is_empty()))
}

/// Lays out answers as tables.
struct Listing {
    aimer: Aimer,
    game: GameSummary,
    axes: usize,
    /// Whether a row's point comes after its note. Programs may count the columns before it.
    point_is_last: bool,
}

impl Listing {
    fn new(aimer: Aimer, format: Format) -> Self {
        let axes = if aimer.dimensions() == Dimensions::Two {
            2
        } else {
            3
        };
        Self {
            game: aimer.game(),
            aimer,
            axes,
            point_is_last: format == Format::Csv,
        }
    }

    fn shot_columns(&self, with_notes: bool) -> Vec<Column> {
        let numbers = ["pitch", "yaw", "speed"]
            .iter()
            .chain(&["vx", "vy", "vz"][..self.axes])
            .chain(&["seconds"]);
        let mut columns = vec![Column::text("arc")];
        columns.extend(numbers.copied().map(Column::number));
        let steps = format!("{}s", self.game.units.time.step_name());
        columns.extend(self.game.dt.map(|_| Column::number(steps)));
        columns.extend(with_notes.then(|| Column::text("note")));
        columns
    }

    fn add_shot(&self, shot: &Shot, speed: f64, table: &mut Table) {
        // Per tick, speeds are a twentieth as large and need another decimal or two.
        let decimals = if self.game.units.time == Clock::Tick {
            5
        } else {
            4
        };
        table
            .text(shot.arc)
            .number(shot.pitch, 3)
            .number(shot.yaw, 3)
            .number(speed, decimals);
        for part in &shot.velocity[..self.axes] {
            table.number(*part, decimals);
        }
        table.number(shot.seconds, 3);
        if self.game.dt.is_some() {
            table.number(shot.ticks, 1);
        }
    }

    /// Adds a row of the table: the cells of `middle`, between a listed target's name and the note.
    fn add_row(
        &self,
        row: Option<&Row>,
        note: Option<&String>,
        table: &mut Table,
        middle: impl Fn(&mut Table),
    ) {
        let add_point = |table: &mut Table, is_last: bool| {
            for row in row.iter().filter(|_| is_last == self.point_is_last) {
                for value in &aimed_at(&self.aimer, row)[..self.axes] {
                    table.number(*value, if value.fract() == 0.0 { 0 } else { 2 });
                }
            }
        };
        row.map(|row| table.text(&row.label()));
        add_point(table, false);
        middle(table);
        let after_note = if row.is_some() && self.point_is_last {
            self.axes
        } else {
            0
        };
        note.map(|note| table.skip_to_last(after_note + 1).text(note));
        add_point(table.skip_to_last(after_note), true);
        table.end_row();
    }

    fn add_shots(&self, row: Option<&Row>, arcs: &Arcs, note: Option<&String>, table: &mut Table) {
        let mut add = |shot: &Shot, speed: f64, note: Option<&String>| {
            self.add_row(row, note, table, |table| self.add_shot(shot, speed, table));
        };
        for hit in &arcs.shots {
            let chance = hit.hit_chance.map(|share| {
                let warning = note.map(|note| format!("; {note}")).unwrap_or_default();
                format!("{:.0}% of shots hit{warning}", 100.0 * share)
            });
            add(&hit.shot, hit.speed, chance.as_ref().or(note));
            if let Some(spoiled) = &hit.scattered {
                let note = format!(
                    "with error: misses by {}",
                    self.game.units.distance(spoiled.miss)
                );
                add(&spoiled.shot, spoiled.speed, Some(&note));
            }
        }
    }

    /// A row for each shot and each refusal.
    fn add_arcs(&self, row: Option<&Row>, arcs: &Arcs, table: &mut Table) {
        self.add_shots(row, arcs, arcs.warnings.first(), table);
        for refused in &arcs.refused {
            self.add_row(row, Some(&refused.message), table, |table| {
                table.text(refused.arc.unwrap_or(""));
            });
        }
    }

    fn write_for_people(
        &self,
        answer: &AimAnswer,
        format: Format,
        out: &mut dyn Write,
    ) -> Outcome<()> {
        let arcs = &answer.arcs;
        if !arcs.shots.is_empty() {
            let has_notes = self.aimer.scatters() || arcs.shots[0].hit_chance.is_some();
            let mut table = Table::new(format, self.shot_columns(has_notes));
            self.add_shots(None, arcs, None, &mut table);
            table.write(out)?;
            writeln!(out)?;
        }
        for refused in &arcs.refused {
            let subject = refused
                .arc
                .map_or("No shot".to_owned(), |arc| format!("No {arc} arc"));
            format.write_line(out, &format!("{subject}: {}.", refused.message))?;
        }
        let target = short_vector(&answer.target[..self.axes], 4);
        format.write_line(out, &format!("Aimed at {target}."))?;
        if let Some(first) = arcs.shots.first() {
            let same_start = arcs
                .shots
                .iter()
                .all(|hit| hit.shot.origin == first.shot.origin);
            for hit in arcs
                .shots
                .iter()
                .take(if same_start { 1 } else { usize::MAX })
            {
                let subject = if same_start {
                    "Shots start".to_owned()
                } else {
                    format!("The {} arc starts", hit.shot.arc)
                };
                format.write_line(
                    out,
                    &format!(
                        "{subject} at {}.",
                        short_vector(&hit.shot.origin[..self.axes], 4)
                    ),
                )?;
            }
            format.write_line(out, &format!("Angles: {}.", self.game.angles))?;
        }
        format.write_line(out, &format!("Game: {}.", self.game))?;
        out.flush()?;
        arcs.warnings.iter().for_each(warn);
        Ok(())
    }
}

/// A row's point, which for a block from F3+I is its centre, and for X and Z is on the ground.
fn aimed_at(aimer: &Aimer, row: &Row) -> [f64; 3] {
    let position = aimer.grounded(row.position).unwrap_or(row.position);
    match position.pasted {
        Some(Pasted::Block) => position.block_centre().unwrap_or(position.values),
        _ => position.values,
    }
}

impl targets::Answers for Listing {
    type Answer = Arcs;

    fn answer(&self, rows: &[Row]) -> impl IntoIterator<Item = Result<Arcs>> {
        self.aimer.aim_rows(rows)
    }

    fn has_shot(answer: &Arcs) -> bool {
        !answer.shots.is_empty()
    }

    fn columns(&self) -> Vec<Column> {
        let mut columns = [vec![Column::text("name")], self.shot_columns(true)].concat();
        let at = if self.point_is_last { columns.len() } else { 1 };
        let axes = ["x", "y", "z"].into_iter().take(self.axes);
        columns.splice(at..at, axes.map(Column::number));
        columns
    }

    fn add_rows(&self, row: &Row, answer: &Arcs, table: &mut Table) {
        self.add_arcs(Some(row), answer, table);
    }

    fn target(&self, row: &Row) -> Option<[f64; 3]> {
        Some(aimed_at(&self.aimer, row))
    }

    fn length_unit(&self) -> &str {
        &self.game.units.length
    }
}

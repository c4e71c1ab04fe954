//! `lobshot table`: a firing table.

use std::io::Write;

use clap::Args;
use lobshot_api::cannon::{self, TableRequest};
use lobshot_api::numbers::short;

use crate::guns::{GunFlags, caution, say};
use crate::outcome::{Outcome, Status, write_json};
use crate::table::{Column, Output, Table};

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    request: TableRequest,
    #[command(flatten)]
    gun: GunFlags,
    #[command(flatten)]
    output: Output,
}

pub fn run(arguments: Arguments, out: &mut dyn Write) -> Outcome {
    let Arguments {
        mut request,
        gun,
        output,
    } = arguments;
    (request.gun, request.datapacks) = gun.resolve()?;
    let answer = cannon::table(&request)?;
    let status = Status::of_shots(!answer.rows.is_empty());
    if output.json {
        write_json(out, &answer)?;
        return Ok(status);
    }
    let of_arc = |arc| ["pitch", "shaft", "seconds", "fuze"].map(|title| format!("{arc} {title}"));
    let titles = ["charges", "range"]
        .map(String::from)
        .into_iter()
        .chain(of_arc("low"))
        .chain(of_arc("high"));
    let mut table = Table::new(
        output.format,
        titles
            .map(Column::number)
            .chain(["best", "note"].map(Column::text)),
    );
    let range_decimals = if answer.rows.iter().all(|row| row.range.fract() == 0.0) {
        0
    } else {
        3
    };
    for row in &answer.rows {
        table
            .optional(row.charges.map(f64::from), 0)
            .number(row.range, range_decimals);
        for arc in [&row.low, &row.high] {
            match arc {
                Some(arc) => {
                    table
                        .number(arc.pitch, 2)
                        .optional(arc.shaft.map(f64::from), 0)
                        .number(arc.seconds, 2);
                    table.text(arc.fuze.as_deref().unwrap_or(""))
                }
                None => table.blank().blank().blank().blank(),
            };
        }
        let arcs = [("low", &row.low), ("high", &row.high)];
        let best = arcs
            .iter()
            .find(|(_, arc)| arc.as_ref().is_some_and(|arc| arc.best));
        table
            .text(best.map_or("", |(name, _)| name))
            .end_row_with(&row.note);
    }
    let level = match status {
        Status::Done => format!(
            "Ranges from the pivot, to targets {} blocks above it",
            short(request.height, 2)
        ),
        _ => format!(
            "Nothing {} blocks above the pivot can be hit at these ranges",
            short(request.height, 2)
        ),
    };
    say(
        out,
        output.format,
        answer
            .assumed
            .lines()
            .into_iter()
            .chain(answer.correction.map(|correction| correction.summary))
            .chain([level, String::new()]),
    )?;
    table.write(out)?;
    caution(out, output.format, &answer.warnings)?;
    Ok(status)
}

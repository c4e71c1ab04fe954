//! The answer for one target, as a table and what to do.

use std::io::{self, Write};

use lobshot_api::cannon::{CannonAnswer, GunSpec};
use lobshot_api::numbers::fixed;
use lobshot_cannons::Steering;

use crate::guns::{caution, say};
use crate::table::{Column, Format, Table};

/// `answer` must have the words of each shot.
pub fn write(
    answer: &CannonAnswer,
    gun: &GunSpec,
    format: Format,
    out: &mut dyn Write,
) -> io::Result<()> {
    let one_load =
        gun.charges.is_some() || gun.autocannon.is_some() || gun.drop_mortar == Some(true);
    say(
        out,
        format,
        answer.preamble().into_iter().chain([String::new()]),
    )?;
    let mut lines = vec![answer.advice.clone()];
    if !answer.shots.is_empty() {
        // With one load, the headline has already said what the notes would.
        table(answer, format, !one_load || format != Format::Text).write(out)?;
        say(out, format, [String::new()])?;
    }
    for (index, shot) in answer.shots.iter().enumerate() {
        // The steps of every shot would bury the answer, so a table row must do where it can.
        let is_all_in_its_row = shot.gearshifts.is_none() && shot.meets.is_none();
        let is_told = answer.recommended == Some(index) || (one_load && !is_all_in_its_row);
        if let Some(words) = shot
            .words
            .as_ref()
            .filter(|words| is_told && !words.details.is_empty())
        {
            lines.push(format!("On the {} arc:", shot.exact.arc));
            lines.extend(words.details.iter().map(|line| format!("  {line}")));
        }
    }
    // Without any shot, the first refusal is the headline.
    let untold = answer
        .refused
        .iter()
        .skip(usize::from(answer.shots.is_empty()))
        .filter(|_| one_load);
    lines.extend(untold.filter_map(|refused| {
        Some(format!(
            "No {} arc: it {}.",
            refused.why.arc?, refused.why.message
        ))
    }));
    say(out, format, lines)?;
    caution(out, format, &answer.warnings)
}

fn table(answer: &CannonAnswer, format: Format, has_notes: bool) -> Table {
    let steering = answer.assumed.cannon.steering;
    let mut columns = vec![Column::number("charges"), Column::text("arc")];
    columns.extend(["pitch", "yaw", "turn", "flight", "fuze"].map(Column::number));
    match steering {
        Steering::Gearshifts => columns.push(Column::number("turning")),
        Steering::Shafts => columns.extend(["pitch shaft", "yaw shaft"].map(Column::text)),
        _ => {}
    }
    columns.extend(["miss", "±side", "±range"].map(Column::number));
    columns.push(Column::text("note"));
    let mut table = Table::new(format, columns);
    // A spreadsheet needs bare numbers.
    let measure = |table: &mut Table, value: f64, unit: &str| match format {
        Format::Csv => drop(table.number(value, 2)),
        _ => drop(table.text(&(fixed(value, 2) + unit))),
    };
    let mut shots: Vec<_> = answer.shots.iter().enumerate().collect();
    shots.sort_by_key(|(_, shot)| shot.charges);
    for (index, shot) in shots {
        let words = shot.words.as_deref();
        table
            .optional(shot.charges.map(f64::from), 0)
            .text(shot.exact.arc);
        for degrees in [shot.exact.pitch, shot.exact.yaw, shot.turn] {
            measure(&mut table, degrees, "°");
        }
        measure(&mut table, shot.exact.seconds, " s");
        table.text(words.and_then(|words| words.fuze.as_deref()).unwrap_or(""));
        match (
            steering,
            &shot.reached,
            words.and_then(|words| words.shaft.as_ref()),
        ) {
            (Steering::Gearshifts, Some(reached), _) => {
                measure(&mut table, reached.turning_seconds, " s")
            }
            (Steering::Shafts, _, Some(shaft)) => drop(table.text(&shaft.pitch).text(&shaft.yaw)),
            _ => {}
        }
        table.number(shot.miss, 1);
        table.optional(shot.scatter.map(|scatter| scatter.across), 1);
        table.optional(shot.scatter.and_then(|scatter| scatter.along), 1);
        let best = (answer.recommended == Some(index)).then_some("best");
        let note = Some(shot.note.as_str()).filter(|note| has_notes && !note.is_empty());
        table.end_row_with(&best.into_iter().chain(note).collect::<Vec<_>>().join("; "));
    }
    table
}

//! `lobshot games`.

use std::io::Write;

use clap::Args;
use lobshot_api::games::{self, GameSummary};
use lobshot_api::numbers::short;

use crate::outcome::{Outcome, Status, write_json};
use crate::table::{Column, Format, Output, Table};

#[derive(Args)]
pub struct Arguments {
    /// Describe this preset or game file in full
    #[arg(value_name = "NAME|FILE")]
    game: Option<String>,
    #[command(flatten)]
    output: Output,
}

pub fn run(Arguments { game, output }: Arguments, out: &mut dyn Write) -> Outcome {
    match game {
        Some(name) => {
            let game = lobshot_api::files::games::load(&name)?.resolve()?.summary();
            if output.json {
                write_json(out, &game)?
            } else {
                describe(&game, output.format, out)?
            }
        }
        None if output.json => write_json(out, &games::list()?)?,
        None => list(output.format, out)?,
    }
    Ok(Status::Done)
}

fn list(format: Format, out: &mut dyn Write) -> Outcome<()> {
    let titles = [
        "game",
        "step",
        "every",
        "gravity",
        "drag",
        "other defaults",
        "evidence",
    ];
    let mut table = Table::new(format, titles.map(Column::text));
    for game in games::list()? {
        let others = [
            game.flat.then(|| "2D".to_owned()),
            (game.up.0 != [0.0, 1.0, 0.0]).then(|| format!("up {}", game.up)),
            game.speed.map(|speed| format!("speed {}", short(speed, 4))),
            game.speed_cap.map(|cap| format!("cap {cap}")),
            (game.thrust > 0.0).then(|| format!("thrust {}", game.thrust)),
            (game.axis_drag != [1.0; 3]).then(|| "drag by axis".to_owned()),
        ];
        let others: Vec<String> = others.into_iter().flatten().collect();
        table
            .text(&game.name)
            .text(&game.step)
            .text(&game.clock())
            .text(&short(game.gravity, 7));
        table.text(&format!(
            "{} {}",
            short(game.total_drag, 7),
            <&str>::from(game.drag_law.0)
        ));
        table.text(&others.join(", ")).text(game.evidence).end_row();
    }
    table.write(out)?;
    if format != Format::Csv {
        writeln!(out)?;
        format.write_line(out, "measured: shots were fired in the real engine. read: from its source or documentation only.")?;
        format.write_line(
            out,
            "defined: a rule in its own right. For units, angles and notes: lobshot games NAME",
        )?;
    }
    Ok(())
}

fn describe(game: &GameSummary, format: Format, out: &mut dyn Write) -> std::io::Result<()> {
    let units = &game.units;
    let facts = [
        ("name", Some(game.name.clone())),
        ("Minecraft", game.mc_version.clone()),
        ("step", Some(game.step_in_words())),
        (
            "gravity",
            Some(format!(
                "{} {}/{}²",
                short(game.gravity, 7),
                units.length,
                units.time
            )),
        ),
        (
            "up",
            Some(format!(
                "{}{}",
                game.up,
                if game.flat { ", in 2D" } else { "" }
            )),
        ),
        ("drag", Some(game.drag_in_words())),
        (
            "thrust",
            (game.thrust > 0.0)
                .then(|| format!("{} {}/{}²", game.thrust, units.length, units.time)),
        ),
        ("speed cap", game.speed_cap.map(|cap| units.speed(cap))),
        ("speed", game.speed.map(|speed| units.speed(speed))),
        ("angles", Some(game.angles.clone())),
        ("evidence", Some(game.evidence.to_owned())),
        (
            "notes",
            Some(game.notes.clone()).filter(|notes| !notes.is_empty()),
        ),
    ];
    let mut table = Table::new(format, ["setting", "value"].map(Column::text));
    for (name, value) in facts {
        if let Some(value) = value {
            table.text(name).text(&value).end_row();
        }
    }
    table.write(out)
}

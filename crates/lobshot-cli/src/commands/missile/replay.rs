//! `lobshot missile replay`.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use lobshot_api::text::printable;
use lobshot_missile::Flight;
use lobshot_missile::recording::{MOST_BYTES, Recording, Step};

use super::picture;
use crate::files;
use crate::outcome::{Outcome, Status, write_json};
use crate::table::{Column, Format, Output, Table};

#[derive(Args)]
pub struct Arguments {
    /// The recording, or - for standard input
    file: PathBuf,
    /// Draw the flight from the side
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,
    #[command(flatten)]
    output: Output,
}

pub fn run(arguments: &Arguments, out: &mut dyn Write) -> Outcome {
    let text = files::read_text(&arguments.file, MOST_BYTES as u64)?;
    let recording: Recording = text
        .parse()
        .map_err(|cause| files::error(&arguments.file, cause))?;
    let flight = recording.flight();
    if let Some(path) = &arguments.plot {
        picture::of_recording(&recording.header.name, &flight).save(path)?;
    }
    if arguments.output.json {
        write_json(out, &flight)?;
        return Ok(Status::Done);
    }
    write_steps(&recording.steps, &flight, arguments.output.format, out)?;
    if arguments.output.format == Format::Text {
        writeln!(out, "\n{}", printable(&summary(&recording, &flight)))?;
    }
    Ok(Status::Done)
}

fn write_steps(
    steps: &[Step],
    flight: &Flight,
    format: Format,
    out: &mut dyn Write,
) -> io::Result<()> {
    let numbers = ["tick", "x", "y", "z", "speed", "pitch", "yaw", "to target"].map(Column::number);
    let mut table = Table::new(format, numbers);
    for (index, Step { state, .. }) in steps.iter().enumerate() {
        let target = flight.target_path.get(index);
        table.number(state.tick.into(), 0);
        let [x, y, z] = state.position.to_array();
        for value in [
            x,
            y,
            z,
            state.velocity.length(),
            state.attitude.pitch,
            state.attitude.yaw,
        ] {
            table.number(value, 1);
        }
        table
            .optional(target.map(|target| target.distance(state.position)), 1)
            .end_row();
    }
    table.write(out)
}

fn summary(Recording { header, end, .. }: &Recording, flight: &Flight) -> String {
    let mut text = format!(
        "rocket {} ({}): {} after {} ticks",
        header.id,
        header.name,
        end.ending,
        flight.ticks()
    );
    text.extend(flight.miss_in_words().map(|miss| format!(", {miss}")));
    text.extend(end.reason.as_ref().map(|reason| format!(": {reason}")));
    text
}

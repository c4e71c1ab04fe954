//! The `lobshot` command.

mod arguments;
mod commands;
mod guns;
mod launcher;
mod outcome;
mod outputs;
mod plot;
mod progress;
mod side_view;
mod table;
mod targets;

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use clap::Parser;
use lobshot_api::files;

use crate::outcome::{Failure, Outcome, Status};

/// Makes projectiles in video games hit, by solving against the game's own step.
#[derive(Parser)]
#[command(
    name = "lobshot",
    version,
    arg_required_else_help = true,
    after_help = "Exit status: 0 with a shot, 1 with none, 2 for bad input."
)]
struct Arguments {
    #[command(subcommand)]
    command: commands::Command,
}

fn run() -> Outcome {
    let arguments = arguments::parse()?;
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout());
    let outcome = arguments.command.run(&mut out);
    let outcome = out.flush().map_err(Failure::from).and(outcome);
    outputs::finish(!matches!(
        outcome,
        Ok(Status::BadInput) | Err(Failure::Error(_))
    ))?;
    outcome
}

fn main() -> ExitCode {
    let status = run().unwrap_or_else(|failure| match failure {
        Failure::ClosedPipe => Status::Done,
        Failure::Error(error) => {
            outcome::tell("error", error);
            Status::BadInput
        }
    });
    ExitCode::from(status as u8)
}

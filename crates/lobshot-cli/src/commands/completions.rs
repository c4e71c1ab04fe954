//! `lobshot completions`.

use std::io::Write;

use clap::Args;
use clap_complete::Shell;

use crate::outcome::{Outcome, Status};

#[derive(Args)]
pub struct Arguments {
    /// The shell that will read the script
    shell: Shell,
}

pub fn run(arguments: Arguments, out: &mut dyn Write) -> Outcome {
    // The generator panics when it cannot write, so it does not get the pipe.
    let mut script = Vec::new();
    let mut command = crate::arguments::command();
    clap_complete::generate(arguments.shell, &mut command, "lobshot", &mut script);
    out.write_all(&script)?;
    Ok(Status::Done)
}

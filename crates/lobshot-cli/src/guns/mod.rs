//! Create Big Cannons guns on the command line: their flags and what is said of them.

mod flags;

use std::io::{self, Write};

use lobshot_api::cannon::Warning;
pub use lobshot_api::files::guns as store;

pub use self::flags::{GunFlags, OwnGunFlags, numbers};
use crate::outcome::{tell, warn};
use crate::table::Format;

/// Prints lines that go with a table. Beside text they are part of the result; CSV and Markdown
/// stay clean, so there they go to standard error.
pub fn say(
    out: &mut dyn Write,
    format: Format,
    lines: impl IntoIterator<Item = String>,
) -> io::Result<()> {
    for line in lines {
        match format {
            Format::Text => writeln!(out, "{line}")?,
            _ if line.is_empty() => {}
            _ => tell("note", line),
        }
    }
    Ok(())
}

/// The same for warnings.
pub fn caution(out: &mut dyn Write, format: Format, warnings: &[Warning]) -> io::Result<()> {
    for Warning { message, .. } in warnings {
        match format {
            Format::Text => writeln!(out, "Warning: {message}.")?,
            _ => warn(message),
        }
    }
    Ok(())
}

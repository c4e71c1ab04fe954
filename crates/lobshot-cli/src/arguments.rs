//! Reads the command line as people type it.
//!
//! Every long flag takes a negative value without `=`, and a flag whose value is named `X,Y,Z`
//! also takes its numbers as separate words. No subcommand needs `allow_hyphen_values`.

use std::error::Error as _;
use std::ffi::OsString;

use clap::error::{ContextKind, ErrorKind};
use clap::{Arg, ArgAction, Command, CommandFactory, FromArgMatches};
use lobshot_api::Error;
use lobshot_api::numbers::number;

use crate::Arguments;

/// The flags and subcommands that write a file. A command with one of them also takes `--force`.
const WRITERS: [&str; 3] = ["output", "plot", "save"];

/// Every command and flag.
pub fn command() -> Command {
    with_force(Arguments::command())
}

fn with_force(command: Command) -> Command {
    let flags = command.get_arguments().filter_map(Arg::get_long);
    let writes = flags
        .chain([command.get_name()])
        .any(|name| WRITERS.contains(&name));
    let force = Arg::new("force")
        .long("force")
        .action(ArgAction::SetTrue)
        .help("Replace a file that is in the way, unless this command reads it")
        .help_heading("Output");
    command
        .args(writes.then_some(force))
        .mut_subcommands(with_force)
}

/// Parses the process's arguments. Help and the version are printed here, and end the process.
pub fn parse() -> Result<Arguments, Error> {
    let command = command();
    let words = join_values(&command, std::env::args_os());
    let parsed = command.try_get_matches_from(words).and_then(|matches| {
        let mut levels = std::iter::successors(Some(&matches), |level| Some(level.subcommand()?.1));
        if levels.any(|level| matches!(level.try_get_one("force"), Ok(Some(true)))) {
            crate::outputs::force();
        }
        Arguments::from_arg_matches(&matches)
    });
    parsed.map_err(|error| match error.kind() {
        ErrorKind::DisplayHelp
        | ErrorKind::DisplayVersion
        | ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand => error.exit(),
        _ => one_line(&error),
    })
}

/// Ties numeric values to their flags with `=`, so that clap cannot take them for flags.
fn join_values(mut command: &Command, words: impl Iterator<Item = OsString>) -> Vec<OsString> {
    let mut words = words.peekable();
    let mut joined: Vec<OsString> = words.next().into_iter().collect();
    while let Some(mut word) = words.next() {
        command = command.find_subcommand(&word).unwrap_or(command);
        let long = word.to_str().and_then(|word| word.strip_prefix("--"));
        let flag = command
            .get_arguments()
            .find(|flag| long.is_some() && flag.get_long() == long);
        for index in 0..flag.map_or(0, most_words) {
            let Some(value) = words.next_if(|next| next.to_str().is_some_and(is_numeric)) else {
                break;
            };
            word.push(if index == 0 { "=" } else { " " });
            word.push(&value);
            let value = value.to_string_lossy();
            let bare = value.trim_end_matches(',');
            if bare.contains(',') || number(bare).is_err() {
                break;
            }
        }
        joined.push(word);
    }
    joined
}

/// How many words the value of `flag` may be spread over.
fn most_words(flag: &Arg) -> usize {
    match flag.get_value_names() {
        _ if !flag.get_action().takes_values() => 0,
        Some([name]) if name == "X,Y,Z" => 3,
        _ => 1,
    }
}

fn is_numeric(word: &str) -> bool {
    let unsigned = word.trim_start_matches(['-', '−']).to_ascii_lowercase();
    unsigned.starts_with(|first: char| first.is_ascii_digit() || first == '.')
        || matches!(unsigned.split(',').next(), Some("inf" | "nan"))
}

/// clap's report without its usage text.
fn one_line(error: &clap::Error) -> Error {
    let ours = error
        .source()
        .and_then(|source| source.downcast_ref::<Error>());
    if let (Some(ours), Some(flag)) = (ours, error.get(ContextKind::InvalidArg)) {
        let flag = flag.to_string();
        return ours.clone().within(flag.split(' ').next().unwrap_or(&flag));
    }
    let report = error.render().to_string();
    let paragraphs = report
        .trim_start_matches("error: ")
        .split("\n\n")
        .take_while(|text| !text.starts_with("Usage:") && !text.starts_with("For more"))
        .map(|text| text.split_whitespace().collect::<Vec<_>>().join(" "));
    Error::new(
        paragraphs
            .collect::<Vec<_>>()
            .join("; ")
            .replace("tip: ", ""),
    )
}

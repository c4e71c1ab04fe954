//! `lobshot missile`: the firework rockets of the mc_missile Minecraft mod.

mod name;
mod picture;
mod replay;
mod serve;
mod setup;
mod sim;

use std::io::Write;

use clap::Subcommand;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use lobshot_missile::Choice;

use crate::outcome::Outcome;

#[derive(Subcommand)]
pub enum Command {
    /// Be the guidance server of a Minecraft server
    Serve(serve::Arguments),
    /// Fly rockets on the test range, and print how many hit
    Sim(Box<sim::Arguments>),
    /// Build or check a rocket's name, and print the recipe that pays for it
    Name(Box<name::Arguments>),
    /// Show a flight that `serve --record` has kept
    Replay(replay::Arguments),
}

pub fn run(command: Command, out: &mut dyn Write) -> Outcome {
    match command {
        Command::Serve(arguments) => serve::run(arguments),
        Command::Sim(arguments) => sim::run(&arguments, out),
        Command::Name(arguments) => name::run(&arguments, out),
        Command::Replay(arguments) => replay::run(&arguments, out),
    }
}

/// Parses one of `lobshot-missile`'s choices, and lists them in the help.
fn one_of<T: Choice + Send + Sync>() -> impl TypedValueParser<Value = T> {
    let value = |choice: &T| PossibleValue::new(choice.word()).help(choice.about());
    PossibleValuesParser::new(T::ALL.iter().map(value)).try_map(|word| {
        let chosen = T::ALL.iter().find(|choice| choice.word() == word);
        chosen.copied().ok_or("it is none of the choices")
    })
}

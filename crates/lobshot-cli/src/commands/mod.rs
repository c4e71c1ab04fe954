//! The subcommands, one module each.

mod aim;
mod cannon;
mod completions;
mod design;
mod fit;
mod fly;
mod games;
mod gun;
mod lua;
mod missile;
mod table;
mod trace;

use std::io::Write;

use clap::Subcommand;

use crate::outcome::Outcome;

#[derive(Subcommand)]
pub enum Command {
    /// Aim a Create Big Cannons gun
    Cannon(Box<cannon::Arguments>),
    /// Find the cheapest cannon that safely hits at a range
    Design(Box<design::Arguments>),
    /// Print a cannon's firing table
    Table(Box<table::Arguments>),
    /// Find where a sighted shell came from, and where it will land
    Trace(Box<trace::Arguments>),
    /// Write a program that aims a cannon from a CC:Tweaked computer
    Lua(Box<lua::Arguments>),
    /// Save, list, show or remove cannons
    Gun(gun::Arguments),
    /// Aim a projectile in a game or an engine
    Aim(Box<aim::Arguments>),
    /// Follow a shot from its angles to where it lands
    Fly(Box<fly::Arguments>),
    /// Find the rule behind a recorded flight, as a game file
    Fit(fit::Arguments),
    /// List the games, with their rules and defaults
    Games(games::Arguments),
    /// Guide the firework rockets of the mc_missile Minecraft mod
    #[command(subcommand)]
    Missile(missile::Command),
    /// Print the script that completes these commands in a shell
    Completions(completions::Arguments),
}

impl Command {
    /// Runs the command. `out` is buffered standard output: flush it before a long wait.
    pub fn run(self, out: &mut dyn Write) -> Outcome {
        match self {
            Self::Cannon(arguments) => cannon::run(*arguments, out),
            Self::Design(arguments) => design::run(*arguments, out),
            Self::Table(arguments) => table::run(*arguments, out),
            Self::Trace(arguments) => trace::run(*arguments, out),
            Self::Lua(arguments) => lua::run(*arguments, out),
            Self::Gun(arguments) => gun::run(arguments, out),
            Self::Aim(arguments) => aim::run(*arguments, out),
            Self::Fly(arguments) => fly::run(*arguments, out),
            Self::Fit(arguments) => fit::run(arguments, out),
            Self::Games(arguments) => games::run(arguments, out),
            Self::Missile(command) => missile::run(command, out),
            Self::Completions(arguments) => completions::run(arguments, out),
        }
    }
}

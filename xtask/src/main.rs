//! The workshop: `cargo xtask <task>`.

mod bench;
mod bench_targets;
mod bench_worlds;
mod cross;
mod engines;
mod fuzz;
mod godot;
mod missile;
mod package;
mod python;
mod python_package;
mod shell;
mod test;
mod usage;
mod web;

use std::process::ExitCode;

use clap::Parser;
use xshell::{Shell, cmd};

use shell::{Outcome, names};

/// lobshot's workshop.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Run every linter and test
    Test,
    /// Test only the Python package
    Python,
    /// Regenerate the bindings' types from Rust
    Schema,
    /// Fuzz the readers and the solver
    Fuzz {
        /// Which checks to run (by default all), and for how many seconds each
        #[arg(value_name = "NAME|SECONDS")]
        words: Vec<String>,
    },
    /// Build and check a release in target/dist
    Package {
        #[arg(value_parser = names(package::STEPS))]
        step: Vec<String>,
    },
    /// Measure speed
    Bench {
        #[arg(value_parser = names(bench::BENCHMARKS))]
        name: Vec<String>,
    },
    /// Build the page into web/dist
    Web {
        /// Then serve it on loopback
        #[arg(long)]
        serve: bool,
    },
    /// Do the page's main jobs in Firefox and WebKit
    Browsers,
    /// Fly a rocket with grpc-java
    Java,
    /// Build and check the C and C# archive
    C,
    /// Build the Godot add-on, and test it in a real Godot
    Godot,
    /// Check the pinned hashes on other systems, under Wine and QEMU
    Bits {
        #[arg(value_parser = names(cross::SYSTEMS))]
        system: Vec<String>,
    },
    /// Fire in real engines
    Engines {
        #[arg(value_parser = names(engines::HARNESSES))]
        name: Vec<String>,
    },
}

fn run(task: Task) -> Outcome {
    let sh = &Shell::new()?;
    sh.change_dir(shell::root());
    match task {
        Task::Test => test::run(sh),
        Task::Python => python_package::run(sh),
        Task::Schema => Ok(cmd!(
            sh,
            "cargo run --quiet --package xtask-schema --all-features"
        )
        .run()?),
        Task::Fuzz { words } => fuzz::run(sh, &words),
        Task::Package { step } => package::run(sh, &step),
        Task::Bench { name } => {
            shell::chosen(bench::BENCHMARKS, &name).try_for_each(|(_, run)| run(sh))
        }
        Task::Web { serve } => web::run(sh, serve),
        Task::Browsers => web::other_browsers(sh),
        Task::Java => missile::grpc_java(sh),
        Task::C => package::run(sh, &["c".into()]),
        Task::Godot => godot::run(sh),
        Task::Bits { system } => cross::bits(sh, &system),
        Task::Engines { name } => engines::run(sh, &name),
    }
}

fn main() -> ExitCode {
    match run(Task::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

//! The workshop: `cargo xtask <task>`.

mod bench;
mod bench_targets;
mod c;
mod engines;
mod fuzz;
mod missile;
mod package;
mod peers;
mod python;
mod python_package;
mod shell;
mod test;
mod usage;
mod web;

use std::process::ExitCode;

/// A task gets the words that follow its name.
type Task = fn(&[String]) -> shell::Outcome;

const TASKS: &[(&str, &str, Task)] = &[
    ("test", "run every linter and test", test::run),
    (
        "python",
        "test only the Python package",
        python_package::run,
    ),
    (
        "fuzz",
        "[NAME]... [SECONDS] fuzz the readers and the solver",
        fuzz::run,
    ),
    (
        "package",
        "[STEP]... build and check a release in target/dist",
        package::run,
    ),
    ("schema", "regenerate the bindings' types from Rust", |_| {
        shell::cargo("run --quiet --package xtask-schema")
    }),
    ("bench", "[NAME]... measure speed", bench::run),
    ("web", "[--serve] build the page into web/dist", web::run),
    ("java", "fly a rocket with grpc-java", missile::grpc_java),
    ("c", "build and check the C and C# archive", c::run),
    ("engines", "[NAME]... fire in real engines", engines::run),
];

fn main() -> ExitCode {
    let words: Vec<String> = std::env::args().skip(1).collect();
    let asked = words.first().map_or("", String::as_str);
    let Some((_, _, task)) = TASKS.iter().find(|(name, ..)| *name == asked) else {
        eprintln!("usage: cargo xtask <task>");
        for (name, purpose, _) in TASKS {
            eprintln!("  {name:<8} {purpose}");
        }
        return ExitCode::from(2);
    };
    match task(&words[1..]) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

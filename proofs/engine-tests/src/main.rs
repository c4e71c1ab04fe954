//! `lobshot-engine-tests ENGINE HARNESS...`, which `cargo xtask engines` runs: fires through the
//! harness, prints the engine's rows of the table of misses, and records its flights.

use std::process::{Command, ExitCode};

use lobshot_engine_tests::{ENGINES, Engine, Outcome, Recording, Trial};

fn main() -> ExitCode {
    let words: Vec<String> = std::env::args().skip(1).collect();
    match run(&words) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn run(words: &[String]) -> Outcome {
    let [name, program, arguments @ ..] = words else {
        return Err("usage: lobshot-engine-tests ENGINE HARNESS...".into());
    };
    let engine = ENGINES.iter().find(|engine| engine.name == name);
    let engine = engine.ok_or_else(|| format!("no engine `{name}`"))?;
    let mut harness = Command::new(program);
    harness.args(arguments);

    let recording = Recording::make(engine, &mut harness)?;
    std::fs::write(engine.recording_path(), recording.to_string())?;
    let mut worst = 0.0;
    for &damping in engine.dampings {
        let trial = Trial::run(engine, damping, &mut harness)?;
        println!("{}", row(engine, damping, trial));
        worst = trial.ours.into_iter().fold(worst, f64::max);
    }
    if worst > engine.max_miss() {
        let (unit, limit) = (engine.game(None).length_unit, engine.max_miss());
        return Err(
            format!("{name} missed by {worst:.5} {unit}; the limit is {limit} {unit}").into(),
        );
    }
    Ok(())
}

fn row(engine: &Engine, damping: Option<f64>, trial: Trial) -> String {
    let setting = engine.game(damping).drag;
    let damping = format!("{setting}{}", damping.map_or(" (default)", |_| ""));
    let [low, high] = trial.ours.map(|miss| miss * 1e3);
    let [book_low, book_high] = trial.textbook.map(|miss| miss * 1e3);
    format!(
        "| {:<14} | {damping:<14} | {low:>9.3} | {high:>10.3} | {book_low:>13.0} | {book_high:>14.0} | {:>6.1} |",
        engine.name, trial.speed,
    )
}

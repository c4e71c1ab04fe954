//! `lobshot missile sim`.

use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, value_parser};
use lobshot_api::{Error, Result, bail};
use lobshot_missile::range::{Range, Scenario, Score, Setup, Tally};
use lobshot_missile::{Choice, Flight, HIT_RADIUS};
use lobshot_missile_server::{Pace, fly_remotely};
use rayon::prelude::*;
use serde::Serialize;

use super::{one_of, picture, setup};
use crate::outcome::{Outcome, Status, warn, write_json};
use crate::progress;
use crate::table::{Column, Output, Table};

const MOST_FLIGHTS: u64 = 1_000_000;
/// How many flights' paths are held at a time.
const BATCH: u64 = 512;
const PLOTTED_FLIGHTS: usize = 40;
/// Rockets that another server is given at once: few enough for one that uses a thread for each.
const REMOTE_AT_ONCE: usize = 8;

#[derive(Args)]
#[command(after_long_help = scenario_help())]
pub struct Arguments {
    /// A rocket's name such as 'entity?top=true', a scenario such as elytra (see --help), or all
    name: String,
    /// Fly the named rocket in this scenario's world
    #[arg(long, hide_possible_values = true, value_parser = one_of::<Scenario>())]
    scenario: Option<Scenario>,
    /// How many rockets to fly
    #[arg(long, short = 'n', default_value_t = 1000, value_parser = value_parser!(u64).range(1..=MOST_FLIGHTS))]
    flights: u64,
    /// The same seed gives the same flights
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Draw the first 40 flights from the side
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,
    /// Play the mod against the guidance server at HOST:PORT
    #[arg(long, value_name = "ADDRESS")]
    connect: Option<String>,
    /// Milliseconds after which that server's reply is late; the game allows 50
    #[arg(long, value_name = "MS", default_value_t = 500, requires = "connect", value_parser = value_parser!(u64).range(1..=60_000))]
    reply_wait: u64,
    #[command(flatten)]
    setup: setup::Flags,
    #[command(flatten)]
    output: Output,
}

#[derive(Serialize)]
struct Row<'a> {
    name: &'a str,
    seed: u64,
    #[serde(flatten)]
    score: Score,
    setup: &'a Setup,
    warnings: Vec<String>,
}

fn scenario_help() -> String {
    let line = |scenario: &Scenario| format!("  {scenario:<16}{}\n", scenario.about());
    let lines: String = Scenario::ALL.iter().map(line).collect();
    format!(
        "Scenarios:\n{lines}\nA hit is a burst within {HIT_RADIUS} blocks of the target's feet."
    )
}

pub fn run(arguments: &Arguments, out: &mut dyn Write) -> Outcome {
    let ranges = arguments.ranges()?;
    let bar = progress::counting(arguments.flights * ranges.len() as u64, "flights");
    let mut rows = Vec::new();
    let mut unanswered = 0;
    for (name, range) in &ranges {
        let (mut tally, mut plotted) = (Tally::default(), Vec::new());
        unanswered += arguments.fly(range, |number, flight| {
            bar.inc(1);
            tally.add(&flight);
            if number < PLOTTED_FLIGHTS as u64 {
                plotted.push((number, flight));
            }
        })?;
        if let Some(path) = &arguments.plot {
            plotted.sort_by_key(|(number, _)| *number);
            let flights: Vec<_> = plotted.into_iter().map(|(_, flight)| flight).collect();
            picture::of_range(name, &flights, &range.launch(arguments.seed, 0)).save(path)?;
        }
        let (seed, score, setup) = (arguments.seed, tally.score(), range.setup());
        rows.push(Row {
            name,
            seed,
            score,
            setup,
            warnings: warnings(setup, &score),
        });
    }
    drop(bar);
    for Row { name, warnings, .. } in &rows {
        for warning in warnings {
            match rows.len() {
                1 => warn(warning),
                _ => warn(format_args!("{name}: {warning}")),
            }
        }
    }
    if unanswered > 0 {
        warn(format_args!(
            "{unanswered} states had no reply within {} ms",
            arguments.reply_wait
        ));
    }
    write_rows(&rows, arguments.output, out)?;
    Ok(Status::Done)
}

fn warnings(setup: &Setup, score: &Score) -> Vec<String> {
    let mut warnings: Vec<_> = setup.cautions().iter().map(ToString::to_string).collect();
    if score.stall_rate > 0.0 {
        warnings.push(format!(
            "{:.1}% of the rockets hung in the air beyond the simulation distance",
            100.0 * score.stall_rate
        ));
    }
    warnings
}

impl Arguments {
    fn ranges(&self) -> Result<Vec<(&str, Range)>> {
        let name = self.name.trim();
        let remote = self.connect.is_some();
        let open = |setup| match remote {
            true => Range::for_any_name(setup).map_err(Error::new),
            false => Range::new(setup).map_err(Error::new),
        };
        let of_scenario =
            |&scenario: &Scenario| Ok((scenario.word(), open(self.setup.for_scenario(scenario)?)?));
        let of_rocket = || {
            let setup = self.setup.for_rocket(name, self.scenario, remote)?;
            Ok(vec![(name, open(setup)?)])
        };
        match name.parse::<Scenario>() {
            _ if self.scenario.is_some() => of_rocket(),
            Ok(scenario) => Ok(vec![of_scenario(&scenario)?]),
            Err(_) if name != "all" => of_rocket(),
            Err(_) if self.plot.is_some() => bail!("--plot draws one scenario, not all"),
            Err(_) => Scenario::ALL.iter().map(of_scenario).collect(),
        }
    }

    /// Hands each flight and its number to `landed`. Gives the count of states that a server
    /// did not answer in time.
    fn fly(&self, range: &Range, mut landed: impl FnMut(u64, Flight)) -> Result<usize> {
        let Some(address) = &self.connect else {
            for first in (0..self.flights).step_by(BATCH as usize) {
                let numbers = (first..self.flights.min(first + BATCH)).into_par_iter();
                let batch: Vec<_> = numbers.map(|number| range.fly(self.seed, number)).collect();
                (first..)
                    .zip(batch)
                    .for_each(|(number, flight)| landed(number, flight));
            }
            return Ok(0);
        };
        let pace = Pace {
            tick: Duration::ZERO,
            reply_wait: Duration::from_millis(self.reply_wait),
            at_once: REMOTE_AT_ONCE,
        };
        let mut unanswered = 0;
        fly_remotely(address, range, self.seed, self.flights, pace, |remote| {
            unanswered += remote
                .latencies
                .iter()
                .filter(|took| took.is_none())
                .count();
            landed(remote.number, remote.flight);
        })
        .map_err(Error::new)?;
        Ok(unanswered)
    }
}

fn write_rows(rows: &[Row], output: Output, out: &mut dyn Write) -> std::io::Result<()> {
    if output.json {
        return rows.iter().try_for_each(|row| write_json(out, row));
    }
    let numbers = [
        "flights",
        "hit %",
        "steep hit %",
        "disarmed %",
        "median miss",
        "ticks",
    ];
    let columns = [Column::text("name")]
        .into_iter()
        .chain(numbers.map(Column::number));
    let mut table = Table::new(output.format, columns);
    for Row { name, score, .. } in rows {
        table.text(name).number(score.flights as f64, 0);
        for rate in [score.hit_rate, score.steep_hit_rate, score.disarm_rate] {
            table.number(100.0 * rate, 1);
        }
        table
            .optional(score.median_miss, 1)
            .number(score.mean_ticks, 0)
            .end_row();
    }
    table.write(out)
}

//! Prints the hit-rate tables of docs/missile.md.
//!
//! `cargo run --release -p lobshot-missile --example hit_rates [SEED]`

use lobshot_missile::range::{Range, Scenario, Setup, SetupError};
use lobshot_missile::{Choice, Ending, Flight, Law};

const FLIGHTS: u64 = 1000;

struct Column {
    title: String,
    law: Law,
    late_share: f64,
    turn_limit: bool,
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let seed = std::env::args()
        .nth(1)
        .map_or(Ok(2027), |text| text.parse())?;
    let column = |title: &str, law, late_share, turn_limit| Column {
        title: title.into(),
        law,
        late_share,
        turn_limit,
    };
    let conditions = [
        column("The mod as shipped", Law::Predict, 0.0, false),
        column("10% of replies late", Law::Predict, 0.1, false),
        column("Turn limit enforced", Law::Predict, 0.0, true),
    ];
    let others = Law::ALL.iter().filter(|&&law| law != Law::Predict);
    let laws: Vec<_> = others
        .map(|&law| column(&format!("`{law}`"), law, 0.0, false))
        .collect();
    print_table(&conditions, seed)?;
    println!();
    print_table(&laws, seed)?;
    println!();
    Ok(print_losses(seed)?)
}

/// Where the default law loses its rockets under the turn limit, and what a calmer nose would give.
fn print_losses(seed: u64) -> Result<(), SetupError> {
    const FLIGHTS: u64 = 10_000;
    const CALMER_NOISES_DEG: [f64; 2] = [7.0, 6.0];
    let scenarios = [Scenario::Coord, Scenario::Standing, Scenario::Sprinting];
    let row = |title: &str, change: &dyn Fn(&mut Setup), counts: &dyn Fn(&Flight) -> bool| {
        print!("| {title} |");
        for scenario in scenarios {
            let mut setup = scenario.setup(Law::Predict);
            setup.turn_limit = true;
            change(&mut setup);
            let range = Range::new(setup)?;
            let count = (0..FLIGHTS).filter(|&number| counts(&range.fly(seed, number)));
            print!(" {:.1} |", 100.0 * count.count() as f64 / FLIGHTS as f64);
        }
        println!();
        Ok::<(), SetupError>(())
    };
    let is_far = |flight: &Flight| flight.miss.is_none_or(|miss| miss >= 8.0);
    let at_launch = |flight: &Flight| is_far(flight) && flight.ticks() <= 20;
    let on_the_way = |flight: &Flight| is_far(flight) && !at_launch(flight);
    let is_near = |flight: &Flight| !flight.hit && !is_far(flight);
    let stopped = |flight: &Flight| is_near(flight) && flight.ending == Ending::Impact;
    let passed = |flight: &Flight| is_near(flight) && !stopped(flight);
    println!("| Flights | `coord` | `standing` | `sprinting` |\n|---|---|---|---|");
    row("Lost in the first second", &|_| (), &at_launch)?;
    let climb = |setup: &mut Setup| setup.name += "&climb=100";
    row(
        "Lost in the first second, if every turn goes into climbing",
        &climb,
        &at_launch,
    )?;
    row("Lost on the way", &|_| (), &on_the_way)?;
    row("Burst short by the ground or the body", &|_| (), &stopped)?;
    row("Passed within 8 blocks", &|_| (), &passed)?;
    row("Hit", &|_| (), &|flight| flight.hit)?;
    for noise_deg in CALMER_NOISES_DEG {
        let calm = |setup: &mut Setup| setup.parts.nose_noise_deg = noise_deg;
        let title = format!("Hit, if the noise were {noise_deg}°");
        row(&title, &calm, &|flight| flight.hit)?;
    }
    Ok(())
}

fn print_table(columns: &[Column], seed: u64) -> Result<(), SetupError> {
    let titles: Vec<_> = columns.iter().map(|column| column.title.as_str()).collect();
    println!("| Scenario | {} |", titles.join(" | "));
    println!("|---|{}", "---|".repeat(columns.len()));
    for &scenario in Scenario::ALL {
        print!("| `{scenario}` |");
        for column in columns {
            let mut setup = scenario.setup(column.law);
            (setup.late_share, setup.turn_limit) = (column.late_share, column.turn_limit);
            let must_dive = scenario.name().top && !column.turn_limit;
            let score = Range::new(setup)?.score(seed, FLIGHTS);
            let rate = if must_dive {
                score.steep_hit_rate
            } else {
                score.hit_rate
            };
            print!(" {:.1} |", 100.0 * rate);
        }
        println!();
    }
    Ok(())
}

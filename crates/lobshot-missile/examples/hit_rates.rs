//! Prints the hit-rate tables of docs/missile.md.
//!
//! `cargo run --release -p lobshot-missile --example hit_rates [SEED]`

use lobshot_missile::range::{Range, Scenario, SetupError};
use lobshot_missile::{Choice, Law};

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

/// Where the default law loses its rockets under the turn limit.
fn print_losses(seed: u64) -> Result<(), SetupError> {
    println!(
        "| Scenario | Lost in the first second | Lost on the way | Miss by under 8 blocks | Hit |"
    );
    println!("|---|---|---|---|---|");
    for scenario in [Scenario::Coord, Scenario::Standing, Scenario::Sprinting] {
        let mut setup = scenario.setup(Law::Predict);
        setup.turn_limit = true;
        let range = Range::new(setup)?;
        let (mut at_launch, mut on_the_way, mut near, mut hits) = (0, 0, 0, 0);
        for flight in (0..FLIGHTS).map(|number| range.fly(seed, number)) {
            match flight.miss {
                _ if flight.hit => hits += 1,
                Some(miss) if miss < 8.0 => near += 1,
                _ if flight.ticks() <= 20 => at_launch += 1,
                _ => on_the_way += 1,
            }
        }
        println!("| `{scenario}` | {at_launch} | {on_the_way} | {near} | {hits} |");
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

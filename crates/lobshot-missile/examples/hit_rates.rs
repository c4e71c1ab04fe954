//! Prints the hit-rate tables of docs/missile.md.
//!
//! `cargo run --release -p lobshot-missile --example hit_rates [SEED]`

use lobshot_missile::range::{Range, Scenario, Setup, SetupError};
use lobshot_missile::{Choice, Ending, Flight, Law};

const FLIGHTS: u64 = 1000;
/// The flights behind each figure of the losses under the turn limit.
const LIMITED_FLIGHTS: u64 = 10_000;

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

/// What becomes of a flight.
#[derive(Clone, Copy, PartialEq)]
enum Fate {
    LostAtLaunch,
    LostOnTheWay,
    BurstShort,
    Passed,
    Hit,
}

impl Fate {
    fn of(flight: &Flight) -> Self {
        let is_near = flight.miss.is_some_and(|miss| miss < 8.0);
        match flight.ending {
            _ if flight.hit => Self::Hit,
            Ending::Impact if is_near => Self::BurstShort,
            _ if is_near => Self::Passed,
            _ if flight.ticks() <= 20 => Self::LostAtLaunch,
            _ => Self::LostOnTheWay,
        }
    }
}

/// Where the default law loses its rockets under the turn limit, and what each cause costs.
fn print_losses(seed: u64) -> Result<(), SetupError> {
    const HEADER: &str = "| Flights | `coord` | `standing` | `sprinting` |\n|---|---|---|---|";
    let fates = limited_fates(seed, |_| ())?;
    println!("{HEADER}");
    for (title, fate) in [
        ("Lost in the first second", Fate::LostAtLaunch),
        ("Lost on the way", Fate::LostOnTheWay),
        ("Burst short by the ground or the body", Fate::BurstShort),
        ("Passed within 8 blocks", Fate::Passed),
        ("Hit", Fate::Hit),
    ] {
        print_shares(title, &fates, fate);
    }
    println!("\n{HEADER}");
    let climbing = limited_fates(seed, |setup| setup.name += "&climb=100")?;
    let title = "Lost in the first second, if every turn goes into climbing";
    print_shares(title, &climbing, Fate::LostAtLaunch);
    for noise_deg in [7.0, 6.0] {
        let calmer = limited_fates(seed, |setup| setup.parts.nose_noise_deg = noise_deg)?;
        let title = format!("Hit, if the noise were {noise_deg}°");
        print_shares(&title, &calmer, Fate::Hit);
    }
    Ok(())
}

/// The fates of each column's flights under the turn limit.
fn limited_fates(seed: u64, change: impl Fn(&mut Setup)) -> Result<Vec<Vec<Fate>>, SetupError> {
    let column = |scenario: Scenario| {
        let mut setup = scenario.setup(Law::Predict);
        setup.turn_limit = true;
        change(&mut setup);
        let range = Range::new(setup)?;
        let fate = |number| Fate::of(&range.fly(seed, number));
        Ok((0..LIMITED_FLIGHTS).map(fate).collect())
    };
    let scenarios = [Scenario::Coord, Scenario::Standing, Scenario::Sprinting];
    scenarios.into_iter().map(column).collect()
}

fn print_shares(title: &str, columns: &[Vec<Fate>], fate: Fate) {
    print!("| {title} |");
    for fates in columns {
        let count = fates.iter().filter(|&&other| other == fate).count();
        print!(" {:.1} |", 100.0 * count as f64 / fates.len() as f64);
    }
    println!();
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

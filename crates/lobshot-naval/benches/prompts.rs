//! How often a player who only follows the prompts wins: `cargo xtask bench prompts`.

#[path = "../tests/follower/mod.rs"]
mod follower;

use std::thread;

use lobshot_naval::{Battle, Catalogue, Difficulty, Error, Outcome};

const SEEDS: u64 = 100;
const DIFFICULTIES: [Difficulty; 3] = [Difficulty::Easy, Difficulty::Normal, Difficulty::Hard];

fn main() -> Result<(), Error> {
    let catalogue = Catalogue::built_in()?;
    println!("Wins in {SEEDS} seeds, and the median length of a battle.");
    println!("The goal is about 85 on Easy, 50 to 70 on Normal and under 30 on Hard.\n");
    println!("| Battle | Easy | Normal | Hard |\n|---|---|---|---|");
    for scenario in &catalogue.battles {
        let measure = |difficulty| measure(&catalogue, &scenario.name, difficulty);
        let cells = thread::scope(|scope| {
            DIFFICULTIES
                .map(|difficulty| scope.spawn(move || measure(difficulty)))
                .map(|worker| worker.join().expect("every battle is played to its end"))
        });
        let cells: Vec<_> = cells.into_iter().collect::<Result<_, _>>()?;
        println!("| {} | {} |", scenario.title, cells.join(" | "));
    }
    Ok(())
}

fn measure(catalogue: &Catalogue, name: &str, difficulty: Difficulty) -> Result<String, Error> {
    let (mut wins, mut lengths) = (0, Vec::new());
    for seed in 0..SEEDS {
        let mut battle = Battle::new(catalogue, name, difficulty, seed)?;
        let (outcome, seconds) = follower::play(&mut battle);
        wins += u64::from(outcome == Outcome::Victory);
        lengths.push(seconds);
    }
    lengths.sort_unstable();
    let median = lengths[lengths.len() / 2];
    Ok(format!("{wins} ({}:{:02})", median / 60, median % 60))
}

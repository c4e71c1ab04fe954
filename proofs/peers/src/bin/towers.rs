//! The tower defence example, beside the same turrets in empty air against steady targets.

#[path = "../../../../crates/lobshot/examples/tower_defence/battle.rs"]
mod battle;

use std::error::Error;
use std::time::Instant;

use battle::{Battle, DT};
use lobshot::{InputError, Moving, Route, Target};
use lobshot_peers::{median_and_worst, verdict};

const FRAMES: usize = 1800;
/// The battle is replayed, and each frame counts at its best.
const ROUNDS: usize = 7;

/// The walker, if it kept its present velocity.
fn steady(walker: &Route) -> Moving {
    let [now, soon] = [0.0, 1e-3].map(|time| walker.position_at(time));
    Moving::new(
        now,
        std::array::from_fn::<f64, 3, _>(|axis| (soon[axis] - now[axis]) * 1e3),
    )
}

/// Plays the battle, and lowers each frame's seconds of tracking in `best`. Gives the hits and misses.
fn play(sees_world: bool, best: &mut [f64]) -> Result<[u32; 2], InputError> {
    let mut battle = Battle::new()?;
    for best in best {
        battle.advance();
        let targets: Vec<Moving> = battle.walkers.iter().map(steady).collect();
        let start = Instant::now();
        if sees_world {
            battle.track()?;
        } else {
            for tower in &mut battle.towers {
                tower.turret.track(DT, tower.place, targets[tower.prey])?;
            }
        }
        *best = best.min(start.elapsed().as_secs_f64());
        battle.fire();
    }
    Ok([battle.hits, battle.misses])
}

fn main() -> Result<(), Box<dyn Error>> {
    let (mut frames, mut scores) = ([(); 2].map(|()| vec![f64::INFINITY; FRAMES]), [[0; 2]; 2]);
    for _ in 0..ROUNDS {
        scores = [play(false, &mut frames[0])?, play(true, &mut frames[1])?];
    }
    println!("200 turrets and 60 walkers: milliseconds a frame, the median and the worst");
    let times = frames.map(|mut frames| median_and_worst(&mut frames).map(|time| time * 1e3));
    let names = ["empty air, steady targets", "hills, a wall and routes"];
    for ((name, [median, worst]), [hits, misses]) in names.iter().zip(times).zip(scores) {
        let (shots, share) = (hits + misses, f64::from(hits) / f64::from(hits + misses));
        println!(
            "  {name:<26} {median:6.3} {worst:6.3}  {:.2}% of {shots} shots hit",
            100.0 * share
        );
    }
    let ratio = times[1][0] / times[0][0];
    println!(
        "  {ratio:.1} times as long (at most 10: {})",
        verdict(ratio <= 10.0)
    );
    Ok(())
}

//! Plays half a minute of a tower defence: `cargo run --release -p lobshot --example tower_defence`.

mod battle;

use battle::{Battle, DT};
use lobshot::{InputError, TurretState};

fn main() -> Result<(), InputError> {
    let mut battle = Battle::new()?;
    for frame in 1..=1800 {
        battle.advance();
        battle.track()?;
        battle.fire();
        if frame % 300 == 0 {
            let states = battle.towers.iter().map(|tower| tower.turret.state());
            println!(
                "{:2.0} s: {} hits, {} misses; {} turrets are blocked",
                f64::from(frame) * DT,
                battle.hits,
                battle.misses,
                states
                    .filter(|state| *state == TurretState::Blocked)
                    .count(),
            );
        }
    }
    Ok(())
}

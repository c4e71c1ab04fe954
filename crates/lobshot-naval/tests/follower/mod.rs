//! A scripted player who does what the prompts say, and nothing else.

use lobshot_naval::{Battle, Order, Outcome};

/// The player reads the prompt once a second.
const STEPS_BETWEEN_LOOKS: usize = 60;
const MOST_SECONDS: usize = 1800;

/// Follows the present prompt, and lets a second pass.
pub fn follow_for_a_second(battle: &mut Battle) {
    let advised = battle.prompt().and_then(|prompt| prompt.order);
    for order in [Order::Rudder(0.0)].into_iter().chain(advised) {
        battle.give(order).expect("a prompt's order makes sense");
    }
    (0..STEPS_BETWEEN_LOOKS).for_each(|_| _ = battle.step());
}

/// Plays to the end. Gives the outcome and its second.
pub fn play(battle: &mut Battle) -> (Outcome, usize) {
    let ending = (1..=MOST_SECONDS).find_map(|second| {
        follow_for_a_second(battle);
        Some((battle.outcome()?, second))
    });
    ending.expect("a battle is decided within half an hour")
}

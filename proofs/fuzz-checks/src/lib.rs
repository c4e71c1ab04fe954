//! What must hold for any input at all. Each check panics if it does not.
//!
//! `cargo xtask fuzz` feeds the checks under libFuzzer, starting from the files in inputs/NAME. The
//! ordinary tests replay those files, so an input that once found a fault belongs there.

mod readers;
mod solver;
mod worlds;

use std::fmt::Debug;

/// A check takes any bytes, and says whether they were accepted as input.
pub type Check = fn(&[u8]) -> bool;

/// Every check, by the name of its folder of inputs.
pub const CHECKS: &[(&str, Check)] = &[
    ("coordinates", readers::coordinates),
    ("datapacks", readers::datapacks),
    ("game-files", readers::game_files),
    ("gun-files", readers::gun_files),
    ("recordings", readers::recordings),
    ("rocket-names", readers::rocket_names),
    ("solver", solver::solver),
    ("target-lists", readers::target_lists),
    ("worlds", worlds::worlds),
];

/// No number of `answer`, in a field or in a message, is NaN or infinite.
#[track_caller]
fn assert_finite(answer: &impl Debug) {
    let text = format!("{answer:?}");
    let mut words = text.split(|letter: char| !letter.is_ascii_alphabetic());
    let found = words.find(|word| ["NaN", "inf"].contains(word));
    assert!(found.is_none(), "{found:?} in {text:.3000}");
}

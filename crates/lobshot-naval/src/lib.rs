//! The rules of a small arcade game of invented warships. It draws nothing.
//!
//! A [`Battle`] moves by a fixed step. The same seed and the same [`Order`]s at the same steps give
//! the same bits on every platform.
//!
//! ```
//! use lobshot_naval::{Battle, Catalogue, Difficulty, Event, Order};
//!
//! let mut battle = Battle::new(&Catalogue::built_in()?, "duel", Difficulty::Normal, 7)?;
//! for _ in 0..480 {
//!     battle.step(); // the turrets train on the enemy
//! }
//! battle.give(Order::Fire)?;
//! let fired = |event: &&Event| matches!(event, Event::Fired { ship: 0, .. });
//! assert_eq!(battle.step().iter().filter(fired).count(), 4);
//! # Ok::<(), lobshot_naval::Error>(())
//! ```
//!
//! Lengths are in metres and times in seconds. In the world x is east, y up and z south. On a ship
//! x is forward and z to starboard, from the middle of its waterline.

mod battle;
mod captain;
mod catalogue;
mod chart;
mod damage;
mod design;
mod event;
mod motion;
mod prompt;
mod ship;
mod sweep;
mod view;

pub use battle::{Battle, Order, Outcome};
pub use captain::Difficulty;
pub use catalogue::{
    Catalogue, Class, Facing, GunData, House, MAX_PARTS, MAX_SHIPS, Scatter, Scenario, Start,
    TurretPlace,
};
pub use damage::Blow;
pub use design::{Design, Part, PartKind, TRAVERSE_DEG};
pub use event::Event;
pub use prompt::Prompt;
pub use view::{PartView, ShellView, ShipView, TurretView, View};

/// The length of a step, in seconds.
pub const STEP: f64 = 1.0 / 60.0;

/// Why a catalogue, a battle or an order is refused.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The catalogue is not TOML of the right shape.
    #[error(transparent)]
    Toml(#[from] toml::de::Error),
    /// The library refuses a gun or a turret.
    #[error(transparent)]
    Gun(#[from] lobshot::InputError),
    /// A value makes no sense; the text names it.
    #[error("{0}")]
    Invalid(String),
}

/// `value`, if it lies from `least` to `most`.
fn within(name: &str, value: f64, least: f64, most: f64) -> Result<f64, Error> {
    match (least..=most).contains(&value) {
        true => Ok(value),
        false => Err(Error::Invalid(format!(
            "{name} must be from {least} to {most}, not {value}"
        ))),
    }
}

//! The test range: the mod's tick, in a small world, with seeded noise.
//!
//! Take a [`Scenario`]'s [`Setup`], edit it if you like, and open a [`Range`] with it. A flight is
//! named by a seed and its number, and comes out the same on every platform and in any order.

mod caution;
mod scenario;
mod score;
mod setup;
mod trial;
mod world;

pub use caution::Caution;
pub use scenario::Scenario;
pub use score::{Score, Tally};
pub use setup::{Cover, Launcher, Setup, SetupError, Target};
pub use trial::Trial;
pub use world::Block;

use lobshot::Random;

use crate::{Flight, Name, Pilot, Program};

/// A checked [`Setup`], ready to fly.
#[derive(Clone, Debug)]
pub struct Range {
    setup: Setup,
    /// Absent for the name of a player's own program.
    name: Option<Name>,
}

impl Range {
    /// Opens a range for one of lobshot's programs.
    pub fn new(setup: Setup) -> Result<Self, SetupError> {
        setup.name.parse::<Name>()?;
        Self::for_any_name(setup)
    }

    /// Opens a range without asking that lobshot knows the rocket's name: for a program of your
    /// own, or for another guidance server.
    pub fn for_any_name(setup: Setup) -> Result<Self, SetupError> {
        setup.check()?;
        let name = setup.name.parse().ok();
        Ok(Self { setup, name })
    }

    /// What it was opened with.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// Flight `number` of `seed` at tick 0, for a caller that supplies the replies.
    pub fn launch(&self, seed: u64, number: u64) -> Trial {
        // Mixed twice, so that neighbouring seeds and numbers share nothing.
        let stream = Random::new(Random::new(seed).bits() ^ number).bits();
        Trial::new(&self.setup, Random::new(stream))
    }

    /// Flies flight `number` of `seed` by the program that the rocket's name asks for. As on the
    /// server, a rocket with an unknown name is disarmed.
    pub fn fly(&self, seed: u64, number: u64) -> Flight {
        match &self.name {
            Some(name) => self.fly_with(name.program(), seed, number),
            None => self.launch(seed, number).fly(|_| crate::Reply::disarming()),
        }
    }

    /// Flies flight `number` of `seed` by `program`.
    pub fn fly_with(&self, program: Box<dyn Program>, seed: u64, number: u64) -> Flight {
        let mut pilot = Pilot::new(program, self.setup.budget);
        self.launch(seed, number).fly(|state| pilot.reply(state))
    }

    /// Scores the first `flights` flights of `seed`.
    pub fn score(&self, seed: u64, flights: u64) -> Score {
        let tally: Tally = (0..flights).map(|number| self.fly(seed, number)).collect();
        tally.score()
    }
}

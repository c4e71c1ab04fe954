//! What a rocket carries, what that costs, and how to craft a rocket that pays for it.

use std::fmt;

use serde::{Deserialize, Serialize};

const TNT_COST: u32 = 500;
const SEEKER_COST: u32 = 500;
/// Airframe, motor and battery, at 50 each.
const BODY_COST: u32 = 150;

const ROCKET_BUDGET: u32 = 30;
const GUNPOWDER_BUDGET: u32 = 9;
const LARGE_BALL_BUDGET: u32 = 141;
const TWINKLE_BUDGET: u32 = 30;
/// The nine slots of a crafting table, less the paper and one gunpowder.
const MAX_STARS: u32 = 7;

/// What bursts.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::VariantArray,
    strum::IntoStaticStr,
    strum::EnumMessage,
    strum::Display,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Warhead {
    /// An explosion of power 6.
    Tnt,
    /// No explosion, for practice.
    Blank,
}

/// The parts of a rocket that a program can choose.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hardware {
    /// What bursts.
    pub warhead: Warhead,
    /// With a seeker, the id of the entities that it looks for; empty for any living thing.
    pub seeker: Option<String>,
}

impl Hardware {
    /// What the mod installs when it gets no choice, or one over budget.
    pub const BARE: Self = Self {
        warhead: Warhead::Blank,
        seeker: None,
    };

    /// The budget that it takes.
    pub fn cost(&self) -> u32 {
        let warhead = u32::from(self.warhead == Warhead::Tnt) * TNT_COST;
        BODY_COST + warhead + u32::from(self.seeker.is_some()) * SEEKER_COST
    }

    /// As much of it as `budget` pays for. The warhead goes first: a rocket without one still
    /// shows where it would have hit.
    pub(crate) fn within(&self, budget: u32) -> Self {
        let blank = Self {
            warhead: Warhead::Blank,
            ..self.clone()
        };
        [self.clone(), blank]
            .into_iter()
            .find(|hardware| hardware.cost() <= budget)
            .unwrap_or(Self::BARE)
    }

    /// What is lacking, if `budget` does not pay for all of it.
    pub(crate) fn shortfall(&self, budget: u32) -> Option<Shortfall> {
        (self.within(budget) != *self).then(|| Shortfall {
            wanted: self.clone(),
            budget,
        })
    }

    /// The smallest rocket of large-ball stars that pays for it. It needs no diamond.
    pub fn recipe(&self) -> Recipe {
        let owed = self.cost() - ROCKET_BUDGET - GUNPOWDER_BUDGET;
        let stars = owed.div_ceil(LARGE_BALL_BUDGET).min(MAX_STARS);
        let owed = owed.saturating_sub(stars * LARGE_BALL_BUDGET);
        Recipe {
            large_ball_stars: stars,
            twinkles: owed.div_ceil(TWINKLE_BUDGET),
        }
    }
}

impl fmt::Display for Hardware {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let seeker = if self.seeker.is_some() { "a" } else { "no" };
        write!(formatter, "{} warhead and {seeker} seeker", self.warhead)
    }
}

/// A firework rocket of one paper, one gunpowder and some stars.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Recipe {
    /// Stars crafted with a fire charge.
    pub large_ball_stars: u32,
    /// How many of them are also crafted with glowstone dust.
    pub twinkles: u32,
}

impl Recipe {
    /// The budget that the mod gives this rocket.
    pub fn budget(self) -> u32 {
        let stars = self.large_ball_stars * LARGE_BALL_BUDGET + self.twinkles * TWINKLE_BUDGET;
        ROCKET_BUDGET + GUNPOWDER_BUDGET + stars
    }
}

impl fmt::Display for Recipe {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let stars = self.large_ball_stars;
        let plural = if stars == 1 { "" } else { "s" };
        write!(
            formatter,
            "1 paper, 1 gunpowder and {stars} large-ball star{plural} (fire charge)"
        )?;
        if self.twinkles > 0 {
            write!(
                formatter,
                ", {} of them with twinkle (glowstone dust)",
                self.twinkles
            )?;
        }
        Ok(())
    }
}

/// A rocket cannot pay for what its program asks. Displayed, it says what to add.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Shortfall {
    /// What the program asks for.
    pub wanted: Hardware,
    /// What the rocket can pay.
    pub budget: u32,
}

impl fmt::Display for Shortfall {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { wanted, budget } = self;
        let loss = if wanted.seeker.is_some() && wanted.within(*budget).seeker.is_none() {
            "the rocket has no seeker and is disarmed"
        } else {
            "the warhead becomes a blank"
        };
        write!(
            formatter,
            "{loss}, because a {wanted} cost {}, but the budget is {budget}: add a diamond to one star, or craft {}",
            wanted.cost(),
            wanted.recipe()
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn hardware(warhead: Warhead, seeker: bool) -> Hardware {
        let seeker = seeker.then(String::new);
        Hardware { warhead, seeker }
    }

    #[test]
    fn every_choice_has_a_recipe_that_fits_a_crafting_table() {
        for (wanted, cost, stars, twinkles, budget) in [
            (hardware(Warhead::Blank, false), 150, 1, 0, 180),
            (hardware(Warhead::Tnt, false), 650, 5, 0, 744),
            (hardware(Warhead::Blank, true), 650, 5, 0, 744),
            (hardware(Warhead::Tnt, true), 1150, 7, 5, 1176),
        ] {
            let recipe = wanted.recipe();
            assert_eq!((wanted.cost(), recipe.budget()), (cost, budget));
            assert_eq!(
                (recipe.large_ball_stars, recipe.twinkles),
                (stars, twinkles)
            );
        }
    }

    #[test]
    fn the_warhead_is_given_up_before_the_seeker() {
        let wanted = hardware(Warhead::Tnt, true);
        assert_eq!(wanted.within(1150), wanted);
        assert_eq!(wanted.within(1149), hardware(Warhead::Blank, true));
        assert_eq!(wanted.within(649), Hardware::BARE);
    }
}

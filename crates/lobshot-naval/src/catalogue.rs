//! Ships and battles as data.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{Error, within};

const VERSION: u32 = 1;
/// The most ships in one battle.
pub const MAX_SHIPS: usize = 10_000;
/// The most turrets on one ship, and the most funnels.
pub const MAX_PARTS: usize = 16;

/// Classes of ship, and battles between them.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Catalogue {
    /// The version of the format.
    pub version: u32,
    /// The classes, by name.
    pub classes: BTreeMap<String, Class>,
    /// The battles, in the order of a menu.
    pub battles: Vec<Scenario>,
}

/// A class of ship.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Class {
    /// What players are told it is, such as "cruiser".
    pub kind: String,
    /// In metres.
    pub length: f64,
    /// The greatest width, in metres.
    pub beam: f64,
    /// Metres above the water.
    pub deck_height: f64,
    /// In metres a second.
    pub top_speed: f64,
    /// Degrees a second, at top speed and full rudder.
    pub turn_rate_deg: f64,
    /// The damage that sinks it.
    pub strength: f64,
    /// The damage that wrecks a turret. Other parts are measured by it.
    pub part_strength: f64,
    /// The `pierce` that a square hit on its side needs.
    pub armour: f64,
    /// The distance that its captain likes to fight at, in metres.
    pub fighting_range: f64,
    /// The gun of every turret.
    pub gun: GunData,
    /// From bow to stern.
    pub turrets: Vec<TurretPlace>,
    /// The tower that it is steered from.
    pub bridge: House,
    /// From bow to stern.
    pub funnels: Vec<House>,
}

/// A class's gun.
#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct GunData {
    /// The shell's, in metres a second.
    pub speed: f64,
    /// Of a shell that pierces.
    pub damage: f64,
    /// The armour that a square hit goes through.
    pub pierce: f64,
    /// From pivot to muzzle, in metres.
    pub barrel: f64,
    /// The turret's width, in metres.
    pub size: f64,
    /// Degrees a second.
    pub traverse_rate_deg: f64,
    /// Degrees a second.
    pub elevation_rate_deg: f64,
}

/// A turret on the centre line.
#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct TurretPlace {
    /// The pivot: metres forward of the middle, and above the water.
    pub at: [f64; 2],
    /// Where it points at rest.
    pub facing: Facing,
}

/// A turret's rest direction.
#[derive(Clone, Copy, Debug, Deserialize, Serialize, PartialEq, Eq)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Facing {
    /// Over the bow.
    Fore,
    /// Over the stern.
    Aft,
}

/// Something that stands on the deck, on the centre line.
#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct House {
    /// Metres forward of the middle.
    pub at: f64,
    /// Length, height and width, in metres.
    pub size: [f64; 3],
}

/// How a battle begins.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Scenario {
    /// For programs and links.
    pub name: String,
    /// For players.
    pub title: String,
    /// One sentence for a menu.
    pub summary: String,
    /// The first is the player's.
    pub friends: Vec<Start>,
    /// The ships to sink.
    pub enemies: Vec<Start>,
    /// How well they aim.
    #[serde(default)]
    pub scatter_deg: Scatter,
}

/// The scatter of the enemies' guns at each difficulty, in degrees.
#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Scatter {
    /// On Easy.
    pub easy: f64,
    /// On Normal.
    pub normal: f64,
    /// On Hard.
    pub hard: f64,
}

impl Default for Scatter {
    fn default() -> Self {
        Self {
            easy: 1.0,
            normal: 0.5,
            hard: 0.2,
        }
    }
}

/// A ship at the start of a battle.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Start {
    /// The ship's own name.
    pub name: String,
    /// One of the catalogue's classes.
    pub class: String,
    /// Metres east and north.
    pub at: [f64; 2],
    /// Degrees clockwise from north.
    pub course_deg: f64,
}

impl Catalogue {
    /// The game's own ships and battles.
    pub fn built_in() -> Result<Self, Error> {
        Self::parse(include_str!("../data/catalogue.toml"))
    }

    /// Reads and checks a catalogue written in TOML.
    pub fn parse(text: &str) -> Result<Self, Error> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }
        // The version comes first, as a newer file may have any shape.
        let Versioned { version } = toml::from_str(text)?;
        if version != VERSION {
            let reads = format!("this lobshot reads version {VERSION}");
            return Err(Error::Invalid(format!(
                "the catalogue has version {version}; {reads}"
            )));
        }
        let catalogue: Self = toml::from_str(text)?;
        catalogue.check()?;
        Ok(catalogue)
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        let place =
            |kind: &str, name: &str, error| Error::Invalid(format!("{kind} `{name}`: {error}"));
        for (name, class) in &self.classes {
            class.check().map_err(|error| place("class", name, error))?;
        }
        self.battles.iter().try_for_each(|battle| {
            let checked = battle.check(self);
            checked.map_err(|error| place("battle", &battle.name, error))
        })
    }
}

impl Class {
    fn check(&self) -> Result<(), Error> {
        let (gun, half, most_parts) = (&self.gun, self.length / 2.0, MAX_PARTS as f64);
        let mut ranges = vec![
            ("length", self.length, 10.0, 500.0),
            ("beam", self.beam, 1.0, self.length),
            ("deck_height", self.deck_height, 1.0, 50.0),
            ("top_speed", self.top_speed, 1.0, 100.0),
            ("turn_rate_deg", self.turn_rate_deg, 0.0, 45.0),
            ("strength", self.strength, 1.0, 1e9),
            ("part_strength", self.part_strength, 1.0, 1e9),
            ("armour", self.armour, 0.0, 100.0),
            ("fighting_range", self.fighting_range, 1.0, 1e5),
            ("gun.speed", gun.speed, 50.0, 1e5),
            ("gun.damage", gun.damage, 0.0, 1e9),
            ("gun.pierce", gun.pierce, 0.0, 100.0),
            ("gun.barrel", gun.barrel, 0.0, 50.0),
            ("gun.size", gun.size, 1.0, 50.0),
            ("gun.traverse_rate_deg", gun.traverse_rate_deg, 0.1, 1e4),
            ("gun.elevation_rate_deg", gun.elevation_rate_deg, 0.1, 1e4),
            (
                "the number of turrets",
                self.turrets.len() as f64,
                0.0,
                most_parts,
            ),
            (
                "the number of funnels",
                self.funnels.len() as f64,
                0.0,
                most_parts,
            ),
        ];
        for TurretPlace { at, .. } in &self.turrets {
            ranges.push(("a turret's place", at[0], -half, half));
            ranges.push(("a turret's height", at[1], self.deck_height, 100.0));
        }
        for house in self.funnels.iter().chain([&self.bridge]) {
            ranges.push(("the place of a bridge or funnel", house.at, -half, half));
            ranges.extend(
                house
                    .size
                    .map(|size| ("the size of a bridge or funnel", size, 1.0, 100.0)),
            );
        }
        let mut ranges = ranges.into_iter();
        ranges.try_for_each(|(name, value, least, most)| within(name, value, least, most).map(drop))
    }
}

impl Scenario {
    fn check(&self, catalogue: &Catalogue) -> Result<(), Error> {
        let (friends, enemies) = (self.friends.len() as f64, self.enemies.len() as f64);
        within(
            "the number of friends",
            friends,
            1.0,
            MAX_SHIPS as f64 - 1.0,
        )?;
        within(
            "the number of enemies",
            enemies,
            1.0,
            MAX_SHIPS as f64 - friends,
        )?;
        let Scatter { easy, normal, hard } = self.scatter_deg;
        for scatter_deg in [easy, normal, hard] {
            within("scatter_deg", scatter_deg, 0.0, 10.0)?;
        }
        for Start {
            class,
            at,
            course_deg,
            ..
        } in self.friends.iter().chain(&self.enemies)
        {
            if !catalogue.classes.contains_key(class) {
                return Err(Error::Invalid(format!("there is no class `{class}`")));
            }
            within("a ship's place", at[0], -1e6, 1e6)?;
            within("a ship's place", at[1], -1e6, 1e6)?;
            within("course_deg", *course_deg, -360.0, 360.0)?;
        }
        Ok(())
    }
}

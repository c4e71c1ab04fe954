//! What hits do to a ship: wrecked parts, fires, flooding and sinking.

use lobshot::Random;
use serde::Serialize;

use crate::STEP;
use crate::catalogue::{Class, GunData};
use crate::design::{Design, PartKind};
use crate::sweep::Strike;

/// A shell that meets armour at less than this sine, about 12°, glances off.
const GLANCING: f64 = 0.2;
/// Decks and roofs have this share of a side's armour.
const DECK_ARMOUR: f64 = 0.7;
/// A shell that comes down through a deck bursts deep inside, and does this many times the damage.
const PLUNGE: f64 = 2.0;
const FIRE_SECONDS: f64 = 20.0;
const FIRE_DAMAGE_PER_SECOND: f64 = 0.7;
/// A side that is pierced below this share of the deck's height leaks.
const WATERLINE: f64 = 0.45;
/// The water that a leak lets in before it is plugged, as damage for each of the shell's.
const LEAK: f64 = 3.0;
const LEAK_SECONDS: f64 = 10.0;
/// The share of the water that sinks a ship which its pumps clear in a second.
const PUMPING: f64 = 0.001;
const REPAIR_SECONDS: f64 = 45.0;
const REPAIRED_HEALTH: f64 = 0.5;
/// What is left of speed or steering when the engine or the rudder is wrecked.
const CRIPPLED: f64 = 0.35;
const SINKING_SECONDS: f64 = 14.0;

/// How well a shell struck.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Blow {
    /// Too shallow: a tenth of the damage.
    Ricochet,
    /// It burst on the armour: two fifths of the damage.
    Dent,
    /// It went through.
    Pierce,
}

impl PartKind {
    /// As multiples: of the class's armour, of the damage to the whole ship, of the class's part
    /// strength; and the chance that a shell which bursts starts a fire.
    fn traits(self) -> [f64; 4] {
        match self {
            Self::Turret => [1.1, 0.7, 1.0, 0.1],
            Self::Hull => [1.0, 1.0, 4.0, 0.1],
            Self::Engine => [1.2, 1.4, 2.5, 0.2],
            Self::Rudder => [0.6, 0.8, 1.2, 0.1],
            Self::Bridge | Self::Funnel => [0.0, 0.6, 2.0, 0.4],
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Condition {
    /// From 1 down to 0, which is wrecked.
    pub health: f64,
    /// Seconds left.
    pub burning: f64,
    pub repairing: f64,
}

#[derive(Clone, Debug)]
pub(crate) struct Damage {
    /// From 1 down to 0, where it sinks.
    pub hull: f64,
    pub parts: Vec<Condition>,
    engine: usize,
    rudder: usize,
    /// To port and to starboard: the water aboard, and what is still to come in. It sinks at 1.
    water: [f64; 2],
    leaks: [f64; 2],
    /// From 0, afloat, to 1, gone.
    pub sinking: f64,
}

/// What one shell did.
pub(crate) struct Harm {
    pub blow: Blow,
    pub damage: f64,
    pub wrecks: bool,
    pub ignites: bool,
    pub floods: bool,
}

impl Damage {
    pub fn new(design: &Design) -> Self {
        let sound = Condition {
            health: 1.0,
            burning: 0.0,
            repairing: 0.0,
        };
        let find = |kind| design.parts.iter().position(|part| part.kind == kind);
        Self {
            hull: 1.0,
            parts: vec![sound; design.parts.len()],
            engine: find(PartKind::Engine).unwrap_or_default(),
            rudder: find(PartKind::Rudder).unwrap_or_default(),
            water: [0.0; 2],
            leaks: [0.0; 2],
            sinking: 0.0,
        }
    }

    pub fn suffer(
        &mut self,
        design: &Design,
        gun: &GunData,
        strike: &Strike,
        random: &mut Random,
    ) -> Harm {
        let (class, kind) = (&design.class, design.parts[strike.part].kind);
        let [armour, vital, strength, fire_chance] = kind.traits();
        let armour = armour
            * class.armour
            * if strike.is_from_above {
                DECK_ARMOUR
            } else {
                1.0
            };
        let is_hull = matches!(kind, PartKind::Hull | PartKind::Engine | PartKind::Rudder);
        let (blow, share) = match strike.squareness {
            squareness if armour > 0.0 && squareness < GLANCING => (Blow::Ricochet, 0.1),
            squareness if squareness * gun.pierce < armour => (Blow::Dent, 0.4),
            _ if is_hull && strike.is_from_above => (Blow::Pierce, PLUNGE),
            _ => (Blow::Pierce, 1.0),
        };
        let (force, part) = (gun.damage * share, &mut self.parts[strike.part]);
        let was_sound = part.health > 0.0;
        part.health = (part.health - force / (strength * class.part_strength)).max(0.0);
        let wrecks = was_sound && part.health == 0.0;
        if wrecks {
            part.repairing = REPAIR_SECONDS;
        }
        let ignites = blow != Blow::Ricochet && random.unit() < fire_chance;
        if ignites {
            part.burning = FIRE_SECONDS;
        }
        let floods = blow == Blow::Pierce && strike.point.y < WATERLINE * class.deck_height;
        if floods {
            self.leaks[usize::from(strike.point.z > 0.0)] += LEAK * force / class.strength;
        }
        let damage = force * vital;
        self.hull = (self.hull - damage / class.strength).max(0.0);
        Harm {
            blow,
            damage,
            wrecks,
            ignites,
            floods,
        }
    }

    /// Takes a step, and tells whether the ship begins to sink in it.
    pub fn step(&mut self, class: &Class) -> bool {
        if !self.is_afloat() {
            self.sinking = (self.sinking + STEP / SINKING_SECONDS).min(1.0);
            return false;
        }
        for part in &mut self.parts {
            if part.burning > 0.0 {
                part.burning -= STEP;
                self.hull = (self.hull - FIRE_DAMAGE_PER_SECOND * STEP / class.strength).max(0.0);
            }
            if part.health == 0.0 {
                part.repairing -= STEP;
                part.health = if part.repairing > 0.0 {
                    0.0
                } else {
                    REPAIRED_HEALTH
                };
            }
        }
        for (water, leak) in self.water.iter_mut().zip(&mut self.leaks) {
            let inflow = *leak * STEP / LEAK_SECONDS;
            *leak -= inflow;
            *water = (*water + inflow - PUMPING * STEP).max(0.0);
        }
        let is_lost = self.hull == 0.0 || self.flooding() >= 1.0;
        self.sinking = if is_lost { STEP / SINKING_SECONDS } else { 0.0 };
        is_lost
    }

    pub fn is_afloat(&self) -> bool {
        self.sinking == 0.0
    }

    pub fn flooding(&self) -> f64 {
        (self.water[0] + self.water[1]).min(1.0)
    }

    /// The share of its top speed that the ship can make.
    pub fn power(&self) -> f64 {
        self.working(self.engine) * (1.0 - 0.3 * self.flooding())
    }

    /// The share of its turning rate that the ship has.
    pub fn steering(&self) -> f64 {
        self.working(self.rudder)
    }

    fn working(&self, part: usize) -> f64 {
        match self.is_afloat() {
            true => CRIPPLED + (1.0 - CRIPPLED) * (2.0 * self.parts[part].health).min(1.0),
            false => 0.0,
        }
    }

    /// Degrees to starboard. It stays within what the guns can depress until the ship sinks.
    pub fn list_deg(&self) -> f64 {
        let lopsided = self.water[1] - self.water[0];
        9.0 * (2.0 * lopsided).clamp(-1.0, 1.0) + (55.0 * self.sinking).copysign(lopsided)
    }

    /// Degrees bow up: a ship goes down by the stern.
    pub fn trim_deg(&self) -> f64 {
        32.0 * self.sinking * self.sinking
    }

    /// Metres below its proper waterline.
    pub fn settling(&self, class: &Class) -> f64 {
        let plunge = 0.08 * self.sinking + 0.32 * self.sinking * self.sinking * self.sinking;
        0.3 * class.deck_height * self.flooding() + plunge * class.length
    }
}

#[cfg(test)]
mod tests {
    use glam::DVec3;

    use super::*;
    use crate::Catalogue;

    struct Trial {
        design: Design,
        damage: Damage,
        random: Random,
    }

    impl Trial {
        fn new() -> Self {
            let design = Design::new(&Catalogue::built_in().unwrap().classes["heron"]).unwrap();
            Self {
                damage: Damage::new(&design),
                design,
                random: Random::new(1),
            }
        }

        fn hit(&mut self, kind: PartKind, height: f64, squareness: f64) -> Harm {
            let strike = Strike {
                part: self
                    .design
                    .parts
                    .iter()
                    .position(|part| part.kind == kind)
                    .unwrap(),
                fraction: 0.0,
                point: DVec3::new(0.0, height, 10.0),
                is_from_above: height == self.design.class.deck_height,
                squareness,
            };
            self.damage.suffer(
                &self.design,
                &self.design.class.gun,
                &strike,
                &mut self.random,
            )
        }

        fn wait(&mut self, seconds: u32) {
            (0..seconds * 60).for_each(|_| _ = self.damage.step(&self.design.class));
        }
    }

    #[test]
    fn damage_depends_on_where_and_how_steeply() {
        for (kind, height, squareness, blow, share) in [
            (PartKind::Hull, 5.0, 0.1, Blow::Ricochet, 0.1),
            (PartKind::Hull, 5.0, 0.45, Blow::Dent, 0.4),
            (PartKind::Hull, 5.0, 0.9, Blow::Pierce, 1.0),
            (PartKind::Hull, 7.0, 0.45, Blow::Pierce, 2.0),
            (PartKind::Engine, 5.0, 0.9, Blow::Pierce, 1.4),
            (PartKind::Funnel, 12.0, 0.1, Blow::Pierce, 0.6),
        ] {
            let mut trial = Trial::new();
            let harm = trial.hit(kind, height, squareness);
            assert_eq!((harm.blow, harm.floods), (blow, false));
            assert!((harm.damage / trial.design.class.gun.damage - share).abs() < 1e-12);
        }
    }

    #[test]
    fn wrecked_engines_and_rudders_cripple_until_they_are_repaired() {
        let mut trial = Trial::new();
        while !trial.hit(PartKind::Engine, 5.0, 1.0).wrecks {}
        assert_eq!(
            (trial.damage.power(), trial.damage.steering()),
            (CRIPPLED, 1.0)
        );
        while !trial.hit(PartKind::Rudder, 5.0, 1.0).wrecks {}
        trial.wait(44);
        assert_eq!(trial.damage.steering(), CRIPPLED);
        trial.wait(2);
        assert_eq!((trial.damage.power(), trial.damage.steering()), (1.0, 1.0));
    }

    #[test]
    fn a_fire_does_damage_and_burns_out() {
        let mut trial = Trial::new();
        while !trial.hit(PartKind::Bridge, 12.0, 1.0).ignites {}
        let before = trial.damage.hull;
        trial.wait(60);
        let burnt = (before - trial.damage.hull) * trial.design.class.strength;
        assert!((burnt - 14.0).abs() < 0.1, "{burnt}");
    }

    #[test]
    fn holes_at_the_waterline_make_it_list_and_then_sink() {
        let mut trial = Trial::new();
        assert!(trial.hit(PartKind::Hull, 1.0, 1.0).floods);
        trial.wait(15);
        assert!(trial.damage.list_deg() > 0.3 && trial.damage.is_afloat());
        (0..19).for_each(|_| _ = trial.hit(PartKind::Hull, 1.0, 1.0));
        trial.wait(60);
        assert!(trial.damage.hull > 0.3 && trial.damage.sinking == 1.0);
    }
}

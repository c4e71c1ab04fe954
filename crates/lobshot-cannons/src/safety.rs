//! What a big cannon's build stands, and what a load demands of a build that is not fully given.
//!
//! A cannon stands the lesser of its material's and its breech's strength, less the material's
//! penalty if it is welded. Every pair of material and breech that fits what the player gave is
//! judged, and the pairs that pass become the load's [`Need`]s.

use std::fmt;

use serde::Serialize;

use crate::cannon::{Cannon, Weapon};
use crate::version::ModVersion;
use crate::world::{Material, Strength, World};

/// What closes the back of a big cannon.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Breech {
    /// The strongest, and the slowest to open.
    Screw,
    /// Opened by a shaft.
    Sliding,
    /// Opened by hand or by a mechanical arm.
    QuickFiring,
}

impl Breech {
    /// Every kind, strongest first.
    pub const ALL: [Self; 3] = [Self::Screw, Self::Sliding, Self::QuickFiring];

    /// Its name in flags and files.
    pub fn name(self) -> &'static str {
        match self {
            Self::Screw => "screw",
            Self::Sliding => "sliding",
            Self::QuickFiring => "quick_firing",
        }
    }
}

/// What the player has said about how a big cannon is built.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Build {
    /// The id of its material.
    pub material: Option<String>,
    /// Its breech.
    pub breech: Option<Breech>,
    /// Whether any of its blocks were joined with the welder.
    pub welded: bool,
}

/// One way for a build to be safe with a load. An empty list allows anything that fits what the
/// player gave.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Need {
    /// The ids of the materials that do, weakest first.
    pub materials: Vec<String>,
    /// The breeches that do, strongest first.
    pub breeches: Vec<Breech>,
    /// The release of the mod from which that is so, if the server's may be older.
    #[cfg_attr(feature = "schema", schemars(with = "Option<String>"))]
    pub least_version: Option<ModVersion>,
}

/// What may go wrong with a load in every build that fits what the player gave.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Hazard {
    /// The cannon may burst.
    Burst {
        /// The most charges that it stands.
        safe_charges: u32,
    },
    /// The shell may stick in the bore.
    Jam {
        /// The most barrels that this load is sure to clear, if any length is safe.
        safe_barrels: Option<u32>,
    },
    /// The shell shatters.
    Shatter {
        /// The greatest speed that it stands, in blocks per tick.
        safe_speed: f64,
    },
    /// No cannon takes this much of the propellant: a second cartridge wrecks it outright.
    Surplus {
        /// The most charges or cartridge levels in one load.
        most_charges: u32,
    },
    /// The first charge is damp, and does not ignite.
    Damp,
    /// A cannon that holds the load is longer than the server allows.
    TooLong {
        /// The blocks that it would have, breech included.
        blocks: u32,
        /// The most that the server allows.
        limit: u32,
    },
}

impl Hazard {
    /// What happens, as a name for programs and a verb that follows "may".
    pub fn name(&self) -> &'static str {
        match self {
            Self::Burst { .. } | Self::Surplus { .. } => "burst",
            Self::Jam { .. } => "jam",
            Self::Shatter { .. } => "shatter",
            Self::Damp => "misfire",
            Self::TooLong { .. } => "overflow",
        }
    }
}

/// Why a cannon cannot exist as it was described.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Flaw {
    /// It is longer than the server's config allows.
    TooLong {
        /// The most blocks that the server allows.
        limit: u32,
    },
    /// The server has no such breech of that material.
    NoSuchBreech {
        /// The breech that was given.
        breech: Breech,
        /// Those that the material has.
        others: Vec<Breech>,
    },
}

impl fmt::Display for Flaw {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooLong { limit } => write!(
                out,
                "that server allows {limit} blocks in a cannon (`maxCannonLength`), and this one is longer"
            ),
            Self::NoSuchBreech { breech, others } => {
                let names: Vec<&str> = others.iter().map(|other| other.name()).collect();
                let has = match names.join(", ") {
                    names if names.is_empty() => "a closed end".to_owned(),
                    names => names,
                };
                let breech = breech.name();
                write!(
                    out,
                    "the mod has no {breech} breech for this cannon, only: {has}. If an add-on brings one, give its jar as a datapack"
                )
            }
        }
    }
}

/// A material with one of its breeches: a big cannon that a server can build.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Make {
    pub id: String,
    pub material: Material,
    /// `None` for a material that has only a closed end.
    pub breech: Option<Breech>,
    /// The lesser of the two strengths.
    strength: Strength,
}

impl World {
    /// Every big cannon that can be built, weakest material first.
    pub(crate) fn makes(&self) -> Vec<Make> {
        let mut makes = Vec::new();
        for (id, &material) in self.materials_by_strength() {
            let make = |breech, strength| Make {
                id: id.to_owned(),
                material,
                breech,
                strength: material.strength.min(strength),
            };
            // The mod takes a breech that no file mentions to be as strong as its material, and
            // only an add-on knows which breeches it has.
            let unlisted = id.contains(':').then_some(material.strength);
            let before = makes.len();
            makes.extend(Breech::ALL.into_iter().filter_map(|breech| {
                let listed = self.breeches.get(&(id.to_owned(), breech)).copied();
                Some(make(Some(breech), listed.or(unlisted)?))
            }));
            if makes.len() == before {
                makes.push(make(None, material.strength));
            }
        }
        makes
    }
}

/// What the builds that fit a description make of one load.
pub(crate) struct Verdict<'a> {
    pub hazards: Vec<Hazard>,
    pub needs: Vec<Need>,
    /// The makes that the needs allow.
    pub sound: Vec<&'a Make>,
}

impl Cannon {
    /// Why it cannot exist, if it cannot. Only the limit in a server's own config rules out a
    /// length.
    pub fn flaw(&self) -> Option<Flaw> {
        if let Some(limit) = self.config.max_length.filter(|&most| self.length > most) {
            return Some(Flaw::TooLong { limit });
        }
        let breech = self.build.breech?;
        let is_big = matches!(self.weapon, Weapon::BigCannon { .. });
        (is_big && self.possible_makes().is_empty()).then(|| {
            let of_material = self.makes.iter().filter(|make| self.has_material(make));
            let of_material: Vec<_> = of_material.map(|make| make.breech).collect();
            let mut others = Breech::ALL.to_vec();
            others.retain(|other| of_material.contains(&Some(*other)));
            Flaw::NoSuchBreech { breech, others }
        })
    }

    fn has_material(&self, make: &Make) -> bool {
        match &self.build.material {
            Some(id) => *id == make.id,
            // Nobody aims a cannon that stands no charge, so logs are not worth a condition.
            None => make.strength.charges > 0.0,
        }
    }

    /// The makes that fit what the player gave.
    pub(crate) fn possible_makes(&self) -> Vec<&Make> {
        let breech = self.build.breech;
        (self.makes.iter())
            .filter(|make| self.has_material(make) && (breech.is_none() || breech == make.breech))
            .collect()
    }

    /// The stress that `make` stands, in powder charges.
    fn strength_of(&self, make: &Make) -> Strength {
        if !self.config.can_burst() {
            Strength::of(f64::INFINITY)
        } else if self.build.welded {
            make.strength.less(make.material.weld_penalty)
        } else {
            make.strength
        }
    }

    /// The stress that the strongest make of any material stands, in powder charges.
    pub(crate) fn greatest_strength(&self) -> f64 {
        let strengths = self.makes.iter().map(|make| self.strength_of(make).charges);
        strengths.fold(0.0, f64::max)
    }

    /// Judges `charges` of `stress_each`, which drive the shell at `speed` through `barrels`.
    pub(crate) fn judge(
        &self,
        charges: u32,
        stress_each: f64,
        speed: f64,
        barrels: u32,
    ) -> Verdict<'_> {
        // The mod adds stress up in single precision, which decides a load right at the limit.
        let stress_of =
            |charges| f64::from((0..charges).fold(0.0, |sum, _| sum + stress_each as f32));
        let stress = stress_of(charges);
        let possible = self.possible_makes();
        let mut hazards = Vec::new();

        let mut sound = possible.clone();
        if !keep_if_any(&mut sound, |make| stress <= self.strength_of(make).charges) {
            let strengths = possible.iter().map(|make| self.strength_of(make).charges);
            let most = strengths.fold(0.0, f64::max);
            let safe_charges = (0..charges).rfind(|&fewer| stress_of(fewer) <= most);
            hazards.push(Hazard::Burst {
                safe_charges: safe_charges.unwrap_or(0),
            });
        }
        let may_jam = self.config.can_jam() && self.shell.can_jam;
        if speed <= 0.0 || !self.config.failure_disabled && speed < self.shell.least_power {
            hazards.push(Hazard::Jam { safe_barrels: None });
        } else if may_jam && !keep_if_any(&mut sound, |make| make.material.clears(speed, barrels)) {
            let safe = sound.iter().map(|make| make.material.safe_barrels(speed));
            hazards.push(Hazard::Jam {
                safe_barrels: safe.max().flatten(),
            });
        }

        let bursts = matches!(hazards.first(), Some(Hazard::Burst { .. }));
        Verdict {
            hazards,
            needs: if bursts {
                Vec::new()
            } else {
                self.needs(&possible, &sound, stress)
            },
            sound,
        }
    }

    /// The `sound` makes among the `possible` ones, in as few alternatives as say it exactly.
    fn needs(&self, possible: &[&Make], sound: &[&Make], stress: f64) -> Vec<Need> {
        let doubtful = self.release.may_predate_stronger_steel();
        let (newer, any): (Vec<&Make>, Vec<&Make>) = (sound.iter())
            .partition(|make| doubtful && stress > self.strength_of(make).before_5_11);
        let mut needs = alternatives(possible, &any, &any, None);
        needs.extend(alternatives(
            possible,
            &newer,
            sound,
            Some(ModVersion::V5_11_2),
        ));
        needs.retain(|need| {
            !need.materials.is_empty() || !need.breeches.is_empty() || need.least_version.is_some()
        });
        needs
    }
}

/// Narrows `makes` to those that pass, unless none does.
fn keep_if_any(makes: &mut Vec<&Make>, passes: impl Fn(&Make) -> bool) -> bool {
    let any = makes.iter().any(|make| passes(make));
    if any {
        makes.retain(|make| passes(make));
    }
    any
}

/// Needs that cover the `wanted` makes, and admit no `possible` make that is not `allowed`.
fn alternatives(
    possible: &[&Make],
    wanted: &[&Make],
    allowed: &[&Make],
    least_version: Option<ModVersion>,
) -> Vec<Need> {
    let has_id = |group: &[&Make], id: &str| group.iter().any(|make| make.id == id);
    let has_breech = |group: &[&Make], breech| group.iter().any(|make| make.breech == breech);
    // The makes of a group's materials that are not safe, and which its breeches must rule out.
    let unsound = |group: &[&Make]| -> Vec<Option<Breech>> {
        let outside = |make: &&&Make| has_id(group, &make.id) && !allowed.contains(make);
        let makes = possible.iter().filter(outside);
        makes.map(|make| make.breech).collect()
    };
    let mut groups = Vec::<Vec<&Make>>::new();
    for of_material in wanted.chunk_by(|one, next| one.id == next.id) {
        let joins = |group: &&mut Vec<&Make>| {
            let joined = [&group[..], of_material].concat();
            let unsound = unsound(&joined);
            unsound.is_empty()
                || !has_breech(&joined, None)
                    && !unsound.iter().any(|&breech| has_breech(&joined, breech))
        };
        match groups.iter_mut().find(joins) {
            Some(group) => group.extend(of_material),
            None => groups.push(of_material.to_vec()),
        }
    }
    let need = |group: &Vec<&Make>| {
        let mut materials: Vec<String> = group.iter().map(|make| make.id.clone()).collect();
        materials.dedup();
        if possible.iter().all(|make| has_id(group, &make.id)) {
            materials.clear();
        }
        let mut breeches = Breech::ALL.to_vec();
        let matters = !unsound(group).is_empty();
        breeches.retain(|&breech| matters && has_breech(group, Some(breech)));
        Need {
            materials,
            breeches,
            least_version,
        }
    };
    groups.iter().map(need).collect()
}

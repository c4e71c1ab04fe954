//! What to build: the cheapest big cannons that safely hit a target.
//!
//! A longer barrel scatters less and reaches a little farther, until the shell may jam in it. So
//! for each material, breech and load, two bisections find the longest safe cannon and then the
//! shortest that is precise enough.

use std::collections::BTreeMap;

use lobshot::{ArcKind, Shooter, State};
use serde::Serialize;

use crate::cannon::{ANGLES, Cannon};
use crate::load::Load;
use crate::safety::Breech;
use crate::scatter::Scatter;
use crate::version::ModVersion;

/// What a cannon must do, in blocks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Goal {
    /// The level distance from the pivot to the target.
    pub range: f64,
    /// The target's height above the pivot.
    pub height: f64,
    /// The most that scatter may put shells from the target, as a root mean square.
    pub within: f64,
}

/// A big cannon to build. Its breech lies just behind the pivot, so that the load starts in the pivot
/// block.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Design {
    /// The id of its material.
    pub material: String,
    /// Its breech, unless the material has only a closed end.
    pub breech: Option<Breech>,
    /// Blocks from the pivot to the muzzle, both included: the chambers and then the barrels.
    pub length: u32,
    /// Chamber blocks, from the pivot on.
    pub chamber_blocks: u32,
    /// Barrel blocks. The shell sits in the first.
    pub barrel_blocks: u32,
    /// Powder charges or cartridge levels.
    pub charges: u32,
    /// The arc that scatters least: `low` or `high`.
    pub arc: &'static str,
    /// That arc's pitch.
    pub pitch: f64,
    /// How far shells stray on that arc.
    pub scatter: Scatter,
    /// Whether they come down at the target. If not, they are still rising or nearly level, and
    /// `miss` holds only for something that stands there.
    pub lands: bool,
    /// The root mean square of their distance from the target.
    pub miss: f64,
    /// The version of the mod from which it is safe, if the server's may be older.
    #[cfg_attr(feature = "schema", schemars(with = "Option<String>"))]
    pub least_version: Option<ModVersion>,
}

impl Design {
    /// Less is cheaper. A design that may be unsafe on an older server comes after all others.
    fn cost(&self) -> (bool, u32, u32) {
        (self.least_version.is_some(), self.length, self.charges)
    }
}

/// Why no cannon meets a goal.
#[derive(Clone, Debug, PartialEq)]
pub enum NoDesign {
    /// No load is safe in any cannon that is allowed.
    Unsafe,
    /// No safe load reaches the target.
    OutOfReach,
    /// Some do, but even this one, the most precise, scatters too widely.
    Scatters(Box<Design>),
}

/// An arc to the target, with the scatter of a launch error of one.
#[derive(Clone, Copy)]
struct Arc {
    kind: ArcKind,
    pitch_deg: f64,
    scatter: Scatter,
    lands: bool,
    miss: f64,
}

/// Tries builds of one cannon against a goal.
struct Search {
    cannon: Cannon,
    goal: Goal,
    /// The tightest arc by charges and length. Material and breech do not change the flight.
    arcs: BTreeMap<(u32, u32), Option<Arc>>,
}

impl Cannon {
    /// The cheapest cannon of each material and breech that meets `goal`: weaker materials first,
    /// then fewer blocks, then fewer charges.
    ///
    /// Each is like this cannon in all that is known of its build, is no longer than it, and fires
    /// `charges` if those are given.
    ///
    /// # Errors
    /// If there is none.
    pub fn designs(&self, goal: Goal, charges: Option<u32>) -> Result<Vec<Design>, NoDesign> {
        // The breech is one more block.
        let room = self.length.min(self.config.length_limit() - 1);
        let mut search = Search {
            cannon: self.clone(),
            goal,
            arcs: BTreeMap::new(),
        };
        (search.cannon.length, search.cannon.barrels) = (room, None);
        let loads = search
            .cannon
            .loads(charges)
            .into_iter()
            .filter_map(|load| load.charges);
        let loads: Vec<u32> = loads
            .filter(|&load| charges.is_none_or(|asked| asked == load))
            .collect();

        let (mut designs, mut why_not) = (Vec::new(), NoDesign::Unsafe);
        for make in self.possible_makes() {
            search.cannon.build.material = Some(make.id.clone());
            search.cannon.build.breech = make.breech;
            let mut cheapest = None::<Design>;
            for &charges in &loads {
                let is_cheaper = |design: &Design| {
                    cheapest
                        .as_ref()
                        .is_none_or(|best| design.cost() < best.cost())
                };
                match search.shortest(charges, room) {
                    Ok(design) if is_cheaper(&design) => cheapest = Some(design),
                    Ok(_) => {}
                    Err(nearer) if nearer.miss() < why_not.miss() => why_not = nearer,
                    Err(_) => {}
                }
            }
            designs.extend(cheapest.map(|design| (make.material.strength.charges, design)));
        }
        let rank = |(strength, design): &(f64, Design)| {
            let (is_doubtful, length, charges) = design.cost();
            // A sliding breech is one casting, and the others take more parts.
            let is_dearer = design.breech != Some(Breech::Sliding);
            (is_doubtful, *strength as u32, length, charges, is_dearer)
        };
        designs.sort_by_key(rank);
        if designs.is_empty() {
            return Err(why_not);
        }
        Ok(designs.into_iter().map(|(_, design)| design).collect())
    }
}

impl NoDesign {
    /// How far the attempt falls short, for telling the nearer of two.
    fn miss(&self) -> f64 {
        match self {
            Self::Unsafe => f64::INFINITY,
            Self::OutOfReach => f64::MAX,
            Self::Scatters(design) => design.miss,
        }
    }
}

impl Search {
    /// The shortest cannon of at most `room` blocks that meets the goal with `charges`.
    fn shortest(&mut self, charges: u32, room: u32) -> Result<Design, NoDesign> {
        // The shell takes a block after the chambers, and the muzzle must stop short of the target.
        let least = self.cannon.load(charges).chambers + 1;
        let distance = libm::hypot(self.goal.range, self.goal.height);
        let lengths: Vec<u32> = (least..=room.min((distance - 2.0) as u32)).collect();
        let safe = lengths.partition_point(|&length| self.load(charges, length).hazards.is_empty());
        let (&longest, shorter) = lengths[..safe].split_last().ok_or(NoDesign::Unsafe)?;
        let mut best = self.design(charges, longest).ok_or(NoDesign::OutOfReach)?;
        if best.miss > self.goal.within {
            return Err(NoDesign::Scatters(Box::new(best)));
        }
        let too_short = shorter.partition_point(|&length| {
            let design = self.design(charges, length);
            design.is_none_or(|design| design.miss > self.goal.within)
        });
        if let Some(design) = shorter
            .get(too_short)
            .and_then(|&length| self.design(charges, length))
        {
            best = design;
        }
        Ok(best)
    }

    fn load(&mut self, charges: u32, length: u32) -> Load {
        self.cannon.length = length;
        self.cannon.load(charges)
    }

    fn design(&mut self, charges: u32, length: u32) -> Option<Design> {
        let load = self.load(charges, length);
        let solve = || tightest_arc(&self.cannon, load.speed, self.goal);
        let arc = (*self.arcs.entry((charges, length)).or_insert_with(solve))?;
        let error = self.cannon.launch_error(&load);
        Some(Design {
            material: self.cannon.build.material.clone().unwrap_or_default(),
            breech: self.cannon.build.breech,
            length,
            chamber_blocks: load.chambers,
            barrel_blocks: length - load.chambers,
            charges,
            arc: arc.kind.name(),
            pitch: arc.pitch_deg,
            scatter: Scatter {
                across: arc.scatter.across * error,
                along: arc.scatter.along.map(|along| along * error),
                vertical: arc.scatter.vertical.map(|vertical| vertical * error),
            },
            lands: arc.lands,
            miss: arc.miss * error,
            least_version: load.needs.iter().find_map(|need| need.least_version),
        })
    }
}

fn tightest_arc(cannon: &Cannon, speed: f64, goal: Goal) -> Option<Arc> {
    let (gun, shooter) = (cannon.gun(speed).ok()?, Shooter::at([0.0; 3]));
    let [x, _, z] = cannon.facing.step().map(|step| step * goal.range);
    let aim = gun.aim(shooter, [x, goal.height, z]);
    let arcs = aim.arcs().filter_map(|(kind, shot)| {
        let flight = gun.flight(shooter, shot.ok()?);
        let (launch, ticks) = (
            State::launch(flight.origin(), flight.velocity()),
            flight.duration(),
        );
        let scatter = Scatter::of(gun.rule(), launch, ticks, speed)?;
        // A shell that is still rising, or nearly level, meets a wall and not the ground.
        let is_falling = flight.state_at(ticks)?.velocity[1] < 0.0;
        let along = scatter.along.filter(|_| is_falling);
        Some(Arc {
            kind,
            pitch_deg: ANGLES.heading(flight.direction()).pitch_deg,
            scatter,
            lands: along.is_some(),
            miss: libm::hypot(scatter.across, along.or(scatter.vertical)?),
        })
    });
    arcs.min_by(|one, other| one.miss.total_cmp(&other.miss))
}

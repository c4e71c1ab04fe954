//! The advice: every way to hit a target, and the one to use.

use std::cmp::Reverse;

use glam::DVec3;
use lobshot::{Aim, ArcKind, Refusal};

use crate::caution::GRAZE_BLOCKS;
use crate::gunner::{Gunner, Loaded};
use crate::load::Load;
use crate::mark::Mark;
use crate::safety::Hazard;
use crate::shot::{Reason, Shot};
use crate::sort;

/// Two misses are alike if they differ by no more than this many blocks, or this share.
pub(crate) const ALIKE_BLOCKS: f64 = 1.0;
pub(crate) const ALIKE_SHARE: f64 = 0.1;

/// How much of the advice is wanted. The best shot is the same in each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// Every load's shots and refusals.
    Everything,
    /// Every load's shots.
    Shots,
    /// The shots and refusals of one load: the best, or else the one that tells why none hits.
    BestLoad,
}

/// A load, or one of its arcs, that does not hit.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Refused<'a> {
    /// The load.
    pub loaded: &'a Loaded,
    /// The arc; `None` if the load has none.
    pub arc: Option<ArcKind>,
    /// Why not.
    pub reason: Reason,
}

/// What hits a target, and what does not.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Advice<'a> {
    /// The point aimed at, which for a timed burst lies above the target.
    pub aim_point: [f64; 3],
    /// In order of flight time.
    pub shots: Vec<Shot<'a>>,
    /// The weakest load first.
    pub refused: Vec<Refused<'a>>,
    /// If the load that was ordered has no shot: the weakest safe one that has.
    pub instead: Option<&'a Loaded>,
    /// The place in `shots` of the best one, which is unsafe only if they all are.
    pub leading: Option<usize>,
    /// The same, unless that load is unsafe.
    pub recommended: Option<usize>,
}

impl<'a> Advice<'a> {
    /// The best shot, even if its load is unsafe.
    pub fn leading_shot(&self) -> Option<&Shot<'a>> {
        self.shots.get(self.leading?)
    }

    /// The place in `refused` of the one that best explains why nothing hits: of each load's first
    /// arc, the one that gets nearest before something stops it, or else the strongest load's. A
    /// load that may jam is quoted only if none is safe, and one that wrecks the cannon last of all.
    pub fn telling_refusal(&self) -> Option<usize> {
        let is_first = |&index: &usize| {
            index == 0 || self.refused[index - 1].loaded.index != self.refused[index].loaded.index
        };
        let rank = |index: usize| {
            let Refused { loaded, reason, .. } = self.refused[index];
            let short_by = match reason {
                Reason::Stopped { short_by, .. } => short_by,
                _ => f64::INFINITY,
            };
            (Danger::of(&loaded.load), short_by, Reverse(loaded.index))
        };
        let count = if self.shots.is_empty() {
            self.refused.len()
        } else {
            0
        };
        let firsts = (0..count).filter(is_first);
        firsts.reduce(|best, next| if rank(next) < rank(best) { next } else { best })
    }
}

/// What ranks a shot before its miss does. Less is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Standing(Danger, Measured);

impl Standing {
    /// A number that sorts in the same way.
    pub fn place(self) -> u8 {
        3 * self.0 as u8 + self.1 as u8
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Danger {
    None,
    Jam,
    Wreck,
}

impl Danger {
    /// The worst that `load` may do.
    pub fn of(load: &Load) -> Self {
        let danger = |hazard: &Hazard| match hazard {
            Hazard::Jam { .. } => Self::Jam,
            _ => Self::Wreck,
        };
        load.hazards.iter().map(danger).max().unwrap_or(Self::None)
    }
}

/// What a shot shares with one whose landing was measured.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Measured {
    ArcAndLoad,
    Arc,
    Nothing,
}

impl Gunner {
    /// Finds the shots that hit `target`, and ranks them.
    ///
    /// Safe loads come first and then, while there are few landings, the arcs and loads that those
    /// measured. Of the rest, the best has the least expected miss. When misses are alike, it has
    /// the fewest charges, and then the shortest flight. A shell that does not come down at the
    /// target never displaces a weaker load that passes nearer.
    pub fn advise(&self, target: &Mark, scope: Scope) -> Advice<'_> {
        let mark = &self.aim_point(target);
        let mut advice = Advice {
            aim_point: mark.position(),
            shots: Vec::with_capacity(2),
            ..Advice::default()
        };
        let in_order = || self.order.iter().map(|&index| &self.loads[index]);
        // Of the loads that fall short, only the strongest is quoted, so the others need not be asked.
        let strongest = self.strongest().map(|loaded| loaded.index);
        let is_worth_trying = |loaded: &&Loaded| {
            scope != Scope::BestLoad
                || strongest == Some(loaded.index)
                || self.short_by(loaded, mark).is_none()
        };
        for loaded in in_order()
            .filter(|loaded| loaded.wanted)
            .filter(is_worth_trying)
        {
            let is_beaten = |best: &Shot| self.cannot_beat(loaded, best, mark);
            if scope == Scope::BestLoad && advice.leading_shot().is_some_and(is_beaten) {
                break;
            }
            self.try_load(loaded, mark, scope, &mut advice);
            advice.leading = self.best(&advice.shots);
        }
        // The best is the best of all loads, also where only one is kept.
        let identity = |shot: &Shot| (shot.loaded.index, shot.arc);
        let best = advice.leading_shot().map(identity);
        match scope {
            Scope::Everything => {}
            Scope::Shots => advice.refused.clear(),
            Scope::BestLoad => self.keep_one_load(mark, &mut advice),
        }
        if advice.shots.is_empty() && scope != Scope::Shots {
            let mut others = in_order()
                .filter(|loaded| !loaded.wanted && self.is_safe(&loaded.load))
                .filter(is_worth_trying);
            advice.instead = others.find(|loaded| self.hits(loaded, mark));
        }
        sort::by_key(&mut advice.shots, |shot| shot.flight.duration());
        sort::by_key(&mut advice.refused, |refused| {
            (refused.loaded.index, refused.arc.map(|arc| arc as u8))
        });
        advice.leading = (advice.shots.iter()).position(|shot| Some(identity(shot)) == best);
        advice.recommended = advice
            .leading
            .filter(|&index| self.is_safe(&advice.shots[index].loaded.load));
        advice
    }

    /// What is aimed at for `target`: for a timed burst, a point above it.
    pub(crate) fn aim_point(&self, target: &Mark) -> Mark {
        target.raised(self.orders.burst.map_or(0.0, |burst| burst.aim_above()))
    }

    /// Whether `load` may be recommended. One that was ordered for a cannon of unknown material is
    /// not ruled out by a jam alone.
    pub fn is_safe(&self, load: &Load) -> bool {
        let is_ordered = self.orders.charges.is_some() && self.cannon.build.material.is_none();
        let is_jam = |hazard: &Hazard| {
            matches!(
                hazard,
                Hazard::Jam {
                    safe_barrels: Some(_)
                }
            )
        };
        load.hazards
            .iter()
            .all(|hazard| is_ordered && is_jam(hazard))
    }

    pub(crate) fn try_load<'a>(
        &self,
        loaded: &'a Loaded,
        mark: &Mark,
        scope: Scope,
        advice: &mut Advice<'a>,
    ) {
        let mut refuse = |arc, reason| {
            advice.refused.push(Refused {
                loaded,
                arc,
                reason,
            })
        };
        let distance = DVec3::from(mark.position()).distance(self.shooter.pivot.into());
        if mark.is_still() && distance < loaded.gun.barrel() {
            return refuse(None, Reason::InsideBarrel);
        }
        let aim = match scope {
            Scope::Everything => loaded.gun.aim(self.shooter, mark),
            _ => loaded
                .gun
                .aim_with(loaded.gun.request().without_figures(), self.shooter, mark),
        };
        if let Some(refusal) = aim.refusal() {
            return refuse(None, Reason::Solver(refusal));
        }
        for (arc, launch) in self.wanted_arcs(&aim) {
            let launch = launch.map_err(|refusal| self.reason(loaded, arc, mark, refusal));
            match launch.and_then(|launch| self.shot(loaded, arc, launch, mark)) {
                Ok(shot) => advice.shots.push(shot),
                Err(reason) => refuse(Some(arc), reason),
            }
        }
    }

    /// The solver's refusal of an arc. If the shell expires, it also says where.
    fn reason(&self, loaded: &Loaded, arc: ArcKind, mark: &Mark, refusal: Refusal) -> Reason {
        let expiry = || {
            let Refusal::Expires {
                flight_time,
                lifetime,
                ..
            } = refusal
            else {
                return None;
            };
            let (gun, question) = (&loaded.gun, loaded.gun.request().arc(arc).ignoring_limits());
            let flight = gun.flight(
                self.shooter,
                gun.aim_with(question, self.shooter, mark).first().ok()?,
            );
            let way =
                DVec3::from(flight.state_at(lifetime)?.position) - DVec3::from(self.shooter.pivot);
            Some(Reason::Expires {
                flight_ticks: flight_time,
                lifetime,
                distance: way.with_y(0.0).length(),
            })
        };
        expiry().unwrap_or(Reason::Solver(refusal))
    }

    /// A lone arc is both low and high.
    fn wanted_arcs(
        &self,
        aim: &Aim,
    ) -> impl Iterator<Item = (ArcKind, Result<lobshot::Shot, Refusal>)> + use<> {
        let wanted = self.orders.arc.filter(|_| aim.arcs().count() > 1);
        aim.arcs()
            .filter(move |(arc, _)| wanted.is_none_or(|wanted| wanted == *arc))
    }

    fn hits(&self, loaded: &Loaded, mark: &Mark) -> bool {
        let mut trial = Advice::default();
        self.try_load(loaded, mark, Scope::Shots, &mut trial);
        !trial.shots.is_empty()
    }

    fn keep_one_load<'a>(&'a self, mark: &Mark, advice: &mut Advice<'a>) {
        let best = advice.leading_shot().map(|shot| shot.loaded);
        let telling = || Some(advice.refused[advice.telling_refusal()?].loaded);
        let Some(loaded) = best.or_else(telling) else {
            return;
        };
        advice
            .shots
            .retain(|shot| shot.loaded.index == loaded.index);
        advice
            .refused
            .retain(|refused| refused.loaded.index == loaded.index);
        // Only now is it worth the time to find how far out of range the target is.
        if let [
            Refused {
                reason: reason @ Reason::Solver(Refusal::OutOfRange { .. }),
                ..
            },
        ] = &mut advice.refused[..]
        {
            let solved = || {
                loaded
                    .gun
                    .aim(self.shooter, mark)
                    .refusal()
                    .map(Reason::Solver)
            };
            *reason = self
                .short_by(loaded, mark)
                .map(Reason::OutOfRange)
                .or_else(solved)
                .unwrap_or(*reason);
        }
    }

    /// The standing of `load` on `arc`, or the best that it can have on any.
    pub(crate) fn standing(&self, load: &Load, arc: Option<ArcKind>) -> Standing {
        let shared = |&(charges, measured): &(Option<u32>, ArcKind)| match arc {
            Some(arc) if arc != measured => Measured::Nothing,
            _ if charges == load.charges => Measured::ArcAndLoad,
            _ => Measured::Arc,
        };
        Standing(
            Danger::of(load),
            self.doubt
                .measured
                .iter()
                .map(shared)
                .min()
                .unwrap_or(Measured::ArcAndLoad),
        )
    }

    /// A shot's standing, and the miss that it is ranked by. A load that wrecks the cannon is no
    /// better for being precise.
    fn rank(&self, shot: &Shot) -> (Standing, f64) {
        let standing = self.standing(&shot.loaded.load, Some(shot.arc));
        (
            standing,
            if standing.0 == Danger::Wreck {
                0.0
            } else {
                shot.miss.expected
            },
        )
    }

    /// Whether `shot` looks good only because its miss is measured across its path, where it is
    /// smaller than on the ground: by that measure, a weaker load does better.
    fn is_flattered(&self, shot: &Shot, shots: &[Shot]) -> bool {
        let does_better = |weaker: &Shot| {
            weaker.loaded.index < shot.loaded.index
                && libm::hypot(weaker.miss.passing, weaker.miss.land) < shot.miss.expected
                && self.rank(weaker).0 == self.rank(shot).0
        };
        !shot.falls && shot.miss.expected > GRAZE_BLOCKS && shots.iter().any(does_better)
    }

    fn best(&self, shots: &[Shot]) -> Option<usize> {
        let ranks = shots.iter().map(|shot| match self.rank(shot) {
            (standing, _) if self.is_flattered(shot, shots) => (standing, f64::INFINITY),
            rank => rank,
        });
        let (top, least) = ranks
            .clone()
            .reduce(|best, next| if next < best { next } else { best })?;
        let alike = (ranks.enumerate())
            .filter(|(_, (standing, miss))| *standing == top && is_alike(*miss, least));
        let cost = |index: usize| (shots[index].loaded.index, shots[index].flight.duration());
        alike
            .map(|(index, _)| index)
            .reduce(|best, next| if cost(next) < cost(best) { next } else { best })
    }

    /// Whether neither `loaded` nor any load after it in the order can displace `best`. Scatter
    /// is at least its angle times the range.
    fn cannot_beat(&self, loaded: &Loaded, best: &Shot, mark: &Mark) -> bool {
        let ((top, miss), standing) = (self.rank(best), self.standing(&loaded.load, None));
        let mut least = 0.0;
        if mark.is_still() && self.shooter.velocity == [0.0; 3] {
            let way = DVec3::from(mark.position()) - DVec3::from(self.shooter.pivot);
            // Under a linear rule shells stray as far up and down as they do to the side.
            let axes = if loaded.gun.rule().is_linear() {
                2f64.sqrt()
            } else {
                1.0
            };
            least = axes * loaded.least_error * (way.with_y(0.0).length() - loaded.gun.barrel());
        }
        // A load that was measured is tried out of turn, so a weaker one can still follow it.
        standing > top
            || (standing == top && loaded.index > best.loaded.index && is_alike(miss, least))
    }
}

fn is_alike(miss: f64, least: f64) -> bool {
    miss <= least + ALIKE_BLOCKS.max(ALIKE_SHARE * least)
}

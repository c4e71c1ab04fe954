//! Aims at the rows of a list.

use std::cell::LazyCell;

use glam::DVec3;
use lobshot::{ArcKind, Gun, Moving, Random, Request};

use super::aimer::Outcome;
use super::situation::within_limits;
use super::{Aimer, Arcs};
use crate::Result;
use crate::rows::Row;
use crate::shot::{Arc, Refused};

/// After this line of a list, a target that is out of range is not told by how much, or what speed
/// reaches it. Those figures take as long as the rest of twenty rows.
pub const LINES_WITH_ADVICE: u64 = 10_000;

/// The one or two arcs that a batch found.
type Hits = [Option<Outcome>; 2];

impl Aimer {
    /// The low and high arcs to each row, through the library's batch path.
    pub fn aim_rows(&self, rows: &[Row]) -> Vec<Result<Arcs>> {
        let read: Vec<_> = rows
            .iter()
            .map(|row| self.target(row.position, row.velocity))
            .collect();
        let targets: Vec<Moving> = read
            .iter()
            .map(|target| *target.as_ref().unwrap_or(&self.motion))
            .collect();
        let unlimited = LazyCell::new(|| self.unlimited());
        let answer = |((target, row), hits): ((Result<Moving>, &Row), Option<Hits>)| {
            let target = target?;
            // Each row has errors of its own, whatever the rows around it.
            let random = Random::new(Random::new(self.request.seed).bits() ^ row.line);
            if let Some(hits) = hits {
                return self.describe(target, hits.into_iter().flatten(), random, false);
            }
            if row.line > LINES_WITH_ADVICE
                && unlimited
                    .as_ref()
                    .is_some_and(|gun| self.is_beyond(gun, target))
            {
                let refused = vec![Refused::because(
                    None,
                    "out_of_range",
                    "out of range".into(),
                )];
                return Ok(Arcs {
                    refused,
                    ..Arcs::default()
                });
            }
            let outcomes = self.outcomes(&self.gun, target, &self.walls).into_iter();
            let outcomes = outcomes.filter(|(arc, _)| *arc != Some(ArcKind::Middle));
            self.describe(target, outcomes, random, false)
        };
        read.into_iter()
            .zip(rows)
            .zip(self.batch(&targets))
            .map(answer)
            .collect()
    }

    /// The hits of each target, or nothing where a reason or a wall needs a closer look.
    fn batch(&self, targets: &[Moving]) -> Vec<Option<Hits>> {
        let mut found = vec![lobshot::Arcs::default(); targets.len()];
        if self.walls.is_empty()
            && self
                .gun
                .aim_batch(self.shooter, targets, &mut found)
                .is_err()
        {
            found.fill(lobshot::Arcs::default());
        }
        let hits = |arcs: lobshot::Arcs| {
            let (low, high) = (arcs.low(), arcs.high());
            let hit = |arc, shot| Some((Some(arc), Ok(shot)));
            Some(match self.request.arc {
                Some(Arc::Low) => [hit(ArcKind::Low, low?), None],
                _ if low == high => [hit(ArcKind::Low, low?), None],
                Some(Arc::High) => [hit(ArcKind::High, high?), None],
                None => [hit(ArcKind::Low, low?), hit(ArcKind::High, high?)],
            })
        };
        found.into_iter().map(hits).collect()
    }

    /// The gun without its limits and lifetime, if its having no arc can only mean "out of range".
    fn unlimited(&self) -> Option<Gun> {
        let (fixed, rule) = (self.gun.request(), self.gun.rule());
        if !(matches!(fixed, Request::Speed(_)) && rule.is_linear()) {
            return None;
        }
        let mut game = rule.game().clone();
        game.lifetime = None;
        self.request.gun(game, fixed).build().ok()
    }

    fn is_beyond(&self, unlimited: &Gun, target: Moving) -> bool {
        let (shooter, mut arcs) = (self.shooter, [lobshot::Arcs::default()]);
        let pivot = DVec3::from(shooter.pivot) + DVec3::from(shooter.velocity) * shooter.delay;
        within_limits(target).is_ok()
            && pivot.distance(target.after(shooter.delay).position.into()) > unlimited.barrel()
            && unlimited.aim_batch(shooter, &[target], &mut arcs).is_ok()
            && arcs[0].low().is_none()
    }
}

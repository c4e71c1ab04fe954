//! Aims at many targets, through the library's batch path.

use lobshot::{ArcKind, Moving, Random, Reason, Refusal};

use super::mark::Mark;
use super::{Aimer, Arcs};
use crate::rows::Row;
use crate::shot::Shot;
use crate::{Coordinates, Error, Result, bail};

impl Aimer {
    fn check_listable(&self) -> Result<()> {
        if self.request.onto || self.has_own_course() {
            bail!("`onto`, `waypoints` and `target_flies` are for a single target");
        }
        Ok(())
    }

    /// The answer to each row, with the arcs and the figures that it would get alone.
    pub fn aim_rows(&self, rows: &[Row]) -> Vec<Result<Arcs>> {
        if self.scenery.site.is_none() {
            return self.aim_batch(rows);
        }
        // Each target has the land to itself, since it may lie in a block.
        let alone = |row: &Row| {
            let mut answer = self
                .toward(row.position)?
                .aim_batch(std::slice::from_ref(row));
            answer.remove(0)
        };
        rows.iter().map(alone).collect()
    }

    fn aim_batch(&self, rows: &[Row]) -> Vec<Result<Arcs>> {
        let (mut places, mut targets) = (Vec::new(), Vec::with_capacity(rows.len()));
        let mut read = |(place, row): (usize, &Row)| {
            self.check_listable()?;
            targets.push(self.target(row.position, row.velocity)?);
            places.push(place);
            Ok(Arcs::default())
        };
        let mut answers: Vec<_> = rows.iter().enumerate().map(&mut read).collect();
        let asked = self.ask(|question| {
            self.gun
                .aim_each(question, self.shooter, &targets, |index, aim| {
                    let place = places[index];
                    // Each row has errors of its own, whatever the rows around it.
                    let random =
                        Random::new(Random::new(self.request.seed).bits() ^ rows[place].line);
                    answers[place] =
                        self.describe(&Mark::Steady(targets[index]), &aim, random, false);
                })
        });
        match asked {
            Ok(()) => answers,
            Err(error) => rows.iter().map(|_| Err(error.into())).collect(),
        }
    }

    /// One arc to each position, with its velocity if it has one, or the reason why there is none.
    /// It is the low arc unless the request names another. An error begins with the number of its
    /// target, counted from `first_number`.
    pub fn aim_each(
        &self,
        targets: impl Iterator<Item = (Coordinates, Option<Coordinates>)>,
        first_number: usize,
    ) -> Result<Vec<Result<Shot, Reason>>> {
        self.check_listable()?;
        if self.scenery.site.is_some() {
            bail!("a batch takes no `world`; aim at its targets one by one");
        }
        let numbered =
            |index, error: Error| error.within(format_args!("target {}", first_number + index));
        let read = |(index, (position, velocity))| {
            self.target(position, velocity)
                .map_err(|error| numbered(index, error))
        };
        let targets: Vec<Moving> = targets.enumerate().map(read).collect::<Result<_>>()?;
        let (game, arc) = (
            &self.resolved.game,
            self.request.arc.map_or(ArcKind::Low, ArcKind::from),
        );
        let mut shots = Vec::with_capacity(targets.len());
        self.ask(|question| {
            let question = question.arc(arc).without_figures();
            self.gun
                .aim_each(question, self.shooter, &targets, |_, aim| {
                    shots.push(aim.first())
                })
        })?;
        let describe = |(index, shot)| match shot {
            Ok(shot) => Ok(Ok(Shot::new(
                game,
                arc,
                &self.gun.flight(self.shooter, shot),
            ))),
            Err(Refusal::Invalid(error)) => Err(numbered(index, error.into())),
            Err(refusal) => Ok(Err(refusal.code())),
        };
        shots.into_iter().enumerate().map(describe).collect()
    }
}

//! Aims one cannon at many targets.

use lobshot::Heading;
use lobshot_cannons::{Gunner, Scope, Steering};
use serde::Serialize;

use super::answer::{CannonRefused, CannonShot, Correction, Notes, refusals};
use super::request::CannonRequest;
use super::setup::Setup;
use super::spec::GunLog;
use super::warning::Warning;
use crate::Result;
use crate::rows::Row;

/// What hits one target of a list, and what does not.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct CannonShots {
    /// The arcs of one load, in order of flight time.
    pub shots: Vec<CannonShot>,
    /// That load's other arcs, or why it has none.
    pub refused: Vec<CannonRefused>,
    /// The place in `shots` of the one to fire.
    pub recommended: Option<usize>,
}

/// A cannon prepared for a list of any length. Each target gets the shots of one load: the
/// request's, or else the one that [`aim`](super::aim) recommends.
pub struct TargetList {
    request: CannonRequest,
    setup: Setup,
    gunner: Gunner,
    notes: Notes,
    log: GunLog,
}

impl TargetList {
    /// Prepares the cannon of `request`, whose `target` is left aside.
    pub fn new(request: &CannonRequest) -> Result<Self> {
        let (setup, gunner, log) = request.prepare()?;
        let notes = Notes::new(&gunner);
        Ok(Self {
            request: request.clone(),
            setup,
            gunner,
            notes,
            log,
        })
    }

    /// What the answers rest on, a line each.
    pub fn preamble(&self) -> Vec<String> {
        let correction = Correction::of(&self.gunner).map(|correction| correction.summary);
        self.setup
            .assumed_for(&self.gunner)
            .lines()
            .into_iter()
            .chain(correction)
            .collect()
    }

    /// What holds for every target.
    pub fn warnings(&self) -> Vec<Warning> {
        let hazards = self
            .gunner
            .only_load()
            .map(|only| self.setup.hazards(&only.load));
        [
            self.setup.warnings(&self.gunner, None),
            hazards.unwrap_or_default(),
        ]
        .concat()
    }

    /// How the mount is brought to its angles.
    pub fn steering(&self) -> Steering {
        self.gunner.steering()
    }

    /// The gun's log, after every shot of [`TargetList::aim_next`].
    pub fn log(&self) -> &GunLog {
        &self.log
    }

    /// The answer for `row`, counted from the mount's present angles.
    pub fn aim(&self, row: &Row) -> Result<CannonShots> {
        self.advise(row, None)
    }

    /// The recommended shot alone, after which the mount stands at the angles that it reached.
    pub fn aim_next(&mut self, row: &Row) -> Result<CannonShots> {
        let mut log = self.log.clone();
        let mut answer = self.advise(row, Some(&mut log))?;
        if let (Some(index), Some([pitch_deg, yaw_deg])) = (answer.recommended, log.angles) {
            (answer.shots, answer.recommended) = (vec![answer.shots.swap_remove(index)], Some(0));
            self.gunner.turned_to(Heading { pitch_deg, yaw_deg });
        }
        self.log = log;
        Ok(answer)
    }

    fn advise(&self, row: &Row, log: Option<&mut GunLog>) -> Result<CannonShots> {
        let mark = self.request.mark(&self.setup, row.position, row.velocity)?;
        let advice = self.gunner.advise(&mark, Scope::BestLoad);
        if let (Some(log), Some(index)) = (log, advice.recommended) {
            log.fire(&advice.shots[index]);
        }
        let brief = |shot| CannonShot::brief(&self.gunner, &self.notes, shot, &mark);
        Ok(CannonShots {
            shots: advice.shots.iter().map(brief).collect(),
            refused: refusals(&self.gunner, &advice),
            recommended: advice.recommended,
        })
    }
}

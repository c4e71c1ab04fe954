//! Aims one cannon at many targets.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use lobshot::Heading;
use lobshot_cannons::{Gunner, Scope, Steering};
use serde::Serialize;

use super::answer::{CannonRefused, CannonShot, Correction, refusals};
use super::notes::Notes;
use super::request::CannonRequest;
use super::setup::Setup;
use super::spec::GunLog;
use super::warning::Warning;
use crate::rows::Row;
use crate::text::quoted;
use crate::{Result, bail};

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
    /// The point aimed at, if the row had only X and Z.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub target: Option<[f64; 3]>,
}

/// The cannon in one dimension.
struct Prepared {
    setup: Setup,
    gunner: Gunner,
    notes: Notes,
}

struct Asked {
    request: CannonRequest,
    /// Whether a target that has a shot is also told of its refused arcs.
    every_refusal: bool,
}

/// A cannon prepared for a list of any length. Each target gets the shots of one load: the
/// request's, or else the one that [`aim`](super::aim) recommends.
pub struct TargetList {
    asked: Asked,
    own: Prepared,
    /// If nothing says where the cannon stands, the other dimensions that a row may put it in.
    elsewhere: BTreeMap<String, OnceLock<Result<Prepared>>>,
    log: GunLog,
}

impl TargetList {
    /// Prepares the cannon of `request`, whose `target` is left aside. Without `every_refusal`,
    /// only a target that has no shot is told why.
    pub fn new(request: &CannonRequest, every_refusal: bool) -> Result<Self> {
        let (own, log) = Prepared::new(request, None)?;
        let gun = &request.gun;
        let mut places = [&gun.mount, &gun.pivot].into_iter().flatten();
        let is_open = gun.dimension.is_none()
            && log.landings.is_empty()
            && places.all(|place| place.dimension.is_none());
        let others = own.setup.world.dimensions.keys().filter(|_| is_open);
        Ok(Self {
            asked: Asked {
                request: request.clone(),
                every_refusal,
            },
            elsewhere: others.map(|id| (id.clone(), OnceLock::new())).collect(),
            own,
            log,
        })
    }

    /// What the answers rest on, a line each.
    pub fn preamble(&self) -> Vec<String> {
        let Prepared { setup, gunner, .. } = &self.own;
        let mut lines = setup.assumed_for(gunner).lines();
        lines.extend(Correction::of(gunner).map(|correction| correction.summary));
        lines
    }

    /// What holds for every target.
    pub fn warnings(&self) -> Vec<Warning> {
        let Prepared { setup, gunner, .. } = &self.own;
        let hazards = gunner.only_load().map(|only| setup.hazards(&only.load));
        [setup.warnings(gunner, None), hazards.unwrap_or_default()].concat()
    }

    /// How the mount is brought to its angles.
    pub fn steering(&self) -> Steering {
        self.own.gunner.steering()
    }

    /// The gun's log, after every shot of [`TargetList::aim_next`].
    pub fn log(&self) -> &GunLog {
        &self.log
    }

    /// The answer for `row`, counted from the mount's present angles.
    pub fn aim(&self, row: &Row) -> Result<CannonShots> {
        let Some(id) = self.other_dimension(row)? else {
            return self.own.advise(&self.asked, row, None);
        };
        let there = self.elsewhere[id].get_or_init(|| self.prepared_in(id, true));
        let there = there.as_ref().map_err(Clone::clone)?;
        there.advise(&self.asked, row, None)
    }

    /// The recommended shot alone, after which the mount stands at the angles that it reached. The
    /// first row may settle the cannon's dimension.
    pub fn aim_next(&mut self, row: &Row) -> Result<CannonShots> {
        if let Some(id) = self.other_dimension(row)? {
            self.own = self.prepared_in(id, false)?;
        }
        self.elsewhere.clear();
        let mut answer = self.own.advise(&self.asked, row, Some(&mut self.log))?;
        if let (Some(index), Some([pitch_deg, yaw_deg])) = (answer.recommended, self.log.angles) {
            (answer.shots, answer.recommended) = (vec![answer.shots.swap_remove(index)], Some(0));
            self.own.gunner.turned_to(Heading { pitch_deg, yaw_deg });
        } else {
            // The next row counts from the present angles, so these steps must not be followed.
            for shot in &mut answer.shots {
                (shot.shaft, shot.gearshifts) = (None, None);
            }
        }
        Ok(answer)
    }

    /// The dimension of `row`, if it is not the cannon's but could be.
    fn other_dimension<'a>(&self, row: &'a Row) -> Result<Option<&'a str>> {
        let own = &self.own.setup.assumed.dimension;
        match row.dimension.as_deref().filter(|id| id != own) {
            Some(id) if !self.elsewhere.contains_key(id) => {
                let (name, id) = (quoted(&row.label()), quoted(id));
                bail!("{name} is in {id}, but the gun is in {}", quoted(own))
            }
            id => Ok(id),
        }
    }

    /// The cannon in `dimension`. If `is_noted`, each of its shots says so.
    fn prepared_in(&self, dimension: &str, is_noted: bool) -> Result<Prepared> {
        let mut request = self.asked.request.clone();
        request.gun.dimension = Some(dimension.to_owned());
        Ok(Prepared::new(&request, is_noted.then_some(dimension))?.0)
    }
}

impl Prepared {
    fn new(request: &CannonRequest, other_dimension: Option<&str>) -> Result<(Self, GunLog)> {
        let (setup, gunner, log) = request.prepare()?;
        let notes = Notes::new(&gunner, &setup.naming, other_dimension);
        Ok((
            Self {
                setup,
                gunner,
                notes,
            },
            log,
        ))
    }

    fn advise(&self, asked: &Asked, row: &Row, log: Option<&mut GunLog>) -> Result<CannonShots> {
        let mark = asked
            .request
            .mark(&self.setup, row.position, row.velocity)?;
        let advice = self.gunner.advise(&mark, Scope::BestLoad);
        if let (Some(log), Some(index)) = (log, advice.recommended) {
            log.fire(&advice.shots[index]);
        }
        let brief = |shot| CannonShot::brief(&self.gunner, &self.notes, shot, &mark);
        Ok(CannonShots {
            shots: advice.shots.iter().map(brief).collect(),
            refused: match asked.every_refusal || advice.shots.is_empty() {
                true => refusals(&self.notes, &advice, false),
                false => Vec::new(),
            },
            recommended: advice.recommended,
            target: row.position.column().map(|_| mark.position()),
        })
    }
}

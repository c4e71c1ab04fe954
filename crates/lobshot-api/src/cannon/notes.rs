//! The few words that go with a shot in a table. Each load's are worded once, for all targets.

use lobshot_cannons::{Gunner, Loaded, MissCause, Refused, Shot};

use super::words;
use crate::names::Naming;

pub(super) struct Notes {
    loads: Vec<LoadNotes>,
    /// Where the gun is taken to stand, if that is not where the preamble says.
    place: Option<String>,
}

struct LoadNotes {
    /// Its hazards and what it demands of the build.
    remarks: Option<String>,
    /// For a shot that its scatter will probably make miss, if a longer cannon would do better.
    cure: Option<String>,
    /// For a target that it hits and the ordered load does not.
    offer: Option<String>,
    /// For a refusal that quotes it, if the player did not order it.
    caveat: Option<String>,
}

const WILL_MISS: &str = "will probably miss";

impl Notes {
    pub fn new(gunner: &Gunner, naming: &Naming, other_dimension: Option<&str>) -> Self {
        let notes = |Loaded { load, .. }: &Loaded| {
            let remarks = words::remarks(gunner, load);
            let offer = |charges| {
                let reach = if charges == 1 { "reaches" } else { "reach" };
                let aside = remarks.as_ref().map(|remarks| format!(" ({remarks})"));
                let (charges, aside) = (words::count(charges, "charge"), aside.unwrap_or_default());
                format!("{charges} {reach} it{aside}")
            };
            let cure = |cure| format!("{WILL_MISS} without {}", words::cure(naming, &cure));
            let unasked = remarks.as_ref().filter(|_| gunner.only_load().is_none());
            LoadNotes {
                caveat: unasked.map(|remarks| format!("that load {remarks}")),
                cure: gunner.cure(load).map(cure),
                offer: load.charges.map(offer),
                remarks,
            }
        };
        Self {
            loads: gunner.loads().iter().map(notes).collect(),
            place: other_dimension.map(|id| format!("from a gun in {id}")),
        }
    }

    pub fn of(&self, shot: &Shot) -> String {
        let LoadNotes { remarks, cure, .. } = &self.loads[shot.loaded.index];
        let miss = shot.probable_miss().map(|cause| match (cause, cure) {
            (MissCause::Scatter, Some(cure)) => cure,
            _ => WILL_MISS,
        });
        let stopped = (shot.graze).map(|graze| format!("{} stopped early", words::percent(&graze)));
        let parts = [
            remarks.as_deref(),
            miss,
            stopped.as_deref(),
            self.place.as_deref(),
        ];
        let parts = parts.into_iter().flatten();
        let mut note = String::with_capacity(parts.clone().map(|part| part.len() + 2).sum());
        for part in parts {
            if !note.is_empty() {
                note.push_str("; ");
            }
            note.push_str(part);
        }
        note
    }

    /// What follows the refusal of `refused`: `5 charges reach it (needs steel)` if that load hits
    /// `instead`, or else `that load needs steel`.
    pub fn after_refusal(&self, refused: &Refused, instead: Option<&Loaded>) -> Option<&str> {
        match instead {
            Some(loaded) => self.loads[loaded.index].offer.as_deref(),
            None if refused.reason.depends_on_load() => {
                self.loads[refused.loaded.index].caveat.as_deref()
            }
            None => None,
        }
    }
}

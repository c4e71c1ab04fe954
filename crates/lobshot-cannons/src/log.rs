//! A gun's log: the angles that its mount really reached, the shots fired, and where they fell.
//!
//! `P` is a place. A gun's file keeps it as the player wrote it; the gunner takes exact points.

use lobshot::Heading;
use serde::{Deserialize, Serialize};

use crate::shot::Shot;

/// What has happened to a cannon since it was assembled.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(
    feature = "schema",
    derive(schemars::JsonSchema),
    schemars(rename = "GunLog")
)]
#[serde(deny_unknown_fields)]
pub struct Log<P = [f64; 3]> {
    /// The pitch and yaw that the mount really reached.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub angles: Option<[f64; 2]>,
    /// The load that was fired at those angles.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub charges: Option<u32>,
    /// The shots whose fall was seen, oldest first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub landings: Vec<Landing<P>>,
}

/// A shot that was fired, and where it fell.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(
    feature = "schema",
    derive(schemars::JsonSchema),
    schemars(rename = "Landing")
)]
#[serde(deny_unknown_fields)]
pub struct Landing<P = [f64; 3]> {
    /// The mount's pitch.
    pub pitch: f64,
    /// The mount's yaw.
    pub yaw: f64,
    /// The load, for a big cannon.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub charges: Option<u32>,
    /// Where it fell. In text, a whole number means that block's centre.
    pub landed: P,
}

impl<P: PartialEq> Log<P> {
    /// Notes that the mount was turned for `shot`, and fired it.
    pub fn fire(&mut self, shot: &Shot) {
        self.fire_at(shot.turn.reached, shot.loaded.load.charges);
    }

    /// Notes that `charges` were fired at these angles.
    pub fn fire_at(&mut self, angles: Heading, charges: Option<u32>) {
        (self.angles, self.charges) = (Some([angles.pitch_deg, angles.yaw_deg]), charges);
    }

    /// Adds a table of landings. One that is given again adds only its new rows.
    pub fn add(&mut self, landings: impl Iterator<Item = Landing<P>>) {
        let new: Vec<_> = landings
            .filter(|one| !self.landings.contains(one))
            .collect();
        self.landings.extend(new);
    }

    /// Whether a fall at `place` is another than the last. One that is reported twice must not be
    /// given to the next shot.
    pub fn is_new_fall(&self, place: &P) -> bool {
        (self.landings.last()).is_none_or(|last| last.landed != *place)
    }

    /// Notes where the last shot fell. If its load was not logged, it was the `usual` one.
    pub fn fell_at(&mut self, landed: P, usual: Option<u32>) {
        let ([pitch, yaw], charges) = (self.angles.unwrap_or_default(), self.charges.or(usual));
        self.charges = charges;
        self.landings.push(Landing {
            pitch,
            yaw,
            charges,
            landed,
        });
    }

    /// Notes that the cannon was taken apart, and so stands as it was built.
    pub fn reassemble(&mut self) {
        (self.angles, self.charges) = (None, None);
    }
}

impl Log {
    /// The mount's angles, if it has turned.
    pub(crate) fn heading(&self) -> Option<Heading> {
        (self.angles).map(|[pitch_deg, yaw_deg]| Heading { pitch_deg, yaw_deg })
    }
}

//! The fuze setting for a shot.

use std::fmt;

use glam::DVec3;
use lobshot::{Flight, Moving, Target};
use lobshot_cannons::{FuzeWell, ModVersion, fuze};
use serde::Serialize;

use super::CannonRequest;
use super::checks::{Blame, within, wrong};
use super::setup::Setup;
use crate::numbers::{fixed, short_vector};
use crate::{Result, names};

/// How to set the fuze, and where the shell then bursts. It displays as the fuze's screen does.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Fuze {
    /// A timed fuze's setting.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ticks: Option<u32>,
    /// A proximity fuze's setting.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub blocks: Option<u32>,
    /// Where the shell bursts, unless the ground stops it first.
    pub burst: [f64; 3],
    /// Blocks from there to the point aimed at.
    pub off_by: f64,
}

impl fmt::Display for Fuze {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.ticks {
            Some(ticks) => out.write_str(&on_the_dial(ticks)),
            None => write!(out, "{} blocks", self.blocks.unwrap_or(0)),
        }
    }
}

impl Fuze {
    /// Where the shell bursts, in one line.
    pub fn summary(&self) -> String {
        let (burst, off_by) = (short_vector(&self.burst, 1), fixed(self.off_by, 1));
        format!(
            "Set to {self}, the fuze bursts it at {burst}: {off_by} blocks from the point aimed at."
        )
    }
}

/// A timer as its screen shows it, in seconds and ticks.
pub(super) fn on_the_dial(ticks: u32) -> String {
    format!("{}s {}t", ticks / 20, ticks % 20)
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum FuzeChoice {
    None,
    /// Aims this many blocks above the target, and bursts there.
    Timed {
        height: f64,
    },
    /// Aims at the target, and bursts this many blocks above it on the way in.
    Proximity {
        height: f64,
    },
}

impl FuzeChoice {
    pub fn new(request: &CannonRequest, setup: &Setup) -> Result<Self> {
        let height = within(
            "burst_height",
            request.burst_height.unwrap_or(0.0),
            0.0..=1000.0,
        )?;
        let kinds = [
            ("timed", Self::Timed { height }),
            ("proximity", Self::Proximity { height }),
        ];
        let choice = names::choose("fuze", request.fuze.as_deref().unwrap_or("timed"), kinds)
            .blame("fuze")?;
        let shell = &setup.assumed.shell;
        match (setup.cannon.shell.fuze_well, choice) {
            (FuzeWell::None, _) if request.fuze.is_none() && request.burst_height.is_none() => {
                Ok(Self::None)
            }
            (FuzeWell::None, _) => wrong("fuze", format!("`{shell}` takes no fuze")),
            (FuzeWell::Base, Self::Proximity { .. }) => wrong(
                "fuze",
                format!(
                    "a proximity fuze does not trigger in the base of `{shell}`; use a timed one"
                ),
            ),
            _ => Ok(choice),
        }
    }

    pub fn aim_above(self) -> f64 {
        if let Self::Timed { height } = self {
            height
        } else {
            0.0
        }
    }

    /// The setting for a `flight` that reaches `mark` after `ticks`, if the fuze has one.
    pub fn set(
        self,
        version: ModVersion,
        flight: &Flight<'_>,
        mark: Moving,
        ticks: f64,
    ) -> Option<Fuze> {
        let (setting, blocks, burst_ticks) = match self {
            Self::None => return None,
            Self::Timed { .. } => {
                let setting = fuze::timer(version, ticks)?;
                (Some(setting), None, f64::from(setting))
            }
            Self::Proximity { height } => {
                let velocity = DVec3::from(flight.state_at(ticks)?.velocity);
                let slant = if height > 0.0 {
                    height * velocity.length() / -velocity.y
                } else {
                    0.0
                };
                let blocks = slant.round().max(1.0);
                let burst_ticks = ticks - blocks / velocity.length();
                let armed = burst_ticks >= f64::from(fuze::proximity_arming_ticks(version));
                if !armed || slant < 0.0 || blocks > f64::from(fuze::MAX_PROXIMITY_BLOCKS) {
                    return None;
                }
                (None, Some(blocks as u32), burst_ticks)
            }
        };
        let burst = flight.state_at(burst_ticks)?.position;
        let off_by = DVec3::from(burst).distance(mark.position_at(burst_ticks).into());
        Some(Fuze {
            ticks: setting,
            blocks,
            burst,
            off_by,
        })
    }

    /// Why [`FuzeChoice::set`] may give nothing.
    pub fn limits(self, version: ModVersion) -> Option<String> {
        let [least, greatest] = fuze::timer_limits(version).map(on_the_dial);
        match self {
            Self::None => None,
            Self::Timed { .. } => Some(format!(
                "no timed fuze fits this flight: its settings run from {least} to {greatest}"
            )),
            Self::Proximity { .. } => Some(format!(
                "no proximity fuze fits this flight: it arms after {} ticks and looks at most {} blocks ahead of a falling shell",
                fuze::proximity_arming_ticks(version),
                fuze::MAX_PROXIMITY_BLOCKS
            )),
        }
    }
}

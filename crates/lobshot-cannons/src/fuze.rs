//! The settings that fuzes allow, and where each really bursts the shell.

use glam::DVec3;
use lobshot::{Flight, State, Target};
use serde::Serialize;

use crate::cannon::Cannon;
use crate::version::ModVersion;
use crate::world::FuzeWell;

/// The farthest that a proximity fuze looks ahead, in blocks.
pub const MAX_PROXIMITY_BLOCKS: u32 = 32;

/// A burst that is farther than this from where it was wanted does not serve, in blocks.
pub(crate) const NEAR_BLOCKS: f64 = 3.0;

/// Ticks between a timed fuze's settings.
const TIMER_STEP: u32 = 5;

/// The least and the greatest setting of a timed fuze, in ticks.
pub fn timer_limits(version: ModVersion) -> [u32; 2] {
    if version >= ModVersion::V0_5_4 {
        [1, 495]
    } else {
        [20, 515]
    }
}

/// The timer setting nearest to a flight of `ticks`. The shell bursts where it is after that many
/// moves. `None` if the flight is more than half a step outside the fuze's limits.
pub fn timer(version: ModVersion, ticks: f64) -> Option<u32> {
    let [least, greatest] = timer_limits(version);
    let step = f64::from(TIMER_STEP);
    let stepped = ((ticks / step).round() * step)
        .clamp(f64::from(least.max(TIMER_STEP)), f64::from(greatest));
    let least = f64::from(least);
    let nearest = if (ticks - least).abs() < (ticks - stepped).abs() {
        least
    } else {
        stepped
    };
    ((nearest - ticks).abs() <= step / 2.0).then_some(nearest as u32)
}

/// A timer's setting as its screen shows it, in seconds and ticks.
pub fn on_the_dial(ticks: u32) -> String {
    format!("{}s {}t", ticks / 20, ticks % 20)
}

/// The fuzes that lobshot sets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FuzeKind {
    /// Bursts after a set number of ticks.
    Timed,
    /// Bursts when its rays touch something.
    Proximity,
    /// Bursts on what it hits, and has no setting.
    Impact,
}

impl FuzeKind {
    /// Every kind.
    pub const ALL: [Self; 3] = [Self::Timed, Self::Proximity, Self::Impact];

    /// Its name in flags.
    pub fn name(self) -> &'static str {
        ["timed", "proximity", "impact"][self as usize]
    }

    /// Whether it works in a shell with this well.
    pub fn fits(self, well: FuzeWell) -> bool {
        well == FuzeWell::Nose || (well == FuzeWell::Base && self == Self::Timed)
    }
}

/// The burst that the player wants.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Burst {
    /// The fuze in the shell.
    pub kind: FuzeKind,
    /// Blocks above the target.
    pub height: f64,
}

/// Why a shell cannot burst as the player wants.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BadBurst {
    /// It is solid shot.
    NoWell,
    /// Its fuze sits in its base, where only a timer triggers.
    NeedsTimer,
    /// An impact fuze has a height.
    ImpactInAir,
}

/// How to set the fuze, and where the shell then bursts.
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
    /// Whether that is near enough to the burst that was asked for.
    pub serves: bool,
}

impl Burst {
    /// A timed burst at the target.
    pub const USUAL: Self = Self {
        kind: FuzeKind::Timed,
        height: 0.0,
    };

    /// This burst, for a shell with such a well.
    ///
    /// # Errors
    /// If that shell cannot burst so.
    pub fn fitted(self, well: FuzeWell) -> Result<Self, BadBurst> {
        match self.kind {
            _ if well == FuzeWell::None => Err(BadBurst::NoWell),
            kind if !kind.fits(well) => Err(BadBurst::NeedsTimer),
            FuzeKind::Impact if self.height > 0.0 => Err(BadBurst::ImpactInAir),
            _ => Ok(self),
        }
    }

    /// A timed burst is aimed above the target. Other fuzes act on the way down to it.
    pub(crate) fn aim_above(self) -> f64 {
        if self.kind == FuzeKind::Timed {
            self.height
        } else {
            0.0
        }
    }

    /// The best setting for a `flight` that reaches `target` after `ticks`, if the fuze has one.
    /// `lands` says that it comes down on level ground there.
    pub(crate) fn set(
        self,
        cannon: &Cannon,
        flight: &Flight<'_>,
        target: impl Target,
        ticks: f64,
        lands: bool,
    ) -> Option<Fuze> {
        let fuze = |ticks, blocks, burst: State| {
            let off_by =
                DVec3::from(burst.position).distance(target.position_at(burst.time).into());
            Fuze {
                ticks,
                blocks,
                burst: burst.position,
                off_by,
                serves: off_by <= NEAR_BLOCKS,
            }
        };
        match self.kind {
            FuzeKind::Impact => None,
            FuzeKind::Timed => {
                let setting = timer(cannon.version(), ticks)?;
                Some(fuze(Some(setting), None, flight.state_at(setting.into())?))
            }
            FuzeKind::Proximity if lands => {
                let ground = target.position_at(ticks)[1];
                let (blocks, burst) =
                    Fan::of(cannon).nearest(flight, ticks, ground, self.height)?;
                Some(Fuze {
                    serves: (burst.position[1] - ground - self.height).abs() <= NEAR_BLOCKS,
                    ..fuze(None, Some(blocks), burst)
                })
            }
            FuzeKind::Proximity => {
                let (blocks, burst) = Fan::of(cannon).head_on(flight, ticks, &target)?;
                Some(fuze(None, Some(blocks), burst))
            }
        }
    }
}

/// The rays that a proximity fuze casts once a tick, from where the shell's move starts to a
/// square of points that lies its setting ahead.
pub(crate) struct Fan {
    /// The ticks flown before the first rays are cast.
    pub armed_after: f64,
    /// The points to each side of the square's middle, and the blocks between them.
    pub radius: u32,
    pub spacing: f64,
    /// The newest releases keep the square's size on a slope, and sweep it along the move.
    pub is_swept: bool,
}

impl Fan {
    pub fn of(cannon: &Cannon) -> Self {
        let rays = cannon.config.proximity;
        Self {
            // The fuze counts one tick beyond its arming time.
            armed_after: f64::from(rays.arming_ticks) + 1.0,
            radius: rays.radius,
            spacing: rays.spacing,
            is_swept: cannon.version() >= ModVersion::V5_11_4,
        }
    }

    /// The setting that bursts the shell nearest to `height` above level `ground`, and that burst.
    fn nearest(
        &self,
        flight: &Flight<'_>,
        ticks: f64,
        ground: f64,
        height: f64,
    ) -> Option<(u32, State)> {
        // Each state is followed by the next, whose velocity is the move that the game tests.
        let states: Vec<State> = flight.until(ticks.floor() + 1.0).points().collect();
        let reach = f64::from(MAX_PROXIMITY_BLOCKS) + f64::from(self.radius) * self.spacing;
        let moves: Vec<(State, DVec3)> = (states.array_windows())
            .map(|[from, to]| (*from, DVec3::from(to.velocity)))
            .filter(|(from, step)| {
                let is_low = from.position[1] + step.y - ground <= reach;
                from.time >= self.armed_after && from.velocity[1] < 0.0 && is_low
            })
            .collect();
        let burst = |blocks: u32| {
            let trigger =
                |&(from, step): &(State, DVec3)| self.trigger(from, step, blocks.into(), ground);
            Some((blocks, moves.iter().find_map(trigger)?))
        };
        let error = |(_, burst): &(u32, State)| (burst.position[1] - ground - height).abs();
        (1..=MAX_PROXIMITY_BLOCKS)
            .filter_map(burst)
            .min_by(|a, b| error(a).total_cmp(&error(b)))
    }

    /// The burst in the move `step` from `from`, if a ray that looks `ahead` touches the ground.
    fn trigger(&self, from: State, step: DVec3, ahead: f64, ground: f64) -> Option<State> {
        let (heading, above) = (
            DVec3::from(from.velocity).normalize(),
            from.position[1] - ground,
        );
        // The older releases leave these axes unnormalised, so their square shrinks on a slope.
        let down = heading.cross(heading.cross(DVec3::Y));
        if !self.is_swept {
            let lowest = heading * ahead + down * f64::from(self.radius) * self.spacing;
            return (-lowest.y >= above).then_some(from);
        }
        let step = step * (above / -step.y).min(1.0);
        let touch = |row: u32| {
            let ray = heading * ahead + down.normalize_or_zero() * f64::from(row) * self.spacing;
            let left = above + ray.y;
            if left <= 0.0 {
                Some(ray.length() * above / -ray.y)
            } else {
                (left <= -step.y).then(|| (ray + step * (left / -step.y)).length())
            }
        };
        let nearest = (0..=self.radius).filter_map(touch).reduce(f64::min)?;
        let share = ((nearest - ahead) / step.length()).clamp(0.0, 1.0);
        let mut burst = from;
        burst.position = (DVec3::from(from.position) + step * share).to_array();
        burst.time += share;
        Some(burst)
    }

    /// The least setting that cannot miss a target that the shell flies straight at, and its burst.
    fn head_on(
        &self,
        flight: &Flight<'_>,
        ticks: f64,
        target: &impl Target,
    ) -> Option<(u32, State)> {
        let gap = |ticks: f64| {
            Some(
                DVec3::from(flight.state_at(ticks)?.position)
                    .distance(target.position_at(ticks).into()),
            )
        };
        let closing = gap((ticks - 1.0).max(0.0))?;
        let (blocks, burst) = match self.is_swept {
            true => (1.0, ticks - closing.recip()),
            false => (closing.ceil(), ticks.floor()),
        };
        let fits = burst >= self.armed_after && blocks <= f64::from(MAX_PROXIMITY_BLOCKS);
        Some((blocks as u32, flight.state_at(burst).filter(|_| fits)?))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn timers_use_only_the_steps_on_the_dial() {
        let new = |ticks| timer(ModVersion::NEWEST, ticks);
        assert_eq!(
            [0.2, 2.9, 3.1, 72.4, 72.6, 497.0].map(new),
            [1, 1, 5, 70, 75, 495].map(Some)
        );
        assert_eq!(new(498.0), None);
        let old = |ticks| timer(ModVersion::V0_5_3_B, ticks);
        assert_eq!(
            [10.0, 18.0, 514.0, 520.0].map(old),
            [None, Some(20), Some(515), None]
        );
    }
}

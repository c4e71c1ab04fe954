//! The captains of the ships that the player does not steer.

use std::f64::consts::TAU;

use glam::DVec3;
use lobshot::Random;
use serde::{Deserialize, Serialize};

use crate::STEP;
use crate::catalogue::Scatter;
use crate::chart::Chart;
use crate::ship::Ship;

/// Eleven seconds.
const STEPS_BETWEEN_SALVOES: u32 = 660;
/// A captain looks around twice a second.
pub(crate) const STEPS_BETWEEN_LOOKS: u64 = 30;
/// A new target must be nearer than this share of the old one's distance.
const LOYALTY: f64 = 0.7;
/// Degrees off the bow at which the target is kept: to chase it, to close with every gun bearing,
/// and to open the range likewise.
const CHASING_DEG: f64 = 10.0;
const CLOSING_DEG: f64 = 52.0;
const OPENING_DEG: f64 = 125.0;
/// Beyond this many times its fighting range a ship chases.
const CHASING_RANGE: f64 = 1.5;
const WEAVE_DEG: f64 = 12.0;
const WEAVE_SECONDS: [f64; 2] = [15.0, 30.0];
/// The course error that gets full rudder.
const FULL_RUDDER_DEG: f64 = 25.0;
/// Others are steered clear of within this many of the widest ship's radius.
const BERTH: f64 = 3.5;

/// The scatter of the player's guns and of the allies', in degrees.
pub(crate) const PLAYER_SCATTER_DEG: f64 = 0.2;
pub(crate) const ALLY_SCATTER_DEG: f64 = 0.5;

/// How well enemies aim, which each battle sets in its [`Scatter`]. Nothing else changes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Difficulty {
    /// Following the prompts wins most battles.
    Easy,
    /// It wins more than half.
    #[default]
    Normal,
    /// It seldom wins.
    Hard,
}

impl Difficulty {
    pub(crate) fn scatter_deg(self, scatter: Scatter) -> f64 {
        match self {
            Self::Easy => scatter.easy,
            Self::Normal => scatter.normal,
            Self::Hard => scatter.hard,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Captain {
    steps_to_salvo: u32,
    /// A whim that is added to the course, and the seconds until the next.
    weave_deg: f64,
    weave_left: f64,
}

impl Captain {
    pub fn new(random: &mut Random) -> Self {
        // Captains begin out of step, and late enough for the player to fire first.
        let share = random.between(0.7, 1.3);
        Self {
            steps_to_salvo: (share * f64::from(STEPS_BETWEEN_SALVOES)) as u32,
            weave_deg: 0.0,
            weave_left: 0.0,
        }
    }

    /// Takes a step, and tells whether a salvo is due.
    pub fn step(&mut self, random: &mut Random) -> bool {
        self.weave_left -= STEP;
        if self.weave_left <= 0.0 {
            self.weave_deg = random.between(-WEAVE_DEG, WEAVE_DEG);
            self.weave_left = random.between(WEAVE_SECONDS[0], WEAVE_SECONDS[1]);
        }
        self.steps_to_salvo = self.steps_to_salvo.saturating_sub(1);
        self.steps_to_salvo == 0
    }

    pub fn note_salvo(&mut self) {
        self.steps_to_salvo = STEPS_BETWEEN_SALVOES;
    }

    /// The throttle and rudder that bring the guns of ship `own` to bear on its target.
    pub fn steer(&self, own: usize, ships: &[Ship], chart: &Chart) -> (f64, f64) {
        let ship = &ships[own];
        let Some(target) = ship.target else {
            return (0.5, 0.0);
        };
        let sight = ships[target].position() - ship.position();
        let stretch = sight.length() / ship.design.class.fighting_range;
        let off_bow_deg = match stretch > CHASING_RANGE {
            true => CHASING_DEG,
            false => (90.0 - 150.0 * (stretch - 1.0)).clamp(CLOSING_DEG, OPENING_DEG),
        };
        // The target stays on the side where it is.
        let side = turn_toward(ship, sight).signum();
        let course = yaw_of(sight) - side * (off_bow_deg + self.weave_deg).to_radians();
        let (sin, cos) = libm::sincos(course);
        let mut way = DVec3::new(cos, 0.0, -sin);
        let berth = BERTH * chart.widest;
        for other in chart.near(ship.position(), berth) {
            let away = ship.position() - ships[other].position();
            way += away.normalize_or_zero() * 3.0 * (1.0 - away.length() / berth);
        }
        let rudder = -turn_toward(ship, way).to_degrees() / FULL_RUDDER_DEG;
        ((stretch - 0.3).clamp(0.6, 1.0), rudder.clamp(-1.0, 1.0))
    }
}

/// The nearest foe, unless the present target is nearly as near.
pub(crate) fn choose_target(own: usize, ships: &[Ship], chart: &Chart) -> Option<usize> {
    let ship = &ships[own];
    let is_foe = |other: usize| ships[other].is_foe_of(ship);
    let distance = |other: usize| ships[other].position().distance(ship.position());
    let nearest = chart.nearest(ship.position(), is_foe)?;
    let kept = |&old: &usize| is_foe(old) && distance(nearest) > LOYALTY * distance(old);
    ship.target.filter(kept).or(Some(nearest))
}

fn yaw_of(direction: DVec3) -> f64 {
    libm::atan2(-direction.z, direction.x)
}

/// Radians to port.
pub(crate) fn turn_toward(ship: &Ship, direction: DVec3) -> f64 {
    libm::remainder(yaw_of(direction) - ship.motion.yaw, TAU)
}

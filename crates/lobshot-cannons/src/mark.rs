//! What a cannon is aimed at.

use glam::DVec3;
use lobshot::{Moving, Rule, State, Target};

/// The bottom of the overworld. Below it there is only the void, in every dimension of the game.
const WORLD_FLOOR: f64 = -64.0;
/// The world's border, in blocks from the origin.
const WORLD_BORDER: f64 = 3e7;
/// A shell is followed for five minutes at most.
const MAX_SHELL_TICKS: usize = 6000;

/// A target: still, moving steadily, accelerating, or itself a shell in flight.
#[derive(Clone, Debug, PartialEq)]
pub struct Mark {
    motion: Moving,
    /// A shell's way, a point for each tick, counted from its present place. Empty for others.
    flight: Vec<DVec3>,
    /// The ticks of `flight` that have already passed.
    flown: f64,
    /// The height below which it is gone.
    floor: f64,
}

impl From<Moving> for Mark {
    fn from(motion: Moving) -> Self {
        Self {
            motion,
            flight: Vec::new(),
            flown: 0.0,
            // A target that starts below the floor shows that this world is a deeper one.
            floor: WORLD_FLOOR.min(motion.position[1] - 1.0),
        }
    }
}

impl From<[f64; 3]> for Mark {
    fn from(point: [f64; 3]) -> Self {
        Moving::new(point, [0.0; 3]).into()
    }
}

impl Mark {
    /// A shell that flies on by `rule` until it falls to the height `ground`, or out of the world.
    pub fn shell(rule: &Rule, position: [f64; 3], velocity: [f64; 3], ground: Option<f64>) -> Self {
        let mut mark = Self::from(Moving::new(position, velocity));
        mark.floor = ground.unwrap_or(mark.floor);
        let start = State::launch([0.0; 3], velocity);
        for state in std::iter::successors(Some(start), |state| rule.step(*state)) {
            mark.flight.push(state.position.into());
            let is_down = position[1] + state.position[1] < mark.floor && state.velocity[1] < 0.0;
            if mark.flight.len() > 1 && (is_down || mark.flight.len() > MAX_SHELL_TICKS) {
                break;
            }
        }
        mark
    }

    /// The same shell, `ticks` farther on.
    pub(crate) fn advanced(mut self, ticks: f64) -> Self {
        let now = self.position_at(ticks);
        let moved = DVec3::from(now) - DVec3::from(self.motion.position);
        self.flight.iter_mut().for_each(|point| *point -= moved);
        (self.motion.position, self.flown) = (now, self.flown + ticks);
        self
    }

    /// Where it is now.
    pub fn position(&self) -> [f64; 3] {
        self.motion.position
    }

    /// Whether it stays where it is.
    pub fn is_still(&self) -> bool {
        self.stays_level()
            && self.motion.velocity == [0.0; 3]
            && self.motion.acceleration == [0.0; 3]
    }

    /// Whether it keeps its height, as things on the ground and on water do.
    pub(crate) fn stays_level(&self) -> bool {
        self.flight.is_empty()
            && self.motion.velocity[1] == 0.0
            && self.motion.acceleration[1] == 0.0
    }

    /// The same target, `blocks` higher.
    pub(crate) fn raised(&self, blocks: f64) -> Self {
        let mut raised = self.clone();
        raised.motion.position[1] += blocks;
        raised.floor += blocks;
        raised
    }

    /// In blocks per tick, `ticks` from now.
    pub(crate) fn velocity_at(&self, ticks: f64) -> DVec3 {
        DVec3::from(self.position_at(ticks + 0.5)) - DVec3::from(self.position_at(ticks - 0.5))
    }

    /// Whether it has left the world, or hit the ground, by `ticks` from now.
    pub(crate) fn is_gone_at(&self, ticks: f64) -> bool {
        let [x, y, z] = self.position_at(ticks);
        y < self.floor || x.abs().max(z.abs()) > WORLD_BORDER
    }
}

impl Target for Mark {
    fn position_at(&self, ticks: f64) -> [f64; 3] {
        let Some(last_move) = self.flight.len().checked_sub(2) else {
            return self.motion.position_at(ticks);
        };
        // Past its end the flight goes straight on, which keeps the solver's search smooth.
        let ticks = ticks + self.flown;
        let tick = (ticks as usize).min(last_move);
        let moved = self.flight[tick].lerp(self.flight[tick + 1], ticks - tick as f64);
        (DVec3::from(self.motion.position) + moved).to_array()
    }

    fn motion(&self) -> Option<Moving> {
        self.flight.is_empty().then_some(self.motion)
    }
}

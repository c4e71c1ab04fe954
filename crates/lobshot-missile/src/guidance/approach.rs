//! The ways in which the default law comes in. The numbers come from sweeps on the range.

use super::arc::Manner;
use super::track::Track;

/// Blocks a tick from which a target outruns the trick of stopping just short of it.
const FAST_TARGET: f64 = 0.5;

/// A way to come in. Its costs are in blocks of miss.
#[derive(Clone, Copy)]
pub(super) struct Approach {
    pub manner: Manner,
    /// Blocks above a body's feet to aim.
    pub height: f64,
    /// Blocks above coordinates to aim, which may name the block that is stood on.
    pub point_height: f64,
    /// Blocks short of a body, and to its side, to aim. The mod bursts a rocket up to a whole tick
    /// early if its path goes through the body.
    pub short: f64,
    pub beside: f64,
    pub descent: Descent,
    /// How many ticks later than the earliest a fresh plan may arrive.
    pub patience: usize,
    pub tick_cost: f64,
    /// The cost of each tick after burn-out, in which nothing can be corrected.
    pub coast_cost: f64,
    pub turning_cost: f64,
    /// The cost of each block a tick at which the rocket closes on its target in the end.
    pub speed_cost: f64,
    /// The share of the thrust that a plan should leave to spare.
    pub margin: f64,
}

#[derive(Clone, Copy)]
pub(super) enum Descent {
    Any,
    /// Fast enough for the look-ahead to meet the ground.
    Brisk,
    /// A top attack.
    Steep,
}

const DIRECT: Approach = Approach {
    manner: Manner {
        spending: 2.0,
        reserve: 0.0,
    },
    height: 0.9,
    point_height: 1.3,
    short: 1.5,
    beside: 0.0,
    descent: Descent::Brisk,
    patience: 10,
    tick_cost: 0.03,
    coast_cost: 0.1,
    turning_cost: 0.3,
    speed_cost: 0.0,
    margin: 0.0,
};

const TOP: Approach = Approach {
    manner: Manner {
        spending: 1.5,
        ..DIRECT.manner
    },
    height: 0.8,
    point_height: 1.2,
    short: 1.65,
    descent: Descent::Steep,
    patience: 40,
    coast_cost: 0.3,
    ..DIRECT
};

/// A target that turns may be elsewhere than forecast. So the rocket comes later and more slowly,
/// with thrust in hand, and before its motor stops.
const TURNING: Approach = Approach {
    manner: Manner {
        reserve: 0.25,
        ..DIRECT.manner
    },
    short: 1.4,
    patience: 16,
    tick_cost: 0.04,
    coast_cost: 0.8,
    turning_cost: 0.1,
    speed_cost: 0.1,
    margin: 0.2,
    ..DIRECT
};

/// A fast target that reverses its turn moves aside almost as hard as the rocket can.
const TURNING_FAST: Approach = Approach {
    manner: Manner {
        reserve: 0.5,
        ..TURNING.manner
    },
    height: 0.4,
    speed_cost: 0.3,
    margin: 0.4,
    ..TURNING
};

impl Approach {
    pub fn choose(track: &Track, top: bool) -> Self {
        let is_fast = track.velocity().length_squared() > FAST_TARGET * FAST_TARGET;
        let mut approach = match (top, track.is_turning()) {
            (true, _) => TOP,
            (false, false) => DIRECT,
            (false, true) if is_fast => TURNING_FAST,
            (false, true) => TURNING,
        };
        if is_fast {
            (approach.short, approach.beside) = (0.0, 1.2);
            if let Descent::Brisk = approach.descent {
                approach.descent = Descent::Any;
            }
        }
        approach
    }
}

//! Forecasts a target that turns.
//!
//! The turn is taken to be a two-state Markov chain: the target keeps turning at its present rate,
//! but may reverse the turn in any tick. The forecast is the mean position over all such futures,
//! which needs only the mean velocity of each of the two states.

use glam::{DVec2, DVec3, Vec3Swizzles};

/// The chance that a target reverses its turn in one tick, which is about once a second.
const REVERSAL: f64 = 0.05;
/// The cosine of the sharpest turn in one tick that is expected to go on, about 35°.
const SHARPEST_COS: f64 = 0.82;
/// The ticks that a forecast covers. By then the mean position hardly moves any more.
const HORIZON: usize = 60;

/// A target's last step, and the turn from the step before.
#[derive(Clone, Copy, Debug)]
pub(super) struct Turn {
    /// Where it was last seen, in blocks.
    position: DVec3,
    /// Its last step, in blocks.
    pub step: DVec3,
    /// The cosine and the sine of its last turn about the vertical.
    rotation: DVec2,
}

impl Turn {
    pub fn new(position: DVec3, step: DVec3) -> Self {
        Self {
            position,
            step,
            rotation: DVec2::X,
        }
    }

    /// Where the target is next, if it keeps its turn.
    pub fn next(&self) -> DVec3 {
        self.position + self.step.with_xz(self.rotation.rotate(self.step.xz()))
    }

    /// Takes in the sighting one tick after the last.
    pub fn update(&mut self, position: DVec3) {
        let (before, step) = (self.step.xz(), position - self.position);
        let rotation = DVec2::new(before.dot(step.xz()), before.perp_dot(step.xz()));
        let rotation = rotation
            .try_normalize()
            .filter(|rotation| rotation.x > SHARPEST_COS);
        *self = Self {
            position,
            step,
            rotation: rotation.unwrap_or(DVec2::X),
        };
    }

    /// The mean position at each tick from now.
    pub fn forecast(self) -> impl Iterator<Item = DVec3> {
        let reversed_rotation = self.rotation * DVec2::new(1.0, -1.0);
        // Each velocity is weighted by the chance of its state, so the two add up to the mean.
        let (mut kept, mut reversed) = (self.step.xz(), DVec2::ZERO);
        let mut position = self.position;
        (0..=HORIZON).map(move |_| {
            let now = position;
            let exchanged = (kept - reversed) * REVERSAL;
            kept = self.rotation.rotate(kept - exchanged);
            reversed = reversed_rotation.rotate(reversed + exchanged);
            position += self.step.with_xz(kept + reversed);
            now
        })
    }
}

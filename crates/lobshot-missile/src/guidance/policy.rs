//! Steers a nose whose turns the mod limits, by a policy that was learned on the range.
//!
//! The mod's noise moves the nose about as far in a tick as a limited turn can. A plan that is
//! flown ahead without noise therefore counts on turns that the rocket will not have to spare.
//! The policy was trained with the noise in it, by `examples/train_policy`, which must be run
//! again whenever its [inputs](Situation::inputs) change.

use std::sync::LazyLock;

use glam::{DVec2, DVec3};

use super::laws::against_gravity;
use super::network::{INPUTS, Network, OUTPUTS};
use super::predict::Situation;
use crate::physics::{TURN_LIMIT_DEG, horizontal};
use crate::{Attitude, Parts};

/// Gives two numbers of any size, for pitch and yaw, which [`turn_deg`] makes into a turn.
pub type Policy = Box<dyn FnMut(&[f32; INPUTS]) -> [f32; OUTPUTS] + Send>;

pub(super) fn trained() -> Policy {
    static NETWORK: LazyLock<Network> =
        LazyLock::new(|| Network::from_bytes(include_bytes!("policy.weights")));
    Box::new(|inputs| NETWORK.run(inputs))
}

/// The turn (pitch, yaw) that a policy's outputs stand for. It nears the limit as they grow.
pub fn turn_deg(outputs: [f32; OUTPUTS]) -> DVec2 {
    let outputs = DVec2::from_array(outputs.map(f64::from));
    outputs * (TURN_LIMIT_DEG / libm::sqrt(1.0 + outputs.length_squared()))
}

/// The direction in which `policy` points a nose that is now at `attitude`.
pub(super) fn steer(policy: &mut Policy, situation: &Situation, attitude: Attitude) -> DVec3 {
    /// The share of the limit from which a turn is asked for twice over. The mod shortens it again,
    /// and a nose that was taken to be limited by mistake shows that it is not.
    const FULL_TURN: f64 = 0.95;
    /// Degrees. A direction beyond the vertical would be reached by half a turn of yaw.
    const MAX_PITCH_DEG: f64 = 89.0;
    let mut turn = turn_deg(policy(&situation.inputs(attitude)));
    if turn.length() > FULL_TURN * TURN_LIMIT_DEG {
        turn *= 2.0;
    }
    Attitude {
        pitch: (attitude.pitch + turn.x).clamp(-MAX_PITCH_DEG, MAX_PITCH_DEG),
        yaw: attitude.yaw + turn.y,
    }
    .nose()
}

/// Where a rocket under a steady push comes nearest to its aim.
struct Pass {
    /// Ticks from now, with their fraction.
    ticks: f64,
    /// From the aim to the rocket, in blocks.
    miss: DVec3,
    /// The rocket's velocity past the aim, in blocks a tick.
    velocity: DVec3,
}

impl Situation<'_> {
    /// What the policy is told, each number scaled to about ±1. Vectors are taken along the way to
    /// the target or the ways in which the nose turns, so that the world's bearings do not matter.
    fn inputs(&self, attitude: Attitude) -> [f32; INPUTS] {
        /// Ticks of the closing velocity that steady the bearing to a target that is near.
        const STEADYING_TICKS: f64 = 3.0;
        /// Blocks from its target at which a rocket is expected to change half of its push.
        const NEAR: f64 = 55.0;
        let Self { rocket, track, .. } = self;
        let line = track.position() - rocket.position;
        let course = line + (rocket.velocity - track.velocity()) * STEADYING_TICKS;
        let forward = horizontal(course).normalize_or(DVec3::Z);
        let side = DVec3::Y.cross(forward);
        let (rise, run) = libm::sincos(attitude.pitch.to_radians());
        let heading = Attitude {
            pitch: 0.0,
            ..attitude
        }
        .nose();
        let (pitching, yawing) = (DVec3::Y * run - heading * rise, DVec3::Y.cross(heading));

        let held = 1.0 / (1.0 + line.length_squared() / (NEAR * NEAR));
        let pass = self.pass(against_gravity(line, rocket.thrust).lerp(rocket.nose, held));
        let along = pass.velocity.normalize_or(forward);
        let beside = DVec3::Y.cross(along).normalize_or(side);
        let above = along.cross(beside);
        let (speed, aside, over) = (
            pass.velocity.length(),
            pass.miss.dot(beside),
            pass.miss.dot(above),
        );
        let whole = (pass.ticks + 0.5) as usize;
        let need = rocket.need(self.aim(whole.max(1)), whole.max(1));
        // A rocket bursts only on whole ticks, which matters more the nearer it is.
        let nearness = 1.0 / (1.0 + pass.ticks * pass.ticks / 256.0);
        let beat = |ticks: f64| nearness * (4.0 * (ticks - libm::floor(ticks) - 0.5).abs() - 1.0);
        let overshoot = beat(pass.ticks + 0.25) * speed / 4.0;
        let error = pass.miss / (1.0 + pass.ticks * pass.ticks / 60.0);
        let passing_side = f64::from(self.has_body) * nearness * squash(3.0 * aside);

        let height = rocket.position.y - self.floor(track.position());
        let burn_left = rocket.burn_left as f64;
        let level = |vector: DVec3| DVec2::new(vector.dot(forward), vector.dot(side));
        let [range, velocity, target_velocity, heading] =
            [line, rocket.velocity, track.velocity(), heading].map(level);
        [
            1.0,
            f64::from(self.has_body),
            f64::from(self.top),
            f64::from(track.is_turning()),
            (rocket.thrust - Parts::SHIPPED.thrust) * 10.0,
            burn_left / 30.0 - 1.0,
            // The target and the ground.
            range.x / 70.0 - 1.0,
            line.y / 40.0,
            squash(range.x / 15.0),
            squash(line.y / 5.0),
            squash(height / 4.0),
            squash((height + 6.0 * rocket.velocity.y) / 4.0),
            target_velocity.x,
            target_velocity.y,
            track.velocity().y,
            // The rocket.
            velocity.x / 1.5 - 2.0,
            velocity.y,
            rocket.velocity.y,
            2.0 * rise - 1.0,
            2.0 * run - 1.0,
            heading.x,
            heading.y,
            // The pass.
            pass.ticks / 20.0 - 1.0,
            2.0 * squash(4.0 / (1.0 + pass.ticks)),
            squash((burn_left - pass.ticks) / 8.0),
            speed / 1.5 - 2.5,
            2.0 * along.y,
            2.0 * squash(aside / 2.0),
            2.0 * squash(over / 2.0),
            beat(pass.ticks),
            beat(pass.ticks + 0.25),
            // What a turn would do for it.
            2.0 * squash(error.dot(pitching) / 2.0),
            2.0 * squash(error.dot(yawing) / 2.0),
            2.0 * squash(error.dot(rocket.nose) / 2.0),
            overshoot * along.dot(pitching),
            overshoot * along.dot(yawing),
            passing_side * beside.dot(pitching),
            passing_side * beside.dot(yawing),
            2.0 * squash(2.0 * need.dot(pitching)),
            2.0 * squash(2.0 * need.dot(yawing)),
        ]
        .map(|input| input.clamp(-8.0, 8.0) as f32)
    }

    /// The middle of the target's body in `ticks`.
    fn aim(&self, ticks: usize) -> DVec3 {
        self.track.after(ticks as f64) + DVec3::Y
    }

    /// The first pass under `push`, which is a share of the thrust.
    fn pass(&self, push: DVec3) -> Pass {
        /// The share of the thrust that a wandering nose leaves.
        const EFFICIENCY: f64 = 0.97;
        /// Ticks beyond which a coasting rocket gains little ground.
        const HORIZON: usize = 90;
        let offset = |ticks| self.rocket.after(push * EFFICIENCY, ticks) - self.aim(ticks);
        let (mut ticks, mut miss) = (1, offset(1));
        let mut velocity = miss - offset(0);
        let mut has_closed = false;
        while ticks < HORIZON {
            let is_closing = miss.dot(velocity) < 0.0;
            // A rocket that starts by moving away has its pass still to come, unless it is there.
            if !is_closing && (has_closed || miss.length_squared() < 100.0) {
                break;
            }
            has_closed = is_closing;
            ticks += 1;
            let next = offset(ticks);
            (miss, velocity) = (next, next - miss);
        }
        let back = (miss.dot(velocity) / velocity.length_squared().max(1e-9)).clamp(0.0, 1.0);
        Pass {
            ticks: ticks as f64 - back,
            miss: miss - velocity * back,
            velocity,
        }
    }
}

/// Like `value` where that is small, and never beyond ±1.
fn squash(value: f64) -> f64 {
    value / (1.0 + value.abs())
}

//! Runs a program against the mod.

use glam::DVec3;

use crate::{Disarm, Hardware, Order, Program, Reply, Shortfall, State};

/// Blocks around the launch point in which no burst is commanded. An explosion hurts out to twice
/// its power, and the warhead's is 6.
pub const SAFE_RADIUS: f64 = 12.0;

/// Answers the states of one rocket by a [`Program`], within the rocket's budget and the rules
/// that keep its player safe.
pub struct Pilot {
    program: Box<dyn Program>,
    hardware: Hardware,
    shortfall: Option<Shortfall>,
    launch_point: Option<DVec3>,
    disarmed: Option<Disarm>,
}

impl Pilot {
    /// Takes charge of a rocket that can pay `budget`.
    pub fn new(program: Box<dyn Program>, budget: u32) -> Self {
        let wanted = program.hardware();
        let hardware = wanted.within(budget);
        let blind = wanted.seeker.is_some() && hardware.seeker.is_none();
        Self {
            program,
            shortfall: wanted.shortfall(budget),
            hardware,
            launch_point: None,
            disarmed: blind.then_some(Disarm::NoSeeker),
        }
    }

    /// What the rocket carries.
    pub fn hardware(&self) -> &Hardware {
        &self.hardware
    }

    /// What the budget lacks, if the rocket carries less than the program asks for.
    pub fn shortfall(&self) -> Option<&Shortfall> {
        self.shortfall.as_ref()
    }

    /// Why the rocket is disarmed, once it is. Every reply from then on disarms, in case one is lost.
    pub fn disarmed(&self) -> Option<Disarm> {
        self.disarmed
    }

    /// Where the program believes its target to be, in blocks.
    pub fn target(&self) -> Option<DVec3> {
        self.program.target().filter(|target| target.is_finite())
    }

    /// The answer to the rocket's next state.
    pub fn reply(&mut self, state: &State) -> Reply {
        self.obey(state).unwrap_or_else(|why| {
            self.disarmed = Some(why);
            Reply::disarming()
        })
    }

    fn obey(&mut self, state: &State) -> Result<Reply, Disarm> {
        if let Some(why) = self.disarmed {
            return Err(why);
        }
        if !state.is_sound() {
            return Err(Disarm::BadState);
        }
        let mut reply = Reply {
            hardware: self.launch_point.is_none().then(|| self.hardware.clone()),
            ..Reply::default()
        };
        let launch_point = *self.launch_point.get_or_insert(state.position);
        let near = |point: DVec3| point.distance(launch_point) < SAFE_RADIUS;

        match self.program.steer(state) {
            Order::Disarm(why) => return Err(why),
            // The mod bursts a rocket on contact without asking, so it must not even go there.
            _ if self.target().is_some_and(near) => return Err(Disarm::TooNear),
            // A reply that is late takes effect one tick further on.
            Order::Burst if near(state.position) || near(state.position + state.velocity) => {
                return Err(Disarm::TooNear);
            }
            Order::Burst => reply.explode = true,
            Order::Point(direction) => {
                let direction = direction.try_normalize().ok_or(Disarm::BadOrder)?;
                (reply.pitch_turn, reply.yaw_turn) = state.attitude.turn_to(direction).into();
            }
        }
        Ok(reply)
    }
}

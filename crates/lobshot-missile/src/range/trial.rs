//! The mod's tick.

use glam::{DVec2, DVec3};
use lobshot::Random;

use super::world::World;
use super::{Block, Setup};
use crate::physics::{accelerate, limit_turn};
use crate::{Attitude, Ending, Flight, Hardware, LIFETIME_TICKS, Parts, Reply, Sighting, State};

/// One rocket in flight, as the mod would fly it: read its [`state`](Self::state), answer with
/// [`tick`](Self::tick), and repeat until that gives the finished flight.
#[derive(Clone, Debug)]
pub struct Trial {
    world: World,
    parts: Parts,
    budget: u32,
    late_share: f64,
    turn_limit: bool,
    clamp_pitch: bool,
    simulation_distance: Option<u32>,
    random: Random,

    tick: u32,
    position: DVec3,
    velocity: DVec3,
    /// Degrees, in single precision as in the mod.
    pitch: f32,
    yaw: f32,
    hardware: Hardware,
    locked: bool,
    applied: Reply,

    state: State,
    ending: Option<Ending>,
    path: Vec<DVec3>,
    target_path: Vec<DVec3>,
}

impl Trial {
    pub(super) fn new(setup: &Setup, mut random: Random) -> Self {
        let (world, launch) = World::draw(setup, &mut random);
        let mut trial = Self {
            world,
            parts: setup.parts,
            budget: setup.budget,
            late_share: setup.late_share,
            turn_limit: setup.turn_limit,
            clamp_pitch: setup.clamp_pitch,
            simulation_distance: setup.simulation_distance,
            random,
            tick: 0,
            position: launch.position,
            velocity: launch.velocity,
            pitch: launch.attitude.pitch as f32,
            yaw: launch.attitude.yaw as f32,
            hardware: Hardware::BARE,
            locked: false,
            applied: Reply::default(),
            state: State::default(),
            ending: None,
            path: Vec::new(),
            target_path: Vec::new(),
        };
        trial.report();
        trial
    }

    /// The state that the mod sent last.
    pub fn state(&self) -> &State {
        &self.state
    }

    /// The height of the ground, in blocks.
    pub fn ground(&self) -> f64 {
        self.world.ground
    }

    /// The trees and walls of this flight's world.
    pub fn blocks(&self) -> &[Block] {
        &self.world.blocks
    }

    /// Takes the reply to the last state, or `None` if none came, and flies the next tick. Gives
    /// the flight once it is over. As in the mod, the state from which a rocket hits something is
    /// still sent and answered.
    pub fn tick(&mut self, reply: Option<Reply>) -> Option<Flight> {
        if self.ending.is_none() {
            self.tick += 1;
            self.receive(reply);
            self.ending = self.obey();
        }
        if let Some(ending) = self.ending {
            return Some(Flight::new(
                self.path.clone(),
                self.target_path.clone(),
                ending,
            ));
        }
        self.advance();
        self.report();
        if self
            .world
            .stops(self.position, self.position + self.velocity)
        {
            self.ending = Some(Ending::Impact);
        } else if self.tick >= LIFETIME_TICKS {
            self.ending = Some(Ending::Expired);
        } else if self
            .simulation_distance
            .is_some_and(|chunks| self.world.chunks_from_a_player(self.position) > chunks)
        {
            self.ending = Some(Ending::Dropped);
        }
        None
    }

    /// Flies to the end, with `answer` as the guidance server.
    pub fn fly(mut self, mut answer: impl FnMut(&State) -> Reply) -> Flight {
        // The rocket's lifetime bounds this loop.
        loop {
            if let Some(flight) = self.tick(Some(answer(&self.state))) {
                return flight;
            }
        }
    }

    fn receive(&mut self, reply: Option<Reply>) {
        let late = self.random.unit() < self.late_share && self.tick > 1;
        if let Some(reply) = reply.filter(|_| !late) {
            self.applied = reply;
        }
        let chosen = self.applied.hardware.take().filter(|_| self.tick == 1);
        if let Some(hardware) = chosen.filter(|hardware| hardware.cost() <= self.budget) {
            self.hardware = hardware;
        }
    }

    fn obey(&mut self) -> Option<Ending> {
        if self.applied.explode {
            return Some(Ending::Burst);
        }
        if self.applied.disarm {
            return Some(Ending::Disarmed);
        }
        let turn = DVec2::new(self.applied.pitch_turn, self.applied.yaw_turn);
        self.turn(if self.turn_limit {
            limit_turn(turn)
        } else {
            turn
        });
        None
    }

    fn turn(&mut self, turn_deg: DVec2) {
        // Minecraft discards an angle that is not finite.
        let turned = |angle: f32, by: f64| Some(angle + by as f32).filter(|sum| sum.is_finite());
        self.pitch = turned(self.pitch, turn_deg.x).unwrap_or(self.pitch);
        self.yaw = turned(self.yaw, turn_deg.y).unwrap_or(self.yaw);
        if self.clamp_pitch {
            self.pitch = (self.pitch % 360.0).clamp(-90.0, 90.0);
        }
    }

    fn advance(&mut self) {
        if self.tick > 1 {
            let noise = DVec2::new(self.random.normal(), self.random.normal());
            self.turn(noise * self.parts.nose_noise_deg);
        }
        let nose = self.attitude().nose();
        let mut thrust = 0.0;
        if self.tick < self.parts.burn_ticks {
            thrust = self.parts.thrust * (1.0 + self.parts.thrust_noise * self.random.normal());
        }
        self.velocity = accelerate(self.velocity, nose * thrust);
        self.position += self.velocity;
        self.world.move_target(&mut self.random);
        if let Some(kind) = &self.hardware.seeker {
            self.locked = self.locked || self.world.can_lock(kind, self.position, nose);
        }
    }

    fn attitude(&self) -> Attitude {
        Attitude {
            pitch: self.pitch.into(),
            yaw: self.yaw.into(),
        }
    }

    fn report(&mut self) {
        let mut sighting = Sighting::NoLock;
        if self.locked {
            sighting = self.world.sighting(self.position);
        }
        if let Sighting::Visible { position, .. } = &mut sighting {
            *position += self.noise(self.parts.seeker_noise);
        }
        self.state = State {
            tick: self.tick,
            position: self.position + self.noise(self.parts.position_noise),
            velocity: self.velocity + self.noise(self.parts.velocity_noise),
            attitude: self.attitude(),
            sighting,
        };
        self.path.push(self.position);
        self.target_path.push(self.world.target_feet);
    }

    fn noise(&mut self, deviation: f64) -> DVec3 {
        if deviation == 0.0 {
            return DVec3::ZERO;
        }
        DVec3::from_array(std::array::from_fn(|_| self.random.normal())) * deviation
    }
}

//! The program behind `coord`, `entity` and `ground`: find the target, climb, steer, burst.

use glam::DVec3;

use super::airframe::Airframe;
use super::course::Course;
use super::laws::{self, Law, against_gravity};
use super::policy::Policy;
use super::predict::Predictor;
use super::search::Search;
use super::track::Track;
use crate::physics::{accelerate, horizontal};
use crate::{
    Attitude, Disarm, Goal, Hardware, LIFETIME_TICKS, Name, Order, Program, Sighting, State,
};

/// Degrees that a level launch climbs in the tick in which the seeker must lock. Less risks the
/// ground under a turn limit, and more risks the lock.
const LOCK_CLIMB_DEG: f64 = 7.0;
/// The pitch at which the shipped motor holds a rocket's weight, in degrees.
const HOVER_PITCH_DEG: f64 = 30.0;
/// Ticks out of sight after which a target is lost.
const LOST_TICKS: u32 = 40;
/// Blocks beyond which a crosshair points at nothing that a rocket could reach.
const FARTHEST_GUESS: f64 = 1000.0;
/// Blocks outside its fuse's radius by which a coasting rocket may miss before it is disarmed.
const HOPELESS_MISS: f64 = 12.0;

pub(super) struct Homing {
    name: Name,
    airframe: Airframe,
    predictor: Predictor,
    course: Course,
    launch_point: Option<DVec3>,
    track: Option<Track>,
    search: Option<Search>,
    climbed: bool,
}

impl Homing {
    pub fn new(name: &Name, policy: Policy) -> Self {
        let (is_entity, search) = match name.goal {
            Goal::Entity { near, .. } => (true, near.map(Search::new)),
            _ => (false, None),
        };
        Self {
            name: name.clone(),
            airframe: Airframe::new(name.burn_ticks),
            predictor: Predictor::new(name.top, is_entity, policy),
            course: Course::new(name, is_entity),
            launch_point: None,
            track: None,
            search,
            climbed: name.climb == 0.0,
        }
    }

    fn decide(&mut self, state: &State) -> Result<Order, Disarm> {
        let launch_point = *self.launch_point.get_or_insert(state.position);
        self.follow_target(state)?;
        let burning = self.airframe.burn_left(state) > 0;
        if self.track.is_none() && self.search.is_none() {
            return await_lock(state);
        }
        if let Some(track) = &self.track {
            if self.is_nearest(state, track) {
                return Ok(Order::Burst);
            }
            if !burning && nearest_coasting(state, track) > self.name.fuse + HOPELESS_MISS {
                return Err(Disarm::OutOfReach);
            }
        }
        // Three ticks of the present climb are safe to count on, whatever comes next.
        let height_soon = state.position.y + 3.0 * state.velocity.y - launch_point.y;
        self.climbed |= height_soon >= self.name.climb || !burning;
        Ok(Order::Point(match (&self.track, &mut self.search) {
            _ if !self.climbed => climb(state, self.airframe.turns_are_free()),
            (Some(track), _) => {
                let thrust = self.airframe.thrust();
                let mut line_to = |feet| self.course.line(state, feet, launch_point);
                match self.name.law {
                    Law::Predict => {
                        self.predictor
                            .steer(state, track, &self.airframe, launch_point)
                    }
                    Law::Pursuit => against_gravity(line_to(track.position()), thrust),
                    Law::Sphere => laws::sphere(state, line_to(laws::lead(state, track)), thrust),
                    Law::Brake => laws::brake(state, line_to(laws::lead(state, track)), thrust),
                    Law::Proportional => laws::proportional(
                        state,
                        line_to(track.position()),
                        track.velocity(),
                        thrust,
                    ),
                }
            }
            (None, Some(search)) => search.steer(state, &self.airframe)?,
            (None, None) => return Err(Disarm::NoLock),
        }))
    }

    fn follow_target(&mut self, state: &State) -> Result<(), Disarm> {
        let seen = match (&self.name.goal, state.sighting) {
            (Goal::Coord(place), _) => Some(*place),
            (Goal::Ground(height), _) => Some(match &self.track {
                Some(track) => track.position(),
                None => under_crosshair(state, *height)?,
            }),
            (_, Sighting::Visible { position, .. }) => Some(position),
            _ => None,
        };
        match &mut self.track {
            Some(track) => track.update(state.tick, seen),
            None => self.track = seen.map(|position| Track::new(position, state.tick)),
        }
        match &self.track {
            Some(track) if track.hidden_ticks() > LOST_TICKS => Err(Disarm::TargetLost),
            _ => Ok(()),
        }
    }

    /// The proximity fuse: within its radius, and the next tick will be no nearer.
    fn is_nearest(&self, state: &State, track: &Track) -> bool {
        let distance = state.position.distance(track.position());
        // A limited nose will push about where it points now; a free one may push anywhere.
        let held = self.airframe.turns_are_limited() && self.airframe.burn_left(state) > 0;
        let thrust = if held { self.airframe.thrust() } else { 0.0 };
        let next = state.position + accelerate(state.velocity, state.attitude.nose() * thrust);
        distance <= self.name.fuse && distance <= next.distance(track.after(1.0))
    }
}

impl Program for Homing {
    fn hardware(&self) -> Hardware {
        self.name.hardware()
    }

    fn steer(&mut self, state: &State) -> Order {
        self.airframe.observe(state);
        let order = self.decide(state).unwrap_or_else(Order::Disarm);
        if let Order::Point(direction) = order {
            self.airframe.asked(state, direction);
        }
        order
    }

    fn target(&self) -> Option<DVec3> {
        self.track.as_ref().map(Track::position)
    }
}

/// The seeker is installed at tick 1, and has that one tick to lock.
fn await_lock(state: &State) -> Result<Order, Disarm> {
    if state.tick > 0 {
        return Err(Disarm::NoLock);
    }
    let mut attitude = state.attitude;
    attitude.pitch += (HOVER_PITCH_DEG - attitude.pitch).clamp(0.0, LOCK_CLIMB_DEG);
    Ok(Order::Point(attitude.nose()))
}

/// Straight up, leaning against any drift toward the trees.
fn climb(state: &State, turns_are_free: bool) -> DVec3 {
    if !turns_are_free {
        // Leaning back takes half a turn of yaw, which would leave a limited nose no turn for pitch.
        return Attitude {
            pitch: 89.0,
            ..state.attitude
        }
        .nose();
    }
    DVec3::Y - horizontal(state.velocity).clamp_length_max(0.5)
}

fn under_crosshair(state: &State, ground: f64) -> Result<DVec3, Disarm> {
    // The mod has already moved the rocket by twice the shooter's velocity.
    let eye = state.position - 2.0 * state.velocity;
    let sight = state.attitude.nose();
    let distance = (ground - eye.y) / sight.y;
    let meets = (0.0..FARTHEST_GUESS).contains(&distance);
    meets
        .then(|| eye + sight * distance)
        .ok_or(Disarm::NoGround)
}

/// Blocks by which a rocket without thrust will miss, at its nearest tick.
fn nearest_coasting(state: &State, track: &Track) -> f64 {
    let (mut position, mut velocity) = (state.position, state.velocity);
    let mut nearest = position.distance_squared(track.position());
    for ticks in 1..=LIFETIME_TICKS.saturating_sub(state.tick) {
        velocity = accelerate(velocity, DVec3::ZERO);
        position += velocity;
        nearest = nearest.min(position.distance_squared(track.after(ticks.into())));
    }
    libm::sqrt(nearest)
}

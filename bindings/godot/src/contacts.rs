//! How Godot bounces a rigid ball off a surface that stands still.
//!
//! The library's own preview reflects a shot where it first touches. Godot only finds a contact at
//! the next whole step, when the ball has sunk in, and its friction trades speed for spin. Two
//! bounces later the two paths are metres apart.

use godot::prelude::*;
use lobshot::{Refusal, Rule, State};

use crate::fields::Fields;
use crate::world::{Space, Touch};
use crate::{Outcome, vector, xyz};

/// How often the surfaces that a ball touches at once take turns to push it.
const ROUNDS: u32 = 4;

/// The share of a ball's depth in a surface that Godot Physics pushes out in a step.
const GODOT_BIAS: f32 = 0.8;
/// Its continuous detection looks ahead of a ball that goes this many radii in a step,
const GODOT_FAST_RADII: f32 = 0.6;
/// and slows it so that it ends the step this many radii deep.
const GODOT_CAUGHT_RADII: f32 = 0.02;

/// The share of the depth that each of Jolt's position iterations pushes out.
const JOLT_BIAS: f32 = 0.2;
const JOLT_ITERATIONS: u32 = 2;
/// The most depth that one of them counts, in metres.
const JOLT_MAX_DEPTH: f32 = 0.2;
/// Jolt bounces no ball that comes in slower than this, in metres a second.
const JOLT_LEAST_BOUNCE_SPEED: f32 = 1.0;
/// Its continuous detection sweeps a ball that goes this many radii in a step,
const JOLT_FAST_RADII: f32 = 0.75;
/// and stops it at most this many radii deep.
const JOLT_CAUGHT_RADII: f32 = 0.25;

/// A body's path: its place at each step, and where it struck something.
#[derive(Default)]
pub struct Trace {
    pub points: PackedVector3Array,
    pub contacts: PackedVector3Array,
}

pub struct Ball {
    space: Space,
    dt: f32,
    /// What gravity adds to the velocity in a step.
    fall: Vector3,
    radius: f32,
    /// Its mass over its moment of inertia, per length²; 0 if it cannot turn.
    agility: f32,
    angular_damp: f32,
    max_spin: f32,
    /// The depth to which the engine lets it sink.
    slop: f32,
    is_jolt: bool,
    is_continuous: bool,
    position: Vector3,
    velocity: Vector3,
    /// In radians a second.
    spin: Vector3,
}

impl Ball {
    pub fn new(world: &VarDictionary, rule: &Rule, launch: State) -> Outcome<Self> {
        Ok(Self {
            space: Space::new(world)?,
            dt: rule.game().dt as f32,
            fall: free_velocity(rule, Vector3::ZERO, Vector3::ZERO)?,
            max_spin: world.optional("max_spin")?.unwrap_or(f32::INFINITY),
            radius: world.field("radius")?,
            agility: world.field("agility")?,
            angular_damp: world.field("angular_damp")?,
            slop: world.field("slop")?,
            is_jolt: world.field("is_jolt")?,
            is_continuous: world.field("is_continuous")?,
            position: vector(launch.position),
            velocity: vector(launch.velocity),
            spin: Vector3::ZERO,
        })
    }

    /// Steps for `duration`, or until the contact after `max_bounces`.
    pub fn trace(mut self, rule: &Rule, duration: f64, max_bounces: u16) -> Outcome<Trace> {
        let mut trace = Trace::default();
        // A body that the ball has struck and still touches gives no further bounce.
        let mut rolls_on = Vec::new();
        trace.points.push(self.position);
        for _ in 0..(duration / rule.game().dt).ceil() as u32 {
            let touches = self.space.touches(self.position)?;
            rolls_on.retain(|body| touches.iter().any(|touch| touch.body == *body));
            for touch in self.step(rule, touches)? {
                if !rolls_on.contains(&touch.body) {
                    rolls_on.push(touch.body);
                    trace.contacts.push(touch.point);
                }
            }
            if trace.contacts.len() > usize::from(max_bounces) {
                break;
            }
            trace.points.push(self.position);
        }
        Ok(trace)
    }

    /// Takes a step, and gives the surfaces that pushed back.
    fn step(&mut self, rule: &Rule, touches: Vec<Touch>) -> Outcome<Vec<Touch>> {
        let (dt, last_velocity) = (self.dt, self.velocity);
        self.velocity = free_velocity(rule, self.position, last_velocity)?;
        self.spin *= (1.0 - self.angular_damp * dt).max(0.0);
        if self.is_continuous && !self.is_jolt {
            self.slow_before_surface(&touches);
        }
        let least_rise = |touch: &Touch| match self.is_jolt {
            true => self.jolt_rise(touch),
            false => -touch.restitution * last_velocity.dot(touch.normal),
        };
        let mut pushes: Vec<_> = touches
            .iter()
            .map(|touch| (least_rise(touch), false))
            .collect();
        for _ in 0..ROUNDS {
            for (touch, (least_rise, is_struck)) in touches.iter().zip(&mut pushes) {
                *is_struck |= self.push(touch, *least_rise);
            }
        }
        self.spin = self.spin.limit_length(Some(self.max_spin));
        let lifts = touches.iter().map(|touch| touch.normal * self.lift(touch));
        let (from, lift) = (self.position, lifts.sum::<Vector3>());
        self.position += self.velocity * dt;
        let caught = match self.is_continuous && self.is_jolt {
            true => self.catch_as_jolt(from)?,
            false => None,
        };
        self.position += lift;
        let struck = touches
            .into_iter()
            .zip(pushes)
            .filter(|(_, (_, is_struck))| *is_struck);
        Ok(struck.map(|(touch, _)| touch).chain(caught).collect())
    }

    fn depth(&self, touch: &Touch) -> f32 {
        self.radius - (self.position - touch.point).dot(touch.normal)
    }

    /// The least speed at which Jolt lets the ball leave a surface.
    fn jolt_rise(&self, touch: &Touch) -> f32 {
        // Jolt sees a surface a little ahead, and lets the ball close the gap.
        let closing = self.depth(touch).min(0.0) / self.dt;
        let rise = self.velocity.dot(touch.normal);
        match touch.restitution > 0.0 && rise < closing.min(-JOLT_LEAST_BOUNCE_SPEED) {
            true => -touch.restitution * (rise - self.fall.dot(touch.normal).min(0.0)),
            false => closing,
        }
    }

    /// Applies the impulse that makes the ball leave at `least_rise` or faster, with its friction,
    /// and tells whether that took any.
    fn push(&mut self, touch: &Touch, least_rise: f32) -> bool {
        let push = (least_rise - self.velocity.dot(touch.normal)).max(0.0);
        self.velocity += touch.normal * push;
        // Jolt applies friction halfway between the two surfaces.
        let arm_length = self.radius
            - if self.is_jolt {
                0.5 * self.depth(touch)
            } else {
                0.0
            };
        let arm = -touch.normal * arm_length;
        let slip = self.velocity + self.spin.cross(arm);
        let slip = slip - touch.normal * slip.dot(touch.normal);
        let grip = -slip / (1.0 + self.agility * arm_length * arm_length);
        let grip = grip.limit_length(Some(touch.friction * push));
        self.velocity += grip;
        self.spin += arm.cross(grip) * self.agility;
        push > 0.0
    }

    /// How far the engine lifts the ball out of a surface in this step.
    fn lift(&self, touch: &Touch) -> f32 {
        let excess = self.depth(touch) - self.slop;
        if !self.is_jolt {
            return GODOT_BIAS * excess.max(0.0);
        }
        // Jolt measures after the move, at the same spot of the ball, which has turned with it.
        let turn = self.spin.cross(touch.normal).length() * self.dt;
        let risen = self.velocity.dot(touch.normal) * self.dt + self.radius * (1.0 - turn.cos());
        (0..JOLT_ITERATIONS).fold(0.0, |lift, _| {
            lift + JOLT_BIAS * (excess - risen - lift).clamp(0.0, JOLT_MAX_DEPTH)
        })
    }

    /// Godot Physics casts a ray from the ball's nose, and takes away the speed that would carry
    /// it past a surface that it does not touch yet.
    fn slow_before_surface(&mut self, touches: &[Touch]) {
        let way = self.velocity * self.dt;
        if way.length() <= GODOT_FAST_RADII * self.radius {
            return;
        }
        let nose = self.position + way.normalized() * self.radius;
        let is_new = |normal: Vector3| !touches.iter().any(|touch| touch.normal.dot(normal) > 0.99);
        let contact = self.space.sweep(nose, nose + way, 0.0);
        if let Some(contact) = contact.filter(|contact| is_new(vector(contact.normal))) {
            let depth = GODOT_CAUGHT_RADII * self.radius;
            self.velocity *= contact.fraction as f32 + depth / way.length();
        }
    }

    /// Jolt sweeps the ball along the move that it has just made, and bounces it just inside a
    /// surface. The rest of the step is lost.
    fn catch_as_jolt(&mut self, from: Vector3) -> Outcome<Option<Touch>> {
        let (to, way) = (self.position, self.position - from);
        let is_fast = way.length() > JOLT_FAST_RADII * self.radius;
        let swept = is_fast.then(|| self.space.sweep(from, to, f64::from(self.radius)));
        let Some(contact) = swept.flatten() else {
            return Ok(None);
        };
        let (reached, normal) = (contact.fraction as f32, vector(contact.normal));
        let depth = self.slop.min(JOLT_CAUGHT_RADII * self.radius);
        let fraction = reached + depth / way.dot(normal).abs();
        if fraction >= 1.0 {
            return Ok(None);
        }
        self.position = from + way * reached;
        let touches = self.space.touches(self.position)?.into_iter();
        let touch = touches.max_by(|a, b| a.normal.dot(normal).total_cmp(&b.normal.dot(normal)));
        if let Some(touch) = &touch {
            let rise = self.velocity.dot(touch.normal);
            let is_bounce = rise < -JOLT_LEAST_BOUNCE_SPEED;
            self.push(
                touch,
                if is_bounce {
                    -touch.restitution * rise
                } else {
                    0.0
                },
            );
        }
        self.position = from + way * fraction;
        Ok(touch)
    }
}

/// The velocity after a step in which nothing is touched.
fn free_velocity(rule: &Rule, position: Vector3, velocity: Vector3) -> Outcome<Vector3> {
    let next = rule.step(State::launch(xyz(position), xyz(velocity)));
    Ok(vector(next.ok_or(Refusal::Unstable)?.velocity))
}

//! The ground, what stands on it, and the target.

use glam::DVec3;
use lobshot::Random;
use serde::{Deserialize, Serialize};

use super::{Cover, Setup, Target};
use crate::entities::without_namespace;
use crate::physics::{EYE_HEIGHT, horizontal};
use crate::{Attitude, Sighting, chunks_apart};

/// A player's size, in blocks.
const PLAYER_WIDTH: f64 = 0.6;
const PLAYER_HEIGHT: f64 = 1.8;
/// Blocks by which the mod grows an entity's box when it looks ahead.
const BOX_MARGIN: f64 = 0.3;
/// Degrees around the nose, and blocks, within which the seeker can lock.
const SEEKER_CONE_DEG: f64 = 20.0;
pub(super) const SEEKER_RANGE: f64 = 200.0;

/// A solid box: a trunk, a tree's crown or a piece of wall.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Block {
    /// The corner with the least coordinates, in blocks.
    #[cfg_attr(feature = "schema", schemars(with = "[f64; 3]"))]
    pub min: DVec3,
    /// The opposite corner.
    #[cfg_attr(feature = "schema", schemars(with = "[f64; 3]"))]
    pub max: DVec3,
}

impl Block {
    fn standing(foot: DVec3, width: f64, height: f64) -> Self {
        let half = DVec3::new(width / 2.0, 0.0, width / 2.0);
        Self {
            min: foot - half,
            max: foot + half + DVec3::Y * height,
        }
    }

    fn meets(&self, start: DVec3, end: DVec3) -> bool {
        if start.max(end).cmplt(self.min).any() || start.min(end).cmpgt(self.max).any() {
            return false;
        }
        let travel = end - start;
        let (mut enters, mut leaves) = (0.0_f64, 1.0_f64);
        for axis in (0..3).filter(|&axis| travel[axis] != 0.0) {
            let [a, b] = [self.min, self.max].map(|side| (side[axis] - start[axis]) / travel[axis]);
            (enters, leaves) = (enters.max(a.min(b)), leaves.min(a.max(b)));
        }
        enters <= leaves
    }
}

/// How a rocket starts.
pub(super) struct Launch {
    pub position: DVec3,
    pub velocity: DVec3,
    pub attitude: Attitude,
}

#[derive(Clone, Debug)]
pub(super) struct World {
    pub ground: f64,
    pub blocks: Vec<Block>,
    pub target_feet: DVec3,
    target_velocity: DVec3,
    /// Radians a tick, with the sign of the side that the target has chosen.
    turn_rate: f64,
    /// Ticks until the target chooses a side anew.
    turn_ticks: u64,
    launch_point: DVec3,
    target: Target,
    target_kind: String,
}

impl World {
    /// Draws one flight's world and launch.
    pub fn draw(setup: &Setup, random: &mut Random) -> (Self, Launch) {
        let away = any_heading(random) * random.between(setup.distance[0], setup.distance[1]);
        let (from, ground) = match setup.from {
            Some(from) => (from, setup.place.y.min(from.y - EYE_HEIGHT)),
            None => (
                setup.place + away.with_y(setup.launch_height),
                setup.place.y,
            ),
        };
        let mut target_feet =
            setup.place + any_heading(random) * setup.scatter * libm::sqrt(random.unit());
        if setup.target == Target::Elytra {
            let [lowest, highest] = setup.target.altitudes();
            target_feet.y += random.between(lowest, highest);
        }
        let world = Self {
            ground,
            target_feet,
            target_velocity: any_heading(random) * setup.target.speed(),
            turn_rate: setup.turn_rate,
            turn_ticks: 0,
            launch_point: from,
            target: setup.target,
            target_kind: setup.target_kind.clone(),
            blocks: match setup.cover {
                Cover::Open => Vec::new(),
                Cover::Trees => wood(from.with_y(ground), random),
                Cover::Wall => wall(from.with_y(ground), setup.place.with_y(ground)),
            },
        };
        (world, draw_launch(setup, from, target_feet, random))
    }

    pub fn move_target(&mut self, random: &mut Random) {
        if self.turn_rate != 0.0 {
            if self.turn_ticks == 0 {
                self.turn_ticks = 6 + random.bits() % 9;
                self.turn_rate = self.turn_rate.copysign(random.between(-1.0, 1.0));
            }
            self.turn_ticks -= 1;
            self.target_velocity = self.target_velocity.rotate_y(self.turn_rate);
        }
        self.target_feet += self.target_velocity;
    }

    /// The least simulation distance, in chunks, at which a rocket at `position` is still ticked.
    pub fn chunks_from_a_player(&self, position: DVec3) -> u32 {
        let from_launcher = chunks_apart(self.launch_point, position);
        if self.target != Target::Point && without_namespace(&self.target_kind) == "player" {
            return from_launcher.min(chunks_apart(self.target_feet, position));
        }
        from_launcher
    }

    /// Whether the segment meets the ground, a block or the target's grown box.
    pub fn stops(&self, start: DVec3, end: DVec3) -> bool {
        let body = Block::standing(
            self.target_feet - DVec3::Y * BOX_MARGIN,
            PLAYER_WIDTH + 2.0 * BOX_MARGIN,
            PLAYER_HEIGHT + 2.0 * BOX_MARGIN,
        );
        self.obstructs(start, end) || (self.target != Target::Point && body.meets(start, end))
    }

    fn obstructs(&self, start: DVec3, end: DVec3) -> bool {
        start.y.min(end.y) < self.ground || self.blocks.iter().any(|block| block.meets(start, end))
    }

    /// Whether a seeker that looks for `kind` can lock the target.
    pub fn can_lock(&self, kind: &str, position: DVec3, nose: DVec3) -> bool {
        let line = self.target_feet - position;
        self.target != Target::Point
            && (kind.is_empty() || without_namespace(kind) == without_namespace(&self.target_kind))
            && line.length() <= SEEKER_RANGE
            && line.dot(nose) >= line.length() * libm::cos(SEEKER_CONE_DEG.to_radians())
            && self.sighting(position) != Sighting::Hidden
    }

    /// What a locked seeker reports from `position`.
    pub fn sighting(&self, position: DVec3) -> Sighting {
        if self.obstructs(position, self.target_feet + DVec3::Y * EYE_HEIGHT) {
            return Sighting::Hidden;
        }
        // A Minecraft server is believed not to know a walking player's velocity.
        let known = self.target == Target::Elytra;
        Sighting::Visible {
            position: self.target_feet,
            velocity: if known {
                self.target_velocity
            } else {
                DVec3::ZERO
            },
        }
    }
}

fn draw_launch(setup: &Setup, from: DVec3, target: DVec3, random: &mut Random) -> Launch {
    let mut attitude = Attitude::along(target - from);
    attitude.pitch += random.between(setup.aim_above_deg[0], setup.aim_above_deg[1]);
    attitude.yaw += setup.aim_aside_deg * random.normal();
    let velocity = any_heading(random) * setup.launcher.speed();
    Launch {
        // The mod moves a new rocket clear of its shooter.
        position: from + 2.0 * velocity,
        velocity,
        attitude,
    }
}

fn any_heading(random: &mut Random) -> DVec3 {
    let yaw = random.between(-180.0, 180.0);
    Attitude { pitch: 0.0, yaw }.nose()
}

fn wood(clearing: DVec3, random: &mut Random) -> Vec<Block> {
    const TREES: usize = 60;
    const CROWN_WIDTH: f64 = 5.0;
    const CROWN_HEIGHT: f64 = 4.0;
    let tree = |_| {
        let foot = clearing + any_heading(random) * random.between(8.5, 25.5);
        let trunk_height = random.between(6.0, 9.0) - CROWN_HEIGHT;
        let crown = Block::standing(foot + DVec3::Y * trunk_height, CROWN_WIDTH, CROWN_HEIGHT);
        [Block::standing(foot, 1.0, trunk_height), crown]
    };
    (0..TREES).flat_map(tree).collect()
}

/// The wall is made of overlapping pillars, since it may run at any angle to the axes.
fn wall(launcher: DVec3, target: DVec3) -> Vec<Block> {
    let across = horizontal(target - launcher)
        .normalize_or(DVec3::Z)
        .cross(DVec3::Y);
    let pillar = |step| launcher.midpoint(target) + across * (1.5 * f64::from(step));
    (-20..=20)
        .map(|step| Block::standing(pillar(step), 2.0, 10.0))
        .collect()
}

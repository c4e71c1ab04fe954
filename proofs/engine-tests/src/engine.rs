//! The engines that have a harness.

use std::path::{Path, PathBuf};

use lobshot::{DragLaw, Game, games};

use crate::{MAX_MISS, MAX_MISS_PIXELS};

/// An engine, and the preset that claims to describe it.
#[derive(Clone, Copy, Debug)]
pub struct Engine {
    /// As `cargo xtask engines` takes it.
    pub name: &'static str,
    preset: fn() -> Game,
    /// The damping settings that are tried; `None` is the engine's default.
    pub dampings: &'static [Option<f64>],
}

/// Lengths in an engine's own unit.
struct Scale {
    metre: f64,
    max_miss: f64,
}

const UNDAMPED_BY_DEFAULT: &[Option<f64>] = &[None, Some(0.1), Some(0.5)];

/// Every engine that has a harness.
pub const ENGINES: &[Engine] = &[
    Engine::new("rapier", games::rapier, UNDAMPED_BY_DEFAULT),
    Engine::new("avian", games::avian, UNDAMPED_BY_DEFAULT),
    Engine::new("box2d", games::box2d, UNDAMPED_BY_DEFAULT),
    Engine::new("jolt", games::jolt, &[Some(0.0), None, Some(0.5)]),
    Engine::new("godot", games::godot, UNDAMPED_BY_DEFAULT),
    Engine::new("godot-jolt", games::godot_jolt, UNDAMPED_BY_DEFAULT),
    Engine::new("godot-2d", games::godot_2d, UNDAMPED_BY_DEFAULT),
    Engine::new("physx", games::unity, UNDAMPED_BY_DEFAULT),
    Engine::new("pybullet", games::pybullet, &[Some(0.0), Some(0.01), None]),
    Engine::new(
        "pybullet-rigid",
        games::pybullet_rigid,
        &[None, Some(0.1), Some(0.4)],
    ),
    Engine::new("pymunk", games::pymunk, &[None, Some(0.9), Some(0.6)]),
    Engine::new("matter", games::matter, &[Some(0.0), None, Some(1.2)]),
    Engine::new("phaser", games::phaser, &[None, Some(10.0), Some(40.0)]),
    Engine::new(
        "phaser-damping",
        || games::phaser().with_drag_law(DragLaw::Keep),
        &[Some(0.9), Some(0.6)],
    ),
    Engine::new("planck", games::planck, UNDAMPED_BY_DEFAULT),
    Engine::new("cannon-es", games::cannon_es, &[None, Some(0.1), Some(0.4)]),
    Engine::new("havok", games::havok, UNDAMPED_BY_DEFAULT),
];

impl Engine {
    const fn new(
        name: &'static str,
        preset: fn() -> Game,
        dampings: &'static [Option<f64>],
    ) -> Self {
        Self {
            name,
            preset,
            dampings,
        }
    }

    /// Its preset, with this damping or the default.
    pub fn game(&self, damping: Option<f64>) -> Game {
        let game = (self.preset)();
        let drag = damping.unwrap_or(game.drag);
        game.with_drag(drag)
    }

    /// Where its recorded flights are kept.
    pub fn recording_path(&self) -> PathBuf {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("flights");
        folder.join(self.name).with_extension("txt")
    }

    /// The largest miss that passes, in the engine's unit of length.
    pub fn max_miss(&self) -> f64 {
        self.scale().max_miss
    }

    fn scale(&self) -> Scale {
        let (metre, max_miss) = match (self.name, &*self.game(None).length_unit) {
            // Godot's gravity of 980 px/s² makes its metre 100 pixels.
            ("godot-2d", _) => (100.0, 100.0 * MAX_MISS),
            (_, "px") => (15.0, MAX_MISS_PIXELS),
            _ => (1.0, MAX_MISS),
        };
        Scale { metre, max_miss }
    }

    /// A vector in the engine's own units and axes, from its parts in metres. Level is off the
    /// axes in 3D.
    pub(crate) fn vector(&self, level: f64, rise: f64) -> [f64; 3] {
        let game = self.game(None);
        let ([x, z], y) = (
            if game.flat {
                [level, 0.0]
            } else {
                [0.8 * level, 0.6 * level]
            },
            rise * game.angles.up[1],
        );
        [x, y, z].map(|metres| metres * self.scale().metre + 0.0)
    }
}

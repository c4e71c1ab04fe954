//! The engines that have a harness.

use std::path::{Path, PathBuf};

use lobshot::{Game, games};

/// An engine, and the preset that claims to describe it.
#[derive(Clone, Copy, Debug)]
pub struct Engine {
    /// As `cargo xtask engines` takes it.
    pub name: &'static str,
    preset: fn() -> Game,
    /// The damping settings that are tried; `None` is the engine's default.
    pub dampings: &'static [Option<f64>],
}

const UNDAMPED_BY_DEFAULT: &[Option<f64>] = &[None, Some(0.1), Some(0.5)];

/// Every engine that has a harness.
pub const ENGINES: &[Engine] = &[
    Engine::new("rapier", games::rapier, UNDAMPED_BY_DEFAULT),
    Engine::new("avian", games::avian, UNDAMPED_BY_DEFAULT),
    Engine::new("box2d", games::box2d, UNDAMPED_BY_DEFAULT),
    Engine::new("jolt", games::jolt, &[Some(0.0), None, Some(0.5)]),
    Engine::new("physx", games::unity, UNDAMPED_BY_DEFAULT),
    Engine::new("pybullet", games::pybullet, &[Some(0.0), Some(0.01), None]),
    Engine::new(
        "pybullet-rigid",
        games::pybullet_rigid,
        &[None, Some(0.1), Some(0.4)],
    ),
    Engine::new("pymunk", games::pymunk, &[None, Some(0.9), Some(0.6)]),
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

    /// The level vector of this length along which shots are fired: off the axes, in 3D.
    pub(crate) fn ahead(&self, length: f64) -> [f64; 3] {
        match self.game(None).flat {
            true => [length, 0.0, 0.0],
            false => [0.8 * length, 0.0, 0.6 * length],
        }
    }
}

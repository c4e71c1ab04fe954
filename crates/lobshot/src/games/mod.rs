//! Presets for engines and games, with their default settings.
//!
//! Where an engine has no default gravity or step, its preset has 9.81 and 1/60 s. Change what your
//! project changes:
//!
//! ```
//! let game = lobshot::games::rapier().with_drag(0.5).with_substeps(8);
//! assert_eq!(game.total_drag(), 0.5);
//! ```

mod browser;
mod engines;
mod minecraft;

use alloc::vec::Vec;

pub use browser::{cannon_es, havok, matter, phaser, planck};
pub use engines::{
    avian, box2d, godot, godot_2d, godot_jolt, jolt, pybullet, pybullet_rigid, pymunk, rapier,
    unity, unity_2d, unreal,
};
pub use minecraft::{MinecraftItem, MinecraftVersion, minecraft};

use crate::game::{DragLaw, Evidence, Game, Integrator, Stage};

fn preset(name: &'static str, evidence: Evidence, notes: &'static str, game: Game) -> Game {
    Game {
        name: name.into(),
        notes: notes.into(),
        evidence,
        ..game
    }
}

fn measured_in(unit: &'static str, game: Game) -> Game {
    Game {
        length_unit: unit.into(),
        ..game
    }
}

/// The textbook parabola.
pub fn vacuum() -> Game {
    let notes = "The textbook parabola.";
    preset(
        "vacuum",
        Evidence::Defined,
        notes,
        measured_in("m", Game::curve()),
    )
}

/// The continuous curve with an acceleration of −drag·v, and a drag of 0.1.
pub fn linear_drag() -> Game {
    let notes = "The continuous curve, slowed by drag × velocity.";
    let game = Game::curve().with_drag(0.1);
    preset(
        "linear-drag",
        Evidence::Defined,
        notes,
        measured_in("m", game),
    )
}

/// The continuous curve with an acceleration of −drag·|v|·v, and a drag of 0.002.
pub fn quadratic_drag() -> Game {
    let notes = "The continuous curve, slowed by drag × speed × velocity.";
    let game = Game::curve().with_drag_law(DragLaw::Quadratic);
    let game = game.with_drag(0.002);
    preset(
        "quadratic-drag",
        Evidence::Defined,
        notes,
        measured_in("m", game),
    )
}

/// A bullet moved by hand, 60 times a second: velocity first, then position.
pub fn scripted() -> Game {
    let notes = "A bullet moved by hand: velocity first, then position.";
    let game = Game::stepped(1.0 / 60.0, &[Stage::Gravity, Stage::Drag, Stage::Move]);
    let game = game.with_drag_law(DragLaw::Subtract);
    preset("scripted", Evidence::Defined, notes, measured_in("m", game))
}

/// ROUNDS with TurretsPhysicsPatch 0.2.0. Gravity is the bullet's gravity times its multiplier.
pub fn rounds() -> Game {
    let notes = "ROUNDS with TurretsPhysicsPatch 0.2.0, in f32. Give the bullet's own gravity \
        (times its multiplier) and drag. Fast bullets with high drag blow up; use rounds-stable.";
    let game = Game {
        gravity: 100.0,
        drag_law: DragLaw::QuadraticPerAxis,
        flat: true,
        ..Game::new(Integrator::Rounds, f64::from(1.0_f32 / 70.0))
    };
    preset("rounds", Evidence::Read, notes, game)
}

/// The forces of [`rounds`] in a step that never gains speed from drag.
pub fn rounds_stable() -> Game {
    let notes = "The forces of rounds, in a step that never gains speed from drag.";
    let game = Game {
        integrator: Integrator::RoundsStable,
        ..rounds()
    };
    preset("rounds-stable", Evidence::Defined, notes, game)
}

/// Every preset, with Minecraft at its newest rules.
pub fn all() -> Vec<Game> {
    let presets: [fn() -> Game; _] = [
        vacuum,
        linear_drag,
        quadratic_drag,
        scripted,
        rounds,
        rounds_stable,
        rapier,
        avian,
        box2d,
        godot,
        godot_2d,
        godot_jolt,
        jolt,
        unity,
        unity_2d,
        pybullet,
        pybullet_rigid,
        pymunk,
        unreal,
        matter,
        phaser,
        planck,
        cannon_es,
        havok,
    ];
    let items = MinecraftItem::ALL.iter();
    let items = items.map(|item| minecraft(*item, MinecraftVersion::NEWEST));
    presets.iter().map(|make| make()).chain(items).collect()
}

/// The preset with this [name](Game::name).
pub fn by_name(name: &str) -> Option<Game> {
    all().into_iter().find(|game| game.name == name)
}

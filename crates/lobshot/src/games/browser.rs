//! The physics engines of browser games.

use super::engines::f32_engine;
use super::{measured_in, preset};
use crate::game::Stage::{Cap, Drag, Gravity, Move, StepDrag};
use crate::game::{DragLaw, Evidence, Game, SpeedCap};

/// A 2D game in pixels, with y down.
fn on_screen(game: Game) -> Game {
    Game {
        flat: true,
        ..measured_in("px", game.with_up([0.0, -1.0, 0.0]))
    }
}

/// matter-js 0.20, in pixels and seconds. The engine counts per 1/60 s, so drag is 60 times a body's
/// `frictionAir`, and `Body.setVelocity` takes the velocity divided by 60.
pub fn matter() -> Game {
    let notes = "matter-js 0.20: pixels, y down. Divide the velocity by 60 for Body.setVelocity. \
        Drag is 60 times the body's frictionAir, and gravity 1000 times the engine's gravity.y.";
    let game = Game::stepped(1.0 / 60.0, &[Drag, Gravity, Move])
        .with_gravity(1000.0)
        .with_drag_law(DragLaw::Subtract)
        .with_drag(0.6);
    preset("matter", Evidence::Measured, notes, on_screen(game))
}

/// Phaser's Arcade physics. The engine has no default gravity; this preset has 300 px/s². For a
/// body with `useDamping`, the drag law is [`DragLaw::Keep`].
pub fn phaser() -> Game {
    let notes = "Phaser 3 and 4, Arcade: pixels, y down. Pass the velocity to body.setVelocity. Give \
        your game's gravity, which is 0 until you set it. Drag is that of setDrag, on both axes.";
    let game = Game::stepped(1.0 / 60.0, &[Gravity, Drag, Cap, Move])
        .with_gravity(300.0)
        .with_drag_law(DragLaw::Constant)
        .with_speed_cap(SpeedCap::PerAxis(10_000.0));
    preset("phaser", Evidence::Measured, notes, on_screen(game))
}

/// planck 1, which is Box2D version 2. Its speed cap is 2 m a step, and does not follow a change
/// of `dt`.
pub fn planck() -> Game {
    let notes = "planck 1 (Box2D 2). Pass the velocity to body.setLinearVelocity. Drag is \
        linearDamping. The cap is 2 m a step.";
    let game = Game::stepped(1.0 / 60.0, &[Gravity, Drag, Cap, Move])
        .with_drag_law(DragLaw::Divide)
        .with_speed_cap(SpeedCap::Length(2.0 * 60.0));
    let game = Game {
        flat: true,
        ..measured_in("m", game)
    };
    preset("planck", Evidence::Measured, notes, game)
}

/// cannon-es 0.20, whose bodies start with a damping of 0.01.
pub fn cannon_es() -> Game {
    let notes = "cannon-es 0.20. Pass the velocity to body.velocity.set. Drag is linearDamping: the \
        share lost in a second.";
    let game = Game::stepped(1.0 / 60.0, &[Drag, Gravity, Move])
        .with_drag_law(DragLaw::Lose)
        .with_drag(0.01);
    preset(
        "cannon-es",
        Evidence::Measured,
        notes,
        measured_in("m", game),
    )
}

/// Havok in Babylon.js.
pub fn havok() -> Game {
    let notes = "Havok in Babylon.js. Pass the velocity to body.setLinearVelocity. Drag is that of \
        setLinearDamping. Babylon steps by the frame's time unless it is given a fixed step.";
    // Setting a velocity caps it too, so a launch is cut before gravity first acts.
    let game = f32_engine(
        60.0,
        &[Cap, Gravity, Cap, Move, StepDrag],
        DragLaw::Subtract,
    )
    .with_gravity(9.807)
    .with_substeps(4)
    .with_speed_cap(SpeedCap::Length(200.0));
    preset("havok", Evidence::Measured, notes, game)
}

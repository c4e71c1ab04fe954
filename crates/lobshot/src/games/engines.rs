//! The rigid bodies of physics engines.

use super::{measured_in, preset};
use crate::angles::Angles;
use crate::game::Stage::{Cap, Drag, Gravity, MeanMove, Move, StepDrag};
use crate::game::{DragLaw, Evidence, Game, Integrator, SpeedCap, Stage};

const Y: [f64; 3] = [0.0, 1.0, 0.0];

/// Godot and Bevy look along −z, and a positive yaw turns left.
const FORWARD_IS_MINUS_Z: Angles = Angles::new(Y, [0.0, 0.0, -1.0], [-1.0, 0.0, 0.0]);

pub(super) fn f32_engine(steps_per_second: f64, stages: &[Stage], drag_law: DragLaw) -> Game {
    Game {
        f32_constants: true,
        length_unit: "m".into(),
        ..Game::stepped(1.0 / steps_per_second, stages).with_drag_law(drag_law)
    }
}

/// Rapier 0.36, in 2D or 3D. Its substeps are the setting `num_solver_iterations`.
pub fn rapier() -> Game {
    let notes = "Rapier 0.36. Substeps are num_solver_iterations. A launch above the cap is cut.";
    let game = f32_engine(60.0, &[Gravity, Cap, Move, StepDrag], DragLaw::Divide)
        .with_substeps(4)
        .with_speed_cap(SpeedCap::Length(400.0));
    preset("rapier", Evidence::Measured, notes, game)
}

/// Avian 0.6 to 0.8 on Bevy's fixed clock of 64 Hz.
pub fn avian() -> Game {
    let notes = "Avian on Bevy's fixed clock of 64 Hz. 0.7 was run; 0.6 and 0.8 read the same.";
    let game = Game {
        substeps: 6,
        angles: FORWARD_IS_MINUS_Z,
        ..f32_engine(64.0, &[Drag, Gravity, Cap, Move], DragLaw::Divide)
    };
    preset("avian", Evidence::Measured, notes, game)
}

/// Box2D version 3. Version 2 has another rule.
pub fn box2d() -> Game {
    let notes = "Box2D v3 with the advised step and substeps. Version 2 has another rule.";
    let game = Game {
        substeps: 4,
        gravity: 10.0,
        speed_cap: Some(SpeedCap::Length(400.0)),
        flat: true,
        ..f32_engine(60.0, &[Drag, Gravity, Cap, Move], DragLaw::Divide)
    };
    preset("box2d", Evidence::Measured, notes, game)
}

/// A Godot 4 `RigidBody3D`. Its damping adds to the project's 0.1.
pub fn godot() -> Game {
    let notes = "Godot 4 with Godot Physics. A body's damping adds to the project's 0.1.";
    let game = Game {
        gravity: 9.8,
        hidden_drag: 0.1,
        angles: FORWARD_IS_MINUS_Z,
        ..f32_engine(60.0, &[Drag, Gravity, Move], DragLaw::Subtract)
    };
    preset("godot", Evidence::Measured, notes, game)
}

/// A Godot 4 `RigidBody3D` on the Jolt back end, which steps like [`godot`] but caps the speed.
pub fn godot_jolt() -> Game {
    let notes = "Godot 4 with Jolt Physics. A body's damping adds to the project's 0.1.";
    let game = Game {
        // Setting a velocity caps it too, so a launch is cut before the first step's damping.
        integrator: Integrator::Stages(alloc::vec![Cap, Drag, Gravity, Cap, Move]),
        ..godot().with_speed_cap(SpeedCap::Length(500.0))
    };
    preset("godot-jolt", Evidence::Measured, notes, game)
}

/// A Godot 4 `RigidBody2D`: pixels, with y down.
pub fn godot_2d() -> Game {
    let notes = "Godot 4 in 2D: pixels, y down. A body's damping adds to the project's 0.1.";
    let game = Game {
        gravity: 980.0,
        length_unit: "px".into(),
        flat: true,
        ..godot().with_up([0.0, -1.0, 0.0])
    };
    preset("godot-2d", Evidence::Measured, notes, game)
}

/// Jolt on its own, whose bodies start with a damping of 0.05. For Jolt in Godot see [`godot_jolt`].
pub fn jolt() -> Game {
    let notes =
        "Jolt on its own; bodies start with damping 0.05. For Jolt in Godot use godot-jolt.";
    // Setting a velocity caps it too, so a launch is cut before the first step's damping.
    let game = f32_engine(60.0, &[Cap, Gravity, Drag, Cap, Move], DragLaw::Subtract)
        .with_drag(0.05)
        .with_speed_cap(SpeedCap::Length(500.0));
    preset("jolt", Evidence::Measured, notes, game)
}

/// A Unity `Rigidbody` (PhysX). Angles are those of `Quaternion.Euler(pitch, yaw, 0)`.
pub fn unity() -> Game {
    let notes = "A Unity Rigidbody. The rule was measured in PhysX 5; Unity itself was not run. \
        Angles are those of Quaternion.Euler(pitch, yaw, 0).";
    let game = Game {
        angles: Angles {
            pitch_down: true,
            ..Angles::new(Y, [0.0, 0.0, 1.0], [1.0, 0.0, 0.0])
        },
        ..f32_engine(50.0, &[Gravity, Drag, Cap, Move], DragLaw::Subtract)
    };
    preset("unity", Evidence::Read, notes, game)
}

/// A Unity `Rigidbody2D`. Its speed cap is taken as 100 units a step, which Unity's manual leaves
/// open; it does not follow a change of `dt`.
pub fn unity_2d() -> Game {
    let notes = "A Unity Rigidbody2D. The order is unconfirmed, and so is the cap: Max Translation \
        Speed, taken as 100 a step.";
    let game = Game {
        speed_cap: Some(SpeedCap::Length(100.0 * 50.0)),
        flat: true,
        ..f32_engine(50.0, &[Gravity, Drag, Cap, Move], DragLaw::Divide)
    };
    preset("unity-2d", Evidence::Read, notes, game)
}

/// pybullet's default body, which has linear and quadratic drag of 0.04.
pub fn pybullet() -> Game {
    let notes = "pybullet's default body: linear plus quadratic drag, and a cap on each axis.";
    let game = Game::stepped(1.0 / 240.0, &[Drag, Gravity, Cap, Move])
        .with_drag_law(DragLaw::LinearAndQuadratic)
        .with_drag(0.04)
        .with_speed_cap(SpeedCap::PerAxis(100.0));
    preset(
        "pybullet",
        Evidence::Measured,
        notes,
        measured_in("m", game),
    )
}

/// A pybullet body made with `useMaximalCoordinates`.
pub fn pybullet_rigid() -> Game {
    let notes = "A pybullet body made with useMaximalCoordinates.";
    let game = Game::stepped(1.0 / 240.0, &[Drag, Gravity, Move]).with_drag_law(DragLaw::Lose);
    preset(
        "pybullet-rigid",
        Evidence::Measured,
        notes,
        measured_in("m", game),
    )
}

/// pymunk (Chipmunk). Its drag is the space's `damping`: the share left after a second.
pub fn pymunk() -> Game {
    let notes = "pymunk (Chipmunk). Drag is the space's damping: the share left after a second.";
    let game = Game {
        flat: true,
        ..Game::stepped(1.0 / 60.0, &[Move, Drag, Gravity]).with_drag_law(DragLaw::Keep)
    };
    preset("pymunk", Evidence::Measured, notes, game)
}

/// Unreal 5's projectile movement component: centimetres, with z up.
pub fn unreal() -> Game {
    let notes = "Unreal 5's projectile component: centimetres, z up. Without MaxSpeed every frame \
        lies on the textbook parabola. It has no damping of its own.";
    let game = Game {
        gravity: 980.0,
        length_unit: "cm".into(),
        ..Game::stepped(1.0 / 60.0, &[Drag, Gravity, Cap, MeanMove])
            .with_drag_law(DragLaw::Subtract)
            .with_up([0.0, 0.0, 1.0])
    };
    preset("unreal", Evidence::Read, notes, game)
}

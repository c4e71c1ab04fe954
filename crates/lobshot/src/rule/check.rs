//! What makes a game's settings valid.

use super::MAX_SUBSTEPS;
use super::forces::Forces;
use crate::acceleration::MAX_ACCELERATIONS;
use crate::angles::Angles;
use crate::game::{DragLaw, Game, Integrator, Stage};
use crate::input::{self, InputError};

type Checked = Result<(), InputError>;

pub(super) fn settings(game: &Game) -> Checked {
    input::within("dt", game.dt, 1e-6..=1e6, "from 0.000001 to 1000000")?;
    let substeps = 1.0..=f64::from(MAX_SUBSTEPS);
    input::within("substeps", game.substeps.into(), substeps, "from 1 to 256")?;
    input::not_negative("gravity", game.gravity)?;
    input::vector("the wind", game.wind)?;
    drag(game)?;
    angles(&game.angles)?;
    input::positive("seconds per time unit", game.seconds_per_time_unit)?;
    input::not_negative("the inherited share", game.inherit)?;
    let optional = [
        ("the speed cap", game.speed_cap.map(|cap| cap.speed())),
        ("the launch speed", game.launch_speed),
        ("the lifetime", game.lifetime),
    ];
    for (name, value) in optional {
        value
            .map(|value| input::positive(name, value))
            .transpose()?;
    }
    input::number("the spawn height", game.spawn_height.unwrap_or(0.0))?;
    acceleration_count(game.accelerations.len())?;
    for acceleration in &game.accelerations {
        acceleration.check()?;
    }
    match &game.integrator {
        Integrator::Stages(list) => stages(game, list),
        // An RK4 step would overshoot the stop at 0, and shake about it.
        _ if game.drag_law == DragLaw::Constant && game.drag > 0.0 => {
            let expected = "0 under the constant law, unless the step is a list of stages";
            Err(InputError::new("drag", game.drag, expected))
        }
        _ => Ok(()),
    }
}

pub(super) fn acceleration_count(count: usize) -> Checked {
    let (name, allowed) = (
        "the number of accelerations",
        0.0..=MAX_ACCELERATIONS as f64,
    );
    input::within(name, count as f64, allowed, "at most 16").map(drop)
}

fn drag(game: &Game) -> Checked {
    input::not_negative("hidden drag", game.hidden_drag)?;
    input::not_negative("quadratic drag", game.quadratic_drag)?;
    for scale in game.axis_drag {
        input::not_negative("an axis's share of drag", scale)?;
    }
    let share = 0.0..=1.0;
    match game.drag_law {
        DragLaw::Keep => input::within("drag", game.total_drag(), share, "the share kept, 0 to 1"),
        DragLaw::Lose => input::within("drag", game.total_drag(), share, "the share lost, 0 to 1"),
        _ => input::not_negative("drag", game.drag),
    }
    .map(drop)
}

fn angles(angles: &Angles) -> Checked {
    input::direction("up", angles.up)?;
    let [up, zero, ninety] =
        [angles.up, angles.yaw_zero, angles.yaw_ninety].map(|axis| input::vector("an axis", axis));
    let (up, zero, ninety) = (up?, zero?, ninety?);
    let lengths = [up, zero, ninety].map(|axis| axis.dot(axis) - 1.0);
    for error in [up.dot(zero), up.dot(ninety), zero.dot(ninety)]
        .into_iter()
        .chain(lengths)
    {
        let name = "the error in the axes of the angles";
        input::within(name, error, -1e-12..=1e-12, "0: perpendicular unit vectors")?;
    }
    let lift = angles.throw_lift_deg;
    input::within("the throw's lift", lift, -80.0..=80.0, "-80° to 80°").map(drop)
}

fn stages(game: &Game, list: &[Stage]) -> Checked {
    let count = |kinds: &[Stage]| list.iter().filter(|stage| kinds.contains(stage)).count() as f64;
    let moves = count(&[Stage::Move, Stage::MeanMove]);
    input::within("the number of moves in a step", moves, 1.0..=1.0, "1")?;
    let gravities = count(&[Stage::Gravity]);
    input::within("the number of gravity stages", gravities, 1.0..=1.0, "1")?;
    let caps = count(&[Stage::Cap]);
    input::within("the number of cap stages", caps, 0.0..=2.0, "0 to 2")?;
    let drags = count(&[Stage::Drag, Stage::StepDrag]);
    let has_drag = game.total_drag() != game.drag_law.no_drag() || game.quadratic_drag > 0.0;
    if has_drag {
        input::within("the number of drag stages", drags, 1.0..=1.0, "1")
    } else {
        input::within("the number of drag stages", drags, 0.0..=1.0, "0 or 1")
    }
    .map(drop)
}

/// RK4 turns drag that is strong for its step into a gain of speed.
pub(super) fn stability(game: &Game, forces: &Forces) -> Checked {
    let has_closed_form = forces.is_linear() && game.accelerations.is_empty();
    let (span, most) = match game.integrator {
        Integrator::Rk4 => (forces.substep, 2.0),
        Integrator::Curve if has_closed_form && game.speed_cap.is_none() => (1.0, f64::MAX),
        Integrator::Curve => (game.dt, 2.0),
        _ => return Ok(()),
    };
    if forces.stiffness(forces.terminal_speed_or_zero()) * span <= most {
        return Ok(());
    }
    let expected = "weak enough for the step (lower dt, or use stages)";
    Err(InputError::new("drag", game.drag, expected))
}

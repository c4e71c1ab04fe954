//! Answers a traced shell with the player's own gun.

use lobshot_cannons::Weapon;
use lobshot_cannons::trace::Trace;

use super::answer::{CannonAnswer, answer};
use super::checks::wrong;
use super::request::CannonRequest;
use super::setup::Setup;
use super::spec::GunSpec;
use super::warning::{Topic, Warning};
use super::words::count;
use crate::{Error, Result};

/// The other side's cannon, on the server of `ours`. Unless its shell is named, it fires what our
/// big cannon does, or else the usual shell.
pub(super) fn theirs(ours: &CannonRequest) -> Result<Setup> {
    let setup = Setup::new(&ours.gun, &ours.datapacks)?;
    let own = setup.spec;
    let mut gun = GunSpec {
        mod_version: own.mod_version,
        dimension: Some(setup.assumed.dimension).filter(|id| id != "overworld"),
        fluid: own.fluid,
        shell: ours.target_shell.clone(),
        ..GunSpec::default()
    };
    if gun.shell.is_none() && matches!(setup.cannon.weapon, Weapon::BigCannon { .. }) {
        (gun.shell, gun.gravity, gun.drag) = (own.shell, own.gravity, own.drag);
        (gun.quadratic_drag, gun.charge_power) = (own.quadratic_drag, own.charge_power);
    }
    let blamed = |error: Error| match error.field() {
        Some("gun.shell") => error.in_field("target_shell"),
        _ => error,
    };
    Setup::of_any_length(&gun, &ours.datapacks).map_err(blamed)
}

/// How `ours` hits the source of the `traced` shell, or the shell itself.
pub(super) fn reply(ours: &CannonRequest, traced: &Trace) -> Result<CannonAnswer> {
    let (setup, gunner, log) = ours.prepare()?;
    let Some(mark) = traced.mark_for(gunner.cannon()) else {
        return wrong(
            "source_height",
            "there is no source to reply to, since the shell never rose through its height",
        );
    };
    let mut answer = answer(ours, setup, &gunner, log, &mark);
    let mut warn = |message: String| answer.warnings.push(Warning::new(Topic::Physics, message));
    let (what, end) = match mark.is_still() {
        true => ("the source", traced.origin),
        false => ("the end of the shell's path", traced.landing),
    };
    warn(match end.and_then(|end| end.error_radius) {
        Some(radius) => {
            let radius = count(radius.ceil() as u32, "block");
            format!("the miss leaves out that {what} may be {radius} from where it was traced")
        }
        None => format!("the miss leaves out that {what} is very uncertain"),
    });
    if traced.physics.is_some() && gunner.calibration().is_none() {
        warn("the sightings show other physics than this aim assumes; give your shell's gravity and drag, or landings".to_owned());
    }
    Ok(answer)
}

//! From the settings that `gun.gd` gathers to the library's gun.

use godot::prelude::*;
use lobshot::{Acceleration, Aim, ArcChoice, Gun, Refusal, Request, Shot, SpeedCap, Stage, games};
use lobshot::{Game, Integrator};

use crate::Outcome;
use crate::fields::Fields;

fn game(settings: &VarDictionary) -> Outcome<Game> {
    let jolt_cap = settings.optional("jolt_speed_cap")?;
    let mut game = match (settings.field("is_flat")?, jolt_cap) {
        (true, _) => games::godot_2d(),
        (false, None) => games::godot(),
        (false, Some(cap)) => games::godot_jolt().with_speed_cap(SpeedCap::Length(cap)),
    };
    game.dt = settings.field("dt")?;
    (game.drag, game.hidden_drag) = (settings.field("damp")?, 0.0);
    if settings.field("moves_first")? {
        game.integrator = Integrator::Stages(vec![Stage::Move, Stage::Drag, Stage::Gravity]);
    }
    // Up stays the world's, so that limits and apexes mean the same whichever way a body is pulled.
    let (pull, up) = (settings.xyz("acceleration")?, game.angles.up);
    game.gravity = (-pull[1] * up[1]).max(0.0);
    let rest = [0, 1, 2].map(|axis| pull[axis] + up[axis] * game.gravity);
    Ok(match rest == [0.0; 3] {
        true => game,
        false => game.with_acceleration(Acceleration::constant(rest)),
    })
}

/// The numbers are those of `LobshotGun.Request`.
fn request(settings: &VarDictionary) -> Outcome<Request> {
    let amount = settings.field("amount")?;
    Ok(match settings.field::<i64>("request")? {
        0 => Request::Speed(amount),
        1 => Request::Angle(amount),
        2 => Request::Time(amount),
        3 => Request::Apex(amount),
        4 => Request::LateralSpeed(amount),
        5 => Request::LeastSpeed,
        other => return Err(format!("{other} is not a LobshotGun.Request").into()),
    })
}

pub fn gun(settings: &VarDictionary) -> Outcome<Gun> {
    let range = |limits: Vector2| f64::from(limits.x)..=f64::from(limits.y);
    let mut gun = Gun::builder(game(settings)?)
        .barrel(settings.field("barrel")?)
        .lifetime(settings.field("lifetime")?)
        .inherit(settings.field("inherit")?);
    if let Some(speed) = settings.optional("max_speed")? {
        gun = gun.speed(speed);
    }
    if let Some(limits) = settings.optional("pitch_limits")? {
        gun = gun.pitch_limits_deg(range(limits));
    }
    if let Some(limits) = settings.optional("yaw_limits")? {
        gun = gun.yaw_limits_deg(range(limits));
    }
    Ok(gun.request(request(settings)?).build()?)
}

/// The numbers are those of `LobshotGun.Arc`.
pub fn arcs(settings: &VarDictionary) -> Outcome<ArcChoice> {
    Ok(match settings.field::<i64>("arc")? {
        0 => ArcChoice::PreferLow,
        1 => ArcChoice::PreferHigh,
        2 => ArcChoice::Low,
        3 => ArcChoice::High,
        other => return Err(format!("{other} is not a LobshotGun.Arc").into()),
    })
}

#[inline]
pub fn chosen(aim: &Aim, arcs: ArcChoice) -> Result<Shot, Refusal> {
    match arcs {
        ArcChoice::Low => aim.low(),
        ArcChoice::High => aim.high(),
        ArcChoice::PreferHigh => aim.shots().last().map_or(aim.high(), Ok),
        _ => aim.low().or_else(|_| aim.first()),
    }
}

/// The axes along which the projectile's body cannot move.
#[derive(Clone, Copy, Default)]
pub struct Locks(Vector3);

impl Locks {
    pub fn of(settings: &VarDictionary) -> Outcome<Self> {
        Ok(Self(settings.optional("locked_axes")?.unwrap_or_default()))
    }

    pub fn any(self) -> bool {
        self.0 != Vector3::ZERO
    }

    /// Whether `shot` needs a velocity along one of them, beyond the rounding of Godot's `f32`.
    #[inline]
    pub fn bar(self, shot: Shot) -> bool {
        let velocity = crate::vector(shot.velocity());
        (velocity * self.0).length_squared() > 1e-10 * velocity.length_squared()
    }
}

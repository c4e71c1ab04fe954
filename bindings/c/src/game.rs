//! Games: presets, game files and their settings.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use lobshot::{Coordinates, Game, Rule, SpeedCap};
use lobshot_api::games::GameSettings;

use crate::acceleration::LobshotAcceleration;
use crate::arguments::{cleared, create, fill, required, room, text};
use crate::status::{Failure, LobshotStatus, Outcome, guard};
use crate::values::{LobshotState, LobshotVec3};

/// How a game moves a projectile.
pub struct LobshotGame(pub(crate) Rule);

/// The settings that projects change most. A game file can set these and all others.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct LobshotGameSettings {
    /// The length of a step.
    pub dt: f64,
    /// The size of gravity, in units per time squared.
    pub gravity: f64,
    /// Against gravity. Changing it replaces the game's convention for pitch and yaw.
    pub up: LobshotVec3,
    /// The number in the game's own drag or damping setting.
    pub drag: f64,
    /// What the engine adds to that unasked, such as Godot's project-wide 0.1.
    pub hidden_drag: f64,
    /// A further acceleration of -k |v| v, with k per unit of length.
    pub quadratic_drag: f64,
    /// The velocity of the air, in units per time.
    pub wind: LobshotVec3,
    /// The engine's speed limit, in units per time; 0 for none.
    pub speed_cap: f64,
    /// The share of the shooter's velocity that a shot inherits.
    pub inherit: f64,
    /// The time after which a projectile is gone; 0 for never.
    pub lifetime: f64,
    /// How many equal parts a step has.
    pub substeps: u32,
}

impl LobshotGameSettings {
    fn of(game: &Game) -> Self {
        Self {
            dt: game.dt,
            gravity: game.gravity,
            up: game.angles.up.into(),
            drag: game.drag,
            hidden_drag: game.hidden_drag,
            quadratic_drag: game.quadratic_drag,
            wind: game.wind.into(),
            speed_cap: game.speed_cap.map_or(0.0, SpeedCap::speed),
            inherit: game.inherit,
            lifetime: game.lifetime.unwrap_or(0.0),
            substeps: game.substeps,
        }
    }

    fn applied_to(&self, mut game: Game) -> Game {
        let unless_zero = |value: f64| (value != 0.0).then_some(value);
        let cap_kind = match game.speed_cap {
            Some(SpeedCap::PerAxis(_)) => SpeedCap::PerAxis,
            _ => SpeedCap::Length,
        };
        game.dt = self.dt;
        game.gravity = self.gravity;
        game.drag = self.drag;
        game.hidden_drag = self.hidden_drag;
        game.quadratic_drag = self.quadratic_drag;
        game.wind = self.wind.xyz();
        game.speed_cap = unless_zero(self.speed_cap).map(cap_kind);
        game.inherit = self.inherit;
        game.lifetime = unless_zero(self.lifetime);
        game.substeps = self.substeps;
        match self.up.xyz() == game.angles.up {
            true => game,
            false => game.with_up(self.up),
        }
    }
}

fn resolve(settings: &GameSettings) -> Outcome<LobshotGame> {
    Ok(LobshotGame(settings.resolve()?.game.rule()?))
}

/// Makes the preset called `name`, such as "godot". `lobshot games` lists them.
///
/// # Safety
///
/// `name` ends in a zero.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lobshot_game_new(
    name: *const c_char,
    out: Option<&mut MaybeUninit<*mut LobshotGame>>,
) -> LobshotStatus {
    // SAFETY: the caller vouches for the text.
    let name = || unsafe { text("name", name) };
    create(out, || resolve(&GameSettings::preset(name()?)))
}

/// Makes a game from the text of a game file, such as `lobshot fit` writes.
///
/// # Safety
///
/// `toml` ends in a zero.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lobshot_game_new_from_toml(
    toml: *const c_char,
    out: Option<&mut MaybeUninit<*mut LobshotGame>>,
) -> LobshotStatus {
    // SAFETY: the caller vouches for the text.
    let toml = || unsafe { text("toml", toml) };
    create(out, || resolve(&GameSettings::from_toml(toml()?)?))
}

/// Frees a game. What was made from it lives on.
#[unsafe(no_mangle)]
pub extern "C" fn lobshot_game_free(game: Option<Box<LobshotGame>>) {
    drop(game);
}

/// Reads a game's settings.
#[unsafe(no_mangle)]
pub extern "C" fn lobshot_game_get_settings(
    game: Option<&LobshotGame>,
    settings: Option<&mut MaybeUninit<LobshotGameSettings>>,
) -> LobshotStatus {
    guard(|| {
        let settings = cleared("settings", settings)?;
        *settings = LobshotGameSettings::of(required("game", game)?.0.game());
        Ok(())
    })
}

/// Changes a game's settings. If one is invalid, the game stays as it was.
#[unsafe(no_mangle)]
pub extern "C" fn lobshot_game_set_settings(
    game: Option<&mut LobshotGame>,
    settings: Option<&LobshotGameSettings>,
) -> LobshotStatus {
    guard(|| {
        let LobshotGame(rule) = required("game", game)?;
        let changed = required("settings", settings)?.applied_to(rule.game().clone());
        *rule = changed.rule()?;
        Ok(())
    })
}

/// Adds an acceleration to a game, for the guns and steppers that are made from it afterwards.
///
/// # Safety
///
/// Its function and `user`, if it has them, outlive the game and what is made from it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lobshot_game_add_acceleration(
    game: Option<&mut LobshotGame>,
    acceleration: Option<&LobshotAcceleration>,
) -> LobshotStatus {
    guard(|| {
        let LobshotGame(rule) = required("game", game)?;
        // SAFETY: the caller vouches for the function.
        let added = unsafe { required("acceleration", acceleration)?.convert() }?;
        *rule = rule.game().clone().with_acceleration(added).rule()?;
        Ok(())
    })
}

/// Writes a projectile's path, for drawing: the launch, each whole step, and the end after
/// `duration`. `count` becomes the number written; `duration / dt + 2` points are room enough.
///
/// # Safety
///
/// `points` has room for `capacity`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lobshot_game_fly(
    game: Option<&LobshotGame>,
    origin: LobshotVec3,
    velocity: LobshotVec3,
    duration: f64,
    points: *mut LobshotState,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> LobshotStatus {
    guard(|| {
        let count = cleared("count", count)?;
        // SAFETY: the caller vouches for the array.
        let points = unsafe { room("points", points, capacity) }?;
        let path = required("game", game)?
            .flight(origin, velocity, duration)?
            .points();
        fill(points, path.map(LobshotState::from), count)
    })
}

impl LobshotGame {
    pub(crate) fn flight(
        &self,
        origin: LobshotVec3,
        velocity: LobshotVec3,
        duration: f64,
    ) -> crate::status::Outcome<lobshot::Flight<'_>> {
        if duration.is_nan() || duration < 0.0 {
            let message = format_args!("the duration must be 0 or more, not {duration}");
            return Err(Failure::invalid(message));
        }
        Ok(self.0.fly(origin, velocity)?.until(duration))
    }
}

//! Guns and their settings.

use std::mem::MaybeUninit;
use std::sync::Arc;

use lobshot::{Gun, Request};

use crate::arguments::{choose, create, required};
use crate::game::LobshotGame;
use crate::status::{LobshotStatus, Outcome};

/// A game's rule, a barrel and a mount's limits, prepared for aiming.
pub struct LobshotGun(pub(crate) Arc<Gun>);

/// What a gun fixes about its shots. Speeds and angles leave out what a shot inherits.
#[derive(Clone, Copy, Debug)]
#[repr(i32)]
pub enum LobshotRequest {
    /// The launch speed, in units per time. 0 asks for the game's own, as Minecraft's items have.
    Speed = 0,
    /// The elevation, in degrees above level.
    Angle = 1,
    /// The flight time.
    Time = 2,
    /// The height of the highest point above the pivot.
    Apex = 3,
    /// The level part of the launch speed, in units per time.
    LateralSpeed = 4,
    /// The slowest launch that hits. It takes no value.
    LeastSpeed = 5,
}

/// The request with this `LobshotRequest` and value; none for a speed of 0.
pub(crate) fn request(code: i32, value: f64) -> Outcome<Option<Request>> {
    let requests = [
        (value != 0.0).then_some(Request::Speed(value)),
        Some(Request::Angle(value)),
        Some(Request::Time(value)),
        Some(Request::Apex(value)),
        Some(Request::LateralSpeed(value)),
        Some(Request::LeastSpeed),
    ];
    choose("LobshotRequest", code, &requests)
}

/// A gun's settings. Start from `lobshot_gun_defaults`.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct LobshotGunSettings {
    /// A `LobshotRequest`.
    pub request: i32,
    /// The speed, angle, time or height that the request fixes.
    pub value: f64,
    /// The distance from the pivot to where shots start.
    pub barrel: f64,
    /// The lowest elevation: positive up, whatever the game calls pitch.
    pub min_pitch_deg: f64,
    /// The highest elevation.
    pub max_pitch_deg: f64,
    /// The first allowed yaw, as the game counts it. 170 to 190 spans the half turn.
    pub min_yaw_deg: f64,
    /// The last allowed yaw.
    pub max_yaw_deg: f64,
    /// The largest miss that counts as a hit; 0 for the usual 1e-6, or 1e-3 in ROUNDS.
    pub tolerance: f64,
}

/// A gun with the game's own speed, no barrel and no limits.
#[unsafe(no_mangle)]
pub extern "C" fn lobshot_gun_defaults() -> LobshotGunSettings {
    LobshotGunSettings {
        request: LobshotRequest::Speed as i32,
        value: 0.0,
        barrel: 0.0,
        min_pitch_deg: -90.0,
        max_pitch_deg: 90.0,
        min_yaw_deg: -180.0,
        max_yaw_deg: 180.0,
        tolerance: 0.0,
    }
}

/// Prepares a gun. Make it once, and aim with it as often as you like.
#[unsafe(no_mangle)]
pub extern "C" fn lobshot_gun_new(
    game: Option<&LobshotGame>,
    settings: Option<&LobshotGunSettings>,
    out: Option<&mut MaybeUninit<*mut LobshotGun>>,
) -> LobshotStatus {
    create(out, || {
        let (game, settings) = (required("game", game)?, required("settings", settings)?);
        let mut gun = Gun::builder(game.0.game().clone())
            .barrel(settings.barrel)
            .pitch_limits_deg(settings.min_pitch_deg..=settings.max_pitch_deg)
            .yaw_limits_deg(settings.min_yaw_deg..=settings.max_yaw_deg);
        if let Some(request) = request(settings.request, settings.value)? {
            gun = gun.request(request);
        }
        if settings.tolerance != 0.0 {
            gun = gun.tolerance(settings.tolerance);
        }
        Ok(LobshotGun(Arc::new(gun.build()?)))
    })
}

/// Frees a gun. Turrets that were made with it live on.
#[unsafe(no_mangle)]
pub extern "C" fn lobshot_gun_free(gun: Option<Box<LobshotGun>>) {
    drop(gun);
}

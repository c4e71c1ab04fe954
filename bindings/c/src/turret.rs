//! Guns that ride on something, take time to turn, and reload.

use std::mem::MaybeUninit;

use lobshot::{
    AimError, ArcChoice, Launch, MAX_MAGNITUDE, Platform, Salvo, Target, Turret, TurretState,
};

use crate::arguments::{array, choose, cleared, create, required};
use crate::gun::LobshotGun;
use crate::route::LobshotRoute;
use crate::status::{Failure, LobshotStatus, Outcome, guard};
use crate::values::{LobshotQuat, LobshotTarget, LobshotVec3};
use crate::world::LobshotWorld;

/// A gun on a platform, with a rest direction, turning rates and a reload time.
pub struct LobshotTurret(Turret);

/// The arcs that a turret uses.
#[derive(Clone, Copy, Debug)]
#[repr(i32)]
pub enum LobshotArcChoice {
    /// The low arc, or the high one while the limits bar the low.
    PreferLow = 0,
    /// The high arc, or the low one while the limits or the lifetime bar the high.
    PreferHigh = 1,
    /// Only the low arc.
    Low = 2,
    /// Only the high arc.
    High = 3,
}

fn arc_choice(code: i32) -> Outcome<ArcChoice> {
    use ArcChoice::{High, Low, PreferHigh, PreferLow};

    let choices = [PreferLow, PreferHigh, Low, High];
    choose("LobshotArcChoice", code, &choices)
}

/// What a turret is doing. Where several apply, it is the first of these.
#[derive(Clone, Copy, Debug, Default)]
#[repr(i32)]
pub enum LobshotTurretState {
    /// It has no target.
    #[default]
    Idle = 0,
    /// No shot reaches the target within the projectile's lifetime.
    OutOfRange = 1,
    /// The shot lies beyond its limits. It waits at the nearest one.
    CannotBear = 2,
    /// It is not loaded.
    Reloading = 3,
    /// It is loaded, and not lined up yet.
    Turning = 4,
    /// It is loaded and lined up: a shot fired now hits.
    Ready = 5,
    /// The solver found no shot, and could not show that there is none.
    GaveUp = 6,
    /// An obstacle is in the way of the shot.
    Blocked = 7,
}

/// When the shots of a salvo leave.
#[derive(Clone, Copy, Debug)]
#[repr(i32)]
pub enum LobshotSalvo {
    /// All in the same step.
    AtOnce = 0,
    /// Each turret waits for as many steps as makes the shots land together.
    LandTogether = 1,
}

/// A turret's settings. A field that is zero has its default.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct LobshotTurretSettings {
    /// Where the pivot is, in the platform's own axes.
    pub place: LobshotVec3,
    /// Turns the base on the platform, as for a turret on a wall.
    pub tilt: LobshotQuat,
    /// The rest direction, as the game's yaw. The gun's yaw limits count from here.
    pub facing_deg: f64,
    /// In degrees per time; 0 turns at once.
    pub traverse_rate_deg: f64,
    /// In degrees per time; 0 elevates at once.
    pub elevation_rate_deg: f64,
    /// The time from one shot until the next is loaded.
    pub reload: f64,
    /// Makes each reload longer by a random time of up to this.
    pub reload_jitter: f64,
    /// How long the other arc must stay the better one before it is taken; 0 for two seconds.
    pub patience: f64,
    /// The standard deviation of the shots' direction.
    pub error_angle_deg: f64,
    /// The standard deviation of their speed, as a share of it.
    pub error_speed_share: f64,
    /// Seeds the errors and the reloads. Give each turret its own.
    pub seed: u64,
    /// A `LobshotArcChoice`.
    pub arcs: i32,
}

/// What carries a turret, as it is now. Fields that are zero have no effect.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct LobshotPlatform {
    /// The point that it turns around, and from which turrets' places are measured.
    pub position: LobshotVec3,
    /// Its rotation.
    pub rotation: LobshotQuat,
    /// In units per time.
    pub velocity: LobshotVec3,
    /// Its angular velocity in the world's axes, in radians per time.
    pub spin: LobshotVec3,
}

impl From<&LobshotPlatform> for Platform {
    fn from(given: &LobshotPlatform) -> Self {
        let mut platform = Self::at(given.position).moving(given.velocity);
        platform.rotation = given.rotation.given().unwrap_or(platform.rotation);
        platform.spinning(given.spin)
    }
}

/// A turret as it is now.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct LobshotTurretView {
    /// What it is doing.
    pub state: LobshotTurretState,
    /// The barrel's elevation on its base.
    pub pitch_deg: f64,
    /// The barrel's yaw from the rest direction.
    pub yaw_deg: f64,
    /// The unit vector along the barrel, in the platform's own axes.
    pub direction: LobshotVec3,
    /// The muzzle, in the platform's own axes.
    pub muzzle: LobshotVec3,
    /// From 0 to 1, which is loaded.
    pub reload_progress: f64,
    /// The time that it still needs to line up; -1 if it cannot bear on a target.
    pub turning_time: f64,
    /// The flight time of a shot fired now; -1 if it cannot bear on a target.
    pub flight_time: f64,
}

/// A projectile for the game to spawn.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct LobshotLaunch {
    /// The muzzle.
    pub origin: LobshotVec3,
    /// In units per time, with what it inherits and with the turret's error.
    pub velocity: LobshotVec3,
    /// The time until it reaches the target.
    pub flight_time: f64,
}

/// Makes a loaded turret at rest. Its barrel and its limits are the gun's.
#[unsafe(no_mangle)]
pub extern "C" fn lobshot_turret_new(
    gun: Option<&LobshotGun>,
    settings: Option<&LobshotTurretSettings>,
    out: Option<&mut MaybeUninit<*mut LobshotTurret>>,
) -> LobshotStatus {
    create(out, || {
        let (gun, settings) = (required("gun", gun)?, required("settings", settings)?);
        let [traverse, elevation] = [settings.traverse_rate_deg, settings.elevation_rate_deg]
            .map(|rate| if rate == 0.0 { MAX_MAGNITUDE } else { rate });
        let mut turret = Turret::builder(gun.0.clone())
            .at(settings.place)
            .facing_deg(settings.facing_deg)
            .rates_deg(traverse, elevation)
            .reload(settings.reload)
            .reload_jitter(settings.reload_jitter)
            .arcs(arc_choice(settings.arcs)?)
            .seed(settings.seed)
            .error(AimError {
                angle_deg: settings.error_angle_deg,
                speed_share: settings.error_speed_share,
            });
        if let Some(tilt) = settings.tilt.given() {
            turret = turret.tilted(tilt);
        }
        if settings.patience != 0.0 {
            turret = turret.patience(settings.patience);
        }
        Ok(LobshotTurret(turret.build()?))
    })
}

/// Frees a turret.
#[unsafe(no_mangle)]
pub extern "C" fn lobshot_turret_free(turret: Option<Box<LobshotTurret>>) {
    drop(turret);
}

/// Lets `dt` pass, in which the turret reloads and turns. `platform` and `target` are as they are
/// at the end of that time, so call it after moving them.
#[unsafe(no_mangle)]
pub extern "C" fn lobshot_turret_track(
    turret: Option<&mut LobshotTurret>,
    dt: f64,
    platform: Option<&LobshotPlatform>,
    target: Option<&LobshotTarget>,
) -> LobshotStatus {
    guard(|| {
        let (turret, platform) = (required("turret", turret)?, required("platform", platform)?);
        turret.0.track(dt, platform, required("target", target)?)?;
        Ok(())
    })
}

/// Like `lobshot_turret_track`, among obstacles. The turret takes the other arc if that one is clear,
/// and is otherwise blocked. It is only ready once the shot that it would fire has been swept.
#[unsafe(no_mangle)]
pub extern "C" fn lobshot_turret_track_around(
    turret: Option<&mut LobshotTurret>,
    dt: f64,
    platform: Option<&LobshotPlatform>,
    target: Option<&LobshotTarget>,
    world: Option<&LobshotWorld>,
) -> LobshotStatus {
    guard(|| track(turret, dt, platform, required("target", target)?, world))
}

/// Like `lobshot_turret_track_around`, for a target on a route.
#[unsafe(no_mangle)]
pub extern "C" fn lobshot_turret_track_route(
    turret: Option<&mut LobshotTurret>,
    dt: f64,
    platform: Option<&LobshotPlatform>,
    route: Option<&LobshotRoute>,
    world: Option<&LobshotWorld>,
) -> LobshotStatus {
    guard(|| track(turret, dt, platform, &required("route", route)?.0, world))
}

fn track(
    turret: Option<&mut LobshotTurret>,
    dt: f64,
    platform: Option<&LobshotPlatform>,
    target: &dyn Target,
    world: Option<&LobshotWorld>,
) -> Outcome {
    let (LobshotTurret(turret), platform) =
        (required("turret", turret)?, required("platform", platform)?);
    match world.filter(|world| !world.is_empty()) {
        Some(world) => turret.track_around(dt, platform, target, &mut world.obstacles()),
        None => turret.track(dt, platform, target),
    }?;
    Ok(())
}

/// Lets `dt` pass without a target: the turret reloads, and turns back to its rest direction.
#[unsafe(no_mangle)]
pub extern "C" fn lobshot_turret_rest(
    turret: Option<&mut LobshotTurret>,
    dt: f64,
) -> LobshotStatus {
    guard(|| Ok(required("turret", turret)?.0.rest(dt)?))
}

/// Changes the `LobshotArcChoice`, from the next step on.
#[unsafe(no_mangle)]
pub extern "C" fn lobshot_turret_set_arcs(
    turret: Option<&mut LobshotTurret>,
    arcs: i32,
) -> LobshotStatus {
    guard(|| {
        required("turret", turret)?.0.set_arcs(arc_choice(arcs)?);
        Ok(())
    })
}

/// Reads a turret.
#[unsafe(no_mangle)]
pub extern "C" fn lobshot_turret_view(
    turret: Option<&LobshotTurret>,
    view: Option<&mut MaybeUninit<LobshotTurretView>>,
) -> LobshotStatus {
    guard(|| {
        let (view, LobshotTurret(turret)) = (cleared("view", view)?, required("turret", turret)?);
        *view = LobshotTurretView {
            state: match turret.state() {
                TurretState::Idle => LobshotTurretState::Idle,
                TurretState::OutOfRange => LobshotTurretState::OutOfRange,
                TurretState::CannotBear => LobshotTurretState::CannotBear,
                TurretState::Blocked => LobshotTurretState::Blocked,
                TurretState::Reloading => LobshotTurretState::Reloading,
                TurretState::Turning => LobshotTurretState::Turning,
                TurretState::Ready => LobshotTurretState::Ready,
                _ => LobshotTurretState::GaveUp,
            },
            pitch_deg: turret.heading().pitch_deg,
            yaw_deg: turret.heading().yaw_deg,
            direction: turret.direction().into(),
            muzzle: turret.muzzle().into(),
            reload_progress: turret.reload_progress(),
            turning_time: turret.turning_time().unwrap_or(-1.0),
            flight_time: turret.flight_time().unwrap_or(-1.0),
        };
        Ok(())
    })
}

/// Fires if the turret is ready, and otherwise gives `LOBSHOT_STATUS_NOT_READY`.
#[unsafe(no_mangle)]
pub extern "C" fn lobshot_turret_fire(
    turret: Option<&mut LobshotTurret>,
    launch: Option<&mut MaybeUninit<LobshotLaunch>>,
) -> LobshotStatus {
    guard(|| fire(turret, launch, Turret::fire))
}

/// Like `lobshot_turret_fire`, if a salvo has ordered the turret and its moment has come.
#[unsafe(no_mangle)]
pub extern "C" fn lobshot_turret_fire_if_ordered(
    turret: Option<&mut LobshotTurret>,
    launch: Option<&mut MaybeUninit<LobshotLaunch>>,
) -> LobshotStatus {
    guard(|| fire(turret, launch, Turret::fire_if_ordered))
}

fn fire(
    turret: Option<&mut LobshotTurret>,
    out: Option<&mut MaybeUninit<LobshotLaunch>>,
    trigger: fn(&mut Turret) -> Option<Launch>,
) -> Outcome {
    let (out, turret) = (cleared("launch", out)?, required("turret", turret)?);
    let holds_fire = || Failure::new(LobshotStatus::NotReady, "the turret holds its fire");
    let launch = trigger(&mut turret.0).ok_or_else(holds_fire)?;
    *out = LobshotLaunch {
        origin: launch.origin.into(),
        velocity: launch.velocity.into(),
        flight_time: launch.flight_time,
    };
    Ok(())
}

/// Orders each ready turret to fire in a `LobshotSalvo`, and writes their number to `ordered`.
/// Collect the shots with `lobshot_turret_fire_if_ordered`, in this step and those that follow.
///
/// # Safety
///
/// `turrets` holds `count` turrets.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lobshot_salvo_order(
    turrets: *const *mut LobshotTurret,
    count: usize,
    salvo: i32,
    ordered: Option<&mut MaybeUninit<usize>>,
) -> LobshotStatus {
    guard(|| {
        let ordered = cleared("ordered", ordered)?;
        let salvo = choose("LobshotSalvo", salvo, &[Salvo::AtOnce, Salvo::LandTogether])?;
        // SAFETY: the caller vouches for the array.
        let pointers = unsafe { array("turrets", turrets, count) }?;
        // A salvo wants its turrets side by side, so it gets copies.
        let mut copies = Vec::new();
        for pointer in pointers {
            // SAFETY: the caller vouches for each turret that is not null.
            copies.push(required("a turret", unsafe { pointer.as_ref() })?.0.clone());
        }
        *ordered = salvo.order(&mut copies);
        for (&pointer, copy) in pointers.iter().zip(copies) {
            // SAFETY: none was null, and none is borrowed any longer.
            unsafe { (*pointer).0 = copy };
        }
        Ok(())
    })
}

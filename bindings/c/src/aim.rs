//! Aiming. None of it allocates.

use std::mem::MaybeUninit;

use lobshot::{Aim, ArcKind, Gun, Refusal, Shooter, Shot};

use crate::arguments::{array, choose, cleared, fill, required, room};
use crate::gun::LobshotGun;
use crate::status::{LobshotStatus, Outcome, guard};
use crate::values::{LobshotShooter, LobshotTarget, LobshotVec3};

/// The most arcs that `lobshot_gun_aim_all` gives.
pub const LOBSHOT_MAX_ARCS: usize = 6;
const _: () = assert!(LOBSHOT_MAX_ARCS == Aim::CAPACITY);

/// How many of a batch's answers wait on the stack to be converted.
const CHUNK: usize = 256;

/// An arc, named by its flight time and whatever its pitch.
#[derive(Clone, Copy, Debug)]
#[repr(i32)]
pub enum LobshotArc {
    /// The earliest hit.
    Low = 0,
    /// The latest hit, which is the low one if there is no other.
    High = 1,
}

/// A shot, or why there is none.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct LobshotShot {
    /// Unless it is `LOBSHOT_STATUS_OK`, all but the last two fields are zero.
    pub status: LobshotStatus,
    /// The muzzle: where to spawn the projectile.
    pub origin: LobshotVec3,
    /// The velocity to give it, in units per time, the inherited part included.
    pub velocity: LobshotVec3,
    /// The unit vector along the barrel.
    pub direction: LobshotVec3,
    /// The barrel's pitch, in the game's own convention.
    pub pitch_deg: f64,
    /// Its yaw, likewise.
    pub yaw_deg: f64,
    /// The time from the shot to the hit.
    pub flight_time: f64,
    /// Out of range: by how far.
    pub short_by: f64,
    /// Out of range: the least speed that hits, or 0 if none does. Above the top speed: the speed
    /// that the arc needs.
    pub speed_needed: f64,
}

impl LobshotShot {
    pub(crate) fn new(gun: &Gun, shooter: Shooter, arc: Result<Shot, Refusal>) -> Self {
        arc.map_or_else(Self::refused, |shot| {
            let flight = gun.flight(shooter, shot);
            let heading = gun.rule().game().angles.heading(flight.direction());
            Self {
                origin: flight.origin().into(),
                velocity: shot.velocity().into(),
                direction: flight.direction().into(),
                pitch_deg: heading.pitch_deg,
                yaw_deg: heading.yaw_deg,
                flight_time: shot.time(),
                ..Self::default()
            }
        })
    }

    fn refused(refusal: Refusal) -> Self {
        let (short_by, speed_needed) = match refusal {
            Refusal::OutOfRange {
                short_by,
                speed_needed,
                ..
            } => (short_by, speed_needed.unwrap_or(0.0)),
            Refusal::AboveMaxSpeed { speed, .. } => (0.0, speed),
            _ => (0.0, 0.0),
        };
        Self {
            status: refusal.into(),
            short_by,
            speed_needed,
            ..Self::default()
        }
    }
}

/// A batch's answer for one target.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct LobshotBatchShot {
    /// The launch velocity, in units per time; zero if there is no shot.
    pub velocity: LobshotVec3,
    /// The time from the shot to the hit; -1 if there is no shot. `lobshot_gun_ask_batch` says why.
    pub flight_time: f64,
}

impl From<Option<Shot>> for LobshotBatchShot {
    fn from(shot: Option<Shot>) -> Self {
        Self {
            velocity: shot.map_or([0.0; 3], |shot| shot.velocity()).into(),
            flight_time: shot.map_or(-1.0, |shot| shot.time()),
        }
    }
}

fn arc_kind(code: i32) -> Outcome<ArcKind> {
    choose("LobshotArc", code, &[ArcKind::Low, ArcKind::High])
}

/// Aims on one arc, a `LobshotArc`. The status is also the shot's own.
#[unsafe(no_mangle)]
pub extern "C" fn lobshot_gun_aim(
    gun: Option<&LobshotGun>,
    shooter: Option<&LobshotShooter>,
    target: Option<&LobshotTarget>,
    arc: i32,
    shot: Option<&mut MaybeUninit<LobshotShot>>,
) -> LobshotStatus {
    let mut shot = shot.map(|shot| shot.write(LobshotShot::default()));
    let status = guard(|| {
        let shot = required("shot", shot.as_deref_mut())?;
        let LobshotGun(gun) = required("gun", gun)?;
        let shooter = Shooter::from(required("shooter", shooter)?);
        let found = gun.aim_arc(shooter, required("target", target)?, arc_kind(arc)?);
        *shot = LobshotShot::new(gun, shooter, found);
        Ok(found.map(drop)?)
    });
    if let Some(shot) = shot {
        shot.status = status;
    }
    status
}

/// Writes every arc in order of flight time, each with its own status, and their number to `count`.
/// A moving target can have more than two. The call's status is `LOBSHOT_STATUS_OK` if one can be
/// fired, and otherwise says why the earliest cannot, or why there is none.
///
/// # Safety
///
/// `shots` has room for `capacity`. `LOBSHOT_MAX_ARCS` is always enough.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lobshot_gun_aim_all(
    gun: Option<&LobshotGun>,
    shooter: Option<&LobshotShooter>,
    target: Option<&LobshotTarget>,
    shots: *mut LobshotShot,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> LobshotStatus {
    guard(|| {
        let count = cleared("count", count)?;
        // SAFETY: the caller vouches for the array.
        let shots = unsafe { room("shots", shots, capacity) }?;
        let LobshotGun(gun) = required("gun", gun)?;
        let shooter = Shooter::from(required("shooter", shooter)?);
        let aim = gun.aim(shooter, required("target", target)?);
        let convert = |(_, arc)| LobshotShot::new(gun, shooter, arc);
        fill(shots, aim.arcs().map(convert), count)?;
        Ok(aim.first().map(drop)?)
    })
}

/// Aims at many targets on one `LobshotArc`, with SIMD where the rule allows. The answers have the
/// bits of `lobshot_gun_aim`. A target without a shot does not fail the call.
///
/// # Safety
///
/// `targets` and `shots` each hold `count`, and do not overlap.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lobshot_gun_aim_batch(
    gun: Option<&LobshotGun>,
    shooter: Option<&LobshotShooter>,
    targets: *const LobshotTarget,
    count: usize,
    arc: i32,
    shots: *mut LobshotBatchShot,
) -> LobshotStatus {
    guard(|| {
        let LobshotGun(gun) = required("gun", gun)?;
        let (shooter, kind) = (Shooter::from(required("shooter", shooter)?), arc_kind(arc)?);
        // SAFETY: the caller vouches for the array.
        let targets = unsafe { array("targets", targets, count) }?;
        // SAFETY: likewise.
        let shots = unsafe { room("shots", shots, count) }?;
        let mut found = [None; CHUNK];
        for (targets, shots) in targets.chunks(CHUNK).zip(shots.chunks_mut(CHUNK)) {
            gun.aim_arc_batch(shooter, targets, kind, &mut found[..targets.len()])?;
            for (shot, found) in shots.iter_mut().zip(&found) {
                shot.write((*found).into());
            }
        }
        Ok(())
    })
}

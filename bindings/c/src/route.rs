//! Targets that follow waypoints, or fly.

use std::mem::MaybeUninit;

use lobshot::{Route, Target};

use crate::arguments::{array, choose, cleared, create, required};
use crate::game::LobshotGame;
use crate::status::{Failure, LobshotStatus, Outcome, guard};
use crate::values::LobshotVec3;

/// A target that goes in straight lines from point to point.
pub struct LobshotRoute(pub(crate) Route);

/// What a target does at its last waypoint.
#[derive(Clone, Copy, Debug)]
#[repr(i32)]
pub enum LobshotRouteEnd {
    /// It stays there.
    Stay = 0,
    /// It goes back to the first, and round again.
    Loop = 1,
    /// It is gone.
    Vanish = 2,
}

/// Makes a target that is at the first of `points` now, and walks through them at `speed`. `end` is
/// a `LobshotRouteEnd`.
///
/// # Safety
///
/// `points` holds `count`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lobshot_route_new(
    points: *const LobshotVec3,
    count: usize,
    speed: f64,
    end: i32,
    out: Option<&mut MaybeUninit<*mut LobshotRoute>>,
) -> LobshotStatus {
    create(out, || {
        let ends: [fn(Route) -> Route; 3] = [|route| route, Route::looping, Route::vanishing];
        let end = choose("LobshotRouteEnd", end, &ends)?;
        // SAFETY: the caller vouches for the array.
        let points = unsafe { array("points", points, count) }?;
        Ok(LobshotRoute(end(Route::new(points, speed)?)))
    })
}

/// Makes a target of a projectile that is launched now, and is gone after `duration`. Its waypoints
/// are its positions at whole steps.
#[unsafe(no_mangle)]
pub extern "C" fn lobshot_route_new_flight(
    game: Option<&LobshotGame>,
    origin: LobshotVec3,
    velocity: LobshotVec3,
    duration: f64,
    out: Option<&mut MaybeUninit<*mut LobshotRoute>>,
) -> LobshotStatus {
    create(out, || {
        let flight = required("game", game)?.flight(origin, velocity, duration)?;
        let mut points: Vec<_> = flight.points().map(|at| (at.time, at.position)).collect();
        // The end may lie a hair past a whole step.
        points.dedup_by(|next, last| next.0 < last.0 + 1e-9);
        Ok(LobshotRoute(Route::timed(&points)?.vanishing()))
    })
}

/// Frees a route.
#[unsafe(no_mangle)]
pub extern "C" fn lobshot_route_free(route: Option<Box<LobshotRoute>>) {
    drop(route);
}

fn finite(time: f64) -> Outcome<f64> {
    let broken = || Failure::invalid(format_args!("the time must be a finite number, not {time}"));
    time.is_finite().then_some(time).ok_or_else(broken)
}

/// Moves the target on by `time`.
#[unsafe(no_mangle)]
pub extern "C" fn lobshot_route_advance(
    route: Option<&mut LobshotRoute>,
    time: f64,
) -> LobshotStatus {
    guard(|| {
        let LobshotRoute(route) = required("route", route)?;
        *route = route.after(finite(time)?);
        Ok(())
    })
}

/// Where the target is `time` from now.
#[unsafe(no_mangle)]
pub extern "C" fn lobshot_route_position(
    route: Option<&LobshotRoute>,
    time: f64,
    position: Option<&mut MaybeUninit<LobshotVec3>>,
) -> LobshotStatus {
    guard(|| {
        let position = cleared("position", position)?;
        *position = required("route", route)?
            .0
            .position_at(finite(time)?)
            .into();
        Ok(())
    })
}

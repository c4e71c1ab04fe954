//! Where a target can stand and be hit.

use lobshot::Request;
use serde::Serialize;

use super::{AimRequest, Aimer};
use crate::{Result, bail};

/// Where a target can stand and be hit.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Region {
    /// Closed loops, which may cross. Fill them together by the non-zero rule.
    pub loops: Vec<Vec<[f64; 3]>>,
}

/// The region in the upright plane through the gun and the request's `to`, for a fixed speed and
/// a mount without limits. Flights are followed until they are `depth` below the gun, but for no
/// longer than `seconds` or [`lobshot::MAX_REGION_STEPS`].
pub fn region(request: &AimRequest, depth: f64, seconds: f64) -> Result<Region> {
    let aimer = Aimer::new(request)?;
    let limited = request.pitch_limits.or(request.yaw_limits).is_some();
    if limited || !matches!(aimer.gun.request(), Request::Speed(_)) {
        bail!("a region needs a fixed speed, and a mount without limits");
    }
    if request.from_above
        || request.onto
        || aimer.scenery.bounce.is_some()
        || aimer.has_own_course()
    {
        bail!("a region takes no way to arrive, and no target that walks or flies");
    }
    if !(depth >= 0.0 && seconds > 0.0) {
        bail!("a region needs a depth of 0 or more and some time, not {depth} and {seconds} s");
    }
    let time = (seconds / aimer.resolved.game.seconds_per_time_unit).min(lobshot::MAX_MAGNITUDE);
    let (target, walls) = (aimer.own_target()?, &mut aimer.scenery.obstacles());
    let loops = aimer
        .gun
        .region(aimer.shooter, target, walls, depth, time)?;
    Ok(Region { loops })
}

//! What `target.gd` describes.

use std::cell::Cell;

use godot::prelude::*;
use lobshot::{Moving, Route, Target};

use crate::fields::Fields;
use crate::{Outcome, xy, xyz};

/// A curve's points that are nearer together than this are one point.
const LEAST_LEG: f64 = 1e-6;

/// Gives `act` the target of a description.
pub fn with<T>(target: &VarDictionary, act: impl FnOnce(&dyn Target) -> Outcome<T>) -> Outcome<T> {
    if let Some(function) = target.optional("path")? {
        let path = ScriptedPath {
            function,
            has_failed: Cell::new(false),
        };
        let answer = act(&path);
        return match path.has_failed.get() {
            true => Err("the target's path must give a finite vector for every time".into()),
            false => answer,
        };
    }
    if target.contains_key("route") {
        return act(&route(target)?);
    }
    act(&Moving {
        position: target.xyz("position")?,
        velocity: target.xyz("velocity")?,
        acceleration: target.xyz("acceleration")?,
    })
}

fn route(target: &VarDictionary) -> Outcome<Route> {
    let (waypoints, speed) = (points(target, "route")?, target.field("speed")?);
    let route = match target.optional::<f64>("travelled")? {
        None => Route::new(&waypoints, speed)?,
        // A PathFollow counts its progress along the curve before the path's scale.
        Some(travelled) => {
            let unscaled = points(target, "unscaled")?;
            let lengths = unscaled.array_windows().map(|[from, to]| {
                let [x, y, z] = [0, 1, 2].map(|axis| to[axis] - from[axis]);
                (x * x + y * y + z * z).sqrt()
            });
            let mut timed: Vec<_> = waypoints.iter().map(|point| (0.0, *point)).collect();
            for (index, length) in lengths.enumerate() {
                timed[index + 1].0 = timed[index].0 + length;
            }
            timed.dedup_by(|next, last| next.0 - last.0 < LEAST_LEG);
            Route::timed(&timed)?.after(travelled).paced(speed)
        }
    };
    Ok(if target.field("loops")? {
        route.looping()
    } else if target.optional("vanishes")? == Some(true) {
        route.vanishing()
    } else {
        route
    })
}

fn points(target: &VarDictionary, key: &str) -> Outcome<Vec<[f64; 3]>> {
    let given: Variant = target.field(key)?;
    // Godot converts either kind of array to the other, and would drop z.
    if given.get_type() == VariantType::PACKED_VECTOR2_ARRAY {
        let flat = given.try_to::<PackedVector2Array>()?;
        return Ok(flat.as_slice().iter().copied().map(xy).collect());
    }
    let points = given.try_to::<PackedVector3Array>()?;
    Ok(points.as_slice().iter().copied().map(xyz).collect())
}

struct ScriptedPath {
    function: Callable,
    /// A broken function is not called again, as Godot would report each of the solver's calls.
    has_failed: Cell<bool>,
}

impl Target for ScriptedPath {
    fn position_at(&self, time: f64) -> [f64; 3] {
        let given = (!self.has_failed.get()).then(|| self.function.call(&[time.to_variant()]));
        let point = given.and_then(|point| point.try_to::<Vector3>().ok());
        let point = point.filter(|point| point.is_finite());
        self.has_failed.set(point.is_none());
        point.map_or([f64::NAN; 3], xyz)
    }
}

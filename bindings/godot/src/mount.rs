//! The library's turret, for `gunner.gd`.

use godot::prelude::*;
use lobshot::{AimError, Platform, Reason, Turret};

use crate::fields::{Fields, reply};
use crate::{Outcome, settings, target, vector, world};

#[derive(GodotClass)]
#[class(init, base = RefCounted)]
struct LobshotMount {
    turret: Option<Turret>,
}

#[godot_api]
impl LobshotMount {
    /// Takes the settings of the gun and the turret together. The barrel and the reload go on from
    /// where they were.
    #[func]
    fn _configure(&mut self, settings: VarDictionary) -> VarDictionary {
        reply(|| {
            let mut turret = turret(&settings)?;
            if let Some(old) = &self.turret {
                turret.resume_from(old);
            }
            self.turret = Some(turret);
            Ok(VarDictionary::new())
        })
    }

    /// Lets `dt` pass. With an empty `target` it rests, and an empty `world` has no obstacles.
    #[func]
    fn _track(
        &mut self,
        dt: f64,
        base: VarDictionary,
        target: VarDictionary,
        world: VarDictionary,
    ) -> VarDictionary {
        reply(|| {
            let turret = self.turret.as_mut().ok_or("the turret is not set up")?;
            let Quaternion { x, y, z, w } = base.field("rotation")?;
            let platform = Platform::at(base.xyz("position")?)
                .moving(base.xyz("velocity")?)
                .rotated([x, y, z, w].map(f64::from));
            if target.is_empty() {
                turret.rest(dt)?;
            } else {
                target::with(&target, |target| {
                    Ok(match world.is_empty() {
                        true => turret.track(dt, platform, target)?,
                        false => {
                            let obstacles = &mut world::obstacles(&world)?;
                            turret.track_around(dt, platform, target, obstacles)?
                        }
                    })
                })?;
            }
            let heading = turret.heading();
            Ok(vdict! {
                "state" => turret.state().name(),
                "reason" => turret.reason().map_or("", Reason::name),
                "yaw" => heading.yaw_deg.to_radians(),
                "pitch" => heading.pitch_deg.to_radians(),
                "reload_progress" => turret.reload_progress(),
            })
        })
    }

    /// The launch, or nothing if the turret is not ready.
    #[func]
    fn _fire(&mut self) -> VarDictionary {
        let launch = self.turret.as_mut().and_then(Turret::fire);
        launch.map_or_else(VarDictionary::new, |launch| {
            vdict! {
                "origin" => vector(launch.origin),
                "velocity" => vector(launch.velocity),
                "time" => launch.flight_time,
            }
        })
    }
}

fn turret(settings: &VarDictionary) -> Outcome<Turret> {
    let error = AimError {
        angle_deg: settings.field("scatter")?,
        speed_share: 0.0,
    };
    let mut turret = Turret::builder(settings::gun(settings)?)
        .rates_deg(settings.field("yaw_rate")?, settings.field("pitch_rate")?)
        .reload(settings.field("reload")?)
        .arcs(settings::arcs(settings)?)
        .error(error)
        .seed(settings.field::<i64>("seed")?.cast_unsigned());
    if settings.field("is_flat")? {
        // Laid on its side, its yaw is a Node2D's rotation, and its pitch stays 0.
        turret = turret.tilted([-1.0, 0.0, 0.0, 1.0]);
    }
    Ok(turret.build()?)
}

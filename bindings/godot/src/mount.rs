//! The library's turret, for `gunner.gd`.

use godot::prelude::*;
use lobshot::{AimError, Platform, Reason, Shooter, Turret, TurretState};

use crate::fields::{Fields, reply};
use crate::settings::Locks;
use crate::{Outcome, settings, target, vector, world};

#[derive(GodotClass)]
#[class(init, base = RefCounted)]
struct LobshotMount {
    turret: Option<Turret>,
    locks: Locks,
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
            (self.turret, self.locks) = (Some(turret), Locks::of(&settings)?);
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
            let is_barred = !target.is_empty() && self.locks.any() && {
                let (gun, shooter) = (
                    turret.gun(),
                    Shooter::at(platform.position).moving(platform.velocity),
                );
                // The gun's limits count from the turret's own rest, which this shooter lacks.
                let question = gun.request().ignoring_limits().without_figures();
                let aim =
                    target::with(
                        &target,
                        |target| Ok(gun.aim_with(question, shooter, target)),
                    )?;
                aim.first().is_ok_and(|shot| self.locks.bar(shot))
            };
            if target.is_empty() || is_barred {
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
            let (state, reason) = match is_barred {
                true => (TurretState::CannotBear, Some(Reason::NoSuchShot)),
                false => (turret.state(), turret.reason()),
            };
            let heading = turret.heading();
            Ok(vdict! {
                "state" => state.name(),
                "reason" => reason.map_or("", Reason::name),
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

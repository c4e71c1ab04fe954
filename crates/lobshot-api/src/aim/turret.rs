//! A prepared gun on a mount that turns and reloads, for the bindings.

use lobshot::{ArcChoice, MAX_MAGNITUDE, Platform};
use serde::{Deserialize, Serialize};

use super::{AimRequest, Aimer, Situation, TargetMotion};
use crate::shot::Arc;
use crate::{Coordinates, Error, Place, Result, Seconds, bail};

/// A turret's settings, beside those of its gun.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct TurretSettings {
    /// The rest direction, as the game's yaw. The gun's yaw limits count from here.
    pub facing: f64,
    /// How fast it turns, in degrees a second. By default it turns at once.
    pub traverse: Option<f64>,
    /// How fast it elevates, likewise.
    pub elevation: Option<f64>,
    /// The time from one shot until the next is loaded.
    pub reload: Option<Seconds>,
    /// Keeps it to one arc. By default it takes the low one, or the high one while the low is barred.
    pub arc: Option<Arc>,
    /// Chooses the gun's aiming errors. Give each turret its own.
    pub seed: u64,
}

/// One step of a turret: where it and its target are at the end of that step.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct TurretStep {
    /// The time that has passed.
    pub seconds: f64,
    /// The pivot.
    pub from: Option<Place>,
    /// Its velocity.
    pub shooter_velocity: Option<Coordinates>,
    /// The target. Without one the turret turns back to rest.
    pub to: Option<Place>,
    /// How it moves. In JSON its fields stand beside the others.
    #[serde(flatten)]
    pub motion: TargetMotion,
}

/// A turret as it is now.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct TurretView {
    /// `idle`, `out_of_range`, `gave_up`, `cannot_bear`, `blocked`, `reloading`, `turning`, or `ready`,
    /// which means that a shot fired now hits.
    pub state: &'static str,
    /// The unit vector along the barrel.
    pub direction: [f64; 3],
    /// From 0 to 1, which is loaded.
    pub reload_progress: f64,
}

/// A projectile for the game to spawn.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Launch {
    /// The muzzle.
    pub origin: [f64; 3],
    /// The whole velocity, in the game's units.
    pub velocity: [f64; 3],
    /// The time until it reaches the target.
    pub seconds: f64,
}

/// A gun that takes time to turn and to reload, and sees the gun's obstacles.
pub struct Turret {
    aimer: Aimer,
    turret: lobshot::Turret,
}

impl Aimer {
    /// An aimer for a gun that is placed anew with each shot.
    pub fn unplaced(mut request: AimRequest) -> Result<Self> {
        (request.launcher.from, request.launcher.player) = (Some([0.0; 3].into()), None);
        Self::new(&request)
    }

    /// A loaded turret at rest, with this gun.
    pub fn turret(&self, settings: &TurretSettings) -> Result<Turret> {
        let request = &self.request;
        let conditions = [
            request.max_speed.is_some(),
            request.from_above,
            request.onto,
        ];
        if conditions.contains(&true) || self.scenery.bounce.is_some() {
            bail!("a turret's gun takes no `max_speed`, `from_above`, `onto` or bounces");
        }
        let unit = self.resolved.game.seconds_per_time_unit;
        let rates = [settings.traverse, settings.elevation];
        let [traverse, elevation] =
            rates.map(|rate| rate.map_or(MAX_MAGNITUDE, |rate| rate * unit));
        let turret = lobshot::Turret::builder(self.gun.clone())
            .facing_deg(settings.facing)
            .rates_deg(traverse, elevation)
            .reload(settings.reload.map_or(0.0, |time| self.resolved.time(time)))
            .arcs(match settings.arc.or(request.arc) {
                None => ArcChoice::PreferLow,
                Some(Arc::Low) => ArcChoice::Low,
                Some(Arc::High) => ArcChoice::High,
            })
            .error(self.error.unwrap_or_default())
            .seed(settings.seed);
        let (aimer, turret) = (self.clone(), turret.build()?);
        Ok(Turret { aimer, turret })
    }
}

impl Turret {
    /// Lets a step pass, in which the turret reloads and turns. After an error it holds its fire.
    pub fn track(&mut self, step: TurretStep) -> Result<TurretView> {
        if let Err(error) = self.follow(step) {
            self.turret.rest(0.0)?;
            return Err(error);
        }
        Ok(TurretView {
            state: self.turret.state().name(),
            direction: self.turret.direction(),
            reload_progress: self.turret.reload_progress(),
        })
    }

    fn follow(&mut self, step: TurretStep) -> Result<()> {
        let dt = step.seconds / self.aimer.resolved.game.seconds_per_time_unit;
        let Some(to) = step.to else {
            return Ok(self.turret.rest(dt)?);
        };
        let no_pivot = || Error::new("give the turret's pivot").in_field("from");
        let aimer = self.aimer.in_situation(&Situation {
            from: Some(step.from.ok_or_else(no_pivot)?),
            shooter_velocity: step.shooter_velocity,
            motion: step.motion,
            ..Situation::default()
        })?;
        let platform = Platform::at(aimer.shooter.pivot).moving(aimer.shooter.velocity);
        let target = aimer.mark(aimer.target(to.point, None)?)?;
        let mut obstacles = aimer.scenery.obstacles();
        self.turret
            .track_around(dt, platform, target, &mut obstacles)?;
        Ok(())
    }

    /// Fires, if it is ready.
    pub fn fire(&mut self) -> Option<Launch> {
        self.turret.fire().map(|launch| Launch {
            origin: launch.origin,
            velocity: launch.velocity,
            seconds: launch.flight_time * self.aimer.resolved.game.seconds_per_time_unit,
        })
    }
}

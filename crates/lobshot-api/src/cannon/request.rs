//! The question of how to hit a target, and the gunner that answers it.

use glam::DQuat;
use lobshot::{Moving, Shooter};
use lobshot_cannons::{Advice, Gunner, Mark, Scope, TICK_SECONDS};
use serde::{Deserialize, Serialize};

use super::checks::{Blame, given_within, named_within, place, within, wrong};
use super::choices::Choices;
use super::datapacks::Datapack;
#[cfg(feature = "clap")]
use super::flags::numbers;
use super::parts::look_up;
use super::setup::Setup;
use super::spec::{GunLog, GunSpec, Landing, Likeness};
use super::warning::{Topic, Warning};
use crate::names::Naming;
#[cfg(feature = "clap")]
use crate::numbers::number;
use crate::text::quoted;
use crate::world::Save;
use crate::{Coordinates, Error, Place, Result, Wall, bail};

#[cfg(feature = "clap")]
const MOTION: &str = "Motion";
/// No ship or target is faster, in blocks per tick.
const MAX_SPEED: f64 = 1000.0;

/// A cannon and a target.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), command(about = None))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schema", schemars(extend("required" = ["gun", "target"])))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct CannonRequest {
    /// The cannon.
    #[cfg_attr(feature = "clap", arg(skip))]
    pub gun: GunSpec,
    /// Its server's datapacks, each applied over the one before, and its config file.
    #[cfg_attr(feature = "clap", arg(skip))]
    pub datapacks: Vec<Datapack>,
    /// What to hit. In text, a whole number means the centre of that block. With a world, X,Z means
    /// the ground there.
    #[cfg_attr(feature = "clap", arg(long, value_name = "X,Y,Z"))]
    pub target: Option<Place>,
    /// The arc and the burst. In JSON their fields stand beside the others.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub choices: Choices,
    /// The mount's present angles; by default those in the gun's log, or freshly assembled.
    #[cfg_attr(feature = "clap", arg(long, value_name = "PITCH,YAW", value_parser = numbers::<2>))]
    pub current: Option<[f64; 2]>,
    /// Where the last shot fell. It was fired at the present angles, if those are known, or else as
    /// advised without this.
    #[cfg_attr(feature = "clap", arg(long, value_name = "X,Y,Z"))]
    pub landed: Option<Place>,
    /// The cannon was taken apart since the last shot, so turns count from its built angles.
    #[cfg_attr(feature = "clap", arg(long))]
    pub reassembled: bool,
    /// Further shots that were fired, and where each fell.
    #[cfg_attr(feature = "clap", arg(skip))]
    pub landings: Vec<Landing>,
    /// In blocks per tick, unless it ends in /s.
    #[cfg_attr(feature = "clap", arg(long, value_name = "X,Y,Z", help_heading = MOTION))]
    pub target_velocity: Option<Coordinates>,
    /// In blocks per tick², unless it ends in /s.
    #[cfg_attr(feature = "clap", arg(long, value_name = "X,Y,Z", help_heading = MOTION))]
    pub target_acceleration: Option<Coordinates>,
    /// The target is a shell in flight with this id, such as he_shell.
    #[cfg_attr(feature = "clap", arg(long, value_name = "SHELL", help_heading = MOTION))]
    pub target_shell: Option<String>,
    /// The velocity of the ship that carries the cannon.
    #[cfg_attr(feature = "clap", arg(long, value_name = "X,Y,Z", help_heading = MOTION))]
    pub shooter_velocity: Option<Coordinates>,
    /// Degrees by which the ship has turned clockwise since it was built.
    #[cfg_attr(feature = "clap", arg(long, value_name = "DEG", value_parser = number, help_heading = MOTION))]
    pub ship_yaw: Option<f64>,
    /// The ship's whole rotation as a quaternion, in place of its yaw.
    #[cfg_attr(feature = "clap", arg(long, value_name = "X,Y,Z,W", value_parser = numbers::<4>, help_heading = MOTION))]
    pub ship_rotation: Option<[f64; 4]>,
    /// Ticks from reading the positions to firing; by default, as long as the gearshifts turn.
    #[cfg_attr(feature = "clap", arg(long, value_name = "TICKS", value_parser = number, help_heading = MOTION))]
    pub delay: Option<f64>,
    /// A Minecraft save's folder, or its region folder, whose land the shells must clear.
    #[serde(skip)]
    #[cfg_attr(
        feature = "clap",
        arg(long, value_name = "PATH", help_heading = "Land")
    )]
    pub world: Option<Save>,
    /// Boxes that stop a shell, each by two opposite corners.
    #[cfg_attr(
        feature = "clap",
        arg(long = "wall", value_name = "X,Y,Z,X,Y,Z", help_heading = "Land")
    )]
    pub walls: Vec<Wall>,
    /// Whether the answer should hold paths, scatter ellipses and range rings.
    #[cfg_attr(feature = "clap", arg(skip))]
    pub drawing: bool,
    /// Whether each shot should hold its own advice and warnings.
    #[cfg_attr(feature = "clap", arg(skip))]
    pub words: bool,
    /// What advice calls these fields.
    #[cfg_attr(feature = "clap", arg(skip = Naming::flags()))]
    pub naming: Naming,
}

impl CannonRequest {
    /// The checked cannon, its gunner, and its log with this request's angles and landings in it.
    pub(super) fn prepare(&self) -> Result<(Setup, Gunner, GunLog)> {
        let pasted = [("target", &self.target), ("landed", &self.landed)];
        let mut setup = Setup::among(&self.gun, &self.datapacks, &pasted, self.world.as_ref())?;
        setup.naming = self.naming.clone();
        setup.walls = Wall::shapes(&self.walls, |corner| {
            place("corner", corner.point()?.into())
        })?;
        let (shooter, mut orders) = (self.shooter(&setup)?, self.choices.orders(&setup)?);
        orders.delay = given_within("delay", self.delay, 0.0..=1e6)?;
        let mut log = self.gun.log.clone().unwrap_or_default();
        if self.current.is_some() {
            (log.angles, log.charges) = (self.current, self.gun.charges);
        }
        // Fitted to a ship's pose or another dimension, old landings would "correct" it away.
        let mut set_aside = Vec::new();
        if let Some(why) = self.unlike_log().filter(|_| !log.landings.is_empty()) {
            let message = format!("the landings in the gun's log are left out, since {why}");
            setup.warnings.push(Warning::new(Topic::Physics, message));
            set_aside = std::mem::take(&mut log.landings);
        }
        log.add(self.landings.iter().map(|&landing| Landing {
            charges: landing.charges.or(self.gun.charges),
            ..landing
        }));
        let grounded = |place: &Place| setup.grounded("landed", place.point);
        let landed = self.landed.as_ref().map(grounded).transpose()?;
        if let Some(landed) = landed.filter(|place| log.is_new_fall(place)) {
            if log.angles.is_none() {
                self.fire_as_advised(&setup, &setup.gunner(shooter, &log, orders)?, &mut log)?;
            }
            log.fell_at(landed, self.gun.charges);
        }
        if self.reassembled {
            log.reassemble();
        }
        let blamed = |error: Error| match error.field() {
            Some("landings") => error.within_field(landed.map_or("landings", |_| "landed")),
            _ => error,
        };
        let gunner = setup.gunner(shooter, &log, orders).map_err(blamed)?;
        log.landings.splice(0..0, set_aside);
        Ok((setup, gunner, log))
    }

    /// What this request knows of the flight that its gun, and so the gun's log, does not.
    fn unlike_log(&self) -> Option<String> {
        let is_aboard = self.shooter_velocity.is_some()
            || self.ship_yaw.is_some()
            || self.ship_rotation.is_some();
        if is_aboard {
            return Some(
                "a landing holds only for the ship's place and motion at that shot".to_owned(),
            );
        }
        let named = |places: [&Option<Place>; 2]| {
            (places.into_iter().flatten()).find_map(|place| place.dimension.clone())
        };
        let gun = &self.gun;
        if gun.dimension.is_some() || named([&gun.mount, &gun.pivot]).is_some() {
            return None;
        }
        let dimension = gun.in_world(self.world.as_ref()).dimension;
        let id = dimension.or_else(|| named([&self.target, &self.landed]))?;
        (id != "overworld").then(|| {
            let id = quoted(&id);
            format!("the gun is not known to stand in {id}; save it with that dimension first")
        })
    }

    /// What `saved` may keep of the `log` in this request's answer.
    pub fn log_for(&self, saved: &GunSpec, log: &GunLog) -> Result<GunLog> {
        let has_landings = self.landed.is_some() || !self.landings.is_empty();
        if let Some(why) = self.unlike_log().filter(|_| has_landings) {
            bail!("{why}");
        }
        match self.gun.likeness(saved) {
            Likeness::Other => {
                bail!("this is another cannon than the saved one; save it under a name first")
            }
            Likeness::Mount if has_landings => bail!(
                "these shells fly otherwise than the saved gun's; save the gun with them first"
            ),
            // A fall that is given later must not be taken for that of the saved gun's own shell.
            Likeness::Mount => Ok(GunLog {
                angles: log.angles,
                charges: None,
                ..saved.log.clone().unwrap_or_default()
            }),
            Likeness::Same => Ok(log.clone()),
        }
    }

    /// Puts the shot that this request would advise without `landed` into the log.
    fn fire_as_advised(&self, setup: &Setup, gunner: &Gunner, log: &mut GunLog) -> Result<()> {
        let mark = |target: &Place| self.mark(setup, target.point, None);
        let mark = self.target.as_ref().map(mark).transpose()?;
        let advice = mark.map(|mark| gunner.advise(&mark, Scope::BestLoad));
        let Some(shot) = advice.as_ref().and_then(Advice::leading_shot) else {
            return wrong(
                "landed",
                "landed: give the current pitch and yaw, and the charges, that the shot was fired with",
            );
        };
        // Without a log, the player may have gone by the goggles or by the shafts. The exact angles
        // suit both, since an error of the shafts is then corrected as if it were the server's.
        if self.gun.log.is_some() || gunner.steering().is_coarse() {
            log.fire(shot);
        } else {
            log.fire_at(shot.heading, shot.loaded.load.charges);
        }
        Ok(())
    }

    /// A target at `point`, with its own velocity or else the request's.
    pub(super) fn mark(
        &self,
        setup: &Setup,
        point: Coordinates,
        own_velocity: Option<Coordinates>,
    ) -> Result<Mark> {
        let position = place("target", setup.grounded("target", point)?)?;
        let (velocity, gain) = (
            own_velocity.or(self.target_velocity),
            self.target_acceleration,
        );
        let velocity = rate("target_velocity", velocity, Coordinates::velocity)?;
        let acceleration = rate("target_acceleration", gain, Coordinates::acceleration)?;
        let Some(id) = &self.target_shell else {
            return Ok(Moving::new(position, velocity)
                .accelerating(acceleration)
                .into());
        };
        if self.target_acceleration.is_some() {
            return wrong(
                "target_acceleration",
                "a shell falls by its own rule, so give it no acceleration",
            );
        }
        let mut theirs = setup.cannon.clone();
        (_, theirs.shell) = look_up("shell", id, &setup.world.shells).blame("target_shell")?;
        let rule = theirs.game().rule()?;
        Ok(Mark::shell(&rule, position, velocity, None))
    }

    fn shooter(&self, setup: &Setup) -> Result<Shooter> {
        let velocity = rate(
            "shooter_velocity",
            self.shooter_velocity,
            Coordinates::velocity,
        )?;
        let shooter = Shooter::at(setup.pivot()?).moving(velocity);
        let rotation = match (self.ship_yaw, self.ship_rotation.map(DQuat::from_array)) {
            (None, None) => return Ok(shooter),
            (Some(yaw), None) => {
                DQuat::from_rotation_y(-within("ship_yaw", yaw, -720.0..=720.0)?.to_radians())
            }
            (None, Some(rotation)) => {
                named_within(
                    "the length of the ship's quaternion",
                    rotation.length(),
                    0.99..=1.01,
                )
                .blame("ship_rotation")?;
                rotation.normalize()
            }
            _ => {
                return wrong(
                    "ship_rotation",
                    "give the ship's yaw or its rotation, not both",
                );
            }
        };
        Ok(shooter.rotated(rotation.to_array()))
    }
}

/// A velocity or an acceleration, in blocks and ticks.
fn rate(
    field: &str,
    given: Option<Coordinates>,
    convert: fn(Coordinates, f64) -> Result<[f64; 3]>,
) -> Result<[f64; 3]> {
    let Some(given) = given else {
        return Ok([0.0; 3]);
    };
    let rate = convert(given, TICK_SECONDS).map_err(|error| error.within_field(field))?;
    for part in rate {
        within(field, part, -MAX_SPEED..=MAX_SPEED)?;
    }
    Ok(rate)
}

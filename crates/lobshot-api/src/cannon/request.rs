//! The question of how to hit a target, and the gunner that answers it.

use glam::DQuat;
use lobshot::{Moving, Shooter};
use lobshot_cannons::fuze::{Burst, FuzeKind};
use lobshot_cannons::{FuzeWell, Gunner, Mark, Orders, Scope, TICK_SECONDS};
use serde::{Deserialize, Serialize};

use super::checks::{Blame, named_within, one_of, place, within, wrong};
use super::datapacks::Datapack;
#[cfg(feature = "clap")]
use super::flags::numbers;
use super::parts::look_up;
use super::setup::Setup;
use super::spec::{GunLog, GunSpec, Landing, Likeness};
use super::warning::{Topic, Warning};
#[cfg(feature = "clap")]
use crate::numbers::number;
use crate::shot::Arc;
use crate::text::quoted;
use crate::world::Save;
use crate::{Coordinates, Error, Place, Result, Wall, bail};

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
    /// Only this arc.
    #[cfg_attr(feature = "clap", arg(long, value_name = "low|high"))]
    pub arc: Option<Arc>,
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
    /// Bursts the shell this far above the target.
    #[cfg_attr(feature = "clap", arg(long, value_name = "BLOCKS", value_parser = number))]
    pub burst_height: Option<f64>,
    /// The kind of fuze: timed (the default), proximity or impact.
    #[cfg_attr(feature = "clap", arg(long, value_name = "KIND"))]
    pub fuze: Option<String>,
    /// In blocks per tick, unless it ends in /s.
    #[cfg_attr(
        feature = "clap",
        arg(long, value_name = "X,Y,Z", help_heading = "Motion")
    )]
    pub target_velocity: Option<Coordinates>,
    /// In blocks per tick², unless it ends in /s.
    #[cfg_attr(
        feature = "clap",
        arg(long, value_name = "X,Y,Z", help_heading = "Motion")
    )]
    pub target_acceleration: Option<Coordinates>,
    /// The target is a shell in flight with this id, such as he_shell.
    #[cfg_attr(
        feature = "clap",
        arg(long, value_name = "SHELL", help_heading = "Motion")
    )]
    pub target_shell: Option<String>,
    /// The velocity of the ship that carries the cannon.
    #[cfg_attr(
        feature = "clap",
        arg(long, value_name = "X,Y,Z", help_heading = "Motion")
    )]
    pub shooter_velocity: Option<Coordinates>,
    /// Degrees by which the ship has turned clockwise since it was built.
    #[cfg_attr(feature = "clap", arg(long, value_name = "DEG", value_parser = number, help_heading = "Motion"))]
    pub ship_yaw: Option<f64>,
    /// The ship's whole rotation as a quaternion, in place of its yaw.
    #[cfg_attr(feature = "clap", arg(long, value_name = "X,Y,Z,W", value_parser = numbers::<4>, help_heading = "Motion"))]
    pub ship_rotation: Option<[f64; 4]>,
    /// Ticks from reading the positions to firing; by default, as long as the gearshifts turn.
    #[cfg_attr(feature = "clap", arg(long, value_name = "TICKS", value_parser = number, help_heading = "Motion"))]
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
}

impl CannonRequest {
    /// The checked cannon, its gunner, and its log with this request's angles and landings in it.
    pub(super) fn prepare(&self) -> Result<(Setup, Gunner, GunLog)> {
        let pasted = [("target", &self.target), ("landed", &self.landed)];
        let mut setup = Setup::in_world(&self.gun, &self.datapacks, &pasted, self.world.as_ref())?;
        setup.walls = Wall::shapes(&self.walls, |corner| {
            place("corner", corner.point()?.into())
        })?;
        let (shooter, orders) = (self.shooter(&setup)?, self.orders(&setup)?);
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
        // A table that is given again adds only its new rows.
        let given = self.landings.iter().map(|&landing| Landing {
            charges: landing.charges.or(self.gun.charges),
            ..landing
        });
        let new: Vec<Landing> = given.filter(|one| !log.landings.contains(one)).collect();
        log.landings.extend(new);
        let landed = self
            .landed
            .as_ref()
            .map(|place| setup.grounded("landed", place.point))
            .transpose()?;
        // A command that is run again must not give the same fall to the next shot.
        let is_new = |landed: &Coordinates| {
            log.landings
                .last()
                .is_none_or(|last| last.landed != *landed)
        };
        if let Some(landed) = landed.filter(is_new) {
            if log.angles.is_none() {
                self.fire_as_advised(&setup, &setup.gunner(shooter, &log, orders)?, &mut log)?;
            }
            let [pitch, yaw] = log.angles.unwrap_or_default();
            log.charges = log.charges.or(self.gun.charges);
            log.landings.push(Landing {
                pitch,
                yaw,
                charges: log.charges,
                landed,
            });
        }
        if self.reassembled {
            (log.angles, log.charges) = (None, None);
        }
        let gunner = setup.gunner(shooter, &log, orders);
        let field = if landed.is_some() {
            "landed"
        } else {
            "landings"
        };
        let blamed = |error: Error| {
            if error.field() == Some("landings") {
                error.within_field(field)
            } else {
                error
            }
        };
        let gunner = gunner.map_err(blamed)?;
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
        let mark = self
            .target
            .as_ref()
            .map(|target| self.mark(setup, target.point, None))
            .transpose()?;
        let advice = mark
            .map(|mark| gunner.advise(&mark, Scope::BestLoad))
            .unwrap_or_default();
        let Some(shot) = advice.leading_shot() else {
            return wrong(
                "landed",
                "landed: give the current pitch and yaw, and the charges, that the shot was fired with",
            );
        };
        // Without a log, the player may have gone by the goggles or by the shafts. The exact angles
        // suit both, since an error of the shafts is then corrected as if it were the server's.
        let is_known = self.gun.log.is_some() || gunner.steering().is_coarse();
        let fired = if is_known {
            shot.turn.reached
        } else {
            shot.heading
        };
        (log.angles, log.charges) = (
            Some([fired.pitch_deg, fired.yaw_deg]),
            shot.loaded.load.charges,
        );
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
        let velocity = rate(
            "target_velocity",
            own_velocity.or(self.target_velocity),
            Coordinates::velocity,
        )?;
        let acceleration = rate(
            "target_acceleration",
            self.target_acceleration,
            Coordinates::acceleration,
        )?;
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
        theirs.shell = look_up("shell", id, &setup.world.shells)
            .blame("target_shell")?
            .1;
        Ok(Mark::shell(
            &theirs.game().rule()?,
            position,
            velocity,
            None,
        ))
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

    pub(super) fn orders(&self, setup: &Setup) -> Result<Orders> {
        let height = within(
            "burst_height",
            self.burst_height.unwrap_or(0.0),
            0.0..=1000.0,
        )?;
        let kind = one_of("fuze", self.fuze.as_deref(), FuzeKind::ALL, FuzeKind::name)?;
        let burst = Burst {
            kind: kind.unwrap_or(FuzeKind::Timed),
            height,
        };
        let (well, shell) = (setup.cannon.shell.fuze_well, &setup.assumed.shell);
        let mut orders = setup.orders();
        if kind.is_some() || self.burst_height.is_some() {
            match burst.kind {
                _ if well == FuzeWell::None => {
                    return wrong("fuze", format!("`{shell}` takes no fuze"));
                }
                kind if !kind.fits(well) => {
                    return wrong(
                        "fuze",
                        format!(
                            "such a fuze does not trigger in the base of `{shell}`; use a timed one"
                        ),
                    );
                }
                FuzeKind::Impact if height > 0.0 => {
                    return wrong("burst_height", "an impact fuze cannot burst in the air");
                }
                _ => orders.burst = Some(burst),
            }
        }
        orders.arc = self.arc.map(Into::into);
        orders.delay = self
            .delay
            .map(|ticks| within("delay", ticks, 0.0..=1e6))
            .transpose()?;
        Ok(orders)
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

//! Turns settings into the library's game.

use lobshot::games::{self, MinecraftItem, MinecraftVersion};
use lobshot::{Acceleration, DragLaw, Game, InputError, Integrator, SpeedCap};

use super::settings::{GameSettings, Step, TimeUnit};
use crate::numbers::TICKS_PER_SECOND;
use crate::shot::Units;
use crate::text::quoted;
use crate::{Coordinates, Error, Pasted, Result, Seconds, bail, names};

/// The key of a game file that holds the number which the library knows as `name`.
fn key_of(name: &'static str) -> &'static str {
    match name {
        "dt" | "substeps" | "gravity" | "thrust" | "drag" | "up" => name,
        "the wind" => "wind",
        "hidden drag" => "hidden_drag",
        "quadratic drag" => "quadratic_drag",
        "an axis's share of drag" => "axis_drag",
        "the speed cap" => "speed_cap",
        "the launch speed" => "speed",
        "the inherited share" => "inherit",
        "the spawn height" => "spawn_height",
        "the lifetime" => "lifetime",
        "the number of moves in a step"
        | "the number of gravity stages"
        | "the number of cap stages"
        | "the number of drag stages" => "step",
        _ => "",
    }
}

/// A game whose settings have been checked.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Resolved {
    /// The library's description of it.
    pub game: Game,
    /// How it measures.
    pub units: Units,
    /// The Minecraft release, for a `minecraft-` preset.
    pub mc_version: Option<MinecraftVersion>,
}

impl Resolved {
    /// The point, which in a 2D game must lie in the plane. X,Y means z = 0.
    pub(crate) fn point(&self, given: Coordinates) -> Result<[f64; 3]> {
        self.widen(given)?.point()
    }

    /// Like `point`, but a block that was pasted from F3+I means its centre.
    pub(crate) fn place(&self, given: Coordinates) -> Result<[f64; 3]> {
        match given.pasted {
            Some(Pasted::Block) => given.block_centre(),
            _ => self.point(given),
        }
    }

    pub(crate) fn velocity(&self, given: Coordinates) -> Result<[f64; 3]> {
        self.widen(given)?.velocity(self.game.seconds_per_time_unit)
    }

    pub(crate) fn acceleration(&self, given: Coordinates) -> Result<[f64; 3]> {
        self.widen(given)?
            .acceleration(self.game.seconds_per_time_unit)
    }

    pub(crate) fn time(&self, given: Seconds) -> f64 {
        given.in_game(self.game.seconds_per_time_unit)
    }

    fn widen(&self, mut given: Coordinates) -> Result<Coordinates> {
        if self.game.flat && given.values[2] != 0.0 {
            bail!("`{given}` has a z, but {} is 2D; give X,Y", self.game.name);
        }
        // Two numbers are a plane only if up lies in it. In Minecraft they are likelier X,Z.
        given.flat &= self.game.angles.up[2] != 0.0 || self.mc_version.is_some();
        Ok(given)
    }
}

/// A bad setting: the key, the index if it holds several tables, and what is wrong.
#[cfg_attr(
    not(feature = "toml"),
    expect(dead_code, reason = "only files use the index")
)]
pub(super) struct Fault(pub &'static str, pub usize, pub Error);

fn blame(key: &'static str) -> impl Fn(Error) -> Fault {
    move |error| Fault(key, 0, error)
}

impl From<InputError> for Fault {
    fn from(error: InputError) -> Self {
        Self(key_of(error.name), 0, error.into())
    }
}

impl GameSettings {
    /// Applies the settings to their preset, and checks them.
    pub fn resolve(&self) -> Result<Resolved> {
        self.check().map_err(|Fault(key, _, error)| match key {
            "" | "base" => error.in_field("game"),
            key => error.in_field(format!("game.{key}")),
        })
    }

    pub(super) fn check(&self) -> Result<Resolved, Fault> {
        let (mut game, mc_version) = self.start()?;
        self.set_step(&mut game);
        self.set_forces(&mut game);
        self.set_launch(&mut game);
        if let Some(name) = &self.angles {
            game.angles = preset(name).map_err(blame("angles"))?.angles;
        }
        if let Some(up) = self.up {
            game = game.with_up(up.0);
        }
        if game.flat && game.angles.up[2] != 0.0 {
            return Err(Fault(
                "up",
                0,
                Error::new("a 2D game lies in x and y, so z cannot be up"),
            ));
        }
        let units = Units::of(&game);
        let mut resolved = Resolved {
            game,
            units,
            mc_version,
        };
        if let Some(wind) = self.wind {
            resolved.game.wind = resolved.velocity(wind).map_err(blame("wind"))?;
        }
        resolved.game.rule()?;
        self.add_accelerations(&mut resolved)?;
        Ok(resolved)
    }

    fn start(&self) -> Result<(Game, Option<MinecraftVersion>), Fault> {
        let game = match (&self.base, &self.step) {
            (Some(name), _) => preset(name).map_err(blame("base"))?,
            (None, Some(_)) => Game::curve(),
            (None, None) => {
                let message = "a game needs a `base`, such as \"godot\", or a `step`";
                return Err(Fault("", 0, Error::new(message)));
            }
        };
        let item = MinecraftItem::ALL
            .iter()
            .find(|item| item.game_name() == game.name);
        match (item, &self.mc_version) {
            (None, None) => Ok((game, None)),
            (Some(_), None) => Ok((game, Some(MinecraftVersion::NEWEST))),
            (Some(item), Some(text)) => {
                let version = minecraft_version(text).map_err(blame("mc_version"))?;
                if *item == MinecraftItem::Fireball && version < MinecraftVersion(1, 21, 0) {
                    let message = "before 1.21 a fireball was pushed along a fixed vector, which this preset does not model";
                    return Err(Fault("mc_version", 0, Error::new(message)));
                }
                Ok((games::minecraft(*item, version), Some(version)))
            }
            (None, Some(text)) => {
                let message = format!("Minecraft {} means nothing to {}", quoted(text), game.name);
                Err(Fault("mc_version", 0, Error::new(message)))
            }
        }
    }

    fn set_step(&self, game: &mut Game) {
        if let Some(name) = &self.name {
            game.name = name.clone().into();
        }
        if let Some(unit) = &self.length_unit {
            game.length_unit = unit.clone().into();
        }
        match self.time_unit {
            Some(TimeUnit::Seconds) => count_time_in(game, 1.0),
            Some(TimeUnit::Ticks) => count_time_in(game, TICKS_PER_SECOND.recip()),
            None => {}
        }
        if let Some(step) = &self.step {
            game.evidence = lobshot::Evidence::Defined;
            game.integrator = match step {
                Step::Curve => Integrator::Curve,
                Step::Rk4 => Integrator::Rk4,
                Step::Stages(stages) => {
                    Integrator::Stages(stages.iter().map(|stage| stage.0).collect())
                }
            };
        }
        game.dt = self
            .dt
            .map_or(game.dt, |dt| dt.in_game(game.seconds_per_time_unit));
        game.substeps = self.substeps.unwrap_or(game.substeps);
        game.f32_constants = self.f32_constants.unwrap_or(game.f32_constants);
        game.flat = self.flat.unwrap_or(game.flat);
    }

    fn set_forces(&self, game: &mut Game) {
        let unit = game.seconds_per_time_unit;
        game.gravity = self
            .gravity
            .map_or(game.gravity, |gravity| gravity.acceleration(unit));
        // Where a game's loop is its own, drag is nearly always `v *= 1 - drag * dt`.
        let own_stages = self.base.is_none() && matches!(game.integrator, Integrator::Stages(_));
        let law = self
            .drag_law
            .map(|law| law.0)
            .or(own_stages.then_some(DragLaw::Subtract));
        if let Some(law) = law.filter(|law| *law != game.drag_law) {
            (game.drag_law, game.drag, game.hidden_drag) = (law, law.no_drag(), 0.0);
        }
        game.drag = self.drag.unwrap_or(game.drag);
        game.hidden_drag = self.hidden_drag.unwrap_or(game.hidden_drag);
        game.quadratic_drag = self.quadratic_drag.unwrap_or(game.quadratic_drag);
        game.axis_drag = self.axis_drag.unwrap_or(game.axis_drag);
        if let Some(thrust) = self.thrust {
            *game = game.clone().with_thrust(thrust.acceleration(unit));
        }
        let per_axis = self
            .cap_per_axis
            .unwrap_or(matches!(game.speed_cap, Some(SpeedCap::PerAxis(_))));
        let cap = self
            .speed_cap
            .map(|cap| cap.speed(unit))
            .or(game.speed_cap.map(SpeedCap::speed));
        let kind = if per_axis {
            SpeedCap::PerAxis
        } else {
            SpeedCap::Length
        };
        game.speed_cap = cap.filter(|cap| *cap != 0.0).map(kind);
    }

    fn set_launch(&self, game: &mut Game) {
        let unit = game.seconds_per_time_unit;
        game.launch_speed = self
            .speed
            .map(|speed| speed.speed(unit))
            .or(game.launch_speed);
        game.inherit = self.inherit.unwrap_or(game.inherit);
        game.spawn_height = self.spawn_height.or(game.spawn_height);
        game.lifetime = self
            .lifetime
            .map(|time| time.in_game(unit))
            .or(game.lifetime);
    }

    fn add_accelerations(&self, resolved: &mut Resolved) -> Result<(), Fault> {
        let unit = resolved.game.seconds_per_time_unit;
        let add = |resolved: &mut Resolved, added: Result<Acceleration>, start: Option<Seconds>| {
            let added = start.into_iter().fold(added?, |added, start| {
                added.starting_at(start.in_game(unit))
            });
            resolved.game.accelerations.push(added);
            resolved.game.rule().map(drop).map_err(Error::from)
        };
        for (index, given) in self.accelerations.iter().enumerate() {
            let added = resolved
                .acceleration(given.vector)
                .map(Acceleration::constant);
            add(resolved, added, given.start)
                .map_err(|error| Fault("accelerations", index, error))?;
        }
        for (index, given) in self.attractors.iter().enumerate() {
            let pull = |centre| {
                Acceleration::attractor(centre, given.radius, given.gravity.acceleration(unit))
            };
            let added = resolved.point(given.centre).map(pull);
            add(resolved, added, given.start).map_err(|error| Fault("attractors", index, error))?;
        }
        Ok(())
    }
}

/// Changes the unit of time. A step then lasts one tick, or 1/60 s, unless `dt` says otherwise.
fn count_time_in(game: &mut Game, seconds_per_time_unit: f64) {
    if game.seconds_per_time_unit != seconds_per_time_unit {
        game.seconds_per_time_unit = seconds_per_time_unit;
        game.dt = if seconds_per_time_unit == 1.0 {
            Game::curve().dt
        } else {
            1.0
        };
    }
}

fn preset(name: &str) -> Result<Game> {
    let all = games::all();
    let known = || all.iter().map(|game| &*game.name);
    let found = names::choose("game", name, known().zip(&all)).cloned();
    found.map_err(|error| match names::nearest(name, known()) {
        Some(_) => error,
        None => Error::new(format_args!("{error}; `lobshot games` lists them")),
    })
}

/// Reads a release such as `1.21.4`, `1.20` or `26.1-pre2`.
fn minecraft_version(text: &str) -> Result<MinecraftVersion> {
    let release = text.trim().split(['-', ' ']).next().unwrap_or_default();
    let parts: Result<Vec<u32>, _> = release.split('.').map(str::parse).collect();
    match parts.as_deref() {
        Ok(&[major @ (1 | 26..), minor]) => Ok(MinecraftVersion(major, minor, 0)),
        Ok(&[major @ (1 | 26..), minor, patch]) => Ok(MinecraftVersion(major, minor, patch)),
        _ => bail!(
            "unknown Minecraft version {}; write a release such as 1.21.4",
            quoted(text)
        ),
    }
}

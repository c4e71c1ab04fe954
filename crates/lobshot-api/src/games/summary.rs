//! Tells a user what was assumed about their game.

use std::fmt;

use lobshot::{Evidence, Game, Integrator, SpeedCap};
use serde::Serialize;

use super::{DragLaw, GameSettings, Resolved, Up};
use crate::numbers::short;
use crate::shot::{Clock, Units};
use crate::{Result, text};

/// A game's rule and numbers, in its own units. `Display` gives them as one line.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct GameSummary {
    /// The name of the preset or game file.
    pub name: String,
    /// The Minecraft release whose rules apply.
    pub mc_version: Option<String>,
    /// `measured` in the real engine, `read` from its source or documentation, or `defined`.
    #[cfg_attr(feature = "schema", schemars(extend("enum" = ["measured", "read", "defined"])))]
    pub evidence: &'static str,
    /// How it measures.
    pub units: Units,
    /// The step in words, such as `drag, gravity, move`.
    pub step: String,
    /// The length of a step in seconds. A continuous curve has none.
    pub dt: Option<f64>,
    /// How many parts a step has.
    pub substeps: u32,
    /// The size of gravity.
    pub gravity: f64,
    /// Against gravity.
    pub up: Up,
    /// The number in the game's own drag setting.
    pub drag: f64,
    /// That number with what the engine adds unasked.
    pub total_drag: f64,
    /// What those numbers mean.
    pub drag_law: DragLaw,
    /// What the drag is multiplied by on x, y and z.
    pub axis_drag: [f64; 3],
    /// The acceleration along the velocity.
    pub thrust: f64,
    /// The engine's speed limit.
    pub speed_cap: Option<f64>,
    /// The launch speed, if the game has one of its own.
    pub speed: Option<f64>,
    /// Whether it is 2D.
    pub flat: bool,
    /// How the game writes pitch and yaw, in words.
    pub angles: String,
    /// What a user should know.
    pub notes: String,
}

/// Every preset, with its defaults.
pub fn list() -> Result<Vec<GameSummary>> {
    let summary = |game: Game| Ok(GameSettings::preset(&game.name).resolve()?.summary());
    lobshot::games::all().into_iter().map(summary).collect()
}

impl Resolved {
    /// The game as answers repeat it.
    pub fn summary(&self) -> GameSummary {
        let game = &self.game;
        let stepped = !matches!(game.integrator, Integrator::Curve);
        GameSummary {
            name: game.name.to_string(),
            mc_version: self.mc_version.map(|version| version.to_string()),
            evidence: match game.evidence {
                Evidence::Measured => "measured",
                Evidence::Read => "read",
                _ => "defined",
            },
            units: self.units.clone(),
            step: name_step(&game.integrator),
            dt: stepped.then_some(game.dt * game.seconds_per_time_unit),
            substeps: game.substeps,
            gravity: game.gravity,
            up: Up(game.angles.up),
            drag: game.drag,
            total_drag: game.total_drag(),
            drag_law: DragLaw(game.drag_law),
            axis_drag: game.axis_drag,
            thrust: game.thrust(),
            speed_cap: game.speed_cap.map(SpeedCap::speed),
            speed: game.launch_speed,
            flat: game.flat,
            angles: angles_in_words(game),
            notes: game.notes.to_string(),
        }
    }
}

fn name_step(integrator: &Integrator) -> String {
    match integrator {
        Integrator::Stages(stages) => {
            let names: Vec<&str> = stages.iter().map(Into::into).collect();
            names.join(", ")
        }
        Integrator::Curve => "continuous".to_owned(),
        Integrator::Rk4 => "RK4".to_owned(),
        Integrator::Rounds => "RK4 in f32".to_owned(),
        Integrator::RoundsStable => "exact drag in f32".to_owned(),
        _ => "a function".to_owned(),
    }
}

fn angles_in_words(game: &Game) -> String {
    let signed = |axis: [f64; 3]| match Up(axis).to_string() {
        name if name.len() == 1 => format!("+{name}"),
        name => name,
    };
    let angles = game.angles;
    let pitch = if angles.pitch_down { "down" } else { "up" };
    let start = format!(
        "positive pitch looks {pitch}; yaw 0° faces {}",
        signed(angles.yaw_zero)
    );
    if game.flat {
        start
    } else {
        format!("{start}, 90° {}", signed(angles.yaw_ninety))
    }
}

impl GameSummary {
    /// The length of a step, such as `1/60 s` or `1 tick`, and its substeps.
    pub fn clock(&self) -> String {
        let Some(dt) = self.dt else {
            return String::new();
        };
        let rate = dt.recip().round();
        let length = match self.units.time {
            Clock::Tick => self.units.duration(dt * crate::numbers::TICKS_PER_SECOND),
            _ if rate > 1.0 && (dt * rate - 1.0).abs() < 1e-6 => format!("1/{rate} s"),
            _ => format!("{} s", short(dt, 6)),
        };
        match self.substeps {
            1 => length,
            substeps => format!("{length} in {substeps} parts"),
        }
    }

    /// The step with its length, such as `drag, gravity, move every 1/60 s`.
    pub fn step_in_words(&self) -> String {
        match self.dt {
            Some(_) => format!("{} every {}", self.step, self.clock()),
            None => self.step.clone(),
        }
    }

    /// The drag, such as `0.6 (subtract; 0.5 + the engine's 0.1)`.
    pub fn drag_in_words(&self) -> String {
        let (total, law) = (short(self.total_drag, 7), <&str>::from(self.drag_law.0));
        let none = self.drag_law.0.no_drag();
        let on_axis = |share: f64| short(none + share * (self.total_drag - none), 7);
        let total = match self.axis_drag {
            [1.0, 1.0, 1.0] => total,
            [x, y, _] if self.flat => format!("{} on x and {} on y", on_axis(x), on_axis(y)),
            [x, y, z] => format!(
                "{} on x, {} on y and {} on z",
                on_axis(x),
                on_axis(y),
                on_axis(z)
            ),
        };
        match self.total_drag - self.drag {
            0.0 => format!("{total} ({law})"),
            hidden => format!(
                "{total} ({law}; {} + the engine's {})",
                short(self.drag, 7),
                short(hidden, 7)
            ),
        }
    }
}

impl fmt::Display for GameSummary {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let version = self
            .mc_version
            .as_ref()
            .map_or(String::new(), |version| format!(" {version}"));
        let step = self.step_in_words();
        let (length, time) = (&self.units.length, self.units.time);
        let (gravity, drag) = (short(self.gravity, 7), self.drag_in_words());
        let thrust = match self.thrust {
            0.0 => String::new(),
            thrust => format!("thrust {}; ", short(thrust, 7)),
        };
        let line = format!(
            "{}{version}: gravity {gravity} {length}/{time}², {} up; {thrust}drag {drag}; {step}",
            self.name, self.up
        );
        formatter.write_str(&text::printable(&line))
    }
}

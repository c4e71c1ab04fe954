//! Reads a request to [fit](lobshot::fit) a recorded flight, and words the answer.

use lobshot::fit::{FitError, Known, MAX_STEPS, MIN_SIGHTINGS, Row};
use serde::{Deserialize, Serialize};

use crate::games::{GameSettings, GameSummary, Up};
use crate::numbers::TICKS_PER_SECOND;
use crate::rows::{Recording, TimeUnit};
use crate::{Coordinates, Error, Rate, Result, Seconds};

/// An answer lists at most this many rivals.
const MAX_RIVALS: usize = 5;

/// What is known besides the sightings.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct FitRequest {
    /// The velocity that the game gave the projectile. It settles the order of the step.
    pub velocity: Option<Coordinates>,
    /// Only the size of that velocity.
    pub speed: Option<Rate>,
    /// When the shot left, on the recording's clock. By default that is 0 if the recording starts
    /// within three rows of it, and otherwise the first row.
    pub launch_time: Option<f64>,
    /// How long a step lasts. With it, a column of ticks or frames counts such steps.
    pub dt: Option<Seconds>,
    /// How many parts a step has.
    pub substeps: Option<u32>,
    /// Which way is up. By default, the axis along which the flight bends.
    pub up: Option<Up>,
    /// Whether times are Minecraft's ticks, where the header does not say.
    pub ticks: bool,
}

/// The rule that matches a recording.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct FitAnswer {
    /// The rule, as a request or a game file takes it.
    pub settings: GameSettings,
    /// The rule, spelled out.
    pub game: GameSummary,
    /// The presets whose defaults give this flight.
    pub presets: Vec<String>,
    /// The root mean square of the distances between the sightings and the rule's flight.
    pub residual: f64,
    /// The largest of those distances.
    pub worst: f64,
    /// How many sightings were used. A long recording is thinned.
    pub sightings: usize,
    /// Whether what is left looks like noise. If not, the rule is only the least bad.
    pub matches: bool,
    /// When the shot left, on the recording's clock.
    pub launch_time: f64,
    /// Where it started.
    pub origin: [f64; 3],
    /// Its launch velocity.
    pub velocity: [f64; 3],
    /// Other rules that fit as well but would aim differently, the likeliest first.
    pub rivals: Vec<Rival>,
    /// What the user should know, above all what the data leaves open.
    pub warnings: Vec<String>,
}

/// A rule that the data cannot tell from the chosen one.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Rival {
    /// The rule, spelled out.
    pub game: GameSummary,
    /// How far apart the two rules carry the same launch, by the end of the recording.
    pub differs_by: f64,
}

/// Finds the rule that matches `recording`.
pub fn fit(recording: &Recording, request: &FitRequest) -> Result<FitAnswer> {
    let (in_ticks, time_scale) = match (recording.time_unit, request.dt) {
        (Some(TimeUnit::Ticks), Some(dt)) if !request.ticks => (false, dt.0),
        (Some(TimeUnit::Seconds), _) if request.ticks => (true, TICKS_PER_SECOND),
        (unit, _) => (request.ticks || unit == Some(TimeUnit::Ticks), 1.0),
    };
    let unit = if in_ticks {
        TICKS_PER_SECOND.recip()
    } else {
        1.0
    };
    let flat = recording.rows.first().is_some_and(|row| row.position.flat);
    let velocity = request.velocity.map(|mut given| {
        given.flat &= !flat;
        given.velocity(unit)
    });
    let known = Known {
        velocity: velocity.transpose()?,
        speed: request.speed.map(|speed| speed.speed(unit)),
        launch_time: request.launch_time.map(|time| time * time_scale),
        dt: request.dt.map(|dt| dt.in_game(unit)),
        substeps: request.substeps,
        up: request.up.map(|up| up.0),
        in_ticks,
        flat,
    };
    let rows = recording.rows.iter().map(|row| Row {
        time: row.time * time_scale,
        position: row.position.values,
        velocity: row.velocity.map(|velocity| velocity.values),
    });
    let fitted = lobshot::fit::fit(&rows.collect::<Vec<_>>(), &known)
        .map_err(|error| explain(error, recording))?;

    let mut rivals: Vec<Rival> = Vec::new();
    for (game, differs_by) in &fitted.rivals {
        let game = GameSettings::of(game).resolve()?.summary();
        if rivals
            .iter()
            .all(|rival| rival.game.step_in_words() != game.step_in_words())
        {
            rivals.push(Rival {
                game,
                differs_by: *differs_by,
            });
        }
    }
    let settings = GameSettings::of(&fitted.game);
    let mut answer = FitAnswer {
        game: settings.resolve()?.summary(),
        settings,
        presets: fitted.presets,
        residual: fitted.residual,
        worst: fitted.worst,
        sightings: fitted.sightings,
        matches: fitted.matches,
        launch_time: fitted.launch.time / time_scale,
        origin: fitted.launch.position,
        velocity: fitted.launch.velocity,
        rivals,
        warnings: Vec::new(),
    };
    answer.warnings = warnings(&answer, fitted.knew_velocity);
    answer.rivals.truncate(MAX_RIVALS);
    Ok(answer)
}

fn explain(error: FitError, Recording { rows, .. }: &Recording) -> Error {
    Error::new(match error {
        FitError::TooFewRows => format!(
            "a fit needs {MIN_SIGHTINGS} sightings or more, not {}",
            rows.len()
        ),
        FitError::TooLarge(row) => format!(
            "line {}: a number is beyond the limit of 1e15",
            rows[row].line
        ),
        FitError::SameTime(row) => format!(
            "lines {} and {} have the same time, {}, but two positions; keep one flight, with more decimals in its times",
            rows[row].line,
            rows[row + 1].line,
            rows[row].time
        ),
        FitError::LateLaunch => format!(
            "the launch time is not before the first row's, {}",
            rows[0].time
        ),
        FitError::NoMotion => "the position never changes".to_owned(),
        FitError::TooLong => format!(
            "the flight lasts more than the limit of {MAX_STEPS} steps; keep its first part"
        ),
        FitError::Unflyable => {
            "no rule can fly these numbers; is the first column the time?".to_owned()
        }
        FitError::Input(error) => return error.into(),
    })
}

fn warnings(answer: &FitAnswer, knew_velocity: bool) -> Vec<String> {
    let units = &answer.game.units;
    if !answer.matches {
        return vec![format!(
            "no rule matches: the best one strays by up to {}, and not at random. Keep only the rows of one free flight; wind, thrust and speed caps are not fitted",
            units.distance(answer.worst)
        )];
    }
    let Some(likeliest) = answer.rivals.first() else {
        return Vec::new();
    };
    let farthest = answer
        .rivals
        .iter()
        .map(|rival| rival.differs_by)
        .fold(0.0, f64::max);
    let others = match answer.rivals.len() {
        1 => "another".to_owned(),
        count => format!("{count} others, such as"),
    };
    let cure = match knew_velocity {
        false => "the launch velocity would settle it",
        true => "a longer flight, more decimals or the length of a step would settle it",
    };
    vec![format!(
        "the data cannot tell this rule apart from {others} \"{}\"; they carry the same shot up to {} away; {cure}",
        likeliest.game.step_in_words(),
        units.distance(farthest)
    )]
}

#[cfg(feature = "toml")]
impl FitAnswer {
    /// The rule as a game file, with the residual and the warnings as comments.
    pub fn to_toml(&self) -> Result<String> {
        let distance = |value| self.game.units.distance(value);
        let mut comments = vec![format!(
            "Fitted to {} sightings. Residual {}, at worst {}.",
            self.sightings,
            distance(self.residual),
            distance(self.worst)
        )];
        comments.push(format!(
            "Launched at time {} with velocity {}.",
            self.launch_time,
            crate::numbers::short_vector(&self.velocity, 4)
        ));
        if !self.presets.is_empty() {
            comments.push(format!(
                "The defaults of {} give this flight.",
                self.presets.join(" and ")
            ));
        }
        comments.extend(
            self.warnings
                .iter()
                .map(|warning| format!("Warning: {warning}.")),
        );
        let comments: String = comments
            .iter()
            .map(|comment| format!("# {comment}\n"))
            .collect();
        Ok(comments + &self.settings.to_toml()?)
    }
}

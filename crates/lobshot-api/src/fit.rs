//! Reads a request to [fit](lobshot::fit) a recorded flight, and words the answer.

use lobshot::fit::{
    Doubt, FitError, Fitted, Known, LaunchSource, MAX_STEPS, MIN_SIGHTINGS, Omission, Row,
};
use serde::{Deserialize, Serialize};

use crate::games::{GameSettings, GameSummary, Up};
#[cfg(feature = "clap")]
use crate::numbers::number;
use crate::numbers::{TICKS_PER_SECOND, short};
use crate::rows::{Recording, TimeUnit};
use crate::{Coordinates, Error, Rate, Result, Seconds, bail};

/// An answer lists at most this many rivals.
const MAX_RIVALS: usize = 5;
/// A warning names at most this many stretches of lines.
const MAX_NAMED: usize = 8;

/// What is known besides the sightings.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), command(about = None, long_about = None))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct FitRequest {
    /// The velocity that the game gave the projectile. It settles the order of the step.
    #[cfg_attr(feature = "clap", arg(long, value_name = "X,Y,Z"))]
    pub velocity: Option<Coordinates>,
    /// Only the size of that velocity.
    #[cfg_attr(
        feature = "clap",
        arg(long, value_name = "S", conflicts_with = "velocity")
    )]
    pub speed: Option<Rate>,
    /// When the shot left, on the recording's clock. By default that is the last row at rest, else 0
    /// if the recording starts near it, else its first row.
    #[cfg_attr(feature = "clap", arg(long, value_name = "T", value_parser = number))]
    pub launch_time: Option<f64>,
    /// How long a step lasts, such as 0.02 or 1/60. A column of ticks or frames then counts such steps.
    #[cfg_attr(feature = "clap", arg(long, value_name = "SECONDS"))]
    pub dt: Option<Seconds>,
    /// How many parts a step has, if it is known.
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub substeps: Option<u32>,
    /// Which way is up. By default, the axis along which the flight bends.
    #[cfg_attr(
        feature = "clap",
        arg(long, value_name = "AXIS", allow_hyphen_values = true)
    )]
    pub up: Option<Up>,
    /// The times are Minecraft's ticks, where the header does not say.
    #[cfg_attr(feature = "clap", arg(long))]
    pub ticks: bool,
    /// The miss that is acceptable, as a percentage of a shot's range; 0.025 by default.
    #[cfg_attr(feature = "clap", arg(long, value_name = "PERCENT", value_parser = number))]
    pub within: Option<f64>,
}

/// The rule that matches a recording.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct FitAnswer {
    /// The rule, as a request or a game file takes it. There is none unless it `matches`.
    pub settings: Option<GameSettings>,
    /// The likeliest rule, spelled out.
    pub game: GameSummary,
    /// The presets whose defaults give this flight.
    pub presets: Vec<String>,
    /// The root mean square of the distances between the sightings and the rule's flight.
    pub residual: f64,
    /// The largest of those distances.
    pub worst: f64,
    /// How many sightings were used. A long recording is thinned.
    pub sightings: usize,
    /// The lines that are no part of the free flight.
    pub left_out: Vec<LeftOut>,
    /// Whether the recording settles the rule. If not, the first warning says what would.
    pub matches: bool,
    /// Why it does not: `no_match` or `too_little_data`.
    pub reason: Option<&'static str>,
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

/// Lines of a recording that a fit did not use.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct LeftOut {
    /// The first and the last.
    pub lines: [u64; 2],
    /// Why, in words.
    pub why: &'static str,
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
    let (in_ticks, time_scale) = clock(recording, request)?;
    if request
        .within
        .is_some_and(|percent| !(percent > 0.0 && percent <= 10.0))
    {
        bail!("`--within` is a percentage above 0, and at most 10");
    }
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
        tolerance: request.within.map(|percent| percent / 100.0),
    };
    let rows = recording.rows.iter().map(|row| Row {
        time: row.time * time_scale,
        position: row.position.values,
        velocity: row.velocity.and_then(|given| {
            Coordinates {
                flat: false,
                ..given
            }
            .velocity(unit)
            .ok()
        }),
    });
    let fitted = lobshot::fit::fit(&rows.collect::<Vec<_>>(), &known)
        .map_err(|error| explain(error, recording))?;

    let settings_of = |game| GameSettings {
        length_unit: recording.length_unit.map(str::to_owned),
        ..GameSettings::of(game)
    };
    let mut rivals: Vec<Rival> = Vec::new();
    for rival in &fitted.rivals {
        let game = settings_of(&rival.game).resolve()?.summary();
        if rivals
            .iter()
            .all(|listed| listed.game.step_in_words() != game.step_in_words())
        {
            rivals.push(Rival {
                game,
                differs_by: rival.differs_by,
            });
        }
    }
    let settings = settings_of(&fitted.game);
    let game = settings.resolve()?.summary();
    let left_out = fitted.left_out.iter().map(|(rows, omission)| {
        let lines = [*rows.start(), *rows.end()].map(|row| recording.rows[row].line);
        LeftOut {
            lines: [lines[0].min(lines[1]), lines[0].max(lines[1])],
            why: why_left_out(*omission),
        }
    });
    let left_out: Vec<LeftOut> = left_out.collect();
    let mut warnings = Vec::from_iter(verdict(&fitted, &game, &rivals));
    warnings.extend(left_out_in_words(&left_out));
    warnings.extend_from_slice(&recording.notes);
    rivals.truncate(MAX_RIVALS);
    Ok(FitAnswer {
        settings: fitted.doubt.is_none().then_some(settings),
        game,
        presets: fitted.presets,
        residual: fitted.residual,
        worst: fitted.worst,
        sightings: fitted.sightings,
        left_out,
        matches: fitted.doubt.is_none(),
        reason: fitted.doubt.map(|doubt| match doubt {
            Doubt::NoMatch => "no_match",
            _ => "too_little_data",
        }),
        launch_time: fitted.launch.time / time_scale,
        origin: fitted.launch.position,
        velocity: fitted.launch.velocity,
        rivals,
        warnings,
    })
}

/// Whether the game counts in Minecraft's ticks, and what turns a row's time into its unit.
fn clock(
    Recording {
        rows, time_unit, ..
    }: &Recording,
    request: &FitRequest,
) -> Result<(bool, f64)> {
    let are_whole = rows.len() >= MIN_SIGHTINGS
        && rows[0].time < rows[rows.len() - 1].time
        && rows.iter().all(|row| row.time.fract() == 0.0);
    let count_by_one = rows.array_windows().any(|[a, b]| b.time - a.time == 1.0);
    Ok(match (time_unit, request.dt) {
        (Some(TimeUnit::Seconds), _) if request.ticks => (true, TICKS_PER_SECOND),
        (Some(TimeUnit::Seconds), _) => (false, 1.0),
        _ if request.ticks => (true, 1.0),
        (Some(TimeUnit::Ticks), None) => (true, 1.0),
        (None, _) if !are_whole => (false, 1.0),
        (_, Some(dt)) if dt.0 <= 0.0 => bail!("dt must be above 0"),
        (Some(_), Some(dt)) => (false, dt.0),
        (None, Some(dt)) if count_by_one => (false, dt.0),
        (Some(_), None) => bail!(
            "the rows count frames, but not how long one lasts; add `--dt`, such as `--dt 1/60`, or `--ticks` for Minecraft's"
        ),
        (None, _) => bail!(
            "the times are whole numbers, which could count anything; title their column `seconds`, `ms` or `tick`, or `frame` and add `--dt`"
        ),
    })
}

fn explain(error: FitError, Recording { rows, .. }: &Recording) -> Error {
    Error::new(match error {
        FitError::TooFewRows(count) => {
            format!("a fit needs {MIN_SIGHTINGS} sightings or more of a free flight, not {count}")
        }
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
            "the launch time is not before the last row's, {}",
            rows[rows.len() - 1].time
        ),
        FitError::NoMotion => "the position never changes".to_owned(),
        FitError::TooLong => format!(
            "the rows lie too many steps apart to try every rule (the limit is {MAX_STEPS} steps in all, and fewer under non-linear drag); log more often, or give `--dt`"
        ),
        FitError::Unflyable => {
            "no rule can fly these numbers; is the first column the time?".to_owned()
        }
        FitError::Input(error) => return error.into(),
    })
}

fn why_left_out(omission: Omission) -> &'static str {
    match omission {
        Omission::RestBefore => "at rest before the launch",
        Omission::BeforeFlight => "before the free flight",
        Omission::Repeat => "a repeat",
        Omission::Glitch => "off the flight",
        Omission::AfterFlight => "at or after a landing or a bounce",
        Omission::RestAfter => "at rest after the flight",
        Omission::Surplus => "more than a fit needs",
    }
}

fn left_out_in_words(left_out: &[LeftOut]) -> Option<String> {
    let words = |LeftOut {
                     lines: [first, last],
                     why,
                 }: &LeftOut| match first == last {
        true => format!("line {first} ({why})"),
        false => format!("lines {first} to {last} ({why})"),
    };
    let mut parts: Vec<String> = left_out.iter().take(MAX_NAMED).map(words).collect();
    if left_out.len() > MAX_NAMED {
        parts.push(format!(
            "and {} more stretches, which `--json` lists",
            left_out.len() - MAX_NAMED
        ));
    }
    (!parts.is_empty()).then(|| format!("left out {}", parts.join(", ")))
}

/// Why there is no rule and what would settle it, or else what the rule leaves open.
fn verdict(fitted: &Fitted, game: &GameSummary, rivals: &[Rival]) -> Option<String> {
    let more_data = "a longer flight, more decimals or the length of a step (`--dt`)";
    let launch = match fitted.launch_source {
        LaunchSource::Known => more_data,
        LaunchSource::Fitted => "the launch velocity (`--velocity`)",
        LaunchSource::Untimed => "the moment of the launch (`--launch-time`), which no row shows,",
    };
    let or_accept = |share: f64| {
        // Two digits, rounded up, so that the advised `--within` is enough.
        let decimals = (1.0 - (100.0 * share).log10().floor()).clamp(0.0, 9.0) as u8;
        let scale = 10f64.powi(decimals.into());
        match short((100.0 * share * scale).ceil() / scale, decimals) {
            percent if share <= 0.1 => format!(
                "A shot could miss by {percent}% of its range; `--within {percent}` accepts that"
            ),
            _ => "A shot could miss by much of its range".to_owned(),
        }
    };
    let others = rivals.first().map_or("others".to_owned(), |rival| {
        format!("\"{}\"", rival.game.step_in_words())
    });
    let step = game.step_in_words();
    Some(match fitted.doubt {
        Some(Doubt::NoMatch) => format!(
            "no rule matches: the best one strays by up to {}, and not at random. Wind, speed caps and thrust of your own are not fitted. A `--velocity` must be the one at the first row, or at `--launch-time`, and is in the file's unit of time unless it ends in /s or /t",
            game.units.distance(fitted.worst)
        ),
        Some(Doubt::Imprecise(share)) => format!(
            "too little data to tell gravity and drag; a longer flight or more decimals would settle it. {}",
            or_accept(share)
        ),
        Some(Doubt::Ambiguous(share)) => format!(
            "too little data: it cannot tell \"{step}\" apart from {others}; {launch} would settle it. {}",
            or_accept(share)
        ),
        Some(Doubt::Vertical) => "too little data: the flight runs straight up or down, and shows nothing of level motion; a lob would settle it".to_owned(),
        None if rivals.is_empty() => return None,
        None => format!(
            "this is the likeliest rule, but the data cannot tell it apart from {others}; such rules carry the same shot up to {} away; {launch} would settle it",
            game.units.distance(rivals.iter().map(|rival| rival.differs_by).fold(0.0, f64::max))
        ),
    })
}

#[cfg(feature = "toml")]
impl FitAnswer {
    /// The rule as a game file, with the residual and the warnings as comments, if there is one.
    pub fn to_toml(&self) -> Result<Option<String>> {
        let Some(settings) = &self.settings else {
            return Ok(None);
        };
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
        Ok(Some(comments + &settings.to_toml()?))
    }
}

//! The recorded-flight format: JSON Lines, one [`Line`] each.
//!
//! A [`Header`] comes first, then a [`Step`] for each tick, then an [`End`].

use glam::DVec3;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::physics::in_world;
use crate::{Ending, Flight, Goal, Name, Reply, Sighting, State};

const FORMAT: &str = "lobshot-missile-flight";
/// The version that is written, and the newest that is read.
pub const VERSION: u32 = 1;
/// The longest text that is read, in bytes. A whole flight takes about 100 kB.
pub const MOST_BYTES: usize = 4 << 20;

/// Which rocket a recording is of.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Header {
    format: String,
    version: u32,
    /// The rocket's name as the mod sent it. A player wrote it: show it as text only.
    pub name: String,
    /// The mod's number for the rocket.
    pub id: i32,
    /// What the rocket could pay.
    pub budget: u32,
}

impl Header {
    /// A header of the current version.
    pub fn new(name: &str, id: i32, budget: u32) -> Self {
        Self {
            format: FORMAT.into(),
            version: VERSION,
            name: name.into(),
            id,
            budget,
        }
    }
}

/// One tick.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Step {
    /// What the mod reported.
    pub state: State,
    /// What it was answered.
    pub reply: Reply,
    /// Where the program believed its target to be, in blocks.
    pub target: Option<DVec3>,
}

/// How the flight ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct End {
    /// What happened.
    pub ending: Ending,
    /// Why, for a rocket that was disarmed or dropped.
    pub reason: Option<String>,
}

/// A line to write. It displays as JSON, without a line break.
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(untagged)]
pub enum Line<'a> {
    /// The first line.
    Header(&'a Header),
    /// A line for each tick.
    Step(&'a Step),
    /// The last line.
    End(&'a End),
}

impl std::fmt::Display for Line<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(&serde_json::to_string(self).map_err(|_| std::fmt::Error)?)
    }
}

/// A whole recorded flight. It parses from its text, and displays as that text.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Recording {
    /// The rocket that flew.
    pub header: Header,
    /// Its ticks, in order.
    pub steps: Vec<Step>,
    /// How it ended. A file that was cut short reads as [`Ending::Dropped`].
    pub end: End,
}

/// Why a text is not a recording.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RecordingError {
    /// It does not start with a header.
    #[error("this is not a recorded flight: its first line does not say \"format\":\"{FORMAT}\"")]
    NoHeader,
    /// A later release wrote it.
    #[error(
        "the recording has version {0}, and this lobshot reads up to {VERSION}: update lobshot"
    )]
    Newer(u64),
    /// It is longer than [`MOST_BYTES`].
    #[error("a recording takes at most {} MiB", MOST_BYTES >> 20)]
    TooLong,
    /// A line is damaged.
    #[error("line {line}: {problem}")]
    Damaged {
        /// The number of the line, from 1.
        line: usize,
        /// What is wrong with it.
        problem: String,
    },
}

impl Recording {
    /// The flight that it shows. The target is where the seeker saw it, and otherwise where the
    /// program believed it to be. Until the seeker locks, it is put where it was first seen.
    pub fn flight(&self) -> Flight {
        let path = self.steps.iter().map(|step| step.state.position).collect();
        let best_known = |step: &Step| step.seen().or(step.target);
        let mut known = self.steps.iter().find_map(best_known);
        let targets = self.steps.iter().filter_map(|step| {
            known = best_known(step).or(known);
            known
        });
        let mut flight = Flight::new(path, targets.collect(), self.end.ending);
        let real = match self.header.name.parse().map(|name: Name| name.goal) {
            Ok(Goal::Coord(place)) => Some(place),
            _ => self.steps.last().and_then(Step::seen),
        };
        flight.target_is_estimate = known.is_some() && known != real;
        flight
    }
}

impl Step {
    /// The target's feet as the mod reported them.
    fn seen(&self) -> Option<DVec3> {
        match self.state.sighting {
            Sighting::Visible { position, .. } => Some(position),
            Sighting::NoLock | Sighting::Hidden => None,
        }
    }
}

impl std::fmt::Display for Recording {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        writeln!(formatter, "{}", Line::Header(&self.header))?;
        for step in &self.steps {
            writeln!(formatter, "{}", Line::Step(step))?;
        }
        writeln!(formatter, "{}", Line::End(&self.end))
    }
}

impl std::str::FromStr for Recording {
    type Err = RecordingError;

    fn from_str(text: &str) -> Result<Self, RecordingError> {
        if text.len() > MOST_BYTES {
            return Err(RecordingError::TooLong);
        }
        let lines = text.trim_start_matches('\u{feff}').lines();
        let lines = (1..).zip(lines.flat_map(|line| line.split('\r')));
        let mut lines = lines.filter(|(_, line)| !line.trim().is_empty()).peekable();
        let header = read_header(lines.next().ok_or(RecordingError::NoHeader)?)?;

        let mut steps = Vec::new();
        let mut end = None;
        while let Some((number, line)) = lines.next() {
            if end.is_some() {
                return Err(damaged(
                    number,
                    "the flight has already ended; a file holds one flight",
                ));
            }
            match serde_json::from_str::<Value>(line) {
                Ok(value) if value.get("ending").is_some() => end = Some(decode(number, value)?),
                Ok(value) => steps.push(read_step(number, value)?),
                // A full disk or an interrupted copy leaves half a line.
                Err(error) if error.is_eof() && lines.peek().is_none() => {}
                Err(error) => {
                    return Err(damaged(
                        number,
                        format!("not JSON at column {}", error.column()),
                    ));
                }
            }
        }
        let end = end.unwrap_or_else(|| End {
            ending: Ending::Dropped,
            reason: Some("the recording is cut short".into()),
        });
        Ok(Self { header, steps, end })
    }
}

fn read_header((number, line): (usize, &str)) -> Result<Header, RecordingError> {
    let value: Value = serde_json::from_str(line).map_err(|_| RecordingError::NoHeader)?;
    if value["format"] != FORMAT {
        return Err(RecordingError::NoHeader);
    }
    match value["version"].as_u64() {
        Some(version) if version > VERSION.into() => Err(RecordingError::Newer(version)),
        _ => decode(number, value),
    }
}

fn read_step(number: usize, value: Value) -> Result<Step, RecordingError> {
    let step: Step = decode(number, value)?;
    if step.state.is_sound() && step.target.is_none_or(in_world) {
        Ok(step)
    } else {
        Err(damaged(number, "a number is beyond any Minecraft world"))
    }
}

fn decode<T: serde::de::DeserializeOwned>(
    number: usize,
    value: Value,
) -> Result<T, RecordingError> {
    serde_json::from_value(value).map_err(|error| damaged(number, error))
}

fn damaged(line: usize, problem: impl ToString) -> RecordingError {
    let problem = problem.to_string();
    RecordingError::Damaged { line, problem }
}

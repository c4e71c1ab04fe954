//! How a harness is spoken to: a line of numbers in for each launch, and one out for its track.

use std::fmt;
use std::io::{self, Write};
use std::process::{Command, Stdio};
use std::str::FromStr;

use crate::{Launch, Outcome, Track};

/// A harness's `main`: answers the launches on standard input with the tracks that `fly` gives.
pub fn serve(fly: impl FnOnce(&[Launch]) -> Outcome<Vec<Track>>) -> Outcome {
    let launches = parse_lines(&io::read_to_string(io::stdin())?)?;
    Ok(io::stdout().write_all(lines(&fly(&launches)?).as_bytes())?)
}

/// Runs a harness, and gives a whole track for each launch.
pub fn ask(harness: &mut Command, launches: &[Launch]) -> Outcome<Vec<Track>> {
    let started = harness.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
    let mut child = started.map_err(|error| format!("cannot start {harness:?}: {error}"))?;
    let mut input = child.stdin.take().ok_or("the harness has no input")?;
    let question = lines(launches);
    // A harness may answer before it has read everything, so neither pipe waits for the other.
    // One that stops reading is found out by its answer.
    std::thread::spawn(move || input.write_all(question.as_bytes()));
    let output = child.wait_with_output()?;
    if !output.status.success() {
        return Err(format!("{harness:?} failed ({})", output.status).into());
    }
    let tracks: Vec<Track> = parse_lines(&String::from_utf8(output.stdout)?)?;
    let given = tracks.iter().map(|track| track.positions.len());
    if !given.eq(launches.iter().map(|launch| launch.steps + 1)) {
        return Err(format!("{harness:?} did not give a whole track for each launch").into());
    }
    Ok(tracks)
}

fn lines(items: &[impl fmt::Display]) -> String {
    items.iter().map(|item| format!("{item}\n")).collect()
}

fn parse_lines<T: FromStr<Err = String>>(text: &str) -> Result<Vec<T>, String> {
    text.lines().map(str::parse).collect()
}

fn numbers(line: &str) -> Result<Vec<f64>, String> {
    let number = |word: &str| {
        let finite = word.parse().ok().filter(|value: &f64| value.is_finite());
        finite.ok_or_else(|| format!("`{word}` is not a finite number"))
    };
    line.split_whitespace().map(number).collect()
}

impl fmt::Display for Launch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [x, y, z] = self.velocity;
        write!(f, "{} {x} {y} {z}", self.steps)?;
        self.damping
            .map_or(Ok(()), |damping| write!(f, " {damping}"))
    }
}

impl FromStr for Launch {
    type Err = String;

    fn from_str(line: &str) -> Result<Self, String> {
        match numbers(line)?[..] {
            [steps, x, y, z, ref damping @ ..] if damping.len() <= 1 => Ok(Self {
                steps: steps as usize,
                velocity: [x, y, z],
                damping: damping.first().copied(),
            }),
            _ => Err(format!("`{line}` is not STEPS VX VY VZ [DAMPING]")),
        }
    }
}

impl fmt::Display for Track {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.dt)?;
        let mut positions = self.positions.iter();
        positions.try_for_each(|[x, y, z]| write!(f, "  {x} {y} {z}"))
    }
}

impl FromStr for Track {
    type Err = String;

    fn from_str(line: &str) -> Result<Self, String> {
        let numbers = numbers(line)?;
        match numbers
            .split_first()
            .map(|(dt, rest)| (*dt, rest.as_chunks()))
        {
            Some((dt, (positions, []))) if dt > 0.0 => Ok(Self {
                dt,
                positions: positions.to_vec(),
            }),
            _ => Err("a track is a positive DT, then X Y Z for each position".into()),
        }
    }
}

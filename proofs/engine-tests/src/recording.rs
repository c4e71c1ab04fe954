//! Short flights from a real engine, kept so that tests can replay them without it.

use std::fmt;
use std::process::Command;
use std::str::FromStr;

use crate::{Engine, Launch, Outcome, Track, protocol};

const HEADING: &str = "lobshot flights, version ";
const VERSION: u32 = 1;
const STEPS: usize = 24;

/// Launches, each with its track. As text: a heading, then the protocol's two lines for each.
#[derive(Clone, Debug, PartialEq)]
pub struct Recording {
    /// What was asked, and what the engine did.
    pub flights: Vec<(Launch, Track)>,
}

impl Recording {
    /// Flies a lob, and a shot above every speed cap, with each of the engine's dampings.
    pub fn make(engine: &Engine, harness: &mut Command) -> Outcome<Self> {
        let launch = |level: f64, rise: f64, damping: Option<f64>| Launch {
            steps: STEPS,
            velocity: engine.vector(level, rise),
            damping,
        };
        let mut launches = Vec::new();
        for &damping in engine.dampings {
            launches.extend([launch(10.0, 5.0, damping), launch(700.0, 50.0, damping)]);
        }
        let tracks = protocol::ask(harness, &launches)?;
        let flights = launches.into_iter().zip(tracks).collect();
        Ok(Self { flights })
    }
}

impl fmt::Display for Recording {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{HEADING}{VERSION}")?;
        let mut flights = self.flights.iter();
        flights.try_for_each(|(launch, track)| writeln!(f, "{launch}\n{track}"))
    }
}

impl FromStr for Recording {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut lines = text.lines();
        let version = lines.next().and_then(|line| line.strip_prefix(HEADING));
        let version = version.ok_or("these are not recorded flights")?;
        if version.parse() != Ok(VERSION) {
            return Err(format!(
                "the flights are of version {version}; only {VERSION} can be read"
            ));
        }
        let mut flights = Vec::new();
        while let Some(launch) = lines.next() {
            let track = lines.next().ok_or("the last launch has no track")?;
            flights.push((launch.parse()?, track.parse()?));
        }
        Ok(Self { flights })
    }
}

//! Finds the rule behind a recorded flight. Needs the `fit` feature.
//!
//! Every plausible rule is flown and fitted to the rows by least squares. Those that fit as well as
//! the best, given the noise, are tied. Among them the one with the roundest numbers is chosen, and
//! the answer says how much the choice matters.

mod candidates;
mod choose;
mod least_squares;
mod model;
mod track;

use alloc::string::String;
use alloc::vec::Vec;

use self::track::Track;
use crate::{Game, InputError, State};

pub use self::least_squares::{Solution, Unknown, least_squares};
pub use self::track::{MAX_STEPS, MIN_SIGHTINGS};

/// One row of a recording.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Row {
    /// On any clock that counts the game's unit of time.
    pub time: f64,
    /// Where the projectile was.
    pub position: [f64; 3],
    /// Its velocity, if that was logged.
    pub velocity: Option<[f64; 3]>,
}

/// What is known besides the rows, in the game's own units.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Known {
    /// The velocity that the game gave the projectile. It settles the order of the step.
    pub velocity: Option<[f64; 3]>,
    /// Only the size of that velocity.
    pub speed: Option<f64>,
    /// When the shot left, on the rows' clock. By default that is 0 if the recording starts within
    /// three rows of it, and otherwise the first row.
    pub launch_time: Option<f64>,
    /// How long a step lasts.
    pub dt: Option<f64>,
    /// How many parts a step has.
    pub substeps: Option<u32>,
    /// Which way is up. By default, the axis along which the flight bends.
    pub up: Option<[f64; 3]>,
    /// Whether the unit of time is Minecraft's tick, rather than the second.
    pub in_ticks: bool,
    /// Whether the game is 2D.
    pub flat: bool,
}

/// The rule that suits a recording best.
#[derive(Clone, Debug)]
pub struct Fitted {
    /// The rule.
    pub game: Game,
    /// The launch, with its time on the rows' clock.
    pub launch: State,
    /// The presets whose defaults give this flight.
    pub presets: Vec<String>,
    /// The root mean square of the distances between the rows and the rule's flight.
    pub residual: f64,
    /// The largest of those distances.
    pub worst: f64,
    /// How many rows were used. A long recording is thinned.
    pub sightings: usize,
    /// Whether what is left looks like noise. If not, the rule is only the least bad.
    pub matches: bool,
    /// Whether the launch velocity was given or logged.
    pub knew_velocity: bool,
    /// Other rules that fit as well, the likeliest first, each with how far from this one it
    /// carries the same launch.
    pub rivals: Vec<(Game, f64)>,
}

/// Why a recording cannot be fitted at all. Rows count from 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FitError {
    /// There are fewer rows than [`MIN_SIGHTINGS`].
    TooFewRows,
    /// This row holds a number beyond 10¹⁵.
    TooLarge(usize),
    /// This row and the next have one time, but two positions.
    SameTime(usize),
    /// The launch time is later than the first row.
    LateLaunch,
    /// The position never changes.
    NoMotion,
    /// The flight lasts more than [`MAX_STEPS`].
    TooLong,
    /// No rule can fly such numbers.
    Unflyable,
    /// A known setting makes no sense.
    Input(InputError),
}

/// Finds the rule that matches `rows`, which are in order of time.
pub fn fit(rows: &[Row], known: &Known) -> Result<Fitted, FitError> {
    let track = Track::new(rows, known)?;
    let ranked = choose::rank(&track, candidates::fit_all(&track, known)?)?;
    let chosen = ranked[0].rounded(&track);
    let unnoticed = (2.0 * chosen.fit.residual()).max(1e-5 * track.extent);
    let rivals = ranked[1..]
        .iter()
        .map(|other| (other.game(), chosen.fit.parts_from(&other.fit.game, &track)))
        .filter(|(_, distance)| *distance > unnoticed);
    Ok(Fitted {
        game: chosen.game(),
        launch: State {
            position: core::array::from_fn(|axis| track.offset[axis] + chosen.fit.origin()[axis]),
            velocity: chosen.fit.velocity(),
            time: track.launch_time,
        },
        presets: candidates::presets_like(&track, &chosen.fit),
        residual: chosen.fit.residual(),
        worst: chosen.fit.worst(),
        sightings: track.sightings.len(),
        matches: chosen.fit.looks_like_noise(&track),
        knew_velocity: track.known_velocity.is_some(),
        rivals: rivals.collect(),
    })
}

fn length(vector: [f64; 3]) -> f64 {
    crate::vector::Vector::from(vector).length()
}

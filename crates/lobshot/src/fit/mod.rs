//! Finds the rule behind a recorded flight, or says that the recording cannot tell. Needs the `fit`
//! feature.
//!
//! The rows of one free flight are picked out first. Every plausible rule, and every preset, is
//! then flown and fitted to them by least squares. Those that fit as well as the best, given the
//! noise, are weighed by how usual they are and how round their numbers come out. The likeliest is
//! vouched for only if the others, and its own margin of error, would aim the same.
//!
//! ```
//! use lobshot::fit::{Known, Row, fit};
//!
//! let rule = lobshot::games::godot().with_drag(0.4).rule()?;
//! let flight = rule.fly([0.0, 1.5, 0.0], [20.0, 15.0, 5.0])?;
//! let rows: Vec<Row> = (flight.points().take(90))
//!     .map(|state| Row { time: state.time, position: state.position, velocity: None })
//!     .collect();
//! let known = Known { velocity: Some([20.0, 15.0, 5.0]), ..Known::default() };
//! let fitted = fit(&rows, &known).unwrap();
//! assert_eq!((fitted.doubt, fitted.game.gravity, fitted.game.drag), (None, 9.8, 0.5));
//! # Ok::<(), lobshot::InputError>(())
//! ```

mod candidates;
mod choose;
mod free_flight;
mod least_squares;
mod model;
mod track;
mod verdict;

use alloc::string::String;
use alloc::vec::Vec;
use core::ops::RangeInclusive;

use self::free_flight::FreeFlight;
use self::track::Track;
use crate::{Game, InputError, State};

pub use self::free_flight::resolution;
pub use self::least_squares::{Solution, Unknown, least_squares};

/// The fewest rows of free flight that leave something over to judge a rule by.
pub const MIN_SIGHTINGS: usize = 6;
/// The most steps that the fitted part of a flight may last.
pub const MAX_STEPS: f64 = 20_000.0;
/// By default a rule must be sure to this share of a shot's range: 1 cm in 40 m.
pub const TOLERANCE: f64 = 2.5e-4;

/// The most rows that are left out for lying far from the best rule's flight.
const MAX_OUTLIERS: usize = 3;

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
    /// When the shot left, on the rows' clock. By default that is the last row at rest; without
    /// one it is 0 if the recording starts within three rows of that, and otherwise the first row.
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
    /// The miss that is acceptable, as a share of the range, in place of [`TOLERANCE`].
    pub tolerance: Option<f64>,
}

impl Known {
    /// A second, in the game's unit of time.
    fn second(&self) -> f64 {
        if self.in_ticks { 20.0 } else { 1.0 }
    }
}

/// The rule that suits a recording best.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Fitted {
    /// The likeliest rule. Aim with it only if there is no `doubt`.
    pub game: Game,
    /// Why the rule cannot be vouched for.
    pub doubt: Option<Doubt>,
    /// The launch, with its time on the rows' clock.
    pub launch: State,
    /// What settled the launch velocity.
    pub launch_source: LaunchSource,
    /// The presets whose defaults give this flight.
    pub presets: Vec<String>,
    /// The root mean square of the distances between the rows and the rule's flight.
    pub residual: f64,
    /// The largest of those distances.
    pub worst: f64,
    /// How many rows were used. A long flight is thinned evenly.
    pub sightings: usize,
    /// The rows that are no part of the free flight, counted from 0.
    pub left_out: Vec<(RangeInclusive<usize>, Omission)>,
    /// Other rules that fit as well but would aim differently, the likeliest first.
    pub rivals: Vec<Rival>,
}

/// A rule that the rows cannot tell from the chosen one.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Rival {
    /// The rule.
    pub game: Game,
    /// How far apart the two rules carry the same launch, by the end of the flight.
    pub differs_by: f64,
}

/// Why a rule cannot be vouched for. Misses are shares of a shot's range.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Doubt {
    /// The rows stray from the best rule, and not at random.
    NoMatch,
    /// The flight is too short or too rough to pin gravity and drag: a shot could miss by this.
    Imprecise(f64),
    /// Rules that are about as likely would aim differently, by up to this.
    Ambiguous(f64),
    /// The flight runs along the line of gravity, so it shows nothing of level motion.
    Vertical,
}

/// What settled the launch velocity.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LaunchSource {
    /// It was given or logged.
    Known,
    /// It was fitted.
    Fitted,
    /// It was fitted although it was given, since no row shows the moment of the launch.
    Untimed,
}

/// Why a row was left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Omission {
    /// The projectile had not moved yet.
    RestBefore,
    /// It moved, but the flight had not begun.
    BeforeFlight,
    /// The row repeats the one before.
    Repeat,
    /// The row lies off the flight, which goes on after it.
    Glitch,
    /// The flight had ended in a landing or a bounce.
    AfterFlight,
    /// The projectile had stopped.
    RestAfter,
    /// The earlier rows are enough.
    Surplus,
}

/// Why a recording cannot be fitted at all. Rows count from 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FitError {
    /// The flight has only this many rows, which is fewer than [`MIN_SIGHTINGS`].
    TooFewRows(usize),
    /// This row holds a number beyond 10¹⁵.
    TooLarge(usize),
    /// This row and the next have one time but two positions, or are out of order.
    SameTime(usize),
    /// The launch time is later than the last row.
    LateLaunch,
    /// The position never changes.
    NoMotion,
    /// The rows lie so many steps apart that flying every rule would take too long.
    TooLong,
    /// No rule can fly such numbers.
    Unflyable,
    /// A known setting makes no sense.
    Input(InputError),
}

/// Finds the rule that matches `rows`, which are in order of time.
pub fn fit(rows: &[Row], known: &Known) -> Result<Fitted, FitError> {
    let mut flight = FreeFlight::find(rows, known)?;
    let work = track::Work::new();
    let mut outliers = 0;
    let (track, scouts) = loop {
        let track = Track::new(&flight, known, &work)?;
        let scouts = candidates::scout(&track)?;
        match candidates::outlier(&track, &scouts).filter(|_| outliers < MAX_OUTLIERS) {
            Some(row) => flight.leave_out(row),
            None => break (track, scouts),
        }
        outliers += 1;
    };
    let fits = candidates::fit_all(&track, &scouts);
    let ranked = choose::rank(&track, fits);
    let verdict = ranked.and_then(|ranked| verdict::judge(&track, &ranked));
    work.check()?;
    let verdict = verdict.ok_or(FitError::Unflyable)?;
    let chosen = verdict.chosen;
    Ok(Fitted {
        game: chosen.game(),
        doubt: verdict.doubt,
        launch: State {
            position: (track.offset + chosen.origin).xyz(),
            velocity: chosen.velocity().xyz(),
            time: track.launch_time,
        },
        launch_source: track.launch_source,
        presets: verdict.presets,
        residual: chosen.residual(),
        worst: chosen.worst().1,
        sightings: track.sightings.len(),
        left_out: flight.left_out(),
        rivals: verdict.rivals,
    })
}

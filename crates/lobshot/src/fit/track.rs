//! A free flight made ready for fitting: timed from the launch and thinned.

use alloc::vec::Vec;
use core::cell::Cell;

use super::free_flight::{FreeFlight, Sighting, extent};
use super::{FitError, Known, LaunchSource, MIN_SIGHTINGS};
use crate::input;
use crate::vector::Vector;

/// More sightings than this add time but hardly any certainty.
const MAX_SIGHTINGS: usize = 240;
/// The substeps that one fit may fly in all, which bounds its time.
const MAX_WORK: f64 = 2e7;

/// The substeps that may still be flown.
pub struct Work(Cell<f64>);

impl Work {
    pub fn new() -> Self {
        Self(Cell::new(MAX_WORK))
    }

    /// Pays for `substeps`, or gives `None` if that is more than is left.
    pub fn spend(&self, substeps: f64) -> Option<()> {
        self.0.update(|left| left - substeps);
        self.check().ok()
    }

    pub fn check(&self) -> Result<(), FitError> {
        if self.0.get() >= 0.0 {
            Ok(())
        } else {
            Err(FitError::TooLong)
        }
    }
}

/// What is known of the launch velocity.
#[derive(Clone, Copy, PartialEq)]
pub enum Launch {
    Free,
    /// The user stated it, so it is taken as exact.
    Velocity(Vector),
    Speed(f64),
    /// The first row holds it, about as precisely as its position.
    Logged(Vector),
}

#[derive(Clone)]
pub struct Track<'a> {
    pub known: &'a Known,
    pub work: &'a Work,
    /// With times since the launch, and positions from `offset`, which keeps far-off coordinates
    /// from costing digits.
    pub sightings: Vec<Sighting>,
    pub offset: Vector,
    /// When the shot left, on the recording's clock.
    pub launch_time: f64,
    pub launch: Launch,
    pub launch_source: LaunchSource,
    /// The mean time between the recording's rows.
    pub spacing: f64,
    /// The farthest that the flight gets from its first sighting.
    pub extent: f64,
    /// Whether it moves along x, y and z.
    pub moves: [bool; 3],
}

impl<'a> Track<'a> {
    pub fn new(flight: &FreeFlight, known: &'a Known, work: &'a Work) -> Result<Self, FitError> {
        let all = &flight.sightings;
        if all.len() < MIN_SIGHTINGS {
            return Err(FitError::TooFewRows(all.len()));
        }
        let (first, kept) = (all[0], all.len().min(MAX_SIGHTINGS));
        let sightings: Vec<Sighting> = (0..kept)
            .map(|index| all[index * (all.len() - 1) / (kept - 1)])
            .map(|seen| Sighting {
                time: seen.time - flight.launch_time,
                position: seen.position - first.position,
                ..seen
            })
            .collect();
        let extent = extent(&sightings);
        if extent == 0.0 {
            return Err(FitError::NoMotion);
        }
        let logged = flight.rows[first.row].velocity.map(Vector::from);
        let logged = logged.filter(|velocity| *velocity != Vector::ZERO);
        let (launch, launch_source) = match (known.velocity, known.speed, logged) {
            (Some(velocity), ..) if flight.is_timed => {
                let velocity = input::vector("the velocity", velocity).map_err(FitError::Input)?;
                (Launch::Velocity(velocity), LaunchSource::Known)
            }
            (_, Some(speed), _) if flight.is_timed => {
                input::not_negative("the speed", speed).map_err(FitError::Input)?;
                (Launch::Speed(speed), LaunchSource::Fitted)
            }
            (.., Some(velocity)) => (Launch::Logged(velocity), LaunchSource::Known),
            (None, None, None) => (Launch::Free, LaunchSource::Fitted),
            _ => (Launch::Free, LaunchSource::Untimed),
        };
        let moves_along = |axis: usize| {
            let mut offsets = sightings.iter().map(|seen| seen.position.xyz()[axis]);
            offsets.any(|offset| offset.abs() > 0.01 * extent)
        };
        let mut track = Self {
            moves: [0, 1, 2].map(moves_along),
            offset: first.position,
            launch_time: flight.launch_time,
            spacing: flight.spacing,
            known,
            work,
            sightings,
            launch,
            launch_source,
            extent,
        };
        // A row with a velocity is as good as a launch.
        if let Launch::Logged(_) = launch {
            let start = track.sightings[0].time;
            track.launch_time += start;
            track
                .sightings
                .iter_mut()
                .for_each(|seen| seen.time -= start);
        }
        Ok(track)
    }

    pub fn with_free_launch(&self) -> Self {
        Self {
            launch: Launch::Free,
            ..self.clone()
        }
    }

    /// The time from the launch to the last sighting.
    pub fn duration(&self) -> f64 {
        self.sightings.last().map_or(0.0, |seen| seen.time)
    }
}

//! Counts hits.

use serde::{Deserialize, Serialize};

use crate::{Ending, Flight};

/// Degrees below the horizontal from which an arrival counts as a top attack.
const STEEP_DEG: f64 = 60.0;

/// What came of many flights. Every rate is a share of all flights, from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Score {
    /// How many were flown.
    pub flights: u64,
    /// Bursts within [`HIT_RADIUS`](crate::HIT_RADIUS) of the target's feet.
    pub hit_rate: f64,
    /// Hits that arrived at 60° or steeper.
    pub steep_hit_rate: f64,
    /// Rockets that were disarmed.
    pub disarm_rate: f64,
    /// Rockets that hung in the air beyond the simulation distance.
    pub stall_rate: f64,
    /// The median distance of the bursts from the target in blocks, if any burst.
    pub median_miss: Option<f64>,
    /// The mean length of a flight, in ticks.
    pub mean_ticks: f64,
}

/// Collects flights for a [`Score`], without keeping their paths.
#[derive(Clone, Debug, Default)]
pub struct Tally {
    flights: u64,
    hits: u64,
    steep_hits: u64,
    disarmed: u64,
    stalled: u64,
    ticks: u64,
    misses: Vec<f64>,
}

impl Tally {
    /// Counts one flight.
    pub fn add(&mut self, flight: &Flight) {
        self.flights += 1;
        self.hits += u64::from(flight.hit);
        self.steep_hits += u64::from(flight.hit && flight.dive_deg >= STEEP_DEG);
        self.disarmed += u64::from(flight.ending == Ending::Disarmed);
        self.stalled += u64::from(flight.ending == Ending::Dropped);
        self.ticks += flight.ticks() as u64;
        self.misses.extend(flight.miss);
    }

    /// The score of the flights counted.
    pub fn score(mut self) -> Score {
        self.misses.sort_unstable_by(f64::total_cmp);
        let per_flight = |count: u64| count as f64 / self.flights.max(1) as f64;
        Score {
            flights: self.flights,
            hit_rate: per_flight(self.hits),
            steep_hit_rate: per_flight(self.steep_hits),
            disarm_rate: per_flight(self.disarmed),
            stall_rate: per_flight(self.stalled),
            median_miss: self.misses.get(self.misses.len() / 2).copied(),
            mean_ticks: per_flight(self.ticks),
        }
    }
}

impl FromIterator<Flight> for Tally {
    fn from_iter<Flights: IntoIterator<Item = Flight>>(flights: Flights) -> Self {
        let mut tally = Self::default();
        flights.into_iter().for_each(|flight| tally.add(&flight));
        tally
    }
}

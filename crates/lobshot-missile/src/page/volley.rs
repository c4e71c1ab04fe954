//! Many flights, and where they burst.

use crate::range::{Range, Score, Tally};
use crate::{DVec3, Flight};
use serde::Serialize;

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Volley {
    score: Score,
    bursts: Vec<Burst>,
    /// The numbers of the flights that did not hit, disarmed ones included.
    misses: Vec<u64>,
}

/// In blocks from the target's feet, as the shooter sees it. The height is in `distance` alone.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
struct Burst {
    number: u64,
    beyond: f64,
    right: f64,
    distance: f64,
    hit: bool,
}

impl Volley {
    pub fn fly(range: &Range, seed: u64, flights: u64) -> Self {
        let (mut tally, mut bursts, mut misses) = (Tally::default(), Vec::new(), Vec::new());
        for number in 0..flights {
            let flight = range.fly(seed, number);
            tally.add(&flight);
            bursts.extend(Burst::of(&flight, number));
            misses.extend((!flight.hit).then_some(number));
        }
        Self {
            score: tally.score(),
            bursts,
            misses,
        }
    }
}

impl Burst {
    fn of(flight: &Flight, number: u64) -> Option<Self> {
        let (launch, burst) = (flight.path.first()?, flight.path.last()?);
        let target = flight.target_path.last()?;
        let forward = (target - launch).with_y(0.0).normalize_or(DVec3::Z);
        flight.ending.is_burst().then(|| Self {
            number,
            beyond: (burst - target).dot(forward),
            right: (burst - target).dot(forward.cross(DVec3::Y)),
            distance: burst.distance(*target),
            hit: flight.hit,
        })
    }
}

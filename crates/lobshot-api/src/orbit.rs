//! Where a shot round a planet is heading.

use lobshot::Flight;
use serde::Serialize;

use crate::Result;
use crate::games::{Attractor, Resolved};

/// Where a shot round a planet is heading.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Orbit {
    /// `closed`, `falls` back, `escapes`, `shrinks` through drag, or `grows` by the game's step.
    #[cfg_attr(feature = "schema", schemars(extend("enum" = ["closed", "falls", "escapes", "shrinks", "grows"])))]
    pub course: &'static str,
    /// The time of one turn, for `closed` and `falls`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seconds: Option<f64>,
}

impl Orbit {
    pub(crate) fn of(
        flight: Flight,
        planet: &Attractor,
        resolved: &Resolved,
    ) -> Result<Option<Self>> {
        let gravity = planet
            .gravity
            .acceleration(resolved.game.seconds_per_time_unit);
        let orbit = flight.orbit(resolved.point(planet.centre)?, planet.radius, gravity);
        Ok(orbit.filter(|_| planet.start.is_none()).map(|orbit| {
            let (course, period) = match orbit {
                lobshot::Orbit::Closed { period } => ("closed", Some(period)),
                lobshot::Orbit::Falls { period } => ("falls", Some(period)),
                lobshot::Orbit::Escapes => ("escapes", None),
                lobshot::Orbit::Shrinks => ("shrinks", None),
                lobshot::Orbit::Grows => ("grows", None),
            };
            let seconds = period.map(|time| time * resolved.game.seconds_per_time_unit);
            Self { course, seconds }
        }))
    }
}

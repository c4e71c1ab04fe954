//! The shots and refusals of every answer. Fields may be added, but never renamed.

use std::borrow::Cow;

use lobshot::{ArcKind, Flight, Game, InputError, Refusal};
use lobshot_cannons::Gap;
use serde::{Deserialize, Serialize};

use crate::numbers::{fixed, short, short_vector};
use crate::world::Site;
use crate::{Error, Result, names};

/// How a game measures, for wording its numbers.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Units {
    /// The name of the unit of length, such as `m` or `blocks`.
    pub length: Cow<'static, str>,
    /// The unit of time that speeds are given in.
    pub time: Clock,
}

/// A unit of time, as answers write it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(inline))]
pub enum Clock {
    /// A second.
    #[serde(rename = "s")]
    #[strum(to_string = "s")]
    Second,
    /// A tick of Minecraft.
    #[serde(rename = "tick")]
    #[strum(to_string = "tick")]
    Tick,
}

impl Clock {
    /// What a game that counts so calls one of its steps.
    pub fn step_name(self) -> &'static str {
        ["step", "tick"][self as usize]
    }
}

impl Units {
    /// Blocks and ticks.
    pub const MINECRAFT: Self = Self {
        length: Cow::Borrowed("blocks"),
        time: Clock::Tick,
    };

    /// The units of `game`.
    pub fn of(game: &Game) -> Self {
        let time = if game.seconds_per_time_unit == 1.0 {
            Clock::Second
        } else {
            Clock::Tick
        };
        Self {
            length: game.length_unit.clone(),
            time,
        }
    }

    /// Such as `6.8 m`, `91 blocks` or `0.003 m`: a length that is not zero never reads as zero.
    pub fn distance(&self, value: f64) -> String {
        let decimals = (1.0 - value.abs().log10().floor()).clamp(0.0, 9.0);
        let number = short(value, decimals as u8);
        match (number.as_str(), &*self.length) {
            ("1", "blocks" | "units") => format!("1 {}", self.length.trim_end_matches('s')),
            _ => format!("{number} {}", self.length),
        }
    }

    /// Such as `21.86 m/s` or `3 blocks/tick`.
    pub fn speed(&self, value: f64) -> String {
        format!("{} {}/{}", short(value, 4), self.length, self.time)
    }

    /// A speed rounded up, so that it is enough as printed.
    fn enough_speed(&self, value: f64) -> String {
        self.speed(rounded_up(value))
    }

    /// What to say of a flight that the game's speed cap slows.
    pub(crate) fn cap_warning(&self, game: &Game) -> Option<String> {
        let cap = self.speed(game.speed_cap?.speed());
        Some(format!(
            "{}'s speed cap of {cap} slows the shot; the answer allows for that",
            game.name
        ))
    }

    /// Such as `2.5 s` or `80 ticks`.
    pub fn duration(&self, value: f64) -> String {
        let plural = if self.time == Clock::Tick && value != 1.0 {
            "s"
        } else {
            ""
        };
        format!("{} {}{plural}", short(value, 2), self.time)
    }
}

/// A speed as advice prints it.
pub(crate) fn rounded_up(speed: f64) -> f64 {
    let scale = if speed < 10.0 { 1e4 } else { 1e2 };
    // The last bit of a speed of 30 must not make it 30.01.
    (speed * scale * (1.0 - 1e-14)).ceil() / scale
}

/// The one arc that a request asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schema", schemars(inline))]
#[serde(rename_all = "snake_case")]
pub enum Arc {
    /// The earliest hit.
    Low,
    /// The latest hit, which is the low one if there is no other.
    High,
}

impl From<Arc> for ArcKind {
    fn from(arc: Arc) -> Self {
        match arc {
            Arc::Low => Self::Low,
            Arc::High => Self::High,
        }
    }
}

impl std::str::FromStr for Arc {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        names::choose("arc", text, [("low", Self::Low), ("high", Self::High)])
    }
}

/// A shot that hits.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Shot {
    /// `low`, `middle` or `high`, by flight time.
    #[cfg_attr(feature = "schema", schemars(with = "crate::schema::Arc"))]
    pub arc: &'static str,
    /// Degrees, in the game's own convention.
    pub pitch: f64,
    /// Degrees, in the game's own convention.
    pub yaw: f64,
    /// Degrees of the barrel above level, whatever the game's convention.
    pub elevation: f64,
    /// Where the projectile starts.
    pub origin: [f64; 3],
    /// The whole launch velocity, inherited part included, in the game's units.
    pub velocity: [f64; 3],
    /// The flight time.
    pub seconds: f64,
    /// The flight time in the game's steps.
    pub ticks: f64,
}

impl Shot {
    /// Describes `flight`, which ends at its hit.
    pub fn new(game: &Game, arc: ArcKind, flight: &Flight) -> Self {
        let heading = game.angles.heading(flight.direction());
        let plain_pitch = !game.angles.pitch_down && game.angles.throw_lift_deg == 0.0;
        Self {
            arc: arc.name(),
            pitch: heading.pitch_deg,
            yaw: heading.yaw_deg,
            elevation: if plain_pitch {
                heading.pitch_deg
            } else {
                game.angles.elevation_deg(flight.direction())
            },
            origin: flight.origin(),
            velocity: flight.velocity(),
            seconds: flight.duration() * game.seconds_per_time_unit,
            ticks: flight.duration() / game.dt,
        }
    }
}

/// Why an arc, or every arc, cannot be fired. Figures appear with the reasons that have them.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Refused {
    /// The arc, or nothing when the target has no arc at all.
    #[cfg_attr(feature = "schema", schemars(with = "Option<crate::schema::Arc>"))]
    pub arc: Option<&'static str>,
    /// For programs, such as `out_of_range`.
    pub reason: &'static str,
    /// For people. It says what would work, where that is known.
    pub message: String,
    /// How much nearer the target must be.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub short_by: Option<f64>,
    /// The least launch speed that hits; above the top speed, the speed of this arc.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub speed_needed: Option<f64>,
    /// The elevation or yaw that the arc needs, in degrees.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub angle_needed: Option<f64>,
    /// Where an obstacle stops the shot.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub blocked_at: Option<[f64; 3]>,
    /// Where the shot first passes over land that the world's files do not tell.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unknown_at: Option<[f64; 3]>,
}

impl Refused {
    /// A refusal of a front end's own.
    pub fn because(arc: Option<ArcKind>, reason: &'static str, message: String) -> Self {
        Self {
            arc: arc.map(ArcKind::name),
            reason,
            message,
            ..Self::default()
        }
    }

    /// The refusal of an arc that reaches the unknown chunk `gap` at `point`.
    pub(crate) fn unknown(arc: Option<ArcKind>, point: [f64; 3], gap: Gap) -> Self {
        let (place, why) = (short_vector(&point, 1), Site::why_unknown(gap));
        let message = format!("crosses unknown land at {place}, where {why}");
        Self {
            unknown_at: Some(point),
            ..Self::because(arc, "unknown_land", message)
        }
    }

    /// Words the library's refusal. Out of range, the message ends in the speed that reaches.
    pub fn new(arc: Option<ArcKind>, refusal: Refusal, units: &Units) -> Self {
        let mut refused = Self::without_advice(arc, refusal, units, "elevation");
        if let Refusal::OutOfRange {
            speed_needed: Some(speed),
            ..
        } = refusal
        {
            refused
                .message
                .extend(["; ", &units.enough_speed(speed), " reaches it"]);
        }
        refused
    }

    /// Like [`Refused::new`], for a gun whose speed is not the user's to choose: the caller adds
    /// what would work, such as "; 5 charges reach it". Its players call the elevation `pitch`.
    pub fn without_advice(
        arc: Option<ArcKind>,
        refusal: Refusal,
        units: &Units,
        pitch: &str,
    ) -> Self {
        let mut refused = Self::because(arc, refusal.reason(), cause(refusal, units, pitch));
        match refusal {
            Refusal::OutOfRange {
                short_by,
                speed_needed,
                ..
            } => {
                (refused.short_by, refused.speed_needed) = (Some(short_by), speed_needed);
            }
            Refusal::AbovePitchLimit {
                pitch_deg: angle, ..
            }
            | Refusal::BelowPitchLimit {
                pitch_deg: angle, ..
            }
            | Refusal::BeyondYawLimit { yaw_deg: angle, .. } => refused.angle_needed = Some(angle),
            Refusal::AboveMaxSpeed { speed, .. } => refused.speed_needed = Some(speed),
            Refusal::Blocked { point, .. } => refused.blocked_at = Some(point),
            _ => {}
        }
        refused
    }
}

fn cause(refusal: Refusal, units: &Units, pitch: &str) -> String {
    let limit = |what: &str, needed: f64, side: &str, limit: f64| {
        let (needed, limit) = (fixed(needed, 2), short(limit, 2));
        format!("needs {what} {needed}°, {side} the limit of {limit}°")
    };
    match refusal {
        Refusal::OutOfRange {
            short_by, too_high, ..
        } => {
            let why = if too_high {
                ", higher than any shot climbs"
            } else {
                ""
            };
            format!("out of range by {}{why}", units.distance(short_by))
        }
        Refusal::AbovePitchLimit {
            pitch_deg,
            limit_deg,
            ..
        } => limit(pitch, pitch_deg, "above", limit_deg),
        Refusal::BelowPitchLimit {
            pitch_deg,
            limit_deg,
            ..
        } => limit(pitch, pitch_deg, "below", limit_deg),
        Refusal::BeyondYawLimit {
            yaw_deg, limit_deg, ..
        } => limit("yaw", yaw_deg, "beyond", limit_deg),
        Refusal::Expires {
            flight_time,
            lifetime,
            ..
        } => {
            format!(
                "takes {}, but expires after {}",
                units.duration(flight_time),
                units.duration(lifetime)
            )
        }
        Refusal::Blocked { point, .. } => format!("blocked at {}", short_vector(&point, 2)),
        Refusal::AboveMaxSpeed {
            speed, max_speed, ..
        } => format!(
            "needs {}, above the top speed of {}",
            units.enough_speed(speed),
            units.speed(max_speed)
        ),
        other => other.to_string(),
    }
}

/// The request's field that holds the number which the library knows as `name`.
fn field_of(name: &str) -> Option<&'static str> {
    Some(match name {
        "the route's speed" => "target_speed",
        "each waypoint" => "waypoints",
        "the restitution" => "restitution",
        "the friction" => "friction",
        "the number of bounces" => "bounces",
        "the speed error" => "speed_error",
        "the aiming error" => "aim_error",
        "the lateral speed" => "lateral_speed",
        "the top speed" => "max_speed",
        "the speed" => "speed",
        "the angle" => "angle",
        "the flight time" => "time",
        "the apex" => "apex",
        "the barrel's length" => "barrel",
        "the lower pitch limit" | "the upper pitch limit" => "pitch_limits",
        "the first yaw limit" | "the second yaw limit" => "yaw_limits",
        "the firing delay" => "delay",
        "the shooter's position" => "from",
        "the shooter's velocity" => "shooter_velocity",
        "the target's position" => "to",
        "the target's velocity" => "target_velocity",
        "the target's acceleration" => "target_acceleration",
        _ => return None,
    })
}

impl From<InputError> for Error {
    fn from(error: InputError) -> Self {
        (field_of(error.name).into_iter()).fold(Self::new(error), Self::in_field)
    }
}

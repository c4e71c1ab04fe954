//! Why there is no shot.

use core::fmt;

use crate::input::InputError;
use crate::request::Request;

/// Why there is no shot, in the game's units. Pitch is elevation in the mount's frame.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Refusal {
    /// No direction reaches the target at this speed or, where the speed is free, at any. Asked
    /// [without figures](crate::Question::without_figures), its fields are 0, `false` and `None`.
    #[non_exhaustive]
    OutOfRange {
        /// How much nearer a still target must be, at its own height. For one that moves, is too
        /// high or is near a planet, how near the nearest shot comes.
        short_by: f64,
        /// Whether a still target is higher than any shot climbs.
        too_high: bool,
        /// The least launch speed at which the same question has a shot, if there is one.
        speed_needed: Option<f64>,
    },
    /// The arc needs a steeper barrel than the mount allows.
    #[non_exhaustive]
    AbovePitchLimit {
        /// The elevation that it needs.
        pitch_deg: f64,
        /// The highest allowed.
        limit_deg: f64,
    },
    /// The arc needs a lower barrel than the mount allows.
    #[non_exhaustive]
    BelowPitchLimit {
        /// The elevation that it needs.
        pitch_deg: f64,
        /// The lowest allowed.
        limit_deg: f64,
    },
    /// The mount cannot turn that far.
    #[non_exhaustive]
    BeyondYawLimit {
        /// The yaw that the arc needs, in the mount's frame.
        yaw_deg: f64,
        /// The nearer limit.
        limit_deg: f64,
    },
    /// The arc needs a faster launch than the top speed.
    #[non_exhaustive]
    AboveMaxSpeed {
        /// The speed that it needs.
        speed: f64,
        /// The highest allowed.
        max_speed: f64,
    },
    /// The projectile is gone before it arrives.
    #[non_exhaustive]
    Expires {
        /// The time that the arc takes.
        flight_time: f64,
        /// The time that the projectile lasts.
        lifetime: f64,
    },
    /// An obstacle is in the way.
    #[non_exhaustive]
    Blocked {
        /// Where the projectile's centre is when it touches.
        point: [f64; 3],
        /// The time since the shot.
        time: f64,
    },
    /// The arc does not come down on the target, or not as steeply as was asked.
    #[non_exhaustive]
    NotFromAbove {
        /// The angle below level at which it arrives; negative while it rises.
        descent_deg: f64,
    },
    /// The target is nearer than the muzzle, and no lob comes back to it.
    TooClose,
    /// The angle or apex that was asked for is too low: every hit has a higher one. Its code is
    /// [`Reason::NoSuchShot`].
    TooLow(Request),
    /// The angle or apex that was asked for is too high: every hit has a lower one. Its code is
    /// [`Reason::NoSuchShot`].
    TooHigh(Request),
    /// No hit has the time or lateral speed that was asked for, or the arc that was.
    NoSuchShot,
    /// The game steps in `f32`, and its flights end on a grid that is coarser than the
    /// [tolerance](crate::GunBuilder::tolerance) where this arc would hit. Its code is
    /// [`Reason::NoSuchShot`].
    #[non_exhaustive]
    TooCoarse {
        /// The least miss that was found. A tolerance of twice that gives the arc.
        miss: f64,
    },
    /// The game's step blows up on this shot, or a user's function gave NaN.
    Unstable,
    /// The solver used up its budget without an answer. There may be a shot.
    GaveUp,
    /// A number makes no sense.
    Invalid(InputError),
}

/// The kind of a [`Refusal`], in one byte. It costs nothing to find, so batches and turrets carry it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[repr(u8)]
pub enum Reason {
    /// See [`Refusal::OutOfRange`].
    OutOfRange,
    /// See [`Refusal::AbovePitchLimit`].
    AbovePitchLimit,
    /// See [`Refusal::BelowPitchLimit`].
    BelowPitchLimit,
    /// See [`Refusal::BeyondYawLimit`].
    BeyondYawLimit,
    /// See [`Refusal::AboveMaxSpeed`].
    AboveMaxSpeed,
    /// See [`Refusal::Expires`].
    Expires,
    /// See [`Refusal::Blocked`].
    Blocked,
    /// See [`Refusal::NotFromAbove`].
    NotFromAbove,
    /// See [`Refusal::TooClose`].
    TooClose,
    /// See [`Refusal::NoSuchShot`].
    NoSuchShot,
    /// See [`Refusal::Unstable`].
    Unstable,
    /// See [`Refusal::GaveUp`].
    GaveUp,
    /// See [`Refusal::Invalid`].
    Invalid,
}

impl Reason {
    /// A name for programs, such as `"out_of_range"`.
    pub fn name(self) -> &'static str {
        match self {
            Self::OutOfRange => "out_of_range",
            Self::AbovePitchLimit => "above_pitch_limit",
            Self::BelowPitchLimit => "below_pitch_limit",
            Self::BeyondYawLimit => "beyond_yaw_limit",
            Self::AboveMaxSpeed => "above_max_speed",
            Self::Expires => "expires",
            Self::Blocked => "blocked",
            Self::NotFromAbove => "not_from_above",
            Self::TooClose => "too_close",
            Self::NoSuchShot => "no_such_shot",
            Self::Unstable => "unstable",
            Self::GaveUp => "gave_up",
            Self::Invalid => "invalid_input",
        }
    }
}

impl Refusal {
    /// Out of range, without figures.
    pub(crate) const OUT_OF_RANGE: Self = Self::OutOfRange {
        short_by: 0.0,
        too_high: false,
        speed_needed: None,
    };

    /// Its kind, without its figures.
    #[inline]
    pub fn code(&self) -> Reason {
        match self {
            Self::OutOfRange { .. } => Reason::OutOfRange,
            Self::AbovePitchLimit { .. } => Reason::AbovePitchLimit,
            Self::BelowPitchLimit { .. } => Reason::BelowPitchLimit,
            Self::BeyondYawLimit { .. } => Reason::BeyondYawLimit,
            Self::AboveMaxSpeed { .. } => Reason::AboveMaxSpeed,
            Self::Expires { .. } => Reason::Expires,
            Self::Blocked { .. } => Reason::Blocked,
            Self::NotFromAbove { .. } => Reason::NotFromAbove,
            Self::TooClose => Reason::TooClose,
            Self::TooLow(_) | Self::TooHigh(_) | Self::TooCoarse { .. } | Self::NoSuchShot => {
                Reason::NoSuchShot
            }
            Self::Unstable => Reason::Unstable,
            Self::GaveUp => Reason::GaveUp,
            Self::Invalid(_) => Reason::Invalid,
        }
    }

    /// The name of its [code](Refusal::code), such as `"out_of_range"`.
    pub fn reason(&self) -> &'static str {
        self.code().name()
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::OUT_OF_RANGE => f.write_str("out of range"),
            Self::OutOfRange {
                short_by,
                speed_needed,
                ..
            } => {
                write!(f, "out of range by {short_by:.2}")?;
                let speed = speed_needed.map(rounded_up);
                speed.map_or(Ok(()), |speed| write!(f, "; a speed of {speed} reaches"))
            }
            Self::AbovePitchLimit {
                pitch_deg,
                limit_deg,
            } => write!(f, "needs {pitch_deg:.2}°, above the limit of {limit_deg}°"),
            Self::BelowPitchLimit {
                pitch_deg,
                limit_deg,
            } => write!(f, "needs {pitch_deg:.2}°, below the limit of {limit_deg}°"),
            Self::BeyondYawLimit { yaw_deg, limit_deg } => {
                write!(f, "needs yaw {yaw_deg:.2}°, past the limit of {limit_deg}°")
            }
            Self::AboveMaxSpeed { speed, max_speed } => {
                let speed = rounded_up(speed);
                write!(
                    f,
                    "needs a speed of {speed}, above the top speed of {max_speed}"
                )
            }
            Self::Expires {
                flight_time,
                lifetime,
            } => write!(f, "takes {flight_time:.2}, but expires after {lifetime:.2}"),
            Self::Blocked {
                point: [x, y, z], ..
            } => write!(f, "blocked at ({x:.2}, {y:.2}, {z:.2})"),
            Self::NotFromAbove { descent_deg } if descent_deg > 0.0 => {
                write!(f, "comes down at only {descent_deg:.2}°")
            }
            Self::NotFromAbove { .. } => f.write_str("arrives on the way up, not from above"),
            Self::TooClose => f.write_str("the target is nearer than the muzzle"),
            Self::TooLow(Request::Apex(_)) => f.write_str("that apex is too low to hit the target"),
            Self::TooHigh(Request::Apex(_)) => {
                f.write_str("that apex is too high to hit the target")
            }
            Self::TooLow(_) => f.write_str("that angle is too low to hit at any speed"),
            Self::TooHigh(_) => f.write_str("that angle is too high to hit at any speed"),
            Self::NoSuchShot => f.write_str("no speed gives a hit of the kind asked for"),
            Self::TooCoarse { miss } => {
                write!(
                    f,
                    "the game's f32 rounding leaves this arc {miss:.4} off, more than the tolerance"
                )
            }
            Self::Unstable => f.write_str("the game's step blows up or gives NaN on this shot"),
            Self::GaveUp => f.write_str("the solver gave up; there may still be a shot"),
            Self::Invalid(error) => error.fmt(f),
        }
    }
}

/// Two decimals, rounded up so that a speed as printed is enough.
fn rounded_up(speed: f64) -> f64 {
    libm::ceil(speed * 100.0 * (1.0 - 1e-14)) / 100.0
}

impl core::error::Error for Refusal {}

impl From<InputError> for Refusal {
    fn from(error: InputError) -> Self {
        Self::Invalid(error)
    }
}

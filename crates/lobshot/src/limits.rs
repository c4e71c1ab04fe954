//! A mount's pitch and yaw limits.

use core::ops::RangeInclusive;

use crate::angles::{Angles, Heading};
use crate::input::{self, InputError};
use crate::lanes::Real;
use crate::refusal::Refusal;
use crate::vector::Vector;

/// A shot that is meant to lie on a limit may pass it by this much, in degrees, through rounding.
const SLACK_DEG: f64 = 1e-7;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Limits {
    pub pitch_deg: [f64; 2],
    /// `None` for a mount that turns all the way round.
    pub yaw_deg: Option<[f64; 2]>,
    /// Sines and cosines are compared as x·|x|, which needs neither a root nor trigonometry.
    pitch_bounds: [f64; 2],
    yaw_bound: f64,
    are_none: bool,
    /// The sine and cosine of the middle of the allowed yaws.
    yaw_middle: (f64, f64),
}

impl Limits {
    /// A mount that points anywhere.
    pub const NONE: Self = Self {
        pitch_deg: [-90.0, 90.0],
        yaw_deg: None,
        pitch_bounds: [-2.0, 2.0],
        yaw_bound: -2.0,
        yaw_middle: (0.0, 1.0),
        are_none: true,
    };

    pub fn new(
        pitch_deg: RangeInclusive<f64>,
        yaw_deg: Option<RangeInclusive<f64>>,
    ) -> Result<Self, InputError> {
        let (lowest, highest) = pitch_deg.into_inner();
        input::within("the lower pitch limit", lowest, -90.0..=90.0, "-90° to 90°")?;
        let expected = "from the lower one to 90°";
        input::within("the upper pitch limit", highest, lowest..=90.0, expected)?;
        let (first, last) = yaw_deg.map_or((-180.0, 180.0), RangeInclusive::into_inner);
        input::within(
            "the first yaw limit",
            first,
            -720.0..=720.0,
            "-720° to 720°",
        )?;
        let expected = "from the first one to 720°";
        input::within("the second yaw limit", last, first..=720.0, expected)?;

        let sine_bound = |degrees: f64| match degrees.abs() >= 90.0 {
            true => 2.0 * degrees.signum(),
            false => signed_square(libm::sin(degrees.to_radians())),
        };
        // Near a half angle of 0° the cosine is too flat for the slack to show, hence the epsilon.
        let half_deg = (last - first) / 2.0 + SLACK_DEG;
        let yaw_bound = sine_bound(90.0 - half_deg) - 4.0 * f64::EPSILON;
        Ok(Self {
            pitch_deg: [lowest, highest],
            yaw_deg: (last - first < 360.0).then_some([first, last]),
            pitch_bounds: [lowest - SLACK_DEG, highest + SLACK_DEG].map(sine_bound),
            yaw_bound,
            are_none: highest - lowest == 180.0 && last - first >= 360.0,
            yaw_middle: libm::sincos(((first + last) / 2.0).to_radians()),
        })
    }

    /// Whether the mount can point everywhere.
    #[inline(always)]
    pub fn are_none(&self) -> bool {
        self.are_none
    }

    /// Whether a mount with the axes `mount` can point along `launch`.
    #[inline(always)]
    pub fn allow<T: Real>(&self, mount: &Angles, launch: Vector<T>) -> T::Flags {
        let allowed = self.allow_pitch(mount, launch);
        if self.yaw_deg.is_none() {
            return allowed;
        }
        let (aside, along) = self.yaw_middle;
        let middle = Vector::from(mount.yaw_zero) * along + Vector::from(mount.yaw_ninety) * aside;
        let ahead = signed_square(launch.dot(middle.splat(launch.x)));
        let level = launch.across(Vector::from(mount.up).splat(launch.x));
        allowed & level.dot(level).times(self.yaw_bound).at_most(ahead)
    }

    #[inline(always)]
    pub fn allow_pitch<T: Real>(&self, mount: &Angles, launch: Vector<T>) -> T::Flags {
        let [is_high_enough, is_low_enough] = self.pitch_checks(mount, launch);
        is_high_enough & is_low_enough
    }

    /// Whether `launch` keeps to the lower pitch limit, and to the upper one.
    #[inline(always)]
    pub fn pitch_checks<T: Real>(&self, mount: &Angles, launch: Vector<T>) -> [T::Flags; 2] {
        let rise = signed_square(launch.dot(Vector::from(mount.up).splat(launch.x)));
        let (square, [least, most]) = (launch.dot(launch), self.pitch_bounds);
        [
            square.times(least).at_most(rise),
            rise.at_most(square.times(most)),
        ]
    }

    /// Which limit a launch that is not allowed breaks.
    #[cold]
    pub fn refusal(&self, mount: &Angles, launch: Vector) -> Refusal {
        let heading = mount.heading(launch.xyz());
        let nearest = self.clamp(heading);
        let (pitch_deg, limit_deg) = (heading.pitch_deg, nearest.pitch_deg);
        if self.allow_pitch(mount, launch) {
            Refusal::BeyondYawLimit {
                yaw_deg: heading.yaw_deg,
                limit_deg: nearest.yaw_deg,
            }
        } else if pitch_deg > limit_deg {
            Refusal::AbovePitchLimit {
                pitch_deg,
                limit_deg,
            }
        } else {
            Refusal::BelowPitchLimit {
                pitch_deg,
                limit_deg,
            }
        }
    }

    /// The nearest heading that is allowed, with its yaw between the limits as they were given.
    pub fn clamp(&self, heading: Heading) -> Heading {
        let [lowest, highest] = self.pitch_deg;
        let yaw_deg = self.yaw_deg.map_or(heading.yaw_deg, |[first, last]| {
            let middle = (first + last) / 2.0;
            (middle + libm::remainder(heading.yaw_deg - middle, 360.0)).clamp(first, last)
        });
        Heading {
            pitch_deg: heading.pitch_deg.clamp(lowest, highest),
            yaw_deg,
        }
    }
}

#[inline(always)]
fn signed_square<T: Real>(value: T) -> T {
    value * value.abs()
}

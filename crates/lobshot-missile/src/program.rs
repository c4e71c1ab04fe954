//! The one trait that a guidance program implements.

use glam::DVec3;

use crate::{Hardware, State};

/// Steers one rocket. A [`Pilot`](crate::Pilot) runs it, and sees to the budget, the angles and
/// the player's safety.
///
/// ```
/// use lobshot_missile::{DVec3, Hardware, Order, Program, State};
///
/// /// Goes straight up for two seconds, like any firework.
/// struct Firework;
///
/// impl Program for Firework {
///     fn hardware(&self) -> Hardware {
///         Hardware::BARE
///     }
///
///     fn steer(&mut self, state: &State) -> Order {
///         if state.tick < 40 { Order::Point(DVec3::Y) } else { Order::Burst }
///     }
/// }
/// ```
pub trait Program: Send {
    /// What the rocket should carry. Asked once, at launch.
    fn hardware(&self) -> Hardware;

    /// What to do next. Called once a tick from tick 0, with finite numbers only.
    fn steer(&mut self, state: &State) -> Order;

    /// Where it believes its target to be as of the last state, in blocks. The log measures a
    /// burst against this unless the seeker sees the target. A rocket whose target is beside its
    /// launch point is disarmed.
    fn target(&self) -> Option<DVec3> {
        None
    }
}

/// What a program wants of the next tick.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Order {
    /// Point the nose, and so the thrust, along this vector of any length but zero.
    Point(DVec3),
    /// Burst here.
    Burst,
    /// Remove the rocket harmlessly.
    Disarm(Disarm),
}

/// Why a rocket is disarmed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Disarm {
    /// The seeker found nothing.
    #[error("the seeker found no target")]
    NoLock,
    /// The target has been out of sight for too long.
    #[error("the target has been hidden for too long")]
    TargetLost,
    /// The motor is spent, and the rocket will come down far from its target.
    #[error("the motor is spent and the target is out of reach")]
    OutOfReach,
    /// The crosshair never meets the ground height that the name gives.
    #[error("the crosshair does not meet that ground height within reach")]
    NoGround,
    /// A burst could hurt the player who fired.
    #[error("the burst would be too near the launch point")]
    TooNear,
    /// The program needs a seeker, and the budget does not pay for one.
    #[error("the budget does not pay for a seeker")]
    NoSeeker,
    /// The mod sent NaN, or a number beyond any world.
    #[error("its state holds NaN or a number beyond any world")]
    BadState,
    /// The program asked for a direction that is zero or not finite.
    #[error("its program gave no usable direction")]
    BadOrder,
    /// A reason of a player's own program.
    #[error("{0}")]
    Other(&'static str),
}

//! One load on one arc: how the mount gets there, and where its shells then go.

use glam::{DVec3, DVec4};
use lobshot::{ArcKind, Flight, Heading, Path, Refusal, Shooter, State, Target};
use serde::Serialize;

use crate::calibration::rotation;
use crate::cannon::TICK_SECONDS;
use crate::clearance::Graze;
use crate::fuze::Fuze;
use crate::gunner::{Gunner, Loaded};
use crate::land::Matter;
use crate::mark::Mark;
use crate::mount::turn_deg;
use crate::scatter::{Arrival, Scatter};
use crate::turning::{PitchAndYaw, Steering, Turn};

/// Each round adds the time of the turn to the lead. A mount that needs more cannot keep up.
const MAX_LEAD_ROUNDS: usize = 64;

/// One load and arc that hits.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Shot<'a> {
    /// The load.
    pub loaded: &'a Loaded,
    /// The arc.
    pub arc: ArcKind,
    /// The exact angles.
    pub heading: Heading,
    /// The flight at those angles, which ends at the target.
    pub flight: Flight<'a>,
    /// The ticks of turning that the lead allows for, unless the orders fix the delay.
    pub waits: Option<u32>,
    /// Where the target is when it is hit.
    pub meets: [f64; 3],
    /// How the mount turns, and the angles that it really reaches.
    pub turn: Turn,
    /// Where a shell at those angles comes down through the target's height. For one that is
    /// rising or nearly level, or a target that is, its nearest point to the target.
    pub lands: [f64; 3],
    /// Whether it comes down there, so that its miss is measured on the ground.
    pub falls: bool,
    /// How far shells stray from there.
    pub scatter: Scatter,
    /// How far shells end from the target, and why.
    pub miss: Miss,
    /// The shells that scatter into the land or a wall, if any do.
    pub graze: Option<Graze>,
    /// The fuze for the shot that is really fired, if it has a setting that fits.
    pub fuze: Option<Fuze>,
}

/// The shot at the angles that the mount really reaches.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Reached {
    /// The pitch that it ends at.
    pub pitch: f64,
    /// The yaw that it ends at.
    pub yaw: f64,
    /// Whether both are within the gun's tolerance of the exact angles.
    pub within_tolerance: bool,
    /// How long each shaft turns; 0 without `rpm`.
    pub turning_ticks: PitchAndYaw<u32>,
    /// How long the turn takes, with both shafts running at once.
    pub turning_seconds: f64,
    /// Where the shell comes down through the target's height. For a shell that is rising or
    /// nearly level, its nearest point to the target.
    pub lands: [f64; 3],
    /// Blocks from there to the target.
    pub miss: f64,
}

impl Shot<'_> {
    /// Where its turn ends, and what comes of that.
    pub fn reached(&self) -> Reached {
        let turn = &self.turn;
        let ticks = turn.plans.as_ref().map(|both| both.map(|plan| plan.ticks));
        Reached {
            pitch: turn.reached.pitch_deg,
            yaw: turn.reached.yaw_deg,
            within_tolerance: turn.within_tolerance,
            turning_ticks: ticks.unwrap_or_default(),
            turning_seconds: f64::from(turn.ticks()) * TICK_SECONDS,
            lands: self.lands,
            miss: self.miss.turning,
        }
    }
}

/// The causes of a miss, each as a root mean square in blocks.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Miss {
    /// From angles that the mount cannot reach: the distance from `lands` to the target.
    pub turning: f64,
    /// From the cannon's spread.
    pub scatter: f64,
    /// From physics that the landings have not measured.
    pub physics: f64,
    /// From shells that the land or a wall stops early.
    pub land: f64,
    /// All four together.
    pub expected: f64,
    /// The same where the shell passes the target, which on a flat arc is much less.
    pub passing: f64,
}

/// Why a load, or one of its arcs, cannot be fired.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reason {
    /// What the solver found.
    Solver(Refusal),
    /// The target lies this many blocks beyond the load's longest range.
    OutOfRange(f64),
    /// The shell is gone before it arrives.
    Expires {
        /// The ticks that the arc takes.
        flight_ticks: f64,
        /// The ticks that the shell lasts.
        lifetime: f64,
        /// Level blocks from the pivot to where it vanishes.
        distance: f64,
    },
    /// The target is nearer to the pivot than the muzzle is.
    InsideBarrel,
    /// The shell would meet the target at this point, which is outside the world or underground.
    TargetGone([f64; 3]),
    /// The target crosses faster than the mount turns.
    Outrun,
    /// A block, a wall or unknown land lies in its way.
    Stopped {
        /// Which of those.
        by: Matter,
        /// The ticks until then.
        ticks: f64,
        /// The place.
        point: [f64; 3],
        /// Blocks from there to the target.
        short_by: f64,
        /// The shell's first place and velocity.
        launch: [[f64; 3]; 2],
    },
}

impl Reason {
    /// Whether another load might do better.
    pub fn depends_on_load(&self) -> bool {
        !matches!(
            self,
            Self::InsideBarrel | Self::Solver(Refusal::BeyondYawLimit { .. })
        )
    }
}

impl Gunner {
    /// Works out the arc that the solver found. Every candidate for the advice passes through here.
    pub(crate) fn shot<'a>(
        &self,
        loaded: &'a Loaded,
        arc: ArcKind,
        launch: lobshot::Shot,
        mark: &Mark,
    ) -> Result<Shot<'a>, Reason> {
        let Lead {
            shooter,
            flight,
            heading,
            turn,
            waits,
        } = self.lead(loaded, arc, launch, mark)?;
        let ticks = flight.duration();
        let target = Path(|ticks: f64| mark.position_at(shooter.delay + ticks));
        let meets = target.position_at(ticks);
        let mut target_velocity = DVec3::ZERO;
        if !mark.is_still() {
            if mark.is_gone_at(shooter.delay + ticks) {
                return Err(Reason::TargetGone(meets));
            }
            target_velocity = mark.velocity_at(shooter.delay + ticks);
        }
        if !self.surroundings.is_empty() {
            self.check_path(&flight, meets.into())?;
        }
        let start = State::launch(flight.origin(), flight.velocity());
        let unstable = Reason::Solver(Refusal::Unstable);
        let arrival =
            Arrival::of(loaded.gun.rule(), start, ticks, target_velocity).ok_or(unstable)?;
        let falls = mark.stays_level() && arrival.is_falling();

        // A coarse mount's shot is flown. Whole shaft degrees are fine enough for first order.
        let (fired, end_ticks, offset) = if self.steering().is_coarse() {
            let fired = self.fire(loaded, shooter, turn.reached).ok_or(unstable)?;
            let fired = fired.until(fired.duration().min(2.0 * ticks + 100.0));
            let landing = falls.then(|| fired.landing(meets[1])).flatten();
            let end = landing.unwrap_or_else(|| fired.closest_approach(target).state);
            let offset = DVec3::from(end.position) - DVec3::from(target.position_at(end.time));
            (fired, end.time, offset)
        } else {
            let swing = self.swing(flight.direction().into(), heading, turn.reached);
            let moved =
                swing * loaded.gun.barrel() + arrival.per_velocity * swing * loaded.load.speed;
            let early = match falls {
                true => moved.y / arrival.closing.y,
                false => moved.dot(arrival.closing) / arrival.closing.length_squared().max(1e-12),
            };
            (flight, ticks - early, moved - arrival.closing * early)
        };

        let velocity_error = loaded.load.speed * self.cannon.launch_error(&loaded.load);
        let muzzle = DVec3::from(flight.direction()) * loaded.load.speed;
        let doubt = self.doubt.variance(start, muzzle, ticks, &arrival).sqrt();
        let (mut land, mut graze) = (0.0, None);
        if !self.surroundings.is_empty() {
            let real = self.fire(loaded, shooter, turn.reached).ok_or(unstable)?;
            let goal = target.position_at(end_ticks).into();
            (land, graze) =
                (self.strays(loaded, &real.until(end_ticks), goal, falls)).ok_or(unstable)?;
        }
        let burst = self.orders.burst;
        Ok(Shot {
            loaded,
            arc,
            heading,
            waits,
            meets,
            turn,
            lands: (DVec3::from(target.position_at(end_ticks)) + offset).to_array(),
            falls,
            miss: Miss::of(&arrival, falls, offset, velocity_error, doubt, land),
            graze,
            scatter: arrival.scatter(velocity_error),
            fuze: burst.and_then(|burst| {
                // Unless the mount is coarse, `fired` is the exact flight, which ends at `ticks`.
                let ticks = if self.steering().is_coarse() {
                    end_ticks
                } else {
                    ticks
                };
                burst.set(&self.cannon, &fired, target, ticks, falls)
            }),
            flight,
        })
    }

    /// Aims again, later and later, until the mount has turned by the time that it fires.
    fn lead<'a>(
        &self,
        loaded: &'a Loaded,
        arc: ArcKind,
        mut launch: lobshot::Shot,
        mark: &Mark,
    ) -> Result<Lead<'a>, Reason> {
        let moves = !mark.is_still() || self.shooter.velocity != [0.0; 3];
        let is_timed =
            moves && self.orders.delay.is_none() && self.steering() == Steering::Gearshifts;
        let (mut shooter, mut waits) = (self.shooter, 0);
        for _ in 0..MAX_LEAD_ROUNDS {
            let flight = loaded.gun.flight(shooter, launch);
            let heading = self.heading(flight.direction());
            let turn = self.turning.toward(heading);
            if !is_timed || turn.ticks() <= waits {
                return Ok(Lead {
                    shooter,
                    flight,
                    heading,
                    turn,
                    waits: is_timed.then_some(waits),
                });
            }
            waits = turn.ticks();
            shooter.delay = self.shooter.delay + f64::from(waits);
            launch = loaded
                .gun
                .aim_arc(shooter, mark, arc)
                .map_err(Reason::Solver)?;
        }
        Err(Reason::Outrun)
    }

    /// How the unit vector `direction` changes, to first order, in a small turn of the mount.
    fn swing(&self, direction: DVec3, from: Heading, to: Heading) -> DVec3 {
        let right = direction.cross(rotation(&self.shooter) * DVec3::Y);
        let up = right.normalize_or_zero().cross(direction);
        right * turn_deg(from.yaw_deg, to.yaw_deg).to_radians()
            + up * (to.pitch_deg - from.pitch_deg).to_radians()
    }
}

/// A solution, with the delay that its own turn takes.
struct Lead<'a> {
    shooter: Shooter,
    flight: Flight<'a>,
    heading: Heading,
    turn: Turn,
    waits: Option<u32>,
}

impl Miss {
    /// `offset` leads from the target to the mean shell, and `doubt` is in blocks across its path.
    fn of(
        arrival: &Arrival,
        falls: bool,
        offset: DVec3,
        velocity_error: f64,
        doubt: f64,
        land: f64,
    ) -> Self {
        let stretch = if falls { arrival.slope().recip() } else { 1.0 };
        let [side, over] =
            [arrival.side, arrival.over].map(|axis| arrival.deviation(axis, velocity_error));
        let (turning, physics) = (offset.length(), doubt * stretch);
        let scatter = DVec3::new(side, over * stretch, 0.0).length();
        let aside = DVec3::new(offset.dot(arrival.side), offset.dot(arrival.over), doubt);
        Self {
            turning,
            scatter,
            physics,
            land,
            expected: DVec4::new(turning, scatter, physics, land).length(),
            passing: (aside.length_squared() + side * side + over * over).sqrt(),
        }
    }
}

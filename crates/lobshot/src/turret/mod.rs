//! Turrets: guns that ride on something, take time to turn, and reload.

mod arcs;
mod builder;
mod lookout;
mod mount;
mod platform;
mod salvo;

pub use arcs::ArcChoice;
pub use builder::TurretBuilder;
pub use platform::Platform;
pub use salvo::Salvo;

use alloc::sync::Arc;

use crate::angles::Heading;
use crate::gun::Gun;
use crate::input::{self, InputError};
use crate::obstacles::{Contact, Obstacles, World};
use crate::random::Random;
use crate::refusal::Reason;
use crate::scatter::AimError;
use crate::target::Target;
use crate::vector::Vector;
use arcs::ArcKeeper;
use lookout::{Lookout, Need};
use mount::{Mount, Solution};

/// How often in one step the turning time and the aim at its end correct each other.
const LEAD_ROUNDS: u32 = 3;

/// What a turret is doing. Where several apply, it is the first of these.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TurretState {
    /// It has no target.
    Idle,
    /// No shot reaches the target within the projectile's lifetime; [`Turret::reason`] says why.
    OutOfRange,
    /// The solver found no shot, and could not show that there is none.
    GaveUp,
    /// The shot lies beyond its limits. It waits at the nearest one.
    CannotBear,
    /// An obstacle is in the way of the shot. It goes on following the target.
    Blocked,
    /// It is not loaded.
    Reloading,
    /// It is loaded, and not lined up yet.
    Turning,
    /// It is loaded and lined up: a shot fired now hits.
    Ready,
}

impl TurretState {
    /// A name for programs, such as `"cannot_bear"`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Idle => "idle",
            Self::OutOfRange => "out_of_range",
            Self::GaveUp => "gave_up",
            Self::CannotBear => "cannot_bear",
            Self::Blocked => "blocked",
            Self::Reloading => "reloading",
            Self::Turning => "turning",
            Self::Ready => "ready",
        }
    }
}

/// A projectile for the game to spawn.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Launch {
    /// The muzzle.
    pub origin: [f64; 3],
    /// The whole velocity, with what it inherits from the pivot, and with the turret's scatter.
    pub velocity: [f64; 3],
    /// The time until it reaches the target.
    pub flight_time: f64,
}

/// A gun on a [`Platform`], with a rest direction, turning rates and a reload time. Its barrel and
/// its limits are the [`Gun`]'s. Stepping it allocates nothing.
///
/// ```
/// use lobshot::{Gun, Moving, Platform, Turret, games};
///
/// let gun = Gun::builder(games::unity()).speed(300.0).barrel(3.0);
/// let gun = gun.pitch_limits_deg(-5.0..=85.0).yaw_limits_deg(-140.0..=140.0).build()?;
/// let aft = Turret::builder(gun).at([0.0, 4.0, -20.0]).facing_deg(180.0);
/// let mut aft = aft.rates_deg(20.0, 10.0).reload(10.0).build()?;
///
/// let (dt, mut shells) = (0.02, Vec::new());
/// for step in 1..=300 {
///     let time = f64::from(step) * dt;
///     let hull = Platform::at([0.0, 0.0, 8.0 * time]).moving([0.0, 0.0, 8.0]);
///     let foe = Moving::new([1000.0, 0.0, 20.0 * time], [0.0, 0.0, 20.0]);
///     aft.track(dt, hull, foe)?;
///     shells.extend(aft.fire()); // nothing until it is lined up
/// }
/// assert_eq!(shells.len(), 1);
/// # Ok::<(), lobshot::InputError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Turret {
    mount: Mount,
    arcs: ArcKeeper,
    lookout: Lookout,
    reload: f64,
    reload_jitter: f64,
    error: AimError,
    random: Random,
    heading: Heading,
    state: TurretState,
    reload_left: f64,
    reload_whole: f64,
    turning_time: f64,
    /// The hit for a shot fired now.
    solution: Option<Solution>,
    /// Why there is none, or why it cannot be fired.
    reason: Option<Reason>,
    /// How much later a shot lands for being fired one step later.
    landing_stride: f64,
    /// The time from now before which the shot that a salvo has ordered must not land.
    order: Option<f64>,
}

impl Turret {
    /// Starts a turret with this gun. Turrets can share one gun through an `Arc`.
    pub fn builder(gun: impl Into<Arc<Gun>>) -> TurretBuilder {
        TurretBuilder::new(gun.into())
    }

    /// Lets `dt` pass, in which the turret reloads and turns. `platform` and `target` are as they
    /// are at the end of that time, so call it after moving them.
    ///
    /// After an error the turret has not moved, and holds fire.
    pub fn track(
        &mut self,
        dt: f64,
        platform: impl Into<Platform>,
        target: impl Target,
    ) -> Result<TurretState, InputError> {
        let tracked = self.follow(dt, platform.into(), &target, None);
        self.enter(tracked.unwrap_or(TurretState::Idle));
        tracked
    }

    /// Like [`Turret::track`], among obstacles. The turret takes the other arc if that one is clear,
    /// and is otherwise [blocked](TurretState::Blocked).
    ///
    /// It is only ready once the very shot that it would fire has been swept. Until it is loaded and
    /// lined up, one sweep serves for a quarter of a second. A shot that stays the same among ready-made
    /// shapes, or under one [revision](Obstacles::revision), is swept once.
    pub fn track_around(
        &mut self,
        dt: f64,
        platform: impl Into<Platform>,
        target: impl Target,
        obstacles: &mut Obstacles<impl FnMut([f64; 3], [f64; 3], f64) -> Option<Contact>>,
    ) -> Result<TurretState, InputError> {
        let tracked = self.follow(dt, platform.into(), &target, Some(obstacles));
        self.enter(tracked.unwrap_or(TurretState::Idle));
        tracked
    }

    /// Takes over where `old` left off, after a change of settings: its heading within the new
    /// limits, its share of the reload, and its random numbers. It is idle until its next step.
    pub fn resume_from(&mut self, old: &Self) {
        self.heading = self.mount.gun.spec.limits.clamp(old.heading);
        self.reload_whole = self.reload;
        self.reload_left = self.reload * (1.0 - old.reload_progress());
        self.random = old.random.clone();
        self.enter(TurretState::Idle);
    }

    /// Lets `dt` pass without a target: the turret reloads, and turns back to its rest direction.
    pub fn rest(&mut self, dt: f64) -> Result<(), InputError> {
        self.enter(TurretState::Idle);
        self.pass(input::not_negative("the step", dt)?);
        self.lookout.pass(dt);
        self.heading = self
            .mount
            .turned(self.heading, self.mount.rest_heading(), dt);
        Ok(())
    }

    /// Fires, if the turret is [ready](TurretState::Ready).
    pub fn fire(&mut self) -> Option<Launch> {
        let solution = self.solution.filter(|_| self.state == TurretState::Ready)?;
        let (gun, shooter) = (&self.mount.gun, solution.shooter);
        let shot = gun.scatter(shooter, solution.shot, self.error, &mut self.random);
        let launch = Launch {
            origin: gun.flight(shooter, solution.shot).origin(),
            velocity: shot.ok()?.velocity(),
            flight_time: solution.shot.time(),
        };
        self.reload_whole = self.reload + self.reload_jitter * self.random.unit();
        self.reload_left = self.reload_whole;
        self.enter(TurretState::Reloading);
        Some(launch)
    }

    /// What the turret is doing.
    pub fn state(&self) -> TurretState {
        self.state
    }

    /// Why it has no shot, while it is out of range, has given up, cannot bear or is blocked.
    pub fn reason(&self) -> Option<Reason> {
        self.reason
    }

    /// Where the barrel points on its base: yaw from the rest direction, and pitch as elevation.
    pub fn heading(&self) -> Heading {
        self.heading
    }

    /// The unit vector along the barrel, in the platform's own axes.
    pub fn direction(&self) -> [f64; 3] {
        self.mount.axes.direction(self.heading)
    }

    /// The muzzle, in the platform's own axes.
    pub fn muzzle(&self) -> [f64; 3] {
        (self.mount.place + Vector::from(self.direction()) * self.mount.gun.spec.barrel).xyz()
    }

    /// How far the reload has come, from 0 to 1, which is loaded.
    pub fn reload_progress(&self) -> f64 {
        match self.reload_left > 0.0 {
            true => 1.0 - self.reload_left / self.reload_whole,
            false => 1.0,
        }
    }

    /// The time that it still needs to line up, if it can bear on its target.
    pub fn turning_time(&self) -> Option<f64> {
        self.flight_time().map(|_| self.turning_time)
    }

    /// The flight time of a shot fired now, if it can bear on its target.
    pub fn flight_time(&self) -> Option<f64> {
        let solution = self.solution.as_ref()?;
        solution.bears().then_some(solution.shot.time)
    }

    /// Changes the arcs that it uses, from the next step on.
    pub fn set_arcs(&mut self, choice: ArcChoice) {
        if choice != self.arcs.choice {
            self.arcs.choice = choice;
            self.arcs.forget();
        }
    }

    /// Its gun.
    pub fn gun(&self) -> &Gun {
        &self.mount.gun
    }

    fn enter(&mut self, state: TurretState) {
        self.state = state;
        if state != TurretState::Ready {
            self.order = None;
        }
        if state == TurretState::Idle {
            (self.solution, self.reason) = (None, None);
            self.arcs.forget();
        }
    }

    fn pass(&mut self, dt: f64) {
        // Rounding must not make a reload of a whole number of steps last one more.
        let left = self.reload_left - dt;
        self.reload_left = if left > 1e-6 * dt { left } else { 0.0 };
        self.order = self.order.map(|landing| landing - dt);
    }

    fn follow(
        &mut self,
        dt: f64,
        platform: Platform,
        target: &dyn Target,
        mut world: Option<&mut dyn World>,
    ) -> Result<TurretState, InputError> {
        let (dt, platform) = (input::not_negative("the step", dt)?, platform.checked()?);
        world.as_ref().map_or(Ok(()), |world| world.check())?;
        self.lookout.pass(dt);
        let solve = |arc| {
            let mut outcome = self
                .mount
                .solve(&platform, target, (0.0, arc), lend(&mut world))?;
            if let (Ok(now), Some(world)) = (&mut outcome, lend(&mut world)) {
                self.lookout
                    .judge(&self.mount, (arc, now), (target, world), Need::Likely);
            }
            Ok(outcome)
        };
        let solution = self.arcs.choose(dt, &self.mount, solve)?;
        let last_flight_time = self.flight_time();
        self.solution = solution.ok();
        self.reason = solution.map_or_else(Some, |now| now.barred);
        self.pass(dt);
        let Ok(mut now) = solution else {
            let yaw_deg = self.mount.yaw_toward(&platform, target.position_at(0.0));
            let goal = Heading {
                yaw_deg,
                ..self.heading
            };
            self.heading = self.mount.turned(self.heading, goal, dt);
            return Ok(match self.reason {
                Some(Reason::GaveUp) => TurretState::GaveUp,
                _ => TurretState::OutOfRange,
            });
        };
        // A change of target makes the flight time jump, which says nothing of the next step.
        let growth = last_flight_time.map(|last| now.shot.time - last);
        self.landing_stride = dt + growth.filter(|growth| growth.abs() < dt).unwrap_or(0.0);

        let goal = self.lead(dt, &platform, (target, lend(&mut world)), now.heading);
        self.heading = self.mount.turned(self.heading, goal, dt);
        self.turning_time = self.mount.turning_time(self.heading, goal);
        if let Some(world) =
            world.filter(|_| self.reload_left == 0.0 && self.heading == now.heading)
        {
            let arc = self.arcs.arc();
            self.lookout
                .judge(&self.mount, (arc, &mut now), (target, world), Need::Certain);
            (self.solution, self.reason) = (Some(now), now.barred);
        }
        Ok(if now.barred == Some(Reason::Blocked) {
            TurretState::Blocked
        } else if !now.bears() {
            TurretState::CannotBear
        } else if self.reload_left > 0.0 {
            TurretState::Reloading
        } else if self.heading != now.heading {
            TurretState::Turning
        } else {
            TurretState::Ready
        })
    }

    /// The heading that hits when the turret has had the time to get there.
    fn lead(
        &self,
        dt: f64,
        platform: &Platform,
        (target, mut world): (&dyn Target, Option<&mut dyn World>),
        now: Heading,
    ) -> Heading {
        let (mut goal, mut delay) = (now, 0.0);
        for _ in 0..LEAD_ROUNDS {
            let needed = (self.mount.turning_time(self.heading, goal) - dt).max(0.0);
            if (needed - delay).abs() <= 0.01 * needed {
                break;
            }
            delay = needed;
            match self
                .mount
                .solve(platform, target, (delay, self.arcs.arc()), lend(&mut world))
            {
                Ok(Ok(then)) => goal = then.heading,
                _ => break,
            }
        }
        goal
    }
}

fn lend<'a>(world: &'a mut Option<&mut dyn World>) -> Option<&'a mut dyn World> {
    world.as_deref_mut().map(|world| world as _)
}

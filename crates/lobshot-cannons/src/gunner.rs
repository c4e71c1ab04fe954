//! A cannon that is ready to aim: its build, its place, its log and the player's orders.

use std::sync::OnceLock;

use glam::DVec3;
use lobshot::{ArcKind, Flight, Gun, Heading, InputError, Shooter};

use crate::calibration::{self, BadLanding, Calibration, Doubt};
use crate::cannon::{ANGLES, Cannon};
use crate::fuze::Burst;
use crate::land::Surroundings;
use crate::load::Load;
use crate::log::Log;
use crate::sort;
use crate::turning::{Gearing, Steering, Turning};

/// What the player has decided. The rest is left to the advice.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Orders {
    /// The load.
    pub charges: Option<u32>,
    /// The arc.
    pub arc: Option<ArcKind>,
    /// The burst; `None` for a shell without a fuze.
    pub burst: Option<Burst>,
    /// Ticks from reading the positions to firing; by default, as long as the mount turns.
    pub delay: Option<f64>,
}

/// Why a cannon cannot be made ready.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum NotReady {
    /// Its speed, gravity or drag is beyond what the solver takes.
    Physics(InputError),
    /// A landing in its log makes no sense.
    Landing(BadLanding),
}

/// A load, with the solver for its speed.
#[derive(Debug)]
#[non_exhaustive]
pub struct Loaded {
    /// The load.
    pub load: Load,
    /// Its solver.
    pub gun: Gun,
    /// Whether the player asked for it, or left the choice open.
    pub wanted: bool,
    /// Its place among [`Gunner::loads`].
    pub index: usize,
    /// The least launch error of this load and all stronger ones.
    pub(crate) least_error: f64,
    /// Its longest range at each whole height, found when first needed.
    pub(crate) ranges: OnceLock<Box<[OnceLock<Option<f64>>]>>,
}

impl Loaded {
    /// `load` as the only one of `cannon`.
    pub(crate) fn new(cannon: &Cannon, load: Load) -> Result<Self, InputError> {
        Ok(Self {
            gun: cannon.gun(load.speed)?,
            wanted: true,
            index: 0,
            least_error: 0.0,
            ranges: OnceLock::new(),
            load,
        })
    }
}

/// A cannon that is ready to aim. [`Gunner::advise`] does so.
#[derive(Debug)]
pub struct Gunner {
    pub(crate) cannon: Cannon,
    pub(crate) shooter: Shooter,
    pub(crate) orders: Orders,
    pub(crate) loads: Vec<Loaded>,
    /// Places in `loads`, in the order to try them: the safe ones first, and of those the measured.
    pub(crate) order: Vec<usize>,
    pub(crate) turning: Turning,
    pub(crate) doubt: Doubt,
    pub(crate) surroundings: Surroundings,
    calibration: Option<Calibration>,
}

impl Gunner {
    /// Prepares `cannon` at the place of `shooter`, and calibrates it by the landings in its log.
    ///
    /// # Errors
    /// If its physics or one of its landings makes no sense.
    pub fn new(
        mut cannon: Cannon,
        mut shooter: Shooter,
        gearing: Gearing,
        log: &Log,
        orders: Orders,
    ) -> Result<Self, NotReady> {
        cannon.game().rule().map_err(NotReady::Physics)?;
        shooter.delay = orders.delay.unwrap_or(0.0) + cannon.firing_delay();
        let (mut calibration, mut doubt) = (None, Doubt::default());
        if !log.landings.is_empty() {
            let found = calibration::calibrate(&mut cannon, &mut shooter, &log.landings);
            let found = found.map_err(NotReady::Landing)?;
            (calibration, doubt) = (Some(found.0), found.1);
        }
        let loads = cannon.loads(orders.charges);
        let errors: Vec<f64> = loads.iter().map(|load| cannon.launch_error(load)).collect();
        let loaded = |(index, load): (usize, Load)| {
            Ok(Loaded {
                wanted: orders.charges.is_none() || orders.charges == load.charges,
                index,
                least_error: errors[index..].iter().copied().fold(f64::MAX, f64::min),
                ..Loaded::new(&cannon, load).map_err(NotReady::Physics)?
            })
        };
        let mut gunner = Self {
            loads: (loads.into_iter().enumerate())
                .map(loaded)
                .collect::<Result<_, _>>()?,
            order: Vec::new(),
            turning: Turning::new(&cannon, gearing, log.heading().unwrap_or(cannon.rest())),
            cannon,
            shooter,
            orders,
            doubt,
            surroundings: Surroundings::default(),
            calibration,
        };
        let mut order: Vec<usize> = (0..gunner.loads.len()).collect();
        sort::by_key(&mut order, |&index| {
            gunner.standing(&gunner.loads[index].load, None)
        });
        gunner.order = order;
        Ok(gunner)
    }

    /// The same cannon, whose shots must clear `surroundings`.
    #[must_use]
    pub fn among(self, surroundings: Surroundings) -> Self {
        Self {
            surroundings,
            ..self
        }
    }

    /// Notes that the mount now stands at `angles`, so that later turns count from there.
    pub fn turned_to(&mut self, angles: Heading) {
        self.turning = Turning::new(&self.cannon, self.turning.gearing.clone(), angles);
    }

    /// The cannon, with the physics that its landings showed.
    pub fn cannon(&self) -> &Cannon {
        &self.cannon
    }

    /// Its pivot and ship, turned by any yaw offset that its landings showed.
    pub fn shooter(&self) -> Shooter {
        self.shooter
    }

    /// What the player has decided.
    pub fn orders(&self) -> Orders {
        self.orders
    }

    /// The mount's present angles.
    pub fn angles(&self) -> Heading {
        self.turning.current
    }

    /// Its gearshifts.
    pub fn gearing(&self) -> &Gearing {
        &self.turning.gearing
    }

    /// How the mount is brought to its angles.
    pub fn steering(&self) -> Steering {
        self.turning.steering
    }

    /// What its landings showed, if there are any.
    pub fn calibration(&self) -> Option<&Calibration> {
        self.calibration.as_ref()
    }

    /// Every load worth trying, weakest first.
    pub fn loads(&self) -> &[Loaded] {
        &self.loads
    }

    /// The loads that the orders allow, weakest first.
    pub fn wanted(&self) -> impl DoubleEndedIterator<Item = &Loaded> {
        self.loads.iter().filter(|loaded| loaded.wanted)
    }

    /// The load, unless the orders leave the choice open.
    pub fn only_load(&self) -> Option<&Loaded> {
        let mut wanted = self.wanted();
        wanted.next().filter(|_| wanted.next().is_none())
    }

    /// What goggles show when the barrel points along `direction` in the world.
    pub(crate) fn heading(&self, direction: [f64; 3]) -> Heading {
        ANGLES.heading(match self.shooter.rotation {
            None => direction,
            Some(_) => {
                (calibration::rotation(&self.shooter).inverse() * DVec3::from(direction)).to_array()
            }
        })
    }

    /// The way that the barrel points in the world when goggles show `heading`.
    pub fn direction(&self, heading: Heading) -> [f64; 3] {
        (calibration::rotation(&self.shooter) * DVec3::from(ANGLES.direction(heading))).to_array()
    }

    /// The whole flight of a shell that `shooter` fires at `heading`.
    pub(crate) fn fire<'a>(
        &self,
        loaded: &'a Loaded,
        shooter: Shooter,
        heading: Heading,
    ) -> Option<Flight<'a>> {
        let shot = loaded.gun.fire(shooter, self.direction(heading)).ok()?;
        Some(loaded.gun.flight(shooter, shot))
    }
}

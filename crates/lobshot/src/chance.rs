//! How often a shot hits under a game's own spread.

use crate::flight::{Flight, Segment};
use crate::input::{self, InputError};
use crate::obstacles::{Contact, Obstacles, World};
use crate::rule::State;
use crate::scatter::{AimError, across, in_plane};
use crate::shapes::Shape;
use crate::target::Target;
use crate::vector::Vector;

/// The shots that are flown. Spread evenly, they give the chance to about 0.01.
const SHOTS: u32 = 1024;
/// The powers of 1/x, where x⁵ = x + 1. Their multiples fill four dimensions evenly.
const STRIDES: [f64; 4] = [
    0.856_674_883_854_502_9,
    0.733_891_856_627_126,
    0.628_706_721_037_808_7,
    0.538_597_257_223_610_1,
];
/// The longest flight, in steps, for which the chance is worked out.
const MAX_STEPS: f64 = 8192.0;

/// How a game scatters its shots.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Spread {
    /// Normal errors of direction and speed, as [`Gun::scatter`](crate::Gun::scatter) adds them.
    Normal(AimError),
    /// Evenly over a cone with this half angle, in degrees; in a 2D game, evenly over the angles.
    Cone(f64),
    /// Triangular noise of up to this much on each axis of the barrel's unit vector.
    Triangular(f64),
}

impl Spread {
    /// Minecraft's, from 1.19 on. A player's bow and throws have an inaccuracy of 1.
    pub fn minecraft(inaccuracy: f64) -> Self {
        Self::Triangular(0.017_227_5 * inaccuracy)
    }

    fn check(&self) -> Result<(), InputError> {
        match *self {
            Self::Normal(error) => return error.check(),
            Self::Cone(angle) => input::within("the spread's cone", angle, 0.0..=90.0, "0° to 90°"),
            Self::Triangular(most) => input::within("the spread", most, 0.0..=1.0, "0 to 1"),
        }
        .map(drop)
    }

    /// `launch`, scattered by four numbers that are even between 0 and 1.
    fn spoil(&self, launch: Vector, up: Vector, is_flat: bool, [a, b, c, d]: [f64; 4]) -> Vector {
        let circle = |share: f64| libm::sincos(core::f64::consts::TAU * share);
        let Some(ahead) = launch.direction() else {
            return launch;
        };
        let spoiled = match *self {
            Self::Normal(error) => {
                let [first, second] = [a, c].map(|even| libm::sqrt(-2.0 * libm::log(1.0 - even)));
                let (aside, upward) = circle(b);
                error.spoil_by(
                    launch,
                    up,
                    [first * aside, first * upward, second * circle(d).0],
                )
            }
            Self::Cone(half_deg) => {
                let ([side, upward], half) = (across(ahead, up), half_deg.to_radians());
                let (angle, outward) = match is_flat {
                    true => (half * (2.0 * a - 1.0), ahead.cross(Vector::AXES[2])),
                    false => {
                        let angle = libm::acos(1.0 - a * (1.0 - libm::cos(half)));
                        (angle, side * circle(b).0 + upward * circle(b).1)
                    }
                };
                (ahead * libm::cos(angle) + outward * libm::sin(angle)) * launch.length()
            }
            Self::Triangular(most) => {
                let triangular = |even: f64| {
                    let signed = 2.0 * even - 1.0;
                    (1.0 - libm::sqrt(1.0 - signed.abs())).copysign(signed)
                };
                launch + Vector::from([a, b, c].map(triangular)) * (most * launch.length())
            }
        };
        if is_flat { in_plane(spoiled) } else { spoiled }
    }
}

impl Flight<'_> {
    /// The share of shots, fired as this one is but with the game's `spread`, that touch `body`. The
    /// body's coordinates count from the target, and it moves along with it; the target's time counts
    /// from the launch.
    ///
    /// It flies 1,024 shots, the same ones each time, and is right to about 0.01.
    ///
    /// ```
    /// use lobshot::games::{self, MinecraftItem, MinecraftVersion};
    /// use lobshot::{Gun, Shape, Spread};
    ///
    /// let bow = Gun::builder(games::minecraft(MinecraftItem::Arrow, MinecraftVersion::NEWEST)).build()?;
    /// let (me, foe) = ([0.0, 65.5, 0.0], [50.0, 65.0, 0.0]);
    /// let body = Shape::cuboid([-0.3, -0.9, -0.3], [0.3, 0.9, 0.3]);
    /// let flight = bow.flight(me, bow.aim(me, foe).low()?);
    /// assert!((0.5..0.7).contains(&flight.hit_chance(Spread::minecraft(1.0), foe, &body)?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn hit_chance(
        &self,
        spread: Spread,
        target: impl Target,
        body: &Shape,
    ) -> Result<f64, InputError> {
        self.hit_chance_around(spread, target, body, &mut Obstacles::of(0.0, &[]))
    }

    /// Like [`Flight::hit_chance`] for a projectile of the obstacles' radius, which misses if it
    /// touches one of them first.
    pub fn hit_chance_around(
        &self,
        spread: Spread,
        target: impl Target,
        body: &Shape,
        obstacles: &mut Obstacles<impl FnMut([f64; 3], [f64; 3], f64) -> Option<Contact>>,
    ) -> Result<f64, InputError> {
        self.chance(spread, &target, body, obstacles)
    }

    fn chance(
        &self,
        spread: Spread,
        target: &dyn Target,
        body: &Shape,
        world: &mut dyn World,
    ) -> Result<f64, InputError> {
        spread.check()?;
        body.check()?;
        world.check()?;
        input::vector("the target's position", target.position_at(0.0))?;
        let (game, time) = (self.rule.game(), self.closest_approach(target).state.time);
        let (name, expected) = ("the flight's number of steps", "at most 8192 for a chance");
        input::within(name, time / game.dt, 0.0..=MAX_STEPS, expected)?;
        // A scattered shot that takes twice as long is far from the target.
        let latest = (2.0 * (time + game.dt)).min(target.gone_after().unwrap_or(f64::INFINITY));
        let (mut flight, launch) = (
            self.until(latest),
            Vector::from(self.velocity()) - self.inherited,
        );
        let hits = (0..SHOTS).filter(|index| {
            let evens = STRIDES.map(|stride| libm::modf(0.5 + stride * f64::from(*index)).0);
            let spoiled = spread.spoil(launch, self.rule.up(), game.flat, evens);
            flight.launch.velocity = (spoiled + self.inherited).xyz();
            let first = flight
                .segments()
                .find_map(|step| meets(step, target, body, world));
            first == Some(true)
        });
        Ok(hits.count() as f64 / f64::from(SHOTS))
    }
}

/// Whether a step ends the flight on the body or on an obstacle, if it does either.
fn meets(step: Segment, target: &dyn Target, body: &Shape, world: &mut dyn World) -> Option<bool> {
    let relative =
        |at: State| (Vector::from(at.position) - target.position_at(at.time).into()).xyz();
    let hit = body.sweep(relative(step.from), relative(step.to), world.radius());
    let time = hit.map(|hit| step.from.time + (step.to.time - step.from.time) * hit.fraction);
    match world.touch(step, world.radius()) {
        Some((blocked, _)) => Some(time.is_some_and(|time| time <= blocked.time)),
        None => time.map(|_| true),
    }
}

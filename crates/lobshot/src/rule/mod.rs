//! A game's settings, checked and ready to step.

mod check;
pub(crate) mod forces;
pub(crate) mod linear;
mod rounds;

use crate::acceleration::{self, Acceleration};
use crate::flight::Flight;
use crate::game::{Game, Integrator};
use crate::input::{self, InputError};
use crate::lanes::Real;
use crate::vector::{Coordinates, Vector};
use forces::{Body, Forces, Push, Unpushed};
use linear::Linear;

/// The most steps that one flight may last: over four hours at 60 steps a second.
pub const MAX_FLIGHT_STEPS: u32 = 1_000_000;
/// The most substeps that a step may have.
pub const MAX_SUBSTEPS: u32 = 256;

/// A projectile at one moment.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct State {
    /// Where it is.
    pub position: [f64; 3],
    /// Its velocity, in units per time.
    pub velocity: [f64; 3],
    /// The time since the shot.
    pub time: f64,
}

impl State {
    /// A projectile at the moment of the shot.
    pub fn launch(position: impl Coordinates, velocity: impl Coordinates) -> Self {
        Self {
            position: position.xyz(),
            velocity: velocity.xyz(),
            time: 0.0,
        }
    }

    #[inline]
    pub(crate) fn of(body: Body, time: f64) -> Self {
        Self {
            position: body.position.xyz(),
            velocity: body.velocity.xyz(),
            time,
        }
    }

    #[inline]
    pub(crate) fn body(&self) -> Body {
        Body {
            position: self.position.into(),
            velocity: self.velocity.into(),
        }
    }

    pub(crate) fn checked(self) -> Result<Self, InputError> {
        input::vector("the origin", self.position)?;
        input::vector("the velocity", self.velocity)?;
        Ok(self)
    }

    #[inline]
    pub(crate) fn finite(self) -> Option<Self> {
        let Body { position, velocity } = self.body();
        (position.is_finite() && velocity.is_finite()).then_some(self)
    }
}

/// How a game moves a projectile, made by [`Game::rule`]. Stepping and aiming both use it.
#[derive(Clone, Debug)]
pub struct Rule {
    game: Game,
    pub(crate) forces: Forces,
    /// The closed form, if the rule has one apart from its speed cap.
    pub(crate) linear: Option<Linear>,
    /// The same without the added accelerations, which a curve follows until the first one starts.
    unpushed: Option<Linear>,
}

impl Rule {
    pub(crate) fn new(game: Game) -> Result<Self, InputError> {
        check::settings(&game)?;
        let forces = Forces::new(&game);
        check::stability(&game, &forces)?;
        let unpushed = Linear::new(&game, &forces);
        Ok(Self {
            linear: unpushed.filter(|_| game.accelerations.is_empty()),
            unpushed,
            game,
            forces,
        })
    }

    /// The settings that this rule was made from.
    #[inline]
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Takes one step of the game, or gives `None` if the result is not finite.
    ///
    /// ```
    /// use lobshot::{DragLaw, Game, State};
    ///
    /// let rule = Game::rk4(0.01).with_drag_law(DragLaw::Quadratic).with_drag(0.002).rule()?;
    /// let next = rule.step(State::launch([0.0, 0.0], [90.0, 0.0])).unwrap();
    /// assert!(next.velocity[0] < 90.0 && next.time == 0.01);
    /// # Ok::<(), lobshot::InputError>(())
    /// ```
    pub fn step(&self, state: State) -> Option<State> {
        let steps = state.time / self.game.dt;
        let whole = libm::round(steps);
        let on_the_clock = whole * self.game.dt == state.time;
        self.advance(state, if on_the_clock { whole } else { steps } + 1.0)
    }

    /// The flight of a projectile launched from `origin` with `velocity`, until it expires.
    pub fn fly(
        &self,
        origin: impl Coordinates,
        velocity: impl Coordinates,
    ) -> Result<Flight<'_>, InputError> {
        let launch = State::launch(origin, velocity).checked()?;
        let direction = Vector::from(launch.velocity).direction();
        let direction = direction.unwrap_or(self.game.angles.yaw_zero.into());
        Ok(Flight::new(
            self,
            launch,
            direction,
            Vector::ZERO,
            self.lifetime(),
        ))
    }

    /// Whether the game's step can be trusted at this velocity. It cannot where the ROUNDS patch
    /// would take off more than half of an axis's speed in one step.
    pub fn is_stable_at(&self, velocity: impl Coordinates) -> bool {
        !matches!(self.game.integrator, Integrator::Rounds)
            || rounds::is_stable(&self.forces, velocity.xyz().into())
    }

    /// Whether a step, below any speed cap, is linear in the velocity. Such a rule is solved in
    /// closed form, which is many times quicker than shooting.
    pub fn is_linear(&self) -> bool {
        self.linear.is_some()
    }

    /// The time after which a projectile is gone, by the game's rule or by [`MAX_FLIGHT_STEPS`].
    pub fn lifetime(&self) -> f64 {
        let longest = self.longest_flight();
        self.game.lifetime.map_or(longest, |time| time.min(longest))
    }

    pub(crate) fn longest_flight(&self) -> f64 {
        self.game.dt * f64::from(MAX_FLIGHT_STEPS)
    }

    #[inline]
    pub(crate) fn up(&self) -> Vector {
        self.game.angles.up.into()
    }

    pub(crate) fn is_curve(&self) -> bool {
        matches!(self.game.integrator, Integrator::Curve)
    }

    pub(crate) fn is_f32(&self) -> bool {
        matches!(
            self.game.integrator,
            Integrator::Rounds | Integrator::RoundsStable
        )
    }

    /// Whether only gravity and smooth drag act, so that nothing of the user's can turn a shot around.
    pub(crate) fn is_plain(&self) -> bool {
        self.game.accelerations.is_empty()
            && self.forces.deceleration.is_none()
            && !matches!(self.game.integrator, Integrator::Custom(_))
    }

    /// Whether a step is a smooth function of the position and the velocity, and of nothing else.
    pub(crate) fn is_smooth(&self) -> bool {
        self.game.accelerations.iter().all(Acceleration::is_field)
            && self.forces.deceleration.is_none()
            && !matches!(self.game.integrator, Integrator::Custom(_))
    }

    /// The centre, radius and surface gravity of each attractor.
    pub(crate) fn planets(&self) -> impl Iterator<Item = (Vector, f64, f64)> {
        (self.game.accelerations.iter()).filter_map(Acceleration::as_planet)
    }

    pub(crate) fn has_planet(&self) -> bool {
        self.planets().next().is_some()
    }

    /// The added accelerations of a [smooth](Rule::is_smooth) rule.
    pub(crate) fn fields(&self) -> impl Push<f64> {
        self.pushes(State::default(), f64::INFINITY)
    }

    /// The closed form of a rule that adds only thrust to linear drag. Thrust acts in it as a gravity
    /// along the launch, so that shots fly straight in still air.
    pub(crate) fn under_thrust(&self) -> Option<&Linear> {
        let is_alone = matches!(&self.game.accelerations[..], [only] if only.is_plain_thrust());
        (self.unpushed.as_ref()).filter(|_| is_alone && self.game.gravity == 0.0)
    }

    /// When the last of the added accelerations starts; 0 if all act from the shot.
    pub(crate) fn last_start(&self) -> f64 {
        let starts = self.game.accelerations.iter().map(Acceleration::start_time);
        starts.fold(0.0, f64::max)
    }

    /// Whether every shot in the end falls for good.
    pub(crate) fn ends_falling(&self) -> bool {
        self.is_plain() && self.game.gravity > 0.0 && self.forces.wind.dot(self.up()) <= 0.0
    }

    pub(crate) fn add(&mut self, acceleration: Acceleration) -> Result<(), InputError> {
        check::acceleration_count(self.game.accelerations.len() + 1)?;
        acceleration.check()?;
        self.game.accelerations.push(acceleration);
        self.linear = None;
        Ok(())
    }

    /// Takes the step that ends `steps` steps after the shot.
    #[cfg_attr(target_arch = "wasm32", inline(never))]
    #[cfg_attr(not(target_arch = "wasm32"), inline)]
    pub(crate) fn advance(&self, state: State, steps: f64) -> Option<State> {
        let (dt, added) = (self.game.dt, &self.game.accelerations[..]);
        let body = match &self.game.integrator {
            Integrator::Rounds => return rounds::patch_step(&self.forces, added, state).finite(),
            Integrator::RoundsStable => rounds::stable_step(&self.forces, added, state),
            Integrator::Custom(custom) => {
                let mut body = state.body();
                if let Some(push) = acceleration::total(added, state.time + dt / 2.0, state) {
                    body.velocity = body.velocity + push * dt;
                }
                custom.0(State::of(body, state.time), dt).body()
            }
            Integrator::Curve => self.follow_curve(state, dt, steps * dt),
            _ if added.is_empty() => self.forces.step(state.body(), &Unpushed),
            _ => self
                .forces
                .step(state.body(), &self.pushes(state, steps * dt)),
        };
        State::of(body, steps * dt).finite()
    }

    /// Where a shot is a `fraction` of the way from `from` to `to`, which lie in one step.
    #[inline(never)]
    pub(crate) fn between(&self, from: State, to: State, fraction: f64) -> State {
        let span = (to.time - from.time) * fraction;
        let body = match self.is_curve() {
            true => self.follow_curve(from, span, to.time),
            false => from.body().toward(to.body(), fraction),
        };
        State::of(body, from.time + span)
    }

    /// Takes from `substep_budget` what the step from `state` costs beyond one, and says whether that
    /// could be paid. Under strong drag, one step along a curve is up to a thousand RK4 parts.
    #[inline]
    pub(crate) fn pay(&self, state: State, substep_budget: &mut f64) -> bool {
        if self.is_curve() && (self.linear.is_none() || self.game.speed_cap.is_some()) {
            *substep_budget -= self
                .forces
                .extra_curve_parts(state.velocity.into(), self.game.dt);
        }
        *substep_budget >= 0.0
    }

    /// Steps from `launch` until `time`, whatever closed form there may be.
    pub(crate) fn step_until(
        &self,
        launch: State,
        time: f64,
        substep_budget: &mut f64,
    ) -> Option<State> {
        let steps = time / self.game.dt;
        let whole = Real::floor(steps);
        let mut state = launch;
        for step in 1..=whole as u32 {
            if !self.pay(state, substep_budget) {
                return None;
            }
            state = self.advance(state, f64::from(step))?;
        }
        if steps > whole {
            state = self.between(state, self.advance(state, whole + 1.0)?, steps - whole);
        }
        State { time, ..state }.finite()
    }

    fn follow_curve(&self, state: State, span: f64, step_end: f64) -> Body {
        let mut added = self.game.accelerations.iter();
        if added.any(|acceleration| acceleration.start_time() < step_end) {
            return self
                .forces
                .curve(state.body(), span, &self.pushes(state, step_end));
        }
        match &self.unpushed {
            Some(linear) if self.game.speed_cap.is_none() => linear.body_at(state.body(), span),
            _ => self.forces.curve(state.body(), span, &Unpushed),
        }
    }

    fn pushes(&self, state: State, step_end: f64) -> Pushes<'_> {
        Pushes {
            added: &self.game.accelerations,
            step_time: state.time,
            step_end,
        }
    }
}

/// A game's added accelerations, during one step.
struct Pushes<'a> {
    added: &'a [Acceleration],
    step_time: f64,
    step_end: f64,
}

impl Push<f64> for Pushes<'_> {
    #[cfg_attr(target_arch = "wasm32", inline(never))]
    #[cfg_attr(not(target_arch = "wasm32"), inline)]
    fn at(&self, elapsed: f64, lead: f64, body: Body) -> Option<Vector> {
        let time = self.step_time + elapsed;
        // Rounding must not let a step feel what another machine may learn only after it.
        let now = Real::min(time + lead, self.step_end);
        acceleration::total(self.added, now, State::of(body, time))
    }
}

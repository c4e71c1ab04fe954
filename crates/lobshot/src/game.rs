//! The description of how a game moves a projectile.

use alloc::borrow::Cow;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;

use crate::acceleration::Acceleration;
use crate::angles::Angles;
use crate::input::InputError;
use crate::rule::{Rule, State};
use crate::vector::Coordinates;

/// One operation of a substep of length h.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "strum", derive(strum::IntoStaticStr, strum::VariantArray))]
#[cfg_attr(feature = "strum", strum(serialize_all = "snake_case"))]
#[non_exhaustive]
pub enum Stage {
    /// v ← v + g·h, added accelerations included.
    Gravity,
    /// v ← q·v, relative to the wind, with q from the [`DragLaw`].
    Drag,
    /// Like `Drag`, but once, in the last substep, for the whole step's length.
    StepDrag,
    /// Cuts v to the speed cap. Where no stage says so, that happens just before the move.
    Cap,
    /// x ← x + v·h.
    Move,
    /// x ← x + ½·(v₀ + v)·h, with v₀ the velocity when the substep began.
    MeanMove,
}

/// What a game's drag setting c does to the velocity in a time h.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "strum", derive(strum::IntoStaticStr, strum::VariantArray))]
#[cfg_attr(feature = "strum", strum(serialize_all = "snake_case"))]
#[non_exhaustive]
pub enum DragLaw {
    /// Keeps e^(−c·h).
    Exponential,
    /// Keeps max(0, 1 − c·h).
    Subtract,
    /// Keeps 1/(1 + c·h).
    Divide,
    /// Keeps c^h: c is the share left after one unit of time, and 1 means no drag.
    Keep,
    /// Keeps (1 − c)^h.
    Lose,
    /// Accelerates by −c·|v|·v.
    Quadratic,
    /// Accelerates by −c·(1 + |v|)·v.
    LinearAndQuadratic,
    /// Accelerates each axis by −c·|v|·v, with v that axis's part alone.
    QuadraticPerAxis,
    /// Slows each axis by c·h, and stops it at 0: a constant deceleration, as in Phaser. It needs a
    /// step of stages.
    Constant,
}

impl DragLaw {
    /// The setting at which this law slows nothing.
    pub fn no_drag(self) -> f64 {
        if self == Self::Keep { 1.0 } else { 0.0 }
    }
}

/// A limit on a projectile's speed, in units per time.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum SpeedCap {
    /// The velocity is shortened to this length.
    Length(f64),
    /// Each axis is clamped to plus or minus this.
    PerAxis(f64),
}

impl SpeedCap {
    /// The speed below which the cap never acts.
    pub fn speed(self) -> f64 {
        let (Self::Length(speed) | Self::PerAxis(speed)) = self;
        speed
    }
}

/// A user's own step; see [`Game::custom`].
#[derive(Clone)]
pub struct CustomStep(pub(crate) Arc<dyn Fn(State, f64) -> State + Send + Sync>);

impl fmt::Debug for CustomStep {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("CustomStep")
    }
}

/// How one step turns accelerations into a new position and velocity.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Integrator {
    /// No steps: the continuous curve. `dt` only spaces the points of a path.
    Curve,
    /// These stages, in order, in each substep.
    Stages(Vec<Stage>),
    /// Classic fourth-order Runge-Kutta.
    Rk4,
    /// ROUNDS with TurretsPhysicsPatch 0.2.0: RK4 in `f32`, with the drag setting scaled by 0.0075.
    Rounds,
    /// The same forces in `f32`, with drag solved exactly, so that it never adds speed.
    RoundsStable,
    /// A user's own function.
    Custom(CustomStep),
}

/// How a preset's rule is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Evidence {
    /// It is a definition, not a claim about any engine.
    Defined,
    /// Shots were fired in the real engine.
    Measured,
    /// It was read from the engine's source or documentation.
    Read,
}

/// How a game moves a projectile: plain settings, which [`Game::rule`] and
/// [`GunBuilder::build`](crate::GunBuilder::build) check. Start from a preset in
/// [`games`](crate::games) or from a constructor.
///
/// ```
/// use lobshot::{DragLaw, Game, Stage};
///
/// let game = Game::stepped(1.0 / 30.0, &[Stage::Move, Stage::Drag, Stage::Gravity])
///     .with_gravity(20.0)
///     .with_drag_law(DragLaw::Subtract)
///     .with_drag(0.3);
/// assert!(game.rule().is_ok());
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Game {
    /// A preset's name, as `--game` takes it.
    pub name: Cow<'static, str>,
    /// What a user of the preset should know.
    pub notes: Cow<'static, str>,
    /// How the rule is known.
    pub evidence: Evidence,
    /// How a step is taken.
    pub integrator: Integrator,
    /// The length of a step, in the game's unit of time.
    pub dt: f64,
    /// How many equal parts a step of stages or of RK4 has.
    pub substeps: u32,
    /// The size of gravity, in units per time². It pulls against `angles.up`.
    pub gravity: f64,
    /// The velocity of the air, in units per time. It acts through drag alone.
    pub wind: [f64; 3],
    /// The number in the game's own drag or damping setting.
    pub drag: f64,
    /// What the engine adds to `drag` unasked, such as Godot's project-wide 0.1.
    pub hidden_drag: f64,
    /// What that number means.
    pub drag_law: DragLaw,
    /// A further acceleration of −k·|v|·v, with k per unit of length.
    pub quadratic_drag: f64,
    /// Scales the velocity that drag takes from x, y and z.
    pub axis_drag: [f64; 3],
    /// The engine's speed limit.
    pub speed_cap: Option<SpeedCap>,
    /// Whether the engine works out a substep's length, damping and gravity in `f32`.
    pub f32_constants: bool,
    /// Accelerations on top of gravity and drag.
    pub accelerations: Vec<Acceleration>,
    /// Which way is up, and how the game writes pitch and yaw.
    pub angles: Angles,
    /// What its unit of length is called: `m`, `cm`, `px`, `blocks`, or `units` if it has no name.
    pub length_unit: Cow<'static, str>,
    /// 1 where time is in seconds, 0.05 where it is in Minecraft's ticks.
    pub seconds_per_time_unit: f64,
    /// Whether the game is 2D, in the plane z = 0.
    pub flat: bool,
    /// The speed at which the game launches this projectile, if it has one.
    pub launch_speed: Option<f64>,
    /// The share of the shooter's velocity that a shot inherits.
    pub inherit: f64,
    /// How far above a standing player's feet a shot starts, if the game says.
    pub spawn_height: Option<f64>,
    /// The time after which the game removes the projectile.
    pub lifetime: Option<f64>,
}

impl Game {
    /// A game with this integrator and step, y up, gravity 9.81 and no drag.
    pub fn new(integrator: Integrator, dt: f64) -> Self {
        Self {
            name: Cow::Borrowed("custom"),
            notes: Cow::Borrowed(""),
            evidence: Evidence::Defined,
            integrator,
            dt,
            substeps: 1,
            gravity: 9.81,
            wind: [0.0; 3],
            drag: 0.0,
            hidden_drag: 0.0,
            drag_law: DragLaw::Exponential,
            quadratic_drag: 0.0,
            axis_drag: [1.0; 3],
            speed_cap: None,
            f32_constants: false,
            accelerations: Vec::new(),
            angles: Angles::around([0.0, 1.0, 0.0]),
            length_unit: Cow::Borrowed("units"),
            seconds_per_time_unit: 1.0,
            flat: false,
            launch_speed: None,
            inherit: 1.0,
            spawn_height: None,
            lifetime: None,
        }
    }

    /// The continuous curve.
    pub fn curve() -> Self {
        Self::new(Integrator::Curve, 1.0 / 60.0)
    }

    /// Steps of `dt`, each made of `stages`: one move, one `Gravity`, and at most one drag and two
    /// `Cap`s.
    pub fn stepped(dt: f64, stages: &[Stage]) -> Self {
        Self::new(Integrator::Stages(stages.to_vec()), dt)
    }

    /// RK4 steps of `dt`.
    pub fn rk4(dt: f64) -> Self {
        Self::new(Integrator::Rk4, dt)
    }

    /// Steps of `dt`, each taken by `step(state, dt)`, which must depend on nothing else. It does
    /// its own gravity and drag; the game's settings for those only guide the solver's first guess.
    /// Added accelerations change the velocity just before it is called.
    pub fn custom(dt: f64, step: impl Fn(State, f64) -> State + Send + Sync + 'static) -> Self {
        Self::new(Integrator::Custom(CustomStep(Arc::new(step))), dt)
    }

    /// Checks the settings, and prepares them for flying.
    pub fn rule(&self) -> Result<Rule, InputError> {
        Rule::new(self.clone())
    }

    /// The drag setting with the engine's hidden part.
    pub fn total_drag(&self) -> f64 {
        self.drag + self.hidden_drag
    }

    /// The acceleration along the velocity, in units per time².
    pub fn thrust(&self) -> f64 {
        let thrusts = self
            .accelerations
            .iter()
            .filter_map(Acceleration::as_thrust);
        thrusts.fold(0.0, |sum, thrust| sum + thrust)
    }

    /// Sets the length of a step.
    #[must_use]
    pub fn with_dt(self, dt: f64) -> Self {
        Self { dt, ..self }
    }

    /// Sets the number of substeps.
    #[must_use]
    pub fn with_substeps(self, substeps: u32) -> Self {
        Self { substeps, ..self }
    }

    /// Sets the size of gravity.
    #[must_use]
    pub fn with_gravity(self, gravity: f64) -> Self {
        Self { gravity, ..self }
    }

    /// Sets the number in the game's own drag setting.
    #[must_use]
    pub fn with_drag(self, drag: f64) -> Self {
        Self { drag, ..self }
    }

    /// Sets what the drag setting means, and resets it to no drag.
    #[must_use]
    pub fn with_drag_law(mut self, drag_law: DragLaw) -> Self {
        (self.drag_law, self.drag) = (drag_law, drag_law.no_drag());
        self
    }

    /// Sets the velocity of the air.
    #[must_use]
    pub fn with_wind(mut self, wind: impl Coordinates) -> Self {
        self.wind = wind.xyz();
        self
    }

    /// Sets the speed limit.
    #[must_use]
    pub fn with_speed_cap(mut self, cap: SpeedCap) -> Self {
        self.speed_cap = Some(cap);
        self
    }

    /// Sets which way is up. If that is a change, the angles become [`Angles::around`] it.
    #[must_use]
    pub fn with_up(mut self, up: impl Coordinates) -> Self {
        let angles = Angles::around(up);
        if angles.up != self.angles.up {
            self.angles = angles;
        }
        self
    }

    /// Sets the acceleration along the velocity; see [`Acceleration::thrust`]. 0 removes it.
    #[must_use]
    pub fn with_thrust(mut self, thrust: f64) -> Self {
        self.accelerations
            .retain(|added| added.as_thrust().is_none());
        self.accelerations
            .extend((thrust != 0.0).then(|| Acceleration::thrust(thrust)));
        self
    }

    /// Adds an acceleration.
    #[must_use]
    pub fn with_acceleration(mut self, acceleration: Acceleration) -> Self {
        self.accelerations.push(acceleration);
        self
    }
}

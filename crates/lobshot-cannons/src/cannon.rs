//! One cannon, and how its shells fly.

use lobshot::{Angles, DragLaw, Game, Gun, InputError, Stage};

use crate::config::ServerConfig;
use crate::mount::{Facing, MountKind, PitchRange, WeaponKind};
use crate::safety::{Build, Make};
use crate::version::{ModVersion, Release, TickRule};
use crate::world::{AutocannonMaterial, Dimension, Propellant, Shell, World};

/// Seconds in one tick.
pub const TICK_SECONDS: f64 = 0.05;

/// Angles as goggles show them: pitch positive upward, and yaw from 0° (south) to 360°.
pub const ANGLES: Angles = {
    let mut angles = Angles::MINECRAFT;
    angles.pitch_down = false;
    angles.yaw_from_zero = true;
    angles
};

/// What drives the shell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Weapon {
    /// A big cannon, which is loaded with charges.
    BigCannon {
        /// What it is loaded with.
        propellant: Propellant,
    },
    /// An autocannon.
    Autocannon {
        /// What it is made of.
        material: AutocannonMaterial,
        /// Whether a player holds it.
        handles: bool,
    },
    /// A drop mortar.
    DropMortar,
}

impl Weapon {
    /// Its kind.
    pub fn kind(&self) -> WeaponKind {
        match self {
            Self::BigCannon { .. } => WeaponKind::BigCannon,
            Self::Autocannon { handles: false, .. } => WeaponKind::Autocannon,
            Self::Autocannon { handles: true, .. } => WeaponKind::HandledAutocannon,
            Self::DropMortar => WeaponKind::DropMortar,
        }
    }
}

/// A cannon on its mount, with its shell, in one world.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Cannon {
    /// The release of the mod.
    pub release: Release,
    /// The server's settings.
    pub config: ServerConfig,
    /// What drives the shell.
    pub weapon: Weapon,
    /// What is known of how a big cannon is built.
    pub build: Build,
    /// Every big cannon that its server can build.
    pub(crate) makes: Vec<Make>,
    /// What it fires.
    pub shell: Shell,
    /// Blocks from the pivot to the muzzle, both included.
    pub length: u32,
    /// Blocks ahead of the loaded shell, or of an autocannon's breech. `None` takes the load, or
    /// the autocannon's breech, to start in the pivot block.
    pub barrels: Option<u32>,
    /// What holds it.
    pub mount: MountKind,
    /// How far the mount pitches.
    pub pitch_range: PitchRange,
    /// The yaws that it may swing through, in degrees: the first, and the last counted on from it.
    pub yaw_limits: Option<[f64; 2]>,
    /// The way it was built.
    pub facing: Facing,
    /// Where it stands.
    pub dimension: Dimension,
    /// What a fluid around the whole flight adds to the drag multiplier.
    pub fluid_drag: f64,
    /// Scales the muzzle speed, to match an observed shot.
    pub speed_factor: f64,
}

/// The forces on a shell, with dimension and fluid counted in.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Air {
    /// In blocks per tick².
    pub gravity: f64,
    /// The fraction of speed lost in a tick; if `quadratic`, at a speed of one block per tick.
    pub loss: f64,
    /// Whether the loss grows with speed.
    pub quadratic: bool,
}

impl Cannon {
    /// A cannon in the overworld of `world`, built facing south.
    pub fn new(world: &World, weapon: Weapon, shell: Shell, mount: MountKind, length: u32) -> Self {
        Self {
            release: world.release,
            config: world.config,
            weapon,
            build: Build::default(),
            makes: world.makes(),
            shell,
            length,
            barrels: None,
            mount,
            pitch_range: world.pitch_range(mount, weapon.kind()),
            yaw_limits: None,
            facing: Facing::default(),
            dimension: world
                .dimensions
                .get("overworld")
                .copied()
                .unwrap_or(Dimension::PLAIN),
            fluid_drag: 0.0,
            speed_factor: 1.0,
        }
    }

    /// The version of the mod.
    pub fn version(&self) -> ModVersion {
        self.release.version
    }

    /// Blocks from the pivot to where the shell appears.
    pub fn spawn_distance(&self) -> f64 {
        self.weapon
            .kind()
            .spawn_distance(self.version(), self.length)
    }

    /// Ticks from loading or triggering it to the shot.
    pub fn firing_delay(&self) -> f64 {
        match self.weapon {
            Weapon::DropMortar => self.config.drop_mortar_delay.into(),
            _ => 0.0,
        }
    }

    /// Ticks after which the shell vanishes, if it does.
    pub fn lifetime(&self) -> Option<f64> {
        match self.weapon {
            Weapon::Autocannon { material, .. } => Some(material.lifetime),
            _ => self.shell.lifetime,
        }
    }

    /// The forces on its shell, rounded as this version rounds them.
    pub fn air(&self) -> Air {
        let Dimension {
            gravity_multiplier,
            drag_multiplier,
        } = self.dimension;
        let mut gravity = self.shell.gravity;
        if self.version() < ModVersion::V0_5_3_B {
            gravity = f64::from(gravity as f32);
        }
        let loss = if self.version().drag_is_loss() {
            self.shell.drag * (drag_multiplier + self.fluid_drag)
        } else {
            let kept = 1.0 - drag_multiplier as f32 * (1.0 - self.shell.drag as f32);
            1.0 - f64::from(kept.max(0.9))
        };
        let quadratic = self.shell.quadratic_drag && loss > 0.0;
        // Drag can stop a shell, but never turn it round.
        let loss = if quadratic { loss } else { loss.min(1.0) };
        Air {
            gravity: gravity * gravity_multiplier,
            loss,
            quadratic,
        }
    }

    /// Its shell's flight, for the solver. Time is in ticks.
    pub fn game(&self) -> Game {
        let air = self.air();
        let stages = match self.version().tick_rule() {
            TickRule::MoveThenDrag => [Stage::Gravity, Stage::Move, Stage::Drag],
            TickRule::GravityThenDrag => [Stage::Gravity, Stage::Drag, Stage::MeanMove],
            TickRule::DragThenGravity => [Stage::Drag, Stage::Gravity, Stage::MeanMove],
        };
        let mut game = Game::stepped(1.0, &stages);
        game.name = "create-big-cannons".into();
        game.gravity = air.gravity;
        game.drag = air.loss;
        game.drag_law = if air.quadratic {
            DragLaw::Quadratic
        } else {
            DragLaw::Subtract
        };
        game.angles = ANGLES;
        game.inherit = if self.config.inherits_ship_velocity {
            1.0
        } else {
            0.0
        };
        game.seconds_per_time_unit = TICK_SECONDS;
        game
    }

    /// The solver for a muzzle `speed` in blocks per tick, with this cannon's barrel and limits.
    ///
    /// # Errors
    /// If the speed, gravity or drag is beyond what the solver takes.
    pub fn gun(&self, speed: f64) -> Result<Gun, InputError> {
        let PitchRange {
            lowest_deg,
            highest_deg,
        } = self.pitch_range;
        let mut gun = Gun::builder(self.game())
            .speed(speed)
            .barrel(self.spawn_distance())
            .pitch_limits_deg(lowest_deg..=highest_deg);
        if self.mount == MountKind::Fixed {
            let (built, limit) = (self.facing.yaw_deg(), MountKind::FIXED_LIMIT_DEG);
            gun = gun.yaw_limits_deg(built - limit..=built + limit);
        }
        if let Some([first, last]) = self.yaw_limits {
            gun = gun.yaw_limits_deg(first..=last);
        }
        if let Some(ticks) = self.lifetime() {
            gun = gun.lifetime(ticks);
        }
        gun.build()
    }
}

//! The flags that name a game and a shooter, shared by `aim` and `fly`.

use clap::Args;
use lobshot_api::games::{Attractor, Up};
use lobshot_api::numbers::number;
use lobshot_api::world::Save;
use lobshot_api::{Coordinates, Launcher, Place, Rate, Result, Seconds, Wall};

use crate::files;

#[derive(Args)]
#[command(next_help_heading = "Shooter")]
pub struct ShooterFlags {
    /// The pivot; without a barrel, where the shot starts
    #[arg(long, value_name = "X,Y,Z")]
    from: Option<Place>,
    /// A Minecraft player's feet, as F3+C gives them
    #[arg(long, value_name = "X,Y,Z", conflicts_with = "from")]
    player: Option<Place>,
    /// The player is off the ground, so the shot inherits vertical speed too
    #[arg(long, requires = "player", conflicts_with = "from")]
    airborne: bool,
    /// The launch speed, in the game's units or with /s or /t [default: a Minecraft item's own]
    #[arg(long, value_name = "S")]
    speed: Option<Rate>,
    /// The distance from the pivot to the muzzle
    #[arg(long, value_name = "L", value_parser = number)]
    barrel: Option<f64>,
    /// A box that stops shots, by two opposite corners; may be repeated
    #[arg(long, value_name = "X,Y,Z,X,Y,Z")]
    wall: Vec<Wall>,
}

#[derive(Args)]
#[command(next_help_heading = "Game")]
pub struct GameFlags {
    /// The Minecraft release whose rules apply, such as 1.21.4 [default: the newest]
    #[arg(long, value_name = "VERSION")]
    mc_version: Option<String>,
    /// The velocity of the air, which acts through drag
    #[arg(long, value_name = "X,Y,Z")]
    wind: Option<Coordinates>,
    /// The length of a step, such as 0.02 or 1/60
    #[arg(long, value_name = "SECONDS")]
    dt: Option<Seconds>,
    /// How many equal parts a step has
    #[arg(long, value_name = "N")]
    substeps: Option<u32>,
    /// Which way is up: x, y, z, -x, -y or -z
    #[arg(long, value_name = "AXIS", allow_hyphen_values = true)]
    up: Option<Up>,
    /// The engine's speed limit; 0 for none
    #[arg(long, value_name = "S")]
    speed_cap: Option<Rate>,
    /// How long the projectile lasts
    #[arg(long, value_name = "SECONDS")]
    lifetime: Option<Seconds>,
    /// A planet: its centre, radius and surface gravity; may be repeated
    #[arg(long, value_name = "X,Y,Z,RADIUS,GRAVITY")]
    attractor: Vec<Attractor>,
}

/// The flags that a cannon has too, so that `fly` can take them from either.
#[derive(Args)]
#[command(next_help_heading = "Game")]
pub struct CommonFlags {
    /// The size of gravity
    #[arg(long, value_name = "G")]
    pub gravity: Option<Rate>,
    /// The number in the game's own drag or damping setting
    #[arg(long, value_name = "C", value_parser = number)]
    pub drag: Option<f64>,
    /// The shooter's velocity, which the shot inherits as the game says
    #[arg(long, value_name = "X,Y,Z", help_heading = "Shooter")]
    pub shooter_velocity: Option<Coordinates>,
    /// A Minecraft save's folder, or its region folder, whose blocks stop shots
    #[arg(long, value_name = "PATH")]
    pub world: Option<Save>,
}

pub fn launcher(
    game: &str,
    shooter: ShooterFlags,
    flags: GameFlags,
    common: CommonFlags,
) -> Result<Launcher> {
    let mut game = files::games::load(game)?;
    game.mc_version = flags.mc_version.or(game.mc_version);
    game.gravity = common.gravity.or(game.gravity);
    game.drag = common.drag.or(game.drag);
    game.wind = flags.wind.or(game.wind);
    game.dt = flags.dt.or(game.dt);
    game.substeps = flags.substeps.or(game.substeps);
    game.up = flags.up.or(game.up);
    game.speed_cap = flags.speed_cap.or(game.speed_cap);
    game.lifetime = flags.lifetime.or(game.lifetime);
    game.attractors.extend(flags.attractor);

    let mut launcher = Launcher::default();
    launcher.game = game;
    launcher.from = shooter.from;
    launcher.player = shooter.player;
    launcher.airborne = shooter.airborne;
    launcher.speed = shooter.speed;
    launcher.barrel = shooter.barrel;
    launcher.shooter_velocity = common.shooter_velocity;
    launcher.walls = shooter.wall;
    launcher.world = common.world;
    Ok(launcher)
}

//! The flags that name a game and a shooter, shared by `aim` and `fly`.

use clap::Args;
use lobshot_api::games::{Attractor, Up};
use lobshot_api::numbers::number;
use lobshot_api::world::Save;
use lobshot_api::{Coordinates, Launcher, Rate, Result, Seconds};

use crate::files;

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

/// `launcher` in the preset or the file called `game`, with these flags laid over it.
pub fn in_game(
    game: &str,
    mut launcher: Launcher,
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

    launcher.game = game;
    launcher.shooter_velocity = common.shooter_velocity;
    launcher.world = common.world;
    Ok(launcher)
}

//! The projectiles of Minecraft: Java Edition, in blocks and ticks.

use core::fmt;

use super::preset;
use crate::angles::Angles;
use crate::game::Stage::{Drag, Gravity, Move};
use crate::game::{DragLaw, Evidence, Game};

/// A release of Minecraft: Java Edition, such as 1.21.4 or 26.1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct MinecraftVersion(pub u32, pub u32, pub u32);

impl MinecraftVersion {
    /// The newest release whose constants are known.
    pub const NEWEST: Self = Self(26, 1, 2);
    /// Gravity constants were `f32` before this release.
    const F64_GRAVITY: Self = Self(1, 20, 5);
    /// Thrown items and fireballs moved first, and changed speed afterwards, before this release.
    const THROWN_FALL_FIRST: Self = Self(1, 21, 2);
}

impl fmt::Display for MinecraftVersion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self(major, minor, 0) => write!(f, "{major}.{minor}"),
            Self(major, minor, patch) => write!(f, "{major}.{minor}.{patch}"),
        }
    }
}

/// What is shot or thrown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MinecraftItem {
    /// An arrow from a fully drawn bow.
    Arrow,
    /// An arrow from a crossbow.
    Crossbow,
    /// A thrown trident.
    Trident,
    /// A snowball or an egg.
    Snowball,
    /// An ender pearl.
    Pearl,
    /// A splash or lingering potion.
    Potion,
    /// A bottle o' enchanting.
    XpBottle,
    /// Primed TNT, with a full fuse.
    Tnt,
    /// A ghast's or a blaze's fireball, which speeds up along a straight line.
    Fireball,
    /// A player or a mob in the air, as a launch pad throws one.
    Player,
}

impl MinecraftItem {
    /// Every item.
    pub const ALL: &[Self] = &[
        Self::Arrow,
        Self::Crossbow,
        Self::Trident,
        Self::Snowball,
        Self::Pearl,
        Self::Potion,
        Self::XpBottle,
        Self::Tnt,
        Self::Fireball,
        Self::Player,
    ];

    /// The name of this item's preset.
    pub fn game_name(self) -> &'static str {
        match self {
            Self::Arrow => "minecraft-arrow",
            Self::Crossbow => "minecraft-crossbow",
            Self::Trident => "minecraft-trident",
            Self::Snowball => "minecraft-snowball",
            Self::Pearl => "minecraft-pearl",
            Self::Potion => "minecraft-potion",
            Self::XpBottle => "minecraft-xp-bottle",
            Self::Tnt => "minecraft-tnt",
            Self::Fireball => "minecraft-fireball",
            Self::Player => "minecraft-player",
        }
    }
}

/// An item's flight through air in one release. Angles are those of the F3 screen.
pub fn minecraft(item: MinecraftItem, version: MinecraftVersion) -> Game {
    use MinecraftItem::{
        Arrow, Crossbow, Fireball, Pearl, Player, Potion, Snowball, Tnt, Trident, XpBottle,
    };

    let (gravity, speed, notes): (f64, f32, _) = match item {
        Arrow => (0.05, 3.0, "A fully drawn bow."),
        Crossbow => (0.05, 3.15, "Inherits nothing from the shooter."),
        Trident => (0.05, 2.5, "A thrown trident."),
        Snowball => (0.03, 1.5, "Also eggs. The order changed in 1.21.2."),
        Pearl => (0.03, 1.5, "The order changed in 1.21.2."),
        Potion => (0.05, 0.5, "Thrown above the look; the pitch allows for it."),
        XpBottle => (0.07, 0.7, "Thrown above the look; the pitch allows for it."),
        Tnt => return tnt(),
        Fireball => return fireball(version),
        Player => return player(),
    };
    let thrown = matches!(item, Snowball | Pearl | Potion | XpBottle);
    let stages = if thrown && version >= MinecraftVersion::THROWN_FALL_FIRST {
        [Gravity, Drag, Move]
    } else {
        [Move, Drag, Gravity]
    };
    let mut game = Game {
        gravity,
        drag: f64::from(0.99_f32),
        launch_speed: Some(f64::from(speed)),
        inherit: if item == Crossbow { 0.0 } else { 1.0 },
        spawn_height: Some(1.52),
        ..in_ticks(Game::stepped(1.0, &stages))
    };
    if version < MinecraftVersion::F64_GRAVITY {
        game.gravity = f64::from(gravity as f32);
    }
    if matches!(item, Potion | XpBottle) {
        game.angles.throw_lift_deg = 20.0;
    }
    preset(item.game_name(), Evidence::Read, notes, game)
}

fn tnt() -> Game {
    let notes = "Primed TNT, thrown by a blast: give its speed. It explodes after 80 ticks.";
    let game = Game {
        gravity: 0.04,
        drag: 0.98,
        launch_speed: Some(0.2),
        inherit: 0.0,
        lifetime: Some(80.0),
        ..in_ticks(Game::stepped(1.0, &[Gravity, Move, Drag]))
    };
    preset(MinecraftItem::Tnt.game_name(), Evidence::Read, notes, game)
}

fn fireball(version: MinecraftVersion) -> Game {
    let notes =
        "Flies straight, and speeds up from 0.1 toward 1.9 a tick. The order changed in 1.21.2.";
    // The `Gravity` stage is where thrust acts.
    let stages = match version >= MinecraftVersion::THROWN_FALL_FIRST {
        true => [Gravity, Drag, Move],
        false => [Move, Gravity, Drag],
    };
    let game = Game {
        gravity: 0.0,
        drag: f64::from(0.95_f32),
        launch_speed: Some(0.1),
        inherit: 0.0,
        ..in_ticks(Game::stepped(1.0, &stages)).with_thrust(0.1)
    };
    preset(
        MinecraftItem::Fireball.game_name(),
        Evidence::Read,
        notes,
        game,
    )
}

fn player() -> Game {
    let notes = "A player or mob that presses no key; set the velocity as its motion. It must be off \
        the ground by then, or the block's friction slows its first tick.";
    let (level, upright) = (f64::from(0.91_f32), f64::from(0.98_f32));
    let level_share = (1.0 - level) / (1.0 - upright);
    let game = Game {
        gravity: 0.08,
        drag: upright,
        axis_drag: [level_share, 1.0, level_share],
        inherit: 0.0,
        spawn_height: Some(0.0),
        ..in_ticks(Game::stepped(1.0, &[Move, Gravity, Drag]))
    };
    preset(
        MinecraftItem::Player.game_name(),
        Evidence::Read,
        notes,
        game,
    )
}

fn in_ticks(game: Game) -> Game {
    Game {
        angles: Angles::MINECRAFT,
        length_unit: "blocks".into(),
        seconds_per_time_unit: 0.05,
        ..game.with_drag_law(DragLaw::Keep)
    }
}

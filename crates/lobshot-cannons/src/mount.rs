//! Mounts: where a cannon pivots and how far it turns.

use crate::version::ModVersion;

/// The kinds of weapon, as mounts tell them apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum WeaponKind {
    /// Loaded with charges and a shell.
    BigCannon,
    /// Takes its speed from its material and length.
    Autocannon,
    /// An autocannon that a player holds.
    HandledAutocannon,
    /// A big cannon with a drop mortar end, which needs no charges.
    DropMortar,
}

impl WeaponKind {
    /// The id of what it fires, unless the player says.
    pub fn usual_shell(self) -> &'static str {
        match self {
            Self::BigCannon => "he_shell",
            Self::DropMortar => "drop_mortar_shell",
            Self::Autocannon | Self::HandledAutocannon => "ap_autocannon",
        }
    }

    /// Every kind.
    pub const ALL: [Self; 4] = [
        Self::BigCannon,
        Self::Autocannon,
        Self::HandledAutocannon,
        Self::DropMortar,
    ];

    /// The mod's id.
    pub fn name(self) -> &'static str {
        match self {
            Self::BigCannon => "big_cannon",
            Self::Autocannon => "autocannon",
            Self::HandledAutocannon => "handle_autocannon",
            Self::DropMortar => "drop_mortar",
        }
    }

    /// Whether it fires autocannon rounds.
    pub fn is_autocannon(self) -> bool {
        matches!(self, Self::Autocannon | Self::HandledAutocannon)
    }

    /// Blocks from the pivot to where the shell appears, for a cannon of `length` blocks from the
    /// pivot to the muzzle, both included.
    pub fn spawn_distance(self, version: ModVersion, length: u32) -> f64 {
        let beyond = match self.is_autocannon() {
            true if version >= ModVersion::V5_5_0 => -0.5,
            false if version >= ModVersion::V5_5_1 => -1.0,
            _ => 1.0,
        };
        f64::from(length) + beyond
    }
}

/// The way a cannon pointed when it was built.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Facing {
    /// +Z, yaw 0°.
    #[default]
    South,
    /// −X, yaw 90°.
    West,
    /// −Z, yaw 180°.
    North,
    /// +X, yaw 270°.
    East,
}

impl Facing {
    /// Every facing, clockwise from south.
    pub const ALL: [Self; 4] = [Self::South, Self::West, Self::North, Self::East];

    /// The name on the F3 screen.
    pub fn name(self) -> &'static str {
        ["south", "west", "north", "east"][self as usize]
    }

    /// The game's yaw, in degrees.
    pub fn yaw_deg(self) -> f64 {
        90.0 * f64::from(self as u8)
    }

    /// One block this way.
    pub fn step(self) -> [f64; 3] {
        [
            [0.0, 0.0, 1.0],
            [-1.0, 0.0, 0.0],
            [0.0, 0.0, -1.0],
            [1.0, 0.0, 0.0],
        ][self as usize]
    }
}

/// The shorter turn from one yaw to another: degrees clockwise, in (−180, 180].
pub fn turn_deg(from_yaw_deg: f64, to_yaw_deg: f64) -> f64 {
    let turn = (to_yaw_deg - from_yaw_deg).rem_euclid(360.0);
    if turn > 180.0 {
        turn - 360.0
    } else {
        turn + 0.0
    }
}

/// A yaw as goggles show it: from 0° up to, but without, 360°.
pub fn goggle_yaw_deg(yaw_deg: f64) -> f64 {
    let yaw = yaw_deg.rem_euclid(360.0);
    // A tiny negative yaw rounds up to a whole turn, and adding zero clears the sign of −0.
    if yaw < 360.0 { yaw + 0.0 } else { 0.0 }
}

/// The pitches that a mount allows, in degrees, positive up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PitchRange {
    /// The least pitch.
    pub lowest_deg: f64,
    /// The greatest pitch.
    pub highest_deg: f64,
}

impl PitchRange {
    /// `pitch_deg`, or the limit that it is a hair beyond, as the game's float32 steps can leave it.
    pub fn settled(self, pitch_deg: f64) -> f64 {
        let nearest = pitch_deg.clamp(self.lowest_deg, self.highest_deg);
        if (pitch_deg - nearest).abs() < 1e-3 {
            nearest
        } else {
            pitch_deg
        }
    }
}

/// What holds the cannon.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum MountKind {
    /// The Cannon Mount.
    #[default]
    Mount,
    /// The Cannon Mount hung upside down (5.8.0 and later).
    UpsideDown,
    /// The Cannon Carriage.
    Carriage,
    /// The Fixed Cannon Mount, set by hand in whole degrees (5.8.0 and later).
    Fixed,
}

impl MountKind {
    /// Every kind.
    pub const ALL: [Self; 4] = [Self::Mount, Self::UpsideDown, Self::Carriage, Self::Fixed];

    /// How far a fixed mount pitches or yaws to either side, in degrees.
    pub const FIXED_LIMIT_DEG: f64 = 45.0;

    /// Its name in flags and files.
    pub fn name(self) -> &'static str {
        match self {
            Self::Mount => "mount",
            Self::UpsideDown => "upside_down",
            Self::Carriage => "carriage",
            Self::Fixed => "fixed",
        }
    }

    /// The release that added it, if `version` is older than that.
    pub fn missing_until(self, version: ModVersion) -> Option<ModVersion> {
        let late = matches!(self, Self::UpsideDown | Self::Fixed);
        (late && version < ModVersion::V5_8_0).then_some(ModVersion::V5_8_0)
    }

    /// Whether shafts turn it.
    pub fn has_shafts(self) -> bool {
        matches!(self, Self::Mount | Self::UpsideDown)
    }

    /// Blocks from the centre of the mount's block up to the pivot. A fixed mount is taken to
    /// face up.
    pub fn pivot_height(self) -> f64 {
        match self {
            Self::Mount => 2.0,
            Self::UpsideDown => -2.0,
            Self::Carriage => 27.0 / 32.0,
            Self::Fixed => 1.0,
        }
    }

    pub(crate) fn shipped_pitch_range(self, weapon: WeaponKind) -> PitchRange {
        let (lowest_deg, highest_deg) = match (self, weapon) {
            (Self::Fixed, _) => (-Self::FIXED_LIMIT_DEG, Self::FIXED_LIMIT_DEG),
            (Self::UpsideDown, WeaponKind::Autocannon) => (-90.0, 30.0),
            (Self::UpsideDown, _) => (-90.0, 15.0),
            (_, WeaponKind::DropMortar) => (15.0, 85.0),
            (Self::Carriage, WeaponKind::BigCannon) => (-15.0, 30.0),
            (Self::Carriage, WeaponKind::Autocannon) => (-15.0, 90.0),
            (Self::Carriage, WeaponKind::HandledAutocannon) => (-15.0, 45.0),
            (_, WeaponKind::BigCannon) => (-30.0, 60.0),
            (_, WeaponKind::Autocannon | WeaponKind::HandledAutocannon) => (-45.0, 90.0),
        };
        PitchRange {
            lowest_deg,
            highest_deg,
        }
    }
}

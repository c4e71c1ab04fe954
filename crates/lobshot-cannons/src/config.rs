//! The settings of `createbigcannons-server.toml` that bear on a shot.

use crate::version::ModVersion;

/// A server's settings. [`ServerConfig::new`] gives those of a fresh install.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ServerConfig {
    /// Whether the server has turned off every burst and jam.
    pub failure_disabled: bool,
    /// The chance that each charge beyond a cannon's strength bursts it.
    pub burst_chance: f64,
    /// The chance that a shell jams in each block of a barrel that is too long for its load.
    pub jam_chance: f64,
    /// The most blocks in a cannon, breech included, if the server's own file was read.
    pub max_length: Option<u32>,
    /// How a proximity fuze looks ahead.
    pub proximity: Proximity,
    /// The chance that an impact fuze triggers on each hit.
    pub impact_chance: f64,
    /// Whether a shell loads the chunk that it is in.
    pub chunkloading: bool,
    /// Whether a damp first charge fails to ignite.
    pub damp_blocks_ignition: bool,
    /// Whether damp propellant is weaker.
    pub damp_weakens: bool,
    /// Ticks from dropping a shell into a drop mortar to the shot.
    pub drop_mortar_delay: u32,
    /// Whether a shell fired from a ship takes on the ship's velocity.
    pub inherits_ship_velocity: bool,
}

/// The square fan of rays that a proximity fuze casts.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Proximity {
    /// Ticks of flight before it can trigger.
    pub arming_ticks: u32,
    /// Rays on each side of the middle one.
    pub radius: u32,
    /// Blocks between the ends of neighbouring rays.
    pub spacing: f64,
}

impl ServerConfig {
    /// The most blocks in a cannon on a server that has not changed the limit.
    pub const USUAL_MAX_LENGTH: u32 = 64;

    /// The settings that `version` ships.
    pub fn new(version: ModVersion) -> Self {
        let wide_fan = version >= ModVersion::V5_8_0;
        Self {
            failure_disabled: false,
            burst_chance: 0.5,
            jam_chance: 0.25,
            max_length: None,
            proximity: Proximity {
                arming_ticks: if wide_fan { 5 } else { 20 },
                radius: if wide_fan { 5 } else { 2 },
                spacing: 1.5,
            },
            impact_chance: 0.67,
            chunkloading: version >= ModVersion::V0_5_3,
            damp_blocks_ignition: true,
            damp_weakens: true,
            drop_mortar_delay: 5,
            inherits_ship_velocity: version.inherits_ship_velocity(),
        }
    }

    /// The most blocks in a cannon: the server's limit, or else the usual one.
    pub fn length_limit(&self) -> u32 {
        self.max_length.unwrap_or(Self::USUAL_MAX_LENGTH)
    }

    pub(crate) fn can_burst(&self) -> bool {
        !self.failure_disabled && self.burst_chance > 0.0
    }

    pub(crate) fn can_jam(&self) -> bool {
        !self.failure_disabled && self.jam_chance > 0.0
    }
}

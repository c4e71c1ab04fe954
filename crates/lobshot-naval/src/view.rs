//! A battle as a screen needs it.

use glam::{DQuat, DVec3};
use serde::Serialize;

use crate::STEP;
use crate::battle::{Battle, Outcome, PLAYER};
use crate::damage::Condition;
use crate::prompt::Prompt;
use crate::ship::Ship;

/// One moment of a battle; see [`Battle::view`].
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schema", schemars(rename = "BattleView"))]
#[non_exhaustive]
pub struct View<'a> {
    /// Seconds since the start.
    pub time: f64,
    /// How it has ended, if it has.
    pub outcome: Option<Outcome>,
    /// What the player should do now, if anything.
    pub prompt: Option<Prompt>,
    /// The shells that the player has fired.
    pub fired: u32,
    /// Those of them that struck an enemy.
    pub hits: u32,
    /// Counted as in [`Event`](crate::Event).
    pub ships: Vec<ShipView<'a>>,
    /// Those in the air.
    pub shells: Vec<ShellView>,
}

/// A ship at one moment.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct ShipView<'a> {
    /// Its own name.
    pub name: &'a str,
    /// Whether it is on the player's side.
    pub is_friend: bool,
    /// The middle of its waterline.
    #[cfg_attr(feature = "schema", schemars(with = "[f64; 3]"))]
    pub position: DVec3,
    /// From its axes to the world's.
    #[cfg_attr(feature = "schema", schemars(with = "[f64; 4]"))]
    pub rotation: DQuat,
    /// Degrees anticlockwise from east.
    pub yaw_deg: f64,
    /// In metres a second; negative astern.
    pub speed: f64,
    /// As last ordered.
    pub throttle: f64,
    /// As last ordered.
    pub rudder: f64,
    /// Metres from the player's ship.
    pub distance: f64,
    /// The ship that its guns are laid on.
    pub target: Option<usize>,
    /// Whether its guns use the high arc.
    pub lobs: bool,
    /// The share of its strength that is left. It sinks at 0.
    pub hull: f64,
    /// It sinks at 1.
    pub flooding: f64,
    /// From 0, afloat, to 1, gone.
    pub sinking: f64,
    /// In its design's order.
    pub parts: Vec<PartView>,
    /// In its design's order.
    pub turrets: Vec<TurretView>,
}

/// A part of a ship at one moment.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct PartView {
    /// From 1 down to 0, which is wrecked.
    pub health: f64,
    /// Whether it is on fire.
    pub is_burning: bool,
}

/// A turret at one moment.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schema", schemars(rename = "Turret"))]
#[non_exhaustive]
pub struct TurretView {
    /// The [name](lobshot::TurretState::name) of its state, or `"wrecked"`.
    #[cfg_attr(feature = "schema", schemars(extend("enum" = [
        "idle", "out_of_range", "gave_up", "cannot_bear", "reloading", "turning", "ready", "wrecked",
    ])))]
    pub state: &'static str,
    /// Degrees anticlockwise from its rest direction.
    pub yaw_deg: f64,
    /// Degrees above the deck.
    pub pitch_deg: f64,
    /// From 0 to 1, which is loaded.
    pub reload: f64,
    /// The seconds that a shell fired now would fly, if it can bear.
    pub flight_time: Option<f64>,
}

/// A shell at one moment.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schema", schemars(rename = "Shell"))]
#[non_exhaustive]
pub struct ShellView {
    /// The ship that fired it.
    pub by: usize,
    /// Where it is.
    #[cfg_attr(feature = "schema", schemars(with = "[f64; 3]"))]
    pub position: DVec3,
    /// In metres a second.
    #[cfg_attr(feature = "schema", schemars(with = "[f64; 3]"))]
    pub velocity: DVec3,
    /// Seconds since it was fired.
    pub age: f64,
}

impl Battle {
    /// The battle a `fraction` of a step after its last, with ships and shells carried on by so
    /// much, which keeps them smooth at any frame rate.
    pub fn view(&self, fraction: f64) -> View<'_> {
        let fraction = if fraction > 0.0 {
            fraction.min(1.0)
        } else {
            0.0
        };
        let shells = self.shells.iter().map(|shell| {
            let velocity = DVec3::from(shell.state.velocity);
            ShellView {
                by: shell.by,
                position: DVec3::from(shell.state.position) + velocity * (fraction * STEP),
                velocity,
                age: shell.state.time + fraction * STEP,
            }
        });
        let player = self.ships[PLAYER].position();
        View {
            time: (self.steps as f64 + fraction) * STEP,
            outcome: self.outcome(),
            prompt: self.prompt(),
            fired: self.tally[0],
            hits: self.tally[1],
            ships: self
                .ships
                .iter()
                .map(|ship| ship.view(player, fraction))
                .collect(),
            shells: shells.collect(),
        }
    }

    /// A hash (FNV-1a) of the bits of every ship, turret and shell. Two machines that have played
    /// the same battle have the same.
    pub fn fingerprint(&self) -> u64 {
        let (view, mut numbers) = (self.view(0.0), Vec::new());
        for ship in &view.ships {
            numbers.extend(
                ship.position
                    .to_array()
                    .into_iter()
                    .chain(ship.rotation.to_array()),
            );
            numbers.extend([ship.speed, ship.hull, ship.flooding, ship.sinking]);
            numbers.extend(ship.parts.iter().map(|part| part.health));
            let turrets = ship.turrets.iter();
            numbers.extend(turrets.flat_map(|gun| [gun.yaw_deg, gun.pitch_deg, gun.reload]));
        }
        let shells = self.shells.iter().map(|shell| shell.state);
        numbers.extend(
            shells
                .flat_map(|state| [state.position, state.velocity])
                .flatten(),
        );
        let bytes = numbers.into_iter().flat_map(f64::to_le_bytes);
        bytes.fold(0xcbf2_9ce4_8422_2325, |hash, byte| {
            (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3)
        })
    }
}

impl Ship {
    fn view(&self, player: DVec3, fraction: f64) -> ShipView<'_> {
        let ([before, now], motion, damage) = (self.motion.poses, &self.motion, &self.damage);
        let part = |part: &Condition| PartView {
            health: part.health,
            is_burning: part.burning > 0.0,
        };
        let turrets = self
            .turrets
            .iter()
            .zip(&damage.parts)
            .map(|(turret, part)| TurretView {
                state: if part.health > 0.0 {
                    turret.state().name()
                } else {
                    "wrecked"
                },
                yaw_deg: turret.heading().yaw_deg,
                pitch_deg: turret.heading().pitch_deg,
                reload: turret.reload_progress(),
                flight_time: turret.flight_time(),
            });
        ShipView {
            name: &self.name,
            is_friend: self.is_friend,
            position: now.position + (now.position - before.position) * fraction,
            rotation: (now.rotation + (now.rotation - before.rotation) * fraction).normalize(),
            yaw_deg: motion.yaw.to_degrees(),
            speed: motion.speed,
            throttle: motion.throttle,
            rudder: motion.rudder,
            distance: now.position.distance(player),
            target: self.target,
            lobs: self.lobs,
            hull: damage.hull,
            flooding: damage.flooding(),
            sinking: damage.sinking,
            parts: damage.parts.iter().map(part).collect(),
            turrets: turrets.collect(),
        }
    }
}

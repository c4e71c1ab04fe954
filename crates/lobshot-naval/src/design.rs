//! A class made ready for battle: the boxes that can be hit, and the gun.

use std::sync::Arc;

use glam::DVec3;
use lobshot::{Game, Gun, games};
use serde::Serialize;

use crate::catalogue::{Class, House};
use crate::{Error, STEP};

/// How far a turret turns to either side of its rest direction, in degrees.
pub const TRAVERSE_DEG: f64 = 140.0;
const ELEVATION_DEG: std::ops::RangeInclusive<f64> = -10.0..=85.0;
/// The hull reaches this far below the water, so that a roll bares no gap. In metres.
const DRAUGHT: f64 = 5.0;
/// A turret's roof above its pivot, as a share of its width.
const TURRET_ROOF: f64 = 0.2;

/// From stern to bow: each section's ends as shares of the length, and its share of the beam.
const HULL: [(PartKind, [f64; 2], f64); 6] = [
    (PartKind::Rudder, [-0.5, -0.36], 0.8),
    (PartKind::Hull, [-0.36, -0.16], 1.0),
    (PartKind::Engine, [-0.16, 0.06], 1.0),
    (PartKind::Hull, [0.06, 0.26], 0.96),
    (PartKind::Hull, [0.26, 0.39], 0.7),
    (PartKind::Hull, [0.39, 0.5], 0.3),
];

/// How shells fly. Gravity is over twice the usual, so that arcs show at a range where ships do.
pub(crate) fn shell_game() -> Game {
    let mut game = games::scripted()
        .with_dt(STEP)
        .with_gravity(22.0)
        .with_drag(0.015);
    game.lifetime = Some(40.0);
    game
}

/// What a part does for its ship.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum PartKind {
    /// It fires until it is wrecked.
    Turret,
    /// A section of the hull with nothing special in it.
    Hull,
    /// The middle section. Damage slows the ship.
    Engine,
    /// The stern. Damage slows its turns.
    Rudder,
    /// Unarmoured, and burns readily.
    Bridge,
    /// Unarmoured, and burns readily.
    Funnel,
}

/// A box that shells can hit, in the ship's axes.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Part {
    /// What it is.
    pub kind: PartKind,
    /// Its least corner, in metres.
    #[cfg_attr(feature = "schema", schemars(with = "[f64; 3]"))]
    pub min: DVec3,
    /// Its greatest corner, in metres.
    #[cfg_attr(feature = "schema", schemars(with = "[f64; 3]"))]
    pub max: DVec3,
}

/// A class with what follows from it.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Design {
    /// As the catalogue has it.
    #[serde(flatten)]
    pub class: Class,
    /// The turrets in the class's order, the hull from stern to bow, the bridge, and the funnels.
    pub parts: Vec<Part>,
    /// How far its guns reach, in metres.
    pub gun_range: f64,
    /// No part is farther from the ship's middle, in metres.
    #[serde(skip)]
    pub(crate) radius: f64,
    #[serde(skip)]
    pub(crate) gun: Arc<Gun>,
}

impl Design {
    pub(crate) fn new(class: &Class) -> Result<Self, Error> {
        let gun = Gun::builder(shell_game())
            .speed(class.gun.speed)
            .barrel(class.gun.barrel)
            .pitch_limits_deg(ELEVATION_DEG)
            .yaw_limits_deg(-TRAVERSE_DEG..=TRAVERSE_DEG)
            .build()?;
        let reach = gun.longest_range([0.0; 3], [1.0, 0.0, 0.0], 0.0);
        let parts = parts(class);
        let corners = parts
            .iter()
            .map(|part| part.min.abs().max(part.max.abs()).length());
        Ok(Self {
            class: class.clone(),
            radius: corners.fold(0.0, f64::max),
            parts,
            gun_range: reach.map_or(0.0, |reach| reach.range),
            gun: Arc::new(gun),
        })
    }
}

fn parts(class: &Class) -> Vec<Part> {
    let (deck, size) = (class.deck_height, class.gun.size);
    let part = |kind, [aft, fore]: [f64; 2], [bottom, top]: [f64; 2], width: f64| Part {
        kind,
        min: DVec3::new(aft, bottom, -width / 2.0),
        max: DVec3::new(fore, top, width / 2.0),
    };
    let house = |kind,
                 &House {
                     at,
                     size: [length, height, width],
                 }: &House| {
        part(
            kind,
            [at - length / 2.0, at + length / 2.0],
            [deck, deck + height],
            width,
        )
    };
    let turrets = class.turrets.iter().map(|place| {
        let [at, pivot] = place.at;
        let size = [size, pivot + TURRET_ROOF * size - deck, size];
        house(PartKind::Turret, &House { at, size })
    });
    let hull = HULL.map(|(kind, ends, width)| {
        part(
            kind,
            ends.map(|end| end * class.length),
            [-DRAUGHT, deck],
            width * class.beam,
        )
    });
    let funnels = class
        .funnels
        .iter()
        .map(|funnel| house(PartKind::Funnel, funnel));
    let bridge = house(PartKind::Bridge, &class.bridge);
    turrets.chain(hull).chain([bridge]).chain(funnels).collect()
}

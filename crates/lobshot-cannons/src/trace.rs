//! Recovers a shell's flight from sightings of it, and says how far off that may be.
//!
//! Nobody says how good their sightings are. So the flight is fitted by weighted least squares
//! under several accounts of the errors in place and time, with the mod's physics and with a
//! server's own. The likeliest account gives the answer, and the error radius covers every account
//! that the sightings leave plausible.

mod account;
mod follow;

use glam::DVec3;
use lobshot::fit::resolution;
use serde::Serialize;

use self::account::{Account, Evidence};
use crate::land::{Land, Stop};
use crate::{Cannon, Mark, Weapon};

/// The longest span of sightings, and the farthest that a flight is followed back, in ticks.
pub const MAX_TICKS: u32 = 6000;
/// How many ticks early or late a sighting may be, unless the user says.
pub const USUAL_TICK_ERROR: f64 = 2.0;

/// Sightings read off by eye are within about a block; a worse fit is the wrong physics.
const POOR_FIT_BLOCKS: f64 = 1.5;

/// Where a shell was seen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sighting {
    /// On any clock that counts ticks.
    pub tick: f64,
    /// In blocks.
    pub position: [f64; 3],
}

/// What is known besides the sightings.
#[derive(Clone, Copy, Debug)]
pub struct Clues<'a> {
    /// The height of the muzzle that fired the shell.
    pub source_height: f64,
    /// The height at which it will land.
    pub ground: f64,
    /// The land that it was fired from. Where that is known, it replaces `source_height`.
    pub source_land: Option<&'a dyn Land>,
    /// The land that it will hit. Where that is known, it replaces `ground`.
    pub landing_land: Option<&'a dyn Land>,
    /// The charges that fired it.
    pub charges: Option<u32>,
    /// How many blocks off a coordinate may be; by default half of its last digit.
    pub place_error: Option<f64>,
    /// How many ticks early or late a sighting may be.
    pub tick_error: f64,
}

/// The shell as it passes a height.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Crossing {
    /// Where.
    pub position: [f64; 3],
    /// The true place is within this many blocks at least nine times in ten. There is none if the
    /// sightings also allow a flight that never passes this height.
    pub error_radius: Option<f64>,
    /// When, on the sightings' clock.
    pub tick: f64,
    /// Seconds after the last sighting; negative for before it.
    pub seconds: f64,
    /// In blocks per tick.
    pub speed: f64,
    /// The pitch of its path, positive up.
    pub pitch: f64,
    /// The yaw of its path.
    pub yaw: f64,
}

/// A server's own gravity and drag, as sightings show them.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct ServerPhysics {
    /// In blocks per tick².
    pub gravity: f64,
    /// How far that may be from the truth.
    pub gravity_error: f64,
    /// The fraction of speed lost in a tick.
    pub drag: f64,
    /// How far that may be from the truth.
    pub drag_error: f64,
}

/// A reason not to trust a trace.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Doubt {
    /// Two sightings fit any physics.
    Unchecked,
    /// The sightings lie far from the flight.
    PoorFit,
    /// The charges of the clues cannot have fired this flight, and were ignored.
    WrongCharges,
    /// Followed back, the flight meets unknown land, or none, so the source's height is assumed.
    SourceOffLand(Option<Stop>),
    /// The same for its landing.
    LandingOffLand(Option<Stop>),
}

/// The flight that passes nearest to the sightings.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Trace {
    /// Where it rose through the source's height, if it did.
    pub origin: Option<Crossing>,
    /// The charges that would give its speed there.
    pub charges: Option<f64>,
    /// Where it falls through the ground's height, if it does.
    pub landing: Option<Crossing>,
    /// The server's own gravity and drag, if the sightings rule out the assumed ones. The trace
    /// then rests on these.
    pub physics: Option<ServerPhysics>,
    /// The distance from each sighting to the flight at that tick, in blocks.
    pub residuals: Vec<f64>,
    /// The root mean square of `residuals`.
    pub residual: f64,
    /// For a picture: its place at each tick from the origin to the landing.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub path: Vec<[f64; 3]>,
    /// Why it may be wrong.
    #[serde(skip)]
    pub doubts: Vec<Doubt>,
    /// The shell from the last sighting on.
    #[serde(skip)]
    flying: Mark,
}

impl Trace {
    /// What `cannon` replies to: an autocannon to the shell, with time counted from its last
    /// sighting, and any other to its source.
    pub fn mark_for(&self, cannon: &Cannon) -> Option<Mark> {
        match cannon.weapon {
            Weapon::Autocannon { .. } => Some(self.flying.clone()),
            _ => Some(self.origin?.position.into()),
        }
    }
}

/// Fits the flight of `cannon`'s shell to the sightings, and follows it both ways. `None` unless
/// the sightings span some time, at most [`MAX_TICKS`].
pub fn trace(cannon: &Cannon, sightings: &[Sighting], clues: Clues) -> Option<Trace> {
    let last_digit = resolution(sightings.iter().flat_map(|seen| seen.position));
    let place_error = clues.place_error.unwrap_or(last_digit / 2.0);
    let evidence = Evidence::new(cannon.game(), sightings, place_error, clues.tick_error)?;
    let (mut accounts, mut doubts) = (evidence.accounts(), Vec::new());
    if let (Some(charges), Weapon::BigCannon { .. }) = (clues.charges, cannon.weapon) {
        let likeliest = account::plausible(accounts.clone());
        let shell = evidence.shell(&likeliest.first()?.solution.values)?;
        let on_land = clues
            .source_land
            .and_then(|land| shell.source_on(land).ok());
        let source_height = on_land.map_or(clues.source_height, |(height, _)| height);
        let speed = cannon.load(charges).speed;
        let narrowed = accounts
            .iter()
            .filter_map(|account| evidence.with_muzzle_speed(account, speed, source_height));
        match narrowed.collect::<Vec<_>>() {
            narrowed if account::rule_out(&accounts, &narrowed) => doubts.push(Doubt::WrongCharges),
            narrowed => accounts = narrowed,
        }
    }
    let accounts = account::plausible(accounts);
    let best = accounts.first()?;
    let shell = evidence.shell(&best.solution.values)?;

    let crossing = |height: f64, is_rising: bool| {
        let mut crossing = shell.crossing(height, is_rising, evidence.last_tick)?;
        let reach =
            |account: &Account| evidence.reach(account, crossing.position.into(), is_rising);
        let radius = accounts
            .iter()
            .try_fold(0.0, |most: f64, account| Some(most.max(reach(account)?)));
        // Coordinates that were cut short, rather than rounded, are all off in the same direction.
        crossing.error_radius =
            radius.map(|radius| radius + place_error * std::f64::consts::SQRT_2);
        Some(crossing)
    };
    let (mut source, mut ground) = ((clues.source_height, true), (clues.ground, false));
    match clues.source_land.map(|land| shell.source_on(land)) {
        Some(Ok(found)) => source = found,
        Some(Err(stop)) => doubts.push(Doubt::SourceOffLand(stop)),
        None => {}
    }
    match clues
        .landing_land
        .map(|land| shell.landing_on(land, evidence.last_tick))
    {
        Some(Ok(found)) => ground = found,
        Some(Err(stop)) => doubts.push(Doubt::LandingOffLand(stop)),
        None => {}
    }
    let (origin, landing) = (crossing(source.0, source.1), crossing(ground.0, ground.1));
    let charges = match (cannon.weapon, origin) {
        (Weapon::BigCannon { propellant, .. }, Some(origin)) if propellant.power > 0.0 => {
            Some((origin.speed - cannon.shell.added_power) / propellant.power)
        }
        _ => None,
    };

    let flown = shell.passes(sightings)?;
    let residuals = flown
        .iter()
        .zip(sightings)
        .map(|((place, _), seen)| place.distance(DVec3::from(seen.position)));
    let residuals: Vec<f64> = residuals.collect();
    let squares: f64 = residuals.iter().map(|blocks| blocks * blocks).sum();
    let residual = (squares / sightings.len() as f64).sqrt();
    doubts.extend(match sightings.len() {
        2 => Some(Doubt::Unchecked),
        _ => (residual > POOR_FIT_BLOCKS.max(2.0 * place_error)).then_some(Doubt::PoorFit),
    });
    let mut path = Vec::from_iter(origin.map(|end| end.position));
    let first_tick = origin.map_or(shell.start.time, |end| end.tick);
    path.extend(shell.path(
        first_tick,
        landing.map_or(evidence.last_tick, |end| end.tick),
    ));
    path.extend(landing.map(|end| end.position));
    Some(Trace {
        origin,
        charges,
        landing,
        physics: best.physics(),
        residuals,
        residual,
        path,
        doubts,
        flying: Mark::shell(
            &shell.rule,
            shell.start.position,
            shell.start.velocity,
            Some(ground.0),
        )
        .advanced(evidence.last_tick - shell.start.time),
    })
}

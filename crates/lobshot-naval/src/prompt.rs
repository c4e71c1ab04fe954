//! What the crew advises the player to do next.

use glam::DVec3;
use lobshot::TurretState;
use serde::Serialize;

use crate::battle::{Battle, Order, PLAYER};
use crate::captain::turn_toward;
use crate::catalogue::Facing;
use crate::design::TRAVERSE_DEG;
use crate::ship::Ship;

/// A gun that has reloaded this far is waited for, so that a salvo goes together.
const NEARLY_LOADED: f64 = 0.9;
/// A gun aims ahead of its target, and so may meet its stop this many degrees before the target does.
const LEAD_DEG: f64 = 15.0;
/// A ship that chases has its target within this many degrees of its bow.
const CHASING_DEG: f64 = 20.0;
/// The least throttle at which the rudder turns the ship briskly.
const STEERING_THROTTLE: f64 = 0.5;
/// Another target must be this many times as urgent, which pays for turning the guns to it.
const BETTER_TARGET: f64 = 2.0;

/// The one thing that would help the player most now; see [`Battle::prompt`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Prompt {
    /// In the player's words.
    pub text: String,
    /// The order that follows it, unless it only asks for patience. The rudder is held for as long
    /// as the prompt asks for it.
    pub order: Option<Order>,
}

impl Prompt {
    fn new(text: impl Into<String>, order: Order) -> Self {
        Self {
            text: text.into(),
            order: Some(order),
        }
    }
}

/// One of the player's guns that is not wrecked.
struct Gun {
    state: TurretState,
    reload: f64,
    facing: Facing,
    /// Whether the target lies well within its traverse.
    covers_target: bool,
}

impl Battle {
    /// What the player should do now, if anything.
    pub fn prompt(&self) -> Option<Prompt> {
        let own = &self.ships[PLAYER];
        let target = &self.ships[own.target.filter(|_| self.outcome().is_none())?];
        let guns = working_guns(own, target);
        fire(&guns)
            .or_else(|| better_target(own, target, &self.ships))
            .or_else(|| close_the_range(own, target, &guns))
            .or_else(|| stop_lobbing(own, &guns))
            .or_else(|| bring_guns_to_bear(own, target, &guns))
            .or_else(|| wait(target, &guns))
    }
}

fn working_guns(own: &Ship, target: &Ship) -> Vec<Gun> {
    let seen = own.motion.pose().to_local(target.position());
    let places = own.design.class.turrets.iter();
    let turrets = own.turrets.iter().zip(places).zip(&own.damage.parts);
    turrets
        .filter(|(_, part)| part.health > 0.0)
        .map(|((turret, place), _)| {
            let ahead = match place.facing {
                Facing::Fore => seen.x - place.at[0],
                Facing::Aft => place.at[0] - seen.x,
            };
            let off_rest_deg = libm::atan2(seen.z.abs(), ahead).to_degrees();
            Gun {
                state: turret.state(),
                reload: turret.reload_progress(),
                facing: place.facing,
                covers_target: off_rest_deg < TRAVERSE_DEG - LEAD_DEG,
            }
        })
        .collect()
}

fn any(guns: &[Gun], state: TurretState) -> bool {
    guns.iter().any(|gun| gun.state == state)
}

fn fire(guns: &[Gun]) -> Option<Prompt> {
    let is_due = |gun: &Gun| gun.state == TurretState::Reloading && gun.reload > NEARLY_LOADED;
    (any(guns, TurretState::Ready) && !guns.iter().any(is_due))
        .then(|| Prompt::new("On target. Fire!", Order::Fire))
}

/// Enemies do least harm in all if they are sunk in the order of their firepower over the time that
/// each takes to sink (Smith's rule). That time grows with the square of the range.
fn better_target(own: &Ship, target: &Ship, ships: &[Ship]) -> Option<Prompt> {
    let urgency = |ship: &Ship| {
        let class = &ship.design.class;
        let firepower = class.gun.damage * class.turrets.len() as f64;
        let strength_left = class.strength * ship.damage.hull;
        firepower / (strength_left * ship.position().distance_squared(own.position()))
    };
    let is_in_range = |ship: &Ship| ship.position().distance(own.position()) < own.design.gun_range;
    let (index, best) = (0..)
        .zip(ships)
        .filter(|(_, ship)| ship.is_foe_of(own) && is_in_range(ship))
        .max_by(|(_, a), (_, b)| urgency(a).total_cmp(&urgency(b)))?;
    (!is_in_range(target) || urgency(best) > BETTER_TARGET * urgency(target)).then(|| {
        let text = format!("{} is the better target: choose it", best.name);
        Prompt::new(text, Order::Target(index))
    })
}

fn close_the_range(own: &Ship, target: &Ship, guns: &[Gun]) -> Option<Prompt> {
    if !any(guns, TurretState::OutOfRange) {
        return None;
    }
    let to_port_deg = turn_toward(own, sight(own, target)).to_degrees();
    if own.motion.throttle < 1.0 && to_port_deg.abs() < 90.0 {
        Some(Prompt::new("Out of range: speed up", Order::Throttle(1.0)))
    } else if to_port_deg.abs() > CHASING_DEG {
        Some(steer(own, to_port_deg > 0.0, "to come within range"))
    } else {
        Some(Prompt {
            text: "Out of range: hold this course".into(),
            order: None,
        })
    }
}

/// A gun that can turn to the target and still cannot bear would have to point too high.
fn stop_lobbing(own: &Ship, guns: &[Gun]) -> Option<Prompt> {
    let is_too_steep = |gun: &Gun| gun.state == TurretState::CannotBear && gun.covers_target;
    (own.lobs && guns.iter().any(is_too_steep))
        .then(|| Prompt::new("No lob can hit it: switch Lob off", Order::Lob(false)))
}

fn bring_guns_to_bear(own: &Ship, target: &Ship, guns: &[Gun]) -> Option<Prompt> {
    let is_masked = |gun: &&Gun| gun.state == TurretState::CannotBear && !gun.covers_target;
    let is_to_port = turn_toward(own, sight(own, target)) > 0.0;
    Some(match guns.iter().find(is_masked)?.facing {
        Facing::Fore => steer(own, is_to_port, "so that the fore guns bear"),
        Facing::Aft => steer(own, !is_to_port, "so that the aft guns bear"),
    })
}

fn wait(target: &Ship, guns: &[Gun]) -> Option<Prompt> {
    any(guns, TurretState::Turning).then(|| Prompt {
        text: format!("The guns are turning toward {}…", target.name),
        order: None,
    })
}

/// The rudder needs speed ahead, and astern it works the other way round.
fn steer(own: &Ship, to_port: bool, purpose: &str) -> Prompt {
    if own.motion.throttle < STEERING_THROTTLE {
        let text = "Speed up, or the ship will hardly turn";
        return Prompt::new(text, Order::Throttle(STEERING_THROTTLE));
    }
    if own.motion.speed < 0.0 {
        return Prompt {
            text: "The ship is still going astern…".into(),
            order: None,
        };
    }
    let (side, rudder) = if to_port {
        ("left", -1.0)
    } else {
        ("right", 1.0)
    };
    Prompt::new(format!("Steer {side} {purpose}"), Order::Rudder(rudder))
}

fn sight(own: &Ship, target: &Ship) -> DVec3 {
    target.position() - own.position()
}

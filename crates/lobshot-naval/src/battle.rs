//! A battle, step by step.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::DVec3;
use lobshot::{Random, Rule, State};
use serde::{Deserialize, Serialize};

use crate::captain::{
    self, ALLY_SCATTER_DEG, Captain, Difficulty, PLAYER_SCATTER_DEG, STEPS_BETWEEN_LOOKS,
};
use crate::catalogue::Catalogue;
use crate::chart::Chart;
use crate::design::{self, Design};
use crate::event::Event;
use crate::ship::Ship;
use crate::sweep::{Strike, sweep};
use crate::{Error, within};

pub(crate) const PLAYER: usize = 0;
/// More than any ship moves in a step, in metres.
const SHIP_STRIDE: f64 = 10.0;
/// Hulls that overlap part at this many metres a second for each metre of overlap.
const SHOVE: f64 = 3.0;

/// What the player can tell their ship.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Order {
    /// From −0.5, which is full astern, to 1.
    Throttle(f64),
    /// From −1, hard to port, to 1.
    Rudder(f64),
    /// Lays the guns on this enemy, counted as in [`Event`].
    Target(usize),
    /// Lays the guns on the next enemy that is afloat.
    NextTarget,
    /// Whether to use the high arc: slow to arrive, but it plunges through decks.
    Lob(bool),
    /// Fires, in the next step, every gun that is loaded and lined up then.
    Fire,
}

/// How a battle has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    /// Every enemy is sinking.
    Victory,
    /// The player's ship is sinking.
    Defeat,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Shell {
    pub state: State,
    pub by: usize,
}

/// Ships and shells on an open sea. To restart, make a new one, or keep a clone of the first step.
#[derive(Clone, Debug)]
pub struct Battle {
    pub(crate) ships: Vec<Ship>,
    pub(crate) shells: Vec<Shell>,
    pub(crate) steps: u64,
    /// The player's shells: fired, and those of them that struck an enemy.
    pub(crate) tally: [u32; 2],
    chart: Chart,
    rule: Rule,
    random: Random,
    events: Vec<Event>,
    is_fire_ordered: bool,
    outcome: Option<Outcome>,
}

impl Battle {
    /// Starts the catalogue's battle called `name`.
    pub fn new(
        catalogue: &Catalogue,
        name: &str,
        difficulty: Difficulty,
        seed: u64,
    ) -> Result<Self, Error> {
        catalogue.check()?;
        let Some(scenario) = catalogue.battles.iter().find(|battle| battle.name == name) else {
            let names: Vec<&str> = catalogue
                .battles
                .iter()
                .map(|battle| &*battle.name)
                .collect();
            let names = names.join(", ");
            return Err(Error::Invalid(format!(
                "there is no battle `{name}`; there are {names}"
            )));
        };
        let mut designs = BTreeMap::new();
        for (name, class) in &catalogue.classes {
            designs.insert(name, Arc::new(Design::new(class)?));
        }
        let (mut random, mut ships) = (Random::new(seed), Vec::new());
        for (index, start) in scenario.friends.iter().chain(&scenario.enemies).enumerate() {
            let is_friend = index < scenario.friends.len();
            let scatter_deg = match index {
                PLAYER => PLAYER_SCATTER_DEG,
                _ if is_friend => ALLY_SCATTER_DEG,
                _ => difficulty.scatter_deg(scenario.scatter_deg),
            };
            ships.push(Ship {
                is_friend,
                captain: (index != PLAYER).then(|| Captain::new(&mut random)),
                ..Ship::new(
                    start,
                    designs[&start.class].clone(),
                    scatter_deg,
                    &mut random,
                )?
            });
        }
        let chart = Chart::new(&ships);
        ships[PLAYER].target = captain::choose_target(PLAYER, &ships, &chart);
        Ok(Self {
            ships,
            shells: Vec::new(),
            steps: 0,
            tally: [0; 2],
            chart,
            rule: design::shell_game().rule()?,
            random,
            events: Vec::new(),
            is_fire_ordered: false,
            outcome: None,
        })
    }

    /// Gives the player's ship an order. One that makes no sense changes nothing.
    pub fn give(&mut self, order: Order) -> Result<(), Error> {
        let (ships, count) = (&self.ships, self.ships.len());
        let is_foe = |&index: &usize| {
            ships
                .get(index)
                .is_some_and(|ship| ship.is_foe_of(&ships[PLAYER]))
        };
        match order {
            Order::Throttle(to) => {
                self.ships[PLAYER].motion.throttle = within("the throttle", to, -0.5, 1.0)?
            }
            Order::Rudder(to) => {
                self.ships[PLAYER].motion.rudder = within("the rudder", to, -1.0, 1.0)?
            }
            Order::Target(index) if is_foe(&index) => self.ships[PLAYER].target = Some(index),
            Order::Target(index) => {
                return Err(Error::Invalid(format!(
                    "ship {index} is not an enemy that is afloat"
                )));
            }
            Order::NextTarget => {
                let present = ships[PLAYER].target.unwrap_or(PLAYER);
                let next = (1..=count)
                    .map(|ahead| (present + ahead) % count)
                    .find(is_foe);
                self.ships[PLAYER].target = next;
            }
            Order::Lob(lobs) => self.ships[PLAYER].set_lobbing(lobs),
            Order::Fire => self.is_fire_ordered = true,
        }
        Ok(())
    }

    /// Lets one [`STEP`](crate::STEP) pass, and tells what happened in it. After the battle is
    /// decided, shells still land and wrecks go down.
    pub fn step(&mut self) -> &[Event] {
        self.events.clear();
        self.steps += 1;
        (0..self.ships.len()).for_each(|index| self.sail(index));
        self.chart.update(&self.ships);
        let mut shells = std::mem::take(&mut self.shells);
        shells.retain_mut(|shell| self.fly(shell));
        self.shells = shells;
        (0..self.ships.len()).for_each(|index| self.fight(index));
        self.outcome = self.outcome.or_else(|| self.judge());
        &self.events
    }

    /// How the battle has ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// Each ship's design, counted as in [`Event`].
    pub fn designs(&self) -> impl Iterator<Item = &Design> {
        self.ships.iter().map(|ship| &*ship.design)
    }

    fn judge(&self) -> Option<Outcome> {
        let player = &self.ships[PLAYER];
        if !player.damage.is_afloat() {
            return Some(Outcome::Defeat);
        }
        player.target.is_none().then_some(Outcome::Victory)
    }

    fn sail(&mut self, index: usize) {
        if let Some(captain) = self.ships[index].captain
            && (self.steps + index as u64).is_multiple_of(STEPS_BETWEEN_LOOKS)
        {
            self.ships[index].target = captain::choose_target(index, &self.ships, &self.chart);
            let helm = captain.steer(index, &self.ships, &self.chart);
            let motion = &mut self.ships[index].motion;
            (motion.throttle, motion.rudder) = helm;
        }
        let shove = self.shove(index);
        let ship = &mut self.ships[index];
        if ship.damage.step(&ship.design.class) {
            self.events.push(Event::Sinking { ship: index });
        }
        ship.motion.step(&ship.design.class, &ship.damage, shove);
    }

    /// The velocity at which other hulls push this one out of them.
    fn shove(&self, index: usize) -> DVec3 {
        let on_keel = |ship: &Ship, point: DVec3| {
            let (class, forward) = (&ship.design.class, ship.motion.forward());
            let half = (class.length - class.beam) / 2.0;
            ship.position() + forward * forward.dot(point - ship.position()).clamp(-half, half)
        };
        let ship = &self.ships[index];
        let near = self
            .chart
            .near(ship.position(), ship.design.radius + self.chart.widest);
        let pushes = near.filter(|&other| other != index).map(|other| {
            let other = &self.ships[other];
            // Going back and forth between the keels closes in on their nearest points.
            let own = (0..3).fold(ship.position(), |own, _| on_keel(ship, on_keel(other, own)));
            let apart = (own - on_keel(other, own)).with_y(0.0);
            let overlap = (ship.design.class.beam + other.design.class.beam) / 2.0 - apart.length();
            apart.normalize_or_zero() * overlap.max(0.0) * SHOVE
        });
        pushes.sum::<DVec3>().clamp_length_max(100.0)
    }

    /// Moves a shell by a step, and tells whether it flies on.
    fn fly(&mut self, shell: &mut Shell) -> bool {
        let Some(next) = self.rule.step(shell.state) else {
            return false;
        };
        let [from, to] = [shell.state, next].map(|state| DVec3::from(state.position));
        let (by, is_wet) = (shell.by, to.y <= 0.0);
        shell.state = next;
        let dry_share = if is_wet {
            from.y.max(0.0) / (from.y - to.y).abs().max(1e-9)
        } else {
            1.0
        };
        match self.first_strike(by, [from, to]) {
            Some((ship, strike)) if strike.fraction <= dry_share => self.land(by, ship, &strike),
            _ if is_wet => {
                let position = from.lerp(to, dry_share).with_y(0.0);
                self.events.push(Event::Splash { by, position });
            }
            _ => return next.time < self.rule.lifetime(),
        }
        false
    }

    fn first_strike(&self, by: usize, points: [DVec3; 2]) -> Option<(usize, Strike)> {
        let [from, to] = points;
        if from.y.min(to.y) > self.chart.widest {
            return None;
        }
        let reach = self.chart.widest + SHIP_STRIDE + from.distance(to);
        let others = self.chart.near(to, reach).filter(|&index| index != by);
        let strikes = others.filter_map(|index| {
            let ship = &self.ships[index];
            Some((index, sweep(&ship.design.parts, ship.motion.poses, points)?))
        });
        strikes.min_by(|a, b| a.1.fraction.total_cmp(&b.1.fraction))
    }

    fn land(&mut self, by: usize, index: usize, strike: &Strike) {
        let (gun, ship) = (self.ships[by].design.class.gun, &mut self.ships[index]);
        let harm = ship
            .damage
            .suffer(&ship.design, &gun, strike, &mut self.random);
        self.tally[1] += u32::from(by == PLAYER && !ship.is_friend);
        self.events.push(Event::Hit {
            by,
            ship: index,
            part: strike.part,
            position: ship.motion.pose().to_world(strike.point),
            blow: harm.blow,
            damage: harm.damage,
            wrecks: harm.wrecks,
            ignites: harm.ignites,
            floods: harm.floods,
        });
    }

    fn fight(&mut self, index: usize) {
        let ships = &self.ships;
        if ships[index]
            .target
            .is_some_and(|target| !ships[target].damage.is_afloat())
        {
            self.ships[index].target = captain::choose_target(index, ships, &self.chart);
        }
        let ship = &self.ships[index];
        let mark = ship
            .target
            .map(|target| self.ships[target].mark(ship.aim_along));
        let ship = &mut self.ships[index];
        ship.lay_guns(mark.filter(|_| self.outcome.is_none()));
        let is_due = match &mut ship.captain {
            Some(captain) => captain.step(&mut self.random),
            None => std::mem::take(&mut self.is_fire_ordered),
        };
        if !(is_due && ship.order_salvo()) {
            return;
        }
        ship.captain.iter_mut().for_each(Captain::note_salvo);
        ship.shift_aim(&mut self.random);
        for (turret, gun) in ship.turrets.iter_mut().enumerate() {
            if let Some(launch) = gun.fire_if_ordered() {
                let state = State::launch(launch.origin, launch.velocity);
                self.shells.push(Shell { state, by: index });
                self.tally[0] += u32::from(index == PLAYER);
                self.events.push(Event::Fired {
                    ship: index,
                    turret,
                    position: launch.origin.into(),
                    velocity: launch.velocity.into(),
                });
            }
        }
    }
}

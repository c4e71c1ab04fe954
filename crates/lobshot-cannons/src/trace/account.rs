//! Accounts of how good the sightings are and of what physics they follow, each with its flight
//! and its odds (the marginal likelihood, by Laplace's approximation).

use glam::DVec3;
use libm::{hypot, log};
use lobshot::fit::{Solution, Unknown, least_squares};
use lobshot::{Game, State};

use super::follow::Shell;
use super::{MAX_TICKS, ServerPhysics, Sighting};

/// The standard deviation of an error that is spread evenly from −1 to 1.
const EVEN_SPREAD: f64 = 0.577_350_269_189_625_8;
/// Errors of timing as multiples of the stated one, each with how likely it is beforehand.
const TIMINGS: [(f64, f64); 5] = [
    (0.0, 1.0),
    (0.25, 0.5),
    (1.0, 0.5),
    (3.5, 0.01),
    (10.0, 0.003),
];
/// How likely it is beforehand that places are rougher than stated, or that the physics differ.
const ROUGHER_PLACES: f64 = 0.02;
const OWN_PHYSICS: f64 = 0.02;
/// How far a server's gravity and drag may lie from the mod's, as standard deviations.
const PHYSICS_SPREAD: [f64; 2] = [0.03, 0.01];
/// The fewest sightings from which a server's physics are estimated.
const SIGHTINGS_FOR_PHYSICS: usize = 4;
/// An account is plausible if its odds are at least this share of the best one's.
const PLAUSIBLE: f64 = 0.03;
/// The share by which a muzzle speed varies, through the cannon's spread and the muzzle's height.
const MUZZLE_SPEED_SPREAD: f64 = 0.005;
/// How likely it is beforehand that the stated charges are wrong.
const WRONG_CHARGES: f64 = 0.02;
/// An error radius spans this many standard deviations.
const RADIUS_DEVIATIONS: f64 = 2.0;
/// More sightings than this add time but hardly any certainty.
const MAX_FITTED: usize = 200;

/// The standard deviations of a sighting's errors.
#[derive(Clone, Copy)]
struct Noise {
    blocks: f64,
    ticks: f64,
}

#[derive(Clone)]
pub struct Account {
    noise: Noise,
    /// The position and velocity at the start and, for a server's own physics, gravity and drag.
    pub solution: Solution,
    /// How likely the account was beforehand.
    prior: f64,
    log_odds: f64,
}

impl Account {
    pub fn physics(&self) -> Option<ServerPhysics> {
        let [gravity, drag] = *self.solution.values[6..].first_chunk()?;
        let error = |index| RADIUS_DEVIATIONS * self.solution.standard_error(index);
        Some(ServerPhysics {
            gravity,
            gravity_error: error(6),
            drag,
            drag_error: error(7),
        })
    }
}

/// The accounts that are not ruled out, the likeliest first.
pub fn plausible(mut accounts: Vec<Account>) -> Vec<Account> {
    accounts.sort_by(|a, b| b.log_odds.total_cmp(&a.log_odds));
    let least = accounts
        .first()
        .map_or(0.0, |best| best.log_odds + log(PLAUSIBLE));
    accounts.retain(|account| account.log_odds >= least);
    accounts
}

/// Whether the `free` accounts are so much likelier that a stated muzzle speed must be wrong.
pub fn rule_out(free: &[Account], with_speed: &[Account]) -> bool {
    let best = |accounts: &[Account]| {
        let odds = accounts.iter().map(|account| account.log_odds);
        odds.fold(f64::NEG_INFINITY, f64::max)
    };
    // Without the statement, a muzzle speed could be off by about its own size.
    best(with_speed) - log(MUZZLE_SPEED_SPREAD) < best(free) + log(WRONG_CHARGES)
}

/// The sightings, ready for fitting.
pub struct Evidence {
    game: Game,
    /// In order of time, and measured from `offset`, so that far-off coordinates cost no digits.
    sightings: Vec<Sighting>,
    offset: DVec3,
    pub last_tick: f64,
    place_error: f64,
    tick_error: f64,
    /// The flight that fits best when every sighting counts alike, and its speed at each.
    first_guess: Vec<f64>,
    speeds: Vec<f64>,
}

impl Evidence {
    pub fn new(
        game: Game,
        sightings: &[Sighting],
        place_error: f64,
        tick_error: f64,
    ) -> Option<Self> {
        let mut all = sightings.to_vec();
        all.sort_by(|a, b| a.tick.total_cmp(&b.tick));
        let (first, last) = (*all.first()?, *all.last()?);
        let (offset, span) = (DVec3::from(first.position), last.tick - first.tick);
        if !(1e-6..=f64::from(MAX_TICKS)).contains(&span) {
            return None;
        }
        let kept = all.len().min(MAX_FITTED);
        let thinned = (0..kept).map(|index| all[index * (all.len() - 1) / (kept - 1)]);
        let moved = |seen: Sighting| Sighting {
            position: (DVec3::from(seen.position) - offset).to_array(),
            ..seen
        };
        let velocity = (DVec3::from(last.position) - offset) / span;
        let mut evidence = Self {
            game,
            sightings: thinned.map(moved).collect(),
            offset,
            last_tick: last.tick,
            place_error,
            tick_error,
            first_guess: [[0.0; 3], velocity.to_array()].concat(),
            speeds: vec![0.0; kept],
        };
        let alike = Noise {
            blocks: 1.0,
            ticks: 0.0,
        };
        evidence.first_guess = evidence
            .fit(alike, &evidence.first_guess, 1.0, None)?
            .solution
            .values;
        let passes = evidence
            .shell_from(DVec3::ZERO, &evidence.first_guess)?
            .passes(&evidence.sightings)?;
        evidence.speeds = passes.iter().map(|(_, step)| step.length()).collect();
        Some(evidence)
    }

    /// The shell that a solution's values describe.
    pub fn shell(&self, values: &[f64]) -> Option<Shell> {
        self.shell_from(self.offset, values)
    }

    fn shell_from(&self, offset: DVec3, values: &[f64]) -> Option<Shell> {
        let mut game = self.game.clone();
        if let [gravity, drag] = values[6..] {
            (game.gravity, game.drag) = (gravity.max(0.0), drag.max(0.0));
        }
        let start = State {
            position: (offset + DVec3::from_slice(values)).to_array(),
            velocity: DVec3::from_slice(&values[3..]).to_array(),
            time: self.sightings[0].tick.floor(),
        };
        Some(Shell {
            rule: game.rule().ok()?,
            start,
        })
    }

    /// Every account that is worth weighing.
    pub fn accounts(&self) -> Vec<Account> {
        let own_physics = [&self.first_guess[..], &[self.game.gravity, self.game.drag]].concat();
        let starts = [(&self.first_guess, 1.0), (&own_physics, OWN_PHYSICS)];
        let kinds = if self.sightings.len() >= SIGHTINGS_FOR_PHYSICS {
            2
        } else {
            1
        };
        let mut accounts = Vec::new();
        for (start, physics_prior) in starts.into_iter().take(kinds) {
            for (share, timing_prior) in TIMINGS {
                let prior = physics_prior * timing_prior;
                let mut noise = Noise {
                    blocks: (EVEN_SPREAD * self.place_error).max(1e-6),
                    ticks: EVEN_SPREAD * share * self.tick_error,
                };
                let Some(stated) = self.fit(noise, start, prior, None) else {
                    continue;
                };
                // What is left over measures the places' real noise; few spare numbers understate it.
                let spare = (3 * self.sightings.len() - start.len()) as f64;
                if spare > 0.0 && stated.solution.squares() > 1.5 * spare {
                    noise.blocks = self.across(noise)
                        * (stated.solution.squares() / spare).sqrt()
                        * (1.0 + 2.0 / spare);
                    accounts.extend(self.fit(
                        noise,
                        &stated.solution.values,
                        prior * ROUGHER_PLACES,
                        None,
                    ));
                }
                accounts.push(stated);
            }
        }
        accounts
    }

    /// The same account of a shell that left `height` at `speed`, unless the sightings deny that.
    pub fn with_muzzle_speed(&self, account: &Account, speed: f64, height: f64) -> Option<Account> {
        let muzzle = Some((speed, height - self.offset.y));
        let narrowed = self.fit(
            account.noise,
            &account.solution.values,
            account.prior,
            muzzle,
        )?;
        (narrowed.solution.squares() < account.solution.squares() + 12.0).then_some(narrowed)
    }

    /// The standard deviation of a sighting across the path. The path bends, so an error of timing
    /// adds a little to it.
    fn across(&self, noise: Noise) -> f64 {
        hypot(noise.blocks, self.game.gravity * noise.ticks * noise.ticks)
    }

    fn fit(
        &self,
        noise: Noise,
        start: &[f64],
        prior: f64,
        muzzle: Option<(f64, f64)>,
    ) -> Option<Account> {
        let across = self.across(noise);
        let along = |speed: f64| hypot(across, speed * noise.ticks);
        let errors = |values: &[f64]| {
            let shell = self.shell_from(DVec3::ZERO, values)?;
            let mut errors = Vec::with_capacity(3 * self.sightings.len() + 3);
            for (((place, step), seen), speed) in shell
                .passes(&self.sightings)?
                .into_iter()
                .zip(&self.sightings)
                .zip(&self.speeds)
            {
                let miss = place - DVec3::from(seen.position);
                let heading = step.normalize_or_zero();
                let ahead = heading * miss.dot(heading);
                errors.extend(((miss - ahead) / across + ahead / along(*speed)).to_array());
            }
            let usual = [self.game.gravity, self.game.drag]
                .into_iter()
                .zip(PHYSICS_SPREAD);
            errors.extend(
                values[6..]
                    .iter()
                    .zip(usual)
                    .map(|(own, (usual, spread))| (own - usual) / spread),
            );
            if let Some((speed, height)) = muzzle {
                errors.push(
                    (shell.crossing(height, true, 0.0)?.speed / speed - 1.0) / MUZZLE_SPEED_SPREAD,
                );
            }
            Some(errors)
        };
        let unknown = |(index, value): (usize, &f64)| match index {
            0..6 => Unknown::new(*value, 10.0),
            _ => Unknown::new(*value, PHYSICS_SPREAD[index - 6]).at_least(0.0),
        };
        let unknowns: Vec<Unknown> = start.iter().enumerate().map(unknown).collect();
        let solution = least_squares(&unknowns, errors)?;
        let widths = self
            .speeds
            .iter()
            .map(|speed| across * across * along(*speed));
        let widths = widths.chain(PHYSICS_SPREAD.into_iter().take(start.len() - 6));
        let log_odds = log(prior) + solution.log_volume()
            - solution.squares() / 2.0
            - widths.map(log).sum::<f64>();
        Some(Account {
            noise,
            solution,
            prior,
            log_odds,
        })
    }

    /// How far from `centre` this account lets the shell pass that height, or `None` if it may
    /// never pass it. Following a flight back is far from linear, so each uncertainty is flown.
    pub fn reach(&self, account: &Account, centre: DVec3, is_rising: bool) -> Option<f64> {
        let values = &account.solution.values;
        let place = |change: &[f64], times: f64| {
            let changed: Vec<f64> = values
                .iter()
                .zip(change)
                .map(|(value, change)| value + times * change)
                .collect();
            Some(DVec3::from(
                self.shell(&changed)?
                    .crossing(centre.y, is_rising, 0.0)?
                    .position,
            ))
        };
        let middle = place(values, 0.0)?;
        // Heights that were cut short, rather than rounded, are all too low.
        let mut lift = vec![0.0; values.len()];
        lift[1] = self.place_error / RADIUS_DEVIATIONS;
        let mut squares = 0.0;
        for change in account.solution.deviations().chain([lift]) {
            let gap = |times: f64| Some(place(&change, times)?.distance_squared(middle));
            squares += gap(RADIUS_DEVIATIONS)?.max(gap(-RADIUS_DEVIATIONS)?);
        }
        Some(middle.distance(centre) + squares.sqrt())
    }
}

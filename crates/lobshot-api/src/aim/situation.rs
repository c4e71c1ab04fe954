//! One prepared gun fired again and again, as a binding does.

use lobshot::{Flight, MAX_MAGNITUDE, Moving, Obstacles, Random};

use super::{AimedShot, Aimer, Arcs};
use crate::shot::{Arc, Shot};
use crate::{Coordinates, Place, Result, Seconds, bail};

/// What may change from shot to shot without preparing the gun again. Each field means what it does
/// in an [`AimRequest`](super::AimRequest).
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Situation {
    /// The pivot.
    pub from: Option<Place>,
    /// A Minecraft player's feet, in place of `from`.
    pub player: Option<Place>,
    /// Whether that player is off the ground.
    pub airborne: bool,
    /// The shooter's velocity.
    pub shooter_velocity: Option<Coordinates>,
    /// How long from now the shot leaves.
    pub delay: Option<Seconds>,
    /// The target's velocity.
    pub target_velocity: Option<Coordinates>,
    /// The target's constant acceleration.
    pub target_acceleration: Option<Coordinates>,
    /// Asks for one arc only.
    pub arc: Option<Arc>,
    /// Chooses the aiming errors.
    pub seed: u64,
}

impl Aimer {
    /// The same gun in another situation, at a small part of the cost of [`Aimer::new`].
    pub fn in_situation(&self, situation: &Situation) -> Result<Self> {
        let mut request = self.request.clone();
        request.launcher.from = situation.from.clone();
        request.launcher.player = situation.player.clone();
        request.launcher.airborne = situation.airborne;
        request.launcher.shooter_velocity = situation.shooter_velocity;
        request.delay = situation.delay;
        request.target_velocity = situation.target_velocity;
        request.target_acceleration = situation.target_acceleration;
        request.arc = situation.arc;
        request.seed = situation.seed;
        Self::placed(
            request,
            self.resolved.clone(),
            self.gun.clone(),
            self.walls.clone(),
        )
    }

    /// The arcs to `place`. They lack their `arrival`, which for a non-linear rule takes longer
    /// than finding them; [`Aimer::flight`] gives it.
    pub fn aim_at(&self, place: &Place) -> Result<Arcs> {
        let target = self
            .target(place.point, None)
            .map_err(|error| error.within("target"))?;
        let outcomes = self.outcomes(&self.gun, target, &self.walls).into_iter();
        let mut arcs = self.describe(target, outcomes, Random::new(self.request.seed), false)?;
        arcs.warnings
            .extend(self.request.launcher.unused(&[], Some(place)));
        Ok(arcs)
    }

    /// The flight of a shot that this aimer found, up to its hit.
    pub fn flight(&self, shot: &AimedShot) -> Flight<'_> {
        self.gun.flight(self.shooter, shot.launch)
    }

    /// One arc (the low one, unless the request names another) to each position, with its velocity if
    /// it has one, through the library's batch path. No reasons are sought where there is no shot.
    /// An error begins with the number of its target, counted from `first_number`.
    pub fn aim_each(
        &self,
        targets: impl Iterator<Item = (Coordinates, Option<Coordinates>)>,
        first_number: usize,
    ) -> Result<impl Iterator<Item = Option<Shot>>> {
        let checked = |(number, (position, velocity))| {
            let target = self.target(position, velocity).and_then(within_limits);
            target.map_err(|error| error.within(format_args!("target {number}")))
        };
        let targets: Vec<Moving> = (first_number..)
            .zip(targets)
            .map(checked)
            .collect::<Result<_>>()?;
        let arc = self.request.arc.unwrap_or(Arc::Low).into();
        let mut shots = vec![None; targets.len()];
        if self.walls.is_empty() {
            self.gun
                .aim_arc_batch(self.shooter, &targets, arc, &mut shots)?;
        } else {
            let mut walls = Obstacles::of(0.0, &self.walls);
            for (shot, target) in shots.iter_mut().zip(targets) {
                *shot = self
                    .gun
                    .aim_around(self.shooter, target, &mut walls)
                    .arc(arc)
                    .ok();
            }
        }
        let describe = move |shot| {
            Shot::new(
                &self.resolved.game,
                arc,
                &self.gun.flight(self.shooter, shot),
            )
        };
        Ok(shots.into_iter().map(move |shot| shot.map(describe)))
    }
}

/// A batch gives no reasons, so it would pass such a target off as out of range.
pub(super) fn within_limits(target: Moving) -> Result<Moving> {
    for value in [target.position, target.velocity, target.acceleration].as_flattened() {
        if value.is_nan() || value.abs() > MAX_MAGNITUDE {
            bail!("{value:e} is not a finite number within the limit of {MAX_MAGNITUDE:e}");
        }
    }
    Ok(target)
}

//! One prepared gun fired again and again, as a binding does.

use lobshot::Random;

use super::{AimedShot, Aimer, Arcs, Arrival, TargetMotion};
use crate::shot::Arc;
use crate::{Coordinates, Place, Result, Seconds};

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
    /// How the target moves.
    pub motion: TargetMotion,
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
        request.motion.clone_from(&situation.motion);
        request.arc = situation.arc;
        request.seed = situation.seed;
        Self::placed(
            request,
            self.resolved.clone(),
            self.gun.clone(),
            self.scenery.clone(),
        )
    }

    /// The arcs to `place`. They lack their `arrival`, which for a non-linear rule takes longer
    /// than finding them; [`Aimer::arrival`] gives it.
    pub fn aim_at(&self, place: &Place) -> Result<Arcs> {
        let target = self
            .target(place.point, None)
            .map_err(|error| error.within("target"))?;
        let aimer = self.toward(place.point)?;
        let (target, random) = (&aimer.mark(target)?, Random::new(self.request.seed));
        let mut arcs = aimer.describe(target, &aimer.answer(target), random, false)?;
        arcs.warnings
            .extend(self.request.launcher.unused(&[], Some(place)));
        Ok(arcs)
    }

    /// The top and the end of a shot that this aimer found.
    pub fn arrival(&self, shot: &AimedShot) -> Arrival {
        self.arrival_of(shot.launch)
    }

    /// Its positions at the launch, after each step and at each bounce, and at the hit.
    pub fn positions(&self, shot: &AimedShot) -> impl Iterator<Item = [f64; 3]> + use<> {
        self.states(shot.launch)
            .into_iter()
            .map(|state| state.position)
    }
}

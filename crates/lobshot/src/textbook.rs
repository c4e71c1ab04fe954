//! What the vacuum formula would have done, to show beside the right answer.

use crate::flight::Flight;
use crate::games;
use crate::gun::Gun;
use crate::question::Question;
use crate::rule::Rule;
use crate::shooter::Shooter;
use crate::solve::GunSpec;
use crate::target::{Moving, Target};
use crate::vector::Vector;

/// The textbook's shot is followed for this many times as long as it was meant to take.
const FOLLOWED_FOR: f64 = 3.0;
/// A landing later than this many times its flight time belongs to a shot that was meant to hit on
/// its way up, which is not followed until it comes down.
const LATEST_LANDING: f64 = 1.5;

impl Rule {
    /// The textbook parabola with this rule's gravity and axes: no drag, wind, steps or lifetime.
    pub fn textbook(&self) -> Option<Self> {
        let game = self.game();
        let mut vacuum = games::vacuum().with_gravity(game.gravity).with_dt(game.dt);
        (vacuum.angles, vacuum.inherit) = (game.angles, game.inherit);
        vacuum.rule().ok()
    }
}

impl Gun {
    /// Answers `question` on the [textbook parabola](Rule::textbook), and fires that shot in the
    /// real game, where the question's obstacles stop it. Gives its flight, and how near it comes to
    /// the target. If the formula finds every arc blocked, it fires one all the same.
    pub fn textbook<'a>(
        &self,
        question: impl Into<Question<'a>>,
        shooter: impl Into<Shooter>,
        target: Moving,
    ) -> Option<(Flight<'_>, f64)> {
        let (shooter, rule) = (shooter.into(), self.rule().textbook()?);
        let spec = GunSpec {
            lifetime: rule.lifetime(),
            rule,
            kernel: None,
            ..self.spec.clone()
        };
        let (vacuum, mut question) = (Self { spec }, question.into().without_figures());
        let first = |question: Question| vacuum.aim_with(question, shooter, target).first().ok();
        let (clear, world) = (first(question.by_ref()), question.world.take());
        let shot = clear.or_else(|| first(question))?;

        let mut flight = self.flight(shooter, shot).until(FOLLOWED_FOR * shot.time);
        let target = target.after(shooter.delay);
        let mut approach = flight.closest_approach(target);
        let mut stopped = None;
        if let Some(touch) = world.and_then(|world| world.first_touch(&flight)) {
            // A target that lies on the ground is met in the same step as the ground.
            let step = self.rule().game().dt;
            if approach.miss > self.tolerance() || touch.time < approach.state.time - step {
                flight = flight.until(touch.time);
                approach = flight.closest_approach(target);
                stopped = Some(touch.time).filter(|time| *time < LATEST_LANDING * shot.time);
            }
        }
        let height = Vector::from(target.position_at(shot.time)).dot(self.rule().up());
        let landed = flight.landing(height).map(|state| state.time);
        let landed = landed.filter(|time| *time < LATEST_LANDING * shot.time);
        let end = landed.or(stopped).unwrap_or(0.0).max(approach.state.time);
        Some((flight.until(end), approach.miss))
    }
}

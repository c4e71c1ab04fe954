//! A request, prepared for any number of targets.

use std::sync::Arc as Shared;

use lobshot::{
    Aim, AimError, ArcKind, Flight, Gun, Moving, Obstacles, Question, Random, Refusal, Request,
    Shape, Shooter, SpeedCap,
};

use super::{AimAnswer, AimRequest, AimedShot, Arcs, Arrival, Scattered};
use crate::fly::height_of;
use crate::games::{GameSummary, Resolved};
use crate::rows::Dimensions;
use crate::shot::{Refused, Shot, rounded_up};
use crate::{Coordinates, Error, Result};

/// Each arc with its shot or refusal, or else the one reason why there is no arc.
pub(super) fn outcomes(
    aim: &Aim,
) -> impl Iterator<Item = (Option<ArcKind>, Result<lobshot::Shot, Refusal>)> {
    let arcs = aim.arcs().map(|(arc, shot)| (Some(arc), shot));
    arcs.chain(aim.refusal().map(|refusal| (None, Err(refusal))))
}

/// Everything of an [`AimRequest`] but its `to`, checked and ready to aim.
pub struct Aimer {
    pub(super) request: AimRequest,
    pub(super) resolved: Shared<Resolved>,
    pub(super) gun: Shared<Gun>,
    pub(super) shooter: Shooter,
    pub(super) walls: Shared<[Shape]>,
    /// The velocity and acceleration of a target that has none of its own.
    pub(super) motion: Moving,
    error: Option<AimError>,
}

impl Aimer {
    /// Checks the request and prepares its gun.
    pub fn new(request: &AimRequest) -> Result<Self> {
        let resolved = request.launcher.game.resolve()?;
        let gun = request.gun(&resolved)?;
        let mut walls = request.launcher.shapes(&resolved)?;
        if let Some(ground) = request.ground {
            let height =
                height_of(&resolved.game, ground).map_err(|error| error.within_field("ground"))?;
            walls.push(Shape::ground(resolved.game.angles.up, height));
        }
        Self::placed(request.clone(), resolved.into(), gun.into(), walls.into())
    }

    /// Gives a prepared gun the request's shooter, and its target's motion.
    pub(super) fn placed(
        request: AimRequest,
        resolved: Shared<Resolved>,
        gun: Shared<Gun>,
        walls: Shared<[Shape]>,
    ) -> Result<Self> {
        let delay = request.delay.map_or(0.0, |delay| resolved.time(delay));
        let shooter = request.launcher.shooter(&resolved)?.delayed(delay);
        let mut motion = Moving::default();
        if let Some(velocity) = request.target_velocity {
            motion.velocity = resolved
                .velocity(velocity)
                .map_err(|error| error.within_field("target_velocity"))?;
        }
        if let Some(acceleration) = request.target_acceleration {
            let acceleration = resolved.acceleration(acceleration);
            motion.acceleration =
                acceleration.map_err(|error| error.within_field("target_acceleration"))?;
        }
        let error = AimError {
            angle_deg: request.aim_error.unwrap_or(0.0),
            speed_share: request.speed_error.unwrap_or(0.0),
        };
        error.check()?;
        let aimer = Self {
            walls,
            error: request.aim_error.or(request.speed_error).map(|_| error),
            request,
            resolved,
            gun,
            shooter,
            motion,
        };
        // A bad shooter or top speed would otherwise make every row of a list bad.
        let nothing: &[Moving] = &[];
        aimer
            .gun
            .aim_each(aimer.question(), shooter, nothing, |_, _| ())?;
        Ok(aimer)
    }

    /// What is assumed about the game.
    pub fn game(&self) -> GameSummary {
        self.resolved.summary()
    }

    /// How many coordinates the targets have: two in a 2D game, or if the shooter has only two.
    pub fn dimensions(&self) -> Dimensions {
        let flat = self.resolved.game.flat
            || self
                .request
                .launcher
                .from
                .as_ref()
                .is_some_and(|from| from.point.flat);
        if flat {
            Dimensions::Two
        } else {
            Dimensions::Three
        }
    }

    /// Whether shots carry an aiming error.
    pub fn scatters(&self) -> bool {
        self.error.is_some()
    }

    pub(super) fn target(
        &self,
        position: Coordinates,
        velocity: Option<Coordinates>,
    ) -> Result<Moving> {
        if self.dimensions() == Dimensions::Three {
            position.point()?;
        }
        let velocity = velocity
            .map(|velocity| self.resolved.velocity(velocity))
            .transpose()?;
        Ok(Moving {
            position: self.resolved.place(position)?,
            velocity: velocity.unwrap_or(self.motion.velocity),
            ..self.motion
        })
    }

    /// The target in the request's `to`.
    pub(super) fn own_target(&self) -> Result<Moving> {
        let missing = || Error::new("give a target in `to`").in_field("to");
        let target = self.target(self.request.to.as_ref().ok_or_else(missing)?.point, None);
        target.map_err(|error| error.within_field("to"))
    }

    pub(super) fn aim(&self, target: Moving) -> Result<AimAnswer> {
        let aim = self.answer(target);
        let random = Random::new(self.request.seed);
        let mut arcs = self.describe(target, &aim, random, true)?;
        arcs.warnings
            .extend(self.request.launcher.unused(&[], self.request.to.as_ref()));
        Ok(AimAnswer {
            arcs,
            target: target.position,
            game: self.game(),
            drawing: self.request.drawing.then(|| self.draw(target, &aim)),
        })
    }

    /// Where obstacles stop every arc of a fixed speed, adds the least speed that clears them.
    fn advise_if_blocked(&self, target: Moving, arcs: &mut Arcs) {
        let is_fixed = matches!(self.gun.request(), Request::Speed(_));
        let mut refused = arcs.refused.iter_mut().rev();
        let last = refused.find(|refused| refused.blocked_at.is_some());
        let Some(last) = last.filter(|_| is_fixed && arcs.shots.is_empty()) else {
            return;
        };
        let hit = |request| {
            let walls = &mut Obstacles::of(0.0, &self.walls);
            let question = self.asking(request).without_figures().around(walls);
            self.gun
                .aim_with(question, self.shooter, target)
                .first()
                .ok()
        };
        let speed = |shot| self.gun.flight(self.shooter, shot).muzzle_speed();
        let least = hit(Request::LeastSpeed).map(speed);
        // It must still clear them as it is printed.
        if let Some(least) = least.filter(|least| hit(Request::Speed(rounded_up(*least))).is_some())
        {
            let speed = self.resolved.units.speed(rounded_up(least));
            last.message.extend(["; ", &speed, " gets past"]);
            last.speed_needed = Some(least);
        }
    }

    /// The request as the library's question, without its walls.
    pub(super) fn question<'a>(&self) -> Question<'a> {
        self.asking(self.gun.request())
    }

    fn asking<'a>(&self, request: Request) -> Question<'a> {
        let mut question = Question::from(request);
        if let Some(arc) = self.request.arc {
            question = question.arc(arc.into());
        }
        if let Some(speed) = self.request.max_speed {
            question = question.max_speed(speed.speed(self.resolved.game.seconds_per_time_unit));
        }
        question
    }

    /// Gives `ask` the whole question, walls included.
    pub(super) fn ask<T>(&self, ask: impl FnOnce(Question) -> T) -> T {
        match self.walls.is_empty() {
            true => ask(self.question()),
            false => ask(self.question().around(&mut Obstacles::of(0.0, &self.walls))),
        }
    }

    pub(super) fn answer(&self, target: Moving) -> Aim {
        self.ask(|question| self.gun.aim_with(question, self.shooter, target))
    }

    pub(super) fn describe(
        &self,
        target: Moving,
        aim: &Aim,
        random: Random,
        in_full: bool,
    ) -> Result<Arcs> {
        let (game, units) = (&self.resolved.game, &self.resolved.units);
        let mut arcs = Arcs::default();
        let mut capped = self.launches_above_cap();
        for outcome in outcomes(aim) {
            match outcome {
                (_, Err(Refusal::Invalid(error))) => return Err(error.into()),
                (arc, Err(refusal)) => arcs.refused.push(Refused::new(arc, refusal, units)),
                (arc, Ok(shot)) => {
                    let (arc, flight) = (
                        arc.unwrap_or(ArcKind::Low),
                        self.gun.flight(self.shooter, shot),
                    );
                    capped = capped || flight.is_capped();
                    let scattered = self.scatter(shot, target, random.clone());
                    arcs.shots.push(AimedShot {
                        shot: Shot::new(game, arc, &flight),
                        speed: flight.muzzle_speed(),
                        arrival: in_full.then(|| Arrival::from(&flight)),
                        launch: shot,
                        scattered: scattered.map(|(flight, miss)| Scattered {
                            shot: Shot::new(game, arc, &flight),
                            speed: flight.muzzle_speed(),
                            miss,
                        }),
                    });
                }
            }
        }
        self.advise_if_blocked(target, &mut arcs);
        if capped {
            arcs.warnings.extend(units.cap_warning(game));
        }
        Ok(arcs)
    }

    fn launches_above_cap(&self) -> bool {
        match (self.gun.request(), self.resolved.game.speed_cap) {
            (Request::Speed(speed), Some(SpeedCap::Length(cap))) => speed > cap,
            _ => false,
        }
    }

    /// The flight of `shot` with the aiming error, up to its closest approach, and the miss there.
    pub(super) fn scatter(
        &self,
        shot: lobshot::Shot,
        target: Moving,
        mut random: Random,
    ) -> Option<(Flight<'_>, f64)> {
        let spoiled = self
            .gun
            .scatter(self.shooter, shot, self.error?, &mut random)
            .ok()?;
        let flight = self
            .gun
            .flight(self.shooter, spoiled)
            .until(3.0 * shot.time());
        let approach = flight.closest_approach(target.after(self.shooter.delay));
        Some((flight.until(approach.state.time), approach.miss))
    }
}

//! A request, prepared for any number of targets.

use std::borrow::Cow;
use std::sync::Arc as Shared;

use lobshot::{
    Aim, AimError, ArcKind, Flight, Gun, Moving, Question, Random, Refusal, Request, Shape,
    Shooter, SpeedCap, State,
};

use super::mark::{Mark, ledge};
use super::{AimAnswer, AimRequest, AimedShot, Arcs, Arrival, Scattered};
use crate::fly::height_of;
use crate::games::{GameSummary, Resolved};
use crate::rows::Dimensions;
use crate::scenery::Scenery;
use crate::shot::{Refused, Shot, rounded_up};
use crate::{Coordinates, Error, Pasted, Result, bail};

/// Each arc with its shot or refusal, or else the one reason why there is no arc.
pub(super) fn outcomes(
    aim: &Aim,
) -> impl Iterator<Item = (Option<ArcKind>, Result<lobshot::Shot, Refusal>)> {
    let arcs = aim.arcs().map(|(arc, shot)| (Some(arc), shot));
    arcs.chain(aim.refusal().map(|refusal| (None, Err(refusal))))
}

/// Everything of an [`AimRequest`] but its `to`, checked and ready to aim.
#[derive(Clone)]
pub struct Aimer {
    pub(super) request: AimRequest,
    pub(super) resolved: Shared<Resolved>,
    pub(super) gun: Shared<Gun>,
    pub(super) shooter: Shooter,
    pub(super) scenery: Shared<Scenery>,
    /// The velocity and acceleration of a target that has none of its own.
    pub(super) motion: Moving,
    pub(super) error: Option<AimError>,
}

impl Aimer {
    /// Checks the request and prepares its gun.
    pub fn new(request: &AimRequest) -> Result<Self> {
        let resolved = request.launcher.game.resolve()?;
        let gun = request.gun(&resolved)?;
        let mut scenery = request.launcher.scenery(&resolved)?;
        if let Some(ground) = request.ground {
            let height =
                height_of(&resolved.game, ground).map_err(|error| error.within_field("ground"))?;
            scenery
                .shapes
                .push(Shape::ground(resolved.game.angles.up, height));
        }
        // The request is copied for each new situation, and the scenery has the heights.
        let mut request = request.clone();
        request.launcher.terrain = None;
        Self::placed(request, resolved.into(), gun.into(), scenery.into())
    }

    /// Gives a prepared gun the request's shooter, and its target's motion.
    pub(super) fn placed(
        request: AimRequest,
        resolved: Shared<Resolved>,
        gun: Shared<Gun>,
        mut scenery: Shared<Scenery>,
    ) -> Result<Self> {
        let delay = request.delay.map_or(0.0, |delay| resolved.time(delay));
        let shooter = request.launcher.shooter(&resolved)?.delayed(delay);
        if let Some(site) = request
            .launcher
            .site(&resolved, shooter, request.to.as_ref())?
        {
            Shared::make_mut(&mut scenery).site = Some(site);
        }
        let mut motion = Moving::default();
        if let Some(velocity) = request.motion.target_velocity {
            motion.velocity = resolved
                .velocity(velocity)
                .map_err(|error| error.within_field("target_velocity"))?;
        }
        if let Some(acceleration) = request.motion.target_acceleration {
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
            scenery,
            error: request.aim_error.or(request.speed_error).map(|_| error),
            request,
            resolved,
            gun,
            shooter,
            motion,
        };
        // A bad shooter or top speed would otherwise make every row of a list bad.
        let nothing: &[Moving] = &[];
        if aimer.scenery.bounce.is_some() {
            if aimer.request.onto {
                bail!(
                    "`onto` takes no bounces; give the ledge as a wall, and ask for `from_above`"
                );
            } else if aimer.scenery.shapes.is_empty() {
                bail!("a shot that bounces needs a `ground`, a wall or terrain to bounce off");
            } else if aimer.scatters() || aimer.odds()?.is_some() {
                bail!("a shot that bounces takes no error of aim, and has no chance of a hit");
            }
        }
        aimer.odds()?;
        aimer.ask(|question| aimer.gun.aim_each(question, shooter, nothing, |_, _| ()))?;
        Ok(aimer)
    }

    /// What is assumed about the game.
    pub fn game(&self) -> GameSummary {
        self.resolved.summary()
    }

    /// How many coordinates the targets have: two in a 2D game, or if the shooter has only two. In
    /// a world they may be X and Z.
    pub fn dimensions(&self) -> Dimensions {
        if self.scenery.site.is_some() {
            return Dimensions::Either;
        }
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

    /// `place` itself or, if it is X and Z in a world, the middle of the top of the ground there.
    pub fn grounded(&self, place: Coordinates) -> Result<Coordinates> {
        let (Some(site), Some(_)) = (&self.scenery.site, place.column()) else {
            return Ok(place);
        };
        let mut ground = Coordinates::from(site.grounded(place)?.block_centre()?);
        // A ledge is named by its block, or by the feet on it.
        ground.pasted = self.request.onto.then_some(Pasted::Feet);
        Ok(ground)
    }

    pub(super) fn target(
        &self,
        position: Coordinates,
        velocity: Option<Coordinates>,
    ) -> Result<Moving> {
        let position = self.grounded(position)?;
        if self.dimensions() != Dimensions::Two {
            position.point()?;
        }
        let velocity = velocity
            .map(|velocity| self.resolved.velocity(velocity))
            .transpose()?;
        Ok(Moving {
            position: match self.request.onto {
                true => ledge(&self.resolved, position)?.0,
                false => self.resolved.place(position)?,
            },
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

    /// Whether the target's course is more than a velocity and an acceleration.
    pub(super) fn has_own_course(&self) -> bool {
        let motion = &self.request.motion;
        let is_routed = motion.target_speed.is_some() || motion.route_end.is_some();
        is_routed || !motion.waypoints.is_empty() || motion.target_flies
    }

    /// This aimer, with the block that it lands on among its obstacles, or the block that it is to
    /// hit no longer in its way.
    pub(super) fn toward(&self, place: Coordinates) -> Result<Cow<'_, Self>> {
        let (mut aimer, place) = (Cow::Borrowed(self), self.grounded(place)?);
        if let Some(site) = self.scenery.site.as_ref().filter(|_| !self.request.onto)
            && site.is_solid_at(self.resolved.place(place)?)
        {
            Shared::make_mut(&mut aimer.to_mut().scenery).is_buried = true;
        }
        if self.request.onto
            && let (_, Some(block)) = ledge(&self.resolved, place)?
        {
            Shared::make_mut(&mut aimer.to_mut().scenery)
                .shapes
                .push(block);
        }
        Ok(aimer)
    }

    /// Aims at the request's `to`.
    pub(super) fn aim(&self) -> Result<AimAnswer> {
        let now = self.own_target()?;
        let place = self
            .request
            .to
            .as_ref()
            .map(|to| to.point)
            .unwrap_or_default();
        self.toward(place)?.aim_at_own(now)
    }

    fn aim_at_own(&self, now: Moving) -> Result<AimAnswer> {
        let target = &self.mark(now)?;
        let aim = self.answer(target);
        let random = Random::new(self.request.seed);
        let mut arcs = self.describe(target, &aim, random, true)?;
        arcs.warnings
            .extend(self.request.launcher.unused(&[], self.request.to.as_ref()));
        Ok(AimAnswer {
            arcs,
            target: now.position,
            game: self.game(),
            drawing: self.request.drawing.then(|| self.draw(target, &aim)),
        })
    }

    /// Where obstacles stop every arc of a fixed speed, adds the least speed that clears them.
    fn advise_if_blocked(&self, target: &Mark, arcs: &mut Arcs) {
        let is_fixed = matches!(self.gun.request(), Request::Speed(_));
        let mut refused = arcs.refused.iter_mut().rev();
        let last = refused.find(|refused| refused.blocked_at.is_some());
        let Some(last) =
            last.filter(|_| is_fixed && arcs.shots.is_empty() && self.scenery.bounce.is_none())
        else {
            return;
        };
        let hit = |request| {
            let walls = &mut self.scenery.obstacles();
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

    /// The request as the library's question, without its obstacles and bounces.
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
        if self.request.from_above || self.request.onto {
            question = question.from_above();
        }
        question
    }

    /// Gives `ask` the whole question.
    pub(super) fn ask<T>(&self, ask: impl FnOnce(Question) -> T) -> T {
        if self.scenery.shapes.is_empty() && self.scenery.site.is_none() {
            return ask(self.question());
        }
        let mut obstacles = self.scenery.obstacles();
        let question = self.question().around(&mut obstacles);
        ask(match self.scenery.bounce {
            Some(bounce) if self.request.launcher.until_rest => question.coming_to_rest(bounce),
            Some(bounce) => question.after_bounces(bounce),
            None => question,
        })
    }

    /// The projectile at the launch, after each step and at each bounce, and at the hit.
    pub(super) fn states(&self, shot: lobshot::Shot) -> Vec<State> {
        let flight = self.gun.flight(self.shooter, shot);
        let Some(bounce) = self.scenery.bounce else {
            return flight.points().collect();
        };
        let mut obstacles = self.scenery.obstacles();
        let points = flight.until(shot.time()).preview(&mut obstacles, bounce);
        points.map(|point| point.state).collect()
    }

    pub(super) fn arrival_of(&self, shot: lobshot::Shot) -> Arrival {
        if self.scenery.bounce.is_none() {
            return Arrival::from(&self.gun.flight(self.shooter, shot));
        }
        let states = self.states(shot);
        let last = states[states.len() - 1];
        Arrival {
            apex: crate::drawing::highest(&self.resolved.game, &states).position,
            impact: last.position,
            impact_velocity: last.velocity,
        }
    }

    fn hit_chance(&self, flight: &Flight, target: &Mark) -> Result<Option<f64>> {
        let Some((body, spread)) = self.odds()? else {
            return Ok(None);
        };
        let (target, obstacles) = (
            Mark::Later(target, self.shooter.delay),
            &mut self.scenery.obstacles(),
        );
        Ok(Some(
            flight.hit_chance_around(spread, target, &body, obstacles)?,
        ))
    }

    pub(super) fn answer(&self, target: &Mark) -> Aim {
        self.ask(|question| self.gun.aim_with(question, self.shooter, target))
    }

    pub(super) fn describe(
        &self,
        target: &Mark,
        aim: &Aim,
        random: Random,
        in_full: bool,
    ) -> Result<Arcs> {
        let (game, units) = (&self.resolved.game, &self.resolved.units);
        let mut arcs = Arcs::default();
        arcs.shots.reserve_exact(aim.arcs().count());
        let (mut capped, site) = (self.launches_above_cap(), self.scenery.site.as_ref());
        for outcome in outcomes(aim) {
            match outcome {
                (_, Err(Refusal::Invalid(error))) => return Err(error.into()),
                (arc, Err(Refusal::Blocked { point, .. }))
                    if let Some(gap) = site.and_then(|site| site.gap_at(point)) =>
                {
                    arcs.refused.push(Refused::unknown(arc, point, gap));
                }
                (arc, Err(refusal)) => arcs.refused.push(Refused::new(arc, refusal, units)),
                (arc, Ok(shot)) => {
                    let (arc, flight) = (
                        arc.unwrap_or(ArcKind::Low),
                        self.gun.flight(self.shooter, shot),
                    );
                    capped = capped || flight.is_capped();
                    let fluid = site.and_then(|site| site.fluid_warning(&flight));
                    arcs.warnings
                        .extend(fluid.map(|what| format!("the {arc} arc {what}")));
                    let scattered = self.scatter(shot, target, random.clone());
                    arcs.shots.push(AimedShot {
                        shot: Shot::new(game, arc, &flight),
                        speed: flight.muzzle_speed(),
                        arrival: in_full.then(|| self.arrival_of(shot)),
                        hit_chance: self.hit_chance(&flight, target)?,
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
        target: &Mark,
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
        let approach = flight.closest_approach(Mark::Later(target, self.shooter.delay));
        Some((flight.until(approach.state.time), approach.miss))
    }
}

//! The picture of an aim.

use lobshot::{Aim, ArcKind, Flight, Moving, Random, Refusal, Target};

use super::Aimer;
use super::aimer::outcomes;
use super::mark::Mark;
use crate::drawing::{Drawing, Path, PathKind};
use crate::numbers::fixed;

impl Aimer {
    pub(super) fn draw(&self, target: &Mark, aim: &Aim) -> Drawing {
        let first_time = aim.first().map_or(0.0, |shot| shot.time());
        let pivot =
            Moving::new(self.shooter.pivot, self.shooter.velocity).position_at(self.shooter.delay);
        let first_hit = target.position_at(self.shooter.delay + first_time);
        let mut drawing = Drawing::new(&self.resolved.game, pivot, first_hit);
        for (index, outcome) in outcomes(aim).enumerate() {
            match outcome {
                (Some(arc), Ok(shot)) if self.scenery.bounce.is_some() => {
                    let (game, label) = (&self.resolved.game, format!("{arc} arc"));
                    drawing.paths.push(Path::through(
                        PathKind::Shot,
                        label,
                        game,
                        &self.states(shot),
                    ));
                }
                (_, Err(_)) if self.scenery.bounce.is_some() => {}
                (Some(arc), Ok(shot)) => drawing
                    .paths
                    .extend(self.hit(arc, shot, target).into_iter().flatten()),
                (Some(arc), Err(refusal)) => {
                    if let Some(shot) = aim.needed_shot(index) {
                        let flight = self.gun.flight(self.shooter, shot);
                        drawing.paths.push(self.forbidden(arc, refusal, flight));
                    }
                }
                (None, _) => drawing.paths.extend(self.nearest(target)),
            }
        }
        let seconds = drawing
            .paths
            .iter()
            .map(|path| path.seconds)
            .fold(0.0, f64::max);
        drawing.add_target(
            target,
            self.shooter.delay + seconds / self.resolved.game.seconds_per_time_unit,
        );
        let is_direct = self.scenery.bounce.is_none();
        if let Some(steady) = target.motion().filter(|_| is_direct) {
            self.add_textbook(steady, &mut drawing);
        }
        if is_direct && !self.request.skip_reach {
            drawing.add_reach(&self.gun, self.shooter);
        }
        drawing.add_walls(&self.scenery.shapes);
        drawing.add_land(self.scenery.site.as_ref());
        drawing
    }

    fn path(&self, kind: PathKind, name: &str, flight: &Flight, miss: Option<f64>) -> Path {
        let game = &self.resolved.game;
        let pitch = fixed(game.angles.heading(flight.direction()).pitch_deg, 2);
        let misses = miss.map(|miss| format!(", misses by {}", self.resolved.units.distance(miss)));
        let label = format!("{name}, pitch {pitch}°{}", misses.unwrap_or_default());
        Path {
            miss,
            ..Path::new(kind, label, game, flight)
        }
    }

    fn hit(&self, arc: ArcKind, shot: lobshot::Shot, target: &Mark) -> [Option<Path>; 2] {
        let flight = self.gun.flight(self.shooter, shot);
        let scattered = self.scatter(shot, target, Random::new(self.request.seed));
        [
            Some(self.path(PathKind::Shot, &format!("{arc} arc"), &flight, None)),
            scattered.map(|(flight, miss)| {
                self.path(PathKind::Scattered, "with error", &flight, Some(miss))
            }),
        ]
    }

    /// The flight of a refused arc, up to where it is stopped.
    fn forbidden(&self, arc: ArcKind, refusal: Refusal, flight: Flight) -> Path {
        let (end, why) = match refusal {
            Refusal::Blocked { time, .. } => (time, "blocked"),
            Refusal::Expires { lifetime, .. } => (lifetime, "expires"),
            Refusal::NotFromAbove { .. } => (flight.duration(), "not from above"),
            _ => (flight.duration(), "beyond the limits"),
        };
        let name = format!("{arc} arc ({why})");
        self.path(PathKind::Refused, &name, &flight.until(end), None)
    }

    fn nearest(&self, target: &Mark) -> Option<Path> {
        let nearest = self
            .ask(|question| self.gun.nearest_with(question, self.shooter, target))
            .ok()?;
        let flight = self.gun.flight(self.shooter, nearest.shot);
        Some(self.path(
            PathKind::Nearest,
            "nearest shot",
            &flight,
            Some(nearest.miss),
        ))
    }

    fn add_textbook(&self, target: Moving, drawing: &mut Drawing) {
        match self.ask(|question| self.gun.textbook(question, self.shooter, target)) {
            Some((flight, miss)) if miss > self.gun.tolerance() => {
                let path = self.path(PathKind::Textbook, "textbook formula", &flight, Some(miss));
                drawing.paths.push(path);
            }
            shot => drawing.textbook_hits = shot.is_some(),
        }
    }
}

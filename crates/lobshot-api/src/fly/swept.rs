//! Follows a projectile that has a radius, meets terrain or bounces.

use glam::DVec3;
use lobshot::{Flight, PreviewPoint, Shape, State};

use super::{Course, Ending, Firing, Flown, MAX_POINTS, Moment, height_of};
use crate::Result;
use crate::drawing::{Drawing, Path, PathKind};
use crate::scenery::Scenery;

/// How long a shot is followed if no time is given, in seconds.
const LONGEST_SECONDS: f64 = 60.0;

impl Firing<'_> {
    /// Like [`Firing::follow`], with the ground as one more obstacle. Terrain takes the place of the
    /// default ground.
    pub(super) fn sweep(
        &self,
        course: &Course,
        mut scenery: Scenery,
        has_terrain: bool,
    ) -> Result<Flown> {
        let game = self.gun.rule().game();
        let (up, asked) = (game.angles.up, self.asked_time(course)?);
        match course.ground {
            Some(given) => scenery
                .shapes
                .push(Shape::ground(up, height_of(game, given)?)),
            None if has_terrain || asked.is_some() => {}
            None => scenery.shapes.push(Shape::ground(up, self.ground)),
        }
        let flight = self
            .launch()?
            .until(asked.unwrap_or(LONGEST_SECONDS / game.seconds_per_time_unit));
        let bounce = scenery.bounce.unwrap_or_default();
        let points: Vec<PreviewPoint> = flight.preview(&mut scenery.obstacles(), bounce).collect();
        let last = points[points.len() - 1];
        let ending = match last.contact_normal {
            Some(normal) if DVec3::from(normal).dot(up.into()) > 0.0 => Ending::Lands,
            Some(_) => Ending::Blocked,
            None if game
                .lifetime
                .is_some_and(|lifetime| last.state.time >= lifetime) =>
            {
                Ending::Expires
            }
            None => Ending::Flying,
        };
        let states: Vec<State> = points.iter().map(|point| point.state).collect();
        let stride = course.every.unwrap_or(1).max(points.len() / MAX_POINTS + 1);
        let is_kept = |(index, point): &(usize, &PreviewPoint)| {
            index % stride == 0 || point.contact_normal.is_some() || index + 1 == points.len()
        };
        let kept = points.iter().enumerate().filter(is_kept);
        let flown = flight.until(last.state.time);
        Ok(Flown {
            ending,
            end: Moment::new(game, last.state),
            range: self.level_distance(self.shooter.pivot, last.state.position),
            apex: Moment::new(game, crate::drawing::highest(game, &states)),
            path: kept
                .map(|(_, point)| Moment::new(game, point.state))
                .collect(),
            capped: flown.is_capped(),
            warnings: self.warnings(&flown, ending, course),
            drawing: course.drawing.then(|| self.draw_states(&flight, &states)),
        })
    }

    fn draw_states(&self, flight: &Flight, states: &[State]) -> Drawing {
        let (game, pivot) = (self.gun.rule().game(), self.shooter.pivot);
        let toward = DVec3::from(pivot) + DVec3::from(flight.direction());
        let mut drawing = Drawing::new(game, pivot, toward.into());
        drawing
            .paths
            .push(Path::through(PathKind::Shot, "flight", game, states));
        drawing.add_walls(&self.walls);
        drawing
    }
}

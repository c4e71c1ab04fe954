//! The reverse of aiming: angles in, and out come the path and where it ends.

mod swept;

use glam::DVec3;
use lobshot::{Bounce, Flight, Game, Gun, Heading, Obstacles, Request, Shape, Shooter, State};
use lobshot_cannons::{Fluids, Matter};
use serde::{Deserialize, Serialize};

use crate::drawing::{Drawing, Path, PathKind};
use crate::games::{GameSummary, Resolved};
#[cfg(feature = "clap")]
use crate::numbers::number;
use crate::numbers::{finite, short, short_vector};
use crate::orbit::Orbit;
use crate::shot::Units;
use crate::world::Site;
use crate::{Angles, Coordinates, Detail, Error, Launcher, Result, Seconds, bail};

/// The most points of a path. A longer one keeps every second step, every third, and so on.
pub const MAX_POINTS: usize = 20_000;

/// How long a shot that never lands is followed, in seconds.
const OPEN_SECONDS: f64 = 10.0;
/// A shot that falls below this y has left every Minecraft world.
const VOID: f64 = -2048.0;

/// A launch to be followed. Give `pitch`, `angle` or `velocity`, or a `player` from F3+C, whose
/// own angles then serve.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), command(about = None, long_about = None))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schema", schemars(extend("required" = ["game"])))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct FlyRequest {
    /// The game, the shooter and the walls. In JSON its fields stand beside the others.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", arg(skip))]
    pub launcher: Launcher,
    /// The pitch in degrees, in the game's own convention.
    #[cfg_attr(feature = "clap", arg(long, value_name = "DEG", value_parser = number))]
    pub pitch: Option<f64>,
    /// The elevation in degrees above level, in place of the pitch.
    #[cfg_attr(feature = "clap", arg(long, value_name = "DEG", value_parser = number, conflicts_with = "pitch"))]
    pub angle: Option<f64>,
    /// The yaw in degrees, in the game's own convention. 0 by default.
    #[cfg_attr(feature = "clap", arg(long, value_name = "DEG", value_parser = number))]
    pub yaw: Option<f64>,
    /// The gun's own launch velocity, in place of the angles and the speed.
    #[cfg_attr(feature = "clap", arg(long, value_name = "X,Y,Z", conflicts_with_all = ["pitch", "angle", "yaw", "speed"]))]
    pub velocity: Option<Coordinates>,
    /// How far to follow it. In JSON its fields stand beside the others.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub course: Course,
}

/// How far a flight is followed, and in what detail.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), command(about = None, long_about = None))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default)]
#[non_exhaustive]
pub struct Course {
    /// The ground's coordinate on the vertical axis. By default it is the shooter's, and with a
    /// time or a world there is none.
    #[cfg_attr(feature = "clap", arg(long, value_name = "Y", value_parser = number))]
    pub ground: Option<f64>,
    /// Ends the flight this long after the shot. 40t means ticks.
    #[cfg_attr(
        feature = "clap",
        arg(long, value_name = "SECONDS", visible_alias = "at")
    )]
    pub time: Option<Seconds>,
    /// Keeps one step in this many for the path.
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", value_parser = clap::builder::RangedU64ValueParser::<usize>::from(1..)))]
    pub every: Option<usize>,
    /// Asks for what a picture needs.
    #[cfg_attr(feature = "clap", arg(skip))]
    pub drawing: bool,
    /// Leaves the limit of reach out of the picture, which saves most of its cost.
    #[cfg_attr(feature = "clap", arg(skip))]
    pub skip_reach: bool,
    /// Adds to the picture where the vacuum formula says that the shot lands, if that differs.
    #[cfg_attr(feature = "clap", arg(skip))]
    pub textbook: bool,
}

/// A projectile at one moment.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Moment {
    /// The time since the shot.
    pub seconds: f64,
    /// The same time in the game's steps.
    pub ticks: f64,
    /// Where it is.
    pub position: [f64; 3],
    /// Its velocity, in the game's units.
    pub velocity: [f64; 3],
    /// The size of that velocity.
    pub speed: f64,
    /// The direction of travel, in degrees above level.
    pub elevation: f64,
    /// The direction of travel, in the game's yaw.
    pub yaw: f64,
}

impl Moment {
    fn new(game: &Game, state: State) -> Self {
        Self {
            seconds: state.time * game.seconds_per_time_unit,
            ticks: state.time / game.dt,
            position: state.position,
            velocity: state.velocity,
            speed: DVec3::from(state.velocity).length(),
            elevation: game.angles.elevation_deg(state.velocity),
            yaw: game.angles.heading(state.velocity).yaw_deg,
        }
    }
}

/// Why a flight ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Ending {
    /// It comes down on the ground.
    Lands,
    /// It hits a wall, a planet, or the side or the underside of a block.
    Blocked,
    /// It reaches land that the world's files do not tell.
    Unknown,
    /// The game removes it.
    Expires,
    /// It is still in the air, at the time that was asked for or when it is no longer followed.
    Flying,
}

/// Where a shot goes.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Flown {
    /// Why the flight ends.
    pub ending: Ending,
    /// The projectile at the end: the landing, or the time that was asked for.
    pub end: Moment,
    /// The level distance from the pivot to there.
    pub range: f64,
    /// The projectile at its highest.
    pub apex: Moment,
    /// The projectile at the launch, after each step that is kept, and at the end.
    pub path: Vec<Moment>,
    /// Whether the game's speed cap slows it.
    pub capped: bool,
    /// What the user should know.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
    /// The picture, if the request asked for one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub drawing: Option<Drawing>,
}

/// The answer to a [`FlyRequest`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct FlyAnswer {
    /// Where the shot goes. In JSON its fields stand at the top.
    #[serde(flatten)]
    pub flown: Flown,
    /// Where a shot that is still flying round a lone planet is heading, if that can be told.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub orbit: Option<Orbit>,
    /// What was assumed about the game.
    pub game: GameSummary,
}

/// Follows the launch.
pub fn fly(request: &FlyRequest) -> Result<FlyAnswer> {
    let launcher = &request.launcher;
    let resolved = launcher.game.resolve()?;
    let (direction, speed) = request.launch(&resolved)?;
    let is_at_rest = speed == 0.0 && launcher.barrel.is_none();
    let gun = Gun::builder(resolved.game.clone())
        .request(if is_at_rest {
            Request::LeastSpeed
        } else {
            Request::Speed(speed)
        })
        .barrel(launcher.barrel.unwrap_or(0.0))
        .build()?;
    let shooter = launcher.shooter(&resolved)?;
    let feet = launcher
        .player
        .as_ref()
        .and(resolved.game.spawn_height)
        .unwrap_or(0.0);
    let scenery = launcher.scenery(&resolved)?;
    let firing = Firing {
        gun: &gun,
        shooter,
        direction,
        ground: DVec3::from(shooter.pivot).dot(resolved.game.angles.up.into()) - feet,
        walls: scenery.shapes.clone(),
        site: launcher.site(&resolved, shooter, None)?,
        units: &resolved.units,
    };
    let has_terrain = launcher.terrain.is_some();
    let mut flown = match has_terrain || scenery.radius > 0.0 || scenery.bounce.is_some() {
        true => firing.sweep(&request.course, scenery, has_terrain)?,
        false => firing.follow(&request.course)?,
    };
    let is_pointed = request.yaw.is_some() && request.pitch.or(request.angle).is_some();
    let uses_view = request.view().is_some() && !is_pointed;
    flown
        .warnings
        .extend(launcher.unused(uses_view.then_some(Detail::Angles).as_slice(), None));
    let orbit = match (&launcher.game.attractors[..], flown.ending) {
        ([planet], Ending::Flying) => {
            let time = flown.end.seconds / resolved.game.seconds_per_time_unit;
            Orbit::of(firing.launch()?.until(time), planet, &resolved)?
        }
        _ => None,
    };
    Ok(FlyAnswer {
        orbit,
        flown,
        game: resolved.summary(),
    })
}

impl FlyRequest {
    /// Where the player looked, which serves for each angle that is not given.
    fn view(&self) -> Option<Angles> {
        self.launcher
            .player
            .as_ref()?
            .angles
            .filter(|_| self.velocity.is_none())
    }

    /// The barrel's direction, and the speed along it.
    fn launch(&self, resolved: &Resolved) -> Result<([f64; 3], f64)> {
        let (game, view) = (&resolved.game, self.view());
        let yaw_deg = finite(self.yaw.or(view.map(|view| view.yaw)).unwrap_or(0.0))?;
        let seen = view.filter(|_| self.angle.is_none()).map(|view| view.pitch);
        let mut angles = game.angles;
        let pitch_deg = match (self.pitch.or(seen), self.angle, self.velocity) {
            (Some(pitch), None, None) => pitch,
            (None, Some(elevation), None) => {
                (angles.pitch_down, angles.throw_lift_deg) = (false, 0.0);
                elevation
            }
            (None, None, Some(velocity)) if self.yaw.is_none() && self.launcher.speed.is_none() => {
                let velocity = resolved
                    .velocity(velocity)
                    .map_err(|error| error.within_field("velocity"))?;
                return Ok((velocity, DVec3::from(velocity).length()));
            }
            _ => bail!("give a pitch or an angle, or else a velocity alone"),
        };
        let mut direction = angles.direction(heading(pitch_deg, yaw_deg).map_err(|error| {
            error.in_field(if self.pitch.is_some() {
                "pitch"
            } else {
                "angle"
            })
        })?);
        if game.flat {
            if direction[2].abs() > 1e-9 {
                bail!(
                    "a yaw of {yaw_deg}° leaves the plane of {}, which is 2D; give 0 or 180",
                    game.name
                );
            }
            direction[2] = 0.0;
        }
        let no_speed = || {
            Error::new(format_args!(
                "{} has no speed of its own; give one",
                game.name
            ))
            .in_field("speed")
        };
        Ok((
            direction,
            self.launcher.speed(resolved).ok_or_else(no_speed)?,
        ))
    }
}

/// How far up a coordinate of the vertical axis is. Where y points down, so does the coordinate.
pub(crate) fn height_of(game: &Game, coordinate: f64) -> Result<f64> {
    Ok(finite(coordinate)? * game.angles.up.iter().sum::<f64>().signum())
}

/// The heading, if its angles can be.
pub(crate) fn heading(pitch_deg: f64, yaw_deg: f64) -> Result<Heading> {
    if !(-90.0..=90.0).contains(&pitch_deg) {
        bail!("the pitch must be from -90° to 90°, not {pitch_deg}");
    }
    Ok(Heading {
        pitch_deg,
        yaw_deg: finite(yaw_deg)?,
    })
}

/// A gun that is pointed somewhere: an engine's, or a cannon. One without a fixed speed only lets go.
pub(crate) struct Firing<'a> {
    pub gun: &'a Gun,
    pub shooter: Shooter,
    pub direction: [f64; 3],
    /// The height of the ground along up, where the course names none.
    pub ground: f64,
    pub walls: Vec<Shape>,
    pub site: Option<Site>,
    pub units: &'a Units,
}

impl Firing<'_> {
    /// The flight until the projectile expires.
    fn launch(&self) -> Result<Flight<'_>> {
        let shot = match self.gun.request() {
            Request::Speed(_) => self.gun.fire(self.shooter, self.direction)?,
            _ => self.gun.release(self.shooter)?,
        };
        let (game, whole) = (self.gun.rule().game(), self.gun.flight(self.shooter, shot));
        if !self.gun.rule().is_stable_at(whole.velocity()) {
            bail!(
                "{}'s step blows up at this speed and drag; rounds-stable does not",
                game.name
            );
        }
        Ok(whole)
    }

    pub fn follow(&self, course: &Course) -> Result<Flown> {
        let game = self.gun.rule().game();
        let (flight, ending) = self.end(self.launch()?, course)?;
        let end = flight.impact();
        if end.time < flight.duration() * (1.0 - 1e-9) {
            bail!(
                "the game's step blows up after {}",
                self.units.duration(end.time)
            );
        }
        let least_stride = (flight.duration() / game.dt / MAX_POINTS as f64) as usize + 1;
        let stride = course.every.unwrap_or(1).max(least_stride);
        // Looking for one more would fly on to the end.
        let count = (flight.duration() / game.dt).round() as usize / stride + 1;
        let steps = flight.points().step_by(stride).take(count);
        let apex = flight.apex();
        let before_end = steps.filter(|state| state.time < end.time - 1e-9 * game.dt);
        Ok(Flown {
            ending,
            end: Moment::new(game, end),
            range: self.level_distance(self.shooter.pivot, end.position),
            apex: Moment::new(game, apex),
            path: before_end
                .chain([end])
                .map(|state| Moment::new(game, state))
                .collect(),
            capped: flight.is_capped(),
            warnings: self.warnings(&flight, ending, course),
            drawing: course
                .drawing
                .then(|| self.draw(&flight, [apex, end], ending, course)),
        })
    }

    /// The course's time, in the game's unit.
    fn asked_time(&self, course: &Course) -> Result<Option<f64>> {
        let game = self.gun.rule().game();
        let asked = course
            .time
            .map(|time| time.in_game(game.seconds_per_time_unit));
        if let Some(time) = asked
            .filter(|time| !(0.0..=game.dt * f64::from(lobshot::MAX_FLIGHT_STEPS)).contains(time))
        {
            let message = format!(
                "the time must be from 0 to the limit of {} steps, not {}",
                lobshot::MAX_FLIGHT_STEPS,
                self.units.duration(time)
            );
            return Err(Error::new(message).in_field("time"));
        }
        Ok(asked)
    }

    /// The flight up to whatever ends it first.
    fn end<'a>(&self, whole: Flight<'a>, course: &Course) -> Result<(Flight<'a>, Ending)> {
        let (game, asked) = (self.gun.rule().game(), self.asked_time(course)?);
        let ground = course
            .ground
            .map(|ground| height_of(game, ground))
            .transpose()?;
        let ground = ground.or((asked.is_none() && self.site.is_none()).then_some(self.ground));
        let flight = whole.until(asked.unwrap_or(whole.duration()));
        let landing = ground.and_then(|ground| flight.landing(ground));
        let landing = landing.map(|landing| (landing.time, Ending::Lands));
        let before = flight.until(landing.map_or(flight.duration(), |(time, _)| time));
        let (time, ending) = match (self.end_on_land(&before).or(landing), game.lifetime) {
            (Some(end), _) => end,
            (None, Some(lifetime)) if asked.is_none_or(|time| time > lifetime) => {
                (lifetime, Ending::Expires)
            }
            (None, _) => (
                asked.unwrap_or(OPEN_SECONDS / game.seconds_per_time_unit),
                Ending::Flying,
            ),
        };
        let flight = whole.until(time);
        Ok(self
            .blocked(flight)
            .map_or((flight, ending), |flight| (flight, Ending::Blocked)))
    }

    /// The flight up to a wall or a planet, if it meets one.
    fn blocked<'a>(&self, flight: Flight<'a>) -> Option<Flight<'a>> {
        let mut obstacles = Obstacles::of(0.0, &self.walls);
        let mut points = flight.preview(&mut obstacles, Bounce::default());
        let contact = points.find(|point| point.contact_normal.is_some())?;
        Some(flight.until(contact.state.time))
    }

    /// When and how the world's land ends `flight`, if it does.
    fn end_on_land(&self, flight: &Flight) -> Option<(f64, Ending)> {
        let above_void = flight.points().take_while(|state| state.position[1] > VOID);
        let path = &mut above_void.map(|state| state.position.into());
        let stop = self.site.as_ref()?.land.first_stop(path, Fluids::Pass)?;
        // The last step may be only part of one.
        let mut times = flight
            .points()
            .skip(stop.steps as usize)
            .map(|state| state.time);
        let start = times.next()?;
        let time = start + stop.steps.fract() * (times.next().unwrap_or(start) - start);
        let ending = match stop.matter {
            Matter::Unknown(_) => Ending::Unknown,
            _ if stop.normal[1] > 0.0 => Ending::Lands,
            _ => Ending::Blocked,
        };
        Some((time, ending))
    }

    fn warnings(&self, flight: &Flight, ending: Ending, course: &Course) -> Vec<String> {
        let game = self.gun.rule().game();
        let mut warnings: Vec<String> = self
            .units
            .cap_warning(game)
            .filter(|_| flight.is_capped())
            .into_iter()
            .collect();
        if let Some(site) = &self.site {
            warnings.extend(
                site.fluid_warning(flight)
                    .map(|what| format!("the shot {what}")),
            );
            let end = flight.impact().position;
            let gap = site.gap_at(end).filter(|_| ending == Ending::Unknown);
            warnings.extend(gap.map(|gap| {
                let (place, why) = (short_vector(&end, 1), Site::why_unknown(gap));
                format!("the land is unknown from {place} on, where {why}")
            }));
            return warnings;
        }
        let at_once = ending == Ending::Lands && flight.duration() < 1e-6 * game.dt;
        if course.time.is_none() && (at_once || ending == Ending::Flying) {
            let ground = course
                .ground
                .map_or("the shooter's height".to_owned(), |ground| short(ground, 3));
            let what = if at_once { "at once" } else { "never" };
            warnings.push(format!("the shot {what} comes down to the ground, at {ground}; give another ground, or a time"));
        }
        warnings
    }

    fn level_distance(&self, from: [f64; 3], to: [f64; 3]) -> f64 {
        let up = self.gun.rule().game().angles.up.into();
        (DVec3::from(to) - DVec3::from(from))
            .reject_from_normalized(up)
            .length()
    }

    fn textbook(&self, flight: &Flight) -> Option<Path> {
        let (rule, end) = (self.gun.rule().textbook()?, flight.impact().position);
        let parabola = rule.fly(flight.origin(), flight.velocity()).ok()?;
        let landing = parabola.landing(DVec3::from(end).dot(rule.game().angles.up.into()))?;
        let parabola = parabola.until(landing.time);
        let parabola = self.blocked(parabola).unwrap_or(parabola);
        let miss = DVec3::from(end).distance(parabola.impact().position.into());
        (miss > self.gun.tolerance()).then(|| Path {
            miss: Some(miss),
            ..Path::new(
                PathKind::Textbook,
                "textbook formula",
                rule.game(),
                &parabola,
            )
        })
    }

    fn draw(
        &self,
        flight: &Flight,
        [apex, end]: [State; 2],
        ending: Ending,
        course: &Course,
    ) -> Drawing {
        let (game, pivot) = (self.gun.rule().game(), self.shooter.pivot);
        let mut drawing = Drawing::new(
            game,
            pivot,
            (DVec3::from(end.position) + DVec3::from(self.direction) * 1e-6).into(),
        );
        drawing.paths.push(Path::with_apex(
            PathKind::Shot,
            "flight",
            game,
            flight,
            apex,
        ));
        if course.textbook && ending == Ending::Lands {
            drawing.paths.extend(self.textbook(flight));
        }
        if !course.skip_reach {
            drawing.add_reach(self.gun, self.shooter);
        }
        drawing.add_walls(&self.walls);
        drawing.add_land(self.site.as_ref());
        drawing
    }
}

//! What a picture of an answer needs, in world coordinates. Front ends only project and paint it.

use glam::DVec3;
use lobshot::{Flight, Game, Gun, Shape, Shooter, State, Target};
use serde::Serialize;

use crate::world::{Site, Slice};

/// A path has at most about this many points. A shorter flight has one for each step.
pub const MAX_PATH_POINTS: usize = 512;

/// Flights, their target and the limit of reach.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Drawing {
    /// Where the gun stands.
    pub pivot: [f64; 3],
    /// The level unit vector toward the target: the horizontal axis of a side view.
    pub forward: [f64; 3],
    /// The unit vector against gravity.
    pub up: [f64; 3],
    /// The flights.
    pub paths: Vec<Path>,
    /// Whether the vacuum formula's shot was tried and hits too, so that it has no path.
    pub textbook_hits: bool,
    /// The target from now until the last hit. One point if it stands still, none if there is none.
    pub target: Vec<[f64; 3]>,
    /// The outline of what the gun reaches toward the target, from the top down. Empty unless its
    /// speed is fixed and gravity limits it.
    pub reach: Vec<[f64; 3]>,
    /// The lowest and highest corner of each wall.
    pub walls: Vec<[[f64; 3]; 2]>,
    /// With a world, a cut through its land from the pivot along `forward`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub profile: Vec<Slice>,
}

/// What a path stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum PathKind {
    /// A shot that hits, or the flight that was asked for.
    Shot,
    /// An arc that a limit, the lifetime or a wall forbids.
    Refused,
    /// The best miss, when nothing reaches.
    Nearest,
    /// A shot with its aiming error.
    Scattered,
    /// What the vacuum formula would fire, flown in this game. Left out where that hits too.
    Textbook,
}

/// One flight.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Path {
    /// What it stands for.
    pub kind: PathKind,
    /// Words for a legend, such as `low arc, 12.18°`.
    pub label: String,
    /// Positions at evenly spaced steps from the launch, and at the end.
    pub points: Vec<[f64; 3]>,
    /// The seconds from one point to the next. The last one comes sooner.
    pub interval: f64,
    /// The highest point.
    pub apex: [f64; 3],
    /// How long it lasts.
    pub seconds: f64,
    /// How near it comes to the target, if it is no hit.
    pub miss: Option<f64>,
}

impl Path {
    /// The path of `flight`, to its end.
    pub fn new(kind: PathKind, label: impl Into<String>, game: &Game, flight: &Flight) -> Self {
        Self::with_apex(kind, label, game, flight, flight.apex())
    }

    /// The same where the highest point is known, which can take a flight of its own to find.
    pub(crate) fn with_apex(
        kind: PathKind,
        label: impl Into<String>,
        game: &Game,
        flight: &Flight,
        apex: State,
    ) -> Self {
        let stride = (flight.duration() / game.dt / MAX_PATH_POINTS as f64) as usize + 1;
        let (mut points, mut end) = (Vec::new(), None);
        for (step, State { position, .. }) in flight.points().enumerate() {
            end = Some(position);
            if step % stride == 0 {
                points.extend(end.take());
            }
        }
        points.extend(end);
        Self {
            kind,
            label: label.into(),
            points,
            interval: stride as f64 * game.dt * game.seconds_per_time_unit,
            apex: apex.position,
            seconds: flight.duration() * game.seconds_per_time_unit,
            miss: None,
        }
    }

    /// The path through a preview's states, of which there is at least one.
    pub(crate) fn through(
        kind: PathKind,
        label: impl Into<String>,
        game: &Game,
        states: &[State],
    ) -> Self {
        let (stride, last) = (states.len() / MAX_PATH_POINTS + 1, states.len() - 1);
        let kept = states[..last].iter().step_by(stride).chain(&states[last..]);
        let seconds = states[last].time * game.seconds_per_time_unit;
        Self {
            kind,
            label: label.into(),
            points: kept.map(|state| state.position).collect(),
            interval: stride as f64 * seconds / last.max(1) as f64,
            apex: highest(game, states).position,
            seconds,
            miss: None,
        }
    }
}

/// The highest of some states.
pub(crate) fn highest(game: &Game, states: &[State]) -> State {
    let height = |state: &State| DVec3::from(state.position).dot(game.angles.up.into());
    let highest = states.iter().max_by(|a, b| height(a).total_cmp(&height(b)));
    highest.copied().unwrap_or_default()
}

impl Drawing {
    /// An empty drawing of a gun at `pivot`, seen from the side of the line to `toward`.
    pub fn new(game: &Game, pivot: [f64; 3], toward: [f64; 3]) -> Self {
        let up = game.angles.up;
        let ahead = (DVec3::from(toward) - DVec3::from(pivot)).reject_from_normalized(up.into());
        let forward = match ahead.length() {
            ..1e-9 => game.angles.yaw_zero,
            length => (ahead / length).into(),
        };
        Self {
            pivot,
            forward,
            up,
            paths: Vec::new(),
            textbook_hits: false,
            target: Vec::new(),
            reach: Vec::new(),
            walls: Vec::new(),
            profile: Vec::new(),
        }
    }

    /// Adds the target's way from now until `time`.
    pub fn add_target(&mut self, target: impl Target, time: f64) {
        let moments = (0..=32).map(|index| time * f64::from(index) / 32.0);
        self.target = moments.map(|time| target.position_at(time)).collect();
        self.target.dedup();
    }

    /// Adds the limit of reach, down to below everything drawn so far.
    pub fn add_reach(&mut self, gun: &Gun, shooter: Shooter) {
        let drawn = self.paths.iter().flat_map(|path| &path.points);
        let heights = drawn
            .chain(&self.target)
            .map(|point| self.side_view(*point)[1]);
        self.reach = gun.envelope(shooter, self.forward, heights.fold(0.0, f64::min));
    }

    /// Adds the boxes among `shapes`.
    pub fn add_walls(&mut self, shapes: &[Shape]) {
        self.walls
            .extend(shapes.iter().filter_map(|shape| match *shape {
                Shape::Cuboid { min, max } => Some([min, max]),
                _ => None,
            }));
    }

    /// Adds the land under everything drawn so far.
    pub(crate) fn add_land(&mut self, site: Option<&Site>) {
        let Some(site) = site else { return };
        let drawn = self.paths.iter().flat_map(|path| &path.points);
        let distances = drawn
            .chain(&self.target)
            .map(|point| self.side_view(*point)[0]);
        let end =
            DVec3::from(self.pivot) + DVec3::from(self.forward) * distances.fold(1.0, f64::max);
        self.profile = site.profile(self.pivot, end.into());
    }

    /// How far `point` is ahead of the pivot, and how far above it.
    pub fn side_view(&self, point: [f64; 3]) -> [f64; 2] {
        let offset = DVec3::from(point) - DVec3::from(self.pivot);
        [self.forward, self.up].map(|axis| offset.dot(axis.into()))
    }
}
